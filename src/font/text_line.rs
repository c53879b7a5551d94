//! One line of text, and its shaping into glyphs. All is measured in ems.

use std::ops::Range;

use harfrust::{Direction, Script, Tag};
use kurbo::Point;
use smallvec::SmallVec;
use unicode_bidi::{BidiInfo, Level};

use super::Font;
use super::spans::{self, Span};

/// A letter that no font has is taken to be square, as Chinese ones are.
const MISSING_WIDTH: f64 = 1.0;

#[derive(Clone)]
pub struct TextLine {
    text: String,
    spans: Vec<Span>,
    /// The direction of its paragraph.
    level: Level,
}

/// Letters that are drawn as a whole: a letter with its marks, or a ligature.
pub struct Cluster {
    /// Where in the line's text they are.
    pub bytes: Range<usize>,
    pub font: &'static Font,
    pub glyphs: SmallVec<[Glyph; 1]>,
    pub width: f64,
    pub is_right_to_left: bool,
}

pub struct Glyph {
    /// 0 is the box that stands for what the font lacks.
    pub id: u16,
    /// From the left end of the baseline, with y growing upwards.
    pub at: Point,
}

impl TextLine {
    pub fn new(text: &str) -> Self {
        let text = printable(text);
        let (spans, level) = spans::of(&text);
        Self { text, spans, level }
    }

    /// A slice of it, in the same fonts and directions.
    pub(super) fn part(&self, bytes: Range<usize>) -> Self {
        let first = self.spans.partition_point(|span| span.bytes.end <= bytes.start);
        let inside = |at: usize| at.clamp(bytes.start, bytes.end) - bytes.start;
        let spans = (self.spans[first..].iter().take_while(|span| span.bytes.start < bytes.end))
            .map(|span| Span { bytes: inside(span.bytes.start)..inside(span.bytes.end), ..*span })
            .collect();
        Self { text: self.text[bytes].to_owned(), spans, level: self.level }
    }

    /// In the order of reading.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_right_to_left(&self) -> bool {
        self.level.is_rtl()
    }

    /// Whether it is all in the built-in font.
    pub fn is_built_in(&self) -> bool {
        self.spans.iter().all(|span| span.font.id() == Font::text().id())
    }

    pub fn width(&self) -> f64 {
        self.clusters().iter().map(|cluster| cluster.width).sum()
    }

    /// Shapes it. They are in order from left to right.
    pub fn clusters(&self) -> Vec<Cluster> {
        let levels: Vec<_> = self.spans.iter().map(|span| span.level).collect();
        let (mut clusters, mut x) = (Vec::<Cluster>::new(), 0.0);
        for span in BidiInfo::reorder_visual(&levels).into_iter().map(|index| &self.spans[index]) {
            let (font, is_right_to_left) = (span.font, span.level.is_rtl());
            let script = Script::from_iso15924_tag(Tag::from_u32(span.script.as_iso15924_tag()));
            let shaped = font.shape(
                &self.text[span.bytes.clone()],
                script.unwrap_or(harfrust::script::UNKNOWN),
                if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight },
            );
            let (first, unit) = (clusters.len(), font.unit());
            for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
                let id = u16::try_from(info.glyph_id).unwrap_or_default();
                let [advance, right, up] = [place.x_advance, place.x_offset, place.y_offset]
                    .map(|it| f64::from(it) * unit);
                let width = if id == 0 && advance > 0.0 { MISSING_WIDTH } else { advance };
                let glyph = Glyph { id, at: Point::new(x + right, up) };
                let start = span.bytes.start + info.cluster as usize;
                match clusters[first..].last_mut() {
                    Some(last) if last.bytes.start == start => {
                        last.glyphs.push(glyph);
                        last.width += width;
                    }
                    _ => {
                        let (bytes, glyphs) = (start..span.bytes.end, [glyph].into());
                        clusters.push(Cluster { bytes, font, glyphs, width, is_right_to_left });
                    }
                }
                x += width;
            }
            // Each ends where the next to be read begins.
            for right in first + 1..clusters.len() {
                let (earlier, later) =
                    if is_right_to_left { (right, right - 1) } else { (right - 1, right) };
                let start = clusters[earlier].bytes.start;
                clusters[earlier].bytes.end = clusters[later].bytes.start.max(start);
            }
        }
        clusters
    }
}

/// `text` with a space for each character that is no letter, and that XML would refuse.
pub fn printable(text: &str) -> String {
    let is_refused = |it| matches!(it, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    text.replace(|it: char| it.is_control() || is_refused(it), " ")
}
