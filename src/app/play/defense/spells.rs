//! The player's spells on the map: where they will land, their fall, and what they leave.

use super::DrawContext;
use super::effects::Effects;
use super::fighters::FRIEND;
use super::labels::{Circle, Labels};
use super::particles::{Particles, noise, raised};
use crate::app::animation::bursts::{Burst, WHITE, around, dimmed};
use crate::app::animation::lights::Lights;
use crate::game::defense::data::{DamageKind, SpellDefinition};
use crate::grid::{Colour, Light};
use crate::render::{Mark, Point, Stage};

const METEORS: u64 = 6;
/// They fall from this high, and from this many cells to the west.
const SKY: f32 = 300.0;
const SLANT: f32 = 2.5;

pub fn colour_of(spell: &SpellDefinition) -> Colour {
    match spell.attack.map(|it| it.kind) {
        None => FRIEND,
        Some(DamageKind::Blast) => Colour::from_hex(0xff8830),
        Some(DamageKind::Magic) => Colour::from_hex(0x50d0ff),
        Some(DamageKind::Piercing | DamageKind::Blade) => Colour::from_hex(0xffe0a0),
    }
}

/// The radius of its circle, in cells.
pub fn reach(spell: &SpellDefinition) -> f32 {
    (spell.radius as f32 / 1000.0).max(0.6)
}

/// Where each meteor comes down.
fn impacts(middle: Point, radius: f32) -> impl Iterator<Item = Point> {
    let out = move |index| if index == 0 { 0.0 } else { radius * 0.6 };
    (0..METEORS).map(move |index| around(middle, index as f32 / (METEORS - 1) as f32, out(index)))
}

/// Adds those that have yet to land.
pub fn add(stage: &mut Stage, context: &mut DrawContext, labels: &mut Labels, lights: &mut Lights) {
    let game = context.game;
    for cast in game.casts() {
        let (spell, at) = (&game.config().spells[cast.spell], context.floor(cast.cell));
        let (radius, colour, progress) = (reach(spell), colour_of(spell), cast.progress);
        labels.circles.push(Circle { at, radius, colour, progress });
        for (index, goal) in (0..).zip(impacts(at, radius)).filter(|_| spell.attack.is_some()) {
            let start = raised(Point { x: goal.x - SLANT, ..goal }, SKY * (1.0 + noise(index)[0]));
            for step in (0..9_u8).rev() {
                let trail = start.towards(goal, progress - f32::from(step) * 0.018);
                let fade = 1.0 - f32::from(step) / 10.0;
                stage.add_mark(Mark::Glow(trail, 17 - step), dimmed(colour, 0.8 * fade));
            }
            let head = start.towards(goal, progress);
            stage.add_mark(Mark::Mote(head, 6), colour);
            stage.add_mark(Mark::Glow(head, 7), WHITE);
        }
        lights.offer(at, Light::new(colour, 2.0 * progress, 110, 40));
    }
}

pub fn land(effects: &mut Effects, spell: &SpellDefinition, at: Point) {
    let (radius, colour) = (reach(spell), colour_of(spell));
    if spell.attack.is_some() {
        effects.add(Particles::Flames(colour, radius), at);
        impacts(at, radius).for_each(|it| effects.add(Burst::Blast(colour, radius * 0.5), it));
    } else {
        effects.add(Particles::Spiral(colour), at);
    }
    effects.add(Particles::Ripple(colour, radius), at);
}
