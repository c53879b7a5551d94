//! `--player`: the file must be the very one that a dungeon with no secrets gives.

use std::fs;
use std::path::Path;

use undercroft::format;
use undercroft::grid::Direction;
use undercroft::path::{Mover, Pathfinder};

use crate::places::{Scratch, sample};
use crate::program::run;

/// `barrow.ron`, as it was before anything was hidden in it.
const INNOCENT: &str = r#"(
    version: 1, name: "The Barrow", ambient: Dark,
    legend: {
        ".": (),
        "a": (bottom: ["stone"], north: ["brick-wall"], west: ["brick-wall"]),
        "b": (bottom: ["stone"], north: ["brick-wall", "torch"]),
        "c": (bottom: ["stone"], north: ["brick-wall"], east: ["door"]),
        "d": (bottom: ["wood"], north: ["brick-wall"]),
        "e": (bottom: ["wood"], north: ["brick-wall"], east: ["brick-wall"], center: ["chest"]),
        "f": (bottom: ["stone"], south: ["brick-wall"], west: ["brick-wall"], center: ["stairs-up"]),
        "g": (bottom: ["stone"], south: ["brick-wall"]),
        "h": (bottom: ["stone"], south: ["brick-wall"], east: ["brick-wall"]),
        "i": (bottom: ["wood"], south: ["brick-wall"]),
        "j": (bottom: ["wood"], south: ["brick-wall"], east: ["brick-wall"]),
    },
    rows: ["abcde..", "fghij.."],
)"#;

/// Holds that in every format the players' copy of `real` is the plain export of `innocent`.
#[track_caller]
fn assert_copy_is(real: &Path, innocent: &str) {
    let scratch = Scratch::new();
    let innocent = scratch.file("innocent.ron", innocent);
    for (name, options) in [
        ("a.png", ""),
        ("a.png", "--view top --cell-pixels 32"),
        ("a.dd2vtt", "--cell-pixels 32 --light on"),
        ("a.svg", ""),
        ("a.pdf", ""),
        ("a.pdf", "--mat"),
    ] {
        let written = |input: &Path, options: &str| {
            let ran = run("convert", &[&input, &scratch.path(name)], options);
            assert_eq!(ran.code, 0, "{ran:?}");
            (fs::read(scratch.path(name)).unwrap(), ran.err)
        };
        let plain = written(&innocent, options);
        assert!(written(real, &format!("{options} --player")) == plain, "{name} {options}");
        assert!(written(real, options).0 != plain.0, "{name} {options}");
    }
}

#[test]
fn objectives_traps_monsters_notes_routes_and_secret_rooms_leave_no_trace() {
    assert_copy_is(&sample("barrow.ron"), INNOCENT);
}

/// Two by three cells of stone with a wall to the east, and `corner` in the north-west one,
/// on a map that is `width` cells wide.
fn small_room(name: &str, corner: &str, width: usize) -> String {
    let rows = ["cw", ".w", ".w"].map(|row| format!("{row:width$}"));
    format!(
        r#"(version: 1, name: "{name}", rows: {rows:?}, legend: {{
            " ": (),
            "c": (bottom: ["stone"], center: [{corner}]),
            ".": (bottom: ["stone"]),
            "w": (bottom: ["stone"], east: ["brick-wall"]),
        }})"#
    )
}

#[test]
fn with_no_start_it_is_the_side_with_the_stairs_up() {
    assert_copy_is(&sample("no-start.ron"), &small_room("No start", "\"stairs-up\"", 5));
}

#[test]
fn with_no_start_and_no_entrance_it_is_refused() {
    let (scratch, text) = (Scratch::new(), fs::read_to_string(sample("no-start.ron")).unwrap());
    let input = scratch.file("a.ron", text.replace("stairs-up", "barrel"));
    for name in ["a.png", "a.dd2vtt", "a.svg", "a.pdf"] {
        let ran = run("convert", &[&input, &scratch.path(name)], "--player");
        ran.assert_refused("secret door at (1, 1) the players may see; add a start marker");
        assert!(!scratch.path(name).exists());
    }
}

#[test]
fn a_vault_that_only_the_secret_room_s_stairs_lead_to_leaves_no_trace() {
    assert_copy_is(&sample("secret-stairs.ron"), &small_room("Stairs", "", 7));
}

#[test]
fn no_dead_end_points_at_a_generated_secret_door() {
    let scratch = Scratch::new();
    let (real, file) = (scratch.path("a.ron"), scratch.path("a.dd2vtt"));
    assert_eq!(run("generate", &[&"-o", &real], "--seed 27 --size 32x32 --no-puzzle").code, 0);
    // The cells with three walls that a tabletop's tokens can get to.
    let dead_ends = |options: &str| {
        let ran = run("convert", &[&real, &file], &format!("--cell-pixels 1 {options}"));
        assert_eq!(ran.code, 0, "{ran:?}");
        let dungeon = format::read(&file).unwrap().dungeon;
        let grid = dungeon.grid();
        let (door, ..) = grid.edges().find(|(.., edge)| edge.is_door()).unwrap();
        let walls =
            |cell| Direction::ALL.iter().filter(|&&it| grid.edge(cell, it).is_wall()).count();
        let mut walker = Pathfinder::new(grid, Mover::Walker);
        let reach = walker.reach(door);
        grid.size().area().cells().filter(|&cell| reach.contains(cell) && walls(cell) == 3).count()
    };
    assert!(dead_ends("") > 0);
    assert_eq!(dead_ends("--player"), 0);
}

#[test]
fn rules_dialogue_fields_spawners_and_hidden_elements_leave_no_trace() {
    let innocent = r#"(
        version: 2, name: "The Toll House",
        legend: {
            " ": (),
            ".": (bottom: ["stone"]),
            "|": (bottom: ["stone"], west: ["brick-wall"]),
            "G": (bottom: ["stone"], west: ["portcullis"]),
            "L": (bottom: ["stone"], center: ["lever"]),
            "P": (bottom: ["stone"], center: ["pressure-plate"]),
            "b": (bottom: ["stone"], center: [(kind: "brazier", properties: (doused: true))]),
            "T": (bottom: ["stone"], center: ["teleporter"]),
        },
        rows: ["L...|.. ..", "...PG.. ..", "b.T.|.. T."],
    )"#;
    let (real, scratch) = (sample("version-2-rules.ron"), Scratch::new());
    assert_copy_is(&real, innocent);
    for (options, is_told) in [("", true), ("--player", false)] {
        assert_eq!(run("convert", &[&real, &scratch.path("a.svg")], options).code, 0);
        let plan = fs::read_to_string(scratch.path("a.svg")).unwrap();
        assert_eq!(plan.to_lowercase().contains("xyzzy"), is_told);
    }
}
