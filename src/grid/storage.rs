//! The grid's storage: interned blocks, in chunks that are copied on write.
//!
//! A clone is therefore a cheap snapshot, and a cache that keeps the snapshot it was made from
//! can ask exactly which cells have changed since.

use std::fmt;
use std::iter::once;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Area, Cell, Direction, Edge, GridBlock, Size, SizeError, Trait, checkpoint};

const CHUNK_SIDE: i32 = 32;

type Chunk = [GridBlock; (CHUNK_SIDE * CHUNK_SIDE) as usize];

/// A rectangle of [`GridBlock`]s for each storey. Cloning it is cheap, and the clones are independent.
#[derive(Clone)]
pub struct Grid {
    size: Size,
    lowest_level: i32,
    storey_count: u32,
    chunk_columns: i32,
    chunks_per_storey: u32,
    /// Shared as a whole too, so that a snapshot costs the same for any size.
    chunks: Arc<[Arc<Chunk>]>,
    /// One of each block without properties, for equal blocks to share.
    interned: Arc<FxHashSet<GridBlock>>,
    has_held_teleporter: bool,
}

impl Grid {
    /// One storey of void.
    pub fn new(size: Size) -> Self {
        Self::filled(size, GridBlock::default())
    }

    /// One storey with `block` in every cell.
    pub fn filled(size: Size, block: GridBlock) -> Self {
        let chunks_along = |cells: i32| (cells + CHUNK_SIDE - 1) / CHUNK_SIDE;
        let chunk_columns = chunks_along(size.width());
        let chunk = Arc::new(std::array::from_fn(|_| block.clone()));
        let chunks_per_storey = (chunk_columns * chunks_along(size.height())) as u32;
        Self {
            size,
            lowest_level: 0,
            storey_count: 1,
            chunk_columns,
            chunks_per_storey,
            chunks: vec![chunk; chunks_per_storey as usize].into(),
            has_held_teleporter: block.holds(Trait::Teleporter),
            interned: Arc::new(FxHashSet::from_iter([block])),
        }
    }

    /// One storey whose cells, row by row, have the blocks of `palette` at the places in `numbers`.
    pub(crate) fn from_palette(size: Size, palette: Vec<GridBlock>, numbers: &[u32]) -> Self {
        let mut grid = Self::new(size);
        let palette: Vec<_> = palette.into_iter().map(|block| grid.intern(block)).collect();
        for (index, chunk) in (0..).zip(Arc::make_mut(&mut grid.chunks)) {
            let (column, row) = (index % grid.chunk_columns, index / grid.chunk_columns);
            let corner = Cell::new(column * CHUNK_SIDE, row * CHUNK_SIDE);
            checkpoint(chunk.len());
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

    /// The size of each storey.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The levels of its storeys, which always include 0.
    pub fn levels(&self) -> RangeInclusive<i32> {
        self.lowest_level..=self.lowest_level + self.storey_count as i32 - 1
    }

    /// How many storeys it has, empty ones too.
    pub fn storey_count(&self) -> usize {
        self.storey_count as usize
    }

    /// Whether it has more than one storey.
    #[inline]
    pub fn has_storeys(&self) -> bool {
        self.storey_count > 1
    }

    /// Every cell of every storey.
    pub fn area(&self) -> Area {
        self.size.area().through(self.levels())
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.size.cell_count() * self.storey_count()
    }

    /// The place of `cell`, which must be on the map, among the cells of [`Self::area`].
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        self.storey_index(cell.level) as usize * self.size.cell_count() + self.size.index(cell)
    }

    /// Makes its storeys those of `levels`, with level 0 and any between. New ones are void, and
    /// take next to no memory. Past [`LEVELS`](super::LEVELS) or [`MAX_CELLS`](super::MAX_CELLS) nothing changes.
    pub fn set_levels(&mut self, levels: RangeInclusive<i32>) -> Result<(), SizeError> {
        let levels = self.size.with_levels(levels)?.levels();
        if levels != self.levels() {
            let void = Self::new(self.size);
            let storeys = levels.clone().map(|it| self.chunks_on(it).unwrap_or(&void.chunks));
            self.chunks = storeys.flatten().cloned().collect();
            (self.lowest_level, self.storey_count) = (*levels.start(), levels.count() as u32);
        }
        Ok(())
    }

    /// Adds the storeys that it takes to have one on `level`.
    pub fn extend_to(&mut self, level: i32) -> Result<(), SizeError> {
        self.set_levels(level.min(self.lowest_level)..=level.max(*self.levels().end()))
    }

    /// The storey on `level` as a map of its own, on level 0. It is void if there is none.
    #[must_use]
    pub fn storey(&self, level: i32) -> Self {
        match self.chunks_on(level) {
            Some(_) if !self.has_storeys() => self.clone(),
            Some(chunks) => {
                Self { lowest_level: 0, storey_count: 1, chunks: chunks.into(), ..self.clone() }
            }
            None => Self::new(self.size),
        }
    }

    /// Puts level 0 of `storey` on `level`. If that is missing, or the sizes differ, it does nothing.
    pub fn set_storey(&mut self, level: i32, storey: &Self) {
        let Some(new) = storey.chunks_on(0) else { return };
        if self.size == storey.size && self.levels().contains(&level) {
            let first = self.storey_index(level) as usize * new.len();
            Arc::make_mut(&mut self.chunks)[first..][..new.len()].clone_from_slice(new);
            self.has_held_teleporter |= storey.has_held_teleporter;
            let unknown = Vec::from_iter(storey.interned.difference(&self.interned).cloned());
            if !unknown.is_empty() {
                Arc::make_mut(&mut self.interned).extend(unknown);
            }
        }
    }

    /// Whether `cell` is on the map.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.storey_index(cell.level) < self.storey_count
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

    /// Every cell and its block, storey by storey from the lowest, and row by row.
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, &GridBlock)> {
        self.blocks_in_rows(self.area().rows())
    }

    /// The cells of one storey and their blocks, row by row.
    pub fn blocks_on(&self, level: i32) -> impl Iterator<Item = (Cell, &GridBlock)> {
        self.blocks_in_rows(self.size.area().on(level).rows().filter(|&row| self.contains(row)))
    }

    fn blocks_in_rows(
        &self,
        rows: impl Iterator<Item = Cell>,
    ) -> impl Iterator<Item = (Cell, &GridBlock)> {
        let width = self.size.width();
        let runs =
            move |row| (0..width).step_by(CHUNK_SIDE as usize).map(move |x| Cell { x, ..row });
        rows.flat_map(runs).flat_map(move |first| {
            checkpoint(CHUNK_SIDE as usize);
            let run = &self.chunks[self.chunk_index(first)][index_in_chunk(first)..];
            let columns = first.x..width.min(first.x + CHUNK_SIDE);
            columns.zip(run).map(move |(x, block)| (Cell { x, ..first }, block))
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
            let edge = |side, far| (cell, side, Edge::between(block, side, far));
            let border = |side, is_last: bool| is_last.then(|| edge(side, GridBlock::void()));
            once(edge(Direction::North, self.block(Cell { y: cell.y - 1, ..cell })))
                .chain(border(Direction::East, cell.x + 1 == self.size.width()))
                .chain(border(Direction::South, cell.y + 1 == self.size.height()))
                .chain(once(edge(Direction::West, self.block(Cell { x: cell.x - 1, ..cell }))))
        })
    }

    /// Puts `block` at `cell`. Beyond the map, it does nothing.
    pub fn set(&mut self, cell: Cell, block: GridBlock) {
        checkpoint(1);
        if self.contains(cell) && *self.block(cell) != block {
            let (block, chunk) = (self.intern(block), self.chunk_index(cell));
            Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[chunk])[index_in_chunk(cell)] =
                block;
        }
    }

    /// Swaps the row that starts at `first` with `blocks`, which are as many, and have each been through
    /// [`Self::intern`].
    pub(crate) fn swap_row(&mut self, first: Cell, blocks: &mut [GridBlock]) {
        checkpoint(blocks.len());
        let (chunk, start) = (self.chunk_index(first), index_in_chunk(first));
        let chunks = &mut Arc::make_mut(&mut self.chunks)[chunk..];
        for (chunk, run) in chunks.iter_mut().zip(blocks.chunks_mut(CHUNK_SIDE as usize)) {
            if chunk[start..][..run.len()] != *run {
                Arc::make_mut(chunk)[start..][..run.len()].swap_with_slice(run);
            }
        }
    }

    /// Whether a block without properties has ever had `one`, found without a search of the map.
    pub(crate) fn has_held(&self, one: Trait) -> bool {
        self.interned.iter().any(|block| block.holds(one))
    }

    /// Whether any block has ever had a teleporter. If not, no one need search the map for one.
    pub(crate) fn has_held_teleporter(&self) -> bool {
        self.has_held_teleporter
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

    /// Each chunk that it doesn't share with `other`, a grid of the same area: its cells, and both
    /// grids' blocks for them.
    pub(super) fn unshared_chunks<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (Area, [&'a [GridBlock]; 2])> {
        let chunks = if Arc::ptr_eq(&self.chunks, &other.chunks) { &[] } else { &self.chunks[..] };
        (0..)
            .zip(chunks.iter().zip(other.chunks.iter()))
            .filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs))
            .map(|(index, (ours, theirs))| (self.chunk_area(index), [&ours[..], &theirs[..]]))
    }

    /// The smallest area that holds every block that isn't empty.
    pub(crate) fn filled_area(&self) -> Option<Area> {
        let (mut all, mut empty) = (None::<Area>, None);
        for (index, chunk) in (0..).zip(self.chunks.iter()) {
            let area = self.chunk_area(index);
            if empty == Some(Arc::as_ptr(chunk)) || all.is_some_and(|all| all.union(area) == all) {
                continue;
            }
            if chunk.iter().all(|block| block == GridBlock::void()) {
                empty = Some(Arc::as_ptr(chunk));
                continue;
            }
            let filled = self.size.cells_in(area).filter(|&it| self.block(it) != GridBlock::void());
            all = all.into_iter().chain(Area::around(filled)).reduce(Area::union);
        }
        all
    }

    /// The cells of the chunk at `index`, which may reach past the map.
    fn chunk_area(&self, index: i32) -> Area {
        let per_storey = self.chunks_per_storey as i32;
        let (level, index) = (self.lowest_level + index / per_storey, index % per_storey);
        let (column, row) = (index % self.chunk_columns, index / self.chunk_columns);
        let corner = Cell::new(column * CHUNK_SIDE, row * CHUNK_SIDE).on(level);
        Area::sized(corner, CHUNK_SIDE, CHUNK_SIDE)
    }

    /// `block`, or an equal one that the map shares.
    pub(crate) fn intern(&mut self, block: GridBlock) -> GridBlock {
        if let Some(shared) = self.interned.get(&block) {
            return shared.clone();
        }
        self.has_held_teleporter |= block.holds(Trait::Teleporter);
        if !block.has_properties() {
            Arc::make_mut(&mut self.interned).insert(block.clone());
        }
        block
    }

    /// How many storeys are under `level`. For one that it lacks, that is too many.
    #[inline]
    fn storey_index(&self, level: i32) -> u32 {
        level.wrapping_sub(self.lowest_level) as u32
    }

    fn chunks_on(&self, level: i32) -> Option<&[Arc<Chunk>]> {
        self.chunks.chunks(self.chunks_per_storey as usize).nth(self.storey_index(level) as usize)
    }

    #[inline]
    fn chunk_index(&self, cell: Cell) -> usize {
        let side = CHUNK_SIDE as usize;
        (self.storey_index(cell.level) * self.chunks_per_storey) as usize
            + cell.y as usize / side * self.chunk_columns as usize
            + cell.x as usize / side
    }
}

fn index_in_chunk(cell: Cell) -> usize {
    let side = CHUNK_SIDE as usize;
    cell.y as usize % side * side + cell.x as usize % side
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {} ", self.size)?;
        f.debug_map().entries(self.blocks().filter(|(_, block)| !block.is_empty())).finish()
    }
}
