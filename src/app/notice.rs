//! Notifications: toasts that fade, and error and warning boxes that stay until they are
//! closed. Uses only egui.

use std::fmt::Display;

use egui::{Align, Align2, Area, Color32, Context, Frame, Id, Layout, Order, RichText, Ui};
use egui_phosphor::regular as icon;

/// A toast stays for this many seconds, and for longer the more there is to read.
const LEAST_SECONDS: f64 = 2.0;
const LETTERS_PER_SECOND: f64 = 20.0;
const FADE_SECONDS: f64 = 0.25;
const MOST_TOASTS: usize = 3;
/// Older boxes wait behind these, so that they never cover the window.
const MOST_BOXES_SHOWN: usize = 2;
const WIDTH: f32 = 460.0;
/// Clear of the hint line and the view bar, whose buttons a notice would cover.
const FROM_BOTTOM: f32 = 84.0;

#[derive(Default)]
pub struct Notices {
    toasts: Vec<Toast>,
    boxes: Vec<MessageBox>,
    /// The height of whatever else is at the bottom of the window.
    floor: f32,
}

struct Toast {
    text: String,
    /// Set when it is first drawn, so that one raised behind another screen is still seen.
    ends: Option<f64>,
}

#[derive(PartialEq)]
struct MessageBox {
    is_error: bool,
    title: String,
    text: String,
}

impl Notices {
    /// Keeps them above a bar of this height.
    pub fn raise(&mut self, floor: f32) {
        self.floor = floor;
    }

    /// Shows `text` for a few seconds.
    pub fn toast(&mut self, text: impl Display) {
        let text = text.to_string();
        self.toasts.retain(|toast| toast.text != text);
        self.toasts.push(Toast { text, ends: None });
        self.toasts.drain(..self.toasts.len().saturating_sub(MOST_TOASTS));
    }

    /// Says what failed, in `title`, and why, until the box is closed.
    pub fn error(&mut self, title: impl Display, cause: impl Display) {
        let (title, text) = (title.to_string(), cause.to_string());
        self.add_box(MessageBox { is_error: true, title, text });
    }

    /// Lists `warnings`, if there are any, until the box is closed.
    pub fn warn(&mut self, title: impl Display, warnings: impl IntoIterator<Item: Display>) {
        let lines: Vec<String> = warnings.into_iter().map(|one| one.to_string()).collect();
        if !lines.is_empty() {
            let (title, text) = (title.to_string(), lines.join("\n"));
            self.add_box(MessageBox { is_error: false, title, text });
        }
    }

    /// Removes the toast that says `title`, and the boxes whose titles end with it.
    pub fn withdraw(&mut self, title: &str) {
        self.toasts.retain(|toast| toast.text != title);
        self.boxes.retain(|message| !message.title.ends_with(title));
    }

    fn add_box(&mut self, message: MessageBox) {
        self.boxes.retain(|earlier| *earlier != message);
        self.boxes.push(message);
    }

    /// Draws them over everything else. Call it last in a frame.
    pub fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        self.toasts.retain(|toast| toast.ends.is_none_or(|ends| now < ends));
        if self.toasts.is_empty() && self.boxes.is_empty() {
            return;
        }
        let mut above = FROM_BOTTOM.max(self.floor + 12.0);
        let mut stack = |id: Id, takes_clicks: bool, add: &mut dyn FnMut(&mut Ui)| {
            let area = Area::new(id).order(Order::Tooltip).interactable(takes_clicks);
            let area = area.anchor(Align2::CENTER_BOTTOM, [0.0, -above]).default_width(width(ctx));
            above += area.show(ctx, add).response.rect.height() + 6.0;
        };
        let mut closed = None;
        for (index, message) in self.boxes.iter().enumerate().rev().take(MOST_BOXES_SHOWN) {
            stack(Id::new(("report", &message.title, &message.text)), true, &mut |ui| {
                closed = message.show(ui).then_some(index).or(closed);
            });
        }
        for toast in self.toasts.iter_mut().rev() {
            stack(Id::new(("toast", &toast.text)), false, &mut |ui| toast.show(ui, now));
        }
        if let Some(index) = closed {
            self.boxes.remove(index);
            ctx.request_repaint();
        }
    }
}

fn width(ctx: &Context) -> f32 {
    WIDTH.min(ctx.content_rect().width() - 36.0).max(0.0)
}

impl Toast {
    fn show(&mut self, ui: &mut Ui, now: f64) {
        let seconds = LEAST_SECONDS + self.text.len() as f64 / LETTERS_PER_SECOND;
        let left = *self.ends.get_or_insert(now + seconds) - now;
        // The window sleeps until the fade begins.
        ui.ctx().request_repaint_after_secs((left - FADE_SECONDS).max(0.0) as f32);
        ui.multiply_opacity((left / FADE_SECONDS).min(1.0) as f32);
        Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(14, 8)).show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(&self.text).strong()).selectable(false));
        });
    }
}

impl MessageBox {
    /// Whether it was closed.
    fn show(&self, ui: &mut Ui) -> bool {
        let (symbol, colour): (_, Color32) = match self.is_error {
            true => (icon::WARNING_OCTAGON, ui.visuals().error_fg_color),
            false => (icon::WARNING, ui.visuals().warn_fg_color),
        };
        let mut closed = false;
        Frame::popup(ui.style()).stroke((1.0, colour)).inner_margin(12).show(ui, |ui| {
            ui.set_width(width(ui.ctx()));
            ui.horizontal(|ui| {
                ui.label(RichText::new(symbol).color(colour).size(18.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    closed = ui.button("Dismiss").clicked();
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(RichText::new(&self.title).strong()).truncate());
                    });
                });
            });
            egui::ScrollArea::vertical().max_height(130.0).show(ui, |ui| ui.label(&self.text));
        });
        closed
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;

    #[test]
    fn a_toast_goes_by_itself_while_the_window_sleeps_and_an_error_stays() {
        let mut notices = Notices::default();
        notices.toast("Saved");
        notices.error("Not saved", "the disk is full");
        let show = |ui: &mut Ui, notices: &mut Notices| notices.show(ui.ctx());
        let mut harness = Harness::new_ui_state(show, notices);
        // It panics if frames are asked for without rest.
        harness.run();
        harness.get_by_label("Saved");
        harness.run_steps(40);
        assert!(harness.query_by_label("Saved").is_none());
        harness.get_by_label("the disk is full");
        harness.get_by_label("Dismiss").click();
        harness.run();
        assert!(harness.query_by_label("the disk is full").is_none());
    }
}
