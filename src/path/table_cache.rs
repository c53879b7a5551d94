//! A pathfinder's tables for one sort of travel: built once that pays off, and repaired after edits.

use std::sync::Arc;

use super::compiler::ChangedCell;
use super::graph::MoveGraph;
use super::jump_table::JumpTable;
use super::landmarks::{LANES, Landmarks};
use super::search::Travel;
use crate::grid::Cell;

/// No map's landmarks take more memory. A vast map has fewer of them.
const MAX_BYTES: usize = 1 << 28;
/// Nor do those of the second tier.
const MAX_SECOND_TIER_BYTES: usize = 1 << 27;

/// Clones share the tables until an edit.
#[derive(Clone, Default)]
pub(super) struct TableCache {
    jumps: Option<Arc<JumpTable>>,
    landmarks: Option<Landmarks>,
    /// How many landmarks were asked for, if there are any.
    placed: usize,
    /// The cells that searches have visited since the landmarks were placed or dropped.
    work: usize,
    /// The highest tier that use alone can earn.
    pub limit: Tier,
}

/// How many landmarks there are.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    None,
    First,
    #[default]
    Second,
}

impl Tier {
    fn landmarks(self, graph: &MoveGraph, travel: Travel) -> usize {
        let (wanted, bytes) = match self {
            Self::None => return 0,
            // Jump points leave less for landmarks to save.
            Self::First if graph.is_plain(travel) => (16u64 as usize, MAX_BYTES),
            Self::First => (32u64 as usize, MAX_BYTES),
            Self::Second => (64u64 as usize, MAX_SECOND_TIER_BYTES),
        };
        let affordable = bytes / size_of::<u16>() / graph.masks.len();
        wanted.min(1 << affordable.max(LANES).ilog2())
    }
}

impl TableCache {
    pub fn clear(&mut self) {
        *self = Self { limit: self.limit, ..Self::default() };
    }

    pub fn jumps(&self) -> Option<&JumpTable> {
        self.jumps.as_deref()
    }

    pub fn landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.as_ref()
    }

    pub fn bytes(&self, cells: usize) -> usize {
        let jumps = self.jumps().map_or(0, |table| size_of_val(&table.cells[..]));
        jumps + self.landmarks().map_or(0, |it| it.row_bytes() * cells)
    }

    pub fn count_work(&mut self, cells: usize) {
        self.work = self.work.saturating_add(cells);
    }

    pub fn work(&self) -> usize {
        self.work
    }

    /// The highest tier that it lacks and that searches have paid for. A landmark takes about as long
    /// as a search of every cell, so waiting until then never costs more than twice the better choice.
    #[inline]
    pub fn earned(&self, graph: &MoveGraph, travel: Travel) -> Option<Tier> {
        let (paid, placed) = (self.work / graph.masks.len(), self.placed);
        let is_earned = |tier: &Tier| (placed + 1..=paid).contains(&tier.landmarks(graph, travel));
        [Tier::Second, Tier::First]
            .into_iter()
            .filter(|&it| it <= self.limit && paid > 0)
            .find(is_earned)
    }

    /// Places the landmarks of `tier`, from `first` on, unless it has as many.
    pub fn place_landmarks(&mut self, graph: &MoveGraph, travel: Travel, tier: Tier, first: Cell) {
        let count = tier.landmarks(graph, travel);
        if count > self.placed {
            self.landmarks = None;
            self.landmarks = Some(Landmarks::place(graph, travel, first, count));
            (self.placed, self.work) = (count, 0);
        }
    }

    /// Makes the jump table, if it has landmarks and jump point search works on `graph`.
    #[inline]
    pub fn make_jumps(&mut self, graph: &MoveGraph, travel: Travel) {
        if self.jumps.is_none()
            && self.landmarks.as_ref().is_some_and(|it| it.scale == u64::from(graph.costs.most()))
            && graph.is_plain(travel)
        {
            self.jumps = Some(Arc::new(JumpTable::new(graph, travel.moves)));
        }
    }

    /// Catches up with an edit.
    pub fn repair(&mut self, graph: &MoveGraph, travel: Travel, changes: &[ChangedCell]) {
        if self.jumps.is_some() && !graph.is_plain(travel) {
            self.clear();
        }
        if let Some(table) = &mut self.jumps {
            Arc::make_mut(table).repair(graph, changes);
        }
        if self.landmarks.take_if(|it| !it.repair(graph, travel, changes)).is_some() {
            (self.placed, self.work) = (0, 0);
        }
    }
}
