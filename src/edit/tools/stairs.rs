//! Drags a staircase to the storey above or below, with its opening, its landing and its rails.

use super::ToolDefinition;
use crate::dungeon::{Materials, Staircase};
use crate::edit::Refusal;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::grid::{Area, Cell, Region, STOREY_STEPS};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Stairs",
    icon: "STEPS",
    key: 'S',
    hint: "Drag from the first step, the way that one walks. Right-click takes a staircase away.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    let (from, options) = (stroke.cell_on_map(context).map(|_| stroke.from.cell)?, context.options);
    // What is on another storey is marked on this one.
    let marked = |region: Region| region.cells().map(|cell: Cell| cell.on(from.level)).collect();
    stroke.mark(from);
    if stroke.erases() {
        stroke.name = "Remove stairs".into();
        stroke.highlight.cells = marked(stroke.draft.dungeon.remove_staircase(from));
        return if stroke.highlight.cells.is_empty() { Err(Refusal::NothingThere) } else { Ok(()) };
    }
    stroke.hint = None;
    let Some(walked) = from.facing(stroke.now.cell) else { return Ok(()) };
    let (foot, way) = match options.stairs_down {
        true => (from.steps(walked, STOREY_STEPS - 1).below(), walked.opposite()),
        false => (from, walked),
    };
    let (width, right) = (i32::from(options.stairs_width), way.turned(1));
    let foot = foot.steps(right, -(width - 1) / 2);
    let landing = foot.steps(way, STOREY_STEPS).steps(right, width - 1);
    stroke.highlight.cells = marked(Area::spanning(foot, landing).into());
    let materials = Materials { floor: options.floor.clone(), ..Materials::default() };
    let staircase = Staircase { foot, way, width: options.stairs_width };
    stroke.highlight.cells = marked(stroke.draft.dungeon.build_staircase(staircase, &materials)?);
    let key = if options.stairs_down { "Page Down" } else { "Page Up" };
    stroke.hint = Some(format!("Let go to build it. {key} shows where it leads."));
    Ok(())
}
