//! One map in the list: its picture, its name, and what the player has done on it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2};
use egui::{WidgetInfo, WidgetType, pos2, vec2};
use egui_phosphor::regular as icon;

use super::DefenseMap;
use super::pictures::MapPictures;
use super::setup_picker::{colour_of, line};
use crate::app::scores::MapScores;
use crate::app::{stars, theme};
use crate::dungeon::Difficulty;
use crate::words::counted;

/// The height of the words and the stars under the picture.
pub const CAPTION: f32 = 48.0;
const STAR: f32 = 6.5;
const INSET: f32 = 9.0;

pub struct MapCard<'a> {
    pub map: &'a DefenseMap,
    /// Its place in the series, from 1. One of the user's own has none.
    pub number: Option<usize>,
    pub scores: MapScores,
    pub locked_by: Option<&'a DefenseMap>,
    /// The one whose endless score it shows.
    pub difficulty: Difficulty,
    pub is_selected: bool,
}

impl MapCard<'_> {
    pub fn show(&self, ui: &mut Ui, size: Vec2, pictures: &mut MapPictures) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, self.is_selected, self.description())
        });
        let (painter, is_locked) = (ui.painter(), self.locked_by.is_some());
        painter.rect_filled(rect, 8, if is_locked { theme::BAR } else { theme::RAISED });
        let picture = rect.shrink(3.0).with_max_y(rect.bottom() - CAPTION);
        painter.rect_filled(picture, 6, theme::WELL);
        let tint = if is_locked { Color32::from_rgb(0x58, 0x54, 0x78) } else { Color32::WHITE };
        pictures.paint(ui, self.map, picture, tint);
        let number = self.number.map_or("Yours".to_owned(), |it| it.to_string());
        badge(
            painter,
            picture.left_top() + Vec2::splat(6.0),
            Align2::LEFT_TOP,
            number,
            theme::BRIGHT,
        );

        let row = |y: f32| pos2(rect.left() + INSET, picture.bottom() + y);
        let (ink, width) =
            (if is_locked { theme::FAINT } else { theme::BRIGHT }, size.x - 2.0 * INSET);
        line(painter, row(14.0), width, self.map.dungeon.name(), 15.0, ink);
        match self.locked_by {
            Some(before) => {
                theme::paint_centred(
                    painter,
                    picture.center(),
                    icon::LOCK_SIMPLE,
                    30.0,
                    theme::TEXT,
                );
                let words = format!("Win {} first", before.dungeon.name());
                line(painter, row(34.0), width, &words, 12.0, theme::FAINT);
            }
            None => self.paint_scores(painter, picture, row(34.0)),
        }
        let outline = match (self.is_selected, response.hovered()) {
            (true, _) => (2.0, theme::GOLD),
            (false, true) => (1.0, theme::FAINT),
            (false, false) => (1.0, theme::LINE),
        };
        painter.rect_stroke(rect, 8, outline, StrokeKind::Inside);
        response
    }

    /// The stars in a row from `left`, and the variants' badges on the picture.
    fn paint_scores(&self, painter: &Painter, picture: Rect, left: Pos2) {
        let group = 3.0 * stars::PITCH * STAR;
        for (place, &difficulty) in (0_u8..).zip(Difficulty::ALL) {
            let middle = left + Vec2::X * (group / 2.0 + f32::from(place) * (group + 10.0));
            let earned = self.scores.at(difficulty).stars.into();
            stars::paint_row(painter, middle, STAR, earned, colour_of(difficulty));
        }
        let waves = self.scores.at(self.difficulty).waves;
        let endless = (waves > 0).then(|| (format!("{} {waves}", icon::INFINITY), self.difficulty));
        let challenge = self.scores.challenge().map(|it| (icon::TROPHY.to_owned(), it));
        let mut corner = picture.right_top() + vec2(-6.0, 6.0);
        for (text, difficulty) in challenge.into_iter().chain(endless) {
            corner.x -=
                badge(painter, corner, Align2::RIGHT_TOP, text, colour_of(difficulty)) + 4.0;
        }
    }

    /// All that it shows, for a screen reader.
    fn description(&self) -> String {
        let name = self.map.dungeon.name();
        if let Some(before) = self.locked_by {
            return format!("{name}, locked until you win {}", before.dungeon.name());
        }
        let mut parts = vec![name.to_owned()];
        for &difficulty in Difficulty::ALL {
            let stars = usize::from(self.scores.at(difficulty).stars);
            parts.extend(
                (stars > 0).then(|| format!("{} on {}", counted(stars, "star"), difficulty.name())),
            );
        }
        let waves = self.scores.at(self.difficulty).waves;
        parts.extend((waves > 0).then(|| format!("{} held", counted(waves, "wave"))));
        parts.extend(self.scores.challenge().map(|_| "challenge done".to_owned()));
        parts.join(", ")
    }
}

/// Paints `text` on a dark plate, and returns that one's width.
fn badge(painter: &Painter, at: Pos2, anchor: Align2, text: String, ink: Color32) -> f32 {
    let galley = painter.layout_no_wrap(text, FontId::proportional(14.0), ink);
    let plate = anchor.anchor_size(at, vec2((galley.size().x + 12.0).max(24.0), 24.0));
    painter.rect_filled(plate, 12, theme::WELL.gamma_multiply(0.88));
    painter.galley(plate.center() - galley.size() / 2.0, galley, ink);
    plate.width()
}
