//! What the hero and the flyer see.

use crate::grid::{Cell, Grid, STOREY_STEPS};
use crate::sight::field_of_view;

/// The field of view from `eye`, with the upper steps of staircases. The ceiling hides the head
/// of whoever stands on one of those, and not the step itself.
pub(super) fn view_from(grid: &Grid, eye: Cell, radius: u8) -> Vec<Cell> {
    let mut view = field_of_view(grid, eye, radius);
    if grid.has_storeys() {
        let on_storey = field_of_view(&grid.storey(eye.level), eye.flat(), radius).into_iter();
        let raised = grid.block(eye).elevation() + 1..STOREY_STEPS;
        let steps = on_storey.map(|cell| cell.on(eye.level));
        let steps = steps.filter(|&cell| raised.contains(&grid.block(cell).elevation()));
        view.extend(steps.filter(|&cell| grid.is_open_above(cell)));
        view.sort_unstable();
        view.dedup();
    }
    view
}
