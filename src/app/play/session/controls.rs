//! The buttons for pause, speed and the menu, and the bar that a replay is scrubbed with.

use egui::{Align2, Button, Key, RichText, Sense, Slider, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Run, Session, SessionGame};
use crate::app::play::hud;
use crate::app::play::layout::{self, Arrangement, FINGER};
use crate::app::theme;
use crate::world::TICKS_PER_SECOND;

const SPEEDS: [u32; 3] = [1, 2, 4];
const SIDE: f32 = 28.0;
/// How far Page Up and Page Down move a replay.
const LEAP: u64 = 10 * TICKS_PER_SECOND as u64;
const LEAP_IN_TURNS: u64 = 10;

impl<G: SessionGame> Session<G> {
    /// A row of buttons, with their keys.
    pub fn controls(&mut self, ui: &mut Ui) {
        if G::CAN_PAUSE || self.is_watching() {
            let (symbol, name) =
                if self.is_paused { (icon::PLAY, "Go on") } else { (icon::PAUSE, "Pause") };
            self.is_paused ^= hud::keyed_icon(ui, symbol, name, Key::P, self.is_paused);
            let is_compact = layout::is_compact(ui);
            let next = Button::new(format!("{}×", self.speed)).frame_when_inactive(false);
            let next = |ui: &mut Ui| ui.add_sized([FINGER; 2], next.sense(Sense::CLICK));
            let asks_next = is_compact && next(ui).on_hover_text("Next speed").clicked();
            for speed in SPEEDS.into_iter().filter(|_| !is_compact) {
                let button = Button::selectable(self.speed == speed, format!("{speed}×"));
                let button = button.min_size(vec2(SIDE, SIDE)).sense(Sense::CLICK);
                if ui.add(button).on_hover_text("Speed (S)").clicked() {
                    (self.speed, self.is_paused) = (speed, false);
                }
            }
            if asks_next || hud::pressed(ui, Key::S) {
                self.speed = SPEEDS.into_iter().find(|&it| it > self.speed).unwrap_or(SPEEDS[0]);
            }
        }
        let button =
            Button::new("Menu").shortcut_text(hud::key_name(ui, "Esc")).min_size(vec2(0.0, SIDE));
        let button = match layout::is_compact(ui) {
            true => hud::icon_button(ui, icon::LIST, "Menu", false),
            false => ui.add(button.sense(Sense::CLICK)),
        };
        if button.clicked() {
            self.open_menu();
        }
    }

    /// Says that the game is paused, or shows where a replay is.
    pub(super) fn banner(&mut self, ui: &Ui) {
        let Run::Watching(watching) = &mut self.run else {
            if self.is_paused && self.page.is_none() {
                let clearance = match Arrangement::of(ui) {
                    Arrangement::Full => 0.0,
                    Arrangement::Wide => FINGER + 14.0,
                    Arrangement::Narrow => 3.0 * FINGER + 32.0,
                };
                hud::panel_past(ui, Align2::CENTER_TOP, clearance, "paused", |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    self.is_paused =
                        !ui.add(hud::primary_button(ui, "Paused. Go on", "P")).clicked();
                });
            }
            return;
        };
        let (playback, length) = (&watching.playback, watching.replay.ticks());
        let before = watching.goal.unwrap_or(playback.game().ticks()).min(length);
        let mut tick = before;
        hud::panel(ui, Align2::CENTER_BOTTOM, "replay", |ui| {
            ui.spacing_mut().interact_size.y = layout::target(ui, ui.spacing().interact_size.y);
            ui.horizontal(|ui| {
                ui.label(RichText::new(format!("{} Replay", icon::FILM_STRIP)).color(theme::GOLD));
                ui.spacing_mut().slider_width = layout::width(ui, 340.0, 135.0);
                let slider = Slider::new(&mut tick, 0..=length).show_value(false).smart_aim(false);
                let slider = ui.add(slider);
                // With the focus, it would take the arrow keys.
                slider.surrender_focus();
                // A slider misses a tap that is over within one frame.
                let is_tap =
                    ui.input(|it| it.pointer.primary_pressed() && it.pointer.primary_released());
                if let Some(at) = slider.hover_pos().filter(|_| is_tap) {
                    tick =
                        egui::remap_clamp(at.x, slider.rect.x_range(), 0.0..=length as f32) as u64;
                }
                ui.monospace(format!("{} / {}", moment::<G>(tick), moment::<G>(length)));
            });
            if let Some(at) = playback.divergence() {
                let cause = match watching.replay.rules() == G::RULES {
                    true => "",
                    false => ", which had other rules",
                };
                let text =
                    format!("From {} on, this differs from the game{cause}.", moment::<G>(at));
                ui.colored_label(theme::AMBER, text);
            }
        });
        let leap = if G::IS_REAL_TIME { LEAP } else { LEAP_IN_TURNS };
        if hud::pressed(ui, Key::PageUp) {
            tick = tick.saturating_sub(leap);
        } else if hud::pressed(ui, Key::PageDown) {
            tick = tick.saturating_add(leap).min(length);
        }
        if tick != before {
            watching.goal = Some(tick);
        }
    }
}

/// A game that is played in turns counts moves, not time.
fn moment<G: SessionGame>(ticks: u64) -> String {
    if G::IS_REAL_TIME { clock_time(ticks) } else { format!("move {ticks}") }
}

/// As minutes and seconds.
pub(super) fn clock_time(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
