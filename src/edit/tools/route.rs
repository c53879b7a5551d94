//! Draws the routes of mobs: adds, inserts, moves and deletes waypoints, and drags out areas.

use super::ToolDefinition;
use crate::dungeon::Dungeon;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{HighlightKind, Options, Refusal, RoutePart, routes};
use crate::grid::{Area, Cell, Trait};
use crate::path::{Footing, Moves, Route, Validator, shortest_path};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Route",
    icon: "PATH",
    key: 'P',
    hint: "Click to add a waypoint. Drag one to move it, and right-click to delete it.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    let (pressed, cell) = (stroke.from.cell, stroke.cell_on_map(context)?);
    stroke.mark(cell);
    if stroke.erases() {
        return erase(context, stroke, pressed);
    }
    if context.options.route_part != RoutePart::Waypoints {
        return drag_area(context, stroke);
    }
    // Shift always adds, for a route that doubles back over itself.
    let appends = stroke.from.modifiers.shift;
    let under = waypoint_at(context, pressed).filter(|_| !appends);
    // Routes may meet, so it takes a drag to get hold of another route's waypoint.
    let held =
        under.filter(|&(route, _)| context.state.active_route == Some(route) || stroke.moved);
    if let Some((route, index)) = held {
        stroke.draft.active_route = Some(route);
        stroke.draft.dungeon.routes_mut()[route].waypoints[index] = cell;
        stroke.name = "Move waypoint".into();
        stroke.hint =
            Some(format!("Drag to move waypoint {}. Shift-click adds another.", index + 1));
        stroke.highlight.kind = HighlightKind::Pick;
        return Ok(());
    }
    let route = routes::active_or_new(&mut stroke.draft);
    if is_first_leg_by_road(&context.state.dungeon, route, cell) {
        route.footing = Footing::Road;
    }
    let waypoints = &mut route.waypoints;
    let inserted = context.legs.insertion_at(pressed).filter(|_| !appends);
    let index = inserted.map_or(waypoints.len(), |index| index.min(waypoints.len()));
    waypoints.insert(index, cell);
    stroke.name = if inserted.is_some() { "Insert waypoint" } else { "Add waypoint" }.into();
    stroke.hint = inserted.map(|_| {
        format!("Click to insert waypoint {}. Shift-click adds one at the end.", index + 1)
    });
    if let Some((other, _)) = under {
        let name = &context.state.dungeon.routes()[other].name;
        stroke.hint =
            Some(format!("Click to add a waypoint here too. Drag to move that of {name}."));
    }
    Ok(())
}

/// Whether a road joins a route's only waypoint to `cell`. Mobs are then meant to keep to it.
fn is_first_leg_by_road(dungeon: &Dungeon, route: &Route, cell: Cell) -> bool {
    let (grid, by_road) = (dungeon.grid(), route.mover.and(Footing::Road));
    let &[first] = route.waypoints.as_slice() else { return false };
    dungeon.game().routes_keep_to_roads()
        && [first, cell].into_iter().all(|it| grid.block(it).holds(Trait::Road))
        && shortest_path(grid, &by_road, first, cell, Moves::FourWay).is_some()
}

/// The route and the number of a waypoint in `cell`. The active route's come first.
fn waypoint_at(context: &ToolContext, cell: Cell) -> Option<(usize, usize)> {
    let (routes, active) = (context.state.dungeon.routes(), context.state.active_route);
    // A route with no waypoints yet may start where another does.
    let is_new = active.is_some_and(|active| routes[active].waypoints.is_empty());
    let mut order = active.into_iter().chain((0..routes.len()).filter(|_| !is_new));
    order.find_map(|at| Some((at, routes[at].waypoints.iter().rposition(|&one| one == cell)?)))
}

fn drag_area(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.highlight.cells = stroke.dragged(context, false)?;
    let route = routes::active_or_new(&mut stroke.draft);
    let (area, name) = match context.options.route_part {
        RoutePart::StartArea => (&mut route.start, "start"),
        _ => (&mut route.end, "end"),
    };
    *area = stroke.highlight.cells.bounds();
    stroke.name = format!("Set {name} area");
    stroke.hint.get_or_insert(format!("Drag out the area where mobs {name}."));
    stroke.options = Some(Options { route_part: RoutePart::Waypoints, ..context.options.clone() });
    Ok(())
}

fn erase(context: &ToolContext, stroke: &mut Stroke, cell: Cell) -> Result<(), Refusal> {
    let routes = stroke.draft.dungeon.routes_mut();
    if let Some((route, index)) = waypoint_at(context, cell) {
        routes[route].waypoints.remove(index);
        stroke.name = "Delete waypoint".into();
        return Ok(());
    }
    stroke.name = "Delete area".into();
    let route = &mut routes[context.state.active_route.ok_or(Refusal::NothingThere)?];
    let take = |area: &mut Option<Area>| area.take_if(|area| area.contains(cell));
    take(&mut route.start).or_else(|| take(&mut route.end)).map(drop).ok_or(Refusal::NothingThere)
}
