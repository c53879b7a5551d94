//! The page that offers the maps: their cards, and beside or under those the one that is selected.

use egui::{Align, Align2, Color32, Frame, Id, Layout, Modal, Rect, RichText, ScrollArea};
use egui::{Sense, Ui, UiBuilder, Vec2, vec2};

use super::card::{self, MapCard};
use super::pictures::MapPictures;
use super::{DefenseMap, MapSeries, SetupPicker};
use crate::app::play::{hud, layout, touch};
use crate::app::scores::{MOST_STARS, Scores};
use crate::app::{stars, theme};
use crate::dungeon::Difficulty;
use crate::game::defense::data::{MapId, Setup, Variant};

const LARGEST: Vec2 = vec2(1120.0, 660.0);
const PADDING: f32 = 14.0;
const GAP: f32 = 10.0;
const HEADER: f32 = layout::FINGER + 4.0;
const NARROWEST_CARD: f32 = 196.0;
const MOST_COLUMNS: usize = 3;
/// The selected map's part of the page: its width beside the cards, and its height under them.
const DETAILS: Vec2 = vec2(330.0, 300.0);
/// With this much more height, that part has the map's story, and with twice as much its picture.
const EXTRA_HEIGHT: f32 = 120.0;
const TALLEST_PICTURE: f32 = 196.0;

pub struct MapList {
    series: MapSeries,
    /// The user's own, which follow the series and are never locked.
    own: Vec<DefenseMap>,
    scores: Scores,
    pictures: MapPictures,
    selected: usize,
    /// That of the selected map, once it has been shown.
    picker: Option<SetupPicker>,
    pub is_open: bool,
}

pub struct MapChoice {
    pub map: DefenseMap,
    pub setup: Setup,
}

impl MapList {
    /// It is closed until [`open`](Self::open).
    pub fn new(series: MapSeries) -> Self {
        let (own, scores, pictures, picker) = Default::default();
        Self { series, own, scores, pictures, selected: 0, picker, is_open: false }
    }

    pub fn add_own(&mut self, map: &DefenseMap) {
        if self.maps().all(|it| it.id != map.id) {
            self.own.push(map.clone());
        }
    }

    /// Selects the map with this id, or else the first that has yet to be won.
    pub fn open(&mut self, scores: Scores, id: Option<&MapId>) {
        let is_wanted =
            |map: &DefenseMap| id.map_or(!scores.of(&map.id).is_won(), |it| *it == map.id);
        self.selected = self.series.0.iter().position(is_wanted).unwrap_or(0);
        (self.scores, self.picker, self.is_open) = (scores, None, true);
    }

    pub fn series(&self) -> &MapSeries {
        &self.series
    }

    fn maps(&self) -> impl Iterator<Item = &DefenseMap> {
        self.series.0.iter().chain(&self.own)
    }

    /// Draws it, if it is open.
    pub fn show(&mut self, ui: &Ui, difficulty: &mut Difficulty) -> Option<MapChoice> {
        // The menu that opens it must take a tap that slips, too.
        touch::without_map(ui);
        if !self.is_open {
            return None;
        }
        self.pictures.collect(ui);
        let room = ui.ctx().content_rect().size() - Vec2::splat(2.0 * (PADDING + 5.0));
        let is_alone = self.maps().count() == 1;
        let size = room.min(if is_alone { vec2(DETAILS.x + 70.0, LARGEST.y) } else { LARGEST });
        let size = if layout::is_narrow(ui) && !is_alone { room } else { size }
            .max(Vec2::splat(2.0 * HEADER));
        let frame = Frame::window(ui.style()).inner_margin(PADDING);
        let modal = Modal::new(Id::new("maps")).frame(frame);
        let shown = modal.backdrop_color(Color32::from_black_alpha(150)).show(ui.ctx(), |ui| {
            let (page, _) = ui.allocate_exact_size(size, Sense::hover());
            let (header, body) = page.split_top_bottom_at_y(page.top() + HEADER);
            if self.header(&mut part(ui, "header", header.with_max_y(header.bottom() - 4.0))) {
                ui.close();
            }
            let mut details = body;
            let mut asks_to_play = false;
            if !is_alone {
                let mut cards = body;
                if layout::is_narrow(ui) {
                    details.min.y = (body.bottom() - DETAILS.y).max(body.center().y);
                    cards.max.y = details.top() - GAP;
                } else {
                    details.min.x = body.right() - DETAILS.x;
                    cards.max.x = details.left() - GAP;
                }
                asks_to_play = self.cards(&mut part(ui, "cards", cards), *difficulty);
            }
            let ui = &mut part(ui, "details", details);
            let contents = |ui: &mut Ui| self.details(ui, details.height(), difficulty);
            let chosen = ScrollArea::vertical().show(ui, contents).inner;
            chosen.or(asks_to_play.then_some(Variant::Standard))
        });
        self.is_open = !shown.should_close() && shown.inner.is_none();
        let setup = Setup { difficulty: *difficulty, variant: shown.inner? };
        Some(MapChoice { map: self.maps().nth(self.selected)?.clone(), setup })
    }

    /// Returns whether the player asks to go back.
    fn header(&self, ui: &mut Ui) -> bool {
        let earned: usize = self.series.0.iter().map(|it| self.scores.of(&it.id).stars()).sum();
        let most = self.series.0.len() * Difficulty::ALL.len() * usize::from(MOST_STARS);
        let font = egui::FontId::proportional(if layout::is_narrow(ui) { 21.0 } else { 27.0 });
        let left = ui.max_rect().left_center() + Vec2::X * 2.0;
        ui.painter().text(left, Align2::LEFT_CENTER, "Tower defense", font, theme::GOLD);
        let row = |ui: &mut Ui| {
            let back = egui::Button::new("Back").shortcut_text(hud::key_name(ui, "Esc"));
            ui.spacing_mut().button_padding.x = 14.0;
            let back = ui.add(back.sense(Sense::CLICK).min_size(vec2(0.0, HEADER - 6.0)));
            ui.add_space(GAP);
            ui.label(RichText::new(format!("{earned} of {most}")).size(16.0).color(theme::BRIGHT));
            let (star, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
            stars::paint(ui.painter(), star.center(), 10.0, theme::GOLD);
            back.clicked()
        };
        ui.with_layout(Layout::right_to_left(Align::Center), row).inner
    }

    /// Returns whether the selected card was clicked again, and its map is open.
    fn cards(&mut self, ui: &mut Ui, difficulty: Difficulty) -> bool {
        // The scroll bar has the rest.
        let room = ui.available_size() - Vec2::X * 8.0;
        let columns = (((room.x + GAP) / (NARROWEST_CARD + GAP)) as usize).clamp(1, MOST_COLUMNS);
        let width = ((room.x + GAP) / columns as f32 - GAP).floor().max(1.0);
        let third = ((room.y - 2.0 * GAP) / 3.0).floor();
        let size =
            vec2(width, third.clamp(card::CAPTION + width * 0.4, card::CAPTION + width * 0.62));

        let (before, count) = (self.selected, self.maps().count());
        let row = columns as isize;
        for ((key, _), step) in hud::ARROWS.into_iter().zip([-row, 1, row, -1]) {
            let next = self.selected.checked_add_signed(step).filter(|&it| it < count);
            self.selected = next.filter(|_| hud::pressed(ui, key)).unwrap_or(self.selected);
        }
        let must_scroll = self.selected != before || self.picker.is_none();
        let Self { series, own, scores, pictures, selected, .. } = self;
        let (maps, mut clicked) = (series.0.iter().chain(&*own).enumerate(), None);
        let all = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for row in Vec::from_iter(maps).chunks(columns) {
                ui.horizontal(|ui| {
                    for &(index, map) in row {
                        let card = MapCard {
                            map,
                            number: (index < series.0.len()).then_some(index + 1),
                            scores: scores.of(&map.id),
                            locked_by: series.locked_by(&map.id, scores),
                            difficulty,
                            is_selected: index == *selected,
                        };
                        let response = card.show(ui, size, pictures);
                        if card.is_selected && must_scroll {
                            response.scroll_to_me(None);
                        }
                        clicked = clicked
                            .or(response.clicked().then_some((index, card.locked_by.is_none())));
                    }
                });
            }
        };
        ScrollArea::vertical().show(ui, all);
        let asks_to_play = clicked == Some((self.selected, true));
        self.selected = clicked.map_or(self.selected, |(index, _)| index);
        if self.selected != before {
            self.picker = None;
        }
        asks_to_play
    }

    fn details(
        &mut self,
        ui: &mut Ui,
        height: f32,
        difficulty: &mut Difficulty,
    ) -> Option<Variant> {
        let map = self.series.0.iter().chain(&self.own).nth(self.selected)?;
        let picker = &*(self.picker)
            .get_or_insert_with(|| SetupPicker::new(&map.dungeon, Some(&map.id), &self.scores));
        let spare = height - DETAILS.y;
        if spare >= 2.0 * EXTRA_HEIGHT {
            let size = vec2(ui.available_width(), (spare - EXTRA_HEIGHT).min(TALLEST_PICTURE));
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            ui.painter().rect_filled(rect, 6, theme::WELL);
            self.pictures.paint(ui, map, rect, Color32::WHITE);
        }
        ui.add(egui::Label::new(theme::title(map.dungeon.name(), 21.0)).truncate());
        if spare >= EXTRA_HEIGHT {
            // Its height is fixed, so that the buttons stay in their places from map to map.
            let story = theme::scroll_area(EXTRA_HEIGHT - 28.0).auto_shrink(false);
            story.id_salt(self.selected).show(ui, |ui| ui.weak(map.dungeon.story()));
        }
        let Some(before) = self.series.locked_by(&map.id, &self.scores) else {
            return picker.show(ui, difficulty);
        };
        let words = format!("Win {}, at any difficulty, to open this map.", before.dungeon.name());
        Frame::new().fill(theme::BAR).corner_radius(6).inner_margin(PADDING).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(words).size(15.0).color(theme::BRIGHT));
        });
        None
    }
}

fn part(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect))
}
