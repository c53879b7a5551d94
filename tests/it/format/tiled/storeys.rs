//! Storeys as groups of layers.

use std::fs;

use serde_json::{Value, json};
use undercroft::dungeon::{Dungeon, Note};
use undercroft::format::{self, Options};
use undercroft::grid::{Cell, Direction, Zone};
use undercroft::render::View;

use super::jumble::jumble_on;
use super::programs::save_in_tiled;
use super::{assert_holds, export, json, named, row, tmx, warnings};
use crate::format::{assert_refused, inn, read};
use crate::places::{Scratch, sample};

fn layer<'a>(map: &'a mut Value, level: i32, name: &str) -> &'a mut Value {
    named(&mut named(&mut map["layers"], &format!("storey {level}"))["layers"], name)
}

#[test]
fn any_building_comes_back_equal_from_tiled_s_files_and_grid_json() {
    let scratch = Scratch::new();
    let files = [
        ("a.tmx", None, &[0, 1][..]),
        ("b.tmj", None, &[-2, 0, 1]),
        ("c.tmx", Some(View::TopDown), &[-1, 3]),
    ];
    for (seed, (name, view, levels)) in (0..).zip(files) {
        let dungeon = jumble_on(levels, seed);
        export(&dungeon, &scratch.path(name), view);
        assert_holds(&scratch.path(name), &dungeon);
        // JSON has no infinite numbers, so those are text after the first time.
        let through_json = |dungeon: &Dungeon| {
            format::write(dungeon, scratch.path("a.json"), &Options::default()).unwrap();
            format::read(scratch.path("a.json")).unwrap().dungeon
        };
        let once = through_json(&dungeon);
        assert_eq!(
            (once.grid().levels(), once.routes()),
            (dungeon.grid().levels(), dungeon.routes())
        );
        assert!(once.grid().blocks().all(
            |(cell, it)| it.elements().count() == dungeon.grid().block(cell).elements().count()
        ));
        assert!(through_json(&once) == once);
    }
}

#[test]
fn each_storey_is_a_group_at_its_height_and_changes_to_an_upper_one_come_back() {
    let (scratch, mut expected) = (Scratch::new(), inn());
    export(&expected, &scratch.path("a.tmj"), None);
    assert_holds(&scratch.path("a.tmj"), &expected);
    let mut map = json(&scratch.path("a.tmj"));
    let groups = map["layers"].as_array().unwrap().iter();
    let groups =
        groups.map(|it| (it["name"].as_str().unwrap(), it["offsety"].as_f64().unwrap_or(0.0)));
    assert_eq!(
        Vec::from_iter(groups),
        [("storey -1", 48.0), ("storey 0", 0.0), ("storey 1", -48.0)]
    );

    let roofs = layer(&mut map, 1, "roof")["data"].as_array().unwrap();
    assert_eq!(roofs.iter().filter(|&id| id != 0).count(), 50);

    let wall = layer(&mut map, 1, "east")["data"][12 + 7].take();
    layer(&mut map, 1, "east")["data"][12 + 7] = json!(0);
    expected.grid_mut().update(Cell::new(7, 1).on(1), |it| it.edit(Zone::East, Vec::clear));
    layer(&mut map, 1, "center")["data"][3 * 12 + 2] = wall;
    let brick = expected.catalog().kind("brick-wall");
    expected.grid_mut().place(Cell::new(2, 3).on(1), Direction::East, brick);
    layer(&mut map, 1, "notes")["objects"][0]["x"] = json!(3.5 * 32.0);
    expected.notes_mut()[0].cell.x = 3;
    let line = layer(&mut map, -1, "routes")["objects"][0]["polyline"].as_array_mut().unwrap();
    line.push(json!({"x": -64, "y": 64}));
    expected.routes_mut()[0].waypoints.push(Cell::new(6, 4).on(1));
    assert_holds(&scratch.file("b.tmj", map.to_string()), &expected);

    // A hidden storey is all there, and stays hidden in the next export.
    named(&mut map["layers"], "storey 1")["visible"] = json!(false);
    let hidden = format::read(scratch.file("b.tmj", map.to_string())).unwrap().dungeon;
    assert!(hidden.grid() == expected.grid() && hidden.room_labels() == expected.room_labels());
    export(&hidden, &scratch.path("a.tmj"), None);
    assert_eq!(named(&mut json(&scratch.path("a.tmj"))["layers"], "storey 1")["visible"], false);

    map["layers"].as_array_mut().unwrap().pop();
    let lower = format::read(scratch.file("b.tmj", map.to_string())).unwrap();
    assert_eq!(lower.dungeon.grid().levels(), -1..=0);
    assert!(warnings(&lower).iter().any(|it| it.contains("on storeys that the map no longer has")));
}

/// The sample map of this name, with a copy of its tiles above it, and things on two more storeys.
fn given_storeys(case: &str) -> Dungeon {
    let mut dungeon = format::read(sample(&format!("tiled/{case}/map.tmx"))).unwrap().dungeon;
    let (stone, layers) = (dungeon.catalog().kind("stone"), dungeon.layers().to_vec());
    let (grid, corner) = (dungeon.grid_mut(), Cell::new(1, 1));
    grid.set_levels(-1..=2).unwrap();
    for cell in grid.area().on(0).cells() {
        let is_tile =
            |id| layers.iter().any(|it| Some(it.id) == id && it.holds == Default::default());
        let tiles = grid.block(cell).elements().filter(|it| is_tile(it.1.layer()));
        let block = tiles.map(|(zone, it)| (zone, it.clone())).collect();
        grid.set(cell.on(2), block);
    }
    let cell = grid.blocks_on(0).find(|it| it.1.has_ground()).map_or(corner, |it| it.0);
    grid.place(cell.below(), Zone::Bottom, stone);
    dungeon.notes_mut().insert(0, Note::new(cell.below(), "Damp."));
    dungeon.name_room(cell.below(), "Cellar");
    dungeon
}

const CASES: [&str; 4] = ["everything", "staggered", "bridge", "waypoints"];

#[test]
fn a_map_that_began_in_tiled_and_was_given_storeys_comes_back_with_its_own_layers() {
    for case in CASES {
        let (scratch, dungeon) = (Scratch::new(), given_storeys(case));
        for name in ["a.tmx", "b.tmj"] {
            format::write(&dungeon, scratch.path(name), &Options::default()).unwrap();
            let back = format::read(scratch.path(name)).unwrap().dungeon;
            assert!(back.grid() == dungeon.grid(), "{case}");
            assert_eq!(back.layers(), dungeon.layers(), "{case}");
            assert!(back.objects().eq(dungeon.objects()), "{case}");
            assert_eq!(
                (back.routes(), back.notes()),
                (dungeon.routes(), dungeon.notes()),
                "{case}"
            );
            let first = fs::read(scratch.path(name)).unwrap();
            format::write(&back, scratch.path(name), &Options::default()).unwrap();
            assert_holds(&scratch.path(name), &back);
            assert!(
                fs::read(scratch.path(name)).unwrap().len().abs_diff(first.len()) < 200,
                "{case}"
            );
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_keeps_the_storeys_that_its_own_maps_were_given() {
    for case in CASES {
        let (scratch, dungeon) = (Scratch::new(), given_storeys(case));
        format::write(&dungeon, scratch.path("a.tmx"), &Options::default()).unwrap();
        save_in_tiled(&scratch.path("a.tmx"), &scratch.path("b.tmj"));
        let back = format::read(scratch.path("b.tmj")).unwrap().dungeon;
        assert!(back.grid() == dungeon.grid(), "{case}");
        assert_eq!(
            (back.room_labels(), back.notes()),
            (dungeon.room_labels(), dungeon.notes()),
            "{case}"
        );
    }
}

fn group(level: &str, body: &str) -> String {
    format!(
        r#"<group name="g"><properties><property name="undercroft.storey" value="{level}"/></properties>{body}</group>"#
    )
}

#[test]
fn only_a_group_with_the_property_is_a_storey() {
    let upper = row("floor", "0,1");
    let plain = read(
        "a.tmx",
        &tmx(2, 1, &format!(r#"{}<group name="storey 1">{upper}</group>"#, row("floor", "1,0"))),
    );
    assert_eq!((plain.dungeon.grid().levels(), plain.dungeon.layers().len()), (0..=0, 3));
    let marked = read("a.tmx", &tmx(2, 1, &(row("floor", "1,0") + &group("1", &upper)))).dungeon;
    let floors = marked.grid().blocks().filter(|it| it.1.has_ground()).map(|it| it.0);
    assert_eq!(Vec::from_iter(floors), [Cell::new(0, 0), Cell::new(1, 0).on(1)]);
}

#[test]
fn storeys_past_the_limits_are_refused() {
    for (side, body, words) in [
        (2, group("2147483647", ""), "outside the limit of -16 to 15"),
        (2, group("-17", ""), "outside the limit of -16 to 15"),
        (2, group("attic", ""), "which must be a whole number"),
        (2, group("1", "").repeat(2), "is the second for storey 1"),
        (2048, group("15", ""), "16 storeys of 2048×2048 have more than the limit"),
    ] {
        assert_refused("a.tmx", &tmx(side, side, &body), words);
    }
}

#[test]
fn a_user_s_property_called_bend_stays_theirs_from_version_1_on() {
    let (scratch, text) =
        (Scratch::new(), r#"<property name="text" type="string" value="Keep out"/>"#);
    fs::copy(sample("version-1-export-tiles.tsx"), scratch.path("version-1-export-tiles.tsx"))
        .unwrap();
    let old = fs::read_to_string(sample("version-1-export.tmx")).unwrap();
    let old = old.replace(text, &format!(r#"{text}<property name="bend" value="left"/>"#));
    let dungeon = format::read(scratch.file("old.tmx", &old)).unwrap().dungeon;
    let elements = dungeon.grid().blocks().flat_map(|(_, block)| block.elements());
    let bends = elements.filter_map(|(_, it)| it.properties().custom.get("bend"));
    assert_eq!(Vec::from_iter(bends.map(ToString::to_string)), ["left"]);
    export(&dungeon, &scratch.path("new.tmx"), None);
    assert_holds(&scratch.path("new.tmx"), &dungeon);
}
