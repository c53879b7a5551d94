//! Where cells are in a scene, and the layers that each storey has to itself.

use glam::{DVec2, Vec2, Vec3};

use crate::dungeon::Dungeon;
use crate::format::lights::UNITS_PER_CELL;
use crate::grid::{Cell, STOREY_HEIGHT, Size};
use crate::render::{Lens, View};

#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub lens: Lens,
    size: Size,
}

impl Plane {
    pub fn new(dungeon: &Dungeon, view: View) -> Self {
        let cell = Lens::of(view, dungeon.cell_size()).cell().round();
        Self { lens: Lens::new(view, cell), size: dungeon.grid().size() }
    }

    /// A cell's width and height in pixels.
    pub fn cell(self) -> Vec2 {
        self.lens.cell().round()
    }

    /// A point that is given in cells from the map's north-west corner.
    pub fn point(self, at: DVec2) -> Vec2 {
        let shift = if self.lens.is_top_down() { 0.0 } else { self.cell().x / 2.0 };
        self.lens.project((at.as_vec2() * UNITS_PER_CELL as f32).extend(0.0)) + Vec2::X * shift
    }

    /// What `map_to_local` gives for `cell`.
    pub fn middle(self, cell: Cell) -> Vec2 {
        self.point(cell.corner() + 0.5)
    }

    /// How many pixels up the screen this many units of height are.
    pub fn lift(self, units: f32) -> f32 {
        -self.lens.project(Vec3::Z * units).y
    }

    /// How far the pictures of a storey are moved.
    pub fn storey_shift(self, level: i32) -> Vec2 {
        Vec2::NEG_Y * self.lift((level * STOREY_HEIGHT) as f32).round()
    }

    /// How far down each storey's navigation is from that of the storey below, so that none overlap.
    pub fn navigation_stride(self) -> f32 {
        ((self.point(Cell::new(self.size.width(), self.size.height()).corner()).y / 1024.0).ceil()
            + 4.0)
            * 1024.0
    }

    /// Where `cell` is in the navigation map.
    pub fn navigation_point(self, cell: Cell) -> Vec2 {
        self.middle(cell) + Vec2::Y * self.navigation_stride() * cell.level as f32
    }
}

/// The bit of a storey's physics layer and of its occluders. The lowest layers are left to the user.
pub(super) fn storey_mask(level: i32) -> u32 {
    match level {
        0 => 1,
        1.. => 1 << (15 + level),
        -15..0 => 1 << (16 + level),
        _ => 1 << 31,
    }
}

/// The Z index of what stands on a storey.
pub(super) fn storey_z(level: i32) -> i32 {
    2 * level
}

/// The light mask of what stands upright, which takes no shadow: one on the plan would cover a wall's
/// own face. It tells the top of a tall thing from the next storey, whose Z index that has.
pub(super) fn upright_mask(level: i32) -> u32 {
    2 << level.rem_euclid(2)
}

/// The physics layer that the walker's script puts characters on, as a mask.
pub(super) const CHARACTERS: u32 = 2;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_storey_has_a_layer_of_its_own() {
        assert_eq!(crate::grid::LEVELS.map(storey_mask).sum::<u32>(), u32::MAX);
    }
}
