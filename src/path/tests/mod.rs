mod cases;
mod random;
mod routes;

use crate::grid::{Cell, Grid, GridBlock, Size, Zone};
use crate::sketch::kind;

fn cells(pairs: &[(i32, i32)]) -> Vec<Cell> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

fn floor(width: i32, height: i32) -> Grid {
    let stone = GridBlock::default().with(Zone::Bottom, kind("stone"));
    Grid::filled(Size::new(width, height).unwrap(), stone)
}
