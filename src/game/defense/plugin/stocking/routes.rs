//! Adds branches to a generated place's one route.

use rustc_hash::FxHashSet;

use super::config::{Branch, STOCKING, Shape};
use super::roads;
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Grid, Trait, Zone};
use crate::path::{Footing, Mover, Pathfinder, Route, Tracer};
use crate::random::Random;

/// The cells of the main route, and of all the routes so far.
pub(super) struct Network {
    pub main: Vec<Cell>,
    used: FxHashSet<Cell>,
}

/// A place whose route keeps to a road gets new roads. In any other, branches take the floor that
/// is there.
pub(super) fn add_branches(dungeon: &mut Dungeon, random: &mut Random) {
    let Some(route) = dungeon.routes().first().cloned() else { return };
    let Some(main) = Tracer::new().trace(dungeon.grid(), &route).cells() else { return };
    let mut network = Network { used: main.iter().copied().collect(), main };
    let mut paved = vec![(0, network.main.clone())];
    let has_roads = route.footing == Footing::Road;
    for branch in &STOCKING.routes.branches {
        if !random.chance(branch.chance) {
            continue;
        }
        let is_road = has_roads && branch.shape != Shape::Flight;
        let found = match is_road {
            true => roads::lay_branch(dungeon, &network, branch.shape, random),
            false => network.search(dungeon.grid(), branch.shape, random),
        };
        let Some(found) = found else { continue };
        network.used.extend(&found.cells);
        paved.extend(is_road.then_some((dungeon.routes().len(), found.cells)));
        dungeon.routes_mut().push(route_of(branch, found.waypoints));
    }
    if has_roads {
        if random.chance(STOCKING.routes.open_chance) {
            roads::open_stretch(dungeon.grid_mut(), &network.main, random);
        }
        for (index, cells) in paved {
            let (waypoints, footing) = roads::follow(dungeon.grid(), &cells);
            let route = &mut dungeon.routes_mut()[index];
            (route.waypoints, route.footing) = (waypoints, footing);
        }
    }
}

fn mover_of(shape: Shape) -> Mover {
    if shape == Shape::Flight { Mover::Flyer } else { Mover::Walker }
}

fn route_of(branch: &Branch, waypoints: Vec<Cell>) -> Route {
    let (mover, colour) = (mover_of(branch.shape), branch.colour);
    Route { mover, colour, ..Route::new(&branch.name, waypoints) }
}

/// A branch from its start to its end.
pub(super) struct BranchPath {
    pub cells: Vec<Cell>,
    pub waypoints: Vec<Cell>,
}

impl Network {
    /// Whether `cells` are about as long as the main route, never double back, and are new enough.
    pub fn accepts(&self, cells: &[Cell]) -> bool {
        STOCKING.routes.length.contains((100 * cells.len() / self.main.len()) as u32)
            && self.own_length(cells) >= STOCKING.routes.least_own
            && FxHashSet::from_iter(cells).len() == cells.len()
    }

    fn own_length(&self, cells: &[Cell]) -> usize {
        cells.iter().filter(|cell| !self.used.contains(cell)).count()
    }

    /// Tries random cells as the branch's own waypoint, and takes the one that gives the newest way.
    fn search(&self, grid: &Grid, shape: Shape, random: &mut Random) -> Option<BranchPath> {
        let (start, end) = (*self.main.first()?, *self.main.last()?);
        let finder = Pathfinder::new(grid, mover_of(shape)).without_tables();
        let field = |from, to: Cell| finder.flow_field_from(&[from], to.into(), |_| false);
        let to_start = matches!(shape, Shape::Fork | Shape::Exit).then(|| field(end, start));
        let to_end = (shape != Shape::Exit).then(|| field(start, end));
        // Where the main route comes from outside the map, or leaves it, so does the branch.
        let is_on_rim = match shape {
            Shape::Fork => false,
            Shape::Exit => is_outside(grid, end),
            Shape::Entrance | Shape::Flight => is_outside(grid, start),
        };
        let near = Area::around(self.main.iter().copied())?.grown(STOCKING.routes.reach);
        let near = near.intersection(grid.area())?;
        let attempt = |_| {
            let cell = random_cell(near, is_on_rim, random);
            let is_clear = grid.block(cell).stack(Zone::Center).is_empty();
            if !is_clear || !self.is_far_from(cell) || is_on_rim && !is_outside(grid, cell) {
                return None;
            }
            let (mut cells, mut waypoints) = (vec![cell], vec![cell]);
            if let Some(field) = &to_start {
                field.distance(cell)?;
                cells = field.way_from(cell).collect();
                cells.reverse();
                waypoints.insert(0, start);
            }
            if let Some(field) = &to_end {
                field.distance(cell)?;
                cells.extend(field.way_from(cell).skip(1));
                waypoints.push(end);
            }
            self.accepts(&cells).then_some(BranchPath { cells, waypoints })
        };
        let tries = STOCKING.routes.tries * near.storey_count() as usize;
        (0..tries).filter_map(attempt).max_by_key(|it| self.own_length(&it.cells))
    }

    /// Whether no route passes within two cells.
    fn is_far_from(&self, cell: Cell) -> bool {
        Area::from(cell).grown(2).cells().all(|near| !self.used.contains(&near))
    }
}

fn random_cell(area: Area, is_on_rim: bool, random: &mut Random) -> Cell {
    let (min, max) = (area.min(), area.max());
    let cell = Cell::new(random.range(min.x..=max.x), random.range(min.y..=max.y));
    match is_on_rim.then(|| random.below(4)) {
        Some(0) => Cell { x: min.x, ..cell },
        Some(1) => Cell { x: max.x, ..cell },
        Some(2) => Cell { y: min.y, ..cell },
        Some(_) => Cell { y: max.y, ..cell },
        None => cell.on(random.range(area.levels())),
    }
}

/// Whether `cell` is open ground or road at the map's edge.
fn is_outside(grid: &Grid, cell: Cell) -> bool {
    let ground = grid.block(cell).ground_traits();
    (ground.has(Trait::Outdoors) || ground.has(Trait::Road))
        && Area::from(cell).grown(1).cells().any(|near| !grid.contains(near))
}
