//! The fields that a dungeon declares, for itself and for classes, and the fields of its things.

mod links;
mod migration;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Dungeon, Object, ObjectShape};
use crate::catalog::{Field, FieldValue, Fields};
use crate::grid::{Element, Place, Value};

pub(crate) use links::{NewLink, renamed_kind};
pub(crate) use migration::migrated;
pub use {migration::FieldNameTaken, values::Holder};

/// The fields of the objects of one class. A class that has the name of a kind gives its fields
/// to the elements of that kind too, which is how a built-in kind gains some.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Class {
    /// What its objects have as their [`class`](Object::class).
    pub name: String,
    /// What it declares.
    pub fields: Vec<Field>,
}

impl Class {
    /// The most classes in one dungeon.
    pub const MAX_COUNT: usize = 4096;

    /// The class called `name`, which declares `fields`.
    pub fn new(name: impl Into<String>, fields: Vec<Field>) -> Self {
        Self { name: name.into(), fields }
    }
}

impl Object {
    /// The names of the classes that may give it fields.
    pub(crate) fn class_names(&self) -> impl Iterator<Item = &str> {
        let kind = if let ObjectShape::Picture(kind) = &self.shape { Some(&**kind) } else { None };
        [&*self.class].into_iter().chain(kind)
    }
}

impl Dungeon {
    /// The classes that it declares fields for.
    pub fn classes(&self) -> &[Class] {
        &self.details.classes
    }

    /// The classes that it declares fields for, to change.
    pub fn classes_mut(&mut self) -> &mut Vec<Class> {
        Arc::make_mut(&mut self.details.classes)
    }

    /// Its own fields, with its values.
    ///
    /// ```
    /// use undercroft::catalog::{Field, FieldType};
    /// use undercroft::dungeon::Dungeon;
    /// use undercroft::grid::{Grid, Size, Value};
    ///
    /// let mut cellar = Dungeon::new(Grid::new(Size::new(4, 4)?));
    /// cellar.fields_mut().push(Field::new("par", FieldType::Int).or(Value::Int(60)));
    /// assert_eq!(cellar.fields().int("par"), Some(60));
    /// cellar.custom_mut().insert("par".into(), Value::Int(45));
    /// assert_eq!(Dungeon::from_text(&cellar.to_text(), "a.ron")?.fields().int("par"), Some(45));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fields(&self) -> Fields<'_> {
        Fields::new([&self.details.fields, &[], &[]], &self.details.custom)
    }

    /// The declarations of its own fields, to change.
    pub fn fields_mut(&mut self) -> &mut Vec<Field> {
        &mut self.details.fields
    }

    /// Its own values, to change.
    pub fn custom_mut(&mut self) -> &mut BTreeMap<String, Value> {
        &mut self.details.custom
    }

    /// The fields of `element`, with its values: those of its kind, and of the class of that name.
    pub fn fields_of<'a>(&'a self, element: &'a Element) -> Fields<'a> {
        let [own, added] = self.kind_fields(element.kind().name());
        Fields::new([own, added, &[]], &element.properties().custom)
    }

    /// The fields of `object`, with its values: those of its class and, for a picture, of its kind.
    pub fn fields_of_object<'a>(&'a self, object: &'a Object) -> Fields<'a> {
        let [own, added] = match &object.shape {
            ObjectShape::Picture(kind) => self.kind_fields(kind),
            _ => Default::default(),
        };
        Fields::new([self.class_fields(&object.class), own, added], &object.properties)
    }

    /// The elements that may have a [stated](Fields::stated) value for one of `names`. Only if there
    /// is a default for one are those with no properties among them.
    pub(crate) fn elements_stating(
        &self,
        names: &[&str],
    ) -> impl Iterator<Item = (Place, &Element)> {
        let kinds = self.catalog.added().iter().flat_map(|entry| &entry.definition().fields);
        let mut declared = kinds.chain(self.classes().iter().flat_map(|class| &class.fields));
        let has_default = declared.any(|it| it.default.is_some() && names.contains(&&*it.name));
        let blocks = self.grid.blocks().filter(move |(_, it)| has_default || it.has_properties());
        let elements = blocks.flat_map(|(cell, _)| self.grid.elements_at(cell));
        elements.filter(move |(_, it)| has_default || !it.properties().is_empty())
    }

    /// What the class called `name` declares, if there is one.
    pub(crate) fn class_fields(&self, name: &str) -> &[Field] {
        self.classes().iter().find(|class| class.name == name).map_or(&[], |class| &class.fields)
    }

    /// Why `link`, a value of `field`, names nothing, as the rest of a sentence about the field. A
    /// file is not looked for.
    pub(crate) fn link_fault(
        &self,
        field: &Field,
        link: &FieldValue,
        has_id: impl Fn(&str) -> bool,
    ) -> Option<String> {
        Some(match link {
            FieldValue::Cell(cell) if !self.grid.contains(*cell) => {
                format!("is {cell}, which is off the map")
            }
            FieldValue::Kind(name) if !self.catalog.knows(name) => {
                format!("names {name:?}, but there is no such kind")
            }
            FieldValue::Kind(name) => {
                let own = self.catalog.get(name).map(|entry| entry.definition().group);
                let wanted = field.group.filter(|&group| Some(group) != own)?;
                format!("names {name:?}, which is not of the group {wanted:?}")
            }
            FieldValue::Route(name) if self.routes().iter().all(|route| route.name != *name) => {
                format!("names {name:?}, but there is no such route")
            }
            FieldValue::Element(id) if !has_id(id) => {
                format!("names {id:?}, but nothing has that id")
            }
            FieldValue::Object(id) if self.object_with_id(*id).is_none() => {
                format!("names the object #{id}, which is not there")
            }
            _ => return None,
        })
    }

    fn kind_fields(&self, name: &str) -> [&[Field]; 2] {
        [self.catalog.kind_fields(name), self.class_fields(name)]
    }
}

#[cfg(test)]
mod tests;
