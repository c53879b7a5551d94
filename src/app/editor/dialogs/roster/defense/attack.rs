//! The fields of a hit, which towers, fighters and spells share.

use super::super::form::{Form, PERCENT, PLAIN, SECONDS, Unit};
use crate::game::defense::data::{Attack, DamageKind};

pub const HITS_FLYERS: &str = "Whether it reaches mobs that fly";
pub const PIERCES_ARMOUR: &str = "Whether armour takes nothing off its hits";

/// What a hit leaves on a mob: its name, its tooltip, its unit and how strong it is at first.
const LASTING: [(&str, &str, Unit, u32); 4] = [
    ("Slow", "The share of its speed that a hit takes from a mob", PERCENT, 30),
    (
        "Poison",
        "The damage in each second after a hit, whatever the armour",
        Unit::Whole(" a second"),
        2,
    ),
    ("Stun", "The share of hits that stop a mob", PERCENT, 25),
    ("Weaken", "How much more damage a mob takes after a hit", PERCENT, 25),
];
const FIRST_TIME: u32 = 2000;

pub fn damage_kind(form: &mut Form, name: &str, kind: &mut DamageKind) {
    use DamageKind::*;
    let options =
        vec![("Piercing", Piercing), ("Blast", Blast), ("Magic", Magic), ("Blade", Blade)];
    form.variant(name, kind, options);
}

/// The strength and the time of the slow, the poison, the stun and the weakening.
pub fn lasting(form: &mut Form, fields: [[&mut u32; 2]; 4]) {
    for ((name, about, unit, first), [strength, time]) in LASTING.into_iter().zip(fields) {
        let was_used = *strength > 0;
        form.extra(name, about, strength, unit, first);
        match (was_used, *strength > 0) {
            (true, true) => form.number(&format!("{name} lasts"), "", time, SECONDS),
            (false, true) => *time = FIRST_TIME,
            (true, false) => *time = 0,
            (false, false) => {}
        }
    }
}

pub fn layout(form: &mut Form, it: &mut Attack) {
    form.number("Damage", "What one hit takes, before armour", &mut it.damage, PLAIN);
    damage_kind(form, "Damage kind", &mut it.kind);
    let fields = [
        [&mut it.slow, &mut it.slow_time],
        [&mut it.poison, &mut it.poison_time],
        [&mut it.stun, &mut it.stun_time],
        [&mut it.weaken, &mut it.weaken_time],
    ];
    lasting(form, fields);
    form.flag("Hits flyers", HITS_FLYERS, &mut it.hits_flyers);
    form.flag("Pierces armour", PIERCES_ARMOUR, &mut it.pierces_armour);
}
