//! Monsters that others call up, or split into.

use super::board::is_floor;
use super::distance_map::DistanceMap;
use super::start::MAX_FIGURES;
use super::{Actor, ActorId, CharacterSheet, Event, Quest, Status, Team, Tone};
use crate::grid::Cell;
use crate::words::listed;

/// How many steps from its summoner a monster may appear.
const SUMMONING_STEPS: u32 = 3;

impl Quest {
    /// The standing monsters that came of `who`.
    pub(super) fn summoned_by(&self, who: ActorId) -> impl Iterator<Item = &Actor> {
        self.foes().filter(move |it| it.summoner == Some(who))
    }

    /// Where up to `count` monsters of `summoner` would appear.
    pub(super) fn summoning_cells(&self, summoner: &Actor, count: u32) -> Vec<Cell> {
        let standing = self.summoned_by(summoner.summoner.unwrap_or(summoner.id)).count();
        let room = match summoner.is_standing() {
            true => (2 * count as usize).saturating_sub(standing).min(count as usize),
            false => count as usize,
        };
        let near =
            DistanceMap::new(&self.board, &[summoner.cell], SUMMONING_STEPS, [], |_, _| false);
        near.cells().iter().copied().filter(|&cell| self.is_vacant(cell)).take(room).collect()
    }

    pub(super) fn is_vacant(&self, cell: Cell) -> bool {
        self.actor_at(cell).is_none() && is_floor(self.level.grid(), cell)
    }

    /// Puts a monster called `name` in each of `cells` that is free. Its first turn is the next.
    pub(super) fn summon(&mut self, who: ActorId, name: &str, cells: &[Cell]) {
        let creature = self.config().monster(name).filter(|_| self.at(who).is_monster());
        let Some(creature) = creature.cloned() else { return };
        let (summoner, facing) = (self.at(who).summoner.or(Some(who)), self.at(who).facing);
        let mut titles = Vec::new();
        for &cell in cells {
            let id = self.state.actors.len();
            if self.is_vacant(cell) && id < 2 * MAX_FIGURES {
                let sheet = CharacterSheet::new(creature.clone());
                let monster = Actor::new(id, Team::Monster, sheet, cell, facing);
                self.state.actors.push(Actor { status: Status::Standing, summoner, ..monster });
                self.events.push(Event::Appeared { who: ActorId(id), cell });
                titles.push(creature.title());
            }
        }
        if !titles.is_empty() {
            let verb = if self.at(who).is_standing() { "summons" } else { "splits into" };
            self.say_of(who, Tone::Bad, format!("{verb} {}", listed(titles, "and")));
        }
    }
}
