//! The keys of the file that are read. Others are skipped.

use serde::Deserialize;

use crate::format::json::{Integer, JsonPoint};
use crate::grid::{Cell, Direction};

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct OnePageFile {
    pub title: Option<String>,
    pub story: Option<String>,
    pub rects: Vec<Rect>,
    #[serde(default)]
    pub doors: Vec<Door>,
    #[serde(default)]
    pub notes: Vec<Note>,
    #[serde(default)]
    pub columns: Vec<JsonPoint>,
    #[serde(default)]
    pub water: Vec<JsonPoint>,
}

#[derive(Deserialize)]
#[serde(expecting = "a rect, with x, y, w and h")]
pub(super) struct Rect {
    pub x: Integer,
    pub y: Integer,
    pub w: Integer,
    pub h: Integer,
    #[serde(default)]
    pub rotunda: bool,
}

/// A whole cell of a passage, which may hold a door, stairs or nothing.
#[derive(Deserialize)]
#[serde(expecting = "a door, with x, y, dir and type")]
pub(super) struct Door {
    x: Integer,
    y: Integer,
    pub dir: Heading,
    #[serde(rename = "type")]
    pub kind: Integer,
}

impl Door {
    pub fn position(&self) -> JsonPoint {
        JsonPoint { x: self.x.0.into(), y: self.y.0.into() }
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a note, with text and pos")]
pub(super) struct Note {
    pub text: String,
    pub pos: JsonPoint,
    #[serde(default, rename = "ref")]
    label: serde_json::Value,
}

impl Note {
    /// Its number in the generator's own picture.
    pub fn number(&self) -> Option<u64> {
        self.label.as_u64().or_else(|| self.label.as_str()?.trim().parse().ok())
    }
}

#[derive(Deserialize)]
#[serde(try_from = "JsonPoint")]
pub(super) struct Heading(pub Direction);

#[derive(Debug, thiserror::Error)]
#[error("a door's dir must be one step along an axis, not ({0}, {1})")]
pub(super) struct NotAStep(f64, f64);

impl TryFrom<JsonPoint> for Heading {
    type Error = NotAStep;

    fn try_from(JsonPoint { x, y }: JsonPoint) -> Result<Self, NotAStep> {
        let direction = Cell::default().direction_to(Cell::new(x as i32, y as i32));
        direction.map(Self).ok_or(NotAStep(x, y))
    }
}
