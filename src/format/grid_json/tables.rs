//! What `data` and `mobpath` say of a dungeon.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::catalog::Catalog;
use crate::dungeon::Dungeon;
use crate::format::Warning;
use crate::grid::{Cell, Element, GridBlock, Trait};
use crate::path::{Route, Trace, Tracer, is_corner};

/// A cell of `data`, where it is written as its place in this list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellCode {
    Buildable,
    Road,
    Void,
}

impl CellCode {
    pub const ALL: [Self; 3] = [Self::Buildable, Self::Road, Self::Void];

    fn of(block: &GridBlock, dungeon: &Dungeon) -> Self {
        match () {
            () if block.ground_traits().has(Trait::Road) => Self::Road,
            () if dungeon.details().games.is_buildable(block) => Self::Buildable,
            () => Self::Void,
        }
    }

    /// The ground that it stands for.
    pub fn ground(self, catalog: &Catalog) -> Option<Element> {
        match self {
            Self::Buildable => Some(catalog.kind("grass").into()),
            Self::Road => Some(catalog.kind("road").into()),
            Self::Void => None,
        }
    }

    fn digit(self) -> u8 {
        b'0' + self as u8
    }
}

/// The two tables as they were exported, by which a later change to either is known. Working
/// them out again would mistake a missing pack for a change.
#[derive(Serialize, Deserialize)]
pub(super) struct Baseline {
    /// A digit for each cell, row by row.
    data: Vec<String>,
    /// The same for the other storeys, by their levels.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    storeys: BTreeMap<i32, Vec<String>>,
    pub mobpath: Vec<Cell>,
}

impl Baseline {
    pub fn of(dungeon: &Dungeon) -> Self {
        let first = dungeon.routes().first();
        let trace = first.map(|route| Tracer::new().trace(&dungeon.open_grid(), route));
        Self::along(dungeon, first.zip(trace.as_ref())).0
    }

    /// The tables for `dungeon`, whose first route is `first`, and what they can't hold.
    pub fn along(dungeon: &Dungeon, first: Option<(&Route, &Trace)>) -> (Self, Option<Warning>) {
        let (grid, size) = (dungeon.grid(), dungeon.grid().size());
        let mut digits: Vec<u8> =
            grid.blocks().map(|(_, block)| CellCode::of(block, dungeon).digit()).collect();
        for &cell in first.iter().flat_map(|(_, trace)| trace.legs()).flat_map(|leg| leg.cells()) {
            digits[grid.index(cell)] = CellCode::Road.digit();
        }
        let texts = |storey: &[u8]| {
            let rows = storey.chunks(size.width() as usize);
            rows.map(|row| row.iter().copied().map(char::from).collect()).collect()
        };
        let mut storeys =
            BTreeMap::from_iter(grid.levels().zip(digits.chunks(size.cell_count()).map(texts)));
        let data = storeys.remove(&0).unwrap_or_default();
        let (mobpath, warning) = first.map(|(route, trace)| mobpath(route, trace)).unzip();
        (Self { data, storeys, mobpath: mobpath.unwrap_or_default() }, warning.flatten())
    }

    pub fn code(&self, cell: Cell) -> Option<CellCode> {
        let rows = if cell.level == 0 { &self.data } else { self.storeys.get(&cell.level)? };
        let digit = rows.get(cell.y as usize)?.as_bytes().get(cell.x as usize)?;
        CellCode::ALL.into_iter().find(|code| code.digit() == *digit)
    }
}

/// The cells to go straight between, of which none may come twice.
fn mobpath(route: &Route, trace: &Trace) -> (Vec<Cell>, Option<Warning>) {
    let name = &route.name;
    let Some(cells) = trace.cells() else {
        let mut seen = FxHashSet::default();
        let ends = trace.legs().iter().flat_map(|leg| [leg.from(), leg.to()]);
        let warning =
            format!("the route {name:?} is broken, so \"mobpath\" has only its waypoints");
        return (ends.filter(|&cell| seen.insert(cell)).collect(), Some(Warning::new(warning)));
    };
    let path = trace.path();
    let walks = path.iter().flat_map(|path| path.walks());
    let mut stops = Vec::from_iter(walks.flat_map(|walk| stops(walk, route)));
    let mut repeats = 0;
    // Where it ends on a cell that has a number already, as a patrol does, it stops a step short.
    if let ([earlier @ .., last], [.., short, _]) = (&mut stops[..], &cells[..])
        && earlier.contains(last)
    {
        (*last, repeats) = (*short, 1);
        stops.dedup();
    }
    let (mut kept, mut places) = (Vec::new(), FxHashMap::default());
    for cell in stops {
        // Leaving out the loop between two turns in one cell keeps mobs on the road.
        if let Some(&place) = places.get(&cell) {
            kept.drain(place..).for_each(|gone| _ = places.remove(&gone));
            repeats += 1;
        }
        places.insert(cell, kept.len());
        kept.push(cell);
    }
    let rest = format!("where it turns or ends twice, as \"mobpath\" can't hold that of {name:?}");
    let jumps = path.map_or(0, |path| path.jumps().count());
    let straight = format!("of the route {name:?}, as \"mobpath\" knows no teleporters");
    let warning = Warning::counted("cut the first route short in", repeats, "cell", &rest);
    (kept, warning.or(Warning::counted("wrote a straight line for", jumps, "jump", &straight)))
}

/// The ends, turns and changes of storey of a way through `cells`, and those of the route's own waypoints that
/// need no cell twice.
fn stops(cells: &[Cell], route: &Route) -> Vec<Cell> {
    let changes_storey = |index: usize| {
        cells[index.saturating_sub(1)..cells.len().min(index + 2)]
            .iter()
            .any(|it| it.level != cells[index].level)
    };
    let is_turn = |index| is_corner(cells, index) || changes_storey(index);
    let mut spare: FxHashSet<Cell> = route.waypoints.iter().copied().collect();
    (0..cells.len()).filter(|&index| is_turn(index)).for_each(|it| _ = spare.remove(&cells[it]));
    let stops = (0..cells.len()).filter(|&index| is_turn(index) || spare.remove(&cells[index]));
    stops.map(|index| cells[index]).collect()
}
