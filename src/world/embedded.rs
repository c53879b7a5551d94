//! A dungeon inside another file, such as a save: the lines of a native file that needs no pack.

use std::cell::RefCell;
use std::path::Path;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::catalog::Sources;
use crate::dungeon::Dungeon;
use crate::file::{AssetSource, FileError};

thread_local! {
    /// serde gives a field no context, so this is how it reaches the dungeons deep in a save.
    static ASSETS: RefCell<AssetSource> = RefCell::default();
}

/// Runs `read`, whose embedded dungeons find their pictures and levels in `assets`, not on the disk.
pub fn with_assets<T>(assets: &AssetSource, read: impl FnOnce() -> T) -> T {
    let before = ASSETS.replace(assets.clone());
    let result = read();
    ASSETS.set(before);
    result
}

pub(super) fn assets() -> AssetSource {
    ASSETS.with_borrow(AssetSource::clone)
}

pub fn lines_of(dungeon: &Dungeon) -> Vec<String> {
    self_contained(dungeon).to_text().lines().map(str::to_owned).collect()
}

pub fn dungeon_of(lines: &[String], path: &Path) -> Result<Dungeon, FileError> {
    let assets = assets();
    // Files in memory are named from their root, which the save is not in.
    let path = path.file_name().filter(|_| !assets.is_disk()).map_or(path, Path::new);
    Dungeon::from_text_in(&assets, &lines.join("\n"), path)
}

/// For `#[serde(with = "embedded")]`.
pub fn serialize<S: Serializer>(dungeon: &Dungeon, target: S) -> Result<S::Ok, S::Error> {
    lines_of(dungeon).serialize(target)
}

pub fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Dungeon, D::Error> {
    let lines = Vec::deserialize(source)?;
    dungeon_of(&lines, Path::new("level.ron")).map_err(|error| D::Error::custom(error.cause()))
}

/// `dungeon` with its name, and with the kinds of its packs as its own. Pictures stay in their
/// files, since no rule depends on them.
fn self_contained(dungeon: &Dungeon) -> Dungeon {
    let kinds = dungeon.catalog().added().iter().map(|entry| {
        let mut definition = entry.definition().clone();
        for image in definition.look.images_mut() {
            if let Ok(path) = dungeon.catalog().assets().locate(entry.folder(), image) {
                *image = path.to_string_lossy().into_owned();
            }
        }
        definition
    });
    let mut copy = dungeon.clone().without_comments();
    copy.set_name(dungeon.name());
    let mut tilesets = dungeon.catalog().tilesets().clone();
    for name in tilesets.paths_mut() {
        if let Ok(path) = dungeon.locate(name) {
            *name = path.to_string_lossy().into_owned();
        }
    }
    let sources = Sources { kinds: kinds.collect(), tilesets, ..Sources::default() };
    copy.set_catalog(dungeon.catalog().with_sources(sources));
    copy
}
