//! A page of a plan as pixels.

use image::RgbaImage;
use kurbo::{Affine, BezPath, Shape as _, Stroke};
use vello_cpu::color::{OpaqueColor, Srgb};
use vello_cpu::{Pixmap, RenderContext, Resources};

use crate::format::plan::drawing::{Drawing, Item, Page, Paint, Text, WHITE};
use crate::grid::Colour;

pub(super) fn picture(page: &Page, room: [u32; 2]) -> Option<RgbaImage> {
    let scale = super::fitting([page.size.width, page.size.height], room);
    let [width, height] =
        [page.size.width, page.size.height].map(|it| ((it * scale) as u16).max(1));
    let (mut pen, scale) = (RenderContext::new(width, height), Affine::scale(scale));
    paint(
        &mut pen,
        &page.size.to_rect().inflate(99.0, 99.0).to_path(0.1),
        Paint::fill(WHITE),
        scale,
    );
    draw(&mut pen, &page.drawing, scale);
    let mut pixels = Pixmap::new(width, height);
    pen.flush();
    pen.render_to_pixmap(&mut Resources::new(), &mut pixels);
    RgbaImage::from_raw(width.into(), height.into(), pixels.data_as_u8_slice().to_vec())
}

fn draw(pen: &mut RenderContext, drawing: &Drawing, outer: Affine) {
    for item in &drawing.0 {
        match item {
            Item::Shape(shape) => paint(pen, &shape.path, shape.paint, outer),
            Item::Text(text) => paint(pen, &outline(text), text.paint(), outer),
            Item::Stamp(symbol, transform) => {
                symbol
                    .shapes
                    .iter()
                    .for_each(|it| paint(pen, &it.path, it.paint, outer * *transform));
            }
            Item::Group { transform, clip: None, drawing } => {
                draw(pen, drawing, outer * *transform)
            }
            Item::Group { transform, clip: Some(clip), drawing } => {
                pen.set_transform(outer * *transform);
                pen.push_clip_path(&clip.to_path(0.1));
                draw(pen, drawing, outer * *transform);
                pen.pop_clip_path();
            }
        }
    }
}

fn paint(pen: &mut RenderContext, path: &BezPath, paint: Paint, transform: Affine) {
    let ink = |colour: Colour| {
        let [red, green, blue] = colour.rgb();
        OpaqueColor::<Srgb>::from_rgb8(red, green, blue)
    };
    pen.set_transform(transform);
    if let Some(colour) = paint.fill {
        pen.set_paint(ink(colour));
        pen.fill_path(path);
    }
    if let Some(colour) = paint.line {
        pen.set_paint(ink(colour));
        pen.set_stroke(Stroke::new(paint.width));
        pen.stroke_path(path);
    }
}

fn outline(text: &Text) -> BezPath {
    let mut all = BezPath::new();
    for cluster in text.line.clusters() {
        for glyph in &cluster.glyphs {
            all.extend(Affine::translate(glyph.at.to_vec2()) * cluster.font.outline(glyph.id));
        }
    }
    Affine::translate(text.start().to_vec2()) * Affine::FLIP_Y * Affine::scale(text.size) * all
}
