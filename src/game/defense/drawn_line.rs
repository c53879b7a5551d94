//! The line that the editor draws for a leg, where no way can be cheaper. Mobs keep to it for as
//! long as towers let them, so most legs need no search, or one of only their last part.

use super::terrain::Terrain;
use super::trails::{Distance, TrailQuery};
use crate::grid::Cell;

/// How many steps sooner than it must a search leaves the line, to leave room for a wall of towers.
const EARLY_STEPS: usize = 24;

/// Its cells from the start, each with its distance from the goal if no tower were in the way.
pub(super) struct DrawnLine(pub Vec<(Cell, Distance)>);

impl DrawnLine {
    /// There is none if it takes a teleporter, or `terrain` bars it or may have a cheaper way.
    pub fn of(
        terrain: &Terrain,
        TrailQuery { goal, drawn, taken, .. }: TrailQuery,
    ) -> Option<Self> {
        let (start, mut end) = (drawn.first()?[0], drawn.last()?[1]);
        goal.contains(end).then_some(())?;
        let mut distance = Distance::default();
        let mut cells = vec![(end, distance)];
        for &[from, to] in drawn.iter().rev() {
            let cost = terrain.finder.step_cost(from, to).filter(|_| to == end)?;
            (end, distance) = (from, distance.plus(Distance { cost, steps: 1 }));
            cells.push((end, distance));
        }
        cells.reverse();
        let may_be_cheaper = |step: &[Cell; 2]| {
            let least =
                terrain.least_cost(start, step[0].into()) + terrain.least_cost(step[0], goal);
            least < distance.cost && !step.iter().any(|cell| taken.contains(cell))
        };
        (!terrain.shortcuts.iter().any(may_be_cheaper)).then_some(Self(cells))
    }

    /// The place of a cell before the first tower, from which another way may well be as cheap. With
    /// no tower on the line, it is that of the last cell.
    pub fn fork(
        &self,
        terrain: &Terrain,
        TrailQuery { goal, taken, .. }: TrailQuery,
    ) -> Option<usize> {
        let Some(blocked) = self.0.iter().position(|(cell, _)| taken.contains(cell)) else {
            return Some(self.0.len() - 1);
        };
        let has_other_way = |&[(cell, distance), (next, _)]: &[(Cell, Distance); 2]| {
            let mut others =
                terrain.steps_from(cell).filter(|it| it.0 != next && !taken.contains(&it.0));
            others.any(|(to, cost)| cost + terrain.least_cost(to, goal) <= distance.cost)
        };
        self.0[..=blocked].array_windows().rposition(has_other_way)?.checked_sub(EARLY_STEPS)
    }
}
