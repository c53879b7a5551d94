//! The compiled steps that change storey: stairs, ladders, and a flyer's rising and sinking.

use rustc_hash::FxHashMap;

use crate::grid::{Area, Cell, Direction, Side};

const UP: u8 = 1 << 4;
const DOWN: u8 = 1 << 5;

/// The steps from one cell that lead to another storey.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Exits {
    /// For each direction, the level that stairs lead to.
    pub stairs: [Option<i32>; 4],
    pub up: bool,
    pub down: bool,
}

/// The [`Exits`] of every cell. On a map of one storey it holds nothing.
#[derive(Clone)]
pub(super) struct Links {
    area: Area,
    /// For each cell, a bit for each direction that has stairs, then [`UP`] and [`DOWN`].
    bits: Vec<u8>,
    stairs: FxHashMap<Side, i32>,
}

impl Links {
    pub fn new(area: Area) -> Self {
        let cells = if area.storey_count() > 1 { area.cell_count() } else { 0 };
        Self { area, bits: vec![0; cells], stairs: FxHashMap::default() }
    }

    #[inline]
    fn bits(&self, cell: Cell) -> u8 {
        self.area.index(cell).and_then(|index| self.bits.get(index)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn exits(&self, cell: Cell) -> Exits {
        let bits = self.bits(cell);
        if bits == 0 {
            return Exits::default();
        }
        let level =
            |side: Side| (bits >> side.direction as u8 & 1 != 0).then(|| self.stairs[&side]);
        Exits { stairs: Side::all(cell).map(level), up: bits & UP != 0, down: bits & DOWN != 0 }
    }

    /// Gives `cell` these exits, and says whether it had others.
    pub fn set(&mut self, cell: Cell, exits: Exits) -> bool {
        let Some(index) = self.area.index(cell).filter(|_| self.exits(cell) != exits) else {
            return false;
        };
        let mut bits = u8::from(exits.up) * UP + u8::from(exits.down) * DOWN;
        for (side, level) in Side::all(cell).into_iter().zip(exits.stairs) {
            bits |= u8::from(level.is_some()) << side.direction as u8;
            match level {
                Some(level) => self.stairs.insert(side, level),
                None => self.stairs.remove(&side),
            };
        }
        self.bits[index] = bits;
        true
    }

    /// The cells on other storeys that one step from `cell` leads to.
    pub fn leaving(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let Exits { stairs, up, down } = self.exits(cell);
        let stairs = Direction::ALL.into_iter().zip(stairs);
        (stairs.filter_map(move |(direction, level)| Some(cell.step(direction).on(level?))))
            .chain(up.then_some(cell.above()))
            .chain(down.then_some(cell.below()))
    }

    /// The cells on other storeys from which one step leads to `cell`.
    pub fn arriving(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let others = self.area.levels().filter(move |&level| level != cell.level);
        let sides = others.flat_map(move |level| Side::all(cell.on(level)).map(Side::flipped));
        let stairs = sides.filter(move |side| {
            self.bits(side.cell) >> side.direction as u8 & 1 != 0 && self.stairs[side] == cell.level
        });
        let vertical = [(cell.above(), DOWN), (cell.below(), UP)].into_iter();
        (stairs.map(|side| side.cell))
            .chain(vertical.filter(|&(from, bit)| self.bits(from) & bit != 0).map(|it| it.0))
    }

    /// Every step, as its two cells.
    pub fn all(&self) -> impl Iterator<Item = [Cell; 2]> {
        let linked = self.bits.iter().zip(self.area.cells()).filter(|(bits, _)| **bits != 0);
        linked.flat_map(|(_, from)| self.leaving(from).map(move |to| [from, to]))
    }
}
