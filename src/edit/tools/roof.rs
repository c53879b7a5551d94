//! What the paint tool does with a roof in hand: it covers a whole building at a click.

use crate::dungeon::RoofExtent;
use crate::edit::Refusal;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::grid::{Cell, Element, Trait};

const HINT: &str = "Click a room to roof its building. Right-click takes the roof off. With Shift, only that room.";

pub(super) fn step(
    context: &ToolContext,
    stroke: &mut Stroke,
    roof: &Element,
) -> Result<(), Refusal> {
    stroke.restart(context);
    stroke.hint = Some(HINT.into());
    let before = &context.state.dungeon;
    let is_roof = |&place: &_| before.grid().element(place).is_some_and(|it| it.has(Trait::Roof));
    let cell = stroke.now.element.filter(is_roof).map_or(stroke.now.cell, |place| place.cell);
    let extent = if stroke.now.modifiers.shift { RoofExtent::Room } else { RoofExtent::Building };
    if stroke.erases() {
        return take_off(context, stroke, cell, extent);
    }
    stroke.mark(cell);
    let cells = before.roof_cells(cell, extent);
    stroke.draft.dungeon.set_roof(&cells, Some(roof));
    if cells.is_empty() { Err(Refusal::NoRoom) } else { Ok(()) }
}

/// Takes off the roofs over `cell`.
pub(super) fn take_off(
    context: &ToolContext,
    stroke: &mut Stroke,
    cell: Cell,
    extent: RoofExtent,
) -> Result<(), Refusal> {
    stroke.restart(context);
    stroke.name = "Take off roof".into();
    stroke.mark(cell);
    let cells = context.state.dungeon.covered_cells(cell, extent);
    stroke.draft.dungeon.set_roof(&cells, None);
    if cells.is_empty() { Err(Refusal::NothingThere) } else { Ok(()) }
}
