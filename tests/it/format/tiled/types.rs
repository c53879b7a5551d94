//! Tiled's property types are typed fields, both ways.

use std::fs;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;
use undercroft::catalog::{Field, FieldType, FieldValue};
use undercroft::check::check;
use undercroft::dungeon::{Class, Dungeon, LayerContent, Object, ObjectShape};
use undercroft::edit::{Command, Editor, ObjectEdit};
use undercroft::format::{self, Options};
use undercroft::grid::{Cell, Colour, Element, Value, Zone};

use super::jumble::AWKWARD;
use super::{assert_holds, export, json, named, warnings};
use crate::format::field;
use crate::places::{Scratch, sample};

/// A copy of the sample, with its map in a folder below its project.
fn project() -> Scratch {
    let scratch = Scratch::new();
    for (from, to) in [
        ("typed/game.tiled-project", "game.tiled-project"),
        ("typed/map.tmx", "maps/map.tmx"),
        ("tiled/everything/iso.png", "maps/iso.png"),
    ] {
        scratch.file(to, fs::read(sample(from)).unwrap());
    }
    scratch
}

fn open(scratch: &Scratch) -> Dungeon {
    format::read(scratch.path("maps/map.tmx")).unwrap().dungeon
}

#[test]
fn a_project_s_classes_and_enums_and_the_types_in_use_are_fields() {
    let dungeon = open(&project());
    let [ada, bo, crier] =
        [0, 1, 2].map(|nth| dungeon.fields_of_object(dungeon.object(nth).unwrap()));
    let choice = |text: &str| Some(FieldValue::Choice(text.into()));
    assert_eq!([ada.get("mood"), bo.get("mood")], [choice("Calm"), choice("Cross")]);
    assert_eq!([ada.get("rank"), bo.get("rank")], [choice("Knight"), choice("Squire")]);
    assert_eq!(ada.colour("cloak"), Some(Colour::from_hex(0xff8800)));
    assert_eq!(ada.get("friend"), Some(FieldValue::Object(2)));
    assert_eq!((ada.int("stats.health"), ada.float("stats.speed")), (Some(25), Some(2.5)));
    assert_eq!(ada.int("senses"), Some(3));
    assert_eq!(crier.get("bell"), Some(FieldValue::File("sounds/bell.ogg".into())));
    assert_eq!(crier.list("hours"), Some(vec![FieldValue::Int(6), FieldValue::Int(18)]));
    assert_eq!((crier.bool("loud"), crier.text("shout")), (Some(true), Some("12".into())));
    assert_eq!(dungeon.fields().colour("fog"), Some(Colour::from_hex(0x405060)));
    assert_eq!(dungeon.fields().int("par"), Some(60));
    assert_eq!(check(&dungeon), []);
}

#[test]
fn a_typed_map_is_saved_to_the_byte_with_no_file_added_even_from_a_native_file_elsewhere() {
    let scratch = project();
    open(&scratch).save(scratch.path("a.ron")).unwrap();
    for dungeon in [open(&scratch), Dungeon::load(scratch.path("a.ron")).unwrap()] {
        export(&dungeon, &scratch.path("maps/map.tmx"), None);
        let [saved, first] =
            [scratch.path("maps/map.tmx"), sample("typed/map.tmx")].map(fs::read_to_string);
        assert_eq!(saved.unwrap(), first.unwrap());
        assert_eq!(fs::read_dir(scratch.path("maps")).unwrap().count(), 2);
    }
}

#[test]
fn a_file_in_a_field_is_the_same_file_from_another_folder() {
    let scratch = project();
    let mut dungeon = open(&scratch);
    dungeon.fields_mut().push(Field::new("music", FieldType::File));
    dungeon.custom_mut().insert("music".into(), Value::Text("theme.ogg".into()));
    export(&dungeon, &scratch.path("a.tmj"), None);
    let mut map = json(&scratch.path("a.tmj"));
    let music = json!({"name": "music", "type": "file", "value": "maps/theme.ogg"});
    assert_eq!(*named(&mut map["properties"], "music"), music);
    let crier = &mut map["layers"][1]["objects"][2]["properties"];
    assert_eq!(named(crier, "bell")["value"], "maps/sounds/bell.ogg");
}

#[test]
fn a_value_that_is_set_here_has_the_project_s_type() {
    let scratch = project();
    let mut editor = Editor::new(open(&scratch));
    let text = |text: &str| Value::Text(text.into());
    let edits = [
        (1, "rank", text("Page")),
        (1, "cloak", text("#102030")),
        (1, "stats.health", Value::Int(3)),
        (2, "hours", Value::List(vec![Value::Int(9)])),
    ];
    for (index, name, value) in edits {
        let mut object = editor.dungeon().object(index).unwrap().clone();
        object.properties.insert(name.into(), value);
        editor.run(Command::Object(index, ObjectEdit::Set("properties", object.into()))).unwrap();
    }
    let file = scratch.path("maps/map.tmj");
    export(editor.dungeon(), &file, None);
    let mut map = json(&file);
    assert_eq!(map["properties"].as_array().unwrap().len(), 2);
    let objects = &mut map["layers"][1]["objects"];
    assert_eq!(
        objects[1]["properties"],
        json!([
            {"name": "cloak", "type": "color", "value": "#ff102030"},
            {"name": "rank", "type": "int", "propertytype": "Rank", "value": 0},
            {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"health": 3}},
        ])
    );
    assert_eq!(
        named(&mut objects[2]["properties"], "hours")["value"],
        json!([{"type": "int", "value": 9}])
    );
    assert!(format::read(&file).unwrap().dungeon.objects().eq(editor.dungeon().objects()));
}

#[test]
fn fields_that_are_changed_or_removed_here_stay_so() {
    let scratch = project();
    let mut dungeon = open(&scratch);
    dungeon.classes_mut()[0].fields.push(Field::new("wage", FieldType::Int).within(1.0, 9.0));
    for _ in 0..2 {
        export(&dungeon, &scratch.path("maps/map.tmx"), None);
        assert_holds(&scratch.path("maps/map.tmx"), &dungeon);
        dungeon.classes_mut().clear();
    }
}

#[test]
fn exported_types_are_read_like_a_project_and_a_damaged_file_is_a_warning() {
    let scratch = project();
    let (expected, types) = (open(&scratch), json(&scratch.path("game.tiled-project")));
    fs::remove_file(scratch.path("game.tiled-project")).unwrap();
    assert_eq!(open(&scratch).fields().declared().count(), 0);
    scratch.file("maps/propertytypes.json", types["propertyTypes"].to_string());
    assert_eq!(open(&scratch).classes(), expected.classes());

    scratch.file("maps/propertytypes.json", r#"[{"name": "npc", "members": 7}]"#);
    let told = warnings(&format::read(scratch.path("maps/map.tmx")).unwrap()).concat();
    assert!(told.contains("propertytypes.json") && told.contains("[0].members"), "{told}");

    let members = [(); 9].map(|()| json!({"name": "a", "type": "class", "propertyType": "npc"}));
    let endless =
        json!([{"name": "npc", "type": "class", "useAs": ["object"], "members": members}]);
    scratch.file("maps/propertytypes.json", endless.to_string());
    assert_eq!(open(&scratch).objects().len(), 4);
}

#[test]
fn an_export_has_typed_properties_and_a_project_with_their_types() {
    let (scratch, dungeon) =
        (Scratch::new(), Dungeon::load(sample("version-2-rules.ron")).unwrap());
    export(&dungeon, &scratch.path("a.tmj"), None);
    let mut map = json(&scratch.path("a.tmj"));
    assert_eq!(named(&mut map["properties"], "par")["value"], 45);
    let points = named(&mut map["layers"], "elements")["objects"].as_array().unwrap().clone();
    let point = |id: &str| {
        let has_id = |it: &serde_json::Value| it["name"] == "id" && it["value"] == id;
        points
            .iter()
            .find(|it| it["properties"].as_array().unwrap().iter().any(has_id))
            .unwrap()
            .clone()
    };
    let (mut keeper, gate) = (point("xyzzy-keeper"), point("xyzzy-gate"));
    for expected in [
        json!({"name": "apron", "type": "color", "value": "#ff204060"}),
        json!({"name": "mood", "type": "string", "propertytype": "innkeeper.mood", "value": "xyzzy cross"}),
        json!({"name": "wares.2", "type": "string", "value": "12"}),
        json!({"name": "watches", "type": "object", "value": gate["id"]}),
    ] {
        assert_eq!(*named(&mut keeper["properties"], expected["name"].as_str().unwrap()), expected);
    }
    let types = &mut json(&scratch.path("a-types.tiled-project"))["propertyTypes"];
    assert_eq!(named(types, "innkeeper.mood")["values"], json!(["xyzzy calm", "xyzzy cross"]));
    assert_eq!(named(&mut named(types, "dungeon")["members"], "par")["value"], 60);
}

#[test]
fn random_fields_and_values_that_fit_or_not_come_back() {
    use FieldType::{Bool, Choice, Float, Int, Kind, Reference, Route, Text};
    let names = ["a", "b", "a.1", "name", "text", "kind", "rules", "custom", "undercroft", "x y"];
    let texts = [AWKWARD, "", "12", "#102030", "#80102030", "1,1", "gate", "on", "off"];
    let choice = Choice(vec!["on".into(), "12".into()]);
    let types = [
        Int,
        Float,
        Text,
        Bool,
        FieldType::Colour,
        choice,
        FieldType::Cell,
        Kind,
        Route,
        Reference,
    ];
    let scratch = Scratch::new();
    for seed in 0..16 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let below = |random: &mut Pcg32, limit: usize| random.next_u32() as usize % limit;
        let item = |random: &mut Pcg32| match below(random, 6) {
            0 => Value::Bool(true),
            1 => Value::Int([0, -4, 900][below(random, 3)]),
            2 => Value::Float(0.25),
            _ => Value::Text(texts[below(random, texts.len())].into()),
        };
        let values = |random: &mut Pcg32| {
            let value = |name: &str| match below(random, 3) {
                0 => (
                    name.to_owned(),
                    Value::List((0..below(random, 12)).map(|_| item(random)).collect()),
                ),
                _ => (name.to_owned(), item(random)),
            };
            std::collections::BTreeMap::from_iter(names.map(value))
        };
        let fields = |random: &mut Pcg32| {
            let declared = names.iter().filter_map(|&name| {
                let field = Field::new(name, types.get(below(random, 12))?.clone());
                Some(if below(random, 2) == 0 { field.listed() } else { field })
            });
            Vec::from_iter(declared)
        };
        let mut dungeon = field(3, 3);
        dungeon.set_name("Fields");
        (*dungeon.fields_mut(), *dungeon.custom_mut()) = (fields(random), values(random));
        *dungeon.classes_mut() =
            Vec::from(["urn", "npc"].map(|name| Class::new(name, fields(random))));
        let urn = Element::new(dungeon.catalog().kind("urn"))
            .with_properties(|all| (all.id, all.custom) = (Some("gate".into()), values(random)));
        dungeon.grid_mut().place(Cell::new(1, 1), Zone::Center, urn);
        let layer = dungeon.add_layer("People", LayerContent::Objects { in_order: false }).unwrap();
        let mut object = Object::new(layer, ObjectShape::Point, [0.5, 0.5]);
        (object.class, object.properties) = ("npc".into(), values(random));
        assert!(dungeon.add_objects([object]));
        for name in ["a.tmx", "a.tmj", "a.json"] {
            format::write(&dungeon, scratch.path(name), &Options::default()).unwrap();
            assert_holds(&scratch.path(name), &dungeon);
        }
    }
}
