//! A page of a plan as pixels.

use std::io;

use image::RgbaImage;
use kurbo::{Affine, BezPath, Rect, Shape as _, Stroke};
use vello_cpu::color::{OpaqueColor, Srgb};
use vello_cpu::{Pixmap, RenderContext, Resources};

use crate::format::Progress;
use crate::format::plan::canvas::{Canvas, Page};
use crate::format::plan::drawing::{Paint, Text, WHITE};
use crate::format::plan::symbols::Symbol;
use crate::grid::Colour;

pub(super) fn picture(page: &Page, room: [u32; 2]) -> Option<RgbaImage> {
    let scale = super::fitting([page.size.width, page.size.height], room);
    let [width, height] =
        [page.size.width, page.size.height].map(|it| ((it * scale) as u16).max(1));
    let mut canvas = PixelCanvas { context: RenderContext::new(width, height), groups: Vec::new() };
    canvas.begin_group(Affine::scale(scale), None);
    canvas.path(&page.size.to_rect().inflate(99.0, 99.0).to_path(0.1), Paint::fill(WHITE));
    (page.draw)(&mut canvas, &Progress::default()).ok()?;
    let mut pixels = Pixmap::new(width, height);
    canvas.context.flush();
    canvas.context.render_to_pixmap(&mut Resources::new(), &mut pixels);
    RgbaImage::from_raw(width.into(), height.into(), pixels.data_as_u8_slice().to_vec())
}

struct PixelCanvas {
    context: RenderContext,
    /// Those that are open.
    groups: Vec<Group>,
}

struct Group {
    to_pixels: Affine,
    is_clipped: bool,
}

impl PixelCanvas {
    fn to_pixels(&self) -> Affine {
        self.groups.last().map_or(Affine::IDENTITY, |group| group.to_pixels)
    }
}

impl Canvas for PixelCanvas {
    fn path(&mut self, path: &BezPath, paint: Paint) {
        let ink = |colour: Colour| {
            let [red, green, blue] = colour.rgb();
            OpaqueColor::<Srgb>::from_rgb8(red, green, blue)
        };
        self.context.set_transform(self.to_pixels());
        if let Some(colour) = paint.fill {
            self.context.set_paint(ink(colour));
            self.context.fill_path(path);
        }
        if let Some(colour) = paint.line {
            self.context.set_paint(ink(colour));
            self.context.set_stroke(Stroke::new(paint.width));
            self.context.stroke_path(path);
        }
    }

    fn text(&mut self, text: &Text) {
        self.path(&text.outline(), text.paint());
    }

    fn stamp(&mut self, symbol: &'static Symbol, transform: Affine) {
        self.begin_group(transform, None);
        symbol.shapes.iter().for_each(|it| self.path(&it.path, it.paint));
        self.end_group();
    }

    fn begin_group(&mut self, transform: Affine, clip: Option<Rect>) {
        let to_pixels = self.to_pixels() * transform;
        self.groups.push(Group { to_pixels, is_clipped: clip.is_some() });
        if let Some(clip) = clip {
            self.context.set_transform(to_pixels);
            self.context.push_clip_path(&clip.to_path(0.1));
        }
    }

    fn end_group(&mut self) {
        if self.groups.pop().is_some_and(|group| group.is_clipped) {
            self.context.pop_clip_path();
        }
    }

    fn drain(&mut self) -> io::Result<()> {
        Ok(())
    }
}
