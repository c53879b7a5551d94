//! Which squares of the canvas must be drawn, and which are as they were in the last frame.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHasher;

use crate::render::backend::{Bounds, CacheId, Fog, LightMap, Shading, SpriteLayers};

/// In pixels. The squares lie still in the world as the view pans.
const SQUARE: IVec2 = IVec2::splat(32);

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// The last frame has its pixels.
    Kept,
    /// It has changed, and has no solid to light.
    Empty,
    Occupied,
}

/// All that the pixels of one frame depend on, and how that differs from the frame before.
pub struct Damage {
    pub canvas: Bounds,
    squares: Bounds,
    /// For each square, row by row: a hash of its quads.
    hashes: Vec<u64>,
    states: Vec<State>,
    /// What every pixel depends on.
    setting: (CacheId, Shading, Option<Fog>),
    light: LightMap,
}

impl Damage {
    pub fn new(world: &SpriteLayers, last: Option<&Self>) -> Self {
        let (canvas, squares) = (world.bounds, world.bounds.squares(SQUARE));
        // A square on the rim of the canvas is only partly drawn.
        let rims = squares.pixels().map(|at| pixels(at, IVec2::ONE).grown(1).intersection(canvas));
        let mut damage = Self {
            canvas,
            squares,
            hashes: rims.map(|drawn| hash(0, drawn)).collect(),
            states: vec![State::Empty; squares.size().element_product() as usize],
            setting: (world.cache_id, world.shading.wherever_panned(), world.fog.clone()),
            light: world.light.clone(),
        };
        for (pass, quads) in world.quads.by_pass() {
            for quad in quads {
                let own = hash(0, (pass, quad));
                for index in damage.indices(world.covered_by(quad).shifted(canvas.min)) {
                    damage.hashes[index] = hash(damage.hashes[index], own);
                    if pass.is_solid() {
                        damage.states[index] = State::Occupied;
                    }
                }
            }
        }
        if let Some(last) = last.filter(|last| last.setting == damage.setting) {
            damage.keep_unchanged(world, last);
        }
        damage
    }

    fn keep_unchanged(&mut self, world: &SpriteLayers, last: &Self) {
        let mut is_relit = vec![false; self.states.len()];
        for (&id, new) in &self.light.chunks {
            if last.light.chunks.get(&id).is_some_and(|old| !Arc::ptr_eq(old, new) && old != new) {
                self.indices(world.lit_by(id)).for_each(|index| is_relit[index] = true);
            }
        }
        for at in self.squares.intersection(last.squares).into_iter().flat_map(Bounds::pixels) {
            let index = self.squares.index(at);
            if self.hashes[index] == last.hashes[last.squares.index(at)] && !is_relit[index] {
                self.states[index] = State::Kept;
            }
        }
    }

    /// The squares in which what covers `pixels`, or its outline, may show.
    fn indices(&self, pixels: Bounds) -> impl Iterator<Item = usize> + use<> {
        let all = self.squares;
        let met = pixels.grown(1).squares(SQUARE).intersection(all).unwrap_or_default();
        met.pixels().map(move |at| all.index(at))
    }

    /// Whether what covers `pixels` must be drawn.
    pub fn meets(&self, pixels: Bounds) -> bool {
        self.indices(pixels).any(|index| self.states[index] != State::Kept)
    }

    /// Rectangles that together are all of the canvas in this `state`, counted from its first pixel.
    pub fn rectangles(&self, state: State) -> Vec<Bounds> {
        let rows = Vec::from_iter(self.states.chunks(self.squares.size().x as usize));
        let (mut all, mut first) = (Vec::new(), self.squares.min);
        for alike in rows.chunk_by(PartialEq::eq) {
            for run in alike[0].chunk_by(PartialEq::eq) {
                let counts = IVec2::new(run.len() as i32, alike.len() as i32);
                let drawn = pixels(first, counts).intersection(self.canvas);
                all.extend(
                    drawn.filter(|_| run[0] == state).map(|it| it.shifted(-self.canvas.min)),
                );
                first.x += counts.x;
            }
            first = IVec2::new(self.squares.min.x, first.y + alike.len() as i32);
        }
        all
    }
}

/// Those of so many squares each way, from `first` on.
fn pixels(first: IVec2, counts: IVec2) -> Bounds {
    Bounds::sized(counts * SQUARE).shifted(first * SQUARE)
}

fn hash(before: u64, value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    (before, value).hash(&mut hasher);
    hasher.finish()
}
