//! What mobs do and what is done to them, made visible: each ability has one colour, from its
//! warning to the state that it leaves.

use egui_phosphor::regular as icon;

use super::DrawContext;
use super::effects::{Amount, Effects};
use super::labels::{Caption, Circle, Labels, ink};
use super::particles::{Particles, raised};
use crate::app::animation::bursts::{Burst, around, dimmed};
use crate::game::defense::data::MobEffect;
use crate::game::defense::{FixedPoint, Mob, MobId};
use crate::grid::{Cell, Colour};
use crate::render::{Figure, Mark, Point, Stage};

const HEAL: Colour = Colour::from_hex(0x78f890);
pub const SHIELD: Colour = Colour::from_hex(0x9ce8ff);
const HASTE: Colour = Colour::from_hex(0xffe050);
const GHOST: Colour = Colour::from_hex(0xb8c8f0);
const SUMMON: Colour = Colour::from_hex(0x60e8c8);
pub const SILENCE: Colour = Colour::from_hex(0xc888ff);
pub const STRIKE: Colour = Colour::from_hex(0xff6a50);
const FROZEN: Colour = Colour::from_hex(0x48b0ff);
pub const POISON: Colour = Colour::from_hex(0xa0e020);
const WEAKNESS: Colour = Colour::from_hex(0xff70c0);
const STUN: Colour = Colour::from_hex(0xfff0a0);
/// With more mobs than this about, those that are healed don't each show it.
const MOST_SEARCHED: usize = 300;
const MOST_WARNINGS: usize = 24;

/// A state that a mob is in for a while.
#[derive(Clone, Copy)]
pub struct Condition {
    pub name: &'static str,
    pub symbol: &'static str,
    pub colour: Colour,
}

/// Those that its bar has a badge for.
pub fn conditions(mob: &Mob) -> Vec<Condition> {
    let all = [
        (mob.hidden, "Hidden", icon::EYE_SLASH, GHOST),
        (mob.stunned, "Stunned", icon::SPIRAL, STUN),
        (mob.poisoned, "Poisoned", icon::DROP, POISON),
        (mob.weakened, "Weakened", icon::HEART_BREAK, WEAKNESS),
        (mob.hasted, "Hasted", icon::LIGHTNING, HASTE),
    ];
    let held = all.into_iter().filter(|it| it.0);
    held.map(|(_, name, symbol, colour)| Condition { name, symbol, colour }).collect()
}

/// Its colour, and the words of its warning.
fn look_of(effect: &MobEffect) -> (Colour, &'static str) {
    match effect {
        MobEffect::Heal { .. } => (HEAL, "Healing"),
        MobEffect::Shield { .. } => (SHIELD, "Shielding"),
        MobEffect::Haste { .. } => (HASTE, "Speeding up"),
        MobEffect::Hide { .. } => (GHOST, "Hiding"),
        MobEffect::Summon { .. } => (SUMMON, "Summoning"),
        MobEffect::Silence { .. } => (SILENCE, "Silencing towers"),
        MobEffect::Strike { .. } => (STRIKE, "Striking fighters"),
    }
}

/// Tints `figure` for the states of `mob`, and adds their motes.
pub fn add_conditions(stage: &mut Stage, figure: &mut Figure, mob: &Mob, seconds: f32) {
    let (feet, height) = (figure.at, mob.kind.height() as f32);
    let tints = [
        (mob.hidden, GHOST, 0.72 + 0.12 * (seconds * 7.0).sin()),
        (mob.stunned && mob.slowed, SHIELD, 0.45),
        (mob.poisoned, POISON, 0.35),
        (mob.weakened, WEAKNESS, 0.3),
        (mob.slowed, FROZEN, 0.35),
    ];
    figure.tint = tints.into_iter().find(|it| it.0).map(|(_, colour, share)| (colour, share));
    if mob.hidden {
        figure.lift += 4.0 + 2.0 * (seconds * 3.0).sin();
        stage.add_mark(Mark::Glow(raised(feet, height / 2.0), 22), dimmed(GHOST, 0.3));
    }
    if mob.stunned {
        add_halo(stage, raised(feet, height), STUN, seconds);
    }
    let back = Cell::default().step(mob.facing.opposite());
    for share in [0.0, 0.33, 0.67] {
        let phase = (seconds * 1.2 + share).fract();
        if mob.poisoned {
            let at = raised(around(feet, share, 0.25), height * (0.4 + 0.7 * phase));
            stage.add_mark(Mark::Mote(at, 2), POISON);
        }
        for step in (0..4_u8).filter(|_| mob.hasted) {
            let behind = 0.25 + 0.4 * phase + 0.06 * f32::from(step);
            let (x, y) = (feet.x + back.x as f32 * behind, feet.y + back.y as f32 * behind);
            stage.add_mark(Mark::Mote(Point { x, y, z: feet.z + 6.0 + 24.0 * share }, 1), HASTE);
        }
    }
}

/// Motes that circle round `middle`.
pub fn add_halo(stage: &mut Stage, middle: Point, colour: Colour, seconds: f32) {
    for share in [0.0, 0.25, 0.5, 0.75] {
        stage.add_mark(Mark::Mote(around(middle, share + seconds, 0.28), 2), colour);
    }
}

/// A circle that fills round each mob that is about to act, and a few words.
pub fn add_warnings(stage: &mut Stage, context: &mut DrawContext, labels: &mut Labels) {
    let (game, in_view) = (context.game, context.in_view);
    let warnings = game.warnings().filter(|it| in_view.contains(it.at.cell()));
    for warning in warnings.take(MOST_WARNINGS) {
        let ((colour, words), at) = (look_of(warning.effect), context.above(warning.at, 0.0));
        let (radius, progress) = (cells(warning.effect).max(0.7), warning.progress);
        labels.circles.push(Circle { at, radius, colour, progress });
        stage.add_mark(Mark::Glow(raised(at, 22.0), 26), dimmed(colour, 0.7 * progress));
        let height = game.mob(warning.mob).map_or(0, |it| it.kind.height()) as f32;
        let mut at = raised(at, height + 16.0);
        // A boss may warn of two things at once.
        while labels.captions.iter().any(|it| it.at == at) {
            at.z += 20.0;
        }
        labels.captions.push(Caption { at, text: words.to_owned(), colour });
    }
}

fn cells(effect: &MobEffect) -> f32 {
    effect.radius() as f32 / 1000.0
}

/// `mob` has done `effect` at `place`.
pub fn act(
    effects: &mut Effects,
    context: &mut DrawContext,
    mob: MobId,
    place: FixedPoint,
    effect: &MobEffect,
) {
    let (game, at, radius) = (context.game, context.above(place, 0.0), cells(effect));
    let colour = look_of(effect).0;
    effects.add(Particles::Spiral(colour), at);
    let word = match effect {
        MobEffect::Summon { .. } => {
            effects.add(Burst::Blast(colour, 0.8), at);
            game.mob(mob).is_none().then_some("Splits")
        }
        MobEffect::Strike { .. } => {
            effects.add(Burst::Blast(colour, radius), at);
            effects.add(Particles::Flames(colour, radius), at);
            None
        }
        MobEffect::Heal { .. } if radius > 0.0 => {
            for other in game.mobs().take(MOST_SEARCHED) {
                let feet = context.above(other.position.into(), 0.0);
                if other.id != mob && (feet.x - at.x).hypot(feet.y - at.y) <= radius {
                    effects.add(Particles::Spiral(colour), feet);
                }
            }
            Some("Heals")
        }
        MobEffect::Shield { .. } => Some("Shields"),
        _ => None,
    };
    if radius > 0.0 {
        effects.add(Particles::Ripple(colour, radius), at);
    }
    if let Some(word) = word {
        effects.float(Amount::Word(word, ink(colour)), raised(at, 52.0));
    }
}
