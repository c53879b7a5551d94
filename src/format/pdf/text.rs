//! A line of text as the operators of a PDF page.

use kurbo::{Affine, Point};

use super::content::{PLACES, matrix};
use super::fonts::{self, Encoded, EncodedGlyph, Fonts};
use crate::format::plan::drawing::Text;
use crate::format::text_buffer::{self, TextBuffer};

pub(super) fn write(out: &mut TextBuffer, text: &Text, fonts: &mut Fonts) {
    let clusters = text.line.clusters();
    let start = text.start(clusters.iter().map(|cluster| cluster.width).sum());
    // Bold letters are filled and stroked.
    out.push(if text.is_bold { "BT 2 Tr " } else { "BT 0 Tr " });
    matrix(out, Affine::translate(start.to_vec2()) * Affine::FLIP_Y).push("Tm\n");
    let (mut run, mut current_font) =
        (GlyphRun { out, size: text.size, x: 0.0, is_open: false }, None);
    for cluster in &clusters {
        let letters = &text.line.text()[cluster.bytes.clone()];
        let Encoded { font, glyphs, actual_text } = fonts.encode(cluster, letters);
        if current_font.replace(font) != Some(font) {
            run.end().push("/").push(&fonts::name(font)).push(" ");
            run.out.number(text.size, PLACES).push(" Tf\n");
        }
        // Readers take a mark's place for that of its letter, so marks go apart and say nothing.
        let placed = cluster.glyphs.iter().map(|it| it.at).zip(glyphs.iter().copied());
        let is_mark = |(_, glyph): &(Point, EncodedGlyph)| glyphs.len() > 1 && glyph.advance <= 0.0;
        run.span(placed.clone().filter(|it| !is_mark(it)), actual_text.as_deref());
        if placed.clone().any(|it| is_mark(&it)) {
            run.span(placed.filter(is_mark), Some(""));
        }
    }
    run.end().push("ET\n");
}

/// Shows glyphs with as few operators as it can. Places are in ems.
struct GlyphRun<'a> {
    out: &'a mut TextBuffer,
    size: f64,
    /// Where the next glyph goes, unless it is moved.
    x: f64,
    /// Whether it is in a string of codes, in the operand of `TJ`.
    is_open: bool,
}

impl GlyphRun<'_> {
    /// Glyphs that together say `actual_text`, if they don't by themselves.
    fn span(
        &mut self,
        glyphs: impl Iterator<Item = (Point, EncodedGlyph)>,
        actual_text: Option<&str>,
    ) {
        if let Some(letters) = actual_text {
            self.end().push("/Span << /ActualText <FEFF");
            letters.encode_utf16().for_each(|unit| self.hex(unit));
            self.out.push("> >> BDC\n");
        }
        for (at, glyph) in glyphs {
            if at.y == 0.0 {
                self.glyph(at.x, glyph);
                continue;
            }
            let rise = at.y * self.size;
            self.end().number(rise, PLACES).push(" Ts\n");
            self.glyph(at.x, glyph);
            self.end().push("0 Ts\n");
        }
        if actual_text.is_some() {
            self.end().push("EMC\n");
        }
    }

    fn glyph(&mut self, x: f64, EncodedGlyph { code, advance }: EncodedGlyph) {
        // A step back is in thousandths of an em.
        let back = text_buffer::scaled((self.x - x) * 1000.0, PLACES);
        if back != 0 {
            self.out.push(if self.is_open { ">" } else { "[" }).scaled(back, PLACES).push("<");
        } else if !self.is_open {
            self.out.push("[<");
        }
        self.hex(code);
        (self.x, self.is_open) = (x + advance, true);
    }

    fn hex(&mut self, code: u16) {
        for shift in [12, 8, 4, 0] {
            let digit = usize::from(code >> shift & 15);
            self.out.push(&"0123456789ABCDEF"[digit..digit + 1]);
        }
    }

    /// Shows the glyphs so far, so that another operator can follow.
    fn end(&mut self) -> &mut TextBuffer {
        self.out.push(if std::mem::take(&mut self.is_open) { ">] TJ\n" } else { "" })
    }
}
