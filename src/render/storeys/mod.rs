//! Which cells, edges and roofs of a building are drawn, given the cutaway and the fog.

mod cut;
mod outside;
mod reveal;

use super::Stage;
use super::art::{Form, SpriteCache};
use super::projection::{Projection, middle};
use super::roof::EAVES_HEIGHT;
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Direction, Grid, STOREY_HEIGHT};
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
        art: &mut SpriteCache,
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
        art.roofs.update(grid);
        let roof_top = |cell| roof_top(stage.dungeon, cell, art);
        let mut cut = reveal::cut_for(grid, projection, &stage.revealed, roof_top);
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
            both.iter().any(|&cell| stage.is_in_region(cell))
                && self.roofs.inside_of_facade(grid, both).is_some()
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

/// How high the roof over the middle of `cell` is above its storey.
fn roof_top(dungeon: &Dungeon, cell: Cell, art: &mut SpriteCache) -> i32 {
    let block = dungeon.grid().block(cell);
    let Some(kind) = block.roof().map(|roof| roof.kind()) else { return 0 };
    match art.appearance(kind).form {
        Form::Roof(look) => {
            let shape = art.roofs.get(dungeon, cell, kind, look);
            shape.base + (EAVES_HEIGHT + shape.surface.height(middle(cell))) as i32
        }
        _ => block.floor_height() + STOREY_HEIGHT + kind.height(),
    }
}
