//! The quads of one frame, gathered from the lists that are in view.

use super::art::{Filter, Reduction, SpriteCache, Texel};
use super::compose::{DrawItem, DrawList, Motion, TileOrder};
use super::projection::{Bounds, Projection};
use super::scene::{Blend, Canvas, FIGURE, Quad, QuadLists, StoreySlots};
use crate::grid::Zone;

pub(super) const ANIMATION_FPS: f32 = 7.0;
/// How many of those frames a frame of water lasts.
pub(super) const GROUND_SLOWNESS: u32 = 3;

#[derive(Default)]
pub(super) struct FrameQuads {
    bounds: Bounds,
    seconds: f32,
    may_blend: bool,
    slots: StoreySlots,
    tiles: Vec<((i8, TileOrder), Quad)>,
    solids: Vec<Quad>,
    /// The solids that are partly clear: those that lie flat, and those that stand.
    blended: [Vec<Quad>; 2],
    decals: Vec<Quad>,
    pub highest: f32,
}

impl FrameQuads {
    pub fn new(bounds: Bounds, seconds: f32, may_blend: bool, slots: StoreySlots) -> Self {
        Self { bounds, seconds, may_blend, slots, ..Self::default() }
    }

    pub fn add(&mut self, list: &DrawList, art: &SpriteCache) {
        if !list.bounds.is_some_and(|all| all.meets(self.bounds)) {
            return;
        }
        let (bounds, tick) = (self.bounds, self.seconds * ANIMATION_FPS);
        let shown = |item: &&DrawItem| item.bounds.meets(bounds);
        let is_ground = |item: &DrawItem| item.place.is_some_and(|it| it.zone == Zone::Bottom);
        let slots = self.slots;
        let still =
            |item: &DrawItem| Quad { tag: slots.tagged(item.quad.tag, item.level), ..item.quad };
        let quad = |item: &DrawItem| {
            let sprite = match item.motion {
                Motion::Still => return still(item),
                // Water is slow and moves as one; each flame keeps its own time.
                Motion::Flicker(_) if is_ground(item) => {
                    item.quad.sprite.frame(tick as u32 / GROUND_SLOWNESS)
                }
                Motion::Flicker(phase) => {
                    item.quad.sprite.frame((tick as u32).wrapping_add(phase.into()))
                }
                Motion::Loop(id) => art.sprite_at(id, self.seconds),
            };
            Quad { sprite, ..still(item) }
        };
        self.tiles.extend(
            list.tiles
                .iter()
                .filter(|it| shown(&&it.1))
                .map(|(order, item)| ((item.level, *order), quad(item))),
        );
        let before = self.solids.len();
        self.solids.reserve(list.solids.len());
        self.solids.extend(list.solids.iter().filter(shown).map(quad));
        if self.may_blend {
            let added = list.solids.iter().filter(shown).zip(&self.solids[before..]);
            for (item, quad) in added.filter(|(_, quad)| art[quad.sprite].blends) {
                self.blended[usize::from(!is_ground(item))].push(*quad);
            }
        }
        self.decals.reserve(list.decals.len());
        self.decals.extend(list.decals.iter().filter(shown).map(still));
        if self.solids.len() > before {
            self.highest = self.highest.max(list.highest);
        }
    }

    pub fn finish(mut self, art: &SpriteCache, projection: Projection) -> QuadLists {
        let tiles = self.tiles(art);
        let blended_tiles = tiles.iter().filter(|quad| art[quad.sprite].blends).copied();
        let blended = blended_tiles.chain(self.blended(projection)).collect();
        QuadLists { tiles, solids: self.solids, blended, decals: self.decals }
    }

    /// In their order. The tag rises after each one that is partly clear, so that a back end can tell
    /// whether a solid pixel was drawn before or after that.
    fn tiles(&mut self, art: &SpriteCache) -> Vec<Quad> {
        let last_tag = usize::from(self.slots.owner_mask()) / 4 - 1;
        self.tiles.sort_by_key(|tile| tile.0);
        let count =
            self.tiles.iter().filter(|(_, quad)| art[quad.sprite].blends).count().max(last_tag);
        let tagged = self.tiles.iter().scan(0, |before, &(_, quad)| {
            let tag = 4 * (1 + *before * last_tag as u64 / count as u64) as u16;
            *before += u64::from(art[quad.sprite].blends);
            Some(Quad { tag: quad.tag | tag, ..quad })
        });
        tagged.collect()
    }

    /// From back to front: storey by storey, the ground first, and each by where its foot is on the plan.
    fn blended(&mut self, projection: Projection) -> Vec<Quad> {
        let rise = -projection.lens.project(glam::Vec3::Z).y / Texel::STEPS_PER_UNIT;
        let row = |quad: &Quad| quad.at.y + (f32::from(quad.height) * rise).round() as i32;
        for quads in &mut self.blended {
            quads.sort_by_cached_key(|quad| (row(quad), quad.height, quad.at.x));
        }
        let mut all = self.blended.concat();
        all.sort_by_key(|quad| self.slots.of_tag(quad.tag));
        all
    }
}

impl QuadLists {
    /// Gives each quad the sprite and the place that it has on `canvas`, if that skips pixels.
    pub(super) fn reduce(&mut self, canvas: Canvas, art: &mut SpriteCache) {
        if canvas.stride == 1 {
            return;
        }
        let mut reduce = |quad: &mut Quad, filter: Filter, is_figure: bool| {
            let filter = if canvas.is_halved { filter } else { Filter::Nearest };
            // A figure moves by whole drawn pixels, so that it doesn't shimmer.
            let within = if canvas.is_halved && is_figure { 0 } else { canvas.stride - 1 };
            let (stride, phase) = (canvas.stride as u16, (quad.at & within).as_u16vec2());
            quad.sprite = art.reduced(quad.sprite, Reduction { stride, phase, filter });
            quad.at >>= stride.trailing_zeros();
        };
        for quad in [&mut self.tiles, &mut self.solids, &mut self.blended].into_iter().flatten() {
            reduce(quad, Filter::Solid, quad.tag & FIGURE == FIGURE);
        }
        for quad in &mut self.decals {
            let is_figure = Blend::Behind.is_of(quad.tag);
            reduce(quad, if is_figure { Filter::Solid } else { Filter::Decal }, is_figure);
        }
    }
}
