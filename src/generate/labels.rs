//! Names the rooms, and numbers them in the order of a walk that finishes one wing before the next.

use super::canvas::Canvas;
use super::layout::Layout;
use super::main_path::Distances;
use super::room_specs::RoomSpec;
use super::texts::Texts;
use crate::grid::{Area, Cell, Zone};
use crate::random::Random;

/// A room that is more steps than this beyond the last begins a new walk.
const LONGEST_PASSAGE: usize = 100;

/// The places in `specs`, which are in the order of their distances, storey by storey and on each
/// storey depth first.
pub(super) fn walking_order(
    specs: &[RoomSpec],
    layout: &Layout,
    distances: &Distances,
) -> Vec<usize> {
    let mut places = vec![0; layout.rooms.len()];
    let index_at = |cell| Some(layout.space(cell)?.room? as usize);
    for (place, spec) in specs.iter().enumerate() {
        places[index_at(spec.middle).unwrap_or_default()] = place;
    }
    // Each room's parent is the last on the way to it. Those with none are listed last.
    let mut children = vec![Vec::new(); specs.len() + 1];
    for (place, spec) in specs.iter().enumerate().rev() {
        let mut passed = distances.way_back(spec.middle, layout).take(LONGEST_PASSAGE);
        let parent = passed.find_map(|cell| Some(places[index_at(cell)?]).filter(|&it| it < place));
        children[parent.unwrap_or(specs.len())].push(place);
    }
    let (mut order, mut waiting) = (Vec::new(), children.pop().unwrap_or_default());
    while let Some(place) = waiting.pop() {
        order.push(place);
        waiting.append(&mut children[place]);
    }
    order.sort_by_key(|&place| specs[place].middle.level.abs());
    order
}

/// A name for the room of `spec`, and the cell for its label: bare floor near the middle.
pub(super) fn label(
    spec: &RoomSpec,
    layout: &Layout,
    canvas: &Canvas,
    texts: &mut Texts,
    random: &mut Random,
) -> (Cell, String) {
    let is_bare = |&cell: &Cell| {
        spec.room.contains(cell, layout)
            && canvas.is_walkable(cell)
            && canvas.block(cell).stack(Zone::Center).is_empty()
    };
    let distance = |cell: &Cell| (cell.x - spec.middle.x).pow(2) + (cell.y - spec.middle.y).pow(2);
    let within =
        |reach| Area::from(spec.middle).grown(reach).cells().filter(is_bare).min_by_key(distance);
    let cell = (0..=3).find_map(within).unwrap_or(spec.middle);
    (cell, texts.room_name(&spec.theme.names, random))
}
