//! The proof that a quest can be finished: the solver's verdict on its map, with every secret door
//! found, every fight won, and the rules at their most helpful.

use super::board::Board;
use super::features::{Feature, FeatureKind, Knowledge};
use super::objectives::ObjectiveTarget;
use super::start::Setup;
use super::{CONVENTIONS, Quest, StartError};
use crate::dungeon::{Action, Dungeon};
use crate::game::rules::first_fault;
use crate::grid::Cell;
use crate::path::{Mover, landing};
use crate::world::{BestCase, Solver};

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
        let cells = quest.solver(&quest.at_best()).collect();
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
        let original = &self.layout.original;
        // A rule that wins may need none of them.
        if original.has_win() {
            return Vec::new();
        }
        let map = self.at_best();
        let mut solver = self.solver(&map);
        self.run_by_teleporters(&mut solver, &map);
        let door_key = || {
            let mut keys = solver.missing_keys();
            keys.find(|(key, locks)| !BestCase::is_rule(key) && locks.iter().any(|it| it.is_door))
                .map(|(key, _)| key.to_owned())
        };
        let mut faults = Vec::new();
        for resolved in &self.layout.objectives {
            let unreached = |cell| (!solver.touches(cell)).then(|| (cell, door_key()));
            let missed = match resolved.target {
                ObjectiveTarget::Kill(ref all) => {
                    let may_vanish = |id| self.layout.book.can_hide(id);
                    let sure = all.iter().map(|&id| self.at(id));
                    sure.filter(|it| !it.origin.is_some_and(may_vanish))
                        .find_map(|it| unreached(it.cell))
                }
                ObjectiveTarget::Win => None,
                ObjectiveTarget::Escort(id) => unreached(self.at(id).cell),
                ObjectiveTarget::Reach(ref cells)
                    if cells.iter().any(|&cell| solver.touches(cell)) =>
                {
                    None
                }
                ObjectiveTarget::Reach(ref cells) => unreached(cells[0]),
                ObjectiveTarget::Fetch(index) => {
                    let feature = &self.layout.features[index];
                    let lock = self.lock_at_best(feature).filter(|key| !solver.keys().holds(key));
                    let is_had = lock.is_none() && feature.cells().any(|it| solver.touches(it));
                    let locked = (feature.cell(), lock.map(str::to_owned));
                    (!is_had).then(|| unreached(feature.cell()).unwrap_or(locked))
                }
            };
            let task = resolved.text.clone();
            faults.extend(missed.map(|(cell, key)| StartError::OutOfReach { task, cell, key }));
        }
        let exits = &self.layout.exits;
        let leads_out = |it: &Action| matches!(it, Action::GoToLevel(to) if to.file.is_some());
        if !exits.is_empty()
            && !original.actions().any(leads_out)
            && !exits.iter().any(|&cell| solver.touches(cell))
        {
            faults.push(StartError::ExitOutOfReach { cell: exits[0], key: door_key() });
        }
        faults
    }

    /// Runs `solver` until no teleporter that it touches leads anywhere new.
    fn run_by_teleporters(&self, solver: &mut Solver, map: &BestCase) {
        let mut untaken = Vec::from_iter(&self.layout.teleporters);
        loop {
            solver.run();
            let taken = Vec::from_iter(untaken.extract_if(.., |(id, _)| solver.touches(id.cell)));
            if taken.is_empty() {
                return;
            }
            let landings = taken.into_iter().filter_map(|(_, &(end, front))| {
                landing(map.grid(), &Mover::Walker, end.cell, front)
            });
            landings.for_each(|cell| solver.start_from(cell));
        }
    }

    /// The key that a chest needs, unless a rule opens it.
    fn lock_at_best<'a>(&self, feature: &'a Feature) -> Option<&'a str> {
        let key = feature.chest()?.needed_key()?;
        (!self.layout.book.is_switched(feature.id)).then_some(key)
    }

    fn at_best(&self) -> BestCase {
        let mut level = self.level.clone();
        let secrets =
            self.layout.features.iter().filter(|feature| feature.kind == FeatureKind::Secret);
        secrets.for_each(|secret| secret.show(&mut level, Knowledge::Known));
        // Unlike in the lints, a chest goes too: its key is among the features.
        for (id, _) in self.layout.book.elements() {
            if self.layout.book.is_removable_obstacle(id) {
                level.take(id);
            }
        }
        BestCase::of(&self.layout.original, level)
    }

    /// A search of `map`, with the keys that are hidden in its features and carried by its figures.
    fn solver<'a>(&'a self, map: &'a BestCase) -> Solver<'a> {
        let mut solver = Solver::new(map.grid(), CONVENTIONS, self.heroes().map(|it| it.cell));
        for feature in self.layout.features.iter().filter(|feature| feature.yields()) {
            let Some(key) = feature.element.key_name() else { continue };
            let lock = self.lock_at_best(feature);
            feature.cells().for_each(|cell| solver.hide_key(cell, key, lock));
        }
        for actor in &self.state.actors {
            actor.loot.key.iter().for_each(|key| solver.hide_key(actor.cell, key, None));
        }
        map.add_rules_to(&mut solver);
        solver
    }
}
