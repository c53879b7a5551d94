//! Lines, fills and texts, as SVG, PDF and the preview all take them. Y grows downwards.

use image::RgbImage;
use kurbo::{Affine, BezPath, Point, Rect, Size};
use serde::Deserialize;

use super::symbols::Symbol;
use crate::font::TextLine;
use crate::grid::Colour;

pub const INK: Colour = Colour::from_hex(0x26222e);
pub const GREY: Colour = Colour::from_hex(0x77738a);
pub const WHITE: Colour = Colour::from_hex(0xffffff);

/// A sheet of paper, measured in points.
pub struct Page {
    pub size: Size,
    pub drawing: Drawing,
    /// What lies beneath the drawing on a sheet of a painted mat, which only a PDF has.
    pub art: Option<Art>,
}

pub struct Art {
    pub frame: Rect,
    pub picture: RgbImage,
}

/// Primitives, each drawn over those before it.
#[derive(Clone, Default)]
pub struct Drawing(pub Vec<Primitive>);

#[derive(Clone)]
pub enum Primitive {
    Shape(Shape),
    Text(Text),
    Stamp(&'static Symbol, Affine),
    /// `clip` is in the drawing's own units.
    Group {
        transform: Affine,
        clip: Option<Rect>,
        drawing: Drawing,
    },
}

#[derive(Clone)]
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
        Affine::translate(self.start().to_vec2()) * Affine::FLIP_Y * Affine::scale(self.size) * all
    }

    /// The left end of the baseline.
    pub fn start(&self) -> Point {
        let ems = match self.anchor {
            Anchor::Left => 0.0,
            Anchor::Middle => self.line.width() / 2.0,
            Anchor::Right => self.line.width(),
        };
        Point::new(self.at.x - ems * self.size, self.at.y)
    }
}

impl Drawing {
    pub fn shape(&mut self, outline: impl kurbo::Shape, paint: Paint) {
        let path = outline.into_path(0.02);
        if !path.elements().is_empty() {
            self.0.push(Primitive::Shape(Shape { path, paint }));
        }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = [Point; 2]>, paint: Paint) {
        let mut path = BezPath::new();
        for [from, to] in lines {
            path.move_to(from);
            path.line_to(to);
        }
        self.shape(path, paint);
    }

    pub fn text(&mut self, text: Text) {
        if !text.line.text().is_empty() {
            self.0.push(Primitive::Text(text));
        }
    }

    pub fn stamp(&mut self, symbol: &'static Symbol, transform: Affine) {
        self.0.push(Primitive::Stamp(symbol, transform));
    }

    pub fn group(&mut self, transform: Affine, clip: Option<Rect>, drawing: Self) {
        self.0.push(Primitive::Group { transform, clip, drawing });
    }
}
