//! Wires: the rules that only join one thing on the map to another, and go when either does.

use super::{Action, Named, Rule, Trigger};
use crate::dungeon::Dungeon;

impl Named {
    /// Whether it is something on the map: an element or an area.
    pub(crate) fn is_on_map(self) -> bool {
        matches!(self, Self::Element | Self::Place)
    }
}

impl Trigger {
    /// The element or the area that it happens to.
    pub(crate) fn subject(&self) -> Option<&str> {
        let mut found = None;
        self.names(&mut |named, name| found = named.is_on_map().then_some(name.as_str()));
        found
    }
}

impl Action {
    /// The element or the area that it acts on.
    pub(crate) fn target(&self) -> Option<&str> {
        let mut found = None;
        self.names(&mut |named, name| found = named.is_on_map().then_some(name.as_str()));
        found
    }
}

impl Rule {
    /// Its subject and its target, if it does one thing to one target, always.
    pub(crate) fn wire_ends(&self) -> Option<[&str; 2]> {
        match &self.then[..] {
            [only] if self.only_if.is_empty() && !self.once => {
                Some([self.when.subject()?, only.target()?])
            }
            _ => None,
        }
    }

    /// Whether any part of it names the element or the area called `name`.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        let mut found = false;
        self.names(&mut |named, own| found |= named.is_on_map() && own == name);
        found
    }
}

impl Dungeon {
    /// Removes the wires with an end that `is_gone`, and returns how many. A rule that says more
    /// stays as it is, for the lints to point out.
    pub(crate) fn remove_wires(&mut self, is_gone: impl Fn(&str) -> bool) -> usize {
        let goes =
            |rule: &Rule| rule.wire_ends().is_some_and(|ends| ends.into_iter().any(&is_gone));
        let count = self.rules().iter().filter(|rule| goes(rule)).count();
        if count > 0 {
            self.rules_mut().retain(|rule| !goes(rule));
        }
        count
    }
}
