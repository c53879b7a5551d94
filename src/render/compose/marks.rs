//! The decals of a [`Mark`].

use glam::Vec3;

use super::{Composer, standing_height};
use crate::grid::{Cell, Colour, Element, Part};
use crate::render::Mark;
use crate::render::art::{Decal, PinLabel, SpriteKey};
use crate::render::projection::middle;
use crate::render::scene::Blend;

const DOTS_PER_STEP: u8 = 3;
const BADGE: Colour = Colour::from_hex(0xd4b0ff);

fn tint(colour: Colour, opacity: u8) -> [u8; 4] {
    let [red, green, blue] = colour.rgb();
    [red, green, blue, opacity]
}

impl Mark {
    /// The cell that it is on or starts from.
    pub(in crate::render) fn cell(self) -> Cell {
        match self {
            Self::Fill(cell)
            | Self::Border(cell, _)
            | Self::Rim(cell, _)
            | Self::Step(cell, _)
            | Self::Ring(cell)
            | Self::Pin(cell, _)
            | Self::Note(cell) => cell,
            Self::Glow(point, _) | Self::Mote(point, _) => point.cell(),
        }
    }
}

impl Composer<'_> {
    pub fn mark(&mut self, mark: Mark, colour: Colour) {
        let cell = mark.cell();
        let floor = middle(cell).extend(self.grid.block(cell).floor_height() as f32);
        let mut lay = |decal, at, opacity| {
            self.decal(SpriteKey::Decal(decal), at, Blend::Ground, tint(colour, opacity))
        };
        match mark {
            Mark::Fill(_) => lay(Decal::Fill, floor, 70),
            Mark::Mote(point, radius) => lay(Decal::Mote(radius), point.units(), 255),
            Mark::Ring(_) => lay(Decal::Ring, floor, 255),
            Mark::Border(_, side) => {
                let decal = Decal::Border(self.projection.to_view(side));
                self.decal(SpriteKey::Decal(decal), floor, Blend::Over, tint(colour, 230));
            }
            Mark::Rim(_, side) => {
                let decal = Decal::Border(self.projection.to_view(side));
                self.decal(SpriteKey::Decal(decal), floor, Blend::Ground, tint(colour, 210));
            }
            Mark::Step(from, to) => {
                let [from, to] = [from, to].map(|cell| {
                    let block = self.grid.block(cell);
                    middle(cell)
                        .extend(standing_height(block, self.art).max(block.floor_height() as f32))
                });
                for dot in 0..DOTS_PER_STEP {
                    let share = (f32::from(dot) + 0.5) / f32::from(DOTS_PER_STEP);
                    let at = from.lerp(to, share).with_z(if share < 0.5 { from.z } else { to.z });
                    self.decal(SpriteKey::Decal(Decal::Dot), at, Blend::Ground, tint(colour, 255));
                }
            }
            Mark::Pin(_, number) => {
                lay(Decal::Ring, floor, 255);
                self.pin(PinLabel::Number(number), floor, colour);
            }
            Mark::Note(_) => self.pin(PinLabel::Note, floor, colour),
            Mark::Glow(point, radius) => {
                self.decal(
                    SpriteKey::Decal(Decal::Glow(radius)),
                    point.units(),
                    Blend::Glow,
                    tint(colour, 255),
                );
            }
        }
    }

    /// Tells the designer something about `element` that its model doesn't show.
    pub(super) fn badge(&mut self, label: PinLabel, element: &Element, at: Vec3) {
        if self.style.markers && element.part() == Part::ANCHOR {
            self.pin(label, at, BADGE);
        }
    }

    fn pin(&mut self, label: PinLabel, at: Vec3, colour: Colour) {
        self.decal(SpriteKey::Decal(Decal::Pin), at, Blend::Over, tint(colour, 255));
        self.decal(SpriteKey::Decal(Decal::PinLabel(label)), at, Blend::Over, [255; 4]);
    }
}
