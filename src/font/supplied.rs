//! Fonts that come with a published game, for where none is installed.

use std::sync::{Mutex, PoisonError};

use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::Font;

static FONTS: Mutex<Vec<&'static Font>> = Mutex::new(Vec::new());

/// Makes the fonts in these files the first to be tried for a letter that the built-in ones lack.
/// A file that is no font is passed over.
pub fn add_fallbacks(files: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let fonts = files.into_iter().filter_map(|file| {
        let tables = FontRef::new(file.as_ref()).ok()?;
        let name = tables.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
        let name = name.map(|it| it.to_string()).unwrap_or_default();
        Some(&*Box::leak(Box::new(Font::new(&name, file.as_ref().to_vec().leak(), 0)?)))
    });
    FONTS.lock().unwrap_or_else(PoisonError::into_inner).extend(fonts);
}

/// The first of them that has `letter`.
pub(super) fn with(letter: char) -> Option<&'static Font> {
    FONTS.lock().unwrap_or_else(PoisonError::into_inner).iter().copied().find(|it| it.has(letter))
}
