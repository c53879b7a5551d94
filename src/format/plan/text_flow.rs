//! Text layout of the key and the legend: wrapped lines, in columns. All is measured in ems.

use std::io;
use std::ops::Range;

use kurbo::{Affine, Point};

use super::canvas::Canvas;
use super::drawing::{Anchor, INK, Text};
use super::key::Key;
use super::legend::{LegendEntry, Sample};
use super::{CELL, icon};
use crate::font::{self, TextLine};
use crate::format::Progress;

/// From one line to the next.
const LEADING: f64 = 1.45;
/// Between columns.
pub const GUTTER: f64 = 2.2;
/// Browsers keep very small text from shrinking, so lines are drawn this large and then scaled.
const EM: f64 = 10.0;
const INDENT: f64 = 2.0;
const SPACING: f64 = 0.3;
/// The middle of a line's bullet.
const BULLET: Point = Point::new(0.75 * EM, 0.66 * EM);

/// All the text of a plan, wrapped to one width.
pub struct TextFlow {
    width: f64,
    /// How much wider than ours the font that shows it may be.
    allowance: f64,
    lines: Vec<Line>,
}

/// Some of a flow's lines, by their places.
pub type Column = Range<usize>;

struct Line {
    text: Text,
    /// It is on the side that the text starts from.
    bullet: Option<Bullet>,
    /// What the right half holds.
    beside: Option<Box<Self>>,
    space_above: f64,
    /// How many lines, from this one, must be in one column.
    kept_together: u8,
}

enum Bullet {
    Room(u32),
    Pin(usize),
    Sample(Box<Sample>),
}

impl TextFlow {
    pub fn new(key: &Key, legend: &[LegendEntry], width: f64, allowance: f64) -> Self {
        let mut flow = Self { width, allowance, lines: Vec::new() };
        flow.push(0.0, flow.paragraph(&key.story));
        for summary in &key.summaries {
            flow.section(summary.heading, SPACING, &summary.paragraphs, |flow, it| {
                flow.paragraph(it)
            });
        }
        flow.section("Rooms", 0.0, key.named_rooms(), |flow, room| {
            flow.entry(Bullet::Room(room.number), &room.name)
        });
        flow.section("Key", SPACING, &key.entries, |flow, entry| {
            flow.entry(Bullet::Pin(entry.number), &entry.text)
        });
        flow.section("Stats", SPACING, &key.stats, |flow, it| flow.paragraph(it));
        flow.section("Legend", 0.1, flow.samples(legend), |_, lines| lines);
        flow
    }

    /// The least that the columns of `key` add up to, which takes no layout to find.
    pub fn least_height(key: &Key) -> f64 {
        (key.named_rooms().count() + key.entries.len()) as f64 * LEADING
    }

    fn wrap(&self, text: &str, indent: f64) -> Vec<TextLine> {
        font::wrap(text, (self.width - indent) / self.allowance)
    }

    /// Each of `lines` against the margin that it is read from. The margins are in ems.
    fn aligned(&self, lines: Vec<TextLine>, left: f64, right: f64) -> Vec<Line> {
        let aligned = lines.into_iter().map(|line| match line.is_right_to_left() {
            true => Line::anchored(line, Anchor::Right, self.width - right),
            false => Line::anchored(line, Anchor::Left, left),
        });
        aligned.collect()
    }

    fn paragraph(&self, text: &str) -> Vec<Line> {
        self.aligned(self.wrap(text, 0.0), 0.0, 0.0)
    }

    fn entry(&self, bullet: Bullet, text: &str) -> Vec<Line> {
        let lines = self.wrap(text, INDENT);
        let is_right_to_left = lines.first().is_some_and(TextLine::is_right_to_left);
        let (left, right) = if is_right_to_left { (0.0, INDENT) } else { (INDENT, 0.0) };
        with_bullet(bullet, self.aligned(lines, left, right))
    }

    /// Two to a line, where their names are short enough.
    fn samples(&self, legend: &[LegendEntry]) -> Vec<Vec<Line>> {
        let (mut paragraphs, mut has_room) = (Vec::<Vec<Line>>::new(), false);
        for (title, sample) in legend {
            let wrapped = self.wrap(title, INDENT).into_iter();
            let wrapped = wrapped.map(|line| Line::anchored(line, Anchor::Left, INDENT));
            let mut lines = with_bullet(Bullet::Sample(sample.clone().into()), wrapped.collect());
            let is_short = INDENT + TextLine::new(title).width() * self.allowance + 0.4
                < self.width / 2.0
                && lines.len() == 1;
            match paragraphs.last_mut().filter(|_| has_room && is_short) {
                Some(last) => {
                    last[0].beside = lines.pop().map(Box::new);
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

    /// Adds a paragraph for each of `items`, and `heading` if there are any.
    fn section<T>(
        &mut self,
        heading: &str,
        space: f64,
        items: impl IntoIterator<Item = T>,
        paragraph: impl Fn(&Self, T) -> Vec<Line>,
    ) {
        for (index, item) in items.into_iter().enumerate() {
            let mut lines = paragraph(self, item);
            if index == 0 {
                let text = Text::new((0.0, 0.85 * EM), 1.15 * EM, heading);
                lines.insert(0, Line::new(Text { is_bold: true, ..text }));
            }
            self.push(if index == 0 { 1.0 } else { space }, lines);
        }
    }

    fn push(&mut self, space_above: f64, mut paragraph: Vec<Line>) {
        // A long paragraph may be split, but leaves no line or heading by itself.
        let kept = if paragraph.len() <= 5 { paragraph.len() as u8 } else { 3 };
        if let Some(first) = paragraph.first_mut() {
            (first.space_above, first.kept_together) = (space_above, kept);
        }
        self.lines.extend(paragraph);
    }

    /// As many columns as it takes. `height` gives that of each, counting from 0.
    pub fn columns(&self, height: impl Fn(usize) -> f64) -> Vec<Column> {
        let (mut columns, mut used) = (Vec::<Column>::new(), 0.0);
        for (index, line) in self.lines.iter().enumerate() {
            used += line.space_above;
            let (needed, count) = (LEADING * f64::from(line.kept_together), columns.len());
            match columns.last_mut().filter(|_| used + needed <= height(count - 1)) {
                Some(column) => column.end += 1,
                None => {
                    columns.push(index..index + 1);
                    used = 0.0;
                }
            }
            used += LEADING;
        }
        columns
    }

    /// The least height at which it fills no more than `count` columns.
    pub fn height(&self, count: usize) -> f64 {
        let whole: f64 = self.lines.iter().map(|it| it.space_above + LEADING).sum();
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
    pub fn draw(
        &self,
        page: &mut dyn Canvas,
        columns: &[Column],
        origin: Point,
        size: f64,
        progress: &Progress,
    ) -> io::Result<()> {
        for (index, column) in columns.iter().enumerate() {
            let (lines, left) = (&self.lines[column.clone()], index as f64 * (self.width + GUTTER));
            let mut top = -lines[0].space_above;
            page.each(lines, &progress.part(index, columns.len()), |page, line| {
                top += line.space_above;
                let at = origin + (left * size, top * size);
                let place = Affine::translate(at.to_vec2()) * Affine::scale(size / EM);
                page.group(place, None, |page| line.draw(page, self.width * EM));
                top += LEADING;
            })?;
        }
        Ok(())
    }
}

impl Line {
    fn new(text: Text) -> Self {
        Self { text, bullet: None, beside: None, space_above: 0.0, kept_together: 1 }
    }

    /// `line`, with its `anchor` so many `ems` from the left of the column.
    fn anchored(line: TextLine, anchor: Anchor, ems: f64) -> Self {
        Self::new(Text { anchor, ..Text::of_line((ems * EM, EM), EM, line) })
    }

    fn draw(&self, page: &mut dyn Canvas, width: f64) {
        let x = if self.text.anchor == Anchor::Right { width - BULLET.x } else { BULLET.x };
        let at = Point { x, ..BULLET };
        match &self.bullet {
            Some(Bullet::Room(number)) => {
                let digits = number.to_string();
                let size = (1.8 / TextLine::new(&digits).width()).min(1.1) * EM;
                page.text(&Text::label(at, size, &digits, INK));
            }
            Some(Bullet::Pin(number)) => icon::pin(page, at, 0.62 * EM, *number),
            Some(Bullet::Sample(sample)) => {
                let place = Affine::translate(at.to_vec2()) * Affine::scale(1.45 * EM / CELL);
                page.group(place, None, |page| sample.draw(page));
            }
            None => {}
        }
        page.text(&self.text);
        if let Some(beside) = &self.beside {
            page.group(Affine::translate((width / 2.0, 0.0)), None, |it| beside.draw(it, width));
        }
    }
}

/// `lines`, with `bullet` on the first.
fn with_bullet(bullet: Bullet, mut lines: Vec<Line>) -> Vec<Line> {
    lines.resize_with(lines.len().max(1), || Line::anchored(TextLine::new(""), Anchor::Left, 0.0));
    lines[0].bullet = Some(bullet);
    lines
}
