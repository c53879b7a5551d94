//! Selects by rectangle, room or lasso, inspects what is clicked, and drags the selection or the
//! inspected thing elsewhere.

use super::{ToolDefinition, remove_other_starts};
use crate::dungeon::free_name;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{HighlightKind, Modifiers, Refusal, SelectBy, anchor, shapes};
use crate::edit::{floating, placement};
use crate::grid::{Area, Cell, Place, Region, Size, Zone};
use crate::sight::Room;

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Select",
    icon: "CURSOR",
    key: 'V',
    hint: "Click to inspect, drag to select, and drag that to move it. Shift adds, Alt subtracts.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    stroke.highlight.kind = HighlightKind::Pick;
    let (from, selection) = (stroke.from, &context.state.selection);
    let Modifiers { shift: adds, alt, command: copies } = from.modifiers;
    let subtracts = alt || stroke.erases();
    let is_plain = !adds && !subtracts;
    let holds_selection = is_plain && selection.contains(from.target());
    let held_element = from.element.filter(|place| {
        is_plain
            && matches!(place.zone, Zone::Center | Zone::Top)
            && context.state.inspected == Some(place.cell)
    });
    if stroke.button.is_none() {
        stroke.mark(from.target());
        stroke.hint = (holds_selection || held_element.is_some())
            .then(|| "Drag to move it, or Ctrl-drag to copy it.".into());
        return Ok(());
    }
    stroke.inspects = !stroke.moved && is_plain && context.map().contains(from.target());
    let (east, south) = (stroke.now.cell.x - from.cell.x, stroke.now.cell.y - from.cell.y);
    if stroke.moved && (holds_selection || held_element.is_some()) {
        stroke.name = if copies { "Duplicate" } else { "Move" }.into();
        return match held_element.filter(|_| !holds_selection) {
            Some(place) => drag_element(stroke, place, place.cell.offset(east, south), copies),
            None => drag_selection(context, stroke, Cell::new(east, south), copies),
        };
    }
    if !stroke.moved && is_plain {
        stroke.draft.inspected = Some(from.target()).filter(|&cell| context.map().contains(cell));
    }
    let is_click = !stroke.moved && context.options.select_by != SelectBy::Room;
    let picked = if is_click && is_plain { Region::default() } else { pick(context, stroke) };
    let picked = if context.options.through_storeys {
        context.state.through_storeys(&picked)
    } else {
        picked
    };
    if is_click && stroke.erases() {
        stroke.draft.select(Region::default());
    } else if subtracts {
        stroke.draft.select(selection.filtered(|cell| !picked.contains(cell)));
    } else if adds {
        stroke.draft.select(selection.union(&picked));
    } else if !holds_selection {
        stroke.draft.select(picked);
    }
    Ok(())
}

fn pick(context: &ToolContext, stroke: &mut Stroke) -> Region {
    let (from, now) = (stroke.from, stroke.now);
    match context.options.select_by {
        SelectBy::Rectangle => {
            let area = shapes::dragged(from.cell, now.cell, false, context.map());
            stroke.hint = area.map(|area| format!("{} × {}", area.width(), area.height()));
            area.map(Region::from).unwrap_or_default()
        }
        SelectBy::Lasso => {
            if stroke.trail.is_empty() {
                stroke.trail.push(from.cell);
            }
            if stroke.trail.last() != Some(&now.cell) {
                stroke.trail.push(now.cell);
            }
            shapes::lasso(&stroke.trail, context.map())
        }
        SelectBy::Room => {
            // A drag gathers every room that it passes over.
            let dungeon = &context.state.dungeon;
            for cell in shapes::line(stroke.previous.target(), now.target()) {
                if !stroke.highlight.cells.contains(cell)
                    && let Some(room) = Room::at(dungeon.grid(), cell)
                {
                    let cells = room.cells().iter().copied().collect();
                    stroke.highlight.cells = stroke.highlight.cells.union(&cells);
                }
            }
            stroke.highlight.cells.clone()
        }
    }
}

fn drag_selection(
    context: &ToolContext,
    stroke: &mut Stroke,
    by: Cell,
    copies: bool,
) -> Result<(), Refusal> {
    let area = context.state.selection.bounds().ok_or(Refusal::NoSelection)?;
    let size = Size::new(area.width(), area.height())?;
    let corner = floating::clamp_to_map(size, area.min().offset(by.x, by.y), context.map())?;
    stroke.postpone_if_large(Area::sized(corner, size.width(), size.height()))?;
    floating::shift(&mut stroke.draft, by, copies)
}

fn drag_element(stroke: &mut Stroke, place: Place, to: Cell, copies: bool) -> Result<(), Refusal> {
    stroke.mark(to);
    let mut grid = stroke.draft.dungeon.grid().clone();
    let (anchor, mut element) = anchor(&grid, place)?;
    let mut dungeon = stroke.draft.dungeon.clone();
    if copies {
        // It needs an id only for the rules that come with it.
        let id = element.properties().id.as_ref().and_then(|old| {
            let taken = dungeon.names_in_use(&stroke.draft.properties);
            let new = free_name(old, |name| taken.contains(name));
            dungeon.duplicate_rules(old, &new).then_some(new)
        });
        element = element.with_properties(|all| all.id = id);
    } else {
        grid.take(place);
    }
    let cell = anchor.cell.offset(to.x - place.cell.x, to.y - place.cell.y);
    if to != place.cell {
        placement::put(&mut grid, cell, place.zone, &element)?;
        *dungeon.grid_mut() = grid;
        stroke.draft.dungeon = dungeon;
        remove_other_starts(&mut stroke.draft, cell, &element);
        stroke.draft.inspected = Some(to);
    }
    Ok(())
}
