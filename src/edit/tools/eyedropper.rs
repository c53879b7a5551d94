//! Picks up the kind under the cursor, to paint with.

use super::ToolDefinition;
use crate::catalog::{TileKind, TileType};
use crate::dungeon::Dungeon;
use crate::edit::state::entry;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{HighlightKind, Options, Pointer, Refusal};
use crate::grid::{Place, Side, Zone};

/// How near to an edge, in cells, the pointer means what stands on it.
const EDGE_REACH: f32 = 0.2;

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Eyedropper",
    icon: "EYEDROPPER",
    key: 'I',
    hint: "Click anything to paint with its kind.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.highlight.kind = HighlightKind::Pick;
    stroke.options = None;
    let dungeon = &context.state.dungeon;
    let place = pointed_at(dungeon, stroke.now).ok_or(Refusal::NothingThere)?;
    let element = dungeon.grid().element(place).ok_or(Refusal::NothingThere)?;
    match Side::of(place) {
        Some(side) => stroke.highlight.sides = vec![side],
        None => stroke.mark(place.cell),
    }
    let definition = entry(dungeon.catalog(), element.kind().name())?.definition();
    stroke.hint = Some(format!("Click to paint with {}.", definition.title().to_lowercase()));
    // A tile keeps its flips.
    let tile = dungeon.catalog().tile(element.kind().name());
    let tile =
        tile.map(|it| dungeon.catalog().tile_kind(TileKind { tile_type: TileType::PLAIN, ..it }));
    let (kind, facing) =
        (tile.as_ref().map_or(&*definition.name, |it| it.name()).to_owned(), element.facing());
    let layer = element.layer().filter(|_| !dungeon.details().layers.is_derived(element));
    stroke.options = Some(Options { kind, facing, layer, ..context.options.clone() });
    Ok(())
}

/// The element whose pixel is under the cursor, or else the topmost on the ground there.
pub(super) fn pointed_at(dungeon: &Dungeon, pointer: Pointer) -> Option<Place> {
    let (grid, cell) = (dungeon.grid(), pointer.cell);
    let topmost = |(cell, zone)| {
        Some(Place { cell, zone, index: grid.block(cell).stack(zone).len().checked_sub(1)? })
    };
    let side = Side { cell, direction: pointer.side };
    let near = pointer.position.distance_to(cell, pointer.side) < EDGE_REACH;
    let sides = [side, side.flipped()].into_iter().filter(|_| near).map(|at| (at.cell, at.zone()));
    let mut stacks = sides.chain([Zone::Top, Zone::Center, Zone::Bottom].map(|zone| (cell, zone)));
    let drawn = pointer.element.filter(|&place| grid.element(place).is_some());
    drawn.or_else(|| stacks.find_map(topmost))
}
