//! A pathfinder's tables for one sort of travel: built once that pays off, and repaired after edits.

use std::sync::Arc;

use super::compiler::ChangedCell;
use super::graph::MoveGraph;
use super::jump_table::{FIRST_LANDMARKS, JumpTable, SECOND_LANDMARKS};
use super::landmarks::{LANES, Landmarks, MAX_LANDMARKS};
use super::search::Travel;
use crate::grid::Cell;

/// No map's tables take more memory, so a vast map has fewer landmarks.
const MAX_BYTES: usize = 1 << 28;
/// A search that visits fewer cells gains less from the second tier than reading it costs.
const LONG_SEARCH: usize = 200;
/// Larger maps have no second tier.
const MAX_SECOND_TIER_CELLS: usize = 1 << 20;

/// Clones share them until an edit.
#[derive(Clone, Default)]
pub(super) enum Tables {
    #[default]
    None,
    /// Only ever those of a [plain](MoveGraph::is_plain) graph.
    Plain(Arc<JumpTable>),
    Uneven(Landmarks),
}

impl Tables {
    /// Whether the cell at `index` was in reach of the first landmark when they were placed.
    pub fn cover(&self, index: usize) -> bool {
        match self {
            Self::None => false,
            Self::Plain(table) => table.covers(index),
            Self::Uneven(landmarks) => landmarks.covers(index),
        }
    }
}

/// How many landmarks there are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    None,
    First,
    Second,
}

impl Tier {
    fn landmarks(self, graph: &MoveGraph, travel: Travel) -> usize {
        let affordable = 1 << (MAX_BYTES / size_of::<u16>() / graph.masks.len()).max(LANES).ilog2();
        match (self, graph.is_plain(travel)) {
            (Self::None, _) => 0,
            (Self::First, true) => FIRST_LANDMARKS,
            (Self::Second, true) => FIRST_LANDMARKS + SECOND_LANDMARKS,
            (Self::First, false) => affordable.min(MAX_LANDMARKS / 2),
            (Self::Second, false) => MAX_LANDMARKS,
        }
    }
}

#[derive(Clone)]
pub(super) struct TableCache {
    tables: Tables,
    tier: Tier,
    /// The highest tier that use alone can earn.
    pub limit: Tier,
    /// The cells that searches have visited since the landmarks were placed or dropped.
    work: usize,
}

impl Default for TableCache {
    fn default() -> Self {
        Self { tables: Tables::None, tier: Tier::None, limit: Tier::Second, work: 0 }
    }
}

impl TableCache {
    pub fn clear(&mut self) {
        *self = Self { limit: self.limit, ..Self::default() };
    }

    pub fn get(&self) -> &Tables {
        &self.tables
    }

    pub fn bytes(&self, cells: usize) -> usize {
        match &self.tables {
            Tables::None => 0,
            Tables::Plain(table) => table.bytes(),
            Tables::Uneven(landmarks) => landmarks.bytes(cells),
        }
    }

    pub fn count_work(&mut self, cells: usize) {
        let too_few = if self.tier == Tier::None { 0 } else { LONG_SEARCH };
        self.work = self.work.saturating_add(cells.saturating_sub(too_few));
    }

    pub fn work(&self) -> usize {
        self.work
    }

    /// The next tier, if searches have paid for it. A landmark takes about as long as a search of
    /// every cell, so waiting until then never costs more than twice the better choice.
    #[inline]
    pub fn earned(&self, graph: &MoveGraph, travel: Travel) -> Option<Tier> {
        let next = match self.tier {
            Tier::None => Tier::First,
            Tier::First if graph.masks.len() <= MAX_SECOND_TIER_CELLS => Tier::Second,
            _ => return None,
        };
        (next <= self.limit && self.work >= next.landmarks(graph, travel) * graph.masks.len())
            .then_some(next)
    }

    /// Whether it lacks `tier`.
    pub fn is_below(&self, tier: Tier) -> bool {
        self.tier < tier
    }

    /// Makes the tables of `tier`, with landmarks from `first` on.
    pub fn make(&mut self, graph: &MoveGraph, travel: Travel, tier: Tier, first: Cell) {
        let kept = if let Tables::Plain(table) = std::mem::take(&mut self.tables) {
            Some(table)
        } else {
            None
        };
        self.tables = if graph.is_plain(travel) {
            let mut table = kept.unwrap_or_else(|| Arc::new(JumpTable::new(graph, travel.moves)));
            Arc::make_mut(&mut table).place_landmarks(graph, travel, first, tier == Tier::Second);
            Tables::Plain(table)
        } else {
            Tables::Uneven(Landmarks::place(graph, travel, first, tier.landmarks(graph, travel)))
        };
        (self.tier, self.work) = (tier, 0);
    }

    /// Catches up with an edit, or with costs that have become uneven.
    pub fn repair(&mut self, graph: &MoveGraph, travel: Travel, changes: &[ChangedCell]) {
        let has_landmarks = match &mut self.tables {
            Tables::Plain(_) if !graph.is_plain(travel) => return self.clear(),
            Tables::Plain(table) if !changes.is_empty() => {
                Arc::make_mut(table).repair(graph, changes)
            }
            Tables::Uneven(landmarks) => landmarks.repair(graph, travel, changes),
            _ => return,
        };
        if !has_landmarks && self.tier != Tier::None {
            (self.tier, self.work) = (Tier::None, 0);
            // Jump distances are of use without landmarks.
            if let Tables::Uneven(_) = self.tables {
                self.tables = Tables::None;
            }
        }
    }
}
