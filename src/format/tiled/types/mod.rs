//! Between Tiled's property types and typed fields. `inference` declares the fields of a map from
//! Tiled, and `project` and `project_writer` read and write the file that has its enums and classes.

pub mod inference;
pub mod map_values;
pub mod project;
pub mod project_writer;
pub mod references;

use std::collections::BTreeMap;

use super::fields::{self, EXACT};
use super::map::Properties;
use super::markup::Syntax;
use super::schema::{BEND, Overrides, actor};
use crate::catalog::{Field, FieldType};
use crate::dungeon::{Dungeon, NamedType, Object, ObjectShape};
use crate::grid::{self, Value};

/// What a colour starts with in Tiled if it is opaque.
const OPAQUE: &str = "#ff";

/// The types of the properties of one object or map.
#[derive(Clone, Default, PartialEq)]
pub struct PropertyTypes {
    fields: Vec<Field>,
    /// The enums and classes of those that have one, by the property's dotted name.
    named: BTreeMap<String, NamedType>,
    /// Whether a property that is unchanged is also given the type of its field.
    pub retypes: bool,
}

impl PropertyTypes {
    /// Those of the map, whose enums are named after it.
    fn of_map(dungeon: &Dungeon) -> Self {
        Self::of(dungeon, [("", &dungeon.details().fields[..])])
    }

    pub fn of_object(dungeon: &Dungeon, object: &Object) -> Self {
        let kind = if let ObjectShape::Picture(kind) = &object.shape { kind } else { "" };
        let class = (&*object.class, dungeon.class_fields(&object.class));
        Self::of(dungeon, [class].into_iter().chain(kind_owners(dungeon, kind)))
    }

    /// Those of the point of an element, which has some names for other uses.
    pub fn of_element(dungeon: &Dungeon, kind: &str) -> Self {
        Self::of_kind(dungeon, kind).without(is_element_setting)
    }

    pub fn of_fields(fields: Vec<Field>) -> Self {
        Self { fields, ..Self::default() }
    }

    fn of_kind(dungeon: &Dungeon, kind: &str) -> Self {
        Self::of(dungeon, kind_owners(dungeon, kind))
    }

    /// `owners` are the names of classes or kinds, each with its fields.
    fn of<'a>(dungeon: &Dungeon, owners: impl IntoIterator<Item = (&'a str, &'a [Field])>) -> Self {
        let mut types = Self::default();
        for (owner, fields) in owners.into_iter().filter(|it| !it.1.is_empty()) {
            let imported = dungeon.foreign_map().and_then(|map| map.named_types.get(owner));
            types.named.extend(imported.into_iter().flat_map(BTreeMap::clone));
            for field in fields {
                if types.field(&field.name).is_none() {
                    if matches!(field.holds, FieldType::Choice(_)) {
                        let name = format!("{}.{}", class_name(owner), field.name);
                        let own = NamedType { name, is_numbered: false };
                        types.named.entry(field.name.clone()).or_insert(own);
                    }
                    types.fields.push(field.clone());
                }
            }
        }
        types
    }

    /// These types, less those of the properties that are `unwanted`.
    fn without(mut self, unwanted: impl Fn(&str) -> bool) -> Self {
        self.fields.retain(|field| !unwanted(&field.name));
        self.named.retain(|name, _| !unwanted(name));
        self
    }

    fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The list that the property called `name` is an item of, as `loot.2` is of `loot`.
    fn list_of(&self, name: &str) -> Option<&Field> {
        self.field(numbered_stem(name)?).filter(|it| self.numbers_items(it))
    }

    /// Whether `field` is a list whose items can be properties: no field has the name of one.
    fn numbers_items(&self, field: &Field) -> bool {
        field.list && self.fields.iter().all(|it| numbered_stem(&it.name) != Some(&field.name))
    }

    /// The name of the enum or the class of the property called `name`.
    pub fn type_name(&self, name: &str) -> Option<&str> {
        self.named.get(name).map(|it| &*it.name)
    }

    /// Whether the property called `name` is a class, whose members are fields.
    pub fn is_class(&self, name: &str) -> bool {
        let is_member =
            |it: &Field| it.name.strip_prefix(name).is_some_and(|it| it.starts_with('.'));
        self.named.contains_key(name)
            && self.field(name).is_none()
            && self.fields.iter().any(is_member)
    }

    fn choices<'a>(&self, field: &'a Field) -> Option<&'a [String]> {
        let FieldType::Choice(all) = &field.holds else { return None };
        self.named.get(&field.name).filter(|it| it.is_numbered).map(|_| &all[..])
    }

    /// One value of `field` that is as Tiled has it, as the dungeon does.
    fn own_item(&self, field: &Field, value: &Value) -> Value {
        let choice = |number| self.choices(field)?.get(usize::try_from(number).ok()?).cloned();
        let text = match value {
            &Value::Int(number) => choice(number),
            Value::Text(text) if field.holds == FieldType::Colour && text.len() == 9 => {
                let colour = text.strip_prefix(OPAQUE).map(|digits| format!("#{digits}"));
                colour.filter(|it| field.read_item(&Value::Text(it.clone())).is_ok())
            }
            _ => None,
        };
        text.map_or_else(|| value.clone(), Value::Text)
    }

    fn tiled_item(&self, field: &Field, value: &Value) -> Value {
        let Value::Text(text) = value else { return value.clone() };
        let number = self.choices(field).and_then(|all| all.iter().position(|it| it == text));
        let is_colour = field.holds == FieldType::Colour && field.read_item(value).is_ok();
        match (number, text.strip_prefix('#')) {
            (Some(number), _) => Value::Int(number as i64),
            (_, Some(digits)) if is_colour && digits.len() == 6 => {
                Value::Text(format!("{OPAQUE}{digits}"))
            }
            _ => value.clone(),
        }
    }

    fn mapped(&self, name: &str, value: &Value, item: fn(&Self, &Field, &Value) -> Value) -> Value {
        let mut new = value.clone();
        if let Some(field) = self.field(name) {
            new.items_mut().iter_mut().for_each(|it| *it = item(self, field, it));
        }
        new
    }

    /// Makes the declared ones among `all` the values of their fields.
    pub fn to_own(&self, all: &mut Properties) {
        for field in &self.fields {
            if self.numbers_items(field) && !all.contains_key(&field.name) {
                let prefix = format!("{}.", field.name);
                let number = |name: &str| name.strip_prefix(&prefix)?.parse::<u32>().ok();
                let items = all.extract_if(.., |name, value| {
                    number(name).is_some() && !matches!(value, Value::List(_))
                });
                let items =
                    BTreeMap::from_iter(items.map(|(name, it)| ((number(&name), name), it)));
                let list = (!items.is_empty()).then(|| Value::List(items.into_values().collect()));
                all.extend(list.map(|list| (field.name.clone(), list)));
            }
            if let Some(value) = all.get_mut(&field.name) {
                *value = self.mapped(&field.name, value, Self::own_item);
            }
        }
    }

    /// `new` as a file has it, in place of `old`. A list stays one where it was one, but Tiled before
    /// 1.12 would lose it, so any other is a property for each item, or else RON.
    pub fn to_tiled(&self, old: &Properties, new: &Properties, syntax: Syntax) -> Properties {
        let mut all = Properties::new();
        for (name, value) in new {
            let before = old.get(name);
            let is_same = |it: &&Value| self.mapped(name, it, Self::own_item) == *value;
            let tiled = before.filter(is_same).cloned();
            match tiled.unwrap_or_else(|| self.mapped(name, value, Self::tiled_item)) {
                Value::List(items)
                    if syntax != Syntax::Lua && !matches!(before, Some(Value::List(_))) =>
                {
                    let is_item =
                        |other: &String| self.list_of(other).is_some_and(|it| it.name == *name);
                    if self.can_number(name, value, syntax) && !new.keys().any(is_item) {
                        all.extend((1..).map(|nth| format!("{name}.{nth}")).zip(items));
                    } else {
                        all.insert(format!("{name}{EXACT}"), fields::exact(value));
                    }
                }
                tiled => _ = all.insert(name.clone(), tiled),
            }
        }
        all
    }

    /// Whether `value` comes back as it is from a property called `name`, or from one for each item.
    pub fn is_plain(&self, name: &str, value: &Value, syntax: Syntax) -> bool {
        let tiled = self.mapped(name, value, Self::tiled_item);
        !name.is_empty()
            && !name.contains(char::is_control)
            && fields::round_trips(&Value::Text(name.to_owned()), syntax)
            && self.list_of(name).is_none()
            && (fields::round_trips(value, syntax) || self.can_number(name, value, syntax))
            && self.mapped(name, &tiled, Self::own_item) == *value
    }

    /// Whether `value` is a list that comes back from a property for each item.
    fn can_number(&self, name: &str, value: &Value, syntax: Syntax) -> bool {
        matches!(value, Value::List(items) if !items.is_empty())
            && self.field(name).is_some_and(|it| self.numbers_items(it))
            && value.items().iter().all(|it| fields::round_trips(it, syntax))
    }

    /// The `type` and the `propertytype` for one `value` of the property called `name`, as a file
    /// has it, if that fits a field whose type says more than the value.
    pub fn stated(&self, name: &str, value: &Value) -> Option<(Option<&str>, Option<&str>)> {
        let field = self.field(name).or_else(|| self.list_of(name))?;
        field.read_item(&self.own_item(field, value)).ok()?;
        match (&field.holds, value) {
            (FieldType::Colour, _) => Some((Some("color"), None)),
            (FieldType::File, _) => Some((Some("file"), None)),
            (FieldType::Reference, Value::Int(_)) => Some((Some("object"), None)),
            (FieldType::Choice(_), _) => Some((None, self.type_name(&field.name))),
            _ => None,
        }
    }
}

/// Whether the property of an element's point that is called `name` is not the user's.
pub fn is_element_setting(name: &str) -> bool {
    name == BEND
        || actor::is_setting(name)
        || fields::belongs_to::<Overrides>(name)
        || fields::belongs_to::<grid::Properties>(name)
}

/// `name` less the dot and the number that it ends in.
fn numbered_stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok()).map(|it| it.0)
}

fn kind_owners<'a>(dungeon: &'a Dungeon, kind: &'a str) -> [(&'a str, &'a [Field]); 2] {
    [dungeon.catalog().kind_fields(kind), dungeon.class_fields(kind)].map(|fields| (kind, fields))
}

/// What Tiled calls the class of `owner`, which is empty for the dungeon itself.
fn class_name(owner: &str) -> &str {
    if owner.is_empty() { "dungeon" } else { owner }
}

/// Makes a list again of each of `all` that [`PropertyTypes::to_tiled`] wrote as RON.
pub fn restore_lists(all: &mut Properties) {
    let list = |(name, text): (&String, &Value)| {
        let plain = name.strip_suffix(EXACT).filter(|plain| !all.contains_key(*plain))?;
        let list: Value = fields::from_exact(name, text).ok()?;
        let is_ours = matches!(list, Value::List(_)) && fields::exact(&list) == *text;
        is_ours.then(|| (plain.to_owned(), list))
    };
    for (name, list) in Vec::from_iter(all.iter().filter_map(list)) {
        all.remove(&format!("{name}{EXACT}"));
        all.insert(name, list);
    }
}
