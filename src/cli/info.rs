//! `undercroft info`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{Failure, Report};
use crate::dungeon::{Dungeon, LayerContent};
use crate::format::PrintedCell;
use crate::path::Tracer;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft info lair.ron
  undercroft info lair.tmx --json")]
pub(super) struct Arguments {
    /// The dungeon
    file: PathBuf,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: super::Source,
}

#[derive(Serialize)]
struct Info<'a> {
    name: &'a str,
    mode: &'static str,
    width: i32,
    height: i32,
    storeys: usize,
    floor_cells: usize,
    wall_edges: usize,
    door_edges: usize,
    notes: usize,
    routes: Vec<RouteInfo<'a>>,
    layers: Vec<LayerInfo<'a>>,
}

#[derive(Serialize)]
struct LayerInfo<'a> {
    name: &'a str,
    role: &'static str,
}

#[derive(Serialize)]
struct RouteInfo<'a> {
    name: &'a str,
    length: Option<usize>,
    waypoints: Vec<PrintedCell>,
}

pub(super) fn run(Arguments { source, file, json }: Arguments) -> Result<Report, Failure> {
    let dungeon = source.read(&file)?.dungeon;
    let info = Info::of(&dungeon);
    if json { Report::json(&info) } else { Ok(Report::lines(info.lines())) }
}

impl<'a> Info<'a> {
    fn of(dungeon: &'a Dungeon) -> Self {
        let (grid, open, mut tracer) = (dungeon.grid(), dungeon.open_grid(), Tracer::new());
        let (wall_edges, door_edges) = grid.edges().fold((0, 0), |(walls, doors), (.., edge)| {
            (walls + usize::from(edge.is_wall()), doors + usize::from(edge.is_door()))
        });
        let routes = dungeon.routes().iter().map(|route| RouteInfo {
            name: &route.name,
            length: tracer.trace(&open, route).length(),
            waypoints: PrintedCell::all(grid, &route.waypoints),
        });
        let layers = dungeon.layers().iter().filter(|layer| layer.holds != LayerContent::Group);
        Self {
            name: dungeon.name(),
            mode: dungeon.mode().name(),
            width: grid.size().width(),
            height: grid.size().height(),
            storeys: grid.storey_count(),
            floor_cells: grid.blocks().filter(|(_, block)| block.has_ground()).count(),
            wall_edges,
            door_edges,
            notes: dungeon.notes().len(),
            routes: routes.collect(),
            layers: layers.map(|it| LayerInfo { name: &it.name, role: it.role.name() }).collect(),
        }
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        let mut totals = vec![
            format!("name         {}", self.name),
            format!("mode         {}", self.mode),
            format!("size         {}×{}", self.width, self.height),
            format!("floor cells  {}", self.floor_cells),
            format!("wall edges   {}", self.wall_edges),
            format!("door edges   {}", self.door_edges),
            format!("notes        {}", self.notes),
        ];
        if self.storeys > 1 {
            totals.insert(3, format!("storeys      {}", self.storeys));
        }
        let layers =
            self.layers.iter().map(|it| format!("layer        {:?}: {}", it.name, it.role));
        totals.into_iter().chain(layers).chain(self.routes.iter().map(
            |RouteInfo { name, length, waypoints }| {
                let length = length.map_or("broken".to_owned(), |steps| format!("length {steps}"));
                format!("route        {name:?}: waypoints {}, {length}", waypoints.len())
            },
        ))
    }
}
