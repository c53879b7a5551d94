//! The save of the current game that nobody asks for. It is one file, kept up to date in the
//! background, so that little is lost when the program ends with no warning.

use std::path::PathBuf;
use std::thread::JoinHandle;

use crate::app::notice::Notices;
use crate::app::saves::{PendingSave, SaveStore};
use crate::file::FileError;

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
    writer: Option<JoinHandle<Result<PathBuf, FileError>>>,
}

impl GameAutosave {
    pub fn mark_changed(&mut self) {
        (self.is_unsaved, self.is_stale, self.is_warned) = (true, true, false);
    }

    /// Begins to write the game, if it has changed. A write that fails is tried again next time.
    pub fn update(&mut self, store: &SaveStore, game: PendingSave) {
        self.wait();
        if std::mem::take(&mut self.is_stale) {
            let (store, earlier) = (store.clone(), self.file.clone());
            self.writer = Some(std::thread::spawn(move || store.autosave(game, earlier)));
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
        self.file.iter().for_each(|file| _ = std::fs::remove_file(file));
        *self = Self::default();
    }

    /// Whether the player may leave a game that could not be saved: only when asking again.
    pub fn allows_loss(&mut self, error: &FileError, notices: &mut Notices) -> bool {
        let cause = format_args!("{error}\nTo go on without a save, do the same again.");
        notices.error("The game in hand was not saved", cause);
        std::mem::replace(&mut self.is_warned, true)
    }

    fn wait(&mut self) {
        match self.writer.take().map(JoinHandle::join) {
            Some(Ok(Ok(path))) => self.file = Some(path),
            Some(_) => self.is_stale = true,
            None => {}
        }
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
