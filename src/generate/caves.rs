//! Caves: random rock, smoothed by a cellular automaton, with pools and hollows.

use super::landscape::{lots, somewhere_in, spread_patches};
use super::layout::{Enclosure, Layout, SpaceId};
use crate::grid::{Area, CellMap, checkpoint};
use crate::random::Random;

/// Near a half, smoothing leaves winding caverns. Much more is one hall, and much less is pockets.
const FIRST_HOLLOW_CHANCE: u32 = 49;
const SMOOTHING_PASSES: usize = 3;
const HOLLOW_SIDE: i32 = 5;

pub(super) fn lay_out(layout: &mut Layout, random: &mut Random) {
    let (bounds, ground) = (layout.bounds(), layout.ground);
    let hollows = dig(layout, bounds, ground, random);
    spread_patches(layout, bounds, ground, &layout.setting.patches, random);
    furnish_hollows(layout, hollows, ground, random);
}

/// Gives `ground` the caverns of `bounds`, where nothing is yet, and returns some places for rooms.
pub(super) fn dig(
    layout: &mut Layout,
    bounds: Area,
    ground: SpaceId,
    random: &mut Random,
) -> Vec<Area> {
    let mut hollow = CellMap::new(bounds, false);
    for cell in bounds.cells().filter(|&cell| layout.in_site(cell)) {
        hollow.set(cell, random.chance(FIRST_HOLLOW_CHANCE) || layout.space(cell).is_some());
    }
    let mut hollows: Vec<_> = (lots(bounds, 9..=17, random).into_iter())
        .map(|lot| somewhere_in(lot, HOLLOW_SIDE, HOLLOW_SIDE, random))
        .collect();
    for area in &hollows {
        // Smoothing joins these to the caverns near them.
        area.cells().for_each(|cell| hollow.set(cell, true));
    }
    hollows.retain(|area| area.grown(1).cells().all(|cell| layout.space(cell).is_none()));
    for _ in 0..SMOOTHING_PASSES {
        hollow = smooth(&hollow);
    }
    for cell in bounds.cells().filter(|&cell| hollow[cell]) {
        if layout.space(cell).is_none() {
            layout.assign(cell, ground);
        }
    }
    hollows
}

/// Makes rooms of some `hollows`, and plain `ground` of the rest.
pub(super) fn furnish_hollows(
    layout: &mut Layout,
    hollows: Vec<Area>,
    ground: SpaceId,
    random: &mut Random,
) {
    for area in hollows {
        if random.chance(layout.setting.room_chance)
            && area.cells().all(|cell| layout.in_site(cell))
        {
            layout.add_room(area, area.cells(), Enclosure::Open);
        } else {
            // Otherwise one pool could drown a small cave.
            area.cells().for_each(|cell| layout.assign(cell, ground));
        }
    }
}

/// Each cell becomes what most of the nine around it are.
fn smooth(hollow: &CellMap<bool>) -> CellMap<bool> {
    checkpoint(hollow.bounds().cell_count());
    let bounds = hollow.bounds();
    let mut in_threes = CellMap::new(bounds, 0);
    bounds.cells().for_each(|cell| {
        in_threes.set(cell, (-1..=1).map(|east| u8::from(hollow[cell.offset(east, 0)])).sum());
    });
    let mut result = CellMap::new(bounds, false);
    bounds.cells().for_each(|cell| {
        result.set(cell, (-1..=1).map(|south| in_threes[cell.offset(0, south)]).sum::<u8>() >= 5);
    });
    result
}
