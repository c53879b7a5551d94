//! Where monsters may wait: the rooms, and patches of corridor or open ground.

use rustc_hash::FxHashMap;

use crate::game::quest::Survey;
use crate::game::quest::board::distance;
use crate::grid::{Cell, Grid, Trait, Zone};
use crate::sight::can_see;

const PATCH: i32 = 6;
/// A quest keeps to this much floor, nearest the start.
pub(super) const MOST_CELLS: usize = 2500;
/// Nothing waits in sight of the start, unless it is this far away.
const SAFE_DISTANCE: u32 = 10;

pub(super) struct Lair {
    /// Its free cells, nearest the start first.
    pub cells: Vec<Cell>,
    pub is_room: bool,
}

/// The lairs of `grid` in the order in which they are reached, as roomy and as far from the
/// start as the map allows.
pub(super) fn find(grid: &Grid, survey: &Survey) -> Vec<Lair> {
    let start = survey.cells[0];
    let is_free = |cell: &Cell| {
        let block = grid.block(*cell);
        block.stack(Zone::Center).is_empty() && !block.holds(Trait::Marker)
    };
    let is_out_of_sight = |&cell: &Cell| {
        let is_far = distance(cell, start) > SAFE_DISTANCE;
        let is_at_home = survey.room(cell).is_some() && survey.room(cell) == survey.room(start);
        !is_at_home && (is_far || !can_see(grid, start, cell))
    };
    let cells = survey.cells.iter().take(MOST_CELLS).skip(survey.party).copied().filter(is_free);
    let mut lairs = group(survey, cells.clone().filter(is_out_of_sight));
    lairs.retain(|lair| lair.cells.len() >= if lair.is_room { 4 } else { 10 });
    if lairs.is_empty() {
        lairs = group(survey, cells);
    }
    lairs
}

fn group(survey: &Survey, cells: impl Iterator<Item = Cell>) -> Vec<Lair> {
    let (mut lairs, mut places) = (Vec::new(), FxHashMap::default());
    for cell in cells {
        let room = survey.room(cell);
        let place = *places
            .entry(room.ok_or((cell.x / PATCH, cell.y / PATCH, cell.level)))
            .or_insert_with(|| {
                lairs.push(Lair { cells: Vec::new(), is_room: room.is_some() });
                lairs.len() - 1
            });
        lairs[place].cells.push(cell);
    }
    lairs
}
