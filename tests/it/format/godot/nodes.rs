//! Nodes, their fields and their order on the screen, in real Godot.

use std::fs;

use serde_json::json;
use undercroft::dungeon::Dungeon;
use undercroft::format::Options;
use undercroft::grid::{Cell, Zone};

use super::project::Project;
use crate::places::{repository, sample};

const ALTAR_SCRIPT: &str = "extends Node2D
@export var power: int
@export var glow: Color
@export var holy: bool
@export var prices: Array[int]
";
const ALTAR: &str = r#"[gd_scene format=3]
[ext_resource type="Script" path="altar.gd" id="1"]
[node name="Altar" type="Sprite2D"]
script = ExtResource("1")
"#;

fn project_with_sample() -> (Project, Dungeon) {
    let (project, dungeon) = (Project::new(), Dungeon::load(sample("godot.ron")).unwrap());
    project.0.file("altar.gd", ALTAR_SCRIPT);
    project.0.file("altar.tscn", ALTAR);
    project.export(&dungeon, "maps/odd.tscn", &Options::default());
    (project, dungeon)
}

#[test]
#[ignore = "needs Godot"]
fn fields_read_back_with_their_types_and_a_door_can_be_worked() {
    let (project, dungeon) = project_with_sample();
    project.import();
    let report = project.run("fields.gd", json!("res://maps/odd.tscn"));
    assert_eq!(
        (&report["title"], &report["map"]["depth"]),
        (&json!(dungeon.name()), &json!("int 7"))
    );
    let expected = json!({
        "altar": {
            "type": "Sprite2D", "groups": ["my:altar"], "class": "String my:altar", "cell": "Vector2i (3, 1)",
            "power": "int 3", "weight": "float 2.0", "holy": "bool true", "glow": "Color ff9838",
            "words": "String say \"hi\" \\n\n\t龍", "home": "Vector2i (3, 1)", "round": "NodePath a_b",
            "wakes": ["NodePath gate", "NodePath pit"], "position": "String dean",
            "other_fields": [["two words", "float 1.5"]],
            "script.power": "int 3", "script.glow": "Color ff9838", "script.holy": "bool true",
            "script.prices": ["int 1", "int 2"],
        },
        "gate": {"lock": "String iron", "side": "String east", "is_locked": "bool true"},
        "a_b__c_": {"id": "String a.b:\"c\"", "gold": "int 5", "children": ["Picture"]},
        "start_0_0": {"type": "Marker2D", "children": []},
        "pit": {"type": "Area2D", "groups": ["hazard"], "hurt": "int 2"},
        "a_b_2": {"type": "Path2D", "title": "String a/b"},
    });
    for (node, values) in expected.as_object().unwrap() {
        for (key, value) in values.as_object().unwrap() {
            assert_eq!(&report[node][key], value, "{key} of {node}");
        }
    }
    let state = |is_locked, is_open: bool| json!({"rays": is_locked, "paths": is_locked, "light": !is_open, "drawn_open": is_open});
    let states = [state(true, false), state(false, false), state(false, true), state(true, false)];
    assert_eq!(report["door"], json!(states));
}

#[test]
#[ignore = "needs Godot"]
fn scenes_that_have_an_export_in_them_keep_their_changes_after_another() {
    let (project, mut dungeon) = project_with_sample();
    project.import();
    // Godot itself saves the user's scenes, with all the ids that it relies on.
    project.run("user_scenes.gd", json!("res://maps/odd.tscn"));
    let inherited = fs::read_to_string(project.0.path("inherited.tscn")).unwrap();
    let mut values = inherited.lines().filter(|line| line.contains(" = "));
    assert!(values.all(|line| line.contains("gold")), "it has a copy of ours: {inherited}");
    for (x, name) in [(0, "chest"), (2, "goblin")] {
        let kind = dungeon.catalog().kind(name);
        dungeon.grid_mut().place(Cell::new(x, 0), Zone::Center, kind);
    }
    dungeon.routes_mut().pop();
    project.export(&dungeon, "maps/odd.tscn", &Options::default());
    project.import();
    for scene in ["res://inherited.tscn", "res://instanced.tscn"] {
        let report = project.run("fields.gd", json!(scene));
        let goblin = &report["a_b__c_"];
        assert_eq!(
            (&goblin["gold"], &goblin["children"]),
            (&json!("int 99"), &json!(["Picture", "Hat"]))
        );
        assert_eq!(report["goblin_2_0"]["class"], "String goblin", "{scene}");
    }
}

#[test]
#[ignore = "needs Godot"]
fn a_tileset_that_godot_has_only_written_again_is_replaced_and_a_changed_one_stays() {
    let project = Project::new();
    for (file, name) in [("pond/pond.ron", "a \"pond\""), ("heron-keep.ron", "keep")] {
        let dungeon = Dungeon::load(repository("dungeons").join(file)).unwrap();
        let export = || project.export(&dungeon, &format!("{name}.tscn"), &Options::default());
        let stem = format!("{}-tiles", name.replace('"', "_"));
        let tileset = project.0.path(&format!("{stem}.tres"));
        let read = || fs::read_to_string(&tileset).unwrap();
        export();
        let ours = read();
        project.import();
        assert_eq!(project.run("save_again.gd", json!(format!("res://{stem}.tres"))), 0);
        let theirs = read();
        assert_ne!(theirs, ours);
        export();
        assert_eq!(read().split_once('\n').unwrap().1, ours.split_once('\n').unwrap().1);

        let changed = theirs.replacen("custom_data_1 = true", "custom_data_1 = false", 1);
        fs::write(&tileset, &changed).unwrap();
        export();
        assert!(read() == changed && project.0.path(&format!("{stem}-2.tres")).exists());
    }
}

/// Lone walls on each edge, a bed, a cliff, and an upper floor, far enough apart not to meet.
const OBSTACLES: &str = r#"(version: 2, ambient: Day,
    legend: {
        " ": (), ".": (bottom: ["stone"]), "3": (bottom: ["riser", "riser", "riser", "stone"]),
        "n": (bottom: ["stone"], north: ["low-wall"]), "e": (bottom: ["stone"], east: ["low-wall"]),
        "s": (bottom: ["stone"], south: ["low-wall"]), "w": (bottom: ["stone"], west: ["low-wall"]),
        "D": (bottom: ["stone"], north: ["door"]), "O": (bottom: ["stone"], center: ["pillar"]),
        "a": (bottom: ["stone"], center: ["cottage"]), "b": (bottom: ["stone"], center: [(kind: "cottage", part: (1, 0))]),
        "c": (bottom: ["stone"], center: [(kind: "cottage", part: (0, 1))]), "d": (bottom: ["stone"], center: [(kind: "cottage", part: (1, 1))]),
    },
    rows: ["..............................",
           ".n..e..s..w..D..O..ab..33.....",
           "...................cd..33.....",
           ".............................."],
    storeys: [(level: 1, rows: ["                              ",
                                "                           .n ",
                                "                           .. ",
                                "                              "])])"#;

#[test]
#[ignore = "needs Godot and a display"]
fn a_figure_is_hidden_by_what_it_is_behind_and_by_nothing_else() {
    let project = Project::new();
    let dungeon = Dungeon::load(project.0.file("obstacles.ron", OBSTACLES)).unwrap();
    let scene = project.export(&dungeon, "obstacles.tscn", &Options::default());
    project.import();
    // A cell, units east and south of its middle, and whether something is in front of that.
    let mut places = vec![
        ([16, 0, 0, 0, 6], true),
        ([16, 2, 0, -12, -6], false),
        ([18, 2, 0, 6, 0], true),
        ([21, 1, 0, -6, -10], false),
        ([19, 3, 0, -10, -6], false),
        ([23, 0, 0, 10, 6], true),
        ([23, 1, 0, -6, -6], false),
        ([23, 1, 0, 15, 15], false),
        ([25, 1, 0, -6, -10], false),
        ([28, 1, 1, -10, -6], false),
        ([27, 2, 1, 0, 0], false),
        ([27, 1, 0, 0, 0], true),
    ];
    for along in [-10, 0, 10] {
        for [x, y] in [[1, 0], [7, 1], [13, 0]] {
            places.extend([([x, y, 0, along, 6], true), ([x, y + 1, 0, along, -6], false)]);
        }
        for x in [4, 9] {
            places.extend([([x, 1, 0, 6, along], true), ([x + 1, 1, 0, -6, along], false)]);
        }
    }
    let job = json!({"scene": scene, "places": Vec::from_iter(places.iter().map(|it| it.0))});
    let report = project.run_in_window("pictures.gd", job);
    let seen = report.as_array().unwrap().iter().map(|it| it.as_f64().unwrap());
    let wrong = Vec::from_iter(
        places.iter().zip(seen).filter(|&(&(_, is_behind), seen)| is_behind == (seen == 1.0)),
    );
    assert!(wrong.is_empty() && report.as_array().unwrap().len() == places.len(), "{wrong:?}");
}
