//! What stands between the hero and the floor that they can't get to.

use std::collections::VecDeque;

use super::Subject;
use crate::grid::{Cell, Direction, Flood, Trait, Zone};
use crate::path::{Mover, Step, can_stand};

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
        while let Some((cell, first)) = flood.pop() {
            let ladders = grid.ladder_ends(cell).map(|to| Step::vertical(grid, cell, to));
            for step in
                Direction::ALL.map(|side| Step::new(grid, cell, side)).into_iter().chain(ladders)
            {
                let is_way =
                    step.enters.has_ground() && !step.edge().is_wall() && step.is_climbable();
                if !is_way || flood.contains(step.to) {
                    continue;
                }
                let first = first.or(Some(step.to));
                match can_stand(grid, &Mover::Walker, step.to) {
                    true => _ = flood.seed(step.to, first),
                    false => obstacles.push_back((step.to, first)),
                }
            }
        }
        let Some((cell, first)) = obstacles.pop_front() else { return flood };
        flood.seed(cell, first);
    }
}

/// What keeps a walker out of `cell`, such as "bookshelf" or "water".
pub(super) fn noun(subject: &Subject<'_>, cell: Cell) -> Option<String> {
    let block = subject.grid.block(cell);
    let mut things = block.stack(Zone::Center).iter().chain(block.ground());
    let ceiling =
        || (block.has_ground() && !subject.grid.has_headroom(cell)).then(|| "low ceiling".into());
    things.find(|it| it.has(Trait::BlocksWalking)).map(|it| subject.noun(it)).or_else(ceiling)
}

/// ", because of the bookshelf", or nothing if `cell` has no obstacle.
pub(super) fn cause(subject: &Subject<'_>, cell: Cell) -> String {
    noun(subject, cell).map(|noun| format!(", because of the {noun}")).unwrap_or_default()
}
