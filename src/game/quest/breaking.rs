//! Monsters that hear the party through doors, and which doors they can smash.

use std::collections::BTreeMap;

use super::board::{bit, distance};
use super::{Actor, Quest, Status, Tone};
use crate::game::quest::data::Ability;
use crate::grid::{Cell, Direction};

impl Actor {
    /// Within how many steps it hears the party, if it is a monster that breaks doors.
    pub(super) fn hearing(&self) -> Option<u32> {
        let steps =
            |it: &Ability| if let Ability::BreaksDoors(steps) = *it { Some(steps) } else { None };
        self.abilities().filter_map(steps).max().filter(|_| self.is_monster())
    }
}

impl Quest {
    /// Reveals each monster that hears someone in `cell`, and its way there.
    pub(super) fn make_noise(&mut self, cell: Cell) {
        let lurking = self.state.actors.iter().filter(|it| it.status == Status::Hidden);
        let ways = lurking.filter_map(|monster| {
            let steps = monster.hearing().filter(|&it| distance(monster.cell, cell) <= 2 * it)?;
            let way = self.way_through_doors(monster.cell, cell, steps)?;
            (!self.is_kept_hidden(monster)).then_some((monster.id, way))
        });
        for (who, way) in Vec::from_iter(ways) {
            let unseen = Vec::from_iter(way.into_iter().filter(|&it| !self.has_seen(it)));
            let cells = unseen.into_iter().flat_map(|it| self.see_whole(it)).collect();
            self.reveal(cells);
            if self.at(who).is_standing() {
                self.say_of(who, Tone::Bad, "has heard the party");
            }
        }
    }

    /// The cells of a walk of at most `steps`, seen or not, through the doors that can be smashed.
    fn way_through_doors(&self, from: Cell, to: Cell, steps: u32) -> Option<Vec<Cell>> {
        let (mut before, mut front) = (BTreeMap::from([(from, None)]), vec![from]);
        for _ in 0..steps {
            for cell in std::mem::take(&mut front) {
                let held = Direction::ALL.into_iter().filter(|&side| !self.can_break(cell, side));
                for next in self.board.neighbours(cell, |_| held.map(bit).sum()) {
                    before.entry(next).or_insert_with(|| {
                        front.push(next);
                        Some(cell)
                    });
                }
            }
        }
        before.get(&to)?;
        Some(std::iter::successors(Some(to), |cell| before[cell]).collect())
    }

    /// Whether a monster can smash the door on `side` of `cell`: any but one that rules move.
    pub(super) fn can_break(&self, cell: Cell, side: Direction) -> bool {
        let doors = self.level.closed_doors((cell, side).into());
        !doors.into_iter().any(|door| self.layout.book.is_barred(door))
    }
}
