//! The tiles of a dungeon's tilesets as kinds. A kind's name holds the tile's number, its flips
//! and what it does, as in `terrain:17-h-standing-solid`, so no file has to define it.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{Tilesets, Usage};
use crate::file;
use crate::grid::{Footprint, Kind, Trait, Traits, Zone};

const FLIP_WORDS: [&str; 3] = ["h", "v", "d"];

/// A tile's number across all of a map's tilesets, with its flips in the highest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TileId(pub(crate) u32);

impl TileId {
    /// The bits that are not flips.
    pub(crate) const MASK: u32 = 0x0fff_ffff;
    /// The bits that flip a tile left to right, top to bottom and, before both, about its diagonal.
    const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];

    pub(crate) fn flips(self) -> [bool; 3] {
        Self::FLIPS.map(|bit| self.0 & bit != 0)
    }

    pub(crate) fn with_flips(self, flips: [bool; 3]) -> Self {
        let bits = Self::FLIPS.into_iter().zip(flips).filter(|it| it.1);
        Self(bits.fold(self.unflipped().0, |id, (bit, _)| id | bit))
    }

    pub(crate) fn unflipped(self) -> Self {
        Self(self.0 & Self::MASK)
    }
}

/// Where in its cell a tile is. Exports and kinds hold these names, so they must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Stance {
    Ground,
    Flat,
    Standing,
    /// Figures pass beneath it.
    Overhead,
    /// Only the designer sees it.
    Hidden,
}

impl Stance {
    pub fn zone(self) -> Zone {
        match self {
            Self::Ground | Self::Flat => Zone::Bottom,
            Self::Standing | Self::Hidden => Zone::Center,
            Self::Overhead => Zone::Top,
        }
    }
}

/// How a tile stands, and what it does in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TileType {
    pub stance: Stance,
    pub usage: Usage,
}

impl TileType {
    /// That of a tile in the palette.
    pub const PLAIN: Self = Self { stance: Stance::Ground, usage: Usage::Plain };

    pub(super) fn traits(self, is_buildable: bool) -> Traits {
        let Self { stance, usage } = self;
        let (is_ground, is_solid) = (stance == Stance::Ground, usage == Usage::Solid);
        let all = [
            (Trait::Ground, is_ground),
            (Trait::Outdoors, is_ground),
            (Trait::Buildable, self == Self::PLAIN && is_buildable),
            (Trait::Road, usage == Usage::Road),
            (Trait::BlocksWalking, usage.blocks()),
            (Trait::BlocksFlying, is_solid),
            (Trait::BlocksSight, is_solid),
            (Trait::Marker, stance == Stance::Hidden),
        ];
        all.into_iter().filter_map(|(one, holds)| holds.then_some(one)).collect()
    }
}

/// What the name of a tile's kind says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileKind {
    pub id: TileId,
    pub tile_type: TileType,
}

/// What the names of each tileset's kinds start with.
#[derive(Clone, Default)]
pub(crate) struct TileNames {
    /// With each tileset's first id, in rising order.
    prefixes: Vec<(u32, String)>,
    first_ids: FxHashMap<String, u32>,
}

impl TileNames {
    pub fn of(tilesets: &Tilesets) -> Self {
        let mut taken = FxHashSet::default();
        let prefixes = Vec::from_iter(tilesets.sets.iter().map(|set| {
            let stem = file::slug(&set.name).unwrap_or("tiles".into());
            let free = file::numbered(&stem).find(|name| taken.insert(name.clone()));
            (set.first_id, free.unwrap_or_default())
        }));
        Self { first_ids: prefixes.iter().map(|(id, it)| (it.clone(), *id)).collect(), prefixes }
    }

    /// A tile that comes before every tileset has no prefix, and its whole id for a number.
    pub fn name(&self, TileKind { id, tile_type }: TileKind) -> String {
        let before = self.prefixes.partition_point(|it| it.0 <= id.unflipped().0);
        let (first_id, prefix) = self.prefixes[..before].last().map_or((0, ""), |it| (it.0, &it.1));
        let flips = FLIP_WORDS.into_iter().zip(id.flips()).filter(|it| it.1).map(|it| it.0);
        let stance = (tile_type.stance != Stance::Ground).then(|| tile_type.stance.into());
        let usage = (tile_type.usage != Usage::Plain).then(|| tile_type.usage.into());
        let stem = format!("{prefix}:{}", id.unflipped().0 - first_id);
        flips.chain(stance).chain(usage).fold(stem, |name, word| name + "-" + word)
    }

    /// The tile that the kind called `name` is, if it is one.
    pub fn tile(&self, name: &str) -> Option<TileKind> {
        let (prefix, rest) = name.split_once(':')?;
        let first_id = if prefix.is_empty() { 0 } else { *self.first_ids.get(prefix)? };
        let words = || rest.split('-');
        let id = TileId(first_id.checked_add(words().next()?.parse().ok()?)?);
        let id = id.with_flips(FLIP_WORDS.map(|flip| words().any(|word| word == flip)));
        let stance = words().find_map(|word| word.parse().ok()).unwrap_or(Stance::Ground);
        let usage = words().find_map(|word| word.parse().ok()).unwrap_or_default();
        let tile = TileKind { id, tile_type: TileType { stance, usage } };
        (id.unflipped().0 != 0 && self.name(tile) == name).then_some(tile)
    }
}

/// What a shape that blocks leaves on the grid. None is drawn, or in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
pub(crate) enum Barrier {
    #[strum(serialize = "shape:barrier")]
    Solid,
    #[strum(serialize = "shape:water")]
    Water,
    #[strum(serialize = "shape:wall")]
    Wall,
}

impl Barrier {
    pub fn kind(self) -> Kind {
        let usage = if self == Self::Water { Usage::Water } else { Usage::Solid };
        let traits = TileType { stance: Stance::Hidden, usage }.traits(false);
        Kind::new(self.into(), traits, 0, Footprint::ONE, None)
    }
}
