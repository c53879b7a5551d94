//! Taking stairs, within a level and to another. Levels stay as they were left.

use super::loaded_level::LoadedLevel;
use super::movement::Explorer;
use super::{Event, StartError, Walk};
use crate::dungeon::Trigger;
use crate::grid::{Cell, Destination, Trait};
use crate::path::Mover;
use crate::world::{Position, stairs_at};

impl Walk {
    pub(super) fn take_stairs(&mut self, cell: Cell) {
        let Some(stairs) = stairs_at(self.loaded.level.grid(), cell) else { return };
        let Some(destination) = stairs.properties().leads_to.clone() else {
            // A rule may say what these stairs do.
            let entered = stairs.properties().id.clone().map(Trigger::Entered);
            let has_rule = entered.is_some_and(|it| self.loaded.book.waits_for(&it));
            return self.events.extend((!has_rule).then_some(Event::StairsLeadNowhere));
        };
        let is_teleporter = stairs.has(Trait::Teleporter) && destination.file.is_none();
        let Some(to) = self.landing_of(&destination) else { return };
        self.events.push(match is_teleporter {
            true => Event::Teleported { from: cell, to },
            false => Event::StairsTaken { destination },
        });
        self.put_hero(to);
    }

    /// Changes to the level of `destination`, and returns the hero's cell there, or tells why not.
    pub(super) fn landing_of(
        &mut self,
        Destination { file, marker }: &Destination,
    ) -> Option<Cell> {
        let landing = match file {
            Some(file) => self.travel(file, marker.as_deref()),
            None => self.loaded.landing(marker.as_deref()).or(Err(Event::StairsLeadNowhere)),
        };
        landing.map_err(|event| self.events.push(event)).ok()
    }

    /// Puts the hero in `cell` without a step.
    pub(super) fn put_hero(&mut self, cell: Cell) {
        self.state.hero = Explorer::at(Position::at(cell), self.state.hero.facing);
        self.state.flyer = None;
        self.start_level();
        self.open_doors_for_mobs();
        self.reach(Mover::Walker, cell, false);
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
        let (id, cell, loaded) =
            arrival.map_err(|failure| Event::TravelFailed { message: failure.to_string() })?;
        if id != self.state.level {
            self.run_rules(|it| it.end_conversation());
            (self.state.level, self.loaded, self.state.adventure.standing) = (id, loaded, None);
        }
        Ok(cell)
    }
}
