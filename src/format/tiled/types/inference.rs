//! The fields of a map from Tiled: those of its project's classes, and those that the properties of
//! its objects imply.

use std::collections::BTreeMap;

use super::project::{Declarations, Project};
use crate::catalog::{Catalog, Field, FieldType};
use crate::dungeon::{Class, Details, NamedType};
use crate::file::crc;
use crate::format::tiled::fields;
use crate::format::tiled::map::{Map, Object};
use crate::format::tiled::markup::Node;
use crate::grid::{self, Value};

/// The longest name of a class's property whose members are looked at.
const MAX_NAME_BYTES: usize = 64;
/// The classes whose properties the engine reads itself.
const OWN_CLASSES: [&str; 3] = ["room", "note", "route"];

#[derive(Default)]
pub struct Inferred {
    pub fields: Vec<Field>,
    pub classes: Vec<Class>,
    /// By class, where that of the map has no name.
    pub named: BTreeMap<String, BTreeMap<String, NamedType>>,
}

/// Stands for the declarations of `details`, to tell whether they have changed. With none, it is 0.
pub fn checksum(Details { fields, classes, .. }: &Details) -> u32 {
    let text = serde_json::to_vec(&(fields, classes)).unwrap_or_default();
    if fields.is_empty() && classes.is_empty() { 0 } else { crc([&text[..]]) }
}

/// `objects` are the user's own.
pub fn of<'a>(
    map: &Map,
    objects: impl Iterator<Item = &'a Object>,
    project: &'a Project,
) -> Inferred {
    let mut classes = BTreeMap::new();
    for name in project.object_classes().take(Class::MAX_COUNT) {
        classes.insert(name, project.class(name, "object"));
    }
    for object in objects.filter(|it| !it.meta.properties.is_empty()) {
        let name = &*object.meta.class;
        if classes.len() < Class::MAX_COUNT || classes.contains_key(name) {
            add_implied(object, map, project, classes.entry(name).or_default());
        }
    }
    let root = Node::of_markup(&map.markup, "map");
    let mut own = project.class(root.get("class").unwrap_or_default(), "map");
    own.fields.retain(|it| !["name", "story"].contains(&&*it.name));
    let mut inferred = Inferred { fields: own.fields, ..Inferred::default() };
    inferred.named.insert(String::new(), own.named);
    for (name, Declarations { mut fields, named }) in classes {
        // An object that stands for an element gives it these as properties of its own.
        if Catalog::built_in().get(name).is_some() {
            fields.retain(|it| !fields::belongs_to::<grid::Properties>(&it.name));
        }
        let is_own = OWN_CLASSES.iter().any(|it| it.eq_ignore_ascii_case(name));
        if !name.is_empty() && !is_own && !fields.is_empty() {
            inferred.classes.push(Class::new(name, fields));
            inferred.named.insert(name.to_owned(), named);
        }
    }
    inferred.named.retain(|_, named| !named.is_empty());
    inferred
}

/// Declares the properties of `object` that its class lacks. Other objects may have other types
/// under the same names, so those fields are lenient.
fn add_implied(object: &Object, map: &Map, project: &Project, class: &mut Declarations) {
    let is_new = |class: &Declarations, name: &str| {
        class.fields.len() < Field::MAX_COUNT
            && !name.starts_with("undercroft.")
            && !name.ends_with(fields::EXACT)
            && class.fields.iter().all(|it| it.name != name)
    };
    if !object.meta.properties.keys().any(|name| is_new(class, name)) {
        return;
    }
    let (own, mut stated) = (Node::of_markup(&object.markup, "object"), BTreeMap::new());
    let templates =
        map.tilesets.templates.iter().filter(|it| Some(&*it.name) == own.get("template"));
    templates.for_each(|it| add_stated(&Node::of_markup(&it.object, "object"), "", &mut stated));
    add_stated(&own, "", &mut stated);
    for (name, [sort, custom]) in &stated {
        if sort == "class" && !custom.is_empty() && class.named.len() < Field::MAX_COUNT {
            let named = NamedType { name: custom.clone(), is_numbered: false };
            class.named.entry(name.clone()).or_insert(named);
        }
    }
    for (name, value) in &object.meta.properties {
        if !is_new(class, name) {
            continue;
        }
        let plain = match value.items().first() {
            Some(Value::Bool(_)) => FieldType::Bool,
            Some(Value::Int(_)) => FieldType::Int,
            Some(Value::Float(_)) => FieldType::Float,
            _ => FieldType::Text,
        };
        let typed =
            stated.get(name).and_then(|[sort, custom]| project.field(name, sort, custom, class));
        let field = typed.unwrap_or_else(|| Field::new(name, plain));
        class.add(Field { list: matches!(value, Value::List(_)), lenient: true, ..field });
    }
}

/// The `type` and the `propertytype` of each property of `owner`, or of the first item of a list.
fn add_stated(owner: &Node, prefix: &str, all: &mut BTreeMap<String, [String; 2]>) {
    for node in owner.listed("properties", "property") {
        let name = format!("{prefix}{}", node.string("name"));
        let typed = node.child("item").unwrap_or(node);
        if name.len() <= MAX_NAME_BYTES {
            add_stated(node, &format!("{name}."), all);
        }
        all.insert(name, ["type", "propertytype"].map(|key| typed.string(key)));
    }
}
