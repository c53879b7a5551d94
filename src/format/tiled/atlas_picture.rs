//! The picture of a tileset that an export generates.

use std::io::{self, Write};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::{IVec2, UVec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, AtlasTile};
use super::schema::TileDef;
use crate::catalog::{Catalog, Group};
use crate::dungeon::CellSize;
use crate::format::Progress;
use crate::grid::{Cell, Trait};
use crate::render::{ElementImage, Lens, Renderer, Still, View};

/// About how many pixels of tiles are drawn before they are packed.
const BATCH_PIXELS: usize = 16 << 20;
/// Past this many pixels of tiles, a picture is packed for speed and not for size.
const MAX_PACKED_PIXELS: usize = 4 << 20;

/// The tiles of built-in kinds at the usual size, which never change, so that only a program's
/// first export draws them.
static BUILT_IN: LazyLock<Mutex<SpriteCache>> = LazyLock::new(Mutex::default);

type SpriteCache = FxHashMap<(Lens, TileDef), Option<Arc<TileSprite>>>;

struct TileSprite {
    image: ElementImage,
    /// Fainter pixels are left out.
    min_alpha: u8,
}

impl Atlas {
    pub fn write_png(&self, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size().x, self.size().y);
        encoder.set_color(png::ColorType::Rgba);
        let drawn = self.tiles.iter().flatten().filter(|it| it.is_drawn).count();
        encoder.set_compression(match drawn * self.layout.pixels() <= MAX_PACKED_PIXELS {
            true => png::Compression::Balanced,
            false => png::Compression::Fastest,
        });
        self.add_text_chunks(&mut encoder)?;
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 18)?;

        let columns = self.columns() as usize;
        let mut strip = vec![[0; 4]; self.layout.pixels() * columns];
        let batch = (BATCH_PIXELS / strip.len()).max(1) * columns;
        for first in (0..self.tiles.len()).step_by(batch) {
            let numbers = (first..self.tiles.len().min(first + batch)).into_par_iter();
            let drawn =
                numbers.with_min_len(columns / 2).map_init(Renderer::new, |renderer, number| {
                    progress.report(first, self.tiles.len()).map(|()| self.draw(number, renderer))
                });
            for row in drawn.collect::<Result<Vec<_>, _>>()?.chunks(columns) {
                strip.fill([0; 4]);
                for (column, sprite) in (0..).zip(row) {
                    sprite.iter().for_each(|sprite| self.paste(sprite, column, &mut strip));
                }
                stream.write_all(strip.as_flattened())?;
            }
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }

    fn draw(&self, number: usize, renderer: &mut Renderer) -> Option<Arc<TileSprite>> {
        let AtlasTile { tile, edition, catalog, .. } =
            self.tiles[number].as_ref().filter(|it| it.is_drawn)?;
        let lens = self.layout.lens;
        if edition.is_some() {
            return sprite(tile, catalog, lens, renderer);
        }
        let kept = || BUILT_IN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sprite) = kept().get(&(lens, tile.clone())) {
            return sprite.clone();
        }
        let sprite = sprite(tile, catalog, lens, renderer);
        if [View::Isometric, View::TopDown]
            .iter()
            .any(|&it| Lens::of(it, CellSize::default()) == lens)
        {
            kept().insert((lens, tile.clone()), sprite.clone());
        }
        sprite
    }

    fn paste(&self, sprite: &TileSprite, column: u32, strip: &mut [[u8; 4]]) {
        let ElementImage { picture, corner } = &sprite.image;
        let (size, corner) = (self.layout.size(), corner + self.layout.middle());
        let far = corner + UVec2::new(picture.width(), picture.height()).as_ivec2();
        let [min, max] = [corner, far].map(|at| at.clamp(IVec2::ZERO, size.as_ivec2()));
        let width = self.size().x;
        for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| IVec2::new(x, y))) {
            let source = (at - corner).as_uvec2();
            if let Some(pixel) =
                picture.pixel(source.x, source.y).filter(|it| it[3] >= sprite.min_alpha)
            {
                strip[at.y as usize * width as usize + (column * size.x + at.x as u32) as usize] =
                    pixel;
            }
        }
    }
}

fn sprite(
    tile: &TileDef,
    catalog: &Catalog,
    lens: Lens,
    renderer: &mut Renderer,
) -> Option<Arc<TileSprite>> {
    let element = tile.element(tile.zone, catalog);
    let drawn = catalog.get(&tile.kind).map(|entry| catalog.drawn_as(entry));
    let picture = drawn.filter(|it| !it.pictures().is_empty()).map(|it| it.definition());
    // A large picture is whole on the part that Tiled draws last, or its shadows would add up.
    let is_ahead = |cell: Cell| (cell.x + cell.y, cell.x) > (0, 0);
    let has_later_part = element.parts(Cell::default(), tile.zone).any(|(_, cell)| is_ahead(cell));
    if has_later_part && !lens.is_top_down() && picture.is_some_and(|it| it.group != Group::Wall) {
        return None;
    }
    // An outline round each piece of a wall or a roof would show as seams.
    let is_wall =
        tile.zone.side().is_some() && !element.has(Trait::Door) || element.has(Trait::Roof);
    let is_outlined = picture.and_then(|it| it.look.sprite()).is_none_or(|it| it.outlined);
    let min_alpha = if is_wall && is_outlined { u8::MAX } else { 1 };
    let has_played = tile.clip.is_empty() && tile.sequence(catalog).is_some_and(|it| !it.loops);
    let step = if has_played { u16::MAX } else { tile.frame };
    let still = Still { clip: &tile.clip, variant: tile.variant, step };
    let image = renderer.element_image(catalog, (tile.zone, element), lens, tile.low, still)?;
    Some(Arc::new(TileSprite { image, min_alpha }))
}
