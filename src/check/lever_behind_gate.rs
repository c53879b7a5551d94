//! A door that only rules open, from somewhere that can't be reached before it.

use super::{Findings, Subject};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for missed in &subject.exploration.missed_levers {
        let noun = |id| subject.grid.element(id).map(|it| subject.noun(it)).unwrap_or_default();
        let (lever, gate) = (missed.lever, missed.gate);
        let message = format_args!(
            "This {} opens the {} at {}, but can't be reached before it. Move it to where the \
             player can already go.",
            noun(lever),
            noun(gate),
            gate.cell
        );
        findings.warning(lever.cell, message);
    }
}
