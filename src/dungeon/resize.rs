//! Growing, shrinking and cropping the map, and what that would lose.

use std::cell::LazyCell;
use std::fmt;

use super::{Count, Dungeon, LayerContent, Target, TiledMap};
use crate::grid::{Area, Cell, Grid, Region, Size, SizeError, Trait};
use crate::path::Route;
use crate::words;

/// The cells to add on each side of the map. Negative numbers take cells away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    /// Rows above the first.
    pub north: i32,
    /// Columns after the last.
    pub east: i32,
    /// Rows below the last.
    pub south: i32,
    /// Columns before the first.
    pub west: i32,
}

impl Margins {
    /// The margins that leave just `area` of a map.
    pub fn cropping(map: Size, area: Area) -> Self {
        let (min, max, last) = (area.min(), area.max(), map.area().max());
        Self { north: -min.y, east: max.x - last.x, south: max.y - last.y, west: -min.x }
    }

    /// The size that a map would have.
    pub fn size(self, map: Size) -> Result<Size, SizeError> {
        let sum = |cells: [i32; 3]| cells.into_iter().map(i64::from).sum::<i64>();
        Size::new(
            sum([map.width(), self.west, self.east]),
            sum([map.height(), self.north, self.south]),
        )
    }

    /// Where `cell` of the old map is on the new one, or would be.
    pub fn moved(self, cell: Cell) -> Cell {
        cell.offset(self.west, self.north)
    }

    /// The new map, in the cells of the old one.
    fn frame(self, map: &Grid) -> Result<Area, SizeError> {
        let last = self.size(map.size())?.with_levels(map.levels())?.max();
        let corner = Cell::new(self.west.saturating_neg(), self.north.saturating_neg());
        Ok(Area::spanning(corner, corner.offset(last.x, last.y)).through(map.levels()))
    }
}

/// What lies outside a smaller map. It displays as a list: "12 cells and 1 note".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Cells that hold anything.
    pub cells: usize,
    /// A game's texts for a cell count as notes.
    pub notes: usize,
    /// What else the games lose.
    pub entries: Vec<Count>,
    /// Whether the heroes' start is among them.
    pub start: bool,
    /// The names of the routes that lose a waypoint or some of an area.
    pub routes: Vec<String>,
}

/// The waypoints of `route`, and the corners of its areas.
fn extremes(route: &Route) -> impl Iterator<Item = Cell> {
    route.stops().flat_map(|area| [area.min(), area.max()])
}

impl Losses {
    /// What `margins` would cut off `dungeon`.
    pub fn of(dungeon: &Dungeon, margins: Margins) -> Result<Self, SizeError> {
        let frame = margins.frame(dungeon.grid())?;
        let outside = |cell: &Cell| !frame.contains(*cell);
        let blocks = dungeon.grid().blocks();
        let lost = blocks.filter(|(cell, block)| outside(cell) && !block.is_empty());
        let (cells, start) = lost.fold((0, false), |(cells, start), (_, block)| {
            (cells + 1, start || block.holds(Trait::Start))
        });
        let cut = dungeon.routes().iter().filter(|route| extremes(route).any(|it| outside(&it)));
        let (games, mut left) = (&dungeon.details.games, dungeon.details.games.clone());
        let ids = LazyCell::new(|| dungeon.grid().ids());
        let is_lost = |id: &str| ids.get(id).is_some_and(|at| outside(&at.cell));
        left.retain_references(Target::Element, |reference| !is_lost(reference.name));
        let mut entries = Vec::from_iter(games.counts());
        entries.iter_mut().zip(left.counts()).for_each(|(all, left)| all.count -= left.count);
        let mut notes = dungeon.notes().iter().filter(|note| outside(&note.cell)).count();
        for pin in games.pins().filter(|pin| outside(&pin.cell)) {
            match entries.iter_mut().find(|it| it.noun == pin.noun) {
                _ if pin.text.is_some() => notes += 1,
                Some(entry) => entry.count += 1,
                None => entries.push(Count { noun: pin.noun, count: 1 }),
            }
        }
        entries.retain(|it| it.count > 0);
        Ok(Self {
            cells,
            notes,
            entries,
            start,
            routes: cut.map(|route| route.name.clone()).collect(),
        })
    }

    /// Whether nothing is lost.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count, noun| (count > 0).then(|| words::counted(count, noun));
        let mut items = Vec::from_iter(counted(self.cells, "cell"));
        items.extend(counted(self.notes, "note"));
        items.extend(self.entries.iter().filter_map(|it| counted(it.count, it.noun)));
        items.extend(self.start.then(|| "the start".into()));
        items.extend(self.routes.iter().map(|name| format!("part of the route {name:?}")));
        f.write_str(&if items.is_empty() { "nothing".into() } else { words::listed(items, "and") })
    }
}

impl Dungeon {
    /// The smallest area that holds every block, object, note and route, unless it is blank.
    pub(crate) fn used_area(&self) -> Option<Area> {
        let blocks = self.grid.filled_area().into_iter().flat_map(|it| [it.min(), it.max()]);
        let routes = self.routes().iter().flat_map(extremes);
        let notes = self.notes().iter().map(|note| note.cell);
        let pins = self.details.games.pins().map(|pin| pin.cell);
        let objects = self.placed_objects().filter_map(|object| object.cell());
        Area::around(blocks.chain(routes).chain(notes).chain(pins).chain(objects))
    }

    /// Adds `margins` to the map, and drops all that [`Losses`] lists.
    pub(crate) fn resize(&mut self, margins: Margins) -> Result<(), SizeError> {
        let (before, old) = (self.clone(), self.grid.size());
        let (frame, size) = (margins.frame(&self.grid)?, margins.size(old)?);
        let moved = |cell| margins.moved(cell);
        let kept = frame.intersection(self.grid.area()).map(Region::from).unwrap_or_default();
        for side in kept.border() {
            self.take_shared_wall(side, &kept);
            let is_cut =
                |grid: &Grid, place| grid.whole(place).iter().any(|it| !kept.contains(it.cell));
            self.grid.take_where(side.cell, |grid, place, it| it.is_large() && is_cut(grid, place));
        }
        let mut grid = Grid::new(size);
        grid.set_levels(self.grid.levels())?;
        kept.cells().for_each(|cell| grid.set(moved(cell), self.grid.block(cell).clone()));
        self.grid = grid;

        self.notes_mut().retain(|note| frame.contains(note.cell));
        self.details.games.move_pins(|cell| frame.contains(cell).then_some(cell));
        self.forget_removed_elements(&before);
        for route in &mut self.details.routes {
            route.waypoints.retain(|&cell| frame.contains(cell));
            for area in [&mut route.start, &mut route.end] {
                *area = area.and_then(|area| area.intersection(frame));
            }
        }
        self.move_annotations(|_| true, moved);
        self.move_all_field_cells(|cell| Some(moved(cell)));
        if let Some(TiledMap { grid, stated, .. }) = &mut self.details.tiled {
            *stated = None;
            grid.origin = grid.origin.offset(frame.min().x, frame.min().y);
        }
        self.details.layers.edit(|list| {
            for layer in list {
                if let LayerContent::Image { corner: [x, y], .. } = &mut layer.holds {
                    (*x, *y) = (*x + f64::from(margins.west), *y + f64::from(margins.north));
                }
            }
        });
        if let Some(tracing) = &mut self.details.tracing {
            tracing.area = Area::spanning(moved(tracing.area.min()), moved(tracing.area.max()));
        }
        // Objects are never cut off, so one may now cover new cells. Past their limit they don't.
        _ = self.place_objects(self.grid.area());
        self.update_routes_and_notes(&before);
        self.restore_routes_and_notes();
        Ok(())
    }
}
