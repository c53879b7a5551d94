//! How mobs stand, and how they and fighters turn, strike and flinch.

use rustc_hash::FxHashMap;

use super::effects::{Combatant, Effects};
use super::labels::{Bar, Body, Caption, Labels};
use super::particles::{noise, raised};
use super::selection::Held;
use super::{DrawContext, abilities};
use crate::app::animation::actors;
use crate::app::animation::bursts::Burst;
use crate::app::animation::lights::Lights;
use crate::catalog::{AnimationClip, ClipTime, Facing};
use crate::game::Game;
use crate::game::defense::Mob;
use crate::grid::{Cell, Colour, Direction};
use crate::render::{Figure, Point, Pose, Stage};

/// More than this many in one cell would only hide each other.
const MOST_TO_A_CELL: u8 = 4;
/// With more hurt mobs than this in view, bars would bury the picture. The oldest have them.
const MOST_BARS: usize = 200;
/// How far from the middle of its way a mob may walk, in cells, so that a swarm is no single file.
const SCATTER: f32 = 0.16;
/// How far a blow carries a figure towards its foe, in cells.
const LUNGE: f32 = 0.38;
/// The ticks between two blows at a door.
pub const BATTERING_TICKS: u64 = 45;
/// A mob that takes this many lives always has a bar, and a large one.
const LARGE_MOB_LIVES: u32 = 3;
const SPLINTER: Colour = Colour::from_hex(0xe2b672);
const STRUCK: Colour = Colour::from_hex(0xffb090);

/// `mob` in its stride.
pub fn figure_of(mob: &Mob, context: &mut DrawContext) -> Figure {
    let seed = noise(mob.id.0.into());
    let (seconds, dungeon) = (context.seconds() + seed[2], context.game.dungeon());
    let at = actors::feet(context.renderer, dungeon, mob.position);
    let [east, south] = [seed[0], seed[1]].map(|it| (it * 2.0 - 1.0) * SCATTER);
    let at = Point { x: at.x + east, y: at.y + south, ..at };
    let figure = Figure::new(mob.kind.clone(), at, mob.facing);
    let stands = mob.held || mob.stunned || mob.battering;
    if stands { figure } else { actors::in_stride(figure, mob.position, mob.flies, seconds) }
}

/// The side that is most nearly towards what lies so far to the east and to the south.
pub fn side_towards(east: i32, south: i32) -> Direction {
    match south {
        _ if east > south.abs() => Direction::East,
        _ if -east > south.abs() => Direction::West,
        ..0 => Direction::North,
        _ => Direction::South,
    }
}

/// Turns `figure` towards `point`.
pub fn turn_to(figure: &mut Figure, point: Point) {
    let (east, south) = (point.x - figure.at.x, point.y - figure.at.y);
    figure.facing = side_towards((east * 1000.0) as i32, (south * 1000.0) as i32);
    figure.heading = Some(Facing::towards(east, south));
}

/// `figure` at `age` of a blow at `target`, from 0 to 1. It goes at most `reach` cells that way.
fn strike(figure: &mut Figure, target: Point, reach: f32, age: f32) {
    turn_to(figure, target);
    let (from, out) = (figure.at, (age / 0.2).min((1.0 - age) / 0.8));
    let distance = (target.x - from.x).hypot(target.y - from.y).max(2.0 * LUNGE);
    figure.at = from.towards(Point { z: from.z, ..target }, reach * out / distance);
    figure.pose = if age < 0.65 { Pose::Strike } else { Pose::Rest };
    figure.play(AnimationClip::STRIKE, ClipTime::Share(age));
}

/// Shows on `figure` the blows that `who` has just struck and taken.
pub fn show_blows(figure: &mut Figure, context: &DrawContext, effects: &Effects, who: Combatant) {
    let swing = effects.swing_of(who);
    if let Some(swing) = swing {
        strike(figure, swing.target, if swing.is_shot { 0.0 } else { LUNGE }, swing.age);
    }
    let Some(pain) = effects.flinch_of(who) else { return };
    let back = Cell::default().step(figure.facing.opposite());
    figure.at.x += back.x as f32 * 0.09 * pain;
    figure.at.y += back.y as f32 * 0.09 * pain;
    figure.lift += 2.0 * pain;
    figure.tint = Some((STRUCK, 0.1 + 0.4 * pain));
    // With no clip for it, it walks on.
    let clip =
        context.game.dungeon().catalog().clip_duration(figure.kind.name(), AnimationClip::HIT);
    if clip.is_some() && swing.is_none() {
        figure.play(AnimationClip::HIT, ClipTime::Share(1.0 - pain));
    }
}

/// Adds the mobs in view, and the bars of those that are hurt or in some state.
pub fn add_mobs(
    stage: &mut Stage,
    context: &mut DrawContext,
    labels: &mut Labels,
    lights: &mut Lights,
    effects: &Effects,
) {
    let (game, in_view) = (context.game, context.in_view);
    let (mut crowds, mut holders) = (FxHashMap::<Cell, u8>::default(), FxHashMap::default());
    for fighter in game.fighters() {
        holders.extend(fighter.holding.iter().map(|&mob| (mob, fighter.position)));
    }
    for mob in game.mobs() {
        let definition = &game.config().mobs[mob.mob_type];
        if definition.is_boss() && labels.boss.is_none() {
            labels.boss = Some(mob.clone());
        }
        if !in_view.contains(mob.position.from) {
            continue;
        }
        let crowd = crowds.entry(mob.position.cell()).or_default();
        *crowd = crowd.saturating_add(1);
        let is_large = definition.is_boss() || definition.lives >= LARGE_MOB_LIVES;
        if *crowd > MOST_TO_A_CELL && !is_large {
            continue;
        }
        let mut figure = figure_of(&mob, context);
        let (feet, height) = (figure.at, mob.kind.height() as f32);
        figure.shows_through = game.dungeon().grid().has_storeys();
        abilities::add_conditions(stage, &mut figure, &mob, context.seconds());
        if let Some(&holder) = holders.get(&mob.id) {
            turn_to(&mut figure, context.above(holder.into(), 0.0));
        } else if mob.battering && !mob.stunned {
            let age = (game.ticks() % BATTERING_TICKS) as f32 / BATTERING_TICKS as f32;
            let beyond = Point::above(mob.position.from.step(mob.facing), feet.z);
            strike(&mut figure, beyond, LUNGE / 2.0, age);
            let door = raised(feet.towards(beyond, 0.45), 22.0);
            Burst::Sparks(SPLINTER).add(stage, lights, door, age, game.ticks() / BATTERING_TICKS);
            let (at, text) = (raised(feet, height + 12.0), "Breaking the door".to_owned());
            labels.captions.push(Caption { at, text, colour: abilities::STRIKE });
        }
        show_blows(&mut figure, context, effects, Combatant::Mob(mob.id));
        stage.add_figure(figure);
        let (conditions, is_shielded) = (abilities::conditions(&mob), mob.shield > 0);
        let is_changed = mob.health < mob.full_health || is_shielded || !conditions.is_empty();
        let has_room = labels.bars.len() < MOST_BARS;
        if is_large || is_changed && has_room {
            let [health, shield] =
                [mob.health, mob.shield].map(|it| it as f32 / mob.full_health as f32);
            let at = raised(feet, height + 8.0);
            labels.bars.push(Bar { at, health, shield, is_large, colour: None, conditions });
        }
        let is_shielded = is_shielded && has_room;
        labels.bodies.push(Body { who: Held::Mob(mob.id), feet, height, is_shielded });
    }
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
