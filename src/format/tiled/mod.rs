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
mod losses;
mod map;
mod markup;
mod objects;
mod schema;
mod storeys;
mod tile_ids;
mod tile_layout;
mod tile_list;
mod types;

use std::path::Path;

use super::{Export, Format, Loaded, Options, Setting, WriteResult};
use crate::dungeon::Dungeon;
use crate::file::{Batch, Encoding, FileError};
pub(crate) use decode::tileset as read_tileset;
use losses::Losses;
use markup::{Document, Layout, Syntax};

pub(super) const TMX: Format = Format::new("tmx", "Tiled map", &["tmx"])
    .reading(&[], |path, text| read(&TMX, path, text))
    .writing(&[Setting::View], |export| write(Syntax::Xml, export))
    .with_links();

pub(super) const TMJ: Format = Format::new("tmj", "Tiled JSON map", &["tmj", "json"])
    .reading(&["layers", "orientation"], |path, text| read(&TMJ, path, text))
    .writing(&[Setting::View], |export| write(Syntax::Json, export))
    .with_links();

pub(super) const LUA: Format = Format::new("lua", "Lua map for LÖVE", &["lua"])
    .writing(&[Setting::View], |export| write(Syntax::Lua, export))
    .with_links();

fn read(format: &'static Format, path: &Path, text: &str) -> Result<Loaded, FileError> {
    let Document { root, is_old_json } = Document::parse(path, text, "map")?;
    let (map, mut warnings) = decode::map(path, &root)?;
    drop(root);
    let dungeon = import::dungeon(&map, path, is_old_json, &mut warnings)
        .map_err(|cause| FileError::content(path, cause))?;
    let names = map.tilesets.files();
    let companions = names.filter_map(|name| dungeon.locate(name).ok()).collect();
    let is_whole = !warnings.iter().any(Losses::is_told_by);
    Ok(Loaded { warnings, companions, is_whole, ..Loaded::new(format, dungeon) })
}

fn write(syntax: Syntax, export: &mut Export) -> Result<(), FileError> {
    export.each(|dungeon, path, options, batch| write_level(syntax, dungeon, path, options, batch))
}

fn write_level(
    syntax: Syntax,
    dungeon: &Dungeon,
    path: &Path,
    options: &Options,
    batch: &mut Batch,
) -> WriteResult {
    let (dungeon, progress) = (dungeon.with_art_in(batch), &options.progress);
    let export::Export { map, atlases, project, warnings } =
        export::of(&dungeon, path, options.view, syntax, batch).map_err(|cause| {
            FileError::content(path, format_args!("it was not written: {cause}"))
        })?;
    let sets = &map.tilesets.sets;
    for (atlas, set) in atlases.iter().zip(&sets[sets.len() - atlases.len()..]) {
        if let Some(image) = &set.image {
            batch.generate(&image.path, Encoding::Png, |out| atlas.write_png(progress, out))?;
        }
        if let Some((name, (_, encoding))) = set.file.as_ref().zip(syntax.tileset_file()) {
            batch.generate(name, encoding, |out| {
                syntax.write(&encode::tileset_file(set), Layout::Full, out)
            })?;
        }
    }
    if let Some(project) = project {
        let stem = format!("{}-types", path.file_stem().unwrap_or_default().to_string_lossy());
        let extension = types::project::EXTENSION;
        let stem = batch.claim_stem(&stem, &[(extension, Encoding::Json)], |_| false);
        batch.generate(&format!("{stem}.{extension}"), Encoding::Json, |out| {
            Ok(serde_json::to_writer_pretty(out, &project)?)
        })?;
    }
    let layout = match &dungeon.details().tiled {
        Some(source) if source.is_old_json => Layout::Old,
        Some(source) if !source.is_export => Layout::Tiled,
        _ => Layout::Full,
    };
    let folder = batch.folder().to_owned();
    batch.write(path, |out| {
        syntax.write(&encode::map(&map, syntax, &folder), layout, out)?;
        Ok(progress.report(1, 1)?)
    })?;
    Ok(warnings)
}
