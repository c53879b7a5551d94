//! A dungeon's objects, sorted once so that no frame has to look at each. A generated map has a
//! label in each of tens of thousands of rooms.

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::dungeon::{Dungeon, Note};
use crate::grid::{Area, Cell, LayerId};

/// Objects are named by their places among [`Dungeon::objects`].
#[derive(Clone, Default)]
pub(crate) struct ObjectIndex {
    /// The labels of rooms that are on the map, in the order of their numbers.
    pub rooms: Vec<LabelledRoom>,
    /// The notes that objects stand for.
    pub notes: FxHashSet<Note>,
    /// Those that are no label, each with the least and the greatest corner of its outline.
    shapes: Vec<(usize, [DVec2; 2])>,
    labels: FxHashMap<Cell, usize>,
    by_layer: FxHashMap<LayerId, Vec<usize>>,
    label_layers: Vec<LayerId>,
}

#[derive(Clone, Copy)]
pub(crate) struct LabelledRoom {
    pub object: usize,
    pub number: u32,
    pub cell: Cell,
}

impl ObjectIndex {
    pub(super) fn of(dungeon: &Dungeon) -> Self {
        let mut index = Self::default();
        for (at, object) in dungeon.placed_objects().enumerate() {
            index.by_layer.entry(object.object.layer).or_default().push(at);
            index.notes.extend(object.note());
            if let Some(number) = object.room_number() {
                let room = |cell| LabelledRoom { object: at, number, cell };
                index.rooms.extend(object.cell().map(room));
            } else {
                let none = [DVec2::INFINITY, DVec2::NEG_INFINITY];
                let grown = |[min, max]: [DVec2; 2], point| [min.min(point), max.max(point)];
                index.shapes.push((at, object.outline().into_iter().fold(none, grown)));
            }
        }
        index.labels = index.rooms.iter().map(|room| (room.cell, room.object)).collect();
        index.rooms.sort_by_key(|room| room.number);
        let layers = dungeon.layers().iter().filter(|layer| dungeon.is_label_layer(layer));
        index.label_layers = layers.map(|layer| layer.id).collect();
        index
    }

    /// Those that are no label, and whose outlines may reach into the columns and rows of `area`.
    pub fn shapes_near(&self, area: Area) -> impl Iterator<Item = usize> {
        let (least, most) = (area.min().corner(), area.max().corner() + 1.0);
        let is_near = move |[min, max]: [DVec2; 2]| min.cmple(most).all() && max.cmpge(least).all();
        self.shapes.iter().filter(move |(_, bounds)| is_near(*bounds)).map(|(at, _)| *at)
    }

    pub fn on_layer(&self, layer: LayerId) -> &[usize] {
        self.by_layer.get(&layer).map_or(&[], Vec::as_slice)
    }

    /// See [`Dungeon::is_label_layer`].
    pub fn is_label_layer(&self, layer: LayerId) -> bool {
        self.label_layers.contains(&layer)
    }

    /// See [`Dungeon::label_of_room`].
    pub fn label_of_room(&self, dungeon: &Dungeon, cell: Cell) -> Option<usize> {
        let room = if self.labels.is_empty() { Vec::new() } else { dungeon.room_cells(cell) };
        room.iter().find_map(|cell| self.labels.get(cell).copied())
    }
}
