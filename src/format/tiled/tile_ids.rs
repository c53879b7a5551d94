//! Whether a new tileset can replace an earlier export's. Other maps may use that one, such as
//! a copy of the earlier map, and their tiles must keep their meaning.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use super::atlas::Atlas;
use super::{LUA, TMJ, TMX};
use crate::file;

/// The keyword of the PNG text chunk which holds [`Atlas::signature`].
pub const KEYWORD: &str = "undercroft-tiles";

impl Atlas {
    /// The number of its tiles, and a checksum of what they are.
    pub fn signature(&self) -> String {
        self.signature_of_first(self.tile_list.tiles().len()).unwrap_or_default()
    }

    fn signature_of_first(&self, count: usize) -> Option<String> {
        let tiles =
            serde_json::to_vec(&(self.layout.pixels(), self.tile_list.tiles().get(..count)?));
        Some(format!("{count} {:08x}", file::crc([&*tiles.ok()?])))
    }

    /// Whether writing it as the tileset `name` would change another map than the one at `map`.
    pub fn would_change_other_maps(&self, name: &str, map: &Path) -> bool {
        let Some(earlier) = signature_in(&map.with_file_name(format!("{name}.png"))) else {
            return false;
        };
        let count = earlier.split(' ').next().and_then(|count| count.parse().ok());
        let keeps_ids = count.and_then(|count| self.signature_of_first(count)) == Some(earlier);
        !keeps_ids && is_used_by_another(name, map)
    }
}

fn signature_in(picture: &Path) -> Option<String> {
    file::require_ordinary(picture).ok()?;
    let reader = png::Decoder::new(BufReader::new(File::open(picture).ok()?)).read_info().ok()?;
    let mut chunks = reader.info().uncompressed_latin1_text.iter();
    chunks.find(|chunk| chunk.keyword == KEYWORD).map(|chunk| chunk.text.clone())
}

fn is_used_by_another(name: &str, map: &Path) -> bool {
    // The rest of the name may be written with escapes.
    let plain = name.rsplit(|it: char| !it.is_ascii_alphanumeric() && !"-_. ".contains(it)).next();
    let quote = if plain == Some(name) { "\"" } else { "" };
    let mentions =
        ["png", "tsx", "tsj"].map(|it| format!("{quote}{}.{it}\"", plain.unwrap_or(name)));
    let entries = fs::read_dir(file::containing(map)).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).any(|other| {
        [&TMX, &TMJ, &LUA].iter().any(|format| format.has_extension_of(&other))
            && other.file_name() != map.file_name()
            && other.is_file()
            && file::read_text(&other).is_ok_and(|text| mentions.iter().any(|it| text.contains(it)))
    })
}
