//! The fields of an ability, which monsters, heroes and skills share.

use super::super::form::{Form, Heading, ListLayout, PLAIN, Unit};
use super::{CELLS, DICE};
use crate::game::quest::data::{Ability, AbilityEffect, Damage, Effect, QuestConfig, Shape, Stat};

const ROUNDS: Unit = Unit::Whole(" rounds");
const TURNS: Unit = Unit::Whole(" turns");

pub fn list(form: &mut Form, title: &str, list: &mut Vec<Ability>) {
    let every = |effect| Ability::Every { name: String::new(), rounds: 3, warning: 0, effect };
    let cast = |shape, effect| every(AbilityEffect::Cast(shape, vec![effect]));
    let mut options = vec![
        ("Casts at a foe", cast(Shape::One(5), Effect::Strike(2))),
        ("Heals a friend", cast(Shape::One(5), Effect::Heal(2))),
        ("Summons", every(summon(form))),
        ("Splits on falling", Ability::OnDeath(summon(form))),
    ];
    options.extend(passives());
    let heading =
        |_, it: &Ability| Some(Heading { title: it.title(), text: it.describe(), look: None });
    form.list(ListLayout { title, noun: "ability", options, heading }, list, single);
}

fn passives() -> [(&'static str, Ability); 11] {
    [
        ("On a hit", Ability::OnHit(Effect::Push(1))),
        ("Shoots", Ability::Shoots { dice: 2, range: 6 }),
        ("Resists", Ability::Resist(Damage::Shots, 1)),
        ("Hides", Ability::Hides(1)),
        ("Sees the hidden", Ability::SeesHidden),
        ("Breaks doors", Ability::BreaksDoors(6)),
        ("Bonus", Ability::Bonus(Stat::Attack, 1)),
        ("Rage", Ability::Rage(1)),
        ("Flanks", Ability::Flanks(1)),
        ("Guards", Ability::Guards(1)),
        ("Strikes back", Ability::Retaliates(1)),
    ]
}

/// Another sort keeps the name and the effect, if it has those.
fn sorts(ability: &Ability) -> Vec<(&'static str, Ability)> {
    let (name, effect) = match ability.clone() {
        Ability::Every { name, effect, .. } | Ability::Once { name, effect, .. } => (name, effect),
        Ability::OnDeath(effect) | Ability::OnKill(effect) => (String::new(), effect),
        _ => (String::new(), strike()),
    };
    let every =
        Ability::Every { name: name.clone(), rounds: 3, warning: 0, effect: effect.clone() };
    let actives = [
        ("With a cooldown", every),
        ("Once in a quest", Ability::Once { name, warning: 0, effect: effect.clone() }),
        ("On falling", Ability::OnDeath(effect.clone())),
        ("On a kill", Ability::OnKill(effect)),
    ];
    actives.into_iter().chain(passives()).collect()
}

pub fn single(form: &mut Form, it: &mut Ability) {
    let announced = |form: &mut Form, warning| {
        form.extra("Warning", "How far ahead a monster announces it", warning, ROUNDS, 1)
    };
    if let Ability::Every { name, .. } | Ability::Once { name, .. } = it {
        form.text("Called", "What the screen and the log call it", name);
    }
    let options = sorts(it);
    form.variant("Sort", it, options);
    match it {
        Ability::Every { rounds, warning, effect, .. } => {
            form.number("Every", "From one use to the next", rounds, ROUNDS);
            announced(form, warning);
            action(form, effect);
        }
        Ability::Once { warning, effect, .. } => {
            announced(form, warning);
            action(form, effect);
        }
        Ability::OnDeath(effect) | Ability::OnKill(effect) => action(form, effect),
        Ability::OnHit(it) => effect(form, it),
        Ability::Shoots { dice, range } => {
            form.number("With", "", dice, DICE);
            form.number("Range", "", range, CELLS);
        }
        Ability::Resist(damage, wounds) => {
            let all = vec![
                ("Blades", Damage::Blades),
                ("Shots", Damage::Shots),
                ("Spells", Damage::Spells),
            ];
            form.variant("Resists", damage, all);
            form.number("Fewer wounds", "From each hit", wounds, PLAIN);
        }
        Ability::Hides(range) => form.number("Seen within", "", range, CELLS),
        Ability::SeesHidden => {}
        Ability::BreaksDoors(steps) => form.number("Hears within", "", steps, CELLS),
        Ability::Bonus(stat, more) => {
            let all = vec![
                ("Attack dice", Stat::Attack),
                ("Dice of shots", Stat::Shots),
                ("Dice of spells", Stat::Spells),
                ("Defend dice", Stat::Defend),
                ("Steps", Stat::Steps),
            ];
            form.variant("Raises", stat, all);
            form.number("By", "", more, PLAIN);
        }
        Ability::Rage(dice)
        | Ability::Flanks(dice)
        | Ability::Guards(dice)
        | Ability::Retaliates(dice) => form.number("With", "", dice, DICE),
    }
}

fn strike() -> AbilityEffect {
    AbilityEffect::Cast(Shape::One(5), vec![Effect::Strike(2)])
}

/// A pack's are left out: once the pack was gone, a dungeon that summoned one would not load.
fn monsters(form: &Form) -> Vec<String> {
    let mut all = QuestConfig::built_in().monsters;
    let own = form.dungeon.quest().monsters.iter();
    let own = Vec::from_iter(own.filter(|own| all.iter().all(|it| it.name != own.name)).cloned());
    all.extend(own);
    all.into_iter().map(|it| it.name).collect()
}

fn summon(form: &Form) -> AbilityEffect {
    AbilityEffect::Summon(monsters(form).into_iter().next().unwrap_or_default(), 2)
}

fn action(form: &mut Form, it: &mut AbilityEffect) {
    let options = vec![("Casts", strike()), ("Summons", summon(form))];
    form.variant("What", it, options);
    match it {
        AbilityEffect::Cast(reach, list) => {
            shape(form, reach);
            let layout =
                ListLayout { title: "", noun: "effect", options: effects(), heading: |_, _| None };
            form.list(layout, list, effect);
        }
        AbilityEffect::Summon(name, count) => {
            let names = monsters(form);
            form.name_among("Whom", name, names);
            form.number("Count", "", count, PLAIN);
        }
    }
}

fn shape(form: &mut Form, it: &mut Shape) {
    let range = it.range().unwrap_or(5);
    let options = vec![
        ("Itself", Shape::Own),
        ("One figure", Shape::One(range)),
        ("All around it", Shape::Around(1)),
        ("A line", Shape::Line(range)),
        ("A cone", Shape::Cone(range)),
        ("An area", Shape::Burst { range, radius: 1 }),
    ];
    form.variant("On", it, options);
    if let Shape::One(range)
    | Shape::Line(range)
    | Shape::Cone(range)
    | Shape::Burst { range, .. } = it
    {
        form.number("Range", "", range, CELLS);
    }
    if let Shape::Around(radius) | Shape::Burst { radius, .. } = it {
        form.number("Radius", "", radius, CELLS);
    }
}

fn effects() -> Vec<(&'static str, Effect)> {
    use Effect::*;
    vec![
        ("Wounds outright", Burn(1)),
        ("Attacks", Strike(2)),
        ("Blasts a group", Blast(2)),
        ("Uses its weapon", Blow(0)),
        ("Puts to sleep", Sleep(2)),
        ("Dazes", Daze(1)),
        ("Curses", Curse(1)),
        ("Silences", Silence(2)),
        ("Snares", Snare(1)),
        ("Pushes", Push(1)),
        ("Shields", Shield(1)),
        ("Heals", Heal(2)),
        ("Heals all in sight", HealAll(1)),
        ("Strengthens", Might(1)),
        ("Wards", Ward(1)),
        ("Hastens", Haste(4)),
        ("Veils", Veil(1)),
        ("Finds secrets", Sense(8)),
    ]
}

fn effect(form: &mut Form, it: &mut Effect) {
    use Effect::*;
    form.variant("Effect", it, effects());
    let (name, amount, unit) = match it {
        Burn(it) | Heal(it) | HealAll(it) => ("Body", it, PLAIN),
        Shield(it) => ("Wounds", it, PLAIN),
        Strike(it) | Blast(it) => ("With", it, DICE),
        Blow(it) | Might(it) | Ward(it) => ("Adds", it, DICE),
        Curse(it) => ("Takes", it, DICE),
        Sleep(it) | Daze(it) | Silence(it) | Snare(it) => ("Lasts", it, TURNS),
        Veil(it) => ("Lasts", it, ROUNDS),
        Push(it) | Haste(it) => ("By", it, CELLS),
        Sense(it) => ("Within", it, CELLS),
    };
    form.number(name, "", amount, unit);
}
