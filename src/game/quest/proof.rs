//! The proof that a quest can be finished. It walks the whole map by the rules of play, with every
//! secret door found and every fight won, and goes back to each lock once it has the key.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::board::{Board, bit, is_at_hand};
use super::objectives::Target;
use super::start::Setup;
use super::things::{Kind, Knowledge, Loot};
use super::{Quest, StartError};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction};

struct Walkthrough {
    quest: Quest,
    reached: Vec<bool>,
    order: Vec<Cell>,
    frontier: VecDeque<Cell>,
    /// For each key that is lacking, the cells from which its doors were tried.
    waiting: BTreeMap<String, Vec<Cell>>,
}

/// Where four heroes can get to in a dungeon, which need not be a quest yet.
pub(crate) struct Survey {
    /// In the order in which they are reached.
    pub cells: Vec<Cell>,
    /// How many of the first are the heroes' own.
    pub party: usize,
    board: Board,
}

impl Survey {
    pub fn of(dungeon: &Dungeon) -> Result<Self, StartError> {
        let laid_out = Quest::lay_out(dungeon, Setup::of(dungeon));
        let walk = Walkthrough::of(&laid_out.map_err(|mut faults| faults.swap_remove(0))?.0);
        Ok(Self { party: walk.quest.heroes().count(), cells: walk.order, board: walk.quest.board })
    }

    /// The first cell of the room that `cell` is in.
    pub fn room(&self, cell: Cell) -> Option<Cell> {
        self.board.room(cell).map(|room| room[0])
    }
}

impl Quest {
    /// The objectives and the way out that the heroes can't get to.
    pub(super) fn prove(&self) -> Vec<StartError> {
        let walk = Walkthrough::of(self);
        let door_key = || walk.waiting.keys().next().cloned();
        let mut faults = Vec::new();
        for aim in &self.layout.aims {
            let unreached = |cell| (!walk.touches(cell)).then(|| (cell, door_key()));
            let missed = match aim.target {
                Target::Kill(ref all) => all.iter().find_map(|&id| unreached(self.at(id).cell)),
                Target::Escort(id) => unreached(self.at(id).cell),
                Target::Reach(ref cells) if cells.iter().any(|&cell| walk.touches(cell)) => None,
                Target::Reach(ref cells) => unreached(cells[0]),
                Target::Fetch(index) if walk.can_take(index) => None,
                Target::Fetch(index) => {
                    let cell = self.layout.things[index].cell();
                    unreached(cell).or(Some((cell, walk.quest.lock_on(index))))
                }
            };
            let task = aim.text.clone();
            faults.extend(missed.map(|(cell, key)| StartError::OutOfReach { task, cell, key }));
        }
        let exits = &self.layout.exits;
        if !exits.is_empty() && !exits.iter().any(|&cell| walk.touches(cell)) {
            faults.push(StartError::ExitOutOfReach { cell: exits[0], key: door_key() });
        }
        faults
    }
}

impl Walkthrough {
    fn of(start: &Quest) -> Self {
        let mut quest = start.clone();
        for index in quest.things_that(Knowledge::Hidden, |thing| thing.kind == Kind::Secret) {
            quest.learn(index, Knowledge::Known);
        }
        let reached = vec![false; quest.dungeon.grid().size().cell_count()];
        let mut walk = Self {
            quest,
            reached,
            order: Vec::new(),
            frontier: VecDeque::new(),
            waiting: BTreeMap::new(),
        };
        start.heroes().for_each(|hero| walk.enter(hero.cell));
        let things = start.things().filter(|(_, thing, _)| thing.yields());
        let things = things.filter_map(|(index, it, _)| Some((index, Loot::of(&it.element).key?)));
        let things: Vec<_> = things.collect();
        loop {
            walk.spread();
            let found = things.iter().filter(|it| walk.can_take(it.0)).map(|it| it.1.clone());
            let holders = start.state.actors.iter().filter(|it| it.loot.key.is_some());
            let won =
                holders.filter(|it| walk.touches(it.cell)).filter_map(|it| it.loot.key.clone());
            let keys: BTreeSet<_> = found.chain(won).collect();
            if keys == walk.quest.state.keys {
                return walk;
            }
            walk.frontier.extend(keys.iter().filter_map(|key| walk.waiting.remove(key)).flatten());
            walk.quest.state.keys = keys;
        }
    }

    fn enter(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.reached[self.quest.dungeon.grid().size().index(cell)], true)
        {
            self.order.push(cell);
            self.frontier.push_back(cell);
        }
    }

    fn spread(&mut self) {
        while let Some(cell) = self.frontier.pop_front() {
            let square = self.quest.board.square(cell);
            for side in Direction::ALL {
                if let Some(key) = self.quest.missing_key(cell, side) {
                    self.waiting.entry(key).or_default().push(cell);
                } else if square.steps & bit(side) != 0 {
                    self.enter(cell.step(side));
                } else if square.closed_doors & bit(side) != 0 {
                    // A chest may stand right behind it.
                    self.quest.swing_open(cell, side);
                }
            }
        }
    }

    fn touches(&self, cell: Cell) -> bool {
        let grid = self.quest.dungeon.grid();
        let mut near = [cell].into_iter().chain(Direction::ALL.map(|side| cell.step(side)));
        near.any(|from| {
            grid.contains(from)
                && self.reached[grid.size().index(from)]
                && is_at_hand(grid, from, cell)
        })
    }

    fn can_take(&self, index: usize) -> bool {
        self.quest.layout.things[index].cells().any(|cell| self.touches(cell))
            && self.quest.lock_on(index).is_none()
    }
}
