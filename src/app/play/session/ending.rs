//! The screen at the end of a game.

use std::f32::consts::PI;

use egui::{Color32, Key, Pos2, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::controls::clock_time;
use super::menu::{MenuPage, leave_button};
use super::{Session, SessionEvent, SessionGame};
use crate::app::play::{hud, layout};
use crate::app::theme;
use crate::game::Outcome;

/// The last blow is seen before the end screen covers it.
const DELAY_SECONDS: f64 = 1.2;
const MOST_STARS: u8 = 3;

/// What the end screen says.
#[derive(Clone, Default)]
pub struct Ending {
    /// A sentence on how it went, or on what to try next.
    pub verdict: String,
    /// From 0 to 3, for a game that rates its wins.
    pub stars: Option<u8>,
    /// What was counted, and how much.
    pub stats: Vec<(&'static str, String)>,
    /// The text of a button that leads on, such as to the next map.
    pub onward: Option<String>,
}

impl<G: SessionGame> Session<G> {
    pub(super) fn detect_ending(&mut self, now: f64) {
        if self.ending.is_none() && !self.is_ahead && self.game().outcome().is_some() {
            self.ending = Some((self.game().ending(self.store.bundle.as_deref()), now));
        }
        if let Some((_, since)) = &mut self.ending
            && now - *since >= DELAY_SECONDS
        {
            // It opens by itself only once.
            (self.page, *since) = (Some(MenuPage::End), f64::INFINITY);
        }
    }

    pub(super) fn end_screen(&mut self, ui: &mut Ui) -> Option<SessionEvent> {
        layout::page(ui, self, Self::end_words, Self::end_buttons)
    }

    fn end_words(&self, ui: &mut Ui) {
        let Some((Ending { verdict, stars, mut stats, .. }, _)) = self.ending.clone() else {
            return;
        };
        let (title, colour) = match self.game().outcome() {
            Some(Outcome::Won) => ("Victory", theme::GOLD),
            _ => ("Defeat", theme::RED),
        };
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(title).size(38.0).extra_letter_spacing(2.0).color(colour));
            stars.into_iter().for_each(|earned| rating(ui, earned));
            for words in &self.last_words {
                ui.label(RichText::new(words).size(15.0).color(theme::BRIGHT));
                ui.add_space(4.0);
            }
            ui.label(verdict);
        });
        ui.separator();
        stats.extend(G::IS_REAL_TIME.then(|| ("Time", clock_time(self.game().ticks()))));
        for (name, figure) in stats {
            egui::Sides::new().height(16.0).show(ui, |ui| ui.weak(name), |ui| ui.strong(figure));
        }
        ui.add_space(8.0);
    }

    fn end_buttons(&mut self, ui: &mut Ui) -> Option<SessionEvent> {
        let onward = self.ending.as_ref()?.0.onward.clone();
        let leads = |ui: &mut Ui, text: &str| {
            hud::activated(ui, hud::primary_button(ui, text, "Enter"), Key::Enter)
        };
        let again = if self.is_watching() { "Play this map" } else { "Play again" };
        let back = self.parent.as_ref().map(|parent| parent.onward.to_owned());
        let retry = self.fallback().map(|_| "Back to the last checkpoint".to_owned());
        let restarts = match retry.or(back).or(onward.filter(|_| !self.is_watching())) {
            Some(onward) if leads(ui, &onward) => {
                let is_retry = self.fallback().is_some();
                self.return_to_checkpoint();
                return (!is_retry).then_some(SessionEvent::Onward);
            }
            Some(_) => hud::keyed_button(ui, again, Key::R),
            None => leads(ui, again) || hud::pressed(ui, Key::R),
        };
        let watches = hud::keyed_button(ui, "Watch the replay", Key::W);
        self.save_button(ui);
        if hud::keyed_button(ui, "Saved games and replays", Key::L) {
            self.page = Some(MenuPage::Saves);
        }
        if restarts {
            self.restart();
        } else if watches {
            self.watch();
        }
        leave_button(ui)
    }
}

fn rating(ui: &mut Ui, earned: u8) {
    let (rect, response) = ui.allocate_exact_size(vec2(150.0, 48.0), Sense::hover());
    let words = format!("{earned} of {MOST_STARS} stars");
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &words));
    for place in 0..MOST_STARS {
        let middle = rect.center() + Vec2::X * 48.0 * (f32::from(place) - 1.0);
        star(ui, middle, if place < earned { theme::GOLD } else { theme::HOVERED });
    }
}

/// Each of its five points has a lit and a shaded facet.
fn star(ui: &Ui, middle: Pos2, colour: Color32) {
    let corner = |index: u8| {
        let radius = if index.is_multiple_of(2) { 21.0 } else { 10.0 };
        middle + Vec2::angled(f32::from(index) * PI / 5.0 - PI / 2.0) * radius
    };
    let mut mesh = egui::Mesh::default();
    for index in 0..10_u8 {
        let shade = colour.lerp_to_gamma(theme::WELL, f32::from(index % 2) * 0.22);
        let first = mesh.vertices.len() as u32;
        for at in [middle, corner(index), corner(index + 1)] {
            mesh.colored_vertex(at, shade);
        }
        mesh.add_triangle(first, first + 1, first + 2);
    }
    ui.painter().add(mesh);
    ui.painter().add(Shape::closed_line((0..10).map(corner).collect(), Stroke::new(1.0, colour)));
}
