//! Visiting and changing the values of all of a dungeon's fields.

use std::collections::BTreeMap;

use crate::catalog::{Field, FieldType, FieldValue, Fields};
use crate::dungeon::Dungeon;
use crate::grid::{Element, GridBlock, Part, Place, Value};

/// What has values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Holder {
    Dungeon,
    Element(Place),
    /// By its place among the objects.
    Object(usize),
}

/// Gives a single value's replacement, if it is to change.
pub(crate) trait Change: Fn(&FieldValue) -> Option<FieldValue> {}

impl<F: Fn(&FieldValue) -> Option<FieldValue>> Change for F {}

/// `value` after `change` to it or to each of its items, if that changes anything.
fn changed(field: &Field, value: &Value, change: &impl Change) -> Option<Value> {
    let item = |item: &Value| change(&field.read_item(item).ok()?).map(Value::from);
    let new = match value {
        _ if !field.holds.is_link() => return None,
        Value::List(items) => {
            Value::List(items.iter().map(|it| item(it).unwrap_or_else(|| it.clone())).collect())
        }
        _ => item(value)?,
    };
    (new != *value).then_some(new)
}

/// The values of `fields` after `change`, if that changes any.
pub(super) fn changed_values(
    fields: Fields,
    change: &impl Change,
) -> Option<BTreeMap<String, Value>> {
    let mut all = None;
    for (name, value) in fields.stored() {
        if let Some(new) = fields.field(name).and_then(|field| changed(field, value, change)) {
            all.get_or_insert_with(|| fields.stored().clone()).insert(name.clone(), new);
        }
    }
    all
}

/// Applies `change` to the defaults of `fields`, and says whether any changed.
pub(super) fn change_defaults(fields: &mut [Field], change: &impl Change) -> bool {
    let mut any = false;
    for field in fields {
        if let Some(new) = field.default.as_ref().and_then(|it| changed(field, it, change)) {
            (field.default, any) = (Some(new), true);
        }
    }
    any
}

impl Dungeon {
    /// The fields of `holder`, if it is there.
    pub(crate) fn fields_at(&self, holder: Holder) -> Option<Fields<'_>> {
        Some(match holder {
            Holder::Dungeon => self.fields(),
            Holder::Element(place) => self.fields_of(self.grid.element(place)?),
            Holder::Object(index) => self.fields_of_object(self.object(index)?),
        })
    }

    /// All that has values of its own, with its fields. It searches the map.
    pub(crate) fn holders(&self) -> impl Iterator<Item = (Holder, Fields<'_>)> {
        let is_own =
            |it: &Element| it.part() == Part::ANCHOR && !self.details.layers.is_derived(it);
        let elements = self.grid.elements_with_properties().filter(move |(_, it)| is_own(it));
        let elements = elements.map(|(place, it)| (Holder::Element(place), self.fields_of(it)));
        let objects = self.objects().enumerate();
        let objects = objects.map(|(index, it)| (Holder::Object(index), self.fields_of_object(it)));
        let all = [(Holder::Dungeon, self.fields())].into_iter().chain(elements).chain(objects);
        all.filter(|(_, fields)| !fields.stored().is_empty())
    }

    /// Shows `visit` each file, cell, kind, route and reference that a thing has as its own value,
    /// or in its list.
    pub(crate) fn field_links(&self, mut visit: impl FnMut(Holder, &Field, FieldValue)) {
        for (holder, fields) in self.holders() {
            for field in fields.declared().filter(|field| field.holds.is_link()) {
                let items = fields.stored().get(&field.name).into_iter().flat_map(Value::items);
                let links = items.filter_map(|item| field.read_item(item).ok());
                links.for_each(|link| visit(holder, field, link));
            }
        }
    }

    /// Replaces each file, cell, kind, route and reference in its fields for which `change` gives
    /// another: in values, and in the defaults that it declares itself.
    pub(crate) fn change_field_links(
        &mut self,
        change: impl Fn(&FieldValue) -> Option<FieldValue>,
    ) {
        let before = self.clone();
        let blocks = self.grid.blocks().filter(|(_, block)| block.has_properties());
        let cells = Vec::from_iter(blocks.map(|(cell, _)| cell));
        self.grid.replace(cells, |block| before.block_with_links(block, &change));
        for (index, object) in before.objects().enumerate() {
            if let Some(new) = changed_values(before.fields_of_object(object), &change) {
                self.object_mut(index).into_iter().for_each(|it| it.properties.clone_from(&new));
            }
        }
        if let Some(new) = changed_values(before.fields(), &change) {
            self.details.custom = new;
        }
        change_defaults(&mut self.details.fields, &change);
        self.classes_mut().iter_mut().for_each(|it| _ = change_defaults(&mut it.fields, &change));
        let mut sources = self.catalog.sources().clone();
        let kinds = sources.kinds.iter_mut().map(|it| change_defaults(&mut it.fields, &change));
        if kinds.filter(|&is_changed| is_changed).count() > 0 {
            self.catalog = self.catalog.with_sources(sources);
        }
    }

    /// `block`, after `change` to the links in its elements' fields.
    pub(crate) fn block_with_links(&self, block: &GridBlock, change: &impl Change) -> GridBlock {
        block.mapped(|element| match changed_values(self.fields_of(element), change) {
            Some(new) => element.clone().with_properties(|all| all.custom = new),
            None => element.clone(),
        })
    }

    /// Whether any of its kinds or classes, or the dungeon itself, has a field that holds this.
    pub(crate) fn declares(&self, holds: &FieldType) -> bool {
        let kinds = self.catalog.entries().iter().flat_map(|entry| entry.fields());
        let classes = self.classes().iter().flat_map(|class| &class.fields);
        kinds.chain(classes).chain(&self.details.fields).any(|field| field.holds == *holds)
    }
}
