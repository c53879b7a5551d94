//! The settings of the tools.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::dungeon::Materials;
use crate::file;
use crate::grid::{Colour, Direction, LayerId, Zone};
use crate::path::{Footing, Mover};

/// The widest brush, in cells.
pub const MAX_BRUSH: u8 = 16;

/// The content of `assets/editor.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Defaults {
    floor: String,
    wall: String,
    door: String,
    pub torch: String,
    pub road: String,
    pub riser: String,
    scatter: String,
    pub torch_spacing: i32,
    density: u8,
    keywords: BTreeMap<String, String>,
    pub route_colours: Vec<Colour>,
}

pub(super) static DEFAULTS: LazyLock<Defaults> = LazyLock::new(|| file::asset!("editor.ron"));

/// More words by which the kind called `name` is searched for.
pub fn keywords(name: &str) -> &'static str {
    DEFAULTS.keywords.get(name).map_or("", String::as_str)
}

/// How the tools are set. Kinds go by name, so that they outlast a reload of their pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// What the paint tool paints.
    pub kind: String,
    /// The way that painted things face.
    pub facing: Direction,
    pub shape: Shape,
    /// The width of the brush, of lines and of corridors, from 1 to [`MAX_BRUSH`].
    pub size: u8,
    /// Whether rectangles and ellipses are solid.
    pub filled: bool,
    /// What the eraser takes. `None` is whatever the stroke starts on.
    pub erase: Option<Zones>,
    /// The floor of rooms and corridors.
    pub floor: String,
    /// The walls of rooms and corridors, and round an area.
    pub wall: String,
    /// The door where a corridor enters a room.
    pub door: String,
    /// Whether new rooms get torches.
    pub torches: bool,
    /// Whether new rooms are round.
    pub round_rooms: bool,
    /// Whether new stairs lead to the storey below.
    pub stairs_down: bool,
    /// Their width, from 1 to [`MAX_BRUSH`].
    pub stairs_width: u8,
    /// The ground of bridges.
    pub deck: String,
    /// Whether the select tool picks cells on every storey.
    pub through_storeys: bool,
    /// Whether the note tool names rooms.
    pub names_rooms: bool,
    /// What the scatter tool scatters.
    pub scatter: String,
    /// The share of cells that get it, in percent.
    pub density: u8,
    /// Which cells those are. Each stroke moves it on.
    pub seed: u64,
    /// The layer that is painted on.
    pub layer: Option<LayerId>,
    pub object_mode: ObjectMode,
    pub select_by: SelectBy,
    pub route_part: RoutePart,
    /// Whose rules the probe follows.
    pub probe_mover: Mover,
    pub probe_footing: Footing,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            kind: DEFAULTS.floor.clone(),
            facing: Direction::South,
            shape: Shape::Brush,
            size: 1,
            filled: true,
            erase: None,
            floor: DEFAULTS.floor.clone(),
            wall: DEFAULTS.wall.clone(),
            door: DEFAULTS.door.clone(),
            torches: true,
            round_rooms: false,
            stairs_down: false,
            stairs_width: 1,
            deck: Materials::default().deck,
            through_storeys: false,
            names_rooms: false,
            scatter: DEFAULTS.scatter.clone(),
            density: DEFAULTS.density,
            seed: 1,
            layer: None,
            object_mode: ObjectMode::Select,
            select_by: SelectBy::Rectangle,
            route_part: RoutePart::Waypoints,
            probe_mover: Mover::Walker,
            probe_footing: Footing::AnyGround,
        }
    }
}

impl Options {
    /// Follows the kind called `old` to its `new` name or, if it has gone, goes back to the usual.
    pub(super) fn replace_kind(&mut self, old: &str, new: Option<&str>) {
        let usual = Self::default();
        let settings = [
            (&mut self.kind, usual.kind),
            (&mut self.floor, usual.floor),
            (&mut self.wall, usual.wall),
            (&mut self.door, usual.door),
            (&mut self.deck, usual.deck),
            (&mut self.scatter, usual.scatter),
        ];
        for (setting, usual) in settings.into_iter().filter(|(setting, _)| *setting == old) {
            *setting = new.map_or(usual, str::to_owned);
        }
    }
}

/// What a drag covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Brush,
    Line,
    Rectangle,
    Ellipse,
    /// The same ground, up to the walls.
    Fill,
}

impl Shape {
    pub const ALL: [Self; 5] =
        [Self::Brush, Self::Line, Self::Rectangle, Self::Ellipse, Self::Fill];
}

/// The zones that the eraser takes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zones {
    Bottom,
    Sides,
    Center,
    Top,
    Everything,
}

impl Zones {
    pub const ALL: [Self; 5] =
        [Self::Bottom, Self::Sides, Self::Center, Self::Top, Self::Everything];

    pub(super) fn zones(self) -> &'static [Zone] {
        match self {
            Self::Bottom => &[Zone::Bottom],
            Self::Sides => &[Zone::North, Zone::East, Zone::South, Zone::West],
            Self::Center => &[Zone::Center],
            Self::Top => &[Zone::Top],
            Self::Everything => &Zone::ALL,
        }
    }
}

/// How the select tool picks cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectBy {
    Rectangle,
    Room,
    Lasso,
}

/// The part of the active route that the route tool draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutePart {
    Waypoints,
    StartArea,
    EndArea,
}

/// What the object tool does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectMode {
    /// Selects, moves and resizes. All the others draw.
    Select,
    Point,
    Rectangle,
    Ellipse,
    Polygon,
    Line,
    Text,
    /// A picture of the paint tool's kind.
    Picture,
}

impl ObjectMode {
    pub const ALL: [Self; 8] = [
        Self::Select,
        Self::Point,
        Self::Rectangle,
        Self::Ellipse,
        Self::Polygon,
        Self::Line,
        Self::Text,
        Self::Picture,
    ];
}
