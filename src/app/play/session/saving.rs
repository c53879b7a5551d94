//! What a session saves, when, and under which name.

use std::path::{Path, PathBuf};

use super::{Autosaving, ParentGame, Session, SessionGame};
use crate::app::file_names::file_name;
use crate::app::saves::{PendingSave, Purpose, SaveLabel};
use crate::file::FileError;
use crate::game::{Outcome, RecordKind};

impl<G: SessionGame> Session<G> {
    /// Whether it is a replay or over. A win within a [`ParentGame`] counts until that has been saved,
    /// and a defeat leaves its checkpoint.
    pub(super) fn has_nothing_to_keep(&self) -> bool {
        let counts = |outcome| outcome == Outcome::Won && self.parent.is_some();
        let is_over = self.game().outcome().is_some_and(|it| !counts(it));
        self.is_watching() || is_over && self.fallback().is_none()
    }

    /// For when a save of the [`ParentGame`] holds all that has happened.
    pub fn mark_saved(&mut self) {
        self.autosave.discard();
    }

    fn pending_autosave(&self) -> Option<PendingSave> {
        let is_trial = G::IS_CASUAL && self.store.purpose == Purpose::Test;
        let is_worth_it = self.game().deserves_autosave() || self.store.is_published();
        (is_worth_it && !is_trial).then(|| self.unfinished())?
    }

    fn unfinished(&self) -> Option<PendingSave> {
        let recording = self.recording().filter(|_| !self.has_nothing_to_keep())?;
        let recording = self.fallback().unwrap_or(recording).clone();
        let label = self.label(recording.game());
        let save = self.parent.as_ref().map(|parent| parent.save.clone());
        let write = move |path: &Path| match save {
            Some(save_parent) => save_parent(&recording, path),
            None => recording.save(path),
        };
        Some(PendingSave { label, write: Box::new(write) })
    }

    /// Writes a save, or of a game that is over a replay.
    pub(super) fn save(&mut self) {
        let Some(game) = self.unfinished().filter(|_| self.takes_commands()) else {
            return self.save_replay();
        };
        let written = self.store.add(game, RecordKind::Save).inspect(|_| self.mark_saved());
        self.report(written);
    }

    pub(super) fn save_replay(&mut self) {
        let (label, replay) = (self.label(self.game()), self.replay());
        let write = Box::new(move |path: &Path| replay.save(path));
        self.report(self.store.add(PendingSave { label, write }, RecordKind::Replay));
    }

    fn report(&mut self, written: Result<PathBuf, FileError>) {
        match written {
            Ok(path) => self.notices.toast(format_args!("Saved as {}", file_name(&path))),
            Err(error) => self.notices.error("It was not saved", error),
        }
    }

    fn label(&self, game: &G) -> SaveLabel {
        let progress = match game.outcome() {
            _ if self.is_watching() => String::new(),
            Some(outcome) => outcome.to_string(),
            None => game.progress(),
        };
        match &self.parent {
            Some(ParentGame { name, stage, .. }) => {
                SaveLabel { dungeon: name.clone(), progress: format!("{stage} {progress}") }
            }
            None => SaveLabel { dungeon: game.origin().0.name().to_owned(), progress },
        }
    }
}

impl<G: SessionGame> Autosaving for Session<G> {
    fn autosave(&mut self) {
        if let Some(game) = self.pending_autosave() {
            self.autosave.update(&self.store, game, &mut self.notices);
        }
    }

    fn save_on_exit(&mut self) -> Result<Option<PathBuf>, FileError> {
        self.pending_autosave().map_or(Ok(None), |game| self.autosave.finish(&self.store, game))
    }

    fn allows_loss(&mut self, error: &FileError) -> bool {
        self.is_paused |= G::CAN_PAUSE;
        self.autosave.allows_loss(error, &mut self.notices)
    }
}
