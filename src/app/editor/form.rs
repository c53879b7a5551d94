//! The rows, fields and buttons that panels and dialogs are made of.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{
    Align, Button, Color32, DragValue, Frame, Id, IntoAtoms, Label, Layout, Popup, Response,
};
use egui::{RichText, ScrollArea, TextEdit, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::app::text::{self, Lines};
use crate::app::theme;
use crate::dungeon::Mode;
use crate::grid::{Colour, Direction};
use crate::words::capitalised;

pub const FACINGS: [(Direction, &str); 4] = [
    (Direction::North, "N"),
    (Direction::East, "E"),
    (Direction::South, "S"),
    (Direction::West, "W"),
];
const NAME_WIDTH: f32 = 54.0;
const SMALL: f32 = 22.0;

/// What happened to a text field in this frame.
pub struct TextChange {
    /// Its text, if that was changed.
    pub text: Option<String>,
    pub is_finished: bool,
    pub response: Response,
}

/// A text field for a value that the document owns.
pub struct Field<'a> {
    name: &'a str,
    text: &'a str,
    hint: &'a str,
    /// With more than one, it takes line breaks.
    rows: usize,
}

impl<'a> Field<'a> {
    pub fn new(name: &'a str, text: &'a str, hint: &'a str) -> Self {
        Self { name, text, hint, rows: 1 }
    }

    pub fn rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    /// The field alone, as wide as there is room.
    pub fn bare(self, ui: &mut Ui) -> TextChange {
        let id = ui.id().with(self.name);
        // What is typed stays in the field even if it is refused, as "gate" is on the way to "gate 2".
        let typed = ui.data_mut(|data| data.remove_temp::<Option<String>>(id)).flatten();
        let typed = typed.filter(|_| ui.memory(|memory| memory.has_focus(id)));
        let mut text = typed.unwrap_or_else(|| self.text.to_owned());
        let (edit, lines) = match self.rows {
            1 => (TextEdit::singleline(&mut text), Lines::One),
            rows => (TextEdit::multiline(&mut text).desired_rows(rows), Lines::Many),
        };
        let response = wide_text_field(ui, edit.id(id), lines, self.name, self.hint);
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, Some(text.clone())));
        }
        let text = response.changed().then_some(text);
        TextChange { text, is_finished: response.lost_focus(), response }
    }

    /// The field after its name.
    pub fn show(self, ui: &mut Ui) -> TextChange {
        row(ui, self.name, |ui| self.bare(ui))
    }

    /// The field after its name, with a menu of `options`, which is called as the menu opens.
    pub fn with_options(
        self,
        ui: &mut Ui,
        options: impl FnOnce() -> BTreeSet<String>,
    ) -> TextChange {
        row(ui, self.name, |ui| self.bare_with_options(ui, options))
    }

    /// The same without its name.
    pub fn bare_with_options(
        self,
        ui: &mut Ui,
        options: impl FnOnce() -> BTreeSet<String>,
    ) -> TextChange {
        let id = ui.id().with((self.name, "offers"));
        from_right(ui, |ui| {
            let button = small_button(ui, icon::CARET_DOWN, &format!("Choose: {}", self.name));
            if button.clicked() {
                let options = Arc::new(options());
                ui.data_mut(|data| data.insert_temp(id, options));
            }
            let chosen = Popup::menu(&button).show(|ui| choose_option(ui, id));
            let typed = self.bare(ui);
            match chosen.and_then(|menu| menu.inner) {
                None => typed,
                text => TextChange { text, is_finished: true, ..typed },
            }
        })
    }
}

fn choose_option(ui: &mut Ui, id: Id) -> Option<String> {
    let options: Arc<BTreeSet<String>> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.set_min_width(140.0);
    if options.is_empty() {
        ui.weak("None yet");
    }
    let (options, mut chosen) = (Vec::from_iter(options.iter()), None);
    ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
        super::long_list::show(ui, "options", options.len(), |ui, index| {
            chosen = ui.button(options[index]).clicked().then_some(index).or(chosen);
        });
    });
    chosen.map(|index| options[index].clone())
}

/// Adds a text field that is as wide as there is room, and says `hint` while it is empty.
pub fn wide_text_field(
    ui: &mut Ui,
    edit: TextEdit,
    lines: Lines,
    called: &str,
    hint: &str,
) -> Response {
    let field = ui.scope(|ui| {
        // A hint must not pass for a value.
        ui.visuals_mut().weak_text_color = Some(theme::FAINT.gamma_multiply(0.6));
        let edit = edit.hint_text(hint.to_owned()).margin(vec2(5.0, 3.0));
        let edit = edit.desired_width(ui.available_width());
        text::edit(ui, edit, lines)
    });
    name(&field.inner, called);
    field.inner
}

/// Tells a screen reader what a field is called.
pub fn name(field: &Response, name: &str) {
    field.ctx.accesskit_node_builder(field.id, |node| node.set_label(name));
}

/// A name, and then what it names.
pub fn row<R>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal_top(|ui| {
        let size = vec2(NAME_WIDTH, SMALL);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(NAME_WIDTH);
            ui.add(Label::new(RichText::new(name).weak()).truncate());
        });
        add(ui)
    });
    line.inner
}

/// A line that is filled from its right end.
pub fn from_right<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), SMALL);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), add).inner
}

/// A line with `right` at its end, and `left` in the room that remains.
pub fn split_row<L, R>(
    ui: &mut Ui,
    left: impl FnOnce(&mut Ui) -> L,
    right: impl FnOnce(&mut Ui) -> R,
) -> (L, R) {
    from_right(ui, |ui| {
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
        let right = right(ui);
        ui.spacing_mut().item_spacing.x = spacing;
        (ui.with_layout(Layout::left_to_right(Align::Center), left).inner, right)
    })
}

/// The title of a section, with what `add` puts at the end of its line.
pub fn section<R>(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(6.0);
    split_row(ui, |ui| ui.label(theme::caption(title)), add).1
}

/// Buttons that share a line, of which one is down. It returns another, if that is clicked.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, current: T, options: &[(T, &str)]) -> Option<T> {
    let line = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let width = ((ui.available_width() + 2.0) / options.len() as f32 - 2.0).floor();
        let clicked = options.iter().filter(|&&(option, name)| {
            ui.add_sized([width, SMALL], Button::new(name).selected(option == current).truncate())
                .clicked()
        });
        clicked.last().map(|&(option, _)| option)
    });
    line.inner.filter(|&chosen| chosen != current)
}

/// A [`choice`] after its name.
pub fn choice_row<T: Copy + Eq>(ui: &mut Ui, name: &str, now: T, all: &[(T, &str)]) -> Option<T> {
    row(ui, name, |ui| choice(ui, now, all))
}

/// A [`choice_row`] that writes to `value`.
pub fn set_choice<T: Copy + Eq>(ui: &mut Ui, name: &str, value: &mut T, all: &[(T, &str)]) {
    *value = choice_row(ui, name, *value, all).unwrap_or(*value);
}

/// A [`choice_row`] of every game.
pub fn mode_row(ui: &mut Ui, now: Mode) -> Option<Mode> {
    let all = Vec::from_iter(Mode::ALL.iter().map(|&mode| (mode, capitalised(mode.name()))));
    choice_row(ui, "Game", now, &Vec::from_iter(all.iter().map(|(mode, name)| (*mode, &**name))))
}

pub fn small_button(ui: &mut Ui, symbol: &str, name: &str) -> Response {
    theme::icon_button(ui, symbol, name, false, SMALL).on_hover_text(name)
}

/// A [`small_button`] that is greyed unless it is `enabled`, and whether it was clicked.
pub fn small_button_if(ui: &mut Ui, enabled: bool, symbol: &str, name: &str) -> bool {
    ui.add_enabled(enabled, |ui: &mut Ui| small_button(ui, symbol, name)).clicked()
}

/// A [`small_button_if`] for each of `buttons`, and the value of the first that is clicked.
pub fn small_buttons<T, const N: usize>(
    ui: &mut Ui,
    buttons: [(bool, &str, &str, T); N],
) -> Option<T> {
    let show = |(enabled, symbol, name, value)| {
        small_button_if(ui, enabled, symbol, name).then_some(value)
    };
    buttons.map(show).into_iter().flatten().next()
}

/// A button that is as wide as there is room.
pub fn wide_button<'a>(ui: &mut Ui, text: impl IntoAtoms<'a>) -> Response {
    ui.add_sized([ui.available_width(), SMALL], Button::new(text))
}

/// A field that shows thousandths as wholes, before `unit`. It takes a decimal point or comma.
pub fn thousandths<'a>(value: &'a mut u32, unit: &'static str) -> DragValue<'a> {
    let field = DragValue::new(value).speed(20).suffix(unit);
    field.custom_formatter(|value, _| (value / 1000.0).to_string()).custom_parser(move |text| {
        let number = text.trim_end_matches(|letter| unit.contains(letter));
        let whole: f64 = number.trim().replace(',', ".").parse().ok()?;
        whole.is_finite().then_some((whole * 1000.0).round())
    })
}

/// A button that edits `colour`, and whether it did.
pub fn colour(ui: &mut Ui, colour: &mut Colour) -> bool {
    let mut rgb = colour.rgb();
    let is_changed = ui.color_edit_button_srgb(&mut rgb).on_hover_text("Colour").changed();
    *colour = Colour::from_rgb(rgb);
    is_changed
}

pub fn color32(colour: Colour) -> Color32 {
    let [red, green, blue] = colour.rgb();
    Color32::from_rgb(red, green, blue)
}

/// A line of a list, as wide as there is room, with `aside` at its end.
pub fn item(
    ui: &mut Ui,
    chosen: bool,
    text: impl Into<RichText>,
    aside: impl Into<RichText>,
) -> Response {
    let button = Button::selectable(chosen, text.into()).right_text(aside.into()).truncate();
    ui.add(button.min_size(vec2(ui.available_width(), SMALL)))
}

/// A darker background for what belongs together.
pub fn card<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let frame =
        Frame::new().fill(theme::BAR).stroke((1.0, theme::LINE)).corner_radius(6).inner_margin(7);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        add(ui)
    });
    shown.inner
}

pub fn error_card(ui: &mut Ui, text: String) {
    card(ui, |ui| ui.colored_label(theme::RED, text));
}

/// What a panel says when it has nothing to list.
pub fn empty_state(ui: &mut Ui, symbol: &str, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(24.0);
        ui.label(RichText::new(symbol).size(34.0).color(theme::FAINT));
        ui.weak(text);
        ui.add_space(8.0);
    });
}
