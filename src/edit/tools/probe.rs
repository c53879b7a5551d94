//! Chooses the cells between which the probe shows a path. It changes nothing in the document.

use super::ToolDefinition;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{HighlightKind, Probe, Refusal};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Probe",
    icon: "FOOTPRINTS",
    key: 'Q',
    hint: "Click a cell to see what it reaches, then another for the path. Right-click clears.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.highlight.kind = HighlightKind::Pick;
    if stroke.erases() {
        stroke.draft.probe = None;
        return Ok(());
    }
    let cell = stroke.cell_on_map(context)?;
    stroke.mark(cell);
    stroke.draft.probe = match context.state.probe {
        _ if stroke.moved => Some(Probe { from: stroke.from.cell, to: Some(cell) }),
        Some(Probe { from, to: None }) => Some(Probe { from, to: Some(cell) }),
        shown if stroke.button.is_none() => shown,
        _ => Some(Probe { from: cell, to: None }),
    };
    Ok(())
}
