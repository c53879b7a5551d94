//! From the file to a dungeon.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Deserializer};

use super::tables::CellCode;
use super::{Baseline, FORMAT, changes};
use crate::catalog::Catalog;
use crate::dungeon::{Ambient, Dungeon, DungeonError, Mode, Portable};
use crate::file::{self, FileError};
use crate::format::Loaded;
use crate::format::json::{self, Integer};
use crate::grid::{Area, Cell, Grid, GridBlock, LEVELS, MAX_SIDE, Size, SizeError, Zone};

#[derive(Debug, thiserror::Error)]
pub(super) enum TableError {
    #[error("{key:?} has {rows} rows, but the map has {height}")]
    Height { key: &'static str, rows: usize, height: usize },
    #[error("row {} (y = {y}) of {key:?} has {cells} cells, but the map is {width} wide", y + 1)]
    Width { key: &'static str, y: usize, cells: usize, width: usize },
    #[error("\"data\" has {0} at {1}, but only 0, 1 and 2 have a meaning")]
    UnknownCode(i32, Cell),
    #[error("\"mobpath\" has {0} at {1}, but waypoints count from 1")]
    NegativeWaypoint(i32, Cell),
    #[error("\"mobpath\" has waypoint {0} twice, at {1} and {2}")]
    RepeatedWaypoint(i32, Cell, Cell),
    #[error("\"storeys\" has a second \"data\" for level {0}")]
    RepeatedStorey(i32),
    #[error("on level {0}, {1}")]
    OnStorey(i32, Box<Self>),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("in \"undercroft\", {0}")]
    Dungeon(#[from] DungeonError),
}

#[derive(Deserialize)]
struct GridFile<'a> {
    data: Table,
    mobpath: Option<Table>,
    #[serde(default, deserialize_with = "storeys")]
    storeys: Vec<StoreyTables>,
    #[serde(borrow)]
    undercroft: Option<Portable<'a>>,
    undercroft_baseline: Option<Baseline>,
}

#[derive(Deserialize)]
struct StoreyTables {
    level: i32,
    data: Table,
    mobpath: Option<Table>,
}

#[derive(Deserialize)]
struct Table(#[serde(deserialize_with = "rows")] Vec<Row>);

#[derive(Deserialize)]
struct Row(#[serde(deserialize_with = "cells")] Vec<Integer>);

fn storeys<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<StoreyTables>, D::Error> {
    file::at_most(source, LEVELS.count(), "storeys")
}

fn rows<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Row>, D::Error> {
    file::at_most(source, MAX_SIDE as usize, "rows")
}

fn cells<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Integer>, D::Error> {
    file::at_most(source, MAX_SIDE as usize, "cells in a row")
}

pub(super) fn read(path: &Path, text: &str) -> Result<Loaded, FileError> {
    build(json::parse(path, text)?, path).map_err(|cause| FileError::content(path, cause))
}

fn build(document: GridFile, path: &Path) -> Result<Loaded, TableError> {
    let GridFile { data, mobpath, storeys, undercroft, undercroft_baseline } = document;
    let width = file::usual_length(data.0.iter().map(|row| row.0.len()));
    let size = Size::new(width as i64, data.0.len() as i64)?;
    let (mut all_codes, mut numbered) = (BTreeMap::new(), BTreeMap::new());
    for StoreyTables { level, data, mobpath } in
        [StoreyTables { level: 0, data, mobpath }].into_iter().chain(storeys)
    {
        let area = size.with_levels(level..=level)?.on(level);
        let located =
            |cause| if level == 0 { cause } else { TableError::OnStorey(level, Box::new(cause)) };
        if all_codes.insert(level, codes(&data, area).map_err(located)?).is_some() {
            return Err(TableError::RepeatedStorey(level));
        }
        if let Some(table) = mobpath.filter(|table| !table.0.is_empty()) {
            add_waypoints(&table, area, &mut numbered).map_err(located)?;
        }
    }
    let waypoints = numbered.into_values().collect();
    let Some(whole) = undercroft else {
        return Ok(Loaded::new(&FORMAT, plain(size, &all_codes, waypoints)?));
    };
    let mut dungeon = whole.into_dungeon(path)?;
    let baseline = undercroft_baseline.unwrap_or_else(|| Baseline::of(&dungeon));
    let warnings = Vec::from_iter(changes::resize(&mut dungeon, size)?);
    all_codes.keys().try_for_each(|&level| dungeon.grid_mut().extend_to(level))?;
    changes::apply(&mut dungeon, &baseline, &all_codes, waypoints);
    Ok(Loaded { warnings, ..Loaded::new(&FORMAT, dungeon) })
}

/// The dungeon of a file that has only the two tables, for each level.
fn plain(
    size: Size,
    codes: &BTreeMap<i32, Vec<CellCode>>,
    waypoints: Vec<Cell>,
) -> Result<Dungeon, SizeError> {
    let blocks = CellCode::ALL.map(|code| {
        let ground = code.ground(&Catalog::built_in());
        GridBlock::from_iter(ground.map(|ground| (Zone::Bottom, ground)))
    });
    let mut grid = Grid::new(size);
    for (&level, codes) in codes {
        let numbers = Vec::from_iter(codes.iter().map(|&code| code as u32));
        grid.extend_to(level)?;
        grid.set_storey(level, &Grid::from_palette(size, blocks.to_vec(), &numbers));
    }
    let mut dungeon = Dungeon::new(grid);
    dungeon.set_mode(Mode::Defense);
    dungeon.set_ambient(Ambient::Day);
    changes::reroute(&mut dungeon, waypoints);
    Ok(dungeon)
}

fn codes(data: &Table, area: Area) -> Result<Vec<CellCode>, TableError> {
    let codes = data.numbers("data", area)?.map(|(cell, number)| {
        let code = usize::try_from(number).ok().and_then(|index| CellCode::ALL.get(index));
        code.copied().ok_or(TableError::UnknownCode(number, cell))
    });
    codes.collect()
}

fn add_waypoints(
    mobpath: &Table,
    area: Area,
    numbered: &mut BTreeMap<i32, Cell>,
) -> Result<(), TableError> {
    for (cell, number) in mobpath.numbers("mobpath", area)?.filter(|&(_, number)| number != 0) {
        if number < 0 {
            return Err(TableError::NegativeWaypoint(number, cell));
        }
        if let Some(first) = numbered.insert(number, cell) {
            return Err(TableError::RepeatedWaypoint(number, first, cell));
        }
    }
    Ok(())
}

impl Table {
    /// Each cell's number, if the table under `key` has just the cells of `area`.
    fn numbers(
        &self,
        key: &'static str,
        area: Area,
    ) -> Result<impl Iterator<Item = (Cell, i32)>, TableError> {
        let (width, height) = (area.width() as usize, area.height() as usize);
        if self.0.len() != height {
            return Err(TableError::Height { key, rows: self.0.len(), height });
        }
        if let Some((y, row)) = self.0.iter().enumerate().find(|(_, row)| row.0.len() != width) {
            return Err(TableError::Width { key, y, cells: row.0.len(), width });
        }
        Ok(area.cells().zip(self.0.iter().flat_map(|row| &row.0).map(|number| number.0)))
    }
}
