//! The way through a plan: its start, its far end, and the route that mobs take between them.

use super::draft::Draft;
use super::plan::{Claim, Plan};
use super::setting::LORE;
use crate::grid::{Cell, Direction, Element, Flood, Zone};
use crate::path::{Footing, Route};

/// On a vast map, mobs join the way this many steps from the start.
const LONGEST_ROUTE: usize = 400;
const STEPS_BETWEEN_WAYPOINTS: usize = 10;

pub(super) struct Tour {
    /// Where the heroes start, unless the dungeon has a start elsewhere.
    pub start: Option<Cell>,
    distances: Flood<u32>,
    markers: Vec<(Cell, Zone, Element)>,
    route: Route,
}

impl Tour {
    /// Finds the way through `plan`, and anchors its ends and waypoints there.
    pub fn through(plan: &mut Plan, needs_start: bool) -> Self {
        let entry = entry(plan);
        let road = plan.road.filter(|&road| plan.space_id(entry) == Some(road));
        let mut distances = Flood::new(plan.bounds());
        distances.seed(entry, 0);
        let reached = distances.spread(|cell, side, steps| {
            let is_allowed = road.is_none() || plan.space_id(cell.step(side)) == road;
            (is_allowed && plan.leads(cell, side)).then_some(steps + 1)
        });
        let far_end = reached.last().copied().unwrap_or(entry);

        let mut route = Route::new(&LORE.route, waypoints(plan, &distances, far_end));
        route.footing = if road.is_some() { Footing::Road } else { Footing::AnyGround };
        for &cell in route.waypoints.iter().chain([&entry, &far_end]) {
            plan.reserve(cell, Claim::Anchor);
        }
        let markers = if needs_start { markers(plan, entry, far_end) } else { Vec::new() };
        Self { start: needs_start.then_some(entry), distances, markers, route }
    }

    /// How many steps from the entry `cell` is.
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.distances.get(cell)
    }

    /// Places the start and the stairs.
    pub fn mark(&self, draft: &mut Draft) {
        for (cell, zone, element) in &self.markers {
            draft.push(*cell, *zone, element.clone());
        }
    }

    pub fn into_route(self) -> Option<Route> {
        (self.route.waypoints.len() > 1).then_some(self.route)
    }
}

/// The plan's own entry, or else the first floor that has room for stairs behind it.
fn entry(plan: &Plan) -> Cell {
    let floors = || plan.site().filter(|&cell| plan.is_floor(cell));
    let roomy = |&cell: &Cell| stairs_side(plan, cell).is_some();
    let entry = plan.entry.or_else(|| floors().find(roomy)).or_else(|| floors().next());
    entry.unwrap_or(plan.bounds().min())
}

fn stairs_side(plan: &Plan, entry: Cell) -> Option<Direction> {
    [Direction::North, Direction::West]
        .into_iter()
        .find(|&side| plan.leads(entry, side) && plan.claim(entry.step(side)) == Claim::Free)
}

fn markers(plan: &mut Plan, entry: Cell, far_end: Cell) -> Vec<(Cell, Zone, Element)> {
    let mut markers = vec![(entry, Zone::Top, LORE.start.element())];
    if let Some((up, down)) = &plan.setting.stairs {
        if let Some(side) = stairs_side(plan, entry) {
            plan.reserve(entry.step(side), Claim::Anchor);
            let stairs = up.element().with_facing(side.opposite());
            markers.push((entry.step(side), Zone::Center, stairs));
        }
        if let Some(side) = Direction::ALL.into_iter().rfind(|&side| plan.leads(far_end, side)) {
            plan.reserve(far_end.step(side), Claim::Clear);
            markers.push((far_end, Zone::Center, down.element().with_facing(side)));
        }
    }
    markers
}

/// Cells along the way from `far_end` to the entry. Those between keep out of rooms, where they
/// would be in the way of the furniture.
fn waypoints(plan: &Plan, distances: &Flood<u32>, far_end: Cell) -> Vec<Cell> {
    let nearer = |&cell: &Cell| {
        let fewer = distances.get(cell)?.checked_sub(1)?;
        let is_nearer = |&side: &Direction| distances.get(cell.step(side)) == Some(fewer);
        let side = Direction::ALL.into_iter().filter(is_nearer).find(|&it| plan.leads(cell, it))?;
        Some(cell.step(side))
    };
    let way: Vec<_> = std::iter::successors(Some(far_end), nearer).collect();
    let way = &way[way.len().saturating_sub(LONGEST_ROUTE)..];
    let (mut waypoints, mut due) = (Vec::new(), 0);
    for (step, &cell) in way.iter().enumerate() {
        let left = way.len() - 1 - step;
        let is_due = step >= due && left > STEPS_BETWEEN_WAYPOINTS / 2 && !plan.in_room(cell);
        if step == 0 || left == 0 || is_due {
            waypoints.push(cell);
            due = step + STEPS_BETWEEN_WAYPOINTS;
        }
    }
    waypoints
}
