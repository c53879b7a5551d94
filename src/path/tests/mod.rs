mod any_validator;
mod cases;
mod random;
mod routes;
mod storeys;
mod teleporters;
mod walking_costs;

use crate::grid::Cell;

fn cells(pairs: &[(i32, i32)]) -> Vec<Cell> {
    pairs.iter().map(|&pair| pair.into()).collect()
}
