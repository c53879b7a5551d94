//! Bakes the part of a roof that is over one square of the map.

mod covering;
mod parapet;

use glam::{IVec2, IVec3, Vec2, Vec3};

use super::model::{BoxOperation, Material};
use super::{BakedSprite, Face, Texel};
use crate::catalog::art::{ArtLibrary, Class, ModelId, Pattern, Pose, Ramp};
use crate::catalog::{RoofCovering, RoofLook};
use crate::grid::STOREY_HEIGHT;
use crate::render::projection::{Bounds, CELL, Lens};
use crate::render::roof::{EAVES_HEIGHT, Infill, RoofShape, RoofSurface, Segment};

pub use parapet::Parapet;

const HALF: f32 = CELL as f32 / 2.0;
/// A little more than from the middle of a square to its side, and to its corner.
const TO_SIDE: i32 = CELL / 2 + 4;
const TO_CORNER: f32 = 28.0;
/// Textures repeat along an eave or a gable after this many units.
const PERIOD: i32 = 3 * CELL;
/// Near the middle of a square, and on no line between whole units that an edge is likely to take.
const INNER_POINT: Vec2 = Vec2::new(0.371, 0.137);

/// All that shows of a roof in one square, in view space from the middle of that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoofPiece {
    look: RoofLook,
    surface: RoofSurface,
    edges: Vec<Segment>,
    /// How many of the roof's loops go round [`INNER_POINT`].
    winding: i32,
    infills: Vec<Infill>,
    /// The wall that they go on from.
    wall: Option<ModelId>,
    /// Tells level squares apart.
    variant: u8,
}

impl RoofPiece {
    /// The part of `shape` over the square whose middle is `origin`, if there is any.
    pub fn new(
        shape: &RoofShape,
        (look, wall): (RoofLook, Option<ModelId>),
        origin: IVec2,
        turns: i32,
    ) -> Option<Self> {
        let seen = |segment: &Segment| segment.seen_from(origin, turns);
        let is_near = |segment: &Segment| {
            let (min, max) = (segment.from.min(segment.to), segment.from.max(segment.to));
            min.max(-max).max_element() <= TO_SIDE
        };
        let edges = shape.edges.iter().map(seen);
        let far =
            INNER_POINT.with_x(-((shape.area.width() + shape.area.height() + 4) * CELL) as f32);
        let winding = edges.clone().map(|edge| edge.crossing(far, INNER_POINT)).sum();
        let edges = Vec::from_iter(edges.filter(is_near).map(|it| it.trimmed(TO_SIDE, 1)));
        if winding <= 0 && edges.is_empty() {
            return None;
        }
        let infills = shape.infills.iter().map(|it| Infill { face: seen(&it.face), ..*it });
        let infills = infills.filter(|it| is_near(&it.face) && faces_viewer(it.face));
        let infills = Vec::from_iter(
            infills.map(|it| Infill { face: it.face.trimmed(TO_SIDE, PERIOD), ..it }),
        );
        let surface = match shape.surface {
            RoofSurface::Slopes { ref eaves, pitch, top } => {
                let reach = f32::from(top) * CELL as f32 / f32::from(pitch.max(1));
                RoofSurface::Slopes { eaves: nearest(eaves.iter().map(seen), reach), pitch, top }
            }
            RoofSurface::Cone { centre, radii, top } => {
                let Segment { from, to } = seen(&Segment { from: centre, to: centre + radii });
                RoofSurface::Cone { centre: from, radii: (to - from).abs(), top }
            }
        };
        let is_level = matches!(&surface, RoofSurface::Slopes { eaves, .. } if eaves.is_empty());
        let variant = if is_level { super::hash(origin, 0) as u8 % 4 } else { 0 };
        let wall = wall.filter(|_| !infills.is_empty());
        Some(Self { look, surface, edges, winding, infills, wall, variant })
    }

    pub fn bake(&self, library: &ArtLibrary, lens: Lens) -> BakedSprite {
        let heights = || samples().map(|at| self.height(at));
        let feet = self.infills.iter().map(|infill| infill.foot as f32);
        let low = heights().chain(feet).fold(f32::MAX, f32::min) - 20.0;
        let high = heights().fold(0.0, f32::max) + 12.0;
        // Pieces overlap, so that rounding opens no gap between them.
        let reach =
            HALF + if lens.tiles_exactly() { 0.1 } else { 1.0 / lens.stretch().min_element() };
        let reach = reach.min(TO_SIDE as f32);
        let (min, max) = (Vec2::splat(-reach).extend(low), Vec2::splat(reach).extend(high));
        let wall = wall_material(library, self.wall);
        BakedSprite::paint(Bounds::of_box(min, max, |at| lens.project(at)), |pixel| {
            let ground = lens.ground(pixel);
            if lens.is_top_down() {
                return self.covers(ground).then(|| self.surface_texel(ground, lens));
            }
            // The line of sight is at `ground + z` at each height `z`.
            let lowest = low.max(-reach - ground.min_element());
            let highest = high.min(reach - ground.max_element());
            let within = |z: &f32| (lowest..=highest).contains(z);
            let surface = self.surface_hit(ground, lowest, highest);
            let surface = surface.map(|z| self.surface_texel(ground + z, lens));
            let edges = self.edges.iter().filter_map(|&edge| {
                self.fascia_texel(library, edge, ground, meeting(edge, ground).filter(within)?)
            });
            let infills = self.infills.iter().filter_map(|infill| {
                let z = meeting(infill.face, ground).filter(within)?;
                let depth = self.height(ground + z) - self.thickness() - z;
                (z >= infill.foot as f32 && depth >= 0.0).then(|| {
                    infill_texel(library, wall, infill.face, (ground + z).extend(z), depth)
                })
            });
            surface.into_iter().chain(edges).chain(infills).max_by_key(|texel| texel.height)
        })
    }

    fn height(&self, at: Vec2) -> f32 {
        EAVES_HEIGHT + self.surface.height(at)
    }

    fn thickness(&self) -> f32 {
        if self.look.covering == RoofCovering::Thatch { 7.0 } else { 5.0 }
    }

    fn covers(&self, at: Vec2) -> bool {
        self.winding + self.edges.iter().map(|it| it.crossing(INNER_POINT, at)).sum::<i32>() > 0
    }

    /// The height at which a line of sight first goes down through the surface.
    fn surface_hit(&self, ground: Vec2, lowest: f32, highest: f32) -> Option<f32> {
        let clearance = |z: f32| (z, z - self.height(ground + z));
        let root = |above: (f32, f32), below: (f32, f32)| {
            above.0 + (below.0 - above.0) * above.1 / (above.1 - below.1)
        };
        let mut above = clearance(highest);
        while above.0 > lowest {
            let below = clearance((above.0 - 4.0).max(lowest));
            if above.1 > 0.0 && below.1 <= 0.0 {
                let (mut upper, mut lower) = (above, below);
                for _ in 0..3 {
                    let between = clearance(upper.0.midpoint(lower.0));
                    *(if between.1 > 0.0 { &mut upper } else { &mut lower }) = between;
                }
                let z = root(upper, lower);
                if self.covers(ground + z) {
                    return Some(z);
                }
            }
            above = below;
        }
        None
    }

    fn surface_texel(&self, at: Vec2, lens: Lens) -> Texel {
        let is_rim = self.edges.iter().any(|edge| edge.distance(at) < 1.5);
        let shade = covering::shade(&self.surface, self.look.covering, at, self.variant, lens);
        let shade = match is_rim {
            true if lens.is_top_down() => -1.6,
            true => shade.max(0.0) + 0.5,
            false => shade,
        };
        let rgb = covering::rgb(self.look.colour, shade);
        Texel::solid(rgb, Class::Prop, Face::Top, self.height(at))
    }

    /// The thickness of the covering at its `edge`, and the board under that.
    fn fascia_texel(
        &self,
        library: &ArtLibrary,
        edge: Segment,
        ground: Vec2,
        z: f32,
    ) -> Option<Texel> {
        let depth = self.height(ground + z) - z;
        (0.0..=self.thickness()).contains(&depth).then(|| {
            let (face, lighter) = facing(edge);
            let rgb = match self.look.covering {
                RoofCovering::Thatch => {
                    let straw = super::noise::spread((ground + z).floor().as_ivec2() & 31, 1);
                    covering::rgb(self.look.colour, lighter - 0.4 - depth * 0.1 + 0.3 * straw)
                }
                _ if depth < 1.8 => covering::rgb(self.look.colour, lighter - 0.8),
                _ => library.palette.rgb(Ramp::Wood.at(2.2 + lighter * 0.8)),
            };
            Texel::solid(rgb, Class::Prop, face, z)
        })
    }
}

/// Points all over a square, 8 units apart.
fn samples() -> impl Iterator<Item = Vec2> {
    (0..25).map(|nth| IVec2::new(nth % 5, nth / 5).as_vec2() * 8.0 - HALF)
}

/// Those of `eaves` that are the nearest somewhere in the square, or nearly, and within `reach`.
fn nearest(eaves: impl Iterator<Item = Segment> + Clone, reach: f32) -> Vec<Segment> {
    const MARGIN: f32 = 7.0;
    let least = eaves.clone().map(|eave| eave.distance(Vec2::ZERO)).fold(reach, f32::min);
    let near =
        Vec::from_iter(eaves.filter(|it| it.distance(Vec2::ZERO) <= least + 2.0 * TO_CORNER));
    let limits =
        Vec::from_iter(samples().map(|at| {
            (at, near.iter().map(|eave| eave.distance(at)).fold(reach, f32::min) + MARGIN)
        }));
    let kept =
        near.into_iter().filter(|it| limits.iter().any(|&(at, most)| it.distance(at) <= most));
    kept.map(|eave| eave.trimmed(TO_SIDE, PERIOD)).collect()
}

fn faces_viewer(segment: Segment) -> bool {
    segment.tangent().perp().element_sum() < -0.01
}

/// The height at which the line of sight through `ground` meets the outer face on `segment`.
fn meeting(segment: Segment, ground: Vec2) -> Option<f32> {
    let z = -segment.local(ground).y / segment.tangent().perp().element_sum();
    let along = segment.local(ground + z).x;
    (faces_viewer(segment) && (-0.3..=segment.length() + 0.3).contains(&along)).then_some(z)
}

/// The way that the outer face on `segment` looks, and how much lighter that makes it.
fn facing(segment: Segment) -> (Face, f32) {
    upright(-segment.tangent().perp())
}

fn upright(normal: Vec2) -> (Face, f32) {
    let face = if normal.x > normal.y { Face::Right } else { Face::Left };
    (face, -0.45 * (1.0 + (normal.x - normal.y).clamp(-1.0, 1.0)))
}

/// What the upper part of `wall` is built of. With no wall, a gable is boarded.
fn wall_material(library: &ArtLibrary, wall: Option<ModelId>) -> Material {
    let boxes = wall.into_iter().flat_map(|wall| library[wall].boxes(Pose::Rest));
    let mut upper = boxes.filter(|it| (it.min.z..it.max.z).contains(&(STOREY_HEIGHT * 2 / 3)));
    let filling = upper.find_map(|it| match it.operation {
        BoxOperation::Fill(material) => Some(material),
        _ => None,
    });
    filling.unwrap_or(Material { tone: Ramp::Wood.at(2.8), pattern: Pattern::Boards, glows: false })
}

/// A gable's wall `at` a point that is `depth` below the roof. Plaster is framed with timber.
fn infill_texel(
    library: &ArtLibrary,
    wall: Material,
    face: Segment,
    at: Vec3,
    depth: f32,
) -> Texel {
    let along = face.local(at.truncate()).x.floor() as i32 - 3;
    let up = at.z.floor() as i32 + STOREY_HEIGHT;
    let is_beam = (along + 1).rem_euclid(16) < 2 || (up - STOREY_HEIGHT).rem_euclid(24) >= 22;
    let tone = match wall.pattern {
        Pattern::Plain if is_beam => Ramp::Wood.at(1.6),
        pattern => pattern.apply(wall.tone, IVec3::new(along, along, up), Face::Left),
    };
    let (face, lighter) = facing(face);
    let shadow = match depth {
        ..9.0 => 0.62,
        ..13.0 => 0.8,
        _ => 1.0,
    };
    Texel::solid(library.palette.rgb(tone.plus(lighter)) * shadow, Class::Wall, face, at.z)
}
