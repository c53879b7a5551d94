//! Gives a field the thing or the cell that is clicked.

use crate::catalog::{Field, FieldType, FieldValue};
use crate::dungeon::Thing;
use crate::edit::state::EditState;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::tools::{mark_thing, thing_at};
use crate::edit::{FieldPick, HighlightKind, Refusal};
use crate::grid::Value;

impl FieldPick {
    /// What the hint line says until something is pointed at.
    pub(super) fn hint(&self) -> String {
        format!("Click what {:?} is to name, on any storey. Esc cancels.", self.slot.name)
    }

    pub(super) fn step(&self, context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
        stroke.restart(context);
        (stroke.hint, stroke.highlight.kind) = (None, HighlightKind::Pick);
        (stroke.highlight.cells, stroke.highlight.sides) = Default::default();
        stroke.name = format!("Edit {}", self.slot.name);
        if stroke.erases() {
            stroke.draft.target_pick = None;
            return Ok(());
        }
        let (dungeon, cell) = (&context.state.dungeon, stroke.now.cell);
        let (link, noun) = if self.slot.field(dungeon)?.holds == FieldType::Cell {
            if !dungeon.grid().size().contains(cell) {
                return Err(Refusal::OffMap);
            }
            stroke.mark(cell);
            (FieldValue::Cell(cell), format!("the cell {cell}"))
        } else {
            let Some(thing) = thing_at(dungeon, stroke.now) else {
                return if stroke.button.is_some() { Err(Refusal::NothingThere) } else { Ok(()) };
            };
            mark_thing(stroke, dungeon, thing);
            (stroke.draft.reference_to(thing)?, context.state.noun(thing))
        };
        stroke.hint = Some(format!("Click to make {:?} name {noun}.", self.slot.name));
        let picked = Value::from(link);
        self.slot.change(&mut stroke.draft.dungeon, |field, old| {
            Some(self.put(field, old, picked.clone()))
        })?;
        stroke.draft.target_pick = None;
        Ok(())
    }

    /// The value `old` of `field`, with `picked` as it or as one of its items.
    fn put(&self, field: &Field, old: Option<&Value>, picked: Value) -> Value {
        if !field.list {
            return picked;
        }
        let mut items = old.cloned().unwrap_or_else(|| field.default_value()).items().to_vec();
        match items.get_mut(self.item) {
            Some(item) => *item = picked,
            None => items.push(picked),
        }
        Value::List(items)
    }
}

impl EditState {
    /// The value that refers to `thing`, which is given an id if it has none.
    fn reference_to(&mut self, thing: Thing) -> Result<FieldValue, Refusal> {
        let Thing::Area(index) = thing else { return self.name(thing).map(FieldValue::Element) };
        let id = self.dungeon.object(index).ok_or(Refusal::NothingThere)?.id;
        if id != 0 && self.dungeon.object_with_id(id) == Some(index) {
            return Ok(FieldValue::Object(id));
        }
        let id = self.dungeon.next_object_id();
        self.dungeon.object_mut(index).ok_or(Refusal::NothingThere)?.id = id;
        Ok(FieldValue::Object(id))
    }
}
