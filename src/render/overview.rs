//! The whole map at one pixel a cell, for the farthest zooms and for a minimap.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{IVec2, U8Vec3, U8Vec4, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::art::{Form, GroundTile, PictureSprite, PosedModel, SpriteCache, SpriteKey};
use super::projection::{Lens, Projection};
use super::shading::{BACKDROP, DIMMED_FROM_ABOVE};
use super::tile_view::TileView;
use super::{Pose, View};
use crate::catalog::FrameChoice;
use crate::grid::{Area, Cell, Direction, Element, Grid, GridBlock, Place, Trait, Zone};

/// How many rows share one revision.
const BAND_ROWS: usize = 32;
/// After a change of more cells than this, all are painted again.
const MAX_TRACKED_CHANGES: usize = 1 << 16;
/// The side of a cell in the sprites that colours are taken from.
const SAMPLE_PIXELS: f32 = 8.0;

pub(crate) struct Overview {
    grid: Grid,
    /// The storey in hand, above which nothing shows.
    top: Option<i32>,
    pixels: Vec<[u8; 4]>,
    /// When each band of rows last changed. No two overviews share a revision.
    revisions: Vec<u64>,
    /// The bands that still show an earlier grid, or nothing.
    stale: Range<usize>,
    /// Whether the last painting left any.
    is_unfinished: bool,
    /// Of each block, without its roof and with it.
    colours: [FxHashMap<GridBlock, [u8; 4]>; 2],
}

fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Overview {
    /// One with no band painted yet.
    pub(super) fn new(grid: &Grid, top: Option<i32>) -> Self {
        let bands = (grid.size().height() as usize).div_ceil(BAND_ROWS);
        Self {
            grid: grid.clone(),
            top,
            pixels: vec![[0; 4]; grid.size().cell_count()],
            revisions: vec![0; bands],
            stale: 0..bands,
            is_unfinished: false,
            colours: Default::default(),
        }
    }

    /// Paints the cells that have changed. If they are many, it leaves every band stale.
    pub(super) fn update(&mut self, grid: &Grid, top: Option<i32>, art: &mut SpriteCache) {
        let old = std::mem::replace(&mut self.grid, grid.clone());
        match grid.few_changes_since(&old, MAX_TRACKED_CHANGES) {
            Some(cells) if top == self.top => self.paint(cells.into_iter(), art),
            _ if grid.size() != old.size() => *self = Self::new(grid, top),
            changes => {
                (self.top, self.stale) = (top, 0..self.revisions.len());
                if changes.is_none() {
                    self.colours = Default::default();
                }
            }
        }
    }

    /// Paints stale bands, of about so many `cells` in all.
    pub(super) fn paint_bands(&mut self, cells: usize, art: &mut SpriteCache) {
        let (size, rows) = (self.grid.size(), BAND_ROWS as i32);
        let band_cells = size.width() as usize * BAND_ROWS * self.grid.storey_count();
        for _ in 0..cells.div_ceil(band_cells) {
            let Some(band) = self.stale.next() else { break };
            let area = Area::sized(Cell::new(0, band as i32 * rows), size.width(), rows);
            self.paint(size.cells_in(area), art);
        }
        self.is_unfinished = !self.stale.is_empty();
    }

    pub(super) fn take_unfinished(&mut self) -> bool {
        std::mem::take(&mut self.is_unfinished)
    }

    fn paint(&mut self, cells: impl Iterator<Item = Cell>, art: &mut SpriteCache) {
        let revision = next_revision();
        let has_storeys = self.grid.has_storeys();
        for column in cells {
            let cell = if has_storeys { self.highest_shown(column) } else { column };
            let block = self.grid.block(cell);
            let has_roof = self.shows_roof(cell, block);
            let known = &mut self.colours[usize::from(has_roof)];
            let mut pixel = match known.get(block) {
                Some(known) => *known,
                None => {
                    *known.entry(block.clone()).or_insert(colour(&self.grid, cell, has_roof, art))
                }
            };
            if self.top.is_some_and(|top| cell.level + i32::from(has_roof) < top) {
                let rgb = U8Vec4::from(pixel).as_vec4().truncate();
                let dimmed = (BACKDROP * 255.0).lerp(rgb, DIMMED_FROM_ABOVE);
                pixel = dimmed.extend(pixel[3].into()).as_u8vec4().into();
            }
            self.pixels[self.grid.size().index(cell)] = pixel;
            self.revisions[cell.y as usize / BAND_ROWS] = revision;
        }
    }

    /// The cell of `column` with the highest floor or roof that shows, or else that of the storey in hand.
    fn highest_shown(&self, column: Cell) -> Cell {
        let levels = self.grid.levels().rev().filter(|&it| self.top.is_none_or(|top| it <= top));
        let shows = |&cell: &Cell| {
            let block = self.grid.block(cell);
            block.has_ground() || self.shows_roof(cell, block)
        };
        levels.map(|it| column.on(it)).find(shows).unwrap_or(column.on(self.top.unwrap_or(0)))
    }

    #[inline]
    fn shows_roof(&self, cell: Cell, block: &GridBlock) -> bool {
        block.holds(Trait::Roof) && self.top.is_none_or(|top| cell.level < top)
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.grid.size().width(), self.grid.size().height())
    }

    /// Row by row. Void is clear.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Brings a copy up to date: gives `upload` the first row and the pixels of each band that
    /// differs from `copied`, which it then updates.
    #[cfg(feature = "wgpu")]
    pub fn copy_changes(&self, copied: &mut Vec<u64>, mut upload: impl FnMut(usize, &[[u8; 4]])) {
        copied.resize(self.revisions.len(), 0);
        for (band, pixels) in self.pixels.chunks(self.size().x as usize * BAND_ROWS).enumerate() {
            if std::mem::replace(&mut copied[band], self.revisions[band]) != self.revisions[band] {
                upload(band * BAND_ROWS, pixels);
            }
        }
    }
}

/// The colour of the block in `cell`, whatever is round it.
fn colour(grid: &Grid, cell: Cell, has_roof: bool, art: &mut SpriteCache) -> [u8; 4] {
    let (block, facing) = (grid.block(cell), Direction::South);
    let above = Projection { lens: Lens::new(View::TopDown, Vec2::splat(SAMPLE_PIXELS)), turns: 0 };
    let mut mixed: Option<Vec3> = None;
    use Zone::{Bottom, Center, East, North, South, Top, West};
    for zone in [Bottom, Center, North, East, South, West, Top] {
        let is_shown = |it: &&Element| zone != Top || has_roof && it.has(Trait::Roof);
        for element in block.stack(zone).iter().filter(is_shown) {
            let key = match art.appearance(element.kind()).form {
                Form::Nothing => continue,
                Form::Roof(look) => {
                    mixed = Some(U8Vec3::from(look.colour.rgb()).as_vec3());
                    continue;
                }
                Form::Tile(tile) => {
                    let view = TileView::new(art.catalog(), above);
                    let placed = view.cell_sprite(tile).filter(|_| !element.has(Trait::Marker));
                    let Some((sprite, ..)) = placed.map(|(sprite, _)| art.tile(above.lens, sprite))
                    else {
                        continue;
                    };
                    let Some(colour) = art[sprite].mean_colour() else { continue };
                    let covered = art[sprite].texels.iter().filter(|it| it.is_body()).count();
                    let share = (covered as f32 / SAMPLE_PIXELS.powi(2)).min(1.0);
                    mixed = Some(mixed.map_or(colour, |under| under.lerp(colour, share)));
                    continue;
                }
                Form::Surface(id) => {
                    let library = art.catalog().art();
                    SpriteKey::Ground(GroundTile::new(library, id, Cell::default(), above))
                }
                Form::Model(model) | Form::Wall { body: model, .. } => {
                    SpriteKey::Model(PosedModel::free(model, facing))
                }
                Form::Picture(entry) => {
                    let (catalog, place) = (art.catalog(), Place { cell, zone, index: 0 });
                    let entry = &catalog.entries()[entry as usize];
                    let Some(frames) = catalog.drawn_as(entry).frames() else { continue };
                    let tile = catalog.terrain_choice(entry, grid, place, 0, |_| false);
                    let choice =
                        tile.map_or_else(|| frames.resting(facing.into()), FrameChoice::of_tile);
                    SpriteKey::Picture(PictureSprite {
                        entry: entry.drawn_as_position() as u32,
                        frame: frames.sequence(choice).steps[0].frame,
                        mirrored: false,
                        turns: 0,
                        facing,
                        pose: Pose::Rest,
                    })
                }
            };
            let sprite = art.sprite(above.lens, key);
            let Some(colour) = art[sprite].mean_colour() else { continue };
            let share = match zone {
                Bottom | Top => 1.0,
                _ if element.has(Trait::BlocksWalking) => 0.55,
                _ => 0.15,
            };
            mixed = Some(mixed.map_or(colour, |under| under.lerp(colour, share)));
        }
    }
    let lighter = 1.0 + 0.07 * block.elevation().min(8) as f32;
    mixed.map_or([0; 4], |colour| (colour * lighter).extend(255.0).as_u8vec4().into())
}
