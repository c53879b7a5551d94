//! A change to any part of the document. Applying one returns its inverse.

use std::mem;

use super::project::IdRename;
use crate::catalog::Catalog;
use crate::dungeon::{Details, Dungeon, NewLink, Relocation};
use crate::grid::{Cell, Grid, GridBlock};

/// Past this many cells, a snapshot of the grid is smaller and quicker than a list.
const MAX_LISTED_CELLS: usize = 16_384;

/// What turns one state of a dungeon into another.
#[derive(Clone, Debug)]
pub struct Patch {
    blocks: Blocks,
    /// The catalog that `blocks` have their kinds from.
    catalog: Catalog,
    /// Whether the dungeon is to take that catalog, as when a pack is added or removed.
    sets_catalog: bool,
    details: Option<Box<Details>>,
}

#[derive(Clone, Debug)]
enum Blocks {
    Listed(Vec<(Cell, GridBlock)>),
    Whole(Grid),
}

impl Patch {
    /// The patch that makes `after` of `before`. It is quick if one is a changed clone of the other.
    pub fn between(before: &Dungeon, after: &Dungeon) -> Self {
        let grid = after.grid();
        let blocks = match grid.few_changes_since(before.grid(), MAX_LISTED_CELLS) {
            Some(cells) => Blocks::Listed(
                cells.into_iter().map(|cell| (cell, grid.block(cell).clone())).collect(),
            ),
            None => Blocks::Whole(grid.clone()),
        };
        Self {
            blocks,
            catalog: after.catalog().clone(),
            sets_catalog: before.catalog().sources() != after.catalog().sources(),
            details: (before.details() != after.details())
                .then(|| Box::new(after.details().clone())),
        }
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        matches!(&self.blocks, Blocks::Listed(cells) if cells.is_empty())
            && !self.sets_catalog
            && self.details.is_none()
    }

    /// The ids that it renames in `dungeon`.
    pub(super) fn renamed_ids(&self, dungeon: &Dungeon) -> Vec<IdRename> {
        match &self.blocks {
            Blocks::Listed(cells) => IdRename::among(dungeon, cells),
            Blocks::Whole(_) => Vec::new(),
        }
    }

    /// Changes `dungeon`, and returns the patch that changes it back. It reads no file.
    pub fn apply(self, dungeon: &mut Dungeon) -> Self {
        let Self { blocks, catalog, sets_catalog, details } = self;
        let old_catalog = dungeon.catalog().clone();
        let old_blocks = match &blocks {
            Blocks::Listed(cells) => Blocks::Listed(
                cells.iter().map(|&(cell, _)| (cell, dungeon.grid().block(cell).clone())).collect(),
            ),
            Blocks::Whole(_) => Blocks::Whole(dungeon.grid().clone()),
        };
        if sets_catalog {
            // A pack that both have may have been reloaded since this patch was made.
            dungeon.set_catalog(catalog.updated_from(&old_catalog));
        }
        let current = dungeon.catalog().clone();
        let stale = !current.is(&catalog);
        match blocks {
            Blocks::Listed(cells) => {
                for (cell, block) in cells {
                    dungeon.grid_mut().set(cell, if stale { current.bind(&block) } else { block });
                }
            }
            Blocks::Whole(grid) => {
                *dungeon.grid_mut() = grid;
                if stale {
                    dungeon.set_catalog(current);
                }
            }
        }
        let details = details.map(|new| Box::new(mem::replace(dungeon.details_mut(), *new)));
        Self { blocks: old_blocks, catalog: old_catalog, sets_catalog, details }
    }

    /// Makes it fit `dungeon`, which moves to another folder.
    pub(super) fn relocate(&mut self, relocation: &Relocation, dungeon: &Dungeon) {
        if let Some(change) = relocation.field_files(dungeon) {
            self.change_field_links(dungeon, &change);
        }
        match &mut self.blocks {
            Blocks::Listed(cells) => {
                cells.iter_mut().for_each(|(_, block)| *block = relocation.block(block));
            }
            Blocks::Whole(grid) => relocation.grid(grid),
        }
        if self.sets_catalog {
            self.catalog = relocation.catalog(&self.catalog);
        }
        self.details.iter_mut().for_each(|details| relocation.details(details));
    }

    /// Applies `change` to the links in what it holds, by the declarations of `dungeon`.
    fn change_field_links(&mut self, dungeon: &Dungeon, change: NewLink) {
        match &mut self.blocks {
            Blocks::Listed(cells) => {
                cells.iter_mut().for_each(|(_, it)| *it = dungeon.block_with_links(it, change));
            }
            Blocks::Whole(grid) => dungeon.change_links_in_grid(grid, change),
        }
        if self.sets_catalog {
            self.catalog = self.catalog.with_default_links(change);
        }
        self.details.iter_mut().for_each(|it| dungeon.change_links_in_details(it, change));
    }
}
