//! The proof that a quest can be finished: the solver's verdict on its map, with every secret door
//! found and every fight won.

use super::board::Board;
use super::features::{FeatureKind, Knowledge};
use super::objectives::Target;
use super::start::Setup;
use super::{Quest, StartError, WORLD_RULES};
use crate::dungeon::Dungeon;
use crate::game::rules::first_fault;
use crate::grid::Cell;
use crate::world::{Level, Solver};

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
        let (quest, _) = laid_out.map_err(first_fault)?;
        let cells = quest.solver(&quest.without_secrets()).collect();
        Ok(Self { party: quest.heroes().count(), cells, board: quest.board })
    }

    /// The first cell of the room that `cell` is in.
    pub fn room(&self, cell: Cell) -> Option<Cell> {
        self.board.room(cell).map(|room| room[0])
    }
}

impl Quest {
    /// The objectives and the way out that the heroes can't get to.
    pub(super) fn prove(&self) -> Vec<StartError> {
        let level = self.without_secrets();
        let mut solver = self.solver(&level);
        solver.run();
        let door_key = || {
            let mut keys = solver.missing_keys();
            keys.find(|(_, locks)| locks.iter().any(|it| it.is_door)).map(|(key, _)| key.to_owned())
        };
        let mut faults = Vec::new();
        for resolved in &self.layout.objectives {
            let unreached = |cell| (!solver.touches(cell)).then(|| (cell, door_key()));
            let missed = match resolved.target {
                Target::Kill(ref all) => all.iter().find_map(|&id| unreached(self.at(id).cell)),
                Target::Escort(id) => unreached(self.at(id).cell),
                Target::Reach(ref cells) if cells.iter().any(|&cell| solver.touches(cell)) => None,
                Target::Reach(ref cells) => unreached(cells[0]),
                Target::Fetch(index) => {
                    let feature = &self.layout.features[index];
                    let lock = feature.chest().and_then(|it| solver.keys().missing_for(it));
                    let is_had = lock.is_none() && feature.cells().any(|it| solver.touches(it));
                    let locked = (feature.cell(), lock.map(str::to_owned));
                    (!is_had).then(|| unreached(feature.cell()).unwrap_or(locked))
                }
            };
            let task = resolved.text.clone();
            faults.extend(missed.map(|(cell, key)| StartError::OutOfReach { task, cell, key }));
        }
        let exits = &self.layout.exits;
        if !exits.is_empty() && !exits.iter().any(|&cell| solver.touches(cell)) {
            faults.push(StartError::ExitOutOfReach { cell: exits[0], key: door_key() });
        }
        faults
    }

    fn without_secrets(&self) -> Level {
        let mut level = self.level.clone();
        let secrets =
            self.layout.features.iter().filter(|feature| feature.kind == FeatureKind::Secret);
        secrets.for_each(|secret| secret.show(&mut level, Knowledge::Known));
        level
    }

    /// A search of `level`, with the keys that are hidden in its features and carried by its figures.
    fn solver<'a>(&'a self, level: &'a Level) -> Solver<'a> {
        let mut solver = Solver::new(level.grid(), WORLD_RULES, self.heroes().map(|it| it.cell));
        for feature in self.layout.features.iter().filter(|feature| feature.yields()) {
            let Some(key) = feature.element.key_name() else { continue };
            let lock = feature.chest().and_then(|it| it.needed_key()).map(String::as_str);
            feature.cells().for_each(|cell| solver.hide_key(cell, key, lock));
        }
        for actor in &self.state.actors {
            actor.loot.key.iter().for_each(|key| solver.hide_key(actor.cell, key, None));
        }
        solver
    }
}
