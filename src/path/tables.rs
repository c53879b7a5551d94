//! When the table that speeds searches up is worth making, and keeping it true after edits.

use std::sync::Arc;

use super::Moves;
use super::masks::Masks;
use super::regions::Regions;
use super::signposts::Signposts;
use crate::grid::Area;

/// The tables take about as long to make as searches that visit every cell this many times.
/// Waiting until searches have done so never costs more than twice the better choice.
const PRICE: usize = 12;

/// The tables for one set of [`Moves`]. Clones share them until an edit.
#[derive(Clone, Default)]
pub(super) struct Tables {
    signposts: Option<Arc<Signposts>>,
    /// The cells that searches have visited since there were last landmarks.
    work: usize,
    are_declined: bool,
}

impl Tables {
    /// Tables that no amount of work earns.
    pub fn declined() -> Self {
        Self { are_declined: true, ..Self::default() }
    }

    pub fn clear(&mut self) {
        *self = Self { are_declined: self.are_declined, ..Self::default() };
    }

    pub fn bytes(&self) -> usize {
        self.signposts().map_or(0, |signposts| size_of_val(&signposts.cells[..]))
    }

    pub fn count_work(&mut self, cells: usize) {
        self.work = self.work.saturating_add(cells);
    }

    pub fn work(&self) -> usize {
        self.work
    }

    /// Whether searches have done enough to pay for the tables.
    pub fn are_earned(&self, masks: &Masks) -> bool {
        !self.are_declined && self.work >= PRICE * masks.bytes().len()
    }

    /// Makes whatever is missing.
    pub fn make(&mut self, masks: &Masks, moves: Moves, regions: &Regions) {
        let signposts =
            self.signposts.get_or_insert_with(|| Arc::new(Signposts::with_jumps(masks, moves)));
        if !signposts.has_landmarks {
            let first = regions.largest().next().unwrap_or_default();
            Arc::make_mut(signposts).place_landmarks(masks, first);
        }
    }

    pub fn signposts(&self) -> Option<&Signposts> {
        self.signposts.as_deref()
    }

    /// Catches up with masks that have changed only in `patches`.
    pub fn repair(&mut self, masks: &Masks, patches: &[Area]) {
        // Beyond this share of the map, repairs cost more than a fresh start.
        const MOST_REPAIRED: usize = 8;
        let cells: i32 = patches.iter().map(|patch| patch.width() * patch.height()).sum();
        if cells as usize > (masks.bytes().len() / MOST_REPAIRED).max(256) {
            self.clear();
        }
        let Some(signposts) = self.signposts.as_mut().map(Arc::make_mut) else { return };
        signposts.repair_jumps(masks, patches);
        if signposts.has_landmarks && !signposts.landmarks_hold(masks, patches) {
            (signposts.has_landmarks, self.work) = (false, 0);
        }
    }
}
