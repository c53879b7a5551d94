//! Exporting a whole project: its files, its links and its tileset.

mod links;
mod tiles;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use undercroft::dungeon::Dungeon;
use undercroft::file::{Cause, FileError};
use undercroft::format::{self, ExportedProject, Format, LevelSet, Options, Tiles};
use undercroft::grid::{Cell, Zone};

use crate::places::{Scratch, repository};
use crate::program::run;

/// A row of stone with `things` on it, in RON, after any `fields`.
fn level_with(fields: &str, things: &[String]) -> String {
    let symbols = &"abcdefgh"[..things.len()];
    let legend = symbols.chars().zip(things);
    let legend =
        legend.map(|(it, thing)| format!(r#""{it}": (bottom: ["stone"], center: [{thing}]),"#));
    let legend = String::from_iter(legend);
    format!(
        r#"(version: 2, {fields} rows: ["{symbols}."], legend: {{{legend} ".": (bottom: ["stone"])}})"#
    )
}

/// A level whose story is `story`, with stairs to each of `files`.
fn level(story: &str, files: &[&str]) -> String {
    let stairs =
        |file| format!(r#"(kind: "stairs-down", properties: (leads_to: (file: "{file}")))"#);
    level_with(&format!("story: {story:?},"), &Vec::from_iter(files.iter().map(stairs)))
}

/// The files that the stairs of a [`level`] lead to.
fn links(dungeon: &Dungeon) -> Vec<String> {
    let cells = (0..dungeon.grid().size().width()).map(|x| dungeon.grid().block(Cell::new(x, 0)));
    let elements = cells.flat_map(|block| block.stack(Zone::Center));
    elements.filter_map(|it| it.properties().leads_to.clone()?.file).collect()
}

#[track_caller]
fn read(path: impl AsRef<Path>) -> Dungeon {
    format::read(path).unwrap().dungeon
}

fn options(format: &str, tiles: Option<Tiles>) -> Options {
    let mut options = Options::default();
    (options.format, options.tiles) = (Some(format.into()), tiles);
    options
}

/// Exports the project in the folder `tale` to `out`.
fn try_export(
    scratch: &Scratch,
    out: &str,
    options: &Options,
) -> Result<ExportedProject, FileError> {
    format::write_project(&LevelSet::of_folder(scratch.path("tale"))?, scratch.path(out), options)
}

#[track_caller]
fn export(scratch: &Scratch, format: &str) -> ExportedProject {
    try_export(scratch, "out", &options(format, None)).unwrap()
}

/// Every file in and below `folder`, with its content, and every folder.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|it| it.unwrap().path()) {
        if path.is_dir() {
            all.extend(contents(&path));
        }
        all.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    all
}

fn names_in(folder: &Path) -> Vec<String> {
    contents(folder).keys().map(|it| it.file_name().unwrap().to_str().unwrap().into()).collect()
}

fn two_levels() -> Scratch {
    let scratch = Scratch::new();
    scratch.file("tale/cellar.ron", level("cellar", &["inn.ron"]));
    scratch.file("tale/inn.ron", level("inn", &["cellar.ron"]));
    scratch
}

#[test]
fn every_writable_format_gets_a_file_for_each_level() {
    for format in Format::ALL.iter().filter(|it| it.is_writable()) {
        let scratch = two_levels();
        let exported = export(&scratch, format.extensions()[0]);
        let meant = ["cellar", "inn"]
            .map(|it| scratch.path(&format!("out/{it}.{}", format.extensions()[0])));
        assert_eq!(Vec::from_iter(exported.levels.iter().map(|it| it.path.clone())), meant);
        assert!(meant.iter().all(|it| it.metadata().unwrap().len() > 0), "{}", format.name());
        assert_eq!(exported.warnings, []);
    }
}

#[test]
fn levels_of_any_format_and_from_anywhere_get_names_of_their_own_and_stay_linked() {
    let scratch = Scratch::new();
    let targets = ["cellar.ron", "caves/cellar.ron", "../far/boss.ron", "Cellar.tmx", "grid.json"];
    scratch.file("tale/inn.ron", level("inn", &targets));
    scratch.file("tale/cellar.ron", level("cellar.ron", &["inn.ron"]));
    scratch.file("tale/caves/cellar.ron", level("caves/cellar.ron", &["../inn.ron"]));
    scratch.file("far/boss.ron", level("../far/boss.ron", &["../tale/./inn.ron"]));
    scratch.file("tale/drafts/old.ron", level("old", &[]));
    for name in &targets[3..] {
        let source = scratch.file("other.ron", level(name, &[]));
        format::write(&read(source), scratch.path("tale").join(name), &Options::default()).unwrap();
    }
    for format in ["tmx", "tmj", "ron"] {
        let exported = try_export(&scratch, format, &options(format, None)).unwrap();
        let stems = ["cellar", "caves-cellar", "boss", "Cellar-tmx", "grid"];
        let names = links(&read(scratch.path(&format!("{format}/inn.{format}"))));
        assert_eq!(names, stems.map(|it| format!("{it}.{format}")));
        for (nth, (name, source)) in names.iter().zip(targets).enumerate() {
            let level = read(scratch.path(format).join(name));
            assert_eq!(level.story(), source);
            assert_eq!(links(&level), Vec::from_iter((nth < 3).then(|| format!("inn.{format}"))));
        }
        let said = String::from_iter(exported.warnings.iter().map(|it| format!("{it}\n")));
        assert!(
            said.contains(&format!("wrote caves/cellar.ron as caves-cellar.{format}")),
            "{said}"
        );
        assert!(said.contains("1 subfolder whose levels no link leads to: drafts"), "{said}");
    }
}

#[test]
fn a_link_to_no_file_is_reported_and_a_damaged_level_is_refused() {
    let scratch = Scratch::new();
    scratch.file("tale/inn.ron", level("inn", &["attic.ron"]));
    let said = export(&scratch, "tmj").warnings;
    assert!(said[0].to_string().ends_with("no such file: attic.ron"), "{said:?}");
    scratch.file("tale/attic.ron", "(version: 2, rows: [");
    let error = try_export(&scratch, "new", &options("tmj", None)).unwrap_err();
    assert!(error.path().ends_with("attic.ron") && error.position().is_some(), "{error}");
    assert!(!scratch.path("new").exists());
}

#[test]
fn a_folder_inside_the_project_is_exported_into_again_and_again() {
    let scratch = two_levels();
    let export = || try_export(&scratch, "tale/game/maps", &options("tmx", None)).unwrap();
    export();
    let first = contents(&scratch.path("tale"));
    assert_eq!(export().warnings, []);
    assert!(contents(&scratch.path("tale")) == first);
    let meant = ["cellar.tmx", "inn.tmx", "tale-atlas.png", "tale-atlas.tsx"];
    assert_eq!(names_in(&scratch.path("tale/game/maps")), meant);
}

#[test]
fn the_files_of_a_project_are_never_replaced() {
    let scratch = two_levels();
    scratch.file("tale/hall.ron", level("hall", &["caves/pit.ron"]));
    scratch.file("tale/caves/pit.ron", level("pit", &[]));
    let before = contents(&scratch.path(""));
    for (out, format, reason) in [
        ("tale", "tmj", "the project's own folder"),
        ("tale/caves/..", "ron", "the project's own folder"),
        ("tale/caves", "ron", "one of the files that this is made from"),
        ("tale/inn.ron", "tmj", "it is a file"),
    ] {
        let error = try_export(&scratch, out, &options(format, None)).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
        assert!(contents(&scratch.path("")) == before, "{out}");
    }
}

#[test]
fn an_export_that_fails_at_its_last_level_or_is_cancelled_changes_nothing() {
    for format in ["tmx", "lua", "json", "ron", "svg"] {
        let scratch = two_levels();
        export(&scratch, format);
        scratch.file("tale/cellar.ron", level_with("", &["\"barrel\"".into()]));
        scratch.file("tale/yard.ron", level("yard", &[]));
        fs::create_dir(scratch.path(&format!("out/yard.{format}"))).unwrap();
        let before = contents(&scratch.path(""));
        let error = try_export(&scratch, "out", &options(format, None)).unwrap_err();
        assert!(error.path().ends_with(format!("yard.{format}")), "{error}");
        let cancelled = options(format, None);
        cancelled.progress.cancel();
        let error = try_export(&scratch, "new/deep", &cancelled).unwrap_err();
        assert!(matches!(error.cause(), Cause::Cancelled), "{format}: {error}");
        assert!(contents(&scratch.path("")) == before, "{format}");
    }
}

#[test]
fn levels_with_one_pack_take_one_copy_of_it_into_a_native_export() {
    let scratch = Scratch::new();
    let kind = r#"(name: "slate", group: Floor, traits: [Ground], look: Surface("stone"))"#;
    scratch.file("tale/yard.pack.ron", format!(r#"(version: 1, name: "yard", kinds: [{kind}])"#));
    for name in ["tale/a.ron", "tale/b.ron"] {
        scratch.file(name, level_with(r#"packs: ["yard.pack.ron"],"#, &[]));
    }
    export(&scratch, "ron");
    assert_eq!(names_in(&scratch.path("out")), ["a.ron", "b.ron", "yard.pack.ron"]);
    assert_eq!(read(scratch.path("out/b.ron")).catalog().sources().packs, ["yard.pack.ron"]);
}

#[test]
fn the_command_takes_a_folder_or_a_campaign_and_needs_a_format() {
    let scratch = two_levels();
    let [tale, out] = ["tale", "out"].map(|it| scratch.path(it));
    run("convert", &[&tale, &out], "").assert_refused("--format tmj");
    run("convert", &[&tale, &out], "--format svg --tiles used")
        .assert_refused("no use for --tiles");
    run("convert", &[&tale, &out], "--format lua --layer Walls=solid").assert_refused("Walls");
    assert!(!out.exists());
    scratch.file("tale/unused.ron", level("unused", &[]));
    let saga = scratch.file("tale/saga.campaign.ron", r#"(version: 1, quests: ["inn.ron"])"#);
    let done = run("convert", &[&saga, &out], "--format lua --view top");
    assert_eq!((done.code, &*done.err), (0, ""));
    assert_eq!(names_in(&out), ["cellar.lua", "inn.lua", "saga-atlas-top.png"]);
    assert_eq!(run("convert", &[&tale, &out], "--format json").code, 0);
    assert!(out.join("unused.json").exists());
}

#[test]
fn an_exported_adventure_is_checked_and_won_from_any_of_its_levels() {
    let (scratch, source) = (Scratch::new(), repository("dungeons/gannet-light"));
    let won = run("simulate", &[&source.join("salt-caves.ron")], "--mode walk --json").json(0);
    assert_eq!(run("convert", &[&source, &scratch.path("out")], "--format tmj").code, 0);
    let caves = scratch.path("out/salt-caves.tmj");
    let played = run("simulate", &[&caves], "--mode walk --json").json(0);
    assert_eq!((&played["outcome"], &played["steps"]), (&"won".into(), &won["steps"]));

    // The way on is checked in the exports, and not in what they were made from.
    let checked = run("check", &[&caves], "");
    assert_eq!((checked.code, &*checked.err), (0, ""), "{checked:?}");
    let empty = scratch.file("empty.ron", level("", &[]));
    format::write(
        &read(empty),
        scratch.path("out/gannet-harbour.tmj"),
        &options("tmj", Some(Tiles::Used)),
    )
    .unwrap();
    assert!(run("check", &[&caves], "").out.contains("nothing in gannet-harbour.tmj has that id"));
}
