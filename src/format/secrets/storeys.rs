//! Secrets among storeys: the ways and views from one to another, and what a hidden room has above it.

use super::doors::has_secret_door;
use super::hidden_cells::HiddenCells;
use super::is_seen;
use crate::grid::{Cell, Direction, Element, Flood, Grid, Side, Trait, Zone};

/// The kind that marks the top of a ladder.
const TRAPDOOR: &str = "trapdoor";

/// A way on foot to another storey.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub to: Cell,
    /// Whether it is through a secret door, or by a ladder or a trapdoor that has to be found.
    pub is_secret: bool,
}

/// The stairs and ladders that lead from `cell`.
pub(super) fn ways(grid: &Grid, cell: Cell) -> impl Iterator<Item = Way> {
    let stairs = Direction::ALL.into_iter().filter_map(move |direction| {
        let to = Some(grid.beyond(cell, direction)).filter(|to| to.level != cell.level)?;
        let has_secret = |side: Side| grid.block(side.cell).traits(side.zone()).has(Trait::Secret);
        let is_secret = grid.crossed_sides(cell, direction).any(has_secret);
        let is_walled = !is_secret && grid.crossed_edge(cell, direction).is_wall();
        (grid.has_headroom(cell) && !is_walled).then_some(Way { to, is_secret })
    });
    let ladders = grid.ladder_ends(cell).map(move |to| {
        let is_secret =
            [cell, to].iter().any(|&it| grid.block(it).traits(Zone::Center).has(Trait::Secret));
        Way { to, is_secret }
    });
    stairs.chain(ladders)
}

/// The floors of other storeys that are in sight of `cell`, or that one could jump or climb to from
/// it: below its open edges and windows, and at the open edges of the storey above.
pub(super) fn views(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    let is_clear = move |cell, side| {
        !grid.edge(cell, side).stops_sight() && !has_secret_door(grid, cell, side)
    };
    let sides = Direction::ALL
        .into_iter()
        .filter(move |_| grid.has_storeys() && !grid.block(cell).is_solid());
    sides.flat_map(move |side| {
        let (next, above) = (cell.step(side), cell.above());
        let looks_down = !grid.block(next).has_ground() && is_clear(cell, side);
        let floor = looks_down.then(|| grid.floor_below(next)).flatten();
        let is_uncovered =
            |floor: &Cell| (floor.level..cell.level).all(|it| grid.is_open_above(floor.on(it)));
        // From below, a window shows nothing of its room.
        let looks_up = grid.is_open_above(cell)
            && is_clear(above, side)
            && !grid.edge(above, side).is_window();
        floor.filter(is_uncovered).into_iter().chain(looks_up.then_some(next.above()))
    })
}

/// Hides the void cells that are a part of hidden rooms: the openings over their stairs, and all
/// that is over them above the ground. Walls, rails and roofs stand there.
pub(super) fn hide_openings(grid: &Grid, hidden: &mut HiddenCells) {
    let is_over_hidden = |cell: Cell| {
        !grid.block(cell).has_ground()
            && grid.floor_below(cell).is_some_and(|it| hidden.contains(it))
    };
    let mut flood = Flood::new(grid.area());
    for floor in hidden.iter() {
        flood.seed(floor, ());
        let is_stair = grid.block(floor).elevation() > 0;
        let above = (floor.level + 1..=*grid.levels().end())
            .filter(|&it| it > 0 || is_stair && it == floor.level + 1);
        above
            .map(|level| floor.on(level))
            .filter(|&it| is_over_hidden(it))
            .for_each(|it| _ = flood.seed(it, ()));
    }
    let step = |cell: Cell, side, ()| {
        (is_over_hidden(cell.step(side)) && grid.full_wall(cell, side).is_none()).then_some(())
    };
    Vec::from_iter(flood.spread(step)).into_iter().for_each(|cell| hidden.set(cell, true));
}

/// Takes out of `shown` the ends of ladders whose other ends are hidden, or have to be found.
pub(super) fn remove_ladders(real: &Grid, hidden: &HiddenCells, shown: &mut Grid) {
    for (place, ladder) in real.find(Trait::Ladder) {
        let (foot, top) = (place.cell, place.cell.above());
        let is_secret = !is_seen(ladder) || real.block(top).traits(Zone::Center).has(Trait::Secret);
        if is_secret || hidden.contains(foot) || hidden.contains(top) {
            shown.update(foot, |it| *it = it.filtered(|it| !it.has(Trait::Ladder)));
            shown.update(top, |it| *it = it.filtered(|it| it.kind().name() != TRAPDOOR));
        }
    }
}

/// Closes the holes that hidden rooms leave in the roofs of `shown`. Their roof stays if known roof is
/// all round it, and else comes down to the known rooms beneath.
pub(super) fn mend_roofs(real: &Grid, hidden: &HiddenCells, shown: &mut Grid) {
    let roof =
        |cell| real.block(cell).stack(Zone::Top).iter().find(|it: &&Element| it.has(Trait::Roof));
    for group in hidden.groups() {
        let mut around = group.iter().flat_map(|&cell| Direction::ALL.map(|side| cell.step(side)));
        let is_surrounded = around.all(|cell| hidden.contains(cell) || roof(cell).is_some());
        for (cell, roof) in group.into_iter().filter_map(|cell| Some((cell, roof(cell)?))) {
            let mut column = (0..cell.level).rev().map(|level| cell.on(level));
            let beneath = column.find(|&it| !hidden.contains(it) && !real.block(it).is_empty());
            let beneath = beneath.filter(|&it| {
                let block = real.block(it);
                block.has_ground()
                    && !block.ground_traits().has(Trait::Outdoors)
                    && !block.holds(Trait::Roof)
            });
            if let Some(covered) = if is_surrounded { Some(cell) } else { beneath } {
                shown.update(covered, |block| block.push(Zone::Top, roof.clone()));
            }
        }
    }
}

/// Takes the empty storeys off the top and the bottom of `shown`, since one would tell of a secret.
pub(super) fn trim(shown: &mut Grid) {
    let is_used = |&level: &i32| shown.blocks_on(level).any(|(_, block)| !block.is_empty());
    let (lowest, highest) = (shown.levels().find(is_used), shown.levels().rfind(is_used));
    // Fewer storeys are within the limits.
    _ = shown.set_levels(lowest.unwrap_or(0)..=highest.unwrap_or(0));
}
