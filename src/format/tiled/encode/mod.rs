//! From a [`Map`] to the tree of its file. Each part starts from the markup that it was read from,
//! and only what has changed since is written anew.

mod data;
mod layer;
mod object;
mod properties;
mod tileset;

use std::path::Path;

use super::decode::{self, resolve};
use super::map::Map;
use super::markup::{Node, Syntax};
use crate::catalog::{TileId, Tileset};
use crate::dungeon::TiledOrientation;
use crate::file;
pub use object::{ObjectList, object};
pub use properties::update as update_properties;
pub use tileset::tileset_file;

/// The version of Tiled's formats that is written.
const VERSION: &str = "1.8";
const TILED_VERSION: &str = "1.8.2";

/// The tree of a file in `folder`.
pub fn map<'a>(map: &'a Map, syntax: Syntax, folder: &Path) -> Node<'a> {
    let mut root = Node::of_markup(&map.markup, "map");
    if root.attributes.is_empty() {
        root =
            root.with("version", VERSION).with("tiledversion", TILED_VERSION).with("infinite", 0);
        let [across, down] = map.reversed;
        let order = [if across { "left" } else { "right" }, if down { "up" } else { "down" }];
        root.set("renderorder", order.join("-"));
        root = root.with("nextlayerid", 0).with("nextobjectid", 0);
    }
    // In JSON, these versions stand for another layout.
    if map.is_self_contained && matches!(root.get("version"), None | Some("1" | "1.0" | "1.1")) {
        root.set("version", VERSION);
    }
    let orientation = match map.grid.orientation {
        TiledOrientation::Orthogonal => "orthogonal",
        TiledOrientation::Isometric => "isometric",
        TiledOrientation::Staggered { .. } => "staggered",
    };
    if let TiledOrientation::Staggered { columns, even } = map.grid.orientation
        && root.get("orientation") != Some(orientation)
    {
        root.set("staggeraxis", if columns { "x" } else { "y" });
        root.set("staggerindex", if even { "even" } else { "odd" });
    }
    root.set("orientation", orientation);
    root.set("width", map.stated[0]);
    root.set("height", map.stated[1]);
    root.set("tilewidth", map.grid.cell[0]);
    root.set("tileheight", map.grid.cell[1]);
    // Without these, Tiled counts from 1 for what has no id, and so would repeat those that we gave.
    let numbers_layers = layer::needs_ids(map)
        || root.get("nextlayerid").is_none() && map.layers.iter().any(|it| it.markup.is_empty());
    let ids = map.layers.iter().filter(|_| numbers_layers).map(|it| it.id.saturating_add(1));
    let stated = root.integer("nextlayerid").ok().flatten().unwrap_or(0);
    let next_layer_id = ids.map(|id| id.max(stated)).fold(map.next_layer_id, u32::max);
    for (key, next) in [("nextlayerid", next_layer_id), ("nextobjectid", map.next_object_id)] {
        if next > 0 {
            root.set(key, next);
        }
    }
    let old = decode::properties(&root);
    properties::update_typed(&mut root, &old, &map.properties, &map.types, syntax);
    let chunk = data::chunk_size(&root);
    let layers = layer::all(map, syntax, chunk, numbers_layers);
    let is_needed = |set: &&Tileset| {
        let has = |id: u32| (set.first_id..set.next_id()).contains(&(id & TileId::MASK));
        let is_painted = || map.tile_layers().any(|(_, ids)| ids.iter().any(|&id| has(id)));
        !set.is_unlisted || layers.iter().any(|layer| names_tile(layer, &has)) || is_painted()
    };
    let sets = Vec::from_iter(map.tilesets.sets.iter().filter(is_needed));
    let first = root.children.len();
    root.children.extend(layers);
    rebase_from_home(&mut root, map);
    let sets = sets.into_iter().map(|set| tileset::listed(set, map, syntax, folder));
    root.children.splice(first..first, sets);
    root
}

/// [`rebase`] for a part of the file that `map` was read from.
fn rebase_from_home(node: &mut Node, map: &Map) {
    if let Some(home) = map.tilesets.home.as_ref().filter(|home| !home.is_empty()) {
        rebase(node, &format!("{home}/map"));
    }
}

/// Whether an object in `node` itself names a tile that `is_meant` holds for.
fn names_tile(node: &Node, is_meant: &impl Fn(u32) -> bool) -> bool {
    node.integer("gid").is_ok_and(|id| id.is_some_and(is_meant))
        || node.children.iter().any(|it| names_tile(it, is_meant))
        || node.objects.iter().flat_map(|list| list.nodes()).any(|it| names_tile(&it, is_meant))
}

/// Makes the paths of properties and settings in `node`, which start beside the file `holder`, lead
/// to the same files.
fn rebase(node: &mut Node, holder: &str) {
    let key = match &*node.tag {
        "property" | "item" if node.get("type") == Some("file") => "value",
        "export" => "target",
        _ => return node.children.iter_mut().for_each(|child| rebase(child, holder)),
    };
    let is_relative =
        |path: &&str| !path.is_empty() && !path.contains("://") && !file::is_absolute(path);
    if let Some(path) = node.get(key).filter(is_relative).map(|path| resolve(holder, path)) {
        node.set(key, if path.is_empty() { "." } else { &path });
    }
}

/// Sets a path, unless the one that is there is another spelling of it.
fn set_path<'a>(node: &mut Node<'a>, key: &'a str, path: &str) {
    if node.get(key).is_none_or(|old| resolve("", old) != path) {
        node.set(key, path);
    }
}

/// Whether two numbers differ by more than converting to cells and back makes them.
fn differs(old: f64, new: f64) -> bool {
    (old - new).abs() > 1e-5
}

/// `number` without the noise that converting it leaves.
fn tidy(number: f64) -> f64 {
    (number * 1e8).round() / 1e8 + 0.0
}
