//! The pages of tower defense: mobs, towers, heroes and spells.

mod attack;
mod fighter;
mod mob;
mod tower;

use super::page::{Page, RosterPage};
use crate::game::defense::data::{HeroDefinition, MobDefinition, SpellDefinition, TowerDefinition};
use crate::game::defense::plugin::rosters;

pub static PAGES: &[&dyn Page] = &[&MOBS, &TOWERS, &HEROES, &SPELLS];

pub static MOBS: RosterPage<MobDefinition> = RosterPage {
    title: "Mobs",
    roster: &rosters::MOBS,
    layout: mob::layout,
    looks: |_, all| all.iter().map(|it| Some(it.look.clone())).collect(),
    new: |first| MobDefinition { about: String::new(), ..first },
};

pub static TOWERS: RosterPage<TowerDefinition> = RosterPage {
    title: "Towers",
    roster: &rosters::TOWERS,
    layout: tower::layout,
    looks: |_, all| all.iter().map(|it| it.levels.first().map(|it| it.look.clone())).collect(),
    new: |mut first| {
        first.levels.truncate(1);
        TowerDefinition { about: String::new(), forks: Vec::new(), ..first }
    },
};

pub static HEROES: RosterPage<HeroDefinition> = RosterPage {
    title: "Heroes",
    roster: &rosters::HEROES,
    layout: fighter::hero,
    looks: |_, all| all.iter().map(|it| Some(it.fighter.look.clone())).collect(),
    new: |first| HeroDefinition { about: String::new(), ..first },
};

pub static SPELLS: RosterPage<SpellDefinition> = RosterPage {
    title: "Spells",
    roster: &rosters::SPELLS,
    layout: fighter::spell,
    looks: |_, all| {
        all.iter().map(|it| it.soldiers.as_ref().map(|it| it.fighter.look.clone())).collect()
    },
    new: |first| SpellDefinition { about: String::new(), ..first },
};

const ABOUT: &str = "A line for the player";
