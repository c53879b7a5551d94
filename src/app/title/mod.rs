//! The title screen: a menu and a row of dungeons, over a live one that scrolls by. Uses the
//! services and `animation`, and no other screen.

mod backdrop;
mod cards;
mod menu;

use std::path::PathBuf;

use egui::{Align2, Area, Frame, Id, Modal, ScrollArea, Ui, vec2};

use super::command::AppCommand;
use super::services::Services;
use super::theme;
use super::viewport::Canvas;
use crate::dungeon::Mode;
use backdrop::Backdrop;
use cards::Cards;
use menu::{Menu, MenuAction};

const SMALL_CARD: egui::Vec2 = vec2(168.0, 100.0);
const LARGE_CARD: egui::Vec2 = vec2(224.0, 133.0);
const MARGIN: f32 = 24.0;

pub struct TitleScreen {
    document: Option<String>,
    backdrop: Backdrop,
    menu: Menu,
    cards: Cards,
    shows_defense: bool,
}

impl TitleScreen {
    /// `document` is the name of what the editor has open, once it has been shown.
    pub fn new(services: &Services, document: Option<String>) -> Self {
        Self {
            backdrop: Backdrop::new(),
            menu: Menu::new(services, document.as_deref()),
            cards: Cards::new(&services.egui, &services.settings.recent),
            shows_defense: false,
            document,
        }
    }

    /// After a game, which may have left a save to continue.
    pub fn refresh(&mut self, services: &Services) {
        self.menu = Menu::new(services, self.document.as_deref());
    }

    /// `has_prompt` is whether a document's prompt is open over it.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        services: &Services,
        has_prompt: bool,
    ) -> Option<AppCommand> {
        let window = ui.available_rect_before_wrap();
        self.backdrop.show(ui, canvas, services.settings.preferences.moving_title);
        self.cards.collect(ui.ctx());
        let mut room = window;
        let size = if window.height() < 640.0 { SMALL_CARD * 0.7 } else { SMALL_CARD };
        room.max.y -= size.y + cards::CAPTION + 2.0 * MARGIN;
        let mut command = self.strip(ui, size, &services.settings.recent);
        let has_keys = !has_prompt && !services.shows_settings && !self.shows_defense;
        match self.menu.show(ui, room, has_keys) {
            Some(MenuAction::ChooseMap) => self.shows_defense = true,
            Some(MenuAction::Run(chosen)) => command = Some(chosen),
            None if self.shows_defense => command = self.defense_maps(ui),
            None => {}
        }
        command
    }

    fn strip(&self, ui: &Ui, size: egui::Vec2, recent: &[PathBuf]) -> Option<AppCommand> {
        let width = ui.available_rect_before_wrap().width();
        let strip = Area::new(Id::new("dungeons")).anchor(Align2::LEFT_BOTTOM, [0.0, 0.0]);
        let frame = Frame::new().fill(theme::WELL.gamma_multiply(0.8));
        let frame = frame.inner_margin(egui::Margin::symmetric(MARGIN as i8, 8));
        let cards = |ui: &mut Ui| {
            ui.set_width(width - 2.0 * MARGIN);
            ui.style_mut().always_scroll_the_only_direction = true;
            let row = |ui: &mut Ui| ui.horizontal_top(|ui| self.cards.show_all(ui, size)).inner;
            // With another recent file, it starts again from the left, where that is.
            ScrollArea::horizontal().id_salt(recent).show(ui, row).inner
        };
        theme::float(ui.ctx(), strip.fade_in(false), frame, cards)
    }

    fn defense_maps(&mut self, ui: &Ui) -> Option<AppCommand> {
        let (frame, window) = (Frame::window(ui.style()), ui.ctx().content_rect().size());
        let modal = Modal::new(Id::new("defense maps")).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width((2.0 * LARGE_CARD.x + 20.0).min(window.x - 60.0));
            let back = |ui: &mut Ui| ui.button("Back").clicked();
            if egui::Sides::new().show(ui, |ui| ui.heading("Choose a map to defend"), back).1 {
                ui.close();
            }
            ui.add_space(6.0);
            let maps = |ui: &mut Ui| self.cards.show_for_mode(ui, Mode::Defense, LARGE_CARD);
            let most = window.y - 120.0;
            theme::scroll_area(most).show(ui, |ui| ui.horizontal_wrapped(maps).inner).inner
        });
        self.shows_defense = !modal.should_close() && modal.inner.is_none();
        modal.inner
    }
}
