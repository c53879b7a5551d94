//! The grid as its distinct blocks and a number for each cell, so that tiles are chosen once.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dungeon::DungeonError;
use crate::grid::{Cell, Direction, Grid, GridBlock, Kind, MAX_STACK, Zone};
use crate::render::{View, hides_floor};

pub struct Palette<'a> {
    pub entries: Vec<PaletteEntry<'a>>,
    /// Each cell's place in `entries`, row by row.
    pub numbers: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PaletteEntry<'a> {
    pub block: &'a GridBlock,
    /// For each side, whether a wall there is cut low.
    low: [bool; 4],
}

impl<'a> Palette<'a> {
    pub fn of(grid: &'a Grid, view: View) -> Result<Self, DungeonError> {
        let (mut entries, mut known) = (Vec::new(), FxHashMap::default());
        let mut numbers = Vec::with_capacity(grid.size().cell_count());
        for (cell, block) in grid.blocks() {
            let low = Direction::ALL.map(|side| {
                view == View::Isometric
                    && !block.stack(side.into()).is_empty()
                    && is_low(grid, cell, side)
            });
            let number = *known.entry(PaletteEntry { block, low }).or_insert(entries.len() as u32);
            if number as usize == entries.len() {
                if Zone::ALL.iter().any(|&zone| block.stack(zone).len() > MAX_STACK) {
                    return Err(DungeonError::StackTooHigh(cell));
                }
                entries.push(PaletteEntry { block, low });
            }
            numbers.push(number);
        }
        Ok(Self { entries, numbers })
    }

    /// Each kind in use, once.
    pub fn kinds(&self) -> Vec<Kind> {
        let elements = self.entries.iter().flat_map(|entry| entry.block.elements());
        let kinds: FxHashSet<_> = elements.map(|(_, element)| element.kind()).collect();
        kinds.into_iter().cloned().collect()
    }
}

impl PaletteEntry<'_> {
    pub fn is_low(self, zone: Zone) -> bool {
        zone.side().is_some_and(|side| self.low[side as usize])
    }
}

fn is_low(grid: &Grid, cell: Cell, side: Direction) -> bool {
    let [own, other] = [cell, cell.step(side)].map(|cell| grid.block(cell).ground_traits());
    match side {
        Direction::South | Direction::East => hides_floor(own, other),
        Direction::North | Direction::West => hides_floor(other, own),
    }
}
