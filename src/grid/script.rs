//! What an actor does: the script that a figure carries in its properties.

use serde::{Deserialize, Serialize};

use super::{Colour, Direction};

/// An actor's moves. The first is its entrance and plays once, and the rest repeat.
///
/// A script is choreography: no wall stops the actor, and past one border of the map it comes
/// back at the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Script {
    /// The moves, in order.
    pub moves: Vec<Move>,
    /// What it shoots once it has entered. Its shots hurt nobody.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fire: Option<Fire>,
}

/// A straight walk, or with no cells a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Move {
    /// The way that the actor faces and goes.
    pub way: Direction,
    /// How far it goes.
    pub cells: u8,
    /// How long that takes.
    pub milliseconds: u32,
}

/// Shots straight ahead, at random intervals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fire {
    /// The mean interval. Each is from half of that to one and a half times it.
    pub milliseconds: u32,
    /// What the shots glow in.
    pub colour: Colour,
}

impl Move {
    /// `cells` towards `way`, in this long.
    pub const fn new(way: Direction, cells: u8, milliseconds: u32) -> Self {
        Self { way, cells, milliseconds }
    }
}

impl Default for Fire {
    fn default() -> Self {
        Self { milliseconds: 2000, colour: Colour::from_hex(0xffa040) }
    }
}

impl Script {
    /// The entrance, if there is one, and the moves that repeat.
    pub(crate) fn parts(&self) -> (&[Move], &[Move]) {
        self.moves.split_at(self.moves.len().min(1))
    }

    /// The way of each step of `moves`.
    pub(crate) fn steps(moves: &[Move]) -> impl Iterator<Item = Direction> + Clone {
        moves.iter().flat_map(|one| std::iter::repeat_n(one.way, one.cells.into()))
    }
}
