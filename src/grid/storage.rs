//! The grid's storage: interned blocks, in chunks that are copied on write.
//!
//! A clone is therefore a cheap snapshot, and a cache that keeps the snapshot it was made from
//! can ask exactly which cells have changed since.

use std::fmt;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Area, Cell, Direction, Edge, GridBlock, Size};

const CHUNK_SIDE: i32 = 32;

type Chunk = [GridBlock; (CHUNK_SIDE * CHUNK_SIDE) as usize];

/// A rectangle of [`GridBlock`]s. Cloning it is cheap, and the clones are independent.
#[derive(Clone)]
pub struct Grid {
    size: Size,
    chunk_columns: i32,
    /// Shared as a whole too, so that a snapshot costs the same for any size.
    chunks: Arc<[Arc<Chunk>]>,
    /// One of each block without properties, for equal blocks to share.
    interned: Arc<FxHashSet<GridBlock>>,
}

/// How a grid differs from an earlier snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Changes {
    /// These cells hold other blocks. There may be none.
    Cells(Vec<Cell>),
    /// The size is another, so nothing can be kept.
    Resized,
}

impl Grid {
    /// A grid of void.
    pub fn new(size: Size) -> Self {
        Self::filled(size, GridBlock::default())
    }

    /// A grid with `block` in every cell.
    pub fn filled(size: Size, block: GridBlock) -> Self {
        let chunks_along = |cells: i32| (cells + CHUNK_SIDE - 1) / CHUNK_SIDE;
        let chunk_columns = chunks_along(size.width());
        let chunk = Arc::new(std::array::from_fn(|_| block.clone()));
        Self {
            size,
            chunk_columns,
            chunks: vec![chunk; (chunk_columns * chunks_along(size.height())) as usize].into(),
            interned: Arc::new(FxHashSet::from_iter([block])),
        }
    }

    /// A grid whose cells, row by row, have the blocks of `palette` at the places in `numbers`.
    pub(crate) fn from_palette(size: Size, palette: Vec<GridBlock>, numbers: &[u32]) -> Self {
        let mut grid = Self::new(size);
        let palette: Vec<_> = palette.into_iter().map(|block| grid.intern(block)).collect();
        for (index, chunk) in (0..).zip(Arc::make_mut(&mut grid.chunks)) {
            let (column, row) = (index % grid.chunk_columns, index / grid.chunk_columns);
            let corner = Cell::new(column * CHUNK_SIDE, row * CHUNK_SIDE);
            *chunk = Arc::new(std::array::from_fn(|nth| {
                let cell = corner.offset(nth as i32 % CHUNK_SIDE, nth as i32 / CHUNK_SIDE);
                match size.contains(cell) {
                    true => palette[numbers[size.index(cell)] as usize].clone(),
                    false => GridBlock::default(),
                }
            }));
        }
        grid
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `cell` is on the map.
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell)
    }

    /// The block at `cell`. Beyond the map, every block is empty.
    #[inline]
    pub fn block(&self, cell: Cell) -> &GridBlock {
        if self.contains(cell) {
            &self.chunks[self.chunk_index(cell)][index_in_chunk(cell)]
        } else {
            GridBlock::void()
        }
    }

    /// Every cell and its block, row by row.
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, &GridBlock)> {
        let width = self.size.width();
        let row = move |y| (0..width).step_by(CHUNK_SIDE as usize).map(move |x| Cell::new(x, y));
        (0..self.size.height()).flat_map(row).flat_map(move |first| {
            let run = &self.chunks[self.chunk_index(first)][index_in_chunk(first)..];
            let columns = first.x..width.min(first.x + CHUNK_SIDE);
            columns.zip(run).map(move |(x, block)| (Cell::new(x, first.y), block))
        })
    }

    /// The edge on `side` of `cell`, looking at both of its sides.
    #[inline]
    pub fn edge(&self, cell: Cell, side: Direction) -> Edge {
        Edge::between(self.block(cell), side, self.block(cell.step(side)))
    }

    /// Every edge once, the border's too, each with a cell on the map and its side.
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Direction, Edge)> {
        self.blocks().flat_map(move |(cell, block)| {
            Direction::ALL.into_iter().filter_map(move |side| {
                let beyond = cell.step(side);
                let is_own =
                    matches!(side, Direction::North | Direction::West) || !self.contains(beyond);
                is_own.then(|| (cell, side, Edge::between(block, side, self.block(beyond))))
            })
        })
    }

    /// Puts `block` at `cell`. Beyond the map, it does nothing.
    pub fn set(&mut self, cell: Cell, block: GridBlock) {
        if self.contains(cell) && *self.block(cell) != block {
            let (block, chunk) = (self.intern(block), self.chunk_index(cell));
            Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[chunk])[index_in_chunk(cell)] =
                block;
        }
    }

    /// Changes the block at `cell`. Beyond the map, the change is lost.
    pub fn update<R>(&mut self, cell: Cell, change: impl FnOnce(&mut GridBlock) -> R) -> R {
        let mut block = self.block(cell).clone();
        let result = change(&mut block);
        self.set(cell, block);
        result
    }

    /// Replaces the blocks at `cells` by what `change` makes of them, asking once for each
    /// distinct block.
    pub fn replace(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        mut change: impl FnMut(&GridBlock) -> GridBlock,
    ) {
        let mut answers = FxHashMap::default();
        for cell in cells {
            let old = self.block(cell).clone();
            let new = answers.entry(old).or_insert_with_key(|old| self.intern(change(old)));
            self.set(cell, new.clone());
        }
    }

    /// What differs from `earlier`, a snapshot of this grid. Untouched chunks cost nothing.
    pub fn changes_since(&self, earlier: &Self) -> Changes {
        if self.size == earlier.size {
            Changes::Cells(self.differing_cells(earlier).collect())
        } else {
            Changes::Resized
        }
    }

    fn differing_cells(&self, other: &Self) -> impl Iterator<Item = Cell> {
        let chunks = if Arc::ptr_eq(&self.chunks, &other.chunks) { &[] } else { &self.chunks[..] };
        (0..)
            .zip(chunks.iter().zip(other.chunks.iter()))
            .filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs))
            .flat_map(|(index, _)| {
                let (column, row) = (index % self.chunk_columns, index / self.chunk_columns);
                let corner = Cell::new(column * CHUNK_SIDE, row * CHUNK_SIDE);
                self.size.cells_in(Area::sized(corner, CHUNK_SIDE, CHUNK_SIDE))
            })
            .filter(|&cell| self.block(cell) != other.block(cell))
    }

    fn intern(&mut self, block: GridBlock) -> GridBlock {
        if let Some(shared) = self.interned.get(&block) {
            return shared.clone();
        }
        if !block.has_properties() {
            Arc::make_mut(&mut self.interned).insert(block.clone());
        }
        block
    }

    fn chunk_index(&self, cell: Cell) -> usize {
        let side = CHUNK_SIDE as usize;
        cell.y as usize / side * self.chunk_columns as usize + cell.x as usize / side
    }
}

fn index_in_chunk(cell: Cell) -> usize {
    let side = CHUNK_SIDE as usize;
    cell.y as usize % side * side + cell.x as usize % side
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.differing_cells(other).next().is_none()
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {} ", self.size)?;
        f.debug_map().entries(self.blocks().filter(|(_, block)| !block.is_empty())).finish()
    }
}
