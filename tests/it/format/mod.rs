//! Reading and writing each format, through the library.

mod godot;
mod grid_json;
mod grid_json_export;
mod grid_json_paths;
mod moving_ai;
mod one_page;
mod plan;
mod player;
mod project;
mod rules;
mod storeys;
pub mod tiled;
mod uvtt;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use undercroft::catalog::Catalog;
use undercroft::dungeon::{Dungeon, shipped};
use undercroft::format::{self, Loaded, Options};
use undercroft::generate::{Recipe, Style};
use undercroft::grid::{Direction, Grid, GridBlock, Size, Zone};

use crate::places::{Scratch, sample};

#[track_caller]
fn read(name: &str, text: &str) -> Loaded {
    format::read(Scratch::new().file(name, text)).unwrap()
}

#[track_caller]
fn assert_refused(name: &str, text: &str, words: &str) {
    let error = format::read(Scratch::new().file(name, text)).unwrap_err().to_string();
    assert!(error.contains(name) && error.contains(words), "{error}");
}

/// Writes `dungeon`, and gives the warnings, one to a line.
#[track_caller]
fn written(dungeon: &Dungeon, path: &Path, options: &Options) -> String {
    format::write(dungeon, path, options).unwrap().iter().map(|it| format!("{it}\n")).collect()
}

const ODD_TEXT: &str = "\"]] <b>&amp; \\ é 龍\nand a second line";

/// Two storeys and a cellar, with stairs, a ladder, a balcony, a roof and five named rooms.
fn inn() -> Dungeon {
    format::read(sample("inn.ron")).unwrap().dungeon
}

/// Bare stone floor.
fn field(width: i32, height: i32) -> Dungeon {
    let floor = GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind("stone"));
    Dungeon::new(Grid::filled(Size::new(width, height).unwrap(), floor))
}

/// 3×4 cells, with a wall on each of the 14 edges of their border.
fn bordered() -> Dungeon {
    let mut dungeon = field(3, 4);
    let (wall, grid) = (dungeon.catalog().kind("brick-wall"), dungeon.grid_mut());
    for (cell, side) in
        grid.size().area().cells().flat_map(|it| Direction::ALL.map(|side| (it, side)))
    {
        if !grid.contains(cell.step(side)) {
            grid.place(cell, side, wall.clone());
        }
    }
    dungeon
}

/// The shipped dungeons, a quest, and two random ones of each style.
fn specimens() -> impl Iterator<Item = Dungeon> {
    let recipes = Style::ALL.iter().flat_map(|&style| [1, 2].map(|seed| Recipe::new(style, seed)));
    let random = recipes.map(|recipe| recipe.generate(Size::new(23, 17).unwrap()).unwrap());
    let quest = format::read(sample("barrow.ron")).unwrap().dungeon;
    shipped().iter().map(|it| it.dungeon()).chain([quest]).chain(random)
}

const SAMPLES: [&str; 5] =
    ["version-1.ron", "bends.json", "one-page.json", "glade.map", "tower.dd2vtt"];

#[test]
fn a_file_as_windows_saves_it_reads_as_the_clean_one() {
    for name in SAMPLES {
        let clean = fs::read_to_string(sample(name)).unwrap();
        let (stem, extension) = name.split_once('.').unwrap();
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("mes cartes d'été")).unwrap();
        let file = scratch.file(
            &format!("mes cartes d'été/{stem}.{}", extension.to_uppercase()),
            format!("\u{feff}\r\n{}\r\n", clean.replace('\n', " \r\n")),
        );
        let [saved, clean] = [format::read(file).unwrap(), read(name, &clean)];
        assert_eq!(saved.dungeon, clean.dungeon, "{name}");
    }
}

#[test]
fn every_import_survives_the_native_file() {
    for name in &SAMPLES[1..] {
        let (scratch, dungeon) = (Scratch::new(), format::read(sample(name)).unwrap().dungeon);
        format::write(&dungeon, scratch.path("a.ron"), &Default::default()).unwrap();
        let loaded = format::read(scratch.path("a.ron")).unwrap();
        assert_eq!(loaded.dungeon, dungeon, "{name}");
        assert!(loaded.warnings.is_empty());
    }
}

#[test]
fn deep_nesting_is_refused_by_its_limit() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    let element = format!("(kind: \"a\", properties: (custom: {{\"a\": {deep}}}))");
    for (name, text) in [
        ("a.json", format!("{{\"data\": [[0]], \"extra\": {deep}}}")),
        ("a.ron", format!("(version: 1, rows: [\".\"], legend: {{\".\": (top: [{element}])}})")),
        ("a.json", deep),
    ] {
        assert_refused(name, &text, "nests deeper than the limit of 64");
    }
}

#[test]
fn a_json_mistake_has_its_place_in_characters() {
    assert_refused(
        "a.json",
        "{\n\"é龍\": 1 \"data\": []}",
        "line 2, column 9: it is not valid JSON",
    );
}

/// The way to every value in `json`, as a JSON pointer and as an error names it.
fn keys_in(json: &Value, pointer: &str, name: &str) -> Vec<(String, String)> {
    let members: Vec<_> = match json {
        Value::Object(all) => {
            all.iter().map(|(key, it)| (key.clone(), format!(".{key}"), it)).collect()
        }
        Value::Array(all) => all.iter().take(1).map(|it| ("0".into(), "[0]".into(), it)).collect(),
        _ => Vec::new(),
    };
    let keys = members.into_iter().flat_map(|(step, suffix, value)| {
        let name = format!("{name}{suffix}").trim_start_matches('.').to_owned();
        let pointer = format!("{pointer}/{step}");
        keys_in(value, &pointer, &name).into_iter().chain([(pointer, name)])
    });
    keys.collect()
}

#[test]
fn a_json_value_of_the_wrong_type_is_named_by_its_key_in_every_format() {
    for name in ["bends.json", "one-page.json", "tower.dd2vtt"] {
        let whole: Value = serde_json::from_slice(&fs::read(sample(name)).unwrap()).unwrap();
        let mut refused = 0;
        for (pointer, key) in keys_in(&whole, "", "") {
            let mut json = whole.clone();
            let value = json.pointer_mut(&pointer).unwrap();
            *value = if value.is_string() { json!(true) } else { json!("many") };
            let Err(error) = format::read(Scratch::new().file(name, json.to_string())) else {
                continue;
            };
            assert!(
                error.to_string().contains(&format!("\"{key}\" is mistaken")),
                "{key}: {error}"
            );
            refused += 1;
        }
        assert!(refused >= 6, "{name}");
    }
    // Tiled's reader takes every other value as text, and has its own words for a mistaken one.
    let map = r#"{"orientation": "isometric", "layers": [{"data": [1, [2]]}]}"#;
    assert_refused("a.tmj", map, r#""layers[0].data[1]" is mistaken (it is a list"#);
}

#[test]
fn a_cancelled_or_rehearsed_export_leaves_the_earlier_file_whole() {
    let dungeon = shipped()[0].dungeon();
    for name in ["a.png", "a.json", "a.dd2vtt", "a.svg", "a.pdf"] {
        let (scratch, options) = (Scratch::new(), format::Options::default());
        let path = scratch.file(name, "old");
        format::dry_run(&dungeon, &path, &options).unwrap();
        options.progress.cancel();
        let error = format::write(&dungeon, &path, &options).unwrap_err();
        assert!(matches!(error.cause(), undercroft::file::Cause::Cancelled), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
    }
}

#[test]
fn the_library_names_an_option_in_words_and_never_by_its_flag() {
    let scratch = Scratch::new();
    let refusal = |name, change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        format::write(&field(3, 1), scratch.path(name), &options).unwrap_err().cause().to_string()
    };
    assert_eq!(
        refusal("a.ron", |it| it.mat = true),
        "the native format has no use for a battle mat"
    );
    assert_eq!(
        refusal("a.png", |it| it.cell_pixels = Some(9)),
        "a cell size goes with the top-down view"
    );
    assert_eq!(
        refusal("a.png", |it| it.scale = Some(99.0)),
        "a scale must be from 1/256 to 16, not 99"
    );
    let warning = written(&field(400, 400), &scratch.path("a.pdf"), &Options::default());
    assert!(warning.contains("; a region prints a part of the map larger"), "{warning}");
}
