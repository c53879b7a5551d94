//! Puts walls round an area: a stretch of floor, a dragged rectangle or the selection.

use super::ToolDefinition;
use crate::catalog::Group;
use crate::dungeon::{Dungeon, walls};
use crate::edit::fill::{flood, is_indoors};
use crate::edit::state::element;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{Refusal, wall_placement};
use crate::grid::{GridBlock, Region};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Walls round",
    icon: "WALL",
    key: 'O',
    hint: "Click a floor or the selection to wall it in, or drag a rectangle. Right-click unwalls.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    let (before, cell) = (&context.state.dungeon, stroke.from.cell);
    let first = before.grid().block(cell);
    let region = if stroke.moved {
        stroke.dragged(context, false)?
    } else if context.state.selection.contains(cell) {
        context.state.selection.bounds().map_or(Ok(()), |it| stroke.postpone_if_large(it))?;
        context.state.selection.clone()
    } else if first.has_ground() {
        let alike = |_, it: &GridBlock| it.has_ground() && is_indoors(it) == is_indoors(first);
        stroke.flooded(|most| flood(before, cell, most, alike))?.into_iter().collect()
    } else {
        return Err(Refusal::NoGround);
    };
    stroke.highlight.sides = region.border().collect();
    if !stroke.erases() {
        return enclose(&mut stroke.draft.dungeon, &region, &context.options.wall);
    }
    stroke.name = "Erase walls".into();
    for side in region.border() {
        walls::remove_from_edge(&mut stroke.draft.dungeon, side, Group::Wall);
    }
    Ok(())
}

/// Closes every gap in the border of `region` with the wall called `name`.
pub(in crate::edit) fn enclose(
    dungeon: &mut Dungeon,
    region: &Region,
    name: &str,
) -> Result<(), Refusal> {
    let wall = element(dungeon.catalog(), name)?;
    for side in region.border() {
        wall_placement::close(dungeon, side.supported(dungeon.grid()), &wall);
    }
    Ok(())
}
