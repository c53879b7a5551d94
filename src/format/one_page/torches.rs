//! Lights for a dungeon whose file has none. They go on north and west walls where they can,
//! since the view starts by facing those.

use std::collections::BTreeSet;

use super::element;
use super::floor::Room;
use crate::grid::{Area, Cell, CellMap, Direction, Flood, Grid};

/// The most cells of one wall that a torch has to itself.
const CELLS_PER_TORCH: usize = 5;

/// The sides in order of choice, each with how many steps a new torch there keeps from others.
const ROOM_GAPS: [(Direction, u8); 4] =
    [(Direction::North, 3), (Direction::West, 3), (Direction::South, 5), (Direction::East, 5)];
const CORRIDOR_GAP: u8 = 4;

/// The largest of the gaps.
const MAX_GAP: u8 = 5;

/// Gives every room a torch or more, and corridors one where they would be dark.
pub(super) fn place(grid: &mut Grid, rooms: &[Room], doorways: &BTreeSet<Cell>) {
    let (halls, corridors): (Vec<Area>, Vec<Area>) =
        rooms.iter().map(|room| room.area).partition(|area| area.width().min(area.height()) > 1);
    let mut lights = Lights { steps: CellMap::new(grid.area(), MAX_GAP), grid };
    for hall in halls {
        let mut is_lit = false;
        for (side, gap) in ROOM_GAPS {
            for cell in wall_cells(lights.grid, hall, side) {
                is_lit |= lights.place(cell, side, if is_lit { gap } else { 1 });
            }
        }
    }
    for corridor in corridors {
        for side in [Direction::North, Direction::West] {
            for cell in wall_cells(lights.grid, corridor, side) {
                if !doorways.contains(&cell) {
                    lights.place(cell, side, CORRIDOR_GAP);
                }
            }
        }
    }
}

/// Cells spread evenly along the walls on `side` of `area`.
fn wall_cells(grid: &Grid, area: Area, side: Direction) -> Vec<Cell> {
    let is_walled = |&cell: &Cell| grid.block(cell).has_ground() && grid.edge(cell, side).is_wall();
    let mut walled: Vec<Cell> = area.cells().filter(is_walled).collect();
    if matches!(side, Direction::North | Direction::South) {
        walled.sort_by_key(|cell| cell.x);
    }
    let count = walled.len().div_ceil(CELLS_PER_TORCH);
    (0..count).map(|nth| walled[(2 * nth + 1) * walled.len() / (2 * count)]).collect()
}

struct Lights<'a> {
    grid: &'a mut Grid,
    /// How many steps each cell is from a torch, up to [`MAX_GAP`].
    steps: CellMap<u8>,
}

impl Lights<'_> {
    /// Places a torch, unless another is fewer than `gap` steps away.
    fn place(&mut self, cell: Cell, side: Direction, gap: u8) -> bool {
        if self.steps[cell] < gap {
            return false;
        }
        let mut flood = Flood::new(Area::from(cell).grown(MAX_GAP.into()));
        flood.seed(cell, 0);
        while let Some((cell, steps)) = flood.advance(&mut |cell, side, steps| {
            let next = cell.step(side);
            let is_nearer = self.grid.contains(next) && steps + 1 < self.steps[next];
            (is_nearer && !self.grid.edge(cell, side).stops_sight()).then_some(steps + 1)
        }) {
            self.steps.set(cell, steps);
        }
        self.grid.place(cell, side, element("torch"))
    }
}
