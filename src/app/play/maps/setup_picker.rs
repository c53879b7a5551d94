//! The buttons that choose a map's difficulty, and start it in one of its variants.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Key, Painter, Pos2, Sense, StrokeKind, Ui, Vec2};
use egui::{WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use crate::app::play::hud;
use crate::app::play::layout::FINGER;
use crate::app::scores::{MapScores, Scores};
use crate::app::{stars, theme};
use crate::dungeon::{Difficulty, Dungeon};
use crate::game::defense::data::{Challenge, MapId, Variant};
use crate::words::{capitalised, counted};

/// The room for a button's symbol, and for its key.
const LEFT: f32 = 44.0;
const RIGHT: f32 = 26.0;

pub struct SetupPicker {
    scores: MapScores,
    challenge: Challenge,
    /// Whether endless and the challenge wait for a win.
    is_locked: bool,
}

/// The button of one variant.
struct VariantButton<'a> {
    symbol: &'a str,
    name: String,
    about: &'a str,
    /// The best that the player has done in it, and at which difficulty.
    best: Option<(String, Difficulty)>,
    key: Key,
}

impl SetupPicker {
    /// Only a map of a series has anything locked.
    pub fn new(dungeon: &Dungeon, id: Option<&MapId>, scores: &Scores) -> Self {
        let scores = id.map(|id| scores.of(id)).unwrap_or_default();
        let is_in_series = matches!(id, Some(MapId::Shipped(_) | MapId::Bundled(_)));
        let is_locked = is_in_series && !scores.is_won();
        Self { scores, challenge: dungeon.defense_config().challenge, is_locked }
    }

    /// Returns the variant to start.
    pub fn show(&self, ui: &mut Ui, difficulty: &mut Difficulty) -> Option<Variant> {
        ui.spacing_mut().item_spacing = Vec2::splat(6.0);
        self.difficulties(ui, difficulty);
        let text = egui::RichText::new(format!("Play on {}", difficulty.name())).size(17.0);
        let key = egui::RichText::new(hud::key_name(ui, "Enter")).color(theme::CHOSEN);
        let play = egui::Button::new(text.color(theme::WELL)).fill(theme::GOLD).right_text(key);
        let play = play.corner_radius(6).min_size(vec2(ui.available_width(), FINGER));
        ui.spacing_mut().button_padding = vec2(14.0, 4.0);
        let plays = hud::activated(ui, play, Key::Enter);

        let waves = self.scores.at(*difficulty).waves;
        let endless = VariantButton {
            symbol: icon::INFINITY,
            name: "Endless".to_owned(),
            about: "Hold as many waves as you can.",
            best: (waves > 0).then(|| (format!("Best: {}", counted(waves, "wave")), *difficulty)),
            key: Key::E,
        };
        let challenge = VariantButton {
            symbol: icon::TROPHY,
            name: challenge_title(&self.challenge),
            about: &self.challenge.about,
            best: self.scores.challenge().map(|it| (format!("Done on {}", it.name()), it)),
            key: Key::C,
        };
        let [endless, challenge] = [endless, challenge].map(|it| it.show(ui, self.is_locked));
        let chosen = [
            (plays, Variant::Standard),
            (endless, Variant::Endless),
            (challenge, Variant::Challenge),
        ];
        chosen.into_iter().find(|it| it.0).map(|it| it.1)
    }

    fn difficulties(&self, ui: &mut Ui, chosen: &mut Difficulty) {
        let size = vec2(((ui.available_width() - 12.0) / 3.0).floor().max(1.0), FINGER + 4.0);
        ui.horizontal(|ui| {
            for (&difficulty, key) in Difficulty::ALL.iter().zip(hud::NUMBER_KEYS) {
                let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
                if response.clicked() || hud::pressed(ui, key) {
                    *chosen = difficulty;
                    ui.ctx().request_repaint();
                }
                let (name, is_on) = (capitalised(difficulty.name()), *chosen == difficulty);
                let (painter, colour) = (ui.painter(), colour_of(difficulty));
                let fill = theme::toggle(&response, &name, is_on, theme::TILE).fill;
                painter.rect_filled(rect, 6, if is_on { theme::WELL } else { fill });
                if is_on {
                    painter.rect_stroke(rect, 6, (2.0, colour), StrokeKind::Inside);
                }
                let ink = if is_on { colour } else { theme::TEXT };
                theme::paint_centred(painter, rect.center() - Vec2::Y * 10.0, name, 14.5, ink);
                let key = hud::key_name(ui, key.name());
                theme::paint_centred(
                    painter,
                    rect.right_top() + vec2(-10.0, 12.0),
                    key,
                    11.0,
                    theme::FAINT,
                );
                let earned = self.scores.at(difficulty).stars.into();
                stars::paint_row(painter, rect.center() + Vec2::Y * 11.0, 8.0, earned, colour);
            }
        });
    }
}

impl VariantButton<'_> {
    /// Whether it was chosen.
    fn show(self, ui: &mut Ui, is_locked: bool) -> bool {
        let width = (ui.available_width() - LEFT - RIGHT).max(1.0);
        let (best, about) = match self.best {
            _ if is_locked => (None, "Win this map to open it."),
            best => (best, self.about),
        };
        let mut job =
            LayoutJob::simple(about.to_owned(), FontId::proportional(12.5), theme::FAINT, width);
        job.wrap.max_rows = 3;
        let galley = ui.painter().layout_job(job);
        let height = 34.0 + galley.size().y + if best.is_some() { 17.0 } else { 0.0 };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
        response.widget_info(|| {
            let best = best.as_ref().map_or("", |it| &it.0);
            WidgetInfo::labeled(
                WidgetType::Button,
                !is_locked,
                format!("{}. {about} {best}", self.name),
            )
        });
        let (fill, ink, symbol) = match (is_locked, response.hovered()) {
            (true, _) => (theme::BAR, theme::FAINT, icon::LOCK_SIMPLE),
            (false, true) => (theme::HOVERED, theme::BRIGHT, self.symbol),
            (false, false) => (theme::RAISED, theme::BRIGHT, self.symbol),
        };
        let (painter, colour) = (ui.painter(), best.as_ref().map_or(ink, |it| colour_of(it.1)));
        painter.rect_filled(rect, 6, fill);
        theme::paint_centred(
            painter,
            rect.left_center() + Vec2::X * LEFT / 2.0,
            symbol,
            22.0,
            colour,
        );
        line(painter, rect.min + vec2(LEFT, 16.0), width, &self.name, 15.0, ink);
        painter.galley(rect.min + vec2(LEFT, 26.0), galley, theme::FAINT);
        if let Some((best, _)) = best {
            line(painter, rect.left_bottom() + vec2(LEFT, -15.0), width, &best, 13.0, colour);
        }
        let key = if is_locked { "" } else { hud::key_name(ui, self.key.name()) };
        theme::paint_centred(
            painter,
            rect.right_center() - Vec2::X * 18.0,
            key,
            13.5,
            theme::FAINT,
        );
        !is_locked && (response.clicked() || hud::pressed(ui, self.key))
    }
}

/// "Challenge: One life".
pub fn challenge_title(challenge: &Challenge) -> String {
    crate::words::titled("Challenge", &challenge.name).unwrap_or_else(|| "Challenge".to_owned())
}

/// That of the stars and badges that are earned at `difficulty`.
pub fn colour_of(difficulty: Difficulty) -> Color32 {
    match difficulty {
        Difficulty::Easy => Color32::from_rgb(0x8f, 0xdc, 0x8a),
        Difficulty::Normal => theme::GOLD,
        Difficulty::Hard => theme::RED,
    }
}

/// Paints one line that begins at the middle of its left side, and is cut short at `width`.
pub(super) fn line(painter: &Painter, left: Pos2, width: f32, text: &str, size: f32, ink: Color32) {
    let galley = theme::truncated(painter, text, size, ink, width);
    painter.galley(left - Vec2::Y * galley.size().y / 2.0, galley, ink);
}
