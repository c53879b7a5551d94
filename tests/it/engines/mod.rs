//! Exports in the engines that read them: the examples in real Phaser and LÖVE, and the rules by
//! which Simple Tiled Implementation places things.

use std::fs;
use std::path::Path;

use image::RgbaImage;
use serde_json::Value;
use undercroft::dungeon::Dungeon;
use undercroft::format::{self, Options};
use undercroft::render::View;

use crate::browser;
use crate::format::tiled::programs::output;
use crate::places::{Scratch, repository, sample};

const CRYPT: &str = "dungeons/crypt-in-the-pines.ron";
/// It has art of its own, in a second tileset.
const POND: &str = "dungeons/pond/pond.ron";
/// It has storeys.
const INN: &str = "tests/samples/inn.ron";

/// Exports the dungeon in the repository's `file` under each of `names`.
fn exported(file: &str, view: View, names: &[&str]) -> Scratch {
    let (scratch, mut options) = (Scratch::new(), Options::default());
    let dungeon = Dungeon::load(repository(file)).unwrap();
    for name in names {
        options.view = (*name != "grid.json").then_some(view);
        format::write(&dungeon, scratch.path(name), &options).unwrap();
    }
    scratch
}

fn open(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

fn hide(owner: &mut Value, names: &[&str]) {
    for layer in owner.get_mut("layers").and_then(Value::as_array_mut).into_iter().flatten() {
        if names.iter().any(|&name| layer["name"] == name) {
            layer["visible"] = false.into();
        }
        hide(layer, names);
    }
}

/// Holds that the middle of `shown` is what Tiled draws of `map` up to level 0: as a whole, and
/// where it has tile objects. A game sorts and animates, so not every pixel is the same.
#[track_caller]
fn assert_drawn_as_in_tiled(shown: &RgbaImage, map: &Path) {
    let mut file: Value = serde_json::from_slice(&fs::read(map).unwrap()).unwrap();
    let mut rasterize = |names: &[&str]| {
        hide(&mut file, names);
        let [part, picture] = ["part.tmj", "part.png"].map(|name| map.with_file_name(name));
        fs::write(&part, file.to_string()).unwrap();
        output("tmxrasterizer", &[&part, &picture]);
        open(&picture)
    };
    let whole = rasterize(&["routes", "notes", "Rooms", "storey 1", "storey 2"]);
    let bare = rasterize(&["elements"]);
    let number = |key: &str| file[key].as_i64().unwrap() as i32;
    let rows = match file["orientation"] == "isometric" {
        true => number("width") + number("height"),
        false => 2 * number("height"),
    };
    // The rasterizer adds room for the layers that are moved up or down.
    let layers = file["layers"].as_array().unwrap().iter();
    let below = layers.filter_map(|it| it["offsety"].as_i64()).fold(0, i64::max) as i32;
    let height = rows * number("tileheight") / 2;
    let above = whole.height() as i32 - height - below;
    let right = (shown.width() as i32 - whole.width() as i32) / 2;
    let down = (shown.height() as i32 - height) / 2 - above;

    let opaque = whole.enumerate_pixels().filter(|it| it.2[3] == u8::MAX && it.1 as i32 >= above);
    let (mut all, mut objects) = ([0; 2], [0; 2]);
    for (x, y, pixel) in opaque {
        let own =
            shown.get_pixel_checked(x.wrapping_add_signed(right), y.wrapping_add_signed(down));
        let is_same =
            own.is_some_and(|it| it.0.iter().zip(pixel.0).all(|(a, b)| a.abs_diff(b) <= 2));
        all[usize::from(is_same)] += 1;
        objects[usize::from(is_same)] += u32::from(bare.get_pixel(x, y) != pixel);
    }
    let [all, objects] =
        [all, objects].map(|[other, same]| f64::from(same) / f64::from(same + other));
    assert!(all > 0.97 && objects > 0.97, "{all} of all pixels, and {objects} of the objects'");
}

fn play_in_phaser(file: &str, view: View) {
    let scratch = exported(file, view, &["map.tmj", "grid.json"]);
    browser::run("phaser.js", &[&scratch.path("")]);
    assert_drawn_as_in_tiled(&open(&scratch.path("shown.png")), &scratch.path("map.tmj"));
}

#[test]
#[ignore = "needs Chromium, tmxrasterizer, and `npm ci` in tests/browser and examples/web"]
fn phaser_plays_a_dungeon_in_both_views() {
    play_in_phaser(CRYPT, View::Isometric);
    play_in_phaser(CRYPT, View::TopDown);
}

#[test]
#[ignore = "needs Chromium, tmxrasterizer, and `npm ci` in tests/browser and examples/web"]
fn phaser_plays_storeys_and_a_second_tileset() {
    play_in_phaser(INN, View::Isometric);
    play_in_phaser(POND, View::Isometric);
}

#[test]
#[ignore = "needs LÖVE, Xvfb and tmxrasterizer"]
fn the_love_example_draws_what_tiled_does() {
    let cases = [(CRYPT, View::TopDown), (INN, View::Isometric), (POND, View::Isometric)];
    for (file, view) in cases {
        let scratch = exported(file, view, &["map.lua", "tiled.tmj"]);
        let example = repository("examples/love");
        fs::copy(example.join("conf.lua"), scratch.path("conf.lua")).unwrap();
        fs::copy(example.join("main.lua"), scratch.path("example.lua")).unwrap();
        fs::copy(sample("love-screenshot.lua"), scratch.path("main.lua")).unwrap();
        output(
            "xvfb-run",
            &[&"--auto-servernum", &"love", &scratch.path(""), &scratch.path("shown.png")],
        );
        assert_drawn_as_in_tiled(&open(&scratch.path("shown.png")), &scratch.path("tiled.tmj"));
    }
}

#[test]
#[ignore = "needs LuaJIT"]
fn simple_tiled_implementation_would_put_all_where_the_manual_says() {
    for file in [CRYPT, POND, INN] {
        for view in [View::Isometric, View::TopDown] {
            let scratch = exported(file, view, &["map.lua"]);
            let counts = output("luajit", &[&sample("sti-rules.lua"), &scratch.path("map.lua")]);
            assert!(counts.split_whitespace().all(|it| it != "0"), "{file}: {counts}");
        }
    }
}

#[test]
fn lua_leaves_no_gaps_between_tilesets_and_keeps_each_tile() {
    let scratch = Scratch::new();
    let set = |first: u32, name: &str| {
        format!(
            r#"<tileset firstgid="{first}" name="{name}" tilewidth="8" tileheight="8">
            <image source="{name}.png" width="16" height="8"/></tileset>"#
        )
    };
    RgbaImage::new(16, 8).save(scratch.path("a.png")).unwrap();
    RgbaImage::new(16, 8).save(scratch.path("b.png")).unwrap();
    let flipped = 1_u32 << 31;
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">{}
        <tileset firstgid="10" name="sparse" tilewidth="8" tileheight="8">
        <tile id="5"><image source="a.png" width="16" height="8"/></tile></tileset>{}
        <layer width="4" height="1"><data encoding="csv">2,15,40,{}</data></layer>
        <objectgroup><object gid="41" width="8" height="8"/></objectgroup></map>"#,
        set(1, "a"),
        set(40, "b"),
        flipped + 41,
    );
    let dungeon = format::read(scratch.file("a.tmx", map)).unwrap().dungeon;
    format::write(&dungeon, scratch.path("a.lua"), &Options::default()).unwrap();
    let lua =
        String::from_iter(fs::read_to_string(scratch.path("a.lua")).unwrap().split_whitespace());
    let data = format!("{{2,10,3,{}}}", flipped + 4);
    for words in [r#"firstgid=3,name="b""#, r#"firstgid=5,name="sparse""#, &data, "{id=1,gid=4,"] {
        assert!(lua.contains(words), "{words} in {lua}");
    }
}
