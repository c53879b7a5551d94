//! A drawing as the operators of a PDF page.

use kurbo::{Affine, PathEl, Point, QuadBez};
use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Str};

use super::typeface::{NAME, Typeface};
use crate::format::plan::drawing::{Drawing, Item, Page, Paint, Shape, Text};
use crate::grid::Colour;

pub(super) fn of(page: &Page, typeface: &mut Typeface) -> Vec<u8> {
    let mut pen = Pen { content: Content::new(), typeface };
    pen.content.transform(matrix(Affine::translate((0.0, page.size.height)) * Affine::FLIP_Y));
    pen.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    pen.drawing(&page.drawing);
    pen.content.finish().into_vec()
}

struct Pen<'a> {
    content: Content,
    typeface: &'a mut Typeface,
}

impl Pen<'_> {
    fn drawing(&mut self, drawing: &Drawing) {
        for item in &drawing.0 {
            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Text(text) => self.text(text),
                Item::Stamp(symbol, transform) => {
                    self.content.save_state().transform(matrix(*transform));
                    symbol.shapes.iter().for_each(|shape| self.shape(shape));
                    self.content.restore_state();
                }
                Item::Group { transform, clip, drawing } => {
                    self.content.save_state().transform(matrix(*transform));
                    if let Some(clip) = clip {
                        let [x, y, width, height] =
                            [clip.x0, clip.y0, clip.width(), clip.height()].map(short);
                        self.content.rect(x, y, width, height).clip_nonzero().end_path();
                    }
                    self.drawing(drawing);
                    self.content.restore_state();
                }
            }
        }
    }

    fn paint(&mut self, paint: Paint) {
        let parts = |colour: Colour| colour.rgb().map(|part| short(f64::from(part) / 255.0));
        if let Some([red, green, blue]) = paint.fill.map(parts) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some([red, green, blue]) = paint.line.map(parts) {
            self.content.set_stroke_rgb(red, green, blue).set_line_width(short(paint.width));
        }
    }

    fn shape(&mut self, Shape { path, paint }: &Shape) {
        self.paint(*paint);
        let (content, mut last) = (&mut self.content, Point::ZERO);
        let curve = |content: &mut Content, points: [Point; 3]| {
            let [[ax, ay], [bx, by], [x, y]] = points.map(|it| [it.x, it.y].map(short));
            content.cubic_to(ax, ay, bx, by, x, y);
        };
        for element in path.iter() {
            match element {
                PathEl::MoveTo(to) => _ = content.move_to(short(to.x), short(to.y)),
                PathEl::LineTo(to) => _ = content.line_to(short(to.x), short(to.y)),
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
        self.content.begin_text().set_font(NAME, short(text.size)).set_text_rendering_mode(mode);
        self.content.set_text_matrix(matrix(upright));
        self.content.show(Str(&self.typeface.encode(&text.letters))).end_text();
    }
}

fn short(number: f64) -> f32 {
    ((number * 1e3).round() / 1e3) as f32
}

fn matrix(transform: Affine) -> [f32; 6] {
    transform.as_coeffs().map(|it| ((it * 1e7).round() / 1e7) as f32)
}
