//! A Tiled map in memory: finite, with its groups dissolved and its templates filled in.
//! Paths are relative to the map's folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use crate::catalog::Tileset;
use crate::grid::{Cell, Size, Value};
use crate::render::View;

/// The most cells in all of a map's layers together: 32 layers of the largest size.
pub const MAX_TILES: usize = 128 << 20;
/// The most elements and attributes in a file, leaving out the cells of its layers.
pub const MAX_PARTS: usize = 3_000_000;
/// The bits of a tile's id that are not flips.
pub const ID_MASK: u32 = 0x0fff_ffff;
/// The bits that flip a tile left to right, top to bottom, and about its diagonal.
pub const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];

pub type Properties = BTreeMap<String, Value>;

pub struct Map {
    pub projection: Projection,
    pub size: Size,
    pub properties: Properties,
    /// In rising order of their ids.
    pub tilesets: Vec<Tileset>,
    /// Lowest first.
    pub layers: Vec<Layer>,
}

/// How cells map to pixels.
#[derive(Clone, Copy)]
pub struct Projection {
    pub view: View,
    /// A cell's width and height in pixels.
    pub cell: [u32; 2],
    /// Where the first cell is in Tiled's count. Only an infinite map has it elsewhere than 0, 0.
    pub origin: Cell,
}

/// The name, class and properties of a layer, a group or an object.
#[derive(Clone, Default)]
pub struct Metadata {
    pub name: String,
    pub class: String,
    pub properties: Properties,
}

pub struct Layer {
    pub meta: Metadata,
    /// The groups that it was in, innermost last.
    pub groups: Vec<Arc<Metadata>>,
    pub visible: bool,
    pub locked: bool,
    /// In pixels of the screen.
    pub offset: DVec2,
    pub content: Content,
}

pub enum Content {
    /// An id for each cell, row by row.
    Tiles(Vec<u32>),
    Objects(Vec<Object>),
}

#[derive(Clone, Default)]
pub struct Object {
    pub id: u32,
    pub meta: Metadata,
    pub at: DVec2,
    pub size: DVec2,
    /// In degrees, clockwise.
    pub rotation: f64,
    pub shape: Shape,
}

/// Points count from their object's position.
#[derive(Clone, Default)]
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
    /// The tileset that has the tile `id`, and the tile's number there.
    pub fn tile(&self, id: u32) -> Option<(&Tileset, u32)> {
        let id = id & ID_MASK;
        let index = self.tilesets.partition_point(|set| set.first_id <= id).checked_sub(1)?;
        Some((&self.tilesets[index], id - self.tilesets[index].first_id))
    }

    pub fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        self.layers.iter().flat_map(|layer| {
            let objects = match &layer.content {
                Content::Objects(objects) => &objects[..],
                Content::Tiles(_) => &[],
            };
            objects.iter().map(move |object| (layer, object))
        })
    }

    pub fn tile_layers(&self) -> impl Iterator<Item = (&Layer, &[u32])> {
        self.layers.iter().filter_map(|layer| match &layer.content {
            Content::Tiles(tiles) => Some((layer, &tiles[..])),
            Content::Objects(_) => None,
        })
    }

    /// About how many parts its objects are in a file, and no fewer.
    pub fn object_parts(&self) -> usize {
        let parts = |object: &Object| {
            let points = if let Shape::Polyline(all) = &object.shape { all.len() } else { 0 };
            13 + 4 * object.meta.properties.len() + 3 * points
        };
        self.objects().map(|(_, object)| parts(object)).sum()
    }

    pub fn next_object_id(&self) -> u32 {
        self.objects().map(|(_, object)| object.id).max().unwrap_or(0) + 1
    }
}

impl Projection {
    pub fn is_isometric(self) -> bool {
        self.view == View::Isometric
    }

    pub fn orientation(self) -> &'static str {
        if self.is_isometric() { "isometric" } else { "orthogonal" }
    }

    /// A cell's size in the pixels that objects are measured in.
    pub fn unit(self) -> DVec2 {
        let [width, height] = self.cell.map(f64::from);
        DVec2::new(if self.is_isometric() { height } else { width }, height)
    }

    /// The position of an object in the middle of `cell`.
    pub fn middle(self, cell: Cell) -> DVec2 {
        (DVec2::new(cell.x.into(), cell.y.into()) + 0.5) * self.unit()
    }

    /// From objects' pixels to the screen's.
    pub fn project(self, at: DVec2) -> DVec2 {
        match self.is_isometric() {
            true => DVec2::new((at.x - at.y) * self.aspect(), at.x + at.y) / 2.0,
            false => at,
        }
    }

    /// From the screen's pixels to objects'.
    pub fn unproject(self, at: DVec2) -> DVec2 {
        match self.is_isometric() {
            true => DVec2::new(at.y + at.x / self.aspect(), at.y - at.x / self.aspect()),
            false => at,
        }
    }

    fn aspect(self) -> f64 {
        f64::from(self.cell[0]) / f64::from(self.cell[1])
    }
}

impl Metadata {
    pub fn new(name: impl Into<String>, class: &str) -> Self {
        Self { name: name.into(), class: class.to_owned(), properties: Properties::new() }
    }
}

impl Layer {
    pub fn new(meta: Metadata, content: Content) -> Self {
        let (groups, offset) = (Vec::new(), DVec2::ZERO);
        Self { meta, groups, visible: true, locked: false, offset, content }
    }
}

/// The property called `name`, as a text.
pub fn text(properties: &Properties, name: &str) -> Option<String> {
    properties.get(name).map(Value::to_string)
}

pub fn is_true(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.eq_ignore_ascii_case("true") || text == "1",
        other => matches!(other, Value::Bool(true) | Value::Int(1)),
    }
}
