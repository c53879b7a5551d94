//! Turns a route's waypoints into the cells that its mobs will walk.

use rustc_hash::FxHashMap;

use super::moves::Way;
use super::{Both, Footing, Landings, Mover, Path, Pathfinder, Route, Validator};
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
        let landings = finder.landings();
        let mut lap = |mut walked_in| {
            let mut leg = |from, to| {
                let leg = Leg::trace(finder, &landings, from, to, walked_in);
                walked_in = leg.ends_on_foot();
                leg
            };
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
            legs
        };
        let mut legs = lap(false);
        let is_on_teleporter = |leg: &Leg| leg.ends_on_foot() && landings.contains_key(&leg.to);
        if route.patrol && legs.last().is_some_and(is_on_teleporter) {
            legs = lap(true);
        }
        Trace { legs }
    }

    /// The legs of its [`trace`](Self::trace) that can't be walked. It searches for no others.
    pub(crate) fn broken_legs(&mut self, grid: &Grid, route: &Route) -> Vec<Leg> {
        let finder = self.finder(grid, route.mover, route.footing);
        let (mut stops, landings) = (Vec::from_iter(route.stops()), finder.landings());
        // Where these legs begin depends on how the one before has ended.
        if route.patrol && stops.iter().any(|stop| stop.cell_count() > 1)
            || stops.iter().any(|stop| landings.contains_key(&stop.min()))
        {
            return self.trace(grid, route).legs.into_iter().filter(Leg::is_broken).collect();
        }
        stops.extend(stops.first().copied().filter(|_| route.patrol || stops.len() == 1));
        let connectivity = finder.connectivity(&landings);
        let free = |stop: Area| {
            stop.intersection(grid.area())
                .into_iter()
                .flat_map(Area::cells)
                .filter(|&cell| finder.can_stand(cell))
        };
        let is_broken =
            |&&[from, to]: &&[Area; 2]| connectivity.leading_to(free(to), free(from)).is_empty();
        let broken = Vec::from_iter(stops.array_windows().filter(is_broken));
        broken
            .into_iter()
            .map(|&[from, to]| Leg::trace(finder, &landings, from, to, false))
            .collect()
    }

    /// The pathfinder that routes of this sort use, brought up to date with `grid`.
    pub(crate) fn finder(
        &mut self,
        grid: &Grid,
        mover: Mover,
        footing: Footing,
    ) -> &mut RouteFinder {
        let footing = footing.for_mover(mover);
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

    /// Its legs as one path, or `None` if it is broken or has none.
    pub fn path(&self) -> Option<Path> {
        let (first, rest) = self.legs.split_first()?;
        let join = |path: Path, leg: &Leg| Some(path.followed_by(leg.path.as_ref()?));
        rest.iter().try_fold(first.path.clone()?, join)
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
    /// A mob that has `walked_in` to a waypoint on a teleporter takes that first.
    fn trace(
        finder: &mut RouteFinder,
        landings: &Landings,
        from: Area,
        to: Area,
        walked_in: bool,
    ) -> Self {
        let is_blocked = |&stop: &Area| {
            !stop
                .intersection(finder.grid.area())
                .into_iter()
                .flat_map(Area::cells)
                .any(|it| finder.can_stand(it))
        };
        let blocked = [from, to].into_iter().find(is_blocked);
        let landing = landings.get(&from.min()).filter(|_| walked_in && from.cell_count() == 1);
        let path = match (blocked, landing) {
            (Some(_), _) => None,
            (None, None) => finder.between_areas(from, to),
            (None, Some(&landing)) => finder.between_areas(landing.into(), to).map(|onward| {
                let mut jump = Path::at(from.min());
                jump.push(Way::Jump, landing, finder.graph.jump_cost);
                jump.followed_by(&onward)
            }),
        };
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

    /// The runs of its cells between jumps by teleporter. A broken leg has none.
    pub fn walks(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.path.iter().flat_map(Path::walks)
    }

    /// For each teleporter that it takes, that one's cell and the cell of arrival.
    pub fn jumps(&self) -> impl Iterator<Item = [Cell; 2]> + Clone {
        self.path.iter().flat_map(Path::jumps)
    }

    /// The two cells of each step that is no jump.
    pub(crate) fn steps_on_foot(&self) -> impl Iterator<Item = [Cell; 2]> + Clone {
        self.walks().flat_map(|walk| walk.array_windows().copied())
    }

    /// Whether it can't be walked.
    pub fn is_broken(&self) -> bool {
        self.path.is_none()
    }

    fn ends_on_foot(&self) -> bool {
        self.walks().last().is_some_and(|walk| walk.len() > 1)
    }

    /// The end at which no mob can stand, if that is why it is broken.
    pub(crate) fn blocked_end(&self) -> Option<Cell> {
        self.blocked
    }
}
