//! What the editor does for the title screen. It has the files, the settings and the dialogs, and
//! its document stays open behind that screen.

use super::EditorScreen;
use crate::app::Request;
use crate::app::play::PlayScreen;
use crate::app::title::{Belongings, Choice, Source};
use crate::dungeon::Dungeon;
use crate::format;
use crate::generate::{Recipe, Style};
use crate::grid::Size;
use crate::random::fresh_seed;

const RANDOM_STYLES: [Style; 3] = [Style::Rooms, Style::Rooms, Style::Caves];

impl EditorScreen {
    pub fn belongings(&self) -> Belongings<'_> {
        Belongings { settings: &self.settings, shelf: &self.shelf, is_asking: self.has_dialog() }
    }

    pub fn document_name(&self) -> String {
        self.files.name(&self.editor)
    }

    /// Draws the dialogs and notices over the title screen, and does what was chosen there.
    pub fn serve_title(&mut self, choice: Option<Choice>) -> Option<Request> {
        self.show_files();
        match choice {
            None => return self.request.take(),
            Some(Choice::Design) => self.request = Some(Request::Edit),
            Some(Choice::File(action)) => self.file_action(action),
            Some(Choice::Play(Source::Shipped(shipped))) => {
                self.play_other(&shipped.dungeon(), None)
            }
            Some(Choice::Play(Source::File(path))) => match format::read(&path) {
                Ok(loaded) => self.play_other(&loaded.dungeon, Some(path)),
                Err(error) => self.notices.error("It could not be opened", error),
            },
            Some(Choice::Campaign) => self.play_shipped_campaign(),
            Some(Choice::RandomWalk) => self.play_other(&random_dungeon(), None),
            Some(Choice::Settings) => self.shows_settings = true,
        }
        self.ctx.request_repaint();
        self.request.take()
    }

    fn play_other(&mut self, dungeon: &Dungeon, file: Option<std::path::PathBuf>) {
        match PlayScreen::new(dungeon, dungeon.mode(), file, 0, self.shelf.clone()) {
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
