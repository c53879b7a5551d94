//! `generate` as scripts see it, and the frozen hashes of what each seed gives.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::json;
use undercroft::dungeon::Dungeon;
use undercroft::generate::{Difficulty, Recipe, Style};
use undercroft::grid::{Area, Cell, Size};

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
fn a_keep_or_a_crypt_has_several_storeys_or_as_many_as_are_asked_for() {
    let scratch = Scratch::new();
    let output = scratch.path("map.ron");
    let cases = [
        ("--style keep", 4),
        ("--style crypt", 3),
        ("--storeys 6", 6),
        ("--style crypt --storeys 2", 2),
        ("--style maze --storeys 1", 1),
    ];
    for (options, storeys) in cases {
        assert_eq!(generate(&output, &format!("--seed 3 {options}")).code, 0, "{options}");
        assert_eq!(run("info", &[&output], "--json").json(0)["storeys"], storeys, "{options}");
        assert_eq!(run("check", &[&output], "--json").json(0), json!({"findings": []}));
    }
}

#[test]
fn a_walk_of_one_level_or_of_several_is_played_to_its_win() {
    for (seed, style) in Style::ALL.iter().enumerate() {
        let (scratch, levels) = (Scratch::new(), 1 + seed % 3);
        let output = scratch.path("lair.ron");
        let options =
            format!("--seed {seed} --size 24x24 --style {} --levels {levels}", style.name());
        assert_eq!(generate(&output, &options).out.lines().count(), levels, "{options}");
        assert_eq!(
            run("check", &[&output], "--json").json(0),
            json!({"findings": []}),
            "{options}"
        );
        let played = run("simulate", &[&output], "--mode walk --json").json(0);
        assert_eq!(played["outcome"], "won", "{options}");
    }
}

#[test]
fn bad_usage_leaves_the_old_file() {
    let scratch = Scratch::new();
    let output = scratch.file("kept.ron", "precious");
    generate(&output, "--size 9x40").assert_refused("at least 10×10");
    generate(&output, "--size 100000x100000").assert_refused("2048×2048");
    generate(&output, "--style swamp").assert_refused("rooms, caves, maze, country, keep, crypt");
    generate(&output, "--storeys 17").assert_refused("1 to 16 storeys");
    generate(&output, "--storeys 2 --style caves").assert_refused("`--style keep`");
    generate(&output, "--storeys 16 --size 2048x2048").assert_refused("limit");
    generate(&output, "--mode chess").assert_refused("possible values: walk, defense, quest");
    generate(&output, "--levels 10").assert_refused("1 to 9 levels");
    generate(&output, "--levels 2 --mode quest").assert_refused("`--mode walk`");
    generate(&scratch.path("map.tmx"), "--levels 2").assert_refused("native files");
    generate(&scratch.path("map.doc"), "").assert_refused("map.doc");
    assert_eq!(fs::read_to_string(&output).unwrap(), "precious");
}

/// The seeds and sizes of the frozen maps.
const FROZEN: [(u64, i32, i32); 6] =
    [(1, 10, 10), (2, 32, 32), (3, 12, 45), (7, 48, 27), (8, 23, 17), (40, 70, 64)];

/// All that `dungeon` holds, as text. The file's legend is left out, as its symbols may change.
fn content(dungeon: &Dungeon) -> String {
    let file = dungeon.to_text();
    // The hashes were taken at version 1, whose number is no part of a map.
    let head = file.split_once("\n    legend:").unwrap().0.replacen("version: 2", "version: 1", 1);
    let (_, tail) = file.split_once("\n    routes:").unwrap();
    let mut text = format!("{head}{tail}{}", dungeon.grid().size());
    for (cell, block) in dungeon.grid().blocks() {
        for (zone, it) in block.elements() {
            let element = (zone, it.kind().name(), it.facing(), it.part(), it.is_open());
            writeln!(text, "{}", json!([cell, element, it.properties()])).unwrap();
        }
    }
    text
}

/// FNV-1a of the content of `dungeons`.
fn hash(dungeons: impl Iterator<Item = Dungeon>) -> String {
    let bytes = dungeons.flat_map(|dungeon| content(&dungeon).into_bytes());
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, mix))
}

/// For each style, the hash of its [`FROZEN`] maps, once `adapt` has changed their recipes.
fn hashes(adapt: impl Fn(Recipe, u64) -> Recipe) -> Vec<String> {
    let generate = |style, (seed, width, height)| {
        adapt(Recipe::new(style, seed), seed).generate(Size::new(width, height).unwrap()).unwrap()
    };
    Style::ALL.iter().map(|&style| hash(FROZEN.into_iter().map(|it| generate(style, it)))).collect()
}

// People share seeds, so a hash below changes only on purpose, with a line in the changelog.

#[test]
fn plain_maps_are_frozen() {
    let frozen = [
        "4f29dbef56ea05e1",
        "4aabbdb3a12e97c9",
        "ab10f84e8e32e3fc",
        "aa9848e3fa39ff83",
        "c66834e816bddc2f",
        "3f14445442da9ae1",
    ];
    assert_eq!(hashes(|recipe, _| recipe), frozen);
}

#[test]
fn maps_for_defense_are_frozen() {
    let frozen = [
        "f663dcdd2812a2f8",
        "62bd012dae4c6724",
        "c26a4ef5c9358152",
        "f255a6eec6b5c08b",
        "93d197f087639a8e",
        "fa9a27660be3be5c",
    ];
    assert_eq!(hashes(|recipe, _| recipe.for_defense()), frozen);
}

#[test]
fn maps_for_quests_are_frozen() {
    let found = hashes(|recipe, seed| recipe.for_quest(Difficulty::ALL[seed as usize % 3]));
    let frozen = [
        "23d3d55b26c334ba",
        "9562864615fecef0",
        "f9fb94de0aef613d",
        "aaa6569a39a58cf4",
        "ffdc0e5c6f041b9f",
        "48d5feae1388edcc",
    ];
    assert_eq!(found, frozen);
}

#[test]
fn filled_selections_are_frozen() {
    let filled = |style, seed: i32| {
        let outer = Recipe::new(Style::ALL[seed as usize % 4], seed as u64);
        let mut dungeon = outer.generate(Size::new(40, 40).unwrap()).unwrap();
        let (middle, radius) = (Cell::new(5 + seed * 7 % 30, 20), 2 + seed * 5 % 13);
        let is_selected = |cell: &Cell| {
            seed % 3 == 0
                || (cell.x - middle.x).pow(2) + (cell.y - middle.y).pow(2) <= radius.pow(2)
        };
        let selection = Area::from(middle).grown(radius as u16).cells().filter(is_selected);
        Recipe::new(style, seed as u64).fill(&mut dungeon, selection);
        dungeon
    };
    let found = Style::ALL.iter().map(|&style| hash((0..24).map(|seed| filled(style, seed))));
    let frozen = [
        "b407d855dd0ec30f",
        "d7d0590e22a25402",
        "ae4ffecd68f078dc",
        "1862a3362f2e7df0",
        "b407d855dd0ec30f",
        "ffe17929a89b9ef1",
    ];
    assert_eq!(Vec::from_iter(found), frozen);
}
