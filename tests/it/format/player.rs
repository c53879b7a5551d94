//! `--player`: the file must be the very one that a dungeon with no secrets gives.

use std::fs;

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

#[test]
fn objectives_traps_monsters_notes_routes_and_secret_rooms_leave_no_trace() {
    let scratch = Scratch::new();
    let (real, innocent) = (sample("barrow.ron"), scratch.file("innocent.ron", INNOCENT));
    for (name, options) in [
        ("a.png", ""),
        ("a.png", "--view top --cell-pixels 32"),
        ("a.dd2vtt", "--cell-pixels 32 --light on"),
        ("a.svg", ""),
        ("a.pdf", ""),
        ("a.pdf", "--mat"),
    ] {
        let written = |input, options: &str| {
            let ran = run("convert", &[input, &scratch.path(name)], options);
            assert_eq!(ran.code, 0, "{ran:?}");
            (fs::read(scratch.path(name)).unwrap(), ran.err)
        };
        let plain = written(&innocent, options);
        assert!(written(&real, &format!("{options} --player")) == plain, "{name} {options}");
        assert!(written(&real, options).0 != plain.0, "{name} {options}");
    }
}
