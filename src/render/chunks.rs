//! Chunks: squares of the map whose draw lists and light are cached together, and view culling.

use std::ops::RangeInclusive;

use glam::{IVec2, Vec2};

use super::camera::area_bounds;
use super::compose::{MAX_HEIGHT, MAX_OVERHANG};
use super::projection::{Bounds, CELL, Projection};
use crate::grid::{Area, Cell, Grid, STOREY_HEIGHT};

/// The side of a chunk, in cells.
pub(crate) const CHUNK_SIDE: i32 = 8;

/// A chunk of one storey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChunkId {
    /// Its column and row.
    pub at: IVec2,
    pub level: i32,
}

impl ChunkId {
    pub fn of(cell: Cell) -> Self {
        Self {
            at: IVec2::new(cell.x, cell.y).div_euclid(IVec2::splat(CHUNK_SIDE)),
            level: cell.level,
        }
    }

    pub fn area(self) -> Area {
        let corner = Cell::new(self.at.x * CHUNK_SIDE, self.at.y * CHUNK_SIDE);
        Area::sized(corner.on(self.level), CHUNK_SIDE, CHUNK_SIDE)
    }

    /// The chunks that hold any of `area`, storey by storey from the lowest.
    pub fn covering(area: Area) -> impl Iterator<Item = Self> {
        let all = Bounds { min: Self::of(area.min()).at, max: Self::of(area.max()).at + 1 };
        area.levels().flat_map(move |level| all.pixels().map(move |at| Self { at, level }))
    }
}

/// The cells of `within` whose elements could show in `bounds`, if they reach `overhang` cells
/// sideways and `height` units above their storeys.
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
        let within = grid.area().grown(1);
        Self { projection, bounds, height: MAX_HEIGHT, overhang: MAX_OVERHANG, within }
    }

    pub fn meets(&self, area: Area) -> bool {
        area_bounds(self.projection, area.grown(self.overhang), self.height).meets(self.bounds)
    }

    /// The same for the storeys on `levels`.
    pub fn through(self, levels: RangeInclusive<i32>) -> Self {
        Self { within: self.within.through(levels), ..self }
    }

    /// Each of its storeys up to `top` by itself, from the lowest.
    pub fn storeys(self, top: i32) -> impl Iterator<Item = Self> {
        self.within.levels().filter(move |&level| level <= top).map(move |it| self.through(it..=it))
    }

    /// A box round those cells.
    pub fn area(&self) -> Option<Area> {
        let (min, max) = (self.bounds.min.as_vec2(), self.bounds.max.as_vec2());
        let corners = [min, max, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)];
        let [low, high] =
            [self.within.min(), self.within.max()].map(|it| (it.level * STOREY_HEIGHT) as f32);
        let cells = corners.into_iter().flat_map(|corner| {
            [low - 24.0, high + self.height].map(|z| {
                let at = (self.projection.unproject(corner, z) / CELL as f32).floor().as_ivec2();
                Cell::new(at.x, at.y)
            })
        });
        Area::around(cells)?
            .through(self.within.levels())
            .grown(self.overhang)
            .intersection(self.within)
    }

    pub fn chunks(self) -> impl Iterator<Item = ChunkId> {
        let around = self.area().into_iter().flat_map(ChunkId::covering);
        around.filter(move |chunk| self.meets(chunk.area()))
    }
}
