//! The blocks of a site while it is built. A million cells hold only a few thousand different
//! blocks, so the result of each change to each of those is cached.

use rustc_hash::FxHashMap;

use crate::grid::{
    Area, Cell, CellMap, Direction, Edge, Element, Grid, GridBlock, Trait, Zone, checkpoint,
};
use crate::path::{Mover, Step, Validator};

pub(super) struct Canvas {
    /// Each cell's place in `blocks`.
    cells: CellMap<u32>,
    blocks: Vec<GridBlock>,
    results: FxHashMap<(u32, Change, Element), u32>,
    /// The cells near something that keeps apart from its like.
    pub crowded: CellMap<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Change {
    Push(Zone),
    Underlay,
    Cover,
}

impl Canvas {
    pub fn new(bounds: Area) -> Self {
        Self {
            cells: CellMap::new(bounds, 0),
            blocks: vec![GridBlock::default()],
            results: FxHashMap::default(),
            crowded: CellMap::new(bounds, false),
        }
    }

    #[inline]
    pub fn block(&self, cell: Cell) -> &GridBlock {
        &self.blocks[self.cells[cell] as usize]
    }

    pub fn edge(&self, cell: Cell, side: Direction) -> Edge {
        Edge::between(self.block(cell), side, self.block(cell.step(side)))
    }

    /// Puts `element` on top of the stack in `zone`.
    pub fn push(&mut self, cell: Cell, zone: impl Into<Zone>, element: Element) {
        self.change(cell, Change::Push(zone.into()), element);
    }

    /// Puts `element` under the ground.
    pub fn underlay(&mut self, cell: Cell, element: Element) {
        self.change(cell, Change::Underlay, element);
    }

    /// Lays `element` on the ground, or in its place if it is ground itself.
    pub fn cover(&mut self, cell: Cell, element: Element) {
        self.change(cell, Change::Cover, element);
    }

    /// Stands `element` in `cell` and the others that it covers, unless that would cut off floor.
    pub fn stand(&mut self, cell: Cell, element: &Element) -> bool {
        let mut before = smallvec::SmallVec::<[_; 2]>::new();
        for (part, cell) in element.parts(cell, Zone::Center) {
            if element.has(Trait::BlocksWalking) && !self.has_bypass(cell) {
                before.into_iter().for_each(|(cell, block)| self.cells.set(cell, block));
                return false;
            }
            before.push((cell, self.cells[cell]));
            self.push(cell, Zone::Center, element.clone().with_part(part));
        }
        true
    }

    /// Whether a walker with every key can step from `cell` to its neighbour on `side`.
    pub fn leads(&self, cell: Cell, side: Direction) -> bool {
        let to = cell.step(side);
        let (leaves, enters) = (self.block(cell), self.block(to));
        let step = Step::of_blocks(cell, leaves, side, enters);
        self.is_walkable(to) && !step.edge().is_wall() && step.is_climbable()
    }

    /// Whether a walker can stand in `cell`.
    pub fn is_walkable(&self, cell: Cell) -> bool {
        Mover::Walker.admits(cell, self.block(cell))
    }

    /// Whether the neighbours that `cell` joins are also joined through the ring of cells around
    /// it. Then blocking it parts nothing, however large the map.
    fn has_bypass(&self, cell: Cell) -> bool {
        let open = Direction::ALL.map(|side| self.leads(cell, side));
        let joined_to_next = |&side: &Direction| {
            let next = side.turned(1);
            open[side as usize]
                && open[next as usize]
                && self.leads(cell.step(side), next)
                && self.leads(cell.step(side).step(next), side.opposite())
        };
        let joins = Direction::ALL.into_iter().filter(joined_to_next).count();
        open.into_iter().filter(|&open| open).count() <= joins + 1
    }

    pub fn commit(self, cells: impl Iterator<Item = Cell>, grid: &mut Grid) {
        // The site is void already, as most of an upper storey stays.
        let built = cells.filter(|&cell| self.cells[cell] != 0);
        built.for_each(|cell| grid.set(cell, self.block(cell).clone()));
    }

    fn change(&mut self, cell: Cell, change: Change, element: Element) {
        checkpoint(1);
        let entry = self.results.entry((self.cells[cell], change, element));
        let result = *entry.or_insert_with_key(|(before, _, element)| {
            let mut block = self.blocks[*before as usize].clone();
            match change {
                Change::Push(zone) => block.push(zone, element.clone()),
                Change::Underlay => block.insert(Zone::Bottom, 0, element.clone()),
                Change::Cover => block.edit(Zone::Bottom, |stack| {
                    stack.pop_if(|_| element.has(Trait::Ground));
                    stack.push(element.clone());
                }),
            }
            self.blocks.push(block);
            self.blocks.len() as u32 - 1
        });
        self.cells.set(cell, result);
    }
}
