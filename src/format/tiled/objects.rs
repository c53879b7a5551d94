//! Between Tiled's objects, which are measured in pixels, and the dungeon's.

use glam::{DMat2, DVec2};

use super::map::{self, Metadata, Shape};
use crate::catalog::{TileId, Tilesets};
use crate::dungeon::{Object, ObjectShape, TiledGrid, TiledOrientation, rounded};
use crate::grid::LayerId;

/// The grid and the tilesets of one map.
#[derive(Clone, Copy)]
pub struct ObjectMeasure<'a> {
    pub grid: TiledGrid,
    pub tilesets: &'a Tilesets,
}

impl ObjectMeasure<'_> {
    /// The size of the tile `id`, and how many cells from Tiled's position the dungeon's is. A tile of
    /// ours has the middle of its cell there.
    fn frame(
        self,
        id: u32,
        is_ours: bool,
        scale: impl Fn(DVec2) -> DVec2,
        rotation: f64,
    ) -> (DVec2, DVec2) {
        let is_diamond = self.grid.orientation == TiledOrientation::Isometric;
        let (size, anchor) = self.tilesets.object_frame(TileId(id), is_diamond, self.grid.cell);
        let middle = self.grid.cell_pixels() * DVec2::new(0.5, -0.5) + (DVec2::Y - anchor) * size;
        let shift = DMat2::from_angle(rotation.to_radians()) * (middle * scale(size));
        (size, if is_ours { self.grid.axes().inverse() * shift } else { DVec2::ZERO })
    }

    /// The position and the size of an object that shows our tile `id` on the cell with this `middle`.
    pub fn standing_on(self, middle: DVec2, id: u32) -> (DVec2, DVec2) {
        let (size, shift) = self.frame(id, true, |_| DVec2::ONE, 0.0);
        (self.grid.to_position().transform_point2(middle - shift), size)
    }

    /// The reverse, for an object at `position`.
    pub fn middle_beneath(self, position: DVec2, id: u32) -> DVec2 {
        let (_, shift) = self.frame(id, true, |_| DVec2::ONE, 0.0);
        self.grid.to_position().inverse().transform_point2(position) + shift
    }

    /// `kind` gives the name of a tile's kind, and whether the tile is one of ours.
    pub fn own(
        self,
        object: &map::Object,
        layer: LayerId,
        kind: impl FnOnce(u32) -> (String, bool),
    ) -> Object {
        let map::Object { id, meta, rotation, hidden, markup, .. } = object.clone();
        let unit = self.grid.unit();
        let points = |all: &[DVec2]| all.iter().map(|&at| rounded(at / unit)).collect();
        let mut at = self.grid.to_position().inverse().transform_point2(object.at);
        let mut size = object.size / unit;
        let shape = match &object.shape {
            Shape::Rectangle => ObjectShape::Rectangle,
            Shape::Ellipse => ObjectShape::Ellipse,
            Shape::Point => ObjectShape::Point,
            Shape::Polygon(all) => ObjectShape::Polygon(points(all)),
            Shape::Polyline(all) => ObjectShape::Line(points(all)),
            Shape::Text(text) => ObjectShape::Text(text.clone()),
            &Shape::Tile(id) => {
                let (name, is_ours) = kind(id);
                let scale = |own: DVec2| {
                    DVec2::select(object.size.cmpeq(DVec2::ZERO), DVec2::ONE, object.size / own)
                };
                let (own, shift) = self.frame(id, is_ours, scale, rotation);
                (at, size) = (at + shift, scale(own));
                ObjectShape::Picture(name)
            }
        };
        let Metadata { name, class, properties, .. } = meta;
        let (at, size) = (rounded(at), rounded(size));
        Object {
            id,
            level: 0,
            layer,
            name,
            class,
            shape,
            at,
            size,
            rotation,
            hidden,
            properties,
            tiled: markup,
        }
    }

    /// `tile` gives the id of a kind's tile, and whether that is one of ours.
    pub fn tiled(self, object: &Object, tile: impl FnOnce(&str) -> (u32, bool)) -> map::Object {
        let Object { id, name, class, rotation, hidden, properties, tiled: markup, .. } =
            object.clone();
        let unit = self.grid.unit();
        let points = |all: &[[f64; 2]]| all.iter().map(|&at| DVec2::from(at) * unit).collect();
        let (mut at, mut size) = (DVec2::from(object.at), DVec2::from(object.size) * unit);
        let shape = match &object.shape {
            ObjectShape::Rectangle => Shape::Rectangle,
            ObjectShape::Ellipse => Shape::Ellipse,
            ObjectShape::Point => Shape::Point,
            ObjectShape::Polygon(all) => Shape::Polygon(points(all)),
            ObjectShape::Line(all) => Shape::Polyline(points(all)),
            ObjectShape::Text(text) => Shape::Text(text.clone()),
            ObjectShape::Picture(kind) => {
                let ((id, is_ours), scale) = (tile(kind), DVec2::from(object.size));
                let (own, shift) = self.frame(id, is_ours, |_| scale, rotation);
                (at, size) = (at - shift, own * scale);
                Shape::Tile(id)
            }
        };
        let (meta, at) = (
            Metadata { name, class, properties, ..Metadata::default() },
            self.grid.to_position().transform_point2(at),
        );
        map::Object { id, meta, at, size, rotation, hidden, shape, markup }
    }
}
