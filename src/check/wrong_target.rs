//! A rule, a dialogue or a goal that names the wrong sort of thing, as one that opens a table does.

use rustc_hash::FxHashSet;

use super::rule_sites::RuleSites;
use super::{Findings, Subject};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let (sites, mut seen) = (RuleSites::new(subject), FxHashSet::default());
    for (owner, clause) in subject.dungeon.clauses() {
        let Some((_, name)) = clause.name().filter(|it| it.0.is_on_map()) else { continue };
        let (Some(thing), needs) = (sites.things.get(name), clause.requirement()) else { continue };
        if !needs.is_met_by_thing(subject.dungeon, thing) && seen.insert((owner, name)) {
            let noun = thing.element(subject.dungeon).map_or("area".into(), |it| subject.noun(it));
            let title = sites.title(owner);
            let message = format_args!(
                "{title} needs {needs}, but {name:?} is this {noun}. Choose another, or change \
                 that part."
            );
            findings.error(thing.cell(subject.dungeon).unwrap_or_default(), message);
        }
    }
}
