//! Objects.

use glam::DVec2;

use super::{Node, Syntax, differs, properties, set_path, tidy};
use crate::catalog::Template;
use crate::format::tiled::decode::overridden;
use crate::format::tiled::map::{Object, Shape};

const SHAPE_TAGS: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

/// An object that has one of `templates` says only how it differs from that.
pub fn object<'a>(new: &'a Object, templates: &[Template], syntax: Syntax) -> Node<'a> {
    let mut node = Node::of_markup(&new.markup, "object");
    let template =
        node.get("template").and_then(|name| templates.iter().find(|it| it.name == name));
    let base = template
        .and_then(|it| overridden(Object::default(), &Node::of_markup(&it.object, "object")).ok());
    // Lua has no templates.
    if syntax == Syntax::Lua && template.is_some() {
        node = Node::new("object");
    }
    let (template, base) =
        (template.filter(|_| syntax != Syntax::Lua), base.filter(|_| syntax != Syntax::Lua));
    let old = overridden(base.unwrap_or_default(), &node).unwrap_or_default();
    template.inspect(|template| set_path(&mut node, "template", &template.file));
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
    properties::update(&mut node, &old.meta.properties, &new.meta.properties);
    if !is_same(&old.shape, &new.shape) {
        set_shape(&mut node, &new.shape);
    }
    node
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
