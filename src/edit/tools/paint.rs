//! Paints the chosen kind, in the zone that its group says.

use super::{ToolDefinition, raise, roof};
use crate::catalog::{Catalog, Entry, Group};
use crate::dungeon::{Dungeon, walls};
use crate::edit::layering::{Scope, paint_layer, put_tile, usual_layer};
use crate::edit::rules::needs_wire;
use crate::edit::state::{EditState, entry};
use crate::edit::stroke::{Stroke, ToolContext, any_of};
use crate::edit::{GroundPosition, Pointer, Refusal, Shape, placement, wall_placement};
use crate::grid::{Cell, Direction, Element, Kind, LayerId, Side, Trait, Zone};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Paint",
    icon: "PAINT_BRUSH",
    key: 'B',
    hint: "Drag to paint. Right-drag erases, and Alt-click picks up a kind.",
    shaped: true,
    step,
};

const WALL_HINT: &str =
    "Drag along the grid or at a slant. Shift keeps it straight. Right-drag erases.";

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    let entry = entry(context.state.dungeon.catalog(), &context.options.kind)?;
    let verb = if stroke.erases() { "Erase" } else { "Paint" };
    stroke.name = format!("{verb} {}", entry.definition().title().to_lowercase());
    let (dungeon, group) = (&context.state.dungeon, entry.definition().group);
    let kind = dungeon.catalog().kind(&context.options.kind);
    if let Some(layer) = tile_target(dungeon, context.options.layer, &kind)? {
        let name = dungeon.details().layers.get(layer).map_or("", |it| &it.name);
        (stroke.scope, stroke.hint) =
            (Scope::Layer(Some(layer)), Some(format!("On the layer {name:?}. {}", TOOL.hint)));
        let (cells, tile) = (stroke.sweep(context)?, Some(&kind).filter(|_| !stroke.erases()));
        put_tile(&mut stroke.draft.dungeon, cells, layer, tile);
        return Ok(());
    }
    if group == Group::Roof {
        return roof::step(context, stroke, &kind.into());
    }
    if group == Group::Wall {
        stroke.hint = Some(WALL_HINT.to_owned());
    }
    let Some(zone) = group.zone() else {
        return paint_sides(context, stroke, group, &entry.kind().clone().into());
    };
    let mut element = new_element(&context.state.dungeon, entry, zone, context.options.facing);
    if zone == Zone::Bottom && element.has(Trait::Stacks) && !element.is_large() {
        return raise::raise_by(context, stroke, 1, element.kind());
    }
    if stroke.erases() {
        return erase(context, stroke, zone, &element);
    }
    if element.has(Trait::Corner) {
        element = element.with_facing(nearest_corner(stroke.now.position, stroke.now.cell));
    }
    if is_key_for_locks(&element) {
        element = element.with_properties(|all| all.key = lock_without_key(context.state));
    }
    if element.has(Trait::Start) || element.has(Trait::Key) {
        stroke.restart(context);
        stroke.mark(stroke.now.cell);
        placement::put(stroke.draft.dungeon.grid_mut(), stroke.now.cell, zone, &element)?;
        remove_other_starts(&mut stroke.draft, stroke.now.cell, &element);
    } else {
        let cells = stroke.sweep(context)?;
        put_all(&mut stroke.draft.dungeon, &context.state.dungeon, &cells, zone, &element)?;
    }
    if element.is_large() && !stroke.moved {
        stroke.highlight.cells = element.parts(stroke.now.cell, zone).map(|(_, at)| at).collect();
    }
    let has_settings = [Trait::Sign, Trait::Container, Trait::Key, Trait::Stairs];
    if has_settings.iter().any(|&one| element.has(one)) || needs_wire(&element) {
        stroke.draft.inspected = Some(stroke.now.cell);
    }
    Ok(())
}

/// The layer that `kind` is painted on, if it is a Tiled tile and the dungeon has a layer for it.
fn tile_target(
    dungeon: &Dungeon,
    chosen: Option<LayerId>,
    kind: &Kind,
) -> Result<Option<LayerId>, Refusal> {
    let is_tile = dungeon.catalog().tile(kind.name()).is_some();
    let chosen = paint_layer(dungeon, chosen)?.filter(|_| is_tile);
    paint_layer(dungeon, chosen.or_else(|| usual_layer(dungeon, kind)))
}

/// An element of `entry`, facing `way` if that shows.
pub(super) fn new_element(dungeon: &Dungeon, entry: &Entry, zone: Zone, way: Direction) -> Element {
    let element = Element::new(entry.kind().clone());
    if dungeon.has_facing(&element, zone) { element.with_facing(way) } else { element }
}

/// Paints the kind called `name` in all of `cells`.
pub(in crate::edit) fn fill(
    dungeon: &mut Dungeon,
    cells: &[Cell],
    name: &str,
    direction: Direction,
) -> Result<(), Refusal> {
    let before = dungeon.clone();
    let entry = entry(before.catalog(), name)?;
    let zone = entry.definition().group.zone().filter(|_| !entry.kind().has(Trait::Start));
    let zone = zone.ok_or(Refusal::WrongZone)?;
    put_all(dungeon, &before, cells, zone, &new_element(&before, entry, zone, direction))
}

/// Puts `element` in each of `cells`. A large one skips where it would cover what has been put
/// since `before`.
pub(super) fn put_all(
    dungeon: &mut Dungeon,
    before: &Dungeon,
    cells: &[Cell],
    zone: Zone,
    element: &Element,
) -> Result<(), Refusal> {
    let grid = dungeon.grid_mut();
    if zone == Zone::Bottom && !element.is_large() && !element.has(Trait::Stacks) {
        placement::lay_floor(grid, cells.iter().copied(), element);
        let missed = !cells.is_empty() && !cells.iter().any(|&cell| grid.block(cell).has_ground());
        return if missed { Err(Refusal::NoGround) } else { Ok(()) };
    }
    any_of(cells.iter().map(|&cell| {
        let is_new = |cell| {
            let stack = grid.block(cell).stack(zone);
            stack.iter().any(|one| one.kind() == element.kind())
                && before.grid().block(cell).stack(zone) != stack
        };
        if element.parts(cell, zone).any(|(_, cell)| is_new(cell)) {
            return Ok(());
        }
        placement::put(grid, cell, zone, element)
    }))
}

/// If `element`, just put in `cell`, is a start marker, takes out the others.
pub(in crate::edit) fn remove_other_starts(state: &mut EditState, cell: Cell, element: &Element) {
    while let Some(other) = (state.properties.starts(state.dungeon.grid()).into_iter())
        .find(|other| element.has(Trait::Start) && other.cell != cell)
    {
        state.dungeon.grid_mut().take(other);
    }
}

/// Whether `element` is a key, and not one of the other built-in things to carry, which keep their names.
fn is_key_for_locks(element: &Element) -> bool {
    let name = element.kind().name();
    element.has(Trait::Key) && (name == "key" || Catalog::built_in().get(name).is_none())
}

fn lock_without_key(state: &EditState) -> Option<String> {
    let keys = state.properties.names(state.dungeon.grid(), |all| &all.key);
    state.properties.names(state.dungeon.grid(), |all| &all.lock).difference(&keys).next().cloned()
}

/// The facing that puts a [`Trait::Corner`] element on the corner of `cell` nearest to `point`.
fn nearest_corner(point: GroundPosition, cell: Cell) -> Direction {
    match (point.x - cell.x as f32 > 0.5, point.y - cell.y as f32 > 0.5) {
        (false, false) => Direction::South,
        (true, false) => Direction::West,
        (true, true) => Direction::North,
        (false, true) => Direction::East,
    }
}

fn erase(
    context: &ToolContext,
    stroke: &mut Stroke,
    zone: Zone,
    like: &Element,
) -> Result<(), Refusal> {
    let mut cells = stroke.sweep(context)?;
    let pointed_at = stroke.now.element.filter(|place| place.zone == zone && !stroke.moved);
    if let (Some(place), [only]) = (pointed_at, &mut cells[..]) {
        *only = place.cell;
    }
    let grid = stroke.draft.dungeon.grid_mut();
    if like.has(Trait::Ground) {
        grid.clear(cells.into_iter(), &[zone]);
        return Ok(());
    }
    for cell in cells {
        grid.take_all(cell, zone, |old| {
            !old.has(Trait::Ground)
                && !old.has(Trait::Roof)
                && old.has(Trait::Marker) == like.has(Trait::Marker)
        });
    }
    Ok(())
}

/// The side that `pointer` means: that of the wall under the cursor, or else the nearest. For a
/// fixture, it is the nearest that has a wall.
fn target_side(dungeon: &Dungeon, pointer: Pointer, group: Group) -> Side {
    let cell = pointer.cell;
    let walled = || {
        let sides =
            pointer.position.sides_by_distance(cell).map(|direction| Side { cell, direction });
        let hangs =
            |&side: &Side| group == Group::Fixture && walls::edge_has(dungeon, side, Group::Wall);
        sides.into_iter().find(hangs)
    };
    let nearest = Side { cell, direction: pointer.side };
    // The cursor is on the face of a neighbour's wall that looks into this cell.
    let facing_us = |side: Side| {
        if group == Group::Fixture && side.beyond() == cell { side.flipped() } else { side }
    };
    pointer.element.and_then(Side::of).map(facing_us).or_else(walled).unwrap_or(nearest)
}

fn paint_sides(
    context: &ToolContext,
    stroke: &mut Stroke,
    group: Group,
    element: &Element,
) -> Result<(), Refusal> {
    let before = &context.state.dungeon;
    if group == Group::Door && !stroke.erases() {
        // Doors come one at a time, so a drag carries the door along.
        stroke.restart(context);
        let side = target_side(before, stroke.now, group).supported(before.grid());
        stroke.highlight.sides = wall_placement::covered(before.grid(), side, element)?;
        stroke.draft.inspected = Some(side.cell);
        return wall_placement::put_door(&mut stroke.draft.dungeon, side, element);
    }
    let shape = if group == Group::Wall { context.options.shape } else { Shape::Brush };
    let sides = stroke.sweep_sides(context, shape, target_side(before, stroke.from, group))?;
    let (erases, alone) = (stroke.erases(), stroke.is_one_side());
    if let (true, [side]) = (element.has(Trait::Sign), &sides[..]) {
        stroke.draft.inspected = Some(side.supported(before.grid()).cell);
    }
    let dungeon = &mut stroke.draft.dungeon;
    let outcome = any_of(sides.into_iter().map(|side| {
        let side = side.supported(before.grid());
        let only_behind = walls::find(dungeon, side, group).is_none()
            && walls::find(dungeon, side.flipped(), group).is_some();
        let existing = if only_behind { side.flipped() } else { side };
        match group {
            _ if erases => walls::remove(dungeon, existing, group),
            Group::Fixture => wall_placement::put_fixture(dungeon, side, element)?,
            // A drag along a room restyles its walls, without doubling them or closing its doors.
            _ if !alone && walls::edge_has(dungeon, side, Group::Door) => {}
            _ if wall_placement::is_window(element) => {
                wall_placement::put_window(dungeon, existing, element)?
            }
            _ if alone => wall_placement::put_wall(dungeon, side, element)?,
            _ => wall_placement::put_wall(dungeon, existing, element)?,
        }
        Ok(())
    }));
    if group == Group::Wall && !erases {
        stroke.bend_walls(context, shape);
    }
    outcome
}
