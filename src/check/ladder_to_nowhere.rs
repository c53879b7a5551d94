//! A ladder with nowhere to stand at its top.

use super::{Findings, Subject, obstacles};
use crate::grid::Trait;
use crate::path::{Mover, can_stand};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for (place, ladder) in subject.grid.find(Trait::Ladder) {
        let top = place.cell.above();
        if !can_stand(subject.grid, &Mover::Walker, top) {
            let (noun, cause) = (subject.noun(ladder), obstacles::cause(subject, top));
            let message = format_args!(
                "Nobody can stand at the top of this {noun}{cause}. Give it clear floor on level {}.",
                top.level
            );
            findings.warning(place.cell, message);
        }
    }
}
