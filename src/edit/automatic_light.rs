//! The light of a new dungeon, until its designer chooses one. Outdoor ground has no torches, and
//! would be nearly black at dusk.

use crate::dungeon::{Ambient, Dungeon};
use crate::grid::{Changes, Grid, GridBlock, Trait};

/// Makes it day while most of the ground is outdoors.
#[derive(Clone, Debug)]
pub(super) struct AutomaticLight {
    counted: Grid,
    /// How many more of its cells are outdoors than indoors.
    lead: i64,
}

impl AutomaticLight {
    /// For a `dungeon` that is blank, unless it has been given a light.
    pub fn of_blank(dungeon: &Dungeon) -> Option<Self> {
        (dungeon.ambient() == Ambient::default())
            .then(|| Self { counted: dungeon.grid().clone(), lead: 0 })
    }

    /// The light that suits `grid`.
    pub fn follow(&mut self, grid: &Grid) -> Ambient {
        self.lead = match grid.changes_since(&self.counted) {
            Changes::Cells(cells) => {
                let gain = |cell| vote(grid.block(cell)) - vote(self.counted.block(cell));
                self.lead + cells.into_iter().map(gain).sum::<i64>()
            }
            _ => grid.blocks().map(|(_, block)| vote(block)).sum(),
        };
        self.counted.clone_from(grid);
        if self.lead > 0 { Ambient::Day } else { Ambient::default() }
    }
}

/// Water and the like may be on either side of a roof.
fn vote(block: &GridBlock) -> i64 {
    match block.ground_traits() {
        ground if ground.has(Trait::Outdoors) => 1,
        ground if ground.has(Trait::Ground) && !ground.has(Trait::BlocksWalking) => -1,
        _ => 0,
    }
}
