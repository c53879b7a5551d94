//! How scripted actors and their shots are drawn.

use super::actors;
use super::bursts::{Burst, WHITE, dimmed};
use super::lamps::Lamps;
use crate::dungeon::Dungeon;
use crate::grid::Light;
use crate::render::{Mark, Point, Renderer, Stage};
use crate::world::scripted_actors::Shot;

/// Above the ground, in units.
const LOW_SHOT: f32 = 20.0;
const HIGH_SHOT: f32 = 34.0;
const TRAIL: u8 = 5;

pub fn add_shot(
    stage: &mut Stage,
    lamps: &mut Lamps,
    renderer: &mut Renderer,
    dungeon: &Dungeon,
    shot: Shot,
) {
    let Shot { position, colour, is_high, spent } = shot;
    let mut head = actors::feet(renderer, dungeon, position);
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
