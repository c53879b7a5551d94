//! Where the players come into a map.

use rustc_hash::FxHashSet;

use super::stairs::Stairs;
use crate::grid::{Cell, Grid, Trait};

pub(super) enum Entrances {
    /// The start markers. Players know every one.
    Marked(Vec<Cell>),
    /// Where heroes stand, or else the stairs up that lead off the map. Players know at least one,
    /// and another may be a secret way out. There may be none.
    Possible(Vec<Cell>),
}

impl Entrances {
    pub fn of(grid: &Grid, stairs: &Stairs) -> Self {
        let on_ground = |cell: &Cell| grid.block(*cell).has_ground();
        let holding = |one| grid.find(one).map(|(place, _)| place.cell).filter(on_ground).collect();
        let starts: Vec<_> = holding(Trait::Start);
        if !starts.is_empty() {
            return Self::Marked(starts);
        }
        let heroes = holding(Trait::PartyStart);
        if !heroes.is_empty() {
            return Self::Possible(heroes);
        }
        let arrivals: FxHashSet<_> = stairs.iter().filter_map(|stair| stair.arrival).collect();
        let ways_in = stairs.iter().filter(|it| {
            it.goes_up && !it.is_secret && it.arrival.is_none() && !arrivals.contains(&it.cell)
        });
        Self::Possible(ways_in.map(|stair| stair.cell).filter(on_ground).collect())
    }
}
