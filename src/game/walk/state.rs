//! All that changes in a walk, which is what a save holds. A release freezes these shapes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Walk;
use super::loaded_level::LoadedLevel;
use super::movement::Explorer;
use crate::dungeon::Dungeon;
use crate::game::{Mismatch, RestoreError};
use crate::grid::Cell;
use crate::path::Mover;
use crate::world::{Change, Keys, LevelId};

/// Far more than play can make of any count, and too little to overflow when times a speed.
const MAX_COUNT: u64 = 1 << 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub(super) seed: u64,
    pub(super) ticks: u64,
    pub(super) steps: u64,
    /// How often the hero has tried stairs that name a file.
    pub(super) trips: u64,
    /// Whether a command or a tick has set the walk going.
    pub(super) has_begun: bool,
    pub(super) keys: Keys,
    pub(super) hero: Explorer,
    /// The flyer, for as long as it is chosen.
    pub(super) flyer: Option<Explorer>,
    /// The one that the hero is on.
    pub(super) level: LevelId,
    pub(super) levels: BTreeMap<LevelId, LevelState>,
    pub(super) seen: BTreeMap<LevelId, Vec<Cell>>,
}

/// A level that the hero has been to. Where its mobs and actors are follows from its ticks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelState {
    pub ticks: u64,
    pub changes: Vec<Change>,
    pub notes_shown: BTreeSet<Cell>,
}

impl State {
    pub(super) fn new(seed: u64, hero: Explorer) -> Self {
        let (ticks, steps, trips, has_begun, keys, flyer, level, seen) = Default::default();
        let levels = BTreeMap::from([(level, LevelState::default())]);
        Self { seed, ticks, steps, trips, has_begun, keys, hero, flyer, level, levels, seen }
    }

    pub(super) fn explorer_mut(&mut self, who: Mover) -> Option<&mut Explorer> {
        if who == Mover::Flyer { self.flyer.as_mut() } else { Some(&mut self.hero) }
    }

    /// That of the level that the hero is on.
    pub(super) fn current_mut(&mut self) -> &mut LevelState {
        self.levels.entry(self.level).or_default()
    }
}

impl Walk {
    /// Takes up a saved state in a walk that has only been set up.
    pub(super) fn resume(&mut self, state: State) -> Result<(), RestoreError> {
        let dungeon = self.designed(state.level).ok_or(Mismatch { part: "levels" })?;
        let levels_fit = state.levels.iter().all(|(&id, level)| {
            let mut cells = level.changes.iter().map(|change| change.cell());
            self.designed(id).is_some_and(|it| cells.all(|cell| it.grid().contains(cell)))
        });
        let grid = dungeon.grid();
        let seen_fits = state.seen.iter().all(|(&id, cells)| {
            self.designed(id).is_some_and(|it| cells.iter().all(|&cell| it.grid().contains(cell)))
        });
        let ticks = state.levels.values().map(|level| level.ticks);
        let most = ticks.chain([state.ticks, state.steps, state.trips]).max();
        Mismatch::first_of([
            ("levels", levels_fit),
            (
                "figures",
                state.hero.fits(grid, false) && state.flyer.iter().all(|it| it.fits(grid, true)),
            ),
            ("cells", seen_fits),
            ("counts", most < Some(MAX_COUNT)),
        ])?;
        self.loaded = LoadedLevel::new(dungeon, &self.setup.config)?.restored(&state, state.level);
        (self.state, self.events, self.view_is_stale) = (state, Vec::new(), true);
        self.update_view();
        Ok(())
    }

    fn designed(&self, level: LevelId) -> Option<&Dungeon> {
        let first = (level == LevelId::default()).then_some(&self.original);
        first.or_else(|| self.setup.levels.dungeon(level))
    }
}
