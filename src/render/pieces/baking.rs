//! Draws a group of sprites as one image, once for all the places where it occurs.

use std::hash::Hasher;
use std::sync::Arc;

use glam::{Affine2, IVec2, UVec2};

use super::{Piece, PieceBaker, PieceRole, Showing, SpriteGroup};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, STOREY_HEIGHT, Zone};
use crate::render::art::{FRAMES, SpriteId, Texel};
use crate::render::compose::{DrawItem, DrawList, Motion, TileOrder};
use crate::render::frame_quads::{ANIMATION_FPS, FrameQuads, GROUND_SLOWNESS};
use crate::render::projection::Bounds;
use crate::render::scene::{Blend, Canvas, Content, Quad, SpriteLayers, StoreySlots};
use crate::render::{Cutaway, Scene, Stage, Style};

/// A picture in even light, with straight alpha.
pub(crate) struct PieceImage {
    pub size: UVec2,
    /// The pixels of each frame, row by row, and its milliseconds. A still has one frame.
    pub frames: Vec<(Vec<[u8; 4]>, u64)>,
    /// Of all that. It is the same on every system.
    pub hash: u64,
}

impl PieceImage {
    fn new(size: UVec2, frames: Vec<(Vec<[u8; 4]>, u64)>) -> Self {
        let mut hash = Fnv::default();
        hash.write(&size.x.to_le_bytes());
        for (pixels, milliseconds) in &frames {
            hash.write(pixels.as_flattened());
            hash.write(&milliseconds.to_le_bytes());
        }
        Self { size, frames, hash: hash.finish() }
    }

    /// One clear pixel.
    pub fn blank() -> Self {
        Self::new(UVec2::ONE, vec![(vec![[0; 4]], 0)])
    }
}

/// The FNV-1a hash.
struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        bytes
            .iter()
            .for_each(|&byte| self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// All that an image depends on, with places counted from its first sprite.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct ImageKey {
    role: PieceRole,
    sprites: Vec<(SpriteId, IVec2, i16, Motion, [u8; 4])>,
    window: [IVec2; 2],
}

impl PieceBaker {
    /// Adds the pieces that `group` makes in `cell`, unless nothing of it shows.
    pub(super) fn bake(
        &mut self,
        dungeon: &Dungeon,
        cell: Cell,
        mut group: SpriteGroup,
        pieces: &mut Vec<Piece>,
    ) {
        if let Some(line) = self.storey_line(dungeon, cell, &group) {
            let mut top = SpriteGroup { is_above: true, ..group.clone() };
            (top.window.max.y, group.window.min.y) = (line, line);
            pieces.extend(self.piece(dungeon, cell, &top));
        }
        pieces.extend(self.piece(dungeon, cell, &group));
    }

    fn piece(&mut self, dungeon: &Dungeon, cell: Cell, group: &SpriteGroup) -> Option<Piece> {
        let first = group.items().next()?.quad;
        let all = group.items().map(|item| item.bounds).reduce(Bounds::union)?.grown(1);
        // Opaque strips overlap, for the same reason that ground bleeds.
        let is_opaque = group.role != PieceRole::Thing && !self.blends(group);
        let cut = group.window.max + IVec2::X * i32::from(is_opaque);
        let window = Bounds { min: all.min.max(group.window.min), max: all.max.min(cut) };
        if window.size().min_element() <= 0 {
            return None;
        }
        // From above, higher ground is lighter.
        let base = match self.projection.lens.is_top_down() {
            true => Texel::steps((cell.level * STOREY_HEIGHT) as f32),
            false => first.height,
        };
        let sprites = group.items().map(|&DrawItem { quad, motion, .. }| {
            let motion = if let Motion::Flicker(_) = motion { Motion::Flicker(0) } else { motion };
            (quad.sprite, quad.at - first.at, quad.height.saturating_sub(base), motion, quad.tint)
        });
        let corners = [window.min, window.max].map(|at| at - first.at);
        let key = ImageKey { role: group.role, sprites: sprites.collect(), window: corners };
        let baked = self.baked.get(&key).cloned().unwrap_or_else(|| {
            let image = self.image(dungeon, group, window, base);
            let baked = image.map(|(image, corner)| (Arc::new(image), corner - first.at));
            self.baked.insert(key, baked.clone());
            baked
        });
        let (image, corner) = baked?;
        Some(Piece {
            cell,
            role: group.role,
            showing: Showing::Always,
            depth: group.depth - self.plan_middle(cell).y,
            is_above: group.is_above,
            image,
            corner: first.at + corner - self.storey_middle(cell),
        })
    }

    /// What shows of `group` in `window`, and the canvas pixel of its corner.
    fn image(
        &self,
        dungeon: &Dungeon,
        group: &SpriteGroup,
        window: Bounds,
        base: i16,
    ) -> Option<(PieceImage, IVec2)> {
        let alone = |item: &DrawItem| {
            let motion =
                if let Motion::Flicker(_) = item.motion { Motion::Flicker(0) } else { item.motion };
            let tag =
                if group.role == PieceRole::Shadow { Blend::Over as u16 } else { item.quad.tag };
            let quad = Quad { height: item.quad.height.saturating_sub(base), tag, ..item.quad };
            DrawItem { quad, motion, level: 0, ..*item }
        };
        let mut list = DrawList { bounds: Some(window), ..DrawList::default() };
        list.tiles.extend(group.tiles.iter().map(|item| (TileOrder::default(), alone(item))));
        let rest =
            if group.role == PieceRole::Shadow { &mut list.decals } else { &mut list.solids };
        rest.extend(group.solids.iter().map(alone));
        // An outline round each part of a wall, a roof or the ground would show as seams.
        let keeps_faint =
            matches!(group.role, PieceRole::Thing | PieceRole::Shadow) || self.blends(group);

        let (mut frames, mut start) = (Vec::<(Vec<[u8; 4]>, u64)>::new(), 0);
        for duration in self.durations(group).into_iter().filter(|&it| it > 0) {
            let mut pixels =
                self.frame(dungeon, &list, window, (start as f32 + duration as f32 / 2.0) / 1000.0);
            let least = if keeps_faint { 1 } else { u8::MAX };
            pixels.iter_mut().filter(|pixel| pixel[3] < least).for_each(|pixel| *pixel = [0; 4]);
            if group.role == PieceRole::Ground && group.tiles.is_empty() && !keeps_faint {
                bleed(&mut pixels, window.size().x as usize, self.projection.lens.is_top_down());
            }
            match frames.last_mut() {
                Some(last) if last.0 == pixels => last.1 += duration,
                _ => frames.push((pixels, duration)),
            }
            start += duration;
        }
        if let [only] = &mut frames[..] {
            only.1 = 0;
        }
        let shown = frames.iter().flat_map(|frame| window.pixels().zip(&frame.0));
        let kept = Bounds::around(shown.filter(|(_, pixel)| pixel[3] > 0).map(|(at, _)| at))?;
        for (pixels, _) in &mut frames {
            *pixels = kept.pixels().map(|at| pixels[window.index(at)]).collect();
        }
        Some((PieceImage::new(kept.size().as_uvec2(), frames), kept.min))
    }

    fn blends(&self, group: &SpriteGroup) -> bool {
        group.items().any(|item| self.art[item.quad.sprite].blends)
    }

    /// The milliseconds of each step of the longest animation in `group`.
    fn durations(&self, group: &SpriteGroup) -> Vec<u64> {
        let each = group.items().map(|item| match item.motion {
            Motion::Still => Vec::new(),
            Motion::Flicker(_) => {
                let is_water = item.place.is_some_and(|place| place.zone == Zone::Bottom);
                let ticks = if is_water { GROUND_SLOWNESS } else { 1 };
                vec![(ticks as f32 * 1000.0 / ANIMATION_FPS).round() as u64; FRAMES.into()]
            }
            Motion::Loop(id) => self.art.loop_durations(id),
        });
        let lasting = each.filter(|steps| steps.iter().any(|&it| it > 0));
        lasting.max_by_key(|steps| steps.iter().sum::<u64>()).unwrap_or(vec![1])
    }

    fn frame(
        &self,
        dungeon: &Dungeon,
        list: &DrawList,
        window: Bounds,
        seconds: f32,
    ) -> Vec<[u8; 4]> {
        let stage = Stage::new(dungeon).styled(Style::isolated(Cutaway::None, false));
        // The margin keeps an outline off the sides where it is cut.
        let (drawn, slots) = (window.grown(2), StoreySlots::default());
        let canvas = Canvas { origin: drawn.min, size: drawn.size(), stride: 1, is_halved: false };
        let mut quads = FrameQuads::new(drawn, seconds, true, slots);
        quads.add(list, &self.art);
        let quads = quads.finish(&self.art, self.projection);
        let layers = SpriteLayers::new(&stage, self.projection, canvas, slots, quads, &self.art);
        let scene = Scene {
            size: window.size().as_uvec2(),
            sampling: Affine2::from_translation((window.min - drawn.min).as_vec2()),
            transparent: true,
            content: Content::Sprites(Box::new(layers)),
        };
        scene.to_picture().into_pixels()
    }
}

/// Extends ground by a pixel under the cells that are drawn after it, so that no seam opens at a
/// zoom that isn't whole.
fn bleed(pixels: &mut [[u8; 4]], width: usize, is_square: bool) {
    for step in [width].into_iter().chain(is_square.then_some(1)) {
        for at in (step..pixels.len()).rev() {
            if pixels[at][3] == 0 && (step > 1 || at % width > 0) {
                pixels[at] = pixels[at - step];
            }
        }
    }
}
