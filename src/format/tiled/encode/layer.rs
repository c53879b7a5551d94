//! Layers and groups.

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::data::{self, Packing};
use super::{Node, ObjectList, Syntax, differs, properties, set_path, tidy};
use crate::format::tiled::decode::layer_settings;
use crate::format::tiled::map::{Content, Layer, Map, Metadata};

/// With more cells than this in all layers, plain numbers could make a file too large to read.
const MAX_PLAIN_TILES: usize = 24 << 20;

/// The layers that are in no group, with all that is in them. With `states_ids`, those that had no
/// id get theirs.
pub fn all<'a>(map: &'a Map, syntax: Syntax, chunk: [i32; 2], states_ids: bool) -> Vec<Node<'a>> {
    // Tiled has one encoding for a map.
    let read = map.tile_layers().find(|(layer, _)| !layer.markup.is_empty());
    let read =
        read.and_then(|(layer, _)| Node::of_markup(&layer.markup, "layer").child("data").cloned());
    let is_large = map.tile_layers().count() * map.size.cell_count() > MAX_PLAIN_TILES;
    let first = map.layers.iter().position(|layer| layer.tiles().is_some());
    let plain = Node::new("data").with("encoding", "csv");
    let packed = Node::new("data").with("encoding", "base64").with("compression", "zlib");

    // From the top down, so that a group's layers are ready before it.
    let (mut inside, mut outermost) = (vec![Vec::new(); map.layers.len()], Vec::new());
    for (index, layer) in map.layers.iter().enumerate().rev() {
        let mut node = settings(layer, states_ids);
        match &layer.content {
            Content::Tiles(tiles) => {
                // The ground of an export is never compressed, as games read it.
                let usual = read.as_ref().unwrap_or(if is_large && Some(index) > first {
                    &packed
                } else {
                    &plain
                });
                let own = node
                    .children
                    .iter()
                    .position(|it| it.tag == "data")
                    .map(|at| node.children.remove(at));
                let data = own.unwrap_or_else(|| usual.clone());
                let is_plain = syntax == Syntax::Lua || map.is_self_contained && !is_large;
                let data = if is_plain { plain.clone() } else { data };
                data::fill(&mut node, data, tiles, Packing { map, syntax, chunk });
            }
            Content::Objects { objects, in_order } => {
                if *in_order != (node.get("draworder") == Some("index")) {
                    node.set("draworder", if *in_order { "index" } else { "topdown" });
                }
                node.objects =
                    (!objects.is_empty()).then(|| ObjectList { objects, map, syntax }.into());
            }
            Content::Image { picture, repeats } => {
                if let Some(image) = picture.and_then(|at| map.tilesets.pictures.get(at)) {
                    set_path(node.child_mut("image"), "source", &image.path);
                }
                ["repeatx", "repeaty"]
                    .into_iter()
                    .zip(repeats)
                    .filter(|it| *it.1)
                    .for_each(|it| node.set(it.0, 1));
            }
            Content::Group => node.children.extend(inside[index].drain(..).rev()),
        }
        if layer.position != DVec2::ZERO {
            node.set("x", tidy(layer.position.x));
            node.set("y", tidy(layer.position.y));
        }
        layer.group.map_or(&mut outermost, |group| &mut inside[group]).push(node);
    }
    outermost.reverse();
    outermost
}

/// Whether the layers that were read with no id of their own would now be given other ones.
pub fn needs_ids(map: &Map) -> bool {
    let is_stated = |layer: &&Layer| {
        let id = Node::of_markup(&layer.markup, layer.tag()).integer("id").ok().flatten();
        layer.markup.is_empty() || id == Some(layer.id)
    };
    let taken = FxHashSet::from_iter(map.layers.iter().filter(is_stated).map(|it| it.id));
    let others = map.layers.iter().map(|it| it.id).filter(|id| !taken.contains(id));
    others.zip((1..).filter(|id| !taken.contains(id))).any(|(own, given)| own != given)
}

fn settings(new: &Layer, states_id: bool) -> Node<'_> {
    let mut node = Node::of_markup(&new.markup, new.tag());
    let old =
        layer_settings(&node).unwrap_or_else(|_| Layer::new(Metadata::default(), Content::Group));
    // A layer of ours states all of these, for games that look no further.
    let is_new = node.attributes.is_empty();
    let mut set = |key, has_changed, value: &dyn ToString| {
        if has_changed || is_new {
            node.set(key, value.to_string());
        }
    };
    set("id", states_id, &new.id);
    set("name", old.meta.name != new.meta.name, &new.meta.name);
    set("visible", old.visible != new.visible, &u8::from(new.visible));
    set("locked", old.locked != new.locked, &u8::from(new.locked));
    let has_moved = differs(old.offset.distance(new.offset), 0.0);
    set("offsetx", has_moved, &tidy(new.offset.x));
    set("offsety", has_moved, &tidy(new.offset.y));
    if old.opacity != new.opacity {
        node.set("opacity", new.opacity);
    }
    match new.tint {
        tint if tint == old.tint => {}
        Some([red, green, blue, alpha]) => {
            node.set("tintcolor", format!("#{:08x}", u32::from_be_bytes([alpha, red, green, blue])))
        }
        None => node.remove("tintcolor"),
    }
    properties::update(&mut node, &old.meta.properties, &new.meta.properties);
    node
}
