//! Puts down the clip in hand, centred on the cursor.

use super::ToolDefinition;
use crate::edit::floating;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{Refusal, Warning};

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
    let in_hand = context.clip.ok_or(Refusal::NoClip)?;
    let (middle, cell) = (in_hand.size().area().center(), stroke.cell_on_map(context)?);
    let corner =
        floating::fitted(in_hand.size(), cell.offset(-middle.x, -middle.y), context.map())?;
    stroke.highlight.cells = in_hand.covered(corner);
    if stroke.erases() {
        stroke.name = "Erase".into();
        stroke.draft.dungeon.delete_region(&stroke.highlight.cells);
    } else {
        let unknown = Vec::from_iter(in_hand.unknown_kinds().into_iter().map(String::from));
        stroke.warning = (!unknown.is_empty()).then_some(Warning::UnknownKinds(unknown));
        in_hand.paste(&mut stroke.draft.dungeon, &stroke.draft.properties, corner);
    }
    Ok(())
}
