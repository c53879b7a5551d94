//! A picture of a whole map or a region of it, drawn in bands so that any size fits in memory.

use glam::{DVec2, IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::camera::{Framing, area_bounds};
use super::compose::MAX_ROOF_HEIGHT;
use super::picture_reach;
use super::projection::{Bounds, CELL, Lens, Projection};
use super::resolution::baked_width;
use super::scene::Canvas;
use super::tile_view::TileView;
use super::{Picture, Renderer, Stage, Style, View};
use crate::dungeon::{CellSize, Dungeon};
use crate::grid::{Area, Cell, STOREY_HEIGHT, Trait, Zone};

/// About how many pixels one band has.
const BAND_PIXELS: u32 = 2 << 20;
/// An image of more pixels than this, at a half or a quarter of full size, is not supersampled.
const MAX_SUPERSAMPLED: u64 = 8 << 20;
/// In units.
const MARGIN: f32 = 12.0;

/// The view and the scale of an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ImageScale {
    /// Against the dungeon's cell size.
    Isometric {
        scale: f64,
    },
    TopDown {
        cell_pixels: u16,
    },
    /// From above, with cells of this width and height, as a Tiled map's may have. As in Tiled,
    /// the whole map's picture grows to hold its layers.
    Orthogonal {
        cell: [u16; 2],
    },
}

impl ImageScale {
    /// What `dungeon` is baked for, and how much that is then enlarged.
    fn lens_and_zoom(self, dungeon: &Dungeon) -> (Lens, f64) {
        let detail = dungeon.catalog().detail();
        match self {
            Self::Isometric { scale } => {
                let own = Lens::of(View::Isometric, dungeon.cell_size());
                let wanted = f64::from(own.diamond_width()) * scale;
                let baked = match detail.has_smooth && scale > 1.0 {
                    true => (wanted as f32).min(CellSize::MAX_WIDTH as f32),
                    false => baked_width(dungeon, wanted as f32),
                };
                (own.with_diamond_width(baked), wanted / f64::from(baked))
            }
            Self::Orthogonal { cell } => {
                (Lens::new(View::TopDown, cell.map(f32::from).into()), 1.0)
            }
            // Models are too coarse to bake at fewer pixels than units, or worth baking at many more.
            Self::TopDown { cell_pixels } => {
                let is_native = detail.widths.contains(&(2 * u32::from(cell_pixels)));
                let usual = cell_pixels.clamp(CELL as u16, 8 * CELL as u16);
                let baked = if is_native { cell_pixels } else { usual };
                let lens = Lens::new(View::TopDown, Vec2::splat(baked.into()));
                (lens, f64::from(cell_pixels) / f64::from(baked))
            }
        }
    }

    /// At most `share` of the size.
    pub fn reduced(self, share: f64) -> Self {
        match self {
            Self::Isometric { scale } => Self::Isometric { scale: scale * share * 0.999 },
            Self::Orthogonal { cell } => {
                Self::Orthogonal { cell: cell.map(|it| ((f64::from(it) * share) as u16).max(1)) }
            }
            Self::TopDown { cell_pixels } => {
                Self::TopDown { cell_pixels: ((f64::from(cell_pixels) * share) as u16).max(1) }
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct BandedRenderer<'a> {
    stage: Stage<'a>,
    framing: Framing,
    stride: i32,
}

impl<'a> BandedRenderer<'a> {
    /// From above it is exactly `region`; in isometric, what is in `region` and a small margin.
    /// It shows every storey, whatever the levels of `region`.
    pub fn new(dungeon: &'a Dungeon, style: Style, region: Area, image_scale: ImageScale) -> Self {
        let region = region.through(dungeon.grid().levels());
        let (lens, zoom) = image_scale.lens_and_zoom(dungeon);
        let projection = Projection { lens, turns: 0 };
        let whole = area_bounds(projection, region, 0.0);
        let margin = (MARGIN * lens.scale()).ceil() as i32;
        let bounds = match lens.is_top_down() {
            false => used_bounds(dungeon, region, projection).unwrap_or(whole).grown(margin),
            true if matches!(image_scale, ImageScale::Orthogonal { .. })
                && region.on(0) == dungeon.grid().size().area() =>
            {
                TileView::of(dungeon, projection).with_layers(dungeon, whole)
            }
            true => whole,
        };
        let size = (bounds.size().as_dvec2() * zoom).round().as_uvec2().max(UVec2::ONE);
        let stage =
            Stage { region: Some(region), is_timeless: true, ..Stage::new(dungeon).styled(style) };
        let mut framing = Framing { projection, origin: bounds.min.as_dvec2(), zoom, size };
        let mut stride = Canvas::covering(&framing, false).stride;
        if zoom * f64::from(stride) == 0.5 && size.as_u64vec2().element_product() > MAX_SUPERSAMPLED
        {
            stride *= 2;
            framing.origin = (framing.origin / f64::from(stride)).floor() * f64::from(stride);
        }
        Self { stage, framing, stride }
    }

    pub fn is_transparent(&self) -> bool {
        self.stage.style.transparent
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

    /// In the same frame, without the storeys above `level` or its own roofs.
    pub fn up_to(self, level: i32) -> Self {
        Self { stage: self.stage.up_to(level), ..self }
    }

    /// In the same frame, with whatever of `region` reaches into it.
    pub fn within(self, region: Area) -> Self {
        Self { stage: Stage { region: Some(region), ..self.stage }, ..self }
    }

    pub fn is_top_down(&self) -> bool {
        self.framing.projection.lens.is_top_down()
    }

    /// Where `point` is in the picture, in pixels.
    pub fn position(&self, point: super::Point) -> DVec2 {
        let Framing { projection, origin, zoom, .. } = self.framing;
        (projection.project(point.units()).as_dvec2() - origin) * zoom
    }
}

/// The canvas pixels that the blocks of `region` could cover.
fn used_bounds(dungeon: &Dungeon, region: Area, projection: Projection) -> Option<Bounds> {
    let grid = dungeon.grid();
    let flat = area_bounds(projection, Cell::default().into(), 0.0);
    let cells = region.cells().filter(|&cell| !grid.block(cell).is_empty());
    let (lens, mut reaches) = (projection.lens, FxHashMap::default());
    let middle = IVec2::Y * (lens.cell().y / 2.0) as i32;
    let has_pictures = !dungeon.catalog().detail().widths.is_empty();
    let pixels = |units: i32| IVec2::Y * (units as f32 * lens.stretch().y).ceil() as i32;
    let bounds = cells.map(|cell| {
        let block = grid.block(cell);
        let is_bare =
            Zone::ALL.iter().all(|&zone| zone == Zone::Bottom || block.stack(zone).is_empty());
        let standing = block.standing(Zone::Top).chain(block.standing(Zone::Center));
        let top = standing.map(|(_, foot)| foot).max().unwrap_or(block.floor_height());
        let tallest = block.elements().map(|(_, one)| one.kind().height()).fold(64, i32::max);
        let tallest = if block.holds(Trait::Roof) { tallest.max(MAX_ROOF_HEIGHT) } else { tallest };
        let own =
            Bounds { min: flat.min - pixels(top + if is_bare { 0 } else { tallest }), ..flat };
        let pictured = block.elements().filter(|_| has_pictures).filter_map(|(_, element)| {
            let reach = || picture_reach(dungeon.catalog(), element.kind(), lens);
            let reach = (*reaches.entry(element.kind()).or_insert_with(reach))?;
            Some(Bounds { min: reach.min - pixels(top), ..reach }.shifted(middle))
        });
        let corner = Vec2::new(cell.x as f32, cell.y as f32) * CELL as f32;
        pictured
            .fold(own, Bounds::union)
            .shifted(projection.pixel(corner.extend((cell.level * STOREY_HEIGHT) as f32)))
    });
    bounds.chain(TileView::of(dungeon, projection).bounds(dungeon, region)).reduce(Bounds::union)
}
