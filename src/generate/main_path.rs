//! The main path through a layout: its start, its far end, and the route between them.

use super::canvas::Canvas;
use super::layout::{Claim, Layout};
use super::setting::LORE;
use crate::grid::{Cell, Direction, Element, Flood, Zone};
use crate::path::{Footing, Route};

/// On a vast map, mobs join the way this many steps from the start.
const LONGEST_ROUTE: usize = 400;
const STEPS_BETWEEN_WAYPOINTS: usize = 10;

pub(super) struct MainPath {
    /// Where the players start, unless the dungeon has a start elsewhere.
    pub start: Option<Cell>,
    markers: Vec<(Cell, Zone, Element)>,
    route: Route,
}

/// How many steps each floor is from the entry.
pub(super) struct Distances(Flood<u32>);

impl Distances {
    pub fn get(&self, cell: Cell) -> Option<u32> {
        self.0.get(cell)
    }

    /// The cells of a shortest way from `cell` to the entry.
    pub fn way_back(&self, cell: Cell, layout: &Layout) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| {
            let fewer = Some(self.get(cell)?.checked_sub(1)?);
            let is_nearer =
                |&side: &Direction| self.get(cell.step(side)) == fewer && layout.leads(cell, side);
            let beside = Direction::ALL.into_iter().find(is_nearer).map(|side| cell.step(side));
            beside.or_else(|| layout.linked(cell))
        })
    }
}

impl MainPath {
    /// Finds the way through `layout`, and anchors its ends and waypoints there. It comes with
    /// the number of steps from the entry to each cell.
    pub fn through(layout: &mut Layout, needs_start: bool) -> (Self, Distances) {
        let entry = entry(layout);
        let road = layout.road.filter(|&road| layout.space_id(entry) == Some(road));
        let mut distances = Flood::new(layout.bounds());
        distances.seed(entry, 0);
        let mut step = |cell: Cell, side, steps: u32| {
            let is_allowed = road.is_none() || layout.space_id(cell.step(side)) == road;
            (is_allowed && layout.leads(cell, side)).then_some(steps + 1)
        };
        let mut farthest = entry;
        while let Some((cell, steps)) = distances.advance(&mut step) {
            layout.linked(cell).map(|other| distances.seed(other, steps + 1));
            if layout.linked(cell).is_none() && !layout.is_stairs_or_well(cell) {
                farthest = cell;
            }
        }
        let (far_end, distances) = (layout.goal.unwrap_or(farthest), Distances(distances));

        let mut route = Route::new(&LORE.route, waypoints(layout, &distances, far_end));
        route.footing = if road.is_some() { Footing::Road } else { Footing::AnyGround };
        for &cell in route.waypoints.iter().chain([&entry, &far_end]) {
            layout.reserve(cell, Claim::Anchor);
        }
        let markers = if needs_start { markers(layout, entry, far_end) } else { Vec::new() };
        (Self { start: needs_start.then_some(entry), markers, route }, distances)
    }

    /// Places the start and the stairs.
    pub fn mark(&self, canvas: &mut Canvas) {
        for (cell, zone, element) in &self.markers {
            canvas.push(*cell, *zone, element.clone());
        }
    }

    pub fn into_route(self) -> Option<Route> {
        (self.route.waypoints.len() > 1).then_some(self.route)
    }
}

/// The layout's own entry, or else the first floor that has room for stairs behind it.
fn entry(layout: &Layout) -> Cell {
    let floors = || layout.site().filter(|&cell| layout.is_floor(cell));
    let roomy = |&cell: &Cell| stairs_side(layout, cell).is_some();
    let entry = layout.entry.or_else(|| floors().find(roomy)).or_else(|| floors().next());
    entry.unwrap_or(layout.bounds().min())
}

fn stairs_side(layout: &Layout, entry: Cell) -> Option<Direction> {
    [Direction::North, Direction::West]
        .into_iter()
        .find(|&side| layout.leads(entry, side) && layout.claim(entry.step(side)) == Claim::Free)
}

fn markers(layout: &mut Layout, entry: Cell, far_end: Cell) -> Vec<(Cell, Zone, Element)> {
    let mut markers = vec![(entry, Zone::Top, LORE.start.element())];
    if let Some((up, down)) = &layout.setting.stairs {
        if let Some(side) = stairs_side(layout, entry) {
            layout.reserve(entry.step(side), Claim::Anchor);
            let stairs = up.element().with_facing(side.opposite());
            markers.push((entry.step(side), Zone::Center, stairs));
        }
        if let Some(side) = Direction::ALL.into_iter().rfind(|&side| layout.leads(far_end, side)) {
            layout.reserve(far_end.step(side), Claim::Clear);
            markers.push((far_end, Zone::Center, down.element().with_facing(side)));
        }
    }
    markers
}

/// Cells along the way from `far_end` to the entry. Those between keep out of rooms, where they
/// would be in the way of the furniture.
fn waypoints(layout: &Layout, distances: &Distances, far_end: Cell) -> Vec<Cell> {
    let way: Vec<_> = distances.way_back(far_end, layout).collect();
    let way = &way[way.len().saturating_sub(LONGEST_ROUTE)..];
    let (mut waypoints, mut due) = (Vec::new(), 0);
    for (step, &cell) in way.iter().enumerate() {
        let left = way.len() - 1 - step;
        let is_due = step >= due && left > STEPS_BETWEEN_WAYPOINTS / 2 && !layout.in_room(cell);
        if step == 0 || left == 0 || is_due {
            waypoints.push(cell);
            due = step + STEPS_BETWEEN_WAYPOINTS;
        }
    }
    waypoints
}
