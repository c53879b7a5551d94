//! `check`, as scripts see it.

use std::fs;

use serde_json::json;

use crate::places::{Scratch, corpus, sample};
use crate::program::run;

/// A road with a gap between its two waypoints.
const BROKEN: &str = r#"{"data": [[1, 0, 1]], "mobpath": [[1, 0, 2]]}"#;

#[test]
fn a_sound_dungeon_has_no_findings() {
    assert_eq!(run("check", &[&sample("bends.json")], "--json").json(0), json!({"findings": []}));
    assert_eq!(
        run("check", &[&sample("bends.json")], "").out,
        "0 errors and 0 warnings in 1 file\n"
    );
}

#[test]
fn an_error_names_its_file_its_lint_and_its_cell_and_exits_with_1() {
    let scratch = Scratch::new();
    let broken = scratch.file("broken.json", BROKEN);
    let message = "The route \"main\" has no way by road from (0, 0) to (2, 0). \
                   Lay clear road between them, or move a waypoint.";
    let expected = json!({"findings": [{
        "file": broken, "severity": "error", "lint": "broken-route", "cell": [0, 0],
        "message": message,
    }]});
    assert_eq!(run("check", &[&sample("bends.json"), &broken], "--json").json(1), expected);
    let plain = run("check", &[&broken], "");
    assert!(plain.out.contains(&format!("broken.json: error at (0, 0): {message} [broken-route]")));
}

#[test]
fn a_warning_alone_exits_with_0() {
    let scratch = Scratch::new();
    let text = r#"(version: 1, legend: {".": (bottom: ["stone"])}, rows: [".."],
        routes: [(name: "lone", waypoints: [(0, 0)])])"#;
    let lone = scratch.file("lone.ron", text);
    assert_eq!(run("check", &[&lone], "--json").json(0)["findings"][0]["severity"], "warning");
}

#[test]
fn an_unreadable_file_exits_with_2_and_the_others_are_still_checked() {
    let scratch = Scratch::new();
    let (missing, broken) = (scratch.path("missing.ron"), scratch.file("broken.json", BROKEN));
    run("check", &[&missing], "--json").assert_refused("missing.ron");
    let both = run("check", &[&missing, &broken], "--json");
    assert_eq!(both.json(2)["findings"][0]["lint"], "broken-route");
    assert!(both.err.contains("missing.ron"), "{both:?}");
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn no_one_page_dungeon_has_a_finding() {
    let paths = fs::read_dir(corpus("onepage")).unwrap().map(|entry| entry.unwrap().path());
    let dungeons: Vec<_> = paths
        .filter(|path| {
            path.extension().is_some_and(|it| it == "json") && !path.ends_with("facts.json")
        })
        .collect();
    assert!(!dungeons.is_empty());
    for path in dungeons {
        assert_eq!(run("check", &[&path], "--json").json(0), json!({"findings": []}));
    }
}
