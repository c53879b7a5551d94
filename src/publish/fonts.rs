//! The fonts for a game's text, for a browser, which gives the player none.

use std::collections::BTreeSet;
use std::path::Path;

use super::Warning;
use crate::font::{self, Font, Region};

/// The files of the fonts that `text` needs beyond the built-in ones. Warnings are about `source`.
pub(super) fn for_text(text: &str, source: &Path, warnings: &mut Vec<Warning>) -> Vec<Vec<u8>> {
    let letters = text.chars().filter(|letter| !letter.is_ascii());
    let letters = BTreeSet::from_iter(letters).into_iter().filter(|&it| font::needs_fallback(it));
    let (region, mut missing) = (Region::of_text(text), Vec::new());
    let mut fonts: Vec<(&Font, BTreeSet<char>)> = Vec::new();
    for letter in letters {
        let known = fonts.iter().position(|(font, _)| font.has(letter));
        let Some(index) = known.or_else(|| {
            fonts.push((font::installed_with(letter, region)?, BTreeSet::new()));
            Some(fonts.len() - 1)
        }) else {
            missing.push(letter);
            continue;
        };
        // Screens change the case of names.
        fonts[index].1.extend(letter.to_lowercase().chain(letter.to_uppercase()).chain([letter]));
    }
    let files = Vec::from_iter(fonts.iter().map(|(font, letters)| {
        let file = font.file_for(letters);
        let (name, kilobytes) = (&font.name, file.len().div_ceil(1000));
        let text = format_args!(
            "its text needs the font {name}, of which {kilobytes} kB are in the game; make sure \
             that the font's licence lets you pass it on"
        );
        warnings.push(Warning::new(source, text));
        file
    }));
    let missing = missing.into_iter().map(|it| format!("{it} (U+{:04X})", u32::from(it)));
    let lead = "a browser will show boxes, since no installed font that may be passed on has";
    warnings.extend(Warning::listing(source, lead, missing));
    files
}
