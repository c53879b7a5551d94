//! Playtests: what the bot's games say about a map.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use super::data::Setup;
use super::{Bot, Defense, Event, Skill, StartError};
use crate::dungeon::Dungeon;
use crate::game::Playtest;
use crate::grid::Cell;

/// Where and when things happened, summed over the games of a playtest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// For each wave, how many of its mobs got through.
    pub leaks: Vec<u64>,
    /// For each wave, how many games came as far as its start.
    pub reached: Vec<u64>,
    /// The hit points that mobs lost in each cell.
    pub damage: BTreeMap<Cell, u64>,
    pub deaths: BTreeMap<Cell, u64>,
}

/// Lets the bot play `dungeon` once for each seed. It is meant for a worker thread: `watch` gets
/// the results so far many times in each game, and stops the test by breaking.
pub fn playtest(
    dungeon: &Dungeon,
    setup: Setup,
    skill: Skill,
    seeds: Range<u64>,
    watch: impl FnMut(&Playtest<Findings>) -> ControlFlow<()>,
) -> Result<Playtest<Findings>, StartError> {
    let trials = Trials::new(dungeon, setup, skill)?;
    let waves = vec![0; trials.fresh.config.waves.len()];
    let findings = Findings { leaks: waves.clone(), reached: waves, ..Findings::default() };
    let start = |seed| trials.start(seed, trials.toughness());
    Ok(Playtest::run(seeds, findings, start, Findings::note, watch))
}

/// Games of one bot on one map, which is set up only once.
pub(super) struct Trials {
    fresh: Defense,
    skill: Skill,
}

impl Trials {
    pub fn new(dungeon: &Dungeon, setup: Setup, skill: Skill) -> Result<Self, StartError> {
        let config = dungeon.defense_config().for_setup(setup);
        Ok(Self { fresh: Defense::set_up(dungeon, config, 0)?, skill })
    }

    pub fn toughness(&self) -> u32 {
        self.fresh.config.toughness
    }

    fn start(&self, seed: u64, toughness: u32) -> (Defense, Bot) {
        let mut game = self.fresh.clone();
        (game.state.seed, game.config.toughness) = (seed, toughness);
        game.begin();
        (game, Bot::with_skill(self.skill, seed))
    }

    /// Whether the bot wins at least half its games at `toughness`, unless `watch` breaks.
    pub fn wins_half(
        &self,
        toughness: u32,
        seeds: Range<u64>,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> Option<bool> {
        let verdict = |test: &Playtest<()>| match () {
            () if test.won > 0 && 2 * test.won >= test.planned => Some(true),
            () => (2 * (test.lost + test.stalled) > test.planned || test.planned == 0)
                .then_some(false),
        };
        let until_known =
            |test: &Playtest<()>| verdict(test).map_or_else(&mut watch, |_| ControlFlow::Break(()));
        let start = |seed| self.start(seed, toughness);
        verdict(&Playtest::run(seeds, (), start, |(), _| (), until_known))
    }
}

impl Findings {
    fn note(&mut self, event: Event) {
        match event {
            // Those of an endless game's later waves are left out.
            Event::WaveStarted { wave, .. } if wave < self.reached.len() => self.reached[wave] += 1,
            Event::Leaked { mob, .. } if mob.wave < self.leaks.len() => self.leaks[mob.wave] += 1,
            Event::Hit { at, damage, .. } => {
                *self.damage.entry(at.cell()).or_default() += u64::from(damage)
            }
            Event::Killed { mob, .. } => *self.deaths.entry(mob.position.cell()).or_default() += 1,
            _ => {}
        }
    }
}
