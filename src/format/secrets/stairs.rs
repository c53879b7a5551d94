//! Where a map's stairs lead.

use derive_more::Deref;

use super::is_seen;
use crate::grid::{Cell, Grid, Trait};

/// In the order of their cells.
#[derive(Deref)]
pub(super) struct Stairs(Vec<Staircase>);

pub(super) struct Staircase {
    pub cell: Cell,
    /// Where it leads, if it names a place on this map.
    pub arrival: Option<Cell>,
    /// Whether it has to be found, as a trapdoor does.
    pub is_secret: bool,
    pub goes_up: bool,
}

impl Stairs {
    pub fn of(grid: &Grid) -> Self {
        let ids = grid.ids();
        let start = grid.find(Trait::Start).next().map(|(place, _)| place.cell);
        let leaving = grid.find(Trait::Stairs).map(|(place, element)| {
            let destination = element.properties().leads_to.as_ref().filter(|to| to.file.is_none());
            Staircase {
                cell: place.cell,
                arrival: destination.and_then(|to| {
                    to.marker.as_deref().map_or(start, |id| Some(ids.get(id)?.cell))
                }),
                is_secret: !is_seen(element),
                goes_up: element.kind().height() > 0,
            }
        });
        Self(leaving.collect())
    }

    pub fn at(&self, cell: Cell) -> impl Iterator<Item = &Staircase> {
        let first = self.0.partition_point(|stair| stair.cell < cell);
        self.0[first..].iter().take_while(move |stair| stair.cell == cell)
    }
}
