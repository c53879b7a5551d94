//! Flow fields: one search from a goal tells any number of mobs which way to go.

use rustc_hash::FxHashMap;

use super::{Pathfinder, Validator};
use crate::grid::{Area, Cell, Direction};

pub(super) const CHUNK_SIDE: usize = 32;

/// For each cell, 0 if it is unreached, or else its distance plus one, above [`IS_CROSSING`] and two
/// bits of direction.
pub(super) type Chunk = [u32; CHUNK_SIDE * CHUNK_SIDE];

/// Says that the cell's step is in [`FlowField::crossings`].
const IS_CROSSING: u32 = 4;
/// What a unit of distance adds to an entry.
pub(super) const UNIT: u32 = 8;

/// The greatest distance that an entry holds. It says that the real one is in [`FlowField::far`].
pub(super) const FAR: u32 = u32::MAX / UNIT - 2;

/// The next step of a cheapest way to one goal, from every cell that it covers. Steps are 4-way or
/// straight up or down. Where ways tie, it favours going straight on.
#[derive(Clone, Debug)]
pub struct FlowField {
    area: Area,
    chunk_columns: usize,
    chunks_per_storey: usize,
    /// Made as the search gets there, so a short way across a vast map costs little.
    chunks: Vec<Option<Box<Chunk>>>,
    /// The steps that change storey or are a jump.
    crossings: FxHashMap<Cell, Crossing>,
    far: FxHashMap<Cell, u64>,
}

#[derive(Clone, Copy, Debug)]
struct Crossing {
    to: Cell,
    is_jump: bool,
}

impl FlowField {
    /// What the way from `cell` to the goal costs, up to `u32::MAX`, or `None` if it isn't covered.
    /// Where every step costs 1, that is their number.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.cost(cell).map(|cost| cost.try_into().unwrap_or(u32::MAX))
    }

    #[inline]
    pub(super) fn cost(&self, cell: Cell) -> Option<u64> {
        match (self.entry(cell) / UNIT).checked_sub(1)? {
            FAR => self.far.get(&cell).copied(),
            near => Some(near.into()),
        }
    }

    /// The way to go from `cell`, or `None` at the goal, where it isn't covered, and where
    /// the way is straight up or down. With storeys, use [`next`](Self::next).
    #[inline]
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        let entry = self.entry(cell);
        if entry & IS_CROSSING != 0 {
            return cell.direction_to(self.crossings.get(&cell)?.to);
        }
        (entry / UNIT > 1).then(|| Direction::ALL[entry as usize & 3])
    }

    /// The cell to go to from `cell`, or `None` at the goal and where it isn't covered.
    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        match self.entry(cell) & IS_CROSSING {
            0 => Some(cell.step(self.direction(cell)?)),
            _ => self.crossings.get(&cell).map(|it| it.to),
        }
    }

    /// Every cell from `start` to the goal, both included; or none, if it isn't covered.
    pub fn way_from(&self, start: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.distance(start).map(|_| start), |&cell| self.next(cell))
    }

    /// Whether the step from `cell` is a jump by teleporter.
    #[inline]
    pub(crate) fn jumps_from(&self, cell: Cell) -> bool {
        self.entry(cell) & IS_CROSSING != 0
            && self.crossings.get(&cell).is_some_and(|it| it.is_jump)
    }

    /// Settles ties in favour of those of `steps` that the mover of `finder` can take on foot.
    pub(crate) fn favour(
        &mut self,
        finder: &Pathfinder<impl Validator>,
        steps: impl Iterator<Item = [Cell; 2]>,
    ) {
        for [from, to] in steps {
            if let (Some(here), Some(next)) = (self.cost(from), self.cost(to))
                && let Some(cost) = finder.step_cost(from, to).filter(|&cost| cost > 0)
                && here == next + u64::from(cost)
            {
                self.lead(from, to, false, here);
            }
        }
    }

    /// Makes `to` the next cell after `from`.
    pub(super) fn lead(&mut self, from: Cell, to: Cell, is_jump: bool, cost: u64) {
        if cost >= FAR.into() {
            self.far.insert(from, cost);
        }
        let distance = cost.min(FAR.into()) as u32;
        let mut entry =
            entry(distance, from.direction_to(to).filter(|_| !is_jump).unwrap_or_default());
        // Only the goal has no distance to go and no crossing.
        if is_jump || from.level != to.level || cost == 0 {
            self.crossings.insert(from, Crossing { to, is_jump });
            entry |= IS_CROSSING;
        }
        *self.entry_mut(from) = entry;
    }

    pub(super) fn new(area: Area) -> Self {
        let [chunk_columns, chunk_rows] =
            [area.width(), area.height()].map(|cells| (cells as usize).div_ceil(CHUNK_SIDE));
        let chunks_per_storey = chunk_columns * chunk_rows;
        let chunks = vec![None; chunks_per_storey * area.storey_count() as usize];
        let (crossings, far) = Default::default();
        Self { area, chunk_columns, chunks_per_storey, chunks, crossings, far }
    }

    #[inline(always)]
    fn locate(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let first = (cell.level - self.area.min().level) as usize * self.chunks_per_storey;
        (
            first + y / CHUNK_SIDE * self.chunk_columns + x / CHUNK_SIDE,
            y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE,
        )
    }

    #[inline]
    pub(super) fn entry(&self, cell: Cell) -> u32 {
        if !self.area.contains(cell) {
            return 0;
        }
        let (chunk, index) = self.locate(cell);
        self.chunks[chunk].as_ref().map_or(0, |chunk| chunk[index])
    }

    /// The chunk of `cell`, which must be on the map, and its place in that.
    #[inline(always)]
    pub(super) fn chunk_mut(&mut self, cell: Cell) -> (&mut Chunk, usize) {
        let (chunk, index) = self.locate(cell);
        (self.chunks[chunk].get_or_insert_with(empty_chunk), index)
    }

    #[inline(always)]
    pub(super) fn entry_mut(&mut self, cell: Cell) -> &mut u32 {
        let (chunk, index) = self.chunk_mut(cell);
        &mut chunk[index]
    }
}

#[cold]
fn empty_chunk() -> Box<Chunk> {
    Box::new([0; _])
}

#[inline(always)]
pub(super) fn entry(distance: u32, direction: Direction) -> u32 {
    (distance + 1) * UNIT + direction as u32
}
