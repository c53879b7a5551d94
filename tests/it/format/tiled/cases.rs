//! Small maps that each show one way to get a Tiled map wrong. They are in `tests/samples/tiled`,
//! where `as-tiled.png` is `tmxrasterizer`'s picture.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use undercroft::dungeon::Dungeon;
use undercroft::format;
use undercroft::grid::Cell;
use undercroft::render::{Camera, Point, Renderer, Stage};

use super::pictures::{likeness, open, unlit};
use super::{export, json, named, warnings};
use crate::places::{Scratch, sample};
use crate::program::run;

fn map(case: &str) -> PathBuf {
    sample("tiled").join(case).join(if case == "old-json" { "map.json" } else { "map.tmx" })
}

fn dungeon(case: &str) -> Dungeon {
    format::read(map(case)).unwrap().dungeon
}

fn info(case: &str) -> Value {
    run("info", &[&map(case)], "--json").json(0)
}

/// The length of the path between two cells of `file`, if there is one.
fn path(file: &Path, cells: &str) -> Option<u64> {
    let ran = run("path", &[&file], &format!("{cells} --json"));
    assert!(ran.code < 2, "{ran:?}");
    ran.json(ran.code)["length"].as_f64().map(|it| it as u64)
}

/// The map after it has been a native file.
fn returned(case: &str, name: &str) -> String {
    let scratch = Scratch::new();
    dungeon(case).save(scratch.path("map.ron")).unwrap();
    export(&Dungeon::load(scratch.path("map.ron")).unwrap(), &scratch.path(name), None);
    fs::read_to_string(scratch.path(name)).unwrap()
}

#[test]
fn each_is_drawn_as_tiled_draws_it_and_so_is_its_export() {
    for case in [
        "ground-blocks-cut",
        "ground-tall-tile-cut",
        "ground-offset-holes",
        "sliced-tree-cut",
        "soft-shadow",
        "flat-outlined",
        "mottled",
        "layer-order",
        "layer-offset-height",
        "scaled-object",
        "rotated-object",
        "jpg-tileset",
        "staggered",
    ] {
        let (scratch, theirs) = (Scratch::new(), open(&map(case).with_file_name("as-tiled.png")));
        export(&dungeon(case), &scratch.path("a.tmx"), None);
        for dungeon in [dungeon(case), format::read(scratch.path("a.tmx")).unwrap().dungeon] {
            let share = likeness(&unlit(&dungeon), &theirs);
            assert!(share >= 0.99, "{case}: {share}");
        }
    }
    let other = open(&map("flat-outlined").with_file_name("as-tiled.png"));
    assert!(likeness(&unlit(&dungeon("ground-blocks-cut")), &other) < 0.9);
}

#[test]
fn every_attribute_of_every_case_comes_back_in_its_order() {
    /// Its tags and attributes, and its tiles' ids.
    fn words(text: &str) -> Vec<&str> {
        text.split([' ', '\n', '<', '>', '/', ',']).filter(|it| !it.is_empty()).collect()
    }
    let folders = fs::read_dir(sample("tiled")).unwrap().map(|it| it.unwrap().file_name());
    let cases = Vec::from_iter(folders.map(|it| it.into_string().unwrap()));
    assert_eq!(cases.len(), 33);
    for case in cases.iter().filter(|it| !["old-json", "everything"].contains(&it.as_str())) {
        let (before, after) = (fs::read_to_string(map(case)).unwrap(), returned(case, "map.tmx"));
        assert_eq!(words(&after), words(&before), "{case}");
    }
    let after: Value = serde_json::from_str(&returned("old-json", "map.tmj")).unwrap();
    for (key, value) in json(&map("old-json"))["tilesets"][0].as_object().unwrap() {
        assert_eq!(after["tilesets"][0][key], *value);
    }
}

#[test]
fn what_is_solid_is_what_its_author_meant() {
    for case in ["floor-second", "bridge", "anchor-point", "collides-false", "doorway"] {
        assert_eq!(path(&map(case), "0,1 4,1"), Some(4), "{case}");
    }
    for case in ["polyline-wall", "thin-rect", "passable-false", "layers-renamed"] {
        assert_eq!(path(&map(case), "0,1 4,1"), None, "{case}");
        assert_eq!(path(&map(case), "0,0 0,2"), Some(2), "{case}");
    }
    assert_eq!(path(&map("old-json"), "0,0 2,0"), None);
    assert_eq!([&info("floor-second"), &info("staggered")].map(|it| &it["floor_cells"]), [15, 15]);
    assert_eq!(info("thin-rect")["wall_edges"], 3);
}

#[test]
fn a_collision_line_is_no_route_and_numbered_points_are_one() {
    let walled = info("polyline-wall");
    assert_eq!((&walled["mode"], &walled["routes"]), (&json!("walk"), &json!([])));
    let routes = info("waypoints")["routes"].take();
    assert_eq!(routes.as_array().unwrap().len(), 1);
    assert_eq!(routes[0]["waypoints"], json!([[0, 0], [2, 0], [2, 2], [4, 2]]));
}

#[test]
fn a_role_on_the_command_line_replaces_the_guess_and_is_kept() {
    let (scratch, file) = (Scratch::new(), map("layers-renamed"));
    let roles = |info: Value| {
        Vec::from_iter(info["layers"].as_array().unwrap().iter().map(|it| it["role"].clone()))
    };
    assert_eq!(roles(info("layers-renamed")), ["ground", "decoration", "solid"]);
    assert_eq!(path(&file, "0,1 4,1 --layer COLLISION=Decoration"), Some(4));
    assert_eq!(path(&file, "0,1 4,1 --layer collision=decoration --layer object=water"), Some(6));
    for name in ["a.ron", "a.tmx", "a.tmj"] {
        assert_eq!(run("convert", &[&file, &scratch.path(name)], "--layer collision=road").code, 0);
        let info = run("info", &[&scratch.path(name)], "--json").json(0);
        assert_eq!(roles(info), ["ground", "decoration", "road"], "{name}");
    }
    run("info", &[&file], "--layer walls=solid").assert_refused("\"collision\"");
    run("info", &[&file], "--layer object=lava").assert_refused("decoration");
}

#[test]
fn a_picture_rectangle_is_one_cube_and_a_render_size_fits_the_grid() {
    let picture = unlit(&dungeon("image-rect"));
    let is_red = |it: &image::Rgba<u8>| it[3] == 255 && it[0] / 2 > it[1] && it[0] / 2 > it[2];
    let columns = |test: &dyn Fn(&image::Rgba<u8>) -> bool| {
        let all = || picture.enumerate_pixels().filter(|it| test(it.2)).map(|it| it.0);
        [all().min().unwrap(), all().max().unwrap()]
    };
    let ([left, right], [edge, _]) = (columns(&is_red), columns(&|it| it[3] > 0));
    // Cell (2, 1) of a map 3 cells high begins 3 half cells from its left tip.
    assert!((left - edge).abs_diff(3 * 32) <= 2 && (right - left).abs_diff(63) <= 2);
    let fitted = unlit(&dungeon("render-size-grid"));
    assert_eq!(fitted.dimensions(), (5 * 16, 3 * 16));
    assert!(fitted.pixels().all(|it| it[3] == 255));
}

#[test]
fn an_animated_tile_plays() {
    let (dungeon, mut camera) = (dungeon("animation"), Camera::new(64, 64));
    camera.look_at(Point::above(Cell::new(2, 1), 0.0));
    let [first, second, again] = [0.05, 0.15, 0.25].map(|time| {
        let stage = Stage::new(&dungeon).at_time(time);
        Renderer::new().scene(&stage, &camera).to_picture().pixel(32, 32)
    });
    assert!(first != second && first == again, "{first:?} {second:?} {again:?}");
    let mut map: Value = serde_json::from_str(&returned("animation", "map.tmj")).unwrap();
    let frames = json!([{"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 100}]);
    assert_eq!(named(&mut map["tilesets"], "t")["tiles"][0]["animation"], frames);
}

#[test]
fn check_is_silent_on_what_is_normal_and_a_tile_past_its_tileset_is_named() {
    for case in ["collision-on-void", "layers-renamed", "spawn-zone-dropped", "everything"] {
        let ran = run("check", &[&map(case)], "");
        assert!(ran.out.starts_with("0 errors and 0 warnings") && ran.err.is_empty(), "{ran:?}");
    }
    let said = warnings(&format::read(map("gid-past-tileset")).unwrap());
    assert_eq!(said, ["in the layer \"g\", no tileset has the tile 9 at (2, 1)"]);
}

#[test]
fn solid_cells_are_walls_on_a_tabletop() {
    for case in ["solid-to-vtt", "solid-ground-to-vtt"] {
        let scratch = Scratch::new();
        let file = scratch.path("a.dd2vtt");
        assert_eq!(run("convert", &[&map(case), &file], "").code, 0);
        assert_eq!((path(&file, "0,1 4,1"), path(&file, "0,0 1,2")), (None, Some(3)), "{case}");
    }
}

#[test]
fn what_the_first_release_made_of_a_map_means_what_it_meant() {
    for name in ["version-1.ron", "version-1.tmx"] {
        let file = sample("tiled/layers-renamed").join(name);
        let loaded = format::read(&file).unwrap();
        assert_eq!((warnings(&loaded), loaded.dungeon.layers()), (Vec::new(), &[][..]), "{name}");
        assert_eq!((path(&file, "0,1 4,1"), path(&file, "0,0 1,1")), (None, Some(2)), "{name}");
        let scratch = Scratch::new();
        export(&loaded.dungeon, &scratch.path("a.tmj"), None);
        let mut map = json(&scratch.path("a.tmj"));
        assert_eq!(named(&mut map["layers"], "ground")["data"], json!([1; 15].as_slice()));
        assert_eq!(named(&mut map["layers"], "center-2")["data"][7], 3, "{name}");
    }
}
