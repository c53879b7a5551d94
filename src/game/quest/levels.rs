//! Heroes' levels, and the skills that they bring.

use std::cmp::Reverse;

use super::{CharacterSheet, Party};
use crate::game::quest::data::{Ability, QuestConfig, Skill};
use crate::random::Random;

impl CharacterSheet {
    /// Its creature's abilities, and then its skills.
    pub fn abilities(&self) -> impl Iterator<Item = &Ability> + Clone {
        self.creature.abilities.iter().chain(self.skills.iter().map(|it| &it.ability))
    }

    /// The skills of one `level` that are for this hero, each with the place in `config.skills`
    /// that [`Trade::Learn`](super::Trade::Learn) takes.
    pub fn skills_at<'a>(&self, config: &'a QuestConfig, level: u32) -> Vec<(usize, &'a Skill)> {
        let skills = config.skills.iter().enumerate();
        skills.filter(|(_, it)| it.level == level && it.is_for(&self.creature)).collect()
    }

    /// The levels that it has reached, and for which it has still to choose a skill.
    pub fn open_levels(&self, config: &QuestConfig) -> Vec<u32> {
        let is_open = |&level: &u32| {
            self.skills.iter().all(|it| it.level != level)
                && !self.skills_at(config, level).is_empty()
        };
        (1..=self.level).filter(is_open).collect()
    }

    /// The level of its last skills, past which it doesn't rise.
    pub fn top_level(&self, config: &QuestConfig) -> u32 {
        let own = config.skills.iter().filter(|it| it.is_for(&self.creature));
        own.map(|it| it.level).max().unwrap_or(1)
    }

    /// Takes `skill`, in place of any other of its level.
    pub(super) fn learn(&mut self, skill: Skill) {
        self.skills.retain(|it| it.level != skill.level);
        self.skills.push(skill);
        self.skills.sort_by_key(|it| it.level);
    }

    /// Rises to `level` if it is below, and learns each skill that has no other beside it.
    pub(super) fn rise_to(&mut self, level: u32, config: &QuestConfig) {
        self.level = self.level.max(level.min(self.top_level(config)));
        for level in self.open_levels(config) {
            if let [(_, only)] = self.skills_at(config, level)[..] {
                self.learn(only.clone());
            }
        }
    }
}

impl Party {
    /// Makes every choice of skill that is open, as the bot does: an active skill and a passive one
    /// by turns, and by `seed` among equals.
    pub fn choose_skills(&mut self, config: &QuestConfig, seed: u64) {
        let mut random = Random::with_stream(seed, 0);
        for hero in &mut self.heroes {
            for level in hero.open_levels(config) {
                let active = hero.abilities().filter(|it| it.active().is_some()).count();
                let wants_active = 2 * active <= hero.skills.len();
                let mut offers = hero.skills_at(config, level);
                random.shuffle(&mut offers);
                offers
                    .sort_by_key(|(_, it)| Reverse(it.ability.active().is_some() == wants_active));
                hero.learn(offers[0].1.clone());
            }
        }
    }
}
