//! What is done to a file in a text editor, or by git, survives.

use std::process::Command;

use undercroft::catalog::Group;
use undercroft::grid::{Cell, Zone};

use super::*;
use crate::places::repository;

#[test]
fn comments_stay_through_commands_that_rewrite_the_file() {
    let scratch = Scratch::new();
    let file = scratch.path("a.ron");
    assert_eq!(run("generate", &[&"-o", &file], "--seed 3").code, 0);
    let commented = (text(&file).replace("    story:", "    // Read this aloud.\n    story:"))
        .replace("    rows: [\n", "    rows: [ /* north is up */\n")
        .replace("version: 2,", "version: 2, // Don't change.");
    scratch.file("a.ron", format!("// Mine.\n{commented}"));
    let before = text(&file);
    assert_eq!(scratch.convert("a.ron", "a.ron").err, "");
    assert_eq!(text(&file), before);

    assert_eq!(run("stock", &[&file, &"-o", &file], "--seed 1").code, 0);
    let stocked = text(&file);
    for kept in
        ["// Mine.\n(", "2, // Don't change.\n", "aloud.\n    story:", "[ /* north is up */\n"]
    {
        assert!(stocked.contains(kept), "{kept} is not in {stocked}");
    }
    let replay = scratch.path("a.replay");
    assert_eq!(run("simulate", &[&file, &"--record", &replay], "").code, 0);
    assert!(!text(&replay).contains("Read this aloud"));
}

#[test]
fn comments_outlast_a_trip_through_tiled_and_go_to_no_other_dungeon() {
    let scratch = Scratch::new();
    let before = text(&repository("tests/samples/commented.ron")).replace("\r\n", "\n");
    let file = scratch.file("a.ron", &before);
    scratch.convert("a.ron", "a.tmx");
    scratch.convert("a.tmx", "a.ron");
    assert_eq!(text(&file), before);
    assert_eq!(run("generate", &[&"-o", &file], "--seed 3").code, 0);
    assert!(!text(&file).contains("A clue"));
}

#[test]
fn a_file_in_utf_16_gets_a_message_that_says_how_to_save_it() {
    let scratch = Scratch::new();
    for mark in ["\u{feff}", ""] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let text = mark.to_owned() + &map("", "");
            let file = scratch.file("a.ron", Vec::from_iter(text.encode_utf16().flat_map(order)));
            run("info", &[&file], "").assert_refused("Save As and choose the encoding UTF-8");
        }
    }
}

#[test]
fn a_comment_in_a_file_with_cr_line_ends_gets_a_message_that_names_them() {
    let scratch = Scratch::new();
    let plain = map("", "").replace(", ", ",\r");
    assert_eq!(run("info", &[&scratch.file("a.ron", &plain)], "").code, 0);
    let commented = scratch.file("b.ron", format!("// The crypt\r{plain}"));
    run("info", &[&commented], "").assert_refused("its lines end in CR alone");
    let commented = scratch.file("c.ron", plain.replacen('\r', " // The crypt\r", 1));
    run("info", &[&commented], "").assert_refused("its lines end in CR alone");

    let typo = scratch.file("d.ron", map("name: \"a // b\",\rnmae: 1,\r", ""));
    run("info", &[&typo], "").assert_refused("nmae");
}

#[test]
#[ignore = "needs git"]
fn two_branches_that_add_different_props_rows_apart_merge() {
    let scratch = Scratch::new();
    for name in ["winding-road.ron", "heron-keep.ron", "crypt-in-the-pines.ron"] {
        let base = scratch.file("base.ron", text(&repository("dungeons").join(name)));
        let dungeon = Dungeon::load(&base).unwrap();
        let (grid, entries) = (dungeon.grid(), dungeon.catalog().entries().iter());
        let props = entries.filter(|it| it.definition().group == Group::Prop).map(|it| it.kind());
        let props = Vec::from_iter(props.filter(|it| it.footprint() == Default::default()));
        let is_bare = |cell: &Cell| {
            grid.block(*cell).has_ground() && grid.block(*cell).elements().count() == 1
        };
        let bare = Vec::from_iter(grid.size().area().cells().filter(is_bare));
        let cells = [bare[bare.len() / 3], bare[2 * bare.len() / 3]];
        assert!(props.len() > 10);
        for pair in props.windows(2) {
            let [ours, theirs] = [0, 1].map(|side| {
                let (mut branch, path) = (Dungeon::load(&base).unwrap(), format!("{side}.ron"));
                branch.grid_mut().place(cells[side], Zone::Center, pair[side].clone());
                branch.save(scratch.path(&path)).unwrap();
                scratch.path(&path)
            });
            let merge =
                Command::new("git").arg("merge-file").args([&ours, &base, &theirs]).status();
            assert!(merge.unwrap().success(), "{name}: {pair:?}");
            let merged = Dungeon::load(&ours).unwrap();
            let found = cells.map(|cell| merged.grid().block(cell).stack(Zone::Center)[0].kind());
            assert_eq!(found, pair);
        }
    }
}
