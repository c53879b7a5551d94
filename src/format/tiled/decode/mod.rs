//! From a TMX or TMJ file, and the files that it names, to a [`Map`].

mod data;
mod error;
mod json;
mod node;
mod object;
mod terrains;
mod tileset;
mod xml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::EXPORT;
use super::losses::Losses;
use super::map::{Content, Layer, Map, Metadata, Projection};
use crate::catalog::Tileset;
use crate::file::{self, FileError};
use crate::format::Warning;
use crate::grid::Size;
use crate::render::View;
use data::EncodedLayer;
use error::DecodeError;
use node::Node;
use tileset::{properties, resolve};

/// The most tilesets, and the most templates, of one map.
const MAX_FILES: usize = 1024;
const MAX_NAMED_BYTES: u64 = 32 << 20;
const MAX_LAYERS: usize = 4096;

pub fn map(path: &Path, text: &str) -> Result<(Map, Vec<Warning>), FileError> {
    let root = Node::parse(path, text)?;
    let decoder = Decoder { folder: path.parent().unwrap_or(path).into(), ..Decoder::default() };
    decoder.map(&root).map_err(|cause| FileError::content(path, cause))
}

/// The tileset file at `path`, with the paths of its pictures relative to its own folder.
pub fn tileset(path: &Path) -> Result<(Tileset, Vec<Warning>), FileError> {
    let mut decoder =
        Decoder { folder: path.parent().unwrap_or(path).into(), ..Decoder::default() };
    let text = file::read_text(path)?;
    let root = Node::parse(path, &text)?;
    if !matches!(root.kind(), "tileset" | "") {
        return Err(FileError::content(path, "it is not a Tiled tileset"));
    }
    let set = decoder.embedded(&root, "", 1).map_err(|cause| FileError::content(path, cause))?;
    decoder.warnings.extend(decoder.losses.into_warnings());
    Ok((set, decoder.warnings))
}

#[derive(Default)]
struct Decoder<'a> {
    folder: PathBuf,
    warnings: Vec<Warning>,
    tilesets: Vec<Tileset>,
    templates: FxHashMap<String, object::Template>,
    named_bytes: u64,
    copied_bytes: u64,
    layers: Vec<Layer>,
    /// What will fill each tile layer of `layers`.
    encoded: Vec<EncodedLayer<'a>>,
    losses: Losses,
}

impl<'a> Decoder<'a> {
    fn map(mut self, root: &'a Node<'a>) -> Result<(Map, Vec<Warning>), DecodeError> {
        let view = view(root)?;
        let properties = properties(root)?;
        let stated = Size::new(root.required::<i64>("width")?, root.required::<i64>("height")?);
        let (stated, least) = match root.flag("infinite") {
            // Cutting an export of ours would move its cells.
            Some(true) => (None, stated.ok().filter(|_| properties.contains_key(EXPORT))),
            _ => (Some(stated?), None),
        };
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
        self.tilesets.sort_by_key(|set| set.first_id);
        self.layers(root, &Layer::new(Metadata::default(), Content::Objects(Vec::new())))?;
        self.warnings.extend(self.losses.into_warnings());

        let (area, tiles) = data::unpack(&self.encoded, stated, least)?;
        let empty = self.layers.iter_mut().filter(|it| matches!(it.content, Content::Tiles(_)));
        empty.zip(tiles).for_each(|(layer, tiles)| layer.content = Content::Tiles(tiles));
        let projection = Projection { view, cell, origin: area.min() };
        let size = Size::new(area.width(), area.height())?;
        let Self { tilesets, layers, warnings, .. } = self;
        Ok((Map { projection, size, properties, tilesets, layers }, warnings))
    }

    fn tileset(&mut self, node: &Node) -> Result<(), DecodeError> {
        let first_id = node.required("firstgid")?;
        match node.get("source") {
            Some(file) => self.add_tileset_file(&resolve("", file), first_id),
            None => {
                let set = self.embedded(node, "", first_id)?;
                self.tilesets.push(set);
            }
        }
        Ok(())
    }

    fn add_tileset_file(&mut self, file: &str, first_id: u32) {
        let set = self.read_named(file, |decoder, root, _| decoder.embedded(root, file, first_id));
        let set = set.unwrap_or_else(|error| {
            self.warnings.push(Warning::new(format_args!("a tileset is left out: {error}")));
            let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into();
            Tileset { name, first_id, ..Tileset::default() }
        });
        self.tilesets.push(Tileset { file: Some(file.to_owned()), ..set });
    }

    /// Reads a `file` that the map names, and gives `decode` its tree and its length. All such
    /// files together have one limit.
    fn read_named<T>(
        &mut self,
        file: &str,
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
        let root = Node::parse(path, &text)?;
        decode(self, &root, text.len()).map_err(|cause| FileError::content(path, cause))
    }

    /// Adds the layers in `parent`, which is the map or a group that is set like `group`.
    fn layers(&mut self, parent: &'a Node<'a>, group: &Layer) -> Result<(), DecodeError> {
        for node in &parent.children {
            let in_layer = |cause| DecodeError::InLayer(node.string("name"), Box::new(cause));
            let content = match node.kind() {
                "layer" | "tilelayer" => {
                    self.encoded.push(EncodedLayer::of(node).map_err(in_layer)?);
                    Content::Tiles(Vec::new())
                }
                "objectgroup" => {
                    let objects = node.each("object").map(|object| self.object(object));
                    Content::Objects(objects.collect::<Result<_, _>>().map_err(in_layer)?)
                }
                "group" => Content::Objects(Vec::new()),
                "imagelayer" => {
                    self.losses.add(1, "image layer", "of the map");
                    continue;
                }
                other if node.tag == "layers" => {
                    return Err(in_layer(DecodeError::LayerType(other.into())));
                }
                _ => continue,
            };
            let is_faded = node.number("opacity").map_err(in_layer)?.is_some_and(|it| it < 1.0);
            let is_tinted = is_faded || node.get("tintcolor").is_some();
            self.losses.add(is_tinted.into(), "tint", "or opacity of layers");
            let mut layer = layer(node, group, content).map_err(in_layer)?;
            if node.kind() == "group" {
                layer.groups.push(Arc::new(std::mem::take(&mut layer.meta)));
                self.layers(node, &layer)?;
            } else if self.layers.len() == MAX_LAYERS {
                return Err(DecodeError::TooMany(MAX_LAYERS, "layers"));
            } else {
                self.layers.push(layer);
            }
        }
        Ok(())
    }
}

fn view(root: &Node) -> Result<View, DecodeError> {
    match (root.kind(), root.get("orientation")) {
        ("map" | "", Some("isometric")) => Ok(View::Isometric),
        ("map" | "", Some("orthogonal")) => Ok(View::TopDown),
        ("map" | "", Some(other)) => Err(DecodeError::Orientation(other.into())),
        ("map" | "", None) => Err(DecodeError::NoOrientation),
        (other, _) => Err(DecodeError::NotAMap(other.into())),
    }
}

fn layer(node: &Node, group: &Layer, content: Content) -> Result<Layer, DecodeError> {
    let [x, y] = ["offsetx", "offsety"].map(|key| node.number(key));
    let (name, class) = (node.string("name"), node.string("class"));
    Ok(Layer {
        groups: group.groups.clone(),
        visible: group.visible && node.flag("visible").unwrap_or(true),
        offset: group.offset + DVec2::new(x?.unwrap_or(0.0), y?.unwrap_or(0.0)),
        ..Layer::new(Metadata { name, class, properties: properties(node)? }, content)
    })
}
