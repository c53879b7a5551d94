//! A picture of a whole map or a region of it, drawn in bands so that any size fits in memory.

use glam::{DVec2, UVec2, Vec2};

use super::camera::{Framing, area_bounds};
use super::projection::{Bounds, CELL, Lens, Projection};
use super::scene::Canvas;
use super::{Picture, Renderer, Stage, Style};
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Zone};

/// About how many pixels one band has.
const BAND_PIXELS: u32 = 2 << 20;
/// An image of more pixels than this, at a half or a quarter of full size, is not supersampled.
const MAX_SUPERSAMPLED: u64 = 8 << 20;
const MARGIN: i32 = 12;

/// The view and the scale of an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ImageScale {
    Isometric { scale: f64 },
    TopDown { cell_pixels: u16 },
}

impl ImageScale {
    /// At most `share` of the size.
    pub fn reduced(self, share: f64) -> Self {
        match self {
            Self::Isometric { scale } => Self::Isometric { scale: scale * share * 0.999 },
            Self::TopDown { cell_pixels } => {
                Self::TopDown { cell_pixels: ((f64::from(cell_pixels) * share) as u16).max(1) }
            }
        }
    }
}

pub(crate) struct BandedRenderer<'a> {
    stage: Stage<'a>,
    framing: Framing,
    stride: i32,
}

impl<'a> BandedRenderer<'a> {
    /// From above it is exactly `region`; in isometric, what is in `region` and a small margin.
    pub fn new(dungeon: &'a Dungeon, style: Style, region: Area, image_scale: ImageScale) -> Self {
        let (lens, zoom) = match image_scale {
            ImageScale::Isometric { scale } => (Lens::Isometric, scale),
            // Models are too coarse to bake at fewer pixels than units, or worth baking at many more.
            ImageScale::TopDown { cell_pixels } => {
                let baked = cell_pixels.clamp(CELL as u16, 8 * CELL as u16);
                (Lens::TopDown { cell_pixels: baked }, f64::from(cell_pixels) / f64::from(baked))
            }
        };
        let projection = Projection { lens, turns: 0 };
        let whole = area_bounds(projection, region, 0.0);
        let bounds = match lens {
            Lens::Isometric => {
                used_bounds(dungeon, region, projection).unwrap_or(whole).grown(MARGIN)
            }
            Lens::TopDown { .. } => whole,
        };
        let size = (bounds.size().as_dvec2() * zoom).round().as_uvec2().max(UVec2::ONE);
        let stage = Stage { region: Some(region), ..Stage::new(dungeon).styled(style) };
        let mut framing = Framing { projection, origin: bounds.min.as_dvec2(), zoom, size };
        let mut stride = Canvas::covering(&framing, false).stride;
        if zoom * f64::from(stride) == 0.5 && size.as_u64vec2().element_product() > MAX_SUPERSAMPLED
        {
            stride *= 2;
            framing.origin = (framing.origin / f64::from(stride)).floor() * f64::from(stride);
        }
        Self { stage, framing, stride }
    }

    pub fn width(&self) -> u32 {
        self.framing.size.x
    }

    pub fn height(&self) -> u32 {
        self.framing.size.y
    }

    /// The picture from top to bottom, in bands of its whole width.
    pub fn bands(&self) -> impl ExactSizeIterator<Item = Picture> {
        let rows = (BAND_PIXELS / self.width()).max(64);
        let mut renderer = Renderer::new();
        let tops = (0..self.height()).step_by(rows as usize);
        tops.map(move |top| self.band(&mut renderer, top, rows))
    }

    pub(super) fn band(&self, renderer: &mut Renderer, top: u32, rows: u32) -> Picture {
        let framing = Framing {
            origin: self.framing.origin + DVec2::Y * f64::from(top) / self.framing.zoom,
            size: UVec2::new(self.width(), rows.min(self.height() - top)),
            ..self.framing
        };
        let canvas = Canvas::with_stride(&framing, self.stride);
        renderer.world(&self.stage, &framing, canvas).to_picture()
    }
}

/// The canvas pixels that the blocks of `region` could cover.
fn used_bounds(dungeon: &Dungeon, region: Area, projection: Projection) -> Option<Bounds> {
    let grid = dungeon.grid();
    let flat = area_bounds(projection, Cell::default().into(), 0.0);
    let cells = region.cells().filter(|&cell| !grid.block(cell).is_empty());
    let bounds = cells.map(|cell| {
        let block = grid.block(cell);
        let is_bare =
            Zone::ALL.iter().all(|&zone| zone == Zone::Bottom || block.stack(zone).is_empty());
        let standing = block.standing(Zone::Top).chain(block.standing(Zone::Center));
        let top = standing.map(|(_, foot)| foot).max();
        let tallest = block.elements().map(|(_, one)| one.kind().height()).fold(64, i32::max);
        let height = top.unwrap_or(block.floor_height()) + if is_bare { 0 } else { tallest };
        let corner = Vec2::new(cell.x as f32, cell.y as f32) * CELL as f32;
        let flat = flat.shifted(projection.pixel(corner.extend(0.0)));
        Bounds { min: flat.min.with_y(flat.min.y - height), ..flat }
    });
    bounds.reduce(Bounds::union)
}
