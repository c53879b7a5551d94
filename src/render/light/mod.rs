//! Light, worked out in plan view and kept until something near it changes.

mod fog;
mod glow;
mod occlusion;

use std::sync::Arc;

use glam::{IVec2, U8Vec4, Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::Stage;
use super::projection::{Bounds, CELL};
use super::tiles::{TILE, TileId};
use crate::grid::{Area, Cell, Direction, Grid, Trait, Zone};
use crate::sight::Visibility;
pub(crate) use fog::Fog;
use glow::{Glow, Sum};

/// How many cells the farthest light reaches.
const MAX_REACH: u16 = (u8::MAX as i32 / CELL + 1) as u16;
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

    /// The colour and the source at `at`, in units, blended between texels, from 0 to 1.
    pub fn sample(&self, at: Vec2) -> (Vec4, Vec4) {
        let at = at * self.texels_per_unit() - 0.5;
        let (corner, side) = (at.floor(), TILE * self.density);
        let within = at - corner;
        let (mut colour, mut source) = (Vec4::ZERO, Vec4::ZERO);
        let mut last: Option<(TileId, Option<&Arc<LightTile>>)> = None;
        for step in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let texel = corner.as_ivec2() + step;
            // The side is a power of two.
            let (id, texel) = (TileId(texel >> side.trailing_zeros()), texel & (side - 1));
            let tile = last
                .filter(|(known, _)| *known == id)
                .map_or_else(|| self.tiles.get(&id), |(_, tile)| tile);
            last = Some((id, tile));
            let weight = (1.0 - (step.as_vec2() - within).abs()).element_product() / 255.0;
            let index = (texel.y * side + texel.x) as usize;
            let (here, from) = tile.map_or(([0, 0, 0, 255], [128; 4]), |tile| {
                (tile.colours[index], tile.sources[index])
            });
            colour += U8Vec4::from(here).as_vec4() * weight;
            source += U8Vec4::from(from).as_vec4() * weight;
        }
        (colour, source)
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

impl Lights {
    /// Forgets what a change from `old` to `new` at `cells` makes stale.
    pub fn forget(&mut self, old: &Grid, new: &Grid, cells: &[Cell]) {
        let mut stale = Vec::new();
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
                        stale.extend(self.glows.remove(&source).iter().flatten().map(Glow::area));
                    }
                }
            }
        }
        for tile in stale.into_iter().flat_map(TileId::covering) {
            self.tiles.remove(&tile);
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
        let tiles = wanted.iter().map(|&id| {
            let near: Vec<&Glow> = lamps.iter().filter(|lamp| lamp.touches(id)).collect();
            let is_current = |kept: &Kept| {
                kept.lights.iter().all(|light| light.shines == shines(stage, light.cell))
            };
            let tile = match self.tiles.get(&id) {
                _ if !near.is_empty() => self.make(stage, id, &near).tile,
                Some(kept) if is_current(kept) => kept.tile.clone(),
                _ => {
                    let kept = self.make(stage, id, &[]);
                    self.tiles.entry(id).insert_entry(kept).get().tile.clone()
                }
            };
            (id, tile)
        });
        LightMap { density, tiles: tiles.collect() }
    }

    fn make(&mut self, stage: &Stage, id: TileId, lamps: &[&Glow]) -> Kept {
        let (grid, side) = (stage.dungeon.grid(), TILE * self.density);
        let texels = Bounds { min: id.0 * side, max: (id.0 + 1) * side };
        let mut sums = vec![Sum::default(); (side * side) as usize];
        let mut add = |glow: &Glow| glow.add_to(texels, &mut sums);
        let lights: Vec<Source> = (id.area().grown(MAX_REACH).cells())
            .filter(|&cell| {
                grid.block(cell).gives_light() && glow::could_reach(grid, cell, id.area())
            })
            .map(|cell| Source { cell, shines: shines(stage, cell) })
            .collect();
        for &Source { cell, .. } in lights.iter().filter(|light| light.shines) {
            let glows =
                self.glows.entry(cell).or_insert_with(|| glow::of_cell(grid, cell, self.density));
            glows.iter().for_each(&mut add);
        }
        lamps.iter().copied().for_each(add);

        let openness = occlusion::openness(grid, id, self.density);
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
        Kept {
            tile: Arc::new(LightTile { colours: colours.collect(), sources: sources.collect() }),
            lights,
        }
    }
}
