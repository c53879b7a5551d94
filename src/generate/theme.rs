//! How one room or one stretch of ground is built and furnished: `assets/generator/themes.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::set_piece::SetPiece;
use crate::catalog::Catalog;
use crate::file;
use crate::grid::{Element, Kind, Trait, Zone};

pub(super) static THEMES: LazyLock<BTreeMap<String, Theme>> =
    LazyLock::new(|| file::asset!("generator/themes.ron"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Theme {
    /// What such a room is called.
    #[serde(default)]
    pub names: Vec<String>,
    pub floor: KindRef,
    pub wall: Option<KindRef>,
    /// One is picked for each way in.
    #[serde(default)]
    pub doors: Vec<KindRef>,
    /// The most cells that a room of this theme has.
    pub largest: Option<i32>,
    /// The first that fits is built. If there are any, a room that fits none gets another theme.
    #[serde(default)]
    pub set_pieces: Vec<SetPiece>,
    /// What hangs on a room's far walls, from the middle of each outwards.
    #[serde(default)]
    pub fixtures: Vec<Option<KindRef>>,
    #[serde(default)]
    pub furnishings: Vec<Furnishing>,
}

impl Theme {
    pub fn is_walkable(&self) -> bool {
        !self.floor.kind.has(Trait::BlocksWalking)
    }
}

/// A name in the generator's assets that stands for nothing.
#[derive(Debug, thiserror::Error)]
pub(super) enum UnknownName {
    #[error("there is no theme {0:?}")]
    Theme(String),
    #[error("there is no kind {0:?}")]
    Kind(String),
    #[error("the legend has no {0:?}")]
    Letter(char),
}

/// A theme, which files refer to by its name.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct ThemeRef(pub &'static Theme);

impl TryFrom<String> for ThemeRef {
    type Error = UnknownName;

    fn try_from(name: String) -> Result<Self, UnknownName> {
        THEMES.get(&name).map(Self).ok_or(UnknownName::Theme(name))
    }
}

/// A built-in kind, and the zone that it goes in unless that is a side.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct KindRef {
    pub kind: Kind,
    pub zone: Option<Zone>,
}

impl KindRef {
    pub fn element(&self) -> Element {
        Element::new(self.kind.clone())
    }
}

impl TryFrom<String> for KindRef {
    type Error = UnknownName;

    fn try_from(name: String) -> Result<Self, UnknownName> {
        let catalog = Catalog::built_in();
        let entry = catalog.get(&name).ok_or(UnknownName::Kind(name))?;
        Ok(Self { kind: entry.kind().clone(), zone: entry.definition().group.zone() })
    }
}

/// Props that are scattered wherever they fit.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Furnishing {
    /// One is picked each time.
    pub kinds: Vec<KindRef>,
    #[serde(default)]
    pub at: Placement,
    /// How rare it is among the cells that suit it. Without this, it takes them all.
    pub one_in: Option<u32>,
    /// The most that one room has.
    pub most: Option<usize>,
    /// How far it keeps from others that keep apart, which is how lights are spread.
    #[serde(default)]
    pub apart: u16,
    /// The chance in a hundred of a second one on top.
    #[serde(default)]
    pub piled: u32,
}

/// The cells that suit a furnishing.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) enum Placement {
    #[default]
    Anywhere,
    /// Against or on a north or west wall, which the default camera sees whole.
    FarWall,
    /// Against any wall.
    Wall,
    /// Where two walls meet.
    Corner,
    /// Beside a road, and facing it.
    Roadside,
}
