//! What keeps a game of tower defense from starting, beyond a broken route.

use crate::dungeon::{Dungeon, Findings};
use crate::game::defense::StartError;
use crate::grid::Cell;

pub(super) fn check(dungeon: &Dungeon, faults: &[StartError], findings: &mut Findings) {
    for fault in faults {
        let (route, remedy) = match fault {
            StartError::BrokenRoute { .. } => continue,
            // An imported map may be meant for its ground alone.
            StartError::NoRoute => {
                let message = "The map is for tower defense, and has no route for waves. Draw one.";
                findings.warning(Cell::default(), message);
                continue;
            }
            StartError::ShortRoute { route } => (Some(route), "Lengthen it, or remove it."),
            StartError::UnknownMob { .. } => (None, "Choose another, or add its pack."),
            StartError::UnknownRoute { .. } => (None, "Choose another route."),
            StartError::Impassable { route, .. } => (Some(route), "Choose another mob or route."),
            StartError::UnknownSpawn { .. } => (None, "Choose another, or add its pack."),
            StartError::StrandedSpawn { .. } => (None, "Move it, or choose another route."),
            StartError::UnknownSummon { .. } | StartError::UnknownOffer { .. } => {
                (None, "Choose another, or add its pack.")
            }
            StartError::StrandedSummon { .. } => (None, "Change one or the other."),
            StartError::BadNumber(_) => (None, "Change it."),
        };
        let route = dungeon.routes().iter().find(|it| Some(&it.name) == route);
        let cell = match *fault {
            StartError::UnknownSpawn { cell, .. } | StartError::StrandedSpawn { cell, .. } => cell,
            _ => route.and_then(|it| it.waypoints.first()).copied().unwrap_or_default(),
        };
        findings.error(cell, format_args!("It cannot be played: {fault}. {remedy}"));
    }
}
