//! One picture of many frames: how it is cut, and what its frames are.

mod gaps;
mod grid;
mod layout;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::ImportError;
use super::subject::Subject;
use crate::catalog::{Bitmap, Frame, SourceFrame, Strip};

pub use grid::SheetGrid;
pub use layout::{ClipRow, ClipSpan, Layout};

pub struct Sheet {
    /// Its file's name.
    pub(super) name: String,
    pub bitmap: Arc<Bitmap>,
}

/// How a sheet is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slicing {
    Grid(SheetGrid),
    /// Round each thing that has clear pixels all round it.
    Gaps,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SheetOptions {
    pub slicing: Slicing,
    pub layout: Layout,
    /// The frames that are left out, by their top left corners.
    pub skipped: BTreeSet<[u32; 2]>,
}

impl Sheet {
    fn strip(&self, frame: Frame) -> Strip {
        Strip { image: Some(self.name.clone()), ..frame.into() }
    }

    fn frame(&self, frame: Frame) -> SourceFrame {
        SourceFrame::new(self.bitmap.clone(), &frame.into(), 0)
    }

    pub fn is_blank(&self, frame: Frame) -> bool {
        self.bitmap.content(frame, 1).is_none()
    }

    /// Its frames, row by row. Those of a grid may be blank.
    pub fn cuts(&self, slicing: Slicing) -> Vec<Vec<Frame>> {
        match slicing {
            Slicing::Grid(grid) => grid.cuts(self).map(Iterator::collect).collect(),
            Slicing::Gaps => gaps::cuts(&self.bitmap).unwrap_or_default(),
        }
    }

    /// The likeliest grid, even where it is better cut by its gaps.
    pub fn likely_grid(&self) -> SheetGrid {
        SheetGrid::certain(self).unwrap_or_else(|| SheetGrid::guess(self))
    }

    pub(super) fn guess(&self) -> SheetOptions {
        let slicing = SheetGrid::certain(self).map_or_else(|| self.grid_or_gaps(), Slicing::Grid);
        SheetOptions {
            slicing,
            layout: Layout::guess(self, &self.cuts(slicing)),
            skipped: BTreeSet::new(),
        }
    }

    fn grid_or_gaps(&self) -> Slicing {
        let grid = Slicing::Grid(SheetGrid::guess(self));
        let in_grid =
            self.cuts(grid).into_iter().flatten().filter(|&it| !self.is_blank(it)).count();
        let things = self.cuts(Slicing::Gaps).concat();
        // Sparks and crumbs belong to what they are near.
        let largest = things.iter().map(|it| it.width * it.height).fold(0, u32::max);
        let large = things.iter().filter(|it| it.width * it.height > largest / 16).count();
        if large > 2 && large > 2 * in_grid { Slicing::Gaps } else { grid }
    }

    pub(super) fn subjects(
        &self,
        cuts: &[Vec<Frame>],
        options: &SheetOptions,
    ) -> Result<Vec<Subject>, ImportError> {
        let is_used = |it: Frame| !options.skipped.contains(&[it.x, it.y]) && !self.is_blank(it);
        if let Layout::Kinds { facings } = options.layout {
            let count = cuts.iter().flatten().filter(|&&it| is_used(it)).count();
            if count / facings.max(1) > super::MAX_KINDS {
                return Err(ImportError::TooManyKinds(count / facings.max(1)));
            } else if count % facings.max(1) != 0 {
                return Err(ImportError::UnevenFrames { facings, count });
            }
        }
        Ok(options.layout.subjects(self, cuts, is_used))
    }
}
