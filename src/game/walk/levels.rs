//! Which levels a walk reads before it begins: every one that it can lead to, or none.

use std::path::Path;

use super::config::Setup;
use super::{StartError, Walk};
use crate::dungeon::Dungeon;
use crate::world::{Adventure, LevelId, LinkedLevels};

/// A walk from the first level of the adventure that a dungeon is part of.
pub(super) struct WholeWalk {
    pub walk: Walk,
    /// Which of its levels that dungeon is, if any stairs lead there.
    pub own: Option<LevelId>,
    /// Whether all are known. One that is in another format than the native one is not.
    pub is_complete: bool,
}

impl Walk {
    /// [`from_file`](Self::from_file), in the first level of the adventure that `dungeon` is part of.
    pub fn from_first_level(dungeon: &Dungeon, file: &Path, seed: u64) -> Result<Self, StartError> {
        let Adventure { first, levels, own, .. } = Adventure::of(dungeon);
        let mut walk = match own == Some(LevelId::default()) {
            true => Self::from_file(dungeon, Some(file), seed)?,
            false => Self::set_up(&first, Setup::new(levels), seed)?,
        };
        // Levels are numbered as they are read, so only this gives the hash of a published game.
        walk.read_levels();
        Ok(walk)
    }

    /// [`new`](Self::new), for a picture of its start. It reads no other level.
    pub(crate) fn of_one_level(dungeon: &Dungeon) -> Result<Self, StartError> {
        Self::set_up(dungeon, Setup::new(LinkedLevels::new(dungeon, None)), 0)
    }

    pub(super) fn of_adventure(dungeon: &Dungeon) -> Option<WholeWalk> {
        let adventure = Adventure::of(dungeon);
        let setup = Setup::new(adventure.levels);
        let walk = Self::set_up(&adventure.first, setup, 0).ok()?;
        Some(WholeWalk { walk, own: adventure.own, is_complete: adventure.is_complete })
    }

    /// Reads the levels that have not been read yet.
    pub(super) fn read_levels(&mut self) {
        self.setup.levels.read_all(&self.original, None);
    }

    /// Those that have been read, as they were designed.
    pub(super) fn levels(&self) -> impl Iterator<Item = (LevelId, &Dungeon)> {
        [(LevelId::default(), &self.original)].into_iter().chain(self.setup.levels.others())
    }

    pub(super) fn has_win(&self) -> bool {
        self.levels().any(|(_, level)| level.has_win())
    }

    /// The same walk, in which mobs chase and never hurt until it is restarted.
    pub(super) fn harmless(mut self) -> Self {
        self.setup.is_harmless = true;
        self
    }

    /// The same walk for nobody to watch. No rule depends on what the hero sees, which is most of the work.
    pub(super) fn unwatched(mut self) -> Self {
        self.setup.config.sight_radius = 0;
        self
    }
}
