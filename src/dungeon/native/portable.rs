//! All that the native file holds, as plain data that a file of another syntax can carry.

use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize};

use super::schema::{Block, FileVersion, MAX_ENTRIES};
use super::{DungeonError, validation};
use crate::catalog::{Catalog, Definition, Sources, Tilesets};
use crate::dungeon::{Details, Dungeon};
use crate::file;
use crate::grid::{Cell, Grid, MAX_SIDE, Size};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Portable<'a> {
    version: FileVersion,
    details: Details,
    packs: Vec<String>,
    kinds: Vec<Definition>,
    #[serde(default, skip_serializing_if = "file::is_default")]
    tilesets: Tilesets,
    #[serde(borrow, deserialize_with = "entries")]
    legend: Vec<Block<'a>>,
    #[serde(deserialize_with = "side")]
    rows: Vec<Row>,
}

/// For each cell, its block's place in the legend.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Row(#[serde(deserialize_with = "side")] Vec<u32>);

fn entries<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<Vec<T>, D::Error> {
    file::at_most(source, MAX_ENTRIES, "entries")
}

fn side<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<Vec<T>, D::Error> {
    file::at_most(source, MAX_SIDE as usize, "cells along a side")
}

impl<'a> Portable<'a> {
    /// `dungeon`, or why it could not be read back. Its paths stay relative to its own folder.
    pub fn of(dungeon: &'a Dungeon) -> Result<Self, DungeonError> {
        dungeon.validate()?;
        validation::check_stacks(dungeon.grid())?;
        let (grid, sources) = (dungeon.grid(), dungeon.catalog().sources());
        let (mut legend, mut numbers) = (Vec::new(), FxHashMap::default());
        let mut number = |cell| {
            *numbers.entry(grid.block(cell)).or_insert_with(|| {
                legend.push(Block::of(grid.block(cell)));
                legend.len() as u32 - 1
            })
        };
        let rows = (0..grid.size().height())
            .map(|y| Row((0..grid.size().width()).map(|x| number(Cell::new(x, y))).collect()))
            .collect();
        let Sources { packs, kinds, tilesets, .. } = sources.clone();
        let details = dungeon.details().clone();
        Ok(Self { version: FileVersion::default(), details, packs, kinds, tilesets, legend, rows })
    }

    /// The dungeon, as it came from the file at `path`.
    pub fn into_dungeon(self, path: &Path) -> Result<Dungeon, DungeonError> {
        let Self { details, packs, kinds, tilesets, legend, rows, .. } = self;
        let catalog =
            Catalog::load(Sources { folder: file::containing(path), packs, kinds, tilesets });
        let blocks: Vec<_> = legend.into_iter().map(|block| block.bind(&catalog)).collect();
        let width = file::usual_length(rows.iter().map(|row| row.0.len()));
        let size = Size::new(width as i64, rows.len() as i64)?;
        if let Some(row) = rows.iter().position(|row| row.0.len() != width) {
            return Err(DungeonError::RowWidth { row, width });
        }
        let mut grid = Grid::new(size);
        for (cell, &number) in size.area().cells().zip(rows.iter().flat_map(|row| &row.0)) {
            let unknown = DungeonError::UnknownNumber { number, cell };
            grid.set(cell, blocks.get(number as usize).ok_or(unknown)?.clone());
        }
        Dungeon::assembled(grid, catalog, details, path)
    }
}
