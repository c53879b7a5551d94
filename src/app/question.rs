//! A modal dialog with a title, a body and a row of answers. Uses `theme`.

use egui::{Align, Button, Context, Frame, Id, Key, Layout, Modal, Modifiers, Ui};

use super::theme;

/// A dialog that waits for one of its answers, each of which is a `T`.
pub struct Question<'a, T> {
    title: &'a str,
    width: f32,
    /// From left to right.
    answers: Vec<(&'a str, T)>,
    has_default: bool,
    is_ready: bool,
}

impl<'a, T> Question<'a, T> {
    /// Enter gives the first answer, and Escape the last.
    pub fn new(title: &'a str, answers: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        let answers = answers.into_iter().collect();
        Self { title, width: 400.0, answers, has_default: true, is_ready: true }
    }

    /// Enter does nothing, since the first answer would destroy something.
    pub fn without_default(self) -> Self {
        Self { has_default: false, ..self }
    }

    /// Whether the first answer can be given yet.
    pub fn ready(self, is_ready: bool) -> Self {
        Self { is_ready, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub fn show(mut self, ctx: &Context, body: impl FnOnce(&mut Ui)) -> Option<T> {
        // Enter and Escape first go to a field that is being typed in, or to an open list.
        let id = Id::new(self.title);
        let is_busy = ctx.egui_wants_keyboard_input();
        let was_busy =
            ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), is_busy));
        let has_list = egui::Popup::is_any_open(ctx);
        let frame = Frame::window(&ctx.global_style());
        let modal = Modal::new(id).frame(frame).show(ctx, |ui| {
            ui.set_width(self.width);
            ui.heading(self.title);
            ui.add_space(8.0);
            body(ui);
            ui.add_space(12.0);
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.buttons(ui)).inner
            })
            .inner
        });
        let has_keys = modal.is_top_modal && !has_list;
        let pressed = |key| has_keys && ctx.input_mut(|it| it.consume_key(Modifiers::NONE, key));
        let takes_enter = self.has_default && self.is_ready && !is_busy;
        let chosen = modal
            .inner
            .or_else(|| (takes_enter && pressed(Key::Enter)).then_some(0))
            .or_else(|| (!was_busy && pressed(Key::Escape)).then_some(self.answers.len() - 1))?;
        ctx.request_repaint();
        Some(self.answers.swap_remove(chosen).1)
    }

    pub fn show_text(self, ctx: &Context, text: &str) -> Option<T> {
        self.show(ctx, |ui| drop(ui.label(text)))
    }

    fn buttons(&self, ui: &mut Ui) -> Option<usize> {
        ui.spacing_mut().button_padding = theme::ANSWER_PADDING;
        let mut chosen = None;
        for (index, (label, _)) in self.answers.iter().enumerate().rev() {
            let is_default = index == 0 && self.has_default;
            let button =
                if is_default { theme::primary_button(*label) } else { Button::new(*label) };
            if ui.add_enabled(index > 0 || self.is_ready, button).clicked() {
                chosen = Some(index);
            }
        }
        chosen
    }
}
