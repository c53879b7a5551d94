//! Tiled's formats. The tests that need Tiled, Lua or the corpus are ignored unless asked for.

mod actors;
mod cases;
mod corpus;
mod fixed_ids;
mod foreign;
mod jumble;
mod lossless;
mod physics;
mod pictures;
pub mod programs;
mod refusals;
mod round_trip;
mod storeys;
mod types;

use std::fs;
use std::path::Path;

use serde_json::Value;
use undercroft::dungeon::Dungeon;
use undercroft::format::{self, Loaded, Options};
use undercroft::grid::{Cell, Element, Zone};
use undercroft::render::View;

/// Exports `dungeon`, which must lose nothing. The only warning is of its unknown kinds, if any.
#[track_caller]
fn export(dungeon: &Dungeon, path: &Path, view: Option<View>) {
    let mut options = Options::default();
    options.view = view;
    let warnings = format::write(dungeon, path, &options).unwrap();
    let mut elements = dungeon.grid().blocks().flat_map(|(_, block)| block.elements());
    // Only a Tiled tile is on a layer here, and one that has no picture still has its id.
    let is_unknown = |it: &Element| dungeon.catalog().get(it.kind().name()).is_none();
    let has_unknown = elements.any(|(_, it)| is_unknown(it) && it.layer().is_none());
    assert_eq!(warnings.len(), usize::from(has_unknown), "{warnings:?}");
    assert!(warnings.iter().all(|it| it.to_string().contains("the catalog lacks")), "{warnings:?}");
}

/// Holds that the file at `path` is `dungeon`, whose paths may start from another folder.
#[track_caller]
fn assert_holds(path: &Path, dungeon: &Dungeon) {
    let (loaded, mut expected) = (format::read(path).unwrap(), dungeon.clone());
    expected.move_to(path.parent().unwrap());
    for (cell, block) in expected.grid().blocks() {
        assert_eq!(loaded.dungeon.grid().block(cell), block, "{cell} of {}", path.display());
    }
    assert!(loaded.dungeon == expected, "{}\n{}", loaded.dungeon.to_text(), expected.to_text());
    let dropped = warnings(&loaded).into_iter().filter(|it| it.starts_with("dropped"));
    assert_eq!(Vec::from_iter(dropped), [""; 0]);
}

fn warnings(loaded: &Loaded) -> Vec<String> {
    loaded.warnings.iter().map(ToString::to_string).collect()
}

/// The kinds in a zone, lowest first.
fn kinds(dungeon: &Dungeon, x: i32, y: i32, zone: Zone) -> Vec<&str> {
    let stack = dungeon.grid().block(Cell::new(x, y)).stack(zone);
    stack.iter().map(|element| element.kind().name()).collect()
}

fn json(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// The entry of a list of layers, objects or properties that is called `name`.
#[track_caller]
fn named<'a>(list: &'a mut Value, name: &str) -> &'a mut Value {
    list.as_array_mut().unwrap().iter_mut().find(|it| it["name"] == name).expect(name)
}

/// The value of the property of `owner` that is called `name`, or null.
fn property<'a>(owner: &'a Value, name: &str) -> &'a Value {
    let mut all = owner["properties"].as_array().into_iter().flatten();
    all.find(|it| it["name"] == name).map_or(&Value::Null, |it| &it["value"])
}

/// Those of `map`, or of its storeys.
fn layers(map: &Value) -> impl Iterator<Item = &Value> + Clone {
    let all = map["layers"].as_array().unwrap().iter();
    all.flat_map(|it| it["layers"].as_array().map_or(std::slice::from_ref(it), Vec::as_slice))
}

/// The objects on the layers of `map` that are called `name`.
fn objects<'a>(map: &'a Value, name: &'a str) -> impl Iterator<Item = &'a Value> {
    layers(map)
        .filter(move |it| it["name"] == name)
        .flat_map(|it| it["objects"].as_array().unwrap())
}

/// A finite orthogonal TMX map of 32-pixel cells that holds `body`.
fn tmx(width: u32, height: u32, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="32"
        tileheight="32"><tileset firstgid="1" name="t" tilewidth="32" tileheight="32"/>{body}</map>"#
    )
}

/// A layer of one row.
fn row(name: &str, csv: &str) -> String {
    let width = csv.split(',').count();
    format!(
        r#"<layer name="{name}" width="{width}" height="1"><data encoding="csv">{csv}</data></layer>"#
    )
}
