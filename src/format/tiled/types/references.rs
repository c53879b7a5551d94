//! A reference to an element is Tiled's reference to that element's point, so Tiled draws its arrow.

use rustc_hash::FxHashMap;

use super::PropertyTypes;
use crate::catalog::{FieldType, FieldValue};
use crate::dungeon::{Dungeon, Object};
use crate::format::tiled::map::{Content, Map, Properties, text};
use crate::grid::Value;

/// Replaces the ids of elements in the references of `map`. `points` has the object for each.
pub fn point_at_objects(map: &mut Map, points: &FxHashMap<String, u32>) {
    let replace = |types: &PropertyTypes, all: &mut Properties| {
        for field in types.fields.iter().filter(|it| it.holds == FieldType::Reference) {
            let value = all.get_mut(&field.name).filter(|it| field.read(it).is_ok());
            for item in value.into_iter().flat_map(Value::items_mut) {
                if let Value::Text(id) = item
                    && let Some(&point) = points.get(id)
                {
                    *item = Value::Int(point.into());
                }
            }
        }
    };
    replace(&map.types, &mut map.properties);
    for layer in &mut map.layers {
        if let Content::Objects { objects, .. } = &mut layer.content {
            objects.iter_mut().for_each(|it| replace(&it.meta.types, &mut it.meta.properties));
        }
    }
}

/// Makes the references to any of `points`, which an export generated, name their elements again.
pub fn name_elements<'a>(dungeon: &mut Dungeon, points: impl Iterator<Item = &'a Object>) {
    let ids =
        FxHashMap::from_iter(points.filter_map(|it| Some((it.id, text(&it.properties, "id")?))));
    if !ids.is_empty() && dungeon.declares(&FieldType::Reference) {
        dungeon.change_field_links(|link| match link {
            FieldValue::Object(point) => ids.get(point).cloned().map(FieldValue::Element),
            _ => None,
        });
    }
}
