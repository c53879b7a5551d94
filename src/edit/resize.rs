//! Growing, shrinking and cropping the map, and what that would lose.

use std::fmt;

use super::clip::{borrow_structure, carry};
use super::state::EditState;
use super::{Refusal, Region, quest, zones};
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Grid, Place, Size, Trait};
use crate::words;

/// The cells to add on each side of the map. Negative numbers take cells away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    pub north: i32,
    pub east: i32,
    pub south: i32,
    pub west: i32,
}

impl Margins {
    /// The margins that leave just `area` of a map.
    pub fn cropping(map: Size, area: Area) -> Self {
        let (min, max, last) = (area.min(), area.max(), map.area().max());
        Self { north: -min.y, east: max.x - last.x, south: max.y - last.y, west: -min.x }
    }

    /// The size that a map would have.
    pub fn size(self, map: Size) -> Result<Size, Refusal> {
        let sum = |cells: [i32; 3]| cells.into_iter().map(i64::from).sum::<i64>();
        Ok(Size::new(
            sum([map.width(), self.west, self.east]),
            sum([map.height(), self.north, self.south]),
        )?)
    }

    /// The new map, in the cells of the old one.
    fn frame(self, map: Size) -> Result<Area, Refusal> {
        let last = self.size(map)?.area().max();
        let corner = Cell::new(self.west.saturating_neg(), self.north.saturating_neg());
        Ok(Area::spanning(corner, corner.offset(last.x, last.y)))
    }
}

/// What lies outside a smaller map. It displays as a list: "12 cells and 1 note".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Cells that hold anything.
    pub cells: usize,
    /// Room texts count as notes.
    pub notes: usize,
    pub objectives: usize,
    /// Whether the heroes' start is among them.
    pub start: bool,
    /// The names of the routes that lose a waypoint or some of an area.
    pub routes: Vec<String>,
}

impl Losses {
    /// What `margins` would cut off `dungeon`.
    pub fn of(dungeon: &Dungeon, margins: Margins) -> Result<Self, Refusal> {
        let frame = margins.frame(dungeon.grid().size())?;
        let outside = |cell: &Cell| !frame.contains(*cell);
        let lost =
            || dungeon.grid().blocks().filter(|(cell, block)| outside(cell) && !block.is_empty());
        let cut = dungeon.routes().iter().filter(|route| {
            let corners =
                route.start.into_iter().chain(route.end).flat_map(|area| [area.min(), area.max()]);
            corners.chain(route.waypoints.iter().copied()).any(|cell| outside(&cell))
        });
        let objectives = dungeon.quest().objectives.iter();
        let targets = objectives.filter_map(|it| dungeon.grid().find_id(&it.target));
        Ok(Self {
            cells: lost().count(),
            notes: pins(dungeon).filter(outside).count(),
            objectives: targets.filter(|place| outside(&place.cell)).count(),
            start: lost().any(|(_, block)| block.holds(Trait::Start)),
            routes: cut.map(|route| route.name.clone()).collect(),
        })
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count, noun| (count > 0).then(|| words::counted(count, noun));
        let mut items = Vec::from_iter(counted(self.cells, "cell"));
        items.extend(counted(self.notes, "note"));
        items.extend(counted(self.objectives, "objective"));
        items.extend(self.start.then(|| "the start".into()));
        items.extend(self.routes.iter().map(|name| format!("part of the route {name:?}")));
        f.write_str(&if items.is_empty() { "nothing".into() } else { words::listed(items, "and") })
    }
}

/// The cells of the notes and the room texts.
fn pins(dungeon: &Dungeon) -> impl Iterator<Item = Cell> {
    let rooms = dungeon.quest().rooms.iter().map(|room| room.cell);
    dungeon.notes().iter().map(|note| note.cell).chain(rooms)
}

/// The smallest area that holds every block, note and route of `dungeon`, unless it is blank.
pub(crate) fn used_area(dungeon: &Dungeon) -> Option<Area> {
    let blocks =
        dungeon.grid().blocks().filter(|(_, block)| !block.is_empty()).map(|(cell, _)| cell);
    let waypoints = dungeon.routes().iter().flat_map(|route| route.waypoints.iter().copied());
    let cells = blocks.chain(waypoints).chain(pins(dungeon));
    let areas = dungeon.routes().iter().flat_map(|route| route.start.into_iter().chain(route.end));
    cells.map(Area::from).chain(areas).reduce(Area::union)
}

pub(super) fn resize(work: &mut EditState, margins: Margins) -> Result<(), Refusal> {
    let (before, dungeon) = (work.dungeon.clone(), &mut work.dungeon);
    let old = dungeon.grid().size();
    let (frame, size) = (margins.frame(old)?, margins.size(old)?);
    let moved = |cell: Cell| cell.offset(margins.west, margins.north);
    let kept = frame.intersection(old.area()).map(Region::from).unwrap_or_default();
    for side in kept.border() {
        borrow_structure(dungeon, side, &kept);
        let grid = dungeon.grid_mut();
        let is_cut = |grid: &Grid, place: Place| {
            grid.element(place).is_some_and(zones::is_large)
                && grid.whole(place).iter().any(|part| !kept.contains(part.cell))
        };
        while let Some(place) = {
            grid.elements_at(side.cell).map(|(place, _)| place).find(|&place| is_cut(grid, place))
        } {
            grid.take(place);
        }
    }
    let mut grid = Grid::new(size);
    kept.cells().for_each(|cell| grid.set(moved(cell), dungeon.grid().block(cell).clone()));
    *dungeon.grid_mut() = grid;

    dungeon.notes_mut().retain(|note| frame.contains(note.cell));
    dungeon.quest_mut().rooms.retain(|room| frame.contains(room.cell));
    quest::release_lost_targets(&before, dungeon);
    for route in dungeon.routes_mut() {
        route.waypoints.retain(|&cell| frame.contains(cell));
        for area in [&mut route.start, &mut route.end] {
            *area = area.and_then(|area| area.intersection(frame));
        }
    }
    carry(dungeon, |_| true, moved);
    if let Some(tracing) = &mut dungeon.details_mut().tracing {
        tracing.area = Area::spanning(moved(tracing.area.min()), moved(tracing.area.max()));
    }
    work.select(work.selection.cells().filter(|&cell| frame.contains(cell)).map(moved).collect());
    work.inspected = work.inspected.map(moved);
    work.probe = None;
    Ok(())
}
