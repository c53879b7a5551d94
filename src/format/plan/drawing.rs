//! The paints and texts that a plan is drawn with. Y grows downwards.

use kurbo::{Affine, BezPath, Point};
use serde::Deserialize;

use crate::font::TextLine;
use crate::grid::Colour;

pub const INK: Colour = Colour::from_hex(0x26222e);
pub const GREY: Colour = Colour::from_hex(0x77738a);
pub const WHITE: Colour = Colour::from_hex(0xffffff);

pub struct Shape {
    pub path: BezPath,
    pub paint: Paint,
}

/// Lines have round ends and corners.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Paint {
    pub fill: Option<Colour>,
    pub line: Option<Colour>,
    pub width: f64,
}

impl Paint {
    pub const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), line: None, width: 0.0 }
    }

    pub const fn line(colour: Colour, width: f64) -> Self {
        Self { fill: None, line: Some(colour), width }
    }

    pub const fn filled(self, colour: Colour) -> Self {
        Self { fill: Some(colour), ..self }
    }
}

/// One line of text.
#[derive(Clone)]
pub struct Text {
    /// On the baseline, at the end or the middle that `anchor` says.
    pub at: Point,
    pub size: f64,
    pub line: TextLine,
    pub colour: Colour,
    pub is_bold: bool,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Left,
    Middle,
    Right,
}

impl Text {
    pub fn new(at: impl Into<Point>, size: f64, text: &str) -> Self {
        Self::of_line(at, size, TextLine::new(text))
    }

    pub fn of_line(at: impl Into<Point>, size: f64, line: TextLine) -> Self {
        Self { at: at.into(), size, line, colour: INK, is_bold: false, anchor: Anchor::Left }
    }

    /// Bold, with the middle of its capitals at `middle`.
    pub fn label(middle: Point, size: f64, text: &str, colour: Colour) -> Self {
        let at = (middle.x, middle.y + 0.35 * size);
        Self { colour, is_bold: true, anchor: Anchor::Middle, ..Self::new(at, size, text) }
    }

    /// Fonts are used in one weight, so a line round each letter makes it bold. That line is
    /// thinner outside the built-in font, whose letters are the lightest.
    pub fn paint(&self) -> Paint {
        let line = self.is_bold.then_some(self.colour);
        let width = self.size / if self.line.is_built_in() { 20.0 } else { 50.0 };
        Paint { fill: Some(self.colour), line, width }
    }

    /// The shapes of its letters.
    pub fn outline(&self) -> BezPath {
        let mut all = BezPath::new();
        for cluster in self.line.clusters() {
            for glyph in &cluster.glyphs {
                all.extend(Affine::translate(glyph.at.to_vec2()) * cluster.font.outline(glyph.id));
            }
        }
        Affine::translate(self.start(self.line.width()).to_vec2())
            * Affine::FLIP_Y
            * Affine::scale(self.size)
            * all
    }

    /// The left end of the baseline, where the line is `width` ems wide.
    pub fn start(&self, width: f64) -> Point {
        let ems = match self.anchor {
            Anchor::Left => 0.0,
            Anchor::Middle => width / 2.0,
            Anchor::Right => width,
        };
        Point::new(self.at.x - ems * self.size, self.at.y)
    }
}
