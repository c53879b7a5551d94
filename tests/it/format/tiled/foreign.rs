//! Maps that were made in Tiled.

use std::fs;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use image::{Rgba, RgbaImage};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;
use undercroft::dungeon::{Dungeon, Mode, Note, ObjectShape};
use undercroft::format::{self, Options};
use undercroft::grid::{Cell, Size, Trait, Zone};
use undercroft::render::View;

use super::{assert_holds, export, json, kinds, row, tmx, warnings};
use crate::format::read;
use crate::places::{Scratch, sample};

fn ground(dungeon: &Dungeon) -> Vec<&str> {
    let blocks = dungeon.grid().blocks();
    blocks.map(|(_, block)| block.ground().map_or("", |it| it.kind().name())).collect()
}

fn waypoints(dungeon: &Dungeon) -> Vec<(i32, i32)> {
    dungeon.routes()[0].waypoints.iter().map(|cell| (cell.x, cell.y)).collect()
}

/// In even light, at 32 pixels a cell.
fn from_above(dungeon: &Dungeon) -> RgbaImage {
    let (scratch, mut options) = (Scratch::new(), Options::default());
    (options.view, options.cell_pixels) = (Some(View::TopDown), Some(32));
    options.light = Some(false);
    format::write(dungeon, scratch.path("a.png"), &options).unwrap();
    image::open(scratch.path("a.png")).unwrap().into_rgba8()
}

const RED: [bool; 4] = [true, false, false, true];
const BLUE: [bool; 4] = [false, false, true, true];

fn hue(picture: &RgbaImage, x: u32, y: u32) -> [bool; 4] {
    picture.get_pixel(x, y).0.map(|channel| channel > 128)
}

#[test]
fn everything_lands_in_its_cell_in_either_syntax() {
    let loaded = format::read(sample("meadow.tmx")).unwrap();
    let dungeon = &loaded.dungeon;
    assert_eq!((dungeon.grid().size(), dungeon.mode()), (Size::new(3, 2).unwrap(), Mode::Defense));
    let expected = ["land:0", "land:0-h", "land:1-road", "", "land:0-v-d", "things:0"];
    assert_eq!(ground(dungeon), expected);
    assert_eq!(kinds(dungeon, 1, 1, Zone::Center), ["things:1-standing-solid"]);
    assert_eq!(kinds(dungeon, 0, 0, Zone::Center), ["chest"]);
    assert_eq!(waypoints(dungeon), [(0, 0), (2, 0), (2, 1)]);
    assert_eq!(dungeon.notes(), [Note::new(Cell::new(2, 1), "Two\nlines")]);
    for name in ["meadow.tmx", "meadow.tmj"] {
        let text = fs::read_to_string(sample(name)).unwrap().replace('\n', "\r\n");
        let text = text.replace("orthogonal", "Orthogonal");
        let as_on_windows = read(&name.replace("tm", "TM"), &format!("\u{feff}\r\n{text}\r\n"));
        assert_eq!(&as_on_windows.dungeon, dungeon, "{name}");
    }
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let ids = [1, 0, 0x8000_0002_u32, 300];
    let bytes = ids.map(u32::to_le_bytes).concat();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::best());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let mut files = vec![
        tmx(4, 1, &row("", "1,0,\n 2147483650 ,300")),
        tmx(
            4,
            1,
            &row("", ",,,").replace(
                " encoding=\"csv\">,,,",
                r#"><tile gid="1"/><tile/><tile gid="2147483650"></tile><tile gid="300"/>"#,
            ),
        ),
    ];
    for (compression, packed) in [
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
        ("", bytes),
    ] {
        let data = STANDARD.encode(packed);
        let xml = format!("base64\" compression=\"{compression}\">\n  {data}\n ");
        files.push(tmx(4, 1, &row("", ",,,").replace("csv\">,,,", &xml)));
        let map = json!({
            "orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8}],
            "layers": [{"type": "tilelayer", "width": 4, "height": 1, "encoding": "base64",
                "compression": compression, "data": data}],
        });
        files.push(map.to_string());
    }
    for text in files {
        let loaded = read(if text.starts_with('<') { "a.tmx" } else { "a.json" }, &text);
        assert_eq!(ground(&loaded.dungeon), ["t:0", "", "t:1-h", "t:299"], "{text}");
    }
}

#[test]
fn an_infinite_map_is_cut_to_its_used_cells_and_its_objects_move_along() {
    let body = r#"<layer><data encoding="csv">
        <chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>
        <chunk x="0" y="0" width="2" height="2">2,0,0,0</chunk></data></layer>
        <objectgroup><object x="-16" y="-16"><polyline points="0,0 32,32"/></object></objectgroup>"#;
    let dungeon = read("a.tmx", &tmx(9, 9, body).replace("<map", "<map infinite=\"1\"")).dungeon;
    assert_eq!(ground(&dungeon), ["t:0", "", "", "t:1"]);
    assert_eq!(waypoints(&dungeon), [(0, 0), (1, 1)]);
}

#[test]
fn no_two_lines_give_routes_of_one_name() {
    let line = |name| format!(r#"<object name="{name}"><polyline points="0,0 32,0"/></object>"#);
    let lines = ["a", "a 3", "a", "a", "a 2"].map(line).concat();
    let dungeon = read("a.tmx", &tmx(4, 4, &format!("<objectgroup>{lines}</objectgroup>"))).dungeon;
    let names = Vec::from_iter(dungeon.routes().iter().map(|route| &route.name));
    assert_eq!(names, ["a", "a 3", "a 2", "a 4", "a 2 2"]);
}

#[test]
fn a_line_snaps_to_grid_lines_and_is_clipped_to_the_map() {
    let line = r#"<objectgroup name="way"><object x="10" y="0">
        <polyline points="-50,31 53,31.5 53,94 500,94"/></object></objectgroup>"#;
    let loaded = read("a.tmx", &tmx(4, 4, line));
    assert_eq!(waypoints(&loaded.dungeon), [(0, 1), (2, 1), (2, 2), (3, 2)]);
    assert_eq!(loaded.dungeon.routes()[0].name, "way");
    let line_object = loaded.dungeon.object(0).unwrap();
    let ObjectShape::Line(points) = &line_object.shape else { panic!("{line_object:?}") };
    assert_eq!((points[0][0], points[3][0]), (-50.0 / 32.0, 500.0 / 32.0), "the line stays whole");

    let isometric = tmx(4, 4, &line.replace("-50,31 53,31.5 53,94 500,94", "6,16 70,48"))
        .replace("orthogonal", "isometric")
        .replacen("tilewidth=\"32\"", "tilewidth=\"64\"", 1);
    assert_eq!(waypoints(&read("a.tmx", &isometric).dungeon), [(0, 0), (2, 1)]);
}

#[test]
fn names_classes_properties_and_shapes_say_what_is_solid() {
    let tiles = r#"><tile id="1" class="Wall"/>
        <tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>
        <tile id="3"><properties><property name="solid" type="bool" value="false"/></properties></tile>
        <tile id="4"><objectgroup><object width="32" height="32"/></objectgroup></tile></tileset>"#;
    let body = [
        row("Wall and floor", "1,1,1,1,1,1,1,1,1,1"),
        row("Detail", "1,2,3,4,5,0,0,0,0,0"),
        row("No collision", "0,0,0,0,0,1,0,0,0,0"),
        row("innerWalls", "0,0,0,0,0,0,1,0,0,0"),
        row("Collision", "0,0,0,0,0,0,0,1,0,0").replace("<layer", "<layer visible=\"0\""),
        format!("<group name=\"Obstacles\">{}</group>", row("", "0,0,0,0,0,0,0,0,1,0")),
        r#"<objectgroup><object type="solid" x="290" width="30" height="30"/></objectgroup>"#
            .into(),
    ];
    let dungeon = read("a.tmx", &tmx(10, 1, &body.concat()).replacen("/>", tiles, 1)).dungeon;
    let is_solid = dungeon.grid().blocks().map(|(_, block)| block.holds(Trait::BlocksWalking));
    assert_eq!(String::from_iter(is_solid.map(|it| if it { '#' } else { '.' })), ".##.#.####");
}

#[test]
fn a_template_has_the_tile_of_its_own_tileset() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("sets")).unwrap();
    scratch.file("sets/b.tsj", r#"{"name": "b", "tilewidth": 32, "tileheight": 32}"#);
    let template = r#"<template><tileset firstgid="1" source="b.tsj"/>
        <object gid="3" width="32" height="32"><properties><property name="text" value="old"/>
        <property name="lock" value="iron"/></properties></object></template>"#;
    scratch.file("sets/a.tx", template);
    let object = r#"<objectgroup><object template="sets/a.tx" x="32" y="32">
        <properties><property name="text" value="new"/></properties></object></objectgroup>"#;
    for listed in [r#"<tileset firstgid="50" source="sets/b.tsj"/>"#, ""] {
        let path = scratch.file("a.tmx", tmx(2, 1, &[listed, object].concat()));
        let dungeon = format::read(path).unwrap().dungeon;
        let object = dungeon.object(0).unwrap();
        assert_eq!(object.shape, ObjectShape::Picture("b:2".into()));
        assert_eq!(["text", "lock"].map(|key| object.properties[key].to_string()), ["new", "iron"]);
    }
}

#[test]
fn what_is_missing_is_a_warning() {
    let body = r#"<tileset firstgid="10" source="lost.tsx"/>
        <tileset firstgid="20" name="p" tilewidth="32" tileheight="32"><image source="lost.png"/></tileset>
        <objectgroup><object template="lost.tx"/></objectgroup>"#;
    let loaded = read("a.tmx", &tmx(3, 1, &[body, &row("", "1,10,20")].concat()));
    assert_eq!(ground(&loaded.dungeon), ["t:0", "lost:0", "p:0"]);
    let said = warnings(&loaded).join("\n");
    for words in ["lost.tsx", "lost.png", "lost.tx:"] {
        assert!(said.contains(words), "{words} in {said}");
    }
}

#[test]
fn tall_isometric_ground_covers_the_tiles_behind_it_and_from_above_fills_its_own_cell() {
    let scratch = Scratch::new();
    let colours = [[255, 0, 0, 255], [0, 0, 255, 255]].map(Rgba);
    let tiles = RgbaImage::from_fn(128, 64, |x, _| colours[x as usize / 64]);
    tiles.save(scratch.path("t.png")).unwrap();
    let map = format!(
        r#"<map orientation="isometric" width="2" height="1" tilewidth="64" tileheight="32">
        <tileset firstgid="1" name="t" tilewidth="64" tileheight="64"><image source="t.png"/></tileset>
        {}</map>"#,
        row("", "1,2")
    );
    let dungeon = format::read(scratch.file("a.tmx", map)).unwrap().dungeon;
    let picture = from_above(&dungeon);
    assert_eq!([2, 30, 34, 62].map(|x| hue(&picture, x, 16)), [RED, RED, BLUE, BLUE]);
    let mut options = Options::default();
    options.light = Some(false);
    format::write(&dungeon, scratch.path("a.png"), &options).unwrap();
    let picture = image::open(scratch.path("a.png")).unwrap().into_rgba8();
    let count = |colour| picture.pixels().filter(|&&pixel| pixel == colour).count();
    assert_eq!(colours.map(count), [64 * 64 - 32 * 48, 64 * 64]);
}

#[test]
fn a_foreign_map_keeps_its_look_its_tilesets_and_its_ids() {
    let scratch = Scratch::new();
    let left_red = |x, _| Rgba(if x % 32 < 16 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    RgbaImage::from_fn(64, 32, left_red).save(scratch.path("land.png")).unwrap();
    let clear = Rgba([255, 0, 255, 255]);
    RgbaImage::from_pixel(64, 32, clear).save(scratch.path("things.png")).unwrap();
    let source = scratch.file("meadow.tmx", fs::read(sample("meadow.tmx")).unwrap());
    fs::create_dir(scratch.path("out")).unwrap();
    let original = format::read(source).unwrap().dungeon;
    original.save(scratch.path("out/a.ron")).unwrap();
    let dungeon = Dungeon::load(scratch.path("out/a.ron")).unwrap();

    let picture = from_above(&dungeon);
    assert_eq!([40, 56].map(|x| hue(&picture, x, 8)), [BLUE, RED], "the flipped tile");
    assert_eq!([40, 56].map(|y| hue(&picture, 48, y)), [BLUE, RED], "turned, under a clear one");

    export(&dungeon, &scratch.path("meadow.tmj"), None);
    let map = json(&scratch.path("meadow.tmj"));
    assert_eq!(map["layers"][0]["data"], json(&sample("meadow.tmj"))["layers"][0]["data"]);
    assert_eq!(
        (&map["tilesets"][1]["firstgid"], &map["tilesets"][1]["image"]),
        (&json!(11), &json!("things.png"))
    );
    assert_holds(&scratch.path("meadow.tmj"), &original);
}

#[test]
fn what_lies_above_the_player_s_layer_is_overhead_and_the_player_is_the_start() {
    let player = r#"<objectgroup><object name="enemySpawn" x="8" y="8"/><object name="mainPlayer" x="40" y="8"/></objectgroup>"#;
    let layers = [&row("level 1", "1,1"), &row("level 2", "2,0"), player, &row("level 3", "3,0")];
    let dungeon = read("a.tmx", &tmx(2, 1, &layers.concat())).dungeon;
    let roles = Vec::from_iter(dungeon.layers().iter().map(|it| it.role.name()));
    assert_eq!(roles, ["ground", "decoration", "decoration", "overhead"]);
    assert_eq!(
        Vec::from_iter(dungeon.grid().find(Trait::Start).map(|it| it.0.cell)),
        [Cell::new(1, 0)]
    );
}

#[test]
fn a_players_copy_has_nothing_of_a_hidden_layer() {
    let chest = r#"<objectgroup visible="0"><object type="chest" x="40" y="8"/></objectgroup>"#;
    let dungeon = read("a.tmx", &tmx(2, 1, &(row("a", "1,1") + chest))).dungeon;
    let has_chest = [false, true].map(|player| {
        let (scratch, mut options) = (Scratch::new(), Options::default());
        options.player = player;
        format::write(&dungeon, scratch.path("a.svg"), &options).unwrap();
        fs::read_to_string(scratch.path("a.svg")).unwrap().contains("Chest")
    });
    assert_eq!(has_chest, [true, false]);
}
