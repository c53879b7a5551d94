//! How a grid differs from an earlier snapshot of it.

use super::{Cell, Grid, checkpoint};

/// How a grid differs from an earlier snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Changes {
    /// These cells hold other blocks. There may be none.
    Cells(Vec<Cell>),
    /// The size or the levels are others, so nothing can be kept.
    Resized,
}

impl Grid {
    /// What differs from `earlier`, a snapshot of this grid. Untouched chunks cost nothing.
    pub fn changes_since(&self, earlier: &Self) -> Changes {
        self.few_changes_since(earlier, usize::MAX).map_or(Changes::Resized, Changes::Cells)
    }

    /// The cells that differ from `earlier`, unless it was resized or they are more than `most`. The
    /// search stops there.
    pub(crate) fn few_changes_since(&self, earlier: &Self, most: usize) -> Option<Vec<Cell>> {
        if self.area() != earlier.area() {
            return None;
        }
        let mut cells = Vec::new();
        for (area, [ours, theirs]) in self.unshared_chunks(earlier) {
            checkpoint(ours.len());
            let places = (0..).zip(ours.iter().zip(theirs)).filter(|(_, (a, b))| a != b);
            let width = area.width();
            let differing = places.map(|(nth, _)| area.min().offset(nth % width, nth / width));
            cells.extend(differing.filter(|&cell| self.size().contains(cell)));
            if cells.len() > most {
                return None;
            }
        }
        Some(cells)
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.few_changes_since(other, 0).is_some()
    }
}

impl Eq for Grid {}
