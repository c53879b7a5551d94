//! What stands between the hero and the floor that they can't get to.

use std::collections::VecDeque;

use super::Subject;
use crate::grid::{Cell, Flood, Trait, Zone};
use crate::path::{Mover, Step, Validator};

/// For each cell that only obstacles keep the hero from, the first on the way that has fewest.
/// The cells that the hero reaches have none.
pub(super) fn first_on_the_way(subject: &Subject<'_>) -> Flood<Option<Cell>> {
    let (grid, area) = (subject.grid, subject.grid.area());
    let (mut flood, mut obstacles) = (Flood::new(area), VecDeque::new());
    area.cells()
        .filter(|&it| subject.exploration.reaches(it))
        .for_each(|it| _ = flood.seed(it, None));
    loop {
        // Free floor costs nothing, so all of it comes before the next obstacle.
        let free = flood.spread(|cell, side, first| {
            let step = Step::new(grid, cell, side);
            if !step.enters.has_ground() || step.edge().is_wall() || !step.is_climbable() {
                return None;
            }
            let (first, is_free) =
                (first.or(Some(step.to)), Mover::Walker.admits(step.to, step.enters));
            obstacles.extend((!is_free).then_some((step.to, first)));
            is_free.then_some(first)
        });
        free.for_each(drop);
        let Some((cell, first)) = obstacles.pop_front() else { return flood };
        flood.seed(cell, first);
    }
}

/// What keeps a walker out of `cell`, such as "bookshelf" or "water".
pub(super) fn noun(subject: &Subject<'_>, cell: Cell) -> Option<String> {
    let block = subject.grid.block(cell);
    let mut things = block.stack(Zone::Center).iter().chain(block.ground());
    things.find(|it| it.has(Trait::BlocksWalking)).map(|it| subject.noun(it))
}

/// ", because of the bookshelf", or nothing if `cell` has no obstacle.
pub(super) fn cause(subject: &Subject<'_>, cell: Cell) -> String {
    noun(subject, cell).map(|noun| format!(", because of the {noun}")).unwrap_or_default()
}
