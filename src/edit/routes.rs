//! The commands for routes, and where a click on a route's line puts a waypoint.

use rustc_hash::FxHashMap;

use super::history::{Field, Label};
use super::options::DEFAULTS;
use super::state::{EditState, entry};
use super::{Outcome, Refusal, Warning, shapes, tools};
use crate::dungeon::{Dungeon, free_name};
use crate::grid::{Cell, Colour, Direction, Grid, Trait};
use crate::path::{Footing, Mover, Route, Tracer};

/// A change to one route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RouteEdit {
    Remove,
    Rename(String),
    Recolour(Colour),
    Mover(Mover),
    /// The kind that its mobs look like, or the usual one.
    Mob(Option<String>),
    Footing(Footing),
    Patrol(bool),
    Chases(bool),
    Reverse,
    /// Adds a waypoint halfway along the way from this one to the next.
    InsertWaypoint(usize),
    RemoveWaypoint(usize),
    ClearStart,
    ClearEnd,
    /// Paves the way that it takes, but for what is road already.
    LayRoad,
}

impl RouteEdit {
    pub(super) fn label(&self, index: usize) -> Label {
        match self {
            Self::Remove => "Remove route".into(),
            Self::Rename(_) => Label::typing("Rename route", Field::RouteName(index)),
            Self::Recolour(_) => Label::typing("Recolour route", Field::RouteColour(index)),
            Self::Mover(_) => "Change route's mover".into(),
            Self::Mob(_) => "Change route's mob".into(),
            Self::Footing(_) => "Change route's ground".into(),
            Self::Patrol(_) => "Change patrol".into(),
            Self::Chases(_) => "Change chasing".into(),
            Self::Reverse => "Reverse route".into(),
            Self::InsertWaypoint(_) => "Insert waypoint".into(),
            Self::RemoveWaypoint(_) => "Delete waypoint".into(),
            Self::ClearStart | Self::ClearEnd => "Delete area".into(),
            Self::LayRoad => "Lay road".into(),
        }
    }

    pub(super) fn apply(self, state: &mut EditState, index: usize, tracer: &mut Tracer) -> Outcome {
        let route = state.dungeon.routes_mut().get_mut(index).ok_or(Refusal::NoRoute)?;
        match self {
            Self::Remove => {
                state.dungeon.routes_mut().remove(index);
                state.dungeon.forget_removed_routes();
                state.active_route = state.active_route.map(|at| at - usize::from(at > index));
            }
            Self::Rename(name) => state.dungeon.rename_route(index, name)?,
            Self::Recolour(colour) => route.colour = colour,
            Self::Mover(mover) => route.mover = mover,
            Self::Mob(mob) => route.mob = mob,
            Self::Footing(footing) => route.footing = footing,
            Self::Patrol(patrol) => route.patrol = patrol,
            Self::Chases(chases) => route.chases = chases,
            Self::Reverse => {
                route.waypoints.reverse();
                std::mem::swap(&mut route.start, &mut route.end);
            }
            Self::InsertWaypoint(after) => {
                let route = route.clone();
                let cell = halfway(state.dungeon.grid(), route, after, tracer)?;
                state.dungeon.routes_mut()[index].waypoints.insert(after + 1, cell);
            }
            Self::RemoveWaypoint(at) if at < route.waypoints.len() => {
                route.waypoints.remove(at);
            }
            Self::RemoveWaypoint(_) => return Err(Refusal::NothingThere),
            Self::ClearStart => route.start = None,
            Self::ClearEnd => route.end = None,
            Self::LayRoad => {
                let route = route.clone();
                return lay_road(&mut state.dungeon, route, tracer);
            }
        }
        Ok(None)
    }
}

/// The middle of the leg that leaves the waypoint at `after`; of a straight line, if it is broken.
fn halfway(grid: &Grid, route: Route, after: usize, tracer: &mut Tracer) -> Result<Cell, Refusal> {
    route.waypoints.get(after).ok_or(Refusal::NothingThere)?;
    let trace = tracer.trace(grid, &route);
    let leg = trace.legs().get(after + usize::from(route.start.is_some()));
    let cells = match leg.ok_or(Refusal::NoRoomForWaypoint)? {
        leg if leg.is_broken() => shapes::line(leg.from(), leg.to()).collect(),
        leg => leg.cells().to_vec(),
    };
    (cells.len() > 2).then(|| cells[cells.len() / 2]).ok_or(Refusal::NoRoomForWaypoint)
}

/// Adds an empty route with a name and a colour of its own, and makes it the active one.
pub(super) fn add(state: &mut EditState) -> usize {
    let routes = state.dungeon.routes_mut();
    let name = free_name("Route 1", |name| routes.iter().any(|route| route.name == name));
    let mut route = Route::new(name, Vec::new());
    let uses = |colour: &Colour| routes.iter().filter(|route| route.colour == *colour).count();
    route.colour = DEFAULTS.route_colours.iter().copied().min_by_key(uses).unwrap_or(route.colour);
    routes.push(route);
    *state.active_route.insert(routes.len() - 1)
}

pub(super) fn active_or_new(state: &mut EditState) -> &mut Route {
    let index = state.active_route.unwrap_or_else(|| add(state));
    &mut state.dungeon.routes_mut()[index]
}

fn lay_road(dungeon: &mut Dungeon, mut route: Route, tracer: &mut Tracer) -> Outcome {
    entry(dungeon.catalog(), &DEFAULTS.road)?;
    let mut trace = tracer.trace(dungeon.grid(), &route);
    if trace.is_broken() {
        // A route that keeps to road has no way until the road is there.
        route.footing = Footing::AnyGround;
        trace = tracer.trace(dungeon.grid(), &route);
    }
    let mut cells: Vec<Cell> = trace.legs().iter().flat_map(|leg| leg.cells()).copied().collect();
    if cells.is_empty() {
        return Err(Refusal::NoWayThrough);
    }
    cells.retain(|&cell| !dungeon.grid().block(cell).ground_traits().has(Trait::Road));
    tools::fill(dungeon, &cells, &DEFAULTS.road, Direction::South)?;
    Ok(trace.is_broken().then_some(Warning::RoadHasGaps))
}

/// The active route's line, as it is drawn.
#[derive(Debug, Default)]
pub(super) struct RouteLegs {
    pub tracer: Tracer,
    traced: Option<(Route, Grid)>,
    /// For each cell on the line, the place in the list of a waypoint that is put there.
    insertions: FxHashMap<Cell, usize>,
}

impl RouteLegs {
    /// Traces the active route again, if it or the map has changed.
    pub fn update(&mut self, state: &EditState) {
        let grid = state.dungeon.grid();
        let route = state.active_route.map(|at| &state.dungeon.routes()[at]);
        let traced = self.traced.as_ref().map(|(route, grid)| (route, grid));
        if traced == route.zip(Some(grid)) {
            return;
        }
        self.traced = route.map(|route| (route.clone(), grid.clone()));
        self.insertions.clear();
        let Some(route) = route else { return };
        let first = usize::from(route.start.is_none());
        for (index, leg) in (first..).zip(self.tracer.trace(grid, route).legs()) {
            let straight = shapes::line(leg.from(), leg.to()).filter(|_| leg.is_broken());
            let cells = leg.cells().iter().copied().chain(straight);
            self.insertions.extend(cells.map(|cell| (cell, index)));
        }
    }

    pub fn insertion_at(&self, cell: Cell) -> Option<usize> {
        self.insertions.get(&cell).copied()
    }
}
