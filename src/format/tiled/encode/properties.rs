//! Properties.

use super::Node;
use crate::format::tiled::map::Properties;
use crate::grid::Value;

/// Makes the properties of `owner`, which read as `old`, read as `new`. Those that stay keep their
/// types and their spelling.
pub fn update(owner: &mut Node, old: &Properties, new: &Properties) {
    if old == new {
        return;
    }
    if owner.child("properties").is_none() {
        owner.children.insert(0, Node::new("properties"));
    }
    let mut lacking = Properties::from_iter(
        new.iter()
            .filter(|it| old.get(it.0) != Some(it.1))
            .map(|(name, it)| (name.clone(), it.clone())),
    );
    for list in owner.children.iter_mut().filter(|child| child.tag == "properties") {
        change(list, "", old, new, &mut lacking);
    }
    let added = lacking.into_iter().map(|(name, value)| {
        Node::new("property").with("name", name).with("type", type_of(&value)).with("value", value)
    });
    owner.child_mut("properties").children.extend(added);
    owner.children.retain(|child| child.tag != "properties" || !child.children.is_empty());
}

/// Changes or removes those of `list`, whose names start with `prefix`, and takes them out of `lacking`.
fn change(
    list: &mut Node,
    prefix: &str,
    old: &Properties,
    new: &Properties,
    lacking: &mut Properties,
) {
    list.children.retain_mut(|node| {
        let name = format!("{prefix}{}", node.string("name"));
        if node.get("type") == Some("class") {
            node.children
                .iter_mut()
                .for_each(|members| change(members, &format!("{name}."), old, new, lacking));
            return true;
        }
        if let Some(value) = lacking.remove(&name) {
            if old.get(&name).is_none_or(|old| type_of(old) != type_of(&value)) {
                node.set("type", type_of(&value));
                node.remove("propertytype");
            }
            node.text = "".into();
            node.set("value", value);
        }
        new.contains_key(&name) || !old.contains_key(&name)
    });
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Float(_) => "float",
        Value::Text(_) | Value::List(_) => "string",
    }
}
