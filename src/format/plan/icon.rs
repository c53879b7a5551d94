//! The icon of a kind, on the map and in the legend: a symbol, or a disc with initials.

use kurbo::{Affine, Circle, Point, Rect, RoundedRect, Size};

use super::canvas::Canvas;
use super::drawing::{GREY, INK, Paint, Text, WHITE};
use super::symbols::{self, Symbol};
use crate::catalog::Catalog;
use crate::dungeon::plugin::Character;
use crate::font::TextLine;
use crate::grid::{Colour, Kind, Trait, Zone};

pub const WALL: Paint = Paint::line(INK, 4.5);
pub const LOW_WALL: Paint = Paint::line(GREY, 2.6);
const ENEMY_COLOUR: Colour = Colour::from_hex(0xb3202c);
const ALLY_COLOUR: Colour = Colour::from_hex(0x3448ac);

#[derive(Clone)]
pub enum Icon {
    Symbol(&'static Symbol),
    Figure { initials: String, colour: Colour },
}

impl Icon {
    /// The icon of `kind` in `zone`. Walls are lines instead, unless they are windows.
    pub fn of(kind: &Kind, zone: Zone, catalog: &Catalog) -> Option<Self> {
        if kind.has(Trait::Figure) {
            let colour = match () {
                () if kind.has(Trait::Monster) => ENEMY_COLOUR,
                () if kind.has(Trait::PartyStart) || kind.has(Trait::Captive) => ALLY_COLOUR,
                () => INK,
            };
            return Some(Self::Figure { initials: initials(&catalog.title_of(kind)), colour });
        }
        let is_wall =
            zone.side().is_some() && kind.has(Trait::BlocksWalking) && !kind.has(Trait::Door);
        let is_window = is_wall && kind.has(Trait::BlocksFlying) && !kind.has(Trait::BlocksSight);
        match is_window {
            true => symbols::of(&catalog.kind("window"), catalog).map(Self::Symbol),
            false => symbols::of(kind, catalog).filter(|_| !is_wall).map(Self::Symbol),
        }
    }

    /// The icon of a figure that is a creature with a name of its own.
    pub fn of_named(character: Character) -> Self {
        let colour = if character.is_ally { ALLY_COLOUR } else { ENEMY_COLOUR };
        Self::Figure { initials: initials(&character.title), colour }
    }

    /// The box round it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Symbol(symbol) => symbol.bounds(),
            Self::Figure { .. } => Rect::new(-13.0, -13.0, 13.0, 13.0),
        }
    }

    /// Letters stay upright, however `transform` turns.
    pub fn draw(&self, canvas: &mut dyn Canvas, transform: Affine) {
        match self {
            Self::Symbol(symbol) => canvas.stamp(symbol, transform),
            Self::Figure { initials, colour } => {
                let (at, scale) = (transform * Point::ZERO, transform.determinant().abs().sqrt());
                let paint = Paint::line(*colour, 1.8 * scale).filled(WHITE);
                canvas.shape(Circle::new(at, 12.0 * scale), paint);
                // Two Chinese characters are wider than the disc at the usual size.
                let size = (20.0 / TextLine::new(initials).width()).min(13.0);
                canvas.text(&Text::label(at, size * scale, initials, *colour));
            }
        }
    }
}

/// "Go" for a goblin, and "Dk" for a dark knight. "The" doesn't count.
fn initials(title: &str) -> String {
    let title = title.strip_prefix("The ").unwrap_or(title);
    match title.rsplit_once(' ') {
        Some((first, last)) => first.chars().take(1).chain(last.chars().take(1)).collect(),
        None => title.chars().take(2).collect(),
    }
}

/// The number of an entry of the key, in a disc of `radius` that widens to hold it.
pub fn pin(canvas: &mut dyn Canvas, at: Point, radius: f64, number: usize) {
    let (digits, size) = (number.to_string(), 1.3 * radius);
    let width = (TextLine::new(&digits).width() * size + 0.5 * radius).max(2.0 * radius);
    let body = Rect::from_center_size(at, Size::new(width, 2.0 * radius));
    canvas
        .shape(RoundedRect::from_rect(body, radius), Paint::line(WHITE, radius / 8.0).filled(INK));
    canvas.text(&Text::label(at, size, &digits, WHITE));
}
