//! The default script of a figure.

use crate::grid::{Cell, Direction, Grid, Move, Script};
use crate::path::{Mover, step_to};

const MAX_CELLS: i32 = 3;
const MILLISECONDS_PER_CELL: u32 = 600;

/// A step out of `start`, then to and fro, in the way that has most room. `facing` wins a tie.
pub fn default_script(grid: &Grid, start: Cell, facing: Direction) -> Script {
    let room = |way| {
        let is_free = |cell: Cell| {
            step_to(grid, &Mover::Walker, cell, way).is_some_and(|(to, _)| to.level == cell.level)
                && !grid.edge(cell, way).is_closed()
        };
        (0..MAX_CELLS).take_while(|&steps| is_free(start.steps(way, steps))).count() as u8
    };
    let ways = [2, 1, -1, 0].map(|turns| facing.turned(turns));
    let way = ways.into_iter().max_by_key(|&way| room(way)).unwrap_or(facing);
    let pace =
        |way, cells: u8| Move::new(way, cells, MILLISECONDS_PER_CELL * u32::from(cells.max(1)));
    let entrance = u8::from(room(way) > 1);
    let patrol = room(way) - entrance;
    let moves = vec![pace(way, entrance), pace(way, patrol), pace(way.opposite(), patrol)];
    Script { moves, fire: None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction::{East, South, West};
    use crate::sketch::sketch;

    #[test]
    fn a_figure_paces_where_there_is_room_and_with_none_turns_on_the_spot() {
        let moves = |row, x| {
            let script = default_script(&sketch(&["", row, ""]), Cell::new(x, 0), South);
            Vec::from_iter(script.moves.iter().map(|one| (one.way, one.cells)))
        };
        assert_eq!(moves(" . . . . . ", 0), [(East, 1), (East, 2), (West, 2)]);
        assert_eq!(moves(" . .|. . . ", 1), [(West, 0), (West, 1), (East, 1)]);
        assert!(moves(" .|.|. ", 1).iter().all(|&(_, cells)| cells == 0));
    }
}
