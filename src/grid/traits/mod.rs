//! The traits from which all behaviour comes. No rule matches on a kind's name.

mod list;
mod names;

use std::fmt;
use std::ops::BitOr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use names::NameSet;

/// Something that is true of a kind of element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, Serialize, Deserialize)]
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
    /// In a quest or a walk, it springs when it is stepped on or, if it is a container, opened.
    Trap,
    /// In a quest, it is picked up. If it is also a marker, only a search finds it.
    Treasure,
    /// As a wall, or as ground where it meets other ground, it is drawn with a natural edge.
    Rough,
    /// In `Center`, it joins its cell to the same cell one storey up.
    Ladder,
    /// In `Top`, it covers its cell: no sight, light, shot or flyer passes up or down.
    Roof,
    /// Using it puts it on or off, which it shows as open or closed.
    Switch,
    /// As [`Stairs`](Self::Stairs) to an element of its own level, it is part of paths and routes.
    Teleporter,
}

/// A set of traits: the engine's [`Trait`]s, and custom ones that a pack or a game names. Files hold
/// it as a list, such as `[BlocksWalking, Custom("flammable")]`.
///
/// ```
/// use undercroft::grid::{Trait, Traits};
///
/// let hay = Traits::NONE.with(Trait::BlocksWalking).with_custom("flammable");
/// assert!(hay.has_custom("flammable") && !hay.has_custom("slippery"));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Traits {
    pub(super) flags: Flags,
    custom: Option<NameSet>,
}

/// A set of the engine's traits alone, which is all that searches read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, derive_more::BitOr)]
pub(super) struct Flags(u32);

impl Flags {
    pub const fn has(self, one: Trait) -> bool {
        self.0 & (1 << one as u32) != 0
    }
}

impl Traits {
    /// The empty set.
    pub const NONE: Self = Self { flags: Flags(0), custom: None };

    /// The most custom traits that one kind may have.
    pub const MAX_CUSTOM: usize = 16;

    /// Whether `one` is in the set.
    pub const fn has(self, one: Trait) -> bool {
        self.flags.has(one)
    }

    /// This set and `one`.
    #[must_use]
    pub const fn with(self, one: Trait) -> Self {
        Self { flags: Flags(self.flags.0 | 1 << one as u32), ..self }
    }

    /// This set without `one`.
    #[must_use]
    pub const fn without(self, one: Trait) -> Self {
        Self { flags: Flags(self.flags.0 & !(1 << one as u32)), ..self }
    }

    /// The engine's traits in the set.
    pub fn iter(self) -> impl Iterator<Item = Trait> {
        Trait::VARIANTS.iter().copied().filter(move |&one| self.has(one))
    }

    /// Whether the custom trait called `name`, in any letter case, is in the set.
    pub fn has_custom(self, name: &str) -> bool {
        self.custom().any(|own| own.chars().eq(name.chars().flat_map(char::to_lowercase)))
    }

    /// This set and the custom trait called `name`.
    #[must_use]
    pub fn with_custom(self, name: &str) -> Self {
        Self { custom: NameSet::of(self.custom().map(|own| own as &str).chain([name])), ..self }
    }

    /// The names of the custom traits in the set, sorted and in lower case.
    pub fn custom(self) -> impl Iterator<Item = &'static str> {
        self.custom.into_iter().flat_map(NameSet::names)
    }

    /// All that is in any of `sets`.
    pub(super) fn union(sets: impl Iterator<Item = Self> + Clone) -> Self {
        let flags = sets.clone().fold(Flags(0), |all, one| all | one.flags);
        let mut named = sets.clone().filter_map(|one| one.custom);
        let first = named.next();
        match named.all(|other| Some(other) == first) {
            true => Self { flags, custom: first },
            false => Self { flags, custom: NameSet::of(sets.flat_map(Self::custom)) },
        }
    }
}

impl BitOr for Traits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::union([self, other].into_iter())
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
        f.debug_set().entries(self.iter()).entries(self.custom()).finish()
    }
}
