//! What a session needs to know of a walk: its keys, when it saves itself, and how it ends.

use crate::app::play::session::{Ending, SessionGame};
use crate::dungeon::Dungeon;
use crate::game::walk::Walk;
use crate::game::{Game, Outcome};
use crate::publish::Bundle;

/// A shorter walk, with no key, no rules and on one level, is only a look round, and leaves no autosave.
const AUTOSAVE_STEPS: u64 = 300;

impl SessionGame for Walk {
    const KEYS: &[(&str, &str)] = &[
        ("Walk, open, take, read, talk", "Click, or the arrow keys"),
        ("Go on with what is said", "Click, Enter or Space"),
        ("Answer", "Click, or 1 to 9"),
        ("Climb a ladder, or fly up and down", "Page Up, Page Down"),
        ("Send the flyer, or call it back", "F"),
        ("Look around", "Middle-drag, or Space-drag"),
    ];
    const GESTURES: &[(&str, &str)] = &[
        ("Walk, open, take, read, talk", "Tap"),
        ("See the way, and what is there", "Hold"),
        ("Go on with what is said, or answer", "Tap"),
    ];
    const IS_REAL_TIME: bool = true;
    const IS_CASUAL: bool = true;

    fn level(&self) -> &Dungeon {
        self.dungeon()
    }

    fn deserves_autosave(&self) -> bool {
        let has_got_far = self.steps() >= AUTOSAVE_STEPS || self.levels_visited() > 1;
        has_got_far || self.is_adventure() || !self.keys().is_empty()
    }

    fn progress(&self) -> String {
        "walk".to_owned()
    }

    fn ending(&self, _: Option<&Bundle>) -> Ending {
        let verdict = match self.outcome() {
            Some(Outcome::Won) => "The adventure is complete.",
            _ if has_fallen(self) => "You have fallen.",
            _ => "The adventure ends here.",
        };
        let goals = self.goals();
        let done = goals.iter().filter(|it| it.is_done).count();
        let stats = [
            (!goals.is_empty()).then(|| ("Goals", format!("{done} of {}", goals.len()))),
            (self.levels_visited() > 1).then(|| ("Levels", self.levels_visited().to_string())),
            Some(("Steps", self.steps().to_string())),
        ];
        let stats = stats.into_iter().flatten().collect();
        Ending { verdict: verdict.to_owned(), stats, ..Ending::default() }
    }
}

pub(super) fn has_fallen(walk: &Walk) -> bool {
    walk.health().is_some_and(|health| health.left == 0)
}
