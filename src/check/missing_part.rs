//! Something that covers several cells, but is no longer in all of them.

use super::{Findings, Subject};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let grid = subject.grid;
    grid.blocks().for_each(|(cell, block)| {
        if !block.elements().any(|(_, element)| element.is_large()) {
            return;
        }
        for (place, element) in grid.elements_at(cell).filter(|(_, element)| element.is_large()) {
            if grid.lacks_part(place) && grid.whole(place)[0] == place {
                let noun = subject.noun(element);
                let message =
                    format_args!("Part of this {noun} is missing. Erase it, and place it again.");
                findings.warning(cell, message);
            }
        }
    });
}
