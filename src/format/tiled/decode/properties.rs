//! Properties.

use super::Node;
use crate::format::tiled::map::Properties;
use crate::format::tiled::markup::finite;
use crate::grid::Value;

/// The most of a class's name that its members' names start with.
const MAX_OWNER_BYTES: usize = 64;

/// The properties of `owner`. The members of a class are named `property.member`. A list is left to
/// the markup, and so is the type of a colour, a file or an object.
pub fn properties(owner: &Node) -> Properties {
    let mut all = Properties::new();
    for node in owner.each("properties").flat_map(|list| list.each("property")) {
        let (name, text) = (node.string("name"), node.get("value").unwrap_or(&node.text));
        let value = match node.get("type").unwrap_or_default() {
            "bool" => Some(Value::Bool(matches!(text.trim(), "true" | "1"))),
            "int" | "object" => text.trim().parse().ok().map(Value::Int),
            "float" => finite(text).map(Value::Float),
            "class" => {
                let owner = &name[..name.floor_char_boundary(MAX_OWNER_BYTES)];
                all.extend(
                    properties(node)
                        .into_iter()
                        .map(|(member, it)| (format!("{owner}.{member}"), it)),
                );
                continue;
            }
            "list" => continue,
            _ => None,
        };
        all.insert(name, value.unwrap_or_else(|| Value::Text(text.to_owned())));
    }
    all
}
