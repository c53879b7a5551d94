//! Pictures and Tiled maps of the user's art.

use std::fs;

use image::Rgba;
use serde_json::{Value, json};
use undercroft::edit::KindEdit;
use undercroft::format::{self, Options};

use super::*;
use crate::places::sample;
use crate::program::run;

/// No two of its neighbouring pixels are alike, and it has every alpha.
fn noise(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let [red, green, blue, alpha] =
            (x * 7919 + y * y * 1047 + 1).wrapping_mul(2_654_435_761).to_le_bytes();
        Rgba([red, green, blue, if x % 2 == 0 { 255 } else { alpha }])
    })
}

/// A file in which a tall picture, with this many pixels to a cell, stands alone.
fn tower(
    scratch: &Scratch,
    [width, height]: [u32; 2],
    scale: u32,
) -> (std::path::PathBuf, RgbaImage) {
    let picture = noise(2 * scale + 1, 3 * scale);
    picture.save(scratch.path("a.png")).unwrap();
    let text = format!(
        r#"(version: 2, cell_size: ({width}, {height}), rows: ["o"], legend: {{"o": (center: ["my:it"])}},
        kinds: [(name: "my:it", group: Prop, look: Sprite((image: "a.png", shape: Upright, cell_pixels: {scale},
        anchor: ({scale}, {}), frames: [(x: 0, y: 0, width: {}, height: {})])))])"#,
        2 * scale,
        picture.width(),
        picture.height()
    );
    (scratch.file("a.ron", text), picture)
}

const SIZES: [([u32; 2], u32); 4] =
    [([16, 8], 16), ([130, 66], 130), ([256, 128], 256), ([64, 32], 256)];

#[test]
fn an_unlit_png_holds_a_picture_pixel_for_pixel_and_nothing_else() {
    for (cell, scale) in SIZES {
        let scratch = Scratch::new();
        let (map, picture) = tower(&scratch, cell, scale);
        let run = run(
            "convert",
            &[&map, &scratch.path("b.png")],
            &format!("--light off --scale {}", scale / cell[0]),
        );
        assert_eq!((run.code, &*run.err), (0, ""));
        let drawn = open(scratch.path("b.png"));
        let shown = |picture: &RgbaImage| picture.pixels().filter(|it| it[3] > 0).count();
        assert!(holds(&drawn, &picture) && shown(&drawn) == shown(&picture), "{cell:?}");
    }
}

#[test]
fn a_tileset_holds_a_picture_whole() {
    for (cell, scale) in SIZES {
        let scratch = Scratch::new();
        let (map, picture) = tower(&scratch, cell, scale);
        let dungeon = Dungeon::load(map).unwrap();
        assert_eq!(
            format::write(&dungeon, scratch.path("b.tmx"), &Options::default()).unwrap(),
            []
        );
        assert!(holds(&open(scratch.path("b-art.png")), &picture), "{cell:?}");
        assert!(format::read(scratch.path("b.tmx")).unwrap().dungeon == dungeon);
    }
}

/// Exports `dungeon`, and gives its tilesets, each with its `firstgid`.
fn tilesets(dungeon: &Dungeon, scratch: &Scratch) -> Vec<Value> {
    format::write(dungeon, scratch.path("a.tmj"), &Options::default()).unwrap();
    let map: Value = serde_json::from_slice(&fs::read(scratch.path("a.tmj")).unwrap()).unwrap();
    map["tilesets"].as_array().unwrap().clone()
}

/// The tiles of the kind called `name`, each with its id in the map.
fn tiles_of(tilesets: &[Value], name: &str) -> Vec<(u64, Value)> {
    let tiles = tilesets.iter().flat_map(|set| {
        let own = set["tiles"].as_array().unwrap().iter().filter(|tile| tile["type"] == name);
        own.map(|tile| {
            (set["firstgid"].as_u64().unwrap() + tile["id"].as_u64().unwrap(), tile.clone())
        })
    });
    tiles.collect()
}

fn yard(scratch: &Scratch) -> Dungeon {
    for name in ["version-2.ron", "version-2-art.pack.ron"] {
        fs::copy(sample(name), scratch.path(name)).unwrap();
    }
    ["yard.png", "more.png"]
        .iter()
        .for_each(|name| noise(96, 48).save(scratch.path(name)).unwrap());
    Dungeon::load(scratch.path("version-2.ron")).unwrap()
}

#[test]
fn a_tileset_has_the_animations_and_the_terrain_sets() {
    let scratch = Scratch::new();
    let sets = tilesets(&yard(&scratch), &scratch);
    let durations = |name| {
        let steps =
            tiles_of(&sets, name).into_iter().find_map(|it| it.1["animation"].as_array().cloned());
        Vec::from_iter(steps.unwrap().iter().map(|step| step["duration"].as_u64().unwrap()))
    };
    assert_eq!((durations("yard:pool"), durations("yard:hen")), (vec![300; 3], vec![100; 4]));
    let set = &sets.last().unwrap()["wangsets"][0];
    assert_eq!(
        [&set["type"], &set["colors"][0]["name"], &set["colors"][1]["name"]],
        ["corner", "lawn", "pool"]
    );
    let shore = json!([0, 2, 0, 2, 0, 1, 0, 1]);
    assert!(set["wangtiles"].as_array().unwrap().iter().any(|tile| tile["wangid"] == shore));
}

#[test]
fn a_tile_keeps_its_id_when_another_kind_is_deleted() {
    let scratch = Scratch::new();
    let mut editor = Editor::new(yard(&scratch));
    let ids = |editor: &Editor| {
        let sets = tilesets(editor.dungeon(), &scratch);
        ["yard:paling", "yard:pool", "stone"]
            .map(|name| Vec::from_iter(tiles_of(&sets, name).into_iter().map(|it| it.0)))
    };
    let before = ids(&editor);
    assert!(before.iter().all(|ids| !ids.is_empty()));
    for name in ["yard:planks", "yard:hen"] {
        editor.run(Command::Kinds(KindEdit::Delete(name.into()))).unwrap();
        assert_eq!(ids(&editor), before, "{name}");
    }
}

#[test]
fn a_raised_picture_with_no_sides_is_exported_on_steps_of_stone() {
    let scratch = Scratch::new();
    noise(64, 32).save(scratch.path("a.png")).unwrap();
    let floor = |name: &str, sides: &str| {
        format!(
            r#"(name: "my:{name}", group: Floor, traits: [Ground], look: Sprite((image: "a.png",
            shape: Floor, anchor: (32, 16), frames: [(x: 0, y: 0, width: 64, height: 32)], {sides})))"#
        )
    };
    let text = format!(
        r#"(version: 2, kinds: [{}, {}], rows: ["12t"], legend: {{
            "1": (bottom: ["riser", "my:flat"]),
            "2": (bottom: ["riser", "riser", "my:flat"]),
            "t": (bottom: ["riser", "my:thick"]),
        }})"#,
        floor("flat", ""),
        floor("thick", r#"sides: "dirt""#)
    );
    let mut dungeon = Dungeon::load(scratch.file("a.ron", text)).unwrap();
    let sets = tilesets(&dungeon, &scratch);
    let [stone, flat, thick] = ["stone", "my:flat", "my:thick"].map(|it| tiles_of(&sets, it)[0].0);
    let map: Value = serde_json::from_slice(&fs::read(scratch.path("a.tmj")).unwrap()).unwrap();
    let layers = map["layers"].as_array().unwrap()[..5].iter();
    assert_eq!(
        Value::from_iter(layers.map(|it| json!([it["name"], it["data"]]))),
        json!([
            ["ground", [flat, flat, thick]],
            ["raised+12", [stone, stone, thick]],
            ["surface+12", [flat, 0, 0]],
            ["raised+24", [0, stone, 0]],
            ["surface+24", [0, flat, 0]],
        ])
    );
    let loaded = format::read(scratch.path("a.tmj")).unwrap();
    assert_eq!(loaded.warnings, []);
    assert!(loaded.dungeon == dungeon);

    // With large cells, only the built-in tiles that are in use are written.
    dungeon.set_cell_size(undercroft::dungeon::CellSize::new(256, 128).unwrap());
    let sets = tilesets(&dungeon, &scratch);
    assert_eq!(["stone", "marble"].map(|it| tiles_of(&sets, it).len()), [1, 0]);
}

#[test]
fn frozen_exports_of_each_version_open_whole() {
    for (version, name) in [(1, "tmx"), (1, "tmj"), (1, "json"), (2, "tmx"), (2, "json")] {
        let loaded = format::read(sample(&format!("version-{version}-export.{name}"))).unwrap();
        let meant = Dungeon::load(sample(&format!("version-{version}.ron"))).unwrap();
        assert!(loaded.dungeon == meant, "{version} {name}: {}", loaded.dungeon.to_text());
    }
}

#[test]
fn a_tileset_holds_every_frame_of_the_example() {
    let scratch = Scratch::new();
    format::write(&pond(), scratch.path("a.tmx"), &Options::default()).unwrap();
    let tiles = open(scratch.path("a-art.png"));
    for (name, [width, height]) in [("ground.png", [48, 24]), ("hero.png", [40, 40])] {
        let sheet = open(repository("dungeons/pond").join(name));
        let corners = (0..sheet.height() / height)
            .flat_map(|y| (0..sheet.width() / width).map(move |x| [x, y]));
        for [x, y] in corners {
            let frame =
                image::imageops::crop_imm(&sheet, x * width, y * height, width, height).to_image();
            assert!(frame.pixels().all(|it| it[3] == 0) || holds(&tiles, &frame), "{name} {x} {y}");
        }
    }
}

#[test]
fn ground_has_no_holes_on_cells_of_any_shape() {
    for [width, height] in
        [[48, 24], [16, 8], [130, 66], [33, 17], [64, 64], [100, 30], [50, 25], [71, 35]]
    {
        let (scratch, mut dungeon, mut options) = (Scratch::new(), pond(), Options::default());
        dungeon.set_cell_size(undercroft::dungeon::CellSize::new(width, height).unwrap());
        options.light = Some(false);
        format::write(&dungeon, scratch.path("a.png"), &options).unwrap();
        let picture = open(scratch.path("a.png"));
        let [left, top] = [picture.width() / 2 - 2 * width, picture.height() / 2 - height];
        let middle =
            image::imageops::crop_imm(&picture, left, top, 4 * width, 3 * height).to_image();
        assert_eq!(middle.pixels().filter(|it| it[3] < 255).count(), 0, "{width}×{height}");
    }
}
