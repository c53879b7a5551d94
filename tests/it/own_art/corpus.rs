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

#[test]
#[ignore = "needs the corpus"]
fn real_sheets_are_cut_as_their_tilesets_cut_them_and_their_ground_is_floor() {
    let mut wrong = Vec::new();
    for (file, frame, cell, least_floors) in [
        ("melon/img/isometric_grass_and_water.png", [64, 64], "64×32", 24),
        ("melon/img/forest.png", [64, 64], "64×32", 40),
        ("sktiled/isometric-130x230.png", [130, 230], "130×66", 40),
        ("flare/grassland/grassland.png", [64, 128], "64×32", 32),
        ("flare/grassland/grassland_water.png", [64, 64], "64×32", 16),
        ("flare/grassland/grassland_trees.png", [128, 256], "64×32", 0),
        ("flare/grassland/tiled_grassland_2x2.png", [128, 64], "128×64", 2),
        ("excalibur/assets/Isometric_MedievalFantasy_Tiles.png", [16, 17], "16×8", 70),
        ("excalibur/external-iso-fantasy.tsx", [16, 17], "16×8", 70),
        ("bridge-defense/map tileset.tsx", [32, 32], "64×32", 120),
    ] {
        let dungeon = with_import(&corpus("isometric").join(file), 1, &Scratch::new());
        let kinds = dungeon.catalog().entries().iter().map(|it| it.definition());
        let kinds = Vec::from_iter(kinds.filter(|it| it.name.contains(':')));
        let Look::Sprite(sprite) = &kinds[0].look else { panic!("{file}") };
        let cut = sprite.frames.first().map(|it| [it.width, it.height]);
        let floors = kinds.iter().filter(|it| it.group == Group::Floor).count();
        let size = dungeon.cell_size().to_string();
        if (cut, &*size) != (Some(frame), cell) || floors < least_floors {
            wrong.push(format!("{file}: {cut:?} at {size}, {floors} floors of {}", kinds.len()));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn grass_beside_sunken_water_still_covers_its_cell() {
    let scratch = Scratch::new();
    let dungeon = with_import(&corpus("isometric/terrains/grassAndWater.tsx"), 1, &scratch);
    let grass = dungeon.catalog().get("terrains:grass").unwrap().definition();
    let Look::Sprite(sprite) = &grass.look else { panic!("{grass:?}") };
    let sheet = open(corpus("isometric/terrains/grass_and_water.png"));
    assert_eq!(sheet[(32, sprite.anchor[1] as u32 + 14)][3], 255, "{:?}", sprite.anchor);
}
