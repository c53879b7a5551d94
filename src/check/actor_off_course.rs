//! A script that takes its actor through a wall, or where it could not stand.

use super::{Findings, Subject};
use crate::grid::{Script, Trait};
use crate::path::{Mover, Validator};
use crate::world::Figure;

/// Moves that drift take an actor ever farther, and are followed only for this many steps.
const MOST_STEPS: usize = 4096;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let grid = subject.grid;
    for &(place, element) in subject.with_properties.iter().filter(|(_, it)| it.has(Trait::Figure))
    {
        let Some(script) = &element.properties().actor_script else { continue };
        let flies = Figure::standing(grid, place, element).flies;
        let mover = if flies { Mover::Flyer } else { Mover::Walker };
        let ((entrance, repeated), mut cell) = (script.parts(), place.cell);
        for way in Script::steps(entrance).chain(Script::steps(repeated).cycle()).take(MOST_STEPS) {
            let (edge, next) = (grid.edge(cell, way), grid.size().wrapped(cell.step(way)));
            let is_shut =
                if flies { edge.stops_flyer() } else { edge.is_wall() || edge.is_closed() };
            if is_shut || !mover.admits(next, grid.block(next)) {
                let noun = subject.noun(element);
                let message = format_args!(
                    "This {noun}'s script takes it {way} from {cell}, where the way is \
                     blocked. Clear the way, or change its moves."
                );
                findings.warning(place.cell, message);
                break;
            }
            cell = next;
        }
    }
}
