//! Pastes the current clip, centred on the cursor.

use super::ToolDefinition;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{Refusal, Warning, floating};
use crate::grid::Area;

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Stamp",
    icon: "STAMP",
    key: 'T',
    hint: "Click to put it down, as often as you like. It can be turned and mirrored first.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    let clip = context.clip.ok_or(Refusal::NoClip)?;
    let (middle, cell) = (clip.size().area().center(), stroke.cell_on_map(context)?);
    let corner =
        floating::clamp_to_map(clip.size(), cell.offset(-middle.x, -middle.y), context.map())?;
    stroke.postpone_if_large(Area::sized(corner, clip.size().width(), clip.size().height()))?;
    stroke.highlight.cells = clip.covered(corner);
    if stroke.erases() {
        stroke.name = "Erase".into();
        stroke.draft.dungeon.delete_region(&stroke.highlight.cells);
    } else {
        let unknown = Vec::from_iter(clip.unknown_kinds().into_iter().map(String::from));
        stroke.warning = (!unknown.is_empty()).then_some(Warning::UnknownKinds(unknown));
        clip.paste(&mut stroke.draft.dungeon, &stroke.draft.properties, corner)?;
    }
    Ok(())
}
