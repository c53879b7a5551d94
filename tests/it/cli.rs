//! `info`, `path` and `convert`, as scripts see them.

use std::fs;

use serde_json::json;

use crate::places::{Scratch, sample};
use crate::program::{command, run};

/// A tree in the north-east corner, and water that cuts off the south-east one.
const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n...T\n...W\n@.W.\n";

#[test]
fn info_describes_a_grid_json_file() {
    let info = run("info", &[&sample("bends.json")], "--json").json(0);
    let waypoints = json!([[0, 1], [4, 1], [4, 5], [8, 5], [8, 2], [11, 2]]);
    let expected = json!({
        "name": "bends", "mode": "defense", "width": 12, "height": 8, "storeys": 1, "notes": 0,
        "floor_cells": 91, "wall_edges": 0, "door_edges": 0, "layers": [],
        "routes": [{"name": "main", "length": 18, "waypoints": waypoints}],
    });
    assert_eq!(info, expected);
    let plain = run("info", &[&sample("bends.json")], "");
    assert!(plain.out.contains("12×8") && plain.out.contains("length 18"), "{plain:?}");
}

#[test]
fn info_counts_each_edge_once_and_keeps_warnings_off_standard_output() {
    let scratch = Scratch::new();
    let file = scratch.file(
        "edges.ron",
        r#"(version: 1, packs: ["gone.pack.ron"], rows: ["abc"], legend: {
            "a": (bottom: ["stone"], east: ["brick-wall"], north: ["secret-door"]),
            "b": (bottom: ["stone"], west: ["brick-wall"], east: ["door"]),
            "c": (bottom: ["stone"], west: ["hedge"]),
        }, routes: [(name: "cut", waypoints: [(0, 0), (2, 0)])])"#,
    );
    let ran = run("info", &[&file], "--json");
    let info = ran.json(0);
    assert_eq!((&info["wall_edges"], &info["door_edges"]), (&json!(2), &json!(1)));
    assert_eq!((&info["name"], &info["routes"][0]["length"]), (&json!("edges"), &json!(null)));
    assert!(ran.err.starts_with("warning: ") && ran.err.contains("gone.pack.ron"), "{ran:?}");
}

#[test]
fn path_answers_by_its_exit_code() {
    let scratch = Scratch::new();
    let map = scratch.file("a.map", MAP);
    let path = |rest: &str, code| run("path", &[&map], &format!("{rest} --json")).json(code);
    let cells = json!([[0, 0], [1, 0], [2, 0]]);
    assert_eq!(path("0,0 2,0", 0), json!({"length": 2.0, "cost": 2.0, "cells": cells}));
    assert_eq!(path("1,1 1,1", 0), json!({"length": 0.0, "cost": 0.0, "cells": [[1, 1]]}));
    assert_eq!(path("0,0 2,1 --diagonal", 0)["length"], json!(2.41421));
    assert_eq!(path("0,0 3,2 --mover flyer", 0)["length"], json!(5.0));
    for nowhere in ["0,0 3,2", "0,0 3,0", "3,0 0,0", "3,0 3,0", "0,2 1,2"] {
        let none = json!({"length": null, "cost": null, "cells": []});
        assert_eq!(path(nowhere, 1), none, "{nowhere}");
    }
    assert_eq!(run("path", &[&map], "0,0 2,0").out, "length 2\n0,0 1,0 2,0\n");
}

#[test]
fn path_refuses_cells_that_are_misspelt_missing_or_off_the_map() {
    let scratch = Scratch::new();
    let map = scratch.file("a.map", MAP);
    for (rest, words) in [
        ("0,0 4,0", "(4, 0) is outside its 4×3 map"),
        ("-1,0 0,0 --json", "(-1, 0) is outside"),
        ("0,0 1;1", "a cell is X,Y"),
        ("0,0", "<X,Y[,LEVEL]>"),
        ("0,0 1,1 --scenarios a.scen", "cannot be used with"),
        ("0,0 1,1 --mover swimmer", "walker, flyer"),
    ] {
        run("path", &[&map], rest).assert_refused(words);
    }
}

#[test]
fn scenarios_are_answered_in_order_and_mismatches_counted() {
    let scratch = Scratch::new();
    let map = scratch.file("a.map", MAP);
    let answer = |text: &str, rest| {
        run("path", &[&map, &"--scenarios", &scratch.file("a.scen", text)], rest)
    };
    let queries = "Version 1\r\n0\tmy map\t9\t9\t0\t0\t2\t1\t2.41\r\n\r\n0 a 9 9 0 0 2 0 2 \r\n";
    let expected = json!({"queries": 2, "mismatches": 0, "lengths": [2.41421, 2.0]});
    assert_eq!(answer(queries, "--diagonal --json").json(0), expected);
    let expected = json!({"queries": 3, "mismatches": 2, "lengths": [3.0, 2.0, null]});
    assert_eq!(answer(&format!("{queries}0 a 9 9 3 0 0 0 3"), "--json").json(1), expected);

    answer("version 1\n0 a 9 9 0 0 4 0 4", "").assert_refused("line 2, column 1: the goal (4, 0)");
    answer("version 1\n0 0 1 1 2", "").assert_refused("9 fields, but this has 5");
    answer(MAP, "").assert_refused("`version 1`");
}

#[test]
fn convert_keeps_what_info_sees_and_then_the_bytes() {
    let scratch = Scratch::new();
    let [first, second] = ["Crypte d'été.RON", "copy.txt"].map(|name| scratch.path(name));
    let ran = run("convert", &[&sample("bends.json"), &first], "");
    assert!(ran.code == 0 && ran.out.is_empty() && ran.err.is_empty(), "{ran:?}");
    let info = |file| run("info", &[file], "--json").json(0);
    assert_eq!(info(&first), info(&sample("bends.json")));
    assert_eq!(run("convert", &[&first, &second], "--format RON").code, 0);
    assert_eq!(fs::read(first).unwrap(), fs::read(second).unwrap());
}

#[test]
fn convert_keeps_comments_and_invents_no_name() {
    let scratch = Scratch::new();
    let file = scratch.file("a.ron", r#"(version: 1, /* mine */ legend: {".": ()}, rows: ["."])"#);
    assert_eq!(run("convert", &[&file, &scratch.path("b.ron")], "").err, "");
    assert!(std::fs::read_to_string(scratch.path("b.ron")).unwrap().contains("/* mine */"));
    assert_eq!(run("info", &[&scratch.path("b.ron")], "--json").json(0)["name"], json!("b"));
}

#[test]
fn a_failed_convert_leaves_the_output_as_it_was() {
    let scratch = Scratch::new();
    let (good, out) = (sample("bends.json"), scratch.file("out.ron", "old"));
    let options = ["--view top", "--scale 2", "--cell-pixels 8", "--light on", "--grid"];
    for option in options.into_iter().chain(["--region 0,0,2x2"]) {
        let name = option.split(' ').next().unwrap();
        run("convert", &[&good, &out], option).assert_refused(&format!("no use for {name}"));
    }
    run("convert", &[&good, &out], "--format doc").assert_refused("not \"doc\"");
    run("convert", &[&scratch.file("bad.json", "{"), &out], "").assert_refused("bad.json");
    run("convert", &[&good, &scratch.path("a.map")], "").assert_refused("can be written");
    run("convert", &[&good, &scratch.path("no/a.ron")], "").assert_refused("cannot write it");
    run("convert", &[&good, &scratch.path("")], "--format ron").assert_refused("an ordinary file");
    assert_eq!(fs::read_to_string(out).unwrap(), "old");
}

#[test]
fn a_bad_file_gets_one_sentence_that_names_it() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("folder.ron")).unwrap();
    let cut = |name| fs::read(sample(name)).unwrap()[..200].to_vec();
    for (file, words) in [
        (scratch.file("empty.ron", ""), "it is empty"),
        (scratch.file("cut.ron", cut("version-1.ron")), "line 10, column 11: it ends too soon"),
        (scratch.file("cut.json", cut("bends.json")), "cut off"),
        (scratch.file("cut.map", &MAP[..MAP.len() - 5]), "2 rows, but its header says 3"),
        (scratch.file("picture.ron", b"\x89PNG\r\n\x1a\n"), "not UTF-8 text"),
        (scratch.file("other.json", "{\"a\": 1}"), "Grid JSON (\"data\")"),
        (scratch.file("notes.txt", "hello"), ".ron"),
        (scratch.path("folder.ron"), "a folder"),
        (scratch.path("missing.ron"), "cannot read it"),
    ] {
        let ran = run("info", &[&file], "--json");
        ran.assert_refused(words);
        assert!(ran.err.starts_with(&format!("error: {}", file.display())), "{ran:?}");
        assert_eq!(ran.err.lines().count(), 1, "{ran:?}");
    }
}

#[test]
fn closed_pipes_change_no_exit_code() {
    for (goal, code) in [("11,2", 0), ("11,0", 1), ("99,0", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command();
        command.arg("path").arg(sample("bends.json")).args(["0,1", goal]);
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(code));
    }
}
