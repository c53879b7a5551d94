use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::catalog::{Group, Look};
use crate::dungeon::Dungeon;
use crate::edit::Command;
use crate::grid::{Place, Zone};
use crate::sketch::at;

const PACK: &str = include_str!("../../../tests/samples/version-2-art.pack.ron");
const MAP: &str = include_str!("../../../tests/samples/version-2.ron");

fn yard() -> (TempDir, Editor) {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("version-2-art.pack.ron"), format!("// Mine.\n{PACK}")).unwrap();
    for name in ["yard.png", "more.png"] {
        image::RgbaImage::from_pixel(96, 48, [9; 4].into()).save(home.path().join(name)).unwrap();
    }
    let dungeon = Dungeon::from_text(MAP, home.path().join("yard.ron")).unwrap();
    assert_eq!(dungeon.catalog().problems().count(), 0);
    (home, Editor::new(dungeon))
}

fn run(editor: &mut Editor, edit: KindEdit) -> Result<(), Refusal> {
    editor.run(Command::Kinds(edit)).map(drop)
}

fn rename(kind: &str, name: &str) -> KindEdit {
    KindEdit::Rename { kind: kind.into(), name: name.into() }
}

fn reopened(home: &TempDir, editor: &Editor) -> Dungeon {
    Dungeon::from_text(&editor.dungeon().to_text(), home.path().join("yard.ron")).unwrap()
}

fn has_tile(dungeon: &Dungeon, x: i32) -> bool {
    let place = Place { cell: at(x, 0), zone: Zone::Bottom, index: 0 };
    dungeon.catalog().terrain_tile(dungeon.grid(), place).is_some()
}

#[test]
fn the_frozen_version_2_pack_and_dungeon_are_written_back_the_same() {
    let (home, editor) = yard();
    let pack = home.path().join("version-2-art.pack.ron");
    let pack = crate::catalog::Pack::read(editor.dungeon().catalog().assets(), &pack).unwrap();
    assert_eq!(pack.to_text(), format!("// Mine.\n{PACK}"));
    assert_eq!(editor.dungeon().to_text(), MAP);
}

#[test]
fn elements_routes_terrain_sets_and_sides_follow_a_new_name() {
    let (home, mut editor) = yard();
    for (kind, name) in [("yard:hen", "Red Hen"), ("yard:pool", "mere"), ("yard:planks", "deal")] {
        run(&mut editor, rename(kind, name)).unwrap();
    }
    let dungeon = reopened(&home, &editor);
    let (catalog, grid) = (dungeon.catalog(), dungeon.grid());
    assert!(catalog.get("yard:hen").is_none() && catalog.problems().count() == 0);
    assert_eq!(dungeon.routes()[0].mob.as_deref(), Some("yard:red-hen"));
    assert_eq!(grid.block(at(0, 0)).stack(Zone::Center)[0].kind().name(), "yard:red-hen");
    assert_eq!(grid.block(at(2, 0)).stack(Zone::Bottom)[0].kind().name(), "yard:mere");
    assert!(has_tile(&dungeon, 2));
    let lawn = catalog.get("yard:lawn").unwrap().definition().look.sprite().unwrap();
    assert_eq!(lawn.sides.as_deref(), Some("yard:deal"));
}

#[test]
fn a_deleted_kind_leaves_the_map_and_its_terrain_set_to_the_others() {
    let (home, mut editor) = yard();
    for kind in ["yard:lawn", "yard:hen"] {
        run(&mut editor, KindEdit::Delete(kind.into())).unwrap();
    }
    let dungeon = reopened(&home, &editor);
    assert_eq!(dungeon.grid().block(at(0, 0)).elements().count(), 0);
    assert!(has_tile(&dungeon, 2) && dungeon.catalog().get("yard:lawn").is_none());
    assert_eq!(dungeon.routes()[0].mob, None);
}

#[test]
fn what_would_spoil_the_map_is_refused() {
    let (_home, mut editor) = yard();
    let hen = editor.dungeon().catalog().get("yard:hen").unwrap().definition().clone();
    for (edit, refusal) in [
        (rename("yard:hen", "POOL"), Refusal::NameTaken("yard:pool".into())),
        (rename("yard:hen", " "), Refusal::NoName),
        (KindEdit::Delete("stone".into()), Refusal::BuiltIn),
        (KindEdit::Change(Definition { group: Group::Hanging, ..hen }.into()), Refusal::KindInUse),
    ] {
        assert_eq!(run(&mut editor, edit), Err(refusal));
    }
    assert_eq!(editor.history().position(), 0);
}

#[test]
fn a_set_that_is_written_to_its_pack_keeps_the_comments_and_a_broken_pack_is_left_alone() {
    let (home, mut editor) = yard();
    let pack = home.path().join("version-2-art.pack.ron");
    run(&mut editor, KindEdit::Duplicate("yard:hen".into())).unwrap();
    editor.run(Command::WritePack("yard".into())).unwrap();
    let text = fs::read_to_string(&pack).unwrap();
    assert!(text.starts_with("// Mine.\n") && text.contains("\"hen-2\""), "{text}");
    assert_eq!(editor.dungeon().catalog().sources().kinds, []);
    assert!(reopened(&home, &editor).catalog().get("yard:hen-2").is_some());

    run(&mut editor, KindEdit::Duplicate("yard:hen".into())).unwrap();
    fs::write(&pack, "(version: 2, kinds: [").unwrap();
    editor.run(Command::WritePack("yard".into())).unwrap();
    assert_eq!(fs::read_to_string(&pack).unwrap(), "(version: 2, kinds: [");
    assert!(reopened(&home, &editor).catalog().get("yard:hen-3").is_some());
}

#[test]
fn a_pack_from_which_a_name_would_go_is_copied_so_that_other_dungeons_and_undo_still_work() {
    let (home, mut editor) = yard();
    let before = editor.dungeon().clone();
    run(&mut editor, rename("yard:pool", "mere")).unwrap();
    let said = editor.run(Command::WritePack("yard".into())).unwrap().unwrap();
    assert_eq!(said.to_string(), "Wrote yard.pack.ron.");
    let dungeon = reopened(&home, &editor);
    assert_eq!(dungeon.catalog().sources().packs, ["yard.pack.ron"]);
    assert!(has_tile(&dungeon, 2) && dungeon.catalog().get("yard:pool").is_none());
    editor.run(Command::JumpTo(0)).unwrap();
    assert!(has_tile(&reopened(&home, &editor), 2) && *editor.dungeon() == before);
}

#[test]
fn undo_takes_a_kind_that_goes_out_of_the_hand() {
    let (_home, mut editor) = yard();
    run(&mut editor, KindEdit::Duplicate("yard:hen".into())).unwrap();
    editor.run(Command::ChooseKind("yard:hen-2".into())).unwrap();
    editor.run(Command::Undo).unwrap();
    assert_eq!(editor.options().kind, crate::edit::Options::default().kind);
}

proptest! {
    #![proptest_config(crate::random::seeded_cases(48))]

    #[test]
    fn any_edits_of_kinds_are_saved_whole_and_undone(steps in prop::collection::vec((0..3, 0..9usize, 0..6usize), 1..8)) {
        let (home, mut editor) = yard();
        let first = editor.dungeon().clone();
        for (what, nth, name) in steps {
            let kinds = editor.dungeon().catalog().added();
            let Some(kind) = kinds.get(nth % kinds.len().max(1)) else { break };
            let kind = kind.kind().name().to_owned();
            let edit = match what {
                0 => rename(&kind, ["hen", "lawn", "pool", "a", "b", "stone"][name]),
                1 => KindEdit::Duplicate(kind),
                _ => KindEdit::Delete(kind),
            };
            let result = run(&mut editor, edit);
            prop_assert!(matches!(result, Ok(()) | Err(Refusal::NameTaken(_))), "{result:?}");
            let dungeon = reopened(&home, &editor);
            prop_assert!(dungeon == *editor.dungeon());
            let catalog = dungeon.catalog();
            prop_assert_eq!(Vec::from_iter(catalog.problems().map(|it| it.to_string())), [""; 0]);
            for (_, element) in dungeon.grid().blocks().flat_map(|(_, block)| block.elements()) {
                let entry = catalog.get(element.kind().name());
                prop_assert!(entry.is_some_and(|it| catalog.drawn_as(it).definition().look != Look::Terrain));
            }
        }
        editor.run(Command::JumpTo(0)).unwrap();
        prop_assert!(*editor.dungeon() == first);
    }
}
