//! The font inside a PDF: only the letters used, with what each means, so that text can be found.

use std::collections::BTreeMap;
use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::stream;
use crate::format::plan::font::{self, FACE};

/// What pages call the font.
pub(super) const NAME: Name = Name(b"F");
/// Six capitals and a plus sign say that it is a subset.
const BASE_NAME: Name = Name(b"UNDRCR+Ubuntu-Light");
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Typeface {
    glyphs: GlyphRemapper,
    letters: BTreeMap<u16, char>,
}

impl Default for Typeface {
    fn default() -> Self {
        Self { glyphs: GlyphRemapper::new(), letters: BTreeMap::new() }
    }
}

impl Typeface {
    /// `text` as a page shows it: two bytes a letter.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let codes = text.chars().flat_map(|letter| {
            let letter = if font::has(letter) { letter } else { '?' };
            let code = self.glyphs.remap(FACE.glyph_index(letter).map_or(0, |glyph| glyph.0));
            self.letters.entry(code).or_insert(letter);
            code.to_be_bytes()
        });
        codes.collect()
    }

    /// Writes the font as the object `id`.
    pub fn embed(&self, pdf: &mut Pdf, id: Ref, ids: &mut Ref) -> io::Result<()> {
        let [inner, descriptor, file, meanings] = [(); 4].map(|()| ids.bump());
        (pdf.type0_font(id).base_font(BASE_NAME))
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(inner)
            .to_unicode(meanings);

        let mut glyphs = pdf.cid_font(inner);
        glyphs.subtype(CidFontType::Type2).base_font(BASE_NAME).system_info(IDENTITY);
        glyphs.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
        let (mut widths, mut map) = (glyphs.widths(), UnicodeCmap::new(Name(b"Custom"), IDENTITY));
        for (&code, &letter) in &self.letters {
            widths.same(code, code, (font::advance(letter) * 1000.0).round() as f32);
            map.pair(code, letter);
        }
        widths.finish();
        glyphs.finish();

        let scaled = |units: i16| f32::from(units) * 1000.0 / f32::from(FACE.units_per_em());
        let all = FACE.global_bounding_box();
        let [left, bottom, right, top] = [all.x_min, all.y_min, all.x_max, all.y_max].map(scaled);
        (pdf.font_descriptor(descriptor).name(BASE_NAME))
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(scaled(FACE.ascender()))
            .descent(scaled(FACE.descender()))
            .cap_height(scaled(FACE.capital_height().unwrap_or(FACE.ascender())))
            .stem_v(60.0)
            .font_file2(file);
        let subset = subsetter::subset(font::FILE, 0, &self.glyphs).map_err(io::Error::other)?;
        stream(pdf, file, &subset)?;
        stream(pdf, meanings, map.finish().as_slice())
    }
}
