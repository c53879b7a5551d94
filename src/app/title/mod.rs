//! The title screen: a menu and a row of dungeons, over a live one that scrolls by. Uses the
//! services, `animation`, and the list of maps in `play`.

mod backdrop;
mod cards;
mod menu;
mod random_quest;

use egui::{Align2, Area, Frame, Id, ScrollArea, Ui, vec2};

use super::command::{AppCommand, Source};
use super::play::{MapChoice, MapList, MapSeries};
use super::services::Services;
use super::settings::Settings;
use super::theme;
use super::viewport::Canvas;
use crate::dungeon::Shipped;
use crate::game::defense::data::MapId;
use backdrop::Backdrop;
use cards::Cards;
use menu::{Menu, MenuAction};
use random_quest::RandomQuest;

const CARD: egui::Vec2 = vec2(168.0, 100.0);
const MARGIN: f32 = 24.0;

pub struct TitleScreen {
    document: Option<String>,
    backdrop: Backdrop,
    menu: Menu,
    cards: Cards,
    /// Made when it is first opened.
    maps: Option<MapList>,
    quest: RandomQuest,
}

impl TitleScreen {
    /// `document` is the name of what the editor has open, once it has been shown.
    pub fn new(services: &Services, document: Option<String>) -> Self {
        Self {
            backdrop: Backdrop::new(),
            menu: Menu::new(services, document.as_deref()),
            cards: Cards::new(&services.egui, &services.settings.recent),
            maps: None,
            quest: RandomQuest::default(),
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
        services: &mut Services,
        has_prompt: bool,
    ) -> Option<AppCommand> {
        let window = ui.available_rect_before_wrap();
        self.backdrop.show(ui, canvas, services.settings.preferences.moving_title);
        self.cards.collect(ui.ctx());
        let mut room = window;
        let size = if window.height() < 640.0 { CARD * 0.7 } else { CARD };
        room.max.y -= size.y + cards::CAPTION + 2.0 * MARGIN;
        let strip = self.strip(ui, size, &services.settings);
        let has_page = self.quest.has_dialog() || self.maps.as_ref().is_some_and(|it| it.is_open);
        let has_keys = !has_prompt && !services.shows_settings && !has_page;
        let action = self.menu.show(ui, room, has_keys);
        // A page waits for the next frame, or the key that opens it would answer it too.
        let mut command = self.show_maps(ui, services);
        let quest = self.quest.update(ui, services);
        match action {
            Some(MenuAction::Run(chosen)) => command = Some(chosen),
            Some(MenuAction::ChooseMap) => self.open_maps(services, None),
            Some(MenuAction::PlayRandomQuest) => self.quest.start(services, None),
            Some(MenuAction::ChooseQuest) => self.quest.open_dialog(services.settings.random_quest),
            None => {}
        }
        let command = command.or_else(|| self.unless_locked(strip?, services));
        // A quest that is not ready yet gives way to what is chosen after it.
        command
            .inspect(|_| self.quest = RandomQuest::default())
            .or(quest.map(|it| AppCommand::PlayDungeon(it.into())))
    }

    fn strip(&self, ui: &Ui, size: egui::Vec2, settings: &Settings) -> Option<AppCommand> {
        let (recent, setup) = (&settings.recent, settings.difficulty.into());
        let width = ui.available_rect_before_wrap().width();
        let strip = Area::new(Id::new("dungeons")).anchor(Align2::LEFT_BOTTOM, [0.0, 0.0]);
        let frame = Frame::new().fill(theme::WELL.gamma_multiply(0.8));
        let frame = frame.inner_margin(egui::Margin::symmetric(MARGIN as i8, 8));
        let cards = |ui: &mut Ui| {
            ui.set_width(width - 2.0 * MARGIN);
            ui.style_mut().always_scroll_the_only_direction = true;
            let row =
                |ui: &mut Ui| ui.horizontal_top(|ui| self.cards.show_all(ui, size, setup)).inner;
            // With another recent file, it starts again from the left, where that is.
            ScrollArea::horizontal().id_salt(recent).show(ui, row).inner
        };
        theme::float(ui.ctx(), strip.fade_in(false), frame, cards)
    }

    /// Opens the list of maps, on the one with this id if there is one.
    fn open_maps(&mut self, services: &mut Services, id: Option<&MapId>) {
        let scores = services.saves.scores.read(&mut services.notices);
        self.maps.get_or_insert_with(|| MapList::new(MapSeries::of(None))).open(scores, id);
    }

    fn show_maps(&mut self, ui: &Ui, services: &mut Services) -> Option<AppCommand> {
        let maps = self.maps.as_mut()?;
        self.cards.own_maps().for_each(|map| maps.add_own(map));
        let MapChoice { map, setup } = maps.show(ui, &mut services.settings.difficulty)?;
        let source = match map.id {
            MapId::Shipped(name) => Source::Shipped(Shipped::named(&name)?),
            _ => Source::File(map.path),
        };
        Some(AppCommand::Play(source, setup))
    }

    /// `command`, unless it would play a map that is locked. The list then says what opens that.
    fn unless_locked(
        &mut self,
        command: AppCommand,
        services: &mut Services,
    ) -> Option<AppCommand> {
        let AppCommand::Play(Source::Shipped(shipped), _) = &command else { return Some(command) };
        let id = MapId::Shipped(shipped.file_name().to_owned());
        let scores = services.saves.scores.read(&mut services.notices);
        if MapSeries::of(None).locked_by(&id, &scores).is_none() {
            return Some(command);
        }
        self.open_maps(services, Some(&id));
        None
    }
}
