//! The compiled moves that don't end in a neighbour on the same storey: stairs, ladders, a flyer's
//! rising and sinking, and jumps by teleporter.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::moves::{Heading, Way};
use crate::grid::{Area, Cell, Direction, Side};

const UP: u8 = 1 << 4;
const DOWN: u8 = 1 << 5;
const JUMP: u8 = 1 << 6;
/// Set once stairs or a jump have ended in the cell, and never cleared.
const ARRIVAL: u8 = 1 << 7;

/// The cell in which each teleporter's cell puts a mover down.
pub(crate) type Landings = BTreeMap<Cell, Cell>;

/// The steps from one cell that lead to another storey.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Exits {
    /// For each direction, the level that stairs lead to.
    pub stairs: [Option<i32>; 4],
    pub up: bool,
    pub down: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub from: Cell,
    pub way: Way,
    pub to: Cell,
}

type SomeLinks = SmallVec<[Link; 4]>;

/// The links of every cell.
#[derive(Clone)]
pub(super) struct Links {
    area: Area,
    /// For each cell, a bit for each direction that has stairs, and the bits above. Empty until
    /// there is a link.
    bits: Vec<u8>,
    stairs: FxHashMap<Side, i32>,
    landings: Landings,
    /// The cells of the teleporters that lead to each landing.
    senders: FxHashMap<Cell, Vec<Cell>>,
}

impl Links {
    pub fn new(area: Area) -> Self {
        let (bits, stairs, landings, senders) = Default::default();
        Self { area, bits, stairs, landings, senders }
    }

    /// Whether the map has never had one.
    pub fn are_absent(&self) -> bool {
        self.bits.is_empty()
    }

    /// Whether a link may start or end in the cell at `index`.
    #[inline(always)]
    pub fn may_touch(&self, index: usize) -> bool {
        self.bits.get(index).is_some_and(|&bits| bits != 0)
    }

    /// Whether one starts in the cell at `index`.
    #[inline(always)]
    pub fn start_in(&self, index: usize) -> bool {
        self.bits.get(index).is_some_and(|&bits| bits & !ARRIVAL != 0)
    }

    #[inline]
    fn bits(&self, cell: Cell) -> u8 {
        self.area.index(cell).and_then(|index| self.bits.get(index)).copied().unwrap_or(0)
    }

    fn change_bits(&mut self, cell: Cell, clear: u8, set: u8) {
        self.bits.resize(self.area.cell_count(), 0);
        if let Some(index) = self.area.index(cell) {
            self.bits[index] = self.bits[index] & !clear | set;
        }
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

    pub fn set_exits(&mut self, cell: Cell, exits: Exits) {
        if self.exits(cell) == exits {
            return;
        }
        let mut bits = u8::from(exits.up) * UP + u8::from(exits.down) * DOWN;
        for (side, level) in Side::all(cell).into_iter().zip(exits.stairs) {
            bits |= u8::from(level.is_some()) << side.direction as u8;
            match level {
                Some(level) => self.stairs.insert(side, level),
                None => self.stairs.remove(&side),
            };
        }
        self.change_bits(cell, !(JUMP | ARRIVAL), bits);
        self.leaving(cell, false).iter().for_each(|link| self.change_bits(link.to, 0, ARRIVAL));
    }

    pub fn landings(&self) -> &Landings {
        &self.landings
    }

    pub fn set_landings(&mut self, landings: Landings) {
        let old = std::mem::take(&mut self.landings);
        old.into_keys().for_each(|from| self.change_bits(from, JUMP, 0));
        self.senders.clear();
        for (&from, &to) in &landings {
            self.change_bits(from, 0, JUMP);
            self.change_bits(to, 0, ARRIVAL);
            self.senders.entry(to).or_default().push(from);
        }
        self.landings = landings;
    }

    /// The links that start in `from`.
    pub fn leaving(&self, from: Cell, with_jumps: bool) -> SomeLinks {
        let (Exits { stairs, up, down }, mut links) = (self.exits(from), SomeLinks::new());
        let mut add = |way, to: Option<Cell>| links.extend(to.map(|to| Link { from, way, to }));
        for (direction, level) in Direction::ALL.into_iter().zip(stairs) {
            add(
                Way::Along(Heading::straight(direction)),
                level.map(|it| from.step(direction).on(it)),
            );
        }
        add(Way::Up, up.then_some(from.above()));
        add(Way::Down, down.then_some(from.below()));
        if with_jumps && self.bits(from) & JUMP != 0 {
            add(Way::Jump, self.landings.get(&from).copied());
        }
        links
    }

    /// The links that end in `to`: stairs from the lowest storey up, then the others.
    pub fn arriving(&self, to: Cell, with_jumps: bool) -> SomeLinks {
        let mut links = SomeLinks::new();
        if self.bits(to) & ARRIVAL == 0 {
            return links;
        }
        let mut add = |from, way| links.push(Link { from, way, to });
        let others = self.area.levels().filter(|&level| level != to.level);
        for side in others.flat_map(|level| Side::all(to.on(level)).map(Side::flipped)) {
            if self.bits(side.cell) >> side.direction as u8 & 1 != 0
                && self.stairs[&side] == to.level
            {
                add(side.cell, Way::Along(Heading::straight(side.direction)));
            }
        }
        for (from, bit, way) in [(to.above(), DOWN, Way::Down), (to.below(), UP, Way::Up)] {
            if self.bits(from) & bit != 0 {
                add(from, way);
            }
        }
        if with_jumps && let Some(senders) = self.senders.get(&to) {
            senders.iter().for_each(|&from| add(from, Way::Jump));
        }
        links
    }

    /// Every link.
    pub fn all(&self, with_jumps: bool) -> impl Iterator<Item = Link> {
        let linked = self.bits.iter().zip(self.area.cells()).filter(|(bits, _)| **bits != 0);
        linked.flat_map(move |(_, from)| self.leaving(from, with_jumps))
    }
}
