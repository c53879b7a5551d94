//! Joins a layout's separate floors by the shortest passages that the site allows.

use super::layout::{Enclosure, Layout, SpaceId};
use crate::grid::{Cell, Direction, Flood, UnionFind};

/// Spreads out from every floor at once, and digs wherever two that are still apart meet.
pub(super) fn join_all(layout: &mut Layout) {
    let (numbers, floors) = number_floors(layout);
    if floors == 0 {
        let first = layout.site().next();
        first.into_iter().for_each(|cell| layout.assign(cell, layout.ground));
    }
    if floors <= 1 {
        return;
    }
    let crossing = layout.setting.crossing.map(|theme| layout.add_space(theme.0, Enclosure::Open));
    let mut groups = UnionFind::new(floors);
    let mut nearest = Flood::new(layout.bounds());
    for cell in layout.site() {
        let Some(floor) = numbers.get(cell) else { continue };
        if Direction::ALL.into_iter().any(|side| numbers.get(cell.step(side)) != Some(floor)) {
            nearest.seed(cell, Nearest { floor, way_back: None });
        }
    }
    while let Some((cell, own)) = nearest.advance(&mut |cell, side, own| {
        let is_free = layout.in_site(cell.step(side)) && !numbers.contains(cell.step(side));
        is_free.then_some(Nearest { way_back: Some(side.opposite()), ..own })
    }) {
        for side in Direction::ALL {
            let other = nearest.get(cell.step(side)).filter(|other| other.floor != own.floor);
            if other.is_some_and(|other| groups.join(own.floor, other.floor)) {
                layout.open(cell, side);
                dig(layout, cell, &nearest, crossing);
                dig(layout, cell.step(side), &nearest, crossing);
            }
        }
    }
}

/// The floor that is nearest to a cell, and the first step towards it.
#[derive(Clone, Copy)]
struct Nearest {
    floor: u32,
    way_back: Option<Direction>,
}

/// Numbers each connected floor from 0, and counts them.
fn number_floors(layout: &Layout) -> (Flood<u32>, u32) {
    let (mut numbers, mut count) = (Flood::new(layout.bounds()), 0);
    for first in layout.site() {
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
