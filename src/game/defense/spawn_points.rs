//! The spawners on the map, each with its mob and its course.

use super::abilities::MOST_MOBS;
use super::course_builder::CourseBuilder;
use super::data::{DefenseConfig, percent_of};
use super::terrain::Gait;
use super::{Defense, StartError};
use crate::dungeon::Dungeon;
use crate::grid::Area;
use crate::path::{Footing, Route};
use crate::world::{ElementId, Rulebook, Spawner};

#[derive(Clone, Debug)]
pub(super) struct SpawnPoint {
    pub id: ElementId,
    pub course: usize,
    pub at_start: bool,
    pub mob_type: usize,
}

impl SpawnPoint {
    /// Those of `dungeon`, which has a route that is no patrol.
    pub fn all(
        dungeon: &Dungeon,
        book: &Rulebook,
        config: &DefenseConfig,
        builder: &mut CourseBuilder,
    ) -> Vec<Result<Self, StartError>> {
        let spawners = (dungeon.routes().len()..).zip(Spawner::all(dungeon, book));
        let points = spawners.map(|(number, spawner)| {
            let cell = spawner.id.cell;
            let drawn_as =
                |kind| config.mobs.iter().position(|it| it.look.eq_ignore_ascii_case(kind));
            let mob_type = match &spawner.mob {
                Some(kind) => (config.mob_named(kind).or_else(|| drawn_as(kind)))
                    .ok_or_else(|| StartError::UnknownSpawn { cell, kind: kind.clone() })?,
                None => 0,
            };
            let (route, is_patrol) = route_of(dungeon, &spawner);
            let gait = config.mobs.get(mob_type).map_or(Gait::Walks, Gait::of);
            // A spawner may stand beside the road.
            let off_road = Route { footing: Footing::AnyGround, ..route.clone() };
            let course = (builder.course(number, &route, gait))
                .or_else(|_| builder.course(number, &off_road, gait))
                .map_err(|[from, to]| StartError::StrandedSpawn { cell, from, to })?;
            builder.plans[course].is_patrol = is_patrol;
            Ok(Self { id: spawner.id, course, at_start: spawner.at_start, mob_type })
        });
        points.collect()
    }
}

/// From the spawner along its route, or else straight to the end of the first. A patrol comes back
/// to its first stop.
fn route_of(dungeon: &Dungeon, spawner: &Spawner) -> (Route, bool) {
    let own = spawner.route.map(|index| &dungeon.routes()[index]);
    let own = own.filter(|it| it.stops().next().is_some());
    let mut route = Route::new("", vec![spawner.id.cell]);
    let Some(own) = own else {
        route.end = dungeon.routes().iter().find(|it| !it.patrol).and_then(|it| it.stops().last());
        return (route, false);
    };
    route.waypoints.extend(&own.waypoints);
    (route.footing, route.mover, route.end) = (own.footing, own.mover, own.end);
    if own.patrol {
        route.end = own.waypoints.first().map(|&cell| Area::from(cell));
    }
    route.end = route.end.or(own.stops().last().filter(|_| own.waypoints.is_empty()));
    (route, own.patrol)
}

impl Defense {
    /// Makes the spawner `id` send its mob, as part of the latest wave.
    pub(super) fn spawn_from(&mut self, id: ElementId) {
        let point = self.spawn_points.iter().find(|it| it.id == id);
        if let Some(&SpawnPoint { course, mob_type, .. }) = point
            && self.state.mobs.len() < MOST_MOBS
        {
            let wave = self.state.waves_started.saturating_sub(1);
            let health = percent_of(self.config.mobs[mob_type].health, self.config.toughness);
            self.add_mob(mob_type, wave, course, id.cell, health.max(1));
        }
    }

    /// The spawner whose mobs take `course`.
    pub(super) fn spawner_of(&self, course: usize) -> Option<ElementId> {
        self.spawn_points.iter().find(|it| it.course == course).map(|it| it.id)
    }
}
