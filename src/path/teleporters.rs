//! Finds where each teleporter leads.

use std::collections::BTreeMap;

use super::{Landings, Mover, Step, Validator, can_stand};
use crate::grid::{Cell, Direction, Grid, Trait};

/// For each cell of a teleporter, the cell of the element that it leads to, and the way that faces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Teleporters(BTreeMap<Cell, (Cell, Direction)>);

impl Teleporters {
    /// Those that lead to an element of `grid`. A map that never had one is not searched.
    pub fn of(grid: &Grid) -> Self {
        let mut ends = BTreeMap::new();
        if !grid.has_held_teleporter() {
            return Self(ends);
        }
        let ids = grid.ids();
        for (place, teleporter) in grid.find(Trait::Teleporter) {
            let leads_to = teleporter.properties().leads_to.as_ref().filter(|it| it.file.is_none());
            let Some(&end) = leads_to.and_then(|it| ids.get(it.marker.as_deref()?)) else {
                continue;
            };
            let front = grid.element(end).map(|it| it.facing_in(end.zone)).unwrap_or_default();
            for part in grid.whole(place) {
                ends.entry(part.cell).or_insert((end.cell, front));
            }
        }
        Self(ends)
    }

    /// Where they put down someone who goes by `validator`: on the other end, or beside it if
    /// that is blocked. A flyer takes none.
    pub fn landings(&self, grid: &Grid, validator: &impl Validator) -> Landings {
        let landings = self.0.iter().filter(|_| !validator.flies());
        let landings = landings.filter_map(|(&from, &(end, front))| {
            let to = landing(grid, &Mover::Walker, end, front)?;
            (to != from && can_stand(grid, validator, to)).then_some((from, to))
        });
        landings.collect()
    }
}

/// Where someone arrives who is sent to `cell`: there if it is free, or else in a free neighbour,
/// the one in `front` first.
pub(crate) fn landing(
    grid: &Grid,
    validator: &impl Validator,
    cell: Cell,
    front: Direction,
) -> Option<Cell> {
    let steps = (0..4).map(|turns| Step::new(grid, cell, front.turned(turns)));
    let beside = steps.filter(|&step| validator.cost(step).is_some()).map(|step| step.to);
    std::iter::once(cell).chain(beside).find(|&cell| can_stand(grid, validator, cell))
}
