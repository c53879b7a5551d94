//! Where an object is on the grid. As in Tiled, it turns and is offset on the screen.

use std::f64::consts::TAU;

use glam::{DAffine2, DMat2, DVec2};

use super::{Object, ObjectShape, containing_cell, nearest_cell};
use crate::catalog::TileId;
use crate::dungeon::{Dungeon, Layer, TiledGrid, TiledOrientation};
use crate::grid::Cell;

const ELLIPSE_CORNERS: u32 = 32;
/// Those of a box, as shares of its size.
const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
/// No box is resized to less than this.
const LEAST_SIZE: f64 = 1.0 / 32.0;

/// An object in its dungeon.
#[derive(Clone, Copy, derive_more::Deref)]
pub(crate) struct PlacedObject<'a> {
    pub dungeon: &'a Dungeon,
    #[deref(forward)]
    pub object: &'a Object,
}

impl Dungeon {
    /// How its cells lie on the screen that its objects turn on.
    pub(crate) fn object_grid(&self) -> TiledGrid {
        self.details.tiled.as_ref().map_or(TiledGrid::PLAN, |map| map.grid)
    }

    pub(crate) fn placed<'a>(&'a self, object: &'a Object) -> PlacedObject<'a> {
        PlacedObject { dungeon: self, object }
    }

    pub(crate) fn placed_objects(
        &self,
    ) -> impl DoubleEndedIterator<Item = PlacedObject<'_>> + ExactSizeIterator {
        self.objects().map(|object| self.placed(object))
    }
}

impl<'a> PlacedObject<'a> {
    pub fn layer(self) -> Option<&'a Layer> {
        self.dungeon.details.layers.get(self.object.layer)
    }

    pub fn is_locked(self) -> bool {
        self.dungeon.details.layers.state(self.object.layer).is_some_and(|it| it.is_locked)
    }

    pub fn is_shown(self) -> bool {
        !self.hidden
            && self.dungeon.details.layers.state(self.object.layer).is_some_and(|it| !it.is_hidden)
    }

    /// The Tiled tile that it shows.
    pub fn tile(self) -> Option<TileId> {
        let ObjectShape::Picture(kind) = &self.shape else { return None };
        Some(self.dungeon.catalog.tile(kind)?.id)
    }

    /// From pixels of the screen, counted from its place before it is turned, to the grid.
    fn screen_to_grid(self) -> DAffine2 {
        let to_cells = self.dungeon.object_grid().axes().inverse();
        let state = self.dungeon.details.layers.state(self.object.layer);
        let offset = state.map_or(DVec2::ZERO, |it| it.offset);
        // A dungeon that didn't come from Tiled is drawn isometric, though its objects turn on its plan.
        let cell = self.dungeon.cell_size();
        let drawn = TiledGrid {
            orientation: TiledOrientation::Isometric,
            cell: [cell.width(), cell.height()],
            ..TiledGrid::PLAN
        };
        let drawn = self.dungeon.details.tiled.as_ref().map_or(drawn, |map| map.grid);
        let turn = to_cells * DMat2::from_angle(self.rotation.to_radians());
        DAffine2::from_mat2_translation(
            turn,
            DVec2::from(self.at) + drawn.axes().inverse() * offset,
        )
    }

    /// From the units of its size and its points to the grid. A picture is one unit each way.
    pub fn to_grid(self) -> DAffine2 {
        let grid = self.dungeon.object_grid();
        let own = match self.shape {
            ObjectShape::Picture(_) => {
                let (size, anchor) = self.picture_frame();
                let corner = -anchor * size * DVec2::from(self.size);
                DAffine2::from_scale_angle_translation(size, 0.0, corner)
            }
            ObjectShape::Text(_) => DAffine2::from_scale(grid.unit()),
            _ => DAffine2::from_mat2(grid.object_axes()),
        };
        self.screen_to_grid() * own
    }

    /// A picture's own size in pixels, and the share of that, across and down, at which its place
    /// is. Any other kind than a tile takes a cell, and stands on the middle of it.
    pub fn picture_frame(self) -> (DVec2, DVec2) {
        let grid = self.dungeon.object_grid();
        match self.tile() {
            Some(id) => self.dungeon.catalog.tilesets().object_frame(
                id,
                grid.orientation == TiledOrientation::Isometric,
                grid.cell,
            ),
            None => (grid.cell_pixels(), DVec2::splat(0.5)),
        }
    }

    /// Its middle, or the middle of the cell's worth at the foot of a tile.
    pub fn middle(self) -> DVec2 {
        let size = DVec2::from(self.size);
        let own = match &self.shape {
            ObjectShape::Picture(_) if self.tile().is_some() => {
                let cell = self.dungeon.object_grid().cell_pixels().y / self.picture_frame().0.y;
                DVec2::new(size.x / 2.0, size.y - size.y.min(cell) / 2.0)
            }
            ObjectShape::Polygon(points) | ObjectShape::Line(points) => {
                let points = || points.iter().copied().map(DVec2::from);
                points()
                    .reduce(DVec2::min)
                    .zip(points().reduce(DVec2::max))
                    .map_or(DVec2::ZERO, |(a, b)| a.midpoint(b))
            }
            _ => size / 2.0,
        };
        self.to_grid().transform_point2(own)
    }

    /// The cell of its middle, if that is on the map.
    pub fn cell(self) -> Option<Cell> {
        Some(containing_cell(self.middle(), self.dungeon.grid.size())?.on(self.level))
    }

    /// The cell of its storey that is nearest to its middle.
    pub fn nearest_cell(self) -> Cell {
        nearest_cell(self.middle(), self.dungeon.grid.size()).on(self.level)
    }

    /// The cells whose middles its outline holds.
    pub fn covered_cells(self) -> Vec<Cell> {
        let outline = self.outline();
        let area = super::bounds(&outline, self.dungeon.grid.size()).map(|it| it.on(self.level));
        area.into_iter().flat_map(|area| super::coverage::inside(&outline, area)).collect()
    }

    /// The corners of its shape or of its picture, or its one point.
    pub fn outline(self) -> Vec<DVec2> {
        let (size, to_grid) = (DVec2::from(self.size), self.to_grid());
        let own = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Line(points) => {
                points.iter().map(|&at| at.into()).collect()
            }
            ObjectShape::Point => vec![DVec2::ZERO],
            _ if size == DVec2::ZERO => vec![size],
            ObjectShape::Ellipse => (0..ELLIPSE_CORNERS)
                .map(|nth| DVec2::from_angle(TAU * f64::from(nth) / f64::from(ELLIPSE_CORNERS)))
                .map(|way| (way + 1.0) * size / 2.0)
                .collect(),
            _ => CORNERS.map(|corner| corner * size).into(),
        };
        own.into_iter().map(|at| to_grid.transform_point2(at)).collect()
    }

    /// If it is a shape that is turned, a polygon or a line that isn't, and has the same outline.
    pub fn unturned(self) -> Option<Object> {
        let origin = self.to_grid().translation;
        let points = || self.outline().into_iter().map(|at| rounded(at - origin)).collect();
        let shape = match self.shape {
            _ if self.rotation == 0.0 => return None,
            ObjectShape::Rectangle | ObjectShape::Ellipse | ObjectShape::Polygon(_) => {
                ObjectShape::Polygon(points())
            }
            ObjectShape::Line(_) => ObjectShape::Line(points()),
            _ => return None,
        };
        Some(Object { shape, size: [0.0; 2], rotation: 0.0, ..self.object.clone() })
    }

    /// The places by which it is reshaped: its points, or the corners of its box.
    pub fn handles(self) -> Vec<DVec2> {
        match self.shape {
            ObjectShape::Point => Vec::new(),
            ObjectShape::Polygon(_) | ObjectShape::Line(_) => self.outline(),
            _ => CORNERS
                .map(|it| self.to_grid().transform_point2(it * DVec2::from(self.size)))
                .into(),
        }
    }

    /// The object with one of its [`handles`](Self::handles) at `to`. The opposite corner of a box stays.
    pub fn with_handle_at(self, nth: usize, to: DVec2) -> Object {
        let (mut new, own) = (self.object.clone(), self.to_grid().inverse().transform_point2(to));
        if let Some(points) = new.points_mut() {
            points[nth] = rounded(own);
            return new;
        }
        let fixed = (DVec2::ONE - CORNERS[nth]) * DVec2::from(self.size);
        new.size = rounded((own - fixed).abs().max(DVec2::splat(LEAST_SIZE)));
        let wanted = self.to_grid().transform_point2(own.min(fixed));
        new.at =
            rounded(DVec2::from(new.at) + wanted - self.dungeon.placed(&new).to_grid().translation);
        new
    }

    /// Whether `holds` is true of the cell of each of its corners or its waypoints, or of the one that
    /// it stands on.
    pub fn lies_within(self, holds: impl Fn(Cell) -> bool) -> bool {
        let waypoints = if self.is_route() { self.waypoint_cells() } else { Vec::new() };
        if !waypoints.is_empty() {
            return waypoints.into_iter().all(holds);
        }
        let middle = self.middle();
        let corners = match self.shape {
            ObjectShape::Picture(_) | ObjectShape::Text(_) => Vec::new(),
            _ => self.outline(),
        };
        // A corner on a grid line belongs to the cell on the shape's side of it.
        let inside = corners.into_iter().map(|at| at + (middle - at).signum() * 0.05);
        inside
            .chain([middle])
            .map(|at| at.floor().as_ivec2())
            .all(|at| holds(Cell::new(at.x, at.y).on(self.level)))
    }
}

/// `at` without the noise that arithmetic leaves.
pub(crate) fn rounded(at: DVec2) -> [f64; 2] {
    ((at * 1e12).round() / 1e12 + 0.0).into()
}
