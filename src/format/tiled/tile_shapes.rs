//! The collision shapes of a generated tileset's tiles.

use glam::DVec2;

use super::schema::TileDef;
use super::tile_layout::TileLayout;
use crate::grid::{Cell, Kind, Trait, Zone};

/// In cells, as walls are drawn.
pub const WALL_THICKNESS: f64 = 6.0 / 32.0;

impl TileDef {
    /// Whether it keeps walkers out of all of its cell, where `kind` is its own.
    pub fn fills_cell(&self, kind: &Kind) -> bool {
        let is_in_the_way = match self.zone {
            Zone::Center => !kind.has(Trait::Figure),
            zone => zone == Zone::Bottom,
        };
        is_in_the_way && kind.has(Trait::BlocksWalking)
    }

    /// The corners of the part of its cell that stops walkers, in pixels from its top left. A wall
    /// is astride its edge or, from above, within its cell, as it is drawn.
    pub fn outline(&self, kind: &Kind, layout: TileLayout) -> Option<[DVec2; 4]> {
        let is_top_down = layout.lens.is_top_down();
        let is_open_door = self.open && kind.has(Trait::Door);
        let (middle, half) = match self.zone.side() {
            Some(side) if kind.has(Trait::BlocksWalking) && !is_open_door => {
                let out = Cell::default().step(side).corner();
                let reach = if is_top_down { 0.5 - WALL_THICKNESS / 2.0 } else { 0.5 };
                (out * reach, (out.abs() * WALL_THICKNESS + out.perp().abs()) / 2.0)
            }
            _ if self.fills_cell(kind) => (DVec2::ZERO, DVec2::splat(0.5)),
            _ => return None,
        };
        let cell = layout.cell().as_dvec2();
        // That of a cell with an odd size is between two pixels.
        let origin = layout.middle().as_dvec2() - cell % 2.0 / 2.0;
        Some([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|corner| {
            let at = middle + half * DVec2::from(corner);
            origin
                + cell * if is_top_down { at } else { DVec2::new(at.x - at.y, at.x + at.y) / 2.0 }
        }))
    }
}
