//! Saved games and replays, for any [`Game`]. A [`Recording`] is a game that remembers how it was
//! played; a save is its snapshot, and a [`Replay`] is its seed and commands.

mod playthrough;
mod replay;
mod stored;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use playthrough::Playthrough;
pub use replay::{Playback, Replay};
pub(super) use stored::{Contents, dungeon_of, read_record, write_record};
pub use stored::{RecordKind, identify, identify_text};

use super::playtest::verdict;
use super::rules::RestoreError;
use super::{Game, Outcome, Player};
use crate::file::FileError;
use crate::world::TICKS_PER_SECOND;

const TICKS_PER_CHECKPOINT: u64 = TICKS_PER_SECOND as u64;

/// How a game was played. A release freezes this shape.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Log<C> {
    /// The version of the rules that the game began under.
    rules: u32,
    /// Each command, after the tick that it followed.
    commands: Vec<(u64, C)>,
    /// The low bits of the state's hash after each second, before that tick's commands.
    checkpoints: Vec<u32>,
    /// The tick and the state's hash when it was written down.
    end: (u64, u64),
}

/// A game in play, with all that is needed to save it or to replay it.
#[derive(Clone, Debug)]
pub struct Recording<G: Game> {
    game: G,
    log: Log<G::Command>,
}

impl<G: Game> Recording<G> {
    /// Starts recording `game`, which must be new.
    pub fn new(game: G) -> Self {
        let log =
            Log { rules: G::RULES, commands: Vec::new(), checkpoints: Vec::new(), end: (0, 0) };
        Self { game, log }
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// [`Game::apply`]. A command that is refused is not recorded.
    pub fn apply(&mut self, command: G::Command) -> Result<Vec<G::Event>, G::Refusal> {
        let events = self.game.apply(command.clone())?;
        self.log.commands.push((self.game.ticks(), command));
        Ok(events)
    }

    pub fn tick(&mut self) -> Vec<G::Event> {
        let (before, events) = (self.game.ticks(), self.game.tick());
        if self.game.ticks() > before && self.game.ticks().is_multiple_of(TICKS_PER_CHECKPOINT) {
            self.log.checkpoints.push(self.game.state_hash() as u32);
        }
        events
    }

    /// [`play_out`](super::play_out), recorded.
    pub fn play_out(&mut self, player: &mut impl Player<G>) -> Outcome {
        loop {
            if let Some(outcome) = verdict(&self.game) {
                return outcome;
            }
            while player.command(&self.game).is_some_and(|command| self.apply(command).is_ok()) {}
            self.tick();
        }
    }

    /// Writes a saved game, or leaves an earlier file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.contents().write(path.as_ref())
    }

    /// What a save holds, for a file that holds more.
    pub(super) fn contents(&self) -> Contents<G> {
        Contents::of(&self.game, self.closed_log(), Some(self.game.snapshot().clone()))
    }

    /// The game that [`contents`](Self::contents) stood for, which came from `path`.
    pub(super) fn of(contents: Contents<G>, path: &Path) -> Result<Self, RestoreError> {
        contents.restore(path, RecordKind::Save).map(|(game, log)| Self { game, log })
    }

    /// Reads a saved game, to go on from the tick at which it was saved.
    pub fn resume(path: impl AsRef<Path>) -> Result<Self, FileError> {
        read_record(path.as_ref(), RecordKind::Save, G::MODE, |it| Self::of(it, path.as_ref()))
    }

    /// The game from its start until now.
    pub fn replay(&self) -> Replay<G> {
        let (dungeon, config, seed) = self.game.origin();
        let start = G::restore(dungeon, config.clone(), seed, None);
        Replay { start: start.expect("the game has started once before"), log: self.closed_log() }
    }

    fn closed_log(&self) -> Log<G::Command> {
        Log { end: (self.game.ticks(), self.game.state_hash()), ..self.log.clone() }
    }
}
