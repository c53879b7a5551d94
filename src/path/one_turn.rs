//! The path across open ground. Every cell between its ends lies on some shortest way, so a search
//! would visit them all.

use super::Path;
use super::graph::MoveGraph;
use super::moves::{Heading, Way};
use crate::grid::Cell;

/// The 4-way path on foot that a search would find, if it turns once at most, on even ground
/// of one storey.
pub(super) fn with_one_turn(graph: &MoveGraph, start: Cell, goal: Cell) -> Option<Path> {
    if !graph.costs.are_even() || graph.costs.most() == 0 || graph.area.storey_count() > 1 {
        return None;
    }
    let line = |from: i32, to: i32, [less, more]: [Heading; 2]| {
        (if to < from { less } else { more }, from.abs_diff(to))
    };
    let across = line(start.x, goal.x, [Heading::WEST, Heading::EAST]);
    let along = line(start.y, goal.y, [Heading::NORTH, Heading::SOUTH]);
    let follow = |lines: [(Heading, u32); 2]| {
        let (mut path, mut cell) = (Path::at(start), start);
        for way in lines.into_iter().flat_map(|(it, steps)| (0..steps).map(move |_| Way::Along(it)))
        {
            let cost;
            (cell, cost) = graph.take(cell, way)?;
            path.push(way, cell, cost);
        }
        Some(path)
    };
    // Of the two, `fewest_turns` takes the one whose last heading has the higher number.
    let mut orders = [[across, along], [along, across]];
    orders.sort_by_key(|[first, _]| first.0.number());
    orders.into_iter().find_map(follow)
}
