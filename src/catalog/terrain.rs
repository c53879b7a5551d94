//! Terrain sets: tiles that are chosen by what lies round their cell. The map stores only the
//! terrain, so there is nothing to refresh.

use serde::{Deserialize, Serialize};

use super::{DefinitionError, Entry, Strip};
use crate::file::{is_one, one};

/// What lies on a tile's north edge, north-east corner, east edge and so on clockwise: a place in
/// [`TerrainSet::terrains`], counted from 1, or 0 for none of them. It is Tiled's `wangid`.
pub type Marks = [u8; 8];

/// The tiles that several kinds share, and that join them up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TerrainSet {
    /// The kinds that it draws, by their names within the pack: the one that holds it, and others
    /// whose look is [`Terrain`](super::Look::Terrain). Where two meet, the later takes the border.
    pub terrains: Vec<String>,
    /// Its tiles. Those with the same marks are variants.
    pub tiles: Vec<TerrainTile>,
}

/// One tile of a [`TerrainSet`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TerrainTile {
    /// What lies on its edges and corners. A set may mark only edges, or only corners.
    pub marks: Marks,
    /// How often it is chosen, against others with the same marks.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub weight: f32,
    /// Its frames, which loop.
    pub frames: Vec<Strip>,
}

impl TerrainTile {
    /// A tile of the usual weight.
    pub fn new(marks: Marks, frames: Vec<Strip>) -> Self {
        Self { marks, weight: 1.0, frames }
    }
}

/// The parts of its tiles that a set marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum MarkedParts {
    /// As a shore does.
    Corners,
    /// As a path does.
    Edges,
    /// As the 47 tiles of a blob do.
    Both,
}

impl MarkedParts {
    /// Those that any of `tiles` marks.
    pub fn of(tiles: impl Iterator<Item = Marks> + Clone) -> Self {
        let marks =
            |first| tiles.clone().any(|it| it.iter().skip(first).step_by(2).any(|&it| it > 0));
        match (marks(0), marks(1)) {
            (false, true) => Self::Corners,
            (true, false) => Self::Edges,
            _ => Self::Both,
        }
    }

    /// Whether they include this place of [`Marks`].
    pub fn include(self, place: usize) -> bool {
        self == Self::Both || (place % 2 == 1) == (self == Self::Corners)
    }
}

impl TerrainSet {
    pub(crate) const MAX_TERRAINS: usize = 254;
    pub(crate) const MAX_WEIGHT: f32 = 1e6;

    pub(crate) fn marked_parts(&self) -> MarkedParts {
        MarkedParts::of(self.tiles.iter().map(|tile| tile.marks))
    }

    /// Whether each tile is marked only at the two ends of a straight line, as a wall's is.
    pub(crate) fn joins_end_to_end(&self) -> bool {
        let is_straight =
            |marks: Marks| matches!(marks, [_, 0, 0, 0, _, 0, 0, 0] | [0, 0, _, 0, 0, 0, _, 0]);
        self.tiles.iter().all(|tile| is_straight(tile.marks))
    }

    /// Puts the terrains at these places in this order, and drops the others and their tiles.
    pub(crate) fn reorder(&mut self, order: &[usize]) {
        let new = |mark: u8| match usize::from(mark).checked_sub(1) {
            None => Some(0),
            Some(old) => order.iter().position(|&it| it == old).map(|at| at as u8 + 1),
        };
        self.tiles.retain(|tile| tile.marks.iter().all(|&mark| new(mark).is_some()));
        for mark in self.tiles.iter_mut().flat_map(|tile| &mut tile.marks) {
            *mark = new(*mark).unwrap_or(0);
        }
        self.terrains = order.iter().map(|&old| self.terrains[old].clone()).collect();
    }

    pub(super) fn validate(&self) -> Result<(), DefinitionError> {
        if self.tiles.is_empty() || !(1..=Self::MAX_TERRAINS).contains(&self.terrains.len()) {
            return Err(DefinitionError::EmptyTerrainSet);
        }
        self.tiles.iter().try_for_each(|tile| {
            match tile.marks.into_iter().find(|&mark| usize::from(mark) > self.terrains.len()) {
                Some(mark) => Err(DefinitionError::UnknownMark(mark)),
                None if (0.0..=Self::MAX_WEIGHT).contains(&tile.weight) => Ok(()),
                None => Err(DefinitionError::Weight),
            }
        })
    }
}

impl Entry {
    /// The terrain set that its own sprite holds.
    pub(crate) fn terrain_set(&self) -> Option<&TerrainSet> {
        self.definition.look.sprite()?.terrain.as_ref()
    }
}
