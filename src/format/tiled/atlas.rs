//! The tileset that an export generates: its tiles' sizes and properties, and its atlas picture.

use std::io::{self, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::{DVec2, IVec2, UVec2};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::encode::Syntax;
use super::export::ExportError;
use super::map::{ID_MASK, Projection};
use super::schema::TileDef;
use super::tile_list::TileList;
use super::{EXPORT, VERSION, fields, tile_ids};
use crate::catalog::{Catalog, Tile, TileImage, Tileset};
use crate::file::Cancelled;
use crate::format::Progress;
use crate::grid::{Trait, Value};
use crate::render::{ElementImage, Renderer, View};

const COLUMNS: u32 = 32;
/// The longest side of a picture that Tiled can draw from.
const MAX_SIDE: u32 = 32_767;
/// How much larger or smaller tiles are made, at most, to fit the cells of a foreign map.
const MAX_SCALE: f64 = 8.0;

/// The tiles of built-in kinds, which never change, so that only a program's first export draws them.
static BUILT_IN: LazyLock<Mutex<SpriteCache>> = LazyLock::new(Mutex::default);

type SpriteCache = FxHashMap<(View, TileDef), Option<Arc<TileSprite>>>;

struct TileSprite {
    image: ElementImage,
    /// Fainter pixels are left out.
    min_alpha: u8,
}

/// How a tile lies on its cell, in pixels.
#[derive(Clone, Copy)]
pub struct TileLayout {
    view: View,
    scale: DVec2,
    size: UVec2,
    /// The pixel of a tile that is on the middle of its cell.
    middle: IVec2,
    offset: IVec2,
}

impl TileLayout {
    /// The size of a cell at which nothing is scaled.
    pub fn cell(view: View) -> [u32; 2] {
        if view == View::Isometric { [64, 32] } else { [32, 32] }
    }

    pub fn new(projection: Projection) -> Self {
        let [own, wanted] =
            [Self::cell(projection.view), projection.cell].map(|it| UVec2::from(it).as_dvec2());
        let scale = (wanted / own).clamp(DVec2::splat(1.0 / MAX_SCALE), DVec2::splat(MAX_SCALE));
        // Room for wide crowns, for tall trees, and for the cliff beneath the ground.
        let (beside, above, below) =
            if projection.is_isometric() { (8.0, 72.0, 16.0) } else { (0.0, 0.0, 0.0) };
        let before = (DVec2::new(beside, above) * scale).round();
        let after = (DVec2::new(beside, below) * scale).round();
        Self {
            view: projection.view,
            scale,
            size: (before + own * scale + after).round().as_uvec2(),
            middle: (before + own * scale / 2.0).round().as_ivec2(),
            offset: DVec2::new(-before.x, after.y).as_ivec2(),
        }
    }

    pub fn pixels(self) -> usize {
        self.size.element_product() as usize
    }
}

pub struct Atlas {
    pub tile_list: TileList,
    pub catalog: Catalog,
    pub layout: TileLayout,
    /// The kinds whose tiles are left clear.
    pub blank_kinds: FxHashSet<String>,
}

impl Atlas {
    fn size(&self) -> UVec2 {
        self.layout.size
            * UVec2::new(COLUMNS, (self.tile_list.tiles().len() as u32).div_ceil(COLUMNS))
    }

    /// The tileset, whose files are called `name`.
    pub fn tileset(
        &self,
        name: &str,
        first_id: u32,
        syntax: Syntax,
    ) -> Result<Tileset, ExportError> {
        if self.size().y > MAX_SIDE {
            let limit = MAX_SIDE / self.layout.size.y * COLUMNS;
            return Err(ExportError::TooManyTiles("kinds", limit as usize));
        }
        if first_id as usize + self.tile_list.tiles().len() > ID_MASK as usize {
            return Err(ExportError::IdsTooLarge);
        }
        let tiles = (0..).zip(self.tile_list.tiles()).filter_map(|(number, tile)| {
            let tile = tile.as_ref()?;
            let mut properties = fields::flatten(fields::of(tile), syntax);
            let traits = self.catalog.kind(&tile.kind).traits().iter();
            properties.extend(traits.map(|one| (format!("{one:?}"), Value::Bool(true))));
            Some((number, Tile { class: tile.kind.clone(), image: None, properties }))
        });
        let path = format!("{name}.png");
        Ok(Tileset {
            name: name.to_owned(),
            first_id,
            file: syntax.tileset_file().map(|(extension, _)| format!("{name}.{extension}")),
            tile: self.layout.size.into(),
            count: (self.size() / self.layout.size).element_product(),
            columns: COLUMNS,
            offset: self.layout.offset.into(),
            image: Some(TileImage { path, size: self.size().into(), clear: None }),
            properties: [(EXPORT.to_owned(), Value::Int(VERSION.into()))].into(),
            tiles: tiles.collect(),
            ..Tileset::default()
        })
    }

    pub fn write_png(&self, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
        let (rows, done) =
            (self.tile_list.tiles().par_chunks(COLUMNS as usize), AtomicUsize::new(0));
        // Drawing is about half of the work.
        let steps = 2 * rows.len();
        let rows = rows.map_init(Renderer::new, |renderer, row| {
            progress.report(done.fetch_add(1, Relaxed), steps)?;
            Ok(row.iter().map(|tile| self.draw(tile.as_ref()?, renderer)).collect())
        });
        let rows: Vec<Vec<_>> = rows.collect::<Result<_, Cancelled>>()?;

        let mut encoder = png::Encoder::new(out, self.size().x, self.size().y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        encoder.add_text_chunk(tile_ids::KEYWORD.to_owned(), self.signature())?;
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 18)?;
        let mut strip = vec![[0; 4]; self.layout.pixels() * COLUMNS as usize];
        for row in &rows {
            strip.fill([0; 4]);
            for (column, sprite) in (0..).zip(row) {
                sprite.iter().for_each(|sprite| self.paste(sprite, column, &mut strip));
            }
            stream.write_all(strip.as_flattened())?;
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }

    fn draw(&self, tile: &TileDef, renderer: &mut Renderer) -> Option<Arc<TileSprite>> {
        if self.blank_kinds.contains(&tile.kind) {
            return None;
        }
        let key = (self.layout.view, tile.clone());
        let kept = || BUILT_IN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sprite) = kept().get(&key) {
            return sprite.clone();
        }
        let element = tile.element(tile.zone, &self.catalog);
        // An outline round each piece of a wall would show as seams.
        let is_wall = tile.zone.side().is_some() && !element.has(Trait::Door);
        let min_alpha = if is_wall { u8::MAX } else { 1 };
        let image = renderer.element_image(&self.catalog, (tile.zone, element), key.0, tile.low);
        let sprite = image.map(|image| Arc::new(TileSprite { image, min_alpha }));
        if Catalog::built_in().get(&tile.kind).is_some() {
            kept().insert(key, sprite.clone());
        }
        sprite
    }

    fn paste(&self, sprite: &TileSprite, column: u32, strip: &mut [[u8; 4]]) {
        let (image, min_alpha) = (&sprite.image, sprite.min_alpha);
        let (TileLayout { scale, size, middle, .. }, ElementImage { picture, corner }) =
            (self.layout, image);
        let far = corner + UVec2::new(picture.width(), picture.height()).as_ivec2();
        let [min, max] = [*corner, far].map(|at| {
            ((at.as_dvec2() * scale).round().as_ivec2() + middle)
                .clamp(IVec2::ZERO, size.as_ivec2())
        });
        for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| IVec2::new(x, y))) {
            let source = (((at - middle).as_dvec2() + 0.5) / scale).floor().as_ivec2() - corner;
            let pixel = picture.pixel(source.x as u32, source.y as u32);
            if let Some(pixel) = pixel.filter(|pixel| pixel[3] >= min_alpha) {
                strip[((at.y as u32 * COLUMNS + column) * size.x + at.x as u32) as usize] = pixel;
            }
        }
    }
}
