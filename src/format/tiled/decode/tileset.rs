//! Tilesets and properties.

use std::path::{Component, Path, PathBuf};

use super::node::Node;
use super::{DecodeError, Decoder, terrains};
use crate::catalog::{Tile, TileFrame, TileImage, Tileset};
use crate::file::{AssetSource, FileError};
use crate::format::Warning;
use crate::format::tiled::map::Properties;
use crate::grid::{Colour, Value};

/// The property that a tile with collision shapes gets in their place.
const COLLISION: &str = "collision";

impl Decoder<'_> {
    /// The tileset that `node` spells out in the file `holder`.
    pub(super) fn embedded(
        &mut self,
        node: &Node,
        holder: &str,
        first_id: u32,
    ) -> Result<Tileset, DecodeError> {
        let shift = |axis| node.child("tileoffset").map_or(Ok(None), |offset| offset.integer(axis));
        let alignment = node.get("objectalignment").filter(|&it| it != "unspecified");
        let mut set = Tileset {
            name: node.string("name"),
            first_id,
            tile: [node.required("tilewidth")?, node.required("tileheight")?],
            count: node.integer("tilecount")?.unwrap_or(0),
            columns: node.integer("columns")?.unwrap_or(0),
            margin: node.integer("margin")?.unwrap_or(0),
            spacing: node.integer("spacing")?.unwrap_or(0),
            offset: [shift("x")?.unwrap_or(0), shift("y")?.unwrap_or(0)],
            alignment: alignment.map(Into::into),
            image: self.image(node, holder)?,
            properties: properties(node)?,
            ..Tileset::default()
        };
        // Before version 1.2, JSON had an object here and not a list.
        let keyed =
            node.each("tile").filter(|all| all.get("id").is_none()).flat_map(|it| &it.children);
        for tile in node.each("tile").chain(keyed) {
            let Some(id) = tile.integer("id")?.or(tile.tag.parse().ok()) else { continue };
            let class = tile.class().unwrap_or_default().to_owned();
            let (image, mut properties) = (self.image(tile, holder)?, properties(tile)?);
            if tile.child("objectgroup").is_some_and(|shapes| shapes.each("object").count() > 0) {
                properties.entry(COLLISION.to_owned()).or_insert(Value::Bool(true));
            }
            let (animation, probability) = (animation(tile)?, terrains::probability(tile)?);
            set.tiles.insert(id, Tile { class, image, properties, animation, probability });
        }
        set.wang_sets = terrains::of(node, &mut self.losses)?;
        if let Some(grid) =
            node.child("grid").filter(|it| it.get("orientation") == Some("isometric"))
        {
            set.diamond = grid.integer("width")?.zip(grid.integer("height")?).map(Into::into);
        }
        if let Some(image) = set.image.as_ref().filter(|_| set.columns == 0 || set.count == 0) {
            let [columns, rows] = [0, 1].map(|axis| {
                let room = image.size[axis].saturating_sub(set.margin).saturating_add(set.spacing);
                room / set.tile[axis].saturating_add(set.spacing).max(1)
            });
            (set.columns, set.count) = (columns, columns.saturating_mul(rows));
        }
        Ok(set)
    }

    fn image(&mut self, owner: &Node, holder: &str) -> Result<Option<TileImage>, DecodeError> {
        let (node, [source, width, height, clear]) = match owner.child("image") {
            Some(image) => (image, ["source", "width", "height", "trans"]),
            None => (owner, ["image", "imagewidth", "imageheight", "transparentcolor"]),
        };
        let Some(source) = node.get(source).filter(|it| !it.is_empty()) else { return Ok(None) };
        let path = resolve(holder, source);
        let size = match (node.integer::<i32>(width)?, node.integer::<i32>(height)?) {
            (Some(width @ 1..), Some(height @ 1..)) => [width as u32, height as u32],
            _ => self.measure(&path),
        };
        let clear = node.get(clear).and_then(|text| Colour::try_from(text.to_owned()).ok());
        Ok(Some(TileImage { path, size, clear }))
    }

    /// The size of a picture, which old files don't state.
    fn measure(&mut self, picture: &str) -> [u32; 2] {
        let size = AssetSource::disk().locate(&self.folder, picture).and_then(|path| {
            let size = path.is_file().then(|| image::image_dimensions(&path).ok()).flatten();
            size.ok_or_else(|| FileError::content(&path, "it is missing, or is not a picture"))
        });
        size.map_err(|error| self.warnings.push(Warning::new(error))).unwrap_or_default().into()
    }
}

fn animation(tile: &Node) -> Result<Vec<TileFrame>, DecodeError> {
    // XML has the frames within one element, and JSON lists them under its name.
    let frames = tile.each("animation").flat_map(|it| [it].into_iter().chain(it.each("frame")));
    let frames = frames.filter(|frame| frame.get("tileid").is_some()).map(|frame| {
        Ok(TileFrame { tile: frame.required("tileid")?, milliseconds: frame.required("duration")? })
    });
    frames.collect()
}

/// `path`, which is written in the file `holder`, as the map would write it.
pub fn resolve(holder: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    // Only Windows would keep both slashes of a network path.
    if path.starts_with("//") {
        return path;
    }
    let joined = Path::new(holder).with_file_name("").join(path);
    let mut plain = PathBuf::new();
    for step in joined.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            step => plain.push(step),
        }
    }
    plain.to_string_lossy().replace('\\', "/")
}

/// The properties of `owner`. The members of a class are named `property.member`.
pub fn properties(owner: &Node) -> Result<Properties, DecodeError> {
    let mut all = Properties::new();
    for list in owner.children.iter().filter(|child| child.tag == "properties") {
        let is_one = list.get("name").is_some()
            && (list.get("value").is_some() || list.child("value").is_some());
        match is_one {
            true => property(list, &mut all)?,
            false => all.extend(untyped(list)),
        }
        list.each("property").try_for_each(|one| property(one, &mut all))?;
    }
    Ok(all)
}

fn property(node: &Node, all: &mut Properties) -> Result<(), DecodeError> {
    let (name, text) = (node.string("name"), node.get("value").unwrap_or(&node.text));
    let kind = node.get("type").unwrap_or_default();
    let value = match kind {
        "bool" => Some(Value::Bool(matches!(text.trim(), "true" | "1"))),
        "int" | "object" => text.trim().parse().ok().map(Value::Int),
        "float" => text.trim().parse().ok().map(Value::Float),
        "class" => {
            let members = node.child("value").into_iter().flat_map(untyped);
            let members = members.chain(properties(node)?);
            let owner = &name[..name.floor_char_boundary(64)];
            all.extend(members.map(|(member, value)| (format!("{owner}.{member}"), value)));
            return Ok(());
        }
        _ => Some(Value::Text(text.to_owned())),
    };
    let Some(value) = value else {
        return Err(DecodeError::Property { kind: kind.into(), name, text: text.into() });
    };
    all.insert(name, value);
    Ok(())
}

fn untyped(node: &Node) -> impl Iterator<Item = (String, Value)> {
    node.attributes.iter().map(|(name, text)| {
        let value = serde_json::from_str(text).unwrap_or_else(|_| Value::Text(text.to_string()));
        (name.to_string(), value)
    })
}
