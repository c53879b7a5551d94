//! A drawing as the operators of a PDF page.

use kurbo::{Affine, PathEl, Point, QuadBez};
use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Name, Str, TextStr};

use super::fonts::{self, Encoded, Fonts};
use crate::format::plan::drawing::{Drawing, Page, Paint, Primitive, Shape, Text};
use crate::grid::Colour;

/// What a page calls its painted art.
pub(super) const ART: Name = Name(b"Art");

pub(super) fn of(page: &Page, fonts: &mut Fonts) -> Vec<u8> {
    let mut writer = ContentWriter { content: Content::new(), fonts };
    writer.content.transform(matrix(Affine::translate((0.0, page.size.height)) * Affine::FLIP_Y));
    writer.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    if let Some(frame) = page.art.as_ref().map(|art| art.frame) {
        let place = Affine::new([frame.width(), 0.0, 0.0, -frame.height(), frame.x0, frame.y1]);
        writer.content.save_state().transform(matrix(place)).x_object(ART).restore_state();
    }
    writer.drawing(&page.drawing);
    writer.content.finish().into_vec()
}

struct ContentWriter<'a> {
    content: Content,
    fonts: &'a mut Fonts,
}

impl ContentWriter<'_> {
    fn drawing(&mut self, drawing: &Drawing) {
        for item in &drawing.0 {
            match item {
                Primitive::Shape(shape) => self.shape(shape),
                Primitive::Text(text) => self.text(text),
                Primitive::Stamp(symbol, transform) => {
                    self.content.save_state().transform(matrix(*transform));
                    symbol.shapes.iter().for_each(|shape| self.shape(shape));
                    self.content.restore_state();
                }
                Primitive::Group { transform, clip, drawing } => {
                    self.content.save_state().transform(matrix(*transform));
                    if let Some(clip) = clip {
                        let [x, y, width, height] =
                            [clip.x0, clip.y0, clip.width(), clip.height()].map(rounded);
                        self.content.rect(x, y, width, height).clip_nonzero().end_path();
                    }
                    self.drawing(drawing);
                    self.content.restore_state();
                }
            }
        }
    }

    fn paint(&mut self, paint: Paint) {
        let parts = |colour: Colour| colour.rgb().map(|part| rounded(f64::from(part) / 255.0));
        if let Some([red, green, blue]) = paint.fill.map(parts) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some([red, green, blue]) = paint.line.map(parts) {
            self.content.set_stroke_rgb(red, green, blue).set_line_width(rounded(paint.width));
        }
    }

    fn shape(&mut self, Shape { path, paint }: &Shape) {
        self.paint(*paint);
        let (content, mut last) = (&mut self.content, Point::ZERO);
        let curve = |content: &mut Content, points: [Point; 3]| {
            let [[ax, ay], [bx, by], [x, y]] = points.map(|it| [it.x, it.y].map(rounded));
            content.cubic_to(ax, ay, bx, by, x, y);
        };
        for element in path.iter() {
            match element {
                PathEl::MoveTo(to) => _ = content.move_to(rounded(to.x), rounded(to.y)),
                PathEl::LineTo(to) => _ = content.line_to(rounded(to.x), rounded(to.y)),
                PathEl::QuadTo(via, to) => {
                    let raised = QuadBez::new(last, via, to).raise();
                    curve(content, [raised.p1, raised.p2, to]);
                }
                PathEl::CurveTo(a, b, to) => curve(content, [a, b, to]),
                PathEl::ClosePath => _ = content.close_path(),
            }
            last = element.end_point().unwrap_or(last);
        }
        match (paint.fill, paint.line) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, _) => content.stroke(),
        };
    }

    fn text(&mut self, text: &Text) {
        let mode =
            if text.is_bold { TextRenderingMode::FillStroke } else { TextRenderingMode::Fill };
        self.paint(text.paint());
        let upright = Affine::translate(text.start().to_vec2()) * Affine::FLIP_Y;
        self.content.begin_text().set_text_rendering_mode(mode).set_text_matrix(matrix(upright));
        let (mut run, mut current_font) = (GlyphRun::default(), None);
        for cluster in text.line.clusters() {
            let letters = &text.line.text()[cluster.bytes.clone()];
            let Encoded { font, codes, actual_text } = self.fonts.encode(&cluster, letters);
            if current_font.replace(font) != Some(font) {
                run.show(&mut self.content);
                self.content.set_font(Name(fonts::name(font).as_bytes()), rounded(text.size));
            }
            // Readers take a mark's place for that of its letter, so marks go apart and say nothing.
            let glyphs = cluster.glyphs.iter().zip(codes).map(|(glyph, code)| PlacedGlyph {
                code,
                at: glyph.at,
                advance: cluster.font.advance(glyph.id),
            });
            let is_alone = cluster.glyphs.len() == 1;
            let (letters, marks): (Vec<_>, Vec<_>) =
                glyphs.partition(|glyph| is_alone || glyph.advance > 0.0);
            self.glyphs(&mut run, &letters, actual_text.as_deref(), text.size);
            if !marks.is_empty() {
                self.glyphs(&mut run, &marks, Some(""), text.size);
            }
        }
        run.show(&mut self.content);
        self.content.end_text();
    }

    fn glyphs(
        &mut self,
        run: &mut GlyphRun,
        glyphs: &[PlacedGlyph],
        actual_text: Option<&str>,
        size: f64,
    ) {
        let content = &mut self.content;
        if let Some(letters) = actual_text {
            run.show(content);
            let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(letters));
        }
        for glyph in glyphs {
            if glyph.at.y == 0.0 {
                run.push(glyph);
                continue;
            }
            run.show(content);
            content.set_rise(rounded(glyph.at.y * size));
            run.push(glyph);
            run.show(content);
            content.set_rise(0.0);
        }
        if actual_text.is_some() {
            run.show(content);
            content.end_marked_content();
        }
    }
}

/// A glyph on its line, in ems.
struct PlacedGlyph {
    code: u16,
    at: Point,
    advance: f64,
}

/// Glyphs that are yet to be shown, with one operator.
#[derive(Default)]
struct GlyphRun {
    /// Runs of codes, each after a step back in thousandths of an em.
    pieces: Vec<(f32, Vec<u8>)>,
    /// Where the next glyph goes without such a step, in ems.
    x: f64,
}

impl GlyphRun {
    fn push(&mut self, &PlacedGlyph { code, at: Point { x, .. }, advance }: &PlacedGlyph) {
        let back = rounded((self.x - x) * 1000.0);
        match self.pieces.last_mut() {
            Some((_, codes)) if back == 0.0 => codes.extend(code.to_be_bytes()),
            _ => self.pieces.push((back, code.to_be_bytes().into())),
        }
        self.x = x + advance;
    }

    fn show(&mut self, content: &mut Content) {
        if self.pieces.is_empty() {
            return;
        }
        let mut operator = content.show_positioned();
        let mut items = operator.items();
        for (back, codes) in self.pieces.drain(..) {
            if back != 0.0 {
                items.adjust(back);
            }
            items.show(Str(&codes));
        }
    }
}

fn rounded(number: f64) -> f32 {
    ((number * 1e3).round() / 1e3) as f32
}

fn matrix(transform: Affine) -> [f32; 6] {
    transform.as_coeffs().map(|it| ((it * 1e7).round() / 1e7) as f32)
}
