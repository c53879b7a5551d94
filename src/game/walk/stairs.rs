//! Taking stairs, within a level and to another. Levels stay as they were left.

use super::loaded_level::LoadedLevel;
use super::movement::Explorer;
use super::{Event, StartError, Walk};
use crate::grid::{Cell, Destination};
use crate::path::Mover;
use crate::world::{Position, stairs_at};

impl Walk {
    pub(super) fn take_stairs(&mut self, cell: Cell) {
        let Some(stairs) = stairs_at(self.loaded.level.grid(), cell) else { return };
        let Some(destination) = stairs.properties().leads_to.clone() else {
            return self.events.push(Event::StairsLeadNowhere);
        };
        let Destination { file, marker } = &destination;
        let landing = match file {
            Some(file) => self.travel(file, marker.as_deref()),
            None => self.loaded.landing(marker.as_deref()).or(Err(Event::StairsLeadNowhere)),
        };
        match landing {
            Ok(cell) => {
                self.events.push(Event::StairsTaken { destination });
                self.state.hero = Explorer::at(Position::at(cell), self.state.hero.facing);
                self.state.flyer = None;
                self.open_doors_for_mobs();
                self.reach(Mover::Walker, cell, false);
            }
            Err(event) => self.events.push(event),
        }
    }

    /// Changes to the level called `file`, and returns the hero's cell there, or what to tell.
    fn travel(&mut self, file: &str, marker: Option<&str>) -> Result<Cell, Event> {
        let Self { original, setup, state, .. } = self;
        state.trips += 1;
        let arrival = setup.levels.travel(state.trips, state.level, file, |id, dungeon| {
            let loaded = LoadedLevel::new(dungeon.unwrap_or(original), &setup.config)?;
            let loaded = loaded.restored(state, id);
            Ok::<_, StartError>((id, loaded.landing(marker)?, loaded))
        });
        let cell;
        (self.state.level, cell, self.loaded) =
            arrival.map_err(|failure| Event::TravelFailed { message: failure.to_string() })?;
        Ok(cell)
    }
}
