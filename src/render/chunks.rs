//! Chunks: squares of the map whose draw lists and light are cached together, and view culling.

use glam::{IVec2, Vec2};

use super::camera::area_bounds;
use super::compose::{MAX_HEIGHT, MAX_OVERHANG};
use super::projection::{Bounds, CELL, Projection};
use crate::grid::{Area, Cell, Grid};

/// The side of a chunk, in cells.
pub(crate) const CHUNK_SIDE: i32 = 8;

/// A chunk's column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChunkId(pub IVec2);

impl ChunkId {
    pub fn of(cell: Cell) -> Self {
        Self(IVec2::new(cell.x, cell.y).div_euclid(IVec2::splat(CHUNK_SIDE)))
    }

    pub fn area(self) -> Area {
        let corner = Cell::new(self.0.x * CHUNK_SIDE, self.0.y * CHUNK_SIDE);
        Area::sized(corner, CHUNK_SIDE, CHUNK_SIDE)
    }

    /// The chunks that hold any of `area`.
    pub fn covering(area: Area) -> impl Iterator<Item = Self> {
        Bounds { min: Self::of(area.min()).0, max: Self::of(area.max()).0 + 1 }.pixels().map(Self)
    }
}

/// The cells of `within` whose elements could show in `bounds`, if they reach `overhang` cells
/// sideways and `height` units up.
#[derive(Clone, Copy)]
pub(super) struct ViewVolume {
    pub projection: Projection,
    pub bounds: Bounds,
    pub height: f32,
    pub overhang: u16,
    pub within: Area,
}

impl ViewVolume {
    /// For all that can be drawn of `grid`.
    pub fn new(grid: &Grid, projection: Projection, bounds: Bounds) -> Self {
        let within = grid.size().area().grown(1);
        Self { projection, bounds, height: MAX_HEIGHT, overhang: MAX_OVERHANG, within }
    }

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

    pub fn chunks(self) -> impl Iterator<Item = ChunkId> {
        let around = self.area().into_iter().flat_map(ChunkId::covering);
        around.filter(move |chunk| self.meets(chunk.area()))
    }
}
