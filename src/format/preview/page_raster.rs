//! A page of a plan as pixels.

use image::RgbaImage;
use kurbo::{Affine, BezPath, Shape as _, Stroke};
use vello_cpu::color::{OpaqueColor, Srgb};
use vello_cpu::{Pixmap, RenderContext, Resources};

use crate::format::plan::drawing::{Drawing, Page, Paint, Primitive, WHITE};
use crate::grid::Colour;

pub(super) fn picture(page: &Page, room: [u32; 2]) -> Option<RgbaImage> {
    let scale = super::fitting([page.size.width, page.size.height], room);
    let [width, height] =
        [page.size.width, page.size.height].map(|it| ((it * scale) as u16).max(1));
    let (mut context, scale) = (RenderContext::new(width, height), Affine::scale(scale));
    let background = page.size.to_rect().inflate(99.0, 99.0).to_path(0.1);
    paint(&mut context, &background, Paint::fill(WHITE), scale);
    draw(&mut context, &page.drawing, scale);
    let mut pixels = Pixmap::new(width, height);
    context.flush();
    context.render_to_pixmap(&mut Resources::new(), &mut pixels);
    RgbaImage::from_raw(width.into(), height.into(), pixels.data_as_u8_slice().to_vec())
}

fn draw(context: &mut RenderContext, drawing: &Drawing, outer: Affine) {
    for item in &drawing.0 {
        match item {
            Primitive::Shape(shape) => paint(context, &shape.path, shape.paint, outer),
            Primitive::Text(text) => paint(context, &text.outline(), text.paint(), outer),
            Primitive::Stamp(symbol, transform) => {
                let inner = outer * *transform;
                symbol.shapes.iter().for_each(|it| paint(context, &it.path, it.paint, inner));
            }
            Primitive::Group { transform, clip, drawing } => {
                context.set_transform(outer * *transform);
                clip.iter().for_each(|clip| context.push_clip_path(&clip.to_path(0.1)));
                draw(context, drawing, outer * *transform);
                clip.iter().for_each(|_| context.pop_clip_path());
            }
        }
    }
}

fn paint(context: &mut RenderContext, path: &BezPath, paint: Paint, transform: Affine) {
    let ink = |colour: Colour| {
        let [red, green, blue] = colour.rgb();
        OpaqueColor::<Srgb>::from_rgb8(red, green, blue)
    };
    context.set_transform(transform);
    if let Some(colour) = paint.fill {
        context.set_paint(ink(colour));
        context.fill_path(path);
    }
    if let Some(colour) = paint.line {
        context.set_paint(ink(colour));
        context.set_stroke(Stroke::new(paint.width));
        context.stroke_path(path);
    }
}
