//! Why a Tiled file can't be decoded.

use crate::format::tiled::map::MAX_TILES;
use crate::grid::{Area, SizeError};

#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("it holds a {0:?}, and not a Tiled map")]
    NotAMap(String),
    #[error("it has no \"orientation\", so it is not a Tiled map")]
    NoOrientation,
    #[error(
        "its orientation is {0}, and only orthogonal, isometric and staggered maps can be read"
    )]
    Orientation(String),
    #[error("its tiles are 0 pixels wide or high")]
    ZeroTileSize,
    #[error("the type {0:?} is none of Tiled's")]
    LayerType(String),
    #[error("it has no object")]
    TemplateWithoutObject,
    #[error("it has a tile and no tileset")]
    TemplateWithoutTileset,
    #[error("{0:?} is missing")]
    Missing(&'static str),
    #[error("{0:?} is {1:?}, which is not a whole number in range")]
    NotAnInteger(&'static str, String),
    #[error("{0:?} is {1:?}, which is no number")]
    NotANumber(&'static str, String),
    #[error("\"{0},{1}\" is not a point")]
    NotAPoint(String, String),
    #[error("it nests deeper than the limit of {0}")]
    TooDeep(usize),
    #[error("it has more than the limit of {0} {1}")]
    TooLarge(usize, &'static str),
    #[error("there are more than the limit of {0} {1}")]
    TooMany(usize, &'static str),
    #[error("its layers have {0} cells, past the limit of {MAX_TILES}")]
    TooManyCells(usize),
    #[error("its templates unpack to more than the limit of {0} MiB")]
    TemplatesTooLarge(u64),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("the layer {0:?} {1}")]
    LayerData(String, DataError),
    #[error("in the layer {0:?}, {1}")]
    InLayer(String, Box<Self>),
    #[error("in a tileset, {0}")]
    InTileset(Box<Self>),
    #[error("object {0}: {1}")]
    InObject(String, Box<Self>),
}

/// What is wrong with the cells of a tile layer. It displays as the rest of a sentence about it.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error("has the unknown encoding {0:?}")]
    Encoding(String),
    #[error("has the unknown compression {0:?}")]
    Compression(String),
    #[error("is not base64 ({0})")]
    Base64(#[from] base64::DecodeError),
    #[error("cannot be unpacked ({0})")]
    Corrupt(#[from] std::io::Error),
    #[error("unpacks to more than the limit that its size sets, {0} tiles")]
    TooLong(usize),
    #[error("has {found} tiles, but its size of {}×{} needs {needed}", area.width(), area.height())]
    Count { found: usize, needed: usize, area: Area },
    #[error("has {text:?} for its tile {nth}, which is no id")]
    NotAnId { text: String, nth: usize },
}
