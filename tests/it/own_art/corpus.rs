//! Kenney's and Flare's art, as it is shipped.

use undercroft::catalog::{Group, Look, Shape};
use undercroft::format::{self, Options};
use undercroft::grid::{Cell, Element, Trait, Zone};

use super::*;
use crate::places::corpus;

#[test]
#[ignore = "needs the corpus"]
fn kenney_s_folder_needs_no_setting_and_is_drawn_as_he_drew_it() {
    let (scratch, folder) = (Scratch::new(), corpus("isometric/kenney/Dungeon Assets/Isometric"));
    let blank = with_import(&folder, 1, &scratch);
    assert_eq!(blank.cell_size().to_string(), "256×128");
    for (name, zone, is_open, file, group, blocks) in [
        ("stone-tile", Zone::Bottom, false, "stoneTile_S", Group::Floor, false),
        ("stone-wall", Zone::North, false, "stoneWall_S", Group::Wall, true),
        ("stone-wall", Zone::West, false, "stoneWall_E", Group::Wall, true),
        ("stone-wall-door", Zone::North, false, "stoneWallDoorClosed_S", Group::Door, true),
        ("stone-wall-door", Zone::North, true, "stoneWallDoorOpen_S", Group::Door, true),
        ("chest", Zone::Center, true, "chestOpen_S", Group::Prop, true),
        ("barrels", Zone::Center, false, "barrels_S", Group::Prop, true),
    ] {
        let (mut dungeon, mut options) = (blank.clone(), Options::default());
        let entry = blank.catalog().get(&format!("isometric:{name}")).expect(name);
        let stops = entry.kind().has(Trait::BlocksWalking) || entry.kind().has(Trait::Door);
        assert_eq!((entry.definition().group, stops), (group, blocks), "{name}");
        dungeon.grid_mut().place(
            Cell::new(0, 0),
            zone,
            Element::new(entry.kind().clone()).with_open(is_open),
        );
        options.light = Some(false);
        format::write(&dungeon, scratch.path("a.png"), &options).unwrap();
        assert!(
            holds(&open(scratch.path("a.png")), &open(folder.join(format!("{file}.png")))),
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn flare_s_skeleton_is_one_figure_with_five_clips_in_eight_facings() {
    let scratch = Scratch::new();
    let dungeon = with_import(&corpus("isometric/sprites/skeleton.png"), 1, &scratch);
    let kind = dungeon.catalog().entries().last().unwrap().definition();
    let Look::Sprite(sprite) = &kind.look else { panic!("{kind:?}") };
    assert_eq!((&*kind.name, kind.group), ("sprites:skeleton", Group::Figure));
    assert_eq!((sprite.shape, sprite.anchor, sprite.clips.len()), (Shape::Upright, [64, 96], 40));
}
