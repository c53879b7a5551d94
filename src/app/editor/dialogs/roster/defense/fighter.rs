//! The fields of a hero, of soldiers and of a spell.

use super::super::form::{CELLS, Form, PERCENT, PLAIN, SECONDS, SPEED, Unit};
use super::{ABOUT, attack};
use crate::catalog::Group;
use crate::game::defense::data::{
    Attack, DamageKind, FighterDefinition, HeroDefinition, Soldiers, SpellDefinition,
};

/// The experience that a first new level needs.
const FIRST_LEVEL: u32 = 50;
/// The radius and the time that a spell gets with its first attack and its first soldiers.
const FIRST_RADIUS: u32 = 1500;
const FIRST_STAY: u32 = 15_000;

pub fn hero(form: &mut Form, it: &mut HeroDefinition) {
    form.text("About", ABOUT, &mut it.about);
    fighter(form, &mut it.fighter);
    form.note("A mob that dies near the hero gives as much experience as it pays.");
    let mut count = it.levels.len() as u32 + 1;
    form.number("Levels", "The highest level", &mut count, PLAIN);
    form.number("Growth", "What each level adds to health and damage", &mut it.growth, PERCENT);
    // One past the limit is enough to be refused by.
    let more = (count.saturating_sub(1) as usize).min(HeroDefinition::MAX_LEVELS + 1);
    it.levels.truncate(more);
    while it.levels.len() < more {
        it.levels.push(it.levels.last().map_or(FIRST_LEVEL, |last| last + last / 4 + FIRST_LEVEL));
    }
    for (number, needed) in (2..).zip(&mut it.levels) {
        form.number(&format!("Level {number} at"), "The experience that it needs", needed, PLAIN);
    }
}

pub fn spell(form: &mut Form, it: &mut SpellDefinition) {
    form.text("About", ABOUT, &mut it.about);
    form.number("Cooldown", "The time until it can be cast again", &mut it.cooldown, SECONDS);
    form.extra("Delay", "The time from its casting to its effect", &mut it.delay, SECONDS, 1000);
    let about = "What each wave adds to its damage, and to its soldiers";
    form.extra("Growth", about, &mut it.growth, PERCENT, 10);
    let first = || Attack { damage: 10, ..Attack::default() };
    let had = (it.attack.is_some(), it.soldiers.is_some());
    form.optional(("Attack", "It hits each mob in an area"), &mut it.attack, first, |form, hit| {
        form.number("Radius", "How far around its spot it hits", &mut it.radius, CELLS);
        attack::layout(form, hit);
    });
    soldiers(form, &mut it.soldiers, |form| form.number("They stay", "", &mut it.time, SECONDS));
    if had.0 != it.attack.is_some() {
        it.radius = if had.0 { 0 } else { FIRST_RADIUS };
    }
    if had.1 != it.soldiers.is_some() {
        it.time = if had.1 { 0 } else { FIRST_STAY };
    }
}

/// `more` adds their owner's fields.
pub fn soldiers(form: &mut Form, soldiers: &mut Option<Soldiers>, more: impl FnOnce(&mut Form)) {
    let first = || Soldiers {
        count: 2,
        fighter: FighterDefinition {
            look: "soldier".into(),
            health: 20,
            armour: 0,
            speed: 2000,
            attack: Attack { damage: 2, kind: DamageKind::Blade, ..Attack::default() },
            reload: 1000,
            range: 0,
            splash: 0,
            holds: 1,
            healing: 10,
            returns: 10_000,
        },
    };
    form.optional(("Soldiers", "Fighters who hold a spot"), soldiers, first, |form, it| {
        fighter(form, &mut it.fighter);
        form.number("Count", "How many soldiers there are", &mut it.count, PLAIN);
        more(form);
    });
}

fn fighter(form: &mut Form, it: &mut FighterDefinition) {
    form.look(&mut it.look, Group::Figure);
    form.number("Health", "", &mut it.health, PLAIN);
    form.number("Speed", "", &mut it.speed, SPEED);
    form.number("Holds", "How many mobs it holds up at once", &mut it.holds, PLAIN);
    form.number("Strikes every", "", &mut it.reload, SECONDS);
    attack::layout(form, &mut it.attack);
    form.extra("Armour", "What is taken off each blow, down to 1", &mut it.armour, PLAIN, 1);
    form.extra("Shoots", "How far it shoots", &mut it.range, CELLS, 3000);
    form.extra("Splash", "How far around its target others are hurt", &mut it.splash, CELLS, 600);
    let about = "The share of its health that comes back while it has no mob to fight";
    form.extra("Heals", about, &mut it.healing, Unit::Whole("% a second"), 5);
    form.extra(
        "Returns after",
        "When it comes back after falling",
        &mut it.returns,
        SECONDS,
        10_000,
    );
}
