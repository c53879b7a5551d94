//! Playtests: what the bot's games say about a quest.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use super::{Bot, Event, Quest, StartError};
use crate::dungeon::Dungeon;
use crate::game::Playtest;
use crate::game::rules::first_fault;
use crate::grid::Cell;

/// Where things happened, summed over the games of a playtest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub falls: BTreeMap<Cell, u64>,
    /// The body that heroes lost in each cell.
    pub wounds: BTreeMap<Cell, u64>,
    /// Each hero's name, and in how many games that hero fell.
    pub heroes: Vec<(String, u64)>,
    pub rounds: u64,
    pub gold: u64,
}

/// Lets the bot play `dungeon` once for each seed, with a fitting kit. It is meant for a worker
/// thread: `watch` gets the results so far in each game, and stops the test by breaking.
pub fn playtest(
    dungeon: &Dungeon,
    seeds: Range<u64>,
    watch: impl FnMut(&Playtest<Findings>) -> ControlFlow<()>,
) -> Result<Playtest<Findings>, StartError> {
    let fresh = Quest::unseeded(dungeon).map_err(first_fault)?;
    let heroes = fresh.heroes().map(|hero| (hero.title(), 0)).collect();
    let start = |seed| {
        let mut quest = fresh.clone();
        quest.begin(seed);
        (quest, Bot::default())
    };
    let findings = Findings { heroes, ..Findings::default() };
    Ok(Playtest::run(seeds, findings, start, Findings::note, watch))
}

impl Findings {
    fn note(&mut self, event: Event) {
        match event {
            Event::RoundBegan(_) => self.rounds += 1,
            Event::GoldFound { gold, .. } => self.gold += u64::from(gold),
            Event::Wounded { who, cell, wounds, .. } if who.0 < self.heroes.len() => {
                *self.wounds.entry(cell).or_default() += u64::from(wounds);
            }
            Event::Fell { who, cell } if who.0 < self.heroes.len() => {
                *self.falls.entry(cell).or_default() += 1;
                self.heroes[who.0].1 += 1;
            }
            _ => {}
        }
    }
}
