//! SVG: the plan and its key, as one picture.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

use kurbo::{Affine, PathEl, Point};
use quick_xml::escape::partial_escape;

use super::plan::Plan;
use super::plan::drawing::{Anchor, Drawing, Item, Page, Shape, Text};
use super::plan::symbols::Symbol;
use super::{Format, Options, Progress, Setting, Warning, Writer};
use crate::dungeon::Dungeon;
use crate::file::FileError;

const DEFAULT_CELL_PIXELS: f64 = 64.0;
/// Cells are smaller than usual where the picture would otherwise be wider than this.
const USUAL_MAX_WIDTH: f64 = 4096.0;

pub(super) const FORMAT: Format = Format {
    name: "svg",
    title: "SVG plan",
    extensions: &["svg"],
    reader: None,
    writer: Some(Writer {
        draws_map: true,
        settings: &[Setting::CellPixels, Setting::Region, Setting::Player],
        write,
    }),
};

fn write(dungeon: &Dungeon, path: &Path, options: &Options) -> Result<Vec<Warning>, FileError> {
    let refusal = |cause| FileError::content(path, cause);
    let plan = Plan::new(dungeon, options).map_err(refusal)?;
    let chosen = options.cell_pixels.map(|pixels| options.cell_pixels_or(pixels));
    let chosen = chosen.transpose().map_err(refusal)?;
    let write = |out: &mut dyn Write| {
        let (page, side) = plan.on_roll();
        let usual = (USUAL_MAX_WIDTH / page.size.width * side).min(DEFAULT_CELL_PIXELS).floor();
        let scale = chosen.map_or(usual.max(1.0), f64::from) / side;
        let progress = &options.progress;
        Encoder { out, progress, symbols: BTreeMap::new(), clips: 0 }.page(
            &page,
            &plan.title(),
            scale,
        )
    };
    options.batch(path)?.commit(write)?;
    Ok(plan.warnings())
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
            Matrix(Affine::scale(scale)),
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
                Item::Shape(shape) => self.shape(shape)?,
                Item::Text(text) => self.text(text)?,
                Item::Stamp(symbol, transform) => {
                    let id = symbol.title.to_lowercase().replace(' ', "-");
                    writeln!(
                        self.out,
                        r##"<use xlink:href="#{id}" transform="{}"/>"##,
                        Matrix(*transform)
                    )?;
                    self.symbols.insert(id, symbol);
                }
                Item::Group { transform, clip, drawing } => {
                    write!(self.out, r#"<g transform="{}""#, Matrix(*transform))?;
                    if let Some(clip) = clip {
                        self.clips += 1;
                        let (id, x, y, width, height) =
                            (self.clips, clip.x0, clip.y0, clip.width(), clip.height());
                        write!(
                            self.out,
                            r#" clip-path="url(#clip-{id})"><clipPath id="clip-{id}">"#
                        )?;
                        write!(
                            self.out,
                            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"/></clipPath"#
                        )?;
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
                write!(self.out, r#" stroke="{line}" stroke-width="{}""#, short(paint.width))?;
            }
            write!(self.out, r#" d=""#)?;
            for &element in piece {
                match element {
                    PathEl::MoveTo(to) => write!(self.out, "M{}", At(to)),
                    PathEl::LineTo(to) => write!(self.out, "L{}", At(to)),
                    PathEl::QuadTo(via, to) => write!(self.out, "Q{} {}", At(via), At(to)),
                    PathEl::CurveTo(a, b, to) => {
                        write!(self.out, "C{} {} {}", At(a), At(b), At(to))
                    }
                    PathEl::ClosePath => write!(self.out, "Z"),
                }?;
            }
            writeln!(self.out, r#""/>"#)?;
        }
        Ok(())
    }

    fn text(&mut self, text: &Text) -> io::Result<()> {
        let [x, y, size] = [text.at.x, text.at.y, text.size].map(short);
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

fn short(number: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (number * 100.0).round() / 100.0 + 0.0
}

struct At(Point);

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", short(self.0.x), short(self.0.y))
    }
}

struct Matrix(Affine);

impl Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d, x, y] = self.0.as_coeffs().map(|it| (it * 1e6).round() / 1e6 + 0.0);
        write!(f, "matrix({a} {b} {c} {d} {})", At(Point::new(x, y)))
    }
}
