//! Joins one thing to another by a drag, or by a click on each, between which the storey may change.

use super::ToolDefinition;
use super::eyedropper::pointed_at;
use super::object::area_at;
use crate::catalog::Group;
use crate::dungeon::{Dungeon, Thing};
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{Editor, HighlightKind, Pointer, Refusal};
use crate::grid::{Place, Side, Trait, Zone};

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Wire",
    icon: "PLUGS_CONNECTED",
    key: 'W',
    hint: "Drag from a lever, a plate or a teleporter to what it works. Right-click removes wires.",
    shaped: false,
    step,
};

/// The wire that is being drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LooseWire {
    pub from: Thing,
    /// What it would be joined to, if anything.
    pub to: Option<Thing>,
}

impl Editor {
    pub fn loose_wire(&self) -> Option<LooseWire> {
        self.stroke.as_ref()?.wire
    }
}

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    (stroke.hint, stroke.wire, stroke.inspects) = (None, None, false);
    (stroke.highlight.cells, stroke.highlight.sides) = Default::default();
    let (dungeon, start) = (&context.state.dungeon, context.state.wire_start);
    let pointed = thing_at(dungeon, stroke.now);
    pointed.into_iter().for_each(|thing| mark_thing(stroke, dungeon, thing));
    stroke.draft.wire_start = None;
    if stroke.erases() {
        stroke.name = "Remove wires".into();
        return if start.is_some() {
            Ok(())
        } else {
            stroke.draft.unwire(pointed.ok_or(Refusal::NoWire)?)
        };
    }
    let pressed = || thing_at(dungeon, stroke.from).filter(|&it| !is_plain_wall(dungeon, it));
    let Some(from) = start.or_else(pressed) else {
        return if stroke.button.is_some() { Err(Refusal::NothingToWire) } else { Ok(()) };
    };
    let (to, noun) = (pointed.filter(|&it| it != from), context.state.noun(from));
    if start.is_some() || stroke.button.is_some() {
        stroke.wire = Some(LooseWire { from, to });
    }
    let Some(to) = to else {
        stroke.highlight.kind = HighlightKind::Pick;
        stroke.hint = Some(match start {
            Some(_) => format!("Click what {noun} works, on any storey. Esc cancels."),
            None => format!("Drag from {noun} to what it works. Right-click removes its wires."),
        });
        // A click holds on to it, and a second one lets go.
        stroke.draft.wire_start = Some(from).filter(|_| start.is_none() && pointed.is_some());
        return Ok(());
    };
    let mut draft = stroke.draft.clone();
    stroke.hint = Some(draft.wire(from, to)?);
    stroke.draft = draft;
    // The new rule is shown in the inspector.
    match from {
        Thing::Element(place) if place.cell.level == context.state.level => {
            (stroke.draft.inspected, stroke.inspects) = (Some(place.cell), true);
            stroke.from.element = Some(place);
        }
        Thing::Area(index) => stroke.draft.object = Some(index),
        Thing::Element(_) => {}
    }
    Ok(())
}

pub(in crate::edit) fn mark_thing(stroke: &mut Stroke, dungeon: &Dungeon, thing: Thing) {
    match thing {
        Thing::Element(place) => {
            let parts = dungeon.grid().whole(place);
            stroke.highlight.sides = parts.iter().filter_map(|&it| Side::of(it)).collect();
            let cells = parts.iter().filter(|it| it.zone.side().is_none());
            stroke.highlight.cells = cells.map(|it| it.cell).collect();
        }
        Thing::Area(index) => {
            let cells = dungeon.object(index).into_iter().flat_map(|it| dungeon.area_cells(it));
            stroke.highlight.cells = cells.collect();
        }
    }
}

/// A drag that begins on one is taken for a slip.
fn is_plain_wall(dungeon: &Dungeon, thing: Thing) -> bool {
    let element = thing.element(dungeon).filter(|it| it.properties().is_empty());
    element.is_some_and(|it| dungeon.catalog().group_of(it) == Some(Group::Wall))
}

/// What is pointed at. Plain ground stands for what is on it, for an area, or for a door beside it,
/// since the pointer finds the ground between the bars of a gate.
pub(in crate::edit) fn thing_at(dungeon: &Dungeon, pointer: Pointer) -> Option<Thing> {
    let (grid, cell) = (dungeon.grid(), pointer.cell);
    let is_meant = |place: &Place| {
        let element = grid.element(*place).filter(|it| !dungeon.details().layers.is_derived(it));
        element.is_some_and(|it| place.zone != Zone::Bottom || !it.properties().is_empty())
    };
    let standing = || grid.elements_at(cell).map(|it| it.0).filter(|it| it.zone == Zone::Center);
    let anchor = |place| Some(Thing::Element(*grid.whole(place).first()?));
    let door = || {
        let sides = pointer.position.sides_by_distance(cell).map(|way| Side::from((cell, way)));
        sides.into_iter().flat_map(|side| [side, side.flipped()]).find_map(|side| {
            let mut all = grid.elements_at(side.cell);
            all.find(|(at, it)| at.zone == side.zone() && it.has(Trait::Door)).map(|it| it.0)
        })
    };
    let element = pointed_at(dungeon, pointer).filter(is_meant);
    let element = element.or_else(|| standing().filter(is_meant).last());
    (element.and_then(anchor))
        .or_else(|| area_at(dungeon, pointer).or(dungeon.label_at(cell)).map(Thing::Area))
        .or_else(|| door().and_then(anchor))
}
