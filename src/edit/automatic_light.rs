//! The light of a new dungeon, until its designer chooses one. Outdoor ground has no torches, and
//! would be nearly black at dusk.

use crate::dungeon::{Ambient, Dungeon};
use crate::grid::{Changes, Grid, GridBlock, Trait};

/// Makes it day while most of the ground on level 0 is outdoors.
#[derive(Clone, Debug)]
pub(super) struct AutomaticLight {
    counted: Grid,
    /// How many more of its cells are outdoors than indoors.
    outdoor_excess: i64,
}

impl AutomaticLight {
    /// For a `dungeon` that is blank, unless it has been given a light.
    pub fn of_blank(dungeon: &Dungeon) -> Option<Self> {
        (dungeon.ambient() == Ambient::default())
            .then(|| Self { counted: dungeon.grid().clone(), outdoor_excess: 0 })
    }

    /// The light that suits `grid`.
    pub fn follow(&mut self, grid: &Grid) -> Ambient {
        self.outdoor_excess = match grid.changes_since(&self.counted) {
            Changes::Cells(cells) => {
                let gain = |cell| weight(grid.block(cell)) - weight(self.counted.block(cell));
                self.outdoor_excess
                    + cells.into_iter().filter(|cell| cell.level == 0).map(gain).sum::<i64>()
            }
            _ => grid.blocks_on(0).map(|(_, block)| weight(block)).sum(),
        };
        self.counted.clone_from(grid);
        if self.outdoor_excess > 0 { Ambient::Day } else { Ambient::default() }
    }
}

/// 1 for outdoor ground and -1 for indoor. Water and the like may be either, and count as 0.
fn weight(block: &GridBlock) -> i64 {
    match block.ground_traits() {
        ground if ground.has(Trait::Outdoors) => 1,
        ground if ground.has(Trait::Ground) && !ground.has(Trait::BlocksWalking) => -1,
        _ => 0,
    }
}
