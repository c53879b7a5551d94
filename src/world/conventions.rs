//! All in which games differ about floors, reach, signs, stairs and keys.

use super::side_across;
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, Place, Side, Trait, Zone};
use crate::path::{Mover, Step, Validator};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Conventions {
    /// Whether stairs take a hero to their `leads_to`.
    pub takes_stairs: bool,
    /// Whether a figure that is left on the map fills its cell.
    pub figures_block: bool,
    /// Whether a hero must see what is in the next cell to handle it, which a curtain prevents.
    pub needs_sight: bool,
    /// Whether a sign that stands free can be read from behind too.
    pub reads_from_any_side: bool,
    pub key_order: KeyOrder,
}

/// When the solver goes back to a lock. It changes the order in which cells are reached, and never
/// which are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyOrder {
    /// As soon as it finds the key.
    AtOnce,
    /// Once it has been everywhere else, so that cells come in the order of their locks.
    Last,
}

impl Conventions {
    /// Those of a lone hero on foot, which the lints go by too.
    pub const DEFAULT: Self = Self {
        takes_stairs: true,
        figures_block: false,
        needs_sight: false,
        reads_from_any_side: false,
        key_order: KeyOrder::AtOnce,
    };

    #[inline]
    pub fn is_floor(self, grid: &Grid, cell: Cell) -> bool {
        self.admits(cell, grid.block(cell)) && grid.has_headroom(cell)
    }

    /// Whether `block` is floor, given headroom.
    #[inline]
    pub fn admits(self, cell: Cell, block: &GridBlock) -> bool {
        Mover::Walker.admits(cell, block)
            && !(self.figures_block && block.traits(Zone::Center).has(Trait::Figure))
    }

    /// Whether a hero can handle what is beyond `step`, once any door there is open.
    #[inline]
    pub fn can_reach_across(self, step: Step<'_>) -> bool {
        let hides = |it: &Element| it.has(Trait::BlocksSight) && !it.has(Trait::Door);
        let is_hidden = self.needs_sight && step.edge_elements().any(|(_, it)| hides(it));
        !step.edge().is_wall() && step.is_climbable() && !is_hidden
    }

    /// Where to stand to read `sign`, which is at `place`. One on a wall is read from its own cell.
    pub fn sign_stances(self, grid: &Grid, place: Place, sign: &Element) -> Vec<Side> {
        let (cell, wall) = (place.cell, place.zone.side());
        let from = |side| side_across(grid, Side { cell, direction: side });
        if self.reads_from_any_side && !(wall.is_some() && self.is_floor(grid, cell)) {
            let own = Side { cell, direction: wall.unwrap_or_default() };
            return Direction::ALL.into_iter().filter_map(from).chain([own]).collect();
        }
        match wall {
            Some(side) => vec![Side { cell, direction: side }],
            None if grid.crossed_edge(cell, sign.facing()).stops_sight() => Vec::new(),
            None => Vec::from_iter(from(sign.facing())),
        }
    }
}
