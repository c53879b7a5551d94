//! A published game's title screen: its name and a short menu, over the place where it begins.

use std::path::PathBuf;

use egui::{Align, Button, Layout, Ui};
use egui_phosphor::regular as icon;

use crate::app::main_menu::{MainMenu, Row};
use crate::app::play::{GameEntry, MapChoice, MapList, MapSeries, StartView};
use crate::app::saves::SaveStore;
use crate::app::services::Services;
use crate::app::viewport::Canvas;
use crate::app::{animation, labels, theme};
use crate::game::defense::data::Setup;
use crate::publish::Bundle;

/// What the title screen leaves to the player's root.
#[derive(Clone)]
pub enum TitleChoice {
    /// Starts the game at this path in the bundle.
    Start(PathBuf, Setup),
    /// Opens this save or replay.
    Resume(PathBuf),
    Settings,
    Quit,
}

#[derive(Clone)]
enum MenuAction {
    Choose(TitleChoice),
    /// Starts the game at this path, at the remembered difficulty.
    Start(PathBuf),
    ListGames,
    ListMaps,
    ListSaves,
}

enum Page {
    Games(Vec<GameEntry>),
    Saves,
}

pub struct Title {
    backdrop: Option<StartView>,
    menu: MainMenu<MenuAction>,
    page: Option<Page>,
    maps: MapList,
}

impl Title {
    pub fn new(bundle: &Bundle, saves: &SaveStore) -> Self {
        let backdrop = bundle.games().first().and_then(|path| StartView::of(bundle, path));
        let maps = MapList::new(MapSeries::of(Some(bundle)));
        Self { backdrop, menu: menu(bundle, maps.series(), saves), page: None, maps }
    }

    /// For when the saves may have changed.
    pub fn refresh(&mut self, bundle: &Bundle, saves: &SaveStore) {
        (self.menu, self.page) = (menu(bundle, self.maps.series(), saves), None);
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        bundle: &Bundle,
        services: &mut Services,
    ) -> Option<TitleChoice> {
        let window = ui.available_rect_before_wrap();
        let moves = services.settings.preferences.moving_title;
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.show(ui, canvas, if moves { animation::seconds(ui) } else { 0.0 });
            moves.then(|| ui.ctx().request_repaint());
        }
        let has_keys = self.page.is_none() && !self.maps.is_open && !services.shows_settings;
        let chosen = self.menu.show(ui, window, has_keys);
        if let Some(MapChoice { map, setup }) =
            self.maps.show(ui, &mut services.settings.difficulty)
        {
            return Some(TitleChoice::Start(map.path, setup));
        }
        match chosen.or_else(|| self.show_page(ui, bundle, &services.saves))? {
            MenuAction::Choose(choice) => return Some(choice),
            MenuAction::Start(path) => {
                return Some(TitleChoice::Start(path, services.settings.difficulty.into()));
            }
            MenuAction::ListGames => {
                let others = bundle.games().iter().filter(|path| !self.maps.series().has(path));
                self.page = Some(Page::Games(others.map(|it| GameEntry::of(bundle, it)).collect()));
            }
            MenuAction::ListMaps => {
                self.maps.open(services.saves.scores.read(&mut services.notices), None)
            }
            MenuAction::ListSaves => self.page = Some(Page::Saves),
        }
        ui.ctx().request_repaint();
        None
    }

    fn show_page(&mut self, ui: &Ui, bundle: &Bundle, saves: &SaveStore) -> Option<MenuAction> {
        let (page, window) = (self.page.as_ref()?, ui.ctx().content_rect().size());
        let modal = theme::modal(ui, "title page", 18);
        let shown = modal.show(ui.ctx(), |ui| {
            ui.set_width((window.x - 60.0).clamp(100.0, 440.0));
            ui.spacing_mut().button_padding = egui::vec2(12.0, 9.0);
            let heading = if let Page::Saves = page { "Saved games" } else { "New game" };
            let back = |ui: &mut Ui| ui.button("Back").clicked();
            if egui::Sides::new().show(ui, |ui| ui.heading(heading), back).1 {
                ui.close();
            }
            ui.add_space(6.0);
            let contents = |ui: &mut Ui| match page {
                Page::Games(games) => list(ui, self.maps.series(), games),
                Page::Saves => saves.list(ui).map(|it| MenuAction::Choose(TitleChoice::Resume(it))),
            };
            let layout = Layout::top_down_justified(Align::LEFT);
            let area = theme::scroll_area(window.y - 130.0);
            area.show(ui, |ui| ui.with_layout(layout, contents).inner).inner
        });
        if shown.should_close() || shown.inner.is_some() {
            self.refresh(bundle, saves);
        }
        shown.inner
    }
}

/// The maps have one button between them.
fn list(ui: &mut Ui, MapSeries(maps): &MapSeries, games: &[GameEntry]) -> Option<MenuAction> {
    let count = crate::words::counted(maps.len(), "map");
    let maps = (!maps.is_empty()).then_some(("Tower defense", &*count, MenuAction::ListMaps));
    let games = games.iter().map(|it| (&*it.name, it.genre, MenuAction::Start(it.path.clone())));
    let mut chosen = None;
    for (name, genre, action) in games.chain(maps) {
        let response = ui.add(Button::new(name).shortcut_text(genre).truncate());
        if ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        chosen = chosen.or(response.clicked().then_some(action));
    }
    chosen
}

fn menu(bundle: &Bundle, MapSeries(maps): &MapSeries, saves: &SaveStore) -> MainMenu<MenuAction> {
    let choose =
        |symbol, name, subtitle: &str, it| Row::new(symbol, name, subtitle, MenuAction::Choose(it));
    let newest = saves.newest_save().map(|save| {
        let subtitle = format!("Saved {}", labels::since(save.written));
        choose(icon::PLAY, "Continue", &subtitle, TitleChoice::Resume(save.path))
    });
    let new_game = match bundle.games() {
        [only] => Row::new(icon::SPARKLE, "New game", "", MenuAction::Start(only.clone())),
        all => {
            let subtitle = format!("Choose one of {}", all.len());
            let action =
                if all.len() == maps.len() { MenuAction::ListMaps } else { MenuAction::ListGames };
            Row::new(icon::SPARKLE, "New game", &subtitle, action)
        }
    };
    let has_saves = !saves.files().is_empty();
    let rows = [
        newest,
        Some(new_game),
        (maps.len() == 1 && bundle.games().len() == 1).then(|| {
            Row::new(
                icon::STAR,
                "Difficulty and mode",
                "Your stars, endless, a challenge",
                MenuAction::ListMaps,
            )
        }),
        has_saves.then(|| Row::new(icon::FLOPPY_DISK, "Saved games", "", MenuAction::ListSaves)),
        Some(choose(icon::GEAR, "Settings", "", TitleChoice::Settings)),
        // A page is left by closing its tab.
        cfg!(feature = "app").then(|| choose(icon::SIGN_OUT, "Quit", "", TitleChoice::Quit)),
    ];
    MainMenu::new(bundle.title(), rows.into_iter().flatten().collect())
}
