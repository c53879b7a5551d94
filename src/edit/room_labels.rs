//! The commands that name, renumber and remove the labels of rooms.

use super::Refusal;
use super::history::{Field, Label};
use crate::dungeon::{Dungeon, Object};
use crate::grid::Cell;

/// A change to the label of the room that a cell is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LabelEdit {
    /// Puts one in the cell, with the next number and no name.
    Add,
    Rename(String),
    /// A room that has this number gets the old one.
    Renumber(u32),
    Remove,
}

impl LabelEdit {
    pub(super) fn label(&self, cell: Cell) -> Label {
        match self {
            Self::Add => "Name room".into(),
            Self::Rename(_) => Label::typing("Rename room", Field::RoomName(cell)),
            Self::Renumber(_) => Label::typing("Renumber room", Field::RoomNumber(cell)),
            Self::Remove => "Remove room name".into(),
        }
    }

    pub(super) fn apply(self, dungeon: &mut Dungeon, cell: Cell) -> Result<(), Refusal> {
        let (found, before) = (dungeon.label_of_room(cell), dungeon.clone());
        let found = found.and_then(|index| Some((index, before.object(index)?)));
        match (self, found) {
            (Self::Add, _) if !dungeon.grid().block(cell).has_ground() => {
                return Err(Refusal::NoGround);
            }
            (Self::Add, _) => _ = dungeon.name_room(cell, "").ok_or(Refusal::TooManyLayers)?,
            (_, None) => return Err(Refusal::NothingThere),
            (Self::Rename(name), Some((index, old))) => {
                dungeon.objects_mut()[index] = Object { name, ..old.clone() }.into();
            }
            (Self::Renumber(number), Some((index, old))) => {
                let (number, own) = (number.max(1), old.room_number().unwrap_or(1));
                let other = before.objects().position(|it| it.room_number() == Some(number));
                for (index, number) in
                    other.map(|it| (it, own)).into_iter().chain([(index, number)])
                {
                    dungeon.object_mut(index).into_iter().for_each(|it| it.set_room_number(number));
                }
            }
            (Self::Remove, Some((index, old))) => {
                dungeon.objects_mut().remove(index);
                // The layer came with the first label, and goes with the last.
                let layer = before.placed(old).layer().filter(|it| before.is_label_layer(it));
                if layer
                    .is_some_and(|it| !it.locked && dungeon.objects().all(|one| one.layer != it.id))
                {
                    dungeon.details_mut().layers.edit(|list| list.retain(|it| it.id != old.layer));
                }
            }
        }
        Ok(())
    }
}
