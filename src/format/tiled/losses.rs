//! What is left out of an export of ours that was changed in ways that mean nothing here.

use std::collections::BTreeMap;

use crate::format::Warning;

const VERB: &str = "dropped";

/// How many of each thing were dropped, and why.
#[derive(Default)]
pub struct Losses(BTreeMap<(&'static str, &'static str), usize>);

impl Losses {
    pub fn add(&mut self, count: usize, thing: &'static str, reason: &'static str) {
        *self.0.entry((thing, reason)).or_default() += count;
    }

    /// Whether `warning` is one of [`Self::into_warnings`].
    pub fn is_told_by(warning: &Warning) -> bool {
        warning.to_string().starts_with(VERB)
    }

    pub fn into_warnings(self) -> impl Iterator<Item = Warning> {
        let warn = |((thing, reason), count)| Warning::counted(VERB, count, thing, reason);
        self.0.into_iter().filter_map(warn)
    }
}
