//! A ladder with nowhere to stand at its top.

use super::{Findings, Subject, obstacles};
use crate::grid::{Part, Trait};
use crate::path::{Mover, can_stand};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let elements = subject.ways_up.iter().flat_map(|&cell| subject.grid.elements_at(cell));
    for (place, ladder) in
        elements.filter(|(_, it)| it.has(Trait::Ladder) && it.part() == Part::ANCHOR)
    {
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
