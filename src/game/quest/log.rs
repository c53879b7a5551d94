//! The log: what has happened, in words.

use serde::{Deserialize, Serialize};

use super::{ActorId, Event, Quest};
use crate::grid::Cell;

/// When the log has twice as many lines, all but this many go.
const KEPT_LINES: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LogEntry {
    pub round: u32,
    pub tone: Tone,
    pub text: String,
}

/// What sort of news a line is, to the heroes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    /// The designer's own words.
    Story,
}

impl Quest {
    pub(super) fn say(&mut self, tone: Tone, text: impl Into<String>) {
        if self.state.log.len() >= 2 * KEPT_LINES {
            self.state.log.drain(..KEPT_LINES);
        }
        let entry = LogEntry { round: self.state.round, tone, text: text.into() };
        self.state.log.push(entry.clone());
        self.events.push(Event::Logged(entry));
    }

    /// Logs a sentence that starts with the name of `who`.
    pub(super) fn say_of(&mut self, who: ActorId, tone: Tone, deed: impl AsRef<str>) {
        self.say(tone, format!("{} {}.", self.at(who).title(), deed.as_ref()));
    }

    /// Shows the designer's words, if there are any.
    pub(super) fn tell(&mut self, cell: Cell, text: &str) {
        if !text.trim().is_empty() {
            self.events.push(Event::Told { cell, text: text.to_owned() });
            self.say(Tone::Story, text);
        }
    }

    /// How the heroes take harm done to `who`.
    pub(super) fn tone_of_harm(&self, who: ActorId) -> Tone {
        if self.at(who).is_monster() { Tone::Good } else { Tone::Bad }
    }
}
