//! The names and the properties that an export uses. A release freezes them.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};

use super::map::{Properties, text};
use crate::catalog::{Catalog, Definition, Tilesets};
use crate::dungeon::ObjectShape;
use crate::file::is_default;
use crate::grid::{Direction, Element, Part, Zone};

/// The property of a map or a tileset that we wrote. Its value is the version of its layout.
pub const EXPORT: &str = "undercroft";
pub const VERSION: u32 = 2;
/// What the names of our properties start with in a map that began in Tiled, whose own may have
/// any name. There, this one takes the place of [`EXPORT`].
pub const PREFIX: &str = "undercroft.";
pub const ADDED: &str = "undercroft.version";
/// The property of a tile object in Lua that has the id of the animated tile which it stands for.
pub const ANIMATION: &str = "undercroft.animation";
/// The key of a tileset inside a map that names the file which it is a copy of.
pub const COPY_OF: &str = "undercroft_source";
/// The cells of the dungeon, where the map's size doesn't say.
pub const AREA: &str = "undercroft.area";
/// The properties of a user's layer that say what was chosen for it.
pub const ROLE: &str = "undercroft.role";
pub const MARKS_COLLISION: &str = "undercroft.marks-collision";
/// The property of a polygon or a line that stands for a turned shape. It has that [`TurnedShape`].
pub const TURNED: &str = "undercroft.turned";
/// The property of a wall's object that has its bend, as RON. One text keeps a map of many curves
/// small, and the prefix leaves `bend` to users, whose version-1 exports may have it.
pub const BEND: &str = "undercroft.bend";
/// The fields, of a dungeon, an element or a route, whose properties have the [`PREFIX`] in every
/// map. Their plain names are left to users, whose version-1 exports may have them.
pub const PREFIXED: [&str; 10] = [
    "rules",
    "dialogues",
    "goals",
    "first_level",
    "link_sources",
    "classes",
    "fields",
    "starts_hidden",
    "doused",
    "chases",
];
/// The property of a map that has, as RON, those of the dungeon's values that are no properties themselves.
pub const CUSTOM: &str = "undercroft.custom:ron";
/// The property of a group that holds a storey. It has its level.
pub const STOREY: &str = "undercroft.storey";
/// The property of a layer that has what one of the user's has on another storey. It has that one's id.
pub const PART_OF: &str = "undercroft.layer";
/// The property of an object that has its place in the dungeon's list, where storeys would change that.
pub const ORDER: &str = "undercroft.order";
/// The property of a route that leaves its group's storey. It has its waypoints, with their levels.
pub const WAYPOINTS: &str = "undercroft.waypoints";
/// The same of a route's area. It has its lowest level and its highest.
pub const AREA_LEVELS: &str = "undercroft.levels";
/// The property of a layer of ours that has the id of the user's layer that its tiles are on.
pub const OWNER: &str = "layer";
/// The property of a layer of ours that says how the tiles of other tilesets stand on it.
pub const STANCE: &str = "stance";
/// The property of a hidden layer with the tiles of objects, for games that look up cells. It isn't
/// read back.
pub const COPIES: &str = "undercroft.copies";
/// The property of a hidden layer whose tiles players never see.
pub const UNDRAWN: &str = "undercroft.undrawn";
/// The property of a layer that holds `center`, and is drawn after the actors.
pub const IN_FRONT: &str = "undercroft.front";
/// The property of a user's object that is hidden only because players never see it.
pub const SHOWN: &str = "undercroft.shown";
/// The property by which games' libraries know what stops a body.
pub const COLLIDABLE: &str = "collidable";
/// The property of a layer that names its [`Holds`] or its [`ObjectLayer`].
pub const HOLDS: &str = "holds";
/// The property of a layer whose tiles are in its zone even where they belong in another.
pub const PINNED: &str = "pinned";
/// What the names of the map's properties start with, if they are only there for games to read.
pub const DEFAULTS: &str = "defaults";

/// The classes of objects.
pub const ROUTE: &str = "route";
pub const ROUTE_AREA: &str = "route-area";
pub const NOTE: &str = "note";
pub const LIGHT: &str = "light";
/// That of an element's point in version 1. Its kind's name has taken its place.
pub const ELEMENT: &str = "element";

/// The layers of our objects, from the lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum ObjectLayer {
    /// The actors that players see, and points on the tiles that don't say all.
    Elements,
    /// The actors that start hidden, or are secret.
    Hidden,
    Markers,
    Routes,
    Notes,
    Lights,
    Collision,
}

impl ObjectLayer {
    pub fn has_actors(self) -> bool {
        self <= Self::Markers
    }

    /// Whether it follows from the rest, and isn't read back.
    pub fn is_derived(self) -> bool {
        self >= Self::Lights
    }

    /// Whether its objects of `class` are lights or collision shapes, which follow from the rest.
    pub fn derives(self, class: &str) -> bool {
        match self {
            Self::Lights => class == LIGHT,
            Self::Collision => class.parse::<Obstacle>().is_ok(),
            _ => false,
        }
    }

    /// What an export's layer with these `properties` holds, unless it is the dungeon's own.
    pub fn of_export(properties: &Properties) -> Option<Self> {
        let is_own = [ROLE, PART_OF].iter().any(|&it| properties.contains_key(it));
        text(properties, HOLDS)?.parse().ok().filter(|_| !is_own)
    }

    pub fn is_shown(self) -> bool {
        matches!(self, Self::Elements | Self::Routes | Self::Notes)
    }
}

/// The classes of the shapes of [`ObjectLayer::Collision`].
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Obstacle {
    Wall,
    Solid,
    Cliff,
    /// The edge of the void, or of the map.
    Rim,
    Door,
    /// An edge that leads to another storey.
    Stairs,
}

/// The properties that say where an element's object belongs.
pub mod actor {
    use crate::format::tiled::markup::is_forbidden;

    /// The cell that it was written for. They mark a tile object as an actor.
    pub const X: &str = "undercroft.x";
    pub const Y: &str = "undercroft.y";
    /// Its place in its stack, unless it is on top.
    pub const INDEX: &str = "undercroft.index";
    /// How many units above its cell it is drawn.
    pub const LIFT: &str = "undercroft.lift";
    /// The id of the user's layer that it is on.
    pub const LAYER: &str = super::PART_OF;
    /// The name of the anchor of the large thing that it is a part of.
    pub const WHOLE: &str = "undercroft.whole";
    /// Whether it is in its `zone` although its tile belongs in another.
    pub const PINNED: &str = "undercroft.pinned";
    /// Whether a tile layer has a wall in its place.
    pub const DISGUISED: &str = "undercroft.disguised";
    /// The name that one with an id was written with, so that a new one can be told.
    pub const NAME: &str = "undercroft.name";
    /// As RON, those of its values that are only its fields' defaults.
    pub const DEFAULTS: &str = "undercroft.defaults";

    pub fn is_setting(name: &str) -> bool {
        [X, Y, INDEX, LIFT, LAYER, WHOLE, PINNED, DISGUISED, NAME, DEFAULTS].contains(&name)
    }

    /// `name` without what Tiled would alter.
    pub fn printable(name: &str) -> String {
        name.replace(|it: char| it.is_control() || is_forbidden(it), "")
    }
}

/// The properties of a route that hold the ids of its areas.
pub const AREAS: [&str; 2] = ["start", "end"];
/// The property of a route that lists the cells where it turns.
pub const TURNS: &str = "path";
/// The kind that each tile of a [`Holds::Raised`] layer stands for.
pub const RISER: &str = "riser";

/// What a tile layer holds. Layers are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Holds {
    Ground,
    /// One step of elevation for each tile, whatever the tile shows.
    Raised,
    /// The ground again, on the highest of steps that don't show it. It isn't read back.
    Surface,
    /// What else is beneath the ground.
    Under,
    Cover,
    North,
    West,
    Center,
    East,
    South,
    Top,
    /// The roofs that are last in `Top`, so that they can be hidden by themselves.
    Roof,
    /// A tile on each cell that can be built on. It follows from the rest, and isn't read back.
    Buildable,
}

impl Holds {
    pub fn zone(self) -> Zone {
        match self {
            Self::North => Zone::North,
            Self::West => Zone::West,
            Self::Center => Zone::Center,
            Self::East => Zone::East,
            Self::South => Zone::South,
            Self::Top | Self::Roof => Zone::Top,
            Self::Ground
            | Self::Raised
            | Self::Surface
            | Self::Under
            | Self::Cover
            | Self::Buildable => Zone::Bottom,
        }
    }
}

/// The element that a tile shows: the properties of a tile of ours.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TileDef {
    pub kind: String,
    pub zone: Zone,
    #[serde(default)]
    pub facing: Direction,
    #[serde(default, skip_serializing_if = "is_default")]
    pub part: Part,
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: bool,
    /// Whether it is drawn as on a wall that is cut away. It is the same element either way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub low: bool,
    /// Which tile of its terrain set it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: Option<u16>,
    /// The clip that it is a frame of, if no element on a map is in that state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clip: String,
    /// Whether its flame is out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub doused: bool,
    /// Which frame of its animation it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame: u16,
}

impl TileDef {
    pub fn new(kind: impl Into<String>, zone: Zone) -> Self {
        let facing = zone.side().map_or(Direction::South, Direction::opposite);
        let (part, open, low, variant, clip, doused, frame) = Default::default();
        Self { kind: kind.into(), zone, facing, part, open, low, variant, clip, doused, frame }
    }

    /// What it stands for in `zone`.
    pub fn element(&self, zone: Zone, catalog: &Catalog) -> Element {
        let facing = if zone.side().is_some() { Direction::South } else { self.facing };
        let element = Element::new(catalog.kind(&self.kind));
        let element = element.with_properties(|all| all.doused = self.doused);
        element.with_facing(facing).with_part(self.part).with_open(self.open)
    }

    /// What it doesn't say of `element`, which is the lowest of its kind in `zone`.
    pub fn overrides(&self, zone: Zone, element: &Element, catalog: &Catalog) -> Overrides {
        let plain = self.element(zone, catalog);
        Overrides {
            kind: element.kind().name().to_owned(),
            zone,
            nth: 0,
            facing: Some(element.facing()).filter(|&it| it != plain.facing()),
            part: Some(element.part()).filter(|&it| it != plain.part()),
            open: Some(element.is_open()).filter(|&it| it != plain.is_open()),
        }
    }
}

/// Which element of its cell an object adds its properties to, and what else its tile can't say.
#[derive(Serialize, Deserialize)]
pub struct Overrides {
    pub kind: String,
    pub zone: Zone,
    /// How many of the same kind are below it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nth: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Direction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub part: Option<Part>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: Option<bool>,
}

/// Tiled turns a shape on the screen, so one that was turned in another view is written as its outline.
#[derive(Serialize, Deserialize)]
pub struct TurnedShape {
    pub shape: ObjectShape,
    pub size: [f64; 2],
    pub rotation: f64,
}

/// What a dungeon adds to the built-in catalog.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Additions {
    #[serde(skip_serializing_if = "is_default")]
    pub packs: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub kinds: Vec<Definition>,
    /// Those of a map whose tiles were drawn again for another view.
    #[serde(skip_serializing_if = "is_default")]
    pub redrawn_tilesets: Option<Tilesets>,
}
