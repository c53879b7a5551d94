//! How a tile of a foreign tileset is classified: how it stands, and what it does in play.

use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use super::map::{Metadata, Properties, is_true};
use crate::grid::Zone;

/// What a tile does in play. Where hints disagree, the last of these wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter)]
pub enum Usage {
    #[default]
    Plain,
    Road,
    Water,
    Solid,
}

impl Usage {
    /// The words that mean it. The first is its name.
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::Plain => &[],
            Self::Road => &["road", "path"],
            Self::Water => &["water", "lava", "pit"],
            Self::Solid => &[
                "solid",
                "wall",
                "collision",
                "collide",
                "collider",
                "collidable",
                "obstacle",
                "blocked",
            ],
        }
    }

    pub fn of_metadata(meta: &Metadata) -> Self {
        Self::of_text(&meta.name).max(Self::of(&meta.class, &meta.properties))
    }

    pub fn of(class: &str, properties: &Properties) -> Self {
        let all = properties.iter().map(|(name, value)| match is_true(value) {
            true => Self::of_text(name),
            false if name.eq_ignore_ascii_case("walkable") => Self::Solid,
            false => Self::Plain,
        });
        all.fold(Self::of_text(class), Self::max)
    }

    pub fn of_text(text: &str) -> Self {
        let mut spaced = String::new();
        for (letter, before) in text.chars().zip([' '].into_iter().chain(text.chars())) {
            spaced.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
            spaced.push(letter.to_ascii_lowercase());
        }
        let words = || spaced.split(|letter: char| !letter.is_alphabetic());
        if words().any(|word| matches!(word, "no" | "non" | "not")) {
            return Self::Plain;
        }
        let is_said =
            |usage: &Self| words().any(|it| usage.words().contains(&it.trim_end_matches('s')));
        Self::iter().rfind(is_said).unwrap_or_default()
    }

    pub fn blocks(self) -> bool {
        self >= Self::Water
    }
}

/// Where in its cell a tile is. Exports and kinds hold these names, so they must not change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Stance {
    Ground,
    Flat,
    Standing,
    /// Only the designer sees it.
    Hidden,
}

impl Stance {
    pub fn zone(self) -> Zone {
        if self <= Self::Flat { Zone::Bottom } else { Zone::Center }
    }
}

/// How a foreign tile is classified.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileType {
    pub stance: Stance,
    pub usage: Usage,
}
