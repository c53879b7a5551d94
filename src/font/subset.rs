//! A font as a file of its own, with no more in it than some letters need.

use std::collections::{BTreeMap, BTreeSet};

use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};
use subsetter::GlyphRemapper;
use unicode_script::{Script, UnicodeScript};

use super::{Font, WEIGHT};

/// The flag of a font whose licence forbids embedding a part of it.
const NO_SUBSETTING: u16 = 0x100;

impl Font {
    /// A font's file that draws `letters` as this font does. Letters that join or change places
    /// need the tables that say how, and so the whole font.
    pub fn file_for(&self, letters: &BTreeSet<char>) -> Vec<u8> {
        let own = &self.tables;
        let may_subset = own.os2().map_or(true, |os2| os2.fs_type() & NO_SUBSETTING == 0);
        let subset = may_subset && letters.iter().all(|&letter| stands_alone(letter));
        let subset = subset.then(|| self.subset(letters)).flatten();
        subset.unwrap_or_else(|| file_of(own, &tables_of(own)))
    }

    fn subset(&self, letters: &BTreeSet<char>) -> Option<Vec<u8>> {
        let (charmap, mut glyphs) = (self.tables.charmap(), GlyphRemapper::new());
        let mapped = Vec::from_iter(letters.iter().filter_map(|&letter| {
            Some((letter, glyphs.remap(charmap.map(letter)?.to_u32().try_into().ok()?)))
        }));
        let weight = [(subsetter::Tag::new(b"wght"), f32::from(WEIGHT))];
        let subset = subsetter::subset_with_variations(self.file, self.index, &weight, &glyphs);
        let (subset, cmap) = (subset.ok()?, character_map(&mapped));
        // That subset is for PDFs, and lacks these two tables.
        let subset = FontRef::new(&subset).ok()?;
        let (mut tables, metrics) = (tables_of(&subset), Tag::new(b"OS/2"));
        tables.insert(Tag::new(b"cmap"), &cmap);
        tables.extend(self.tables.table_data(metrics).map(|data| (metrics, data.as_bytes())));
        Some(file_of(&subset, &tables))
    }
}

/// Whether `letter` has one glyph, whatever stands beside it.
fn stands_alone(letter: char) -> bool {
    use Script::*;
    matches!(letter.script(), Common | Inherited | Unknown | Latin | Greek | Cyrillic)
        || matches!(letter.script(), Armenian | Georgian | Ethiopic | Cherokee | Runic | Yi)
        || matches!(letter.script(), Han | Hiragana | Katakana | Bopomofo | Hangul)
}

fn tables_of<'a>(font: &FontRef<'a>) -> BTreeMap<Tag, &'a [u8]> {
    let tags = font.table_directory().table_records().iter().map(|record| record.tag());
    tags.filter_map(|tag| Some((tag, font.table_data(tag)?.as_bytes()))).collect()
}

/// A `cmap` table of format 12, for letters in rising order.
fn character_map(glyphs: &[(char, u16)]) -> Vec<u8> {
    let count = glyphs.len() as u32;
    // One subtable, for Windows and all of Unicode, 12 bytes in; then that subtable's header.
    let header = [1, 3 << 16 | 10, 12, 12 << 16, 16 + 12 * count, 0, count];
    let groups = glyphs.iter().flat_map(|&(it, glyph)| [it.into(), it.into(), glyph.into()]);
    header.into_iter().chain(groups).flat_map(u32::to_be_bytes).collect()
}

/// An OpenType file with these tables, whose outlines are of the sort that `like` has.
fn file_of(like: &FontRef, tables: &BTreeMap<Tag, &[u8]>) -> Vec<u8> {
    let count = tables.len().min(0xfff) as u16;
    let levels = count.max(1).ilog2() as u16;
    let mut file = like.table_directory().sfnt_version().to_be_bytes().to_vec();
    let search = [count, 16 << levels, levels, (16 * count).saturating_sub(16 << levels)];
    file.extend(search.into_iter().flat_map(u16::to_be_bytes));
    let (start, mut data) = (file.len() + 16 * usize::from(count), Vec::new());
    for (tag, table) in tables.iter().take(count.into()) {
        let checksum = skrifa::raw::tables::compute_checksum(table);
        let place = [checksum, (start + data.len()) as u32, table.len() as u32];
        file.extend(
            tag.into_bytes().into_iter().chain(place.into_iter().flat_map(u32::to_be_bytes)),
        );
        data.extend_from_slice(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [file, data].concat()
}
