//! Finds what hides a cell in play. Rooms and roofs go whole, and indoors it is the whole room that
//! is revealed, so that nothing comes and goes from one step to the next.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::Cut;
use crate::grid::{Cell, Direction, Flood, Grid, STOREY_HEIGHT, Trait};
use crate::render::art::SLAB_THICKNESS;
use crate::render::compose::MAX_ROOF_HEIGHT;
use crate::render::projection::{CELL, Projection};

/// Where a room or a roof has more cells than this, whole storeys are cut away.
const MAX_ROOM: usize = 4096;
/// A gap in a floor that is larger than this is open air, and no stairwell.
const MAX_OPENING: usize = 48;
/// The part of a figure that must show, in units above its floor.
const WAIST: i32 = 16;
const HEAD: i32 = 40;

/// What must be cut away to show all of `cells`. Where one is under another, the upper one stays.
/// `roof_top` is how high the roof over the middle of a cell is above its storey.
pub fn cut_for(
    grid: &Grid,
    projection: Projection,
    cells: &[Cell],
    mut roof_top: impl FnMut(Cell) -> i32,
) -> Cut {
    let mut all = Cut::default();
    for &cell in cells.iter().filter(|&&cell| grid.contains(cell)) {
        let cut = Occluders { grid, projection }.of(cell, &mut roof_top).unwrap_or_else(|| {
            let mut cut = Cut::default();
            cut.lower_all(cell.level);
            cut
        });
        if cells.iter().all(|&other| cut.keeps(other)) {
            all.add(&cut);
        }
    }
    all
}

/// The cells that `seeds` lead to by steps that `passes`, unless there are more than `limit`.
fn flood(
    seeds: impl IntoIterator<Item = Cell>,
    limit: usize,
    passes: impl Fn(Cell, Direction) -> bool,
) -> Option<Vec<Cell>> {
    let mut flood = Flood::with_store(FxHashMap::<Cell, Option<()>>::default());
    seeds.into_iter().for_each(|cell| _ = flood.seed(cell, ()));
    let reached = flood.spread(|cell, side, ()| passes(cell, side).then_some(()));
    Some(Vec::from_iter(reached.take(limit + 1))).filter(|cells| cells.len() <= limit)
}

#[derive(Clone, Copy)]
struct Occluders<'a> {
    grid: &'a Grid,
    projection: Projection,
}

impl Occluders<'_> {
    /// The cut that shows `cell`, unless that takes every storey above it.
    fn of(self, cell: Cell, mut roof_top: impl FnMut(Cell) -> i32) -> Option<Cut> {
        let (grid, mut cut) = (self.grid, Cut::default());
        let is_sheltered = self.is_sheltered(cell);
        if cell.level < 0
            && (is_sheltered || !grid.block(cell).ground_traits().has(Trait::Outdoors))
        {
            return None;
        }
        let room = flood([cell], MAX_ROOM, |from, side| {
            let next = from.step(side);
            is_sheltered
                && !self.divides(from, side)
                && grid.block(next).has_ground()
                && self.is_sheltered(next)
        })?;
        room.iter().filter(|_| is_sheltered).for_each(|&cell| cut.lower(cell));

        for level in cell.level..=*grid.levels().end() {
            if level > cell.level {
                let floors = cut.removed_on(level).filter(|&it| grid.block(it).has_ground());
                let mut seeds = Vec::from_iter(floors);
                room.iter().for_each(|&cell| self.add_storey(cell, level, &mut seeds));
                let rooms = flood(seeds, MAX_ROOM, |from, side| {
                    !self.divides(from, side)
                        && self.is_inside(from)
                        && self.is_inside(from.step(side))
                })?;
                rooms.into_iter().for_each(|cell| cut.lower(cell.below()));
            }
            let has_roof = |cell: &Cell| grid.block(*cell).holds(Trait::Roof);
            let floor = level * STOREY_HEIGHT;
            let in_front =
                |&cell| self.in_front(cell, level, floor + STOREY_HEIGHT, floor + MAX_ROOF_HEIGHT);
            let hiding = room.iter().flat_map(in_front).filter_map(|(cell, least)| {
                (has_roof(&cell) && floor + roof_top(cell) > least).then_some(cell)
            });
            let seeds = cut.removed_on(level + 1).map(Cell::below).filter(has_roof).chain(hiding);
            let roofs = flood(seeds, MAX_ROOM, |from, side| has_roof(&from.step(side)))?;
            roofs.into_iter().for_each(|cell| cut.lower(cell));
        }
        Some(cut)
    }

    /// Whether a room ends on `side` of `cell`. Rails and low walls end none.
    fn divides(self, cell: Cell, side: Direction) -> bool {
        let edge = self.grid.edge(cell, side);
        edge.stops_flyer() || edge.is_door()
    }

    fn is_covered(self, cell: Cell) -> bool {
        (cell.level..=*self.grid.levels().end())
            .any(|level| !self.grid.is_open_above(cell.on(level)))
    }

    /// Whether `cell` is void, and floors and walls close round it.
    fn is_opening(self, cell: Cell) -> bool {
        let is_void = |cell| !self.grid.block(cell).has_ground();
        let passes = |from: Cell, side| is_void(from.step(side)) && !self.divides(from, side);
        is_void(cell) && flood([cell], MAX_OPENING, passes).is_some()
    }

    fn is_sheltered(self, cell: Cell) -> bool {
        self.is_covered(cell) || self.is_opening(cell.above())
    }

    /// Whether `cell` is part of a room on an upper storey.
    fn is_inside(self, cell: Cell) -> bool {
        self.grid.block(cell).has_ground() || self.is_covered(cell) || self.is_opening(cell)
    }

    /// How many half cells towards the viewer something from `low` to `high` may be, to hide a figure in `cell`.
    fn distances(self, cell: Cell, low: i32, high: i32) -> impl Iterator<Item = i32> + use<> {
        let (floor, half) = (self.grid.floor_height(cell), CELL / 2);
        let (nearest, farthest) =
            ((low - floor - HEAD) / half, (high - floor - WAIST - 1).div_euclid(half));
        let is_level = self.projection.lens.is_top_down();
        (nearest.max(0)..=farthest).filter(move |_| !is_level)
    }

    /// The cells of `level` in which something from `low` to `high` would hide a figure in `cell`,
    /// each with the height that it must pass to do so.
    fn in_front(
        self,
        cell: Cell,
        level: i32,
        low: i32,
        high: i32,
    ) -> impl Iterator<Item = (Cell, i32)> {
        // A cell reaches half a cell nearer and farther than its middle.
        self.distances(cell, low - CELL / 2, high + CELL / 2).flat_map(move |halves| {
            let least = self.grid.floor_height(cell) + WAIST + (halves - 1) * CELL / 2;
            let (less, more) = (halves / 2, (halves + 1) / 2);
            [IVec2::new(less, more), IVec2::new(more, less)]
                .map(|by| (self.projection.beside(cell.on(level), by), least))
        })
    }

    /// Adds the cells of `level` whose floors or walls would hide a figure in `cell`.
    fn add_storey(self, cell: Cell, level: i32, found: &mut Vec<Cell>) {
        let (floor, has_ground) =
            (level * STOREY_HEIGHT, |it: &Cell| self.grid.block(*it).has_ground());
        let slabs = self.in_front(cell, level, floor - SLAB_THICKNESS, floor);
        found.extend(slabs.map(|(cell, _)| cell).filter(has_ground));
        // The line of sight passes through corners, and four edges meet at each.
        for halves in self.distances(cell, floor, floor + STOREY_HEIGHT).filter(|it| it % 2 == 1) {
            let at = |steps| self.projection.beside(cell.on(level), IVec2::splat(steps));
            let (behind, before) = (at(halves / 2), at(halves / 2 + 1));
            let edges = [
                (behind, Direction::South),
                (behind, Direction::East),
                (before, Direction::North),
                (before, Direction::West),
            ];
            for (own, side) in edges.map(|(own, side)| (own, self.projection.to_world(side))) {
                let both = [own, own.step(side)];
                match both.iter().any(has_ground) {
                    _ if !self.divides(own, side) => {}
                    true => found.extend(both.into_iter().filter(has_ground)),
                    false => found.push(own),
                }
            }
        }
    }
}
