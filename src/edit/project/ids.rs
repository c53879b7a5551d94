//! Ids that a step of history renames, which the links of other levels have to follow.

use std::path::Path;

use crate::dungeon::Dungeon;
use crate::edit::{Editor, Field, Label};
use crate::grid::{Cell, Element, GridBlock};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct IdRename {
    pub old: String,
    pub new: String,
}

impl IdRename {
    /// Those among the blocks that take the place of what `before` has in their cells: an element
    /// stays where it is with another id, and no other takes its old one.
    pub(in crate::edit) fn among(before: &Dungeon, blocks: &[(Cell, GridBlock)]) -> Vec<Self> {
        let id = |element: &Element| element.properties().id.clone();
        let named = || blocks.iter().filter(|(_, block)| block.has_properties());
        let pairs = named()
            .flat_map(|(cell, block)| before.grid().block(*cell).elements().zip(block.elements()));
        let mut renames = Vec::from_iter(pairs.filter_map(|((was, old), (is, new))| {
            let rename = Self { old: id(old)?, new: id(new)? };
            (rename.old != rename.new && was == is && old.kind() == new.kind()).then_some(rename)
        }));
        if !renames.is_empty() {
            let elements = named().flat_map(|(_, block)| block.elements());
            let kept: std::collections::BTreeSet<_> = elements.filter_map(|it| id(it.1)).collect();
            renames.retain(|it| !kept.contains(&it.old));
        }
        renames
    }

    /// What takes all of `renames` back.
    pub fn inverses(renames: &[Self]) -> Vec<Self> {
        renames.iter().rev().map(|it| Self { old: it.new.clone(), new: it.old.clone() }).collect()
    }

    /// `dungeon` after it has followed `renames`, which were made in the file `level`, if that
    /// changes it.
    pub fn followed(renames: &[Self], level: &Path, dungeon: &Dungeon) -> Option<Dungeon> {
        let mut after = dungeon.clone();
        renames.iter().for_each(|it| after.follow_id_in_level(level, &it.old, &it.new));
        (after != *dungeon).then_some(after)
    }
}

impl Editor {
    /// The ids that edits, undo and redo have renamed since this was last asked, in order.
    pub(crate) fn take_renamed_ids(&mut self) -> Vec<IdRename> {
        std::mem::take(&mut self.history.renamed_ids)
    }

    /// Follows `renames`, which were made in the file `level`, and says whether that changed
    /// anything. Those that come one after another are one step, which goes if they cancel out.
    pub(crate) fn follow_ids(&mut self, renames: &[IdRename], level: &Path) -> bool {
        let after = IdRename::followed(renames, level, self.dungeon());
        after.map(|it| self.replace(Label::typing("Follow renamed id", Field::Links), it)).is_some()
    }
}
