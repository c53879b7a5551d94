//! Joins a layout's separate floors by the shortest passages that the site allows.

use super::layout::{Enclosure, Layout, SpaceId};
use super::room::Shape;
use crate::grid::{Area, Cell, CellMap, Direction, Flood, UnionFind};

/// Joins the floors in `area`, which is on one storey.
pub(super) fn join_all(layout: &mut Layout, area: Area) {
    // A passage that met a round room at a corner would cut its curve, so that is a last resort.
    let mut corners = CellMap::new(area, false);
    for room in layout.rooms.iter().filter(|room| room.shape == Shape::Round) {
        let outside = room.area.cells().filter(|&cell| !room.contains(cell, layout));
        outside.for_each(|cell| corners.set(cell, true));
    }
    if !join_avoiding(layout, area, |cell| corners[cell]) {
        join_avoiding(layout, area, |_| false);
    }
}

/// Spreads out from every floor at once, and digs wherever two that are still apart meet. It says
/// whether that joined them all.
fn join_avoiding(layout: &mut Layout, area: Area, is_avoided: impl Fn(Cell) -> bool) -> bool {
    let (numbers, mut floors) = number_floors(layout, area);
    if floors == 0 {
        let first = area.cells().find(|&cell| layout.in_site(cell));
        first.into_iter().for_each(|cell| layout.assign(cell, layout.ground));
    }
    if floors <= 1 {
        return true;
    }
    let crossing = layout.setting.crossing.map(|theme| layout.add_space(theme.0, Enclosure::Open));
    let mut groups = UnionFind::new(floors);
    let mut nearest = Flood::new(area);
    for cell in area.cells() {
        let Some(floor) = numbers.get(cell).filter(|_| !is_avoided(cell)) else { continue };
        if Direction::ALL.into_iter().any(|side| numbers.get(cell.step(side)) != Some(floor)) {
            nearest.seed(cell, Nearest { floor, way_back: None });
        }
    }
    while let Some((cell, own)) = nearest.advance(&mut |cell, side, own| {
        let next = cell.step(side);
        let is_free = layout.in_site(next) && !numbers.contains(next) && !is_avoided(next);
        is_free.then_some(Nearest { way_back: Some(side.opposite()), ..own })
    }) {
        for side in Direction::ALL {
            let other = nearest.get(cell.step(side)).filter(|other| other.floor != own.floor);
            if other.is_some_and(|other| groups.join(own.floor, other.floor)) {
                layout.open(cell, side);
                dig(layout, cell, &nearest, crossing);
                dig(layout, cell.step(side), &nearest, crossing);
                floors -= 1;
            }
        }
        if floors == 1 {
            return true;
        }
    }
    false
}

/// The floor that is nearest to a cell, and the first step towards it.
#[derive(Clone, Copy)]
struct Nearest {
    floor: u32,
    way_back: Option<Direction>,
}

/// Numbers each floor in `area` that is connected within its storey, from 0, and counts them.
pub(super) fn number_floors(layout: &Layout, area: Area) -> (Flood<u32>, u32) {
    let (mut numbers, mut count) = (Flood::new(area), 0);
    for first in area.cells() {
        if !numbers.contains(first) && layout.is_floor(first) {
            numbers.seed(first, count);
            numbers.spread(|cell, side, it| layout.leads(cell, side).then_some(it)).for_each(drop);
            count += 1;
        }
    }
    (numbers, count)
}

fn dig(layout: &mut Layout, mut cell: Cell, nearest: &Flood<Nearest>, crossing: Option<SpaceId>) {
    while let Some(side) = nearest.get(cell).and_then(|it| it.way_back)
        && !layout.is_floor(cell)
    {
        let over_water = crossing.filter(|_| layout.space(cell).is_some());
        layout.assign(cell, over_water.unwrap_or(layout.ground));
        layout.open(cell, side);
        cell = cell.step(side);
    }
}
