//! Rules of movement of your own: a thief who picks every lock, and keeps out of a guard's sight.
//!
//! `cargo run --example validator --no-default-features`

use std::collections::HashSet;

use undercroft::catalog::Catalog;
use undercroft::grid::{Cell, Element, Grid, GridBlock, Size, Zone};
use undercroft::path::{Mover, Moves, Pathfinder, Step, Validator};
use undercroft::sight::field_of_view;

struct Thief {
    watched: HashSet<Cell>,
}

impl Validator for Thief {
    /// A thief stands wherever a walker does.
    fn admits(&self, cell: Cell, block: &GridBlock) -> bool {
        Mover::Walker.admits(cell, block)
    }

    fn cost(&self, step: Step<'_>) -> Option<u32> {
        let edge = step.edge();
        let lock = if edge.is_locked() { 4 } else { 0 };
        let risk = if self.watched.contains(&step.to) { 20 } else { 0 };
        (!edge.is_wall()).then_some(1 + lock + risk)
    }

    /// With this, the search aims at its goal instead of spreading evenly.
    fn least_cost(&self) -> u32 {
        1
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A wall runs down the hall. It has a gap in the north, and a locked door in the south.
    let kinds = Catalog::built_in();
    let floor = GridBlock::default().with(Zone::Bottom, kinds.kind("stone"));
    let mut grid = Grid::filled(Size::new(12, 7)?, floor);
    for y in 1..6 {
        grid.place(Cell::new(5, y), Zone::East, kinds.kind("brick-wall"));
    }
    let door = Element::new(kinds.kind("door")).with_properties(|it| it.lock = Some("iron".into()));
    grid.place(Cell::new(5, 6), Zone::East, door);

    let (start, goal, guard) = (Cell::new(0, 2), Cell::new(11, 2), Cell::new(6, 0));
    let thief = Thief { watched: field_of_view(&grid, guard, 3).into_iter().collect() };
    let honest = Pathfinder::new(&grid, Mover::Walker).path(start, goal, Moves::FourWay);
    let sly = Pathfinder::new(&grid, thief).path(start, goal, Moves::FourWay);

    for (who, path) in [("A walker", honest), ("The thief", sly)] {
        let path = path.ok_or("there is no way")?;
        println!("{who} takes {} steps:", path.steps());
        for y in 0..grid.size().height() {
            let sign = |x| match Cell::new(x, y) {
                cell if cell == guard => " G",
                cell if path.cells().contains(&cell) => " o",
                _ => " .",
            };
            println!("{}", String::from_iter((0..grid.size().width()).map(sign)));
        }
    }
    Ok(())
}
