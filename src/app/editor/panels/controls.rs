//! The fields and buttons that the games' pages share. Unlike those of `form`, they return commands.

use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, Grid, RichText, Sense, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::{PanelContext, form};
use crate::app::editor::ui_command::UiCommand;
use crate::app::theme;
use crate::edit::{Command, Tool};
use crate::grid::Kind;

/// A field for a number, and whether it was changed. One drag or one typed value is one undo step.
pub fn number(ui: &mut Ui, cx: &mut PanelContext, name: &str, field: DragValue) -> bool {
    // What the file says is shown as it is, and a half-typed number is no edit.
    let field = field.clamp_existing_to_range(false).update_while_editing(false);
    let response = ui.add_sized([66.0, 22.0], field);
    form::name(&response, name);
    if response.drag_started() || response.gained_focus() {
        cx.run(Command::EndTyping);
    }
    response.changed()
}

/// Rows of labelled [`number`] fields, `gap` apart.
pub fn number_grid(
    ui: &mut Ui,
    cx: &mut PanelContext,
    id: &str,
    gap: f32,
    rows: [[(&str, DragValue); 2]; 2],
) {
    Grid::new(id).min_col_width(0.0).spacing([gap, 4.0]).show(ui, |ui| {
        for row in rows {
            for (name, field) in row {
                ui.label(RichText::new(name).weak().size(12.0));
                number(ui, cx, name, field);
            }
            ui.end_row();
        }
    });
}

/// A number with a default: its new value if it was changed, which is `None` for the default.
pub fn setting(
    ui: &mut Ui,
    cx: &mut PanelContext,
    name: &str,
    mut value: u32,
    range: RangeInclusive<u32>,
    is_own: bool,
) -> Option<Option<u32>> {
    form::row(ui, name, |ui| {
        let is_changed = number(ui, cx, name, DragValue::new(&mut value).range(range));
        let reset = format!("Use the default {}", name.to_lowercase());
        let is_reset = form::small_button_if(ui, is_own, icon::ARROW_COUNTER_CLOCKWISE, &reset);
        if is_reset { Some(None) } else { is_changed.then_some(Some(value)) }
    })
}

pub fn menu(ui: &mut Ui, name: &str, width: f32, current: String, options: impl FnOnce(&mut Ui)) {
    ui.allocate_ui(vec2(width, 22.0), |ui| {
        let menu = ComboBox::from_id_salt(name).width(width).truncate().selected_text(current);
        form::name(&menu.show_ui(ui, options).response, name);
    });
}

pub fn is_selected_brush(cx: &PanelContext, kind: &Kind) -> bool {
    cx.editor.tool() == Tool::Paint && cx.editor.options().kind == kind.name()
}

pub fn select_brush(cx: &mut PanelContext, kind: &Kind) {
    cx.run(Command::UseTool(Tool::Paint));
    cx.run(Command::ChooseKind(kind.name().to_owned()));
}

/// A picture of `kind`, which selects it for painting.
pub fn brush(ui: &mut Ui, cx: &mut PanelContext, kind: &Kind, size: Vec2, name: &str, about: &str) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let fill = theme::toggle(&response, name, is_selected_brush(cx, kind), theme::TILE).fill;
    ui.painter().rect_filled(rect, 6, fill);
    let catalog = cx.editor.dungeon().catalog();
    cx.thumbnails.paint(ui, rect.shrink(2.0), catalog, &kind.clone().into());
    if response.on_hover_text(format!("{name}\n{about}")).clicked() {
        select_brush(cx, kind);
    }
}

/// A wide button that opens a game's list of `noun`s.
pub fn roster_button(ui: &mut Ui, cx: &mut PanelContext, text: &str, noun: &'static str) {
    let opens = form::wide_button(ui, (icon::PENCIL_SIMPLE, text)).clicked();
    cx.commands.extend(opens.then(|| UiCommand::EditRoster(noun, String::new())));
}

/// A field that shows `milliseconds` as seconds.
pub fn seconds(milliseconds: &mut u32) -> DragValue<'_> {
    form::thousandths(milliseconds, " s")
}
