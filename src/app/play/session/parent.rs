//! A game that is part of something larger, as a quest is of a campaign.

use std::path::Path;
use std::sync::Arc;

use super::{Run, Session, SessionGame};
use crate::app::saves::SaveStore;
use crate::file::FileError;
use crate::game::{Game, Recording};

type Writer<G> = dyn Fn(&Recording<G>, &Path) -> Result<(), FileError> + Send + Sync;

/// What a game is part of. Saves hold all of it, and are named after it.
pub struct ParentGame<G: Game> {
    pub name: String,
    /// Which part the game is: "quest 2".
    pub stage: String,
    /// The text of the end screen's button that leads back to it.
    pub onward: &'static str,
    pub save: Arc<Writer<G>>,
}

impl<G: SessionGame> Session<G> {
    /// Plays on in `recording`, which is part of `parent`.
    pub fn within(parent: ParentGame<G>, recording: Recording<G>, store: SaveStore) -> Self {
        Self { parent: Some(parent), ..Self::of(Run::Playing(recording), store) }
    }

    /// The game that is being played, unless a replay is being watched.
    pub fn recording(&self) -> Option<&Recording<G>> {
        if let Run::Playing(recording) = &self.run { Some(recording) } else { None }
    }
}
