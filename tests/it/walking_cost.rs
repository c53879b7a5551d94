//! Kinds' walking costs, on the command line and in other programs' files.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use undercroft::format;
use undercroft::path::Footing;

use crate::places::Scratch;
use crate::program::run;

fn marsh(scratch: &Scratch) -> PathBuf {
    let text = r#"(version: 2,
        kinds: [(name: "my:mud", group: Floor, traits: [Ground], walking_cost: 7, look: Surface("dirt"))],
        legend: {",": (bottom: ["grass"]), "m": (bottom: ["my:mud"]), "s": (bottom: ["sand"])},
        rows: [",mm,", ",s,,"],
        routes: [(name: "main", footing: ByCost, waypoints: [(0, 0), (3, 0)])])"#;
    scratch.file("marsh.ron", text)
}

/// The length and the cost of a path.
fn path(file: &Path, rest: &str) -> [f64; 2] {
    let answer = run("path", &[&file], &format!("{rest} --json")).json(0);
    ["length", "cost"].map(|key| answer[key].as_f64().unwrap())
}

fn converted(from: &Path, to: PathBuf) -> PathBuf {
    let ran = run("convert", &[&from, &to], "");
    assert_eq!((ran.code, &*ran.err), (0, ""));
    to
}

#[test]
fn path_gives_the_cost_of_the_shortest_path_or_finds_the_cheapest() {
    let scratch = Scratch::new();
    let file = marsh(&scratch);
    assert_eq!(path(&file, "0,0 3,0"), [3.0, 15.0]);
    assert_eq!(path(&file, "0,0 3,0 --by-cost"), [5.0, 6.0]);
    assert_eq!(path(&file, "0,0 3,0 --by-cost --diagonal"), [3.82843, 5.24264]);
    assert_eq!(path(&file, "0,0 3,0 --by-cost --mover flyer"), [3.0, 3.0]);
    assert_eq!(run("path", &[&file], "0,1 1,1 --by-cost").out, "length 1, cost 2\n0,1 1,1\n");

    let queries = scratch.file("a.scen", "version 1\n0 a 4 2 0 0 3 0 6\n0 a 4 2 0 0 1 0 1\n");
    let answer = run("path", &[&file, &"--scenarios", &queries], "--by-cost --json").json(1);
    let expected =
        json!({"queries": 2, "mismatches": 1, "lengths": [5.0, 1.0], "costs": [6.0, 7.0]});
    assert_eq!(answer, expected);
}

#[test]
fn costs_and_a_route_by_cost_come_back_from_exports() {
    let scratch = Scratch::new();
    for name in ["a.tmx", "a.tmj", "a.json"] {
        let file = converted(&marsh(&scratch), scratch.path(name));
        assert_eq!(format::read(&file).unwrap().dungeon.routes()[0].footing, Footing::ByCost);
        assert_eq!(path(&file, "0,0 3,0"), [3.0, 15.0], "{name}");
    }
}

#[test]
fn exports_give_the_costs_to_a_game_s_own_search() {
    let scratch = Scratch::new();
    let text = |name| fs::read_to_string(converted(&marsh(&scratch), scratch.path(name))).unwrap();
    let tables: Value = serde_json::from_str(&text("a.json")).unwrap();
    assert_eq!(tables["costs"], json!([[1, 7, 7, 1], [1, 2, 1, 1]]));
    assert_eq!(tables["routes"][0]["cells"].as_array().unwrap().len(), 6);
    assert!(text("a.lua").contains(r#"["walking_cost"] = 7"#));
    text("b.tscn");
    let tileset = fs::read_to_string(scratch.path("b-tiles.tres")).unwrap();
    assert!(tileset.contains(r#"custom_data_layer_4/name = "walking_cost""#));
    assert!(tileset.contains("custom_data_4 = 7"));
}

#[test]
fn a_tiled_map_states_costs_on_its_tiles_and_the_footing_on_its_line() {
    let scratch = Scratch::new();
    image::RgbaImage::from_pixel(64, 16, [90, 140, 60, 255].into())
        .save(scratch.path("t.png"))
        .unwrap();
    let file = scratch.file(
        "a.tmx",
        r#"<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
         <image source="t.png" width="64" height="16"/>
         <tile id="1"><properties><property name="moveCost" type="int" value="5"/></properties></tile>
         <tile id="2"><properties><property name="cost" type="float" value="3"/></properties></tile>
         <tile id="3"><properties><property name="build_cost" type="int" value="9"/></properties></tile>
        </tileset>
        <layer id="1" name="ground" width="4" height="2"><data encoding="csv">1,2,2147483651,1,1,4,4,1</data></layer>
        <objectgroup id="2" name="lines"><object id="1" type="route" x="8" y="8">
         <properties><property name="footing" value="ByCost"/></properties><polyline points="0,0 48,0"/>
        </object></objectgroup></map>"#,
    );
    assert_eq!(path(&file, "0,0 3,0"), [3.0, 9.0]);
    assert_eq!(path(&file, "0,0 3,0 --by-cost"), [5.0, 5.0]);
    assert_eq!(run("info", &[&file], "--json").json(0)["routes"][0]["length"], 5);
}
