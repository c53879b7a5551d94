//! How towers stand: turning, recoiling, silenced, and rising as they are built.

use std::f32::consts::TAU;

use egui_phosphor::regular as icon;

use super::effects::Effects;
use super::figures::side_towards;
use super::labels::{Caption, Labels};
use super::particles::raised;
use super::{DrawContext, abilities, seconds_of};
use crate::app::animation::bursts::dimmed;
use crate::catalog::{AnimationClip, ClipTime, Facing};
use crate::game::Game;
use crate::game::defense::{FixedPoint, Tower};
use crate::grid::{Cell, Colour, Direction};
use crate::render::{Figure, Mark, Point, Pose, Stage};
use crate::world::TICKS_PER_SECOND;

const RECOIL_TICKS: u64 = 9;
const NEW: Colour = Colour::from_hex(0xffd75a);

pub fn add(stage: &mut Stage, context: &mut DrawContext, labels: &mut Labels, effects: &Effects) {
    let (game, in_view) = (context.game, context.in_view);
    for tower in game.towers().filter(|tower| in_view.contains(tower.cell)) {
        let at = context.floor(tower.cell);
        let mut figure = Figure::new(tower.kind.clone(), at, facing(tower.cell, tower.aim));
        if tower.since_firing.is_some_and(|ticks| ticks < RECOIL_TICKS) && game.outcome().is_none()
        {
            figure.pose = Pose::Recoil;
        }
        let middle = FixedPoint::from(tower.cell);
        let [east, south] = [tower.aim.x - middle.x, tower.aim.y - middle.y].map(|it| it as f32);
        figure.heading = ([east, south] != [0.0; 2]).then(|| Facing::towards(east, south));
        let length =
            game.dungeon().catalog().clip_duration(tower.kind.name(), AnimationClip::STRIKE);
        let since = tower.since_firing.map(|ticks| ticks as f32 / TICKS_PER_SECOND as f32);
        let is_striking = |since: &f32| length.is_some_and(|it| *since < it.as_secs_f32());
        if let Some(since) = since.filter(is_striking).filter(|_| game.outcome().is_none()) {
            figure.play(AnimationClip::STRIKE, ClipTime::Seconds(since));
        }
        if tower.silenced > 0 && tower.targeting.is_some() {
            let (top, colour) = (raised(at, tower.kind.height() as f32), abilities::SILENCE);
            figure.tint = Some((colour, 0.5));
            abilities::add_halo(stage, top, colour, context.seconds());
            let text = format!("{} {}", icon::PROHIBIT, seconds_of(tower.silenced));
            labels.captions.push(Caption { at: top, text, colour });
        }
        if let Some(left) = effects.rising_at(tower.cell) {
            // It comes up out of the ground, and overshoots a little.
            figure.lift = -22.0 * left * left + 3.0 * (left * TAU / 2.0).sin();
            figure.tint = Some((NEW, 0.7 * left));
            stage.add_mark(Mark::Glow(raised(at, 16.0), 28), dimmed(NEW, left * 0.5));
        }
        stage.add_figure(figure);
    }
}

/// The side of `cell` that is most nearly towards `aim`.
pub fn facing(cell: Cell, aim: FixedPoint) -> Direction {
    let middle = FixedPoint::from(cell);
    side_towards(aim.x - middle.x, aim.y - middle.y)
}

/// How far above its foot a tower's shots leave it.
pub fn muzzle_height(kind_height: i32) -> f32 {
    kind_height as f32 * 0.68
}

/// Where the shots of `tower` leave it.
pub fn muzzle(tower: &Tower, context: &mut DrawContext) -> Point {
    let (foot, front) = (context.floor(tower.cell), facing(tower.cell, tower.aim));
    let ahead = Point::above(tower.cell.step(front), foot.z);
    Point { z: foot.z + muzzle_height(tower.kind.height()), ..foot.towards(ahead, 0.5) }
}
