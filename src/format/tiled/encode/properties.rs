//! Properties.

use super::{Node, Syntax};
use crate::format::tiled::decode::single_value;
use crate::format::tiled::map::Properties;
use crate::format::tiled::types::PropertyTypes;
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
        let mut node = Node::new("property").with("name", name).with("type", type_of(&value));
        set_value(&mut node, &value);
        node
    });
    owner.child_mut("properties").children.extend(added);
    owner.children.retain(|child| child.tag != "properties" || !child.children.is_empty());
}

/// [`update`], where `new` has the values of fields, whose properties get these `types`.
pub fn update_typed(
    owner: &mut Node,
    old: &Properties,
    new: &Properties,
    types: &PropertyTypes,
    syntax: Syntax,
) {
    let new = types.to_tiled(old, new, syntax);
    update(owner, old, &new);
    let is_changed = |name: &str| old.get(name) != new.get(name);
    for list in owner.children.iter_mut().filter(|child| child.tag == "properties") {
        let is_member = |node: &mut Node| {
            let name = node.get("name").unwrap_or_default();
            is_changed(name) && name.split_once('.').is_some_and(|it| types.is_class(it.0))
        };
        for member in Vec::from_iter(list.children.extract_if(.., is_member)) {
            add_member(list, 0, member, types);
        }
        state_types(list, "", types, &|name| types.retypes || is_changed(name));
    }
}

/// Puts `member`, which has a dotted name, into the classes of `list` that the name leads through
/// from its byte `start` on.
fn add_member<'a>(list: &mut Node<'a>, start: usize, mut member: Node<'a>, types: &PropertyTypes) {
    let path = member.string("name");
    let end =
        path[start..].find('.').map(|at| start + at).filter(|&at| types.is_class(&path[..at]));
    let Some(end) = end else {
        member.set("name", &path[start..]);
        return list.children.push(member);
    };
    let name = &path[start..end];
    let is_class = |it: &Node| it.get("name") == Some(name) && it.get("type") == Some("class");
    let index = list.children.iter().position(is_class).unwrap_or_else(|| {
        let class = Node::new("property").with("name", name).with("type", "class");
        let type_name = types.type_name(&path[..end]).unwrap_or_default();
        list.children.push(class.with("propertytype", type_name));
        list.children.len() - 1
    });
    add_member(list.children[index].child_mut("properties"), end + 1, member, types);
}

/// Gives their fields' types to those of `list` that are `wanted`, whose names start with `prefix`.
fn state_types(
    list: &mut Node,
    prefix: &str,
    types: &PropertyTypes,
    wanted: &dyn Fn(&str) -> bool,
) {
    for node in &mut list.children {
        let name = format!("{prefix}{}", node.string("name"));
        let state = |node: &mut Node| {
            let stated = single_value(node).and_then(|value| types.stated(&name, &value));
            let (sort, custom) = stated.unwrap_or_default();
            sort.inspect(|it| node.set("type", it));
            custom.inspect(|it| node.set("propertytype", it));
        };
        match node.get("type") {
            Some("class") => {
                for members in &mut node.children {
                    state_types(members, &format!("{name}."), types, wanted);
                }
            }
            _ if node.tag != "property" || !wanted(&name) => {}
            Some("list") => node.children.iter_mut().filter(|it| it.tag == "item").for_each(state),
            _ => state(node),
        }
    }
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
            set_value(node, &value);
        }
        new.contains_key(&name) || !old.contains_key(&name)
    });
}

fn set_value(node: &mut Node, value: &Value) {
    node.text = "".into();
    node.children.retain(|child| child.tag != "item");
    let Value::List(items) = value else { return node.set("value", value) };
    node.remove("value");
    let item = |it| Node::new("item").with("type", type_of(it)).with("value", it);
    node.children.extend(items.iter().map(item));
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Float(_) => "float",
        Value::Text(_) => "string",
        Value::List(_) => "list",
    }
}
