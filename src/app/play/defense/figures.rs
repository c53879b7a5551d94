//! How mobs and towers stand: striding, flinching, turning and recoiling.

use std::f32::consts::TAU;

use rustc_hash::FxHashMap;

use super::DrawContext;
use super::effects::Effects;
use super::labels::Bar;
use crate::app::animation::actors;
use crate::app::animation::bursts::dimmed;
use crate::app::animation::lights::Lights;
use crate::catalog::{AnimationClip, ClipTime, Facing};
use crate::game::Game;
use crate::game::defense::{self, Mob, Tower};
use crate::grid::{Cell, Colour, Direction};
use crate::random::scramble;
use crate::render::{Figure, Mark, Point, Pose, Stage};
use crate::world::TICKS_PER_SECOND;

/// More than this many in one cell would only hide each other.
const MOST_TO_A_CELL: u8 = 4;
/// With more hurt mobs than this in view, bars would bury the picture. The oldest have them.
const MOST_BARS: usize = 200;
/// How far from the middle of its way a mob may walk, in cells, so that a swarm is no single file.
const SCATTER: f32 = 0.16;
const RECOIL_TICKS: u64 = 9;
const FROZEN: Colour = Colour::from_hex(0x48b0ff);
const STRUCK: Colour = Colour::from_hex(0xffb090);
const PIP: Colour = Colour::from_hex(0xffd75a);

/// `mob` in its stride.
pub fn figure_of(mob: &Mob, context: &mut DrawContext) -> Figure {
    let seed = scramble(mob.id.0.into()).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
    let (seconds, dungeon) = (context.seconds() + seed[2], context.game.dungeon());
    let at = actors::feet(context.renderer, dungeon, mob.position);
    let [east, south] = [seed[0], seed[1]].map(|it| (it * 2.0 - 1.0) * SCATTER);
    let at = Point { x: at.x + east, y: at.y + south, ..at };
    let figure = Figure::new(mob.kind.clone(), at, mob.facing);
    actors::in_stride(figure, mob.position, mob.flies, seconds)
}

/// Adds the mobs in view, and returns the bars of those that are hurt.
pub fn add_mobs(stage: &mut Stage, context: &mut DrawContext, effects: &Effects) -> Vec<Bar> {
    let (game, in_view) = (context.game, context.in_view);
    let (mut crowds, mut bars) = (FxHashMap::<Cell, u8>::default(), Vec::new());
    for mob in game.mobs().filter(|mob| in_view.contains(mob.position.from)) {
        let crowd = crowds.entry(mob.position.cell()).or_default();
        *crowd = crowd.saturating_add(1);
        let is_boss = game.config().mobs[mob.mob_type].lives > 1;
        if *crowd > MOST_TO_A_CELL && !is_boss {
            continue;
        }
        let mut figure = figure_of(&mob, context);
        figure.shows_through = game.dungeon().grid().has_storeys();
        figure.tint = mob.slowed.then_some((FROZEN, 0.35));
        if let Some(pain) = effects.flinch_of(mob.id) {
            let back = Cell::default().step(mob.facing.opposite());
            figure.at.x += back.x as f32 * 0.09 * pain;
            figure.at.y += back.y as f32 * 0.09 * pain;
            figure.lift += 2.0 * pain;
            figure.tint = Some((STRUCK, 0.1 + 0.4 * pain));
            // With no clip for it, it walks on.
            if game.dungeon().catalog().clip_duration(mob.kind.name(), AnimationClip::HIT).is_some()
            {
                figure.play(AnimationClip::HIT, ClipTime::Share(1.0 - pain));
            }
        }
        if is_boss || mob.health < mob.full_health && bars.len() < MOST_BARS {
            let at = Point { z: figure.at.z + mob.kind.height() as f32 + 8.0, ..figure.at };
            bars.push(Bar { at, share: mob.health as f32 / mob.full_health as f32, is_boss });
        }
        stage.add_figure(figure);
    }
    bars
}

pub fn add_towers(stage: &mut Stage, context: &mut DrawContext, effects: &Effects) {
    let (game, in_view) = (context.game, context.in_view);
    for tower in game.towers().filter(|tower| in_view.contains(tower.cell)) {
        let at = context.floor(tower.cell);
        let mut figure = Figure::new(tower.kind.clone(), at, facing(tower.cell, tower.aim));
        if tower.since_firing.is_some_and(|ticks| ticks < RECOIL_TICKS) && game.outcome().is_none()
        {
            figure.pose = Pose::Recoil;
        }
        let middle = defense::FixedPoint::from(tower.cell);
        let [east, south] = [tower.aim.x - middle.x, tower.aim.y - middle.y].map(|it| it as f32);
        figure.heading = ([east, south] != [0.0; 2]).then(|| Facing::towards(east, south));
        let length =
            game.dungeon().catalog().clip_duration(tower.kind.name(), AnimationClip::STRIKE);
        let since = tower.since_firing.map(|ticks| ticks as f32 / TICKS_PER_SECOND as f32);
        let is_striking = |since: &f32| length.is_some_and(|it| *since < it.as_secs_f32());
        if let Some(since) = since.filter(is_striking).filter(|_| game.outcome().is_none()) {
            figure.play(AnimationClip::STRIKE, ClipTime::Seconds(since));
        }
        if let Some(left) = effects.rising_at(tower.cell) {
            // It comes up out of the ground, and overshoots a little.
            figure.lift = -22.0 * left * left + 3.0 * (left * TAU / 2.0).sin();
            figure.tint = Some((PIP, 0.7 * left));
            stage.add_mark(Mark::Glow(Point { z: at.z + 16.0, ..at }, 28), dimmed(PIP, left * 0.5));
        }
        stage.add_figure(figure);
    }
}

/// The side of `cell` that is most nearly towards `aim`.
pub fn facing(cell: Cell, aim: defense::FixedPoint) -> Direction {
    let middle = defense::FixedPoint::from(cell);
    match (aim.x - middle.x, aim.y - middle.y) {
        (east, south) if east > south.abs() => Direction::East,
        (east, south) if -east > south.abs() => Direction::West,
        (_, ..0) => Direction::North,
        _ => Direction::South,
    }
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

/// The scripted actors, who look on.
pub fn add_scripted_actors(stage: &mut Stage, context: &mut DrawContext, lights: &mut Lights) {
    let (game, seconds, in_view) = (context.game, context.seconds(), context.in_view);
    let (dungeon, tick, scripted) = (game.dungeon(), game.ticks(), &game.scripted_actors);
    let figures = scripted.figures(tick).filter(|it| in_view.contains(it.position.from));
    let shots =
        scripted.shots(dungeon.grid(), tick).filter(|it| in_view.contains(it.position.from));
    actors::add(stage, lights, context.renderer, dungeon, figures, shots, seconds);
}
