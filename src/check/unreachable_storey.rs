//! A storey with floor, none of which a hero on foot can get to.

use super::{Findings, Subject, patches};
use crate::grid::Cell;
use crate::path::{Mover, can_stand};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for level in levels(subject) {
        if let Some(cell) = patches::middle(&Vec::from_iter(floor(subject, level))) {
            let message = format_args!(
                "Level {level} can't be reached from {}. Build stairs or a ladder to it, or clear those that it has.",
                subject.origin()
            );
            findings.warning(cell, message);
        }
    }
}

/// The levels of the storeys that the hero reaches nothing of.
pub(super) fn levels(subject: &Subject<'_>) -> Vec<i32> {
    let matters = subject.grid.has_storeys() && subject.dungeon.game().has_hero();
    let is_unreached =
        |&level: &i32| !floor(subject, level).any(|it| subject.exploration.reaches(it));
    subject.grid.levels().filter(|level| matters && is_unreached(level)).collect()
}

fn floor(subject: &Subject<'_>, level: i32) -> impl Iterator<Item = Cell> {
    let cells = subject.grid.area().on(level).cells();
    cells.filter(|&cell| can_stand(subject.grid, &Mover::Walker, cell))
}
