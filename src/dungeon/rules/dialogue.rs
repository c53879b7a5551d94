//! Dialogue: lines, and the choices that lead between them.

use serde::{Deserialize, Serialize};

use super::{Action, Condition};
use crate::file::is_default;

/// A conversation, which [`Action::Talk`] begins at its first line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Dialogue {
    /// What rules call it.
    pub name: String,
    /// Who speaks the lines that name no speaker.
    #[serde(skip_serializing_if = "is_default")]
    pub speaker: String,
    /// The kind that is shown beside that speaker's lines. Without one, it is the figure spoken to.
    #[serde(skip_serializing_if = "is_default")]
    pub portrait: String,
    /// Its lines, in order.
    pub lines: Vec<Line>,
}

/// What is said at one time. A line whose conditions don't hold is passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Line {
    /// The name by which choices and other lines lead here.
    #[serde(skip_serializing_if = "is_default")]
    pub label: String,
    /// Who says it, if not the dialogue's speaker.
    #[serde(skip_serializing_if = "is_default")]
    pub speaker: String,
    /// The kind that is shown beside it, if not the dialogue's.
    #[serde(skip_serializing_if = "is_default")]
    pub portrait: String,
    /// What must all hold for it to be said.
    #[serde(skip_serializing_if = "is_default")]
    pub only_if: Vec<Condition>,
    /// What is said.
    pub text: String,
    /// What is done as it is said.
    #[serde(skip_serializing_if = "is_default")]
    pub then: Vec<Action>,
    /// The player's answers.
    #[serde(skip_serializing_if = "is_default")]
    pub choices: Vec<Choice>,
    /// What follows when no choice is on offer.
    #[serde(skip_serializing_if = "is_default")]
    pub next: Next,
}

/// An answer that the player can give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Choice {
    /// What it says.
    pub text: String,
    /// What must all hold for it to be offered.
    #[serde(skip_serializing_if = "is_default")]
    pub only_if: Vec<Condition>,
    /// What is done when it is chosen.
    #[serde(skip_serializing_if = "is_default")]
    pub then: Vec<Action>,
    /// What follows. If a file leaves it out, the conversation ends.
    #[serde(skip_serializing_if = "Next::is_end")]
    pub next: Next,
}

/// Where a conversation goes on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Next {
    /// At the line below, or nowhere after the last.
    #[default]
    Below,
    /// At the line with this label.
    Line(String),
    /// Nowhere.
    End,
}

impl Next {
    fn is_end(&self) -> bool {
        *self == Self::End
    }
}

impl Default for Choice {
    fn default() -> Self {
        Self { text: String::new(), only_if: Vec::new(), then: Vec::new(), next: Next::End }
    }
}

impl Dialogue {
    /// A dialogue of `lines`, with no speaker.
    pub fn new(name: impl Into<String>, lines: Vec<Line>) -> Self {
        Self { name: name.into(), lines, ..Self::default() }
    }

    /// The actions of its lines and their choices.
    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> {
        let lines = self.lines.iter();
        lines.flat_map(|it| it.then.iter().chain(it.choices.iter().flat_map(|it| &it.then)))
    }

    /// The line that `next` leads to from the one at `from`. Past the last, the conversation ends.
    pub(crate) fn follow(&self, from: usize, next: &Next) -> usize {
        let found = match next {
            Next::Below => Some(from + 1),
            Next::Line(label) => self.lines.iter().position(|line| line.label == *label),
            Next::End => None,
        };
        found.unwrap_or(self.lines.len())
    }
}

impl Line {
    /// A line that is always said, and has no choices.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Choice {
    /// A choice that is always offered, and ends the conversation.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
