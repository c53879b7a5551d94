//! The cells of tile layers, in every encoding.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::{Map, Node, Syntax};
use crate::grid::{Area, Cell, MAX_SIDE, Size};

const USUAL_CHUNK: i32 = 16;
const MAX_CHUNK: i32 = 256;
/// More cells than this are packed quickly, and not tightly.
const MAX_TIGHT_TILES: usize = 1 << 18;

#[derive(Clone, Copy)]
pub struct Packing<'a> {
    pub map: &'a Map,
    pub syntax: Syntax,
    /// The width and height of an infinite map's chunks.
    pub chunk: [i32; 2],
}

pub fn chunk_size(root: &Node) -> [i32; 2] {
    let stated = root.listed("editorsettings", "chunksize").next();
    ["width", "height"].map(|key| {
        stated
            .and_then(|it| it.integer(key).ok()?)
            .map_or(USUAL_CHUNK, |it: i32| it.clamp(4, MAX_CHUNK))
    })
}

/// Gives `layer` its size and its `data`, which says how to encode `tiles`.
pub fn fill<'a>(layer: &mut Node<'a>, mut data: Node<'a>, tiles: &'a [u32], packing: Packing) {
    let Packing { map, syntax, chunk: [across, down] } = packing;
    // A native file that was edited by hand may name any encoding.
    if !matches!(data.get("encoding"), None | Some("csv" | "base64"))
        || !matches!(data.get("compression"), None | Some("" | "zlib" | "gzip" | "zstd"))
    {
        data = Node::new("data").with("encoding", "csv");
    }
    let (own, encoding) = (map.size.area(), data.clone());
    let ids = |area: Area| {
        let id = |at| own.index(map.grid.own_cell(at)).map_or(0, |index| tiles[index]);
        Cow::from(Vec::from_iter(area.cells().map(id)))
    };
    let mut area = Area::sized(Cell::default(), map.stated[0], map.stated[1]);
    let used = own.cells().zip(tiles).filter(|it| *it.1 != 0).map(|it| map.grid.tiled_cell(it.0));
    if map.is_infinite {
        let corner = |at: Cell| at.offset(-at.x.rem_euclid(across), -at.y.rem_euclid(down));
        let chunks = Vec::from_iter(
            BTreeSet::from_iter(used.map(corner))
                .into_iter()
                .map(|at| Area::sized(at, across, down)),
        );
        data.children.extend(chunks.iter().map(|&chunk| {
            let mut node = Node::new("chunk")
                .with("x", chunk.min().x)
                .with("y", chunk.min().y)
                .with("width", across)
                .with("height", down);
            encode(&mut node, &encoding, ids(chunk), chunk.width(), syntax);
            node
        }));
        ["startx", "starty"].into_iter().for_each(|key| layer.remove(key));
        // JSON states the bounds of the chunks, and TMX the size of the map.
        if syntax != Syntax::Xml {
            area = chunks.into_iter().reduce(Area::union).unwrap_or(area);
            layer.set("startx", area.min().x);
            layer.set("starty", area.min().y);
        }
    } else {
        let odd = read_area(layer).filter(|_| map.keeps_size);
        if !map.grid.is_staggered() && (area != own || odd.is_some_and(|it| it != area)) {
            area = used.map(Area::from).fold(odd.unwrap_or(area), Area::union);
        }
        let is_as_own = !map.grid.is_staggered() && area == own && map.grid.origin == own.min();
        encode(
            &mut data,
            &encoding,
            if is_as_own { tiles.into() } else { ids(area) },
            area.width(),
            syntax,
        );
    }
    let corner = if map.is_infinite { Cell::default() } else { area.min() };
    for (key, value) in [("x", corner.x), ("y", corner.y)] {
        if value != 0 || layer.get(key).is_some() {
            layer.set(key, value);
        }
    }
    if !map.is_infinite || syntax != Syntax::Xml || layer.get("width").is_none() {
        layer.set("width", area.width());
        layer.set("height", area.height());
    }
    layer.children.push(data);
}

/// The cells that a finite layer had, which need not be those of its map.
fn read_area(layer: &Node) -> Option<Area> {
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|key| layer.integer::<i32>(key).ok().flatten());
    let (corner, size) =
        (Cell::new(x.unwrap_or(0), y.unwrap_or(0)), Size::new(width?, height?).ok()?);
    let is_near = corner.x.abs_diff(0).max(corner.y.abs_diff(0)) <= MAX_SIDE as u32;
    is_near.then(|| Area::sized(corner, size.width(), size.height()))
}

fn encode<'a>(node: &mut Node<'a>, data: &Node, ids: Cow<'a, [u32]>, width: i32, syntax: Syntax) {
    match data.get("encoding") {
        Some("base64") => node.text = STANDARD.encode(packed(&ids, data.get("compression"))).into(),
        None if syntax == Syntax::Xml => node.tiles = ids,
        _ => (node.tiles, node.row) = (ids, width as usize),
    }
}

fn packed(ids: &[u32], compression: Option<&str>) -> Vec<u8> {
    let bytes = Vec::from_iter(ids.iter().map(|id| id.to_le_bytes())).into_flattened();
    let level =
        if ids.len() > MAX_TIGHT_TILES { Compression::fast() } else { Compression::default() };
    let packed = match compression {
        Some("zlib") => {
            let mut zlib = ZlibEncoder::new(Vec::new(), level);
            zlib.write_all(&bytes).and_then(|()| zlib.finish())
        }
        Some("gzip") => {
            let mut gzip = GzEncoder::new(Vec::new(), level);
            gzip.write_all(&bytes).and_then(|()| gzip.finish())
        }
        Some("zstd") => Ok(compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
        _ => Ok(bytes),
    };
    packed.expect("memory can be written to")
}
