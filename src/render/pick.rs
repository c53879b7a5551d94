//! What is under the cursor, by the pixel.

use glam::{IVec2, Vec2};

use super::art::Texel;
use super::compose::{Composer, MAX_HEIGHT, MAX_OVERHANG};
use super::projection::{Bounds, Projection, middle};
use super::tiles::Reach;
use super::{Camera, Point, Renderer, Stage};
use crate::grid::{Area, Cell, Direction, Grid, Place};

/// What is at a position on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The element that is drawn there, if any is.
    pub place: Option<Place>,
    /// Where on that element the pixel is; or, with no element, the same as `ground`.
    pub point: Point,
    /// The ground there, as if nothing stood on it. It may be void, or off the map.
    pub ground: Point,
}

impl Pick {
    /// The cell of the element, or else of the ground.
    pub fn cell(&self) -> Cell {
        self.place.map_or(self.ground.cell(), |place| place.cell)
    }

    /// The side of the ground's cell that is nearest.
    pub fn nearest_side(&self) -> Direction {
        let from_middle = self.ground.units().truncate() - middle(self.ground.cell());
        let towards =
            |side: &Direction| from_middle.dot(super::projection::heading(*side).as_vec2());
        Direction::ALL
            .into_iter()
            .max_by(|a, b| towards(a).total_cmp(&towards(b)))
            .unwrap_or_default()
    }
}

impl Renderer {
    /// What `camera` shows of `stage`'s dungeon at `screen`. Figures and marks are looked through.
    pub fn pick(&mut self, stage: &Stage, camera: &Camera, screen: [f32; 2]) -> Pick {
        self.use_catalog(stage.dungeon.catalog());
        let (grid, projection) = (stage.dungeon.grid(), camera.projection());
        let canvas = camera.canvas_at(screen);
        let pixel = canvas.floor().as_ivec2();
        let reach = Reach {
            projection,
            bounds: Bounds { min: pixel, max: pixel + IVec2::ONE },
            height: MAX_HEIGHT,
            overhang: MAX_OVERHANG,
            within: grid.size().area().grown(1),
        };
        let mut composer = Composer::new(stage, projection, &mut self.art);
        for cell in reach.area().into_iter().flat_map(Area::cells) {
            if reach.meets(cell.into()) {
                composer.block(cell);
            }
        }
        let pieces = composer.finish().solids;
        let hits = pieces.iter().filter_map(|piece| {
            let texel = self.art[piece.quad.sprite].texel(pixel - piece.quad.at)?;
            (!texel.is_empty()).then_some((texel.height + piece.quad.height, piece.place))
        });
        let ground = ground_at(grid, projection, canvas);
        match hits.max_by_key(|(height, _)| *height) {
            Some((height, place)) => {
                let point = camera.to_world(screen, f32::from(height) / Texel::STEPS_PER_UNIT);
                Pick { place, point, ground }
            }
            None => Pick { place: None, point: ground, ground },
        }
    }
}

/// Where the line of sight through `canvas` first meets ground, or else height 0.
fn ground_at(grid: &Grid, projection: Projection, canvas: Vec2) -> Point {
    let at = |z: i32| Point::from_units(projection.unproject(canvas, z as f32).extend(z as f32));
    let floor = |point: Point| grid.block(point.cell()).floor_height();
    let mut line = (0..=MAX_HEIGHT as i32).rev().map(at);
    let point = line.find(|&point| point.z as i32 <= floor(point)).unwrap_or(at(0));
    // On the face of a rise, the point is just inside the cell that rises.
    Point { z: floor(point) as f32, ..point }
}
