//! What a dungeon keeps of the Tiled map that it was read from, so that the map can be written
//! again with nothing lost. Only `format` reads the markup.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};
use serde::{Deserialize, Serialize};

use super::Dungeon;
use crate::file::is_default;
use crate::grid::{Cell, Value};

/// The TMX element that something was read from, less what its children hold. A write starts from
/// this and changes what differs. It doesn't count when dungeons are compared.
#[derive(Clone, Default, derive_more::Debug, derive_more::Deref, Serialize, Deserialize)]
#[debug("Markup")]
#[serde(transparent)]
pub(crate) struct Markup(pub Arc<str>);

impl Markup {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl PartialEq for Markup {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, derive_more::PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TiledMap {
    pub grid: TiledGrid,
    /// The width and height that a finite map from Tiled has, until it is resized here. Its cells
    /// may be more, if it is staggered or has a layer that reaches past it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stated: Option<[i32; 2]>,
    /// The map's own keys and values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// Whether its rows are drawn from right to left, and from the bottom up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reversed: [bool; 2],
    /// Whether it began as an export of ours, and not in Tiled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_export: bool,
    /// Whether it was JSON, and so is written as JSON with the links and the encoding that it had.
    #[serde(default, skip_serializing_if = "is_default")]
    #[partial_eq(skip)]
    pub is_json: bool,
    /// Whether it was JSON in the layout of Tiled 1.1 or earlier, which its game will expect.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_old_json: bool,
    /// The name that the dungeon took from the map's file.
    #[partial_eq(skip)]
    pub stem: String,
    /// The least ids that Tiled has never given out.
    #[partial_eq(skip)]
    pub next_layer_id: u32,
    #[partial_eq(skip)]
    pub next_object_id: u32,
    /// The layers that an export generated and that were then changed in Tiled, by their keys.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[partial_eq(skip)]
    pub adjusted: BTreeMap<String, Markup>,
    pub markup: Markup,
    /// The checksum of the fields and classes that it implies, which a write need not state.
    #[serde(default, skip_serializing_if = "is_default")]
    #[partial_eq(skip)]
    pub implied_fields: u32,
    /// By class and then by property, the enums and classes that its project has for those fields.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[partial_eq(skip)]
    pub named_types: BTreeMap<String, BTreeMap<String, NamedType>>,
}

/// An enum or a class of a Tiled project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NamedType {
    pub name: String,
    /// Whether maps store an enum's value as its place in the list.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_numbered: bool,
}

impl TiledMap {
    /// With its grid, and none of its author's words.
    pub fn bare(&self) -> Self {
        let (properties, adjusted, markup, implied_fields, named_types) = Default::default();
        Self { properties, adjusted, markup, implied_fields, named_types, ..self.clone() }
    }

    /// Whether `cell` is one of those in the corners that a staggered map's turned grid leaves.
    pub fn lacks(&self, cell: Cell) -> bool {
        let at = self.grid.tiled_cell(cell);
        let is_outside =
            |[width, height]: [i32; 2]| !(0..width).contains(&at.x) || !(0..height).contains(&at.y);
        self.grid.is_staggered() && self.stated.is_some_and(is_outside)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum TiledOrientation {
    Orthogonal,
    Isometric,
    /// Diamonds, with every other row or column moved by half a cell.
    Staggered {
        /// Whether columns are moved down, and not rows to the right.
        columns: bool,
        /// Whether the even ones are moved.
        even: bool,
    },
}

/// How a dungeon's cells lie in Tiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TiledGrid {
    pub orientation: TiledOrientation,
    /// A cell's width and height in pixels.
    pub cell: [u32; 2],
    /// Where the dungeon's first cell is, counted along its own axes from Tiled's first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Cell,
}

impl TiledGrid {
    /// That of a dungeon which isn't from Tiled, whose shapes lie and turn on the plan.
    pub const PLAN: Self =
        Self { orientation: TiledOrientation::Orthogonal, cell: [32, 32], origin: Cell::new(0, 0) };

    pub fn is_isometric(self) -> bool {
        self.orientation != TiledOrientation::Orthogonal
    }

    pub fn is_staggered(self) -> bool {
        matches!(self.orientation, TiledOrientation::Staggered { .. })
    }

    pub fn cell_pixels(self) -> DVec2 {
        DVec2::from(self.cell.map(f64::from))
    }

    /// From cells to pixels of the screen, leaving out where the map lies.
    pub fn axes(self) -> DMat2 {
        let half = self.cell_pixels() / 2.0;
        match self.is_isometric() {
            true => DMat2::from_cols(half, half.with_x(-half.x)),
            false => DMat2::from_diagonal(self.cell_pixels()),
        }
    }

    /// The pixels of an object's position, size and points that make one unit of the dungeon's.
    pub fn unit(self) -> DVec2 {
        match self.orientation {
            TiledOrientation::Isometric => DVec2::splat(self.cell_pixels().y),
            _ => self.cell_pixels(),
        }
    }

    /// From the units of an object's size and points to pixels of the screen.
    pub fn object_axes(self) -> DMat2 {
        match self.orientation {
            TiledOrientation::Isometric => self.axes(),
            _ => DMat2::from_diagonal(self.cell_pixels()),
        }
    }

    /// From a place on the dungeon's grid to an object's position in Tiled.
    pub fn to_position(self) -> DAffine2 {
        let origin = DAffine2::from_translation(self.origin.corner());
        let TiledOrientation::Staggered { even, .. } = self.orientation else {
            return DAffine2::from_scale(self.unit()) * origin;
        };
        let tip = DVec2::X * self.cell_pixels().x * if even { 1.0 } else { 0.5 };
        DAffine2::from_mat2_translation(self.axes(), tip) * origin
    }

    /// The dungeon's cell for the one in Tiled's column and row.
    pub fn own_cell(self, at: Cell) -> Cell {
        let TiledOrientation::Staggered { columns, even } = self.orientation else {
            return at.offset(self.origin.x.saturating_neg(), self.origin.y.saturating_neg());
        };
        let (x, y, even) = (i64::from(at.x), i64::from(at.y), i64::from(even));
        // In halves of a cell.
        let (right, down) =
            if columns { (x, 2 * y + ((x + even) & 1)) } else { (2 * x + ((y + even) & 1), y) };
        let [x, y] = [(down + right - even) / 2, (down - right + even) / 2];
        cell(x - i64::from(self.origin.x), y - i64::from(self.origin.y))
    }

    /// Tiled's column and row for the dungeon's cell.
    pub fn tiled_cell(self, at: Cell) -> Cell {
        let at = at.offset(self.origin.x, self.origin.y);
        let TiledOrientation::Staggered { columns, even } = self.orientation else { return at };
        let (x, y) = (i64::from(at.x), i64::from(at.y));
        let (right, down) = (x - y + i64::from(even), x + y);
        if columns { cell(right, down.div_euclid(2)) } else { cell(right.div_euclid(2), down) }
    }
}

fn cell(x: i64, y: i64) -> Cell {
    let [x, y] = [x, y].map(|it| it.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    Cell::new(x, y)
}

impl Dungeon {
    /// The map that it was read from, if that began in Tiled.
    pub(crate) fn foreign_map(&self) -> Option<&TiledMap> {
        self.details.tiled.as_ref().filter(|it| !it.is_export)
    }

    /// Whether it began in Tiled, as a map that is seen from above.
    pub(crate) fn is_orthogonal(&self) -> bool {
        self.foreign_map().is_some_and(|it| !it.grid.is_isometric())
    }
}
