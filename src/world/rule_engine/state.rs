//! All that rules remember. Saves hold this, so a release freezes these shapes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Conversation, Fact, FactReader, Rulebook};
use crate::dungeon::Action;
use crate::file::is_default;
use crate::grid::Kind;
use crate::world::{ElementId, Keys, Level, LevelId};

/// It stays at its default in a game without rules or levers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RuleState {
    pub(super) flags: BTreeSet<String>,
    pub(super) counters: BTreeMap<String, u32>,
    pub(super) levels: BTreeMap<LevelId, LevelRules>,
    pub(super) conversation: Option<Conversation>,
    /// The element whose use began the conversation.
    pub(super) partner: Option<ElementId>,
}

/// The sets of elements hold those that are otherwise than they were designed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LevelRules {
    pub has_started: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub spent: BTreeSet<usize>,
    pub toggled: BTreeSet<ElementId>,
    pub shown_otherwise: BTreeSet<ElementId>,
    pub lit_otherwise: BTreeSet<ElementId>,
    /// The tick at which each timer runs out.
    pub timers: BTreeMap<String, u64>,
}

/// A line of dialogue, as a screen shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speech {
    /// It is empty for narration.
    pub speaker: String,
    pub portrait: Option<Kind>,
    pub text: String,
    /// With none, the answer is `None`.
    pub choices: Vec<OfferedChoice>,
}

/// A choice that the player has now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OfferedChoice {
    /// What to answer with, to choose it.
    pub answer: usize,
    pub text: String,
}

/// The facts of one level in a game, to read.
#[derive(Clone, Copy)]
pub(crate) struct FactView<'a> {
    book: &'a Rulebook,
    state: &'a RuleState,
    level: Option<&'a LevelRules>,
    keys: &'a Keys,
}

impl RuleState {
    pub fn view<'a>(&'a self, book: &'a Rulebook, level: LevelId, keys: &'a Keys) -> FactView<'a> {
        FactView { book, state: self, level: self.levels.get(&level), keys }
    }

    /// The tick at which a timer runs out, if it is running.
    pub fn timer(&self, level: LevelId, name: &str) -> Option<u64> {
        self.levels.get(&level)?.timers.get(name).copied()
    }

    pub fn is_talking(&self) -> bool {
        self.conversation.is_some()
    }

    /// Whether an element is not hidden, be it on the map or a figure that has been lifted off it.
    pub fn is_shown(&self, book: &Rulebook, level: LevelId, id: ElementId) -> bool {
        self.view(book, level, &Keys::default()).get(Fact::Shown(id))
    }

    /// Makes the elements of `level`, which is the one called `id`, as the rules have left them.
    pub fn apply(&self, book: &Rulebook, id: LevelId, level: &mut Level) {
        let own = self.levels.get(&id);
        for &lever in
            own.iter().flat_map(|it| &it.toggled).filter(|&&it| book.designed(it).is_none())
        {
            level.alter(lever, |it| it.clone().with_open(!it.is_open()));
        }
        book.elements().for_each(|(element, _)| self.apply_to(book, id, level, element));
    }

    /// Does that for one element, if the rules know of it.
    pub fn apply_to(&self, book: &Rulebook, level_id: LevelId, level: &mut Level, id: ElementId) {
        let Some(designed) = book.designed(id) else { return };
        let keys = Keys::default();
        let mut view = self.view(book, level_id, &keys);
        let is_open = view.get(Fact::Open(id));
        let doused = designed.properties().doused
            != view.level.is_some_and(|it| it.lit_otherwise.contains(&id));
        level.alter(id, |it| it.with_open(is_open).with_properties(|all| all.doused = doused));
        level.set_shown(id, view.get(Fact::Shown(id)));
    }

    /// Whether it can be that of a game which is now on the level of `book`.
    pub fn fits(&self, book: &Rulebook) -> bool {
        let has_line = |at: Conversation| {
            book.dialogues.get(at.dialogue).is_some_and(|it| at.line < it.lines.len())
        };
        self.conversation.is_none_or(has_line)
            && self.counters.values().all(|&count| count <= Action::MAX_COUNT)
    }
}

impl FactView<'_> {
    /// Whether the player may give this answer now.
    pub fn can_answer(mut self, choice: Option<usize>) -> bool {
        let (book, Some(at)) = (self.book, self.state.conversation) else { return false };
        self.accepts(book, &book.dialogues[at.dialogue].lines[at.line], choice)
    }

    /// The line that is waiting for an answer, on `level`.
    pub fn speech(mut self, level: &Level) -> Option<Speech> {
        let (book, at) = (self.book, self.state.conversation?);
        let dialogue = &book.dialogues[at.dialogue];
        let line = &dialogue.lines[at.line];
        let catalog = level.dungeon().catalog();
        let named = |kind: &String| (!kind.is_empty()).then(|| catalog.kind(kind));
        let partner = self.state.partner.and_then(|id| book.designed(id));
        let figure =
            partner.map(|it| it.kind().clone()).filter(|it| it.has(crate::grid::Trait::Figure));
        let (speaker, portrait) = match &line.speaker {
            other if !other.is_empty() && *other != dialogue.speaker => (other.clone(), None),
            _ if !dialogue.speaker.is_empty() => {
                (dialogue.speaker.clone(), named(&dialogue.portrait).or(figure))
            }
            _ => {
                let title = figure.as_ref().map(|it| catalog.title_of(it)).unwrap_or_default();
                (title, named(&dialogue.portrait).or(figure))
            }
        };
        let offered =
            line.choices.iter().enumerate().filter(|(_, it)| self.all_hold(book, &it.only_if));
        Some(Speech {
            choices: offered
                .map(|(answer, it)| OfferedChoice { answer, text: it.text.clone() })
                .collect(),
            speaker,
            portrait: named(&line.portrait).or(portrait),
            text: line.text.clone(),
        })
    }
}

impl FactReader for FactView<'_> {
    fn get(&mut self, fact: Fact) -> bool {
        let level = self.level;
        match fact {
            Fact::Flag(name) => self.state.flags.contains(name),
            Fact::Has(name) => self.keys.holds(name),
            Fact::Spent(rule) => level.is_some_and(|it| it.spent.contains(&rule)),
            Fact::Open(id) => {
                self.book.designed(id).is_some_and(|it| it.is_open())
                    != level.is_some_and(|it| it.toggled.contains(&id))
            }
            Fact::Shown(id) => {
                self.book.designed(id).is_some_and(|it| it.properties().starts_hidden)
                    == level.is_some_and(|it| it.shown_otherwise.contains(&id))
            }
        }
    }

    fn has_count(&mut self, counter: &str, least: u32) -> bool {
        self.state.counters.get(counter).copied().unwrap_or(0) >= least
    }
}
