//! Neighbouring cells that have one fault, so that it is reported once.

use crate::grid::{Area, Cell, Flood, Grid};

/// The groups of connected cells on each storey for which `has_fault` holds.
pub(super) fn of(grid: &Grid, has_fault: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
    let (mut flood, mut patches) = (Flood::new(grid.area()), Vec::new());
    for cell in grid.area().cells().filter(|&cell| has_fault(cell)) {
        if flood.seed(cell, ()) {
            let step = |cell: Cell, side, ()| has_fault(cell.step(side)).then_some(());
            patches.push(flood.spread(step).collect());
        }
    }
    patches
}

/// The one of `cells` that is nearest to their middle.
pub(super) fn middle(cells: &[Cell]) -> Option<Cell> {
    let middle = Area::around(cells.iter().copied())?.center();
    cells.iter().copied().min_by_key(|it| (it.x.abs_diff(middle.x) + it.y.abs_diff(middle.y), *it))
}
