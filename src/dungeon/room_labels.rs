//! Named and numbered rooms, which are point objects of the class `room`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::enclosures::LARGEST_ROOM;
use super::{Dungeon, Layer, LayerContent, Object, ObjectShape, containing_cell};
use crate::grid::{Cell, Flood, Trait, Value};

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

    pub(crate) fn set_room_number(&mut self, number: u32) {
        self.properties.insert(NUMBER.to_owned(), Value::Int(number.into()));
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

    /// The place among the objects of the label that stands in `cell`.
    pub(crate) fn label_at(&self, cell: Cell) -> Option<usize> {
        self.placed_objects().rposition(|it| it.room_number().is_some() && it.cell() == Some(cell))
    }

    /// [`Self::label_at`], or else that of the nearest label in the same indoor room.
    pub(crate) fn label_of_room(&self, cell: Cell) -> Option<usize> {
        let labels = self.placed_objects().enumerate();
        let labels = labels.filter(|(_, it)| it.level == cell.level && it.room_number().is_some());
        let labels =
            FxHashMap::from_iter(labels.filter_map(|(index, it)| Some((it.cell()?, index))));
        let room = if labels.is_empty() { Vec::new() } else { self.room_cells(cell) };
        room.iter().find_map(|it| labels.get(it).copied())
    }

    /// The cells of the indoor room round `cell`, nearest first.
    pub(crate) fn room_cells(&self, cell: Cell) -> Vec<Cell> {
        let is_indoors = |cell| {
            let ground = self.grid.block(cell).ground_traits();
            ground.has(Trait::Ground) && !ground.has(Trait::Outdoors)
        };
        let mut flood = Flood::starting_at(cell);
        let room = flood.spread(move |cell, direction, ()| {
            let is_floor = is_indoors(cell) && is_indoors(cell.step(direction));
            (is_floor && super::walls::is_open(self, (cell, direction).into())).then_some(())
        });
        room.take(LARGEST_ROOM).collect()
    }

    /// Whether `layer` is the one that was made for the labels, and holds nothing else.
    pub(crate) fn is_label_layer(&self, layer: &Layer) -> bool {
        layer.name == LAYER
            && layer.holds_objects()
            && !layer.guessed
            && self.objects().any(|it| it.layer == layer.id)
            && self.objects().all(|it| it.layer != layer.id || it.room_number().is_some())
    }

    /// Gives each label whose number `other` has one that neither has.
    pub(crate) fn renumber_rooms_unlike(&mut self, other: &Self) {
        let taken = FxHashSet::from_iter(other.objects().filter_map(Object::room_number));
        let mut last = self.objects().chain(other.objects()).filter_map(Object::room_number).max();
        for index in 0..self.details.objects.len() {
            if self
                .object(index)
                .and_then(Object::room_number)
                .is_some_and(|it| taken.contains(&it))
            {
                let number = last.insert(last.unwrap_or(0).saturating_add(1));
                self.object_mut(index).into_iter().for_each(|it| it.set_room_number(*number));
            }
        }
    }

    /// Labels the room at `cell` with `name` and the next number, and returns that. Off the map, or
    /// past the limit of layers, it does nothing.
    pub fn name_room(&mut self, cell: Cell, name: impl Into<String>) -> Option<u32> {
        self.name_rooms([(cell, name.into())])
    }

    /// Takes away the labels of the rooms whose cells `is_gone` holds for.
    pub(crate) fn remove_room_labels(&mut self, is_gone: impl Fn(Cell) -> bool) {
        let size = self.grid.size();
        let goes = |it: &Object| {
            let cell = it.room_number().and_then(|_| containing_cell(it.at.into(), size));
            cell.is_some_and(|cell| is_gone(cell.on(it.level)))
        };
        if self.objects().any(goes) {
            self.objects_mut().retain(|it| !goes(it));
        }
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
