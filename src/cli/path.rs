//! `undercroft path`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{Failure, Report, arguments};
use crate::dungeon::Extent;
use crate::file::FileError;
use crate::format::{self, PrintedCell, Query};
use crate::grid::{Cell, Grid};
use crate::path::{Both, Footing, Mover, Moves, Path, Pathfinder, Validator};
use crate::world::starting_grid;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft path lair.ron 3,4 20,12 --diagonal
  undercroft path lair.ron 3,4 20,12 --mover flyer --json
  undercroft path marsh.ron 3,4 20,12 --by-cost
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
    /// Finds the cheapest path at the ground's walking costs, instead of the shortest
    #[arg(long)]
    by_cost: bool,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: super::Source,
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { source, file, start, goal, scenarios, mover, diagonal, by_cost, json } =
        arguments;
    let grid = &starting_grid(&source.read(&file)?.dungeon);
    if let Some(outside) = [start, goal].into_iter().flatten().find(|&cell| !grid.contains(cell)) {
        let cause = format!("{outside} is outside its {}", Extent(grid.area()));
        return Err(FileError::content(&file, cause).into());
    }
    let moves = if diagonal { Moves::EightWay } else { Moves::FourWay };
    let search = Search { grid, mover, moves, by_cost };
    match (scenarios, start.zip(goal)) {
        (Some(scenarios), _) => {
            search.run_scenario(&format::read_scenario(scenarios, grid.size())?, json)
        }
        (None, Some((start, goal))) => search.find_path(start, goal, json),
        (None, None) => Err("a path needs a start and a goal".into()),
    }
}

#[derive(Serialize)]
struct JsonPath {
    length: Option<f64>,
    cost: Option<f64>,
    cells: Vec<PrintedCell>,
    /// The two ends of each jump by teleporter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    jumps: Vec<Vec<PrintedCell>>,
}

#[derive(Serialize)]
struct JsonScenario {
    queries: usize,
    mismatches: usize,
    lengths: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Vec<Option<f64>>>,
}

#[derive(Clone, Copy)]
struct Search<'a> {
    grid: &'a Grid,
    mover: Mover,
    moves: Moves,
    by_cost: bool,
}

impl Search<'_> {
    fn finder(self) -> Pathfinder<Both<Mover, Footing>> {
        let footing = if self.by_cost { Footing::ByCost } else { Footing::AnyGround };
        Pathfinder::new(self.grid, self.mover.and(footing.for_mover(self.mover)))
    }

    fn cost(self, path: &Path) -> f64 {
        rounded(self.mover.cost_of(path, self.grid))
    }

    fn find_path(self, start: Cell, goal: Cell, json: bool) -> Result<Report, Failure> {
        let mut finder = self.finder();
        let blocked = [start, goal].into_iter().find(|&cell| !finder.can_stand(cell));
        let search = || finder.path_with_teleporters(start, goal, self.moves);
        let path = blocked.is_none().then(search).flatten();
        let printed = |cells: &[Cell]| PrintedCell::all(self.grid, cells);
        let report = match (path.as_ref(), blocked) {
            (path, _) if json => Report::json(&JsonPath {
                length: path.map(length),
                cost: path.map(|path| self.cost(path)),
                cells: printed(path.map_or(&[], Path::cells)),
                jumps: path.into_iter().flat_map(Path::jumps).map(|ends| printed(&ends)).collect(),
            })?,
            (Some(path), _) => {
                let cost = self.by_cost.then(|| format!(", cost {}", self.cost(path)));
                let walks = path.walks().map(|walk| {
                    Vec::from_iter(printed(walk).iter().map(PrintedCell::to_string)).join(" ")
                });
                let summary = format!("length {}{}", length(path), cost.unwrap_or_default());
                Report::lines([summary, Vec::from_iter(walks).join(" => ")])
            }
            (None, Some(blocked)) => Report::lines([format!("no path: {blocked} is blocked")]),
            (None, None) => Report::lines(["no path"]),
        };
        Ok(report.answering(path.is_some()))
    }

    /// By cost, the published numbers are taken to be costs.
    fn run_scenario(self, queries: &[Query], json: bool) -> Result<Report, Failure> {
        let mut finder = self.finder();
        let ends: Vec<_> = queries.iter().map(|query| (query.start, query.goal)).collect();
        let measure = |path: Path| (length(&path), self.by_cost.then(|| self.cost(&path)));
        let found = finder.any_paths(&ends, self.moves, measure);
        let (lengths, costs): (Vec<_>, Vec<_>) = (found.into_iter().zip(queries))
            .map(|(found, query)| found.filter(|_| finder.can_stand(query.start)).unzip())
            .map(|(length, cost)| (length, cost.flatten()))
            .unzip();
        let costs = self.by_cost.then_some(costs);
        let wrong: Vec<String> = (queries.iter().zip(costs.as_ref().unwrap_or(&lengths)))
            .filter(|(query, found)| !query.is_answered_by(**found))
            .map(|(Query { start, goal, length: published }, found)| {
                let found = found.map_or("no path".to_owned(), |found| found.to_string());
                format!("{start} to {goal}: found {found}, published {published}")
            })
            .collect();
        let (queries, mismatches) = (queries.len(), wrong.len());
        let report = if json {
            Report::json(&JsonScenario { queries, mismatches, lengths, costs })?
        } else {
            let summary = format!("queries {queries}, mismatches {mismatches}");
            Report::lines(wrong.into_iter().chain([summary]))
        };
        Ok(report.answering(mismatches == 0))
    }
}

fn length(path: &Path) -> f64 {
    rounded(path.length())
}

/// To five decimal places.
fn rounded(number: f64) -> f64 {
    (number * 1e5).round() / 1e5
}
