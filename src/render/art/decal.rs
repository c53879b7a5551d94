//! What is drawn over the lit world: highlights, route marks and glows. They are white where
//! they take a tint.

use glam::{IVec2, Vec2, Vec3};

use super::ground::paint_cell;
use super::{BakedSprite, Texel};
use crate::grid::Direction;
use crate::render::projection::{Bounds, CELL, Lens, heading};

const WHITE: Vec3 = Vec3::splat(255.0);
const INK: Vec3 = Vec3::new(30.0, 22.0, 48.0);
/// The middle of a pin's head, from its point.
const PIN_HEAD: Vec2 = Vec2::new(0.5, -11.5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decal {
    Fill,
    /// A line inside one side of a cell, in view space.
    Border(Direction),
    Dot,
    Ring,
    Pin,
    /// What is written on a pin.
    PinLabel(PinLabel),
    /// A round glow of this radius.
    Glow(u8),
    /// A disc of this radius. A large one is shaded as a ball.
    Mote(u8),
}

/// What a pin says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PinLabel {
    Number(u16),
    /// Lines of writing.
    Note,
    /// The letter S.
    Secret,
    /// A keyhole.
    Lock,
    /// An exclamation mark.
    Trap,
    /// The letter H.
    Hidden,
}

impl PinLabel {
    /// Its 3×5 glyphs, each as five octal digits: one a row.
    fn glyphs(self) -> Vec<u16> {
        const DIGITS: [u16; 10] = [
            0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757,
            0o75717,
        ];
        match self {
            Self::Number(number) => {
                number.to_string().bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect()
            }
            Self::Note => vec![0o70706],
            Self::Secret => vec![0o34216],
            Self::Lock => vec![0o27227],
            Self::Trap => vec![0o22202],
            Self::Hidden => vec![0o55755],
        }
    }
}

impl Decal {
    pub fn bake(self, lens: Lens) -> BakedSprite {
        let scale = match self {
            Self::Fill | Self::Border(_) | Self::Ring => 1.0,
            // Any smaller, and it couldn't be read.
            Self::Pin | Self::PinLabel(_) => lens.scale().max(1.0),
            Self::Dot | Self::Mote(_) => lens.scale().max(0.5),
            Self::Glow(_) => lens.scale(),
        };
        self.paint(lens).scaled(scale)
    }

    /// What isn't measured by its cell is painted for the usual size of cell.
    fn paint(self, lens: Lens) -> BakedSprite {
        let white = |shown: bool| shown.then(|| Texel::decal(WHITE, 1.0, 0.0));
        let around = |radius: i32| Bounds::default().grown(radius);
        match self {
            Self::Fill => paint_cell(lens, |_| white(true)),
            Self::Border(side) => paint_cell(lens, |at| {
                white(at.dot(heading(side).as_vec2()) > CELL as f32 / 2.0 - 2.0)
            }),
            // Its dark rim shows it on pale ground.
            Self::Dot => {
                BakedSprite::paint(around(3), |pixel| match (pixel.x.abs(), pixel.y.abs()) {
                    (..2.0, ..1.0) => white(true),
                    (..2.0, ..2.0) | (..3.0, ..1.0) => Some(Texel::decal(INK, 0.75, 0.0)),
                    _ => None,
                })
            }
            Self::Ring => paint_cell(lens, |at| white((6.0..8.0).contains(&at.length()))),
            Self::Pin => BakedSprite::paint(around(20), |pixel| {
                let from_head = pixel.distance(PIN_HEAD);
                let off_point = (pixel.x - PIN_HEAD.x).abs() + pixel.y * 0.75;
                let on_point =
                    |margin: f32| (PIN_HEAD.y..margin).contains(&pixel.y) && off_point < margin;
                match from_head {
                    ..5.4 => Some(Texel::decal(INK, 1.0, 0.0)),
                    ..6.5 => white(true),
                    _ if on_point(0.0) => white(true),
                    _ => (from_head < 7.5 || on_point(1.2)).then(|| Texel::decal(INK, 0.85, 0.0)),
                }
            }),
            Self::PinLabel(label) => {
                let glyphs = label.glyphs();
                let size = IVec2::new(glyphs.len() as i32 * 4 - 1, 5);
                let min = PIN_HEAD.floor().as_ivec2() - size / 2;
                BakedSprite::paint(Bounds { min, max: min + size }, |pixel| {
                    let at = pixel.floor().as_ivec2() - min;
                    let row = glyphs[at.x as usize / 4] >> (3 * (4 - at.y)) & 7;
                    white(row << 1 >> (3 - at.x % 4) & 1 == 1)
                })
            }
            Self::Mote(radius) => BakedSprite::paint(around(radius.into()), |pixel| {
                let (is_ball, radius) = (radius >= 3, f32::from(radius));
                let colour = match pixel.length() {
                    far if far > radius => return None,
                    _ if !is_ball => WHITE,
                    far if far > radius - 1.0 => INK,
                    _ if (pixel + radius * 0.3).length() < radius * 0.45 => WHITE,
                    _ => WHITE * 0.62,
                };
                Some(Texel::decal(colour, 1.0, 0.0))
            }),
            Self::Glow(radius) => BakedSprite::paint(around(radius.into()), |pixel| {
                let near = (1.0 - pixel.length() / f32::from(radius)).max(0.0);
                Some(Texel::decal(WHITE, (near * near * 8.0).round() / 8.0, 0.0))
            }),
        }
    }
}
