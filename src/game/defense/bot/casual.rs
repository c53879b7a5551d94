//! How the casual bot plays: it builds what it likes beside the road, looks no further than the next
//! wave, and thinks of its hero and its spells only now and then.

use super::Bot;
use super::forecast::Traffic;
use super::tactics::foremost;
use crate::game::defense::{Command, Defense};

/// How many sites it compares.
const SITES: usize = 6;
/// How many towers it wants that can hurt each mob of the next wave.
const ANSWERS: usize = 2;
/// The percentage of its purchases that are upgrades, for each tower that it has.
const UPGRADES_PER_TOWER: u32 = 9;
const MOST_UPGRADES: u32 = 75;
/// The percentage of its decisions in which it thinks of a spell, and of the hero.
const CASTING: u32 = 6;
const LEADING: u32 = 2;

impl Bot {
    pub(super) fn casual_purchase(&mut self, game: &Defense) -> Option<Command> {
        if let Some(build) = self.missing_answer(game).and_then(|it| self.build_one_of(game, &it)) {
            return Some(build);
        }
        let odds = (UPGRADES_PER_TOWER * game.state.towers.len() as u32).min(MOST_UPGRADES);
        match self.random.chance(odds) {
            true => self.any_upgrade(game).or_else(|| self.any_tower(game)),
            false => self.any_tower(game).or_else(|| self.any_upgrade(game)),
        }
    }

    fn any_upgrade(&mut self, game: &Defense) -> Option<Command> {
        let all =
            game.state.towers.iter().filter(|it| self.may_buy(it.tower_type)).flat_map(|tower| {
                let levels = game.config.towers[tower.tower_type].upgrades(tower.level);
                levels.map(|level| game.upgrade_command(tower.cell, level))
            });
        let all = Vec::from_iter(all);
        self.random.pick(&all).copied()
    }

    /// The kinds of tower that hurt some mob of the next wave, if too few of those that stand do.
    fn missing_answer(&self, game: &Defense) -> Option<Vec<usize>> {
        let mobs = game.next_wave()?.groups.iter().filter_map(|it| game.config.mob_named(&it.kind));
        mobs.map(|it| &game.config.mobs[it]).find_map(|mob| {
            let hurts = |tower_type: usize, level| {
                let tower = &game.config.towers[tower_type];
                tower.level(level).is_some_and(|it| tower.attack(it).harm(mob, 0) > 1)
            };
            let standing = game.state.towers.iter().filter(|it| hurts(it.tower_type, it.level));
            let answers = Vec::from_iter(self.tower_types(game).filter(|&it| hurts(it, 0)));
            (standing.count() < ANSWERS && !answers.is_empty()).then_some(answers)
        })
    }

    fn any_tower(&mut self, game: &Defense) -> Option<Command> {
        let armed =
            self.tower_types(game).filter(|&it| game.config.towers[it].levels[0].is_armed());
        self.build_one_of(game, &Vec::from_iter(armed))
    }

    /// On the one of a few sites that covers most of the ways.
    fn build_one_of(&mut self, game: &Defense, tower_types: &[usize]) -> Option<Command> {
        let tower_type = *self.random.pick(tower_types)?;
        let traffic = Traffic::of(game);
        let sites = Vec::from_iter((0..SITES).filter_map(|_| self.any_site(game, &traffic)));
        let cell = sites.into_iter().max_by_key(|&cell| {
            traffic.steps_in(self.range(game, (cell, tower_type, 0))).into_iter().sum::<u64>()
        })?;
        Some(Command::Build { cell, tower_type })
    }

    /// A spell on the foremost mob, or the hero to where that is.
    pub(super) fn casual_move(&mut self, game: &Defense) -> Option<Command> {
        let (casts, leads) = (self.random.chance(CASTING), self.random.chance(LEADING));
        let cell = (casts || leads).then(|| foremost(game, |_| true).next())??.to();
        let spells = game.config.offered_spells().filter(|_| casts);
        let commands = spells.map(|spell| Command::Cast { spell, cell });
        let leads = leads && game.state.errand.is_none();
        commands
            .chain(leads.then_some(Command::MoveHero(cell)))
            .find(|&it| game.validate(it).is_ok())
    }
}
