//! Objects.

use glam::DVec2;

use super::{Node, Syntax, differs, properties, rebase_from_home, set_path, tidy};
use crate::catalog::Template;
use crate::format::tiled::decode::overridden;
use crate::format::tiled::map::{Map, Metadata, Object, Shape};

const SHAPE_TAGS: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

/// The objects of a layer. There may be a million, so each is a node only while it is written.
#[derive(Clone)]
pub struct ObjectList<'a> {
    pub(super) objects: &'a [Object],
    pub(super) map: &'a Map,
    pub(super) syntax: Syntax,
}

impl<'a> ObjectList<'a> {
    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        let write = if self.map.is_self_contained { whole_object } else { object };
        self.objects.iter().map(move |it| {
            let mut node = write(it, &self.map.tilesets.templates, self.syntax);
            rebase_from_home(&mut node, self.map);
            node
        })
    }
}

/// An object that has one of `templates` says only how it differs from that.
pub fn object<'a>(new: &'a Object, templates: &'a [Template], syntax: Syntax) -> Node<'a> {
    with_template(new, templates, syntax, true)
}

/// The object with all that its template gives it. JSON still names the template, for Tiled.
fn whole_object<'a>(new: &'a Object, templates: &'a [Template], syntax: Syntax) -> Node<'a> {
    let mut node = with_template(new, templates, syntax, false);
    let has_template = syntax == Syntax::Json && new.markup.contains("template");
    let linked = has_template.then(|| object(new, templates, syntax));
    if let Some(template) = linked.as_ref().and_then(|it| it.get("template")) {
        node.set("template", template);
        node.set("width", tidy(new.size.x));
        node.set("height", tidy(new.size.y));
        node.set("visible", u8::from(!new.hidden));
    }
    node
}

fn with_template<'a>(
    new: &'a Object,
    templates: &'a [Template],
    syntax: Syntax,
    may_link: bool,
) -> Node<'a> {
    let mut node = Node::of_markup(&new.markup, "object");
    let template =
        node.get("template").and_then(|name| templates.iter().find(|it| it.name == name));
    let inherited = template.map(|it| Node::of_markup(&it.object, "object"));
    let base = inherited.as_ref().and_then(|it| overridden(Object::default(), it).ok());
    // An object can't do without what its template has.
    let base = base.filter(|base| may_link && can_override(base, new));
    match template.filter(|_| base.is_some()) {
        Some(template) => set_path(&mut node, "template", &template.file),
        None => detach(&mut node, inherited),
    }
    let old = overridden(base.unwrap_or_default(), &node).unwrap_or_default();
    if old.id != new.id {
        node.set("id", new.id);
    }
    let class_key = if node.get("class").is_some() { "class" } else { "type" };
    for (key, old, new) in
        [("name", &old.meta.name, &new.meta.name), (class_key, &old.meta.class, &new.meta.class)]
    {
        if old != new {
            node.set(key, new);
        }
    }
    let numbers = |it: &Object| [it.at.x, it.at.y, it.size.x, it.size.y, it.rotation];
    let keys = ["x", "y", "width", "height", "rotation"];
    for (key, (old, number)) in keys.into_iter().zip(numbers(&old).into_iter().zip(numbers(new))) {
        if differs(old, number) || new.markup.is_empty() && key.len() == 1 {
            node.set(key, tidy(number));
        }
    }
    if old.hidden != new.hidden {
        node.set("visible", u8::from(!new.hidden));
    }
    let Metadata { properties, types, .. } = &new.meta;
    properties::update_typed(&mut node, &old.meta.properties, properties, types, syntax);
    if !is_same(&old.shape, &new.shape) {
        set_shape(&mut node, &new.shape);
    }
    node
}

fn can_override(base: &Object, new: &Object) -> bool {
    let (base, new) = (&base.meta, &new.meta);
    base.properties.keys().all(|name| new.properties.contains_key(name))
        && (base.name.is_empty() || !new.name.is_empty())
        && (base.class.is_empty() || !new.class.is_empty())
}

/// Takes the template from `node`, and gives it what it had of the template's object.
fn detach<'a>(node: &mut Node<'a>, inherited: Option<Node<'a>>) {
    node.remove("template");
    let Some(Node { attributes, children, .. }) = inherited else { return };
    let lacking = Vec::from_iter(attributes.into_iter().filter(|it| node.get(&it.0).is_none()));
    node.attributes.extend(lacking);
    for child in children {
        if node.child(&child.tag).is_none() {
            node.children.push(child);
        } else if child.tag == "properties" {
            let own = &mut node.child_mut("properties").children;
            let is_new = |new: &Node| own.iter().all(|old| old.get("name") != new.get("name"));
            let lacking = Vec::from_iter(child.children.into_iter().filter(is_new));
            own.extend(lacking);
        }
    }
}

fn is_same(old: &Shape, new: &Shape) -> bool {
    match (old, new) {
        (Shape::Polygon(old), Shape::Polygon(new))
        | (Shape::Polyline(old), Shape::Polyline(new)) => {
            old.len() == new.len()
                && old.iter().zip(new).all(|(old, new)| !differs(old.distance(*new), 0.0))
        }
        _ => old == new,
    }
}

fn set_shape<'a>(node: &mut Node<'a>, shape: &'a Shape) {
    let points = |tag, points: &[DVec2]| {
        let pairs =
            Vec::from_iter(points.iter().map(|at| format!("{},{}", tidy(at.x), tidy(at.y))));
        Node::new(tag).with("points", pairs.join(" "))
    };
    let child = match shape {
        Shape::Rectangle | Shape::Tile(_) => None,
        Shape::Ellipse => Some(Node::new("ellipse")),
        Shape::Point => Some(Node::new("point")),
        Shape::Polygon(all) => Some(points("polygon", all)),
        Shape::Polyline(all) => Some(points("polyline", all)),
        Shape::Text(text) => {
            let styled =
                node.child("text").cloned().unwrap_or_else(|| Node::new("text").with("wrap", 1));
            Some(Node { text: text.into(), ..styled })
        }
    };
    node.children.retain(|child| !SHAPE_TAGS.contains(&&*child.tag));
    node.children.extend(child);
    if let Shape::Tile(id) = shape { node.set("gid", id) } else { node.remove("gid") }
}
