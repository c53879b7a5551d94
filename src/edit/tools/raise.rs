//! Raises and lowers the ground, each cell by one step in a stroke.

use super::ToolDefinition;
use crate::edit::options::DEFAULTS;
use crate::edit::state::entry;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{Refusal, placement};
use crate::grid::Kind;

pub(super) const RAISE: ToolDefinition = ToolDefinition {
    title: "Raise",
    icon: "ARROW_FAT_LINE_UP",
    key: 'U',
    hint: "Drag to raise the ground a step. Right-drag lowers it, and Ctrl-drag levels it.",
    shaped: true,
    step: |context, stroke| raise_by(context, stroke, 1, riser(context)?),
};

pub(super) const LOWER: ToolDefinition = ToolDefinition {
    title: "Lower",
    icon: "ARROW_FAT_LINE_DOWN",
    key: 'J',
    hint: "Drag to lower the ground a step. Right-drag raises it, and Ctrl-drag levels it.",
    shaped: true,
    step: |context, stroke| raise_by(context, stroke, -1, riser(context)?),
};

fn riser<'a>(context: &ToolContext<'a>) -> Result<&'a Kind, Refusal> {
    Ok(entry(context.state.dungeon.catalog(), &DEFAULTS.riser)?.kind())
}

/// Moves the ground under the stroke up by `steps`, or down with the secondary button.
pub(super) fn raise_by(
    context: &ToolContext,
    stroke: &mut Stroke,
    steps: i32,
    riser: &Kind,
) -> Result<(), Refusal> {
    let steps = if stroke.erases() { -steps } else { steps };
    let before = context.state.dungeon.grid();
    let level = stroke.from.modifiers.command.then(|| before.block(stroke.from.cell).elevation());
    stroke.name = match (level, steps) {
        (Some(_), _) => "Level ground",
        (None, 1..) => "Raise ground",
        (None, _) => "Lower ground",
    }
    .into();
    let cells = stroke.sweep(context)?;
    let grid = stroke.draft.dungeon.grid_mut();
    grid.replace(cells.iter().copied(), |block| {
        placement::elevated(block, level.unwrap_or(block.elevation() + steps), riser)
    });
    if cells.is_empty() || cells.iter().any(|&cell| grid.block(cell) != before.block(cell)) {
        Ok(())
    } else if cells.iter().any(|&cell| grid.block(cell).has_ground()) {
        level.map(drop).ok_or(Refusal::ElevationLimit)
    } else {
        Err(Refusal::NoGround)
    }
}
