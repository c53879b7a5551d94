//! The arrows of the references and cells in fields. Those of what is selected are bright, and named.

use egui::{Color32, Ui};

use super::ArrowPainter;
use super::wires::{MOST_LABELS, end_at, is_selected};
use crate::app::editor::EditorContext;
use crate::edit::{ArrowTarget, FieldArrow};

const FIELD: Color32 = Color32::from_rgb(0x62, 0xe0, 0xc8);
const OPACITY_UNSELECTED: f32 = 0.75;

pub fn draw_field_arrows(ui: &Ui, cx: &EditorContext) {
    let (editor, painter) = (cx.editor(), ArrowPainter::new(ui, cx));
    if cx.screen.shows_building {
        return;
    }
    let (picked, others): (Vec<FieldArrow>, Vec<FieldArrow>) =
        editor.field_arrows().into_iter().partition(|arrow| {
            is_selected(editor, arrow.from)
                || matches!(arrow.to, ArrowTarget::Thing(thing) if is_selected(editor, thing))
        });
    let draw = |arrow: &FieldArrow, colour, label| {
        let to = match arrow.to {
            ArrowTarget::Thing(thing) => end_at(&painter, editor.draft(), thing),
            ArrowTarget::Cell(cell) => painter.cell(cell),
        };
        painter.arrow(end_at(&painter, editor.draft(), arrow.from), to, colour, label);
    };
    others.iter().for_each(|arrow| draw(arrow, FIELD.gamma_multiply(OPACITY_UNSELECTED), ""));
    for arrow in &picked {
        draw(arrow, FIELD, if picked.len() <= MOST_LABELS { &arrow.field.name } else { "" });
    }
}
