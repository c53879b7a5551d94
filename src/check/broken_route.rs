//! A route that its mobs can't follow.

use std::collections::BTreeSet;

use super::{Findings, Subject, obstacles};
use crate::path::{Footing, Leg, Route, Tracer};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let (mut tracer, grid) = (Tracer::new(), subject.dungeon.open_grid());
    for route in subject.dungeon.routes() {
        let mut blocked = BTreeSet::new();
        for leg in &tracer.broken_legs(&grid, route) {
            // The legs on both sides of a blocked waypoint have the one fault.
            if leg.blocked_end().is_some_and(|cell| !blocked.insert(cell)) {
                continue;
            }
            report(subject, route, leg, findings);
        }
        let mut stops = route.stops().map(|area| area.center());
        if let (first, None) = (stops.next(), stops.next()) {
            let name = &route.name;
            let message =
                format_args!("The route {name:?} goes nowhere. Give it at least two waypoints.");
            findings.warning(first.unwrap_or_default(), message);
        }
    }
}

fn report(subject: &Subject<'_>, route: &Route, leg: &Leg, findings: &mut Findings) {
    let (name, from, to) = (&route.name, leg.from(), leg.to());
    let (ground, remedy) = match route.footing {
        Footing::Road => (" by road", "Lay clear road"),
        Footing::AnyGround | Footing::ByCost => ("", "Clear a way"),
    };
    match leg.blocked_end() {
        Some(cell) => findings.error(
            cell,
            format_args!(
                "The route {name:?} stops where no mob can go{ground}{}. {remedy} here, or move \
                 the waypoint.",
                obstacles::cause(subject, cell)
            ),
        ),
        None => findings.error(
            from,
            format_args!(
                "The route {name:?} has no way{ground} from {from} to {to}. {remedy} between \
                 them, or move a waypoint."
            ),
        ),
    }
}
