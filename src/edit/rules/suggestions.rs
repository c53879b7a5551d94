//! The names that a rule's form offers: those of this level, and of the levels that it is linked to.

use std::collections::{BTreeSet, VecDeque};

use crate::dungeon::{Dungeon, Named};
use crate::edit::Editor;
use crate::grid::Trait;

/// The most other files that are read for one menu, and the largest.
const MOST_LEVELS: usize = 24;
const MOST_BYTES: u64 = 512 << 10;

impl Editor {
    /// Names for a flag, an item, a counter, a timer, a dialogue, a figure's kind or a level. This
    /// searches the map and reads files, so it is for the moment that a menu opens.
    pub(crate) fn suggestions(&self, named: Named) -> BTreeSet<String> {
        let dungeon = self.dungeon();
        let kinds_with = |one| {
            let kinds = dungeon.catalog().entries().iter().map(|entry| entry.kind());
            BTreeSet::from_iter(kinds.filter(|it| it.has(one)).map(|it| it.name().to_owned()))
        };
        let mut names = match named {
            Named::Dialogue => {
                return dungeon.dialogues().iter().map(|it| it.name.clone()).collect();
            }
            Named::Kind => return kinds_with(Trait::Figure),
            Named::File => return self.levels_beside(),
            Named::Item => kinds_with(Trait::Key),
            _ => BTreeSet::new(),
        };
        let is_shared = matches!(named, Named::Flag | Named::Item | Named::Counter);
        let others = if is_shared { linked_levels(dungeon) } else { Vec::new() };
        for level in others.iter().chain([dungeon]) {
            names.extend(level.names_in_rules(|it| it == named));
            if named == Named::Item {
                names.extend(level.carried_names());
                let elements = level.grid().elements_with_properties();
                names.extend(elements.filter_map(|(_, it)| it.properties().lock.clone()));
            }
        }
        names.remove("");
        names
    }
}

/// The levels that can be reached from `dungeon`, nearest first. Why one can't be read is for the
/// lints to say.
fn linked_levels(dungeon: &Dungeon) -> Vec<Dungeon> {
    let assets = dungeon.catalog().assets();
    let paths = |from: &Dungeon| {
        let located = from.linked_files().into_iter().filter_map(|file| from.locate(&file).ok());
        Vec::from_iter(located.map(|path| assets.resolved(&path)))
    };
    let (mut waiting, mut seen, mut levels) =
        (VecDeque::from(paths(dungeon)), BTreeSet::new(), Vec::new());
    while let Some(path) = waiting.pop_front().filter(|_| seen.len() < MOST_LEVELS) {
        let is_large = assets.is_disk() && path.metadata().is_ok_and(|it| it.len() > MOST_BYTES);
        if seen.insert(path.clone())
            && !is_large
            && let Ok(level) = Dungeon::load_from(assets, &path)
        {
            waiting.extend(paths(&level));
            levels.push(level);
        }
    }
    levels
}
