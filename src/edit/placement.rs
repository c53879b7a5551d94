//! What goes in `Bottom`, `Center` and `Top`, and what it takes the place of.

use super::Refusal;
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, Kind, MAX_STACK, Trait, Zone};

/// The highest that ground is raised, in steps.
pub const MAX_ELEVATION: i32 = 16;

pub(super) fn ensure_room(grid: &Grid, cell: Cell, zone: Zone) -> Result<(), Refusal> {
    (grid.block(cell).stack(zone).len() < MAX_STACK).then_some(()).ok_or(Refusal::StackFull)
}

/// Whether a new `floor` takes the place of `old`. Ground replaces ground but not what raises
/// it, and keeps a rug unless it is water or the like. A rug replaces a rug.
fn displaces(floor: &Element, old: &Element) -> bool {
    match (floor.has(Trait::Ground), old.has(Trait::Ground)) {
        _ if old.has(Trait::Stacks) => false,
        (true, false) => floor.has(Trait::BlocksWalking),
        (new_is_ground, old_is_ground) => new_is_ground == old_is_ground,
    }
}

/// Lays `floor`, which covers one cell, in all of `cells`. A rug skips the void.
pub(super) fn lay_floor(
    grid: &mut Grid,
    cells: impl Iterator<Item = Cell> + Clone,
    floor: &Element,
) {
    for cell in cells.clone() {
        grid.take_all(cell, Zone::Bottom, |old| old.is_large() && displaces(floor, old));
    }
    grid.replace(cells, |old| {
        let mut block = old.clone();
        let is_ground = floor.has(Trait::Ground);
        let same = |old: &Element| (old.kind(), old.facing()) == (floor.kind(), floor.facing());
        if (is_ground && !old.ground().is_some_and(same)) || (!is_ground && old.has_ground()) {
            block.edit(Zone::Bottom, |stack| {
                stack.retain(|old| !displaces(floor, old));
                let above_risers = stack.iter().rposition(|old| old.has(Trait::Stacks));
                let at = if is_ground { above_risers.map_or(0, |at| at + 1) } else { stack.len() };
                if stack.len() < MAX_STACK {
                    stack.insert(at, floor.clone());
                }
            });
        }
        block
    });
}

/// `block` with its ground as near to `elevation` as it goes, on `riser`s.
pub(super) fn elevated(block: &GridBlock, elevation: i32, riser: &Kind) -> GridBlock {
    let mut block = block.clone();
    let has_room = |block: &GridBlock| block.stack(Zone::Bottom).len() < MAX_STACK;
    while block.has_ground() && block.elevation() < elevation.min(MAX_ELEVATION) && has_room(&block)
    {
        block.insert(Zone::Bottom, 0, riser.clone());
    }
    while block.elevation() > elevation.max(0) {
        let raises = |one: &Element| one.kind().rise() > 0 && !one.is_large();
        let Some(lowest) = block.stack(Zone::Bottom).iter().position(raises) else { break };
        block.remove(Zone::Bottom, lowest);
    }
    block
}

/// The cells that `element` covers from `cell`, if they are on the map with no wall between.
pub(super) fn covered(
    grid: &Grid,
    cell: Cell,
    zone: Zone,
    element: &Element,
) -> Result<Vec<Cell>, Refusal> {
    let cells: Vec<Cell> = element.parts(cell, zone).map(|(_, cell)| cell).collect();
    if !cells.iter().all(|&cell| grid.contains(cell)) {
        return Err(Refusal::OffMap);
    }
    let parted = |cell: Cell, side| {
        let edge = grid.edge(cell, side);
        cells.contains(&cell.step(side)) && (edge.is_wall() || edge.is_door())
    };
    if cells.iter().any(|&cell| parted(cell, Direction::East) || parted(cell, Direction::South)) {
        return Err(Refusal::ThroughWall);
    }
    Ok(cells)
}

/// Whether `new` takes the place of `old` in `zone`.
fn competes(zone: Zone, new: &Element, old: &Element) -> bool {
    let corner = |one: &Element| one.has(Trait::Corner).then(|| one.facing());
    match zone {
        Zone::Bottom => displaces(new, old),
        _ if new.has(Trait::Roof) || old.has(Trait::Roof) => {
            new.has(Trait::Roof) == old.has(Trait::Roof)
        }
        _ if is_building_rule(new) && is_building_rule(old) => true,
        _ if new.has(Trait::Marker) || old.has(Trait::Marker) => new.kind() == old.kind(),
        _ => corner(new) == corner(old) && !old.has(Trait::Stacks),
    }
}

/// Puts `element` in `zone`: on top of what stacks, and in place of anything else. One of the
/// same kind is turned instead, and keeps its properties.
pub(super) fn put(
    grid: &mut Grid,
    cell: Cell,
    zone: Zone,
    element: &Element,
) -> Result<(), Refusal> {
    let cells = covered(grid, cell, zone, element)?;
    let floats = element.has(Trait::Ground) || (zone == Zone::Top && !element.has(Trait::Marker));
    if !floats && !cells.iter().all(|&cell| grid.block(cell).has_ground()) {
        return Err(Refusal::NoGround);
    }
    let mut changed = Vec::from_iter(cells.iter().map(|&cell| grid.block(cell).stack(zone)));
    let staying = |stack: &[Element]| {
        let staying = stack.iter().filter(|old| !competes(zone, element, old));
        staying.fold((0, 0), |(count, rise), old| (count + 1, rise + old.kind().rise()))
    };
    if changed.iter().any(|stack| staying(stack).0 >= MAX_STACK) {
        return Err(Refusal::StackFull);
    }
    // Something large can't stand on a crate with one end only.
    changed.dedup_by_key(|stack| staying(stack).1);
    let uneven = changed.len() > 1 && zone != Zone::Bottom;
    let twin = grid.block(cell).stack(zone).iter().find(|old| {
        old.kind() == element.kind() && old.part() == element.part() && competes(zone, element, old)
    });
    let new = twin.filter(|_| element.properties().is_empty()).unwrap_or(element);
    let new = new.clone().with_facing(element.facing());
    for &cell in &cells {
        grid.take_all(cell, zone, |old| uneven || competes(zone, element, old));
    }
    if element.has(Trait::Corner) {
        // It stands on the floor, whatever is stacked in the middle of its cell.
        grid.place_lowest(cell, zone, new);
    } else {
        grid.place(cell, zone, new);
    }
    Ok(())
}

fn is_building_rule(element: &Element) -> bool {
    element.has(Trait::AllowsTowers) || element.has(Trait::ForbidsTowers)
}
