//! Objects: points, shapes, texts and pictures that aren't bound to a cell.

mod barriers;
mod coverage;
mod derived;
mod geometry;
mod levels;
mod motion;
mod route_line;
mod routes_and_notes;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Dungeon, Markup};
use crate::catalog::{FieldType, FieldValue};
use crate::file::is_default;
use crate::grid::{LayerId, Value};
pub(crate) use coverage::{bounds, clipped, containing_cell, nearest_cell};
pub(crate) use geometry::{PlacedObject, rounded};

/// A point, a shape, a text or a picture that lies anywhere on the map, or off it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Object {
    /// The number by which Tiled and games refer to it. Old maps have 0 for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: u32,
    /// The layer that it is on, which holds objects.
    pub layer: LayerId,
    /// What people call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// What sort of thing it is, in the user's words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: String,
    /// What it looks like.
    pub shape: ObjectShape,
    /// In cells from the map's north-west corner: the first corner of a shape, or the point that a
    /// picture stands on.
    pub at: [f64; 2],
    /// The storey that it is on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// Its width and height in cells or, for a picture, how much it is enlarged each way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: [f64; 2],
    /// In degrees clockwise, about `at`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: f64,
    /// Whether it is left undrawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The user's own keys and values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    #[serde(default, skip_serializing_if = "Markup::is_empty")]
    pub(crate) tiled: Markup,
}

// Its numbers are finite, or the dungeon is refused.
impl Eq for Object {}

/// What an [`Object`] looks like. Points are in cells from its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A place alone.
    Point,
    /// A rectangle of its size.
    Rectangle,
    /// The ellipse within that rectangle.
    Ellipse,
    /// A closed outline.
    Polygon(Vec<[f64; 2]>),
    /// An open line.
    Line(Vec<[f64; 2]>),
    /// A label.
    Text(String),
    /// The look of the kind with this name.
    Picture(String),
}

/// A dungeon's objects. Clones share those that neither changes.
pub(crate) type Objects = Arc<Vec<Arc<Object>>>;

impl Object {
    /// The most points in one shape.
    pub(crate) const MAX_POINTS: usize = 100_000;
    /// How many cells away a place or a point may be, so that sums of them stay finite.
    pub(crate) const MAX_DISTANCE: f64 = 1e12;

    /// A nameless object of `shape` at `at`. A picture has its own size, and other shapes none.
    pub fn new(layer: LayerId, shape: ObjectShape, at: [f64; 2]) -> Self {
        let size = [if matches!(shape, ObjectShape::Picture(_)) { 1.0 } else { 0.0 }; 2];
        let (id, name, class, level, rotation, hidden, properties, tiled) = Default::default();
        Self { id, layer, name, class, shape, at, level, size, rotation, hidden, properties, tiled }
    }

    /// Those of a polygon or a line.
    pub(crate) fn points(&self) -> &[[f64; 2]] {
        match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Line(points) => points,
            _ => &[],
        }
    }

    pub(crate) fn points_mut(&mut self) -> Option<&mut Vec<[f64; 2]>> {
        match &mut self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Line(points) => Some(points),
            _ => None,
        }
    }

    pub(crate) fn is_within_limits(&self) -> bool {
        let numbers = self.points().iter().chain([&self.at, &self.size]).flatten();
        self.points().len() <= Self::MAX_POINTS
            && numbers.chain([&self.rotation]).all(|it| it.abs() <= Self::MAX_DISTANCE)
    }

    /// Its name, its class, or else the name of its shape.
    pub(crate) fn title(&self) -> &str {
        let shape = match self.shape {
            ObjectShape::Point => "Point",
            ObjectShape::Rectangle => "Rectangle",
            ObjectShape::Ellipse => "Ellipse",
            ObjectShape::Polygon(_) => "Polygon",
            ObjectShape::Line(_) => "Line",
            ObjectShape::Text(_) => "Text",
            ObjectShape::Picture(_) => "Picture",
        };
        [&self.name, &self.class].into_iter().find(|it| !it.is_empty()).map_or(shape, |it| it)
    }
}

impl Dungeon {
    /// Its objects. Those of one layer are in that layer's order.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = &Object> + DoubleEndedIterator {
        self.details.objects.iter().map(Arc::as_ref)
    }

    /// The object at this place among [`Self::objects`].
    pub fn object(&self, index: usize) -> Option<&Object> {
        self.details.objects.get(index).map(Arc::as_ref)
    }

    /// After a change, [`Self::follow_objects`] brings the rest up to date.
    pub(crate) fn objects_mut(&mut self) -> &mut Vec<Arc<Object>> {
        Arc::make_mut(&mut self.details.objects)
    }

    pub(crate) fn object_mut(&mut self, index: usize) -> Option<&mut Object> {
        self.objects_mut().get_mut(index).map(Arc::make_mut)
    }

    /// An id that no object has had.
    pub(crate) fn next_object_id(&self) -> u32 {
        let mut after_own = self.objects().map(|it| it.id.saturating_add(1)).max().unwrap_or(1);
        // A reference to an object that is gone must not come to mean a new one.
        if self.declares(&FieldType::Reference) {
            self.field_links(|_, _, link| {
                if let FieldValue::Object(id) = link {
                    after_own = after_own.max(id.saturating_add(1));
                }
            });
        }
        after_own.max(self.details.tiled.as_ref().map_or(0, |it| it.next_object_id))
    }

    /// Adds `objects` under new ids, with the walls, routes and notes that they stand for. If one is
    /// on no layer of objects, or is past a limit, it changes nothing and returns false.
    pub fn add_objects(&mut self, objects: impl IntoIterator<Item = Object>) -> bool {
        let mut new = self.clone();
        new.push_objects(objects);
        let is_sound = new.validate().and_then(|()| new.follow_objects(self)).is_ok();
        if is_sound {
            *self = new;
        }
        is_sound
    }

    pub(crate) fn push_objects(&mut self, objects: impl IntoIterator<Item = Object>) {
        let mut id = self.next_object_id();
        for object in objects {
            self.objects_mut().push(Arc::new(Object { id, ..object }));
            id = id.saturating_add(1);
        }
    }
}
