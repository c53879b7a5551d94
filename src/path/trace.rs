//! Turns a route's waypoints into the cells that its mobs will walk.

use rustc_hash::FxHashMap;

use super::{Both, Footing, Mover, Path, Pathfinder, Route, Validator};
use crate::grid::{Area, Cell, Grid};

type RouteFinder = Pathfinder<Both<Mover, Footing>>;

/// Traces routes. Keep one between edits, and it redoes only what they touched.
#[derive(Clone, Debug, Default)]
pub struct Tracer {
    finders: FxHashMap<(Mover, Footing), RouteFinder>,
}

impl Tracer {
    /// A tracer that has seen no map yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The way that `route` takes across `grid`.
    pub fn trace(&mut self, grid: &Grid, route: &Route) -> Trace {
        let stops: Vec<_> = route.stops().collect();
        let (Some(&first), Some(&last)) = (stops.first(), stops.last()) else {
            return Trace::default();
        };
        let finder = self.finder(grid, route.mover, route.footing);
        let mut leg = |from, to| Leg::trace(finder, grid, from, to);
        let mut legs: Vec<_> = stops.windows(2).map(|pair| leg(pair[0], pair[1])).collect();
        if legs.is_empty() {
            legs.push(leg(first, first));
        } else if route.patrol {
            // A loop must close on the very cells that were chosen in its areas.
            let settled = |cell: Option<&Cell>, stop| cell.map_or(stop, |&c| Area::from(c));
            let from = settled(legs[legs.len() - 1].cells().last(), last);
            let to = settled(legs[0].cells().first(), first);
            legs.push(leg(from, to));
        }
        Trace { legs }
    }

    /// The pathfinder that routes of this sort use, brought up to date with `grid`.
    pub(crate) fn finder(
        &mut self,
        grid: &Grid,
        mover: Mover,
        footing: Footing,
    ) -> &mut RouteFinder {
        self.finders
            .entry((mover, footing))
            .and_modify(|finder| finder.update(grid))
            .or_insert_with(|| Pathfinder::new(grid, mover.and(footing)))
    }
}

/// A route as it will be walked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    legs: Vec<Leg>,
}

impl Trace {
    /// The legs in order: from the start area, between the waypoints, to the end area, and back
    /// for a patrol. A lone waypoint has one leg, to itself; an empty route has none.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// Whether any leg can't be walked.
    pub fn is_broken(&self) -> bool {
        self.legs.iter().any(Leg::is_broken)
    }

    /// The number of steps, or `None` if it is broken. A patrol's is that of one lap.
    pub fn length(&self) -> Option<usize> {
        self.legs.iter().map(|leg| leg.path.as_ref().map(Path::steps)).sum()
    }

    /// Every cell in order, or `None` if it is broken. A patrol ends with the cell it began on.
    pub fn cells(&self) -> Option<Vec<Cell>> {
        let mut cells = Vec::new();
        for leg in &self.legs {
            cells.pop();
            cells.extend(leg.path.as_ref()?.cells());
        }
        Some(cells)
    }
}

/// The part of a route between two of its stops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    from: Cell,
    to: Cell,
    path: Option<Path>,
    blocked: Option<Cell>,
}

impl Leg {
    fn trace(finder: &mut RouteFinder, grid: &Grid, from: Area, to: Area) -> Self {
        let is_blocked = |&stop: &Area| {
            !stop
                .intersection(grid.area())
                .into_iter()
                .flat_map(Area::cells)
                .any(|it| finder.can_stand(it))
        };
        let blocked = [from, to].into_iter().find(is_blocked);
        let path = blocked.is_none().then(|| finder.between_areas(from, to)).flatten();
        let cells = path.as_ref().map_or(&[][..], Path::cells);
        Self {
            from: cells.first().copied().unwrap_or(from.center()),
            to: cells.last().copied().unwrap_or(to.center()),
            blocked: blocked.map(Area::center),
            path,
        }
    }

    /// Where it begins. For a broken leg from an area, that is the area's middle.
    pub fn from(&self) -> Cell {
        self.from
    }

    /// Where it ends. For a broken leg to an area, that is the area's middle.
    pub fn to(&self) -> Cell {
        self.to
    }

    /// Its cells, both ends included. A broken leg has none.
    pub fn cells(&self) -> &[Cell] {
        self.path.as_ref().map_or(&[], Path::cells)
    }

    /// Whether it can't be walked.
    pub fn is_broken(&self) -> bool {
        self.path.is_none()
    }

    /// The end at which no mob can stand, if that is why it is broken.
    pub(crate) fn blocked_end(&self) -> Option<Cell> {
        self.blocked
    }
}
