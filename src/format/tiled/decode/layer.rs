//! Layers and groups.

use glam::DVec2;

use super::data::EncodedLayer;
use super::{DecodeError, Decoder, Node, properties};
use crate::dungeon::{Layers, Markup};
use crate::format::tiled::map::{Content, Layer, Metadata};
use crate::format::tiled::schema::ObjectLayer;

impl<'a> Decoder<'a> {
    /// Adds the layers in `parent`, which is the map or the layer at `group`.
    pub(super) fn layers(
        &mut self,
        parent: &'a Node<'a>,
        group: Option<usize>,
    ) -> Result<(), DecodeError> {
        for node in &parent.children {
            let in_layer = |cause| DecodeError::InLayer(node.string("name"), Box::new(cause));
            let Some(content) = self.content(node).map_err(in_layer)? else { continue };
            if self.layers.len() == Layers::MAX {
                return Err(DecodeError::TooMany(Layers::MAX, "layers"));
            }
            let mut own =
                node.pruned(|it| !it.is_layer() && !matches!(&*it.tag, "object" | "data"));
            own.children.extend(node.child("data").map(|data| data.pruned(|_| false)));
            let markup = Markup(own.to_markup().into());
            self.layers.push(Layer { group, content, markup, ..settings(node).map_err(in_layer)? });
            if node.tag == "group" {
                self.layers(node, Some(self.layers.len() - 1))?;
            }
        }
        Ok(())
    }

    fn content(&mut self, node: &'a Node<'a>) -> Result<Option<Content>, DecodeError> {
        Ok(Some(match &*node.tag {
            "layer" => {
                self.encoded.push(EncodedLayer::of(node)?);
                Content::Tiles(Vec::new())
            }
            "objectgroup" => {
                let holds = ObjectLayer::of_export(&properties(node)).filter(|_| self.is_export);
                let objects = node.each("object").map(|it| self.object(it, holds));
                let in_order = node.get("draworder") == Some("index");
                Content::Objects { objects: objects.collect::<Result<_, _>>()?, in_order }
            }
            "imagelayer" => {
                let picture = self.image(node, "")?.map(|image| {
                    self.tilesets.pictures.push(image);
                    self.tilesets.pictures.len() - 1
                });
                let repeats = ["repeatx", "repeaty"].map(|key| node.flag(key) == Some(true));
                Content::Image { picture, repeats }
            }
            "group" => Content::Group,
            "layers" => return Err(DecodeError::LayerType(node.string("type"))),
            _ => return Ok(None),
        }))
    }
}

/// The layer, less what it holds.
pub fn settings(node: &Node) -> Result<Layer, DecodeError> {
    // An image layer once had its offset in these.
    let is_old = node.tag == "imagelayer" && node.get("offsetx").or(node.get("offsety")).is_none();
    let [x, y] =
        if is_old { ["x", "y"] } else { ["offsetx", "offsety"] }.map(|key| node.number(key));
    let meta = Metadata {
        name: node.string("name"),
        class: node.string("class"),
        properties: properties(node),
        ..Metadata::default()
    };
    Ok(Layer {
        id: node.integer("id").ok().flatten().unwrap_or(0),
        visible: node.flag("visible").unwrap_or(true),
        locked: node.flag("locked").unwrap_or(false),
        opacity: node.number("opacity")?.unwrap_or(1.0),
        tint: node.get("tintcolor").and_then(colour),
        offset: DVec2::new(x?.unwrap_or(0.0), y?.unwrap_or(0.0)),
        ..Layer::new(meta, Content::Group)
    })
}

/// The red, green, blue and alpha of `#rrggbb` or `#aarrggbb`.
pub fn colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    matches!(digits.len(), 6 | 8).then_some([
        red,
        green,
        blue,
        if digits.len() == 6 { 255 } else { alpha },
    ])
}
