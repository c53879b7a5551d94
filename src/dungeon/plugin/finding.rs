//! One thing that a lint has found, and the list that a lint adds to.

use std::fmt;

use derive_more::Display;

use super::Play;
use crate::grid::Cell;

/// The most findings that one lint lists. The last of them then says how many more there are.
pub(crate) const MAX_FINDINGS_PER_LINT: usize = 500;

/// How much a finding matters. The more serious sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Something can't work as it was made to.
    Error,
    /// Something is probably a slip, but may be meant.
    Warning,
}

/// Something wrong with a dungeon.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
#[display("{severity} at {cell}: {message} [{lint}]")]
pub struct Finding {
    severity: Severity,
    lint: &'static str,
    cell: Cell,
    message: String,
    play: Option<Play>,
}

impl Finding {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The name of the lint that found it, such as `broken-route`.
    pub fn lint(&self) -> &'static str {
        self.lint
    }

    /// Where to look. What has no place on the map, such as a broken pack, is at (0, 0).
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// What is wrong, and what to do.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The steps that lead to it, for a dead end or a loop of rules in a walk.
    pub fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }
}

/// What one lint has found so far.
pub(crate) struct Findings {
    lint: &'static str,
    listed: Vec<Finding>,
    unlisted: usize,
}

impl Findings {
    pub fn error(&mut self, cell: Cell, message: impl fmt::Display) {
        self.add(Severity::Error, cell, message, None);
    }

    pub fn warning(&mut self, cell: Cell, message: impl fmt::Display) {
        self.add(Severity::Warning, cell, message, None);
    }

    pub fn warning_with(&mut self, cell: Cell, message: impl fmt::Display, play: &Play) {
        self.add(Severity::Warning, cell, message, Some(play));
    }

    pub fn add(
        &mut self,
        severity: Severity,
        cell: Cell,
        message: impl fmt::Display,
        play: Option<&Play>,
    ) {
        let finding = || Finding {
            severity,
            lint: self.lint,
            cell,
            message: message.to_string(),
            play: play.cloned(),
        };
        if self.listed.len() < MAX_FINDINGS_PER_LINT {
            self.listed.push(finding());
            return;
        }
        self.unlisted += 1;
        // However many warnings came first, an error must show.
        if let Some(last) = self.listed.last_mut().filter(|last| severity < last.severity) {
            *last = finding();
        }
    }

    fn finish(mut self) -> Vec<Finding> {
        if let Some(last) = self.listed.last_mut().filter(|_| self.unlisted > 0) {
            last.message += &format!(" There are {} more like this.", self.unlisted);
        }
        self.listed
    }
}

/// What all lints have found so far.
#[derive(Default)]
pub(crate) struct LintReport(Vec<Findings>);

impl LintReport {
    /// The findings of the lint called `name`. Lints are listed in the order of their first call.
    pub fn lint(&mut self, name: &'static str) -> &mut Findings {
        let index = self.0.iter().position(|it| it.lint == name).unwrap_or_else(|| {
            self.0.push(Findings { lint: name, listed: Vec::new(), unlisted: 0 });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    /// Every finding, errors first.
    pub fn finish(self) -> Vec<Finding> {
        let mut all = Vec::from_iter(self.0.into_iter().flat_map(Findings::finish));
        all.sort_by_key(Finding::severity);
        all
    }
}
