//! Exports in the real programs: Tiled, its rasterizer, Lua and LuaJIT.

use std::path::Path;
use std::process::Command;

use glam::UVec2;
use image::{Rgba, RgbaImage, imageops};
use undercroft::dungeon::{self, Dungeon, Margins, Note};
use undercroft::edit::{self, Editor};
use undercroft::format::{self, Options};
use undercroft::generate::{Recipe, Style};
use undercroft::grid::{Cell, Size};
use undercroft::render::View;

use super::jumble::{AWKWARD, jumble, jumble_on};
use super::{assert_holds, export};
use crate::places::{Scratch, repository};

/// What `program` prints. It keeps its settings in a folder of its own.
#[track_caller]
pub fn output(program: &str, arguments: &[&dyn AsRef<std::ffi::OsStr>]) -> String {
    let (mut command, home) = (Command::new(program), Scratch::new());
    command.args(arguments).env("QT_QPA_PLATFORM", "offscreen").env("LC_ALL", "C.UTF-8");
    let output = command.env("HOME", home.path("")).output().expect(program);
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn save_in_tiled(from: &Path, to: &Path) {
    let format = if to.extension().unwrap() == "tmx" { "tmx" } else { "json" };
    output("tiled", &[&"--export-map", &format, &from, &to]);
}

/// The shipped dungeons, one of each generated style, some jumbles, and some with storeys.
fn dungeons() -> impl Iterator<Item = Dungeon> {
    let generate = |&style| Recipe::new(style, 7).generate(Size::new(31, 24).unwrap()).unwrap();
    let shipped = dungeon::shipped().iter().map(|one| one.dungeon());
    let storeyed = [crate::format::inn(), jumble_on(&[-1, 0, 2], 14), jumble_on(&[0, 1], 15)];
    shipped.chain(Style::ALL.iter().map(generate)).chain((10..14).map(jumble)).chain(storeyed)
}

fn views() -> impl Iterator<Item = Option<View>> {
    [None, Some(View::TopDown)].into_iter().cycle()
}

#[test]
#[ignore = "needs Tiled"]
fn dungeons_come_back_equal_from_tiled() {
    for (dungeon, view) in dungeons().zip(views()) {
        let scratch = Scratch::new();
        let [ours, json, xml] = ["a.tmx", "b.tmj", "c.tmx"].map(|name| scratch.path(name));
        export(&dungeon, &ours, view);
        save_in_tiled(&ours, &json);
        assert_holds(&json, &dungeon);
        save_in_tiled(&json, &xml);
        assert_holds(&xml, &dungeon);
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_opens_our_json_with_the_tileset_inside() {
    let (scratch, dungeon) = (Scratch::new(), dungeon::shipped()[0].dungeon());
    let [ours, theirs] = ["a.tmj", "b.tmx"].map(|name| scratch.path(name));
    export(&dungeon, &ours, None);
    output("tiled", &[&"--export-map", &"tmx", &ours, &theirs]);
    assert_eq!(format::read(&theirs).unwrap().warnings, []);
    assert_holds(&theirs, &dungeon);
}

/// What `picture` shows, in 40×40 patches of colour. What is clear or `background` is left out.
fn patches(mut picture: RgbaImage, background: Rgba<u8>) -> RgbaImage {
    let (mut min, mut max) = (UVec2::MAX, UVec2::ZERO);
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        if pixel[3] == 0 || *pixel == background {
            *pixel = background;
        } else {
            (min, max) = (min.min(UVec2::new(x, y)), max.max(UVec2::new(x, y)));
        }
    }
    let shown = imageops::crop_imm(&picture, min.x, min.y, max.x - min.x + 1, max.y - min.y + 1);
    imageops::thumbnail(&*shown, 40, 40)
}

/// The mean difference in a channel.
fn distance(one: &RgbaImage, other: &RgbaImage) -> f64 {
    let gaps = one.iter().zip(other.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b)));
    gaps.sum::<f64>() / f64::from(3 * one.width() * one.height())
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn the_rasterizer_draws_what_we_draw() {
    let (scratch, bare) = (Scratch::new(), dungeon::shipped()[0].dungeon());
    // In isometric, the rasterizer alone cuts off treetops that stand out past the map's bounds.
    let mut editor = Editor::new(bare.clone());
    let margins = Margins { north: 4, east: 4, south: 4, west: 4 };
    editor.run(edit::Command::Resize { margins, confirmed: false }).unwrap();
    let padded = editor.dungeon().clone();
    for (name, view, dungeon) in
        [("a.tmx", View::Isometric, padded), ("a.tmj", View::TopDown, bare)]
    {
        let [map, theirs, ours] = [name, "theirs.png", "ours.png"].map(|name| scratch.path(name));
        export(&dungeon, &map, Some(view));
        output("tmxrasterizer", &[&map, &theirs]);
        let mut options = Options::default();
        (options.view, options.light) = (Some(view), Some(false));
        format::write(&dungeon, &ours, &options).unwrap();
        let pictures = [ours, theirs].map(|path| image::open(path).unwrap().into_rgba8());
        let background = *pictures[0].get_pixel(0, 0);
        let [ours, theirs] = pictures.map(|picture| patches(picture, background));
        let (near, far) =
            (distance(&ours, &theirs), distance(&ours, &imageops::rotate180(&theirs)));
        assert!(near < 6.0 && near < far / 3.0, "{name}: {near}, and {far} upside down");
    }
}

#[test]
#[ignore = "needs Lua and LuaJIT"]
fn lua_loads_every_export_and_finds_the_ground_first() {
    let mut crowded = jumble(1);
    // More tables than LuaJIT takes in one function.
    *crowded.notes_mut() = vec![Note::new(Cell::new(0, 0), AWKWARD); 70_000];
    for (dungeon, view) in dungeons().chain([crowded]).zip(views()) {
        let scratch = Scratch::new();
        export(&dungeon, &scratch.path("a.lua"), view);
        let blocks = dungeon.grid().blocks();
        let ground = blocks.map(|(_, block)| block.ground().map_or("", |it| it.kind().name()));
        let mut notes = Vec::from_iter(dungeon.notes());
        notes.sort_by_key(|note| note.cell.level);
        let notes = notes.into_iter().map(|note| &*note.text);
        let expected = String::from_iter(ground.chain(notes).flat_map(|text| [text, "\n"]));
        for lua in ["lua5.4", "luajit"] {
            let script = repository("tests/samples/list-map.lua");
            assert!(output(lua, &[&script, &scratch.path("a.lua")]) == expected, "{lua}");
        }
    }
}
