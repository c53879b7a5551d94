//! Other people's maps, against the facts that were decoded from them.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};
use undercroft::dungeon::{Dungeon, LayerContent};
use undercroft::edit::{Button, Command, Editor, Gesture, LayerEdit, Pointer, Tool};
use undercroft::format;
use undercroft::game::defense::Defense;
use undercroft::game::{Game, Outcome};
use undercroft::grid::{Cell, Size};

use super::pictures::{likeness, open, unlit};
use super::programs::output;
use super::{export, json, warnings};
use crate::places::{Scratch, corpus};
use crate::program::run;

#[derive(Deserialize)]
struct Facts {
    width: i32,
    height: i32,
    orientation: String,
    infinite: bool,
    used_bounds: [i32; 4],
    tile_layers: Vec<LayerFacts>,
    polylines: Vec<Vec<[f64; 2]>>,
    tilewidth: f64,
    tileheight: f64,
}

#[derive(Deserialize)]
struct LayerFacts {
    non_empty: u64,
    flipped: u64,
    gid_sum: u64,
}

/// How many tiles there are, how many are flipped, and the sum of their ids.
fn totals(layer: &Value) -> [u64; 3] {
    ids(layer).into_iter().map(u64::from).fold([0; 3], |[count, flipped, sum], id| {
        [count + u64::from(id != 0), flipped + u64::from(id >> 29 != 0), sum + (id & 0x0fff_ffff)]
    })
}

fn assert_routes(name: &str, dungeon: &Dungeon, facts: &Facts) {
    assert_eq!(dungeon.routes().len(), facts.polylines.len(), "{name}");
    let across = if facts.orientation == "isometric" { facts.tileheight } else { facts.tilewidth };
    let [left, top, ..] = if facts.infinite { facts.used_bounds } else { [0; 4] };
    let (size, whole) = (dungeon.grid().size(), |cells: f64| (cells + 0.05).floor() as i32);
    // The facts leave out rotation, which only a second line has.
    for (route, line) in dungeon.routes().iter().zip(&facts.polylines).take(1) {
        let cell = |&[x, y]: &[f64; 2]| {
            let (x, y) = (whole(x / across) - left, whole(y / facts.tileheight) - top);
            Cell::new(x.clamp(0, size.width() - 1), y.clamp(0, size.height() - 1))
        };
        let mut expected: Vec<_> = line.iter().map(cell).collect();
        expected.dedup();
        assert_eq!(route.waypoints, expected, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared/corpus and Tiled"]
fn every_map_imports_as_its_facts_say_and_goes_back_with_the_same_tiles() {
    let all: BTreeMap<String, Facts> =
        serde_json::from_value(json(&corpus("tiled/facts.json"))).unwrap();
    assert_eq!(all.len(), 16);
    for (name, facts) in all {
        let loaded = format::read(corpus("tiled").join(&name));
        if facts.orientation == "hexagonal" {
            assert!(loaded.unwrap_err().to_string().contains("orientation is hexagonal"));
            continue;
        }
        let loaded = loaded.unwrap();
        assert!(warnings(&loaded).iter().all(|it| it.contains("look at the layer")), "{name}");
        let (dungeon, [left, top, right, bottom]) = (&loaded.dungeon, facts.used_bounds);
        let size = match facts.infinite {
            true => Size::new(right - left + 1, bottom - top + 1),
            false => Size::new(facts.width, facts.height),
        };
        assert_eq!(dungeon.grid().size(), size.unwrap(), "{name}");
        let floor = dungeon.grid().blocks().filter(|(_, block)| block.has_ground());
        assert!(floor.count() as u64 >= facts.tile_layers[0].non_empty, "{name}");
        // The lines of one map are on a layer that is `collidable`.
        let has_walls = dungeon.grid().edges().any(|(.., edge)| edge.is_wall() || edge.is_door());
        assert_eq!(has_walls, name == "sti/tmx/iso.tmx", "{name}");
        match has_walls {
            true => assert_eq!(dungeon.routes(), []),
            false => assert_routes(&name, dungeon, &facts),
        }

        let scratch = Scratch::new();
        export(dungeon, &scratch.path("a.tmx"), None);
        let map = tiled_s_json(&scratch.path("a.tmx"));
        let layers = all_layers(&map).into_iter().filter(|it| it["type"] == "tilelayer");
        let expected = facts.tile_layers.iter().map(|it| [it.non_empty, it.flipped, it.gid_sum]);
        assert_eq!(Vec::from_iter(layers.map(totals)), Vec::from_iter(expected), "{name}");
    }
}

/// The maps of both folders, but the hexagonal one.
fn maps() -> Vec<PathBuf> {
    let (mut folders, mut maps) = (vec![corpus("isometric"), corpus("tiled")], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
            let has = |words| fs::read_to_string(&path).is_ok_and(|text| text.contains(words));
            match path.extension().and_then(|it| it.to_str()) {
                _ if path.is_dir() => folders.push(path),
                Some("tmx" | "tmj" | "json")
                    if has("orientation")
                        && has("layer")
                        && !path.ends_with("facts.json")
                        && !has("hexagonal") =>
                {
                    maps.push(path)
                }
                _ => {}
            }
        }
    }
    assert_eq!(maps.len(), 22);
    maps
}

/// What real Tiled makes of `map`, with its tilesets taken in, and each path as its file's name.
fn tiled_s_json(map: &Path) -> Value {
    fn shorten(value: &mut Value) {
        match value {
            Value::String(text) if text.starts_with("..") || text.starts_with('/') => {
                *text = text.rsplit('/').next().unwrap().to_owned();
            }
            Value::Array(items) => items.iter_mut().for_each(shorten),
            Value::Object(fields) => fields.values_mut().for_each(shorten),
            _ => {}
        }
    }
    let scratch = Scratch::new();
    output(
        "tiled",
        &[&"--embed-tilesets", &"--export-map", &"json", &map, &scratch.path("a.json")],
    );
    let mut value = json(&scratch.path("a.json"));
    shorten(&mut value);
    value
}

fn all_layers(owner: &Value) -> Vec<&Value> {
    let own = owner["layers"].as_array().into_iter().flatten();
    own.flat_map(|layer| [layer].into_iter().chain(all_layers(layer))).collect()
}

/// A tile layer's ids, whatever their encoding.
fn ids(layer: &Value) -> Vec<u32> {
    let Value::String(text) = &layer["data"] else {
        let chunks = layer["chunks"].as_array().into_iter().flatten().flat_map(|chunk| {
            ids(&json!({"data": chunk["data"], "compression": layer["compression"]}))
        });
        return serde_json::from_value(layer["data"].clone()).unwrap_or_else(|_| chunks.collect());
    };
    let (packed, mut bytes) = (STANDARD.decode(text).unwrap(), Vec::new());
    let mut reader: Box<dyn Read> = match layer["compression"].as_str() {
        Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&*packed)),
        Some("gzip") => Box::new(flate2::read::GzDecoder::new(&*packed)),
        Some("zstd") => Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed).unwrap()),
        _ => Box::new(&*packed),
    };
    reader.read_to_end(&mut bytes).unwrap();
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// `map` without its tiles, and those of all its layers in a row.
fn apart(mut map: Value) -> (Value, Vec<u32>) {
    fn take(owner: &mut Value, tiles: &mut Vec<u32>) {
        for layer in owner.get_mut("layers").and_then(Value::as_array_mut).into_iter().flatten() {
            tiles.extend(ids(layer));
            let chunks = layer.get_mut("chunks").and_then(Value::as_array_mut);
            chunks.into_iter().flatten().for_each(|chunk| chunk["data"] = Value::Null);
            layer["data"] = Value::Null;
            take(layer, tiles);
        }
    }
    let mut tiles = Vec::new();
    take(&mut map, &mut tiles);
    (map, tiles)
}

#[test]
#[ignore = "needs ../shared/corpus and Tiled"]
fn tiled_finds_each_map_unchanged_after_a_native_file_and_then_only_one_painted_tile() {
    for map in maps() {
        let scratch = Scratch::new();
        let (native, back) =
            (scratch.path("a.ron"), scratch.path("").join(map.file_name().unwrap()));
        let is_xml = map.extension().unwrap() == "tmx";
        let back = if is_xml { back } else { back.with_extension("tmj") };
        format::read(&map).unwrap().dungeon.save(&native).unwrap();
        let mut editor = Editor::new(Dungeon::load(&native).unwrap());
        export(editor.dungeon(), &back, None);
        let before = tiled_s_json(&map);
        assert!(tiled_s_json(&back) == before, "{}", map.display());

        paint_one_tile(&mut editor);
        export(editor.dungeon(), &back, None);
        let ((before, old), (after, new)) = (apart(before), apart(tiled_s_json(&back)));
        assert!(after == before && old.len() == new.len(), "{}", map.display());
        assert_eq!(old.iter().zip(new).filter(|it| *it.0 != it.1).count(), 1, "{}", map.display());
    }
}

/// Paints another tile of the palette over one of the ground, or takes it away if there is no other.
fn paint_one_tile(editor: &mut Editor) {
    let dungeon = editor.dungeon().clone();
    let grounds = dungeon.grid().blocks().filter_map(|(cell, it)| Some((cell, it.ground()?)));
    let (cell, ground) = grounds.last().unwrap();
    let mut names = dungeon.catalog().entries().iter().map(|it| it.kind().name());
    let own = ground.kind().name().rsplit_once(':').unwrap();
    let own = format!("{}:{}", own.0, own.1.split('-').next().unwrap());
    let other = names.find(|it| it.contains(':') && *it != own);
    let (other, button) = other.map_or((&*own, Button::Secondary), |it| (it, Button::Primary));
    let mut options = editor.options().clone();
    (options.kind, options.layer) = (other.to_owned(), ground.layer());
    let at = Pointer::at(cell.x as f32 + 0.5, cell.y as f32 + 0.5);
    let stroke = [Gesture::Press(at, button), Gesture::Release].map(Command::Pointer);
    for command in [Command::UseTool(Tool::Paint), Command::SetOptions(options.into())]
        .into_iter()
        .chain(stroke)
    {
        editor.run(command).unwrap();
    }
}

#[test]
#[ignore = "needs ../shared/corpus and tmxrasterizer"]
fn the_tile_layers_of_each_map_are_drawn_as_tiled_draws_them() {
    for map in maps() {
        let (scratch, mut editor) =
            (Scratch::new(), Editor::new(format::read(&map).unwrap().dungeon));
        let (mut arguments, picture) = (Vec::<&dyn AsRef<OsStr>>::new(), scratch.path("a.png"));
        let layers = editor.dungeon().layers().to_vec();
        for layer in layers.iter().filter(|it| matches!(it.holds, LayerContent::Objects { .. })) {
            editor.run(Command::Layer(layer.id, LayerEdit::Hide(true))).unwrap();
            arguments.extend([&"--hide-layer" as &dyn AsRef<OsStr>, &layer.name]);
        }
        output("tmxrasterizer", &[&arguments[..], &[&map, &picture]].concat());
        let share = likeness(&unlit(editor.dungeon()), &open(&picture));
        println!("{share:.4} {}", map.display());
        assert!(share >= 0.99, "{}: {share}", map.display());
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_bridge_map_asks_one_question_and_then_plays_to_its_end() {
    let map = corpus("isometric/bridge-defense/map.tmx");
    let asked = run("simulate", &[&map], "");
    assert!(asked.code != 0 && asked.err.contains("\"waterTile\""), "{asked:?}");
    let played = run("simulate", &[&map], "--layer waterTile=ground --json");
    assert!(played.err.is_empty() && played.json(0)["outcome"] == "won", "{played:?}");
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_tower_defence_level_plays_to_the_end() {
    for name in ["level.tmx", "level.tmj"] {
        let dungeon =
            format::read(corpus("tiled/tower-defence/levels").join(name)).unwrap().dungeon;
        let mut game = Defense::new(&dungeon, 1).unwrap();
        game.apply(undercroft::game::defense::Command::CallWave).unwrap();
        while game.outcome().is_none() {
            game.tick();
        }
        assert_eq!(game.outcome(), Some(Outcome::Lost), "with no towers, the mobs arrive");
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn trees_that_are_cut_into_tiles_above_the_player_are_overhead() {
    let dungeon = format::read(corpus("isometric/melon/map/isometric.tmx")).unwrap().dungeon;
    let roles = Vec::from_iter(dungeon.layers().iter().map(|it| it.role.name()));
    assert_eq!(roles, ["ground", "decoration", "decoration", "overhead", "solid"]);
}
