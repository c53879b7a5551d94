//! A map from Tiled is written back with all that it had, and with only what was added.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use undercroft::dungeon::{Clip, Dungeon, LayerContent, Object, ObjectShape};
use undercroft::edit::{Button, Command, DetailEdit, Editor, Gesture, LayerEdit, ObjectEdit};
use undercroft::edit::{Pointer, Refusal, Tool};
use undercroft::format::{self, Options};
use undercroft::grid::{Area, Cell, Element, Zone};
use undercroft::path::{Mover, Moves, Pathfinder};

use super::jumble::AWKWARD;
use super::{assert_holds, export, json, named, row, tmx};
use crate::format::read;
use crate::places::{Scratch, sample};

/// A copy of the map that has one of everything, and its path.
fn everything() -> (Scratch, PathBuf) {
    let scratch = Scratch::new();
    for file in fs::read_dir(sample("tiled/everything")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), scratch.path("").join(file.file_name())).unwrap();
    }
    let path = scratch.path("map.tmx");
    (scratch, path)
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn an_untouched_map_is_saved_to_the_byte_and_so_is_its_frozen_native_file() {
    let (scratch, path) = everything();
    let (before, loaded) = (fs::read_to_string(&path).unwrap(), format::read(&path).unwrap());
    assert_eq!(loaded.warnings, []);
    for dungeon in [loaded.dungeon, Dungeon::load(scratch.path("version-2.ron")).unwrap()] {
        export(&dungeon, &path, None);
        assert_eq!(fs::read_to_string(&path).unwrap(), before);
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 6, "no file is added");
    }
}

#[test]
fn json_has_all_that_xml_had_and_is_saved_again_the_same() {
    let (scratch, path) = everything();
    let file = scratch.path("map.tmj");
    export(&format::read(&path).unwrap().dungeon, &file, None);
    let (before, mut map) = (json(&file), json(&file));
    for (name, kind, value) in [
        ("boss", "object", json!(9)),
        ("dusk", "color", json!("#80ff8800")),
        ("gravity", "float", json!(9.81)),
        ("loot", "class", json!({"gold": 7})),
        ("music", "file", json!("sounds/theme.ogg")),
        ("wet", "bool", json!(true)),
    ] {
        let property = named(&mut map["properties"], name);
        assert_eq!((&property["type"], &property["value"]), (&json!(kind), &value));
    }
    assert_eq!(names(&map["layers"]), ["Sky", "Ground", "Town", "People", "Patrols"]);
    let guard = json!({
        "id": 9, "template": "guard.tx", "x": 80, "y": 112, "name": "Guard", "type": "npc", "gid": 3,
        "width": 64, "height": 64, "visible": true,
        "properties": [{"name": "health", "type": "int", "value": 12}],
    });
    assert_eq!(map["layers"][3]["objects"][0], guard);
    export(&format::read(&file).unwrap().dungeon, &file, None);
    assert_eq!(json(&file), before);
    export(&format::read(&file).unwrap().dungeon, &path, None);
    assert!(fs::read_to_string(&path).unwrap().contains("<cloud height=\"3\"/>"));
}

#[test]
fn json_made_from_xml_needs_no_other_file_and_links_to_its_tileset_again_in_xml() {
    let (scratch, path) = everything();
    let file = scratch.path("map.tmj");
    export(&format::read(&path).unwrap().dungeon, &file, None);
    let text = fs::read_to_string(&file).unwrap();
    assert!(!text.contains(r#""source""#) && !text.contains(r#""compression""#), "{text}");
    export(&format::read(&file).unwrap().dungeon, &path, None);
    assert!(fs::read_to_string(&path).unwrap().contains(r#"firstgid="1" source="ground.tsx"/>"#));

    fs::remove_file(scratch.path("ground.tsx")).unwrap();
    export(&format::read(&file).unwrap().dungeon, &path, None);
    assert!(!fs::read_to_string(&path).unwrap().contains("ground.tsx"));
}

#[test]
fn json_from_tiled_keeps_its_links_and_its_encoding() {
    let (scratch, _) = everything();
    let map = json!({
        "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 32, "tileheight": 32,
        "tilesets": [{"firstgid": 1, "source": "ground.tsx"}],
        "layers": [
            {"type": "tilelayer", "encoding": "base64", "data": "AQAAAA==", "width": 1, "height": 1},
            {"type": "objectgroup", "objects": [{"id": 9, "template": "guard.tx", "x": 8, "y": 9}]},
        ],
    });
    let file = scratch.file("a.tmj", map.to_string());
    format::read(&file).unwrap().dungeon.save(scratch.path("a.ron")).unwrap();
    export(&Dungeon::load(scratch.path("a.ron")).unwrap(), &file, None);
    let after = json(&file);
    for part in ["/tilesets", "/layers/0/data", "/layers/1/objects"] {
        assert_eq!(after.pointer(part), map.pointer(part));
    }
}

#[test]
fn paths_lead_to_the_same_files_from_another_folder() {
    let (scratch, path) = everything();
    scratch.file("sounds/theme.ogg", "");
    fs::create_dir(scratch.path("out")).unwrap();
    export(&format::read(&path).unwrap().dungeon, &scratch.path("out/map.tmj"), None);
    let mut map = json(&scratch.path("out/map.tmj"));
    let paths = [
        named(&mut map["properties"], "music")["value"].take(),
        map["tilesets"][0]["undercroft_source"].take(),
        map["tilesets"][0]["image"].take(),
        map["layers"][0]["image"].take(),
        map["layers"][3]["objects"][0]["template"].take(),
    ];
    for path in paths {
        assert!(scratch.path("out").join(path.as_str().unwrap()).is_file(), "{path}");
    }
}

#[test]
fn what_is_added_goes_on_new_layers_and_leaves_the_others_as_they_were() {
    let (scratch, path) = everything();
    let (file, mut dungeon) = (scratch.path("map.tmj"), format::read(&path).unwrap().dungeon);
    export(&dungeon, &file, None);
    let before = json(&file);
    let wall = dungeon.catalog().kind("brick-wall");
    dungeon.grid_mut().place(Cell::new(3, 1), Zone::North, wall);
    let layer = dungeon.add_layer(AWKWARD, LayerContent::Objects { in_order: false }).unwrap();
    assert!(dungeon.add_objects([Object::new(layer, ObjectShape::Point, [1.5, 2.25])]));
    export(&dungeon, &file, None);

    let mut after = json(&file);
    for list in ["layers", "tilesets"] {
        let old = before[list].as_array().unwrap();
        assert_eq!(after[list].as_array().unwrap()[..old.len()], *old);
    }
    assert_eq!(names(&after["layers"])[5..], [AWKWARD, "north"]);
    let added = named(&mut after["layers"], AWKWARD);
    assert_eq!((&added["id"], &added["objects"][0]["id"]), (&json!(12), &json!(30)));
    assert_eq!((&after["nextlayerid"], &after["nextobjectid"]), (&json!(14), &json!(31)));
    assert_eq!(named(&mut after["properties"], "mode")["value"], "hard");
    let again = format::read(&file).unwrap().dungeon;
    assert!(again.grid() == dungeon.grid());
    export(&again, &file, None);
    assert_eq!(json(&file), after);
}

#[test]
fn a_staggered_map_of_each_sort_has_its_cells_side_by_side_and_goes_back_the_same() {
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        let data = "\n1,2,3,4,\n5,6,7,8,\n9,10,11,12\n";
        let text = format!(
            r#"<map orientation="staggered" width="4" height="3" tilewidth="64" tileheight="32" staggeraxis="{axis}" staggerindex="{index}">
            <tileset firstgid="1" name="t" tilewidth="64" tileheight="32"/>
            <layer name="a" width="4" height="3"><data encoding="csv">{data}</data></layer>
            <objectgroup><object id="1" x="70" y="30.5"><point/></object></objectgroup></map>"#
        );
        let (scratch, dungeon) = (Scratch::new(), read("a.tmx", &text).dungeon);
        let mut finder = Pathfinder::new(dungeon.grid(), Mover::Walker);
        let floor = dungeon.grid().blocks().filter(|it| it.1.has_ground()).map(|it| it.0);
        let floor = Vec::from_iter(floor);
        assert_eq!(floor.len(), 12);
        assert!(floor.iter().all(|&to| finder.path(floor[0], to, Moves::default()).is_some()));
        export(&dungeon, &scratch.path("a.tmx"), None);
        let after = fs::read_to_string(scratch.path("a.tmx")).unwrap();
        for kept in [text.lines().next().unwrap(), data, r#"x="70" y="30.5""#] {
            assert!(after.contains(kept), "{kept} in {after}");
        }
    }
}

#[test]
fn an_infinite_map_keeps_its_chunks_where_they_were() {
    let chunk = |x: i32, first: u32| {
        let data = [first].into_iter().chain([0; 255]);
        json!({"x": x, "y": -16, "width": 16, "height": 16, "data": Vec::from_iter(data)})
    };
    let chunks = json!([chunk(-32, 1), chunk(16, 2)]);
    let map = json!({
        "orientation": "isometric", "infinite": true, "width": 3, "height": 3, "tilewidth": 8,
        "tileheight": 4, "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 4}],
        "layers": [{"type": "tilelayer", "name": "a", "chunks": chunks}],
    });
    let scratch = Scratch::new();
    export(&read("a.tmj", &map.to_string()).dungeon, &scratch.path("a.tmj"), None);
    let after = json(&scratch.path("a.tmj"));
    assert_eq!((&after["layers"][0]["chunks"], &after["width"]), (&chunks, &json!(3)));
}

#[test]
fn a_dungeon_s_own_layers_and_objects_come_back_from_either_syntax() {
    let mut dungeon = crate::format::bordered();
    let furniture = dungeon.add_layer("Furniture", LayerContent::Elements);
    let table = Element::new(dungeon.catalog().kind("barrel"));
    dungeon.grid_mut().place(Cell::new(1, 1), Zone::Center, table.with_layer(furniture));
    let layer = dungeon.add_layer("Zones", LayerContent::Objects { in_order: true }).unwrap();
    let corners = vec![[0.0, 0.0], [1.0, 0.5], [0.25, 1.0]];
    let shapes = [
        ObjectShape::Point,
        ObjectShape::Polygon(corners.clone()),
        ObjectShape::Line(corners),
        ObjectShape::Text("A <sign>".into()),
        ObjectShape::Picture("barrel".into()),
    ];
    assert!(dungeon.add_objects(shapes.map(|shape| Object::new(layer, shape, [1.25, 2.5]))));
    let mut plank = Object::new(layer, ObjectShape::Rectangle, [2.0, 0.5]);
    (plank.size, plank.rotation) = ([2.0, 0.5], 90.0);
    assert!(dungeon.add_objects([plank]));
    let scratch = Scratch::new();
    export(&dungeon, &scratch.path("a.tmj"), None);
    let corners = [(0, 0), (0, 64), (-16, 64), (-16, 0)].map(|(x, y)| json!({"x": x, "y": y}));
    let mut map = json(&scratch.path("a.tmj"));
    assert_eq!(
        named(&mut map["layers"], "Zones")["objects"][5]["polygon"],
        json!(corners),
        "Tiled turns on the screen"
    );
    for name in ["a.tmx", "a.tmj"] {
        let scratch = Scratch::new();
        assert_eq!(format::write(&dungeon, scratch.path(name), &Options::default()).unwrap(), []);
        assert_holds(&scratch.path(name), &dungeon);
    }
}

#[test]
fn what_is_done_in_tiled_to_a_generated_layer_is_kept() {
    let scratch = Scratch::new();
    let file = scratch.path("a.tmj");
    export(&crate::format::bordered(), &file, None);
    let mut map = json(&file);
    let north = named(&mut map["layers"], "north");
    (north["name"], north["opacity"], north["parallaxx"]) =
        (json!("Back walls"), json!(0.5), json!(2));
    let depth = json!({"name": "depth", "type": "int", "value": 3});
    north["properties"].as_array_mut().unwrap().insert(0, depth);
    named(&mut map["layers"], "routes")["color"] = json!("#ff0000");
    format::read(scratch.file("a.tmj", map.to_string()))
        .unwrap()
        .dungeon
        .save(scratch.path("a.ron"))
        .unwrap();
    export(&Dungeon::load(scratch.path("a.ron")).unwrap(), &file, None);
    assert_eq!(json(&file)["layers"], map["layers"]);
}

fn click(editor: &mut Editor, x: f32, y: f32) {
    for gesture in [Gesture::Press(Pointer::at(x, y), Button::Primary), Gesture::Release] {
        editor.run(Command::Pointer(gesture)).unwrap();
    }
}

/// The JSON of the map that has one of everything, before and after `edit`.
fn edited(edit: impl FnOnce(&mut Editor)) -> [Value; 2] {
    let (scratch, path) = everything();
    let (file, mut editor) =
        (scratch.path("map.tmj"), Editor::new(format::read(path).unwrap().dungeon));
    export(editor.dungeon(), &file, None);
    let before = json(&file);
    edit(&mut editor);
    export(editor.dungeon(), &file, None);
    [before, json(&file)]
}

#[test]
fn objects_that_are_cut_and_pasted_keep_their_ids_their_templates_and_their_types() {
    let objects = edited(|editor| {
        for command in [Command::UseTool(Tool::Select), Command::SelectAll, Command::Cut] {
            editor.run(command).unwrap();
        }
        let clip = Clip::from_text(&editor.clip().unwrap().to_text()).unwrap();
        editor.run(Command::Paste(Some(clip.into()))).unwrap();
        click(editor, 2.9, 1.9);
    })
    .map(|mut map| {
        let mut all = named(&mut map["layers"], "People")["objects"].as_array().unwrap().clone();
        all.sort_by_key(|it| it["id"].as_u64());
        all
    });
    assert_eq!(objects[1], objects[0]);
}

#[test]
fn an_object_that_loses_what_its_template_gives_is_written_whole() {
    let [_, after] = edited(|editor| {
        let mut guard = editor.dungeon().object(0).unwrap().clone();
        guard.properties.clear();
        editor.run(Command::Object(0, ObjectEdit::Set("properties", guard.into()))).unwrap();
    });
    let guard = &after["layers"][3]["objects"][0];
    assert_eq!([&guard["template"], &guard["properties"]], [&Value::Null; 2]);
    assert_eq!(
        [&guard["name"], &guard["type"], &guard["gid"]],
        [&json!("Guard"), &json!("npc"), &json!(3)]
    );
}

#[test]
fn a_property_of_the_map_is_changed_and_keeps_its_type() {
    let [mut before, after] = edited(|editor| {
        let mut all = std::collections::BTreeMap::new();
        all.insert("boss".to_owned(), undercroft::grid::Value::Int(4));
        editor.run(Command::Details(DetailEdit::Properties(all))).unwrap();
    });
    let mut boss = named(&mut before["properties"], "boss").take();
    boss["value"] = json!(4);
    assert_eq!(after["properties"][0], boss);
    assert!(!names(&after["properties"]).contains(&"wet"));
}

#[test]
fn a_raised_tile_is_shown_on_its_steps() {
    let mut editor = Editor::new(format::read(sample("tiled/mottled/map.tmx")).unwrap().dungeon);
    editor.run(Command::UseTool(Tool::Raise)).unwrap();
    click(&mut editor, 0.5, 0.5);
    let scratch = Scratch::new();
    export(editor.dungeon(), &scratch.path("a.tmj"), None);
    let mut map = json(&scratch.path("a.tmj"));
    let tile = map["layers"][0]["data"][0].clone();
    assert_eq!(named(&mut map["layers"], "surface+12")["data"][0], tile);
    assert!(format::read(scratch.path("a.tmj")).unwrap().dungeon.grid() == editor.dungeon().grid());
}

#[test]
fn a_native_file_elsewhere_writes_the_map_back_to_the_byte() {
    let ((_home, path), elsewhere) = (everything(), Scratch::new());
    let before = fs::read_to_string(&path).unwrap();
    format::read(&path).unwrap().dungeon.save(elsewhere.path("a.ron")).unwrap();
    export(&Dungeon::load(elsewhere.path("a.ron")).unwrap(), &path, None);
    assert_eq!(fs::read_to_string(&path).unwrap(), before);
}

#[test]
fn a_layer_of_another_size_than_its_map_keeps_its_own() {
    let layers = [
        row("a", "1,1,1"),
        row("b", "0,2,0,0,3"),
        row("c", "4").replace("<layer", "<layer x=\"1\""),
    ];
    let scratch = Scratch::new();
    export(&read("a.tmx", &tmx(3, 1, &layers.concat())).dungeon, &scratch.path("a.tmj"), None);
    let map = json(&scratch.path("a.tmj"));
    let layers = map["layers"].as_array().unwrap().iter().map(|it| json!([it["x"], it["data"]]));
    assert_eq!(
        json!([map["width"], Vec::from_iter(layers)]),
        json!([3, [[0, [1, 1, 1]], [0, [0, 2, 0, 0, 3]], [1, [4]]]])
    );
}

#[test]
fn a_missing_tileset_is_left_room_for_its_ids() {
    let text =
        tmx(1, 1, &[r#"<tileset firstgid="5" source="lost.tsx"/>"#, &row("a", "5")].concat());
    let (scratch, mut dungeon) = (Scratch::new(), read("a.tmx", &text).dungeon);
    let wall = dungeon.catalog().kind("brick-wall");
    dungeon.grid_mut().place(Cell::new(0, 0), Zone::North, wall);
    format::write(&dungeon, scratch.path("a.tmj"), &Options::default()).unwrap();
    assert!(json(&scratch.path("a.tmj"))["tilesets"][2]["firstgid"].as_u64() > Some(60_000));
}

#[test]
fn two_layers_with_one_id_keep_it() {
    let layers = ["a", "b"].map(|name| row(name, "1").replace("<layer", "<layer id=\"1\""));
    let text = tmx(1, 1, &layers.concat()).replace("<map", "<map nextlayerid=\"2\"");
    let scratch = Scratch::new();
    export(&read("a.tmx", &text).dungeon, &scratch.path("a.tmj"), None);
    let map = json(&scratch.path("a.tmj"));
    assert_eq!([&map["layers"][0]["id"], &map["layers"][1]["id"], &map["nextlayerid"]], [1, 1, 2]);
}

#[test]
fn a_map_with_no_ids_gains_none_by_a_cut_and_states_the_next_free_ones_once_it_has_some() {
    let objects = r#"<objectgroup name="people"><object x="8" y="8"/></objectgroup>"#;
    let mut editor = Editor::new(read("a.tmx", &tmx(1, 1, &(row("a", "1") + objects))).dungeon);
    for command in [Command::SelectAll, Command::Cut, Command::Paste(None)] {
        editor.run(command).unwrap();
    }
    click(&mut editor, 0.5, 0.5);
    let (scratch, mut dungeon) = (Scratch::new(), editor.dungeon().clone());
    let file = scratch.path("a.tmx");
    export(&dungeon, &file, None);
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains(r#"<object x="8" y="8"/>"#) && !text.contains("objectid"), "{text}");

    let layer = dungeon.add_layer("new", LayerContent::Objects { in_order: false }).unwrap();
    assert!(dungeon.add_objects([Object::new(layer, ObjectShape::Point, [0.5; 2])]));
    export(&dungeon, &scratch.path("a.tmj"), None);
    let map = json(&scratch.path("a.tmj"));
    assert_eq!([0, 1, 2].map(|nth| &map["layers"][nth]["id"]), [1, 2, 3]);
    assert_eq!([&map["nextlayerid"], &map["nextobjectid"]], [4, 2]);
}

#[test]
fn a_route_with_an_area_gains_no_second_line_and_still_follows_its_own() {
    let (_scratch, path) = everything();
    let mut dungeon = format::read(&path).unwrap().dungeon;
    dungeon.routes_mut()[0].end = Some(Area::from(Cell::new(5, 3)));
    export(&dungeon, &path, None);
    assert_eq!(format::read(&path).unwrap().dungeon.routes(), dungeon.routes());
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(text.matches("<polyline").count(), 1);
    fs::write(&path, text.replace("0,96 128,96", "0,96 64,96")).unwrap();
    dungeon.routes_mut()[0].waypoints[2].x -= 2;
    assert_eq!(format::read(&path).unwrap().dungeon.routes(), dungeon.routes());
}

#[test]
fn a_collision_marker_goes_on_the_collision_layer_and_never_on_the_ground() {
    let (scratch, _) = everything();
    let set = |first: u32, name: &str| {
        format!(
            r#"<tileset firstgid="{first}" name="{name}" tilewidth="64" tileheight="64" tilecount="4"
            columns="4"><image source="iso.png" width="256" height="64"/></tileset>"#
        )
    };
    let marks = row("collision", "5,0").replace("<layer", r#"<layer visible="0""#);
    let text = tmx(2, 1, &[set(5, "Collisions"), row("ground", "1,1"), marks].concat());
    let mut editor = Editor::new(format::read(scratch.file("a.tmx", &text)).unwrap().dungeon);
    editor.run(Command::UseTool(Tool::Paint)).unwrap();
    editor.run(Command::ChooseKind("Collisions:1".into())).unwrap();
    editor.run(Command::Pointer(Gesture::Press(Pointer::at(1.5, 0.5), Button::Primary))).unwrap();
    let refusal = editor.run(Command::Pointer(Gesture::Release));
    assert_eq!(refusal, Err(Refusal::LayerHidden("collision".into())));
    editor.run(Command::Layer(editor.dungeon().layers()[1].id, LayerEdit::Hide(false))).unwrap();
    click(&mut editor, 1.5, 0.5);
    format::write(editor.dungeon(), scratch.path("a.tmj"), &Options::default()).unwrap();
    let layers = &json(&scratch.path("a.tmj"))["layers"];
    assert_eq!([&layers[0]["data"], &layers[1]["data"]], [&json!([1, 1]), &json!([5, 6])]);
}

#[test]
fn a_doctype_and_a_comment_before_the_map_stay_there() {
    let (scratch, path) = everything();
    let prolog = "<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- Free to use,\n & \"as is\" -->\n<map ";
    let text = fs::read_to_string(&path).unwrap().replacen("<map ", prolog, 1);
    fs::write(&path, &text).unwrap();
    format::read(&path).unwrap().dungeon.save(scratch.path("a.ron")).unwrap();
    let dungeon = Dungeon::load(scratch.path("a.ron")).unwrap();
    export(&dungeon, &path, None);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    export(&dungeon, &scratch.path("a.tmj"), None);
    assert!(json(&scratch.path("a.tmj")).get("!").is_none());
}
