//! What a game, its program, its saves' folder and the files in its bundle are called.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::file;
use crate::game::quest::data::Campaign;

/// Names that differ from each other on every system.
#[derive(Default)]
pub(super) struct Names(FxHashSet<String>);

impl Names {
    /// A new name that is like `stem`, with this `ending`.
    pub fn claim(&mut self, stem: &str, ending: &str) -> String {
        let stem = file::portable_stem(stem);
        let mut names = file::numbered(&stem).map(|stem| stem + ending);
        names.find(|name| self.0.insert(name.to_lowercase())).unwrap_or_default()
    }
}

/// The name of a dungeon's or a campaign's file without its ending, or the name of a folder.
pub(crate) fn stem_of(source: &Path) -> String {
    let stem = match source.file_stem() {
        _ if source.is_dir() => file::resolved(source).file_name().map(ToOwned::to_owned),
        Some(stem) if Campaign::is_named_by(source) => Path::new(stem).file_stem().map(Into::into),
        stem => stem.map(Into::into),
    };
    file::portable_stem(&stem.unwrap_or_default().to_string_lossy())
}

/// The start of the id of what is published from `source`.
pub(super) fn id_prefix(source: &Path) -> String {
    let slug = file::slug(&stem_of(source)).unwrap_or_else(|| "game".to_owned());
    file::portable_stem(&slug) + "-"
}

/// A number that tells `source` from other files of its name, and from which its path can't be read.
pub(super) fn origin_of(source: &Path) -> u32 {
    file::crc([file::resolved(source).as_os_str().as_encoded_bytes()])
}
