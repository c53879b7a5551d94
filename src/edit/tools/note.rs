//! Pins notes and the names of rooms to cells, and moves them. Their text is typed in the inspector.

use super::ToolDefinition;
use crate::dungeon::Note;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{HighlightKind, LabelEdit, Refusal};
use crate::grid::Cell;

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
    let (before, pressed) = (&context.state.dungeon, stroke.from.cell);
    let is_on_label =
        before.label_at(pressed).is_some() && before.notes().iter().all(|it| it.cell != pressed);
    if context.options.names_rooms || is_on_label {
        return label(context, stroke, cell);
    }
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

/// Adds, moves or removes the label of the room that was pressed. Shift adds another.
fn label(context: &ToolContext, stroke: &mut Stroke, cell: Cell) -> Result<(), Refusal> {
    let (pressed, erases) = (stroke.from.cell, stroke.erases());
    let found = context.state.dungeon.label_of_room(pressed);
    let (dungeon, edit) =
        (&mut stroke.draft.dungeon, if erases { LabelEdit::Remove } else { LabelEdit::Add });
    stroke.name = edit.label(cell).name;
    let hint = match found.filter(|_| !erases && !stroke.from.modifiers.shift) {
        Some(index) => {
            if let Some(label) = dungeon.object_mut(index).filter(|_| stroke.moved) {
                label.at = (cell.corner() + 0.5).into();
            }
            (stroke.name, stroke.highlight.kind) = ("Move room name".into(), HighlightKind::Pick);
            "Click to rename this room. Drag moves its name, and right-click removes that."
        }
        None => {
            edit.apply(dungeon, if erases { pressed } else { cell })?;
            "Click to name and number this room."
        }
    };
    (stroke.hint, stroke.draft.inspected, stroke.inspects) =
        (Some(hint.into()), Some(cell), !erases);
    Ok(())
}
