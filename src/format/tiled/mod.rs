//! Tiled's maps: TMX, TMJ and Lua. `markup` goes between their text and a tree, `decode` and
//! `encode` between that and a `Map`, and `import` and `export` between that and a dungeon.
//! `docs/tiled.md` and `docs/tiled-export.md` have the rules.

mod atlas;
mod atlas_picture;
mod decode;
mod encode;
mod export;
mod fields;
mod import;
mod kind_art;
mod losses;
mod map;
mod markup;
mod objects;
mod schema;
mod shared_tiles;
mod sti;
mod storeys;
mod tile_ids;
mod tile_layout;
mod tile_list;
mod tile_shapes;
mod types;
mod write;

use std::path::Path;

use super::{Format, Loaded, Setting};
use crate::file::FileError;
pub(crate) use decode::tileset as read_tileset;
use losses::Losses;
use markup::{Document, Syntax};
pub(super) use tile_ids::is_used_by_another as is_tileset_in_use;
use write::write;

const SETTINGS: &[Setting] = &[Setting::View, Setting::Tiles];

pub(super) const TMX: Format = Format::new("tmx", "Tiled map", &["tmx"])
    .reading(&[], |path, text| read(&TMX, path, text))
    .writing(SETTINGS, |export| write(Syntax::Xml, export))
    .with_links();

pub(super) const TMJ: Format = Format::new("tmj", "Tiled JSON map", &["tmj", "json"])
    .reading(&["layers", "orientation"], |path, text| read(&TMJ, path, text))
    .writing(SETTINGS, |export| write(Syntax::Json, export))
    .with_links();

pub(super) const LUA: Format = Format::new("lua", "Lua map for LÖVE", &["lua"])
    .writing(SETTINGS, |export| write(Syntax::Lua, export))
    .with_links();

fn read(format: &'static Format, path: &Path, text: &str) -> Result<Loaded, FileError> {
    let Document { root, is_json, is_old_json } = Document::parse(path, text, "map")?;
    let (map, mut warnings) = decode::map(path, &root)?;
    drop(root);
    let mut dungeon = import::dungeon(&map, path, &mut warnings)
        .map_err(|cause| FileError::content(path, cause))?;
    if let Some(source) = &mut dungeon.details_mut().tiled {
        (source.is_json, source.is_old_json) = (is_json, is_old_json);
    }
    let names = map.tilesets.files();
    let companions = names.filter_map(|name| dungeon.locate(name).ok()).collect();
    let is_whole = !warnings.iter().any(Losses::is_told_by);
    Ok(Loaded { warnings, companions, is_whole, ..Loaded::new(format, dungeon) })
}
