//! Tilesets, and the paths in them.

use std::path::{Component, Path, PathBuf};

use super::{DecodeError, Decoder, Node, properties, terrains};
use crate::catalog::{Frame, Tile, TileFrame, TileImage, Tileset};
use crate::file::AssetSource;
use crate::format::Warning;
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
            properties: properties(node),
            fits_grid: node.get("tilerendersize") == Some("grid"),
            keeps_aspect: node.get("fillmode") == Some("preserve-aspect-fit"),
            ..Tileset::default()
        };
        for tile in node.each("tile") {
            let Some(id) = tile.integer("id")? else { continue };
            let class = tile.class().unwrap_or_default().to_owned();
            let (image, mut properties) = (self.image(tile, holder)?, properties(tile));
            if tile.listed("objectgroup", "object").any(covers_anything) {
                properties.entry(COLLISION.to_owned()).or_insert(Value::Bool(true));
            }
            let rectangle =
                image.as_ref().map(|it| rectangle(tile, it.size)).transpose()?.flatten();
            let (animation, probability) = (animation(tile)?, terrains::probability(tile)?);
            let tile =
                Tile { class, image, rectangle, properties, animation, probability, shape: None };
            set.tiles.insert(id, tile);
        }
        set.wang_sets = terrains::of(node, &mut self.losses)?;
        if let Some(grid) =
            node.child("grid").filter(|it| it.get("orientation") == Some("isometric"))
        {
            set.diamond = grid.integer("width")?.zip(grid.integer("height")?).map(Into::into);
        }
        // Tiled cuts the picture as it finds it, whatever the file says.
        if let Some(image) = set.image.as_ref().filter(|it| !it.size.contains(&0)) {
            let [columns, rows] = [0, 1].map(|axis| {
                let room = image.size[axis].saturating_sub(set.margin).saturating_add(set.spacing);
                room / set.tile[axis].saturating_add(set.spacing).max(1)
            });
            (set.columns, set.count) = (columns, columns.saturating_mul(rows));
        }
        Ok(set)
    }

    pub(super) fn image(
        &mut self,
        owner: &Node,
        holder: &str,
    ) -> Result<Option<TileImage>, DecodeError> {
        let Some(node) = owner.child("image") else { return Ok(None) };
        if node.child("data").is_some() {
            self.warnings.push(Warning::new(
                "a picture that is inside the file is kept, but can't be shown",
            ));
        }
        let Some(source) = node.get("source").filter(|it| !it.is_empty()) else { return Ok(None) };
        let path = resolve(holder, source);
        let [width, height] = ["width", "height"].map(|key| node.integer::<i32>(key));
        let stated = [width?, height?].map(|it| it.unwrap_or(0).max(0) as u32);
        let size = self.measure(&path).unwrap_or(stated);
        let clear = node.get("trans").and_then(|text| Colour::try_from(text.to_owned()).ok());
        Ok(Some(TileImage { path, size, clear }))
    }

    /// The size of a picture. The catalog reports one that can't be read.
    fn measure(&self, picture: &str) -> Option<[u32; 2]> {
        let path =
            AssetSource::disk().locate(&self.folder, picture).ok().filter(|it| it.is_file())?;
        let size = imagesize::size(path).ok()?;
        Some([size.width.try_into().ok()?, size.height.try_into().ok()?])
    }
}

/// Whether a tile's collision shape is more than a point, which games use for anchors.
fn covers_anything(shape: &Node) -> bool {
    let has_size =
        ["width", "height"].iter().any(|key| shape.number(key).is_ok_and(|it| it > Some(0.0)));
    has_size || ["polygon", "polyline"].iter().any(|tag| shape.child(tag).is_some())
}

/// The part of its picture of this size that a tile says that it is.
fn rectangle(tile: &Node, [width, height]: [u32; 2]) -> Result<Option<Frame>, DecodeError> {
    let frame = Frame {
        x: tile.integer("x")?.unwrap_or(0),
        y: tile.integer("y")?.unwrap_or(0),
        width: tile.integer("width")?.unwrap_or(width),
        height: tile.integer("height")?.unwrap_or(height),
    };
    Ok(Some(frame).filter(|it| *it != Frame { x: 0, y: 0, width, height }))
}

fn animation(tile: &Node) -> Result<Vec<TileFrame>, DecodeError> {
    let frames = tile.listed("animation", "frame").map(|frame| {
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
