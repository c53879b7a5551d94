//! The tiles that each kind has, and the order that gives built-in ones their fixed ids.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::schema::TileDef;
use super::tile_layout::COLUMNS;
use crate::catalog::{AnimationClip, Catalog, Entry, FrameChoice, Group, Look, Sequence, Shape};
use crate::file;
use crate::grid::{Direction, Element, Footprint, Trait, Zone};
use crate::render::BuiltInAnimation;

/// Numbers are kept for built-in tiles in blocks of this many, so that a new kind seldom moves a pack's.
const BLOCK: usize = 256;

static ORDER: LazyLock<Vec<String>> = LazyLock::new(|| file::asset!("tiles.ron"));

/// How many numbers are kept for built-in tiles, and for the rest of their last row in a tileset's
/// picture. A dungeon's own tiles follow.
pub static RESERVED: LazyLock<usize> =
    LazyLock::new(|| (TileList::built_in().tiles.len() + COLUMNS as usize).next_multiple_of(BLOCK));

#[derive(Default)]
pub struct TileList {
    /// By their numbers.
    tiles: Vec<TileDef>,
    numbers: FxHashMap<TileDef, usize>,
    /// The tiles that each kind's elements are shown by, a terrain's variants aside.
    kinds: FxHashMap<String, Vec<usize>>,
}

impl TileList {
    pub fn built_in() -> Self {
        let (mut tile_list, catalog) = (Self::default(), Catalog::built_in());
        let all = catalog.entries().iter().map(|entry| entry.kind().name());
        ORDER.iter().map(String::as_str).chain(all).for_each(|name| tile_list.add(name, &catalog));
        tile_list.add_frames(&catalog);
        tile_list
    }

    /// The built-in tiles that an export in this `version` of the layout may have. Any later number
    /// is that of one of its own tiles.
    pub fn built_in_of(version: u32) -> Self {
        let mut tile_list = Self::built_in();
        tile_list.tiles.truncate(if version == 1 { 1024 } else { *RESERVED });
        tile_list
    }

    /// Adds a tile for each facing, part and state of the kind called `name`.
    pub fn add(&mut self, name: &str, catalog: &Catalog) {
        if !self.kinds.contains_key(name) {
            let numbers =
                tiles_of(name, catalog).into_iter().map(|tile| self.insert(tile)).collect();
            self.kinds.insert(name.to_owned(), numbers);
        }
    }

    pub fn insert(&mut self, tile: TileDef) -> usize {
        if let Some(&known) = self.numbers.get(&tile) {
            return known;
        }
        let number = self.tiles.len();
        self.tiles.push(tile.clone());
        self.numbers.insert(tile, number);
        number
    }

    /// Adds what the pictures of the kind called `name` have besides: its terrain's variants, and
    /// the first frames of the clips that no element on a map is in.
    pub fn add_variants_and_clips(&mut self, name: &str, catalog: &Catalog) {
        let Some(entry) = catalog.get(name) else { return };
        let (drawn, plain) = (catalog.drawn_as(entry), tiles_of(name, catalog));
        let is_resting = |tile: &&TileDef| !tile.open && !tile.low;
        let states = drawn.frames().into_iter().flat_map(|frames| frames.states().skip(1));
        let placed = [AnimationClip::OPEN, AnimationClip::CUT];
        for state in states.filter(|state| !placed.iter().any(|it| it.eq_ignore_ascii_case(state)))
        {
            for tile in plain.iter().filter(is_resting) {
                self.insert(TileDef { clip: state.to_owned(), ..tile.clone() });
            }
        }
        for variant in own_variants(entry, catalog).filter(|_| plain[0].zone.side().is_none()) {
            self.insert(TileDef { variant: Some(variant), ..plain[0].clone() });
        }
    }

    /// Adds the later frames of every tile that is animated, and one with no flame for each that has one.
    pub fn add_frames(&mut self, catalog: &Catalog) {
        for tile in self.tiles.clone() {
            for step in tile.animation(catalog) {
                self.insert(TileDef { frame: step.frame, ..tile.clone() });
            }
            if tile.zone != Zone::Bottom && tile.built_in_animation(catalog).is_some() {
                let doused = self.insert(TileDef { doused: true, ..tile.clone() });
                self.kinds.entry(tile.kind).or_default().push(doused);
            }
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.kinds.keys().map(String::as_str)
    }

    pub fn tiles(&self) -> &[TileDef] {
        &self.tiles
    }

    pub fn number(&self, tile: &TileDef) -> Option<u32> {
        self.numbers.get(tile).map(|&number| number as u32)
    }

    /// The tile that is most like `element`, and its number.
    pub fn find(&self, zone: Zone, element: &Element, is_low: bool) -> Option<(u32, &TileDef)> {
        let numbers = self.kinds.get(element.kind().name())?.iter();
        let tiles = numbers.map(|&at| (at as u32, &self.tiles[at]));
        tiles.min_by_key(|(_, tile)| {
            let is_turned = tile.facing != element.facing_in(zone);
            let is_other_part = tile.part != element.part();
            let is_other_state = [
                tile.open != element.is_open(),
                tile.low != is_low,
                tile.doused != element.properties().doused,
            ];
            (is_turned, is_other_part, is_other_state)
        })
    }
}

/// The tiles of its terrain set that stand for `entry` when they are painted in Tiled: those on
/// which it is the first of the terrains.
pub fn own_variants(entry: &Entry, catalog: &Catalog) -> impl Iterator<Item = u16> {
    let tiles = catalog.drawn_as(entry).terrain_set().into_iter().flat_map(|set| &set.tiles);
    let first = |marks: [u8; 8]| marks.into_iter().filter(|&mark| mark > 0).min().unwrap_or(1);
    let own = entry.terrain_mark();
    tiles.zip(0..).filter(move |(tile, _)| first(tile.marks) == own).map(|(_, variant)| variant)
}

/// A step of a tile's animation.
pub struct AnimationStep {
    /// The [`TileDef::frame`] that it shows.
    pub frame: u16,
    pub milliseconds: u16,
}

impl TileDef {
    /// The frames that it is one of, if it is drawn from a picture.
    pub fn sequence<'a>(&self, catalog: &'a Catalog) -> Option<&'a Sequence> {
        let drawn = catalog.drawn_as(catalog.get(&self.kind)?);
        let (frames, definition) = (drawn.frames()?, drawn.definition());
        // A thin wall has the same picture on either side of its cell.
        let is_thin =
            definition.group == Group::Wall && definition.look.sprite()?.shape != Shape::WallTile;
        let faces_away = matches!(self.facing, Direction::North | Direction::West);
        let facing =
            if is_thin && faces_away { self.facing.opposite() } else { self.facing }.into();
        let state = match self {
            _ if !self.clip.is_empty() => Some(&*self.clip),
            Self { open: true, .. } => Some(AnimationClip::OPEN),
            Self { low: true, .. } => Some(AnimationClip::CUT),
            _ => None,
        };
        let variant = self.variant.map(|variant| FrameChoice::of_tile(variant.into()));
        let resting = drawn.terrain_set().is_none().then(|| frames.resting(facing));
        Some(frames.sequence(state.and_then(|it| frames.find(it, facing)).or(variant).or(resting)?))
    }

    fn built_in_animation(&self, catalog: &Catalog) -> Option<BuiltInAnimation> {
        let moves = self.frame == 0 && !self.doused;
        moves.then(|| BuiltInAnimation::of(catalog, &catalog.kind(&self.kind)))?
    }

    /// What it plays, if it is the first frame of several. On a map, what plays once has played.
    pub fn animation(&self, catalog: &Catalog) -> Vec<AnimationStep> {
        if let Some(BuiltInAnimation { milliseconds }) = self.built_in_animation(catalog) {
            let frames = 0..BuiltInAnimation::FRAMES;
            return frames.map(|frame| AnimationStep { frame, milliseconds }).collect();
        }
        let plays = |it: &&Sequence| it.steps.len() > 1 && (it.loops || !self.clip.is_empty());
        let Some(sequence) = self.sequence(catalog).filter(plays).filter(|_| self.frame == 0)
        else {
            return Vec::new();
        };
        let first = sequence.steps[0].frame;
        let steps = sequence.steps.iter();
        steps
            .map(|it| AnimationStep { frame: it.frame - first, milliseconds: it.milliseconds })
            .collect()
    }
}

fn tiles_of(name: &str, catalog: &Catalog) -> Vec<TileDef> {
    let Some(entry) = catalog.get(name) else {
        let turned = |facing| TileDef { facing, ..TileDef::new(name, Zone::Center) };
        return Direction::ALL.map(turned).into();
    };
    let (kind, definition) = (&catalog.kind(name), entry.definition());
    let zone = if kind.has(Trait::Ground) { Some(Zone::Bottom) } else { definition.group.zone() };
    let drawn = catalog.drawn_as(entry);
    let has_one_look = match &drawn.definition().look {
        Look::Surface(_) | Look::Roof(_) | Look::Tile(..) => true,
        _ if entry.terrain_mark() > 0 => true,
        Look::Sprite(sprite) if zone == Some(Zone::Bottom) => {
            drawn.frames().map_or(sprite.frames.len() == 1, |frames| frames.has_one_facing())
        }
        _ => false,
    };
    let turns =
        if has_one_look && zone.is_some() && kind.footprint() == Footprint::ONE { 1 } else { 4 };
    let opens = [Trait::Door, Trait::Container, Trait::Switch].into_iter().any(|it| kind.has(it));
    let lowers =
        matches!(definition.group, Group::Wall | Group::Fixture) || kind.has(Trait::Secret);
    let states = [(true, false, false), (opens, true, false), (lowers, false, true)];

    let mut tiles = Vec::new();
    for (_, open, low) in states.into_iter().filter(|&(exists, ..)| exists) {
        for facing in (0..turns).map(|turn| Direction::South.turned(turn)) {
            let zone = zone.unwrap_or(facing.opposite().into());
            for (part, _) in Element::new(kind.clone()).parts(Default::default(), zone) {
                tiles.push(TileDef { facing, part, open, low, ..TileDef::new(name, zone) });
            }
        }
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_kind_has_its_place() {
        for entry in Catalog::built_in().entries() {
            let name = entry.kind().name();
            let is_listed = ORDER.iter().any(|it| it == name);
            assert!(is_listed, "add {name:?} at the end of assets/tiles.ron");
        }
    }

    #[test]
    fn a_dungeon_s_own_tiles_start_where_the_manual_says() {
        assert_eq!(*RESERVED, 1536, "say so in docs/tiled-export.md, and in `built_in_of`");
    }
}
