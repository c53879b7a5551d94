//! A flag, an item, a counter or a timer that is waited for, and that nothing ever sets.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::rule_sites::RuleSites;
use super::{Findings, Subject};
use crate::dungeon::{Action, Clause, Named};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let dungeon = subject.dungeon;
    let mut known = FxHashSet::from_iter(dungeon.actions().filter_map(|action| match action {
        Action::Set(_) | Action::Give(_) | Action::StartTimer(..) | Action::Count(_, 1..) => {
            Clause::Then(action).name()
        }
        _ => None,
    }));
    let on_map = LazyCell::new(|| dungeon.carried_names());
    // Other levels share all but the timers.
    let is_alone = LazyCell::new(|| dungeon.linked_files().is_empty());
    let sites = LazyCell::new(|| RuleSites::new(subject));
    for (owner, clause) in dungeon.clauses().filter(|it| !matches!(it.1, Clause::Then(_))) {
        let Some((named, name)) = clause.name().filter(|it| !it.1.is_empty()) else { continue };
        let (noun, remedy) = match named {
            _ if known.contains(&(named, name)) => continue,
            Named::Timer => ("timer", "nothing starts it"),
            Named::Flag if *is_alone => ("flag", "nothing sets it"),
            Named::Counter if *is_alone => ("counter", "nothing adds to it"),
            Named::Item if *is_alone && !on_map.contains(name) => {
                ("item", "it is not in this dungeon, and nothing gives it")
            }
            _ => continue,
        };
        known.insert((named, name));
        let title = sites.title(owner);
        let message = format_args!(
            "{title} waits for the {noun} {name:?}, but {remedy}. Check the spelling, or add what is missing."
        );
        findings.warning(sites.cell(owner), message);
    }
}
