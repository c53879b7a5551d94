//! Keeping tiles' ids from one export to the next. A tileset's picture says what its tiles are, so
//! that the next export numbers them the same, and replaces it only if no other map would change.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize};

use super::atlas::Atlas;
use super::schema::TileDef;
use super::{LUA, TMJ, TMX};
use crate::file;

/// The keywords of the PNG text chunks that hold [`Atlas::signature`] and [`TileNumbers`].
const SIGNATURE: &str = "undercroft-tiles";
const NUMBERS: &str = "undercroft-tile-numbers";
const MAX_REMEMBERED_TILES: usize = 1 << 17;

/// The tiles whose numbers aren't fixed, by their numbers.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TileNumbers {
    /// Those of built-in kinds, where the tileset has only the ones in use.
    #[serde(deserialize_with = "tiles")]
    pub built_in: Vec<Option<TileDef>>,
    #[serde(deserialize_with = "tiles")]
    pub own: Vec<Option<TileDef>>,
}

fn tiles<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Option<TileDef>>, D::Error> {
    file::at_most(source, MAX_REMEMBERED_TILES, "tiles")
}

impl TileNumbers {
    /// Those of the latest tileset beside `map` that has one of these names, numbered or not.
    pub fn of_last_export(map: &Path, names: [&str; 2]) -> Self {
        let pictures = names.into_iter().flat_map(|name| {
            let paths = file::numbered(name).map(|name| map.with_file_name(name + ".png"));
            paths.take_while(|path| path.exists())
        });
        let found = pictures.filter_map(|path| {
            let text =
                chunks_of(&path)?.utf8_text.iter().find(|it| it.keyword == NUMBERS)?.get_text();
            Some((path.metadata().ok()?.modified().ok(), serde_json::from_str(&text.ok()?).ok()?))
        });
        found.max_by_key(|(time, _)| *time).map(|(_, numbers)| numbers).unwrap_or_default()
    }
}

impl Atlas {
    pub(super) fn add_text_chunks(&self, encoder: &mut png::Encoder<impl Write>) -> io::Result<()> {
        encoder.add_text_chunk(SIGNATURE.to_owned(), self.signature())?;
        if self.numbers != TileNumbers::default() {
            encoder.add_itxt_chunk(NUMBERS.to_owned(), serde_json::to_string(&self.numbers)?)?;
        }
        Ok(())
    }

    /// The number of its tiles, and a checksum of what they are.
    fn signature(&self) -> String {
        self.signature_of_first(self.tiles.len()).unwrap_or_default()
    }

    fn signature_of_first(&self, count: usize) -> Option<String> {
        let tiles = serde_json::to_vec(&(self.layout.pixels(), self.tiles.get(..count)?));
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

fn chunks_of(picture: &Path) -> Option<png::Info<'static>> {
    file::require_ordinary(picture).ok()?;
    let reader = png::Decoder::new(BufReader::new(File::open(picture).ok()?)).read_info().ok()?;
    Some(reader.info().clone())
}

fn signature_in(picture: &Path) -> Option<String> {
    let mut chunks = chunks_of(picture)?.uncompressed_latin1_text.into_iter();
    chunks.find(|chunk| chunk.keyword == SIGNATURE).map(|chunk| chunk.text)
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
