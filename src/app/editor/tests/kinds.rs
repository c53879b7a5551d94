//! The user's own kinds, in the palette and in the kind editor.

use super::*;
use crate::catalog::{Catalog, Definition, Frame, Group, Look, Shape, Sources, Sprite};
use crate::grid::Trait;

/// A meadow with the first of `count` kinds on it.
fn with_kinds(count: usize) -> (tempfile::TempDir, User) {
    let sprite = Sprite::new(
        "a.png",
        Shape::Upright,
        vec![Frame { x: 0, y: 0, width: 16, height: 16 }],
        [8, 14],
    );
    let urn = |nth| {
        Definition::new(
            format!("clay:urn-with-a-long-name-{nth}"),
            Group::Prop,
            Look::Sprite(sprite.clone()),
        )
    };
    let folder = tempfile::tempdir().unwrap();
    image::RgbaImage::from_pixel(48, 16, [200; 4].into())
        .save(folder.path().join("a.png"))
        .unwrap();
    let sources = Sources {
        kinds: (0..count).map(urn).collect(),
        folder: folder.path().into(),
        ..Sources::default()
    };
    let mut dungeon = Dungeon::new(meadow(4, 4));
    dungeon.set_catalog(Catalog::load(sources));
    let first = dungeon.catalog().added()[0].kind().clone();
    dungeon.grid_mut().place(Cell::new(1, 1), Zone::Center, first);
    (folder, User::opening(dungeon))
}

#[test]
fn the_palette_shows_one_set_with_whole_names_and_lays_out_few_of_2000_kinds() {
    let (_folder, mut user) = with_kinds(2000);
    user.click("Set to show").click("clay");
    assert!(user.query_by_label("Grass").is_none());
    assert!(user.query_all_by_label_contains("Urn with a long name").count() < 200);
    user.click("Urn with a long name 3");
    assert_eq!(user.editor().options().kind, "clay:urn-with-a-long-name-3");
}

#[test]
fn a_kind_is_changed_renamed_duplicated_and_deleted_and_the_map_follows() {
    let (_folder, mut user) = with_kinds(1);
    user.find("Edit kinds").click("Walking");
    assert!(user.grid().block(Cell::new(1, 1)).stack(Zone::Center)[0].has(Trait::BlocksWalking));
    user.click_field("Name of the kind").press_with(Modifiers::COMMAND, Key::A);
    user.send([Event::Text("Jar".into())]).press(Key::Enter);
    assert_eq!(user.places_of("clay:jar"), [(Cell::new(1, 1), Zone::Center)]);
    let names = |user: &User| {
        let kinds = user.editor().dungeon().catalog().added().iter();
        Vec::from_iter(kinds.map(|it| it.kind().name().to_owned()))
    };
    assert_eq!(names(user.click("Duplicate")), ["clay:jar", "clay:jar-2"]);
    assert_eq!(names(user.choose("Delete")), ["clay:jar"]);
    assert!(user.shows("Choose a kind."));
    assert_eq!(user.choose("Jar").choose("Delete").places_of("clay:jar"), []);
    assert_eq!(user.steps(), 5);
}

#[test]
fn a_click_on_the_picture_sets_the_anchor_or_adds_a_frame() {
    let (_folder, mut user) = with_kinds(1);
    // It is shown at six times its size.
    let click = |user: &mut User, x: f32, y: f32| {
        let at = user.get_by_label("Sheet").rect().center() + vec2(x - 24.0, y - 8.0) * 6.0;
        // With two frames the preview plays, and the screen never rests.
        [Event::PointerMoved(at), button(at, true), button(at, false)]
            .into_iter()
            .for_each(|it| user.event(it));
        user.run_steps(6);
        user.editor().dungeon().catalog().added()[0].definition().look.sprite().unwrap().clone()
    };
    assert_eq!(click(user.find("Edit kinds"), 5.0, 9.0).anchor, [5, 9]);
    user.click("adds a frame");
    let frames = click(&mut user, 40.0, 8.0).clips.remove(0).frames;
    assert_eq!(Vec::from_iter(frames.iter().map(|it| it.x)), [0, 32]);
}
