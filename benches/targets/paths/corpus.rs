//! The Moving AI maps, and their queries.

use std::path::Path;

use undercroft::format;
use undercroft::grid::{Cell, Grid};

pub const MAPS: [&str; 6] =
    ["den520d", "brc202d", "8room_000", "Aftershock", "maze512-8-0", "random512-10-0"];

/// A map, and up to `count` queries that are spread evenly over its scenario file.
pub fn read(name: &str, count: usize) -> (Grid, Vec<(Cell, Cell)>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/movingai");
    let map = format::read(folder.join(format!("{name}.map"))).expect("needs the corpus");
    let grid = map.dungeon.grid();
    let all = format::read_scenario(folder.join(format!("{name}.map.scen")), grid.size());
    let all = all.expect("needs the corpus");
    let sample = all.iter().step_by(all.len().div_ceil(count));
    (grid.clone(), sample.map(|query| (query.start, query.goal)).collect())
}
