//! The cells of tile layers, in every encoding. Nothing is unpacked until all of the sizes that
//! the file states are known to be within the limits, and no more is unpacked than they state.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use rayon::prelude::*;
use ruzstd::decoding::StreamingDecoder;

use super::Node;
use super::error::{DataError, DecodeError};
use crate::catalog::TileId;
use crate::dungeon::TiledGrid;
use crate::format::tiled::map::MAX_TILES;
use crate::grid::{Area, Cell, Size};

/// A tile layer as the file has it.
pub struct EncodedLayer<'a> {
    name: &'a str,
    encoding: &'a str,
    compression: &'a str,
    chunks: Vec<(Area, &'a Node<'a>)>,
}

struct Chunk {
    area: Area,
    tiles: Vec<u32>,
}

impl<'a> EncodedLayer<'a> {
    pub fn of(layer: &'a Node<'a>) -> Result<Self, DecodeError> {
        let data = layer.child("data").unwrap_or(layer);
        let area = |node: &Node| {
            let size = Size::new(node.required::<i64>("width")?, node.required::<i64>("height")?);
            let far = size?.area().max();
            let corner =
                Cell::new(node.integer("x")?.unwrap_or(0), node.integer("y")?.unwrap_or(0));
            Ok::<_, DecodeError>(Area::spanning(corner, corner.offset(far.x, far.y)))
        };
        let chunks = data.each("chunk").map(|chunk| area(chunk).map(|area| (area, chunk)));
        let mut chunks = chunks.collect::<Result<Vec<_>, _>>()?;
        if !data.tiles.is_empty() || !text(data).is_empty() {
            chunks.push((area(layer)?, data));
        }
        let [encoding, compression] =
            ["encoding", "compression"].map(|key| data.get(key).unwrap_or_default());
        Ok(Self { name: layer.get("name").unwrap_or_default(), encoding, compression, chunks })
    }

    fn unpack(&self) -> Result<Vec<Chunk>, DecodeError> {
        let chunk = |&(area, node): &(Area, &Node)| {
            let needed = cell_count(area);
            let tiles = match self.encoding {
                _ if !node.tiles.is_empty() => node.tiles.to_vec(),
                "csv" | "" => csv(text(node), needed)?,
                "base64" => self.base64(text(node), needed)?,
                other => return Err(DataError::Encoding(other.into())),
            };
            match tiles.len() == needed {
                true => Ok(Chunk { area, tiles }),
                false => Err(miscount(tiles.len(), area)),
            }
        };
        let chunks: Result<_, DataError> = self.chunks.iter().map(chunk).collect();
        chunks.map_err(|cause| DecodeError::LayerData(self.name.into(), cause))
    }

    fn base64(&self, text: &str, needed: usize) -> Result<Vec<u32>, DataError> {
        let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let packed = STANDARD.decode(letters)?;
        let source: Box<dyn Read> = match self.compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?),
            other => return Err(DataError::Compression(other.into())),
        };
        let (mut bytes, limit) = (Vec::new(), needed * 4);
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > limit {
            return Err(DataError::TooLong(needed));
        }
        Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
    }
}

/// The cells of the dungeon, along its own axes, and every layer's ids for them. They hold a
/// `stated` size, every tile that is used, and `least`.
pub fn unpack(
    layers: &[EncodedLayer],
    grid: TiledGrid,
    stated: Option<Size>,
    least: Option<Area>,
) -> Result<(Area, Vec<Vec<u32>>), DecodeError> {
    let chunks = layers.iter().flat_map(|layer| &layer.chunks);
    within_limit(chunks.map(|&(area, _)| cell_count(area)).sum())?;
    if let Some(size) = stated {
        within_limit(size.cell_count() * layers.len())?;
        if let Some(empty) = layers.iter().find(|layer| layer.chunks.is_empty()) {
            return Err(DecodeError::LayerData(empty.name.into(), miscount(0, size.area())));
        }
    }
    let layers: Vec<_> = layers.par_iter().map(EncodedLayer::unpack).collect();
    let layers = layers.into_iter().collect::<Result<Vec<_>, _>>()?;
    let stated = stated.map(Size::area);
    let others = layers.iter().flatten().filter(|chunk| Some(chunk.area) != stated);
    let used =
        others.filter_map(|chunk| Area::around(chunk.used_cells().map(|at| grid.own_cell(at))));
    let area = used.chain(stated.map(|it| grid.own_area(it))).chain(least).reduce(Area::union);
    let area = area.unwrap_or(Cell::default().into());
    let size = Size::new(area.width(), area.height())?;
    within_limit(size.cell_count() * layers.len())?;
    Ok((area, layers.into_iter().map(|chunks| joined(chunks, grid, area)).collect()))
}

impl Chunk {
    fn used_cells(&self) -> impl Iterator<Item = Cell> {
        let tiles = self.area.cells().zip(&self.tiles);
        tiles.filter(|&(_, id)| id & TileId::MASK != 0).map(|(cell, _)| cell)
    }
}

fn joined(mut chunks: Vec<Chunk>, grid: TiledGrid, area: Area) -> Vec<u32> {
    if let [only] = &mut chunks[..]
        && only.area == area
        && !grid.is_staggered()
    {
        return std::mem::take(&mut only.tiles);
    }
    let mut tiles = vec![0; cell_count(area)];
    for (cell, id) in chunks.into_iter().flat_map(|chunk| chunk.area.cells().zip(chunk.tiles)) {
        if let Some(index) = area.index(grid.own_cell(cell)) {
            tiles[index] = id;
        }
    }
    tiles
}

fn within_limit(tiles: usize) -> Result<(), DecodeError> {
    if tiles <= MAX_TILES { Ok(()) } else { Err(DecodeError::TooManyCells(tiles)) }
}

fn cell_count(area: Area) -> usize {
    area.width() as usize * area.height() as usize
}

fn miscount(found: usize, area: Area) -> DataError {
    DataError::Count { found, needed: cell_count(area), area }
}

fn text<'a>(node: &'a Node) -> &'a str {
    node.text.trim()
}

fn csv(text: &str, expected: usize) -> Result<Vec<u32>, DataError> {
    let mut tiles = Vec::with_capacity(expected.min(text.len()));
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        // Most cells of most layers are empty.
        if let Some(after) = rest.strip_prefix(b"0,0,0,0,") {
            tiles.extend([0; 4]);
            rest = after;
            continue;
        }
        let end = rest.iter().position(|&byte| byte == b',').unwrap_or(rest.len());
        let field = rest[..end].trim_ascii();
        let id = field.iter().try_fold(0_u32, |id, &byte| {
            id.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?)
        });
        let Some(id) = id.filter(|_| !field.is_empty()) else {
            let text = String::from_utf8_lossy(&field[..field.len().min(24)]).into();
            return Err(DataError::NotAnId { text, nth: tiles.len() + 1 });
        };
        tiles.push(id);
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    Ok(tiles)
}
