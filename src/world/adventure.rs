//! Finds the first level of the adventure that a dungeon is part of, and reads all the others.

use super::{LevelId, LinkedLevels};
use crate::dungeon::Dungeon;
use crate::grid::Trait;

pub(crate) struct Adventure {
    pub first: Dungeon,
    pub levels: LinkedLevels,
    /// Which level the dungeon is, if any stairs lead to it. It is there as it is, saved or not.
    pub own: Option<LevelId>,
    /// Whether every level that exists could be read.
    pub is_complete: bool,
}

impl Adventure {
    /// It begins in the dungeon's first level. A dungeon that names none begins itself, unless it has
    /// no start and leads to a level that has.
    pub fn of(dungeon: &Dungeon) -> Self {
        let mut levels = LinkedLevels::new(dungeon, None);
        let named =
            dungeon.first_level().map(|name| levels.follow(LevelId::default(), name, None).ok());
        let is_complete = levels.read_all(dungeon, None) && named != Some(None);
        let has_start = |level: &Dungeon| level.grid().find(Trait::Start).next().is_some();
        let with_start = || levels.others().find(|it| !has_start(dungeon) && has_start(it.1));
        let first = named.flatten().or_else(|| Some(with_start()?.0));
        let Some((id, first)) = first.and_then(|id| Some((id, levels.dungeon(id)?.clone()))) else {
            return Self {
                first: dungeon.clone(),
                levels,
                own: Some(LevelId::default()),
                is_complete,
            };
        };
        let mut from_first = LinkedLevels::new(&first, levels.file(id));
        let is_complete = from_first.read_all(&first, Some((&levels, dungeon)));
        let own = levels.file(LevelId::default()).and_then(|file| from_first.find(file));
        Self { first, levels: from_first, own, is_complete }
    }

    pub fn dungeons(&self) -> impl Iterator<Item = &Dungeon> {
        [&self.first].into_iter().chain(self.levels.others().map(|it| it.1))
    }
}
