//! Keeping tiles' ids from one export to the next. A tileset's picture says what its tiles are, so
//! that the next export numbers them the same, and replaces it only if no other map would change.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize};

use super::atlas::{Atlas, AtlasTile};
use super::schema::TileDef;
use super::{LUA, TMJ, TMX};
use crate::file;

/// The keywords of the PNG text chunks that hold [`Atlas::signature`] and [`TileNumbers`].
const SIGNATURE: &str = "undercroft-tiles";
const NUMBERS: &str = "undercroft-tile-numbers";
const MAX_REMEMBERED_TILES: usize = 1 << 17;

/// The tiles whose numbers aren't fixed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TileNumbers {
    /// Those of the first tileset, unless that has every built-in tile.
    #[serde(deserialize_with = "tiles")]
    built_in: Vec<Option<NumberedTile>>,
    #[serde(deserialize_with = "tiles")]
    own: Vec<Option<NumberedTile>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct NumberedTile {
    #[serde(flatten)]
    tile: TileDef,
    /// A level that has it, if it isn't built in: another may have another kind of that name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    level: String,
}

fn tiles<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Option<NumberedTile>>, D::Error> {
    file::at_most(source, MAX_REMEMBERED_TILES, "tiles")
}

/// The tiles of an earlier tileset, by their numbers.
#[derive(Clone, Copy)]
pub struct EarlierTiles<'a>(&'a [Option<NumberedTile>]);

/// A tile that a tileset is to have.
pub struct WantedTile {
    pub shared: AtlasTile,
    pub users: Vec<TileUser>,
}

pub struct TileUser {
    /// Its place among the levels of the export.
    pub level: usize,
    /// The tile's number in that level's own lists.
    pub number: u32,
}

pub struct Numbering {
    /// That of each tile that was asked for.
    pub numbers: Vec<usize>,
    list: Vec<Option<NumberedTile>>,
}

impl Numbering {
    /// The tiles that were asked for, by their numbers.
    pub fn placed(&self, wanted: &[WantedTile]) -> Vec<Option<AtlasTile>> {
        let mut tiles = vec![None; self.numbers.iter().max().map_or(0, |last| last + 1)];
        wanted.iter().zip(&self.numbers).for_each(|(it, &at)| tiles[at] = Some(it.shared.clone()));
        tiles
    }
}

impl EarlierTiles<'_> {
    /// Numbers `wanted` as they were, and new ones after those. No other tile takes the number of one
    /// that has gone, which gets it back if the list `keeps_gone` tiles.
    pub fn following(
        self,
        wanted: &[WantedTile],
        keeps_gone: bool,
        level_name: impl Fn(usize) -> String,
    ) -> Numbering {
        let mut free = FxHashMap::<&TileDef, Vec<(usize, &str)>>::default();
        for (number, earlier) in self.0.iter().enumerate() {
            earlier
                .iter()
                .for_each(|it| free.entry(&it.tile).or_default().push((number, &it.level)));
        }
        let mut numbers = vec![None; wanted.len()];
        for needs_same_level in [true, false] {
            for (WantedTile { shared, users }, number) in wanted.iter().zip(&mut numbers) {
                let Some(free) = free.get_mut(&shared.tile).filter(|_| number.is_none()) else {
                    continue;
                };
                let is_user = |name| users.iter().any(|it| level_name(it.level) == name);
                let found = free.iter().position(|it| !needs_same_level || is_user(it.1));
                *number = found.map(|at| free.remove(at).0);
            }
        }
        let mut list = if keeps_gone { self.0.to_vec() } else { vec![None; self.0.len()] };
        let numbers = wanted.iter().zip(numbers).map(|(WantedTile { shared, users }, number)| {
            let number = number.unwrap_or(list.len());
            list.resize(list.len().max(number + 1), None);
            let level = shared.edition.and(users.first()).map(|it| level_name(it.level));
            let (tile, level) = (shared.tile.clone(), level.unwrap_or_default());
            list[number] = Some(NumberedTile { tile, level });
            number
        });
        Numbering { numbers: numbers.collect(), list }
    }
}

impl TileNumbers {
    pub fn new(usual: Option<&Numbering>, own: &Numbering) -> Self {
        Self {
            built_in: usual.map(|it| it.list.clone()).unwrap_or_default(),
            own: own.list.clone(),
        }
    }

    /// Where the first tileset has these `tiles`, in this order.
    pub fn fixed(tiles: &[TileDef]) -> Self {
        let numbered = |tile| NumberedTile { tile, level: String::new() };
        Self {
            built_in: tiles.iter().map(|it| Some(numbered(it.clone()))).collect(),
            own: Vec::new(),
        }
    }

    pub fn usual(&self) -> EarlierTiles<'_> {
        EarlierTiles(&self.built_in)
    }

    pub fn own(&self) -> EarlierTiles<'_> {
        EarlierTiles(&self.own)
    }

    /// Those of the latest tileset beside `map` that has one of these names, numbered or not.
    pub fn of_last_export(map: &Path, names: &[String]) -> Self {
        let pictures = names.iter().flat_map(|name| {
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
        // Packed tiles move in their picture as their number grows.
        let first =
            self.tiles.get(..count).filter(|_| !self.is_packed || count == self.tiles.len())?;
        let tiles = Vec::from_iter(first.iter().map(|it| it.as_ref().map(|it| &it.tile)));
        let tiles = serde_json::to_vec(&(self.layout.pixels(), tiles));
        Some(format!("{count} {:08x}", file::crc([&*tiles.ok()?])))
    }

    /// Whether writing it as the tileset `name` would change another map than `maps`, which are in one folder.
    pub fn would_change_other_maps(&self, name: &str, maps: &[PathBuf]) -> bool {
        // The picture of a Godot scene's tileset has such a name too.
        if ["tres", "png"].iter().all(|it| maps[0].with_file_name(format!("{name}.{it}")).exists())
        {
            return true;
        }
        let Some(earlier) = signature_in(&maps[0].with_file_name(format!("{name}.png"))) else {
            return false;
        };
        let count = earlier.split(' ').next().and_then(|count| count.parse().ok());
        let keeps_ids = count.and_then(|count| self.signature_of_first(count)) == Some(earlier);
        !keeps_ids && is_used_by_another(name, maps)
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

/// Whether the tileset `name` is there, and another map than `maps`, in their folder, has it.
pub fn is_used_by_another(name: &str, maps: &[PathBuf]) -> bool {
    if !maps[0].with_file_name(format!("{name}.png")).exists() {
        return false;
    }
    // The rest of the name may be written with escapes.
    let plain = name.rsplit(|it: char| !it.is_ascii_alphanumeric() && !"-_. ".contains(it)).next();
    let quote = if plain == Some(name) { "\"" } else { "" };
    let mentions =
        ["png", "tsx", "tsj"].map(|it| format!("{quote}{}.{it}\"", plain.unwrap_or(name)));
    let entries = fs::read_dir(file::containing(&maps[0])).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).any(|other| {
        [&TMX, &TMJ, &LUA].iter().any(|format| format.has_extension_of(&other))
            && maps.iter().all(|map| other.file_name() != map.file_name())
            && other.is_file()
            && file::read_text(&other).is_ok_and(|text| mentions.iter().any(|it| text.contains(it)))
    })
}
