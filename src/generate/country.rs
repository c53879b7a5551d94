//! Open country: meadows, woods, hills and ponds, with winding roads and yards beside them.

use super::landscape::{lots, somewhere_in, spread_patches};
use super::layout::{Enclosure, Layout, SpaceId, along};
use crate::grid::{Area, Cell, Direction};
use crate::random::Random;

/// About how many rows lie between two roads, and how many columns between lanes that join them.
const ROAD_SPACING: i32 = 26;
const LONGEST_TRAIL: i32 = 7;
const TRIES_FOR_A_YARD: usize = 8;

pub(super) fn lay_out(layout: &mut Layout, random: &mut Random) {
    let bounds = layout.bounds();
    bounds.cells().for_each(|cell| layout.assign(cell, layout.ground));
    if let Some(theme) = layout.setting.road {
        let road = layout.add_space(theme.0, Enclosure::Open);
        lay_roads(layout, road, random);
        let on_road = |&cell: &Cell| layout.space_id(cell) == Some(road);
        let eastmost = layout.site().filter(on_road).max_by_key(|cell| cell.x);
        (layout.road, layout.entry) = (Some(road), layout.entry.or(eastmost));
    }
    let trail = layout.setting.crossing.map(|theme| layout.add_space(theme.0, Enclosure::Open));
    for lot in lots(bounds, 10..=19, random) {
        if random.chance(layout.setting.room_chance) {
            lay_yard(layout, lot, trail.unwrap_or(layout.ground), random);
        }
    }
    spread_patches(layout, bounds, layout.ground, &layout.setting.patches, random);
}

fn lay_roads(layout: &mut Layout, road: SpaceId, random: &mut Random) {
    let bounds = layout.bounds();
    let count = (bounds.height() / ROAD_SPACING).max(1);
    let top = |band: i32| bounds.min().y + bounds.height() * band / count;
    for band in 0..count {
        let corner = Cell { y: top(band), ..bounds.min() };
        let area = Area::sized(corner, bounds.width(), top(band + 1) - top(band));
        let corners = wind_through(area, random);
        for leg in corners.windows(2) {
            Area::spanning(leg[0], leg[1]).cells().for_each(|cell| layout.assign(cell, road));
        }
        // Lanes run north to the road before this one.
        for &from in corners.iter().skip(1).step_by(ROAD_SPACING as usize / 2).filter(|_| band > 0)
        {
            let mut cell = from;
            while layout.in_site(cell)
                && (cell.y >= top(band) || layout.space_id(cell) != Some(road))
            {
                layout.assign(cell, road);
                cell = cell.step(Direction::North);
            }
        }
    }
}

/// The corners of a road from the west side of `band` to its east side.
fn wind_through(band: Area, random: &mut Random) -> Vec<Cell> {
    let margin = (band.height() / 5).min(4);
    let (north, south) = (band.min().y + margin, band.max().y - margin);
    let mut at = Cell { y: random.range(north..=south), ..band.min() };
    let mut corners = vec![at];
    loop {
        at.x += random.range(3..=6);
        if at.x >= band.max().x - 1 {
            corners.push(Cell { x: band.max().x, ..at });
            return corners;
        }
        corners.push(at);
        let jog = random.range(2..=5);
        let goes_south = random.range(north..=south) > at.y || at.y == north;
        at.y = (at.y + if goes_south { jog } else { -jog }).clamp(north, south);
        corners.push(at);
    }
}

/// A fenced yard on untouched ground, with a trail from its gate if a road is near.
fn lay_yard(layout: &mut Layout, lot: Area, trail: SpaceId, random: &mut Random) {
    let is_plain = |layout: &Layout, cell| layout.space_id(cell) == Some(layout.ground);
    let Some(yard) = (0..TRIES_FOR_A_YARD).find_map(|_| {
        let side = if random.chance(40) { 7 } else { 5 };
        let yard = somewhere_in(lot, side, side, random);
        yard.grown(1).cells().all(|cell| is_plain(layout, cell)).then_some(yard)
    }) else {
        return;
    };
    let gate = |side| along(yard, side).nth(yard.width() as usize / 2).unwrap_or(yard.min());
    let to_road = |side| {
        let end =
            (1..=LONGEST_TRAIL).find(|&step| !is_plain(layout, gate(side).steps(side, step)))?;
        let met = layout.space_id(gate(side).steps(side, end))?;
        (Some(met) == layout.road).then_some((end, side))
    };
    let (end, side) =
        Direction::ALL.into_iter().filter_map(to_road).min().unwrap_or((2, Direction::South));
    layout.add_room(yard, yard.cells(), Enclosure::OwnWalls);
    layout.open(gate(side), side);
    (1..end).for_each(|step| layout.assign(gate(side).steps(side, step), trail));
}
