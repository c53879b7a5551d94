//! The title screen: a menu and a row of dungeons, over a live one that scrolls by.

mod backdrop;
mod cards;
mod menu;

use std::path::PathBuf;

use egui::{Align2, Area, Frame, Id, Modal, ScrollArea, Ui, vec2};

use super::document::FileAction;
use super::play::SaveStore;
use super::settings::Settings;
use super::theme;
use super::viewport::Canvas;
use crate::dungeon::{Mode, Shipped};
use backdrop::Backdrop;
use cards::Cards;
use menu::{Item, Menu};

const SMALL_CARD: egui::Vec2 = vec2(168.0, 100.0);
const LARGE_CARD: egui::Vec2 = vec2(224.0, 133.0);
const MARGIN: f32 = 24.0;

/// What the user asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// The editor, with whatever it has open.
    Design,
    File(FileAction),
    Play(Source),
    Campaign,
    RandomWalk,
    Settings,
}

/// Where a dungeon is.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Shipped(Shipped),
    File(PathBuf),
}

/// What the rest of the program has, for the title screen to offer.
pub struct Belongings<'a> {
    pub settings: &'a Settings,
    pub saves: &'a SaveStore,
    /// Whether a dialog is open over it.
    pub is_asking: bool,
}

pub struct TitleScreen {
    backdrop: Backdrop,
    menu: Menu,
    cards: Cards,
    shows_defense: bool,
}

impl TitleScreen {
    /// `document` is the name of what the editor has open, once it has been shown.
    pub fn new(ctx: &egui::Context, has: &Belongings, document: Option<String>) -> Self {
        Self {
            backdrop: Backdrop::new(),
            menu: Menu::new(has, document),
            cards: Cards::new(ctx, &has.settings.recent),
            shows_defense: false,
        }
    }

    /// After a game, which may have left a save to continue.
    pub fn refresh(&mut self, has: &Belongings) {
        self.menu.refresh(has);
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas, has: &Belongings) -> Option<Choice> {
        let window = ui.available_rect_before_wrap();
        self.backdrop.show(ui, canvas, has.settings.preferences.moving_title);
        self.cards.collect(ui.ctx());
        let mut room = window;
        let size = if window.height() < 640.0 { SMALL_CARD * 0.7 } else { SMALL_CARD };
        room.max.y -= size.y + cards::CAPTION + 2.0 * MARGIN;
        let mut choice = self.strip(ui, window.width(), size, &has.settings.recent);
        match self.menu.show(ui, room, !has.is_asking && !self.shows_defense) {
            Some(Item::Defense) => self.shows_defense = true,
            Some(Item::Choice(chosen)) => choice = Some(chosen),
            None if self.shows_defense => choice = self.defense_maps(ui),
            None => {}
        }
        choice
    }

    fn strip(
        &mut self,
        ui: &Ui,
        width: f32,
        size: egui::Vec2,
        recent: &[PathBuf],
    ) -> Option<Choice> {
        let strip = Area::new(Id::new("dungeons")).anchor(Align2::LEFT_BOTTOM, [0.0, 0.0]);
        let frame = Frame::new().fill(theme::WELL.gamma_multiply(0.8));
        let frame = frame.inner_margin(egui::Margin::symmetric(MARGIN as i8, 8));
        let cards = |ui: &mut Ui| {
            ui.set_width(width - 2.0 * MARGIN);
            ui.style_mut().always_scroll_the_only_direction = true;
            let row = |ui: &mut Ui| ui.horizontal_top(|ui| self.cards.all(ui, size)).inner;
            // With another recent file, it starts again from the left, where that is.
            ScrollArea::horizontal().id_salt(recent).show(ui, row).inner
        };
        strip.fade_in(false).show(ui.ctx(), |ui| frame.show(ui, cards).inner).inner
    }

    fn defense_maps(&mut self, ui: &Ui) -> Option<Choice> {
        let (frame, window) = (Frame::window(ui.style()), ui.ctx().content_rect().size());
        let modal = Modal::new(Id::new("defense maps")).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width((2.0 * LARGE_CARD.x + 20.0).min(window.x - 60.0));
            let back = |ui: &mut Ui| ui.button("Back").clicked();
            if egui::Sides::new().show(ui, |ui| ui.heading("Choose a map to defend"), back).1 {
                ui.close();
            }
            ui.add_space(6.0);
            let maps = |ui: &mut Ui| self.cards.to_play(ui, Mode::Defense, LARGE_CARD);
            let most = window.y - 120.0;
            let scroll = ScrollArea::vertical().max_height(most).min_scrolled_height(most);
            scroll.show(ui, |ui| ui.horizontal_wrapped(maps).inner).inner
        });
        self.shows_defense = !modal.should_close() && modal.inner.is_none();
        modal.inner
    }
}
