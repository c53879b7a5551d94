//! What an element is, physically. The catalog makes kinds and says how they look.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Colour, Trait, Traits};

/// A kind of element: a name and its physical traits. It is cheap to clone.
#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
#[debug("{}", self.name())]
pub struct Kind(Arc<KindData>);

#[derive(Clone, PartialEq)]
struct KindData {
    name: String,
    traits: Traits,
    height: u8,
    footprint: Footprint,
    light: Option<Light>,
    walking_cost: u32,
}

// The catalog admits only finite lights, so equality is total. `Arc` then compares pointers first.
impl Eq for KindData {}

impl Kind {
    /// The highest [walking cost](Self::walking_cost).
    pub const MAX_WALKING_COST: u32 = 255;

    pub(crate) fn new(
        name: &str,
        traits: Traits,
        height: u8,
        footprint: Footprint,
        light: Option<Light>,
    ) -> Self {
        let name = name.to_owned();
        Self(Arc::new(KindData { name, traits, height, footprint, light, walking_cost: 1 }))
    }

    pub(crate) fn with_walking_cost(mut self, cost: u32) -> Self {
        Arc::make_mut(&mut self.0).walking_cost = cost;
        self
    }

    /// This kind without the trait `one`.
    pub(crate) fn without(mut self, one: Trait) -> Self {
        let traits = &mut Arc::make_mut(&mut self.0).traits;
        *traits = traits.without(one);
        self
    }

    /// The name that files use: bare for a built-in kind, `pack:name` for any other.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// All its traits.
    pub fn traits(&self) -> Traits {
        self.0.traits
    }

    /// Whether it has `one`.
    pub fn has(&self, one: Trait) -> bool {
        self.0.traits.has(one)
    }

    /// How tall it is, in units of which a cell is 32 wide.
    pub fn height(&self) -> i32 {
        i32::from(self.0.height)
    }

    /// How far it lifts what comes after it in a stack: its height if it stacks, or else 0.
    pub(crate) fn rise(&self) -> i32 {
        if self.has(Trait::Stacks) { self.height() } else { 0 }
    }

    /// The cells or edges that it covers.
    pub fn footprint(&self) -> Footprint {
        self.0.footprint
    }

    /// The light that it gives.
    pub fn light(&self) -> Option<&Light> {
        self.0.light.as_ref()
    }

    /// What a step onto it or through it costs, where a plain floor costs 1.
    pub fn walking_cost(&self) -> u32 {
        self.0.walking_cost
    }
}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

/// How many cells a kind covers, measured as it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Footprint {
    /// Cells from side to side: along x when it faces south.
    pub across: u8,
    /// Cells from back to front: along y when it faces south.
    pub along: u8,
}

impl Footprint {
    /// A single cell or edge.
    pub const ONE: Self = Self { across: 1, along: 1 };
    /// The most cells that a kind covers either way.
    pub const MAX_SIDE: u8 = 4;
}

impl Default for Footprint {
    fn default() -> Self {
        Self::ONE
    }
}

/// The light that a kind gives, from the middle of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Light {
    /// Its colour.
    pub colour: Colour,
    /// How bright it is at the source. A torch is 2.4.
    pub strength: f32,
    /// How far it reaches, in units of which a cell is 32 wide.
    pub radius: u8,
    /// How far above the element's foot it is, in the same units.
    pub height: u8,
}

impl Light {
    /// A light with these properties.
    pub const fn new(colour: Colour, strength: f32, radius: u8, height: u8) -> Self {
        Self { colour, strength, radius, height }
    }
}
