//! A* on move masks, with arrays for its notes and buckets for its queue.

use std::ops::Range;

use super::buckets::Buckets;
use super::masks::Masks;
use super::moves::Heading;
use super::turns::{Cheapest, fewest_turns};
use super::{Moves, Path};
use crate::grid::{Area, Cell};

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
}

/// The memory of a search, kept for the next one.
#[derive(Clone, Default)]
pub(super) struct Search {
    /// [`AT_START`] less the distance to each cell. That makes 0 stand for "not reached", and
    /// the system lends zeroed memory only as it is touched.
    nearness: Vec<u32>,
    /// The part of `nearness` that the last search wrote to.
    touched: Range<usize>,
    open: Buckets<Open>,
}

const AT_START: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Open {
    x: u16,
    y: u16,
    nearness: u32,
}

impl Open {
    fn new(cell: Cell, nearness: u32) -> Self {
        Self { x: cell.x as u16, y: cell.y as u16, nearness }
    }
}

impl Search {
    pub fn run(&mut self, masks: &Masks, query: Query) -> Option<Path> {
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

    /// Returns the nearest cells of the goal: all of them, unless any path will do.
    fn explore<const DIAGONALS: bool>(&mut self, masks: &Masks, query: Query) -> Vec<Cell> {
        let moves = if DIAGONALS { Moves::EightWay } else { Moves::FourWay };
        let (size, bytes) = (masks.size(), masks.bytes());
        let (nearness, open) = (&mut self.nearness[..bytes.len()], &mut self.open);
        // The queue needs all starts at one priority, so a search from several doesn't aim.
        let aim = if query.starts.len() == 1 { query.goal } else { size.area() };
        let first = query.starts.first().map_or(0, |&start| moves.estimate(start, aim));
        open.restart(first);
        let (mut top, mut bottom) = (size.height(), 0);
        for &start in query.starts {
            nearness[size.index(start)] = AT_START;
            open.push(first, Open::new(start, AT_START));
            (top, bottom) = (top.min(start.y), bottom.max(start.y));
        }
        let mut goals = Vec::new();
        while goals.is_empty() && open.advance().is_some() {
            while let Some(entry) = open.pop() {
                let cell = Cell::new(entry.x.into(), entry.y.into());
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
                let mut allowed = bytes[index] & moves.mask();
                while allowed != 0 {
                    let heading = Heading::numbered(allowed.trailing_zeros() as u8);
                    allowed &= allowed - 1;
                    let (next, near) = (heading.after(cell), entry.nearness - heading.length());
                    let known = &mut nearness[size.index(next)];
                    if near > *known {
                        *known = near;
                        open.push(
                            AT_START - near + moves.estimate(next, aim),
                            Open::new(next, near),
                        );
                    }
                }
            }
        }
        let row_start = |y: i32| size.index(Cell::new(0, y.clamp(0, size.height())));
        self.touched = row_start(top.min(bottom) - 1)..row_start(bottom + 2);
        goals
    }
}

struct Explored<'a> {
    masks: &'a Masks,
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

impl Cheapest for Explored<'_> {
    #[inline]
    fn is_start(&self, cell: Cell) -> bool {
        self.nearness(cell) == AT_START
    }

    #[inline]
    fn arrives(&self, cell: Cell, heading: Heading) -> bool {
        let from = heading.before(cell);
        self.masks.at(from) & heading.bit() != 0
            && self.nearness(from).checked_sub(heading.length()) == Some(self.nearness(cell))
    }
}
