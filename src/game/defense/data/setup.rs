//! The ways to play one map: what it offers, its difficulties and its variants.

use serde::{Deserialize, Serialize};

use crate::dungeon::Difficulty;
use crate::file::is_default;

/// What the player chooses before a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub difficulty: Difficulty,
    pub variant: Variant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Variant {
    #[default]
    Standard,
    /// The last waves come round again and again, tougher each time.
    Endless,
    /// Under the map's [`Challenge`].
    Challenge,
}

/// What the player has to play with. `None` is all that there are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Offer {
    #[serde(skip_serializing_if = "is_default")]
    pub towers: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub spells: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub hero: HeroChoice,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum HeroChoice {
    /// The first of the heroes.
    #[default]
    Usual,
    Nobody,
    Named(String),
}

/// A map under harder terms. What it leaves out stays as the map has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Challenge {
    pub name: String,
    pub about: String,
    #[serde(skip_serializing_if = "is_default")]
    pub cash: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub lives: Option<u32>,
    /// The mobs' health, as a percentage of what it would be.
    #[serde(skip_serializing_if = "is_default")]
    pub toughness: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub offered: Offer,
}

impl Variant {
    pub const ALL: &[Self] = &[Self::Standard, Self::Endless, Self::Challenge];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["standard", "endless", "challenge"][self as usize]
    }
}

impl From<Difficulty> for Setup {
    fn from(difficulty: Difficulty) -> Self {
        Self { difficulty, variant: Variant::Standard }
    }
}

impl Offer {
    /// Takes over whatever `other` says.
    pub(super) fn replace_by(&mut self, other: Self) {
        self.towers = other.towers.or(self.towers.take());
        self.spells = other.spells.or(self.spells.take());
        if other.hero != HeroChoice::Usual {
            self.hero = other.hero;
        }
    }
}
