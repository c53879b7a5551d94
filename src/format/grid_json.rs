//! Grid JSON: the two tables of numbers that small tower-defense games use.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Deserializer};

use super::json::{self, Whole};
use super::{Format, Loaded, Reader};
use crate::catalog::Catalog;
use crate::dungeon::{Ambient, Dungeon, Mode};
use crate::file::{self, FileError};
use crate::grid::{Cell, Grid, GridBlock, MAX_SIDE, Size, Zone};
use crate::path::{Footing, Route};

pub(super) const FORMAT: Format = Format {
    name: "grid-json",
    title: "Grid JSON",
    extensions: &["json"],
    reader: Some(Reader { json_keys: &["data"], read }),
    writer: None,
};

#[derive(Deserialize)]
struct Document {
    data: Table,
    mobpath: Option<Table>,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Table(#[serde(deserialize_with = "rows")] Vec<Row>);

#[derive(Deserialize)]
#[serde(transparent)]
struct Row(#[serde(deserialize_with = "cells")] Vec<Whole>);

fn rows<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Row>, D::Error> {
    file::at_most(source, MAX_SIDE as usize, "rows")
}

fn cells<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Whole>, D::Error> {
    file::at_most(source, MAX_SIDE as usize, "cells in a row")
}

fn read(path: &Path, text: &str) -> Result<Loaded, FileError> {
    let dungeon =
        build(json::parse(path, text)?).map_err(|cause| FileError::content(path, cause))?;
    Ok(Loaded::new(&FORMAT, dungeon))
}

fn build(Document { data, mobpath }: Document) -> Result<Dungeon, String> {
    let mut dungeon = Dungeon::new(ground(&data)?);
    dungeon.set_mode(Mode::Defense);
    dungeon.set_ambient(Ambient::Day);
    let waypoints = match mobpath.filter(|table| !table.0.is_empty()) {
        Some(table) => waypoints(&table, dungeon.grid().size())?,
        None => Vec::new(),
    };
    if !waypoints.is_empty() {
        let route = Route { footing: Footing::Road, ..Route::new("main", waypoints) };
        dungeon.routes_mut().push(route);
    }
    Ok(dungeon)
}

fn ground(data: &Table) -> Result<Grid, String> {
    let width = file::usual_length(data.0.iter().map(|row| row.0.len()));
    let size = Size::new(width as i64, data.0.len() as i64).map_err(|error| error.to_string())?;
    let floor = |name| GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind(name));
    let blocks = [floor("grass"), floor("road"), GridBlock::default()];
    let mut grid = Grid::new(size);
    for (cell, number) in data.numbers("data", size)? {
        let block = usize::try_from(number).ok().and_then(|index| blocks.get(index));
        let block = block.ok_or_else(|| {
            format!("\"data\" has {number} at {cell}, but only 0, 1 and 2 have a meaning")
        })?;
        grid.set(cell, block.clone());
    }
    Ok(grid)
}

fn waypoints(mobpath: &Table, size: Size) -> Result<Vec<Cell>, String> {
    let mut numbered = BTreeMap::new();
    for (cell, number) in mobpath.numbers("mobpath", size)?.filter(|&(_, number)| number != 0) {
        if number < 0 {
            return Err(format!("\"mobpath\" has {number} at {cell}, but waypoints count from 1"));
        }
        if let Some(first) = numbered.insert(number, cell) {
            return Err(format!("\"mobpath\" has waypoint {number} twice, at {first} and {cell}"));
        }
    }
    Ok(numbered.into_values().collect())
}

impl Table {
    /// Each cell's number, if the table under `key` has just the cells of `size`.
    fn numbers(&self, key: &str, size: Size) -> Result<impl Iterator<Item = (Cell, i32)>, String> {
        let (width, height) = (size.width() as usize, size.height() as usize);
        if self.0.len() != height {
            return Err(format!("{key:?} has {} rows, but the map has {height}", self.0.len()));
        }
        if let Some((y, row)) = self.0.iter().enumerate().find(|(_, row)| row.0.len() != width) {
            let (nth, length) = (y + 1, row.0.len());
            return Err(format!(
                "row {nth} (y = {y}) of {key:?} has {length} cells, but the map is {width} wide"
            ));
        }
        Ok(size.area().cells().zip(self.0.iter().flat_map(|row| &row.0).map(|number| number.0)))
    }
}
