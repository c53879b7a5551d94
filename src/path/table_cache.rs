//! The cache of a jump table: it is built once that pays off, and repaired after edits.

use std::sync::Arc;

use super::Moves;
use super::jump_table::JumpTable;
use super::masks::MoveMasks;
use super::regions::Regions;
use crate::grid::Area;

/// The tables take about as long to make as searches that visit every cell this many times.
/// Waiting until searches have done so never costs more than twice the better choice.
const BUILD_COST: usize = 12;

/// The tables for one set of [`Moves`]. Clones share them until an edit.
#[derive(Clone, Default)]
pub(super) struct TableCache {
    table: Option<Arc<JumpTable>>,
    /// The cells that searches have visited since there were last landmarks.
    work: usize,
    is_disabled: bool,
}

impl TableCache {
    /// A cache that builds its table only on request.
    pub fn disabled() -> Self {
        Self { is_disabled: true, ..Self::default() }
    }

    pub fn clear(&mut self) {
        *self = Self { is_disabled: self.is_disabled, ..Self::default() };
    }

    pub fn bytes(&self) -> usize {
        self.table().map_or(0, |table| size_of_val(&table.cells[..]))
    }

    pub fn count_work(&mut self, cells: usize) {
        self.work = self.work.saturating_add(cells);
    }

    pub fn work(&self) -> usize {
        self.work
    }

    /// Whether searches have done enough to pay for the tables.
    pub fn is_worth_building(&self, masks: &MoveMasks) -> bool {
        !self.is_disabled && self.work >= BUILD_COST * masks.bytes().len()
    }

    /// Makes whatever is missing.
    pub fn make(&mut self, masks: &MoveMasks, moves: Moves, regions: &Regions) {
        let table = self.table.get_or_insert_with(|| Arc::new(JumpTable::with_jumps(masks, moves)));
        if !table.has_landmarks {
            let first = regions.largest().next().unwrap_or_default();
            Arc::make_mut(table).place_landmarks(masks, first);
        }
    }

    pub fn table(&self) -> Option<&JumpTable> {
        self.table.as_deref()
    }

    /// Catches up with masks that have changed only in `patches`.
    pub fn repair(&mut self, masks: &MoveMasks, patches: &[Area]) {
        // Beyond this share of the map, repairs cost more than a fresh start.
        const MAX_REPAIR_SHARE: usize = 8;
        let cells: i32 = patches.iter().map(|patch| patch.width() * patch.height()).sum();
        if cells as usize > (masks.bytes().len() / MAX_REPAIR_SHARE).max(256) {
            self.clear();
        }
        let Some(table) = self.table.as_mut().map(Arc::make_mut) else { return };
        table.repair_jumps(masks, patches);
        if table.has_landmarks && !table.is_admissible(masks, patches) {
            (table.has_landmarks, self.work) = (false, 0);
        }
    }
}
