//! How figures are drawn between their cells, striding or flapping, and what they shoot.

use std::f32::consts::TAU;

use super::bursts::{Burst, WHITE, dimmed};
use super::lights::Lights;
use crate::catalog::{AnimationClip, ClipTime};
use crate::dungeon::Dungeon;
use crate::grid::Light;
use crate::render::{Figure, Mark, Point, Renderer, Stage};
use crate::world::scripted_actors::ScriptedShot;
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

/// Adds `figures` in their strides, and the scripted actors' `shots`.
pub fn add(
    stage: &mut Stage,
    lights: &mut Lights,
    renderer: &mut Renderer,
    dungeon: &Dungeon,
    figures: impl Iterator<Item = world::Figure>,
    shots: impl Iterator<Item = ScriptedShot>,
    seconds: f32,
) {
    for world::Figure { kind, position, facing, role, flies, .. } in figures {
        let mut actor = Figure::new(kind, feet(renderer, dungeon, position), facing);
        actor.shows_through = role == Role::Player;
        stage.add_figure(in_stride(actor, position, flies, seconds));
    }
    shots.for_each(|shot| add_shot(stage, lights, feet(renderer, dungeon, shot.position), shot));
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
    if flies || position.is_moving() {
        actor.play(AnimationClip::WALK, ClipTime::Seconds(seconds));
    }
    actor
}

/// `ground` is the point under it.
fn add_shot(stage: &mut Stage, lights: &mut Lights, ground: Point, shot: ScriptedShot) {
    let ScriptedShot { position, colour, is_high, spent } = shot;
    let head = Point { z: ground.z + if is_high { HIGH_SHOT } else { LOW_SHOT }, ..ground };
    if let Some(age) = spent {
        return Burst::Sparks(colour).add(stage, lights, head, age, position.progress.into());
    }
    let (east, south) = (position.to.x - position.from.x, position.to.y - position.from.y);
    for step in 0..TRAIL {
        let share = f32::from(step) / f32::from(TRAIL);
        let back = share * 0.6;
        let at = Point { x: head.x - east as f32 * back, y: head.y - south as f32 * back, ..head };
        stage.add_mark(Mark::Glow(at, 9 - step), dimmed(colour, 0.8 - share * 0.6));
    }
    stage.add_mark(Mark::Mote(head, 2), WHITE);
    lights.offer(head, Light::new(colour, 1.2, 56, 0));
}
