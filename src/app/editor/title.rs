//! What the editor does for the title screen. It has the files, the settings and the dialogs, and
//! its document stays open behind that screen.

use std::path::PathBuf;

use super::EditorScreen;
use crate::app::Request;
use crate::app::document::FileAction;
use crate::app::play::{PlayScreen, Purpose};
use crate::app::title::{Belongings, Choice, Source};
use crate::dungeon::Dungeon;
use crate::format;
use crate::generate::{Recipe, Style};
use crate::grid::Size;
use crate::random::fresh_seed;

const UNOPENED: &str = "could not be opened";
const RANDOM_STYLES: [Style; 3] = [Style::Rooms, Style::Rooms, Style::Caves];

impl EditorScreen {
    pub fn belongings(&self) -> Belongings<'_> {
        Belongings { settings: &self.settings, saves: &self.saves, is_asking: self.has_dialog() }
    }

    /// The open document's name, and whether it is unsaved.
    pub fn document(&self) -> String {
        let state = if self.editor.history().is_unsaved() { ", which is unsaved" } else { "" };
        self.files.name(&self.editor) + state
    }

    /// Draws the dialogs and notices over the title screen, and does what was chosen there.
    pub fn serve_title(&mut self, choice: Option<Choice>) -> Option<Request> {
        self.show_files();
        if choice.is_some() {
            self.notices.withdraw(UNOPENED);
        }
        let is_open = |path: &PathBuf| self.files.path() == Some(path);
        match choice {
            None => return self.request.take(),
            // The editor's copy may be ahead of the file.
            Some(Choice::File(FileAction::OpenPath(path))) if is_open(&path) => {
                self.request = Some(Request::Edit)
            }
            Some(Choice::Play(Source::File(path))) if is_open(&path) => {
                self.play_for(Purpose::Real)
            }
            Some(Choice::Design) => self.request = Some(Request::Edit),
            Some(Choice::File(action)) => self.file_action(action),
            Some(Choice::Play(Source::Shipped(shipped))) => {
                self.play_other(&shipped.dungeon(), None)
            }
            Some(Choice::Play(Source::File(path))) => match format::read(&path) {
                Ok(loaded) => self.play_other(&loaded.dungeon, Some(path)),
                Err(error) => self.notices.error(format_args!("It {UNOPENED}"), error),
            },
            Some(Choice::Campaign) => self.play_shipped_campaign(),
            Some(Choice::RandomWalk) => self.play_other(&random_dungeon(), None),
            Some(Choice::Settings) => self.shows_settings = true,
        }
        self.ctx.request_repaint();
        self.request.take()
    }

    fn play_other(&mut self, dungeon: &Dungeon, file: Option<PathBuf>) {
        match PlayScreen::new(dungeon, dungeon.mode(), file, 0, self.saves.clone()) {
            Ok(game) => self.request = Some(Request::Play(game)),
            Err(cause) => self.notices.error("It can't be played", cause),
        }
    }
}

fn random_dungeon() -> Dungeon {
    let (seed, size) = (fresh_seed(), Size::new(44, 36).expect("it is small"));
    let style = RANDOM_STYLES[seed as usize % RANDOM_STYLES.len()];
    Recipe::new(style, seed).generate(size).expect("it is large enough")
}
