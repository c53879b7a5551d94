//! The fonts inside a PDF: only the glyphs used, with what each means, so that text can be found.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use subsetter::{GlyphRemapper, Tag};

use super::objects::{ObjectWriter, deflated};
use crate::font::{Cluster, Font, WEIGHT};
use crate::format::Warning;
use crate::words;

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// The most letters that a warning names.
const MAX_NAMED: usize = 8;

#[derive(Default)]
pub(super) struct Fonts {
    subsets: Vec<Subset>,
    /// The letters that no font has.
    missing: BTreeSet<char>,
}

struct Subset {
    font: &'static Font,
    glyphs: GlyphRemapper,
    /// The letters that a glyph stands for, by its code.
    to_letters: BTreeMap<u16, String>,
    /// Each glyph so far, by its id in the whole font.
    encoded: FxHashMap<u16, EncodedGlyph>,
}

#[derive(Clone, Copy)]
pub(super) struct EncodedGlyph {
    pub code: u16,
    /// In ems.
    pub advance: f64,
}

/// A cluster as a page shows it.
pub(super) struct Encoded {
    /// The number of its font.
    pub font: usize,
    pub glyphs: SmallVec<[EncodedGlyph; 2]>,
    /// What it says, where a reader could not tell that from the codes.
    pub actual_text: Option<String>,
}

/// What pages call the font of this number.
pub(super) fn name(number: usize) -> String {
    format!("F{number}")
}

impl Fonts {
    pub fn encode(&mut self, cluster: &Cluster, letters: &str) -> Encoded {
        let known = self.subsets.iter().position(|subset| subset.font.id() == cluster.font.id());
        let font = known.unwrap_or(self.subsets.len());
        if known.is_none() {
            let (glyphs, (to_letters, encoded)) = (GlyphRemapper::new(), Default::default());
            self.subsets.push(Subset { font: cluster.font, glyphs, to_letters, encoded });
        }
        let Subset { glyphs, to_letters, encoded, .. } = &mut self.subsets[font];
        let glyphs = SmallVec::from_iter(cluster.glyphs.iter().map(|glyph| {
            *encoded.entry(glyph.id).or_insert_with(|| EncodedGlyph {
                code: glyphs.remap(glyph.id),
                advance: cluster.font.advance(glyph.id),
            })
        }));
        if glyphs.iter().any(|glyph: &EncodedGlyph| glyph.code == 0) {
            self.missing.extend(letters.chars().find(|&letter| !cluster.font.has(letter)));
        }
        let is_plain = match glyphs[..] {
            [EncodedGlyph { code: code @ 1.., .. }] => {
                to_letters.entry(code).or_insert_with(|| letters.into()) == letters
            }
            _ => false,
        };
        // Readers turn right-to-left text round letter by letter, also inside a ligature.
        let actual_text = match cluster.is_right_to_left && letters.chars().count() > 1 {
            true => Some(letters.chars().rev().collect()),
            false => (!is_plain).then(|| letters.to_owned()),
        };
        Encoded { font, glyphs, actual_text }
    }

    /// Writes every font, and their list as the object `id`.
    pub fn embed(&self, pdf: &mut ObjectWriter, id: Ref) -> io::Result<()> {
        let fonts = self.subsets.iter().map(|subset| subset.embed(pdf));
        let fonts = fonts.collect::<io::Result<Vec<_>>>()?;
        pdf.dictionary(id, fonts.into_iter().enumerate().map(|(nth, font)| (name(nth), font)))
    }

    pub fn warning(&self) -> Option<Warning> {
        let named = self.missing.iter().map(|&it| format!("{it} (U+{:04X})", u32::from(it)));
        let letters = words::listed_up_to(named, MAX_NAMED);
        let rest = format!("that no installed font has: {letters}");
        Warning::counted("printed a box for", self.missing.len(), "letter", &rest)
    }
}

impl Subset {
    fn embed(&self, pdf: &mut ObjectWriter) -> io::Result<Ref> {
        let Self { font, glyphs, to_letters, .. } = self;
        let weight = [(Tag::new(b"wght"), f32::from(WEIGHT))];
        let subset = subsetter::subset_with_variations(font.file, font.index, &weight, glyphs)
            .map_err(|cause| {
                io::Error::other(format!("the font {} can't be embedded: {cause}", font.name))
            })?;
        let is_cff = subset.starts_with(b"OTTO");
        // Six capitals and a plus sign say that it is a subset.
        let base_name = format!("UNDRCR+{}", font.name);
        let base_name = Name(base_name.as_bytes());
        let [id, inner, descriptor, file, to_unicode] = [(); 5].map(|()| pdf.new_id());
        pdf.object(id, |chunk| {
            (chunk.type0_font(id).base_font(base_name))
                .encoding_predefined(Name(b"Identity-H"))
                .descendant_font(inner)
                .to_unicode(to_unicode);
        })?;

        pdf.object(inner, |chunk| {
            let mut entry = chunk.cid_font(inner);
            entry.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
            entry.base_font(base_name).system_info(IDENTITY).font_descriptor(descriptor);
            if !is_cff {
                entry.cid_to_gid_map_predefined(Name(b"Identity"));
            }
            let widths = glyphs.remapped_gids().map(|glyph| (font.advance(glyph) * 1000.0) as f32);
            entry.widths().consecutive(0, widths);
        })?;

        let metrics = font.metrics();
        let all = metrics.bounds.unwrap_or_default().scale(1000.0);
        pdf.object(descriptor, |chunk| {
            let mut entry = chunk.font_descriptor(descriptor);
            (entry.name(base_name).flags(FontFlags::SYMBOLIC))
                .bbox(Rect::new(all.x_min, all.y_min, all.x_max, all.y_max))
                .italic_angle(0.0)
                .ascent(metrics.ascent * 1000.0)
                .descent(metrics.descent * 1000.0)
                .cap_height(metrics.cap_height.unwrap_or(metrics.ascent) * 1000.0)
                .stem_v(60.0);
            if is_cff {
                entry.font_file3(file)
            } else {
                entry.font_file2(file)
            };
        })?;

        let packed = deflated(&subset)?;
        pdf.object(file, |chunk| {
            let mut entry = chunk.stream(file, &packed);
            entry.filter(Filter::FlateDecode);
            if is_cff {
                entry.pair(Name(b"Subtype"), Name(b"OpenType"));
            }
        })?;

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, letters) in to_letters {
            map.pair_with_multiple(code, letters.chars());
        }
        let packed = deflated(map.finish().as_slice())?;
        pdf.object(to_unicode, |chunk| {
            _ = chunk.stream(to_unicode, &packed).filter(Filter::FlateDecode)
        })?;
        Ok(id)
    }
}
