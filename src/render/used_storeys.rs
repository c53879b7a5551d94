//! Where the map has sprites in one frame, so that the void of upper storeys needs no light.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::Stage;
use super::chunks::ChunkId;
use super::compose::LevelSet;
use super::projection::Bounds;
use super::scene::StoreySlots;
use crate::grid::Grid;

#[derive(Default)]
pub(super) struct UsedStoreys {
    levels: LevelSet,
    /// The chunks that their pixels may lie in. On a map of one storey, only those of roofs.
    chunks: FxHashSet<ChunkId>,
    has_storeys: bool,
}

impl UsedStoreys {
    pub fn add(&mut self, grid: &Grid, chunk: IVec2, levels: LevelSet) {
        self.has_storeys = grid.has_storeys();
        for level in levels.iter() {
            self.levels.insert(level);
            if self.has_storeys || level != 0 {
                let round = Bounds { min: chunk - 1, max: chunk + 2 };
                self.chunks.extend(round.pixels().map(|at| ChunkId { at, level }));
            }
        }
    }

    /// `figures` are the storeys of what may be anywhere.
    pub fn needs_light(&self, id: ChunkId, figures: LevelSet) -> bool {
        !self.has_storeys && id.level == 0
            || self.chunks.contains(&id)
            || figures.iter().any(|level| level == id.level)
    }

    pub fn slots(&self, stage: &Stage, figures: LevelSet) -> StoreySlots {
        let all = || self.levels.iter().chain(figures.iter());
        match (all().min().unwrap_or(0), all().max().unwrap_or(0)) {
            (0, 0) if !stage.dungeon.grid().has_storeys() => StoreySlots::default(),
            (lowest, highest) => StoreySlots::new(lowest, highest),
        }
    }
}
