//! The settings of a frame's light, which `shader` and `gpu/shading.wgsl` both follow.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::Stage;
use super::projection::{CELL, Projection, heading};
use super::scene::{Canvas, StoreySlots};
use crate::dungeon::Ambient;
use crate::grid::{Direction, STOREY_HEIGHT};

pub(crate) const BACKDROP: Vec3 = Vec3::new(0.055, 0.059, 0.114);
/// How much of their colour the storeys under the one in hand keep, from above and from the side.
pub(super) const DIMMED_FROM_ABOVE: f32 = 0.5;
const DIMMED: f32 = 0.72;
/// The lines on a halved canvas are twice as wide, and so are fainter.
const HALVED_LINES: f32 = 0.6;

/// What is the same for every pixel of a frame, laid out as the shader's uniform.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shading {
    /// From a drawn pixel to where its line of sight is at height 0: a matrix, then a shift.
    pub(super) to_ground: [f32; 4],
    pub(super) first_ground: [f32; 2],
    /// How far that line moves for each unit of height.
    pub(super) slope: [f32; 2],
    pub(super) left_normal: [f32; 2],
    pub(super) right_normal: [f32; 2],
    pub(super) ambient: [f32; 3],
    /// What the lights are multiplied by.
    pub(super) gain: f32,
    pub(super) canvas_size: [f32; 2],
    pub(super) map_size: [f32; 2],
    /// The width of grid lines in units, or 0.
    pub(super) grid_width: f32,
    /// How much lighter each unit of height makes the ground.
    pub(super) relief: f32,
    pub(super) vignette: f32,
    pub(super) backdrop_alpha: f32,
    /// How much nearer a neighbour must be to count as a jump, in units.
    pub(super) jump: f32,
    /// Added to a pixel's column and row, so that dithering stays put as the view pans.
    pub(super) parity: i32,
    /// As in [`StoreySlots`], and the height of its first storey.
    pub(super) slot_mask: u32,
    pub(super) lowest: f32,
    /// The slot of the storey in hand, and its height. Those below it are dimmed, and lie under its grid.
    pub(super) in_hand: i32,
    pub(super) plane: f32,
    pub(super) dimmed: f32,
    /// What outlines and the grid are multiplied by.
    pub(super) line_strength: f32,
}

impl Shading {
    pub(super) fn new(
        stage: &Stage,
        projection: Projection,
        canvas: Canvas,
        slots: StoreySlots,
    ) -> Self {
        let (style, size) = (stage.style, stage.dungeon.grid().size());
        let (ambient, gain) = match stage.dungeon.ambient() {
            _ if !style.lighting => ([1.1; 3], 0.0),
            Ambient::Day => ([1.32, 1.28, 1.14], 0.25),
            Ambient::Dusk => ([0.42, 0.46, 0.69], 1.0),
            Ambient::Dark => ([0.2, 0.22, 0.38], 1.0),
        };
        let normal = |side| heading(projection.to_world(side)).as_vec2().into();
        let in_hand = stage.level_in_hand();
        let stride = canvas.stride as f32;
        let (pixel_units, detail) = (projection.lens.ground(Vec2::Y).y, canvas.detail_stride());
        let has_grid = style.grid && (detail == 1 || pixel_units * detail as f32 <= 2.0);
        Self {
            to_ground: (projection.ground_matrix() * stride).to_cols_array(),
            first_ground: projection.unproject(canvas.origin.as_vec2() + 0.5, 0.0).into(),
            slope: projection.unproject(Vec2::ZERO, 1.0).into(),
            left_normal: normal(Direction::South),
            right_normal: normal(Direction::East),
            ambient,
            gain,
            canvas_size: canvas.size.as_vec2().into(),
            map_size: [size.width(), size.height()].map(|cells| (cells * CELL) as f32),
            grid_width: if has_grid { pixel_units * stride } else { 0.0 },
            relief: if projection.lens.is_top_down() { 0.009 } else { 0.0 },
            vignette: if style.vignette { 0.6 } else { 0.0 },
            backdrop_alpha: if style.transparent { 0.0 } else { 1.0 },
            jump: 4.0 + stride / projection.lens.scale().min(1.0),
            parity: (canvas.origin / canvas.stride).element_sum(),
            slot_mask: slots.mask.into(),
            lowest: (slots.lowest * STOREY_HEIGHT) as f32,
            in_hand: in_hand.map_or(0, |level| level - slots.lowest),
            plane: (in_hand.unwrap_or(0) * STOREY_HEIGHT) as f32,
            dimmed: match stage.top_level {
                _ if projection.lens.is_top_down() => DIMMED_FROM_ABOVE,
                Some(_) => DIMMED,
                None => 1.0,
            },
            line_strength: if canvas.is_halved { HALVED_LINES } else { 1.0 },
        }
    }

    /// The colour of what is empty, multiplied by its alpha.
    pub fn backdrop(&self) -> Vec4 {
        BACKDROP.extend(1.0) * self.backdrop_alpha
    }

    /// Without what only says where the canvas is. A vignette does move with that.
    pub fn wherever_panned(self) -> Self {
        let (first_ground, canvas_size, parity) = Default::default();
        if self.vignette > 0.0 { self } else { Self { first_ground, canvas_size, parity, ..self } }
    }

    pub fn has_grid(&self) -> bool {
        self.grid_width > 0.0
    }
}
