//! Inserting and removing storeys, with the routes, notes, objects and pins that are on them.
//! Level 0 stays the ground: the storeys further from it make way, or close up.

use std::ops::RangeInclusive;

use super::{Dungeon, DungeonError};
use crate::grid::{Area, Cell, Grid, LEVELS, SizeError};

impl Dungeon {
    /// Whether a block, a route, a note, an object or a game's pin is on `level`.
    pub(crate) fn uses_storey(&self, level: i32) -> bool {
        let mut stops = self.routes().iter().flat_map(|route| route.stops());
        stops.any(|area| area.levels().contains(&level))
            || self.notes().iter().any(|note| note.cell.level == level)
            || self.objects().any(|object| object.level == level)
            || self.details.games.pins().any(|pin| pin.cell.level == level)
            || self.grid.blocks_on(level).any(|(_, block)| !block.is_empty())
    }

    /// Drops its highest and lowest storeys while they are unused, but none of `kept`.
    pub(crate) fn drop_unused_storeys(&mut self, kept: RangeInclusive<i32>) {
        let stays = |level: &i32| kept.contains(level) || self.uses_storey(*level);
        let (lowest, highest) = (self.grid.levels().find(stays), self.grid.levels().rfind(stays));
        // There are fewer cells than before, so it is within the limits.
        _ = self.grid.set_levels(lowest.unwrap_or(0)..=highest.unwrap_or(0));
    }

    /// Puts an empty storey on `level`, which is not 0.
    pub(crate) fn insert_storey(&mut self, level: i32) -> Result<(), SizeError> {
        let (lowest, highest) = self.grid.levels().into_inner();
        match level > 0 {
            true => {
                self.move_storeys(lowest..=level.max(highest + 1), |it| it + i32::from(it >= level))
            }
            false => {
                self.move_storeys(level.min(lowest - 1)..=highest, |it| it - i32::from(it <= level))
            }
        }
    }

    /// Removes the storey on `level`, with all that is on it. In place of the ground comes the storey
    /// above or, with none, the one below.
    pub(crate) fn remove_storey(&mut self, level: i32) -> Result<(), DungeonError> {
        let (whole, is_on) = (self.clone(), |area: Area| area.levels() == (level..=level));
        self.details.routes.retain_mut(|route| {
            let had_stops = route.stops().next().is_some();
            route.waypoints.retain(|cell| cell.level != level);
            route.start.take_if(|area| is_on(*area));
            route.end.take_if(|area| is_on(*area));
            !had_stops || route.stops().next().is_some()
        });
        self.follow_routes_and_notes(&whole);
        self.objects_mut().retain(|object| object.level != level);
        self.notes_mut().retain(|note| note.cell.level != level);
        self.details.games.move_pins(|cell| (cell.level != level).then_some(cell));
        self.move_all_field_cells(|cell| (cell.level != level).then_some(cell));
        self.grid.set_storey(level, &Grid::new(self.grid.size()));
        self.follow_objects(&whole)?;
        self.forget_removed_routes();
        self.forget_removed_elements(&whole);

        let (lowest, highest) = self.grid.levels().into_inner();
        // There are fewer cells than before, so it is within the limits.
        _ = match level >= 0 && highest > 0 {
            true => self.move_storeys(lowest..=highest - 1, |it| it - i32::from(it > level)),
            false => self.move_storeys(lowest + 1..=highest, |it| it + i32::from(it < level)),
        };
        if level > 0 {
            self.follow_roofs(&whole);
        }
        Ok(())
    }

    /// Makes its storeys those of `levels`, and takes each to the level that `to` says. Of two that
    /// meet, the one that moved stays.
    fn move_storeys(
        &mut self,
        levels: RangeInclusive<i32>,
        to: impl Fn(i32) -> i32,
    ) -> Result<(), SizeError> {
        let mut grid = Grid::new(self.grid.size());
        grid.set_levels(levels)?;
        let (staying, moving): (Vec<_>, Vec<_>) = self.grid.levels().partition(|&it| to(it) == it);
        for level in staying.into_iter().chain(moving) {
            grid.set_storey(to(level), &self.grid.storey(level));
        }
        let (lowest, highest) = grid.levels().into_inner();
        self.move_annotations(
            |_| true,
            |cell: Cell| cell.on(to(cell.level).clamp(lowest, highest)),
        );
        self.grid = grid;
        self.move_all_field_cells(|cell| {
            Some(if LEVELS.contains(&cell.level) { cell.on(to(cell.level)) } else { cell })
        });
        Ok(())
    }
}
