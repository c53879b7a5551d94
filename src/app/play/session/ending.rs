//! The screen at the end of a game.

use egui::{Context, Key, RichText, Sense, Ui, vec2};

use super::controls::clock_time;
use super::menu::{MenuPage, leave_button};
use super::{Culprit, Session, SessionEvent, SessionGame};
use crate::app::play::{hud, layout};
use crate::app::saves::Purpose;
use crate::app::scores::MOST_STARS;
use crate::app::thumbnails::Thumbnails;
use crate::app::{stars, theme};
use crate::game::Outcome;
use crate::game::defense::data::Setup;

/// The last blow is seen before the end screen covers it.
const DELAY_SECONDS: f64 = 1.2;
const STAR_SECONDS: f64 = 0.35;
/// The width of the culprits' column, where they have one.
const CULPRITS_WIDTH: f32 = 440.0;
const WIDTH: f32 = 320.0;
const GAP: f32 = 20.0;

/// What the end screen says.
#[derive(Clone, Default)]
pub struct Ending {
    /// A score, in place of "Victory" or "Defeat".
    pub result: Option<String>,
    /// What was played, and how.
    pub terms: String,
    /// A sentence on how it went, or on what to try next.
    pub verdict: String,
    /// From 0 to 3, for a game that rates its wins.
    pub stars: Option<u8>,
    /// What this game has earned or opened.
    pub news: Vec<String>,
    /// What was counted, and how much.
    pub stats: Vec<(&'static str, String)>,
    /// The worst first.
    pub culprits: Vec<Culprit>,
    /// The text of a button that leads on, such as to the next map.
    pub onward: Option<String>,
    /// Another difficulty to try.
    pub suggestion: Option<Setup>,
}

pub(super) struct EndScreen {
    ending: Ending,
    /// When it opens by itself, by egui's clock, and whether it has.
    opens_at: f64,
    has_opened: bool,
    thumbnails: Thumbnails,
}

impl<G: SessionGame> Session<G> {
    pub(super) fn detect_ending(&mut self, now: f64) {
        if self.ending.is_none() && !self.is_ahead && self.game().outcome().is_some() {
            let mut ending = self.game().ending(self.store.bundle());
            if let super::Run::Playing(recording) = &self.run
                && self.store.purpose == Purpose::Real
            {
                ending.news = recording.game().keep_score(&self.store, &mut self.notices);
            }
            let (opens_at, thumbnails) = (now + DELAY_SECONDS, Thumbnails::default());
            self.ending = Some(EndScreen { ending, opens_at, has_opened: false, thumbnails });
        }
        if let Some(screen) = self.ending.as_mut().filter(|it| !it.has_opened && now >= it.opens_at)
        {
            (self.page, screen.has_opened) = (Some(MenuPage::End), true);
        }
    }

    /// Whether the culprits have a column of their own.
    fn has_culprits_aside(&self, ctx: &Context) -> bool {
        !layout::is_small(ctx)
            && self.ending.as_ref().is_some_and(|it| !it.ending.culprits.is_empty())
    }

    pub(super) fn end_screen_width(&self, ctx: &Context) -> f32 {
        match () {
            () if layout::is_short(ctx) => 2.0 * WIDTH,
            () if self.has_culprits_aside(ctx) => CULPRITS_WIDTH + GAP + WIDTH - 40.0,
            () if self.game().setup().is_none() => WIDTH,
            () if layout::is_narrow(ctx) => CULPRITS_WIDTH,
            () => 2.0 * WIDTH - 60.0,
        }
    }

    pub(super) fn end_screen(&mut self, ui: &mut Ui) -> Option<SessionEvent> {
        let height = ui.ctx().content_rect().height();
        if layout::is_short(ui) {
            ui.spacing_mut().item_spacing.x = GAP;
            return ui.columns_const(|[left, right]| {
                self.headline(left);
                self.culprits(left, f32::INFINITY);
                self.stats(left);
                self.end_buttons(right)
            });
        }
        self.headline(ui);
        if layout::is_narrow(ui) || self.game().setup().is_none() {
            // The first buttons stay in sight.
            if !self.culprits(ui, height * 0.3) {
                self.stats(ui);
            }
            return self.end_buttons(ui);
        }
        let width = if self.has_culprits_aside(ui) { CULPRITS_WIDTH } else { WIDTH - 50.0 };
        let room = (height - 80.0 - ui.min_rect().height()).max(200.0);
        let columns = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.set_width(width.min(ui.available_width() * 0.62));
                self.stats(ui);
                self.culprits(ui, (room - ui.min_rect().height() - 24.0).max(120.0));
            });
            ui.add_space(GAP - ui.spacing().item_spacing.x);
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
                self.end_buttons(ui)
            })
            .inner
        };
        ui.horizontal_top(columns).inner
    }

    fn headline(&self, ui: &mut Ui) {
        let Some(EndScreen { ending, opens_at, .. }) = &self.ending else { return };
        let (title, colour) = match (&ending.result, self.game().outcome()) {
            (Some(result), _) => (&**result, theme::GOLD),
            (None, Some(Outcome::Won)) => ("Victory", theme::GOLD),
            (None, _) => ("Defeat", theme::RED),
        };
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(title).size(38.0).extra_letter_spacing(2.0).color(colour));
            if !ending.terms.is_empty() {
                ui.weak(&ending.terms);
            }
            if let Some(earned) = ending.stars {
                rating(ui, earned, ui.input(|input| input.time) - opens_at);
            }
            for words in &self.last_words {
                ui.label(RichText::new(words).size(15.0).color(theme::BRIGHT));
                ui.add_space(4.0);
            }
            ui.label(&ending.verdict);
            for news in &ending.news {
                ui.label(theme::title(news, 15.0));
            }
        });
        ui.separator();
    }

    fn stats(&self, ui: &mut Ui) {
        let time = G::IS_REAL_TIME.then(|| ("Time", clock_time(self.game().ticks())));
        let stats = self.ending.iter().flat_map(|it| it.ending.stats.clone()).chain(time);
        let list = |ui: &mut Ui, stats: &[(&str, String)]| {
            for (name, figure) in stats {
                egui::Sides::new().height(16.0).show(
                    ui,
                    |ui| ui.weak(*name),
                    |ui| ui.strong(figure),
                );
            }
        };
        let stats = Vec::from_iter(stats);
        if self.has_culprits_aside(ui) {
            let (first, second) = stats.split_at(stats.len().div_ceil(2));
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                ui.columns_const(|[left, right]| [list(left, first), list(right, second)]);
            });
        } else {
            list(ui, &stats);
        }
        ui.add_space(8.0);
    }

    /// Returns whether there are any.
    fn culprits(&mut self, ui: &mut Ui, height: f32) -> bool {
        let catalog = self.original().catalog().clone();
        let Some(EndScreen { ending, thumbnails, .. }) = &mut self.ending else { return false };
        if ending.culprits.is_empty() {
            return false;
        }
        ui.label(theme::caption("What got through"));
        let mut all =
            |ui: &mut Ui| ending.culprits.iter().for_each(|it| it.show(ui, thumbnails, &catalog));
        match height.is_finite() {
            true => _ = theme::scroll_area(height).id_salt("culprits").show(ui, all),
            false => all(ui),
        }
        true
    }

    fn end_buttons(&mut self, ui: &mut Ui) -> Option<SessionEvent> {
        let Ending { onward, suggestion, .. } = &self.ending.as_ref()?.ending;
        let (onward, suggestion) = (onward.clone(), suggestion.filter(|_| !self.is_watching()));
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
        let tries = suggestion.filter(|it| {
            hud::keyed_button(ui, &format!("Try it on {}", it.difficulty.name()), Key::T)
        });
        self.setups_button(ui);
        let watches = hud::keyed_button(ui, "Watch the replay", Key::W);
        self.save_button(ui);
        if hud::keyed_button(ui, "Saved games and replays", Key::L) {
            self.page = Some(MenuPage::Saves);
        }
        if restarts {
            self.restart();
        } else if let Some(setup) = tries {
            self.restart_in(setup);
        } else if watches {
            self.watch();
        }
        leave_button(ui)
    }
}

/// The stars appear one after another, in the first `seconds` that the screen is open.
fn rating(ui: &mut Ui, earned: u8, seconds: f64) {
    let (rect, response) = ui.allocate_exact_size(vec2(150.0, 48.0), Sense::hover());
    let words = format!("{earned} of {MOST_STARS} stars");
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &words));
    let shown = ((seconds / STAR_SECONDS) as f32).min(earned.into());
    stars::paint_row(ui.painter(), rect.center(), 21.0, shown, theme::GOLD);
}
