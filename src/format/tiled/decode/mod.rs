//! From a TMX or TMJ file, and the files that it names, to a [`Map`].

mod data;
mod error;
mod layer;
mod object;
mod properties;
mod terrains;
mod tileset;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::losses::Losses;
use super::map::{Content, Layer, Map, text};
use super::markup::{Document, Node};
use super::schema::{AREA, COPY_OF, EXPORT};
use crate::catalog::{Tileset, Tilesets};
use crate::dungeon::{Markup, TiledGrid, TiledOrientation};
use crate::file::{self, FileError};
use crate::format::Warning;
use crate::grid::{Area, Cell, Size};
use data::EncodedLayer;
pub use error::DecodeError;
pub use layer::{colour, settings as layer_settings};
pub use object::overridden;
pub use properties::{properties, single_value};
pub use tileset::resolve;

/// The most tilesets, and the most templates, of one map.
const MAX_FILES: usize = 1024;
const MAX_NAMED_BYTES: u64 = 32 << 20;

pub fn map(path: &Path, root: &Node) -> Result<(Map, Vec<Warning>), FileError> {
    Decoder::beside(path).map(root).map_err(|cause| FileError::content(path, cause))
}

/// The tileset file at `path`, with the paths of its pictures relative to its own folder.
pub fn tileset(path: &Path) -> Result<(Tileset, Vec<Warning>), FileError> {
    let (mut decoder, text) = (Decoder::beside(path), file::read_text(path)?);
    let root = Document::parse(path, &text, "tileset")?.root;
    if root.tag != "tileset" {
        return Err(FileError::content(path, "it is not a Tiled tileset"));
    }
    let set = decoder.embedded(&root, "", 1).map_err(|cause| FileError::content(path, cause))?;
    decoder.warnings.extend(decoder.losses.into_warnings());
    Ok((set, decoder.warnings))
}

#[derive(Default)]
struct Decoder<'a> {
    folder: PathBuf,
    /// Whether the map is an export of ours.
    is_export: bool,
    warnings: Vec<Warning>,
    tilesets: Tilesets,
    templates: FxHashMap<String, object::Template>,
    named_bytes: u64,
    copied_bytes: u64,
    layers: Vec<Layer>,
    /// What will fill each tile layer of `layers`.
    encoded: Vec<EncodedLayer<'a>>,
    /// What can't be used as art. A map keeps it all the same.
    losses: Losses,
}

impl<'a> Decoder<'a> {
    fn beside(path: &Path) -> Self {
        Self { folder: path.parent().unwrap_or(path).into(), ..Self::default() }
    }

    fn map(mut self, root: &'a Node<'a>) -> Result<(Map, Vec<Warning>), DecodeError> {
        let (orientation, properties) = (orientation(root)?, properties(root));
        let size = Size::new(root.required::<i64>("width")?, root.required::<i64>("height")?);
        let is_infinite = root.flag("infinite") == Some(true);
        let finite = if is_infinite { None } else { Some(size.clone()?) };
        let cell = [root.required("tilewidth")?, root.required("tileheight")?];
        if cell.contains(&0) {
            return Err(DecodeError::ZeroTileSize);
        }
        if root.each("tileset").count() > MAX_FILES {
            return Err(DecodeError::TooMany(MAX_FILES, "tilesets"));
        }
        for node in root.each("tileset") {
            self.tileset(node).map_err(|cause| DecodeError::InTileset(cause.into()))?;
        }
        self.tilesets.sets.sort_by_key(|set| set.first_id);
        self.is_export = text(&properties, EXPORT).is_some_and(|it| it.parse::<u32>().is_ok());
        self.layers(root, None)?;

        // Cutting a map that we wrote to its used cells would move those that its properties name.
        let whole =
            size.ok().filter(|_| is_infinite && properties.contains_key(EXPORT)).map(Size::area);
        let least =
            text(&properties, AREA).and_then(|it| ron::from_str::<Area>(&it).ok()).or(whole);
        let mut grid = TiledGrid { orientation, cell, origin: Cell::default() };
        let (area, tiles) = data::unpack(&self.encoded, grid, finite, least)?;
        let empty = self.layers.iter_mut().filter(|it| it.tiles().is_some());
        empty.zip(tiles).for_each(|(layer, tiles)| layer.content = Content::Tiles(tiles));
        grid.origin = area.min();
        let order = root.get("renderorder").filter(|_| !grid.is_isometric()).unwrap_or_default();
        let map = Map {
            grid,
            size: Size::new(area.width(), area.height())?,
            stated: [root.required("width")?, root.required("height")?],
            is_infinite,
            keeps_size: true,
            is_self_contained: false,
            reversed: [order.starts_with("left"), order.ends_with("up")],
            properties,
            types: Default::default(),
            tilesets: Tilesets { isometric: grid.is_isometric(), cell, ..self.tilesets },
            layers: self.layers,
            next_layer_id: root.integer("nextlayerid").ok().flatten().unwrap_or(0),
            next_object_id: root.integer("nextobjectid").ok().flatten().unwrap_or(0),
            markup: Markup(
                root.pruned(|it| !it.is_layer() && it.tag != "tileset").to_markup().into(),
            ),
        };
        Ok((map, self.warnings))
    }

    fn tileset(&mut self, node: &Node) -> Result<(), DecodeError> {
        let first_id = node.required("firstgid")?;
        match node.get("source") {
            Some(file) => self.add_tileset_file(&resolve("", file), first_id),
            None => {
                let set = self.embedded(node, "", first_id)?;
                let is_there = |file: &String| {
                    let path = file::AssetSource::disk().locate(&self.folder, file);
                    path.is_ok_and(|path| path.is_file())
                };
                let file = node.get(COPY_OF).map(|file| resolve("", file)).filter(is_there);
                self.tilesets.sets.push(Tileset { file, markup: node.to_markup(), ..set });
            }
        }
        Ok(())
    }

    fn add_tileset_file(&mut self, file: &str, first_id: u32) {
        let set = self
            .read_named(file, "tileset", |decoder, root, _| decoder.embedded(root, file, first_id));
        let set = set.unwrap_or_else(|error| {
            self.warnings
                .push(Warning::new(format_args!("a tileset's tiles can't be shown: {error}")));
            let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into();
            Tileset { name, first_id, ..Tileset::default() }
        });
        self.tilesets.sets.push(Tileset { file: Some(file.to_owned()), ..set });
    }

    /// Reads a `file` that the map names as a `tag`, and gives `decode` its tree and its length.
    /// All such files together have one limit.
    fn read_named<T>(
        &mut self,
        file: &str,
        tag: &'static str,
        decode: impl FnOnce(&mut Self, &Node, usize) -> Result<T, DecodeError>,
    ) -> Result<T, FileError> {
        let path = &file::AssetSource::disk().locate(&self.folder, file)?;
        file::require_ordinary(path)?;
        if let Ok(found) = path.metadata() {
            self.named_bytes = self.named_bytes.saturating_add(found.len());
            if self.named_bytes > MAX_NAMED_BYTES {
                let limit = MAX_NAMED_BYTES >> 20;
                let cause =
                    format!("the map's tilesets and templates pass the limit of {limit} MiB");
                return Err(FileError::content(path, cause));
            }
        }
        let text = file::read_text(path)?;
        let root = Document::parse(path, &text, tag)?.root;
        decode(self, &root, text.len()).map_err(|cause| FileError::content(path, cause))
    }
}

fn orientation(root: &Node) -> Result<TiledOrientation, DecodeError> {
    let is = |key, value| root.get(key).is_some_and(|it| it.eq_ignore_ascii_case(value));
    let name = root.get("orientation").map(|it| it.trim().to_ascii_lowercase());
    match (&*root.tag, name.as_deref()) {
        ("map", Some("isometric")) => Ok(TiledOrientation::Isometric),
        ("map", Some("orthogonal")) => Ok(TiledOrientation::Orthogonal),
        ("map", Some("staggered")) => Ok(TiledOrientation::Staggered {
            columns: is("staggeraxis", "x"),
            even: is("staggerindex", "even"),
        }),
        ("map", Some(other)) => Err(DecodeError::Orientation(other.into())),
        ("map", None) => Err(DecodeError::NoOrientation),
        (other, _) => Err(DecodeError::NotAMap(other.into())),
    }
}
