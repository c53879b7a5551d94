//! Lights a frame on the CPU, four pixels of a row at a time.
//! `gpu/shading.wgsl` does the same without the short cuts, and a test holds the two together.

use std::array::from_fn;

use glam::{BVec4A, IVec2, Vec2, Vec3, Vec4};

use super::art::{Face, Texel};
use super::lanes::{
    Colours, LANES, choose, columns, each, lanes, mix, rounded, saturated, splat, to_pixels,
    transposed,
};
use super::light::{FULL_LIGHT, LightSampler};
use super::projection::CELL;
use super::scene::SpriteLayers;
use super::shading::{BACKDROP, Shading};
use crate::catalog::art::Class;
use crate::grid::STOREY_HEIGHT;

const OUTLINE: Vec3 = Vec3::new(0.071, 0.055, 0.118);
const GRID: Vec3 = Vec3::new(0.7, 0.75, 1.0);
/// Light falls off in bands this far apart, as a pixel artist would paint it.
const BAND: f32 = 0.15;
/// How much of a band is added to every other pixel of a floor, and taken from the rest.
const DITHER: f32 = 0.12;
/// Brighter colours than this are eased towards white, and not cut off there.
const KNEE: f32 = 0.8;
/// The most light on a picture that isn't shaded, which has its highlights painted in.
const UNSHADED_MOST: f32 = 1.15;

type Texels = [Texel; LANES];

/// How each value of [`Texel::material`] takes light. Flags are 0 or 1.
pub(super) struct Materials {
    /// Its normal's x and y, whether it is a floor, and whether it is a wall's cap.
    faces: [Vec4; 256],
    /// The least and the most light that it gets, whether it is shaded, and whether it glows.
    limits: [Vec4; 256],
}

impl Materials {
    pub fn new(shading: &Shading) -> Self {
        let texel = |material: usize| Texel { material: material as u8, ..Texel::default() };
        let [left, right] = [shading.left_normal, shading.right_normal].map(Vec2::from);
        let face = |texel: Texel| {
            let upright = |own: Vec2, other: Vec2| match texel.has(Texel::OBLIQUE) {
                true => own * 0.866 + other * 0.5,
                false => own,
            };
            let normal = match texel.face() {
                Face::Left => upright(left, right),
                Face::Right => upright(right, left),
                _ => Vec2::ZERO,
            };
            let is_cap = texel.class() == Class::Wall && texel.face() == Face::Top;
            Vec4::new(normal.x, normal.y, texel.is_floor().into(), is_cap.into())
        };
        let limits = |texel: Texel| {
            let (least, most) = match texel.class() {
                Class::Figure => (0.95, 1.3),
                Class::Prop | Class::Water => (0.7, 1.3),
                _ => (0.0, 1.7),
            };
            let (is_shaded, glows) = (!texel.has(Texel::UNSHADED), texel.face() == Face::Glowing);
            let most = if is_shaded { most } else { UNSHADED_MOST };
            Vec4::new(least, most, is_shaded.into(), glows.into())
        };
        Self { faces: from_fn(|it| face(texel(it))), limits: from_fn(|it| limits(texel(it))) }
    }
}

pub(super) struct Shader<'a> {
    world: &'a SpriteLayers<'a>,
    shading: Shading,
    materials: &'a Materials,
    sampler: LightSampler<'a>,
}

impl<'a> Shader<'a> {
    pub fn new(world: &'a SpriteLayers, materials: &'a Materials) -> Self {
        Self { world, shading: world.shading, materials, sampler: LightSampler::new(&world.light) }
    }

    /// The pixels from `first` on, which have `texels`, and those `around` on their four sides.
    /// Gives nothing where they are plain backdrop.
    #[inline]
    pub fn shade(
        &mut self,
        first: IVec2,
        texels: &Texels,
        around: [&Texels; 4],
    ) -> Option<[[u8; 4]; LANES]> {
        let is_lower = |lane: usize| {
            let height = |side: usize| around[side][lane].height;
            height(0).max(height(1)).max(height(2).max(height(3))) > texels[lane].height
        };
        let is_even = !(is_lower(0) | is_lower(1) | is_lower(2) | is_lower(3));
        let mut colours = match self.solid_colours(first, texels) {
            Some(colours) => colours,
            None if is_even && !self.shading.has_grid() => return None,
            None => splat(self.shading.backdrop()),
        };
        if self.shading.has_grid() {
            let shares = lanes(|lane| self.grid_line(first + IVec2::X * lane as i32, texels[lane]));
            mix(&mut colours, splat(GRID.extend(1.0)), shares * self.shading.line_strength);
        }
        if !is_even {
            let on = |side: usize| lanes(|lane| self.outline(texels[lane], around[side][lane]));
            let shares = on(0).max(on(1)).max(on(2).max(on(3)));
            mix(&mut colours, splat(OUTLINE.extend(1.0)), shares * self.shading.line_strength);
        }
        self.vignette(first, &mut colours);
        Some(to_pixels(colours))
    }

    /// The colour of each of these partly clear `texels`, as if it were solid, unless all are empty.
    pub fn shade_blended(&mut self, first: IVec2, texels: &Texels) -> Option<[Vec4; LANES]> {
        let mut colours = self.solid_colours(first, texels)?;
        self.vignette(first, &mut colours);
        Some(transposed(colours))
    }

    #[inline]
    fn solid_colours(&mut self, first: IVec2, texels: &Texels) -> Option<Colours> {
        if texels.iter().all(|it| !it.is_empty()) {
            return Some(self.lit(first, texels));
        }
        // The empty ones are lit like a neighbour, which keeps the sampler near.
        let shown = *texels.iter().find(|it| !it.is_empty())?;
        let lit = self
            .lit(first, &each(|lane| if texels[lane].is_empty() { shown } else { texels[lane] }));
        let is_empty = BVec4A::from_array(each(|lane| texels[lane].is_empty()));
        let backdrop = splat(self.shading.backdrop());
        Some(each(|part| Vec4::select(is_empty, backdrop[part], lit[part])))
    }

    #[inline]
    fn vignette(&self, first: IVec2, colours: &mut Colours) {
        let Shading { vignette, canvas_size: [width, height], .. } = self.shading;
        if vignette > 0.0 {
            let x = (columns(first) + 0.5) / width * 2.0 - 1.0;
            let y = (first.y as f32 + 0.5) / height * 2.0 - 1.0;
            let dark = each(|part| BACKDROP.extend(1.0)[part] * colours[3]);
            mix(colours, dark, saturated((x * x + y * y - 0.45) / 1.2) * vignette);
        }
    }

    /// Where on the plan the lines of sight through the pixels from `first` on are at heights `z`.
    #[inline]
    fn places(&self, first: IVec2, z: Vec4) -> [Vec4; 2] {
        let Shading { to_ground, first_ground, slope, .. } = &self.shading;
        let (x, y) = (columns(first), first.y as f32);
        let along = |axis: usize| {
            x * to_ground[axis] + y * to_ground[2 + axis] + first_ground[axis] + z * slope[axis]
        };
        [along(0), along(1)]
    }

    fn lit(&mut self, first: IVec2, texels: &Texels) -> Colours {
        let (shading, world) = (&self.shading, self.world);
        let of_material = |table: &[Vec4; 256]| {
            transposed(each(|lane| table[usize::from(texels[lane].material)]))
        };
        let [normal_x, normal_y, floor, cap] = of_material(&self.materials.faces);
        let [least, most, shaded, glowing] = of_material(&self.materials.limits);
        let z = lanes(|lane| texels[lane].height.into()) / Texel::STEPS_PER_UNIT;
        let [x, y] = self.places(first, z);
        let slots: [i32; LANES] = each(|lane| world.slots.of_tag(texels[lane].tag));
        let slot = lanes(|lane| slots[lane] as f32);
        let height = z - (slot * STOREY_HEIGHT as f32 + shading.lowest);
        let clarity = world.fog.as_ref().map_or(Vec4::ONE, |fog| {
            lanes(|lane| {
                // A wall belongs to the cells on both of its sides.
                let (at, reach) = (Vec2::new(x[lane], y[lane]), 7.0 * (1.0 - floor[lane]));
                let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), -Vec2::ONE.perp()];
                let level = world.slots.lowest + slots[lane];
                corners.iter().map(|it| fog.sample(at + it * reach, level)).fold(0.0, f32::max)
            })
        });
        let in_view = saturated(clarity * 2.0 - 1.0);

        // A little out from the face, so that no light from behind a wall is blended in.
        let spots = [x + normal_x * 3.0, y + normal_y * 3.0];
        let levels = each(|lane| world.slots.lowest + slots[lane]);
        let [glows, sources] = self.sampler.sample(spots, levels);
        let [red, green, blue, openness] = transposed(glows);
        let brightest = red.max(green).max(blue) * FULL_LIGHT;
        let faintest = choose(shaded, Vec4::splat(BAND * (0.5 - DITHER)), Vec4::splat(1e-4));
        let mut added = Vec4::ZERO;
        if shading.gain > 0.0 && brightest.cmpge(faintest).any() {
            let [east, south, up, down] = transposed(sources);
            let (east, south) = (east * 255.0 - 128.0, south * 255.0 - 128.0);
            let (up, plan) = ((up - down) * 510.0 - height, east * east + south * south);
            let distance = (plan + up * up).map(f32::sqrt).max(Vec4::ONE);
            let height_loss = saturated(1.0 - (distance - plan.map(f32::sqrt)) * (1.0 / 86.0));

            let is_odd = (first.x + first.y + shading.parity) & 1 == 1;
            let dither = Vec4::new(1.0, -1.0, 1.0, -1.0) * if is_odd { DITHER } else { -DITHER };
            let bands = rounded(brightest * height_loss * (1.0 / BAND) + dither * floor);
            let is_upright = normal_x * normal_x + normal_y * normal_y;
            let towards = choose(is_upright, normal_x * east + normal_y * south, up);
            let facing = (0.55 + 0.585 * towards / distance).clamp(Vec4::splat(0.15), Vec4::ONE);
            // A wall's cap is above its torches, and would be black if it were lit truly.
            let share = (0.45 + 0.55 * in_view) * choose(cap, Vec4::splat(0.5), facing);
            let kept = choose(shaded, bands * BAND / brightest.max(faintest), height_loss);
            added = kept * share * (shading.gain * FULL_LIGHT);
        }
        let total = |ambient: f32, glow: Vec4| {
            let ambient = Vec4::splat(ambient);
            choose(shaded, ambient, ambient.min(Vec4::ONE)) + glow * added
        };
        let [r, g, b] = shading.ambient;
        let [mut r, mut g, mut b] = [total(r, red), total(g, green), total(b, blue)];
        // Most pixels need none of the divisions that follow, which would hold up all the rest.
        if r.max(g).max(b).cmpgt(most).any() {
            let limit = (most / r.max(g).max(b)).min(Vec4::ONE);
            [r, g, b] = [r * limit, g * limit, b * limit];
        }
        let lift = (least * in_view - (r * 0.35 + g * 0.5 + b * 0.15)).max(Vec4::ZERO);
        let relief = 1.0 + shading.relief * height.clamp(Vec4::splat(-12.0), Vec4::splat(60.0));
        let ground = choose(floor * shaded, openness * relief, Vec4::ONE);
        let channel = |part: usize, light: Vec4| {
            let own = lanes(|lane| texels[lane].rgb[part].into()) * (1.0 / 255.0);
            own * choose(glowing, Vec4::ONE, (light + lift) * ground)
        };
        let [mut r, mut g, mut b] = [channel(0, r), channel(1, g), channel(2, b)];
        if r.max(g).max(b).cmpgt(Vec4::splat(KNEE)).any() {
            let toned = |colour: Vec4| {
                let over = (colour - KNEE).max(Vec4::ZERO);
                let soft = colour - over + over / (1.0 + over * 5.0);
                choose(shaded - glowing, soft, colour.min(Vec4::ONE))
            };
            [r, g, b] = [toned(r), toned(g), toned(b)];
        }

        let mut colours = [r, g, b, Vec4::ONE];
        if world.fog.is_some() || shading.in_hand > 0 {
            let kept =
                choose(shading.in_hand as f32 - slot, Vec4::splat(shading.dimmed), Vec4::ONE);
            let shown = kept * (clarity * 2.0).min(Vec4::ONE) * (0.7 + 0.3 * in_view);
            mix(&mut colours, splat(BACKDROP.extend(1.0)), 1.0 - shown);
        }
        colours
    }

    /// How much of a line of the grid shows at `pixel`, which has `texel`.
    fn grid_line(&self, pixel: IVec2, texel: Texel) -> f32 {
        let Shading { grid_width, plane, in_hand, map_size, .. } = self.shading;
        let is_under =
            texel.is_empty() || self.world.slots.of_tag(texel.tag) < in_hand && texel.z() <= plane;
        let (z, strength) = if is_under { (plane, 0.09) } else { (texel.z(), 0.2) };
        let at = Vec2::from(self.places(pixel, Vec4::splat(z)).map(|it| it.x));
        let is_on_line = (is_under || texel.is_floor())
            && at.min_element() >= 0.0
            && at.cmplt(Vec2::from(map_size) + grid_width).all()
            && (at % CELL as f32).min_element() < grid_width;
        if is_on_line { strength } else { 0.0 }
    }

    /// How much `texel` is darkened for lying just outside `other`.
    #[inline]
    fn outline(&self, texel: Texel, other: Texel) -> f32 {
        if other.height <= texel.height {
            return 0.0;
        }
        let nearer = if texel.is_empty() { f32::MAX } else { other.z() - texel.z() };
        let is_jump = nearer > self.shading.jump;
        let is_apart = other.tag != texel.tag || texel.is_empty();
        match other.class() {
            _ if !is_jump && !is_apart || other.has(Texel::UNOUTLINED) => 0.0,
            _ if other.face() == Face::Glowing || texel.face() == Face::Glowing => 0.0,
            Class::Figure if is_apart => 0.88,
            Class::Prop if is_apart && nearer > 0.6 => 0.65,
            Class::Wall | Class::Scenery if is_apart && nearer > 1.5 => 0.5,
            _ if is_jump && !texel.is_empty() => 0.3,
            _ => 0.0,
        }
    }
}
