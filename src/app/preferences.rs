//! What the user chooses on the settings page, and that page.

use egui::{Context, Slider, ViewportCommand};
use serde::{Deserialize, Serialize};

use super::question::Question;
use super::sound::IS_AUDIBLE;

/// What every screen is laid out for, in points.
pub const LEAST_ROOM: egui::Vec2 = egui::vec2(800.0, 500.0);
/// What the games are also laid out for: a phone on its side, and upright.
const PHONE_ROOMS: [egui::Vec2; 2] = [egui::vec2(800.0, 420.0), egui::vec2(440.0, 720.0)];
/// In percent.
const SCALES: [u8; 4] = [85, 100, 125, 150];
/// In percent, on a screen that is too small for any of [`SCALES`].
const SMALLEST_SCALE: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Of the UI, in percent.
    pub scale: u8,
    pub full_screen: bool,
    pub moving_title: bool,
    /// In percent.
    pub volume: u8,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { scale: 100, full_screen: false, moving_title: true, volume: 80 }
    }
}

impl Preferences {
    /// Sets the UI's scale to the chosen one, or the largest that fits. Call it every frame.
    pub fn fit(self, ctx: &Context) {
        self.fit_above(SMALLEST_SCALE, ctx);
    }

    /// The same for a game, which rearranges itself on a phone rather than shrink.
    pub fn fit_game(self, ctx: &Context) {
        let scales = PHONE_ROOMS.map(|room| scale_for(room, ctx));
        self.fit_above(scales[0].max(scales[1]).clamp(SMALLEST_SCALE, SCALES[0].into()), ctx);
    }

    fn fit_above(self, least: f32, ctx: &Context) {
        let most = scale_for(LEAST_ROOM, ctx).max(least);
        let fits = |scale: &u8| *scale <= self.scale && f32::from(*scale) <= most;
        let scale = SCALES.into_iter().rfind(fits).map_or(most.min(SCALES[0].into()), f32::from);
        ctx.set_zoom_factor(scale / 100.0);
    }

    /// Has the window fill the screen, or not, if that differs from `before`.
    pub fn apply(self, before: Self, ctx: &Context) {
        if self.full_screen != before.full_screen {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.full_screen));
        }
    }

    /// Draws the page, and says whether it stays open. Changes apply at once.
    pub fn show(&mut self, ctx: &Context, is_published: bool) -> bool {
        let before = *self;
        let page = Question::new("Settings", [("Done", ())]).without_default().width(340.0);
        let closed = page.show(ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 10.0;
            if ui.input(|input| input.has_touch_screen()) {
                ui.spacing_mut().interact_size.y = 44.0;
            }
            ui.horizontal(|ui| {
                ui.label("Size of words");
                for scale in SCALES {
                    ui.selectable_value(&mut self.scale, scale, format!("{scale}%"));
                }
            });
            if ctx.zoom_factor() * 100.0 + 1.0 < f32::from(before.scale) {
                ui.weak("They stay smaller until the window has room for that.");
            }
            ui.checkbox(&mut self.full_screen, "Full screen");
            ui.checkbox(&mut self.moving_title, "The title screen moves");
            // The players of a published game can't build another.
            if is_published && !IS_AUDIBLE {
                return;
            }
            ui.add_enabled_ui(IS_AUDIBLE, |ui| {
                ui.horizontal(|ui| {
                    let label = ui.label("Volume");
                    ui.add(Slider::new(&mut self.volume, 0..=100).suffix("%"))
                        .labelled_by(label.id);
                });
            });
            if !IS_AUDIBLE {
                ui.weak("This build is silent. For sound, build with --features audio.");
            }
        });
        self.apply(before, ctx);
        closed.is_none()
    }
}

/// The scale, in percent, at which the window has just `room` points.
fn scale_for(room: egui::Vec2, ctx: &Context) -> f32 {
    (100.0 * (ctx.content_rect().size() * ctx.zoom_factor() / room).min_elem()).round()
}
