//! A dungeon that is saved in another folder is whole there.

use super::*;

/// `old/d.ron`, with a tracing picture, a pack, and a kind of its own.
fn with_art() -> Scratch {
    let scratch = Scratch::new();
    let kinds = format!("kinds: [{}],", sprite("x:idol", "idol.png"));
    let fields = format!(r#"{TRACING} packs: ["art/y.pack.ron"], {kinds}"#);
    scratch.file("old/d.ron", map(&fields, r#""y:urn""#));
    scratch.file("old/art/y.pack.ron", pack("urn.png"));
    scratch.file("old/art/unused.png", png(CYAN));
    for picture in ["old/map.png", "old/idol.png", "old/art/urn.png"] {
        scratch.file(picture, png(PINK));
    }
    scratch
}

#[test]
fn the_art_of_the_old_folder_goes_along() {
    for folder in ["new", "old/below", "."] {
        let scratch = with_art();
        (0..2).for_each(|_| {
            assert_eq!(scratch.convert("old/d.ron", &format!("{folder}/e.ron")).err, "")
        });
        let mut saved = contents(&scratch.path(folder));
        saved.retain(|name, _| !name.starts_with("old/"));
        let meant = ["art/urn.png", "art/y.pack.ron", "e.ron", "idol.png", "map.png"];
        assert_eq!(Vec::from_iter(saved.keys()), meant);
        assert_eq!(saved["art/y.pack.ron"], pack("urn.png").as_bytes());

        let alone = Scratch::new();
        saved.iter().for_each(|(name, content)| _ = alone.file(name, content));
        drop(scratch);
        assert!(assert_whole(&alone.path("e.ron")).catalog().get("y:urn").is_some());
    }
}

#[test]
fn another_s_picture_of_the_same_name_is_neither_adopted_nor_replaced() {
    let scratch = with_art();
    for theirs in ["map.png", "idol.png", "art/urn.png"] {
        scratch.file(&format!("new/{theirs}"), png(CYAN));
    }
    scratch.file("new/art/y.pack.ron", pack("urn.png"));
    let before = contents(&scratch.path("new"));
    for output in ["new/d.ron", "new/d.tmx", "new/d.json"] {
        assert!(scratch.convert("old/d.ron", output).err.contains("used map-2.png"));
        assert!(text(&scratch.path(output)).contains("map-2.png"), "{output}");
    }
    fs::remove_dir_all(scratch.path("old")).unwrap();

    let after = contents(&scratch.path("new"));
    assert!(before.iter().all(|(name, content)| after[name] == *content));
    for own in ["map-2.png", "idol-2.png", "art/urn-2.png"] {
        assert_eq!(after[own], png(PINK));
    }
    let saved = assert_whole(&scratch.path("new/d.ron")).to_text();
    assert!(saved.contains("\"idol-2.png\"") && saved.contains("\"art/y-2.pack.ron\""), "{saved}");
    let pack = text(&scratch.path("new/art/y-2.pack.ron"));
    assert!(pack.starts_with("// My pack.") && pack.contains("\"urn-2.png\""), "{pack}");
}

#[test]
fn a_missing_picture_is_not_swapped_for_another_s() {
    let scratch = with_art();
    for name in ["map.png", "idol.png"] {
        fs::remove_file(scratch.path("old").join(name)).unwrap();
        scratch.file(&format!("new/{name}"), png(CYAN));
    }
    scratch.convert("old/d.ron", "new/d.ron");
    let saved = text(&scratch.path("new/d.ron"));
    assert!(saved.contains("\"map-2.png\"") && saved.contains("\"../old/idol.png\""), "{saved}");
}

#[test]
fn art_from_elsewhere_stays_there_and_a_copied_pack_still_finds_it() {
    let scratch = with_art();
    scratch.file("common/urn.png", png(CYAN));
    scratch.file("old/art/y.pack.ron", pack("../../common/urn.png"));
    let said = scratch.convert("old/d.ron", "far/away/d.ron").err;
    assert!(said.contains("still needs") && said.contains("urn.png"), "{said}");
    fs::remove_dir_all(scratch.path("old")).unwrap();
    assert_whole(&scratch.path("far/away/d.ron"));
    assert!(!names(&scratch.path("far")).concat().contains("urn"));
}

#[test]
fn a_tiled_map_s_tileset_goes_along_with_all_that_it_holds() {
    let scratch = Scratch::new();
    let tileset = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
        <image source="../pictures/t.png" width="16" height="16"/><wangsets/></tileset>"#;
    scratch.file("old/sets/t.tsx", tileset);
    scratch.file("old/pictures/t.png", png(PINK));
    scratch.file("new/pictures/t.png", png(CYAN));
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="sets/t.tsx"/>
        <layer name="g" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    scratch.file("old/m.tmx", map);
    scratch.convert("old/m.tmx", "new/m.ron");
    fs::remove_dir_all(scratch.path("old")).unwrap();
    assert_eq!(text(&scratch.path("new/sets/t.tsx")), tileset.replace("t.png", "t-2.png"));
    scratch.convert("new/m.ron", "new/m.tmx");
    assert_eq!(scratch.convert("new/m.tmx", "new/m.png").err, "");
    assert!(has_pink(&scratch.path("new/m.png")));
}

#[test]
fn a_save_says_which_other_levels_stay_behind() {
    let scratch = Scratch::new();
    let stairs = r#"(kind: "stairs-down", properties: (leads_to: (file: "below.ron")))"#;
    scratch.file("old/d.ron", map("", stairs));
    scratch.file("old/below.ron", map("", ""));
    let said = scratch.convert("old/d.ron", "new/d.ron").err;
    assert!(said.contains("did not copy") && said.contains("below.ron"), "{said}");
}

#[test]
fn paths_with_backslashes_are_found_on_every_system() {
    let scratch = Scratch::new();
    let stairs = r#"(kind: "stairs-down", properties: (leads_to: (file: "deep\\b.ron")))"#;
    let file = scratch.file("old/d.ron", map(r#"packs: ["art\\y.pack.ron"],"#, stairs));
    scratch.file("old/art/y.pack.ron", pack(r"..\pictures\urn.png"));
    scratch.file("old/pictures/urn.png", png(PINK));
    scratch.file("old/deep/b.ron", map("", ""));
    assert!(assert_whole(&file).catalog().get("y:urn").is_some());
    assert!(!run("check", &[&file], "").out.contains("stairs-to-nowhere"));
    scratch.convert("old/d.ron", "new/d.ron");
    fs::remove_dir_all(scratch.path("old")).unwrap();
    assert_whole(&scratch.path("new/d.ron"));
}
