//! Labels for the connected parts of a map, so that "no path" needs no search.

use std::ops::Range;

use super::graph::MoveGraph;
use super::moves::Heading;
use crate::grid::{Area, Cell, UnionFind};

/// Cells that a step joins, in either direction, share a region. So no path leads from one
/// region to another, though with one-way steps there may be none within a region either.
/// Diagonals join nothing new, since each needs the straight steps round it.
///
/// The labels are kept for runs of cells along a row, of which most maps have few.
#[derive(Clone)]
pub(super) struct Regions {
    area: Area,
    /// The index of the first cell of each run, in order.
    starts: Vec<u32>,
    /// For each run, the first run of its region.
    labels: Vec<u32>,
}

impl Regions {
    pub fn label(graph: &MoveGraph) -> Self {
        let width = graph.area.width() as usize;
        let (mut starts, mut sets) = (Vec::new(), UnionFind::new(0));
        let (mut runs_above, mut masks_above) = (vec![0; width], &vec![0; width][..]);
        for (y, row) in graph.masks.chunks(width).enumerate() {
            let (mut run, mut left, mut last_joined) = (0, 0, None);
            for (x, ((&mask, &above), run_above)) in
                row.iter().zip(masks_above).zip(&mut runs_above).enumerate()
            {
                if left & Heading::EAST.bit() == 0 && mask & Heading::WEST.bit() == 0 {
                    (run, last_joined) = (starts.len() as u32, None);
                    starts.push((y * width + x) as u32);
                    sets.parents.push(run);
                }
                let is_joined =
                    above & Heading::SOUTH.bit() != 0 || mask & Heading::NORTH.bit() != 0;
                if is_joined && last_joined != Some(*run_above) {
                    sets.join(run, *run_above);
                    last_joined = Some(*run_above);
                }
                (*run_above, left) = (run, mask);
            }
            masks_above = row;
        }
        let run_of = |cell| run_at(&starts, graph.index(cell)) as u32;
        graph.links.all(false).for_each(|it| _ = sets.join(run_of(it.from), run_of(it.to)));
        // Every run points to an earlier one, so one pass in order takes each to its root.
        let mut labels = sets.parents;
        for run in 0..labels.len() {
            labels[run] = labels[labels[run] as usize];
        }
        Self { area: graph.area, starts, labels }
    }

    /// The label of `cell`, which must be on the map.
    pub fn of(&self, cell: Cell) -> u32 {
        self.labels[run_at(&self.starts, self.area.index(cell).unwrap_or(0))]
    }

    /// The cells of the region that has the most, row by row.
    pub fn largest(&self) -> impl Iterator<Item = Cell> + Clone {
        let mut counts = vec![0; self.labels.len()];
        self.runs().for_each(|(label, cells)| counts[label as usize] += cells.len() as u32);
        let largest = (0..counts.len() as u32).rev().max_by_key(|&label| counts[label as usize]);
        let (width, height, lowest) =
            (self.area.width(), self.area.height(), self.area.min().level);
        self.runs()
            .filter(move |(label, _)| Some(*label) == largest)
            .flat_map(|(_, cells)| cells)
            .map(move |index| {
                let (x, row) = (index as i32 % width, index as i32 / width);
                Cell::new(x, row % height).on(lowest + row / height)
            })
    }

    fn runs(&self) -> impl Iterator<Item = (u32, Range<u32>)> + Clone {
        let ends = self.starts.iter().skip(1).copied().chain([self.area.cell_count() as u32]);
        let cells = self.starts.iter().zip(ends).map(|(&start, end)| start..end);
        self.labels.iter().copied().zip(cells)
    }
}

fn run_at(starts: &[u32], index: usize) -> usize {
    starts.partition_point(|&start| start as usize <= index) - 1
}
