//! From Tiled's JSON, of any version, to the elements that TMX would have.

use std::borrow::Cow;
use std::path::Path;

use super::keys::{
    FLAGS, IMAGE, LAYERS, LISTS, NUMBERS, SHAPES, SINGLES, UNKNOWN_JSON, UNKNOWN_XML, rank,
};
use super::tree::{Fields, Tree};
use super::{Document, Node, is_name, json, xml_reader};

pub fn document<'a>(tree: Tree<'a>, usual: &'static str) -> Document<'a> {
    let tag = tree.get("type").map_or(usual.into(), Tree::text);
    let is_early = |version: &Tree| matches!(&*version.text(), "1" | "1.1");
    let is_old_json = match tree.get("properties") {
        Some(properties) => matches!(properties, Tree::Table(_)),
        None => tree.get("version").is_some_and(is_early),
    };
    Document { root: node(tag, tree), is_json: true, is_old_json }
}

fn take<'a>(fields: &mut Fields<'a>, key: &str) -> Option<Tree<'a>> {
    fields.iter().position(|field| field.0 == key).map(|index| fields.remove(index).1)
}

fn node<'a>(tag: Cow<'a, str>, tree: Tree<'a>) -> Node<'a> {
    let mut node = Node { tag, ..Node::default() };
    let Tree::Table(mut fields) = tree else { return node };
    if node.is_layer() || matches!(&*node.tag, "map" | "tileset" | "template") {
        take(&mut fields, "type");
    }
    let types = take(&mut fields, "propertytypes");
    node.children
        .extend(take(&mut fields, "properties").and_then(|all| properties(all, types.as_ref())));
    if node.tag == "tileset" {
        list_old_tiles(&mut fields);
    }
    for (key, value) in fields {
        node.add(key, value);
    }
    if let Some(data) =
        node.children.iter_mut().find(|it| it.tag == "data" && it.get("encoding").is_none())
    {
        data.set("encoding", "csv");
    }
    node.attributes.sort_by_key(|(key, _)| rank(key));
    node
}

/// Before version 1.2, a tileset had objects of its tiles and of their properties, keyed by id.
fn list_old_tiles(fields: &mut Fields) {
    if fields.iter().any(|it| it.0 == "tiles" && matches!(it.1, Tree::List(_))) {
        return;
    }
    let mut tiles = std::collections::BTreeMap::<i64, Fields>::new();
    let parts = [
        ("tiles", None),
        ("tileproperties", Some("properties")),
        ("tilepropertytypes", Some("propertytypes")),
    ];
    for (old_key, key) in parts {
        let Some(Tree::Table(by_id)) = take(fields, old_key) else { continue };
        for (id, value) in
            by_id.into_iter().filter_map(|(id, value)| Some((id.parse().ok()?, value)))
        {
            let tile = tiles.entry(id).or_insert_with(|| vec![("id".into(), Tree::Int(id))]);
            match (key, value) {
                (Some(key), value) => tile.push((key.into(), value)),
                (None, Tree::Table(own)) => tile.extend(own),
                (None, _) => {}
            }
        }
    }
    fields.push(("tiles".into(), Tree::List(tiles.into_values().map(Tree::Table).collect())));
}

impl<'a> Node<'a> {
    fn add(&mut self, key: Cow<'a, str>, value: Tree<'a>) {
        let list = LISTS.iter().find(|it| it.owner == self.tag && it.key == key);
        let image = IMAGE
            .iter()
            .find(|it| it.1 == key && matches!(&*self.tag, "tileset" | "tile" | "imagelayer"));
        let is_layer = self.tag == "layer";
        match (&*key, value) {
            (_, Tree::List(items)) if let Some(list) = list => {
                let children = items.into_iter().map(|item| node(list.tag.into(), item));
                match list.wrapper {
                    Some(wrapper) => self.child_mut(wrapper).children.extend(children),
                    None => self.children.extend(children),
                }
            }
            ("layers", Tree::List(layers)) => self.children.extend(layers.into_iter().map(layer)),
            ("data", value @ (Tree::Tiles(..) | Tree::Text(_)))
                if is_layer || self.tag == "chunk" =>
            {
                let data = if is_layer { self.child_mut("data") } else { self };
                if let Tree::Tiles(ids, _) = value {
                    data.tiles = ids
                } else {
                    data.text = value.text()
                }
            }
            ("encoding" | "compression", Tree::Text(text)) if is_layer => {
                self.child_mut("data").attributes.extend((!text.is_empty()).then_some((key, text)));
            }
            (_, value)
                if let Some((name, _)) = image
                    && value.is_scalar() =>
            {
                let text = value.text();
                self.child_mut("image")
                    .set(name, if *name == "trans" { text.trim_start_matches('#') } else { &text });
            }
            ("polygon" | "polyline", Tree::List(points)) => {
                let axis =
                    |point: &Tree<'a>, key| point.get(key).map(Tree::text).unwrap_or_default();
                let points = Vec::from_iter(
                    points.iter().map(|it| format!("{},{}", axis(it, "x"), axis(it, "y"))),
                );
                self.children
                    .push(Node { tag: key, ..Node::default() }.with("points", points.join(" ")));
            }
            ("wangid" | "terrain", Tree::List(numbers)) => {
                let texts = numbers
                    .iter()
                    .map(|it| if matches!(it, Tree::Int(-1)) { "".into() } else { it.text() });
                self.attributes.push((key, Vec::from_iter(texts).join(",").into()));
            }
            ("text", Tree::Text(text)) if self.tag == "text" => self.text = text,
            (UNKNOWN_XML, Tree::List(texts))
                if texts.iter().all(|it| matches!(it, Tree::Text(_))) =>
            {
                let parse = |text: &Tree| {
                    xml_reader::parse(Path::new(""), &text.text()).ok().map(Node::into_owned)
                };
                self.children.extend(texts.iter().filter_map(parse));
            }
            (name, Tree::Bool(is_so)) if SHAPES.contains(&name) => {
                self.children.extend(is_so.then(|| Node { tag: key, ..Node::default() }));
            }
            (name, table @ Tree::Table(_)) if SINGLES.contains(&name) => {
                self.children.push(node(key, table))
            }
            (name, Tree::Bool(is_so)) if FLAGS.contains(&name) => {
                self.attributes.push((key, if is_so { "1" } else { "0" }.into()));
            }
            (name, number @ (Tree::Int(_) | Tree::Float(_)))
                if NUMBERS.contains(&name) || FLAGS.contains(&name) || name == "version" =>
            {
                self.attributes.push((key, number.text()));
            }
            (name, Tree::Text(text)) if is_name(name) => self.attributes.push((key, text)),
            (_, value) => {
                let mut text = Vec::new();
                json::write(&value, &mut text).expect("memory can be written to");
                let text = String::from_utf8_lossy(&text).trim().to_owned().into();
                self.children.push(Node { text, ..Node::new(UNKNOWN_JSON) }.with("key", key));
            }
        }
    }

    pub fn into_owned(self) -> Node<'static> {
        let own = |text: Cow<str>| Cow::Owned(text.into_owned());
        Node {
            tag: own(self.tag),
            attributes: self
                .attributes
                .into_iter()
                .map(|(key, value)| (own(key), own(value)))
                .collect(),
            children: self.children.into_iter().map(Node::into_owned).collect(),
            text: own(self.text),
            tiles: self.tiles.into_owned().into(),
            row: self.row,
            objects: None,
        }
    }
}

/// A layer of a type that Tiled lacks keeps that, under the tag `layers`.
fn layer(tree: Tree) -> Node {
    let kind = tree.get("type").map(Tree::text).unwrap_or_default();
    node(LAYERS.iter().find(|it| it.1 == kind).map_or("layers", |it| it.0).into(), tree)
}

/// `all` is a list of properties, or an object of values whose `types` may be given.
fn properties<'a>(all: Tree<'a>, types: Option<&Tree<'a>>) -> Option<Node<'a>> {
    let children: Vec<_> = match all {
        Tree::List(all) => all.into_iter().map(|one| typed("property", one)).collect(),
        Tree::Table(all) => {
            let types = if let Some(Tree::Table(types)) = types { &types[..] } else { &[] };
            let types =
                rustc_hash::FxHashMap::from_iter(types.iter().map(|(name, kind)| (&**name, kind)));
            let one = |(name, value): (Cow<'a, str>, _)| {
                let kind = types.get(&*name).map(|kind| kind.text());
                valued(Node::new("property").with("name", name), kind, value)
            };
            all.into_iter().map(one).collect()
        }
        _ => Vec::new(),
    };
    (!children.is_empty()).then(|| Node::new("properties").holding(children))
}

/// A property, or an item of a list.
fn typed<'a>(tag: &'a str, one: Tree<'a>) -> Node<'a> {
    let mut node = Node::new(tag);
    let Tree::Table(mut fields) = one else { return valued(node, None, one) };
    let (kind, value) = (take(&mut fields, "type").map(|it| it.text()), take(&mut fields, "value"));
    fields.into_iter().for_each(|(key, value)| node.add(key, value));
    valued(node, kind, value.unwrap_or(Tree::Null))
}

fn valued<'a>(mut node: Node<'a>, kind: Option<Cow<'a, str>>, value: Tree<'a>) -> Node<'a> {
    let kind = kind.unwrap_or(Cow::from(match value {
        Tree::Bool(_) => "bool",
        Tree::Int(_) => "int",
        Tree::Float(_) => "float",
        Tree::Table(_) => "class",
        Tree::List(_) => "list",
        _ => "string",
    }));
    if kind != "string" {
        node.set("type", kind);
    }
    match value {
        Tree::Table(_) => node.children.extend(properties(value, None)),
        Tree::List(items) => node.children.extend(items.into_iter().map(|it| typed("item", it))),
        value => node.attributes.push(("value".into(), value.text())),
    }
    node
}
