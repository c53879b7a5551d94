//! Walls, posts, doors and fixtures on edges that are drawn off the grid.

use glam::{DVec2, Vec2, Vec3};
use smallvec::SmallVec;

use super::curves::units;
use super::sides::{Wall, hides_floor};
use super::{Composer, SpriteOwner, WALL_OWNER};
use crate::catalog::art::ModelId;
use crate::grid::{Cell, Curve, Direction, Element, Part, Place, Side};
use crate::render::Pose;
use crate::render::art::{BentModel, Form, Mount, PosedModel, ShapedSprite, ViewCurve};
use crate::render::projection::{heading, turned};

/// Two walls run on with no post if the cosine of the turn between them is more than this.
const SMOOTH: f64 = 0.9;
/// Nor do their tops differ by more than this.
const LEVEL_TOPS: i32 = 4;
/// A wall that faces the viewer less than this is seen edge-on. A rough one swings further.
const EDGE_ON: f32 = 0.02;
const ROUGH_EDGE_ON: f32 = 0.45;
/// Turned models are baked at multiples of this many degrees.
const TURN_STEP: f32 = 5.0;

/// A wall or a door that leaves a corner.
struct Arm {
    curve: Curve,
    /// How high its wall is. A door has none.
    top: Option<i32>,
}

impl Composer<'_> {
    /// The cell behind `curve`, which is on `side`, and the one in front of it. A wall that is
    /// seen edge-on hides neither, so it is taken the way that leaves it standing.
    pub(super) fn behind_and_before_curve(&self, side: Side, curve: Curve) -> (Cell, Cell) {
        let edge_on = if curve.ripple == 0.0 { EDGE_ON } else { ROUGH_EDGE_ON };
        let ground = |cell| self.grid.block(cell).ground_traits();
        let is_behind = match self.frontality(curve) {
            frontality if frontality.abs() > edge_on => frontality > 0.0,
            _ => !hides_floor(ground(side.cell), ground(side.beyond())),
        };
        if is_behind { (side.cell, side.beyond()) } else { (side.beyond(), side.cell) }
    }

    /// Adds `wall` along `curve`, with its footing.
    pub(super) fn bent_wall(&mut self, wall: Wall, model: ModelId, side: Side, curve: Curve) {
        let curve = if self.frontality(curve) > 0.0 { curve.reversed() } else { curve };
        let phase = Mount::phase(self.phase(side, curve));
        let is_slanted = curve.chord().abs().min_element() > 1e-6;
        let (curve, origin) = if is_slanted && curve.is_straight() {
            ViewCurve::between_pixels(curve, self.projection)
        } else {
            let origin = units(Curve::of(side).point(0.5));
            (ViewCurve::new(curve, origin, self.projection), origin)
        };
        let (facing, mount) = (Direction::South, Mount::Wall(phase));
        let posed = PosedModel { model, pose: wall.pose(), facing, mount, doused: wall.doused };
        let owner = SpriteOwner::shared(wall.place, WALL_OWNER);
        self.bent_model(
            BentModel { posed, curve, cells: 1 },
            origin.extend(wall.foot as f32),
            owner,
        );

        let lowest = self.drawn_height(side.cell).min(self.drawn_height(side.beyond()));
        let posed = PosedModel { pose: Pose::Rest, mount: Mount::Footing(phase), ..posed };
        let footing = self.art.shaped(ShapedSprite::Bent(BentModel { posed, curve, cells: 1 }));
        self.footing(model, footing, wall, origin, lowest);
    }

    /// How far into its pattern the wall along `curve` is. Edges are counted along the steps that
    /// it stands on, so that the pattern runs on from one to the next.
    pub(super) fn phase(&self, side: Side, curve: Curve) -> i32 {
        let way =
            if self.frontality(curve) > 0.0 { -curve.chord() } else { curve.chord() }.signum();
        let start = side.corners().map(|it| it.corner().dot(way) as i32).into_iter().min();
        // Rock has no courses to keep, and fewer phases are fewer sprites.
        if curve.ripple == 0.0 { start.unwrap_or(0) } else { 0 }
    }

    /// Adds the door at `place`, if it is a model and off the grid.
    pub(super) fn bent_door(&mut self, place: Place, door: &Element, foot: i32) -> Option<()> {
        let side = Side::of(place).filter(|_| self.curves.are_near)?;
        let Form::Model(model) = self.art.appearance(door.kind()).form else { return None };
        let cells = door.kind().footprint().across;
        let (doorway, square) = (self.contours().doorway(side, cells), Curve::of(side));
        if door.part() != Part::ANCHOR
            || doorway.ends == [square.ends[0], square.point(cells.into())]
        {
            return None;
        }
        let origin = units(square.point(0.5));
        let curve = ViewCurve::new(doorway, origin, self.projection);
        let is_open = door.is_open() && self.library[model].has_pose(Pose::Open);
        let pose = if is_open { Pose::Open } else { Pose::Rest };
        let (facing, doused) = (Direction::South, door.properties().doused);
        let posed = PosedModel { model, pose, facing, mount: Mount::Door, doused };
        let at = origin.extend(foot as f32);
        self.bent_model(BentModel { posed, curve, cells }, at, SpriteOwner::unique(place));
        Some(())
    }

    fn bent_model(&mut self, bent: BentModel, at: Vec3, owner: SpriteOwner) {
        let key = self.art.shaped(ShapedSprite::Bent(bent));
        self.solid(key, at, owner);
        if !self.art.flames(self.projection.lens, bent.posed).is_empty() {
            self.flames(
                &bent.flames(&self.library[bent.posed.model], self.projection.lens),
                at,
                owner,
            );
        }
    }

    /// Adds a fixture whose back is `at`, on the inside of `curve`.
    pub(super) fn turned_fixture(
        &mut self,
        posed: PosedModel,
        curve: Curve,
        at: Vec3,
        owner: SpriteOwner,
    ) {
        let (facing, degrees) = self.nearest_facing(-curve.out());
        let posed = PosedModel { facing, ..posed };
        let key = self.art.shaped(ShapedSprite::Turned(posed, degrees));
        self.solid(key, at, owner);
        let flames = posed.flames(&self.library[posed.model], self.projection.lens, degrees);
        self.flames(&flames, at, owner);
    }

    /// The facing in view space that is nearest to `way`, and the turn from it to that.
    fn nearest_facing(&self, way: DVec2) -> (Direction, i8) {
        let way = turned(way.as_vec2(), self.projection.turns);
        let angle = |facing: Direction| heading(facing).as_vec2().angle_to(way).to_degrees();
        let nearest =
            Direction::ALL.into_iter().min_by(|a, b| angle(*a).abs().total_cmp(&angle(*b).abs()));
        let facing = nearest.unwrap_or_default();
        (facing, ((angle(facing) / TURN_STEP).round() * TURN_STEP) as i8)
    }

    /// For the north-west corner of `cell`, if a wall or a door that ends there is off the grid:
    /// where its post stands and how it is turned, unless the walls run on without one.
    pub(super) fn bent_post(&mut self, cell: Cell, top: i32) -> Option<Option<(Vec2, i8)>> {
        self.curves.are_near.then_some(())?;
        let sides = Side::leaving(cell).into_iter().filter(|&side| self.grid.can_bend(side));
        let sides = SmallVec::<[_; 4]>::from_iter(sides);
        let shaped = sides.iter().find_map(|&side| self.curve(side))?;
        let arms = SmallVec::<[_; 4]>::from_iter(sides.iter().map(|&side| {
            let walls = [side, side.flipped()].map(|it| self.wall(it.cell, it.direction));
            let top = walls.into_iter().flatten().map(Wall::top).max();
            Arm { curve: self.curve(side).unwrap_or(Curve::of(side)), top }
        }));
        let is_high = |own: Option<i32>| own.is_none_or(|own| top - own <= LEVEL_TOPS);
        let runs_on = |(a, b): (&Arm, &Arm)| {
            let is_door = a.top.is_none() || b.top.is_none();
            let smooth = if is_door { SMOOTH * SMOOTH } else { SMOOTH };
            -a.curve.tangent(0.0).dot(b.curve.tangent(0.0)) > smooth
                && is_high(a.top)
                && is_high(b.top)
        };
        if arms.iter().flat_map(|a| arms.iter().map(move |b| (a, b))).any(runs_on) {
            return Some(None);
        }
        // It lines up with a straight wall, if one ends there.
        let is_square = arms.iter().any(|arm| arm.curve.tangent(0.0).abs().min_element() < 1e-6);
        let degrees = if is_square { 0 } else { self.nearest_facing(shaped.tangent(0.0)).1 };
        Some(Some((units(self.contours().corner(cell)), degrees)))
    }
}
