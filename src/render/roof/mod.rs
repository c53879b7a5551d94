//! The shapes of roofs, which follow from the cells that they cover, and their cache.

mod outline;
mod segment;
mod shape;
#[cfg(test)]
mod tests;
mod walls;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::RoofLook;
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Direction, Flood, Grid, GridBlock, Kind, Side};

pub(super) use segment::Segment;
pub(super) use shape::{EAVES_HEIGHT, Infill, RoofShape, RoofSurface};

/// How many storeys above a roof can change its shape, by standing beside it.
const STOREYS_ABOVE: i32 = 2;
/// After a change of more cells than this, every shape is made again.
const MAX_TRACKED_CHANGES: usize = 2048;

/// The shape over each covered cell that has been drawn.
#[derive(Default)]
pub(super) struct RoofShapes {
    /// What they were made from.
    grid: Option<Grid>,
    shapes: FxHashMap<Cell, Arc<RoofShape>>,
    /// Round each roof that has been dropped, until the renderer has dropped its chunks too.
    stale: Vec<Area>,
}

impl RoofShapes {
    /// The roof of `kind` over `cell`.
    pub fn get(
        &mut self,
        dungeon: &Dungeon,
        cell: Cell,
        kind: &Kind,
        look: RoofLook,
    ) -> Arc<RoofShape> {
        if let Some(known) = self.shapes.get(&cell) {
            return known.clone();
        }
        self.grid.get_or_insert_with(|| dungeon.grid().clone());
        for cells in parts(dungeon, cell, kind) {
            let shape = Arc::new(RoofShape::new(dungeon, cells, look));
            self.shapes.extend(shape.cells.iter().map(|&cell| (cell, shape.clone())));
        }
        self.shapes[&cell].clone()
    }

    /// Drops the shapes that are different on `grid`.
    pub fn update(&mut self, grid: &Grid) {
        let Some(old) = self.grid.take() else { return };
        match grid.few_changes_since(&old, MAX_TRACKED_CHANGES) {
            Some(cells) => {
                let matters = |&cell: &Cell| !shapes_roofs_alike(old.block(cell), grid.block(cell));
                for cell in cells.into_iter().filter(matters) {
                    let below = cell.on(cell.level - STOREYS_ABOVE);
                    Area::spanning(below, cell.above())
                        .grown(2)
                        .cells()
                        .for_each(|it| self.remove(it));
                }
            }
            None => {
                Vec::from_iter(self.shapes.keys().copied())
                    .into_iter()
                    .for_each(|it| self.remove(it));
            }
        }
        self.grid = (!self.shapes.is_empty()).then(|| grid.clone());
    }

    /// Where roofs must be drawn again, since this was last asked.
    pub fn take_stale(&mut self) -> Vec<Area> {
        std::mem::take(&mut self.stale)
    }

    /// Drops the roof over `cell`, with the parts that were made together with it.
    fn remove(&mut self, cell: Cell) {
        let mut next = vec![cell];
        while let Some(cell) = next.pop() {
            let Some(shape) = self.shapes.get(&cell).cloned() else { continue };
            for cell in &shape.cells {
                self.shapes.remove(cell);
            }
            let beside = shape.cells.iter().flat_map(|&cell| Side::all(cell).map(Side::beyond));
            next.extend(beside.filter(|cell| self.shapes.contains_key(cell)));
            if !self.stale.contains(&shape.area) {
                self.stale.push(shape.area);
            }
        }
    }
}

fn shapes_roofs_alike(a: &GridBlock, b: &GridBlock) -> bool {
    (a.roof(), a.has_ground(), a.floor_height()) == (b.roof(), b.has_ground(), b.floor_height())
        && Direction::ALL.iter().all(|&side| a.stack(side.into()) == b.stack(side.into()))
}

/// The cells under `kind` that are joined to `start`: those of each round room, and all the rest.
fn parts(dungeon: &Dungeon, start: Cell, kind: &Kind) -> Vec<FxHashSet<Cell>> {
    let grid = dungeon.grid();
    let is_covered = |cell| grid.block(cell).roof().is_some_and(|roof| roof.kind() == kind);
    let (mut flood, mut parts) = (Flood::with_store(FxHashMap::default()), Vec::new());
    let (mut seeds, mut rest) = (vec![start], FxHashSet::default());
    while let Some(seed) = seeds.pop() {
        if !flood.seed(seed, ()) {
            continue;
        }
        let cells = FxHashSet::from_iter(flood.spread(|cell, direction, ()| {
            let side = Side { cell, direction };
            if is_covered(side.beyond()) && !grid.bend(side).is_straight() {
                seeds.push(side.beyond());
                return None;
            }
            is_covered(side.beyond()).then_some(())
        }));
        if outline::ellipse(&outline::trace(dungeon, &cells)).is_some() {
            parts.push(cells);
        } else {
            rest.extend(cells);
        }
    }
    parts.extend(Some(rest).filter(|rest| !rest.is_empty()));
    parts
}
