//! A command never replaces what it read with something that holds less.

use super::*;
use crate::places::{repository, sample};

const REFUSAL: &str = "one of the files that this is made from";

#[test]
fn a_source_is_whole_under_any_spelling_of_its_path() {
    let scratch = Scratch::new();
    let road = scratch.file("a.ron", text(&repository("dungeons/winding-road.ron")));
    let vtt = scratch.file("m.dd2vtt", text(&sample("tower.dd2vtt")));
    scratch.file("below/other.txt", "");
    for (source, name) in [(&road, "a.ron"), (&vtt, "m.dd2vtt")] {
        let hard = scratch.path(&format!("hard-{name}"));
        fs::hard_link(source, &hard).unwrap();
        let spellings = [
            source.clone(),
            scratch.path(&format!("./below/../{name}")),
            hard,
            #[cfg(unix)]
            scratch.link(&format!("soft-{name}"), name),
        ];
        let before = contents(&scratch.path(""));
        for output in &spellings {
            if *source == road {
                run("simulate", &[source, &"--record", output], "").assert_refused(REFUSAL);
                run("convert", &[source, output], "--format tmx").assert_refused(REFUSAL);
            } else {
                run("convert", &[source, output], "").assert_refused(REFUSAL);
                run("convert", &[output, source], "--format native").assert_refused(REFUSAL);
            }
        }
        assert!(contents(&scratch.path("")) == before);
    }
}

#[test]
fn stocking_an_import_does_not_replace_it() {
    let scratch = Scratch::new();
    let source = scratch.file("a.json", text(&sample("one-page.json")));
    run("stock", &[&source, &"-o", &source], "--seed 1").assert_refused(REFUSAL);
    assert_eq!(text(&source), text(&sample("one-page.json")));
}

#[test]
fn a_dungeon_s_own_art_is_not_replaced() {
    let scratch = Scratch::new();
    let source = scratch.file("a.ron", map(&format!(r#"{TRACING} packs: ["y.pack.ron"],"#), ""));
    let art =
        [("y.pack.ron", pack("urn.png").into()), ("urn.png", png(PINK)), ("map.png", png(CYAN))];
    for (name, content) in &art {
        scratch.file(name, content);
    }
    for (name, content) in &art {
        run("convert", &[&source, &scratch.path(name)], "").assert_refused(REFUSAL);
        assert_eq!(fs::read(scratch.path(name)).unwrap(), *content);
    }
}

#[test]
fn the_tileset_of_an_export_that_is_read_is_not_replaced_by_a_picture() {
    let scratch = Scratch::new();
    scratch.file("a.ron", map("", ""));
    scratch.convert("a.ron", "w.tmx");
    let paths = ["w.tmx", "w-tiles.png"].map(|name| scratch.path(name));
    run("convert", &[&paths[0], &paths[1]], "").assert_refused(REFUSAL);
    assert_eq!(scratch.convert("w.tmx", "w.lua").err, "");
}
