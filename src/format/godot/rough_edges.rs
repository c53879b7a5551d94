//! Natural edges on a large map. Hardly two are alike, so each would need a tile of its own.

use std::borrow::Cow;

use crate::dungeon::Dungeon;
use crate::format::Warning;
use crate::grid::{Element, Side, Trait};

/// The most that are drawn as they are.
pub(super) const MAX_ROUGH_EDGES: usize = 12_000;

/// `dungeon`, with its shores and cave walls on the grid if it has more of them than `limit`.
pub(super) fn within(dungeon: &Dungeon, limit: usize) -> (Cow<'_, Dungeon>, Option<Warning>) {
    let (grid, contours) = (dungeon.grid(), dungeon.contours());
    let is_rough = |cell| grid.block(cell).holds(Trait::Rough);
    let cells = || grid.blocks().filter(|it| it.1.holds(Trait::Rough)).map(|it| it.0);
    let is_own = |side: &Side| !is_rough(side.beyond()) || side.cell < side.beyond();
    let mut curves = cells().flat_map(Side::all).filter(is_own).filter_map(|it| contours.curve(it));
    if curves.nth(limit).is_none() {
        return (Cow::Borrowed(dungeon), None);
    }
    let mut squared = dungeon.clone();
    squared.grid_mut().replace(cells(), |block| block.mapped(smooth));
    let warning = Warning::new(format_args!(
        "drew shores and cave walls along the grid, since there are more than {limit} of their edges"
    ));
    (Cow::Owned(squared), Some(warning))
}

fn smooth(element: &Element) -> Element {
    element.clone().with_kind(element.kind().clone().without(Trait::Rough))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::sketch;

    #[test]
    fn shores_are_squared_only_past_the_limit() {
        let dungeon = Dungeon::new(sketch(&["", " , , , ,", "", " , ~ ~ ,", "", " , , , ,", ""]));
        let is_square = |limit| {
            let (drawn, warning) = within(&dungeon, limit);
            (drawn.contours().is_square(drawn.grid().area()), warning.is_some())
        };
        assert_eq!([100, 2].map(is_square), [(false, false), (true, true)]);
    }
}
