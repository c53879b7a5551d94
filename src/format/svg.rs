//! SVG: the plan and its key, as one picture.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

use kurbo::{Affine, PathEl, Point, Rect};
use quick_xml::escape::partial_escape;

use super::Setting::{CellPixels, Labels, Player, Region, Storey};
use super::plan::FloorPlan;
use super::plan::drawing::{Anchor, Drawing, Page, Primitive, Shape, Text};
use super::plan::symbols::Symbol;
use super::storey_files::StoreyFile;
use super::{Format, Options, Progress, WriteResult};
use crate::dungeon::Dungeon;
use crate::file::{Batch, Encoding, FileError};

const DEFAULT_CELL_PIXELS: f64 = 64.0;
/// Cells are smaller than usual where the picture would otherwise be wider than this.
const USUAL_MAX_WIDTH: f64 = 4096.0;

pub(super) const FORMAT: Format = Format::new("svg", "SVG plan", &["svg"])
    .drawing(&[CellPixels, Storey, Labels, Region, Player], |export| export.each(write));

fn write(dungeon: &Dungeon, path: &Path, options: &Options, batch: &mut Batch) -> WriteResult {
    let refusal = |cause| FileError::content(path, cause);
    let plans = FloorPlan::all(dungeon, options).map_err(refusal)?;
    let chosen = options.cell_pixels.map(|pixels| options.cell_pixels_or(pixels));
    let chosen = chosen.transpose().map_err(refusal)?;
    let files = Vec::from_iter(plans.iter().map(|plan| PlanFile { plan, cell_pixels: chosen }));
    let written = FORMAT.write_storeys(&files, Encoding::Xml, path, options, batch)?;
    Ok([plans[0].warnings(), written].concat())
}

struct PlanFile<'a> {
    plan: &'a FloorPlan<'a>,
    cell_pixels: Option<u16>,
}

impl StoreyFile for PlanFile<'_> {
    fn level(&self) -> i32 {
        self.plan.level()
    }

    fn encode(&self, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
        let (page, side) = self.plan.single_page();
        let usual = (USUAL_MAX_WIDTH / page.size.width * side).min(DEFAULT_CELL_PIXELS).floor();
        let scale = self.cell_pixels.map_or(usual.max(1.0), f64::from) / side;
        let encoder = Encoder { out, progress, symbols: BTreeMap::new(), clips: 0 };
        encoder.page(&page, &self.plan.title(), scale)
    }
}

struct Encoder<'a> {
    out: &'a mut dyn Write,
    progress: &'a Progress,
    /// Those used so far, by their ids.
    symbols: BTreeMap<String, &'static Symbol>,
    clips: usize,
}

impl Encoder<'_> {
    fn page(mut self, page: &Page, title: &str, scale: f64) -> io::Result<()> {
        let [width, height] = [page.size.width, page.size.height].map(|it| (it * scale).ceil());
        writeln!(
            self.out,
            r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Ubuntu, Arial, Helvetica, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#ffffff"/>
<g transform="{}">"##,
            partial_escape(title),
            matrix(Affine::scale(scale)),
        )?;
        self.drawing(&page.drawing)?;
        writeln!(self.out, "</g>\n<defs>")?;
        for (id, symbol) in std::mem::take(&mut self.symbols) {
            writeln!(self.out, r#"<g id="{id}">"#)?;
            symbol.shapes.iter().try_for_each(|shape| self.shape(shape))?;
            writeln!(self.out, "</g>")?;
        }
        writeln!(self.out, "</defs>\n</svg>")?;
        Ok(self.progress.report(1, 1)?)
    }

    fn drawing(&mut self, drawing: &Drawing) -> io::Result<()> {
        for (index, item) in drawing.0.iter().enumerate() {
            if index % 4096 == 4095 {
                self.progress.report(index, drawing.0.len())?;
            }
            match item {
                Primitive::Shape(shape) => self.shape(shape)?,
                Primitive::Text(text) => self.text(text)?,
                Primitive::Stamp(symbol, transform) => {
                    let id = symbol.title.to_lowercase().replace(' ', "-");
                    let matrix = matrix(*transform);
                    writeln!(self.out, r##"<use xlink:href="#{id}" transform="{matrix}"/>"##)?;
                    self.symbols.insert(id, symbol);
                }
                Primitive::Group { transform, clip, drawing } => {
                    write!(self.out, r#"<g transform="{}""#, matrix(*transform))?;
                    if let Some(clip) = clip {
                        self.clips += 1;
                        let (id, out, Rect { x0, y0, .. }) = (self.clips, &mut self.out, clip);
                        let size =
                            format!(r#"width="{}" height="{}""#, clip.width(), clip.height());
                        write!(out, r#" clip-path="url(#clip-{id})"><clipPath id="clip-{id}">"#)?;
                        write!(out, r#"<rect x="{x0}" y="{y0}" {size}/></clipPath"#)?;
                    }
                    writeln!(self.out, ">")?;
                    self.drawing(drawing)?;
                    writeln!(self.out, "</g>")?;
                }
            }
        }
        Ok(())
    }

    fn shape(&mut self, Shape { path, paint }: &Shape) -> io::Result<()> {
        // XML readers refuse an attribute of many megabytes, so a long path is written in pieces.
        let mut count = 0;
        let pieces = path.elements().chunk_by(|_, next| {
            count += 1;
            let is_cut = count > 20_000 && matches!(next, PathEl::MoveTo(_));
            count = if is_cut { 0 } else { count };
            !is_cut
        });
        for piece in pieces {
            match paint.fill {
                Some(fill) => write!(self.out, r#"<path fill="{fill}""#)?,
                None => write!(self.out, r#"<path fill="none""#)?,
            }
            if let Some(line) = paint.line {
                write!(self.out, r#" stroke="{line}" stroke-width="{}""#, rounded(paint.width))?;
            }
            write!(self.out, r#" d=""#)?;
            let out = &mut self.out;
            for &element in piece {
                match element {
                    PathEl::MoveTo(to) => write!(out, "M{}", xy(to)),
                    PathEl::LineTo(to) => write!(out, "L{}", xy(to)),
                    PathEl::QuadTo(via, to) => write!(out, "Q{} {}", xy(via), xy(to)),
                    PathEl::CurveTo(a, b, to) => write!(out, "C{} {} {}", xy(a), xy(b), xy(to)),
                    PathEl::ClosePath => write!(out, "Z"),
                }?;
            }
            writeln!(self.out, r#""/>"#)?;
        }
        Ok(())
    }

    fn text(&mut self, text: &Text) -> io::Result<()> {
        let [x, y, size] = [text.at.x, text.at.y, text.size].map(rounded);
        let weight = if text.is_bold { r#" font-weight="bold""# } else { "" };
        let anchor = match text.anchor {
            Anchor::Left => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::Right => r#" text-anchor="end""#,
        };
        let (colour, mut letters) = (text.colour, partial_escape(text.line.text()));
        // Viewers differ on the `direction` attribute, but all heed Unicode's own marks.
        if text.line.is_right_to_left() {
            letters = format!("&#x202B;{letters}&#x202C;").into();
        }
        writeln!(
            self.out,
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{weight}{anchor}>{letters}</text>"#
        )
    }
}

fn rounded(number: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (number * 100.0).round() / 100.0 + 0.0
}

fn xy(at: Point) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{} {}", rounded(at.x), rounded(at.y)))
}

fn matrix(transform: Affine) -> impl Display {
    let [a, b, c, d, x, y] = transform.as_coeffs().map(|it| (it * 1e6).round() / 1e6 + 0.0);
    fmt::from_fn(move |f| write!(f, "matrix({a} {b} {c} {d} {})", xy(Point::new(x, y))))
}
