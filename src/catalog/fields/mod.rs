//! Typed fields: what a kind, a class of objects or a dungeon declares about its own values.

mod reader;
mod value;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Definition, Group};
use crate::file::{self, is_default};
use crate::grid::{Trait, Value};

pub use reader::Fields;
pub use value::{FieldValue, ValueError};

static BY_TRAIT: LazyLock<Vec<(Trait, Vec<Field>)>> = LazyLock::new(|| file::asset!("fields.ron"));

/// The declaration of a value that things have: its name, its type and its default. The values
/// themselves are in [`Properties::custom`](crate::grid::Properties::custom), under that name.
///
/// ```
/// use undercroft::catalog::{Catalog, Definition, Field, FieldType, Group, Look, Sources};
/// use undercroft::grid::{Element, Value};
///
/// let mut well = Definition::new("my-game:well", Group::Prop, Look::Model("barrel".into()));
/// well.fields.push(Field::new("depth", FieldType::Int).within(1.0, 50.0).or(Value::Int(12)));
/// let mut sources = Sources::default();
/// sources.kinds.push(well);
/// let catalog = Catalog::load(sources);
///
/// let usual = Element::new(catalog.kind("my-game:well"));
/// assert_eq!(catalog.fields_of(&usual).int("depth"), Some(12));
/// let deep = usual.with_properties(|all| _ = all.custom.insert("depth".into(), Value::Int(40)));
/// assert_eq!(catalog.fields_of(&deep).int("depth"), Some(40));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Field {
    /// The key that its values are stored under.
    pub name: String,
    /// What it holds, or what each item of its list is.
    #[serde(rename = "type")]
    pub holds: FieldType,
    /// Whether it holds any number of those.
    #[serde(default, skip_serializing_if = "is_default")]
    pub list: bool,
    /// The least that a number may be.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min: Option<f64>,
    /// The most that a number may be.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<f64>,
    /// The group that a kind must be of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<Group>,
    /// The value of a thing that has none of its own. See [`Self::default_value`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub default: Option<Value>,
    /// What it is for, which the editor shows as a tooltip.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// Whether a value that doesn't fit is the user's own, and no mistake.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lenient: bool,
}

// Its bounds are finite, or it is refused.
impl Eq for Field {}

/// What a [`Field`] holds, and the [`Value`] that stores it. An empty text is no file, cell, kind,
/// route or reference.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FieldType {
    /// A whole number.
    Int,
    /// Any finite number.
    Float,
    /// Any text.
    Text,
    /// Yes or no.
    Bool,
    /// A colour, as a text like `"#ff9838"`.
    Colour,
    /// One of these texts.
    Choice(Vec<String>),
    /// A path from the dungeon's folder, with `/` between folders.
    File,
    /// A cell, as a text: `"3,4"`, or `"3,4,1"` on another storey.
    Cell,
    /// The name of a kind.
    Kind,
    /// The name of a route.
    Route,
    /// An element by its id, which is a text, or an object by its id, which is a whole number.
    Reference,
}

impl FieldType {
    /// Whether a range applies to it.
    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Float)
    }

    /// Whether it names something else, and so may name nothing.
    pub(crate) fn is_link(&self) -> bool {
        matches!(self, Self::File | Self::Cell | Self::Kind | Self::Route | Self::Reference)
    }
}

impl Field {
    /// The most fields in one declaration.
    pub const MAX_COUNT: usize = 256;

    /// A field of one value, with no range and no stated default.
    pub fn new(name: impl Into<String>, holds: FieldType) -> Self {
        let (list, min, max, group, default, about, lenient) = Default::default();
        Self { name: name.into(), holds, list, min, max, group, default, about, lenient }
    }

    /// This field, for numbers from `min` to `max`.
    #[must_use]
    pub fn within(self, min: f64, max: f64) -> Self {
        Self { min: Some(min), max: Some(max), ..self }
    }

    /// This field, as a list.
    #[must_use]
    pub fn listed(self) -> Self {
        Self { list: true, ..self }
    }

    /// This field, with a default.
    #[must_use]
    pub fn or(self, default: Value) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Its default. If none is stated, that is the number nearest to 0, no, white, the first
    /// choice, an empty list or an empty text.
    pub fn default_value(&self) -> Value {
        match &self.default {
            Some(stated) => stated.clone(),
            None if self.list => Value::List(Vec::new()),
            None => self.blank_item(),
        }
    }

    /// The plainest single value that it allows.
    pub(crate) fn blank_item(&self) -> Value {
        let (min, max) = self.bounds();
        match &self.holds {
            FieldType::Int => Value::Int(0f64.max(min.ceil()).min(max.floor()) as i64),
            FieldType::Float => Value::Float(0f64.max(min).min(max)),
            FieldType::Bool => Value::Bool(false),
            FieldType::Colour => Value::Text("#ffffff".into()),
            FieldType::Choice(all) => Value::Text(all.first().cloned().unwrap_or_default()),
            _ => Value::Text(String::new()),
        }
    }

    /// Its least and its greatest number, which may be infinite.
    pub(crate) fn bounds(&self) -> (f64, f64) {
        (self.min.unwrap_or(f64::NEG_INFINITY), self.max.unwrap_or(f64::INFINITY))
    }

    /// Checks fields that are declared together.
    pub(crate) fn validate_all(all: &[Self]) -> Result<(), DeclarationError> {
        if all.len() > Self::MAX_COUNT {
            return Err(DeclarationError::TooMany);
        }
        all.iter().enumerate().try_for_each(|(index, field)| {
            match all[..index].iter().any(|other| other.name == field.name) {
                true => Err(DeclarationError::Repeated(field.name.clone())),
                false => field.validate(),
            }
        })
    }

    fn validate(&self) -> Result<(), DeclarationError> {
        let (name, (min, max)) = (|| self.name.clone(), self.bounds());
        let stated = || self.min.iter().chain(&self.max);
        let has_room = if self.holds == FieldType::Int { min.ceil() <= max } else { min <= max };
        if self.name.trim().is_empty() {
            return Err(DeclarationError::Nameless);
        }
        if stated().next().is_some() && !self.holds.is_number() {
            return Err(DeclarationError::NeedlessRange(name()));
        }
        if self.group.is_some() && self.holds != FieldType::Kind {
            return Err(DeclarationError::NeedlessGroup(name()));
        }
        if !has_room || stated().any(|bound| !bound.is_finite()) {
            return Err(DeclarationError::EmptyRange(name()));
        }
        if let FieldType::Choice(all) = &self.holds {
            let distinct = std::collections::BTreeSet::from_iter(all);
            if all.is_empty() || distinct.len() < all.len() {
                return Err(DeclarationError::Choices(name()));
            }
        }
        let misfit = self.default.as_ref().and_then(|default| self.read(default).err());
        misfit.map_or(Ok(()), |cause| Err(DeclarationError::Default(name(), cause.into())))
    }
}

/// What is wrong with some fields. It displays as the rest of a sentence about what declares them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeclarationError {
    #[error("has more than the limit of {} fields", Field::MAX_COUNT)]
    TooMany,
    #[error("has a field with no name")]
    Nameless,
    #[error("has two fields called {0:?}")]
    Repeated(String),
    #[error("gives the field {0:?} a min or a max, which only numbers have")]
    NeedlessRange(String),
    #[error("gives the field {0:?} a group, which only kinds have")]
    NeedlessGroup(String),
    #[error("needs a finite min and max, with a number between them, for the field {0:?}")]
    EmptyRange(String),
    #[error("needs one choice or more, all different, for the field {0:?}")]
    Choices(String),
    #[error("gives the field {0:?} a default that {1}")]
    Default(String, Box<ValueError>),
}

impl Definition {
    /// Its own fields, and then those that its traits bring.
    pub(super) fn all_fields(&self) -> Vec<Field> {
        let brought = BY_TRAIT.iter().filter(|it| self.traits.has(it.0)).flat_map(|it| &it.1);
        let new = brought.filter(|field| self.fields.iter().all(|own| own.name != field.name));
        self.fields.iter().chain(new).cloned().collect()
    }
}
