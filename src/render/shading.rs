//! Lights one pixel of a frame. `gpu/shading.wgsl` does the same, without the short cuts, and a test
//! holds the two together.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Mat2, U8Vec4, Vec2, Vec3, Vec3A, Vec4};

use super::Stage;
use super::art::{Face, Texel};
use super::light::{FULL_LIGHT, Sampler};
use super::projection::{CELL, Projection, heading};
use super::scene::{Canvas, SpriteLayers, StoreySlots};
use crate::catalog::art::Class;
use crate::dungeon::Ambient;
use crate::grid::{Direction, STOREY_HEIGHT};

pub(crate) const BACKDROP: Vec3 = Vec3::new(0.055, 0.059, 0.114);
const OUTLINE: Vec3 = Vec3::new(0.071, 0.055, 0.118);
/// Light falls off in bands this far apart, as a pixel artist would paint it.
const BAND: f32 = 0.15;
/// How much of a band is added to every other pixel of a floor, and taken from the rest.
const DITHER: f32 = 0.12;
/// The most light on a picture that isn't shaded, which has its highlights painted in.
const UNSHADED_MOST: f32 = 1.15;
/// How much of their colour the storeys under the one in hand keep, from above and from the side.
pub(super) const DIMMED_FROM_ABOVE: f32 = 0.5;
const DIMMED: f32 = 0.72;

/// What is the same for every pixel of a frame, laid out as the shader's uniform.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shading {
    /// From a drawn pixel to where its line of sight is at height 0: a matrix, then a shift.
    to_ground: [f32; 4],
    first_ground: [f32; 2],
    /// How far that line moves for each unit of height.
    slope: [f32; 2],
    left_normal: [f32; 2],
    right_normal: [f32; 2],
    ambient: [f32; 3],
    /// What the lights are multiplied by.
    gain: f32,
    canvas_size: [f32; 2],
    map_size: [f32; 2],
    /// The width of grid lines in units, or 0.
    grid_width: f32,
    /// How much lighter each unit of height makes the ground.
    relief: f32,
    vignette: f32,
    backdrop_alpha: f32,
    /// How much nearer a neighbour must be to count as a jump, in units.
    jump: f32,
    /// Added to a pixel's column and row, so that dithering stays put as the view pans.
    parity: i32,
    /// As in [`StoreySlots`], and the height of its first storey.
    slot_mask: u32,
    lowest: f32,
    /// The slot of the storey in hand, and its height. Those below it are dimmed, and lie under its grid.
    in_hand: i32,
    plane: f32,
    dimmed: f32,
    unused: f32,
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
        let pixel_units = projection.lens.ground(Vec2::Y).y * stride;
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
            grid_width: if style.grid && (canvas.stride == 1 || pixel_units <= 2.0) {
                pixel_units
            } else {
                0.0
            },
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
            unused: 0.0,
        }
    }
}

impl SpriteLayers<'_> {
    /// The colour of `texel`, which is at `pixel` with `around` beside it, times its alpha.
    #[inline]
    pub(super) fn shade(
        &self,
        pixel: IVec2,
        texel: Texel,
        around: [&Texel; 4],
        light: &mut Sampler,
    ) -> Vec4 {
        let shading = &self.shading;
        let (at, is_floor) = (self.place_of(pixel, texel), is_on_floor(texel));
        let mut colour = if texel.is_empty() {
            BACKDROP.extend(1.0) * shading.backdrop_alpha
        } else {
            self.lit(pixel, texel, at, is_floor, light).extend(1.0)
        };
        if shading.grid_width > 0.0 {
            let is_under = texel.is_empty()
                || self.slots.of_tag(texel.tag) < shading.in_hand && texel.z() <= shading.plane;
            let at = if is_under { self.place_at(pixel, shading.plane) } else { at };
            if (is_floor || is_under)
                && at.min_element() >= 0.0
                && at.cmplt(Vec2::from(shading.map_size) + shading.grid_width).all()
                && (at % CELL as f32).min_element() < shading.grid_width
            {
                colour =
                    colour.lerp(Vec4::new(0.7, 0.75, 1.0, 1.0), if is_under { 0.09 } else { 0.2 });
            }
        }
        let nearer = around.into_iter().filter(|other| other.height > texel.height);
        if let Some(outline) = nearer.map(|&other| self.outline(texel, other)).reduce(f32::max) {
            colour = colour.lerp(OUTLINE.extend(1.0), outline);
        }
        self.vignetted(pixel, colour)
    }

    /// The colour of a partly clear `texel` at `pixel`, as if it were solid.
    pub(super) fn shade_blended(&self, pixel: IVec2, texel: Texel, light: &mut Sampler) -> Vec4 {
        let colour = self.lit(pixel, texel, self.place_of(pixel, texel), is_on_floor(texel), light);
        self.vignetted(pixel, colour.extend(1.0))
    }

    /// Where on the plan `texel` is.
    #[inline]
    fn place_of(&self, pixel: IVec2, texel: Texel) -> Vec2 {
        self.place_at(pixel, if texel.is_empty() { 0.0 } else { texel.z() })
    }

    /// Where on the plan the line of sight through `pixel` is at height `z`.
    #[inline]
    fn place_at(&self, pixel: IVec2, z: f32) -> Vec2 {
        let shading = &self.shading;
        let ground = Mat2::from_cols_array(&shading.to_ground) * pixel.as_vec2()
            + Vec2::from(shading.first_ground);
        ground + Vec2::from(shading.slope) * z
    }

    #[inline]
    fn vignetted(&self, pixel: IVec2, colour: Vec4) -> Vec4 {
        let shading = &self.shading;
        if shading.vignette == 0.0 {
            return colour;
        }
        let from_middle = (pixel.as_vec2() + 0.5) / Vec2::from(shading.canvas_size) * 2.0 - 1.0;
        let corner = ((from_middle.length_squared() - 0.45) / 1.2).clamp(0.0, 1.0);
        colour.lerp(BACKDROP.extend(1.0) * colour.w, corner * shading.vignette)
    }

    #[inline]
    fn lit(
        &self,
        pixel: IVec2,
        texel: Texel,
        at: Vec2,
        is_floor: bool,
        sampler: &mut Sampler,
    ) -> Vec3A {
        let (shading, class) = (&self.shading, texel.class());
        let slot = self.slots.of_tag(texel.tag);
        let level = self.slots.lowest + slot;
        let height = texel.z() - (level * STOREY_HEIGHT) as f32;
        let clarity = self.fog.as_ref().map_or(1.0, |fog| {
            // A wall belongs to the cells on both of its sides.
            let reach = if is_floor { 0.0 } else { 7.0 };
            let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
            corners
                .map(|corner| fog.sample(at + corner * reach, level))
                .into_iter()
                .fold(0.0, f32::max)
        });
        let in_view = (clarity * 2.0 - 1.0).clamp(0.0, 1.0);
        let [red, green, blue] = texel.rgb;
        let mut colour =
            Vec3A::from_vec4(U8Vec4::new(red, green, blue, 0).as_vec4()) * (1.0 / 255.0);

        if texel.face() != Face::Glowing {
            let upright = |own: [f32; 2], other: [f32; 2]| match texel.has(Texel::OBLIQUE) {
                true => (Vec2::from(own) * 0.866 + Vec2::from(other) * 0.5).extend(0.0),
                false => Vec2::from(own).extend(0.0),
            };
            let normal = match texel.face() {
                Face::Left => upright(shading.left_normal, shading.right_normal),
                Face::Right => upright(shading.right_normal, shading.left_normal),
                _ => Vec3::Z,
            };
            // A little out from the face, so that no light from behind a wall is blended in.
            sampler.go_to(at + normal.truncate() * 3.0, level);
            let glow = sampler.colour();
            let full = Vec3A::from_vec4(glow) * FULL_LIGHT;
            let is_shaded = !texel.has(Texel::UNSHADED);
            let (mut light, mut faintest) = (Vec3A::from(shading.ambient), BAND * (0.5 - DITHER));
            if !is_shaded {
                (light, faintest) = (light.min(Vec3A::ONE), 1e-4);
            }
            if shading.gain > 0.0 && full.max_element() >= faintest {
                let source = sampler.source();
                let plan = Vec2::new(source.x, source.y) * 255.0 - 128.0;
                let to_light = plan.extend((source.z - source.w) * 510.0 - height);
                let distance = to_light.length().max(1.0);
                let height_loss = (1.0 - (distance - plan.length()) * (1.0 / 86.0)).clamp(0.0, 1.0);

                let is_odd = (pixel.x + pixel.y + shading.parity) & 1 == 1;
                let dither = f32::from(is_floor) * if is_odd { DITHER } else { -DITHER };
                let brightest = full.max_element();
                let bands = (brightest * height_loss * (1.0 / BAND) + 0.5 + dither) as u8;
                let facing = (0.55 + 0.585 * normal.dot(to_light) / distance).clamp(0.15, 1.0);
                // A wall's cap is above its torches, and would be black if it were lit truly.
                let is_cap = class == Class::Wall && texel.face() == Face::Top;
                let share =
                    shading.gain * (0.45 + 0.55 * in_view) * if is_cap { 0.5 } else { facing };
                let kept =
                    if is_shaded { f32::from(bands) * BAND / brightest } else { height_loss };
                light += full * (kept * share);
            }

            let (least, most) = match class {
                Class::Figure => (0.95, 1.3),
                Class::Prop | Class::Water => (0.7, 1.3),
                _ => (0.0, 1.7),
            };
            let most = if is_shaded { most } else { UNSHADED_MOST };
            if light.max_element() > most {
                light *= most / light.max_element();
            }
            if least > 0.0 {
                light += (least * in_view - light.dot(Vec3A::new(0.35, 0.5, 0.15))).max(0.0);
            }
            if is_floor && is_shaded {
                light *= glow.w * (1.0 + shading.relief * height.clamp(-12.0, 60.0));
            }
            colour *= light;
            let over = (colour - 0.8).max(Vec3A::ZERO);
            colour = match is_shaded {
                true => colour - over + over / (1.0 + over * 5.0),
                false => colour.min(Vec3A::ONE),
            };
        }
        if slot < shading.in_hand {
            colour = Vec3A::from(BACKDROP).lerp(colour, shading.dimmed);
        }
        if self.fog.is_none() {
            return colour;
        }
        Vec3A::from(BACKDROP).lerp(colour, (clarity * 2.0).min(1.0) * (0.7 + 0.3 * in_view))
    }

    /// How much `texel` is darkened for lying just outside `other`.
    fn outline(&self, texel: Texel, other: Texel) -> f32 {
        let nearer = if texel.is_empty() { f32::MAX } else { other.z() - texel.z() };
        let is_jump = nearer > self.shading.jump;
        let is_apart = other.tag != texel.tag || texel.is_empty();
        match other.class() {
            Class::Empty => 0.0,
            _ if other.has(Texel::UNOUTLINED) => 0.0,
            _ if other.face() == Face::Glowing || texel.face() == Face::Glowing => 0.0,
            Class::Figure if is_apart && nearer > 0.0 => 0.88,
            Class::Prop if is_apart && nearer > 0.6 => 0.65,
            Class::Wall | Class::Scenery if is_apart && nearer > 1.5 => 0.5,
            _ if is_jump && !texel.is_empty() => 0.3,
            _ => 0.0,
        }
    }
}

#[inline]
fn is_on_floor(texel: Texel) -> bool {
    matches!(texel.class(), Class::Ground | Class::Water) && texel.face() == Face::Top
}
