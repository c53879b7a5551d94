//! Making the links in fields follow what they name, as that is renamed or moved.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Class;
use crate::catalog::{Catalog, Definition, Field, FieldType, FieldValue, Fields};
use crate::dungeon::renaming::NewName;
use crate::dungeon::{Details, Dungeon, Named, PropertyIndex};
use crate::grid::{Cell, Grid, GridBlock, Value};

/// Gives a link's replacement, if it is to change.
pub(crate) type NewLink<'a> = &'a dyn Fn(&FieldValue) -> Option<FieldValue>;

/// `value` after `change` to it or to each of its items, if that changes anything.
fn changed(field: &Field, value: &Value, change: NewLink) -> Option<Value> {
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
fn changed_values(fields: Fields, change: NewLink) -> Option<BTreeMap<String, Value>> {
    let mut all = None;
    for (name, value) in fields.stored() {
        if let Some(new) = fields.field(name).and_then(|field| changed(field, value, change)) {
            all.get_or_insert_with(|| fields.stored().clone()).insert(name.clone(), new);
        }
    }
    all
}

/// Applies `change` to the defaults of `fields`, and says whether any changed.
fn change_defaults(fields: &mut [Field], change: NewLink) -> bool {
    let mut any = false;
    for field in fields {
        if let Some(new) = field.default.as_ref().and_then(|it| changed(field, it, change)) {
            (field.default, any) = (Some(new), true);
        }
    }
    any
}

/// The change for the kind called `old`, in any letter case, becoming `new`.
pub(crate) fn renamed_kind(old: &str, new: &str) -> impl Fn(&FieldValue) -> Option<FieldValue> {
    move |link| {
        matches!(link, FieldValue::Kind(name) if name.to_lowercase() == old.to_lowercase())
            .then(|| FieldValue::Kind(new.to_owned()))
    }
}

impl Definition {
    /// Applies `change` to the defaults of its fields, and says whether any changed.
    pub(crate) fn change_default_links(&mut self, change: NewLink) -> bool {
        change_defaults(&mut self.fields, change)
    }
}

impl Catalog {
    /// This catalog after `change` to the defaults of the dungeon's own kinds.
    pub(crate) fn with_default_links(&self, change: NewLink) -> Self {
        let has_defaults = |kind: &Definition| kind.fields.iter().any(|it| it.default.is_some());
        if !self.sources().kinds.iter().any(has_defaults) {
            return self.clone();
        }
        let mut sources = self.sources().clone();
        let changes = sources.kinds.iter_mut().map(|kind| kind.change_default_links(change));
        let any = changes.filter(|&is_changed| is_changed).count() > 0;
        if any { self.with_sources(sources) } else { self.clone() }
    }
}

impl Details {
    fn change_default_links(&mut self, change: NewLink) {
        change_defaults(&mut self.fields, change);
        for Class { fields, .. } in Arc::make_mut(&mut self.classes) {
            change_defaults(fields, change);
        }
    }
}

impl Dungeon {
    /// Replaces each link for which `change` gives another: in values, and in the defaults that it
    /// declares itself. It searches the map.
    pub(crate) fn change_field_links(
        &mut self,
        change: impl Fn(&FieldValue) -> Option<FieldValue>,
    ) {
        self.change_linked_values(&change);
        self.change_default_links(&change);
    }

    /// [`Self::change_field_links`] for values alone.
    pub(crate) fn change_linked_values(&mut self, change: NewLink) {
        let before = self.clone();
        before.change_links_in_grid(&mut self.grid, change);
        before.change_values_in_details(&mut self.details, change);
    }

    fn change_default_links(&mut self, change: NewLink) {
        self.details.change_default_links(change);
        self.catalog = self.catalog.with_default_links(change);
    }

    /// Takes each cell in a value to where `to` says. A default is for wherever a thing is, and stays.
    pub(crate) fn move_field_cells(&mut self, to: impl Fn(Cell) -> Option<Cell>) {
        if self.declares(&FieldType::Cell) {
            self.change_linked_values(&|link| match *link {
                FieldValue::Cell(cell) => to(cell).map(FieldValue::Cell),
                _ => None,
            });
        }
    }

    /// Takes each cell in a value or a default to where `to` says, or else clears it.
    pub(crate) fn move_all_field_cells(&mut self, to: impl Fn(Cell) -> Option<Cell>) {
        if self.declares(&FieldType::Cell) {
            self.change_field_links(|link| match *link {
                FieldValue::Cell(cell) => {
                    Some(to(cell).map_or(FieldValue::Nothing, FieldValue::Cell))
                }
                _ => None,
            });
        }
    }

    /// Renames the elements, kinds and files in its fields. `index` has its elements.
    pub(crate) fn rename_in_fields(&mut self, index: &PropertyIndex, new: NewName) {
        let change = |link: &FieldValue| match link {
            FieldValue::Element(id) => new(Named::Element, id).map(FieldValue::Element),
            FieldValue::Kind(name) => new(Named::Kind, name).map(FieldValue::Kind),
            FieldValue::File(path) => new(Named::File, path).map(FieldValue::File),
            _ => None,
        };
        let holders = self.holders_among(index.elements(&self.grid));
        let renamed =
            holders.filter_map(|(at, fields)| Some((at, changed_values(fields, &change)?)));
        for (holder, values) in Vec::from_iter(renamed) {
            self.change_values(holder, |old| *old = values);
        }
        self.change_default_links(&change);
    }

    /// Makes its fields follow the route called `old` to its `new` name.
    pub(crate) fn rename_route_in_fields(&mut self, old: &str, new: &str) {
        self.change_field_links(|link| {
            matches!(link, FieldValue::Route(name) if name == old && !new.is_empty())
                .then(|| FieldValue::Route(new.to_owned()))
        });
    }

    /// Makes its fields, and the class of that name, follow the kind called `old` to its `new` name.
    pub(crate) fn rename_kind_in_fields(&mut self, old: &str, new: &str) {
        self.change_field_links(renamed_kind(old, new));
        let is_kind_s = self.objects().all(|object| object.class != old)
            && self.classes().iter().all(|class| class.name != new);
        for class in self.classes_mut().iter_mut().filter(|it| is_kind_s && it.name == old) {
            new.clone_into(&mut class.name);
        }
    }

    /// Whether a value of one of its fields is `link`, or has it in its list.
    pub(crate) fn links_to(&self, link: &FieldValue) -> bool {
        self.holders().any(|(_, fields)| fields.links().any(|(_, own)| own == *link))
    }

    /// `block`, which may be of another state of this dungeon, after `change` to its links.
    pub(crate) fn block_with_links(&self, block: &GridBlock, change: NewLink) -> GridBlock {
        block.mapped(|element| match changed_values(self.fields_of(element), change) {
            Some(new) => element.clone().with_properties(|all| all.custom = new),
            None => element.clone(),
        })
    }

    /// The same for all of `grid`.
    pub(crate) fn change_links_in_grid(&self, grid: &mut Grid, change: NewLink) {
        grid.replace(grid.cells_with_properties(), |block| self.block_with_links(block, change));
    }

    /// The same for the values and the defaults in `details`.
    pub(crate) fn change_links_in_details(&self, details: &mut Details, change: NewLink) {
        self.change_values_in_details(details, change);
        details.change_default_links(change);
    }

    fn change_values_in_details(&self, details: &mut Details, change: NewLink) {
        let objects = details.objects.iter().enumerate();
        let objects = objects
            .filter_map(|(at, it)| Some((at, changed_values(self.fields_of_object(it), change)?)));
        for (index, values) in Vec::from_iter(objects) {
            Arc::make_mut(&mut Arc::make_mut(&mut details.objects)[index]).properties = values;
        }
        let own = Fields::new([&details.fields, &[], &[]], &details.custom);
        if let Some(values) = changed_values(own, change) {
            details.custom = values;
        }
    }
}
