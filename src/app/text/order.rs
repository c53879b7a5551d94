//! Puts right-to-left text in order. egui shapes each Hebrew or Arabic word rightly, but sets the
//! words from left to right, and adds empty glyphs that throw its cursor out.

use std::sync::Arc;

use egui::epaint::text::{Glyph, PlacedRow, Row};
use egui::{Align, Galley};
use unicode_bidi::{BidiDataSource, BidiInfo, HardcodedBidiData, Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

/// The most letters that one glyph is taken to stand for.
const LONGEST_LIGATURE: usize = 4;
/// Those of a glyph in a row's mesh.
const CORNERS: usize = 4;

pub(super) fn is_needed(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(is_of_right_to_left_script)
}

/// Unicode keeps these blocks for such scripts, with their digits and punctuation.
fn is_of_right_to_left_script(letter: char) -> bool {
    matches!(u32::from(letter), 0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc)
        || matches!(u32::from(letter), 0x10800..=0x10fff | 0x1e800..=0x1efff)
}

/// Moves the glyphs to where they belong. Afterwards a row lists one for each character, in the
/// order of reading, from where the cursor stands before it to where it stands after it.
pub(super) fn apply(galley: &mut Galley) {
    let (job, pixel) = (galley.job.clone(), 1.0 / galley.pixels_per_point);
    let texts = job.text.split(|letter| letter == '\n' && job.break_on_newline);
    let is_ragged = job.halign == Align::LEFT && galley.rows.len() > 1;
    for (text, rows) in texts.zip(galley.rows.split_inclusive_mut(|row| row.ends_with_newline)) {
        if !is_needed(text) {
            continue;
        }
        let mut paragraph = Paragraph { bidi: ParagraphBidiInfo::new(text, None), done: 0 };
        let count = rows.len();
        for (index, PlacedRow { pos, row, .. }) in rows.iter_mut().enumerate() {
            if is_ragged && paragraph.bidi.paragraph_level.is_rtl() {
                pos.x = ((galley.rect.right() - row.size.x) / pixel).floor() * pixel;
            }
            paragraph.arrange(Arc::make_mut(row), pixel, index + 1 == count);
            galley.mesh_bounds |= row.visuals.mesh_bounds.translate(pos.to_vec2());
        }
    }
}

struct Paragraph<'a> {
    bidi: ParagraphBidiInfo<'a>,
    /// How many of its bytes are in the rows so far.
    done: usize,
}

/// A glyph that takes room, and the marks on it.
struct Cluster {
    glyph: Glyph,
    marks: Vec<Glyph>,
    width: f32,
}

impl Paragraph<'_> {
    fn arrange(&mut self, row: &mut Row, pixel: f32, is_last: bool) {
        let clusters = clusters(&row.glyphs, pixel);
        let Some(left) = clusters.iter().map(|it| it.glyph.pos.x).reduce(f32::min) else { return };
        let (text, row_start) = (self.bidi.text, self.done);
        let starts: Vec<_> = clusters.iter().map(|it| self.find(it.glyph.chr)).collect();
        self.done = if is_last { text.len() } else { self.done };
        let levels = self.levels(&clusters, &starts);
        let (mut lefts, mut x) = (vec![0.0; clusters.len()], left);
        for index in BidiInfo::reorder_visual(&levels) {
            lefts[index] = x;
            x += clusters[index].width;
        }

        let (mut vertices, first_vertex) = (Vec::new(), row.visuals.glyph_vertex_range.start);
        let mut letters = text[row_start..self.done].char_indices().peekable();
        let (mut glyphs, mut cursor) = (Vec::new(), None);
        for (index, cluster) in clusters.iter().enumerate() {
            let (left, width, is_rtl) = (lefts[index], cluster.width, levels[index].is_rtl());
            let (before, after) = if is_rtl { (left + width, left) } else { (left, left + width) };
            let next_start = starts[index + 1..].iter().flatten().next().unwrap_or(&self.done);
            let mut from = before;
            while let Some((_, letter)) = letters.next_if(|(at, _)| row_start + at < *next_start) {
                let mut glyph = cluster.glyph;
                (glyph.chr, glyph.pos.x, glyph.advance_width) = (letter, from, after - from);
                glyph.first_vertex = (first_vertex + vertices.len()) as u32;
                glyphs.push(glyph);
                from = after;
            }
            cursor = Some(after);

            let drawn = [&cluster.glyph].into_iter().chain(&cluster.marks);
            for glyph in drawn.filter(|glyph| !glyph.uv_rect.is_nothing()) {
                let corners = row.visuals.mesh.vertices.iter().skip(glyph.first_vertex as usize);
                vertices.extend(corners.take(CORNERS).copied().map(|mut corner| {
                    let inside = corner.pos.x - cluster.glyph.pos.x;
                    let is_mirrored = is_rtl && is_bracket(glyph.chr);
                    corner.pos.x = left + if is_mirrored { width - inside } else { inside };
                    corner
                }));
            }
        }
        let old = row.visuals.mesh.vertices.iter_mut().skip(first_vertex);
        old.zip(vertices).for_each(|(old, new)| *old = new);
        row.visuals.mesh_bounds = row.visuals.mesh.calc_bounds();
        row.glyphs = glyphs;
        // This is where egui puts the cursor at the end of a row.
        row.size.x = cursor.unwrap_or(row.size.x);
    }

    /// Moves past the next `letter`, and gives its place. It may come after the rest of a ligature.
    fn find(&mut self, letter: char) -> Option<usize> {
        let reach = if letter == ' ' { usize::MAX } else { LONGEST_LIGATURE };
        let mut ahead = self.bidi.text[self.done..].grapheme_indices(true).take(reach);
        let (offset, grapheme) = ahead.find(|(_, grapheme)| grapheme.starts_with(letter))?;
        let start = self.done + offset;
        self.done = start + grapheme.len();
        Some(start)
    }

    fn levels(&self, clusters: &[Cluster], starts: &[Option<usize>]) -> Vec<Level> {
        let (whole, spaces) = (self.bidi.paragraph_level, clusters.iter().rev());
        let inked = clusters.len() - spaces.take_while(|it| it.glyph.chr.is_whitespace()).count();
        let levels =
            clusters.iter().zip(starts).enumerate().map(|(index, (cluster, start))| match start {
                Some(start) if index < inked => self.bidi.levels[*start],
                None if is_of_right_to_left_script(cluster.glyph.chr) => Level::rtl(),
                _ => whole,
            });
        levels.collect()
    }
}

/// The clusters of a row as egui left it, in the order of reading.
fn clusters(glyphs: &[Glyph], pixel: f32) -> Vec<Cluster> {
    let mut next_left = None;
    let shown = glyphs.iter().filter(|it| it.advance_width > 0.0 || !it.uv_rect.is_nothing());
    let measured = shown.rev().map(|&glyph| {
        // Glyphs stand on whole pixels, and stay sharp if they move by whole pixels.
        let own = (glyph.advance_width / pixel).round() * pixel;
        let next = if glyph.advance_width > 0.0 { next_left.replace(glyph.pos.x) } else { None };
        Cluster { glyph, marks: Vec::new(), width: next.map_or(own, |next| next - glyph.pos.x) }
    });
    let mut all: Vec<_> = measured.collect();
    all.reverse();
    let is_one_word = |a: &Cluster, b: &Cluster| {
        [a, b].iter().all(|it| is_of_right_to_left_script(it.glyph.chr))
            && a.glyph.font_face_height == b.glyph.font_face_height
    };
    all.chunk_by_mut(is_one_word).for_each(<[Cluster]>::reverse);

    let mut clusters: Vec<Cluster> = Vec::new();
    for cluster in all {
        match clusters.last_mut() {
            Some(last) if cluster.glyph.advance_width <= 0.0 => last.marks.push(cluster.glyph),
            _ => clusters.push(cluster),
        }
    }
    clusters
}

fn is_bracket(letter: char) -> bool {
    "<>«»‹›".contains(letter) || HardcodedBidiData.bidi_matched_opening_bracket(letter).is_some()
}
