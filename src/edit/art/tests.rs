use std::fs;

use image::{Rgba, RgbaImage};
use tempfile::TempDir;

use super::*;
use crate::catalog::{Group, Shape, Sources};
use crate::grid::Trait;

type Paint = fn(u32, u32) -> Option<[u8; 3]>;

fn imported(folder: &TempDir, name: &str, [width, height]: [u32; 2], paint: Paint) -> Import {
    let pixel =
        |x, y| Rgba(paint(x, y).map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]));
    let path = folder.path().join(name);
    RgbaImage::from_fn(width, height, pixel).save(&path).unwrap();
    Import::read(&path).unwrap()
}

/// 64×32 diamonds, of which the second in the second row is missing.
fn diamonds(x: u32, y: u32) -> Option<[u8; 3]> {
    let inside = (2 * (x % 64) + 1).abs_diff(64) + 2 * (2 * (y % 32) + 1).abs_diff(32) <= 66;
    (inside && (x / 64, y / 32) != (1, 1)).then_some([90, 140, 60])
}

/// A crown on a thin trunk, in 48×64 frames.
fn trees(x: u32, y: u32) -> Option<[u8; 3]> {
    let (aside, y) = ((2 * (x % 48) + 1).abs_diff(48), y % 64);
    ((4..30).contains(&y) && aside < 40 || (4..60).contains(&y) && aside < 4)
        .then_some([20, 90, 30])
}

fn textures(x: u32, y: u32) -> Option<[u8; 3]> {
    Some([(x / 32 * 60 + x * y % 7) as u8, (y / 32 * 90) as u8, 50])
}

fn bricks(x: u32, y: u32) -> Option<[u8; 3]> {
    let is_mortar = y.is_multiple_of(16) || (x + y / 16 * 16).is_multiple_of(32);
    Some(if is_mortar { [40; 3] } else { [160, 70, 50] })
}

fn catalog_with(pack: &Path) -> Catalog {
    let packs = vec![pack.to_str().unwrap().to_owned()];
    Catalog::load(Sources { packs, ..Sources::default() })
}

#[test]
fn common_sheets_need_no_setting() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(_, _, Paint, _); 7] = [
        ("a.png", [256, 64], diamonds, ([64, 32], 7, Group::Floor, Shape::Floor)),
        ("a.png", [64, 32], diamonds, ([64, 32], 1, Group::Floor, Shape::Floor)),
        ("a.png", [48, 64], trees, ([48, 64], 1, Group::Prop, Shape::Upright)),
        ("Trees_01.png", [144, 128], trees, ([48, 64], 6, Group::Nature, Shape::Upright)),
        ("a.png", [128, 64], textures, ([32, 32], 8, Group::Floor, Shape::Texture)),
        ("a.png", [64, 64], bricks, ([64, 64], 1, Group::Floor, Shape::Texture)),
        ("red wall.png", [32, 48], bricks, ([32, 48], 1, Group::Wall, Shape::Texture)),
    ];
    for (name, size, paint, meant) in cases {
        let import = imported(&folder, name, size, paint);
        let (ImportSettings { group, shape, .. }, kinds) =
            (import.settings(), import.kinds("").unwrap());
        assert_eq!((import.slicing().size, kinds.len(), *group, *shape), meant, "{name} {size:?}");
    }
}

#[test]
fn the_anchor_is_the_middle_of_a_tile_and_the_foot_of_a_tree() {
    let folder = tempfile::tempdir().unwrap();
    let anchor = |size, paint| imported(&folder, "a.png", size, paint).settings.anchor;
    assert_eq!((anchor([128, 32], diamonds), anchor([48, 64], trees)), ([32, 16], [24, 56]));
}

#[test]
fn a_diamond_with_blunt_tips_is_not_scaled() {
    let folder = tempfile::tempdir().unwrap();
    let blunt: Paint = |x, y| diamonds(x, y).filter(|_| (1..63).contains(&x));
    let settings = imported(&folder, "a.png", [64, 32], blunt).settings;
    assert_eq!((settings.cell_pixels, settings.anchor), (64, [32, 16]));
}

#[test]
fn frames_make_kinds_by_facings_or_say_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut import = imported(&folder, "Old Oak.png", [144, 128], trees);
    import.set_settings(ImportSettings { facings: 4, ..import.settings().clone() });
    let refusal = import.kinds("").unwrap_err();
    assert_eq!(refusal.to_string(), "Each kind takes 4 frames, and there are 6.");
    import.choose_frames(|frame, _| frame.x > 0);
    assert_eq!(import.kinds("").unwrap()[0].name, "old-oak");
    import.slice(Slicing { size: [0, 9999], margin: u32::MAX, spacing: u32::MAX });
    assert!(import.kinds("").unwrap_err().to_string().starts_with("No frame"));
}

#[test]
fn a_pack_is_extended_and_no_other_picture_or_kind_is_overwritten() {
    let (first, second) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let pack = first.path().join("art/My Art.pack.ron");
    let tile = imported(&first, "a.png", [64, 32], diamonds);
    let tree = imported(&second, "a.png", [48, 64], trees);
    let install =
        |import: &Import, clash| import.install(&pack, clash, &Catalog::built_in()).unwrap();
    assert_eq!(install(&tile, Clash::KeepBoth), ["my-art:a"]);
    assert!(tree.clashes_with(&pack));
    assert_eq!(install(&tree, Clash::KeepBoth), ["my-art:a-2"]);
    assert_eq!(fs::read(pack.with_file_name("a.png")).unwrap(), *tile.sheet.bytes);
    let catalog = catalog_with(&pack);
    assert_eq!(catalog.problems().count(), 0);
    assert!(catalog.kind("my-art:a").has(Trait::Ground));
    assert!(catalog.kind("my-art:a-2").has(Trait::BlocksWalking));

    assert_eq!(install(&tree, Clash::Replace), ["my-art:a"]);
    assert!(catalog_with(&pack).kind("my-art:a").has(Trait::BlocksWalking));
    assert_eq!(pack.parent().unwrap().read_dir().unwrap().count(), 3);
}

#[test]
fn a_pack_that_would_lose_something_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let import = imported(&folder, "a.png", [64, 32], diamonds);
    let pack = dunce::canonicalize(folder.path()).unwrap().join("art/my-art.pack.ron");
    fs::create_dir(pack.parent().unwrap()).unwrap();
    for text in ["(version: 1, name: \"a\", kinds: [", "(version: 2)"] {
        fs::write(&pack, text).unwrap();
        let error = import.install(&pack, Clash::Replace, &Catalog::built_in()).unwrap_err();
        assert_eq!((error.path(), fs::read_to_string(&pack).unwrap().as_str()), (&*pack, text));
        let dungeon = crate::dungeon::Dungeon::new(crate::sketch::sketch(&["   ", " . ", "   "]));
        let usual = usual_pack(&dungeon, Some(&folder.path().join("a.ron")), Path::new("drafts"));
        assert_eq!(usual, pack.with_file_name("my-art-2.pack.ron"));
    }
}

#[test]
fn a_pack_keeps_its_comments_when_kinds_are_added() {
    let folder = tempfile::tempdir().unwrap();
    let import = imported(&folder, "a.png", [64, 32], diamonds);
    let (pack, slate) = (folder.path().join("a.pack.ron"), "(name: \"slate\", group: Floor");
    let kinds = format!("[\n// For the yard.\n{slate}, look: Surface(\"stone\"))]");
    fs::write(&pack, format!("// Mine.\n(version: 1, name: \"a\", kinds: {kinds})")).unwrap();
    import.install(&pack, Clash::KeepBoth, &Catalog::built_in()).unwrap();
    let text = fs::read_to_string(&pack).unwrap();
    assert!(text.starts_with("// Mine.\n("), "{text}");
    assert!(text.contains(&format!("// For the yard.\n        {slate}")), "{text}");
    assert!(catalog_with(&pack).get("a:a").is_some());
}
