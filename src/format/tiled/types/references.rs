//! The references and files in fields, as a Tiled map has them.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::PropertyTypes;
use crate::catalog::{FieldType, FieldValue};
use crate::dungeon::{Dungeon, Relocation};
use crate::file;
use crate::format::tiled::map::{Content, Map, Properties};
use crate::grid::Value;

/// Shows `change` each text that a field of `map` has, if it holds `links`.
fn change_links(map: &mut Map, links: FieldType, change: impl Fn(&str) -> Option<Value>) {
    let replace = |types: &PropertyTypes, all: &mut Properties| {
        for field in types.fields.iter().filter(|it| it.holds == links) {
            let value = all.get_mut(&field.name).filter(|it| field.read(it).is_ok());
            for item in value.into_iter().flat_map(Value::items_mut) {
                if let Value::Text(text) = item
                    && !text.is_empty()
                    && let Some(new) = change(text)
                {
                    *item = new;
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

/// Makes each reference to an element one to its point in `points`, so that Tiled draws its arrow.
pub fn point_at_objects(map: &mut Map, points: &FxHashMap<String, u32>) {
    change_links(map, FieldType::Reference, |id| Some(Value::Int((*points.get(id)?).into())));
}

/// Makes the files in fields, which start from `folder`, start from the map's first folder, as those
/// in its markup do.
pub fn start_files_at_home(map: &mut Map, folder: &Path) {
    let Some(home) = &map.tilesets.home else { return };
    let relocation = Relocation::new(folder, &file::joined(folder, home));
    change_links(map, FieldType::File, |path| {
        let mut path = (!path.contains("://")).then(|| path.to_owned())?;
        relocation.rewrite(&mut path);
        Some(Value::Text(path))
    });
}

/// Makes the references to objects that an export generated name their elements again. `ids` has
/// each such object's element.
pub fn name_elements(dungeon: &mut Dungeon, ids: &FxHashMap<u32, String>) {
    if !ids.is_empty() && dungeon.declares(&FieldType::Reference) {
        dungeon.change_field_links(|link| match link {
            FieldValue::Object(point) => ids.get(point).cloned().map(FieldValue::Element),
            _ => None,
        });
    }
}
