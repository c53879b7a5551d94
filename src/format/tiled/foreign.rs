//! Tiles of foreign tilesets as kinds. A kind's name holds the tile's number and its type,
//! as in `terrain:17-h-standing-solid`, so an export finds the tile again.

use rustc_hash::{FxHashMap, FxHashSet};

use super::map::{FLIPS, ID_MASK};
pub use super::tile_type::{Stance, TileType, Usage};
use crate::catalog::AnimationClip;
use crate::catalog::{Definition, Frame, Group, Look, Shape, Sprite, TileImage, Tileset, Tilesets};
use crate::file;
use crate::grid::Trait;

/// The property of a layer that names the [`Stance`] of its tiles.
pub const STANCE: &str = "stance";
const FLIP_WORDS: [&str; 3] = ["h", "v", "d"];

/// The foreign tilesets of a map.
pub struct ForeignTilesets {
    pub tilesets: Tilesets,
    /// What the names of each tileset's kinds start with.
    prefixes: Vec<String>,
    by_prefix: FxHashMap<String, usize>,
}

impl ForeignTilesets {
    pub fn new(tilesets: Tilesets) -> Self {
        let mut taken = FxHashSet::default();
        let prefix = |set: &Tileset| {
            let stem = file::slug(&set.name).unwrap_or("tiles".into());
            file::numbered(&stem).find(|name| taken.insert(name.clone())).unwrap_or_default()
        };
        let prefixes: Vec<_> = tilesets.sets.iter().map(prefix).collect();
        Self { by_prefix: prefixes.iter().cloned().zip(0..).collect(), prefixes, tilesets }
    }

    /// The place of the tileset that has the tile `id`, and the tile's number there.
    fn locate(&self, id: u32) -> (usize, u32) {
        let (sets, id) = (&self.tilesets.sets, id & ID_MASK);
        let index = sets.partition_point(|set| set.first_id <= id).saturating_sub(1);
        (index, id.saturating_sub(sets[index].first_id))
    }

    /// The usage that the tile's own class and properties give.
    pub fn usage(&self, id: u32) -> Usage {
        let (index, number) = self.locate(id);
        let tile = self.tilesets.sets[index].tiles.get(&number);
        tile.map_or(Usage::Plain, |tile| Usage::of(&tile.class, &tile.properties))
    }

    /// The picture that holds the tile, and the tile's place in it.
    pub fn frame(&self, id: u32) -> Option<(&TileImage, Frame)> {
        let (index, number) = self.locate(id);
        self.tilesets.sets[index].frame(number)
    }

    pub fn name(&self, id: u32, tile_type: TileType) -> String {
        let (index, number) = self.locate(id);
        let flips =
            FLIP_WORDS.into_iter().zip(FLIPS).filter(|(_, bit)| id & bit != 0).map(|it| it.0);
        let stance = (tile_type.stance != Stance::Ground).then(|| tile_type.stance.into());
        let words = flips.chain(stance).chain(tile_type.usage.words().first().copied());
        words.fold(format!("{}:{number}", self.prefixes[index]), |name, word| name + "-" + word)
    }

    /// The tile that the kind called `name` is, if it is one.
    pub fn tile(&self, name: &str) -> Option<(u32, TileType)> {
        let (prefix, rest) = name.split_once(':')?;
        let words: Vec<_> = rest.split('-').collect();
        let set = &self.tilesets.sets[*self.by_prefix.get(prefix)?];
        let flips = FLIP_WORDS.iter().zip(FLIPS).filter(|(word, _)| words.contains(word));
        let id = flips.fold(set.first_id.checked_add(words[0].parse().ok()?)?, |id, it| id | it.1);
        let stance = words.iter().find_map(|word| word.parse().ok()).unwrap_or(Stance::Ground);
        let tile_type = TileType { stance, usage: Usage::of_text(rest) };
        (self.name(id, tile_type) == name).then_some((id, tile_type))
    }

    pub fn definition(&self, id: u32, tile_type: TileType) -> Definition {
        let TileType { stance, usage } = tile_type;
        let (group, stand_in) = match stance {
            Stance::Ground => (Group::Floor, Look::Surface("stone".into())),
            Stance::Flat => (Group::Floor, Look::Surface("rug".into())),
            Stance::Standing => (Group::Prop, Look::Model("crate".into())),
            Stance::Hidden => (Group::Prop, Look::Model("marker".into())),
        };
        let mut plain = Definition::new(self.name(id, tile_type), group, stand_in);
        plain.traits = traits(tile_type).collect();
        plain.height = if stance == Stance::Standing && usage.blocks() { 32 } else { 0 };
        let sprite = self.sprite(id, tile_type).filter(|_| stance != Stance::Hidden);
        let own = sprite.map(|sprite| Definition { look: Look::Sprite(sprite), ..plain.clone() });
        own.filter(|own| own.validate().is_ok()).unwrap_or(plain)
    }

    fn sprite(&self, id: u32, tile_type: TileType) -> Option<Sprite> {
        let (image, frame) = self.frame(id)?;
        let Tilesets { isometric, cell, sets } = &self.tilesets;
        let [width, height] = cell.map(i64::from);
        let (shape, anchor, diamond) = match (isometric, tile_type.stance) {
            (true, stance) => {
                // Tiled puts a tile's bottom left corner on that of its cell's box.
                let [right, down] = sets[self.locate(id).0].offset.map(i64::from);
                let anchor = [width / 2 - right, i64::from(frame.height) - height / 2 - down];
                let shape = if stance == Stance::Standing { Shape::Box } else { Shape::Floor };
                (shape, anchor, [width, height])
            }
            (false, Stance::Standing) if !tile_type.usage.blocks() => {
                let anchor = [frame.width / 2, frame.height].map(i64::from);
                (Shape::Upright, anchor, [2 * width, height])
            }
            (false, _) => (Shape::Texture, [0, 0], [64, 32]),
        };
        let anchor = [anchor[0].try_into().ok()?, anchor[1].try_into().ok()?];
        let mut sprite = Sprite::new(&image.path, shape, vec![frame], anchor);
        sprite.cell_pixels = diamond[0].try_into().ok()?;
        sprite.cell_height = (diamond[0] != 2 * diamond[1]).then_some(diamond[1].try_into().ok()?);
        let (index, number) = self.locate(id);
        if sets[index].tiles.get(&number).is_some_and(|tile| !tile.animation.is_empty()) {
            let clip = AnimationClip::new(AnimationClip::IDLE, sets[index].strips(number)?);
            (sprite.frames, sprite.clips) = (Vec::new(), vec![clip]);
        }
        sprite.clear = image.clear;
        sprite.flips = FLIPS.map(|bit| id & bit != 0);
        Some(sprite)
    }
}

/// What fills the cells of a shape that is solid.
pub fn barrier() -> Definition {
    let mut barrier = Definition::new("tiled:barrier", Group::Prop, Look::Model("marker".into()));
    barrier.traits = traits(TileType { stance: Stance::Hidden, usage: Usage::Solid }).collect();
    barrier
}

fn traits(TileType { stance, usage }: TileType) -> impl Iterator<Item = Trait> {
    let (is_ground, is_solid) = (stance == Stance::Ground, usage == Usage::Solid);
    [
        (Trait::Ground, is_ground),
        (Trait::Outdoors, is_ground),
        (Trait::Buildable, is_ground && usage == Usage::Plain),
        (Trait::Road, usage == Usage::Road),
        (Trait::BlocksWalking, usage.blocks()),
        (Trait::BlocksFlying, is_solid),
        (Trait::BlocksSight, is_solid),
        (Trait::Marker, stance == Stance::Hidden),
    ]
    .into_iter()
    .filter_map(|(one, holds)| holds.then_some(one))
}
