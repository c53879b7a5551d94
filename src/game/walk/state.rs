//! All that changes in a walk, which is what a save holds. A release freezes these shapes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Walk;
use super::loaded_level::LoadedLevel;
use super::movement::Explorer;
use super::roaming::Mob;
use crate::dungeon::Dungeon;
use crate::file::is_default;
use crate::game::{Mismatch, Outcome, RestoreError};
use crate::grid::Cell;
use crate::path::Mover;
use crate::world::{Keys, LevelChange, LevelId, RuleState, Rulebook};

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) adventure: AdventureState,
}

/// What rules and danger add. It stays at its default in a walk of version 1, whose hashes hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct AdventureState {
    pub rules: RuleState,
    /// The cell that rules and traps last saw the hero in. Turning back in mid-step enters nothing.
    pub standing: Option<Cell>,
    pub wounds: u32,
    /// The tick before which no mob can strike.
    pub safe_until: u64,
    pub outcome: Option<Outcome>,
    /// The indices of each level's goals that are done.
    pub goals_done: BTreeMap<LevelId, BTreeSet<usize>>,
    pub mobs: BTreeMap<LevelId, Vec<Mob>>,
}

/// A level that the hero has been to. Where its mobs and actors are follows from its ticks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelState {
    pub ticks: u64,
    pub changes: Vec<LevelChange>,
    pub notes_shown: BTreeSet<Cell>,
}

impl State {
    pub(super) fn new(seed: u64, hero: Explorer) -> Self {
        let (ticks, steps, trips, has_begun, keys, flyer, level, seen, adventure) =
            Default::default();
        let levels = BTreeMap::from([(level, LevelState::default())]);
        Self {
            seed,
            ticks,
            steps,
            trips,
            has_begun,
            keys,
            hero,
            flyer,
            level,
            levels,
            seen,
            adventure,
        }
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
        let mobs_fit = state.adventure.mobs.iter().all(|(&id, mobs)| {
            self.designed(id).is_some_and(|level| mobs.iter().all(|it| it.fits(level)))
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
            ("mobs", mobs_fit),
            ("counts", most < Some(MAX_COUNT)),
        ])?;
        let loaded = LoadedLevel::new(dungeon, &self.setup.config)?.restored(&state, state.level);
        let is_sound = state.adventure.rules.fits(&loaded.book);
        Mismatch::first_of([
            ("rules", is_sound),
            ("wounds", state.adventure.wounds <= self.setup.config.health()),
        ])?;
        let visited = state.levels.keys().filter_map(|&id| Some((id, self.designed(id)?)));
        let with_goals = visited.filter(|(_, level)| !level.goals().is_empty());
        self.goal_books = with_goals.map(|(id, it)| (id, Arc::new(Rulebook::new(it)))).collect();
        self.loaded = loaded;
        (self.state, self.events, self.view_is_stale) = (state, Vec::new(), true);
        if let Some(cell) = self.state.adventure.standing {
            self.run_rules(|it| it.press_plates(cell, true));
        }
        self.update_view();
        Ok(())
    }

    pub(super) fn designed(&self, level: LevelId) -> Option<&Dungeon> {
        let first = (level == LevelId::default()).then_some(&self.original);
        first.or_else(|| self.setup.levels.dungeon(level))
    }
}
