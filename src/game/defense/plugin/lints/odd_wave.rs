//! Waves that can be played, but are probably not what was meant.

use std::collections::BTreeSet;

use crate::dungeon::{Dungeon, Findings};
use crate::game::defense::layout::Layout;
use crate::game::defense::schedule::courses_of;
use crate::game::defense::terrain::Gait;

/// A wave may be this many times as strong as the strongest before it.
const STEEPEST_RISE: u64 = 5;

pub(super) fn check(dungeon: &Dungeon, layout: &Layout, findings: &mut Findings) {
    let (config, mut strongest) = (dungeon.defense_config(), 0u64);
    let mut towers = config.offered_towers().map(|it| &config.towers[it]);
    let reaches_flyers =
        towers.any(|tower| tower.all_levels().any(|level| tower.attack(level).hits_flyers));
    let plans = &layout.builder.plans;
    let mut unused = BTreeSet::from_iter(plans.iter().map(|plan| plan.route));
    for (index, wave) in config.waves.iter().enumerate() {
        let (number, strength) = (index + 1, wave.strength(&config));
        let courses = courses_of(&layout.schedule[index], &layout.spawn_points);
        let taken = Vec::from_iter(courses.into_iter().map(|course| &plans[course]));
        let spawn = taken.first().and_then(|plan| plan.stops().next()).unwrap_or_default();
        let mut warn = |fault: &str| findings.warning(spawn, format_args!("Wave {number} {fault}"));
        if wave.groups.iter().all(|group| group.count == 0) {
            warn("has no mobs. Add some, or remove it.");
        } else if strongest > 0 && strength > strongest.saturating_mul(STEEPEST_RISE) {
            let times = strength / strongest;
            warn(&format!(
                "is {times} times as strong as any before it. Weaken it, or lead up to it."
            ));
        }
        if !reaches_flyers && taken.iter().any(|plan| plan.gait == Gait::Flies) {
            warn("has flyers, and no tower can hit them. Change one or the other.");
        }
        strongest = strongest.max(strength);
        taken.iter().for_each(|plan| _ = unused.remove(&plan.route));
    }
    for route in unused.into_iter().map(|index| &dungeon.routes()[index]) {
        let (name, cell) = (&route.name, route.waypoints.first().copied().unwrap_or_default());
        let remedy = "Send mobs by it, or remove it.";
        findings.warning(cell, format_args!("No wave takes the route {name:?}. {remedy}"));
    }
}
