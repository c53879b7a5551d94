//! The inspector's commands for one object.

use super::Refusal;
use super::history::{Field, Label};
use super::state::EditState;
use crate::dungeon::Object;

/// A change to one object.
#[derive(Clone, Debug, PartialEq)]
pub enum ObjectEdit {
    Remove,
    /// The name of the field that is being changed, and the object as it is to be.
    Set(&'static str, Box<Object>),
}

impl ObjectEdit {
    pub(super) fn label(&self, index: usize) -> Label {
        match self {
            Self::Remove => "Remove object".into(),
            Self::Set(field, _) => {
                Label::typing(&format!("Edit object's {field}"), Field::Object(index, field))
            }
        }
    }

    pub(super) fn apply(self, state: &mut EditState, index: usize) -> Result<(), Refusal> {
        let dungeon = &mut state.dungeon;
        let old = dungeon.placed(dungeon.object(index).ok_or(Refusal::NothingThere)?);
        if let Some(layer) = old.layer().filter(|_| old.is_locked()) {
            return Err(Refusal::LayerLocked(layer.name.clone()));
        }
        match self {
            Self::Remove => {
                dungeon.objects_mut().remove(index);
                state.object = None;
            }
            Self::Set(_, new) => {
                state.level = if new.level == old.level { state.level } else { new.level };
                dungeon.objects_mut()[index] = new.into();
            }
        }
        dungeon.validate().map_err(|cause| Refusal::PastLimit(cause.to_string()))
    }
}
