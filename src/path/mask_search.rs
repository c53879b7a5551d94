//! A* on move masks, with an array of distances and a bucket queue.

use std::ops::Range;
use std::sync::LazyLock;

use super::bucket_queue::BucketQueue;
use super::jump_table::JumpTable;
use super::masks::MoveMasks;
use super::moves::Heading;
use super::turns::{SearchTree, fewest_turns};
use super::{Moves, Path};
use crate::grid::{Area, Cell, MAX_SIDE};

/// Which of several shortest paths is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    FewestTurns,
    Any,
}

/// A search for the way from any of `starts` to the nearest cell of `goal`.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub starts: &'a [Cell],
    pub goal: Area,
    pub moves: Moves,
    pub ties: Ties,
    pub table: Option<&'a JumpTable>,
}

/// The memory of a search, kept for the next one.
#[derive(Clone, Default)]
pub(super) struct MaskSearch {
    /// [`AT_START`] less the distance to each cell. That makes 0 stand for "not reached", and
    /// the system lends zeroed memory only as it is touched.
    nearness: Vec<u32>,
    /// The part of `nearness` that the last search wrote to.
    touched: Range<usize>,
    open: BucketQueue<OpenCell>,
    visited: usize,
}

const AT_START: u32 = u32::MAX;

/// A cell in the queue. Its column, its row and its pruned moves share one word.
#[derive(Clone, Copy)]
struct OpenCell {
    packed: u32,
    nearness: u32,
}

const _: () = assert!(MAX_SIDE <= 1 << 12);

impl OpenCell {
    fn new(cell: Cell, pruned: u8, nearness: u32) -> Self {
        Self { packed: (cell.y << 20 | cell.x << 8) as u32 | u32::from(pruned), nearness }
    }

    fn cell(self) -> Cell {
        Cell::new((self.packed >> 8 & 0xfff) as i32, (self.packed >> 20) as i32)
    }

    fn pruned(self) -> u8 {
        self.packed as u8
    }
}

/// By a parent's mask and the move from it, the moves that needn't be tried next: back, and to
/// cells that the parent reaches in one move, which is always shorter than two.
static PRUNED: LazyLock<[[u8; 8]; 256]> = LazyLock::new(|| {
    let (parent, all) = (Cell::default(), || Moves::EightWay.headings());
    std::array::from_fn(|mask| {
        let allowed = || all().filter(|direct| mask as u8 & direct.bit() != 0);
        let is_nearer = |cell| cell == parent || allowed().any(|one| one.after(parent) == cell);
        std::array::from_fn(|first| {
            let child = Heading::numbered(first as u8).after(parent);
            all().filter(|next| is_nearer(next.after(child))).map(Heading::bit).sum()
        })
    })
});

impl MaskSearch {
    pub fn run(&mut self, masks: &MoveMasks, query: Query) -> Option<Path> {
        if self.nearness.len() == masks.bytes().len() {
            self.nearness[self.touched.clone()].fill(0);
        } else {
            self.nearness = vec![0; masks.bytes().len()];
        }
        let mut goals = match query.moves {
            Moves::FourWay => self.explore::<false>(masks, query),
            Moves::EightWay => self.explore::<true>(masks, query),
        };
        let explored = Explored { masks, nearness: &self.nearness };
        goals.sort_unstable();
        match query.ties {
            Ties::FewestTurns => fewest_turns(masks.size(), query.moves, goals, &explored),
            Ties::Any => explored.retrace(*goals.first()?, query.moves),
        }
    }

    /// How many cells the last search visited.
    pub fn work(&self) -> usize {
        self.visited
    }

    /// Returns the nearest cells of the goal: all of them, unless any path will do.
    fn explore<const DIAGONALS: bool>(&mut self, masks: &MoveMasks, query: Query) -> Vec<Cell> {
        let moves = if DIAGONALS { Moves::EightWay } else { Moves::FourWay };
        let (size, bytes) = (masks.size(), masks.bytes());
        let (nearness, open) = (&mut self.nearness[..bytes.len()], &mut self.open);
        // The queue needs all starts at one priority, so a search from several has no estimate.
        let target = if query.starts.len() == 1 { query.goal } else { size.area() };
        let table = query.table.filter(|_| target.min() == target.max());
        let landmark_bound = table.map(|table| table.lower_bounds_to(target.min()));
        let estimate = |cell| {
            let bound = landmark_bound.as_ref().map_or(0, |bound| bound(cell));
            bound.max(moves.estimate(cell, target))
        };
        let first = query.starts.first().map_or(0, |&start| estimate(start));
        open.restart(first);
        let (mut top, mut bottom) = (size.height(), 0);
        for &start in query.starts {
            nearness[size.index(start)] = AT_START;
            open.push(first, OpenCell::new(start, 0, AT_START));
            (top, bottom) = (top.min(start.y), bottom.max(start.y));
        }
        let (mut goals, mut visited, pruned) = (Vec::new(), 0, &*PRUNED);
        while goals.is_empty() && open.advance().is_some() {
            while let Some(entry) = open.pop() {
                let cell = entry.cell();
                let index = size.index(cell);
                if nearness[index] != entry.nearness {
                    continue;
                }
                if query.goal.contains(cell) {
                    goals.push(cell);
                    match query.ties {
                        Ties::FewestTurns => continue,
                        Ties::Any => break,
                    }
                }
                (top, bottom) = (top.min(cell.y), bottom.max(cell.y));
                visited += 1;
                let mask = bytes[index] & moves.mask();
                for heading in Heading::in_mask(mask & !entry.pruned()) {
                    let (next, near) = (heading.after(cell), entry.nearness - heading.length());
                    let known = &mut nearness[size.index(next)];
                    if near > *known {
                        *known = near;
                        let skip = pruned[usize::from(mask)][usize::from(heading.number())];
                        let priority = AT_START - near + estimate(next);
                        open.push(priority, OpenCell::new(next, skip, near));
                    }
                }
            }
        }
        let row_start = |y: i32| size.index(Cell::new(0, y.clamp(0, size.height())));
        self.touched = row_start(top.min(bottom) - 1)..row_start(bottom + 2);
        self.visited = visited;
        goals
    }
}

struct Explored<'a> {
    masks: &'a MoveMasks,
    nearness: &'a [u32],
}

impl Explored<'_> {
    /// Goes back from `goal`, straight on for as long as that is a shortest way.
    fn retrace(&self, goal: Cell, moves: Moves) -> Option<Path> {
        let (mut cells, mut cell) = (vec![goal], goal);
        while !self.is_start(cell) {
            let heading = moves.headings().find(|&heading| self.arrives(cell, heading))?;
            while self.arrives(cell, heading) {
                cell = heading.before(cell);
                cells.push(cell);
            }
        }
        cells.reverse();
        Some(Path::new(cells))
    }

    #[inline]
    fn nearness(&self, cell: Cell) -> u32 {
        self.nearness[self.masks.size().index(cell)]
    }
}

impl SearchTree for Explored<'_> {
    #[inline]
    fn is_start(&self, cell: Cell) -> bool {
        self.nearness(cell) == AT_START
    }

    #[inline(always)]
    fn arrives(&self, cell: Cell, heading: Heading) -> bool {
        // Beyond a side of the map lies the far side, whose moves never lead out across it.
        let from = heading.before(cell);
        let index = (from.y * self.masks.size().width() + from.x) as usize;
        let (Some(mask), Some(&near)) = (self.masks.bytes().get(index), self.nearness.get(index))
        else {
            return false;
        };
        // Both are worked out, as a branch between them could not be predicted.
        (mask & heading.bit() != 0)
            & (u64::from(near) == u64::from(self.nearness(cell)) + u64::from(heading.length()))
    }

    #[inline(always)]
    fn arrivals(&self, cell: Cell, moves: Moves) -> u8 {
        let bit = |number| u8::from(self.arrives(cell, Heading::numbered(number))) << number;
        let straights = bit(0) | bit(1) | bit(2) | bit(3);
        if moves == Moves::FourWay {
            straights
        } else {
            straights | bit(4) | bit(5) | bit(6) | bit(7)
        }
    }
}
