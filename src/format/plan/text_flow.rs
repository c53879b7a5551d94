//! Text layout of the key and the legend: wrapped lines, in columns. All is measured in ems.

use kurbo::{Affine, Point};

use super::drawing::{Anchor, Drawing, INK, Text};
use super::key::Key;
use super::legend::LegendEntry;
use super::{CELL, icon};
use crate::font::{self, TextLine};

/// From one line to the next.
pub const LEADING: f64 = 1.45;
/// Between columns.
pub const GUTTER: f64 = 2.2;
/// Browsers keep very small text from shrinking, so lines are drawn this large and then scaled.
const EM: f64 = 10.0;
const INDENT: f64 = 2.0;
const SPACING: f64 = 0.3;

/// Lines that are best kept in one column, and the space above them.
struct Paragraph {
    space: f64,
    lines: Vec<Drawing>,
}

/// All the text of a plan, wrapped to one width.
pub struct TextFlow {
    width: f64,
    /// How much wider than ours the font that shows it may be.
    allowance: f64,
    paragraphs: Vec<Paragraph>,
}

/// Lines, each with the height of its top.
pub struct Column<'a>(Vec<(f64, &'a Drawing)>);

impl TextFlow {
    pub fn new(key: &Key, legend: &[LegendEntry], width: f64, allowance: f64) -> Self {
        let mut flow = Self { width, allowance, paragraphs: Vec::new() };
        let story = Some(flow.paragraph(&key.story)).filter(|lines| !lines.is_empty());
        flow.paragraphs.extend(story.map(|lines| Paragraph { space: 0.0, lines }));
        for summary in &key.summaries {
            let paragraphs = summary.paragraphs.iter().map(|it| flow.paragraph(it));
            flow.section(summary.heading, SPACING, paragraphs.collect());
        }
        let rooms = key.rooms.iter().filter(|room| !room.name.is_empty()).map(|room| {
            let (mut number, digits) = (Drawing::default(), room.number.to_string());
            let size = (1.8 / TextLine::new(&digits).width()).min(1.1) * EM;
            number.text(Text::label(BULLET, size, &digits, INK));
            flow.entry(number, &room.name)
        });
        flow.section("Rooms", 0.0, rooms.collect());
        let entries = key.entries.iter().map(|entry| {
            let mut pin = Drawing::default();
            icon::pin(&mut pin, BULLET, 0.62 * EM, entry.number);
            flow.entry(pin, &entry.text)
        });
        flow.section("Key", SPACING, entries.collect());
        flow.section("Stats", SPACING, key.stats.iter().map(|it| flow.paragraph(it)).collect());
        flow.section("Legend", 0.1, flow.samples(legend));
        flow
    }

    fn wrap(&self, text: &str, indent: f64) -> Vec<TextLine> {
        font::wrap(text, (self.width - indent) / self.allowance)
    }

    /// Each of `lines` against the margin that it is read from. The margins are in ems.
    fn aligned(&self, lines: Vec<TextLine>, left: f64, right: f64) -> Vec<Drawing> {
        let aligned = lines.into_iter().map(|line| match line.is_right_to_left() {
            true => placed_line(line, Anchor::Right, self.width - right),
            false => placed_line(line, Anchor::Left, left),
        });
        aligned.collect()
    }

    fn paragraph(&self, text: &str) -> Vec<Drawing> {
        self.aligned(self.wrap(text, 0.0), 0.0, 0.0)
    }

    /// `text`, with `pin` before its first line: on the right, if it is read from there.
    fn entry(&self, pin: Drawing, text: &str) -> Vec<Drawing> {
        let lines = self.wrap(text, INDENT);
        if !lines.first().is_some_and(TextLine::is_right_to_left) {
            return marked(pin, self.aligned(lines, INDENT, 0.0));
        }
        let mut moved = Drawing::default();
        moved.group(Affine::translate((self.width * EM - 2.0 * BULLET.x, 0.0)), None, pin);
        marked(moved, self.aligned(lines, 0.0, INDENT))
    }

    /// Two to a line, where their names are short enough.
    fn samples(&self, legend: &[LegendEntry]) -> Vec<Vec<Drawing>> {
        let (mut paragraphs, mut has_room) = (Vec::<Vec<Drawing>>::new(), false);
        for (title, sample) in legend {
            let mut mark = Drawing::default();
            let place = Affine::translate(BULLET.to_vec2()) * Affine::scale(1.45 * EM / CELL);
            mark.group(place, None, sample.clone());
            let wrapped = self.wrap(title, INDENT).into_iter();
            let mut lines =
                marked(mark, wrapped.map(|line| placed_line(line, Anchor::Left, INDENT)).collect());
            let is_short = INDENT + TextLine::new(title).width() * self.allowance + 0.4
                < self.width / 2.0
                && lines.len() == 1;
            match paragraphs.last_mut().filter(|_| has_room && is_short) {
                Some(last) => {
                    let right = Affine::translate((self.width * EM / 2.0, 0.0));
                    last[0].group(right, None, lines.remove(0));
                    has_room = false;
                }
                None => {
                    paragraphs.push(lines);
                    has_room = is_short;
                }
            }
        }
        paragraphs
    }

    fn section(&mut self, heading: &str, space: f64, paragraphs: Vec<Vec<Drawing>>) {
        for (index, mut lines) in paragraphs.into_iter().enumerate() {
            if index == 0 {
                let mut line = Drawing::default();
                let text = Text::new((0.0, 0.85 * EM), 1.15 * EM, heading);
                line.text(Text { is_bold: true, ..text });
                lines.insert(0, line);
            }
            self.paragraphs.push(Paragraph { space: if index == 0 { 1.0 } else { space }, lines });
        }
    }

    /// As many columns as it takes. `height` gives that of each, counting from 0.
    pub fn columns(&self, height: impl Fn(usize) -> f64) -> Vec<Column<'_>> {
        let (mut columns, mut used) = (Vec::new(), 0.0);
        for Paragraph { space, lines } in &self.paragraphs {
            used += space;
            // A long paragraph may be split, but leaves no line or heading by itself.
            let kept = if lines.len() <= 5 { lines.len() } else { 3 };
            for (index, line) in lines.iter().enumerate() {
                let needed = LEADING * if index == 0 { kept as f64 } else { 1.0 };
                if columns.is_empty() || used + needed > height(columns.len() - 1) {
                    columns.push(Column(Vec::new()));
                    used = 0.0;
                }
                let last = columns.len() - 1;
                columns[last].0.push((used, line));
                used += LEADING;
            }
        }
        columns
    }

    /// The least height at which it fills no more than `count` columns.
    pub fn height(&self, count: usize) -> f64 {
        let each = self.paragraphs.iter().map(|it| it.space + it.lines.len() as f64 * LEADING);
        let whole: f64 = each.sum();
        let (mut short, mut enough) = (0.0, whole + 0.01);
        while enough - short > 0.1 {
            let height = f64::midpoint(short, enough);
            let fits =
                height >= whole.min(5.0 * LEADING) && self.columns(|_| height).len() <= count;
            *(if fits { &mut enough } else { &mut short }) = height;
        }
        enough
    }

    /// Draws `columns` side by side from `origin`, with a font of `size` points.
    pub fn draw(&self, page: &mut Drawing, columns: &[Column], origin: Point, size: f64) {
        for (index, Column(lines)) in columns.iter().enumerate() {
            for &(top, line) in lines {
                let at = origin + (index as f64 * (self.width + GUTTER) * size, top * size);
                let place = Affine::translate(at.to_vec2()) * Affine::scale(size / EM);
                page.group(place, None, line.clone());
            }
        }
    }
}

/// `line`, with its `anchor` so many `ems` from the left of the column.
fn placed_line(line: TextLine, anchor: Anchor, ems: f64) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.text(Text { anchor, ..Text::of_line((ems * EM, EM), EM, line) });
    drawing
}

/// `lines`, with `mark` on the first.
fn marked(mark: Drawing, mut lines: Vec<Drawing>) -> Vec<Drawing> {
    lines.resize_with(lines.len().max(1), Drawing::default);
    lines[0].0.splice(..0, mark.0);
    lines
}

/// The middle of a line's bullet: a number of the key, or a sample of the legend.
const BULLET: Point = Point::new(0.75 * EM, 0.66 * EM);
