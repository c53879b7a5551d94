//! What the frames of a sheet are, and a guess at that from how they look.

use super::SpriteSheet;
use super::sheet::around;
use crate::catalog::{Catalog, Definition, Frame, Group, Look, Shape, Sprite};
use crate::edit::options::DEFAULTS;
use crate::grid::{Footprint, Light, Trait, Traits};

/// What all the kinds of one import share. The fields are those of a [`Definition`] and its
/// [`Sprite`].
#[derive(Clone, Debug, PartialEq)]
pub struct ImportSettings {
    pub group: Group,
    pub shape: Shape,
    /// How many frames in a row make one kind: 1, 2 or 4.
    pub facings: usize,
    pub anchor: [i16; 2],
    pub cell_pixels: u16,
    pub height: u8,
    /// How far above its place it is drawn.
    pub lift: i8,
    pub footprint: Footprint,
    pub traits: Traits,
    pub light: Option<Light>,
}

impl ImportSettings {
    pub(super) fn guess(sheet: &SpriteSheet, frames: &[Frame]) -> Self {
        let name = sheet.stem().to_lowercase();
        let words = || name.split(|letter: char| !letter.is_alphabetic());
        let is_named = |word: &str| words().any(|own| own.trim_end_matches('s') == word);
        let named = DEFAULTS.art_words.iter().find(|(word, _)| is_named(word));
        let is_flat = |&frame: &Frame| sheet.is_filled(frame) || sheet.is_floor_tile(frame);
        let seen = if frames.iter().all(is_flat) { Group::Floor } else { Group::Prop };
        Self::usual(named.map_or(seen, |(_, group)| *group), sheet, frames)
    }

    /// For `frames` as kinds of `group`, which behave as the plainest built-in one does.
    pub(super) fn usual(group: Group, sheet: &SpriteSheet, frames: &[Frame]) -> Self {
        let plainest = Catalog::built_in().first_of(group).clone();
        // The first prop is a chest, and the first marker the start.
        let is_special = |one: &Trait| matches!(one, Trait::Container | Trait::Start);
        let is_texture = frames.iter().all(|&frame| sheet.is_filled(frame));
        let mut settings = Self {
            group,
            shape: if is_texture { Shape::Texture } else { Self::shapes(group)[0] },
            facings: 1,
            anchor: [0; 2],
            cell_pixels: Sprite::CELL_PIXELS,
            height: 0,
            lift: DEFAULTS.art_lifts.get(&group).copied().unwrap_or(0),
            footprint: Footprint::ONE,
            traits: plainest.traits().iter().filter(|one| !is_special(one)).collect(),
            light: None,
        };
        settings.fit(sheet, frames);
        settings
    }

    /// The shapes that suit `group`, the usual one first.
    pub fn shapes(group: Group) -> &'static [Shape] {
        match group {
            Group::Floor => &[Shape::Floor, Shape::Texture],
            Group::Wall | Group::Door => &[Shape::Wall, Shape::Texture],
            Group::Fixture => &[Shape::Wall, Shape::Upright, Shape::Texture],
            _ => &[Shape::Upright, Shape::Box, Shape::Texture],
        }
    }

    /// The light that a kind starts with when it is given one.
    pub fn usual_light() -> Option<Light> {
        Catalog::built_in().kind(&DEFAULTS.torch).light().copied()
    }

    /// Guesses the anchor, the scale and the height from where `frames` have their pixels.
    pub(super) fn fit(&mut self, sheet: &SpriteSheet, frames: &[Frame]) {
        let shown = frames.iter().filter_map(|&frame| sheet.content(frame)).reduce(around);
        let (Some(shown), Some(frame)) = (shown, frames.first()) else { return };
        let [left, top, width, high] =
            [shown.x, shown.y, shown.width, shown.height].map(|it| it as f32);
        let (bottom, cell) = (top + high, f32::from(Sprite::CELL_PIXELS));
        let doubling = |pixels: f32| pixels.log2().round().exp2();
        let cell_pixels = match self.shape {
            // A diamond's blunt tips may stop short of its frame.
            Shape::Floor if frame.width - shown.width <= 2 => frame.width as f32,
            Shape::Floor => width,
            Shape::Wall if self.group != Group::Fixture => doubling(width * 2.0),
            // Small pixel art is doubled, and large art is halved until it fits its cell.
            _ if frame.width.max(frame.height) <= 16 => cell / 2.0,
            _ => doubling(width).max(cell),
        };
        let unit = cell_pixels / cell;
        // How far the middle of its foot is above its lowest pixel, and its top's below its highest.
        let (above, below) = match self.shape {
            Shape::Floor => (high - width / 4.0, 0.0),
            Shape::Wall | Shape::Box => (width / 4.0, width / 4.0),
            _ => ((width / 6.0).min(4.0 * unit), 0.0),
        };
        self.anchor = [left + width / 2.0, bottom - above].map(|it| it.round() as i16);
        self.cell_pixels =
            (cell_pixels as u16).clamp(*Sprite::SCALES.start(), *Sprite::SCALES.end());
        self.height = match (self.group, self.shape) {
            (Group::Floor, _) => 0,
            (Group::Wall | Group::Door, Shape::Texture) => {
                Catalog::built_in().first_of(self.group).height() as u8
            }
            (_, Shape::Texture) => (cell / 2.0 * high / width) as u8,
            _ => ((high - above - below) / unit).round().max(1.0) as u8,
        };
    }

    pub(super) fn definition(&self, name: String, image: &str, frames: &[Frame]) -> Definition {
        let mut sprite = Sprite::new(image, self.shape, frames.to_vec(), [0; 2]);
        if self.shape != Shape::Texture {
            (sprite.anchor, sprite.cell_pixels) = (self.anchor, self.cell_pixels);
        }
        let Self { traits, height, footprint, light, lift, .. } = *self;
        let plain = Definition::new(name, self.group, Look::Sprite(sprite));
        Definition { traits, height, footprint, light, offset: [0, 0, lift], ..plain }
    }
}
