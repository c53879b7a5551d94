//! Which files an export writes, and what a second one does to them.

use std::fs;

use undercroft::dungeon::Dungeon;
use undercroft::format::{self, Options};
use undercroft::grid::{Cell, Zone};

use crate::format::{bordered, field, written};
use crate::places::{Scratch, sample};
use crate::program::run;

fn names_in(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = scratch.path(folder).read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn export(dungeon: &Dungeon, scratch: &Scratch, name: &str) -> String {
    written(dungeon, &scratch.path(name), &Options::default())
}

fn lines_starting(scratch: &Scratch, name: &str, start: &str) -> Vec<String> {
    let text = fs::read_to_string(scratch.path(name)).unwrap();
    text.lines().filter(|line| line.starts_with(start)).map(str::to_owned).collect()
}

#[test]
fn a_second_export_is_the_same_files_with_the_same_bytes() {
    let (scratch, dungeon) = (Scratch::new(), Dungeon::load(sample("godot.ron")).unwrap());
    let [first, second] = [(); 2].map(|()| {
        assert_eq!(export(&dungeon, &scratch, "a.tscn"), "");
        Vec::from_iter(names_in(&scratch, "").iter().map(|it| fs::read(scratch.path(it)).unwrap()))
    });
    let files =
        ["a-tiles.png", "a-tiles.tres", "a.tscn", "undercroft_map.gd", "undercroft_walker.gd"];
    assert!(first == second && names_in(&scratch, "") == files);
}

#[test]
fn nodes_and_tiles_keep_their_ids_when_things_are_added() {
    let (scratch, mut dungeon) = (Scratch::new(), Dungeon::load(sample("godot.ron")).unwrap());
    let ids = || {
        [
            lines_starting(&scratch, "a.tscn", "[node"),
            lines_starting(&scratch, "a-tiles.tres", "tile "),
        ]
        .concat()
    };
    export(&dungeon, &scratch, "a.tscn");
    let before = ids();
    for name in ["barrel", "goblin"] {
        let kind = dungeon.catalog().kind(name);
        dungeon.grid_mut().place(Cell::new(0, 0), Zone::Center, kind);
    }
    export(&dungeon, &scratch, "a.tscn");
    let after = ids();
    assert!(after.len() > before.len() && before.iter().all(|it| after.contains(it)), "{after:#?}");
}

#[test]
fn a_scene_that_was_changed_is_kept_and_its_uid_goes_to_the_new_one() {
    let scratch = Scratch::new();
    export(&field(2, 2), &scratch, "a.tscn");
    scratch.file(
        "a.tscn",
        "[gd_scene format=3 uid=\"uid://b1\"]\n\n[node name=\"Mine\" type=\"Node\"]\n",
    );
    format::dry_run(&field(2, 2), scratch.path("a.tscn"), &Options::default()).unwrap();
    assert!(!scratch.path("a-edited.tscn").exists());
    assert!(
        export(&field(2, 2), &scratch, "a.tscn")
            .contains("kept the earlier scene as a-edited.tscn")
    );
    assert_eq!(
        lines_starting(&scratch, "a-edited.tscn", "["),
        ["[gd_scene format=3]", "[node name=\"Mine\" type=\"Node\"]"]
    );
    assert_eq!(export(&field(2, 2), &scratch, "a.tscn"), "");
    assert_eq!(
        lines_starting(&scratch, "a.tscn", "[gd_scene"),
        ["[gd_scene format=3 uid=\"uid://b1\"]"]
    );
}

#[test]
fn a_script_that_was_changed_stays() {
    let scratch = Scratch::new();
    scratch.file("undercroft_map.gd", "extends Node2D # mine");
    assert!(export(&field(2, 2), &scratch, "a.tscn").contains("used undercroft_map-2.gd"));
    assert_eq!(
        fs::read_to_string(scratch.path("undercroft_map.gd")).unwrap(),
        "extends Node2D # mine"
    );
}

#[test]
fn a_cancelled_export_leaves_nothing() {
    let (scratch, options) = (Scratch::new(), Options::default());
    options.progress.cancel();
    assert!(format::write(&field(2, 2), scratch.path("a.tscn"), &options).is_err());
    assert!(names_in(&scratch, "").is_empty());
}

#[test]
fn a_project_shares_one_tileset_which_a_single_level_does_not_replace() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("inn")).unwrap();
    field(2, 2).save(scratch.path("inn/inn.ron")).unwrap();
    bordered().save(scratch.path("inn/yard.ron")).unwrap();
    assert_eq!(
        run("convert", &[&scratch.path("inn"), &scratch.path("out")], "--format tscn").code,
        0
    );
    assert_eq!(names_in(&scratch, "out")[..3], ["inn-tiles.png", "inn-tiles.tres", "inn.tscn"]);
    let shared = fs::read(scratch.path("out/inn-tiles.tres")).unwrap();
    assert!(export(&field(2, 2), &scratch, "out/inn.tscn").contains("used inn-tiles-2.tres"));
    assert_eq!(fs::read(scratch.path("out/inn-tiles.tres")).unwrap(), shared);
}
