//! Which cells, edges and roofs of a building are drawn, given the cutaway and the fog.

mod cut;
mod outside;
mod reveal;

use super::Stage;
use super::projection::Projection;
use crate::grid::{Area, Cell, Direction, Grid};
pub(super) use cut::Cut;
pub(super) use outside::{DECK_REACH, SeenRoofs};

/// What one stage shows. It is kept from frame to frame, and redoes only what has changed.
#[derive(Default)]
pub(super) struct Shown {
    pub cut: Cut,
    pub roofs: SeenRoofs,
    /// What they were made from, in play.
    grid: Option<Grid>,
    revealed: Option<(Vec<Cell>, Option<i32>, Projection)>,
}

impl Shown {
    /// Follows `stage`, as far as the cells `near` the view need. Gives the old cut if it has changed.
    pub fn update(
        &mut self,
        stage: &Stage,
        projection: Projection,
        near: Option<Area>,
    ) -> Option<Cut> {
        let grid = stage.dungeon.grid();
        let is_play = stage.discovery.is_some() || !stage.revealed.is_empty();
        let old = std::mem::replace(&mut self.grid, is_play.then(|| grid.clone()));
        if old.is_none_or(|old| old != *grid) {
            (self.roofs, self.revealed) = Default::default();
        }
        self.roofs.update(grid, stage.discovery, near);
        let revealed = Some((stage.revealed.clone(), stage.top_level, projection));
        if self.revealed == revealed {
            return None;
        }
        self.revealed = revealed;
        let mut cut = reveal::cut_for(grid, projection, &stage.revealed);
        stage.top_level.inspect(|&level| cut.lower_all(level));
        (cut != self.cut).then(|| std::mem::replace(&mut self.cut, cut))
    }

    /// Whether the ground and the sides of `cell` are drawn.
    #[inline]
    pub fn is_known(&self, stage: &Stage, cell: Cell) -> bool {
        stage.is_in_region(cell)
            && self.cut.keeps(cell)
            && (stage.is_seen(cell) || outside::is_seen_from_below(stage, cell))
    }

    /// Whether what stands on the edge on `side` of `cell` is drawn.
    pub fn shows_edge(&self, stage: &Stage, cell: Cell, side: Direction) -> bool {
        let (grid, both) = (stage.dungeon.grid(), [cell, cell.step(side)]);
        let is_kept = |&cell: &Cell| self.cut.keeps(cell);
        let is_outer_wall = || {
            both.iter().any(|&cell| stage.is_in_region(cell)) && self.roofs.is_facade(grid, both)
        };
        // A room that is cut away takes its walls with it, but for those of the next room.
        (both.iter().all(is_kept)
            || both.iter().any(|it| is_kept(it) && grid.block(*it).has_ground()))
            && (both.iter().any(|&cell| self.is_known(stage, cell)) || is_outer_wall())
    }

    /// Whether the roof of `cell` is drawn, if it has one.
    pub fn shows_roof(&self, stage: &Stage, cell: Cell) -> bool {
        stage.is_in_region(cell)
            && self.cut.keeps(cell.above())
            && (stage.discovery.is_none() || self.roofs.is_known(cell))
    }
}
