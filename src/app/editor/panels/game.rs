//! The game that the dungeon is for: the pages on which it is designed, and its playtest.

use egui::Ui;
use egui_phosphor::regular as icon;

use super::playtest::Playtests;
use super::{Desk, defense, form, quest};
use crate::app::editor::analysis::Marks;
use crate::dungeon::Mode;
use crate::edit::{Command, DetailEdit, Editor};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Towers,
    Waves,
    Pieces,
    Goals,
    Texts,
    Playtest,
}

fn pages(mode: Mode) -> &'static [(Page, &'static str)] {
    match mode {
        Mode::Defense => {
            &[(Page::Towers, "Towers"), (Page::Waves, "Waves"), (Page::Playtest, "Playtest")]
        }
        Mode::Quest => &[
            (Page::Pieces, "Pieces"),
            (Page::Goals, "Goals"),
            (Page::Texts, "Texts"),
            (Page::Playtest, "Playtest"),
        ],
        Mode::Walk => &[],
    }
}

#[derive(Default)]
pub(super) struct GamePanel {
    page: Page,
    wave: usize,
    pub playtests: Playtests,
}

impl GamePanel {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        mode_row(ui, desk);
        defense::first_route::show(ui, desk);
        let Some(page) = self.page(desk.editor) else {
            let text = "Choose Defense or Quest to design a game here, and to let a bot test it.";
            return form::nothing(ui, icon::SWORD, text);
        };
        ui.separator();
        self.page = form::choice(ui, page, pages(desk.editor.dungeon().mode())).unwrap_or(page);
        match self.page {
            Page::Towers => defense::towers::show(ui, desk),
            Page::Waves => defense::waves::show(ui, desk, &mut self.wave),
            Page::Pieces => quest::pieces::show(ui, desk),
            Page::Goals => quest::goals::show(ui, desk),
            Page::Texts => quest::texts::show(ui, desk),
            Page::Playtest => {
                if let Some(wave) = self.playtests.show(ui, desk) {
                    (self.page, self.wave) = (Page::Waves, wave);
                }
            }
        }
    }

    /// Adds what belongs on the map. `is_shown` is whether this panel is in sight.
    pub fn mark(&self, marks: &mut Marks, editor: &Editor, is_shown: bool) {
        let page = self.page(editor).filter(|_| is_shown);
        let is_siting = page != Some(Page::Playtest) && defense::towers::is_siting(editor);
        if page == Some(Page::Towers) || is_siting {
            defense::towers::mark_sites(marks, editor);
        }
        if editor.dungeon().mode() == Mode::Quest {
            quest::mark(marks, editor);
        }
        if page == Some(Page::Playtest) {
            self.playtests.mark(marks);
        }
    }

    /// The chosen page, or the first if the dungeon's game has none such.
    fn page(&self, editor: &Editor) -> Option<Page> {
        let pages = || pages(editor.dungeon().mode()).iter().map(|&(page, _)| page);
        pages().find(|&page| page == self.page).or(pages().next())
    }
}

pub(super) fn mode_row(ui: &mut Ui, desk: &mut Desk) {
    let mode = desk.editor.dungeon().mode();
    if let Some(mode) = form::row(ui, "Game", |ui| form::choice(ui, mode, &form::MODES)) {
        desk.run(Command::Details(DetailEdit::Mode(mode)));
    }
}
