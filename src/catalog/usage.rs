//! What a tile, a layer or a shape does in play, going by the words that its author used.

use std::collections::BTreeMap;

use strum::{EnumString, IntoStaticStr};

use crate::grid::Value;
use crate::words::mentions;

/// The words that name collision itself, and not a thing that blocks.
pub(crate) const COLLISION_WORDS: &[&str] = &[
    "collision",
    "colision",
    "collide",
    "collider",
    "collidable",
    "blocked",
    "blocking",
    "blocker",
    "impassable",
    "unwalkable",
    "nowalk",
    "solid",
];
const OBSTACLE_WORDS: &[&str] = &["wall", "obstacle", "obsticle", "barrier", "boundary", "boundry"];
const WATER_WORDS: &[&str] = &["water", "lava", "pit", "river", "lake", "sea", "ocean"];
const ROAD_WORDS: &[&str] = &["road", "path", "street"];
const DOOR_WORDS: &[&str] = &["door", "doorway"];
const OPEN_WORDS: &[&str] = &["walkable", "passable", "traversable"];
const NEGATIONS: &[&str] = &["no", "non", "not"];

/// Where hints disagree, the last of these wins. Kinds' names hold these, so they must not change.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Usage {
    #[default]
    Plain,
    Road,
    Water,
    Solid,
}

impl Usage {
    /// What a name says, if anything. [`Self::Plain`] means that it says that this doesn't block.
    pub fn of_name(name: &str) -> Option<Self> {
        let has = |words| mentions(name, words);
        let is_solid = has(COLLISION_WORDS) || has(OBSTACLE_WORDS);
        match () {
            () if has(NEGATIONS) && has(OPEN_WORDS) => Some(Self::Solid),
            () if has(NEGATIONS) => is_solid.then_some(Self::Plain),
            () if has(COLLISION_WORDS) => Some(Self::Solid),
            () if has(&["bridge"]) => Some(Self::Road),
            () if is_solid => Some(Self::Solid),
            () if has(WATER_WORDS) => Some(Self::Water),
            () if has(ROAD_WORDS) => Some(Self::Road),
            () => None,
        }
    }

    /// What a class and properties say, if anything. A property that says whether this blocks wins
    /// over the class.
    pub fn of(class: &str, properties: &BTreeMap<String, Value>) -> Option<Self> {
        if mentions(class, DOOR_WORDS) {
            return Some(Self::Plain);
        }
        let said = properties.iter().filter_map(|(name, value)| {
            let is_open = mentions(name, OPEN_WORDS) && !mentions(name, NEGATIONS);
            match (value.as_flag()?, Self::of_name(name)) {
                (true, _) if is_open => Some(Self::Plain),
                (false, _) if is_open => Some(Self::Solid),
                (true, usage) => usage,
                (false, _) => mentions(name, COLLISION_WORDS).then_some(Self::Plain),
            }
        });
        match (said.max(), Self::of_name(class)) {
            (Some(Self::Plain), Some(named)) if named.blocks() => Some(Self::Plain),
            (said, named) => said.max(named),
        }
    }

    pub fn blocks(self) -> bool {
        self >= Self::Water
    }
}
