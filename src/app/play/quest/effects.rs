//! What goes with the animations: sparks, shots and spells in the world, and words that rise from it.

use egui::{Painter, Rect, vec2};
use egui_phosphor::regular as icon;

use super::animator::{EventAnimator, IMPACT_SECONDS};
use super::poses::ActorPoses;
use super::{GREEN, QuestScreen, VIOLET, sheet};
use crate::app::animation::bursts::Burst;
use crate::app::animation::lights::Lights;
use crate::app::play::hud::outlined;
use crate::app::theme;
use crate::catalog::title;
use crate::game::quest::data::Effect;
use crate::game::quest::{Event, Face, Side};
use crate::grid::{Cell, Colour, Light};
use crate::render::{Mark, Point, Stage};
use crate::sight::Visibility;

const SPARK: Colour = Colour::from_hex(0xfff4b0);
const BLOOD: Colour = Colour::from_hex(0xff5a4a);
const GOLD: Colour = Colour::from_hex(0xffd75a);
const MAGIC: Colour = Colour::from_hex(0xa878f4);
const DUST: Colour = Colour::from_hex(0xb8b0d0);
const HEALING: Colour = Colour::from_hex(0x8cf0a0);
const FLIGHT_SECONDS: f32 = 0.5;

fn over(animator: &EventAnimator, cell: Cell, height: f32) -> Point {
    Point::above(cell, animator.dungeon.grid().floor_height(cell) as f32 + height)
}

pub fn add_to(stage: &mut Stage, animator: &EventAnimator, poses: &ActorPoses) {
    let (mut caster, mut lights) = (None, Lights::default());
    for (event, age, share) in animator.playing() {
        let mut spray =
            |at, colour| burst(stage, &mut lights, Burst::Sparks(colour), at, age / 2.0);
        match *event {
            Event::Wounded { who, .. } => spray(poses.on(who, 0.6), BLOOD),
            Event::Teleported { from, to, .. } => {
                [from, to].into_iter().for_each(|end| spray(Some(over(animator, end, 16.0)), MAGIC))
            }
            Event::Healed { who, .. } => spray(poses.on(who, 0.5), HEALING),
            Event::TrapSprung { cell, .. } | Event::Fell { cell, .. } => {
                spray(Some(over(animator, cell, 6.0)), DUST)
            }
            Event::GoldFound { cell, .. }
            | Event::ItemFound { cell, .. }
            | Event::KeyFound { cell, .. }
            | Event::SecretFound { cell, .. } => spray(Some(over(animator, cell, 16.0)), GOLD),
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
                caster = Some(who);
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
                let (flown, is_far) =
                    (age / IMPACT_SECONDS, (from.x - to.x).hypot(from.y - to.y) > 1.7);
                if is_far && flown < 1.0 && caster != Some(who) {
                    let tail = (0..4_u8).map(|it| (flown - f32::from(it) * 0.03).max(0.0));
                    tail.for_each(|it| stage.add_mark(Mark::Mote(from.towards(to, it), 1), SPARK));
                }
                burst(stage, &mut lights, Burst::Sparks(SPARK), Some(to), age - IMPACT_SECONDS);
            }
            _ => {}
        }
    }
    lights.add_to(stage);
}

fn colour_of(effect: Effect) -> Colour {
    Colour::from_hex(match effect {
        Effect::Burn(_) | Effect::Blast(_) | Effect::Might(_) => 0xff9838,
        Effect::Heal(_) | Effect::HealAll(_) => 0x8cf0a0,
        Effect::Strike(_) | Effect::Haste(_) | Effect::Daze(_) => 0x9cdcff,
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

/// The body that figures have left and what ails them, and the words of what is happening.
pub fn write(painter: &Painter, screen: &QuestScreen, poses: &ActorPoses) {
    let (viewport, animator, quest) = (&screen.viewport, &screen.animator, screen.session.game());
    let above = |id| poses.on(id, 1.0).map(|at| viewport.to_screen(at) - vec2(0.0, 14.0));
    for view in animator.on_board() {
        let Some((actor, at)) = quest.actor(view.id).zip(above(view.id)) else {
            continue;
        };
        let whole = actor.sheet.creature.body;
        if view.body < whole || (view.side == Side::Monster && whole > 1) {
            let colour = if view.side == Side::Monster { theme::RED } else { GREEN };
            let size = vec2((whole as f32 * 9.0).min(48.0), 7.0);
            sheet::pips(painter, Rect::from_center_size(at, size), view.body, whole, colour);
        }
        let signs = String::from_iter(sheet::conditions(actor).map(|(symbol, _)| symbol));
        outlined(painter, at - vec2(0.0, 14.0), &signs, 17.0, VIOLET, 1.0);
    }
    for (event, age, share) in animator.playing() {
        let at_cell = |cell| Some(viewport.to_screen(over(animator, cell, 30.0)));
        let (at, text, colour) = match *event {
            Event::Wounded { cell, wounds, .. } => {
                (at_cell(cell), format!("−{wounds}"), theme::RED)
            }
            Event::Healed { who, gained, .. } => (above(who), format!("+{gained}"), GREEN),
            Event::Struck { target, damage: 0, ref attack, .. } => {
                let Some(at) = above(target).filter(|_| (IMPACT_SECONDS..1.4).contains(&age))
                else {
                    continue;
                };
                let text = if attack.contains(&Face::Skull) { "Blocked" } else { "Miss" };
                outlined(painter, at - vec2(0.0, 20.0 * age), text, 18.0, theme::BRIGHT, 1.0);
                continue;
            }
            Event::Appeared { who, .. } => (above(who), "!".to_owned(), theme::AMBER),
            Event::Cast { who, ref spell, .. } => (above(who), title(spell), VIOLET),
            Event::Drank { who, ref item } => (above(who), title(item), GREEN),
            Event::GoldFound { who, gold, .. } => {
                (above(who), format!("{} {gold}", icon::COINS), theme::GOLD)
            }
            Event::ItemFound { who, ref item, .. } => (above(who), title(item), theme::GOLD),
            Event::KeyFound { who, ref key, .. } => {
                (above(who), format!("{} {}", icon::KEY, title(key)), theme::GOLD)
            }
            Event::TrapFound(cell) => (at_cell(cell), "A trap!".to_owned(), theme::AMBER),
            Event::TrapDisarmed { cell, .. } => (at_cell(cell), "Disarmed".to_owned(), GREEN),
            Event::SecretFound { cell, .. } => {
                (at_cell(cell), "A secret door!".to_owned(), theme::GOLD)
            }
            Event::Freed(who) => (above(who), "Free!".to_owned(), GREEN),
            _ => continue,
        };
        let size = if text.chars().count() <= 3 { 28.0 } else { 18.0 };
        let Some(at) = at.map(|at| at - vec2(0.0, 10.0 + 34.0 * share.sqrt())) else { continue };
        outlined(painter, at, &text, size, colour, 4.0 - 4.0 * share);
    }
}
