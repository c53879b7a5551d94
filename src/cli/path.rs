//! `undercroft path`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{Failure, Report, arguments};
use crate::dungeon::Extent;
use crate::file::FileError;
use crate::format::PrintedCell;
use crate::format::{self, Query};
use crate::grid::{Cell, Grid};
use crate::path::{Mover, Moves, Path, Pathfinder};
use crate::world::starting_grid;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft path lair.ron 3,4 20,12 --diagonal
  undercroft path lair.ron 3,4 20,12 --mover flyer --json
  undercroft path keep.ron 3,4 3,4,2
  undercroft path arena.map --scenarios arena.map.scen --diagonal")]
pub(super) struct Arguments {
    /// The dungeon
    file: PathBuf,
    /// The start
    #[arg(value_name = "X,Y[,LEVEL]", value_parser = arguments::cell, allow_hyphen_values = true)]
    #[arg(required_unless_present = "scenarios")]
    start: Option<Cell>,
    /// The goal
    #[arg(value_name = "X,Y[,LEVEL]", value_parser = arguments::cell, allow_hyphen_values = true)]
    #[arg(required_unless_present = "scenarios")]
    goal: Option<Cell>,
    /// Answers every query of a Moving AI .scen file instead
    #[arg(long, value_name = "SCEN", conflicts_with_all = ["start", "goal"])]
    scenarios: Option<PathBuf>,
    /// Whose rules of movement apply
    #[arg(long, default_value = "walker", ignore_case = true)]
    #[arg(value_parser = arguments::one_of([("walker", Mover::Walker), ("flyer", Mover::Flyer)]))]
    mover: Mover,
    /// Allows diagonal steps, which cut no corner
    #[arg(long)]
    diagonal: bool,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: super::Source,
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { source, file, start, goal, scenarios, mover, diagonal, json } = arguments;
    let dungeon = source.read(&file)?.dungeon;
    let (grid, size) = (&starting_grid(&dungeon), dungeon.grid().size());
    if let Some(outside) = [start, goal].into_iter().flatten().find(|&cell| !grid.contains(cell)) {
        let cause = format!("{outside} is outside its {}", Extent(grid.area()));
        return Err(FileError::content(&file, cause).into());
    }
    let moves = if diagonal { Moves::EightWay } else { Moves::FourWay };
    let finder = Pathfinder::new(grid, mover);
    match (scenarios, start.zip(goal)) {
        (Some(scenarios), _) => {
            run_scenario(finder, &format::read_scenario(scenarios, size)?, moves, json)
        }
        (None, Some((start, goal))) => find_path(grid, finder, start, goal, moves, json),
        (None, None) => Err("a path needs a start and a goal".into()),
    }
}

#[derive(Serialize)]
struct JsonPath {
    length: Option<f64>,
    cells: Vec<PrintedCell>,
    /// The two ends of each jump by teleporter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    jumps: Vec<Vec<PrintedCell>>,
}

fn find_path(
    grid: &Grid,
    mut finder: Pathfinder<Mover>,
    start: Cell,
    goal: Cell,
    moves: Moves,
    json: bool,
) -> Result<Report, Failure> {
    let blocked = [start, goal].into_iter().find(|&cell| !finder.can_stand(cell));
    let path =
        blocked.is_none().then(|| finder.path_with_teleporters(start, goal, moves)).flatten();
    let (length, cells) = (path.as_ref().map(length), path.as_ref().map_or(&[][..], Path::cells));
    let cells = PrintedCell::all(grid, cells);
    let jumps =
        path.iter().flat_map(Path::jumps).map(|ends| PrintedCell::all(grid, &ends)).collect();
    let report = match (length, blocked) {
        _ if json => Report::json(&JsonPath { length, cells, jumps })?,
        (Some(length), _) => {
            let walks = path.iter().flat_map(Path::walks).map(|walk| {
                Vec::from_iter(PrintedCell::all(grid, walk).iter().map(PrintedCell::to_string))
                    .join(" ")
            });
            Report::lines([format!("length {length}"), Vec::from_iter(walks).join(" => ")])
        }
        (None, Some(blocked)) => Report::lines([format!("no path: {blocked} is blocked")]),
        (None, None) => Report::lines(["no path"]),
    };
    Ok(report.answering(path.is_some()))
}

#[derive(Serialize)]
struct JsonScenario {
    queries: usize,
    mismatches: usize,
    lengths: Vec<Option<f64>>,
}

fn run_scenario(
    mut finder: Pathfinder<Mover>,
    queries: &[Query],
    moves: Moves,
    json: bool,
) -> Result<Report, Failure> {
    let ends: Vec<_> = queries.iter().map(|query| (query.start, query.goal)).collect();
    let found = finder.any_paths(&ends, moves, |path| length(&path));
    let lengths: Vec<_> = (found.into_iter().zip(queries))
        .map(|(length, query)| length.filter(|_| finder.can_stand(query.start)))
        .collect();
    let wrong: Vec<String> = (queries.iter().zip(&lengths))
        .filter(|(query, length)| !query.is_answered_by(**length))
        .map(|(Query { start, goal, length: published }, length)| {
            let found = length.map_or("no path".to_owned(), |length| length.to_string());
            format!("{start} to {goal}: found {found}, published {published}")
        })
        .collect();
    let (queries, mismatches) = (queries.len(), wrong.len());
    let report = if json {
        Report::json(&JsonScenario { queries, mismatches, lengths })?
    } else {
        let summary = format!("queries {queries}, mismatches {mismatches}");
        Report::lines(wrong.into_iter().chain([summary]))
    };
    Ok(report.answering(mismatches == 0))
}

/// To five decimal places.
fn length(path: &Path) -> f64 {
    (path.length() * 1e5).round() / 1e5
}
