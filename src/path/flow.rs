//! Flow fields: one search from a goal tells any number of mobs which way to go.

use std::hint::select_unpredictable;

use rustc_hash::{FxHashMap, FxHashSet};

use super::links::Links;
use super::moves::Heading;
use super::{Landings, Pathfinder, Validator};
use crate::grid::{Area, Cell, Direction};

const CHUNK_SIDE: usize = 32;

/// For each cell, 0 if it is unreached, or else its distance plus one, above two bits of direction.
/// The top bit is [`IS_CROSSING`].
type Chunk = [u32; CHUNK_SIDE * CHUNK_SIDE];

/// Says that the cell's step is in [`FlowField::crossings`].
const IS_CROSSING: u32 = 1 << 31;

/// The next step towards one goal, from every cell that it covers. Steps are 4-way or straight
/// up or down, and each counts as one. Where ways tie, it favours going straight on.
#[derive(Clone, Debug)]
pub struct FlowField {
    area: Area,
    chunk_columns: usize,
    chunks_per_storey: usize,
    /// Made as the search gets there, so a short way across a vast map costs little.
    chunks: Vec<Option<Box<Chunk>>>,
    /// Where each step ends that changes storey or is a jump.
    crossings: FxHashMap<Cell, Cell>,
    /// The cells whose step is a jump by teleporter.
    jumps: FxHashSet<Cell>,
}

impl FlowField {
    /// The steps from `cell` to the goal, or `None` if it isn't covered.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        ((self.entry(cell) & !IS_CROSSING) >> 2).checked_sub(1)
    }

    /// The way to go from `cell`, or `None` at the goal, where it isn't covered, and where
    /// the way is straight up or down. With storeys, use [`next`](Self::next).
    #[inline]
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        let entry = self.entry(cell);
        if entry & IS_CROSSING != 0 {
            return cell.direction_to(*self.crossings.get(&cell)?);
        }
        (entry >> 2 > 1).then(|| Direction::ALL[entry as usize & 3])
    }

    /// The cell to go to from `cell`, or `None` at the goal and where it isn't covered.
    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        match self.entry(cell) & IS_CROSSING {
            0 => Some(cell.step(self.direction(cell)?)),
            _ => self.crossings.get(&cell).copied(),
        }
    }

    /// Every cell from `start` to the goal, both included; or none, if it isn't covered.
    pub fn way_from(&self, start: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.distance(start).map(|_| start), |&cell| self.next(cell))
    }

    /// Whether the step from `cell` is a jump by teleporter.
    #[inline]
    pub(crate) fn jumps_from(&self, cell: Cell) -> bool {
        self.entry(cell) & IS_CROSSING != 0 && self.jumps.contains(&cell)
    }

    /// Settles ties in favour of `steps`, which the mover must be able to take on foot.
    pub(crate) fn favour(&mut self, steps: impl Iterator<Item = [Cell; 2]>) {
        for pair in steps {
            if let (Some(here), Some(next)) = (self.distance(pair[0]), self.distance(pair[1]))
                && here == next + 1
            {
                self.jumps.remove(&pair[0]);
                self.lead(pair[0], pair[1], here);
            }
        }
    }

    fn lead(&mut self, from: Cell, to: Cell, distance: u32) {
        let mut entry = entry(distance, from.direction_to(to).unwrap_or_default());
        if from.level != to.level {
            self.crossings.insert(from, to);
            entry |= IS_CROSSING;
        }
        *self.entry_mut(from) = entry;
    }

    /// The cells on other storeys, not yet covered, that it now leads from into `ring`.
    fn cross(
        &mut self,
        links: &Links,
        ring: &[Cell],
        distance: u32,
        is_taken: impl Fn(Cell) -> bool,
    ) -> Vec<Cell> {
        let mut reached = Vec::new();
        for &cell in ring {
            for from in links.arriving(cell) {
                if self.entry(from) == 0 && !is_taken(from) {
                    self.lead(from, cell, distance);
                    reached.push(from);
                }
            }
        }
        reached
    }

    /// The teleporters, not yet covered, that it now leads from into the cells one nearer than
    /// `distance`.
    fn jump(
        &mut self,
        landings: &Landings,
        distance: u32,
        is_taken: impl Fn(Cell) -> bool,
    ) -> Vec<Cell> {
        let mut reached = Vec::new();
        for (&from, &to) in landings {
            if self.distance(to) == Some(distance - 1) && self.entry(from) == 0 && !is_taken(from) {
                self.lead_jump(from, to, distance);
                reached.push(from);
            }
        }
        reached
    }

    fn lead_jump(&mut self, from: Cell, to: Cell, distance: u32) {
        self.crossings.insert(from, to);
        self.jumps.insert(from);
        *self.entry_mut(from) = entry(distance, Direction::default()) | IS_CROSSING;
    }

    fn new(area: Area) -> Self {
        let [chunk_columns, chunk_rows] =
            [area.width(), area.height()].map(|cells| (cells as usize).div_ceil(CHUNK_SIDE));
        let chunks_per_storey = chunk_columns * chunk_rows;
        let chunks = vec![None; chunks_per_storey * area.storey_count() as usize];
        let (crossings, jumps) = Default::default();
        Self { area, chunk_columns, chunks_per_storey, chunks, crossings, jumps }
    }

    #[inline]
    fn locate(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let first = (cell.level - self.area.min().level) as usize * self.chunks_per_storey;
        (
            first + y / CHUNK_SIDE * self.chunk_columns + x / CHUNK_SIDE,
            y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE,
        )
    }

    #[inline]
    fn entry(&self, cell: Cell) -> u32 {
        if !self.area.contains(cell) {
            return 0;
        }
        let (chunk, index) = self.locate(cell);
        self.chunks[chunk].as_ref().map_or(0, |chunk| chunk[index])
    }

    #[inline]
    fn entry_mut(&mut self, cell: Cell) -> &mut u32 {
        let (chunk, index) = self.locate(cell);
        &mut self.chunks[chunk].get_or_insert_with(|| Box::new([0; _]))[index]
    }
}

fn entry(distance: u32, direction: Direction) -> u32 {
    (distance + 1) << 2 | direction as u32
}

/// Within a chunk, how far back the cell is from which a step in each direction comes.
const INNER_STRIDES: [isize; 4] = [CHUNK_SIDE as isize, -1, -(CHUNK_SIDE as isize), 1];

/// The cell from which a step in `direction` ends in `cell`, and whether it is among `ways_in`.
#[inline(always)]
fn arriving(cell: Cell, direction: Direction, ways_in: u8) -> (Cell, bool) {
    let heading = Heading::straight(direction);
    (heading.before(cell), ways_in & heading.bit() != 0)
}

/// The cells at one distance from the goal, as they are found.
struct Frontier<'a> {
    cells: &'a mut [Cell],
    kept: usize,
    distance: u32,
}

impl Frontier<'_> {
    /// Relaxes the step from `cell`, whose entry is `known`, to the cell whose entry is `onward`.
    /// It is branchless, as walls are unpredictable: the cell is always written, and maybe counted.
    #[inline(always)]
    fn relax(&mut self, cell: Cell, known: &mut u32, way: Direction, onward: u32, is_open: bool) {
        let (new, is_new) = (entry(self.distance, way), *known == 0);
        let goes_straight = (self.distance > 1) & (onward & 3 == new & 3);
        let is_better = is_new | (goes_straight & (*known >> 2 == new >> 2));
        self.cells[self.kept] = cell;
        self.kept += usize::from(is_open & is_new);
        *known = select_unpredictable(is_open & is_better, new, *known);
    }
}

impl<V: Validator> Pathfinder<V> {
    /// The field that leads to the nearest free cell of `goal`, round the cells that are taken.
    /// It covers every cell that has a way there.
    pub fn flow_field(&self, goal: Area, is_taken: impl Fn(Cell) -> bool) -> FlowField {
        self.flow_field_by(&Landings::new(), None, goal, is_taken)
    }

    /// The same field, spread no further than it takes to cover `starts`.
    pub fn flow_field_from(
        &self,
        starts: &[Cell],
        goal: Area,
        is_taken: impl Fn(Cell) -> bool,
    ) -> FlowField {
        self.flow_field_by(&Landings::new(), Some(starts), goal, is_taken)
    }

    /// One of those two, by way of `landings` where that is shorter.
    pub(crate) fn flow_field_by(
        &self,
        landings: &Landings,
        mut starts: Option<&[Cell]>,
        goal: Area,
        is_taken: impl Fn(Cell) -> bool,
    ) -> FlowField {
        self.integrate(landings, goal, is_taken, |field| {
            let Some(starts) = &mut starts else { return false };
            let covered = starts.iter().take_while(|&&cell| field.distance(cell).is_some());
            *starts = &starts[covered.count()..];
            starts.is_empty()
        })
    }

    /// Spreads by whole rings, so that no direction depends on where the search stopped.
    fn integrate(
        &self,
        landings: &Landings,
        goal: Area,
        is_taken: impl Fn(Cell) -> bool,
        mut is_enough: impl FnMut(&FlowField) -> bool,
    ) -> FlowField {
        let masks = self.masks();
        let mut field = FlowField::new(masks.area());
        let goal = goal.intersection(masks.area()).into_iter().flat_map(Area::cells);
        let mut ring: Vec<_> = goal.filter(|&it| self.can_stand(it) && !is_taken(it)).collect();
        ring.iter().for_each(|&cell| *field.entry_mut(cell) = entry(0, Direction::North));
        let (mut next_ring, mut distance) = (Vec::new(), 0);
        while !ring.is_empty() && !is_enough(&field) {
            distance += 1;
            next_ring.resize(next_ring.len().max(4 * ring.len()), Cell::default());
            let mut next = Frontier { cells: &mut next_ring, kept: 0, distance };
            for &cell in &ring {
                let (ways_in, (chunk, index)) = (masks.straights_into(cell), field.locate(cell));
                let is_inner =
                    [cell.x, cell.y].iter().all(|&it| (it + 1) as usize % CHUNK_SIDE > 1);
                if is_inner && let Some(chunk) = &mut field.chunks[chunk] {
                    let own = chunk[index];
                    for direction in Direction::ALL {
                        let (from, is_open) = arriving(cell, direction, ways_in);
                        let at = index.wrapping_add_signed(INNER_STRIDES[direction as usize]);
                        let known = &mut chunk[at % (CHUNK_SIDE * CHUNK_SIDE)];
                        next.relax(from, known, direction, own, is_open && !is_taken(from));
                    }
                    continue;
                }
                let own = field.entry(cell);
                for direction in Direction::ALL {
                    if let (from, true) = arriving(cell, direction, ways_in)
                        && !is_taken(from)
                    {
                        next.relax(from, field.entry_mut(from), direction, own, true);
                    }
                }
            }
            let kept = next.kept;
            let crossed = match masks.area().storey_count() {
                1 => Vec::new(),
                _ => field.cross(masks.links(), &ring, distance, &is_taken),
            };
            ring.clear();
            ring.extend_from_slice(&next_ring[..kept]);
            ring.extend(crossed);
            if !landings.is_empty() {
                ring.extend(
                    field.jump(landings, distance, |it| is_taken(it) || !self.can_stand(it)),
                );
            }
        }
        field
    }
}
