//! Bakes one cell of ground, joined up with its neighbours, and the faces where ground drops.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};

use super::cache::FRAMES;
use super::noise::hash;
use super::pattern::WALL_PERIOD;
use super::surface::{GROUND_PERIOD, SurfaceSample, noise};
use super::{BakedSprite, Face, Texel};
use crate::catalog::art::{ArtLibrary, Class, Pattern, Ramp, SurfaceId, SurfaceTexture};
use crate::grid::{Cell, ELEVATION_STEP};
use crate::render::projection::{Bounds, CELL, Lens, Projection, floored};

const HALF: f32 = CELL as f32 / 2.0;
const NEIGHBOURS: [IVec2; 8] = [
    IVec2::new(0, -1),
    IVec2::new(1, 0),
    IVec2::new(0, 1),
    IVec2::new(-1, 0),
    IVec2::new(1, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, -1),
];

/// Which of a cell's eight neighbours, in view space, its surface runs on into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NeighbourMask(u8);

impl NeighbourMask {
    pub const ALL: Self = Self(u8::MAX);

    pub fn new(mut joins: impl FnMut(IVec2) -> bool) -> Self {
        let sides = (0..4).fold(0, |bits, side| bits | u8::from(joins(NEIGHBOURS[side])) << side);
        // A corner only shows between two joined sides; leaving the rest out saves sprites.
        let between = |corner: usize| sides >> corner & sides >> ((corner + 1) % 4) & 1 == 1;
        Self((0..4).fold(sides, |bits, corner| {
            bits | u8::from(!between(corner) || joins(NEIGHBOURS[4 + corner])) << (4 + corner)
        }))
    }

    /// From `at`, counted from the cell's middle, to where the surface ends.
    fn inset(self, at: Vec2, rounding: f32) -> f32 {
        if self == Self::ALL {
            return f32::MAX;
        }
        let ends = |bit: usize| self.0 >> bit & 1 == 0;
        let gap = |bit: usize| {
            let way = NEIGHBOURS[bit].as_vec2();
            way.abs() * (HALF - at * way)
        };
        let measure = |gap: Vec2| if rounding > 0.0 { gap.length() } else { gap.max_element() };
        let nearest = (0..8).filter(|&bit| ends(bit)).map(|bit| measure(gap(bit)));
        let corners =
            (0..4).filter(|&side| ends(side) && ends((side + 1) % 4)).filter_map(|side| {
                let short = rounding - gap(4 + side);
                (short.min_element() > 0.0).then(|| rounding - short.length())
            });
        nearest.chain(corners).fold(f32::MAX, f32::min)
    }
}

/// One cell of a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroundTile {
    pub surface: SurfaceId,
    /// The surface that creeps in where this one doesn't join its neighbours.
    pub overgrowth: Option<SurfaceId>,
    pub joins: NeighbourMask,
    /// Which cell of the texture it is.
    variant: IVec2,
    crosswise: bool,
    pub is_animated: bool,
}

impl GroundTile {
    /// The surface `id` as it lies on `cell`, joined on all sides.
    pub fn new(library: &ArtLibrary, id: SurfaceId, cell: Cell, projection: Projection) -> Self {
        let surface = &library[id];
        let variant = if surface.is_piecewise() {
            let bits = hash(IVec2::new(cell.x, cell.y), 0) as i32;
            IVec2::new(bits & 7, bits >> 3 & 3)
        } else {
            projection.view_cell(cell).rem_euclid(IVec2::splat(GROUND_PERIOD))
        };
        let has_grain = matches!(surface.top, SurfaceTexture::Planks | SurfaceTexture::Chequer);
        let crosswise = has_grain && projection.turns % 2 == 1;
        let (joins, is_animated) = (NeighbourMask::ALL, surface.flows());
        Self { surface: id, overgrowth: None, joins, variant, crosswise, is_animated }
    }

    /// The unit whose middle is `within` from the cell's, if a shore is no nearer than `inset`.
    pub(super) fn texel(
        self,
        library: &ArtLibrary,
        within: Vec2,
        inset: f32,
        frame: u8,
    ) -> Option<Texel> {
        let surface = &library[self.surface];
        let phase = TAU * f32::from(frame) / f32::from(FRAMES);
        let at = self.variant * CELL + (within + HALF).as_ivec2();
        let rounding = if self.overgrowth.is_some() { 14.0 } else { 0.0 };
        let inset = self.joins.inset(within, rounding).min(inset);
        let sample = SurfaceSample { at, inset, crosswise: self.crosswise, phase };
        let ragged = || inset - 6.0 * noise(at, 8, 60) - 2.5 * noise(at, 2, 61) + 1.5;
        let tone = match self.overgrowth.map(|overgrowth| (overgrowth, ragged())) {
            _ if surface.cover && inset < 3.0 => return None,
            Some((overgrowth, ..0.0)) => library[overgrowth].paint(sample),
            Some((_, ..1.6)) => surface.paint(sample).plus(-0.8),
            _ => surface.paint(sample),
        };
        let class = if surface.flows() { Class::Water } else { Class::Ground };
        let glows = surface.is_abyss() || tone.ramp == Ramp::Fire;
        let face = if glows { Face::Glowing } else { Face::Top };
        let z = if surface.cover { 0.25 } else { 0.0 };
        Some(Texel::solid(library.palette.rgb(tone), class, face, z))
    }

    pub fn bake(self, library: &ArtLibrary, lens: Lens, frame: u8) -> BakedSprite {
        // In a large cell, many pixels show one unit.
        let mut known = [None; (CELL * CELL) as usize];
        paint_cell(lens, |within| {
            let corner = floored(within);
            let unit = corner + CELL / 2;
            *known[(unit.y * CELL + unit.x) as usize]
                .get_or_insert_with(|| self.texel(library, corner.as_vec2() + 0.5, f32::MAX, frame))
        })
    }
}

/// A sprite of one level cell. `paint` is given positions from the cell's middle.
pub(super) fn paint_cell(lens: Lens, paint: impl FnMut(Vec2) -> Option<Texel>) -> BakedSprite {
    paint_level(lens, Vec2::splat(HALF), paint)
}

/// A sprite of a level rectangle that reaches `half` from its middle each way.
pub(super) fn paint_level(
    lens: Lens,
    half: Vec2,
    mut paint: impl FnMut(Vec2) -> Option<Texel>,
) -> BakedSprite {
    let reach = half + overlap(lens);
    let bounds = Bounds::of_box(-reach.extend(0.0), reach.extend(0.0), |at| lens.project(at));
    BakedSprite::paint(bounds, |pixel| {
        let at = lens.ground(pixel);
        // A pixel that is right on an edge belongs to one cell, however its place was rounded.
        let is_inside = (at + 1e-3).cmpge(-reach).all() && (at + 1e-3).cmplt(reach).all();
        is_inside.then(|| paint(at.clamp(-half, half - 1e-3)))?
    })
}

/// How far past its cell ground is drawn, in units, so that rounding its place opens no gap.
fn overlap(lens: Lens) -> f32 {
    if lens.tiles_exactly() { 0.0 } else { 0.75 / lens.stretch().min_element() }
}

/// A sprite of one step's height of a cell's `face`. `paint` is given how far along that is from
/// the middle, and the height, which is below 0.
pub(super) fn paint_face(
    lens: Lens,
    face: Face,
    mut paint: impl FnMut(f32, f32) -> Option<Texel>,
) -> BakedSprite {
    let (step, overlap) = (ELEVATION_STEP as f32, overlap(lens));
    let (min, max) = (Vec3::new(-HALF, -HALF, -step), Vec3::new(HALF, HALF, 0.0));
    let bounds = Bounds::of_box(min - overlap, max + overlap, |at| lens.project(at));
    BakedSprite::paint(bounds, |pixel| {
        let ground = lens.ground(pixel);
        let (out, along) =
            if face == Face::Left { (ground.y, ground.x) } else { (ground.x, ground.y) };
        let z = HALF - out;
        let is_inside = (along + z).abs() <= HALF + overlap && (-step - overlap..0.0).contains(&z);
        is_inside.then(|| paint((along + z).clamp(-HALF, HALF), z.max(-step)))?
    })
}

/// One step's height of the face where a cell's ground drops. Its origin is the middle of the
/// cell, at the top of the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cliff {
    pub surface: SurfaceId,
    pub face: Face,
    /// How far into the pattern it is, in cells and in steps.
    pub phase: u8,
    pub tier: u8,
    /// Whether the surface lies right on it.
    pub is_top: bool,
    /// Whether it ends in darkness.
    pub fades: bool,
}

impl Cliff {
    pub fn bake(self, library: &ArtLibrary, lens: Lens) -> BakedSprite {
        let surface = &library[self.surface];
        let (ramp, shade, pattern) = surface.side;
        let step = ELEVATION_STEP as f32;
        paint_face(lens, self.face, |along, z| {
            let sunk = if self.is_top { surface.sink as f32 } else { 0.0 };
            if z >= -sunk {
                return None;
            }
            let along = i32::from(self.phase) % WALL_PERIOD * CELL + (along + HALF) as i32;
            let up = i32::from(self.tier) * ELEVATION_STEP + (z + step) as i32;
            let pattern = if pattern == Pattern::Blocks { Pattern::Bricks } else { pattern };
            let lip = 1.0 + f32::from(surface.creep) * (0.3 + noise(IVec2::new(along, 0), 2, 62));
            let tone = match () {
                () if !self.is_top || -z - sunk > lip => {
                    pattern.apply(ramp.at(shade), IVec2::splat(along).extend(up), self.face)
                }
                () if surface.creep > 0 => surface.tone(),
                () => ramp.at(shade + 1.0),
            };
            let rgb =
                library.palette.rgb(tone.plus(if self.face == Face::Left { 0.0 } else { -0.7 }));
            let dark = if self.fades { (-z / 3.0).floor() * 0.27 } else { 0.0 };
            let rgb = rgb.lerp(library.palette.rgb(Ramp::Night.at(0.5)), dark);
            Some(Texel::solid(rgb, Class::Ground, self.face, z))
        })
    }
}
