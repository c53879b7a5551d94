//! Drags a bridge across a road, a river or a gap, with its ramps, rails and piers.

use super::ToolDefinition;
use crate::dungeon::{Bridge, Dungeon, Materials, walls};
use crate::edit::Refusal;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::grid::{Area, Cell, Grid, Region, Zone};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Bridge",
    icon: "BRIDGE",
    key: 'A',
    hint: "Drag across a road, a river or a gap. Ramps come by themselves. Right-drag demolishes.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    let (from, to) = (stroke.from.cell, stroke.cell_on_map(context)?);
    let (span, materials) = (
        Area::spanning(from, to),
        Materials { deck: context.options.deck.clone(), ..Materials::default() },
    );
    stroke.highlight.cells = span.into();
    if stroke.erases() {
        stroke.name = "Demolish".into();
        return demolish(&mut stroke.draft.dungeon, span, &materials);
    }
    let Some(way) = from.facing(to) else { return Ok(()) };
    let deck = span.on(deck_level(context.state.dungeon.grid(), from, to));
    let built = stroke.draft.dungeon.build_bridge(Bridge { deck, way }, &materials)?;
    stroke.highlight.cells = built.cells().map(|cell| cell.on(from.level)).collect();
    Ok(())
}

/// The storey in hand, for a drag over a gap in it or through the air, and else the one above.
fn deck_level(grid: &Grid, from: Cell, to: Cell) -> i32 {
    let has_ground = |cell| grid.block(cell).has_ground();
    let has_gap = !Area::spanning(from, to).cells().all(has_ground);
    from.level + i32::from(!(has_gap && (from.level > 0 || has_ground(from) && has_ground(to))))
}

/// Takes away the decks in and over `span`, their piers, and the ramps that lead to them.
fn demolish(dungeon: &mut Dungeon, span: Area, materials: &Materials) -> Result<(), Refusal> {
    let before = dungeon.clone();
    let is_deck = |cell: Cell| {
        let ground = before.grid().block(cell).ground();
        let is_aloft = cell.level > 0 || before.grid().block(cell.below()).has_ground();
        is_aloft && ground.is_some_and(|it| it.kind().name() == materials.deck)
    };
    let level = span.min().level;
    let deck = Region::within(span.through(level..=level + 1), is_deck);
    for side in deck.border() {
        if before.steps_way(side.beyond().below()) == Some(side.direction.opposite()) {
            dungeon.remove_staircase(side.beyond().below());
        }
        if !before.grid().block(side.beyond()).has_ground() {
            walls::open(dungeon.grid_mut(), side);
        }
    }
    dungeon.grid_mut().clear(deck.cells(), &Zone::ALL);
    for cell in deck.cells() {
        dungeon
            .grid_mut()
            .take_all(cell.below(), Zone::Center, |it| it.kind().name() == materials.pier);
    }
    for cell in span.cells() {
        dungeon.remove_staircase(cell);
    }
    if *dungeon == before { Err(Refusal::NothingThere) } else { Ok(()) }
}
