//! Links between exported levels.

use proptest::prelude::*;

use super::*;

fn convert(scratch: &Scratch, from: &str, to: &str) {
    let mut options = Options::default();
    options.tiles = [".tmx", ".tmj"].iter().any(|it| to.ends_with(it)).then_some(Tiles::Used);
    fs::create_dir_all(scratch.path(to).parent().unwrap()).unwrap();
    format::write(&read(scratch.path(from)), scratch.path(to), &options).unwrap();
}

#[test]
fn a_level_exported_alone_names_the_exports_of_the_others_and_comes_back_as_it_was() {
    for extension in ["tmx", "tmj", "json"] {
        let (scratch, own) = (two_levels(), format!("out/inn.{extension}"));
        convert(&scratch, "tale/inn.ron", &own);
        let text = fs::read_to_string(scratch.path(&own)).unwrap();
        assert!(text.contains(&format!("\"cellar.{extension}\"")), "{text}");
        // Until the cellar is exported too, the stairs lead to the level itself.
        assert_eq!(links(&read(scratch.path(&own))), ["../tale/cellar.ron"]);
        convert(&scratch, "tale/cellar.ron", &format!("out/cellar.{extension}"));
        assert_eq!(links(&read(scratch.path(&own))), [format!("cellar.{extension}")]);

        convert(&scratch, &own, "other/inn.tmx");
        convert(&scratch, "tale/cellar.ron", "other/cellar.tmx");
        for from in [&*own, "other/inn.tmx"] {
            convert(&scratch, from, "tale/back.ron");
            assert_eq!(links(&read(scratch.path("tale/back.ron"))), ["cellar.ron"]);
        }
        // Someone who has only the exports.
        fs::remove_dir_all(scratch.path("tale")).unwrap();
        convert(&scratch, &own, "out/inn.ron");
        assert_eq!(links(&read(scratch.path("out/inn.ron"))), [format!("cellar.{extension}")]);
    }
}

#[test]
fn a_lua_file_names_lua_files_and_nothing_of_where_it_came_from() {
    let scratch = two_levels();
    scratch.file("tale/inn.ron", level("", &["cellar.ron", "inn.ron", "map.ron", "deep/pit.tmx"]));
    convert(&scratch, "tale/inn.ron", "out/map.lua");
    let text = fs::read_to_string(scratch.path("out/map.lua")).unwrap();
    let lines = text.lines().filter(|it| it.contains("leads_to.file"));
    let named = Vec::from_iter(
        lines.map(|it| it.split_once("leads_to.file\"]").unwrap().1.split('"').nth(1).unwrap()),
    );
    assert_eq!(named, ["cellar.lua", "map.lua", "map-2.lua", "deep/pit.lua"]);
    assert!(!text.contains(".ron") && !text.contains("tale"));
}

#[test]
fn rules_the_first_level_and_fields_name_exports_too() {
    let scratch = two_levels();
    let fields = r#"first_level: "inn.ron",
        rules: [(when: Entered("x"), then: [GoToLevel((file: "cellar.ron"))])],
        fields: [(name: "next", type: File), (name: "music", type: File)],
        custom: {"next": "inn.ron", "music": "song.ogg"},"#;
    let hall = read(scratch.file("tale/hall.ron", level_with(fields, &[])));
    export(&scratch, "tmj");
    let text = fs::read_to_string(scratch.path("out/hall.tmj")).unwrap();
    let map: serde_json::Value = serde_json::from_str(&text).unwrap();
    let value = |name: &str| {
        let mut all = map["properties"].as_array().unwrap().iter();
        all.find(|it| it["name"] == name).expect(name)["value"].clone()
    };
    assert_eq!(value("undercroft.first_level"), "inn.tmj");
    assert_eq!(value("undercroft.rules.1.then.1.GoToLevel.file"), "cellar.tmj");
    assert_eq!([value("next"), value("music")], ["inn.tmj", "../tale/song.ogg"]);
    convert(&scratch, "out/hall.tmj", "tale/hall.ron");
    assert!(read(scratch.path("tale/hall.ron")) == hall);
}

#[test]
fn an_object_of_a_map_from_tiled_leads_to_the_export_too() {
    let scratch = two_levels();
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <objectgroup id="1" name="Doors"><object id="1" type="stairs-down" x="8" y="8"><properties>
        <property name="leads_to.file" value="inn.ron"/></properties><point/></object></objectgroup></map>"#;
    scratch.file("tale/yard.tmx", map);
    export(&scratch, "lua");
    let text = fs::read_to_string(scratch.path("out/yard.lua")).unwrap();
    assert!(text.contains("\"inn.lua\"") && !text.contains("inn.ron"), "{text}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn stairs_lead_to_the_same_levels_in_an_export_and_in_that_imported_again(
        paths in prop::collection::btree_set(r"(tale|tale/a|tale/b/a|far)/(a|b|a-a|a-2|a\.b)\.ron", 1..7),
    ) {
        let scratch = Scratch::new();
        let from = |own: &str| {
            let up = "../".repeat(own.matches('/').count());
            Vec::from_iter(paths.iter().map(|it| format!("{up}{it}")))
        };
        for path in paths.iter().map(String::as_str).chain(["tale/first.ron"]) {
            scratch.file(path, level(path, &Vec::from_iter(from(path).iter().map(String::as_str))));
        }
        let exported = export(&scratch, "json");
        let exports = LevelSet::of_files("back", [scratch.path("out/first.json")]).unwrap();
        let imported = format::write_project(&exports, scratch.path("back"), &options("ron", None));
        for level in exported.levels.iter().chain(&imported.unwrap().levels) {
            let names = links(&read(&level.path));
            prop_assert!(names.iter().all(|it| !it.contains('/')), "{:?}", names);
            let stories = names.iter().map(|it| read(level.path.with_file_name(it)).story().to_owned());
            prop_assert_eq!(Vec::from_iter(stories), Vec::from_iter(paths.iter().cloned()));
        }
    }
}

#[test]
fn a_level_with_no_file_that_names_itself_names_its_own_export() {
    let scratch = Scratch::new();
    let mut dungeon = Dungeon::new(read(scratch.file("a.ron", level("", &[]))).grid().clone());
    dungeon.set_first_level(Some("inn.ron".into()));
    format::write(&dungeon, scratch.path("inn.json"), &Options::default()).unwrap();
    assert_eq!(read(scratch.path("inn.json")).first_level(), Some("inn.json"));
}
