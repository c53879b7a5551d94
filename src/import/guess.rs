//! Guessing what a thing is, its scale and its anchor, from its name, its pixels and the rest of its set.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2, Vec2};

use super::bounds::{Bounds, anchor};
use super::conventions::CONVENTIONS;
use super::measure::Diamond;
use super::names::{says, words};
use super::subject::{Pictures, Subject};
use crate::catalog::{
    AnimationClip, Catalog, Definition, Facing, Group, Look, Shape, SourceFrame, Sprite, TerrainSet,
};
use crate::dungeon::Dungeon;
use crate::grid::Trait;

/// A floor tile with its edge or its grass is at most this many times as high as it is wide.
pub(super) const FLOOR_TALLNESS: f32 = 0.8;
/// A floor that is this many units thicker than the thinnest is a block.
const BLOCK_HEIGHT: f32 = 14.0;
/// The width of a cell's diamond in units.
const CELL_UNITS: f32 = Sprite::CELL_PIXELS as f32;

/// The built-in kinds that these words name, the likeliest first.
pub(super) fn like(words: &[String]) -> impl Iterator<Item = Definition> {
    let named = CONVENTIONS.like.iter().filter(|(word, _)| says(words, word));
    named.filter_map(|(_, kind)| Some(Catalog::built_in().get(kind)?.definition().clone()))
}

/// The shapes that suit `group`, the usual one first.
pub fn shapes(group: Group) -> &'static [Shape] {
    match group {
        Group::Floor => &[Shape::Floor, Shape::Texture],
        Group::Wall | Group::Door => &[Shape::Wall, Shape::WallTile, Shape::Texture],
        Group::Fixture => &[Shape::Wall, Shape::Upright, Shape::WallTile, Shape::Texture],
        _ => &[Shape::Upright, Shape::Box, Shape::Texture],
    }
}

/// A kind of `group` that behaves as the plainest built-in one does.
pub fn plainest(group: Group) -> Definition {
    let mut plain = Definition::new("", group, Look::Terrain);
    // The first prop is a chest, and the first marker the start.
    let traits = Catalog::built_in().first_of(group).traits();
    plain.traits = traits.without(Trait::Container).without(Trait::Start);
    plain
}

/// What the user has said that a thing is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Overrides {
    pub group: Option<Group>,
    pub shape: Option<Shape>,
}

/// What the things of one import, and those that its set has already, have in common.
pub(super) struct Guesser<'a> {
    pictures: &'a Pictures,
    dungeon: &'a Dungeon,
    /// The size of cell that its floors show.
    pub diamond: Option<[u32; 2]>,
    /// The scale of the set's earlier kinds.
    earlier_scale: Option<u16>,
    /// The middle of the cell in frames of each size that are tiles of a whole cell.
    anchors: BTreeMap<[u32; 2], IVec2>,
    /// Those at which most frames are solid all over, so that the rest are top-down tiles too.
    texture_sizes: Vec<[u32; 2]>,
}

impl<'a> Guesser<'a> {
    pub fn new(
        pictures: &'a Pictures,
        subjects: &[Subject],
        dungeon: &'a Dungeon,
        set: &str,
        are_floors: bool,
    ) -> Self {
        let mut guesser = Self {
            pictures,
            dungeon,
            diamond: None,
            earlier_scale: None,
            anchors: BTreeMap::new(),
            texture_sizes: Vec::new(),
        };
        let mut floors = Vec::<([u32; 2], Diamond)>::new();
        for subject in subjects {
            let tallest = if are_floors { f32::MAX } else { tallest_floor(subject) };
            let found =
                guesser.resting(subject).into_iter().filter_map(|frame| frame.diamond(tallest));
            floors.extend(found.map(|diamond| (subject.hints.size, diamond)));
        }
        let mut counts = BTreeMap::<u32, usize>::new();
        floors.iter().for_each(|(_, diamond)| *counts.entry(diamond.width).or_default() += 1);
        let seen = counts
            .into_iter()
            .max_by_key(|&(_, count)| count)
            .map(|(width, _)| [width, (width / 2).next_multiple_of(2)]);
        guesser.diamond = subjects.iter().find_map(|it| it.hints.diamond).or(seen);
        // Things stand on the thinnest floor, as their artist drew them.
        floors.retain(|it| Some(it.1.width) == guesser.diamond.map(|it| it[0]));
        floors.sort_by_key(|(size, diamond)| (*size, diamond.lowest_middle));
        for alike in floors.chunk_by(|a, b| a.0 == b.0) {
            let thinnest = alike.iter().map(|it| it.1.middle.y).fold(i32::MIN, i32::max);
            // Where that is sunken water, the land must still reach its cell's near corner.
            let y = thinnest.min(alike[alike.len() / 4].1.lowest_middle);
            guesser.anchors.insert(alike[0].0, alike[0].1.middle.with_y(y));
        }
        let mut filled = BTreeMap::<[u32; 2], i32>::new();
        for subject in subjects {
            let is_filled = guesser.resting(subject).iter().all(SourceFrame::is_filled);
            *filled.entry(subject.hints.size).or_default() += if is_filled { 1 } else { -1 };
        }
        guesser.texture_sizes.extend(filled.into_iter().filter(|it| it.1 > 2).map(|it| it.0));
        let in_set = |kind: &&Definition| kind.name.split_once(':').is_some_and(|it| it.0 == set);
        let earlier =
            dungeon.catalog().added().iter().map(|entry| entry.definition()).filter(in_set);
        for sprite in
            earlier.filter_map(|kind| kind.look.sprite()).filter(|it| it.shape != Shape::Texture)
        {
            guesser.earlier_scale = Some(sprite.cell_pixels);
            let is_tile = matches!(sprite.shape, Shape::Floor | Shape::WallTile);
            if let Some(strip) = sprite.strips().next().filter(|it| is_tile && it.offset == [0; 2])
            {
                guesser
                    .anchors
                    .entry(strip.drawn_size())
                    .or_insert(sprite.anchor.map(i32::from).into());
            }
        }
        guesser
    }

    /// The first frame of each facing at rest, the one for south first; or of each terrain tile.
    fn resting(&self, subject: &Subject) -> Vec<SourceFrame> {
        let first = subject
            .clips
            .iter()
            .find(|it| it.state == AnimationClip::IDLE)
            .or(subject.clips.first());
        let mut clips = Vec::from_iter(
            subject.clips.iter().filter(|it| Some(&it.state) == first.map(|it| &it.state)),
        );
        clips.sort_by_key(|clip| clip.facing != Some(Facing::South));
        let tiles = subject.terrain.iter().flat_map(|set| &set.tiles).map(|tile| &tile.frames);
        let lists = clips.into_iter().map(|clip| &clip.frames).chain(tiles);
        lists.filter_map(|strips| self.pictures.frame(strips.first()?)).collect()
    }

    /// The kind called `name` that `subject` is. It is measured together with `alike`, the other
    /// things of its sheet's grid, which share their anchor.
    pub fn definition(
        &self,
        subject: &Subject,
        name: &str,
        overrides: Overrides,
        alike: Option<Bounds>,
    ) -> Definition {
        let frames = self.resting(subject);
        let known_scale =
            self.diamond.map(|it| it[0].min(u16::MAX.into()) as u16).or(self.earlier_scale);
        let shared = subject.hints.anchor.map(|it| IVec2::from(it.map(i32::from)));
        let shared =
            shared.or(self.anchors.get(&subject.hints.size).copied()).map(|it| it.as_vec2());
        let whole = Bounds { min: Vec2::ZERO, max: UVec2::from(subject.hints.size).as_vec2() };
        let (own, south) = (
            Bounds::of(frames.iter()).unwrap_or(whole),
            Bounds::of(frames.iter().take(1)).unwrap_or(whole),
        );
        // Its south-facing frame in units from the middle of its cell, where that is known.
        let in_cell = shared.zip(known_scale).map(|(anchor, scale)| {
            let units = |at: Vec2| (at - anchor) * CELL_UNITS / f32::from(scale.max(1));
            Bounds { min: units(south.min), max: units(south.max) }
        });
        let diamond = frames.iter().find_map(|it| it.diamond(tallest_floor(subject)));
        let fills_cell = |scale| diamond.is_some_and(|it| it.width * 10 > u32::from(scale) * 9);
        let is_diamond = known_scale.map_or(diamond.is_some(), fills_cell);
        let is_texture = frames.iter().all(SourceFrame::is_filled)
            || self.texture_sizes.contains(&subject.hints.size)
            || subject.terrain.is_some() && self.diamond.is_none();
        let is_flat = subject.terrain.is_some()
            || is_diamond
            || in_cell.is_some_and(|it| it.min.y > -30.0 && it.size().x > 62.0)
            || in_cell.is_some_and(|it| it.min.y > -24.0 && it.size().x > 44.0);
        // A wall on the north edge of its cell reaches from just left of the middle to the right tip.
        let is_wall_tile = in_cell.is_some_and(|it| {
            (-16.0..=0.0).contains(&it.min.x) && it.max.x > 24.0 && it.max.y < 10.0
        });
        let is_wall_set = subject.terrain.as_ref().is_some_and(TerrainSet::joins_end_to_end);
        let fits = |kind: &Definition| match kind.group {
            group if overrides.group.is_some() => overrides.group == Some(group),
            _ if is_texture && subject.terrain.is_none() => true,
            Group::Wall if is_wall_set => true,
            Group::Floor => is_flat || in_cell.is_none(),
            Group::Wall | Group::Door if in_cell.is_some() => is_wall_tile,
            // A crate may be drawn as a block of ground is.
            _ => !is_flat || is_diamond && own.size().y > FLOOR_TALLNESS * own.size().x,
        };
        let is_figure =
            [AnimationClip::WALK, AnimationClip::STRIKE].iter().any(|it| subject.has_state(it));
        let usual = if is_flat || is_texture {
            Group::Floor
        } else if is_figure {
            Group::Figure
        } else {
            Group::Prop
        };
        let is_meant = |kind: &Definition| {
            overrides.group.is_some() || !is_figure || kind.group == Group::Figure
        };
        let model = like(&words(name)).filter(fits).find(is_meant);
        let Definition { group, traits, walking_cost, light, .. } =
            model.unwrap_or_else(|| plainest(overrides.group.unwrap_or(usual)));

        let shape = match overrides.shape.filter(|it| shapes(group).contains(it)) {
            Some(shape) => shape,
            None if is_texture => Shape::Texture,
            None if group.zone().is_none() && is_wall_tile => Shape::WallTile,
            None if group == Group::Fixture => Shape::Upright,
            None if group == Group::Prop
                && in_cell.is_some_and(|it| it.size().x > 60.0 && it.max.y > 12.0) =>
            {
                Shape::Box
            }
            None => shapes(group)[0],
        };
        let mut sprite = Sprite::new("", shape, Vec::new(), [0; 2]);
        (sprite.clips, sprite.terrain, sprite.clear) =
            (subject.clips.clone(), subject.terrain.clone(), subject.hints.clear);
        sprite.smooth = frames.iter().take(4).any(SourceFrame::is_painted);
        let facings = subject
            .clips
            .iter()
            .filter_map(|clip| clip.facing)
            .collect::<std::collections::BTreeSet<_>>();
        sprite.mirrors = group == Group::Figure && facings.len() < 4;
        let mut kind = Definition {
            traits,
            walking_cost,
            light,
            ..Definition::new(name, group, Look::Terrain)
        };
        if shape == Shape::Texture {
            kind.height = match group {
                Group::Floor => 0,
                Group::Wall | Group::Door => Catalog::built_in().first_of(group).height() as u8,
                _ => (CELL_UNITS / 2.0 * own.size().y / own.size().x) as u8,
            };
        } else {
            let all = alike.unwrap_or(own);
            let scale =
                known_scale.unwrap_or_else(|| self.scale(group, shape, all, subject.hints.size));
            sprite.cell_pixels = scale.clamp(*Sprite::SCALES.start(), *Sprite::SCALES.end());
            let unit = f32::from(sprite.cell_pixels) / CELL_UNITS;
            let anchor =
                shared.unwrap_or_else(|| anchor(group, shape, all, unit, subject.hints.size));
            // One walks on the top of a block.
            let is_block = |top: &Vec2| anchor.y - top.y >= BLOCK_HEIGHT * unit;
            let top = diamond.filter(|_| shape == Shape::Floor && subject.terrain.is_none());
            let anchor = top.map(|it| it.middle.as_vec2()).filter(is_block).unwrap_or(anchor);
            let drawn_for = self.diamond.filter(|it| shape != Shape::Upright && it[0] != 2 * it[1]);
            sprite.cell_height = drawn_for.and_then(|it| it[1].try_into().ok());
            sprite.anchor = anchor.round().as_i16vec2().into();
            let above =
                (anchor.y - if shape == Shape::WallTile { south } else { own }.min.y) / unit;
            // The top of a solid is seen from above, so its far corner is the highest pixel.
            let behind = match shape {
                Shape::WallTile => CELL_UNITS / 4.0,
                Shape::Wall | Shape::Box => own.size().x / unit / 4.0,
                _ => 0.0,
            };
            kind.height =
                if group == Group::Floor { 0 } else { (above - behind).round().max(1.0) as u8 };
            let thickness = ((anchor.x - south.min.x) / unit).round().clamp(2.0, 12.0) as u8;
            sprite.thickness = (shape == Shape::WallTile).then_some(thickness);
        }
        let is_placed = shared.is_some() && shape != Shape::Texture;
        kind.offset[2] = CONVENTIONS.lifts.get(&group).copied().filter(|_| !is_placed).unwrap_or(0);
        Definition { look: Look::Sprite(sprite.shortened()), ..kind }
    }

    /// Round all of `subjects` at rest.
    pub fn bounds(&self, subjects: &[Subject]) -> Option<Bounds> {
        Bounds::of(Vec::from_iter(subjects.iter().flat_map(|subject| self.resting(subject))).iter())
    }

    /// How many pixels span a cell, for something that no floor gives a scale.
    fn scale(&self, group: Group, shape: Shape, body: Bounds, frame: [u32; 2]) -> u16 {
        let doubling = |pixels: f32| pixels.log2().round().exp2();
        let (size, own) = (body.size(), self.dungeon.cell_size().width() as f32);
        let pictured =
            || self.dungeon.catalog().added().iter().filter(|it| !it.pictures().is_empty());
        let scale = match shape {
            Shape::Floor => size.x,
            Shape::Wall if group != Group::Fixture => doubling(size.x * 2.0),
            // A figure should be of a size with the doors that it walks through.
            _ if group == Group::Figure && pictured().next().is_some() => {
                let doors =
                    pictured().map(|it| it.definition()).filter(|it| it.group == Group::Door);
                let door = doors.map(|it| f32::from(it.height)).reduce(f32::max).unwrap_or(48.0);
                own * doubling(size.y * CELL_UNITS / (0.75 * door.max(8.0)) / own)
            }
            _ if pictured().next().is_some() && (own / 8.0..=own * 2.0).contains(&size.x) => own,
            // Small pixel art is doubled, and large art is halved until it fits its cell.
            _ if frame[0].max(frame[1]) <= 16 => CELL_UNITS / 2.0,
            _ if group == Group::Figure => doubling(size.y * 4.0 / 3.0).max(CELL_UNITS / 2.0),
            _ => doubling(size.x).max(CELL_UNITS),
        };
        scale as u16
    }
}

/// How many times as high as it is wide `subject` may be, if it is a floor. Frames that are about
/// square hold blocks of ground, and taller ones hold what stands on it.
fn tallest_floor(subject: &Subject) -> f32 {
    let [width, height] = subject.hints.size;
    let holds_blocks = u64::from(height) * 8 <= u64::from(width) * 9;
    if holds_blocks || subject.terrain.is_some() { f32::MAX } else { FLOOR_TALLNESS }
}
