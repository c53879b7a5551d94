//! The save of the current game that nobody asks for. It is one file, kept up to date in the
//! background, so that little is lost when the program ends with no warning.

use std::path::PathBuf;

use crate::app::notice::Notices;
use crate::app::saves::{PendingSave, SaveStore};
use crate::app::task::Task;
use crate::file::{FileError, user_data};

const FAILED: &str = "The game is not being saved";

/// Dropping it waits for a write that is under way, and leaves the file.
#[derive(Default)]
pub struct GameAutosave {
    /// Whether anything has happened since the game was saved, or last left.
    is_unsaved: bool,
    /// Whether anything has happened since the last write began.
    is_stale: bool,
    /// Whether the player has been told that the game, as it is now, could not be saved.
    is_warned: bool,
    file: Option<PathBuf>,
    writer: Option<Task<Result<PathBuf, FileError>>>,
    /// Whether the player has been told that the writes in the background fail.
    is_failing: bool,
}

impl GameAutosave {
    pub fn mark_changed(&mut self) {
        (self.is_unsaved, self.is_stale, self.is_warned) = (true, true, false);
    }

    /// Begins to write the game, if it has changed. A write that fails is tried again next time,
    /// and the player is told once, since a browser's tab can be closed with no question.
    pub fn update(&mut self, store: &SaveStore, game: PendingSave, notices: &mut Notices) {
        match self.wait() {
            Some(Err(error)) if !self.is_failing => {
                self.is_failing = true;
                notices.error(FAILED, error);
            }
            Some(Ok(())) if self.is_failing => {
                self.is_failing = false;
                notices.withdraw(FAILED);
            }
            _ => {}
        }
        if std::mem::take(&mut self.is_stale) {
            let (store, earlier) = (store.clone(), self.file.clone());
            self.writer = Some(Task::spawn(move || store.autosave(game, earlier)));
        }
    }

    /// Writes a game that is being left, if it has changed, and says where. That file stays.
    pub fn finish(
        &mut self,
        store: &SaveStore,
        game: PendingSave,
    ) -> Result<Option<PathBuf>, FileError> {
        self.wait();
        if !self.is_unsaved {
            return Ok(None);
        }
        let path = store.autosave(game, self.file.clone())?;
        *self = Self::default();
        Ok(Some(path))
    }

    /// Removes the file, since the game is over or has been saved.
    pub fn discard(&mut self) {
        self.wait();
        // One that stays only takes up room.
        self.file.iter().for_each(|file| _ = user_data::remove(file));
        *self = Self::default();
    }

    /// Whether the player may leave a game that could not be saved: only when asking again.
    pub fn allows_loss(&mut self, error: &FileError, notices: &mut Notices) -> bool {
        let cause = format_args!("{error}\nTo go on without a save, do the same again.");
        notices.error("The game in hand was not saved", cause);
        std::mem::replace(&mut self.is_warned, true)
    }

    /// Waits for the write that is under way, if one is, and says how it went.
    fn wait(&mut self) -> Option<Result<(), FileError>> {
        let written = self.writer.take()?.join();
        self.is_stale |= !matches!(written, Some(Ok(_)));
        Some(written?.map(|path| self.file = Some(path)))
    }
}

impl Drop for GameAutosave {
    fn drop(&mut self) {
        self.wait();
    }
}

/// A game or a campaign that saves itself.
pub trait Autosaving {
    /// Brings the autosave of an unfinished game up to date, in the background.
    fn autosave(&mut self);

    /// Saves a game that is being left unfinished, and says where.
    fn save_on_exit(&mut self) -> Result<Option<PathBuf>, FileError>;

    /// Whether the player may leave although saving failed. The first time, they are told of
    /// `error` instead, and the game waits for their answer.
    fn allows_loss(&mut self, error: &FileError) -> bool;

    /// Saves the game, and says whether it may be replaced.
    fn save_before_replacing(&mut self) -> bool {
        self.save_on_exit().err().is_none_or(|error| self.allows_loss(&error))
    }
}

/// Says when a running game is next to be saved.
#[derive(Default)]
pub struct AutosaveTimer {
    /// By egui's clock.
    last: f64,
}

impl AutosaveTimer {
    const SECONDS: f64 = 10.0;

    pub fn is_due(&mut self, ui: &egui::Ui) -> bool {
        let now = ui.input(|input| input.time);
        let is_due = now - self.last >= Self::SECONDS;
        self.last = if is_due { now } else { self.last };
        is_due
    }
}
