//! Where a map's stairs lead.

use rustc_hash::FxHashMap;

use super::is_seen;
use crate::grid::{Cell, Grid, Trait};

/// In the order of their cells.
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
        let mut ids = FxHashMap::default();
        for (place, element) in grid.elements_with_properties() {
            if let Some(id) = &element.properties().id {
                ids.entry(id).or_insert(place.cell);
            }
        }
        let start = grid.find(Trait::Start).next().map(|(place, _)| place.cell);
        let leaving = grid.find(Trait::Stairs).map(|(place, element)| {
            let destination = element.properties().leads_to.as_ref().filter(|to| to.file.is_none());
            Staircase {
                cell: place.cell,
                arrival: destination
                    .and_then(|to| to.marker.as_ref().map_or(start, |id| ids.get(id).copied())),
                is_secret: !is_seen(element),
                goes_up: element.kind().height() > 0,
            }
        });
        Self(leaving.collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Staircase> {
        self.0.iter()
    }

    pub fn at(&self, cell: Cell) -> impl Iterator<Item = &Staircase> {
        let first = self.0.partition_point(|stair| stair.cell < cell);
        self.0[first..].iter().take_while(move |stair| stair.cell == cell)
    }
}
