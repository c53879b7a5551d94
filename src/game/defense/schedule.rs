//! The waves, with each name in them looked up and each group given its courses.

use std::collections::BTreeSet;

use super::StartError;
use super::course_builder::CourseBuilder;
use super::spawn_points::SpawnPoint;
use super::terrain::Gait;
use crate::game::defense::data::{DefenseConfig, WaveGroup};
use crate::path::Route;

/// For each wave, a squad for each of its groups.
pub(super) type Schedule = Vec<Vec<Squad>>;

#[derive(Clone, Debug)]
pub(super) struct Squad {
    pub mob_type: usize,
    /// Its mobs take these in turn. There is at least one.
    pub courses: Vec<usize>,
}

/// The courses that the `squads` of one wave take, and those of the spawners.
pub(super) fn courses_of(squads: &[Squad], spawn_points: &[SpawnPoint]) -> BTreeSet<usize> {
    let of_squads = squads.iter().flat_map(|squad| &squad.courses).copied();
    of_squads.chain(spawn_points.iter().map(|point| point.course)).collect()
}

/// Looks up one group of the wave that people call `wave`.
pub(super) fn squad(
    wave: usize,
    group: &WaveGroup,
    config: &DefenseConfig,
    routes: &[Route],
    builder: &mut CourseBuilder,
) -> Result<Squad, StartError> {
    let kind = group.kind.clone();
    let Some(mob_type) = config.mob_named(&kind) else {
        return Err(StartError::UnknownMob { wave, kind });
    };
    let gait = Gait::of(&config.mobs[mob_type]);
    let usable = || routes.iter().enumerate().filter(|(_, route)| !route.patrol);
    let mut chosen: Vec<_> = match &group.route {
        Some(name) => usable().filter(|(_, route)| route.name == *name).collect(),
        None => usable().filter(|(_, route)| route.mover == gait.mover()).collect(),
    };
    if chosen.is_empty() {
        if let Some(route) = group.route.clone() {
            return Err(StartError::UnknownRoute { wave, route });
        }
        chosen.extend(usable());
    }
    let follow = |&(index, route): &(usize, &Route)| builder.course(index, route, gait).ok();
    let courses: Vec<_> = chosen.iter().filter_map(follow).collect();
    match chosen.first() {
        Some((_, route)) if courses.is_empty() => {
            Err(StartError::Impassable { wave, kind, route: route.name.clone() })
        }
        Some(_) => Ok(Squad { mob_type, courses }),
        None => Err(StartError::NoRoute),
    }
}

/// Gives each default group that can follow no route of this map the first kind that can.
pub(super) fn adapt_defaults(
    config: &mut DefenseConfig,
    routes: &[Route],
    builder: &mut CourseBuilder,
) {
    let mut waves = std::mem::take(&mut config.waves);
    for group in waves.iter_mut().flat_map(|wave| &mut wave.groups) {
        let mut kinds = std::iter::once(&group.kind).chain(config.mobs.iter().map(|it| &it.name));
        let fit =
            kinds.find(|&kind| squad(0, &WaveGroup::new(kind, 1), config, routes, builder).is_ok());
        if let Some(kind) = fit.cloned() {
            group.kind = kind;
        }
    }
    config.waves = waves;
}
