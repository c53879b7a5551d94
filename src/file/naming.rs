//! Names for the files that the program makes.

use std::path::{Path, PathBuf};

/// The letters and digits of `name` in lower case, with hyphens between its words, if it has any.
pub(crate) fn slug(name: &str) -> Option<String> {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-").to_lowercase())
}

/// `stem`, then `stem-2`, `stem-3` and so on without end.
pub(crate) fn numbered(stem: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number| if number == 1 { stem.to_owned() } else { format!("{stem}-{number}") })
}

/// A path in `folder` at which there is nothing yet, named after `stem`.
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = numbered(stem).map(|name| folder.join(format!("{name}.{extension}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
