//! Playtests: what the bot's games say about a map.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use super::{Bot, Defense, Event, StartError};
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
    seeds: Range<u64>,
    watch: impl FnMut(&Playtest<Findings>) -> ControlFlow<()>,
) -> Result<Playtest<Findings>, StartError> {
    let fresh = Defense::new(dungeon, 0)?;
    let waves = vec![0; fresh.config.waves.len()];
    let findings = Findings { leaks: waves.clone(), reached: waves, ..Findings::default() };
    let start = |seed| {
        let mut game = fresh.clone();
        game.state.seed = seed;
        (game, Bot::new(seed))
    };
    Ok(Playtest::run(seeds, findings, start, Findings::note, watch))
}

impl Findings {
    fn note(&mut self, event: Event) {
        match event {
            Event::WaveStarted { wave, .. } => self.reached[wave] += 1,
            Event::Leaked { mob, .. } => self.leaks[mob.wave] += 1,
            Event::Hit { at, damage, .. } => {
                *self.damage.entry(at.cell()).or_default() += u64::from(damage)
            }
            Event::Killed { mob, .. } => *self.deaths.entry(mob.position.cell()).or_default() += 1,
            _ => {}
        }
    }
}
