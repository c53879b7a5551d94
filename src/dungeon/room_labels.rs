//! Named and numbered rooms, which are point objects of the class `room`.

use super::{Dungeon, LayerContent, Object, ObjectShape, containing_cell};
use crate::grid::{Cell, Value};

const CLASS: &str = "room";
const NUMBER: &str = "number";
const LAYER: &str = "Rooms";

/// A room's number and name, and where they stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomLabel {
    /// Its number, from 1.
    pub number: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// A cell of the room.
    pub cell: Cell,
}

impl Object {
    /// The number of the room that it labels, if it labels one.
    pub(crate) fn room_number(&self) -> Option<u32> {
        match self.properties.get(NUMBER)? {
            Value::Int(number) if self.class.eq_ignore_ascii_case(CLASS) => {
                (*number).try_into().ok()
            }
            _ => None,
        }
    }
}

impl Dungeon {
    /// The labels of its rooms, in the order of their numbers.
    pub fn room_labels(&self) -> Vec<RoomLabel> {
        let mut labels = Vec::from_iter(self.objects().filter_map(|object| {
            let number = object.room_number()?;
            let cell = containing_cell(object.at.into(), self.grid.size())?.on(object.level);
            Some(RoomLabel { number, name: object.name.clone(), cell })
        }));
        labels.sort_by_key(|label| label.number);
        labels
    }

    /// Labels the room at `cell` with `name` and the next number, and returns that. Off the map, or
    /// past the limit of layers, it does nothing.
    pub fn name_room(&mut self, cell: Cell, name: impl Into<String>) -> Option<u32> {
        self.name_rooms([(cell, name.into())])
    }

    /// [`Self::name_room`] for many rooms, in order. It returns the last number.
    pub(crate) fn name_rooms(
        &mut self,
        rooms: impl IntoIterator<Item = (Cell, String)>,
    ) -> Option<u32> {
        let rooms = Vec::from_iter(rooms.into_iter().filter(|(cell, _)| self.grid.contains(*cell)));
        rooms.first()?;
        let last = self.objects().filter_map(|it| Some((it.room_number()?, it.layer))).max();
        let named = self.layers().iter().find(|it| it.name == LAYER && it.holds_objects());
        let layer = match last.map(|(_, layer)| layer).or(named.map(|it| it.id)) {
            Some(layer) => layer,
            None => self.add_layer(LAYER, LayerContent::Objects { in_order: false })?,
        };
        let mut number = last.map_or(0, |(number, _)| number);
        self.push_objects(rooms.into_iter().map(|(cell, name)| {
            number = number.saturating_add(1);
            let properties = [(NUMBER.to_owned(), Value::Int(number.into()))].into();
            let point = Object::new(layer, ObjectShape::Point, (cell.corner() + 0.5).into());
            Object { name, class: CLASS.into(), level: cell.level, properties, ..point }
        }));
        Some(number)
    }
}
