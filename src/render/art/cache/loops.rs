//! The cache's animations: the loops of the user's pictures, and Tiled's animated tiles.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{SpriteCache, SpriteId, SpriteKey};
use crate::catalog::{ClipTime, FrameChoice, TileId};
use crate::render::art::{Cutout, PictureSprite, TileSource, TileSprite};
use crate::render::projection::{Bounds, Lens};

/// A baked loop's place in its [`SpriteCache`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopId(u32);

/// When each frame of a loop is shown.
#[derive(Clone)]
enum Timing {
    /// As in a sequence of the kind at this place in the catalog.
    Sequence(u32, FrameChoice),
    /// Until these many milliseconds.
    Ends(Vec<u64>),
}

/// Every frame of a sequence of a picture, or of a tile's animation.
pub(super) struct BakedLoop {
    timing: Timing,
    /// The sprite of each frame, from the sequence's first on.
    sprites: Vec<SpriteId>,
    /// Round all of them.
    bounds: Bounds,
}

impl SpriteCache {
    /// What `cutout` keeps of each frame of a loop.
    pub fn cut_loop(&mut self, lens: Lens, whole: LoopId, cutout: &Arc<Cutout>) -> LoopId {
        let next = LoopId(self.loops.len() as u32);
        let id = *self.cut_loops.entry((whole, cutout.clone())).or_insert(next);
        if id == next {
            let BakedLoop { timing, sprites, bounds } = &self.loops[whole.0 as usize];
            let (timing, bounds) = (timing.clone(), *bounds);
            let sprites = sprites.clone().into_iter().map(|it| self.cut(lens, it, cutout, false));
            let sprites = sprites.collect();
            self.loops.push(BakedLoop { timing, sprites, bounds });
        }
        id
    }

    /// Bakes the sequence `choice`, whose first frame is `first`, and gives the bounds of it all.
    pub fn picture_loop(
        &mut self,
        lens: Lens,
        first: PictureSprite,
        choice: FrameChoice,
    ) -> (LoopId, Bounds) {
        let next = LoopId(self.loops.len() as u32);
        let id = *self.loop_ids.entry((lens, first)).or_insert(next);
        if id == next {
            let frames = self.catalog.entries()[first.entry as usize].frames();
            let steps = frames.iter().flat_map(|frames| &frames.sequence(choice).steps);
            let last = steps.map(|step| step.frame).fold(first.frame, u16::max);
            let bake =
                |frame| self.sprite(lens, SpriteKey::Picture(PictureSprite { frame, ..first }));
            let sprites = Vec::from_iter((first.frame..=last).map(bake));
            let bounds = sprites.iter().map(|&id| self[id].bounds).reduce(Bounds::union);
            let (timing, bounds) =
                (Timing::Sequence(first.entry, choice), bounds.unwrap_or_default());
            self.loops.push(BakedLoop { timing, sprites, bounds });
        }
        (id, self.loops[id.0 as usize].bounds)
    }

    /// A tile's first frame, its loop if it is animated, and the bounds of all its frames.
    pub fn tile(&mut self, lens: Lens, tile: TileSprite) -> (SpriteId, Option<LoopId>, Bounds) {
        if let Some(&known) = self.tiles.get(&(lens, tile)) {
            return known;
        }
        let catalog = self.catalog.clone();
        let (mut sprites, mut ends, mut baked) =
            (Vec::new(), Vec::<u64>::new(), FxHashMap::default());
        if let TileSource::Tile(id) = tile.source
            && let Some(((set, _), own)) =
                catalog.tilesets().locate(id).zip(catalog.tilesets().tile(id))
        {
            for step in &own.animation {
                let source = TileSource::Tile(TileId(set.first_id.saturating_add(step.tile)));
                let bake = || self.add(TileSprite { source, ..tile }.bake(lens, &catalog));
                sprites.push(*baked.entry(step.tile).or_insert_with(bake));
                ends.push(ends.last().unwrap_or(&0) + u64::from(step.milliseconds));
            }
        }
        let first = sprites.first().copied().unwrap_or_else(|| self.add(tile.bake(lens, &catalog)));
        let bounds = sprites.iter().fold(self[first].bounds, |all, &id| all.union(self[id].bounds));
        let animation = (sprites.len() > 1 && ends.last() > Some(&0)).then(|| {
            self.loops.push(BakedLoop { timing: Timing::Ends(ends), sprites, bounds });
            LoopId(self.loops.len() as u32 - 1)
        });
        *self.tiles.entry((lens, tile)).or_insert((first, animation, bounds))
    }

    /// How many milliseconds each step of a loop lasts.
    pub fn loop_durations(&self, id: LoopId) -> Vec<u64> {
        match &self.loops[id.0 as usize].timing {
            Timing::Sequence(entry, choice) => {
                let frames = self.catalog.entries()[*entry as usize].frames();
                let steps = frames.iter().flat_map(|frames| &frames.sequence(*choice).steps);
                steps.map(|step| step.milliseconds.into()).collect()
            }
            Timing::Ends(ends) => {
                ends.iter().zip([&0].into_iter().chain(ends)).map(|(to, from)| to - from).collect()
            }
        }
    }

    /// The sprite that a loop shows after this many seconds.
    #[cold]
    pub fn sprite_at(&self, id: LoopId, seconds: f32) -> SpriteId {
        let BakedLoop { timing, sprites, .. } = &self.loops[id.0 as usize];
        sprites[match timing {
            Timing::Sequence(entry, choice) => {
                self.catalog.entries()[*entry as usize].frames().map_or(0, |frames| {
                    let sequence = frames.sequence(*choice);
                    usize::from(
                        sequence.frame_at(ClipTime::Seconds(seconds)) - sequence.steps[0].frame,
                    )
                })
            }
            Timing::Ends(ends) => {
                let now = (f64::from(seconds) * 1000.0).round() as u64 % ends[ends.len() - 1];
                ends.partition_point(|&end| end <= now)
            }
        }]
    }
}
