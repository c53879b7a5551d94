use std::fs;

use image::RgbaImage;

use super::*;
use crate::dungeon::Dungeon;
use crate::grid::{Trait, Zone};

const PACK: &str = include_str!("../../tests/samples/version-1-art.pack.ron");

/// The catalog of a pack with this text, beside a 96×48 picture or one with these bytes.
fn load(text: &str, picture: Option<&[u8]>) -> (tempfile::TempDir, Catalog) {
    let root = tempfile::tempdir().unwrap();
    let (folder, packs) = (root.path().to_owned(), vec!["yard.pack.ron".to_owned()]);
    fs::write(folder.join(&packs[0]), text).unwrap();
    match picture {
        Some(bytes) => fs::write(folder.join("yard.png"), bytes).unwrap(),
        None => RgbaImage::new(96, 48).save(folder.join("yard.png")).unwrap(),
    }
    (root, Catalog::load(Sources { folder, packs, ..Sources::default() }))
}

#[track_caller]
fn assert_one_problem(catalog: &Catalog, words: [&str; 2]) {
    let problems: Vec<String> = catalog.problems().map(FileError::to_string).collect();
    let has_words = |problem: &String| words.iter().all(|word| problem.contains(word));
    assert!(matches!(&problems[..], [only] if has_words(only)), "{words:?}: {problems:?}");
}

#[test]
fn a_version_1_pack_loads_however_it_was_saved_and_is_written_back_the_same() {
    for text in [PACK.to_owned(), format!("\u{feff}\r\n{}", PACK.replace('\n', "\r\n"))] {
        let (root, catalog) = load(&text, None);
        assert_eq!(catalog.problems().count(), 0);
        let cart = catalog.get("Yard:Cart").unwrap();
        let Look::Sprite(sprite) = &cart.definition().look else { panic!("{cart:?}") };
        assert_eq!((sprite.frames.len(), sprite.anchor, sprite.cell_pixels), (2, [16, 40], 32));
        assert!(cart.pictures().len() == 1 && cart.kind().has(Trait::BlocksWalking));

        let path = root.path().join("yard.pack.ron");
        std::fs::write(&path, Pack::read(catalog.assets(), &path).unwrap().to_text()).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), PACK.replace("version: 1", "version: 2"));
    }
}

#[test]
fn a_broken_pack_is_named_with_its_cause() {
    for (from, to, cause) in [
        ("version: 1", "version: 3", "needs a newer undercroft"),
        ("height: 20", "hieght: 20", "line 6, column"),
        ("\n    ],\n)", "", "cut off"),
        ("across: 2", "across: 9", "\"yard:cart\" must cover 1 to 4 cells"),
        ("cell_pixels: 32", "cell_pixels: 0", "needs cell_pixels from 8"),
        ("x: 64, y: 0, width: 32", "x: 64, y: 0, width: 600", "frames of 1 to 512 pixels"),
        ("[(x: 0, y: 0, width: 32, height: 32)]", "[]", "has 0 frames"),
        (PACK, " ", "it is empty"),
    ] {
        assert_one_problem(&load(&PACK.replace(from, to), None).1, ["yard.pack.ron", cause]);
    }
}

#[test]
fn a_broken_picture_is_named_once_and_its_kinds_keep_their_traits() {
    let png = |width, height| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        RgbaImage::new(width, height).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        bytes.into_inner()
    };
    for (bytes, cause) in [
        (&b"GIF89a"[..], "not a whole PNG"),
        (&png(96, 48)[..60], "not a whole PNG"),
        (&png(17000, 1), "limit of 16384 pixels"),
        (&png(64, 48), "too small for the 32×48 frame at (64, 0)"),
    ] {
        let (_root, catalog) = load(PACK, Some(bytes));
        assert_one_problem(&catalog, ["yard.png", cause]);
        let cart = catalog.get("yard:cart").unwrap();
        assert!(cart.pictures().is_empty() && cart.kind().has(Trait::BlocksWalking));
    }
}

#[test]
fn the_elements_of_a_broken_pack_are_kept_and_saved_unchanged() {
    let (root, catalog) = load(PACK, None);
    let (path, mut grid) =
        (root.path().join("a.ron"), crate::sketch::sketch(&["     ", " . . ", "     "]));
    grid.place((0, 0).into(), Zone::Center, catalog.kind("yard:cart"));
    let mut dungeon = Dungeon::new(grid);
    dungeon.set_catalog(catalog);
    dungeon.save(&path).unwrap();
    fs::remove_file(root.path().join("yard.pack.ron")).unwrap();
    let without = Dungeon::load(&path).unwrap();
    assert_one_problem(without.catalog(), ["yard.pack.ron", "cannot read it"]);
    assert_eq!(without.to_text(), fs::read_to_string(path).unwrap());
    assert!(without.to_text().contains("yard:cart"));
}

#[test]
fn custom_traits_are_kept_and_reach_the_blocks_and_a_mistyped_trait_is_refused() {
    let own = r#"[BlocksWalking, Custom("wheeled"), Custom("Flammable")]"#;
    let (root, catalog) = load(&PACK.replace("[BlocksWalking]", own), None);
    assert_eq!(catalog.problems().count(), 0);
    let traits = catalog.kind("yard:cart").traits();
    assert_eq!(Vec::from_iter(traits.custom()), ["flammable", "wheeled"]);
    assert!(traits.has(Trait::BlocksWalking) && traits.has_custom("WHEELED"));
    let text = Pack::read(catalog.assets(), &root.path().join("yard.pack.ron")).unwrap().to_text();
    assert_eq!(load(&text, None).1.kind("yard:cart").traits(), traits);
    let json = serde_json::to_string(&traits).unwrap();
    assert_eq!(serde_json::from_str::<Traits>(&json).unwrap(), traits);

    let icy = Kind::new("a:ice", Traits::NONE.with_custom("icy"), 0, Footprint::ONE, None);
    let block = GridBlock::default().with(Zone::Center, catalog.kind("yard:cart"));
    let block = block.with(Zone::Center, icy);
    assert_eq!(block.traits(Zone::Center), traits.with_custom("icy"));
    assert!(!block.traits(Zone::Top).has_custom("icy"));

    let many = Vec::from_iter((0..17).map(|number| format!("Custom(\"t{number}\")"))).join(",");
    for (list, cause) in [
        ("BlocksWalkin", "`BlocksWalkin`"),
        ("icy", "Custom(\"name\")"),
        ("Custom(\" \")", "needs a name"),
        (&many, "limit of 16 custom"),
    ] {
        let text = PACK.replace("[BlocksWalking]", &format!("[{list}]"));
        assert_one_problem(&load(&text, None).1, ["line 6", cause]);
    }
}

#[test]
fn a_typo_in_a_kind_s_name_is_an_error_that_suggests_the_nearest() {
    let (_root, catalog) = load(&PACK.replace("\"cart\"", "\"wagon\""), None);
    assert_eq!(catalog.try_kind("Yard:Wagon"), Ok(catalog.kind("yard:wagon")));
    let suggestion = |name: &str| catalog.try_kind(name).unwrap_err().suggestion;
    for (typo, meant) in
        [("gobiln", "goblin"), ("Brick wall", "brick-wall"), ("wagon", "yard:wagon")]
    {
        assert_eq!(suggestion(typo).as_deref(), Some(meant));
    }
    assert_eq!(["", "spaceship", &"x".repeat(1 << 20)].map(suggestion), [None, None, None]);
}

#[test]
fn models_are_not_parsed_until_they_are_asked_for() {
    let catalog = Catalog(Arc::new(Contents::built_in()));
    let mut dungeon = crate::dungeon::shipped()[0].dungeon();
    dungeon.set_catalog(catalog.clone());
    crate::check::check(&dungeon);
    assert!(dungeon.to_text().contains("torch") && catalog.0.art.get().is_none());
    assert!(catalog.art().model("torch").is_some() && catalog.0.art.get().is_some());
}

#[test]
fn a_walking_cost_is_kept_and_one_past_the_limit_is_refused() {
    let costing = |cost| PACK.replace("height: 20", &format!("walking_cost: {cost}, height: 20"));
    let (root, catalog) = load(&costing(255), None);
    let kinds = Vec::from_iter(catalog.added().iter().map(|it| it.kind().walking_cost()));
    assert_eq!((catalog.kind("yard:cart").walking_cost(), kinds.iter().min()), (255, Some(&1)));
    let text = Pack::read(catalog.assets(), &root.path().join("yard.pack.ron")).unwrap().to_text();
    assert_eq!(text, costing(255).replace("version: 1", "version: 2"));
    for cost in [0, 256] {
        let cause = "\"yard:cart\" needs a walking_cost from 1 to 255";
        assert_one_problem(&load(&costing(cost), None).1, ["yard.pack.ron", cause]);
    }
}
