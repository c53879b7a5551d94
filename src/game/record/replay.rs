//! Playing a recorded game again, and noticing when it goes otherwise.

use std::path::Path;

use super::stored::{Contents, RecordKind, parse_record};
use super::{Log, TICKS_PER_CHECKPOINT};
use crate::file::{FileError, user_data};
use crate::game::Game;

/// A game's start, and what the player did at which tick.
#[derive(Clone, Debug)]
pub struct Replay<G: Game> {
    pub(super) start: G,
    pub(super) log: Log<G::Command>,
}

impl<G: Game> Replay<G> {
    /// Reads a replay. One made under other rules opens too, and may diverge.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_text(&user_data::read_text(path.as_ref())?, path.as_ref())
    }

    /// [`load`](Self::load), where `path` need not exist.
    pub fn from_text(text: &str, path: &Path) -> Result<Self, FileError> {
        let kind = RecordKind::Replay;
        let (start, log) =
            parse_record(text, path, kind, G::MODE, |it: Contents<G>| it.restore(path, kind))?;
        Ok(Self { start, log })
    }

    /// Writes it, or leaves an earlier file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        Contents::of(&self.start, self.log.clone(), None).write(path.as_ref())
    }

    /// The version of the rules that it was made under. [`Game::RULES`] is today's.
    pub fn rules(&self) -> u32 {
        self.log.rules
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.log.end.0
    }

    pub fn play(&self) -> Playback<G> {
        let (game, log) = (self.start.clone(), self.log.clone());
        Playback { game, log, applied: 0, is_over: false, divergence: None }
    }
}

#[derive(Clone, Debug)]
pub struct Playback<G: Game> {
    game: G,
    log: Log<G::Command>,
    applied: usize,
    is_over: bool,
    divergence: Option<u64>,
}

impl<G: Game> Playback<G> {
    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn into_game(self) -> G {
        self.game
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The first tick at which the game was seen to differ from the recorded one. States are
    /// compared once a second and at the end, and a refused command counts at once.
    pub fn divergence(&self) -> Option<u64> {
        self.divergence
    }

    /// What the player did next.
    pub fn next_command(&self) -> Option<&G::Command> {
        self.log.commands.get(self.applied).map(|(_, command)| command)
    }

    /// Does the commands that are due, and lets one tick pass unless the recording has run out.
    pub fn tick(&mut self) -> Vec<G::Event> {
        let (now, mut events) = (self.game.ticks(), Vec::new());
        while let Some((_, command)) = self.log.commands.get(self.applied).filter(|it| it.0 <= now)
        {
            self.applied += 1;
            match self.game.apply(command.clone()) {
                Ok(more) => events.extend(more),
                Err(_) => self.expect(false),
            }
        }
        if self.is_over {
            return events;
        }
        if now >= self.log.end.0 || self.game.outcome().is_some() {
            self.is_over = true;
            self.expect((now, self.game.state_hash()) == self.log.end);
            return events;
        }
        events.extend(self.game.tick());
        if (now + 1).is_multiple_of(TICKS_PER_CHECKPOINT)
            && let Some(&checkpoint) =
                self.log.checkpoints.get((now / TICKS_PER_CHECKPOINT) as usize)
        {
            self.expect(checkpoint == self.game.state_hash() as u32);
        }
        events
    }

    /// Plays on to the end of the recording, or to the longest that a game may last.
    pub fn finish(&mut self) {
        while !self.is_over && self.game.ticks() <= G::MOST_TICKS {
            self.tick();
        }
    }

    fn expect(&mut self, is_as_recorded: bool) {
        if !is_as_recorded {
            self.divergence.get_or_insert(self.game.ticks());
        }
    }
}
