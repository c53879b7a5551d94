//! SVG: the plan and its key, as one picture.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use kurbo::{Affine, BezPath, PathEl, Point, Rect};
use quick_xml::escape::partial_escape;

use super::Setting::{CellPixels, Labels, Player, Region, Storey};
use super::plan::FloorPlan;
use super::plan::canvas::{Canvas, Page};
use super::plan::drawing::{Anchor, Paint, Text};
use super::plan::page_layout::PrintedPlan;
use super::plan::symbols::Symbol;
use super::storey_files::StoreyFile;
use super::text_buffer::{self, TextBuffer};
use super::{Format, Options, Progress, WriteResult};
use crate::dungeon::Dungeon;
use crate::file::{Batch, Encoding, FileError};

const DEFAULT_CELL_PIXELS: f64 = 64.0;
/// Cells are smaller than usual where the picture would otherwise be wider than this.
const USUAL_MAX_WIDTH: f64 = 4096.0;
/// The decimal places of a length, and of a factor.
const PLACES: u32 = 2;
const FACTOR_PLACES: u32 = 6;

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
        let print = PrintedPlan::on_one_page(self.plan);
        let (page, side) = (print.page(0), print.cell_side());
        let usual = (USUAL_MAX_WIDTH / page.size.width * side).min(DEFAULT_CELL_PIXELS).floor();
        let scale = self.cell_pixels.map_or(usual.max(1.0), f64::from) / side;
        let canvas =
            SvgCanvas { out, text: TextBuffer::default(), symbols: BTreeMap::new(), clips: 0 };
        canvas.page(&page, &self.plan.title(), scale, progress)
    }
}

struct SvgCanvas<'a> {
    out: &'a mut dyn Write,
    text: TextBuffer,
    /// Those used so far with their ids, by their titles.
    symbols: BTreeMap<&'static str, (String, &'static Symbol)>,
    clips: usize,
}

impl SvgCanvas<'_> {
    fn page(mut self, page: &Page, title: &str, scale: f64, progress: &Progress) -> io::Result<()> {
        let [width, height] = [page.size.width, page.size.height].map(|it| (it * scale).ceil());
        writeln!(
            self.text,
            r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Ubuntu, Arial, Helvetica, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#ffffff"/>"##,
            partial_escape(title),
        );
        self.begin_group(Affine::scale(scale), None);
        (page.draw)(&mut self, progress)?;
        self.end_group();
        self.text.push("<defs>\n");
        for (id, symbol) in std::mem::take(&mut self.symbols).into_values() {
            writeln!(self.text, r#"<g id="{id}">"#);
            symbol.shapes.iter().for_each(|shape| self.path(&shape.path, shape.paint));
            self.end_group();
        }
        self.text.push("</defs>\n</svg>\n").flush(self.out)?;
        Ok(progress.report(1, 1)?)
    }

    fn length(&mut self, name: &str, length: f64) {
        self.text.push(" ").push(name).push("=\"").number(length, PLACES).push("\"");
    }

    fn transform(&mut self, transform: Affine) {
        let [factors @ .., x, y] = transform.as_coeffs();
        self.text.push(r#" transform="matrix("#);
        factors.into_iter().for_each(|it| _ = self.text.number(it, FACTOR_PLACES).push(" "));
        self.text.number(x, PLACES).push(" ").number(y, PLACES).push(")\"");
    }

    /// Each step is from the last point, which is shorter. Points are rounded first, so no error adds up.
    fn path_data(&mut self, path: &BezPath) {
        let rounded = |at: Point| [at.x, at.y].map(|it| text_buffer::scaled(it, PLACES));
        let (mut start, mut last) = ([0; 2], [0; 2]);
        for &element in path.elements() {
            let to = element.end_point().map_or(start, rounded);
            let step = |to: [i64; 2]| [to[0] - last[0], to[1] - last[1]];
            let mut command = |name, numbers: &[i64]| {
                self.text.push(name);
                for (nth, &number) in numbers.iter().enumerate() {
                    if nth > 0 && number >= 0 {
                        self.text.push(" ");
                    }
                    self.text.scaled(number, PLACES);
                }
            };
            match (element, step(to)) {
                (PathEl::MoveTo(_), end) => {
                    command("m", &end);
                    start = to;
                }
                (PathEl::LineTo(_), [x, 0]) => command("h", &[x]),
                (PathEl::LineTo(_), [0, y]) => command("v", &[y]),
                (PathEl::LineTo(_), end) => command("l", &end),
                (PathEl::QuadTo(via, _), end) => {
                    command("q", [step(rounded(via)), end].as_flattened())
                }
                (PathEl::CurveTo(a, b, _), end) => {
                    command("c", [step(rounded(a)), step(rounded(b)), end].as_flattened());
                }
                (PathEl::ClosePath, _) => command("z", &[]),
            }
            last = to;
        }
    }
}

impl Canvas for SvgCanvas<'_> {
    fn path(&mut self, path: &BezPath, paint: Paint) {
        match paint.fill {
            Some(fill) => write!(self.text, r#"<path fill="{fill}""#),
            None => write!(self.text, r#"<path fill="none""#),
        }
        if let Some(line) = paint.line {
            write!(self.text, r#" stroke="{line}""#);
            self.length("stroke-width", paint.width);
        }
        self.text.push(" d=\"");
        self.path_data(path);
        self.text.push("\"/>\n");
    }

    fn text(&mut self, text: &Text) {
        if text.line.text().is_empty() {
            return;
        }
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
        self.text.push("<text");
        for (name, length) in [("x", text.at.x), ("y", text.at.y), ("font-size", text.size)] {
            self.length(name, length);
        }
        writeln!(self.text, r#" fill="{colour}"{weight}{anchor}>{letters}</text>"#);
    }

    fn stamp(&mut self, symbol: &'static Symbol, transform: Affine) {
        let new = || (symbol.title.to_lowercase().replace(' ', "-"), symbol);
        let (id, _) = self.symbols.entry(&symbol.title).or_insert_with(new);
        self.text.push("<use xlink:href=\"#").push(id).push("\"");
        self.transform(transform);
        self.text.push("/>\n");
    }

    fn begin_group(&mut self, transform: Affine, clip: Option<Rect>) {
        self.text.push("<g");
        self.transform(transform);
        if let Some(clip) = clip {
            self.clips += 1;
            let (id, Rect { x0, y0, .. }) = (self.clips, clip);
            let size = format!(r#"width="{}" height="{}""#, clip.width(), clip.height());
            write!(self.text, r#" clip-path="url(#clip-{id})"><clipPath id="clip-{id}">"#);
            write!(self.text, r#"<rect x="{x0}" y="{y0}" {size}/></clipPath"#);
        }
        self.text.push(">\n");
    }

    fn end_group(&mut self) {
        self.text.push("</g>\n");
    }

    fn drain(&mut self) -> io::Result<()> {
        self.text.drain(self.out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Recipe, Style};
    use crate::grid::Size;

    #[test]
    fn a_path_reads_back_as_its_rounded_points() {
        let path = |text| BezPath::from_svg(text).unwrap();
        let (mut out, text) = (Vec::new(), TextBuffer::default());
        let mut canvas = SvgCanvas { out: &mut out, text, symbols: BTreeMap::new(), clips: 0 };
        canvas.path_data(&path("M1.504 2H.25V-3.496Q4 4 5 .5ZM9 9C1 2 3 4 5 6L-7 -8.001"));
        canvas.text.flush(canvas.out).unwrap();
        let read = BezPath::from_svg(str::from_utf8(&out).unwrap()).unwrap();
        assert_eq!(read, path("M1.5 2H.25V-3.5Q4 4 5 .5ZM9 9C1 2 3 4 5 6L-7 -8"));
    }

    /// Cancels as soon as it is given anything.
    struct Canceller<'a>(&'a Progress);

    impl Write for Canceller<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.cancel();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_large_plan_is_written_as_it_is_drawn_and_stops_when_it_is_cancelled() {
        let dungeon = Recipe::new(Style::Caves, 1).generate(Size::new(300, 16).unwrap()).unwrap();
        let (plans, progress) =
            (FloorPlan::all(&dungeon, &Options::default()), Progress::default());
        let file = PlanFile { plan: &plans.unwrap()[0], cell_pixels: None };
        let error = file.encode(&progress, &mut Canceller(&progress)).unwrap_err();
        assert_eq!(error.to_string(), "cancelled");
        assert!((0.1..0.5).contains(&progress.share()), "{}", progress.share());
    }
}
