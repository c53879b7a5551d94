//! Keeping values when their declarations change: a field or a choice is renamed, or a single value
//! becomes a list.

use std::collections::BTreeMap;

use crate::catalog::{Field, FieldType};
use crate::dungeon::Dungeon;
use crate::grid::Value;

/// A field was to be renamed, and something has a value under the new name too.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Something has both {old:?} and a property called {new:?}. Remove one of them first.")]
pub struct FieldNameTaken {
    old: String,
    new: String,
}

/// What the item at `index` of `old` has become in `new`: the one of its name, or else a newcomer in
/// its place.
fn successor<'a, T>(
    old: &[T],
    new: &'a [T],
    index: usize,
    name: fn(&T) -> &String,
) -> Option<&'a T> {
    let is_newcomer =
        |it: &&T| old.len() == new.len() && old.iter().all(|own| name(own) != name(it));
    let same = new.iter().find(|it| name(it) == name(&old[index]));
    same.or_else(|| new.get(index).filter(is_newcomer))
}

/// `value` of the field `old`, as the field `new` would hold it.
pub(crate) fn migrated(old: &Field, new: &Field, mut value: Value) -> Value {
    for item in value.items_mut() {
        match (&old.holds, &new.holds, &*item) {
            (FieldType::Choice(before), FieldType::Choice(after), Value::Text(text)) => {
                let index = before.iter().position(|it| it == text);
                if let Some(text) = index.and_then(|at| successor(before, after, at, |it| it)) {
                    *item = Value::Text(text.clone());
                }
            }
            (FieldType::Float, FieldType::Int, &Value::Float(it)) if it == it as i64 as f64 => {
                *item = Value::Int(it as i64);
            }
            _ => {}
        }
    }
    match (old.list, new.list, value) {
        (false, true, single) if !matches!(single, Value::List(_)) => Value::List(vec![single]),
        (true, false, Value::List(mut items)) if items.len() == 1 => items.remove(0),
        (.., value) => value,
    }
}

impl Dungeon {
    /// Makes the values of the fields `old` fit what those have become in `new`. `old` is a slice of
    /// this dungeon's own declarations, or of its catalog's, which tells its holders from others.
    pub(crate) fn migrated_values(
        &self,
        old: &[Field],
        new: &[Field],
    ) -> Result<Self, FieldNameTaken> {
        let pairs = (0..old.len())
            .filter_map(|at| Some((&old[at], successor(old, new, at, |it| &it.name)?)));
        let matters = |(old, new): &(&Field, &Field)| {
            (&old.name, &old.holds, old.list) != (&new.name, &new.holds, new.list)
        };
        let (pairs, mut after) = (Vec::from_iter(pairs.filter(matters)), self.clone());
        for (holder, fields) in (!pairs.is_empty()).then(|| self.holders()).into_iter().flatten() {
            let mut values: BTreeMap<String, Value> = fields.stored().clone();
            let is_declared = |old| fields.declared().any(|own| std::ptr::eq(own, old));
            for &(old, new) in pairs.iter().filter(|pair| is_declared(pair.0)) {
                if let Some(value) = values.remove(&old.name)
                    && values.insert(new.name.clone(), migrated(old, new, value)).is_some()
                {
                    return Err(FieldNameTaken { old: old.name.clone(), new: new.name.clone() });
                }
            }
            if values != *fields.stored() {
                after.change_values(holder, |all| *all = values);
            }
        }
        Ok(after)
    }
}
