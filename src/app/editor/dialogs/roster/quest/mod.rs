//! The pages of quests: monsters, heroes and skills.

mod ability;

use std::collections::BTreeSet;

use super::form::{Form, Heading, ListLayout, PERCENT, PLAIN, Unit};
use super::page::{Page, RosterPage};
use crate::catalog::{Group, title};
use crate::game::quest::data::{Ability, Creature, Phase, Skill};
use crate::game::quest::plugin::rosters;
use crate::grid::Element;
use crate::words::listed;

pub static PAGES: &[&dyn Page] = &[&MONSTERS, &HEROES, &SKILLS];

pub static MONSTERS: RosterPage<Creature> = RosterPage {
    title: "Monsters",
    roster: &rosters::MONSTERS,
    layout: monster,
    looks: |_, all| all.iter().map(|it| Some(it.look.clone())).collect(),
    new: |first| Creature { about: String::new(), ..first },
};

pub static HEROES: RosterPage<Creature> =
    RosterPage { title: "Heroes", roster: &rosters::HEROES, layout: hero, ..MONSTERS };

pub static SKILLS: RosterPage<Skill> = RosterPage {
    title: "Skills",
    roster: &rosters::SKILLS,
    layout: skill,
    looks: |dungeon, all| {
        let heroes = dungeon.quest_config().heroes;
        let look = |skill: &Skill| Some(heroes.iter().find(|it| skill.is_for(it))?.look.clone());
        all.iter().map(look).collect()
    },
    new: |first| first,
};

const DICE: Unit = Unit::Whole(" dice");
const CELLS: Unit = Unit::Whole(" cells");

fn numbers(form: &mut Form, it: &mut Creature) {
    form.number("Attack", "Its attack dice, with no weapon bought", &mut it.attack, DICE);
    form.number("Defend", "Its defend dice, with no armour", &mut it.defend, DICE);
    form.number("Body", "The wounds that fell it", &mut it.body, PLAIN);
    let about = "Its dice for noticing a hazard. With none, it never sleeps";
    form.number("Mind", about, &mut it.mind, DICE);
    form.extra("Move", "How far it moves in a turn, in place of a roll", &mut it.pace, CELLS, 6);
}

fn monster(form: &mut Form, it: &mut Creature) {
    form.text("About", "A line for the player", &mut it.about);
    form.look(&mut it.look, Group::Figure);
    let (config, figure) = (form.dungeon.quest_config(), form.dungeon.catalog().kind(&it.look));
    if config.monster_of(&Element::new(figure)).is_none_or(|placed| placed.name != it.name) {
        form.note(&format!(
            "On the map it is only the figure whose id is “{}”. To paint it anywhere, give it a look that no other monster has.",
            it.name
        ));
    }
    numbers(form, it);
    ability::list(form, "Abilities", &mut it.abilities);
    let below = it.phases.last().map_or(50, |last| last.below / 2);
    let name = format!("Phase {}", it.phases.len() + 2);
    let options = vec![("Phase", Phase { name, below, abilities: Vec::new() })];
    let heading = |_, phase: &Phase| {
        let title = format!("{}: at {}% body", phase.name, phase.below);
        let text = Vec::from_iter(phase.abilities.iter().map(Ability::describe)).join(" ");
        Some(Heading { title, text, look: None })
    };
    let phases = ListLayout { title: "Phases", noun: "boss phase", options, heading };
    form.list(phases, &mut it.phases, |form, phase| {
        form.text("Phase's name", "What the player is told", &mut phase.name);
        form.number("Begins at", "The share of its body that is left", &mut phase.below, PERCENT);
        ability::list(form, "It gains", &mut phase.abilities);
    });
}

fn hero(form: &mut Form, it: &mut Creature) {
    let config = form.dungeon.quest_config();
    form.text("About", "A line for the player", &mut it.about);
    form.look(&mut it.look, Group::Figure);
    numbers(form, it);
    form.flag("Disarms traps", "Without tools, and more surely", &mut it.disarms);
    form.flag("Frail", "It wears no armour, and no weapon of more than two dice", &mut it.frail);
    let schools = config.spells.iter().map(|spell| &spell.school).chain(&it.schools);
    for school in BTreeSet::from_iter(schools.cloned()) {
        let knew = it.schools.contains(&school);
        let mut knows = knew;
        form.flag(
            &format!("{} spells", title(&school)),
            "It knows this school's spells",
            &mut knows,
        );
        match (knew, knows) {
            (false, true) => it.schools.push(school),
            (true, false) => it.schools.retain(|known| *known != school),
            _ => {}
        }
    }
    let skills =
        listed(config.skills.iter().filter(|skill| skill.is_for(it)).map(Skill::title), "and");
    form.note(&match skills.is_empty() {
        true => "It has no skills to learn. Give it some on the Skills page.".to_owned(),
        false => format!("It can learn {skills}."),
    });
    ability::list(form, "Abilities", &mut it.abilities);
}

fn skill(form: &mut Form, it: &mut Skill) {
    let heroes = form.dungeon.quest_config().heroes.into_iter().map(|it| it.name).collect();
    form.name_among("Hero", &mut it.hero, heroes);
    let about =
        "The level at which it is offered. Of several for one level, the player chooses one";
    form.number("Level", about, &mut it.level, PLAIN);
    form.note(&it.describe());
    ability::single(form, &mut it.ability);
}
