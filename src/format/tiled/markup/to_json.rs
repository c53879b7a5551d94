//! From TMX's elements to the lists and tables of Tiled's JSON or Lua.

use std::borrow::Cow;

use super::keys::{
    FLAGS, IMAGE, LAYERS, LISTS, NUMBERS, SHAPES, SINGLES, UNKNOWN_JSON, UNKNOWN_XML,
};
use super::tree::{Fields, Tree};
use super::{COMMENT, Node, PROLOG};
use crate::format::tiled::decode::colour;

/// Which keys are written, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// As Tiled 1.1 and earlier wrote JSON.
    Old,
    /// As Tiled writes it.
    Tiled,
    /// Also with the keys that Tiled leaves out while they have their usual values.
    Full,
    Lua,
}

/// For each tag, keys that Tiled always writes and keys that it may leave out, with their usual values.
const DEFAULTS: &[(&str, &str, &str)] = &[
    ("map", "infinite=0 tilesets layers", "properties"),
    (
        "layer",
        "x=0 y=0 visible=1 opacity=1 name=",
        "locked=0 offsetx=0 offsety=0 parallaxx=1 parallaxy=1 properties",
    ),
    ("objectgroup", "draworder=topdown objects", ""),
    ("imagelayer", "image=", ""),
    ("group", "layers", ""),
    ("object", "name= type= x=0 y=0 width=0 height=0 rotation=0 visible=1", "properties"),
    ("tileset", "spacing=0 margin=0", "objectalignment=unspecified properties wangsets tiles"),
    ("tile", "", "type= properties"),
];

fn put<'a>(fields: &mut Fields<'a>, key: &'a str, value: Tree<'a>) {
    fields.push((key.into(), value));
}

/// The value under `key`, which is `empty` if there was none.
fn entry<'a, 'b>(fields: &'b mut Fields<'a>, key: &'a str, empty: Tree<'a>) -> &'b mut Tree<'a> {
    let index = fields.iter().position(|field| field.0 == key).unwrap_or_else(|| {
        put(fields, key, empty);
        fields.len() - 1
    });
    &mut fields[index].1
}

fn push<'a>(fields: &mut Fields<'a>, key: &'a str, items: impl IntoIterator<Item = Tree<'a>>) {
    if let Tree::List(list) = entry(fields, key, Tree::List(Vec::new())) {
        list.extend(items);
    }
}

impl Layout {
    pub(super) fn document<'a>(self, root: &'a Node) -> Tree<'a> {
        let mut fields = self.fields(root);
        match self {
            Self::Lua => {
                fields.retain(|field| field.0 != "version");
                let versions = [("version", "1.5"), ("luaversion", "5.1")];
                fields.splice(..0, versions.map(|(key, it)| (key.into(), Tree::Text(it.into()))));
            }
            _ => fields.insert(0, ("type".into(), Tree::Text(Cow::from(&*root.tag)))),
        }
        Tree::Table(fields)
    }

    pub(super) fn fields<'a>(self, node: &'a Node) -> Fields<'a> {
        let mut fields = Fields::from_iter(
            node.attributes
                .iter()
                .map(|(key, text)| (Cow::from(&**key), self.attribute(&node.tag, key, text))),
        );
        if let Some((_, kind)) = LAYERS.iter().find(|it| it.0 == node.tag) {
            fields.retain(|field| field.0 != "type");
            put(&mut fields, "type", Tree::Text(Cow::from(*kind)));
        }
        match &*node.tag {
            "text" => put(&mut fields, "text", Tree::Text(Cow::from(&*node.text))),
            "chunk" => put(&mut fields, "data", cells(node)),
            _ => {}
        }
        node.children.iter().for_each(|child| self.add_child(node, child, &mut fields));
        if let Some(objects) = &node.objects {
            *entry(&mut fields, "objects", Tree::Null) = Tree::Objects(objects, self);
        }
        self.add_defaults(node, &mut fields);
        if self == Self::Old && node.tag == "tileset" {
            key_tiles_by_id(&mut fields);
        }
        fields
    }

    fn attribute<'a>(self, tag: &str, key: &str, text: &'a str) -> Tree<'a> {
        let is_colour =
            matches!((tag, key), (_, "backgroundcolor" | "tintcolor") | ("text", "color"));
        match key {
            _ if NUMBERS.contains(&key) => Tree::number(text),
            _ if FLAGS.contains(&key) => Tree::Bool(!matches!(text.trim(), "0" | "false")),
            // It was a number until Tiled 1.6.
            "version" if ["1", "1.0", "1.1", "1.2", "1.3", "1.4", "1.5"].contains(&text) => {
                Tree::number(text)
            }
            // Tiled 1.4 and earlier had a hexadecimal digit for each corner and edge.
            "wangid"
                if let Some(Ok(digits)) =
                    text.strip_prefix("0x").map(|it| u32::from_str_radix(it, 16)) =>
            {
                Tree::List((0..8).map(|nth| Tree::Int((digits >> (4 * nth) & 15).into())).collect())
            }
            "wangid" | "terrain" => Tree::List(
                text.split(',').map(|it| Tree::Int(it.trim().parse().unwrap_or(-1))).collect(),
            ),
            _ if is_colour
                && self == Self::Lua
                && let Some(parts) = colour(text) =>
            {
                Tree::List(parts.map(|part| Tree::Int(part.into())).into())
            }
            _ => Tree::Text(text.into()),
        }
    }

    fn add_child<'a>(self, owner: &Node, child: &'a Node, fields: &mut Fields<'a>) {
        let table = |node: &'a Node| Tree::Table(self.fields(node));
        let tag = &*child.tag;
        let list =
            LISTS.iter().find(|it| it.owner == owner.tag && it.wrapper.unwrap_or(it.tag) == tag);
        match tag {
            COMMENT | PROLOG => {}
            "properties" => self.add_properties(child, fields),
            "data" if owner.tag == "layer" => {
                let is_packed = child.get("encoding") == Some("base64");
                let encoding = child.attributes.iter().filter(|_| is_packed);
                fields.extend(
                    encoding.map(|(key, text)| (Cow::from(&**key), Tree::Text(Cow::from(&**text)))),
                );
                fields.extend(
                    (self == Self::Lua).then(|| ("encoding".into(), Tree::Text("lua".into()))),
                );
                match child.tiles.is_empty() && child.text.is_empty() {
                    true => push(fields, "chunks", child.each("chunk").map(table)),
                    false => put(fields, "data", cells(child)),
                }
            }
            _ if child.is_layer() && matches!(&*owner.tag, "map" | "group") => {
                push(fields, "layers", [table(child)])
            }
            _ if let Some(list) = list => match list.wrapper {
                Some(_) => push(fields, list.key, child.each(list.tag).map(table)),
                None => push(fields, list.key, [table(child)]),
            },
            "image" if child.children.is_empty() => {
                for (name, key, text) in
                    IMAGE.iter().filter_map(|(name, key)| Some((*name, *key, child.get(name)?)))
                {
                    let is_size = matches!(name, "width" | "height");
                    let key = if is_size && self == Self::Lua && owner.tag == "tile" {
                        name
                    } else {
                        key
                    };
                    let value = match name {
                        "trans" => Tree::Text(format!("#{}", text.trim_start_matches('#')).into()),
                        _ if is_size => Tree::number(text),
                        _ => Tree::Text(text.into()),
                    };
                    put(fields, key, value);
                }
            }
            "polygon" | "polyline" => {
                let points = child
                    .get("points")
                    .unwrap_or_default()
                    .split_whitespace()
                    .filter_map(|it| it.split_once(','));
                let point = |(x, y)| {
                    Tree::Table(vec![("x".into(), Tree::number(x)), ("y".into(), Tree::number(y))])
                };
                push(fields, tag, points.map(point));
            }
            "text" if self == Self::Lua => fields.extend(self.fields(child)),
            "objectgroup" if self == Self::Lua => put(fields, "objectGroup", table(child)),
            _ if SHAPES.contains(&tag) => {
                fields.extend((self != Self::Lua).then(|| (tag.into(), Tree::Bool(true))))
            }
            _ if SINGLES.contains(&tag) => put(fields, tag, table(child)),
            UNKNOWN_JSON
                if let Some((key, Ok(value))) =
                    child.get("key").map(|key| (key, serde_json::from_str(&child.text))) =>
            {
                put(fields, key, value)
            }
            _ => push(fields, UNKNOWN_XML, [Tree::Text(child.to_markup().into())]),
        }
    }

    fn add_properties<'a>(self, list: &'a Node, fields: &mut Fields<'a>) {
        if matches!(self, Self::Tiled | Self::Full) {
            return push(fields, "properties", list.each("property").map(|it| self.typed(it)));
        }
        put(fields, "properties", self.members(list));
        if self == Self::Old {
            let kind = |it: &'a Node| {
                (it.get("name").unwrap_or_default().into(), Tree::Text(kind_of(it).into()))
            };
            put(fields, "propertytypes", Tree::Table(list.each("property").map(kind).collect()));
        }
    }

    /// A property, or an item of a list, with its type.
    fn typed<'a>(self, property: &'a Node) -> Tree<'a> {
        let others = property.attributes.iter().filter(|(key, _)| key != "type" && key != "value");
        let mut fields = Fields::from_iter(
            others.map(|(key, text)| (Cow::from(&**key), Tree::Text(Cow::from(&**text)))),
        );
        put(&mut fields, "type", Tree::Text(kind_of(property).into()));
        put(&mut fields, "value", self.value(property));
        Tree::Table(fields)
    }

    fn members<'a>(self, list: &'a Node) -> Tree<'a> {
        let member = |it: &'a Node| (it.get("name").unwrap_or_default().into(), self.value(it));
        Tree::Table(list.each("property").map(member).collect())
    }

    fn value<'a>(self, property: &'a Node) -> Tree<'a> {
        let text = property.get("value").unwrap_or(&property.text);
        match kind_of(property) {
            "bool" => Tree::Bool(matches!(text.trim(), "true" | "1")),
            "object" if self == Self::Lua => Tree::Table(vec![("id".into(), Tree::number(text))]),
            "int" | "object" => Tree::number(text),
            "float" => super::finite(text).map_or(Tree::Text(text.into()), Tree::Float),
            "class" => {
                property.child("properties").map_or(Tree::Table(Vec::new()), |it| self.members(it))
            }
            "list" if self == Self::Lua => {
                Tree::List(property.each("item").map(|it| self.value(it)).collect())
            }
            "list" => Tree::List(property.each("item").map(|it| self.typed(it)).collect()),
            _ => Tree::Text(text.into()),
        }
    }

    fn add_defaults<'a>(self, node: &'a Node, fields: &mut Fields<'a>) {
        // These leave what they don't say to another file.
        if self != Self::Lua && node.get("template").or(node.get("source")).is_some() {
            return;
        }
        let is_full = matches!(self, Self::Full | Self::Lua);
        let own =
            DEFAULTS.iter().filter(|it| it.0 == node.tag || it.0 == "layer" && node.is_layer());
        let defaults =
            own.flat_map(|&(_, always, usual)| [always, if is_full { usual } else { "" }]);
        let old =
            (self == Self::Old && matches!(&*node.tag, "map" | "tileset")).then_some("properties");
        for default in defaults.chain(old).flat_map(str::split_whitespace) {
            let (key, value) = match default.split_once('=') {
                Some(("type", _)) if node.get("class").is_some() => continue,
                Some((key, text)) => (key, self.attribute(&node.tag, key, text)),
                None if default == "properties" && matches!(self, Self::Old | Self::Lua) => {
                    (default, Tree::Table(Vec::new()))
                }
                None => (default, Tree::List(Vec::new())),
            };
            entry(fields, key, value);
        }
        let pair = |keys: [&'a str; 2], values: [Option<&'a str>; 2]| {
            Fields::from_iter(
                keys.into_iter()
                    .zip(values)
                    .map(|(key, it)| (key.into(), Tree::number(it.unwrap_or("0")))),
            )
        };
        if is_full && node.tag == "tileset" {
            let mut grid =
                pair(["width", "height"], ["tilewidth", "tileheight"].map(|key| node.get(key)));
            put(&mut grid, "orientation", Tree::Text("orthogonal".into()));
            entry(fields, "grid", Tree::Table(grid));
            entry(fields, "tileoffset", Tree::Table(pair(["x", "y"], [None; 2])));
        }
        if self == Self::Lua && node.tag == "object" {
            let shapes = SHAPES.iter().chain(&["polygon", "polyline", "text"]);
            let shape =
                shapes.copied().find(|tag| node.child(tag).is_some()).unwrap_or("rectangle");
            put(fields, "shape", Tree::Text(shape.into()));
        }
    }
}

fn kind_of<'a>(property: &'a Node) -> &'a str {
    property.get("type").unwrap_or("string")
}

fn cells<'a>(node: &'a Node) -> Tree<'a> {
    match node.tiles.is_empty() {
        true => Tree::Text(node.text.trim().into()),
        false => Tree::Tiles(Cow::from(&*node.tiles), node.row),
    }
}

/// Turns a tileset's list of tiles into the three objects that Tiled 1.1 had.
fn key_tiles_by_id(fields: &mut Fields) {
    let listed =
        fields.iter().position(|field| field.0 == "tiles").map(|index| fields.remove(index).1);
    let Some(Tree::List(tiles)) = listed else { return };
    for tile in tiles {
        let id = tile.get("id").map(Tree::text).unwrap_or_default();
        let Tree::Table(mut own) = tile else { continue };
        own.retain(|field| field.0 != "id");
        let mut take =
            |key| own.iter().position(|field| field.0 == key).map(|index| own.remove(index).1);
        let (properties, types) = (take("properties"), take("propertytypes"));
        let rest = (!own.is_empty()).then_some(Tree::Table(own));
        for (key, value) in
            [("tileproperties", properties), ("tilepropertytypes", types), ("tiles", rest)]
        {
            if let Some(value) = value
                && let Tree::Table(by_id) = entry(fields, key, Tree::Table(Vec::new()))
            {
                by_id.push((id.clone(), value));
            }
        }
    }
}
