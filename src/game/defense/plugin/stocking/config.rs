//! The numbers and names of `assets/generator/defense.ron`, which explains them.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::file;
use crate::grid::Colour;
use crate::random::Random;

pub(super) static STOCKING: LazyLock<StockingConfig> =
    LazyLock::new(|| file::asset!("generator/defense.ron"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StockingConfig {
    pub cash: u32,
    pub margin: u32,
    pub margin_parts: u32,
    pub easing: u32,
    pub easings: u32,
    pub routes: RouteConfig,
    pub waves: WaveConfig,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RouteConfig {
    pub branches: Vec<Branch>,
    pub tries: usize,
    pub length: Span,
    pub least_own: usize,
    pub reach: u16,
    pub straight: Span,
    pub lamp: String,
    pub open_chance: u32,
    pub open_length: usize,
    pub open_width: u16,
}

/// A route that a map may have besides its main one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Branch {
    pub shape: Shape,
    pub chance: u32,
    pub name: String,
    pub colour: Colour,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub(super) enum Shape {
    /// It starts elsewhere, and merges with the main route.
    Entrance,
    /// It leaves the main route, and comes back to it.
    Fork,
    /// It leaves the main route, and ends elsewhere.
    Exit,
    /// An entrance for flyers.
    Flight,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WaveConfig {
    pub count: Span,
    pub pay: Span,
    pub strength: Span,
    pub most_in_group: u32,
    pub duration: Span,
    pub interval: Span,
    pub stagger: Span,
    pub quick_starts: u32,
    pub flyer_health: u32,
    pub boss_health: u32,
    pub themes: Vec<Theme>,
}

/// The names of mobs that belong together.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Theme {
    pub plain: Vec<String>,
    pub tricks: Vec<String>,
    pub flyers: Vec<String>,
    pub bosses: Vec<String>,
}

/// The least and the most.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Span(pub u32, pub u32);

impl Span {
    pub fn pick(self, random: &mut Random) -> u32 {
        self.0 + random.below(self.1 - self.0 + 1)
    }

    /// The value that is `part` of `whole` of the way through it.
    pub fn at(self, part: u32, whole: u32) -> u32 {
        self.0 + (self.1 - self.0) * part / whole
    }

    pub fn contains(self, value: u32) -> bool {
        (self.0..=self.1).contains(&value)
    }
}
