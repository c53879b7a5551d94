//! What a plan is drawn on. A page is never held whole: it goes to its file as it is drawn.

use std::io;

use image::RgbImage;
use kurbo::{Affine, BezPath, Point, Rect, Size};

use super::drawing::{Paint, Text};
use super::symbols::Symbol;
use crate::format::Progress;

/// XML readers refuse an attribute of many megabytes.
const MAX_LINES_IN_PATH: usize = 10_000;

/// An SVG file, a page of a PDF, or the preview. Each thing is drawn over those before it.
pub trait Canvas {
    fn path(&mut self, path: &BezPath, paint: Paint);

    fn text(&mut self, text: &Text);

    fn stamp(&mut self, symbol: &'static Symbol, transform: Affine);

    /// `clip` is in the group's own units.
    fn begin_group(&mut self, transform: Affine, clip: Option<Rect>);

    fn end_group(&mut self);

    /// Passes what has been drawn on to the file, once there is enough of it.
    fn drain(&mut self) -> io::Result<()>;
}

impl dyn Canvas + '_ {
    pub fn shape(&mut self, outline: impl kurbo::Shape, paint: Paint) {
        let path = outline.into_path(0.02);
        if !path.elements().is_empty() {
            self.path(&path, paint);
        }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = [Point; 2]>, paint: Paint) {
        let mut path = BezPath::new();
        lines.into_iter().for_each(|[from, to]| {
            if path.elements().len() == 2 * MAX_LINES_IN_PATH {
                self.path(&std::mem::take(&mut path), paint);
            }
            path.move_to(from);
            path.line_to(to);
        });
        self.shape(path, paint);
    }

    pub fn group<R>(
        &mut self,
        transform: Affine,
        clip: Option<Rect>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.begin_group(transform, clip);
        let result = draw(self);
        self.end_group();
        result
    }

    /// Draws each of `items`, as a step of `progress`.
    pub fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        progress: &Progress,
        mut draw: impl FnMut(&mut Self, T),
    ) -> io::Result<()> {
        let items = items.into_iter();
        let count = items.len();
        for (done, item) in (1..).zip(items) {
            draw(self, item);
            self.drain()?;
            progress.report(done, count)?;
        }
        Ok(())
    }
}

/// A sheet of paper that is yet to be drawn, measured in points.
pub struct Page<'a> {
    pub size: Size,
    /// How long it takes, where a page of text is 1.
    pub effort: usize,
    /// What lies beneath the drawing on a sheet of a painted mat, which only a PDF has.
    pub art: Option<Art<'a>>,
    pub draw: Box<DrawFn<'a>>,
}

type DrawFn<'a> = dyn Fn(&mut dyn Canvas, &Progress) -> io::Result<()> + 'a;

pub struct Art<'a> {
    pub frame: Rect,
    pub render: Box<dyn Fn() -> RgbImage + 'a>,
}
