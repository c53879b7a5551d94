//! A Tiled map in memory: its cells laid out as the dungeon's, and its templates filled in. Each
//! part has the markup that it was read from. Paths are relative to the map's folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::schema::{HOLDS, Holds, ObjectLayer};
use super::types::PropertyTypes;
use crate::catalog::Tilesets;
use crate::dungeon::{Markup, TiledGrid, TiledOrientation};
use crate::grid::{Area, Size, Value};
use crate::render::View;

/// The most cells in all of a map's layers together: 32 layers of the largest size.
pub const MAX_TILES: usize = 128 << 20;
/// The most elements and attributes in a file, leaving out the cells of its layers.
pub const MAX_PARTS: usize = 3_000_000;

pub type Properties = BTreeMap<String, Value>;

pub struct Map {
    pub grid: TiledGrid,
    /// The dungeon's.
    pub size: Size,
    /// The width and height that Tiled is told.
    pub stated: [i32; 2],
    pub is_infinite: bool,
    /// Whether it has the size that it was read with, so that its layers keep theirs.
    pub keeps_size: bool,
    /// Whether it is written for engines that read no other file and unpack no layer.
    pub is_self_contained: bool,
    /// Whether rows are drawn from right to left, and from the bottom up.
    pub reversed: [bool; 2],
    pub properties: Properties,
    /// Those that `properties` are to be written with.
    pub types: PropertyTypes,
    pub tilesets: Tilesets,
    /// Lowest first, with each group before the layers in it.
    pub layers: Vec<Layer>,
    /// The least ids that are free. One that is 0 stays as the markup has it.
    pub next_layer_id: u32,
    pub next_object_id: u32,
    /// Without its tilesets and layers.
    pub markup: Markup,
}

/// The name, class and properties of a layer or an object.
#[derive(Clone, Default, PartialEq)]
pub struct Metadata {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    /// Those that an object's `properties` are to be written with.
    pub types: Arc<PropertyTypes>,
}

pub struct Layer {
    /// Old maps have 0 for all.
    pub id: u32,
    pub meta: Metadata,
    /// The place of the group that it is in.
    pub group: Option<usize>,
    pub visible: bool,
    pub locked: bool,
    pub opacity: f64,
    pub tint: Option<[u8; 4]>,
    /// In pixels of the screen.
    pub offset: DVec2,
    /// What Simple Tiled Implementation adds to `offset`, and other readers of Lua ignore.
    pub position: DVec2,
    pub content: Content,
    /// Without its cells, objects or layers.
    pub markup: Markup,
}

pub enum Content {
    /// An id for each of the dungeon's cells, row by row.
    Tiles(Vec<u32>),
    Objects {
        objects: Vec<Object>,
        in_order: bool,
    },
    /// `picture` is a place among the tilesets' pictures.
    Image {
        picture: Option<usize>,
        repeats: [bool; 2],
    },
    Group,
}

#[derive(Clone, Default)]
pub struct Object {
    pub id: u32,
    pub meta: Metadata,
    pub at: DVec2,
    pub size: DVec2,
    /// In degrees, clockwise.
    pub rotation: f64,
    pub hidden: bool,
    pub shape: Shape,
    /// It is empty where the rest says all.
    pub markup: Markup,
}

/// Points count from their object's position.
#[derive(Clone, Default, PartialEq)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Point,
    Polygon(Vec<DVec2>),
    Polyline(Vec<DVec2>),
    Text(String),
    Tile(u32),
}

impl Map {
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    pub fn tile_layers(&self) -> impl Iterator<Item = (&Layer, &[u32])> {
        self.layers.iter().filter_map(|layer| Some((layer, layer.tiles()?)))
    }

    /// About how many parts its objects are in a file, and no fewer.
    pub fn object_parts(&self) -> usize {
        self.layers.iter().map(Layer::object_parts).sum()
    }

    /// The place on the dungeon's grid that image layers are measured from.
    pub fn screen_origin(&self) -> DVec2 {
        let first = self.grid.to_position().inverse().transform_point2(DVec2::ZERO);
        let is_diamond = self.grid.orientation == TiledOrientation::Isometric;
        let left = if is_diamond {
            i64::from(self.stated[1]) * i64::from(self.grid.cell[0]) / 2
        } else {
            0
        };
        first - self.grid.axes().inverse() * DVec2::new(left as f64, 0.0)
    }
}

impl TiledGrid {
    pub(crate) fn view(self) -> View {
        if self.is_isometric() { View::Isometric } else { View::TopDown }
    }

    /// The dungeon's cells that hold all of `area`, which is in Tiled's columns and rows.
    pub(super) fn own_area(self, area: Area) -> Area {
        // Rows and columns come in two sorts.
        let (min, max) = (area.min(), area.max());
        let ends = |low: i32, high: i32| {
            [low, high.min(low.saturating_add(1)), low.max(high.saturating_sub(1)), high]
        };
        let corners = ends(min.x, max.x)
            .into_iter()
            .flat_map(|x| ends(min.y, max.y).map(|y| self.own_cell((x, y).into())));
        Area::around(corners).unwrap_or(area)
    }
}

impl Metadata {
    pub fn new(name: impl Into<String>, class: &str) -> Self {
        Self { name: name.into(), class: class.to_owned(), ..Self::default() }
    }
}

impl Layer {
    /// Its element in TMX.
    pub fn tag(&self) -> &'static str {
        match self.content {
            Content::Tiles(_) => "layer",
            Content::Objects { .. } => "objectgroup",
            Content::Image { .. } => "imagelayer",
            Content::Group => "group",
        }
    }

    pub fn new(meta: Metadata, content: Content) -> Self {
        let (id, group, locked, tint, offset, position, markup) = Default::default();
        Self {
            id,
            meta,
            group,
            visible: true,
            locked,
            opacity: 1.0,
            tint,
            offset,
            position,
            content,
            markup,
        }
    }

    /// What it says that it holds, as a tile layer of an export does.
    pub fn holds_tiles(&self) -> Option<Holds> {
        text(&self.meta.properties, HOLDS)?.parse().ok().filter(|_| self.tiles().is_some())
    }

    /// The same for an object layer.
    pub fn holds_objects(&self) -> Option<ObjectLayer> {
        let has_objects = matches!(self.content, Content::Objects { .. });
        text(&self.meta.properties, HOLDS)?.parse().ok().filter(|_| has_objects)
    }

    /// See [`Map::object_parts`].
    pub fn object_parts(&self) -> usize {
        let parts = |object: &Object| {
            let points = if let Shape::Polyline(all) = &object.shape { all.len() } else { 0 };
            13 + 4 * object.meta.properties.len() + 3 * points
        };
        self.objects().iter().map(parts).sum()
    }

    pub fn tiles(&self) -> Option<&[u32]> {
        if let Content::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    pub fn objects(&self) -> &[Object] {
        if let Content::Objects { objects, .. } = &self.content { objects } else { &[] }
    }
}

/// The property called `name`, as a text.
pub fn text(properties: &Properties, name: &str) -> Option<String> {
    properties.get(name).map(Value::to_string)
}

/// Whether the property called `name` is there and true.
pub fn is_set(properties: &Properties, name: &str) -> bool {
    properties.get(name).and_then(Value::as_flag) == Some(true)
}
