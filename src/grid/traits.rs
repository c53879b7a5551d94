//! The traits from which all behaviour comes. No rule matches on a kind's name.

use std::fmt;
use std::ops::BitOr;

use serde::{Deserialize, Serialize};

/// Something that is true of a kind of element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Trait {
    /// In `Bottom`, it makes the cell more than void. The highest ground of a stack counts.
    Ground,
    /// Ground that road-only routes may use.
    Road,
    /// Ground that towers may stand on.
    Buildable,
    /// Ground under the open sky, which a wall may hide without being cut away.
    Outdoors,
    /// Walkers can't enter or cross it.
    BlocksWalking,
    /// Flyers can't enter or cross it.
    BlocksFlying,
    /// It stops sight and light.
    BlocksSight,
    /// What comes after it in the stack stands on top of it. Without this, it attaches.
    Stacks,
    /// On a side, it opens, and then blocks nothing.
    Door,
    /// A door that looks like a wall until it is found.
    Secret,
    /// Its text can be read.
    Sign,
    /// It opens, and may hold a key.
    Container,
    /// It is picked up, and opens the locks that name it.
    Key,
    /// Stepping on it leads to its destination.
    Stairs,
    /// A hero or a creature. Games lift figures off the map, so they block nothing.
    Figure,
    /// It marks a place for the designer, and isn't drawn in play.
    Marker,
    /// The heroes start here.
    Start,
    /// It stands on a corner of its cell: the north-west one when it faces south.
    Corner,
    /// It is a tower that stands when tower defense begins.
    Tower,
    /// In `Top`, it lets towers stand on any ground that can be walked on.
    AllowsTowers,
    /// In `Top`, it keeps towers off its cell.
    ForbidsTowers,
    /// In a quest, one more hero starts here. A figure marks the start of the hero that it shows.
    PartyStart,
    /// A figure that fights the heroes of a quest, and so needs numbers.
    Monster,
    /// A figure that the heroes of a quest can free and escort.
    Captive,
    /// In a quest, it springs when it is stepped on or, if it is a container, opened.
    Trap,
    /// In a quest, it is picked up. If it is also a marker, only a search finds it.
    Treasure,
}

impl Trait {
    const ALL: [Self; 26] = [
        Self::Ground,
        Self::Road,
        Self::Buildable,
        Self::Outdoors,
        Self::BlocksWalking,
        Self::BlocksFlying,
        Self::BlocksSight,
        Self::Stacks,
        Self::Door,
        Self::Secret,
        Self::Sign,
        Self::Container,
        Self::Key,
        Self::Stairs,
        Self::Figure,
        Self::Marker,
        Self::Start,
        Self::Corner,
        Self::Tower,
        Self::AllowsTowers,
        Self::ForbidsTowers,
        Self::PartyStart,
        Self::Monster,
        Self::Captive,
        Self::Trap,
        Self::Treasure,
    ];
}

/// A set of [`Trait`]s. Files hold it as a list.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Trait>", into = "Vec<Trait>")]
pub struct Traits(u32);

impl Traits {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether `one` is in the set.
    pub const fn has(self, one: Trait) -> bool {
        self.0 & (1 << one as u32) != 0
    }

    /// This set and `one`.
    #[must_use]
    pub const fn with(self, one: Trait) -> Self {
        Self(self.0 | 1 << one as u32)
    }

    /// The traits in the set.
    pub fn iter(self) -> impl Iterator<Item = Trait> {
        Trait::ALL.into_iter().filter(move |&one| self.has(one))
    }
}

impl BitOr for Traits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Trait> for Traits {
    fn from_iter<I: IntoIterator<Item = Trait>>(traits: I) -> Self {
        traits.into_iter().fold(Self::NONE, Self::with)
    }
}

impl From<Vec<Trait>> for Traits {
    fn from(traits: Vec<Trait>) -> Self {
        traits.into_iter().collect()
    }
}

impl From<Traits> for Vec<Trait> {
    fn from(traits: Traits) -> Self {
        traits.iter().collect()
    }
}

impl fmt::Debug for Traits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
