//! Puts down the clip in hand, centred on the cursor.

use super::Behaviour;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{Refusal, clip};

pub(super) const TOOL: Behaviour = Behaviour {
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
    let corner = clip::fitted(in_hand.size(), cell.offset(-middle.x, -middle.y), context.map())?;
    stroke.highlight.cells = in_hand.covered(corner);
    if stroke.erases() {
        stroke.name = "Erase".into();
        clip::delete(&mut stroke.draft.dungeon, &stroke.highlight.cells);
    } else {
        stroke.warning = in_hand.unknown_kinds();
        in_hand.paste(&mut stroke.draft, corner);
    }
    Ok(())
}
