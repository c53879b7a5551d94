//! Drags out a room: floor, walls and torches. It shares the walls of rooms that it touches, and
//! merges with those that it overlaps.

use super::{ToolDefinition, fill};
use crate::catalog::Group;
use crate::dungeon::{Dungeon, Enclosures, walls};
use crate::edit::fill::is_indoors;
use crate::edit::options::DEFAULTS;
use crate::edit::state::element;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{Refusal, wall_placement};
use crate::grid::{Area, Cell, Direction, Element, Region, Side, Zone};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Room",
    icon: "HOUSE_LINE",
    key: 'R',
    hint: "Drag out a room. Overlap another to join them. Right-drag demolishes.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    let region = stroke.dragged(context, context.options.round_rooms)?;
    stroke.highlight.cells = region.clone();
    let before = &context.state.dungeon;
    let wall = element(before.catalog(), &context.options.wall)?;
    if stroke.erases() {
        stroke.name = "Demolish".into();
        demolish(before, &mut stroke.draft.dungeon, &region, &wall);
        stroke.round_walls(context, context.options.round_rooms);
        return Ok(());
    }
    // A click without a drag builds nothing.
    if !stroke.moved {
        return Ok(());
    }
    let dungeon = &mut stroke.draft.dungeon;
    fill(dungeon, &Vec::from_iter(region.cells()), &context.options.floor, Direction::South)?;
    build_walls(before, dungeon, &region, &wall);
    if context.options.torches {
        hang_torches(dungeon, &region, &element(before.catalog(), &DEFAULTS.torch)?);
    }
    stroke.round_walls(context, context.options.round_rooms);
    Ok(())
}

fn build_walls(before: &Dungeon, dungeon: &mut Dungeon, region: &Region, wall: &Element) {
    let indoors = |cell| is_indoors(before.grid().block(cell));
    let sides = region.cells().flat_map(Side::east_and_south);
    let inner =
        sides.filter(|&side| region.contains(side.beyond()) && !walls::is_open(before, side));
    let inner = inner.filter(|&side| !before.is_stair_rail(side));
    let removes_walls = inner.map(|side| walls::open(dungeon.grid_mut(), side)).count() > 0;
    let leaves_floor = !region.cells().all(indoors);
    // Wholly inside another room, it is a chamber of its own and joins nothing.
    let mut enclosures = Enclosures::of(before);
    for side in region.border() {
        let extends = leaves_floor && indoors(side.cell) && indoors(side.beyond());
        if !(extends || (removes_walls && enclosures.contains(side.cell))) {
            wall_placement::close(dungeon, side, wall);
        }
    }
}

fn hang_torches(dungeon: &mut Dungeon, region: &Region, torch: &Element) {
    let Some(bounds) = region.bounds() else { return };
    for side in region.border().filter(|&side| wants_torch(bounds, side)) {
        let grid = dungeon.grid();
        let lit = |cell: Cell| region.contains(cell) && grid.block(cell).gives_light();
        let is_tall =
            grid.edge(side.cell, side.direction).stops_sight() && !dungeon.is_flight(side.cell);
        if is_tall && !Area::from(side.cell).grown(1).cells().any(lit) {
            // A doorway gets no torch.
            wall_placement::put_fixture(dungeon, side, torch).ok();
        }
    }
}

/// Spaces torches evenly, and skips the south and east walls of a shallow room.
fn wants_torch(bounds: Area, side: Side) -> bool {
    let (min, width, height) = (bounds.min(), bounds.width(), bounds.height());
    let (along, length, depth) = match side.direction {
        Direction::North | Direction::South => (side.cell.x - min.x, width, height),
        _ => (side.cell.y - min.y, height, width),
    };
    let spacing = DEFAULTS.torch_spacing;
    let count = ((length + spacing / 2) / spacing).max(1);
    (matches!(side.direction, Direction::North | Direction::West) || depth > spacing)
        && (0..count).any(|nth| (2 * nth + 1) * length / (2 * count) == along)
}

/// Clears `region`, and walls up the rooms that this lays open.
pub(super) fn demolish(before: &Dungeon, dungeon: &mut Dungeon, region: &Region, wall: &Element) {
    dungeon.grid_mut().clear(region.cells(), &Zone::ALL);
    let mut enclosures = Enclosures::of(before);
    for side in region.border().map(Side::flipped) {
        if enclosures.contains(side.cell) {
            let shared = walls::find(before, side.flipped(), Group::Wall);
            let shared = shared.and_then(|place| before.grid().element(place));
            let like = shared.filter(|old| !old.is_large());
            walls::remove(dungeon, side, Group::Door);
            wall_placement::close(dungeon, side, like.unwrap_or(wall));
            dungeon.grid_mut().set_bend(side, before.grid().bend(side));
        } else if !before.grid().block(side.cell).has_ground() {
            walls::open(dungeon.grid_mut(), side);
        }
    }
}
