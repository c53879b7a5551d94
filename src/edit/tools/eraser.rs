//! Erases what is under the cursor, or whole zones.

use super::eyedropper::pointed_at;
use super::{ToolDefinition, roof};
use crate::dungeon::{RoofExtent, walls};
use crate::edit::layering::{self, Scope, tile_layer};
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{HighlightKind, Refusal, Shape, Zones};
use crate::grid::{Place, Side, Trait, Zone};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Eraser",
    icon: "ERASER",
    key: 'E',
    hint: "Click to erase a thing. Drag to erase more of its sort.",
    shaped: true,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.name = "Erase".into();
    stroke.highlight.kind = HighlightKind::Erase;
    let before = &context.state.dungeon;
    let is_brush = context.options.shape == Shape::Brush && context.options.size == 1;
    let first = pointed_at(before, stroke.from);
    // What is pointed at says which layer is meant.
    let pointed =
        first.filter(|_| context.options.erase.is_none()).and_then(|it| before.grid().element(it));
    stroke.scope = pointed.map_or(Scope::Shown, |element| Scope::Layer(element.layer()));
    match (context.options.erase, first) {
        (Some(chosen), _) => erase_zones(context, stroke, chosen.zones()),
        (None, Some(place)) if let Some(layer) = tile_layer(before, place) => {
            let cells =
                if stroke.moved || !is_brush { stroke.sweep(context)? } else { vec![place.cell] };
            layering::put_tile(&mut stroke.draft.dungeon, cells, layer, None);
            Ok(())
        }
        (None, Some(place)) if pointed.is_some_and(|it| it.has(Trait::Roof)) => {
            roof::take_off(context, stroke, place.cell, RoofExtent::Building)
        }
        (None, Some(place)) if is_brush => erase_like(context, stroke, place),
        (None, Some(Place { zone, .. })) if zone != Zone::Bottom => {
            let like = Zones::ALL.into_iter().find(|all| all.zones().contains(&zone));
            erase_zones(context, stroke, like.unwrap_or(Zones::Everything).zones())
        }
        (None, _) => erase_zones(context, stroke, &Zone::ALL),
    }
}

fn erase_zones(context: &ToolContext, stroke: &mut Stroke, zones: &[Zone]) -> Result<(), Refusal> {
    let cells = stroke.sweep(context)?;
    let grid = stroke.draft.dungeon.grid_mut();
    grid.clear(cells.iter().copied(), zones);
    if zones == Zones::Sides.zones() {
        // Which of two neighbours owns a wall can't be seen, so it must not matter.
        cells.into_iter().flat_map(Side::all).for_each(|side| walls::open(grid, side));
    }
    Ok(())
}

/// Erases the element at `first`, and along a drag, others of its sort.
fn erase_like(context: &ToolContext, stroke: &mut Stroke, first: Place) -> Result<(), Refusal> {
    let before = &context.state.dungeon;
    let element = before.grid().element(first).ok_or(Refusal::NothingThere)?;
    if let Some(pressed) = Side::of(first) {
        let sides = stroke.sweep_sides(context, Shape::Brush, pressed)?;
        let group = before.catalog().group_of(element).filter(|_| !stroke.is_one_side());
        let dungeon = &mut stroke.draft.dungeon;
        match group {
            Some(group) => {
                sides.into_iter().for_each(|it| walls::remove_from_edge(dungeon, it, group))
            }
            None => walls::take(dungeon, first),
        }
    } else if element.has(Trait::Ground) {
        erase_zones(context, stroke, &[Zone::Bottom, Zone::Center])?;
    } else if stroke.moved {
        for cell in stroke.sweep(context)? {
            let grid = stroke.draft.dungeon.grid_mut();
            grid.take_all(cell, first.zone, |old| !old.has(Trait::Ground) && !old.has(Trait::Roof));
        }
    } else {
        stroke.restart(context);
        stroke.highlight.cells = before.grid().whole(first).iter().map(|part| part.cell).collect();
        stroke.draft.dungeon.grid_mut().take(first);
    }
    Ok(())
}
