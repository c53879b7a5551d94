//! The pages that open over a game: its menu, the saved games, the keys, and the end screen.

use std::path::Path;

use egui::{Align, Color32, Context, Frame, Id, Key, Layout, Modal, RichText, Ui};

use super::{Autosaving, Exit, PlayScreen, Session, SessionEvent, SessionGame};
use crate::app::play::{hud, layout, touch};
use crate::app::{labels, theme};
use crate::dungeon::Difficulty;

const SHARED_KEYS: &[(&str, &str)] = &[
    ("Turn the view", ",  ."),
    ("Zoom", "Wheel, or + and −"),
    ("Look from above", "D"),
    ("Save", "Ctrl+S"),
    ("Menu", "Esc"),
    ("Leave the game", "F5"),
];
const SHARED_GESTURES: &[(&str, &str)] =
    &[("Pan", "Drag"), ("Zoom", "Pinch"), ("See what a button does", "Hold it")];
const CLOCK_KEYS: &[(&str, &str)] = &[("Pause", "P"), ("Next speed", "S")];
const REPLAY_KEYS: &[(&str, &str)] = &[("Wind back and on", "Page Up, Page Down")];

#[derive(Clone, Copy, Debug)]
pub(super) enum MenuPage {
    Menu,
    Saves,
    Keys,
    End,
    /// The other ways to play the map, with this difficulty chosen.
    Setups(Difficulty),
}

impl<G: SessionGame> Session<G> {
    pub(super) fn show_page(&mut self, ctx: &Context) -> Option<SessionEvent> {
        let page = self.page?;
        let frame = Frame::window(&ctx.global_style()).inner_margin(22);
        let modal = Modal::new(Id::new(("play", std::mem::discriminant(&page)))).frame(frame);
        let shown = modal.backdrop_color(Color32::from_black_alpha(130)).show(ctx, |ui| {
            let width = match page {
                MenuPage::Saves | MenuPage::Keys => 440.0,
                MenuPage::End => self.end_screen_width(ctx),
                MenuPage::Setups(_) => 340.0,
                _ if layout::is_short(ctx) => 640.0,
                _ => 320.0,
            };
            ui.set_width(layout::width(ctx, width, 22.0));
            ui.spacing_mut().button_padding = egui::vec2(12.0, 7.0);
            layout::pad_buttons(ui);
            let contents = |ui: &mut Ui| match page {
                MenuPage::Menu => self.menu(ui),
                MenuPage::Saves => self.saves(ui),
                MenuPage::Keys => self.keys(ui),
                MenuPage::End => self.end_screen(ui),
                MenuPage::Setups(_) => self.setups(ui),
            };
            let most = ctx.content_rect().height() - 70.0;
            let layout = Layout::top_down_justified(Align::LEFT);
            theme::scroll_area(most).show(ui, |ui| ui.with_layout(layout, contents).inner).inner
        });
        let is_put_away = matches!(page, MenuPage::Keys)
            && ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::F1));
        if shown.should_close() || is_put_away {
            self.page = None;
        }
        shown.inner
    }

    fn menu(&mut self, ui: &mut Ui) -> Option<SessionEvent> {
        layout::page(ui, self, Self::menu_words, Self::menu_buttons)
    }

    fn menu_words(&self, ui: &mut Ui) {
        let dungeon = self.game().level();
        heading(ui, Some(dungeon.name()).filter(|it| !it.is_empty()).unwrap_or("Paused"));
        if !dungeon.story().is_empty() {
            let height = if layout::is_short(ui) { 240.0 } else { 90.0 };
            let story = egui::ScrollArea::vertical().id_salt("story").max_height(height);
            story.show(ui, |ui| ui.vertical(|ui| ui.weak(dungeon.story())));
            ui.add_space(8.0);
        }
    }

    fn menu_buttons(&mut self, ui: &mut Ui) -> Option<SessionEvent> {
        if ui.add(hud::primary_button(ui, "Resume", "Esc")).clicked() {
            self.page = None;
        }
        self.save_button(ui);
        if G::IS_CASUAL && self.takes_commands() && hud::keyed_button(ui, "Save the replay", Key::W)
        {
            self.save_replay();
        }
        if hud::keyed_button(ui, "Saved games and replays", Key::L) {
            self.page = Some(MenuPage::Saves);
        }
        let again = if self.is_watching() { "Play this map" } else { "Restart" };
        if hud::keyed_button(ui, again, Key::R) {
            self.restart();
        }
        self.setups_button(ui);
        if hud::keyed_button(ui, if touch::is_used(ui) { "Gestures" } else { "Keys" }, Key::F1) {
            self.page = Some(MenuPage::Keys);
        }
        leave_button(ui)
    }

    pub(super) fn save_button(&mut self, ui: &mut Ui) {
        let text = if self.takes_commands() { "Save" } else { "Save the replay" };
        if ui.add(hud::save_button(ui, text)).clicked() {
            self.save();
        }
    }

    fn saves(&mut self, ui: &mut Ui) -> Option<SessionEvent> {
        heading(ui, "Saved games and replays");
        let chosen = self.store.list(ui);
        self.back_button(ui);
        self.load(&chosen?)
    }

    fn load(&mut self, path: &Path) -> Option<SessionEvent> {
        let opened = PlayScreen::open(path, self.store.clone());
        let screen = opened.map_err(|it| self.notices.error("It could not be opened", it)).ok()?;
        self.save_before_replacing().then_some(SessionEvent::Exit(Exit::To(screen)))
    }

    fn keys(&mut self, ui: &mut Ui) -> Option<SessionEvent> {
        let own = if self.is_watching() { REPLAY_KEYS } else { G::KEYS };
        let clock = if G::CAN_PAUSE || self.is_watching() { CLOCK_KEYS } else { &[] };
        let (title, all) = match touch::is_used(ui) {
            true if self.is_watching() => ("Gestures", SHARED_GESTURES.to_vec()),
            true => ("Gestures", [G::GESTURES, SHARED_GESTURES].concat()),
            false => ("Keys and mouse", [own, clock, SHARED_KEYS].concat()),
        };
        heading(ui, title);
        ui.spacing_mut().interact_size.y = 16.0;
        for (name, keys) in all.into_iter().filter(|it| !hud::is_reserved(it.1)) {
            let keys = RichText::new(labels::local_keys(ui.ctx(), keys)).color(theme::GOLD);
            egui::Sides::new().show(ui, |ui| ui.label(name), |ui| ui.label(keys));
        }
        self.back_button(ui);
        None
    }

    pub(super) fn back_button(&mut self, ui: &mut Ui) {
        ui.add_space(8.0);
        if hud::keyed_button(ui, "Back", Key::Backspace) {
            self.open_menu();
        }
    }
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(theme::title(text, 22.0)).truncate());
    ui.add_space(6.0);
}

pub(super) fn leave_button(ui: &mut Ui) -> Option<SessionEvent> {
    hud::keyed_button(ui, "Leave the game", Key::F5).then_some(SessionEvent::Exit(Exit::Leave))
}
