//! Objects and their templates.

use glam::DVec2;

use super::{DecodeError, Decoder, MAX_FILES, Node, properties, resolve};
use crate::catalog::{self, TileId};
use crate::dungeon::{self, Markup};
use crate::file::MAX_FILE_BYTES;
use crate::format::Warning;
use crate::format::tiled::encode;
use crate::format::tiled::map::{Object, Shape};
use crate::format::tiled::markup::{Syntax, finite};
use crate::format::tiled::schema::ObjectLayer;

#[derive(Default)]
pub struct Template {
    object: Object,
    /// The length of its file, which bounds what each copy of it takes.
    bytes: usize,
}

impl Decoder<'_> {
    /// `layer` is what its layer holds, if an export generated that.
    pub(super) fn object(
        &mut self,
        node: &Node,
        layer: Option<ObjectLayer>,
    ) -> Result<Object, DecodeError> {
        let base = node.get("template").map(|name| self.template(name)).transpose()?;
        let object = overridden(base.unwrap_or_default(), node);
        let mut object =
            object.map_err(|it| DecodeError::InObject(node.string("id"), it.into()))?;
        let is_derived = layer.is_some_and(|it| it.derives(&object.meta.class));
        if !is_derived && encode::object(&object, &[], Syntax::Xml) != *node {
            object.markup = Markup(node.to_markup().into());
        }
        Ok(object)
    }

    fn template(&mut self, name: &str) -> Result<Object, DecodeError> {
        if !self.templates.contains_key(name) {
            if self.templates.len() == MAX_FILES {
                return Err(DecodeError::TooMany(MAX_FILES, "templates"));
            }
            let (file, mut tileset) = (resolve("", name), None);
            let template = self.read_named(&file, "template", |decoder, root, bytes| {
                tileset = root.child("tileset").map(|it| resolve(&file, &it.string("source")));
                Ok(Template { object: decoder.template_object(root, &file)?, bytes })
            });
            let mut template = template.unwrap_or_else(|error| {
                self.warnings.push(Warning::new(format_args!("a template can't be used: {error}")));
                Template::default()
            });
            let object = encode::object(&template.object, &[], Syntax::Xml).to_markup();
            template.object.markup = Markup::default();
            self.tilesets.templates.push(catalog::Template {
                name: name.to_owned(),
                file,
                tileset,
                object,
            });
            self.templates.insert(name.to_owned(), template);
        }
        let template = &self.templates[name];
        self.copied_bytes += template.bytes as u64;
        if self.copied_bytes > MAX_FILE_BYTES {
            return Err(DecodeError::TemplatesTooLarge(MAX_FILE_BYTES >> 20));
        }
        Ok(template.object.clone())
    }

    fn template_object(&mut self, root: &Node, file: &str) -> Result<Object, DecodeError> {
        let node = root.child("object").ok_or(DecodeError::TemplateWithoutObject)?;
        let mut object = overridden(Object::default(), node)?;
        object.markup = Markup(node.to_markup().into());
        if let Shape::Tile(id) = &mut object.shape {
            // The id counts from the template's own tileset, which the map may not list.
            let tileset = root.child("tileset").ok_or(DecodeError::TemplateWithoutTileset)?;
            let number = (*id & TileId::MASK).saturating_sub(tileset.required("firstgid")?);
            let source = resolve(file, &tileset.string("source"));
            let listed = self.tilesets.sets.iter().find(|set| set.file.as_ref() == Some(&source));
            let first_id = listed.map(|set| set.first_id).unwrap_or_else(|| {
                let first_id = self.tilesets.sets.last().map_or(1, |last| last.next_id());
                self.add_tileset_file(&source, first_id);
                self.tilesets.sets.last_mut().into_iter().for_each(|set| set.is_unlisted = true);
                first_id
            });
            *id = *id & !TileId::MASK | first_id.saturating_add(number) & TileId::MASK;
        }
        Ok(object)
    }
}

/// `object`, with all that `node` says in place of its own.
pub fn overridden(mut object: Object, node: &Node) -> Result<Object, DecodeError> {
    let Object { id, meta, at, size, rotation, hidden, shape, .. } = &mut object;
    *hidden = node.flag("visible").map_or(*hidden, |is_visible| !is_visible);
    *id = node.integer("id")?.unwrap_or(0);
    let (x, y, width, height) = (&mut at.x, &mut at.y, &mut size.x, &mut size.y);
    for (key, number) in
        [("x", x), ("y", y), ("width", width), ("height", height), ("rotation", rotation)]
    {
        *number = node.number(key)?.unwrap_or(*number);
    }
    for (given, text) in [(node.get("name"), &mut meta.name), (node.class(), &mut meta.class)] {
        if let Some(given) = given {
            given.clone_into(text);
        }
    }
    meta.properties.extend(properties(node));
    let has = |tag| node.child(tag).is_some();
    *shape = match (node.integer("gid")?.filter(|&id| id & TileId::MASK != 0), node.child("text")) {
        (Some(id), _) => Shape::Tile(id),
        (_, Some(text)) => Shape::Text(text.text.to_string()),
        _ if has("polyline") => Shape::Polyline(points(node, "polyline")?),
        _ if has("polygon") => Shape::Polygon(points(node, "polygon")?),
        _ if has("ellipse") || has("capsule") => Shape::Ellipse,
        _ if has("point") => Shape::Point,
        _ => std::mem::take(shape),
    };
    Ok(object)
}

fn points(object: &Node, tag: &str) -> Result<Vec<DVec2>, DecodeError> {
    const MAX_POINTS: usize = dungeon::Object::MAX_POINTS;
    let mut points = Vec::new();
    for node in object.each(tag) {
        let pairs = node.get("points").unwrap_or_default().split_whitespace();
        let pairs = pairs.map(|pair| pair.split_once(',').unwrap_or((pair, "")));
        for (x, y) in pairs {
            let point = finite(x).zip(finite(y));
            points.push(point.ok_or_else(|| DecodeError::NotAPoint(x.into(), y.into()))?.into());
            if points.len() > MAX_POINTS {
                return Err(DecodeError::TooLarge(MAX_POINTS, "points"));
            }
        }
    }
    Ok(points)
}
