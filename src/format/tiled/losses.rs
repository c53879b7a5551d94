//! What an import leaves out.

use std::collections::BTreeMap;

use crate::format::Warning;

/// How many of each thing were dropped, and why.
#[derive(Default)]
pub struct Losses(BTreeMap<(&'static str, &'static str), usize>);

impl Losses {
    pub fn add(&mut self, count: usize, thing: &'static str, reason: &'static str) {
        *self.0.entry((thing, reason)).or_default() += count;
    }

    pub fn into_warnings(self) -> impl Iterator<Item = Warning> {
        let warn = |((thing, reason), count)| Warning::counted("dropped", count, thing, reason);
        self.0.into_iter().filter_map(warn)
    }
}
