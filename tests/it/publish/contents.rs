//! A bundle holds what its game uses, and nothing else.

use image::ImageFormat;
use undercroft::publish::Bundle;

use super::*;
use crate::places::{Scratch, sample};

const ROUTE: &str = r#"routes: [(name: "way", waypoints: [(0, 1), (2, 1)])]"#;

/// Writes a pack of these kinds, each a name and its other fields, with a picture named after each.
fn pack(folder: &Scratch, kinds: &[(&str, &str)], rest: &str) {
    let kinds = kinds.iter().map(|(name, fields)| {
        folder.file(&format!("art/{name}.png"), picture(ImageFormat::Png));
        let sides = if *name == "lawn" { r#"sides: "soil""# } else { "" };
        format!(
            r#"(name: "{name}", {fields}, look: Sprite((image: "{name}.png", shape: Upright,
            frames: [(x: 0, y: 0, width: 8, height: 8)], {sides}))),"#
        )
    });
    let kinds = String::from_iter(kinds);
    folder
        .file("art/my.pack.ron", format!(r#"(version: 2, name: "my", kinds: [{kinds}], {rest})"#));
}

fn pictures_in(bundle: &Bundle) -> String {
    let names = files_of(bundle).into_keys();
    let stems = names.filter_map(|it| Some(it.strip_prefix("art/")?.split('.').next()?.to_owned()));
    Vec::from_iter(stems).join(" ")
}

fn holds(bundle: &Bundle, words: &str) -> bool {
    let files = files_of(bundle).into_iter();
    files
        .flat_map(|(name, content)| [name, String::from_utf8_lossy(&content).into_owned()])
        .any(|text| text.contains(words))
}

#[test]
fn each_game_gets_the_art_that_can_appear_in_it() {
    let folder = Scratch::new();
    let figure = |of: &str| format!(r#"group: Figure, traits: [Figure], stands_in_for: "{of}""#);
    let (knight, goblin, orc, ogre) =
        (figure("knight"), figure("goblin"), figure("orc"), figure("ogre"));
    let kinds = [
        ("urn", "group: Prop"),
        ("unused", "group: Prop"),
        ("lawn", "group: Prop"),
        ("soil", "group: Floor"),
        ("hero", &knight),
        ("sage", &figure("wizard")),
        ("imp", &goblin),
        ("brute", &orc),
        ("giant", &ogre),
        ("face", "group: Figure"),
        ("ghost", "group: Figure"),
        ("slug", "group: Figure"),
        ("boss", "group: Figure"),
        ("turret", "group: Tower"),
        ("amulet", "group: Prop, traits: [Key]"),
        ("crown", "group: Prop, traits: [Key]"),
        ("box", r#"group: Prop, traits: [Container], stands_in_for: "chest""#),
    ];
    let mob =
        |name| format!(r#"(name: "{name}", look: "my:{name}", health: 9, speed: 900, reward: 1)"#);
    let tower = r#"(name: "turret", missile: Arrow, speed: 9000,
        levels: [(look: "my:turret", cost: 5, range: 2000, reload: 500, damage: 3)])"#;
    pack(&folder, &kinds, &format!("mobs: [{}, {}], towers: [{tower}]", mob("slug"), mob("boss")));
    let spawner = |mob| {
        format!(r#"(kind: "spawner", properties: (custom: {{"mob": "{mob}", "at_start": true}}))"#)
    };
    let talk = r#"rules: [(when: Started, then: [Give("my:amulet"), Talk("a")])],
        dialogues: [(name: "a", portrait: "my:face", lines: [(text: "Boo.")])]"#;
    let waves = r#"defense: (waves: [(groups: [(kind: "slug", count: 1)])])"#;
    for (things, rest, art) in [
        (vec![r#""my:urn""#, r#""MY:Lawn""#], String::new(), "hero lawn soil urn"),
        (vec![&spawner("my:ghost")], talk.to_owned(), "amulet face ghost hero"),
        (vec![r#""trapped-chest""#], String::new(), "box hero"),
        (vec![&spawner("ogre")], format!("mode: Defense, {ROUTE}, {waves}"), "giant slug turret"),
        (vec![r#""orc""#, r#""stairs-up""#], "mode: Quest".to_owned(), "brute imp sage"),
    ] {
        let text = level(&things, &format!(r#"packs: ["art\\my.pack.ron"], {rest}"#));
        let (bundle, _) = bundled(&folder.file("a.ron", &text));
        assert_eq!(pictures_in(&bundle), art, "{text}");
        assert!(!holds(&bundle, "unused") && !holds(&bundle, "crown"), "{text}");
        assert_eq!(first_level(&bundle).catalog().problems().count(), 0);
    }
}

#[test]
fn a_picture_keeps_only_its_used_frames_and_none_of_its_metadata() {
    let folder = Scratch::new();
    let mut jpeg = picture(ImageFormat::Jpeg);
    jpeg.splice(2..2, *b"\xff\xfe\x00\x08SECRET");
    folder.file("photo.jpg", [&jpeg[..], b"SECRET"].concat());
    folder.file("sheet.png", [&picture(ImageFormat::Png)[..], b"SECRET"].concat());
    let kind = |name: &str, width| {
        format!(
            r#"(name: "my:{width}", group: Prop, look: Sprite((image: "{name}", shape: Upright,
            frames: [(x: 0, y: 0, width: {width}, height: 8)])))"#
        )
    };
    let kinds = format!("kinds: [{}, {}]", kind("sheet.png", 8), kind("photo.jpg", 16));
    let (bundle, _) = bundled(&folder.file("a.ron", level(&[r#""my:8""#, r#""my:16""#], &kinds)));
    assert!(!holds(&bundle, "SECRET"));
    let files = files_of(&bundle);
    let decoded = |bytes| image::load_from_memory(bytes).unwrap().into_rgba8();
    let sheet = decoded(&files["art/sheet.picture"]);
    assert_eq!([sheet[(7, 7)].0, sheet[(8, 0)].0], [[200, 0, 0, 255], [0; 4]]);
    assert_eq!(image::guess_format(&files["art/photo.picture"]).unwrap(), ImageFormat::Jpeg);
    assert!(decoded(&files["art/photo.picture"]) == decoded(&jpeg));
}

#[test]
fn what_only_the_designer_sees_stays_behind() {
    let folder = Scratch::new();
    folder.file("SECRET-plan.png", picture(ImageFormat::Png));
    folder.file("SECRET.txt", "SECRET");
    let private = r#"// SECRET comment
        notes: [(cell: (0, 0), text: "A note")], tracing: (image: "SECRET-plan.png", area: ((0, 0), (1, 1))),
        fields: [(name: "SECRET", type: File, about: "SECRET")], custom: {"SECRET": "/home/SECRET"},
        classes: [(name: "SECRET", fields: [(name: "SECRET", type: Text)])],
        layers: [(id: 1, name: "SECRET", holds: Objects(), properties: {"SECRET": 1})],
        objects: [(layer: 1, name: "SECRET", shape: Point, at: (0.5, 0.5))],
        quest: (opening: "SECRET"),"#;
    let urn = r#"(kind: "barrel", properties: (custom: {"todo": "SECRET"}))"#;
    for (game, shows_notes) in [(String::new(), true), (format!("mode: Defense, {ROUTE}"), false)] {
        let text = level(&[urn], &format!("{private} {game}"));
        let text = text.replace("legend: {", r#"legend: {"z": (center: ["SECRET:idea"]),"#);
        let (bundle, _) = bundled(&folder.file("a.ron", text));
        assert!(!holds(&bundle, "SECRET"), "{}", first_level(&bundle).to_text());
        assert_eq!(holds(&bundle, "A note"), shows_notes);
        assert_eq!(files_of(&bundle).len(), 2);
    }
}

#[test]
fn a_tiled_map_brings_no_markup_and_no_path() {
    let (bundle, _) = bundled(&sample("tiled/everything/map.tmx"));
    assert!(pictures_in(&bundle).contains("iso"));
    for words in ["<map", "<object", ".tsx", ".tx\"", "samples"] {
        assert!(!holds(&bundle, words), "{words}");
    }
}

#[test]
fn files_from_outside_are_brought_in_under_plain_names_and_are_named_in_a_warning() {
    let folder = Scratch::new();
    let [ours, theirs] =
        ["game/urn.png", "SECRET/Urn.png"].map(|name| folder.file(name, picture(ImageFormat::Png)));
    let kinds = [ours, theirs].into_iter().zip(["a", "b"]).map(|(path, name)| {
        format!(
            r#"(name: "my:{name}", group: Prop, look: Sprite((image: {path:?}, shape: Upright,
            frames: [(x: 0, y: 0, width: 8, height: 8)]))),"#
        )
    });
    folder.file("SECRET/A.ron", level(&[&stairs_to("../game/a.ron")], r#"name: "Below""#));
    let things = [r#""my:a""#, r#""my:b""#, &stairs_to(r"..\SECRET\A.ron")];
    let text = level(&things, &format!("kinds: [{}]", String::from_iter(kinds)));
    let (bundle, warnings) = bundled(&folder.file("game/a.ron", text));
    let names = Vec::from_iter(files_of(&bundle).into_keys());
    assert_eq!(
        names,
        ["A-2.ron", "a.ron", "art/Urn-2.picture", "art/urn.picture", "bundle.manifest"]
    );
    assert!(!holds(&bundle, "SECRET") && !holds(&bundle, folder.path("").to_str().unwrap()));
    assert!(first_level(&bundle).to_text().contains(r#"file: "A-2.ron""#));
    assert!(warnings.contains("Urn.png") && warnings.contains("A.ron"), "{warnings}");
    assert!(!warnings.contains("urn.png"), "{warnings}");
}

#[test]
fn what_a_game_needs_and_lacks_is_an_error_and_what_it_does_not_need_is_not() {
    let folder = Scratch::new();
    let props = ["urn", "lost", "key"].map(|name| (name, "group: Prop"));
    pack(&folder, &[&props[..], &[("roof", "group: Roof")]].concat(), "");
    std::fs::remove_file(folder.path("art/lost.png")).unwrap();
    folder.file("art/key.png", "-----BEGIN PRIVATE KEY-----");
    let with_pack = |kind| level(&[kind], r#"packs: ["art/my.pack.ron"]"#);
    assert_eq!(bundled(&folder.file("a.ron", with_pack(r#""my:urn""#))).1, "");
    for (text, cause) in [
        (with_pack(r#""my:lost""#), "lost.png: cannot read it"),
        (with_pack(r#""my:key""#), "key.png: it is not a whole PNG"),
        (with_pack(r#""my:roof""#), r#"my.pack.ron: the kind "my:roof" needs"#),
        (level(&[], r#"packs: ["gone.pack.ron"]"#), "gone.pack.ron: cannot read it"),
        (level(&[&stairs_to("gone.ron")], ""), "gone.ron: cannot read it"),
        (level(&[], r#"first_level: "gone.ron""#), "gone.ron: cannot read it"),
        (level(&[], "mode: Defense"), "it can't be played: tower defense needs a route"),
    ] {
        let refusal = refusal(&folder.file("a.ron", text));
        assert!(refusal.contains("a.ron: ") && refusal.contains(cause), "{refusal}");
    }
    let campaign = folder.file("c.campaign.ron", r#"(version: 1, quests: ["gone.ron"])"#);
    assert!(refusal(&campaign).contains("c.campaign.ron: it needs the quest"));
    folder.file("c.campaign.ron", "(version: 1, quests: [])");
    assert!(refusal(&campaign).contains("no quest"));
}

#[test]
fn a_lint_s_error_is_a_warning() {
    let text = level(&[], r#"rules: [(when: Started, then: [Open("nothing")])]"#);
    let (_, warnings) = bundled(&Scratch::new().file("a.ron", text));
    assert!(warnings.contains("a.ron: ") && warnings.contains("nothing"), "{warnings}");
}
