//! The fields of one thing, together with its values.

use std::collections::BTreeMap;

use super::{Field, FieldValue};
use crate::catalog::Catalog;
use crate::grid::{Cell, Colour, Element, Value};

/// The fields of an element, an object or a dungeon, to read by name.
///
/// A value that is missing, or that doesn't fit its field, reads as the default;
/// [`Field::read`] says what is wrong with it. A name that isn't declared gives `None`, and so
/// does asking for another type than the declared one.
#[derive(Clone, Copy, Debug)]
pub struct Fields<'a> {
    /// Of two with one name, the earlier counts.
    declared: [&'a [Field]; 3],
    values: &'a BTreeMap<String, Value>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(declared: [&'a [Field]; 3], values: &'a BTreeMap<String, Value>) -> Self {
        Self { declared, values }
    }

    /// The declarations, in order.
    pub fn declared(self) -> impl Iterator<Item = &'a Field> {
        self.declared.into_iter().enumerate().flat_map(move |(index, own)| {
            let earlier = move || self.declared.into_iter().take(index).flatten();
            own.iter().filter(move |field| earlier().all(|other| other.name != field.name))
        })
    }

    /// The declaration of the field called `name`.
    pub fn field(self, name: &str) -> Option<&'a Field> {
        self.declared.into_iter().flatten().find(|field| field.name == name)
    }

    /// The thing's own values as they are stored, declared or not.
    pub fn stored(self) -> &'a BTreeMap<String, Value> {
        self.values
    }

    /// The value of the field called `name`.
    pub fn get(self, name: &str) -> Option<FieldValue> {
        let field = self.field(name)?;
        let own = self.values.get(name).and_then(|value| field.read(value).ok());
        own.or_else(|| field.read(&field.default_value()).ok())
    }

    /// The thing's own value, or else a default that the user has stated. Without either, a game has
    /// its own. A published game keeps only the fields that `publish/stripping.rs` lists.
    pub(crate) fn stated(self, name: &str) -> Option<&'a Value> {
        self.values
            .get(name)
            .or_else(|| self.field(name).filter(|it| !it.lenient)?.default.as_ref())
    }

    /// A whole number.
    pub fn int(self, name: &str) -> Option<i64> {
        if let FieldValue::Int(number) = self.get(name)? { Some(number) } else { None }
    }

    /// A number, whole or not.
    pub fn float(self, name: &str) -> Option<f64> {
        match self.get(name)? {
            FieldValue::Float(number) => Some(number),
            FieldValue::Int(number) => Some(number as f64),
            _ => None,
        }
    }

    /// Yes or no.
    pub fn bool(self, name: &str) -> Option<bool> {
        if let FieldValue::Bool(on) = self.get(name)? { Some(on) } else { None }
    }

    /// A text or a choice, or the name of a file, a kind, a route or an element.
    pub fn text(self, name: &str) -> Option<String> {
        use FieldValue::{Choice, Element, File, Kind, Route, Text};
        match self.get(name)? {
            Text(it) | Choice(it) | File(it) | Kind(it) | Route(it) | Element(it) => Some(it),
            _ => None,
        }
    }

    /// A colour.
    pub fn colour(self, name: &str) -> Option<Colour> {
        if let FieldValue::Colour(colour) = self.get(name)? { Some(colour) } else { None }
    }

    /// A cell.
    pub fn cell(self, name: &str) -> Option<Cell> {
        if let FieldValue::Cell(cell) = self.get(name)? { Some(cell) } else { None }
    }

    /// The items of a list.
    pub fn list(self, name: &str) -> Option<Vec<FieldValue>> {
        if let FieldValue::List(items) = self.get(name)? { Some(items) } else { None }
    }
}

impl Catalog {
    /// The fields that the kind of `element` declares, with its values.
    /// [`Dungeon::fields_of`](crate::dungeon::Dungeon::fields_of) has those that a dungeon adds too.
    pub fn fields_of<'a>(&'a self, element: &'a Element) -> Fields<'a> {
        let declared = self.kind_fields(element.kind().name());
        Fields::new([declared, &[], &[]], &element.properties().custom)
    }

    /// The fields of the kind called `name`, if there is one.
    pub(crate) fn kind_fields(&self, name: &str) -> &[Field] {
        self.get(name).map_or(&[], |entry| entry.fields())
    }
}
