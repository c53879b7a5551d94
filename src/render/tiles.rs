//! Squares of the map, for which sprites and light are worked out together and then kept.

use glam::{IVec2, Vec2};

use super::camera::area_bounds;
use super::projection::{Bounds, CELL, Projection};
use crate::grid::{Area, Cell};

/// The side of a tile, in cells.
pub(crate) const TILE: i32 = 8;

/// A tile's column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileId(pub IVec2);

impl TileId {
    pub fn of(cell: Cell) -> Self {
        Self(IVec2::new(cell.x, cell.y).div_euclid(IVec2::splat(TILE)))
    }

    pub fn area(self) -> Area {
        let corner = Cell::new(self.0.x * TILE, self.0.y * TILE);
        Area::spanning(corner, corner.offset(TILE - 1, TILE - 1))
    }

    /// The tiles that hold any of `area`.
    pub fn covering(area: Area) -> impl Iterator<Item = Self> {
        Bounds { min: Self::of(area.min()).0, max: Self::of(area.max()).0 + 1 }.pixels().map(Self)
    }
}

/// The cells of `within` whose things could show in `bounds`, if they reach `overhang` cells
/// sideways and `height` units up.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub projection: Projection,
    pub bounds: Bounds,
    pub height: f32,
    pub overhang: u16,
    pub within: Area,
}

impl Reach {
    pub fn meets(&self, area: Area) -> bool {
        area_bounds(self.projection, area.grown(self.overhang), self.height).meets(self.bounds)
    }

    /// A rectangle round those cells.
    pub fn area(&self) -> Option<Area> {
        let (min, max) = (self.bounds.min.as_vec2(), self.bounds.max.as_vec2());
        let corners = [min, max, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)];
        let cells = corners.into_iter().flat_map(|corner| {
            [-24.0, self.height].map(|z| {
                let at = (self.projection.unproject(corner, z) / CELL as f32).floor().as_ivec2();
                Cell::new(at.x, at.y)
            })
        });
        Area::around(cells)?.grown(self.overhang).intersection(self.within)
    }

    pub fn tiles(self) -> impl Iterator<Item = TileId> {
        self.area()
            .into_iter()
            .flat_map(TileId::covering)
            .filter(move |tile| self.meets(tile.area()))
    }
}
