//! A dungeon's list of layers, and how each is shown once its groups are taken into account.

use std::ops::{Deref, Range};
use std::sync::Arc;

use glam::{DVec2, U8Vec4, Vec4};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Layer, LayerContent};
use crate::file;
use crate::grid::{Element, LayerId};

/// From the lowest up, with each group before the layers in it. It is cheap to clone.
#[derive(Clone, Default, derive_more::Debug)]
#[debug("{:?}", self.0.list)]
pub(crate) struct Layers(Arc<Table>);

#[derive(Default)]
struct Table {
    list: Vec<Layer>,
    states: FxHashMap<LayerId, LayerState>,
}

/// A layer's settings together with those of its groups.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LayerState {
    /// Its place in the list.
    pub index: usize,
    /// How many groups it is in.
    pub depth: usize,
    pub is_hidden: bool,
    pub is_locked: bool,
    /// Its tint and its opacity, from 0 to 1.
    pub colour: Vec4,
    pub offset: DVec2,
}

impl Layers {
    pub const MAX: usize = 4096;
    pub const MAX_DEPTH: usize = 62;

    pub fn get(&self, id: LayerId) -> Option<&Layer> {
        self.state(id).map(|state| &self[state.index])
    }

    pub fn state(&self, id: LayerId) -> Option<&LayerState> {
        self.0.states.get(&id)
    }

    /// The layer that `element` is on.
    pub fn of(&self, element: &Element) -> Option<&Layer> {
        self.get(element.layer()?)
    }

    /// Whether `element` only stands for an object, and so follows from that.
    pub fn is_derived(&self, element: &Element) -> bool {
        self.of(element).is_some_and(Layer::holds_objects)
    }

    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Vec<Layer>) -> R) -> R {
        let mut list = self.to_vec();
        let result = change(&mut list);
        *self = list.into();
        result
    }

    /// The places of the layer at `index` and of all that are in it.
    pub fn span(&self, index: usize) -> Range<usize> {
        let depth = |layer: &Layer| self.state(layer.id).map_or(0, |state| state.depth);
        let inside = self[index + 1..].iter().take_while(|it| depth(it) > depth(&self[index]));
        index..index + 1 + inside.count()
    }

    /// The place of the first layer that shares its id, is in no group that it directly follows,
    /// or has a number that isn't finite.
    pub fn first_fault(&self) -> Option<usize> {
        let mut open = Vec::new();
        self.iter().enumerate().position(|(index, layer)| {
            while open.pop_if(|last| Some(*last) != layer.group).is_some() {}
            let is_in_place = open.last().copied() == layer.group && open.len() <= Self::MAX_DEPTH;
            open.extend((layer.holds == LayerContent::Group).then_some(layer.id));
            let corner = if let LayerContent::Image { corner, .. } = layer.holds {
                corner
            } else {
                [0.0; 2]
            };
            let is_finite =
                layer.offset.iter().chain(&corner).chain([&layer.opacity]).all(|it| it.is_finite());
            !is_in_place || !is_finite || self.state(layer.id).is_some_and(|it| it.index != index)
        })
    }
}

impl From<Vec<Layer>> for Layers {
    fn from(list: Vec<Layer>) -> Self {
        let mut states = FxHashMap::<LayerId, LayerState>::default();
        for (index, layer) in list.iter().enumerate() {
            let group = layer.group.and_then(|id| states.get(&id)).copied();
            let tint = layer.tint.map_or(Vec4::ONE, |it| U8Vec4::from(it).as_vec4() / 255.0);
            let colour = tint.with_w(tint.w * layer.opacity.clamp(0.0, 1.0) as f32);
            states.entry(layer.id).or_insert(LayerState {
                index,
                depth: group.map_or(0, |it| it.depth + 1),
                is_hidden: layer.hidden || group.is_some_and(|it| it.is_hidden),
                is_locked: layer.locked || group.is_some_and(|it| it.is_locked),
                colour: colour * group.map_or(Vec4::ONE, |it| it.colour),
                offset: DVec2::from(layer.offset) + group.map_or(DVec2::ZERO, |it| it.offset),
            });
        }
        Self(Arc::new(Table { list, states }))
    }
}

impl Deref for Layers {
    type Target = [Layer];

    fn deref(&self) -> &[Layer] {
        &self.0.list
    }
}

impl PartialEq for Layers {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.list == other.0.list
    }
}

impl Serialize for Layers {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        self.0.list.serialize(sink)
    }
}

impl<'de> Deserialize<'de> for Layers {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        file::at_most::<_, Layer>(source, Self::MAX, "layers").map(Self::from)
    }
}
