//! A drawing as the operators of a PDF page. Each symbol is a form, which pages refer to.

use std::collections::BTreeMap;
use std::io::{self, Write};

use kurbo::{Affine, BezPath, PathEl, Point, QuadBez, Rect};
use pdf_writer::{Filter, Ref};

use super::fonts::Fonts;
use super::objects::{ObjectWriter, deflated};
use crate::format::Progress;
use crate::format::plan::canvas::{Canvas, Page};
use crate::format::plan::drawing::{Paint, Text};
use crate::format::plan::symbols::Symbol;
use crate::format::text_buffer::TextBuffer;

/// What a page calls its painted art.
pub(super) const ART: &str = "Art";
/// The decimal places of most numbers, and of a transform's factors.
pub(super) const PLACES: u32 = 3;
const FACTOR_PLACES: u32 = 7;
/// The last digit of a path's point is worth at most this many points on the page.
const RESOLUTION: f64 = 0.01;

/// What the pages so far refer to.
#[derive(Default)]
pub(super) struct Resources {
    pub fonts: Fonts,
    /// Each with the name of its form, by its title.
    symbols: BTreeMap<&'static str, (String, &'static Symbol)>,
}

impl Resources {
    /// Writes each symbol's form, and their list as the object `id`.
    pub fn embed_symbols(&self, pdf: &mut ObjectWriter, id: Ref) -> io::Result<()> {
        let mut forms = Vec::new();
        for (name, symbol) in self.symbols.values() {
            let (mut operators, mut bytes) = (TextBuffer::default(), Vec::new());
            symbol.shapes.iter().for_each(|it| path(&mut operators, &it.path, it.paint, PLACES));
            operators.flush(&mut bytes)?;
            let (form, packed) = (pdf.new_id(), deflated(&bytes)?);
            // Viewers draw thin lines wider than they are, and would cut them off.
            let Rect { x0, y0, x1, y1 } = symbol.bounds().inflate(32.0, 32.0);
            let frame = pdf_writer::Rect::new(x0 as f32, y0 as f32, x1 as f32, y1 as f32);
            pdf.object(form, |chunk| {
                chunk.form_xobject(form, &packed).bbox(frame).filter(Filter::FlateDecode);
            })?;
            forms.push((name.clone(), form));
        }
        pdf.dictionary(id, forms.into_iter())
    }
}

pub(super) fn write(
    out: &mut dyn Write,
    page: &Page,
    resources: &mut Resources,
    progress: &Progress,
) -> io::Result<()> {
    let mut operators = TextBuffer::default();
    let upright = Affine::translate((0.0, page.size.height)) * Affine::FLIP_Y;
    // Round ends and corners.
    matrix(&mut operators, upright).push("cm 1 J 1 j\n");
    if let Some(frame) = page.art.as_ref().map(|art| art.frame) {
        let place = Affine::new([frame.width(), 0.0, 0.0, -frame.height(), frame.x0, frame.y1]);
        x_object(&mut operators, ART, place);
    }
    let mut canvas = PdfCanvas { out, operators, resources, scales: Vec::new() };
    (page.draw)(&mut canvas, progress)?;
    canvas.operators.flush(canvas.out)
}

struct PdfCanvas<'a> {
    out: &'a mut dyn Write,
    operators: TextBuffer,
    resources: &'a mut Resources,
    /// The points to a unit of each open group.
    scales: Vec<f64>,
}

impl PdfCanvas<'_> {
    fn scale(&self) -> f64 {
        self.scales.last().copied().unwrap_or(1.0)
    }
}

impl Canvas for PdfCanvas<'_> {
    fn path(&mut self, outline: &BezPath, paint: Paint) {
        let is_fine = |places: &u32| self.scale() <= RESOLUTION * f64::from(10_u32.pow(*places));
        let places = (0..PLACES).find(is_fine).unwrap_or(PLACES);
        path(&mut self.operators, outline, paint, places);
    }

    fn text(&mut self, text: &Text) {
        if !text.line.text().is_empty() {
            set_paint(&mut self.operators, text.paint());
            super::text::write(&mut self.operators, text, &mut self.resources.fonts);
        }
    }

    fn stamp(&mut self, symbol: &'static Symbol, transform: Affine) {
        let (count, symbols) = (self.resources.symbols.len(), &mut self.resources.symbols);
        let (name, _) =
            symbols.entry(&symbol.title).or_insert_with(|| (format!("S{count}"), symbol));
        x_object(&mut self.operators, name, transform);
    }

    fn begin_group(&mut self, transform: Affine, clip: Option<Rect>) {
        self.scales.push(self.scale() * transform.determinant().abs().sqrt());
        matrix(self.operators.push("q "), transform).push("cm\n");
        if let Some(clip) = clip {
            let sides = [clip.x0, clip.y0, clip.width(), clip.height()];
            numbers(&mut self.operators, sides, PLACES).push("re W n\n");
        }
    }

    fn end_group(&mut self) {
        self.scales.pop();
        self.operators.push("Q\n");
    }

    fn drain(&mut self) -> io::Result<()> {
        self.operators.drain(self.out)
    }
}

fn path(out: &mut TextBuffer, path: &BezPath, paint: Paint, places: u32) {
    set_paint(out, paint);
    let mut last = Point::ZERO;
    for &element in path.elements() {
        match element {
            PathEl::MoveTo(to) => numbers(out, [to.x, to.y], places).push("m\n"),
            PathEl::LineTo(to) => numbers(out, [to.x, to.y], places).push("l\n"),
            PathEl::QuadTo(via, to) => {
                let raised = QuadBez::new(last, via, to).raise();
                let (a, b) = (raised.p1, raised.p2);
                numbers(out, [a.x, a.y, b.x, b.y, to.x, to.y], places).push("c\n")
            }
            PathEl::CurveTo(a, b, to) => {
                numbers(out, [a.x, a.y, b.x, b.y, to.x, to.y], places).push("c\n")
            }
            PathEl::ClosePath => out.push("h\n"),
        };
        last = element.end_point().unwrap_or(last);
    }
    out.push(match (paint.fill, paint.line) {
        (Some(_), Some(_)) => "B\n",
        (Some(_), None) => "f\n",
        (None, _) => "S\n",
    });
}

fn set_paint(out: &mut TextBuffer, paint: Paint) {
    let shares = |parts: [u8; 3]| parts.map(|part| f64::from(part) / 255.0);
    if let Some(fill) = paint.fill {
        numbers(out, shares(fill.rgb()), PLACES).push("rg\n");
    }
    if let Some(line) = paint.line {
        numbers(out, shares(line.rgb()), PLACES)
            .push("RG ")
            .number(paint.width, PLACES)
            .push(" w\n");
    }
}

fn x_object(out: &mut TextBuffer, name: &str, transform: Affine) {
    matrix(out.push("q "), transform).push("cm /").push(name).push(" Do Q\n");
}

/// The operands of `transform`.
pub(super) fn matrix(out: &mut TextBuffer, transform: Affine) -> &mut TextBuffer {
    let [factors @ .., x, y] = transform.as_coeffs();
    numbers(numbers(out, factors, FACTOR_PLACES), [x, y], PLACES)
}

#[inline]
fn numbers<const N: usize>(out: &mut TextBuffer, all: [f64; N], places: u32) -> &mut TextBuffer {
    for number in all {
        out.number(number, places).push(" ");
    }
    out
}
