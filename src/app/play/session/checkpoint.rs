//! A moment of a long game to go back to after a defeat. Until then, it is what an autosave holds.

use super::{Run, Session, SessionGame};
use crate::game::{Outcome, Recording};

impl<G: SessionGame> Session<G> {
    pub fn set_checkpoint(&mut self) {
        self.checkpoint = self.recording().cloned();
    }

    /// The checkpoint, if the game has been lost since.
    pub(super) fn fallback(&self) -> Option<&Recording<G>> {
        self.checkpoint.as_ref().filter(|_| self.game().outcome() == Some(Outcome::Lost))
    }

    pub(super) fn return_to_checkpoint(&mut self) {
        let Some(recording) = self.fallback().cloned() else { return };
        self.run = Run::Playing(recording);
        (self.ending, self.page, self.has_jumped) = (None, None, true);
        self.autosave.mark_changed();
    }
}
