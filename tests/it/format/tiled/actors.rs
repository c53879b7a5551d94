//! Things that act are objects, and come back as they were changed.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use undercroft::catalog::{Catalog, Field, FieldType};
use undercroft::dungeon::{self, Class, Dungeon, LayerContent, Object, ObjectShape};
use undercroft::format;
use undercroft::grid::{self, Cell, Element, Zone};
use undercroft::render::View;

use super::programs::{output, save_in_tiled};
use super::{assert_holds, export, json, named, objects, pictures, property, warnings};
use crate::places::Scratch;

const VIEWS: [View; 2] = [View::Isometric, View::TopDown];

fn thing(kind: &str, change: impl FnOnce(&mut grid::Properties)) -> Element {
    Element::new(Catalog::built_in().kind(kind)).with_properties(change)
}

fn plain(kind: &str) -> Element {
    thing(kind, |_| ())
}

fn grunt() -> Element {
    thing("goblin", |all| _ = all.custom.insert("rank".into(), grid::Value::Int(3)))
}

/// 8×8 cells, with a terrace two steps high in the south-east, and a wall along the north.
fn hall() -> Dungeon {
    let mut dungeon = crate::format::field(8, 8);
    let fields =
        ["rank", "morale"].map(|it| Field::new(it, FieldType::Int).or(grid::Value::Int(7)));
    dungeon.classes_mut().push(Class::new("goblin", fields.into()));
    let grid = dungeon.grid_mut();
    for (x, y) in [(6, 6), (6, 7), (7, 6), (7, 7), (6, 6), (6, 7), (7, 6), (7, 7)] {
        grid.update(Cell::new(x, y), |block| block.insert(Zone::Bottom, 0, plain("riser")));
    }
    for x in 0..5 {
        grid.place(Cell::new(x, 0), Zone::North, plain("hedge"));
    }
    grid.place(Cell::new(1, 1), Zone::Center, grunt());
    grid.place(Cell::new(3, 3), Zone::East, thing("door", |all| all.lock = Some("brass".into())));
    grid.place(Cell::new(1, 5), Zone::Center, thing("crate", |all| all.id = Some("cache".into())));
    grid.place(Cell::new(1, 5), Zone::Center, plain("candles"));
    grid.place(Cell::new(7, 7), Zone::Center, plain("chest"));
    dungeon
}

/// `hall` with what players don't see. Its secret door takes the place of a piece of the hedge.
fn hall_with_secrets() -> Dungeon {
    let mut dungeon = hall();
    let grid = dungeon.grid_mut();
    grid.update(Cell::new(2, 0), |it| it.edit(Zone::North, |all| all[0] = plain("secret-door")));
    for (x, zone, kind) in
        [(0, Zone::Top, "start"), (1, Zone::Center, "pit-trap"), (2, Zone::Top, "no-towers")]
    {
        grid.place(Cell::new(x, 3), zone, plain(kind));
    }
    for (x, zone, kind) in [(4, Zone::Center, "ogre"), (5, Zone::Bottom, "marble")] {
        let hide =
            |all: &mut grid::Properties| (all.id, all.starts_hidden) = (Some(kind.into()), true);
        grid.place(Cell::new(x, 4), zone, thing(kind, hide));
    }
    let layer = dungeon.add_layer("Shapes", LayerContent::Objects { in_order: false }).unwrap();
    let mut barrier = Object::new(layer, ObjectShape::Rectangle, [5.0, 1.0]);
    (barrier.class, barrier.size) = ("solid".into(), [2.0, 1.0]);
    assert!(dungeon.add_objects([barrier]));
    dungeon
}

fn actors(map: &mut Value) -> &mut Value {
    &mut named(&mut map["layers"], "elements")["objects"]
}

fn shift(object: &mut Value, by: [f64; 2]) {
    for (axis, by) in ["x", "y"].into_iter().zip(by) {
        object[axis] = json!(object[axis].as_f64().unwrap() + by);
    }
}

/// Changes the `map` of [`hall`] as a designer would, and returns what it then is.
fn edit(map: &mut Value, view: View) -> Dungeon {
    let mut expected = hall();
    let grid = expected.grid_mut();
    let goblin = named(actors(map), "goblin_1_1").clone();

    // A hand is not exact.
    shift(named(actors(map), "goblin_1_1"), [70.0, -5.0]);
    grid.update(Cell::new(1, 1), |block| block.remove(Zone::Center, 0));
    grid.place(Cell::new(3, 1), Zone::Center, grunt());

    // A copy goes where it is seen to stand, which in isometric is 24 pixels up.
    let mut copy = goblin.clone();
    shift(&mut copy, [if view == View::Isometric { 136.0 } else { 160.0 }; 2]);
    copy["id"] = json!(900);
    named(&mut copy["properties"], "morale")["value"] = json!(1);
    let bold =
        |all: &mut grid::Properties| _ = all.custom.insert("morale".into(), grid::Value::Int(1));
    grid.place(Cell::new(6, 6), Zone::Center, grunt().with_properties(bold));

    let mut added = json!({"id": 901, "name": "chief"});
    ["gid", "x", "y", "width", "height"]
        .into_iter()
        .for_each(|key| added[key] = goblin[key].clone());
    grid.place(Cell::new(1, 1), Zone::Center, thing("goblin", |all| all.id = Some("chief".into())));

    named(actors(map), "cache")["name"] = json!("hoard");
    let hoard = thing("crate", |all| all.id = Some("hoard".into()));
    grid.update(Cell::new(1, 5), |it| it.edit(Zone::Center, |all| all[0] = hoard));

    let all = actors(map).as_array_mut().unwrap();
    all.retain(|it| it["type"] != "door");
    grid.update(Cell::new(3, 3), |block| block.remove(Zone::East, 0));
    all.extend([copy, added]);

    named(&mut map["layers"], "center")["data"][5] = goblin["gid"].clone();
    grid.place(Cell::new(5, 0), Zone::Center, plain("goblin"));
    map["nextobjectid"] = json!(902);
    expected
}

#[test]
fn an_actor_that_is_moved_copied_added_renamed_deleted_or_painted_is_all_that_differs() {
    for view in VIEWS {
        let scratch = Scratch::new();
        export(&hall(), &scratch.path("a.tmj"), Some(view));
        let mut map = json(&scratch.path("a.tmj"));
        let expected = edit(&mut map, view);
        assert_holds(&scratch.file("b.tmj", map.to_string()), &expected);

        shift(named(actors(&mut map), "chief"), [-500.0, 0.0]);
        let loaded = format::read(scratch.file("b.tmj", map.to_string())).unwrap();
        assert_eq!(warnings(&loaded), ["dropped 1 object outside the map"]);
    }
}

#[test]
#[ignore = "needs Tiled"]
fn changed_actors_come_back_from_tiled() {
    for view in VIEWS {
        let scratch = Scratch::new();
        export(&hall(), &scratch.path("a.tmj"), Some(view));
        let mut map = json(&scratch.path("a.tmj"));
        let expected = edit(&mut map, view);
        save_in_tiled(&scratch.file("b.tmj", map.to_string()), &scratch.path("c.tmx"));
        assert_holds(&scratch.path("c.tmx"), &expected);
    }
}

#[test]
fn a_game_finds_actors_by_name_and_class_with_all_their_fields_and_doors_by_their_cells() {
    let (scratch, dungeon) = (Scratch::new(), hall_with_secrets());
    export(&dungeon, &scratch.path("a.tmj"), Some(View::TopDown));
    assert_holds(&scratch.path("a.tmj"), &dungeon);
    let mut map = json(&scratch.path("a.tmj"));
    let goblin = named(actors(&mut map), "goblin_1_1").clone();
    assert_eq!(
        [&goblin["type"], &goblin["x"], &goblin["y"]],
        [&json!("goblin"), &json!(32), &json!(64)]
    );
    assert_eq!([property(&goblin, "rank"), property(&goblin, "morale")], [3, 7]);
    for (layer, names) in [
        ("hidden", &["secret-door_2_0_north", "ogre", "marble"][..]),
        ("markers", &["start_0_3", "pit-trap_1_3"]),
    ] {
        assert_eq!(named(&mut map["layers"], layer)["visible"], false);
        assert_eq!(Vec::from_iter(objects(&map, layer).map(|it| &it["name"])), names);
    }
    let door = named(actors(&mut map), "door_3_3_east")["gid"].clone();
    let layers = map["layers"].as_array().unwrap().iter().filter(|it| it["data"][27] == door);
    let layers = Vec::from_iter(layers.map(|it| (property(it, "holds"), &it["visible"])));
    assert_eq!(layers, [(&json!("east"), &json!(false))]);
}

#[test]
fn shipped_dungeons_name_every_object_and_draw_no_actor_or_marker_as_a_tile() {
    const ACTING: [&str; 7] = ["Door", "Figure", "Container", "Switch", "Trap", "Stairs", "Marker"];
    let scratch = Scratch::new();
    for one in dungeon::shipped() {
        export(&one.dungeon(), &scratch.path("a.tmj"), Some(View::TopDown));
        let map = json(&scratch.path("a.tmj"));
        let tiles = map["tilesets"][0]["tiles"].as_array().unwrap().iter();
        let acting = tiles.filter(|tile| ACTING.iter().any(|it| property(tile, it) == true));
        let acting = BTreeSet::from_iter(acting.map(|it| it["id"].as_u64().unwrap() + 1));
        assert!(acting.len() > 100);
        for layer in super::layers(&map).filter(|it| it["visible"] == true) {
            let mut ids = layer["data"].as_array().into_iter().flatten();
            assert!(ids.all(|id| !acting.contains(&id.as_u64().unwrap())), "{}", layer["name"]);
        }
        let mut names = BTreeSet::new();
        let holding = ["elements", "hidden", "markers", "routes", "notes", "lights"];
        for object in holding.into_iter().flat_map(|it| objects(&map, it)) {
            let [name, class] = ["name", "type"].map(|key| object[key].as_str().unwrap());
            assert!(
                !name.is_empty() && names.insert(name) && !["", "element"].contains(&class),
                "{object}"
            );
        }
        assert!(!names.is_empty());
    }
}

#[test]
fn a_tile_in_front_of_an_actor_is_drawn_after_it() {
    let (scratch, mut dungeon) = (Scratch::new(), crate::format::field(8, 8));
    for (at, kind) in (0..).zip(["pillar", "goblin", "pillar"]) {
        dungeon.grid_mut().place(Cell::new(at, at), Zone::Center, plain(kind));
    }
    export(&dungeon, &scratch.path("a.tmj"), None);
    assert_holds(&scratch.path("a.tmj"), &dungeon);
    let map = json(&scratch.path("a.tmj"));
    let pillar = |cell: usize| {
        let has_it = |it: &Value| property(it, "holds") == "center" && it["data"][cell] != 0;
        super::layers(&map).position(has_it).unwrap()
    };
    let goblin = super::layers(&map).position(|it| it["name"] == "elements").unwrap();
    assert!(pillar(0) < goblin && goblin < pillar(18));
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn the_picture_gives_no_marker_barrier_or_secret_away() {
    for view in VIEWS {
        let scratch = Scratch::new();
        let [bare, full, empty] =
            [hall(), hall_with_secrets(), crate::format::field(8, 8)].map(|it| {
                let [map, picture] = ["a.tmx", "a.png"].map(|name| scratch.path(name));
                export(&it, &map, Some(view));
                output("tmxrasterizer", &[&map, &picture]);
                pictures::open(&picture)
            });
        assert!(bare == full && bare != empty);
    }
}
