//! A dungeon's fields as a Tiled project, which has a class for each owner and an enum for each choice.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use super::{PropertyTypes, class_name};
use crate::catalog::{Catalog, Field, FieldType};
use crate::dungeon::Dungeon;
use crate::grid::Value;

/// The project, unless only built-in kinds have fields.
pub fn of(dungeon: &Dungeon) -> Option<Json> {
    let kinds = dungeon.catalog().entries().iter().map(|it| it.definition());
    let kinds =
        kinds.filter(|it| !it.fields.is_empty() && Catalog::built_in().get(&it.name).is_none());
    let classes = dungeon.classes().iter().map(|it| &*it.name);
    let owners = BTreeSet::from_iter(kinds.map(|it| &*it.name).chain(classes));
    let owners = owners.into_iter().map(|name| (name, PropertyTypes::of_kind(dungeon, name)));
    let (mut enums, mut classes) = (BTreeMap::new(), Vec::new());
    for (owner, types) in [("", PropertyTypes::of_map(dungeon))].into_iter().chain(owners) {
        for field in &types.fields {
            if let (FieldType::Choice(all), Some(name)) =
                (&field.holds, types.type_name(&field.name))
            {
                let storage = if types.choices(field).is_some() { "int" } else { "string" };
                let one = json!({
                    "type": "enum", "name": name, "storageType": storage, "values": all,
                    "valuesAsFlags": false,
                });
                enums.insert(name.to_owned(), one);
            }
        }
        // Tiled before 1.12 has no lists.
        let members = types.fields.iter().filter(|it| !it.list).map(|it| member(it, &types));
        let use_as: &[&str] = if owner.is_empty() { &["map"] } else { &["object", "tile"] };
        classes.extend((!types.fields.is_empty()).then(|| {
            json!({
                "type": "class", "name": class_name(owner), "members": Vec::from_iter(members),
                "useAs": use_as,
            })
        }));
    }
    let mut all = Vec::from_iter(enums.into_values().chain(classes));
    (1..).zip(&mut all).for_each(|(id, one)| one["id"] = json!(id));
    (!all.is_empty()).then(|| json!({"folders": ["."], "propertyTypes": all}))
}

fn member(field: &Field, types: &PropertyTypes) -> Json {
    let value = match (&field.holds, field.default_value()) {
        (FieldType::Reference, Value::Text(_)) => Value::Int(0),
        (_, default) => types.tiled_item(field, &default),
    };
    let (stated, custom) = types.stated(&field.name, &value).unwrap_or_default();
    let plain = match value {
        _ if field.holds == FieldType::Float => "float",
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        _ => "string",
    };
    let mut member = json!({"name": field.name, "type": stated.unwrap_or(plain), "value": value});
    if let Some(custom) = custom {
        member["propertyType"] = json!(custom);
    }
    member
}
