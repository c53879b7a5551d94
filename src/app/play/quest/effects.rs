//! What goes with the animations in the world: sparks, shots, spells and abilities.

use super::animator::EventAnimator;
use super::poses::ActorPoses;
use super::timing::{FLIGHT_SECONDS, IMPACT_SECONDS};
use crate::app::animation::bursts::{Burst, dimmed};
use crate::app::animation::lights::Lights;
use crate::game::quest::Event;
use crate::game::quest::data::{AbilityEffect, Effect, Shape};
use crate::grid::{Cell, Colour, Light};
use crate::render::{Mark, Point, Stage};
use crate::sight::Visibility;

const SPARK: Colour = Colour::from_hex(0xfff4b0);
const BLOOD: Colour = Colour::from_hex(0xff5a4a);
const GOLD: Colour = Colour::from_hex(0xffd75a);
const MAGIC: Colour = Colour::from_hex(0xa878f4);
const DUST: Colour = Colour::from_hex(0xb8b0d0);
const HEALING: Colour = Colour::from_hex(0x8cf0a0);
const SHIELD: Colour = Colour::from_hex(0x78c8ff);
const SHAFT: Colour = Colour::from_hex(0xc89050);
/// How long an ability takes to spread by one cell.
const SPREAD_SECONDS: f32 = 0.05;

pub fn add_to(stage: &mut Stage, animator: &EventAnimator, poses: &ActorPoses) {
    let mut lights = Lights::default();
    for view in animator.on_board().filter(|it| it.is_braced || it.conditions.shield > 0) {
        let colour = dimmed(if view.is_braced { GOLD } else { SHIELD }, 0.4);
        poses
            .on(view.id, 0.5)
            .into_iter()
            .for_each(|at| stage.add_mark(Mark::Glow(at, 28), colour));
    }
    for (event, age, share) in animator.playing() {
        let mut spray =
            |at, colour| burst(stage, &mut lights, Burst::Sparks(colour), at, age / 2.0);
        match *event {
            Event::Wounded { who, .. } => spray(poses.on(who, 0.6), BLOOD),
            Event::Teleported { from, to, .. } => {
                [from, to].into_iter().for_each(|end| spray(Some(animator.above(end, 16.0)), MAGIC))
            }
            Event::Healed { who, .. } => spray(poses.on(who, 0.5), HEALING),
            Event::TrapSprung { cell, .. } | Event::Fell { cell, .. } => {
                spray(Some(animator.above(cell, 6.0)), DUST)
            }
            Event::GoldFound { cell, .. }
            | Event::ItemFound { cell, .. }
            | Event::KeyFound { cell, .. }
            | Event::SecretFound { cell, .. } => spray(Some(animator.above(cell, 16.0)), GOLD),
            Event::Affected { who, effect } => spray(poses.on(who, 0.7), colour_of(effect)),
            Event::Absorbed { who, .. } => spray(poses.on(who, 0.6), SHIELD),
            Event::Interrupted { who, .. } => spray(poses.on(who, 0.9), SPARK),
            Event::Announced { who, .. } | Event::PhaseBegan { who, .. } => {
                let radius = if let Event::Announced { .. } = event { 0.8 } else { 2.2 };
                burst(
                    stage,
                    &mut lights,
                    Burst::Blast(BLOOD, radius),
                    poses.on(who, 0.1),
                    age * 0.6,
                );
            }
            Event::AbilityUsed { who, ref effect, ref cells, .. } => {
                let Some(from) = poses.on(who, 0.6) else { continue };
                ability(stage, &mut lights, animator, (effect, cells), from, age);
            }
            Event::Searched { who, ref cells } => {
                let Some(from) = poses.on(who, 0.0) else { continue };
                let is_on_ripple = |cell: &&Cell| {
                    let at = Point::above(**cell, 0.0);
                    ((at.x - from.x).hypot(at.y - from.y) - share * 9.0).abs() < 1.0
                };
                let known =
                    cells.iter().filter(|&&it| animator.discovery.at(it) != Visibility::Unseen);
                known.filter(is_on_ripple).for_each(|&it| stage.add_mark(Mark::Fill(it), SPARK));
            }
            Event::Cast { who, target, effect, .. } => {
                let Some((from, to)) = poses.on(who, 0.8).zip(poses.on(target, 0.5)) else {
                    continue;
                };
                let (colour, radius) =
                    (colour_of(effect), if let Effect::Blast(_) = effect { 1.5 } else { 0.6 });
                bolt(stage, from, to, age / FLIGHT_SECONDS, colour);
                let landed = (age - FLIGHT_SECONDS) * 0.7;
                let blast = Burst::Blast(colour, radius);
                burst(stage, &mut lights, blast, poses.on(target, 0.1), landed);
            }
            Event::Struck { who, target, .. } => {
                let Some((from, to)) = poses.on(who, 0.5).zip(poses.on(target, 0.6)) else {
                    continue;
                };
                if age < IMPACT_SECONDS && is_shot(animator, event) {
                    arrow(stage, from, to, age / IMPACT_SECONDS);
                }
                burst(stage, &mut lights, Burst::Sparks(SPARK), Some(to), age - IMPACT_SECONDS);
            }
            _ => {}
        }
    }
    lights.add_to(stage);
}

/// Whether `event` is an attack from a distance that belongs to no spell or ability.
pub fn is_shot(animator: &EventAnimator, event: &Event) -> bool {
    let Event::Struck { who, target, .. } = *event else { return false };
    let is_magic = |(other, ..): (&Event, f32, f32)| match *other {
        Event::Cast { who: user, .. } => user == who,
        Event::AbilityUsed { who: user, effect: AbilityEffect::Cast(_, ref effects), .. } => {
            user == who
                && effects.iter().any(|it| matches!(it, Effect::Strike(_) | Effect::Blast(_)))
        }
        _ => false,
    };
    let ends = animator.actor_view(who).zip(animator.actor_view(target));
    ends.is_some_and(|(a, b)| a.cell.x.abs_diff(b.cell.x).max(a.cell.y.abs_diff(b.cell.y)) > 1)
        && !animator.playing().any(is_magic)
}

/// An `effect` on its `cells`, `age` seconds after it was used `from` there. It is thrown at them or
/// spreads to them, and each flares as it arrives.
fn ability(
    stage: &mut Stage,
    lights: &mut Lights,
    animator: &EventAnimator,
    (effect, cells): (&AbilityEffect, &[Cell]),
    from: Point,
    age: f32,
) {
    let (colour, is_thrown) = match effect {
        AbilityEffect::Summon(..) => (MAGIC, false),
        AbilityEffect::Cast(shape, effects) => (
            effects.first().map_or(MAGIC, |&it| colour_of(it)),
            matches!(shape, Shape::One(2..) | Shape::Burst { .. }),
        ),
    };
    let middle = cells.get(cells.len() / 2).map(|&it| animator.above(it, 12.0));
    if let Some(to) = middle.filter(|_| is_thrown) {
        bolt(stage, from, to, age / FLIGHT_SECONDS, colour);
    }
    for &cell in cells {
        let at = animator.above(cell, 4.0);
        let spread = IMPACT_SECONDS + (at.x - from.x).hypot(at.y - from.y) * SPREAD_SECONDS;
        let since = age - if is_thrown { FLIGHT_SECONDS } else { spread };
        if (0.0..0.45).contains(&since) {
            stage.add_mark(Mark::Fill(cell), colour);
        }
        // The light of every cell together would wash the picture out.
        let lights = if Some(&cell) == cells.get(cells.len() / 2) {
            &mut *lights
        } else {
            &mut Lights::default()
        };
        burst(stage, lights, Burst::Blast(dimmed(colour, 0.8), 0.4), Some(at), since * 0.8);
    }
}

/// A shot on its way, of which it has `flown` a share.
fn arrow(stage: &mut Stage, from: Point, to: Point, flown: f32) {
    let length = 0.06 / (from.x - to.x).hypot(from.y - to.y).max(1.0);
    for part in 0..9_u8 {
        let share = (flown - f32::from(part) * length).max(0.0);
        let at = from.towards(to, share);
        let at = Point { z: at.z + 24.0 * share * (1.0 - share), ..at };
        stage.add_mark(Mark::Mote(at, 1), if (1..7).contains(&part) { SHAFT } else { SPARK });
    }
    stage.add_mark(Mark::Glow(from.towards(to, flown), 8), dimmed(SPARK, 0.4));
}

fn colour_of(effect: Effect) -> Colour {
    Colour::from_hex(match effect {
        Effect::Burn(_) | Effect::Blast(_) | Effect::Might(_) => 0xff9838,
        Effect::Heal(_) | Effect::HealAll(_) => 0x8cf0a0,
        Effect::Strike(_) | Effect::Haste(_) | Effect::Daze(_) => 0x9cdcff,
        Effect::Shield(_) | Effect::Ward(_) | Effect::Push(_) => 0x78c8ff,
        Effect::Blow(_) => 0xa0a8c0,
        _ => 0xb888ff,
    })
}

/// A spell on its arc, of which it has `flown` a share.
fn bolt(stage: &mut Stage, from: Point, to: Point, flown: f32, colour: Colour) {
    if flown >= 1.0 {
        return;
    }
    let along = |share: f32| {
        let at = from.towards(to, share);
        Point { z: at.z + 50.0 * share * (1.0 - share), ..at }
    };
    let tail = (1..6_u8).map(|it| along((flown - f32::from(it) * 0.05).max(0.0)));
    tail.for_each(|at| stage.add_mark(Mark::Mote(at, 1), colour));
    stage.add_mark(Mark::Mote(along(flown), 2), SPARK);
    stage.add_mark(Mark::Glow(along(flown), 16), colour);
    stage.add_light(along(flown), Light::new(colour, 1.6, 90, 0));
}

/// Adds `burst` as it is after `age` seconds, if it has begun and is not over.
fn burst(stage: &mut Stage, lights: &mut Lights, burst: Burst, at: Option<Point>, age: f32) {
    let share = age / burst.seconds();
    if let Some(at) = at.filter(|_| (0.0..1.0).contains(&share)) {
        burst.add(stage, lights, at, share, u64::from(at.cell().x.unsigned_abs()));
    }
}
