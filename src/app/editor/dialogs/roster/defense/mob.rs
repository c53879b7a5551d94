//! The fields of a mob, and of its abilities and phases.

use super::super::form::{CELLS, Form, Heading, ListLayout, PERCENT, PLAIN, SECONDS, SPEED, Unit};
use super::{ABOUT, attack};
use crate::catalog::Group;
use crate::game::defense::data::{Ability, DamageKind, MobDefinition, MobEffect, Phase};

const WARNING: &str = "How long it stands still first, and shows what is coming";

pub fn layout(form: &mut Form, it: &mut MobDefinition) {
    let names = &Vec::from_iter(form.dungeon.defense_config().mobs.into_iter().map(|it| it.name));
    form.text("About", ABOUT, &mut it.about);
    form.look(&mut it.look, Group::Figure);
    form.number("Health", "Before its wave's percentage", &mut it.health, PLAIN);
    form.number("Speed", "", &mut it.speed, SPEED);
    form.number("Reward", "The cash that killing it pays", &mut it.reward, PLAIN);
    form.number("Takes lives", "The lives that it takes if it gets through", &mut it.lives, PLAIN);
    let about = "The damage that it does to a fighter who holds it up";
    form.number("Attack", about, &mut it.attack, Unit::Whole(" a second"));
    form.extra("Armour", "What is taken off each hit, down to 1", &mut it.armour, PLAIN, 2);
    form.flag("Flies", "It passes over towers and soldiers", &mut it.flies);
    abilities(form, "Abilities", &mut it.abilities, names);
    let below = it.phases.last().map_or(50, |last| last.below.div_ceil(2));
    let name = format!("Phase {}", it.phases.len() + 2);
    let options = vec![("Phase", Phase { name, below, abilities: Vec::new() })];
    let heading = |_, phase: &Phase| {
        let title = format!("{}: below {}% health", phase.name, phase.below);
        let text = Vec::from_iter(phase.abilities.iter().map(Ability::to_string)).join(" ");
        Some(Heading { title, text, look: None })
    };
    let phases = ListLayout { title: "Phases", noun: "boss phase", options, heading };
    form.list(phases, &mut it.phases, |form, phase| {
        form.text("Phase's name", "What the player is told", &mut phase.name);
        form.number(
            "Below",
            "The share of its health at which it begins",
            &mut phase.below,
            PERCENT,
        );
        abilities(form, "Until the next phase", &mut phase.abilities, names);
    });
}

fn abilities(form: &mut Form, title: &str, list: &mut Vec<Ability>, mobs: &[String]) {
    let every = |effect| Ability::Every { time: 5000, warning: 0, effect };
    let mut options = Vec::from_iter(effects(mobs).into_iter().map(|(name, it)| (name, every(it))));
    options.extend([
        ("Splits when it dies", Ability::OnDeath { effect: summon(mobs) }),
        ("Resists a kind of damage", Ability::Resist { kind: DamageKind::Piercing, percent: 50 }),
        ("Changes its speed", Ability::Speed { percent: 150 }),
        ("Can't be held up", Ability::Unstoppable),
        ("Breaks doors", Ability::BreakDoors { time: 5000 }),
    ]);
    let heading = |_, it: &Ability| Some(Heading { text: it.to_string(), ..Heading::default() });
    let layout = ListLayout { title, noun: "ability", options, heading };
    form.list(layout, list, |form, it| ability(form, it, mobs));
}

fn ability(form: &mut Form, it: &mut Ability, mobs: &[String]) {
    if let Some(effect) = it.effect().cloned() {
        let moments = vec![
            ("Again and again", Ability::Every { time: 5000, warning: 0, effect: effect.clone() }),
            ("Once, at first", Ability::Once { warning: 0, effect: effect.clone() }),
            ("When it dies", Ability::OnDeath { effect }),
        ];
        form.variant("When", it, moments);
    }
    match it {
        Ability::Resist { kind, percent } => {
            attack::damage_kind(form, "Resists", kind);
            form.number("By", "The share of that damage that it is spared", percent, PERCENT);
        }
        Ability::Speed { percent } => form.number("Goes at", "Of its speed", percent, PERCENT),
        Ability::Unstoppable => {}
        Ability::BreakDoors { time } => form.number("Each takes", "", time, SECONDS),
        Ability::Every { time, warning, effect: what } => {
            form.number("Every", "At least twice its warning", time, SECONDS);
            effect(form, what, mobs);
            form.extra("Warning", WARNING, warning, SECONDS, 1000.min(*time / 2));
        }
        Ability::Once { warning, effect: what } => {
            effect(form, what, mobs);
            form.extra("Warning", WARNING, warning, SECONDS, 1000);
        }
        Ability::OnDeath { effect: what } => effect(form, what, mobs),
    }
}

fn summon(mobs: &[String]) -> MobEffect {
    MobEffect::Summon { mob: mobs.first().cloned().unwrap_or_default(), count: 2 }
}

fn effects(mobs: &[String]) -> Vec<(&'static str, MobEffect)> {
    let (radius, time) = (2000, 3000);
    vec![
        ("Heals", MobEffect::Heal { percent: 20, radius }),
        ("Shields", MobEffect::Shield { percent: 25, radius }),
        ("Hastens", MobEffect::Haste { percent: 50, radius, time }),
        ("Hides", MobEffect::Hide { radius: 0, time }),
        ("Summons", summon(mobs)),
        ("Silences towers", MobEffect::Silence { radius, time }),
        ("Hits fighters", MobEffect::Strike { damage: 20, radius }),
    ]
}

fn effect(form: &mut Form, it: &mut MobEffect, mobs: &[String]) {
    form.variant("What", it, effects(mobs));
    let reach = |form: &mut Form, radius| {
        form.number("Radius", "How far around it this acts. At 0, on itself alone", radius, CELLS)
    };
    match it {
        MobEffect::Heal { percent, radius } | MobEffect::Shield { percent, radius } => {
            form.number("By", "As a share of its own full health", percent, PERCENT);
            reach(form, radius);
        }
        MobEffect::Haste { percent, radius, time } => {
            form.number("By", "How much faster they go", percent, PERCENT);
            reach(form, radius);
            form.number("Lasts", "", time, SECONDS);
        }
        MobEffect::Hide { radius, time } | MobEffect::Silence { radius, time } => {
            reach(form, radius);
            form.number("Lasts", "", time, SECONDS);
        }
        MobEffect::Summon { mob, count } => {
            form.name_among("Whom", mob, mobs.to_vec());
            form.number("Count", "", count, PLAIN);
        }
        MobEffect::Strike { damage, radius } => {
            form.number("Damage", "", damage, PLAIN);
            reach(form, radius);
        }
    }
}
