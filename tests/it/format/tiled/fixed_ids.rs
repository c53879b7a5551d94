//! The ids of built-in tiles, which stay as more kinds are built in.

use std::fs;

use undercroft::catalog::Catalog;
use undercroft::dungeon::Dungeon;
use undercroft::format;
use undercroft::grid::{Cell, Element, Grid, GridBlock, Size, Zone};

use super::{assert_holds, export, json, property};
use crate::places::{Scratch, sample};

#[test]
fn the_first_release_s_built_in_tiles_keep_their_ids_in_a_picture_that_phones_can_load() {
    let (scratch, old) = (Scratch::new(), json(&sample("version-1-export-tiles.tsj")));
    export(&Dungeon::load(sample("version-1.ron")).unwrap(), &scratch.path("a.tmj"), None);
    let new = &json(&scratch.path("a.tmj"))["tilesets"][0];
    let [old_tiles, new_tiles] = [&old, new].map(|set| set["tiles"].as_array().unwrap());
    let built_in = Vec::from_iter(old_tiles.iter().filter(|it| it["id"].as_u64() < Some(1024)));
    assert!(built_in.len() >= 10);
    for tile in built_in {
        let now = new_tiles.iter().find(|it| it["id"] == tile["id"]).unwrap();
        for name in ["kind", "zone", "facing", "open", "low"] {
            assert_eq!(property(now, name), property(tile, name), "{name} of {}", tile["id"]);
        }
    }
    assert!(["imagewidth", "imageheight"].iter().all(|side| new[side].as_u64().unwrap() <= 4096));
}

#[test]
fn without_its_tileset_a_pack_s_tile_of_the_first_release_is_not_taken_for_a_built_in_one() {
    let scratch = Scratch::new();
    let map = scratch.file("a.tmx", fs::read(sample("version-1-export.tmx")).unwrap());
    let [lost, whole] =
        [map, sample("version-1-export.tmx")].map(|it| format::read(it).unwrap().dungeon);
    let kinds = |dungeon: &Dungeon| {
        let all = dungeon.grid().blocks().flat_map(|(_, block)| block.elements());
        Vec::from_iter(all.map(|(_, it)| it.kind().name().to_owned()))
    };
    let (found, meant) = (kinds(&lost), kinds(&whole));
    assert!(!found.is_empty() && found.iter().all(|it| meant.contains(it)), "{found:?}");
}

#[test]
fn a_built_in_tile_past_the_first_1024_is_read_without_its_tileset() {
    let (scratch, catalog) = (Scratch::new(), Catalog::built_in());
    let floor = GridBlock::from_iter([(Zone::Bottom, Element::new(catalog.kind("stone")))]);
    let mut grid = Grid::filled(Size::new(1, 1).unwrap(), floor);
    let flame = Element::new(catalog.kind("salamander"));
    grid.place(Cell::new(0, 0), Zone::Center, flame.with_properties(|it| it.doused = true));
    let dungeon = Dungeon::new(grid);
    export(&dungeon, &scratch.path("a.tmx"), None);
    fs::remove_file(scratch.path("a-tiles.tsx")).unwrap();
    assert_holds(&scratch.path("a.tmx"), &dungeon);
}
