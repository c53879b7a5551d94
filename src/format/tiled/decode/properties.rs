//! Properties.

use super::Node;
use crate::format::tiled::map::Properties;
use crate::format::tiled::markup::finite;
use crate::grid::Value;

/// The most of a class's name that its members' names start with.
const MAX_OWNER_BYTES: usize = 64;

/// The properties of `owner`. The members of a class are named `property.member`. A list of classes or
/// of lists is left to the markup, and so is the type of a colour, a file or an object.
pub fn properties(owner: &Node) -> Properties {
    let mut all = Properties::new();
    for node in owner.each("properties").flat_map(|list| list.each("property")) {
        let name = node.string("name");
        match node.get("type") {
            Some("class") => {
                let owner = &name[..name.floor_char_boundary(MAX_OWNER_BYTES)];
                let members = properties(node).into_iter();
                all.extend(members.map(|(member, it)| (format!("{owner}.{member}"), it)));
            }
            Some("list") => {
                let items: Option<_> = node.each("item").map(single_value).collect();
                all.extend(items.map(|items| (name, Value::List(items))));
            }
            _ => all.extend(single_value(node).map(|value| (name, value))),
        }
    }
    all
}

/// That of a property or an item, unless it is a class or a list.
pub fn single_value(node: &Node) -> Option<Value> {
    let text = node.get("value").unwrap_or(&node.text);
    let value = match node.get("type").unwrap_or_default() {
        "bool" => Some(Value::Bool(matches!(text.trim(), "true" | "1"))),
        "int" | "object" => text.trim().parse().ok().map(Value::Int),
        "float" => finite(text).map(Value::Float),
        "class" | "list" => return None,
        _ => None,
    };
    Some(value.unwrap_or_else(|| Value::Text(text.to_owned())))
}
