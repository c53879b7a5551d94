//! From a dungeon to the file.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Serializer;

use super::Baseline;
use super::layout::JsonLayout;
use super::walking::{self, Link};
use crate::dungeon::{Dungeon, Portable, Relocation};
use crate::file::{Batch, FileError, MAX_FILE_BYTES};
use crate::format::collision::Collision;
use crate::format::{Options, PrintedCell, Warning, WriteResult};
use crate::grid::{Cell, Direction, Edge, Grid, Part, Value, Zone};
use crate::path::Tracer;

type Rows = Vec<Vec<i32>>;

#[derive(Serialize)]
struct GridExport<'a> {
    data: Rows,
    mobpath: Rows,
    name: &'a str,
    walls: Rows,
    doors: Rows,
    elevation: Rows,
    walkable: Rows,
    exits: Rows,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Rows>,
    links: Vec<Link>,
    props: Vec<Prop<'a>>,
    routes: Vec<RouteCells<'a>>,
    #[serde(serialize_with = "row_by_row", skip_serializing_if = "Vec::is_empty")]
    storeys: Vec<StoreyTables>,
    undercroft: Portable<'a>,
    undercroft_baseline: Baseline,
}

#[derive(Serialize)]
struct StoreyTables {
    level: i32,
    data: Rows,
    mobpath: Rows,
    walls: Rows,
    doors: Rows,
    elevation: Rows,
    walkable: Rows,
    exits: Rows,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Rows>,
}

/// With a line for each row, as the tables of level 0 have.
fn row_by_row<S: serde::Serializer>(storeys: &[StoreyTables], sink: S) -> Result<S::Ok, S::Error> {
    let (mut text, layout) = (Vec::new(), JsonLayout::new(|outer| outer.len() < 3));
    storeys
        .serialize(&mut Serializer::with_formatter(&mut text, layout))
        .map_err(serde::ser::Error::custom)?;
    sink.serialize_bytes(String::from_utf8_lossy(&text).replace('\n', "\n  ").as_bytes())
}

#[derive(Serialize)]
struct Prop<'a> {
    kind: &'a str,
    cell: PrintedCell,
    facing: Direction,
}

#[derive(Serialize)]
struct RouteCells<'a> {
    name: &'a str,
    waypoints: Vec<PrintedCell>,
    cells: Option<Vec<PrintedCell>>,
}

pub(super) fn write(
    dungeon: &Dungeon,
    path: &Path,
    options: &Options,
    batch: &mut Batch,
) -> WriteResult {
    let mut dungeon = dungeon.with_art_in(batch);
    dungeon.rewrite_paths(&Relocation::new(dungeon.folder(), batch.folder()).keeping_links());
    let as_text = infinities_to_text(&mut dungeon);
    let portable = Portable::of(&dungeon).map_err(|cause| FileError::content(path, cause))?;
    let (document, shortening) = GridExport::of(&dungeon, portable);
    // A line for each key and for each row, so that a table looks like the map.
    let layout = JsonLayout::new(|outer| outer.len() < 3 && outer.iter().all(|it| it.is_object));
    let mut text = Vec::new();
    (document.serialize(&mut Serializer::with_formatter(&mut text, layout)))
        .map_err(|cause| FileError::content(path, cause))?;
    text.push(b'\n');
    batch.write(path, |out| {
        out.write_all(&text)?;
        Ok(options.progress.report(1, 1)?)
    })?;
    let too_large = (text.len() as u64 > MAX_FILE_BYTES).then(|| {
        let limit = MAX_FILE_BYTES >> 20;
        Warning::new(format_args!("it is past the limit of {limit} MiB, so it can't be read back"))
    });
    let as_text = Warning::counted("wrote", as_text, "number", "that JSON can't hold as text");
    let leaves = document.undercroft_baseline.mobpath.iter().any(|cell| cell.level != 0).then(|| {
        Warning::new("the first route leaves level 0, so a game needs the \"mobpath\" of its \"storeys\" too")
    });
    Ok([shortening, leaves, as_text, too_large].into_iter().flatten().collect())
}

impl<'a> GridExport<'a> {
    fn of(dungeon: &'a Dungeon, undercroft: Portable<'a>) -> (Self, Option<Warning>) {
        let (grid, mut tracer) = (dungeon.grid(), Tracer::new());
        let open = dungeon.open_grid();
        let traces: Vec<_> = dungeon.routes().iter().map(|it| tracer.trace(&open, it)).collect();
        let traced = || dungeon.routes().iter().zip(&traces);
        let (baseline, warning) = Baseline::along(dungeon, traced().next());
        let numbers: FxHashMap<Cell, i32> = baseline.mobpath.iter().copied().zip(1..).collect();
        let collision = Collision::of(dungeon);
        let tables = |level| {
            let sides = |is_meant: fn(Edge) -> bool| {
                table(grid, level, |cell| {
                    let bit = |side| i32::from(is_meant(grid.edge(cell, side))) << side as u32;
                    Direction::ALL.into_iter().map(bit).sum()
                })
            };
            StoreyTables {
                level,
                data: table(grid, level, |cell| baseline.code(cell).map_or(0, |code| code as i32)),
                mobpath: table(grid, level, |cell| numbers.get(&cell).copied().unwrap_or(0)),
                walls: sides(Edge::is_wall),
                doors: sides(Edge::is_door),
                elevation: table(grid, level, |cell| grid.block(cell).elevation()),
                walkable: table(grid, level, |cell| collision.is_walkable(cell).into()),
                exits: table(grid, level, |cell| walking::exits(&collision, cell)),
                costs: costs(collision.grid(), level),
            }
        };
        let routes = traced().map(|(route, trace)| RouteCells {
            name: &route.name,
            waypoints: PrintedCell::all(grid, &route.waypoints),
            cells: trace.cells().map(|cells| PrintedCell::all(grid, &cells)),
        });
        let StoreyTables { data, mobpath, walls, doors, elevation, walkable, exits, costs, .. } =
            tables(0);
        let document = Self {
            data,
            mobpath,
            name: dungeon.name(),
            walls,
            doors,
            elevation,
            walkable,
            exits,
            costs,
            links: walking::links(&collision),
            props: props(grid),
            routes: routes.collect(),
            storeys: grid.levels().filter(|&level| level != 0).map(tables).collect(),
            undercroft,
            undercroft_baseline: baseline,
        };
        (document, warning)
    }
}

fn table(grid: &Grid, level: i32, number: impl Fn(Cell) -> i32) -> Rows {
    let row = |y| (0..grid.size().width()).map(|x| number(Cell { x, y, level })).collect();
    (0..grid.size().height()).map(row).collect()
}

/// The walking costs of a storey, unless all are 1.
fn costs(grid: &Grid, level: i32) -> Option<Rows> {
    let is_uneven = grid.blocks_on(level).any(|(_, block)| block.walking_cost() > 1);
    is_uneven.then(|| table(grid, level, |cell| grid.block(cell).walking_cost() as i32))
}

fn props(grid: &Grid) -> Vec<Prop<'_>> {
    let standing = grid.blocks().flat_map(|(cell, block)| {
        let elements = block.stack(Zone::Center).iter().chain(block.stack(Zone::Top));
        elements.filter(|it| it.part() == Part::ANCHOR).map(move |element| (cell, element))
    });
    standing
        .map(|(cell, it)| Prop {
            kind: it.kind().name(),
            cell: PrintedCell::new(grid, cell),
            facing: it.facing(),
        })
        .collect()
}

/// Turns the user's own numbers that aren't finite into text, and counts them.
fn infinities_to_text(dungeon: &mut Dungeon) -> usize {
    let is_odd = |value: &Value| matches!(value, Value::Float(number) if !number.is_finite());
    let mut count = 0;
    let mut to_text = |all: &mut BTreeMap<String, Value>| {
        for value in all.values_mut().flat_map(Value::items_mut).filter(|value| is_odd(value)) {
            (*value, count) = (Value::Text(value.to_string()), count + 1);
        }
    };
    to_text(dungeon.custom_mut());
    let object_count = dungeon.objects().len();
    for index in 0..object_count {
        dungeon.object_mut(index).into_iter().for_each(|it| to_text(&mut it.properties));
    }
    let grid = dungeon.grid_mut();
    let places: Vec<_> = grid
        .elements_with_properties()
        .filter(|(_, element)| {
            element.properties().custom.values().flat_map(Value::items).any(is_odd)
        })
        .map(|(place, _)| place)
        .collect();
    for place in places {
        grid.alter(place, |element| element.with_properties(|all| to_text(&mut all.custom)));
    }
    count
}
