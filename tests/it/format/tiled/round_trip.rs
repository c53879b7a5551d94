//! Out and back, with and without changes on the way.

use std::fs;

use serde_json::{Value, json};
use undercroft::catalog::Catalog;
use undercroft::dungeon::{Dungeon, Mode};
use undercroft::file::Cause;
use undercroft::format::{self, Options};
use undercroft::grid::{Cell, Direction, Element, Grid, GridBlock, Size, Zone};
use undercroft::path::Route;
use undercroft::render::View;

use super::jumble::{AWKWARD, jumble};
use super::{assert_holds, export, json, kinds, named, warnings};
use crate::places::{Scratch, sample};

/// 3×4 cells of grass with walls on the whole border, a sign, buried gold, a raised cell and a route.
fn yard() -> Dungeon {
    let (catalog, size) = (Catalog::built_in(), Size::new(3, 4).unwrap());
    let on = |names: &[&str]| -> GridBlock {
        names.iter().map(|name| (Zone::Bottom, catalog.kind(name).into())).collect()
    };
    let mut grid = Grid::filled(size, on(&["grass"]));
    grid.set(Cell::new(1, 1), on(&["riser", "grass"]));
    let lawn = Element::new(catalog.kind("grass")).with_properties(|all| all.gold = Some(1));
    grid.set(Cell::new(1, 3), GridBlock::default().with(Zone::Bottom, lawn));
    for cell in size.area().cells() {
        for side in Direction::ALL.into_iter().filter(|&side| !size.contains(cell.step(side))) {
            grid.place(cell, side, catalog.kind("brick-wall"));
        }
    }
    let sign = Element::new(catalog.kind("sign"));
    let sign = sign.with_properties(|all| all.text = Some(AWKWARD.into()));
    grid.place(Cell::new(1, 0), Zone::North, sign);
    let mut dungeon = Dungeon::new(grid);
    dungeon.set_name(AWKWARD);
    dungeon.set_mode(Mode::Defense);
    let waypoints = vec![Cell::new(0, 0), Cell::new(0, 3), Cell::new(2, 3)];
    dungeon.routes_mut().push(Route::new("main", waypoints));
    dungeon
}

#[test]
fn any_dungeon_comes_back_equal() {
    let scratch = Scratch::new();
    let files = [("a.tmx", None), ("b.tmj", None), ("c.TMX", Some(View::TopDown))];
    for (seed, (name, view)) in (0..).zip(files) {
        export(&jumble(seed), &scratch.path(name), view);
        assert_holds(&scratch.path(name), &jumble(seed));
    }
}

#[test]
fn what_starts_hidden_comes_back_in_its_place_in_any_stack() {
    let (scratch, mut dungeon) = (Scratch::new(), jumble(3));
    for (nth, cell) in dungeon.grid().area().cells().enumerate() {
        let elements = dungeon.grid().block(cell).elements().zip(nth..).map(|((zone, it), nth)| {
            (zone, it.clone().with_properties(|all| all.starts_hidden = nth % 3 == 0))
        });
        let block = GridBlock::from_iter(elements);
        dungeon.grid_mut().set(cell, block);
    }
    export(&dungeon, &scratch.path("a.tmx"), None);
    assert_holds(&scratch.path("a.tmx"), &dungeon);
}

#[test]
fn packs_kinds_and_stairs_lead_to_the_same_files_from_another_folder() {
    let (scratch, dungeon) = (Scratch::new(), Dungeon::load(sample("version-1.ron")).unwrap());
    export(&dungeon, &scratch.path("cartes d'été.tmx"), Some(View::TopDown));
    assert_holds(&scratch.path("cartes d'été.tmx"), &dungeon);
    let back = format::read(scratch.path("cartes d'été.tmx")).unwrap().dungeon;
    assert!(back.catalog().get("cellar:slate").is_some());
}

#[test]
fn changes_made_in_tiled_come_back_and_nothing_else_differs() {
    let (scratch, mut expected) = (Scratch::new(), yard());
    let path = scratch.path("yard.tmj");
    export(&expected, &path, None);
    let walls = format::read(&path).unwrap().dungeon;
    assert_eq!(walls.grid().edges().filter(|(.., edge)| edge.is_wall()).count(), 14);

    let mut map = json(&path);
    let wall = named(&mut map["layers"], "east")["data"][2].take();
    named(&mut map["layers"], "east")["data"][2] = json!(0);
    expected.grid_mut().update(Cell::new(2, 0), |it| it.edit(Zone::East, |all| all.clear()));
    let route = &mut named(&mut map["layers"], "routes")["objects"][0];
    route["polyline"][1] = json!({"x": 59.5, "y": 3.25});
    expected.routes_mut()[0].waypoints[1] = Cell::new(2, 0);
    // A tile says its own zone, whichever layer it is painted on.
    named(&mut map["layers"], "center")["data"][6] = wall;
    expected.grid_mut().place(Cell::new(0, 2), Zone::East, Catalog::built_in().kind("brick-wall"));
    let lives = json!({"name": "defense.lives", "type": "int", "value": 3});
    map["properties"].as_array_mut().unwrap().push(lives);
    expected.defense_mut().lives = Some(3);
    assert_holds(&scratch.file("changed.json", map.to_string()), &expected);

    let mut lost = map.clone();
    lost["tilesets"] = json!([{"firstgid": 1, "source": "yard-tiles.tsj"}]);
    assert_holds(&scratch.file("changed.json", lost.to_string()), &expected);

    named(&mut map["layers"], "ground")["data"][10] = json!(1);
    named(&mut map["layers"], "raised+12")["data"][4] = json!(1);
    let loaded = format::read(scratch.file("changed.json", map.to_string())).unwrap();
    assert_eq!(kinds(&loaded.dungeon, 1, 3, Zone::Bottom), ["stone"]);
    assert_eq!(kinds(&loaded.dungeon, 1, 1, Zone::Bottom), ["riser", "grass"]);
    let expected = [
        "dropped 1 look of raised ground, which the ground layer decides",
        "dropped 1 object whose element's tile is no longer beneath",
    ];
    assert_eq!(warnings(&loaded), expected);

    named(&mut map["properties"], "defense.lives")["value"] = json!("many");
    let error = format::read(scratch.file("changed.json", map.to_string())).unwrap_err();
    assert!(error.to_string().contains("\"defense.lives\""), "{error}");
}

#[test]
fn a_game_finds_the_ground_the_plots_the_path_and_the_waves_under_fixed_ids() {
    let scratch = Scratch::new();
    export(&yard(), &scratch.path("yard.tmj"), Some(View::TopDown));
    let mut map = json(&scratch.path("yard.tmj"));
    assert_eq!(map["orientation"], "orthogonal");
    assert_eq!(map["layers"][0]["data"], json!([6; 12].as_slice()));
    assert_eq!(named(&mut map["layers"], "buildable")["data"], json!([6; 12].as_slice()));
    let route = &mut named(&mut map["layers"], "routes")["objects"][0];
    assert_eq!(named(&mut route["properties"], "path")["value"], "0,0 0,3 2,3");
    let first = &yard().defense_config().waves[0].groups[0];
    assert_eq!(
        named(&mut map["properties"], "defaults.waves.1.groups.1.count")["value"],
        first.count
    );

    let set = &map["tilesets"][0];
    let first_id = |kind: &str| -> Value {
        set["tiles"].as_array().unwrap().iter().find(|it| it["type"] == kind).unwrap()["id"].clone()
    };
    let ids =
        ["stone", "grass", "brick-wall", "door", "chest", "goblin", "no-towers"].map(first_id);
    assert_eq!(ids, [0, 5, 14, 70, 182, 386, 494], "games rely on these");
}

#[test]
fn a_failed_or_cancelled_export_leaves_all_earlier_files_whole() {
    let (scratch, options) = (Scratch::new(), Options::default());
    let files = ["a-tiles.png", "a-tiles.tsx"].map(|name| scratch.file(name, "old"));
    let assert_whole = || {
        files.iter().for_each(|file| assert_eq!(fs::read_to_string(file).unwrap(), "old"));
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 3);
    };
    // The map is written last, so the others are ready by the time that it fails.
    fs::create_dir(scratch.path("a.tmx")).unwrap();
    let error = format::write(&yard(), scratch.path("a.tmx"), &options).unwrap_err();
    assert!(error.to_string().contains("a.tmx: cannot write it"), "{error}");
    assert_whole();

    fs::remove_dir(scratch.path("a.tmx")).unwrap();
    let path = scratch.file("a.tmx", "old");
    format::dry_run(&yard(), &path, &options).unwrap();
    options.progress.cancel();
    let error = format::write(&yard(), &path, &options).unwrap_err();
    assert!(matches!(error.cause(), Cause::Cancelled), "{error}");
    assert_whole();
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}
