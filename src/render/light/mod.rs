//! Light, worked out in plan view for each storey, and kept until something near it changes.

mod fog;
mod obstacles;
mod occlusion;
mod point_light;
mod sampler;
mod spill;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Stage;
use super::chunks::{CHUNK_SIDE, ChunkId};
use super::compose::INFLUENCE;
use super::projection::{Bounds, CELL};
use crate::dungeon::{Contours, Memo};
use crate::grid::{Area, Cell, Direction, Grid, Trait, Zone};
pub(crate) use fog::Fog;
pub(super) use occlusion::MEAN_PATCH;
use point_light::{LightSum, PointLight};
pub(super) use sampler::LightSampler;
use spill::MAX_SPILL;

/// How many cells the farthest light reaches.
const MAX_REACH: u16 = (u8::MAX as i32 / CELL + 1) as u16;
/// Fewer chunks or lights than twice this, as after an edit, are not worth another thread.
const MIN_JOB_SIZE: usize = 8;
/// The light that a texel's 255 stands for.
pub(super) const FULL_LIGHT: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightTexel {
    /// The sum of the lights, and in alpha how open the ground is.
    pub colour: [u8; 4],
    /// Where the light comes from, on the whole: x and y from here plus 128, half its height above
    /// the storey, and half its depth below it.
    pub source: [u8; 4],
}

/// One chunk's light, row by row, at `density` texels to a cell each way.
type LightChunk = Arc<[LightTexel]>;

/// The light of the chunks in view.
#[derive(Clone, Default)]
pub(crate) struct LightMap {
    pub density: i32,
    pub chunks: FxHashMap<ChunkId, LightChunk>,
}

impl LightMap {
    pub fn texels_per_unit(&self) -> f32 {
        self.density as f32 / CELL as f32
    }
}

/// The light of one grid, as far as it has been asked for.
#[derive(Default)]
pub(super) struct LightCache {
    density: i32,
    /// What each cell's lights reach on their own storey, and on each other level. Every cached chunk's are here.
    by_cell: FxHashMap<Cell, Vec<PointLight>>,
    spilled: FxHashMap<(Cell, i32), Vec<PointLight>>,
    chunks: FxHashMap<ChunkId, CachedLight>,
}

struct CachedLight {
    chunk: LightChunk,
    /// The cells whose lights could reach it.
    lights: Vec<LightSource>,
}

struct LightSource {
    cell: Cell,
    shines: bool,
}

/// A light that hasn't been seen doesn't shine, or it would give its room away. Nor does a hidden one.
fn shines(stage: &Stage, cell: Cell) -> bool {
    let layers = &stage.dungeon.details().layers;
    let all = stage.dungeon.grid().block(cell).elements().filter(|it| it.1.light().is_some());
    let mut states = all.map(|(_, it)| layers.state(it.layer()?));
    stage.is_seen(cell) && (layers.is_empty() || states.any(|it| it.is_none_or(|it| !it.is_hidden)))
}

/// `area`, on all the storeys that light passes to or from.
fn with_spill(area: Area) -> Area {
    area.through(area.min().level - MAX_SPILL..=area.max().level + MAX_SPILL)
}

/// The cells whose lights could reach the chunk `id`.
fn sources(stage: &Stage, id: ChunkId) -> Vec<LightSource> {
    let grid = stage.dungeon.grid();
    let reaches = |cell| {
        point_light::reaches(grid, cell).any(|it| it.on(id.level).intersection(id.area()).is_some())
    };
    let near = with_spill(id.area().grown(MAX_REACH)).intersection(grid.area());
    (near.into_iter().flat_map(Area::cells))
        .filter(|&cell| grid.block(cell).gives_light() && reaches(cell))
        .map(|cell| LightSource { cell, shines: shines(stage, cell) })
        .collect()
}

impl LightCache {
    /// Updates or drops what a change from `old` to `new` at `cells` makes stale.
    pub fn invalidate(&mut self, old: &Grid, contours: Contours, cells: &[Cell]) {
        let new = contours.grid();
        let mut stale = Vec::new();
        // For each cell with lights, those in its reach that now cast other shadows.
        let mut reshaped = FxHashMap::<Cell, Vec<Cell>>::default();
        for &cell in cells {
            // A floor shades the ground under it.
            stale.push(Area::spanning(cell, cell.below()).grown(1));
            if !point_light::lights(old, cell).eq(point_light::lights(new, cell)) {
                let reaches = [old, new].into_iter().flat_map(|it| point_light::reaches(it, cell));
                stale.extend(reaches.map(with_spill));
                self.by_cell.remove(&cell);
                with_spill(cell.into())
                    .levels()
                    .for_each(|level| _ = self.spilled.remove(&(cell, level)));
            }
            if [contours, contours.of(old)].iter().any(|it| !it.is_square(cell.into())) {
                self.forget_curves(old, new, cell, &mut stale);
            }
            let shades = |grid: &Grid| {
                let pillar = grid.block(cell).traits(Zone::Center).has(Trait::BlocksSight);
                (pillar, Direction::ALL.map(|side| grid.edge(cell, side).stops_sight()))
            };
            if shades(old) != shades(new) {
                for source in Area::from(cell).grown(MAX_REACH + 1).cells() {
                    let reaches = |point: &PointLight| point.area.grown(1).contains(cell);
                    let cached = || self.by_cell.get(&source).into_iter().flatten();
                    if old.block(source).gives_light() && cached().any(reaches) {
                        reshaped.entry(source).or_default().push(cell);
                    }
                }
            }
        }
        let changed = Area::around(cells.iter().copied());
        self.spilled.retain(|&(source, level), _| {
            let Some(reach) =
                Area::around(point_light::reaches(old, source).flat_map(|it| [it.min(), it.max()]))
            else {
                return false;
            };
            let passed = reach.grown(2).union(reach.on(level));
            let is_stale = changed.and_then(|it| it.intersection(passed)).is_some()
                && cells.iter().any(|&cell| passed.contains(cell));
            stale.extend(is_stale.then(|| reach.on(level)));
            !is_stale
        });
        for chunk in stale.into_iter().flat_map(ChunkId::covering) {
            self.chunks.remove(&chunk);
        }
        for (source, cells) in reshaped {
            let Some(cells) = Area::around(cells) else { continue };
            for point in self.by_cell.get_mut(&source).into_iter().flatten() {
                point.update_shadows(contours, cells, |chunk| _ = self.chunks.remove(&chunk));
            }
        }
    }

    /// Drops what depends on the curves near `cell`, which may have moved its neighbours' walls too.
    fn forget_curves(&mut self, old: &Grid, new: &Grid, cell: Cell, stale: &mut Vec<Area>) {
        let moved = Area::from(cell).grown(INFLUENCE);
        stale.push(moved);
        let is_same = |side: Direction| {
            old.block(cell).stack(side.into()) == new.block(cell).stack(side.into())
        };
        if Direction::ALL.into_iter().all(is_same) {
            return;
        }
        for source in moved.grown(MAX_REACH).cells().filter(|&it| old.block(it).gives_light()) {
            let reaches = || point_light::reaches(old, source);
            if reaches().any(|it| it.intersection(moved).is_some()) {
                self.by_cell.remove(&source);
                stale.extend(reaches());
            }
        }
    }

    /// The light of the chunks `wanted`, which are in the order of their levels.
    pub fn map(&mut self, stage: &Stage, wanted: &[ChunkId], density: i32) -> LightMap {
        let grid = stage.dungeon.grid();
        if self.density != density || self.chunks.len() > wanted.len() * 4 + 256 {
            *self = Self { density, ..Self::default() };
        }
        let lit =
            wanted.first().zip(wanted.last()).map_or(0..=0, |(low, high)| low.level..=high.level);
        let dynamic = stage.dynamic_lights.iter().flat_map(|(at, light)| {
            let cell = at.cell_in(grid);
            let levels = with_spill(cell.into()).levels().filter(|level| lit.contains(level));
            levels.filter_map(move |level| {
                PointLight::new(stage.contours(), cell, at.units(), light, level, density)
            })
        });
        let dynamic = Vec::from_iter(dynamic);
        let (mut chunks, mut stale) = (FxHashMap::default(), Vec::new());
        for &id in wanted {
            let near: Vec<&PointLight> = dynamic.iter().filter(|light| light.touches(id)).collect();
            let is_current = |cached: &CachedLight| {
                cached.lights.iter().all(|light| light.shines == shines(stage, light.cell))
            };
            match self.chunks.get(&id).filter(|cached| near.is_empty() && is_current(cached)) {
                Some(cached) => _ = chunks.insert(id, cached.chunk.clone()),
                None => stale.push((id, sources(stage, id), near)),
            }
        }

        let shining = stale.iter().flat_map(|(id, lights, _)| {
            lights.iter().filter(|light| light.shines).map(|light| (light.cell, id.level))
        });
        let missing = shining.filter(|&(cell, level)| self.points(cell, level).is_none());
        let mut missing = Vec::from_iter(missing);
        missing.sort_unstable();
        missing.dedup();
        let points = missing.into_par_iter().with_min_len(MIN_JOB_SIZE);
        // Lights that are near each other ask about the same curves.
        let points = points.map_init(Memo::default, |memo, (cell, level)| {
            let contours = stage.contours().remembering(memo);
            (cell, level, point_light::of_cell(contours, cell, level, density))
        });
        for (cell, level, points) in points.collect::<Vec<_>>() {
            match cell.level == level {
                true => self.by_cell.insert(cell, points),
                false => self.spilled.insert((cell, level), points),
            };
        }

        let made = stale.par_iter().with_min_len(MIN_JOB_SIZE);
        let made: Vec<_> =
            made.map(|(id, lights, near)| self.make(stage, *id, lights, near)).collect();
        for ((id, lights, near), chunk) in stale.into_iter().zip(made) {
            chunks.insert(id, chunk.clone());
            if near.is_empty() {
                self.chunks.insert(id, CachedLight { chunk, lights });
            }
        }
        LightMap { density, chunks }
    }

    /// What the lights in `cell` reach on `level`, if that has been worked out.
    fn points(&self, cell: Cell, level: i32) -> Option<&Vec<PointLight>> {
        if cell.level == level { self.by_cell.get(&cell) } else { self.spilled.get(&(cell, level)) }
    }

    fn make(
        &self,
        stage: &Stage,
        id: ChunkId,
        lights: &[LightSource],
        dynamic: &[&PointLight],
    ) -> LightChunk {
        let side = CHUNK_SIDE * self.density;
        let texels = Bounds { min: id.at * side, max: (id.at + 1) * side };
        let mut sums = vec![LightSum::default(); (side * side) as usize];
        let mut add = |point: &PointLight| point.add_to(texels, &mut sums);
        for light in lights.iter().filter(|light| light.shines) {
            self.points(light.cell, id.level).into_iter().flatten().for_each(&mut add);
        }
        dynamic.iter().copied().for_each(add);

        let openness = occlusion::openness(stage, id, self.density);
        let texels = sums.iter().zip(openness).map(|(sum, open)| {
            let colour = sum.colour / sum.colour.max_element().max(FULL_LIGHT);
            let source = sum.source.truncate() / sum.source.w.max(1e-6);
            let encoded = source * Vec3::new(1.0, 1.0, 0.5) + Vec3::new(128.5, 128.5, 0.5);
            LightTexel {
                colour: (colour.with_w(open) * 255.0 + 0.5).as_u8vec4().into(),
                source: encoded.extend(0.5 - source.z * 0.5).as_u8vec4().into(),
            }
        });
        texels.collect()
    }
}
