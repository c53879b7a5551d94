//! A stored value, read as the type of its field.

use super::{Field, FieldType};
use crate::grid::{Cell, Colour, Value};
use crate::words::listed;

/// The value of a [`Field`], in its type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldValue {
    /// No file, cell, kind, route or reference.
    Nothing,
    /// A whole number.
    Int(i64),
    /// A number.
    Float(f64),
    /// A text.
    Text(String),
    /// Yes or no.
    Bool(bool),
    /// A colour.
    Colour(Colour),
    /// The choice that was made.
    Choice(String),
    /// A path from the dungeon's folder.
    File(String),
    /// A cell.
    Cell(Cell),
    /// The name of a kind.
    Kind(String),
    /// The name of a route.
    Route(String),
    /// The id of an element.
    Element(String),
    /// The id of an object.
    Object(u32),
    /// The items of a list.
    List(Vec<FieldValue>),
}

/// Why a value doesn't fit its field. It displays as the rest of a sentence about the value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("is {found}, and must be {wanted}")]
pub struct ValueError {
    found: String,
    wanted: String,
}

impl From<FieldValue> for Value {
    fn from(typed: FieldValue) -> Self {
        use FieldValue as Typed;
        match typed {
            Typed::Nothing => Self::Text(String::new()),
            Typed::Int(number) => Self::Int(number),
            Typed::Float(number) => Self::Float(number),
            Typed::Bool(on) => Self::Bool(on),
            Typed::Colour(colour) => Self::Text(colour.to_string()),
            Typed::Text(text) | Typed::Choice(text) | Typed::File(text) => Self::Text(text),
            Typed::Kind(name) | Typed::Route(name) | Typed::Element(name) => Self::Text(name),
            Typed::Cell(Cell { x, y, level: 0 }) => Self::Text(format!("{x},{y}")),
            Typed::Cell(Cell { x, y, level }) => Self::Text(format!("{x},{y},{level}")),
            Typed::Object(id) => Self::Int(id.into()),
            Typed::List(items) => Self::List(items.into_iter().map(Self::from).collect()),
        }
    }
}

impl Field {
    /// `value` in its type, or why it doesn't fit. What it names is not looked for.
    pub fn read(&self, value: &Value) -> Result<FieldValue, ValueError> {
        match value {
            _ if !self.list => self.read_item(value),
            Value::List(items) => {
                let items = items.iter().map(|item| self.read_item(item));
                items.collect::<Result<_, _>>().map(FieldValue::List)
            }
            _ => Err(ValueError { found: quoted(value), wanted: "a list".into() }),
        }
    }

    /// [`Self::read`] for a single value, or for one item of its list.
    pub(crate) fn read_item(&self, value: &Value) -> Result<FieldValue, ValueError> {
        let typed = self.typed(value);
        typed.ok_or_else(|| ValueError { found: quoted(value), wanted: self.wanted() })
    }

    fn typed(&self, value: &Value) -> Option<FieldValue> {
        let (min, max) = self.bounds();
        let fits = |number: f64| number.is_finite() && (min..=max).contains(&number);
        Some(match (&self.holds, value) {
            (FieldType::Int, &Value::Int(it)) if fits(it as f64) => FieldValue::Int(it),
            (FieldType::Float, &Value::Int(it)) if fits(it as f64) => FieldValue::Float(it as f64),
            (FieldType::Float, &Value::Float(it)) if fits(it) => FieldValue::Float(it),
            (FieldType::Bool, &Value::Bool(on)) => FieldValue::Bool(on),
            // Tiled's way to say "no object".
            (FieldType::Reference, Value::Int(0)) => FieldValue::Nothing,
            (FieldType::Reference, &Value::Int(id)) => FieldValue::Object(id.try_into().ok()?),
            (holds, Value::Text(text)) => match holds {
                _ if text.is_empty() && holds.is_link() => FieldValue::Nothing,
                FieldType::Text => FieldValue::Text(text.clone()),
                FieldType::Colour => FieldValue::Colour(parsed_colour(text)?),
                FieldType::Choice(all) if all.contains(text) => FieldValue::Choice(text.clone()),
                FieldType::File => FieldValue::File(text.clone()),
                FieldType::Cell => FieldValue::Cell(Cell::parse(text)?),
                FieldType::Kind => FieldValue::Kind(text.clone()),
                FieldType::Route => FieldValue::Route(text.clone()),
                FieldType::Reference => FieldValue::Element(text.clone()),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Such as "1 to 5" or "0 or more". It is empty if any number will do.
    pub(crate) fn range_in_words(&self) -> String {
        match (self.min, self.max) {
            (Some(min), Some(max)) => format!("{min} to {max}"),
            (Some(min), None) => format!("{min} or more"),
            (None, Some(max)) => format!("{max} or less"),
            (None, None) => String::new(),
        }
    }

    /// What a single value must be.
    fn wanted(&self) -> String {
        let range = match (self.min, self.max) {
            (None, None) => String::new(),
            (Some(_), Some(_)) => format!(" from {}", self.range_in_words()),
            _ => format!(" of {}", self.range_in_words()),
        };
        match &self.holds {
            FieldType::Int => format!("a whole number{range}"),
            FieldType::Float => format!("a number{range}"),
            FieldType::Choice(all) => listed(all.iter().map(|it| format!("{it:?}")), "or"),
            FieldType::Text => "a text".into(),
            FieldType::Bool => "true or false".into(),
            FieldType::Colour => "a colour like \"#ff9838\"".into(),
            FieldType::File => "the path of a file".into(),
            FieldType::Cell => "a cell like \"3,4\"".into(),
            FieldType::Kind => "the name of a kind".into(),
            FieldType::Route => "the name of a route".into(),
            FieldType::Reference => "the id of an element or of an object".into(),
        }
    }
}

fn quoted(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("{text:?}"),
        Value::Float(number) => format!("{number:?}"),
        Value::List(_) => "a list".into(),
        _ => value.to_string(),
    }
}

/// Tiled's colours have an opacity first, which is passed over.
fn parsed_colour(text: &str) -> Option<Colour> {
    let has_opacity = text.len() == 9
        && text.get(..3).is_some_and(|it| {
            it.starts_with('#') && it[1..].bytes().all(|it| it.is_ascii_hexdigit())
        });
    text[if has_opacity { 3 } else { 0 }..].to_owned().try_into().ok()
}
