//! Cuts a paragraph into spans that each have one font, one script and one direction.

use std::ops::Range;

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::{Font, Region, installed_with};

#[derive(Clone)]
pub(super) struct Span {
    pub bytes: Range<usize>,
    pub font: &'static Font,
    pub script: Script,
    pub level: Level,
}

/// The spans of `text` in the order of reading, and the direction of the whole.
pub(super) fn of(text: &str) -> (Vec<Span>, Level) {
    if text.is_ascii() {
        let (font, level) = (Font::text(), Level::ltr());
        return (vec![Span { bytes: 0..text.len(), font, script: Script::Latin, level }], level);
    }
    let (bidi, region) = (ParagraphBidiInfo::new(text, None), Region::of_text(text));
    let mut spans: Vec<Span> = Vec::new();
    for (bytes, script) in by_script(text) {
        let run = &text[bytes.clone()];
        // Where the built-in font lacks some of a script's letters, as it does Vietnamese ones,
        // the font that has them sets the others too.
        let lacking = run.chars().find(|&it| it.script() == script && !Font::text().has(it));
        let usual = lacking.and_then(|it| installed_with(it, region)).unwrap_or(Font::text());
        for (offset, grapheme) in run.grapheme_indices(true) {
            let start = bytes.start + offset;
            let (bytes, level) = (start..start + grapheme.len(), bidi.levels[start]);
            let font = font_for(grapheme, usual, region);
            match spans.last_mut() {
                Some(last)
                    if (last.font.id(), last.script, last.level) == (font.id(), script, level) =>
                {
                    last.bytes.end = bytes.end;
                }
                _ => spans.push(Span { bytes, font, script, level }),
            }
        }
    }
    (spans, bidi.paragraph_level)
}

/// Spaces, digits and punctuation go with the script before them.
fn by_script(text: &str) -> Vec<(Range<usize>, Script)> {
    let is_shared = |script| matches!(script, Script::Common | Script::Inherited | Script::Unknown);
    let mut runs: Vec<(Range<usize>, Script)> = Vec::new();
    for (start, grapheme) in text.grapheme_indices(true) {
        let script = grapheme.chars().next().map_or(Script::Common, |letter| letter.script());
        let end = start + grapheme.len();
        match runs.last_mut() {
            Some((bytes, own)) if is_shared(script) || *own == script => bytes.end = end,
            _ => runs.push((start..end, if is_shared(script) { Script::Latin } else { script })),
        }
    }
    runs
}

/// The first font that has all of `grapheme`, or else one that has the letter under its marks.
fn font_for(grapheme: &str, usual: &'static Font, region: Option<Region>) -> &'static Font {
    let letters = || grapheme.chars().filter(|&letter| !is_invisible(letter));
    let fonts = || {
        let installed = letters().filter_map(move |letter| installed_with(letter, region));
        [usual, Font::text(), Font::emoji()].into_iter().chain(installed)
    };
    (fonts().find(|font| letters().all(|letter| font.has(letter))))
        .or_else(|| fonts().find(|font| letters().take(1).all(|letter| font.has(letter))))
        .unwrap_or(Font::text())
}

/// Whether `letter` is drawn, and no built-in font has it.
pub fn needs_fallback(letter: char) -> bool {
    let is_built_in = Font::text().has(letter) || Font::emoji().has(letter);
    !is_built_in && !letter.is_control() && !is_invisible(letter)
}

/// Joiners, marks of direction and variation selectors, which need no glyph.
fn is_invisible(letter: char) -> bool {
    use BidiClass::{BN, FSI, LRE, LRI, LRO, PDF, PDI, RLE, RLI, RLO};
    matches!(bidi_class(letter), BN | FSI | LRE | LRI | LRO | PDF | PDI | RLE | RLI | RLO)
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{fe00}'..='\u{fe0f}')
}
