//! The decals of a [`Mark`].

use glam::{Vec2, Vec3};

use super::{Composer, DrawItem, standing_height};
use crate::grid::{Cell, Colour, Element, Part, STOREY_HEIGHT};
use crate::render::art::{Decal, PinLabel, SpriteKey};
use crate::render::projection::{CELL, heading, middle};
use crate::render::scene::Blend;
use crate::render::{Mark, Point};

const DOTS_PER_STEP: u8 = 3;
const BADGE: Colour = Colour::from_hex(0xd4b0ff);
/// How much of the colour of a badge an element takes that starts hidden, out of 255.
const HIDDEN_TINT: u8 = 140;

pub(super) fn tint(colour: Colour, opacity: u8) -> [u8; 4] {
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
        let cell = match mark {
            Mark::Step(from, to) => return self.dots(from, to, colour),
            // What is level with a floor, or just under it, comes from the storey below.
            Mark::Glow(at, _) | Mark::Mote(at, _) => {
                Point { z: at.z - Point::WADING, ..at }.cell_in(self.grid)
            }
            _ => mark.cell(),
        };
        if !self.enter(cell) {
            return;
        }
        let within = |point: Point| point.units() - Vec3::Z * self.base();
        let floor = middle(cell).extend(self.grid.block(cell).floor_height() as f32);
        let border = |side| Decal::Border(self.projection.to_view(side));
        let (decal, at, blend, opacity) = match mark {
            Mark::Fill(_) => (Decal::Fill, floor, Blend::Ground, 70),
            Mark::Ring(_) | Mark::Pin(..) => (Decal::Ring, floor, Blend::Ground, 255),
            Mark::Border(_, side) => (border(side), floor, Blend::Over, 230),
            Mark::Rim(_, side) => (border(side), floor, Blend::Ground, 210),
            Mark::Mote(point, radius) => (Decal::Mote(radius), within(point), Blend::Ground, 255),
            Mark::Glow(point, radius) => (Decal::Glow(radius), within(point), Blend::Glow, 255),
            Mark::Note(_) => return self.pin(PinLabel::Note, floor, colour),
            Mark::Step(..) => return,
        };
        self.decal(SpriteKey::Decal(decal), at, blend, tint(colour, opacity));
        if let Mark::Pin(_, number) = mark {
            self.pin(PinLabel::Number(number), floor, colour);
        }
    }

    fn dots(&mut self, from: Cell, to: Cell, colour: Colour) {
        let [start, end] = [from, to].map(|cell| {
            let block = self.grid.block(cell);
            let height = standing_height(block, self.art).max(block.floor_height() as f32);
            middle(cell).extend(height + cell.level as f32 * STOREY_HEIGHT as f32)
        });
        for dot in 0..DOTS_PER_STEP {
            let share = (f32::from(dot) + 0.5) / f32::from(DOTS_PER_STEP);
            let (cell, floor) = if share < 0.5 { (from, start.z) } else { (to, end.z) };
            let at = start.lerp(end, share);
            // Up a ladder, they rise.
            let z = if from.flat() == to.flat() { at.z } else { floor };
            if self.enter(cell) {
                let at = at.with_z(z - self.base());
                self.decal(SpriteKey::Decal(Decal::Dot), at, Blend::Ground, tint(colour, 255));
            }
        }
    }

    /// Tells the designer something about `element` that its model doesn't show.
    pub(super) fn badge(&mut self, label: PinLabel, element: &Element, at: Vec3) {
        if self.style.markers && element.part() == Part::ANCHOR {
            self.pin(label, at, BADGE);
        }
    }

    /// Tints and pins what play begins without in `cell`, whose sprites start at `first`.
    pub(super) fn mark_hidden(&mut self, cell: Cell, first: usize) {
        if !self.style.markers || !self.grid.block(cell).has_properties() {
            return;
        }
        for (place, element) in self.grid.elements_at(cell) {
            let is_own = |item: &&mut DrawItem| item.place == Some(place);
            let mut sprites = self.list.solids[first..].iter_mut().filter(is_own).peekable();
            if !element.properties().starts_hidden || sprites.peek().is_none() {
                continue;
            }
            sprites.for_each(|item| item.quad.tint = tint(BADGE, HIDDEN_TINT));
            let out = place.zone.side().map_or(Vec2::ZERO, |side| heading(side).as_vec2());
            // Halfway up, clear of the pin of a lock.
            let z = self.grid.block(cell).floor_height() + element.kind().height() / 2;
            let at = (middle(cell) + out * CELL as f32 / 2.0).extend(z as f32);
            self.badge(PinLabel::Hidden, element, at);
        }
    }

    fn pin(&mut self, label: PinLabel, at: Vec3, colour: Colour) {
        self.decal(SpriteKey::Decal(Decal::Pin), at, Blend::Over, tint(colour, 255));
        self.decal(SpriteKey::Decal(Decal::PinLabel(label)), at, Blend::Over, [255; 4]);
    }
}
