//! Shots in the air: arrows that arc, shells that are lobbed, bolts that streak and balls that hop.

use glam::Vec2;

use super::DrawContext;
use super::abilities::POISON;
use super::towers::muzzle_height;
use crate::app::animation::bursts::dimmed;
use crate::app::animation::lights::Lights;
use crate::game::defense::data::{Missile, TowerDefinition};
use crate::game::defense::{self, Shot};
use crate::grid::{Colour, Light};
use crate::render::{Mark, Point, Stage};

const MOST_DRAWN: usize = 400;
const IRON: Colour = Colour::from_hex(0x8090ac);
const SHAFT: Colour = Colour::from_hex(0xe2b672);
const HEAD: Colour = Colour::from_hex(0xffffff);
const SHADOW: Colour = Colour::from_hex(0x1e1630);
/// How far above the ground a walker and a flyer are struck.
pub const CHEST: f32 = 14.0;
const WINGS: f32 = 34.0;
pub const BALL_HEIGHT: f32 = 6.0;

/// The colour of a tower's shots, flashes and bursts.
pub fn colour_of(definition: &TowerDefinition) -> Colour {
    Colour::from_hex(match definition.missile {
        _ if chills(definition) => 0x50d0ff,
        Missile::Shell => 0xff8830,
        Missile::Ball => 0xb070ff,
        Missile::Bolt => 0xfff0c8,
        _ => 0xffc860,
    })
}

pub fn chills(definition: &TowerDefinition) -> bool {
    definition.levels.iter().any(|level| level.slow > 0)
}

pub fn add(stage: &mut Stage, context: &mut DrawContext, lights: &mut Lights) {
    let (game, in_view) = (context.game, context.in_view);
    for shot in game.shots().filter(|shot| in_view.contains(shot.at.cell())).take(MOST_DRAWN) {
        let definition = &game.config().towers[shot.tower_type];
        let poisons = definition.level(shot.level).is_some_and(|it| it.poison > 0);
        let colour = if poisons { POISON } else { colour_of(definition) };
        let trajectory = Trajectory::of(&shot, context);
        let (head, floor) = (trajectory.behind(0.0), context.above(shot.at, 0.0));
        let is_dart = matches!(shot.missile, Missile::Arrow | Missile::Bolt) && !chills(definition);
        if is_dart {
            let (length, width) = if shot.missile == Missile::Bolt { (16, 2) } else { (10, 1) };
            add_dart(stage, length, width, |cells| trajectory.behind(cells));
            stage.add_mark(Mark::Glow(head, 9), dimmed(colour, 0.5));
        } else {
            stage.add_mark(Mark::Mote(floor, 2), SHADOW);
            for step in (1..6_u8).rev() {
                let (at, fade) = (trajectory.behind(f32::from(step) * 0.11), f32::from(step) / 6.0);
                stage.add_mark(Mark::Glow(at, 9 - step), dimmed(colour, 1.0 - fade * 0.6));
            }
            stage.add_mark(Mark::Glow(head, 16), dimmed(colour, 0.6));
            let body = if shot.missile == Missile::Shell { IRON } else { colour };
            let radius = if shot.missile == Missile::Arrow { 3 } else { 4 };
            stage.add_mark(Mark::Mote(head, radius + u8::from(shot.level >= 2)), body);
        }
        let (strength, radius) = if is_dart { (0.8, 40) } else { (1.5, 56) };
        lights
            .offer(floor, Light::new(colour, strength, radius, (head.z - floor.z).max(8.0) as u8));
    }
}

/// An arrow or a bolt of `length` motes. `behind` says where it was so many cells ago.
pub fn add_dart(stage: &mut Stage, length: u8, width: u8, behind: impl Fn(f32) -> Point) {
    for step in (0..length).rev() {
        let tone = if step < 3 { HEAD } else { SHAFT };
        let width = if step == 1 { width + 1 } else { width };
        stage.add_mark(Mark::Mote(behind(f32::from(step) * 0.04), width.min(2)), tone);
    }
}

/// A shot's line on the ground, and its height along that.
struct Trajectory {
    at: Vec2,
    heading: Vec2,
    /// How far it has come, in cells.
    gone: f32,
    /// In how many cells it gets from `start` to `end`, which are heights.
    span: f32,
    start: f32,
    end: f32,
    /// How far above the straight line it rises.
    arc: f32,
    hops: bool,
}

impl Trajectory {
    fn of(shot: &Shot, context: &mut DrawContext) -> Self {
        let places = [shot.source.into(), shot.at, shot.goal];
        let [source, at, goal] = places.map(|it: defense::FixedPoint| Vec2::from(it.in_cells()));
        // A tower that has been sold leaves its shot in the air.
        let height = context.game.tower(shot.source).map_or(40, |tower| tower.kind.height());
        let start = context.floor(shot.source).z + muzzle_height(height);
        let left = at.distance(goal);
        let gone = match shot.missile {
            Missile::Ball | Missile::Bolt => {
                left * shot.progress / (1.0 - shot.progress).max(0.001)
            }
            _ => source.distance(at),
        };
        let strike = if shot.at_flyer { WINGS } else { CHEST };
        let (span, end, arc) = match shot.missile {
            Missile::Ball => (0.9, context.above(shot.at, BALL_HEIGHT), 4.0),
            Missile::Bolt => (2.0, context.above(shot.at, strike), 0.0),
            Missile::Shell => {
                (gone + left, context.above(shot.goal, 2.0), 16.0 + 12.0 * (gone + left))
            }
            _ => (gone + left, context.above(shot.goal, strike), 4.0 * (gone + left)),
        };
        let heading = (goal - at).try_normalize().unwrap_or((at - source).normalize_or_zero());
        let hops = shot.missile == Missile::Ball;
        Self { at, heading, gone, span: span.max(0.01), start, end: end.z, arc, hops }
    }

    /// Where it was, this many cells ago.
    fn behind(&self, cells: f32) -> Point {
        let cells = cells.min(self.gone);
        let (Vec2 { x, y }, share) =
            (self.at - self.heading * cells, (self.gone - cells) / self.span);
        let leap = if self.hops { share.fract() } else { share.min(1.0) };
        let straight = self.start + (self.end - self.start) * share.min(1.0);
        Point { x, y, z: straight + self.arc * 4.0 * leap * (1.0 - leap) }
    }
}
