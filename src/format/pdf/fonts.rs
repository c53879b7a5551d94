//! The fonts inside a PDF: only the glyphs used, with what each means, so that text can be found.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::{GlyphRemapper, Tag};

use super::{deflated, stream};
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
}

/// A cluster as a page shows it.
pub(super) struct Encoded {
    /// The number of its font.
    pub font: usize,
    /// One for each glyph.
    pub codes: Vec<u16>,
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
            let (glyphs, to_letters) = (GlyphRemapper::new(), BTreeMap::new());
            self.subsets.push(Subset { font: cluster.font, glyphs, to_letters });
        }
        let Subset { glyphs, to_letters, .. } = &mut self.subsets[font];
        let codes: Vec<_> = cluster.glyphs.iter().map(|glyph| glyphs.remap(glyph.id)).collect();
        if codes.contains(&0) {
            self.missing.extend(letters.chars().find(|&letter| !cluster.font.has(letter)));
        }
        let is_plain = match codes[..] {
            [code @ 1..=u16::MAX] => {
                to_letters.entry(code).or_insert_with(|| letters.into()) == letters
            }
            _ => false,
        };
        // Readers turn right-to-left text round letter by letter, also inside a ligature.
        let actual_text = match cluster.is_right_to_left && letters.chars().count() > 1 {
            true => Some(letters.chars().rev().collect()),
            false => (!is_plain).then(|| letters.to_owned()),
        };
        Encoded { font, codes, actual_text }
    }

    /// Writes every font, and their list as the object `id`.
    pub fn embed(&self, pdf: &mut Pdf, id: Ref, ids: &mut Ref) -> io::Result<()> {
        let fonts = self.subsets.iter().map(|subset| subset.embed(pdf, ids));
        let fonts = fonts.collect::<io::Result<Vec<_>>>()?;
        let mut list = pdf.indirect(id).dict();
        for (number, font) in fonts.into_iter().enumerate() {
            list.pair(Name(name(number).as_bytes()), font);
        }
        Ok(())
    }

    pub fn warning(&self) -> Option<Warning> {
        let named = self.missing.iter().take(MAX_NAMED);
        let named = named.map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)));
        let more = self.missing.len().saturating_sub(MAX_NAMED);
        let letters = words::listed(named.chain((more > 0).then(|| format!("{more} more"))), "and");
        let rest = format!("that no installed font has: {letters}");
        Warning::counted("printed a box for", self.missing.len(), "letter", &rest)
    }
}

impl Subset {
    fn embed(&self, pdf: &mut Pdf, ids: &mut Ref) -> io::Result<Ref> {
        let Self { font, glyphs, to_letters } = self;
        let weight = [(Tag::new(b"wght"), f32::from(WEIGHT))];
        let subset = subsetter::subset_with_variations(font.file, font.index, &weight, glyphs)
            .map_err(|cause| {
                io::Error::other(format!("the font {} can't be embedded: {cause}", font.name))
            })?;
        let is_cff = subset.starts_with(b"OTTO");
        // Six capitals and a plus sign say that it is a subset.
        let base_name = format!("UNDRCR+{}", font.name);
        let base_name = Name(base_name.as_bytes());
        let [id, inner, descriptor, file, to_unicode] = [(); 5].map(|()| ids.bump());
        (pdf.type0_font(id).base_font(base_name))
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(inner)
            .to_unicode(to_unicode);

        let mut entry = pdf.cid_font(inner);
        entry.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        entry.base_font(base_name).system_info(IDENTITY).font_descriptor(descriptor);
        if !is_cff {
            entry.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let widths = glyphs.remapped_gids().map(|glyph| (font.advance(glyph) * 1000.0) as f32);
        entry.widths().consecutive(0, widths);
        entry.finish();

        let metrics = font.metrics();
        let all = metrics.bounds.unwrap_or_default().scale(1000.0);
        let mut entry = pdf.font_descriptor(descriptor);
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
        entry.finish();

        let packed = deflated(&subset)?;
        let mut entry = pdf.stream(file, &packed);
        entry.filter(Filter::FlateDecode);
        if is_cff {
            entry.pair(Name(b"Subtype"), Name(b"OpenType"));
        }
        entry.finish();

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, letters) in to_letters {
            map.pair_with_multiple(code, letters.chars());
        }
        stream(pdf, to_unicode, map.finish().as_slice())?;
        Ok(id)
    }
}
