//! How figures are drawn between their cells, striding or flapping, and what they shoot.

use std::f32::consts::TAU;

use super::bursts::{Burst, WHITE, dimmed};
use super::lamps::Lamps;
use crate::dungeon::Dungeon;
use crate::grid::Light;
use crate::render::{Figure, Mark, Point, Renderer, Stage};
use crate::world::scripted_actors::Shot;
use crate::world::{self, Position, Role};

const WINGBEATS_PER_SECOND: f32 = 3.5;
/// Above the ground, in units.
const LOW_SHOT: f32 = 20.0;
const HIGH_SHOT: f32 = 34.0;
const TRAIL: u8 = 5;

/// Where the feet of someone at `position` are.
pub fn feet(renderer: &mut Renderer, dungeon: &Dungeon, position: Position) -> Point {
    renderer.walking_point(dungeon, position.from, position.to, position.fraction())
}

pub fn actor(
    renderer: &mut Renderer,
    dungeon: &Dungeon,
    figure: &world::Figure,
    seconds: f32,
) -> Figure {
    let at = feet(renderer, dungeon, figure.position);
    let mut actor = Figure::new(figure.kind.clone(), at, figure.facing);
    actor.shows_through = figure.role == Role::Player;
    in_stride(actor, figure.position, figure.flies, seconds)
}

/// `actor` in the pose of its step, or of its wingbeat.
pub fn in_stride(mut actor: Figure, position: Position, flies: bool, seconds: f32) -> Figure {
    if flies {
        let cycle = (seconds * WINGBEATS_PER_SECOND).fract();
        actor = actor.walking(cycle);
        actor.lift = 2.0 + 2.0 * (cycle * TAU).sin();
    } else if position.is_moving() {
        actor = actor.walking(position.fraction());
    }
    actor
}

/// Draws a scripted actor's shot.
pub fn add_shot(
    stage: &mut Stage,
    lamps: &mut Lamps,
    renderer: &mut Renderer,
    dungeon: &Dungeon,
    shot: Shot,
) {
    let Shot { position, colour, is_high, spent } = shot;
    let mut head = feet(renderer, dungeon, position);
    head.z += if is_high { HIGH_SHOT } else { LOW_SHOT };
    if let Some(age) = spent {
        return Burst::Sparks(colour).add(stage, lamps, head, age, position.progress.into());
    }
    let (east, south) = (position.to.x - position.from.x, position.to.y - position.from.y);
    for step in 0..TRAIL {
        let share = f32::from(step) / f32::from(TRAIL);
        let back = share * 0.6;
        let at = Point { x: head.x - east as f32 * back, y: head.y - south as f32 * back, ..head };
        stage.add_mark(Mark::Glow(at, 9 - step), dimmed(colour, 0.8 - share * 0.6));
    }
    stage.add_mark(Mark::Mote(head, 2), WHITE);
    lamps.offer(head, Light::new(colour, 1.2, 56, 0));
}
