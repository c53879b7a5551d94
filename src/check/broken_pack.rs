//! A pack, a picture or a kind that could not be loaded.

use super::{Findings, Subject};
use crate::grid::Cell;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for problem in subject.dungeon.catalog().problems() {
        let advice = "Mend it, or stop using it in this dungeon.";
        findings.error(Cell::default(), format_args!("{problem}. {advice}"));
    }
}
