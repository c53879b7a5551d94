//! Pins notes to cells, and moves them. Their text is typed in the inspector.

use super::ToolDefinition;
use crate::dungeon::Note;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{HighlightKind, Refusal};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Note",
    icon: "NOTE_PENCIL",
    key: 'N',
    hint: "Click to pin a note or to read one. Drag moves it, and right-click removes it.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    let (cell, erases) = (stroke.cell_on_map(context)?, stroke.erases());
    stroke.mark(cell);
    let notes = stroke.draft.dungeon.notes_mut();
    stroke.name = match notes.iter().rposition(|note| note.cell == stroke.from.cell) {
        Some(index) if erases => {
            notes.remove(index);
            "Remove note"
        }
        Some(index) => {
            notes[index].cell = cell;
            stroke.highlight.kind = HighlightKind::Pick;
            "Move note"
        }
        None if erases => return Err(Refusal::NothingThere),
        None => {
            notes.push(Note::new(cell, ""));
            "Add note"
        }
    }
    .into();
    stroke.draft.inspected = Some(cell);
    stroke.inspects = !erases;
    Ok(())
}
