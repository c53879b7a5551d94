//! The cells and the edges that solid shapes and water block.

use std::collections::BTreeMap;

use super::coverage::{crossed, inside};
use super::{ObjectShape, PlacedObject};
use crate::catalog::Barrier;
use crate::dungeon::DungeonError;
use crate::grid::{Area, CellMap, LayerId, Side};

/// The most cells in the boxes of all solid shapes, with a row counted again for each corner.
const MAX_SHAPE_CELLS: usize = 32 << 20;
/// A solid shape with this share of a cell's area bars its cell, even if it misses the middle.
const LEAST_AREA: f64 = 0.15;

/// What the shapes leave in an area.
pub(super) struct Barriers {
    area: Area,
    pub cells: CellMap<Option<(Barrier, LayerId)>>,
    pub walls: BTreeMap<Side, LayerId>,
    work: usize,
}

impl Barriers {
    pub fn new(area: Area) -> Self {
        Self { area, cells: CellMap::new(area, None), walls: BTreeMap::new(), work: 0 }
    }

    pub fn add(&mut self, object: PlacedObject, barrier: Barrier) -> Result<(), DungeonError> {
        let (outline, layer) = (object.outline(), object.object.layer);
        let Some(area) = object.reach().and_then(|it| it.intersection(self.area)) else {
            return Ok(());
        };
        let is_line = matches!(object.shape, ObjectShape::Line(_));
        let (width, height) = (area.width() as usize, area.height() as usize);
        self.work += if is_line { 0 } else { height * (width + outline.len()) };
        self.work += outline
            .windows(2)
            .map(|it| ((it[1] - it[0]).abs().element_sum() as usize).min(width + height))
            .sum::<usize>();
        if self.work > MAX_SHAPE_CELLS {
            return Err(DungeonError::ShapesTooLarge(MAX_SHAPE_CELLS));
        }
        let mut bar = |cell| {
            if self.area.contains(cell) && self.cells[cell].is_none_or(|it| it.0 != Barrier::Solid)
            {
                self.cells.set(cell, Some((barrier, layer)));
            }
        };
        if object.tile().is_some() && object.dungeon.object_grid().is_isometric() {
            object.cell().into_iter().for_each(bar);
            return Ok(());
        }
        let next =
            outline.iter().cycle().skip(1).take(outline.len().saturating_sub(is_line.into()));
        let segments = || outline.iter().zip(next.clone());
        let covered = Vec::from_iter(inside(&outline, area).filter(|_| !is_line));
        let sides = Vec::from_iter(segments().flat_map(|(&from, &to)| crossed(from, to, area)));
        let size = segments().map(|(a, b)| a.perp_dot(*b)).sum::<f64>().abs() / 2.0;
        let is_missed =
            !is_line && covered.is_empty() && sides.is_empty() && (LEAST_AREA..1.0).contains(&size);
        covered.into_iter().chain(object.cell().filter(|_| is_missed)).for_each(&mut bar);
        self.walls.extend(
            sides.into_iter().filter(|_| barrier == Barrier::Solid).map(|side| (side, layer)),
        );
        Ok(())
    }
}
