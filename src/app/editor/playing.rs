//! From the editor into a game, and back.

use std::path::{Path, PathBuf};

use super::EditorScreen;
use crate::app::Request;
use crate::app::play::{PlayScreen, Purpose};
use crate::file::FileError;

const TROUBLE: &str = "It can't be played yet";

impl EditorScreen {
    /// Starts a test play of the dungeon.
    pub(super) fn play(&mut self) {
        self.play_for(Purpose::Test);
    }

    /// Starts the dungeon's game, or says why it can't be played.
    pub(super) fn play_for(&mut self, purpose: Purpose) {
        let (dungeon, file) = (self.editor.dungeon(), self.files.path().map(ToOwned::to_owned));
        let turns = self.viewport.camera.turns();
        self.notices.withdraw(TROUBLE);
        match PlayScreen::new(dungeon, dungeon.mode(), file, turns, self.saves.for_purpose(purpose))
        {
            Ok(game) => self.request = Some(Request::Play(game)),
            Err(cause) => {
                self.notices.error(TROUBLE, cause);
                self.unplayable = Some(self.editor.history().revision());
            }
        }
    }

    /// The reason why it can't be played may not hold after an edit.
    pub(super) fn withdraw_stale_trouble(&mut self) {
        let now = self.editor.history().revision();
        if self.unplayable.take_if(|then| *then != now).is_some() {
            self.notices.withdraw(TROUBLE);
        }
    }

    pub(super) fn play_shipped_campaign(&mut self) {
        match PlayScreen::shipped_campaign(self.saves.clone()) {
            Ok(game) => self.request = Some(Request::Play(game)),
            Err(cause) => self.notices.error("It can't be played", cause),
        }
    }

    /// Starts a campaign, resumes a save or shows a replay. The open document stays as it is.
    pub(super) fn open_record(&mut self, path: &Path) {
        self.open_record_for(path, Purpose::Real);
    }

    /// Starts a test play of the campaign at `path`.
    pub(super) fn test_campaign(&mut self, path: &Path) {
        self.open_record_for(path, Purpose::Test);
    }

    fn open_record_for(&mut self, path: &Path, purpose: Purpose) {
        match PlayScreen::open(path, self.saves.for_purpose(purpose)) {
            Ok(game) => self.request = Some(Request::Play(game)),
            Err(error) => self.notices.error("It could not be opened", error),
        }
    }

    /// Says what became of the game that the player has just left.
    pub fn game_left(&mut self, kept: Result<Option<PathBuf>, FileError>, is_at_title: bool) {
        match kept {
            Ok(None) => {}
            Ok(Some(path))
                if is_at_title && self.saves.newest_save().is_some_and(|it| it.path == path) =>
            {
                self.notices.toast("The game is kept under Continue")
            }
            Ok(Some(_)) => self.notices.toast("The game is kept in File › Saved games"),
            Err(error) => self.notices.error("The unfinished game was not saved", error),
        }
    }
}
