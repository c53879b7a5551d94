//! Light, worked out in plan view and kept until something near it changes.

mod fog;
mod glow;
mod obstacles;
mod occlusion;
mod sampler;

use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Stage;
use super::projection::{Bounds, CELL};
use super::tiles::{TILE, TileId};
use crate::grid::{Area, Cell, Direction, Grid, Trait, Zone};
use crate::sight::Visibility;
pub(crate) use fog::Fog;
use glow::{Glow, Sum};
pub(super) use occlusion::MEAN_PATCH;
pub(super) use sampler::Sampler;

/// How many cells the farthest light reaches.
const MAX_REACH: u16 = (u8::MAX as i32 / CELL + 1) as u16;
/// Fewer tiles or lights than twice this, as after an edit, are not worth another thread.
const LEAST_SHARE: usize = 8;
/// The light that a texel's 255 stands for.
pub(super) const FULL_LIGHT: f32 = 4.0;

/// One tile's light, at `density` texels to a cell each way.
pub(crate) struct LightTile {
    /// The sum of the lights, and in alpha how open the ground is.
    pub colours: Vec<[u8; 4]>,
    /// Where the light comes from, on the whole: x and y from here plus 128, and half its height.
    pub sources: Vec<[u8; 4]>,
}

/// The light of the tiles in view.
#[derive(Default)]
pub(crate) struct LightMap {
    pub density: i32,
    pub tiles: FxHashMap<TileId, Arc<LightTile>>,
}

impl LightMap {
    pub fn texels_per_unit(&self) -> f32 {
        self.density as f32 / CELL as f32
    }
}

/// The light of one grid, as far as it has been asked for.
#[derive(Default)]
pub(super) struct Lights {
    density: i32,
    /// What each cell's lights reach. Every kept tile's are here.
    glows: FxHashMap<Cell, Vec<Glow>>,
    tiles: FxHashMap<TileId, Kept>,
}

struct Kept {
    tile: Arc<LightTile>,
    /// The cells whose lights could reach it.
    lights: Vec<Source>,
}

struct Source {
    cell: Cell,
    /// A light that hasn't been seen doesn't shine, or it would give its room away.
    shines: bool,
}

fn shines(stage: &Stage, cell: Cell) -> bool {
    stage.discovery.is_none_or(|seen| seen.at(cell) != Visibility::Unseen)
}

/// The cells whose lights could reach the tile `id`.
fn sources(stage: &Stage, id: TileId) -> Vec<Source> {
    let grid = stage.dungeon.grid();
    (id.area().grown(MAX_REACH).cells())
        .filter(|&cell| grid.block(cell).gives_light() && glow::could_reach(grid, cell, id.area()))
        .map(|cell| Source { cell, shines: shines(stage, cell) })
        .collect()
}

impl Lights {
    /// Mends or forgets what a change from `old` to `new` at `cells` makes stale.
    pub fn forget(&mut self, old: &Grid, new: &Grid, cells: &[Cell]) {
        let mut stale = Vec::new();
        // For each cell with lights, those in its reach that now cast other shadows.
        let mut reshaped = FxHashMap::<Cell, Vec<Cell>>::default();
        for &cell in cells {
            stale.push(Area::from(cell).grown(1));
            if glow::differs(old, new, cell) {
                stale.extend(glow::reaches(old, cell).chain(glow::reaches(new, cell)));
                self.glows.remove(&cell);
            }
            let shades = |grid: &Grid| {
                let pillar = grid.block(cell).traits(Zone::Center).has(Trait::BlocksSight);
                (pillar, Direction::ALL.map(|side| grid.edge(cell, side).stops_sight()))
            };
            if shades(old) != shades(new) {
                for source in Area::from(cell).grown(MAX_REACH + 1).cells() {
                    let reaches = |glow: &Glow| glow.area().grown(1).contains(cell);
                    if old.block(source).gives_light()
                        && self.glows.get(&source).is_some_and(|glows| glows.iter().any(reaches))
                    {
                        reshaped.entry(source).or_default().push(cell);
                    }
                }
            }
        }
        for tile in stale.into_iter().flat_map(TileId::covering) {
            self.tiles.remove(&tile);
        }
        for (source, cells) in reshaped {
            let Some((glows, cells)) = self.glows.get_mut(&source).zip(Area::around(cells)) else {
                continue;
            };
            for glow in glows {
                glow.reshade(new, cells, |tile| _ = self.tiles.remove(&tile));
            }
        }
    }

    pub fn map(&mut self, stage: &Stage, wanted: &[TileId], density: i32) -> LightMap {
        let grid = stage.dungeon.grid();
        if self.density != density || self.tiles.len() > wanted.len() * 4 + 256 {
            *self = Self { density, ..Self::default() };
        }
        let lamps: Vec<Glow> = (stage.lamps.iter())
            .map(|(at, light)| Glow::new(grid, at.units(), light, density))
            .collect();
        let (mut tiles, mut stale) = (FxHashMap::default(), Vec::new());
        for &id in wanted {
            let near: Vec<&Glow> = lamps.iter().filter(|lamp| lamp.touches(id)).collect();
            let is_current = |kept: &Kept| {
                kept.lights.iter().all(|light| light.shines == shines(stage, light.cell))
            };
            match self.tiles.get(&id).filter(|kept| near.is_empty() && is_current(kept)) {
                Some(kept) => _ = tiles.insert(id, kept.tile.clone()),
                None => stale.push((id, sources(stage, id), near)),
            }
        }

        let shining = stale.iter().flat_map(|(_, lights, _)| lights).filter(|light| light.shines);
        let cells = shining.map(|light| light.cell).filter(|cell| !self.glows.contains_key(cell));
        let cells = Vec::from_iter(FxHashSet::from_iter(cells));
        let glows = cells.into_par_iter().with_min_len(LEAST_SHARE);
        let glows: Vec<_> = glows.map(|cell| (cell, glow::of_cell(grid, cell, density))).collect();
        self.glows.extend(glows);

        let made = stale.par_iter().with_min_len(LEAST_SHARE);
        let made: Vec<_> =
            made.map(|(id, lights, near)| Arc::new(self.make(stage, *id, lights, near))).collect();
        for ((id, lights, near), tile) in stale.into_iter().zip(made) {
            tiles.insert(id, tile.clone());
            if near.is_empty() {
                self.tiles.insert(id, Kept { tile, lights });
            }
        }
        LightMap { density, tiles }
    }

    fn make(&self, stage: &Stage, id: TileId, lights: &[Source], lamps: &[&Glow]) -> LightTile {
        let side = TILE * self.density;
        let texels = Bounds { min: id.0 * side, max: (id.0 + 1) * side };
        let mut sums = vec![Sum::default(); (side * side) as usize];
        let mut add = |glow: &Glow| glow.add_to(texels, &mut sums);
        for light in lights.iter().filter(|light| light.shines) {
            self.glows[&light.cell].iter().for_each(&mut add);
        }
        lamps.iter().copied().for_each(add);

        let openness = occlusion::openness(stage, id, self.density);
        let colours = sums.iter().zip(openness).map(|(sum, open)| {
            let colour = sum.colour / sum.colour.max_element().max(FULL_LIGHT);
            (colour.with_w(open) * 255.0 + 0.5).as_u8vec4().into()
        });
        let sources = sums.iter().map(|sum| {
            let source = sum.source.truncate() / sum.source.w.max(1e-6);
            (source * Vec3::new(1.0, 1.0, 0.5) + Vec3::new(128.5, 128.5, 0.5))
                .extend(0.0)
                .as_u8vec4()
                .into()
        });
        LightTile { colours: colours.collect(), sources: sources.collect() }
    }
}
