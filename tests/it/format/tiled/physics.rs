//! What a game's engine takes from an export: collision, lights and animations.

use glam::DVec2;
use serde_json::{Value, json};
use undercroft::catalog::Catalog;
use undercroft::dungeon::{self, Dungeon};
use undercroft::format;
use undercroft::grid::{Cell, Direction, Element, Zone};
use undercroft::path::{Mover, Moves, Pathfinder};
use undercroft::render::View;

use super::jumble::jumble;
use super::{assert_holds, export, json, layers, named, objects, property};
use crate::format::{field, inn};
use crate::places::Scratch;

fn numbers(object: &Value, keys: [&str; 2]) -> DVec2 {
    keys.map(|key| object[key].as_f64().unwrap()).into()
}

fn exported(dungeon: &Dungeon, view: View) -> Value {
    let scratch = Scratch::new();
    export(dungeon, &scratch.path("a.tmj"), Some(view));
    json(&scratch.path("a.tmj"))
}

/// The first tile of `kind` for which `is_meant` holds.
fn tile<'a>(map: &'a Value, kind: &str, is_meant: impl Fn(&Value) -> bool) -> &'a Value {
    let tiles = map["tilesets"][0]["tiles"].as_array().unwrap();
    tiles.iter().find(|it| it["type"] == kind && is_meant(it)).expect(kind)
}

#[test]
fn the_collision_layer_stops_exactly_the_steps_that_paths_do_not_take() {
    let shipped = dungeon::shipped().iter().map(|one| one.dungeon());
    let small =
        shipped.filter(|it| it.rules().is_empty() && it.grid().area().cells().count() < 700);
    let mut classes = std::collections::BTreeSet::new();
    let views = [View::TopDown, View::Isometric].into_iter().cycle();
    for (dungeon, view) in (20..24).map(jumble).chain([inn()]).chain(small.take(3)).zip(views) {
        let (map, grid) = (exported(&dungeon, view), dungeon.grid());
        let mut finder = Pathfinder::new(grid, Mover::Walker);
        let storeys = layers(&map).filter(|it| it["name"] == "collision");
        assert_eq!(storeys.clone().count(), grid.levels().count());
        for (level, layer) in grid.levels().zip(storeys) {
            assert_eq!([property(layer, "collidable"), &layer["visible"]], [true, false]);
            let shapes = layer["objects"].as_array().unwrap().iter();
            classes.extend(shapes.clone().map(|it| it["type"].to_string()));
            let boxes =
                Vec::from_iter(shapes.filter(|it| property(it, "sensor") != true).map(|it| {
                    let corner = numbers(it, ["x", "y"]);
                    [corner, corner + numbers(it, ["width", "height"])]
                }));
            let middle = |cell: Cell| DVec2::new(cell.x.into(), cell.y.into()) * 32.0 + 16.0;
            for cell in grid.area().on(level).cells() {
                let is_walkable = finder.can_stand(cell);
                for next in
                    Direction::ALL.map(|side| cell.step(side)).into_iter().filter(|_| is_walkable)
                {
                    let [from, to] = [cell, next].map(middle);
                    let is_stopped = boxes.iter().any(|&[min, max]| {
                        from.min(to).cmplt(max).all() && from.max(to).cmpgt(min).all()
                    });
                    let path = finder.path(cell, next, Moves::FourWay);
                    let is_step = path.is_some_and(|it| it.cells().len() == 2);
                    assert_ne!(is_stopped, is_step, "{cell} to {next} in {:?}", dungeon.name());
                }
            }
        }
    }
    assert_eq!(classes.len(), 6, "every class of shape was tried: {classes:?}");
}

#[test]
fn an_actor_s_shape_has_its_name_and_a_shape_that_is_added_in_tiled_is_kept() {
    let (mut dungeon, catalog) = (field(3, 1), Catalog::built_in());
    dungeon.grid_mut().place(Cell::new(0, 0), Zone::Center, catalog.kind("chest"));
    dungeon.grid_mut().place(Cell::new(1, 0), Zone::East, catalog.kind("door"));
    let mut map = exported(&dungeon, View::TopDown);
    let shapes = &mut named(&mut map["layers"], "collision")["objects"];
    assert_eq!(numbers(named(shapes, "chest_0_0"), ["width", "height"]), DVec2::splat(32.0));
    assert_eq!(property(named(shapes, "door_1_0_east"), "sensor"), true);
    // The rim goes on behind the chest, for when that is gone.
    assert_eq!(numbers(named(shapes, "rim"), ["x", "width"]), DVec2::new(0.0, 96.0));

    let scratch = Scratch::new();
    shapes.as_array_mut().unwrap().remove(0);
    assert_holds(&scratch.file("a.tmj", map.to_string()), &dungeon);
    let added = json!({"id": 99, "x": 64, "y": 0, "width": 32, "height": 32});
    named(&mut map["layers"], "collision")["objects"].as_array_mut().unwrap().push(added);
    let back = format::read(scratch.file("a.tmj", map.to_string())).unwrap().dungeon;
    assert_eq!(back.objects().len(), 1);
    assert!(!Pathfinder::new(back.grid(), Mover::Walker).can_stand(Cell::new(2, 0)));
}

#[test]
fn a_tile_s_shape_is_the_part_of_its_cell_that_stops_walkers() {
    let shape = |tile: &Value| tile["objectgroup"]["objects"][0].clone();
    let is_east = |it: &Value| property(it, "zone") == "East";
    let map = exported(&field(1, 1), View::TopDown);
    let wall = tile(&map, "brick-wall", is_east);
    let found =
        [["x", "y"], ["width", "height"]].map(|keys| numbers(&shape(wall), keys).to_array());
    assert_eq!(found, [[26.0, 0.0], [6.0, 32.0]]);
    assert_eq!(property(&shape(wall), "collidable"), true);
    assert!(property(wall, "collidable").is_null(), "that would block its whole cell");
    assert_eq!(property(tile(&map, "water", |_| true), "collidable"), true);
    for (kind, open) in [("shallows", Value::Null), ("goblin", Value::Null), ("door", json!(true))]
    {
        assert!(shape(tile(&map, kind, |it| *property(it, "open") == open)).is_null(), "{kind}");
    }

    let map = exported(&field(1, 1), View::Isometric);
    let corners = |tile| {
        let (shape, at) = (shape(tile), |it: &Value| numbers(it, ["x", "y"]));
        Vec::from_iter(
            shape["polygon"].as_array().unwrap().iter().map(|it| (at(it) + at(&shape)).to_array()),
        )
    };
    let diamond = [[40.0, 72.0], [72.0, 88.0], [40.0, 104.0], [8.0, 88.0]];
    assert_eq!(corners(tile(&map, "pillar", |_| true)), diamond);
    let astride = [[69.0, 86.5], [75.0, 89.5], [43.0, 105.5], [37.0, 102.5]];
    assert_eq!(corners(tile(&map, "brick-wall", is_east)), astride);
}

#[test]
fn lights_are_objects_and_only_a_lit_flame_moves() {
    let (mut dungeon, catalog) = (field(3, 1), Catalog::built_in());
    let doused = Element::new(catalog.kind("brazier")).with_properties(|all| all.doused = true);
    dungeon.grid_mut().place(Cell::new(0, 0), Zone::North, catalog.kind("torch"));
    dungeon.grid_mut().place(Cell::new(1, 0), Zone::Center, catalog.kind("crystal"));
    dungeon.grid_mut().place(Cell::new(2, 0), Zone::Center, doused);
    let scratch = Scratch::new();
    export(&dungeon, &scratch.path("a.tmj"), Some(View::TopDown));
    assert_holds(&scratch.path("a.tmj"), &dungeon);
    let map = json(&scratch.path("a.tmj"));
    let lights = objects(&map, "lights").map(|it| {
        let own = ["colour", "radius", "height", "flicker", "lit", "element"]
            .map(|key| property(it, key));
        json!([it["x"], it["y"], own])
    });
    let expected = [
        json!([16, 6.4, ["#ffff9838", 120.0, 30.0, true, true, null]]),
        json!([48, 16, ["#ff50d0ff", 120.0, 30.0, false, true, null]]),
        json!([80, 16, ["#ffff9838", 110.0, 24.0, true, false, "brazier_2_0"]]),
    ];
    assert_eq!(Vec::from_iter(lights), expected);

    let sheet = super::pictures::open(&scratch.path("a-tiles-top.png"));
    let pixels = |id: &Value| {
        let (id, columns) = (id.as_u64().unwrap() as u32, sheet.width() / 32);
        image::imageops::crop_imm(&sheet, id % columns * 32, id / columns * 32, 32, 32).to_image()
    };
    for (kind, duration) in [("water", 429), ("lava", 429), ("brazier", 143)] {
        let frames = tile(&map, kind, |_| true)["animation"].as_array().unwrap();
        assert_eq!(Vec::from_iter(frames.iter().map(|it| &it["duration"])), [duration; 4]);
        assert!(
            frames.windows(2).all(|it| pixels(&it[0]["tileid"]) != pixels(&it[1]["tileid"])),
            "{kind}"
        );
    }
    let out = tile(&map, "brazier", |it| property(it, "undercroft.doused") == true);
    assert!(out["animation"].is_null() && tile(&map, "crystal", |_| true)["animation"].is_null());
    assert!(pixels(&out["id"]) != pixels(&tile(&map, "brazier", |_| true)["id"]));
    assert_eq!(objects(&map, "elements").next().unwrap()["gid"], out["id"].as_u64().unwrap() + 1);
}

#[test]
fn lights_that_would_make_a_map_too_large_to_import_are_left_out() {
    let (scratch, mut dungeon) = (Scratch::new(), field(100, 100));
    let (mut block, candles) =
        (dungeon.grid().block(Cell::new(0, 0)).clone(), dungeon.catalog().kind("candles"));
    (0..8).for_each(|_| block.push(Zone::Center, candles.clone()));
    dungeon.grid().area().cells().for_each(|cell| dungeon.grid_mut().set(cell, block.clone()));
    let warnings = format::write(&dungeon, scratch.path("a.tmx"), &Default::default()).unwrap();
    assert!(warnings.len() == 1 && warnings[0].to_string().contains("000 lights"), "{warnings:?}");
    assert_holds(&scratch.path("a.tmx"), &dungeon);
}
