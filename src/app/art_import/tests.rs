use egui::{Ui, vec2};
use egui_kittest::kittest::Queryable;
use image::{Rgba, RgbaImage};
use tempfile::TempDir;

use super::*;
use crate::app::settings::Folders;
use crate::app::test_window::{TestWindow, WithDocument, builder};
use crate::catalog::{Entry, Group, Look};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Trait, Zone};

type Window = TestWindow<WithDocument<ArtImport>>;

/// The dialog, on a dungeon that was never saved, with four 32×48 frames of which one is empty.
fn dialog() -> (TempDir, Window) {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("My Art")).unwrap();
    let path = root.path().join("My Art/Urns.png");
    let is_solid = |x: u32, y: u32| x < 96 && (6..26).contains(&(x % 32)) && (8..44).contains(&y);
    let pixel = |x, y| Rgba([200, 90, 40, if is_solid(x, y) { 255 } else { 0 }]);
    RgbaImage::from_fn(128, 48, pixel).save(&path).unwrap();
    let mut screen = WithDocument::new(root.path(), |_| ArtImport::default());
    screen.part.enqueue(vec![path]);
    let frame = |ui: &mut Ui, WithDocument { part, document, services }: &mut WithDocument<_>| {
        services.egui = ui.ctx().clone();
        ArtImport::show(part, document, services);
        services.notices.show(ui.ctx());
    };
    let harness = builder().with_max_steps(10).build_ui_state(frame, screen);
    (root, Window::driving(harness, |it| _ = it.run()))
}

/// Clicks this pixel of the picture, which is shown at three times its size.
fn click_pixel(window: &mut Window, x: f32, y: f32) {
    let at = window.get_by_label("Sheet").rect().center() + vec2(x - 64.0, y - 24.0) * 3.0;
    window.drag(&[at]);
}

fn selected(window: &Window) -> &Entry {
    window.dungeon().catalog().get(&window.editor().options().kind).unwrap()
}

#[test]
fn one_click_selects_a_sheet_for_painting_and_it_outlasts_the_first_save() {
    let (root, mut window) = dialog();
    window.click("Add 3 kinds");
    assert_eq!(selected(&window).kind().name(), "my-art:urns-1");
    let WithDocument { part, document: Document { editor, .. }, services } = window.state_mut();
    assert!(!part.is_open());
    let (cell, zone) = (Cell::new(0, 0), Zone::Center);
    editor.run(Command::AddElement { cell, zone: Zone::Bottom, kind: "stone".into() }).unwrap();
    editor.run(Command::AddElement { cell, zone, kind: "my-art:urns-3".into() }).unwrap();
    let drafts = services.folders.drafts();
    editor.save(&root.path().join("first.ron"), Default::default(), &drafts).unwrap();
    let saved = Dungeon::load(root.path().join("first.ron")).unwrap();
    assert_eq!(saved.catalog().problems().count(), 0);
    assert!(saved.grid().block(cell).stack(zone)[0].has(Trait::BlocksWalking));
}

#[test]
fn clicks_set_the_group_the_frames_the_anchor_and_what_it_blocks() {
    let (_root, mut window) = dialog();
    for label in ["Group", "Nature (center)", "Two"] {
        window.get_all_by_label(label).last().unwrap().click();
        window.settle();
    }
    window.get_by_label("Each kind takes 2 frames, and there are 3.");
    window.click("picks frames");
    click_pixel(&mut window, 16.0, 20.0);
    window.click("sets the anchor");
    click_pixel(&mut window, 42.0, 30.0);
    window.click("Stands in for").click("Oak");
    window.click("Walking").click("Sight").click("Size and light").click("Gives light");
    assert!(window.ctx.content_rect().contains_rect(window.get_by_label("Cancel").rect()));
    window.click("Add");

    let kind = selected(&window).definition();
    let Look::Sprite(sprite) = &kind.look else { panic!("{kind:?}") };
    assert_eq!((kind.name.as_str(), kind.group), ("my-art:urns", Group::Nature));
    assert_eq!(Vec::from(kind.traits), [Trait::BlocksSight]);
    assert_eq!(Vec::from_iter(sprite.strips().map(|frame| frame.x)), [32, 64]);
    assert_eq!(kind.stands_in_for.as_deref(), Some("oak"));
    assert_eq!((sprite.anchor, kind.light.is_some()), ([10, 30], true));
}

#[test]
fn a_kind_is_given_a_godot_scene() {
    let (_root, mut window) = dialog();
    window.click("Godot").click("Godot scene");
    window.get_by_label("Godot scene").type_text("res://urn.tscn");
    window.settle();
    window.click("Add 3 kinds");
    assert_eq!(selected(&window).definition().godot_scene.as_deref(), Some("res://urn.tscn"));
}

#[test]
fn a_kind_that_is_walked_through_is_given_a_cost() {
    let (_root, mut window) = dialog();
    assert!(window.query_by_label("Walking cost").is_none());
    window.click("Walking").get_by_label("Walking cost").focus();
    window.settle();
    window.get_by_label("Walking cost").type_text("6");
    window.key_press(egui::Key::Tab);
    window.settle();
    window.click("Add 3 kinds");
    assert_eq!(selected(&window).kind().walking_cost(), 6);
}

#[test]
fn pictures_that_are_dropped_together_are_one_import_and_a_broken_one_is_named() {
    let (root, mut window) = dialog();
    let [urns, jars, pots, broken] =
        ["Urns", "jars", "pots", "torn"].map(|it| root.path().join(format!("My Art/{it}.png")));
    [&jars, &pots].iter().for_each(|copy| _ = std::fs::copy(&urns, copy).unwrap());
    std::fs::write(&broken, "text").unwrap();
    window.state_mut().part.enqueue(vec![broken, jars, pots]);
    window.click("Add 3 kinds");
    window.get_by_label_contains("torn.png: it is not a whole PNG");
    window.click("Import Jars").click("Add");
    assert_eq!(selected(&window).kind().name(), "my-art:pots");
    assert_eq!(window.editor().history().position(), 2);
}

#[test]
fn a_terrain_is_marked_by_clicking_its_tiles_corners() {
    let (root, mut window) = dialog();
    window.click("What the frames are").click("A terrain's tiles");
    click_pixel(&mut window, 16.0, 24.0);
    window.click("Mark with terrain");
    click_pixel(&mut window, 29.0, 3.0);
    // The marks outlast a slip of the hand.
    window
        .press(egui::Key::Escape)
        .state_mut()
        .part
        .enqueue(vec![root.path().join("My Art/Urns.png")]);
    window.settle().click("Add 2 kinds");
    let set = window.dungeon().catalog().added()[0].terrain_set().unwrap();
    assert_eq!(set.terrains, ["ground", "terrain"]);
    assert_eq!(Vec::from_iter(set.tiles.iter().map(|it| it.marks)), [[0, 2, 0, 1, 0, 1, 0, 1]]);
}

#[test]
fn a_wall_s_sheet_is_one_terrain_that_can_have_a_piece_that_stands_alone() {
    let (root, mut window) = dialog();
    let [urns, walls] = ["Urns", "walls"].map(|it| root.path().join(format!("My Art/{it}.png")));
    std::fs::rename(urns, &walls).unwrap();
    window.press(egui::Key::Escape).state_mut().part.enqueue(vec![walls]);
    window.settle().click("What the frames are").click("A terrain's tiles").click("Edges");
    click_pixel(&mut window, 16.0, 24.0);
    window.click("It joins nothing");
    click_pixel(&mut window, 62.0, 24.0);
    window.click("Add");
    let set = selected(&window).terrain_set().unwrap();
    assert_eq!(selected(&window).definition().group, Group::Wall);
    let marks = Vec::from_iter(set.tiles.iter().map(|it| it.marks));
    assert_eq!(marks, [[0; 8], [0, 0, 1, 0, 0, 0, 0, 0]]);
}

#[test]
fn art_that_cannot_be_copied_gets_a_message_and_the_dialog_stays() {
    let (root, mut window) = dialog();
    std::fs::write(Folders::under(root.path()).data, "in the way").unwrap();
    window.click("Add 3 kinds");
    window.get_by_label_contains("my-art: cannot write it");
    assert!(window.state().part.is_open() && !window.editor().history().is_unsaved());
}
