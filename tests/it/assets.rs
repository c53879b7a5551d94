//! Packs and pictures come through an asset source, and are read only when they are loaded.

use std::fs;
use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use undercroft::catalog::{Catalog, Sources};
use undercroft::check::check;
use undercroft::dungeon::Dungeon;
use undercroft::edit::{Command, Editor};
use undercroft::file::{AssetSource, Cause};
use undercroft::format::{self, Options};
use undercroft::render::{Camera, Picture, Renderer, Stage};

use crate::places::Scratch;

fn png(colour: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_pixel(16, 16, colour.into()).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn sprite(name: &str, image: &str, height: u8) -> String {
    let frames = "[(x: 0, y: 0, width: 16, height: 16)]";
    let look =
        format!("Sprite((image: {image:?}, shape: Upright, anchor: (8, 16), frames: {frames}))");
    format!("(name: {name:?}, group: Prop, height: {height}, look: {look})")
}

/// A pack with one kind, `urn`.
fn pack(name: &str, image: &str, height: u8) -> String {
    format!("(version: 1, name: {name:?}, kinds: [{}])", sprite("urn", image, height))
}

/// A native file with these further `fields`, whose two cells hold `y:urn` and `x:idol`.
fn map(fields: &str) -> String {
    let block = |prop| format!(r#"(bottom: ["stone"], center: ["{prop}"])"#);
    let legend = format!(r#"{{"u": {}, "i": {}}}"#, block("y:urn"), block("x:idol"));
    format!(r#"(version: 1, {fields} legend: {legend}, rows: ["ui"])"#)
}

/// `levels/d.ron`, with a pack from another folder, a kind of its own and a tracing picture.
fn files() -> Vec<(&'static str, Vec<u8>)> {
    let tracing = r#"tracing: (image: "map.png", area: ((0, 0), (1, 0)))"#;
    let kinds = sprite("x:idol", "idol.png", 0);
    let fields = format!(r#"{tracing}, packs: ["../art/y.pack.ron"], kinds: [{kinds}],"#);
    vec![
        ("levels/d.ron", map(&fields).into()),
        ("levels/idol.png", png([0, 255, 255, 255])),
        ("levels/map.png", png([9, 9, 9, 255])),
        ("art/y.pack.ron", pack("y", r"..\pictures\urn.png", 20).into()),
        ("pictures/urn.png", png([255, 0, 255, 255])),
    ]
}

fn in_memory() -> Dungeon {
    Dungeon::load_from(&AssetSource::memory(files()), "levels/d.ron").unwrap()
}

fn on_disk(scratch: &Scratch) -> Dungeon {
    files().iter().for_each(|(name, content)| _ = scratch.file(name, content));
    Dungeon::load(scratch.path("levels/d.ron")).unwrap()
}

/// A picture of `dungeon`, which must have found all of its art.
#[track_caller]
fn drawn(dungeon: &Dungeon) -> Picture {
    assert_eq!(Vec::from_iter(dungeon.catalog().problems().map(ToString::to_string)), [""; 0]);
    Renderer::new().scene(&Stage::new(dungeon), &Camera::new(160, 120)).to_picture()
}

#[test]
fn a_dungeon_from_memory_is_the_same_as_from_the_disk() {
    let (mut dungeon, from_disk) = (in_memory(), on_disk(&Scratch::new()));
    assert_eq!((&dungeon, drawn(&dungeon)), (&from_disk, drawn(&from_disk)));

    dungeon.move_to("");
    let (assets, sources) = (dungeon.catalog().assets().clone(), dungeon.catalog().sources());
    assert_eq!(sources.packs, ["art/y.pack.ron"]);
    dungeon.set_catalog(Catalog::load_from(&assets, sources.clone()));
    assert_eq!(drawn(&dungeon), drawn(&from_disk));
}

#[test]
fn a_source_in_memory_never_falls_back_on_the_disk() {
    let (scratch, mut sources) = (Scratch::new(), Sources::default());
    on_disk(&scratch);
    sources.packs.push(scratch.path("art/y.pack.ron").to_str().unwrap().to_owned());
    assert!(Catalog::load(sources.clone()).get("y:urn").is_some());
    let catalog = Catalog::load_from(&AssetSource::memory(files()), sources);
    assert!(matches!(catalog.problems().next().unwrap().cause(), Cause::Read(_)));
    assert!(catalog.get("y:urn").is_none());
}

#[test]
fn a_dungeon_from_memory_is_saved_and_exported_with_its_art() {
    let (dungeon, meant) = (in_memory(), drawn(&in_memory()));
    for name in ["d.ron", "d.tmx", "d.tmj", "d.json"] {
        let scratch = Scratch::new();
        let (path, theirs) = (scratch.path(name), scratch.file("pictures/urn.png", "Another's."));
        let warnings = format::write(&dungeon, &path, &Options::default()).unwrap();
        assert!(
            matches!(&warnings[..], [one] if one.to_string().contains("urn-2.png")),
            "{warnings:?}"
        );
        assert_eq!(drawn(&format::read(&path).unwrap().dungeon), meant, "{name}");
        assert_eq!(fs::read(scratch.path("map.png")).unwrap(), png([9, 9, 9, 255]));
        assert_eq!(fs::read(theirs).unwrap(), b"Another's.");
    }
}

#[test]
fn no_name_in_memory_makes_a_save_write_outside_its_folder() {
    let kinds = format!("kinds: [{}],", sprite("x:idol", "../../C:/idol.png", 0));
    let files = [("d.ron", map(&kinds).into()), ("../../C:/idol.png", png([1, 2, 3, 255]))];
    let (dungeon, scratch) =
        (Dungeon::load_from(&AssetSource::memory(files), "d.ron"), Scratch::new());
    dungeon.unwrap().save(scratch.file("a/b/d.ron", "")).unwrap();
    assert!(scratch.path("a/b/C-/idol.png").is_file());
    drawn(&Dungeon::load(scratch.path("a/b/d.ron")).unwrap());
}

/// Its source is memory, so that even a fault here could contact nothing.
#[test]
fn art_on_a_network_share_is_a_problem_and_its_elements_and_paths_are_kept() {
    let names = [r"\\host\share\y.pack.ron", "//host/share/idol.png"];
    let fields = format!("packs: [{:?}], kinds: [{}],", names[0], sprite("x:idol", names[1], 0));
    let assets = AssetSource::memory([("levels/d.ron", map(&fields))]);
    let mut dungeon = Dungeon::load_from(&assets, "levels/d.ron").unwrap();
    dungeon.move_to("elsewhere/below");
    let (problems, text) = (Vec::from_iter(dungeon.catalog().problems()), dungeon.to_text());
    assert_eq!(problems.len(), 2);
    for (problem, name) in problems.into_iter().zip(names) {
        assert!(problem.to_string().starts_with(&format!("{name}: it is a network path")));
        assert!(text.contains(&format!("{name:?}")), "{text}");
    }
    assert!(text.contains("\"y:urn\""));
}

#[test]
fn a_catalog_with_one_pack_less_reads_no_other_again() {
    let scratch = Scratch::new();
    let mut dungeon = on_disk(&scratch);
    let (before, without) = (drawn(&dungeon), dungeon.catalog().sources().clone());
    let mut with = without.clone();
    with.packs.push("z.pack.ron".into());
    scratch.file("levels/z.pack.ron", pack("z", "idol.png", 0));
    let both = dungeon.catalog().with_sources(with);
    assert!(both.get("z:urn").is_some());
    drop(scratch);
    dungeon.set_catalog(both.with_sources(without));
    assert_eq!(drawn(&dungeon), before);
    assert!(dungeon.catalog().get("z:urn").is_none());
}

fn height(editor: &Editor, name: &str) -> Option<i32> {
    editor.dungeon().catalog().get(name).map(|entry| entry.kind().height())
}

#[test]
fn undo_and_redo_need_no_file() {
    let scratch = Scratch::new();
    let mut editor = Editor::new(on_disk(&scratch));
    let before = drawn(editor.dungeon());
    editor
        .run(Command::AddPack(scratch.file("art/z.pack.ron", pack("z", "../levels/map.png", 7))))
        .unwrap();
    editor.run(Command::RemovePack("../art/y.pack.ron".into())).unwrap();
    drop(scratch);
    for (position, heights) in
        [(1, [Some(20), Some(7)]), (0, [Some(20), None]), (2, [None, Some(7)])]
    {
        editor.run(Command::JumpTo(position)).unwrap();
        assert_eq!(["y:urn", "z:urn"].map(|name| height(&editor, name)), heights);
        assert_eq!(drawn(editor.dungeon()) == before, position < 2);
    }
}

#[test]
fn a_reload_outlasts_undo_and_picks_up_a_pack_that_changed_while_it_was_undone() {
    let scratch = Scratch::new();
    let mut editor = Editor::new(on_disk(&scratch));
    let write = |name, height| {
        scratch.file(&format!("art/{name}.pack.ron"), pack(name, "../pictures/urn.png", height))
    };
    let mut heights_after = |command: Option<Command>| {
        let reload =
            || Command::ReloadPacks(Catalog::load(editor.dungeon().catalog().sources().clone()));
        editor.run(command.unwrap_or_else(reload)).unwrap();
        ["y:urn", "z:urn"].map(|name| height(&editor, name))
    };
    assert_eq!(heights_after(Some(Command::AddPack(write("z", 1)))), [Some(20), Some(1)]);
    write("y", 21);
    assert_eq!(heights_after(None), [Some(21), Some(1)]);
    assert_eq!(heights_after(Some(Command::Undo)), [Some(21), None]);
    write("z", 2);
    assert_eq!(heights_after(Some(Command::Redo)), [Some(21), Some(1)]);
    assert_eq!(heights_after(None), [Some(21), Some(2)]);
}

#[test]
fn stairs_are_checked_against_levels_in_memory_and_lead_to_no_other_share() {
    let level = |file: &str, marker: &str| {
        format!(
            r#"(version: 1, rows: ["s"], legend: {{"s": (bottom: ["stone"], center: [(kind: "stairs-down",
            properties: (id: "top", leads_to: (file: "{file}", marker: "{marker}")))])}})"#
        )
    };
    let messages = |file, marker| {
        let assets =
            AssetSource::memory([("1.ron", level(file, marker)), ("2.ron", level("", ""))]);
        let findings = check(&Dungeon::load_from(&assets, "1.ron").unwrap());
        String::from_iter(findings.iter().map(|it| it.message()))
    };
    assert_eq!(messages("2.ron", "top"), "");
    assert!(messages("2.ron", "bottom").contains("bottom"));
    assert!(messages("3.ron", "top").contains("no file 3.ron"));
    assert!(messages("//studio/maps/2.ron", "top").contains("it is a network path"));
}
