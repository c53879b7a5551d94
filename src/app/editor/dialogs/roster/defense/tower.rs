//! The fields of a tower, and of its levels and forks.

use super::super::form::{CELLS, Form, Heading, ListLayout, PERCENT, PLAIN, SECONDS, SPEED};
use super::{ABOUT, attack, fighter};
use crate::catalog::Group;
use crate::game::defense::data::{DamageKind, Level, Missile, Targeting, TowerDefinition};

pub fn layout(form: &mut Form, it: &mut TowerDefinition) {
    form.text("About", ABOUT, &mut it.about);
    if it.all_levels().any(Level::shoots) {
        shots(form, it);
    }
    let (tower, last) = (it.clone(), it.levels.last().cloned().unwrap_or_default());
    let heading = |number, level: &Level| Some(summary(format!("Level {number}"), level));
    let options = vec![("Level", last.clone())];
    let levels = ListLayout { title: "Levels", noun: "level", options, heading };
    form.list(levels, &mut it.levels, |form, it| level(form, it, &tower));
    let options = vec![("Fork", Level { name: format!("fork {}", it.forks.len() + 1), ..last })];
    let heading = |_, fork: &Level| Some(summary(fork.title(), fork));
    let forks = ListLayout { title: "Forks from the last level", noun: "fork", options, heading };
    form.list(forks, &mut it.forks, |form, it| {
        form.text("Fork's name", "", &mut it.name);
        form.text("About", ABOUT, &mut it.about);
        level(form, it, &tower);
    });
}

fn shots(form: &mut Form, it: &mut TowerDefinition) {
    let missiles = vec![
        ("Homing arrow", Missile::Arrow),
        ("Lobbed shell", Missile::Shell),
        ("Straight bolt", Missile::Bolt),
        ("Rolling ball", Missile::Ball),
    ];
    form.variant("Missile", &mut it.missile, missiles);
    form.number("Shot speed", "", &mut it.speed, SPEED);
    attack::damage_kind(form, "Damage kind", &mut it.damage_kind);
    let rules = vec![
        ("The first", Targeting::First),
        ("The last", Targeting::Last),
        ("The strongest", Targeting::Strongest),
        ("The nearest", Targeting::Nearest),
    ];
    form.variant("Aims at", &mut it.targeting, rules);
    form.flag("Hits flyers", attack::HITS_FLYERS, &mut it.hits_flyers);
    form.flag("Pierces armour", attack::PIERCES_ARMOUR, &mut it.pierces_armour);
}

fn summary(title: String, level: &Level) -> Heading {
    let whole = |thousandths| f64::from(thousandths) / 1000.0;
    let shots = format!("{} damage every {} s", level.damage, whole(level.reload));
    let soldiers =
        level.soldiers.as_ref().map(|it| crate::words::counted(it.count as usize, "soldier"));
    let parts = [
        Some(format!("Costs {}", level.cost)),
        Some(format!("reaches {} cells", whole(level.range))),
        level.shoots().then_some(shots),
        soldiers,
    ];
    let text = Vec::from_iter(parts.into_iter().flatten()).join(", ") + ".";
    Heading { title, text, look: Some(level.look.clone()) }
}

fn level(form: &mut Form, it: &mut Level, tower: &TowerDefinition) {
    form.look(&mut it.look, Group::Tower);
    form.number("Cost", "The cash to build it, or to upgrade to it", &mut it.cost, PLAIN);
    form.number("Range", "How far it reaches on level ground", &mut it.range, CELLS);
    form.extra("Damage", "What one hit takes, before armour", &mut it.damage, PLAIN, 5);
    if it.shoots() {
        form.number("Shoots every", "", &mut it.reload, SECONDS);
    }
    let fields = [
        [&mut it.slow, &mut it.slow_time],
        [&mut it.poison, &mut it.poison_time],
        [&mut it.stun, &mut it.stun_time],
        [&mut it.weaken, &mut it.weaken_time],
    ];
    attack::lasting(form, fields);
    if it.shoots() {
        level_shots(form, it, tower);
    }
    fighter::soldiers(form, &mut it.soldiers, |_| ());
}

/// What the tower's missile has no use for, or its tower has already, is not offered.
fn level_shots(form: &mut Form, it: &mut Level, tower: &TowerDefinition) {
    let goes_straight = matches!(tower.missile, Missile::Bolt | Missile::Ball);
    form.extra(
        "Critical hits",
        "The share of shots that do double damage",
        &mut it.critical,
        PERCENT,
        10,
    );
    if !goes_straight || it.splash > 0 {
        form.extra(
            "Splash",
            "How far around its landing place it hurts",
            &mut it.splash,
            CELLS,
            1000,
        );
    }
    if goes_straight || it.pierce > 0 || it.bounces > 0 {
        form.extra("Goes through", "How many mobs a shot passes through", &mut it.pierce, PLAIN, 2);
        form.extra("Bounces", "How many times a shot bounces off walls", &mut it.bounces, PLAIN, 2);
    }
    let about = "How many other mobs it shoots at with each shot";
    form.extra("More targets", about, &mut it.extra_targets, PLAIN, 1);
    form.flag("Sees hidden mobs", "Whether it can aim at mobs that hide", &mut it.sees_hidden);
    if !tower.hits_flyers {
        form.flag("Hits flyers", attack::HITS_FLYERS, &mut it.hits_flyers);
    }
    if !tower.pierces_armour {
        form.flag("Pierces armour", attack::PIERCES_ARMOUR, &mut it.pierces_armour);
    }
    let name = ("Its own damage kind", "A kind of damage in place of its tower's");
    form.optional(
        name,
        &mut it.damage_kind,
        || DamageKind::Magic,
        |form, kind| attack::damage_kind(form, "Damage kind", kind),
    );
}
