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
                let old_name = old.name.clone();
                dungeon.objects_mut()[index] = new.into();
                state.follow_renamed_area(index, &old_name)?;
            }
        }
        state.dungeon.validate().map_err(Refusal::past_limit)
    }
}

impl EditState {
    /// Makes the rules follow the object at `index`, which was called `old`.
    pub fn follow_renamed_area(&mut self, index: usize, old: &str) -> Result<(), Refusal> {
        let Self { dungeon, properties, .. } = self;
        let new = dungeon.object(index).map(|it| it.name.clone()).unwrap_or_default();
        if new == old || !dungeon.follow_renamed_area(properties, old, &new) {
            return Ok(());
        }
        let is_shared = dungeon.objects().filter(|it| it.name == new).count() > 1
            || properties.names(dungeon.grid(), |all| &all.id).contains(&new);
        if is_shared { Err(Refusal::AmbiguousName(new)) } else { Ok(()) }
    }
}
