//! Scatters a kind over a share of the cells. The seed says which, so going over a cell twice
//! adds nothing, and the preview is stable.

use super::ToolDefinition;
use super::paint::{new_element, put_all};
use crate::catalog::Group;
use crate::dungeon::{Dungeon, walls};
use crate::edit::state::entry;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{Options, Refusal, wall_placement};
use crate::grid::{Cell, Direction, Element, Side, Trait, Zone};
use crate::random::Random;

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Scatter",
    icon: "TREE_EVERGREEN",
    key: 'X',
    hint: "Drag to scatter, and again for more. Right-drag clears that kind away.",
    shaped: true,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    let (before, options) = (&context.state.dungeon, context.options);
    let entry = entry(before.catalog(), &options.scatter)?;
    let (group, kind) = (entry.definition().group, entry.kind());
    if matches!(group, Group::Wall | Group::Door) || kind.has(Trait::Start) {
        return Err(Refusal::CannotScatter);
    }
    let (cells, erases) = (stroke.sweep(context)?, stroke.erases());
    let verb = if erases { "Erase" } else { "Scatter" };
    stroke.name = format!("{verb} {}", entry.definition().title().to_lowercase());
    stroke.options = Some(Options { seed: options.seed.wrapping_add(1), ..options.clone() });
    let dungeon = &mut stroke.draft.dungeon;
    for cell in cells {
        let stream = (cell.level as u64) << 56 | (cell.y as u64) << 32 | cell.x as u64;
        let mut random = Random::with_stream(options.seed, stream);
        let direction = Direction::North.turned(random.range(0..=3));
        if erases {
            for zone in Zone::ALL {
                dungeon.grid_mut().take_all(cell, zone, |old| old.kind() == kind);
            }
        } else if random.chance(options.density.into()) {
            // Cells that won't take it are skipped.
            if let Some(zone) = group.zone() {
                let element = new_element(before, entry, zone, direction);
                if element.parts(cell, zone).all(|(_, at)| is_free(dungeon, at, zone, &element)) {
                    put_all(dungeon, before, &[cell], zone, &element).ok();
                }
            } else {
                let fixture = kind.clone().into();
                let mut sides = (0..4).map(|turn| Side { cell, direction: direction.turned(turn) });
                sides.any(|side| wall_placement::put_fixture(dungeon, side, &fixture).is_ok());
            }
        }
    }
    Ok(())
}

/// Whether `element` would replace nothing in `cell`, and block no road, doorway or start.
fn is_free(dungeon: &Dungeon, cell: Cell, zone: Zone, element: &Element) -> bool {
    let block = dungeon.grid().block(cell);
    let is_doorway = |side| walls::edge_has(dungeon, side, Group::Door);
    let must_stay_clear = block.ground_traits().has(Trait::Road)
        || block.ground_traits().has(Trait::BlocksWalking)
        || block.holds(Trait::Start)
        || Direction::ALL.into_iter().any(|it| dungeon.grid().beyond(cell, it).level != cell.level)
        || Side::all(cell).into_iter().any(is_doorway);
    block.has_ground()
        && (zone == Zone::Bottom || block.stack(zone).is_empty())
        && !(element.has(Trait::BlocksWalking) && must_stay_clear)
}
