//! All that the native file holds, as plain data that a file of another syntax can carry.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Deserializer, Serialize};

use super::DungeonError;
use super::schema::{Block, FileVersion, MAX_ENTRIES};
use crate::catalog::{Catalog, Definition, Sources, Tilesets};
use crate::dungeon::{Details, Dungeon};
use crate::file;
use crate::grid::{Cell, Grid, LEVELS, MAX_SIDE, Size};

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
    #[serde(default, deserialize_with = "storeys", skip_serializing_if = "Vec::is_empty")]
    storeys: Vec<Storey>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Storey {
    level: i32,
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

fn storeys<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Storey>, D::Error> {
    file::at_most(source, LEVELS.count(), "storeys")
}

fn side<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<Vec<T>, D::Error> {
    file::at_most(source, MAX_SIDE as usize, "cells along a side")
}

impl<'a> Portable<'a> {
    /// `dungeon`, or why it could not be read back. Its paths stay relative to its own folder.
    pub fn of(dungeon: &'a Dungeon) -> Result<Self, DungeonError> {
        dungeon.validate()?;
        dungeon.check_stacks()?;
        let (grid, sources) = (dungeon.grid(), dungeon.catalog().sources());
        let (mut legend, mut numbers) = (Vec::new(), FxHashMap::default());
        let mut number = |cell| {
            *numbers.entry(grid.block(cell)).or_insert_with(|| {
                legend.push(Block::of(grid.block(cell)));
                legend.len() as u32 - 1
            })
        };
        let mut rows_on = |level| {
            let row =
                |y| Row((0..grid.size().width()).map(|x| number(Cell { x, y, level })).collect());
            Vec::from_iter((0..grid.size().height()).map(row))
        };
        let rows = rows_on(0);
        let storeys = grid.levels().filter(|&level| level != 0);
        let storeys = storeys.map(|level| Storey { level, rows: rows_on(level) }).collect();
        let Sources { packs, kinds, tilesets, .. } = sources.clone();
        let details = dungeon.details().clone();
        Ok(Self {
            version: FileVersion::default(),
            details,
            packs,
            kinds,
            tilesets,
            legend,
            rows,
            storeys,
        })
    }

    /// The dungeon, as it came from the file at `path`.
    pub fn into_dungeon(self, path: &Path) -> Result<Dungeon, DungeonError> {
        let Self { details, packs, kinds, tilesets, legend, rows, storeys, .. } = self;
        let catalog =
            Catalog::load(Sources { folder: file::containing(path), packs, kinds, tilesets });
        let blocks: Vec<_> = legend.into_iter().map(|block| block.bind(&catalog)).collect();
        let mut grid = Grid::new(size_of_rows(&rows)?);
        let mut levels = FxHashSet::default();
        for &Storey { level, ref rows } in &storeys {
            match (level, size_of_rows(rows)?, grid.size()) {
                (0, ..) => return Err(DungeonError::GroundAmongStoreys),
                _ if !levels.insert(level) => return Err(DungeonError::RepeatedStorey(level)),
                (_, size, ground) if size != ground => {
                    return Err(DungeonError::StoreySize { level, size, ground });
                }
                _ => grid.extend_to(level)?,
            }
        }
        for Storey { level, rows } in storeys.into_iter().chain([Storey { level: 0, rows }]) {
            for (cell, &number) in
                grid.area().on(level).cells().zip(rows.iter().flat_map(|row| &row.0))
            {
                let unknown = DungeonError::UnknownNumber { number, cell };
                grid.set(cell, blocks.get(number as usize).ok_or(unknown)?.clone());
            }
        }
        Dungeon::assembled(grid, catalog, details, path)
    }
}

fn size_of_rows(rows: &[Row]) -> Result<Size, DungeonError> {
    let width = file::usual_length(rows.iter().map(|row| row.0.len()));
    let size = Size::new(width as i64, rows.len() as i64)?;
    match rows.iter().position(|row| row.0.len() != width) {
        Some(row) => Err(DungeonError::RowWidth { row, width }),
        None => Ok(size),
    }
}
