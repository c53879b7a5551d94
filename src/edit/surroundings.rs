//! What lies round a cell: how far a fill spreads, and whether walls close it in.

use rustc_hash::FxHashMap;

use super::{Region, Side, walls};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Element, GridBlock, Trait};

/// Walls round more cells than this bound the world rather than a room.
const LARGEST_ROOM: usize = 2500;

/// The cells that `start` reaches without crossing a wall or a doorway, by way of those that
/// `admits`. `None` if there are more than `most`.
pub(super) fn flood(
    dungeon: &Dungeon,
    start: Cell,
    most: usize,
    admits: impl Fn(Cell, &GridBlock) -> bool,
) -> Option<Vec<Cell>> {
    let (grid, size) = (dungeon.grid(), dungeon.grid().size());
    let mut seen = vec![false; size.cell_count()];
    let mut visit =
        |cell| size.contains(cell) && !std::mem::replace(&mut seen[size.index(cell)], true);
    let mut cells = Vec::from_iter(visit(start).then_some(start));
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        next += 1;
        for direction in Direction::ALL {
            let side = Side { cell, direction };
            let beyond = side.beyond();
            if admits(beyond, grid.block(beyond)) && walls::is_open(dungeon, side) && visit(beyond)
            {
                cells.push(beyond);
            }
        }
        if cells.len() > most {
            return None;
        }
    }
    Some(cells)
}

/// What a fill from `start` covers: the same ground at the same height, up to the walls. From
/// inside the selection, it stays inside.
pub(super) fn fill(
    dungeon: &Dungeon,
    start: Cell,
    selection: &Region,
    most: usize,
) -> Option<Region> {
    let first = dungeon.grid().block(start);
    let (ground, confined) = (first.ground().map(Element::kind), selection.contains(start));
    let alike = |cell, block: &GridBlock| {
        block.ground().map(Element::kind) == ground
            && block.elevation() == first.elevation()
            && (!confined || selection.contains(cell))
    };
    flood(dungeon, start, most, alike).map(Region::from_iter)
}

/// Whether `block` has a floor that belongs under a roof.
pub(super) fn is_indoors(block: &GridBlock) -> bool {
    block.has_ground() && !block.ground_traits().has(Trait::Outdoors)
}

/// Says which cells are closed in by walls and doors, looking at each room once.
pub(super) struct Enclosures {
    dungeon: Dungeon,
    known: FxHashMap<Cell, bool>,
}

impl Enclosures {
    pub fn of(dungeon: &Dungeon) -> Self {
        Self { dungeon: dungeon.clone(), known: FxHashMap::default() }
    }

    /// Whether `cell` is ground in a room or a corridor that has no gap in its walls.
    pub fn contains(&mut self, cell: Cell) -> bool {
        if let Some(&known) = self.known.get(&cell) {
            return known;
        }
        let has_ground = |cell| self.dungeon.grid().block(cell).has_ground();
        if !has_ground(cell) {
            return false;
        }
        // `flood` would forget the cells of a leaky room, and then look at it from each of them.
        let (mut cells, mut next, mut closed) = (vec![cell], 0, true);
        self.known.insert(cell, true);
        while let Some(&cell) = cells.get(next).filter(|_| closed) {
            next += 1;
            let sides = Direction::ALL.map(|direction| Side { cell, direction });
            for side in sides.into_iter().filter(|&side| walls::is_open(&self.dungeon, side)) {
                match self.known.get(&side.beyond()) {
                    Some(&known) => closed &= known,
                    None if has_ground(side.beyond()) && cells.len() < LARGEST_ROOM => {
                        self.known.insert(side.beyond(), true);
                        cells.push(side.beyond());
                    }
                    None => closed = false,
                }
            }
        }
        self.known.extend(cells.into_iter().map(|cell| (cell, closed)));
        closed
    }
}
