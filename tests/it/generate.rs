//! `generate`, as scripts see it.

use std::fs;
use std::path::Path;

use serde_json::json;
use undercroft::generate::Style;

use crate::places::Scratch;
use crate::program::{Run, run};

fn generate(output: &Path, options: &str) -> Run {
    run("generate", &[&"-o", &output], options)
}

#[test]
fn every_style_gives_the_same_bytes_twice_and_passes_check() {
    let scratch = Scratch::new();
    let (first, second) = (scratch.path("first.ron"), scratch.path("second.ron"));
    for style in Style::ALL {
        let options = format!("--seed 9 --size 37x21 --mode walk --style {}", style.name());
        assert_eq!((generate(&first, &options).code, generate(&second, &options).code), (0, 0));
        assert_eq!(fs::read(&first).unwrap(), fs::read(&second).unwrap());
        assert_eq!(run("check", &[&first], "--json").json(0), json!({"findings": []}));
        let info = run("info", &[&first], "--json").json(0);
        assert_eq!((&info["width"], &info["height"]), (&json!(37), &json!(21)));
        assert!(info["routes"][0]["length"].as_u64() > Some(20), "{info}");
    }
}

#[test]
fn with_no_options_it_makes_walled_rooms_and_prints_the_seed_that_repeats_them() {
    let scratch = Scratch::new();
    let (first, again) = (scratch.path("first.ron"), scratch.path("again.ron"));
    let out = generate(&first, "").out;
    let (_, seed) = out.trim_end().trim_end_matches(')').rsplit_once("seed ").unwrap();
    generate(&again, &format!("--seed {seed} --style rooms"));
    assert_eq!(fs::read(&first).unwrap(), fs::read(&again).unwrap());
    assert!(run("info", &[&first], "--json").json(0)["wall_edges"].as_u64() > Some(100));
}

#[test]
fn bad_usage_leaves_the_old_file() {
    let scratch = Scratch::new();
    let output = scratch.file("kept.ron", "precious");
    generate(&output, "--size 9x40").assert_refused("at least 10×10");
    generate(&output, "--size 100000x100000").assert_refused("2048×2048");
    generate(&output, "--style swamp").assert_refused("rooms, caves, maze, country");
    generate(&output, "--mode chess").assert_refused("possible values: walk, defense, quest");
    generate(&scratch.path("map.doc"), "").assert_refused("map.doc");
    assert_eq!(fs::read_to_string(&output).unwrap(), "precious");
}
