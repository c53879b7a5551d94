//! An overlay that shows how long the last frames took, in the editor and in every game.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Align2, Color32, Context, Id, Key, Modifiers, Rect, RichText, Sense, Ui, pos2, vec2};

pub const KEY: Key = Key::F3;
const KEPT: usize = 120;
/// One frame at sixty a second.
const BUDGET: f32 = 1000.0 / 60.0;

/// The milliseconds of one frame.
#[derive(Clone, Copy)]
struct FrameTime {
    building: f32,
    /// With the wait for the GPU and the screen.
    whole: f32,
}

#[derive(Default)]
pub struct FrameTimes(VecDeque<FrameTime>);

fn id() -> Id {
    Id::new("frame times")
}

pub fn are_shown(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(id())).unwrap_or(false)
}

pub fn toggle(ctx: &Context) {
    ctx.data_mut(|data| *data.get_temp_mut_or_default::<bool>(id()) ^= true);
}

impl FrameTimes {
    pub fn record(&mut self, building: Duration, whole: Duration) {
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        let [building, whole] = [building, whole].map(|time| time.as_secs_f32() * 1000.0);
        self.0.push_back(FrameTime { building, whole });
    }

    /// It asks for no frames of its own, so an idle editor still sleeps.
    pub fn show(&self, ctx: &Context) {
        if ctx.input_mut(|input| input.consume_key(Modifiers::NONE, KEY)) {
            toggle(ctx);
        }
        if !are_shown(ctx) {
            return;
        }
        let area = egui::Area::new(id()).anchor(Align2::CENTER_TOP, [0.0, 84.0]);
        area.interactable(false).show(ctx, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.label(self.summary("Building", |frame| frame.building));
                ui.label(self.summary("Whole frame", |frame| frame.whole));
                self.chart(ui);
            });
        });
    }

    fn summary(&self, name: &str, part: fn(&FrameTime) -> f32) -> RichText {
        let mean = self.0.iter().map(part).sum::<f32>() / self.0.len().max(1) as f32;
        let worst = self.0.iter().map(part).fold(0.0, f32::max);
        RichText::new(format!("{name:<11} {mean:5.1} ms, worst {worst:5.1}")).monospace()
    }

    /// A bar for each frame, and a line at the budget.
    fn chart(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(2.0 * KEPT as f32, 48.0), Sense::hover());
        let top = |time: f32| rect.bottom() - rect.height() * (time / (3.0 * BUDGET)).min(1.0);
        let colours = [Color32::from_gray(90), ui.visuals().hyperlink_color];
        for (nth, frame) in self.0.iter().enumerate() {
            let left = rect.left() + 2.0 * nth as f32;
            for (time, colour) in [frame.whole, frame.building].into_iter().zip(colours) {
                let bar =
                    Rect::from_min_max(pos2(left, top(time)), pos2(left + 2.0, rect.bottom()));
                ui.painter().rect_filled(bar, 0.0, colour);
            }
        }
        ui.painter().hline(rect.x_range(), top(BUDGET), (1.0, ui.visuals().warn_fg_color));
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;

    #[test]
    fn its_key_shows_the_mean_and_the_worst_of_the_last_frames() {
        let mut times = FrameTimes::default();
        for milliseconds in [900].into_iter().chain([2, 4].repeat(KEPT / 2)) {
            times.record(Duration::from_millis(milliseconds), Duration::from_millis(20));
        }
        let mut window = Harness::new_ui(|ui| times.show(ui.ctx()));
        for is_shown in [false, true, false] {
            window.run();
            assert_eq!(window.query_by_label_contains("3.0 ms, worst   4.0").is_some(), is_shown);
            window.key_press(KEY);
        }
    }
}
