//! Storeys in the formats that hold one, and in grid JSON.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use undercroft::format::{self, Options};
use undercroft::grid::{Cell, Trait};

use super::{assert_refused, field, inn, read, written};
use crate::places::{Scratch, sample};
use crate::program::{Run, run};

fn convert(scratch: &Scratch, name: &str, options: &str) -> Run {
    run("convert", &[&sample("inn.ron"), &scratch.path(name)], options)
}

fn files(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("")).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn json_of(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn each_storey_has_a_file_that_is_what_asking_for_it_gives() {
    let scratch = Scratch::new();
    let ran = convert(&scratch, "a.png", "--view top --cell-pixels 16");
    assert!(
        ran.err.contains("storeys go in files beside it: a-storey-1.png and a-storey-minus-1.png"),
        "{ran:?}"
    );
    assert_eq!(files(&scratch), ["a-storey-1.png", "a-storey-minus-1.png", "a.png"]);
    let mut pictures = Vec::new();
    for (level, name) in [(0, "a.png"), (1, "a-storey-1.png"), (-1, "a-storey-minus-1.png")] {
        let alone = Scratch::new();
        let ran =
            convert(&alone, "b.png", &format!("--view top --cell-pixels 16 --storey {level}"));
        assert_eq!((ran.code, &*ran.err, files(&alone).len()), (0, "", 1));
        let [one, each] =
            [alone.path("b.png"), scratch.path(name)].map(|it| image::open(it).unwrap());
        assert!(one == each && !pictures.contains(&one), "{name}");
        assert_eq!((one.width(), one.height()), (12 * 16, 9 * 16));
        pictures.push(one);
    }
}

#[test]
fn an_isometric_picture_has_the_whole_building_and_every_storey_lines_up_with_it() {
    let scratch = Scratch::new();
    assert_eq!(convert(&scratch, "a.png", "--scale 0.5 --labels off").code, 0);
    let names = ["a-storey-0.png", "a-storey-1.png", "a-storey-minus-1.png", "a.png"];
    assert_eq!(files(&scratch), names);
    let [ground, upper, cellar, whole] =
        names.map(|it| image::open(scratch.path(it)).unwrap().into_rgb8());
    assert!([&ground, &upper, &cellar].iter().all(|it| it.dimensions() == whole.dimensions()));
    assert!(ground != upper && upper != whole && cellar != ground);
    // The left corner of the ground is in the same place.
    let corner = |picture: &image::RgbImage| {
        let drawn = picture.enumerate_pixels().filter(|it| it.2 != picture.get_pixel(0, 0));
        drawn.map(|(x, y, _)| (x, y)).min().unwrap()
    };
    assert_eq!([corner(&ground), corner(&upper)], [corner(&whole); 2]);
}

#[test]
fn a_storey_that_is_not_there_is_refused() {
    let scratch = Scratch::new();
    for name in ["a.png", "a.svg", "a.pdf", "a.dd2vtt"] {
        convert(&scratch, name, "--storey -2")
            .assert_refused("has no storey -2, only the storeys from -1 to 1");
    }
    convert(&scratch, "a.png", "--storey -2147483648").assert_refused("has no storey");
    convert(&scratch, "a.svg", "--region 1,1,5,2x2").assert_refused("has no storey 5");
    convert(&scratch, "a.svg", "--region 1,1,1,2x2 --storey 0")
        .assert_refused("--region is not on storey 0");
    convert(&scratch, "a.tmx", "--storey 1").assert_refused("no use for --storey");
    convert(&scratch, "a.pdf", "--light on").assert_refused("--light goes with --painted");
    run("convert", &[&sample("barrow.ron"), &scratch.path("a.svg")], "--storey 1")
        .assert_refused("only storey 0");
    assert_eq!(files(&scratch), [""; 0]);
}

#[test]
fn a_region_goes_through_every_storey_unless_it_names_one() {
    let (all, one) = (Scratch::new(), Scratch::new());
    convert(&all, "a.svg", "--region 7,1,4x4");
    convert(&one, "a.svg", "--region 7,1,-1,4x4");
    assert_eq!((files(&all).len(), files(&one).len()), (3, 1));
    assert!(fs::read_to_string(one.path("a.svg")).unwrap().contains("Wine cellar"));
}

#[test]
fn a_storey_s_file_replaces_only_an_untouched_one_and_a_cancelled_export_none() {
    for extension in ["svg", "png", "dd2vtt"] {
        let (scratch, mut options) = (Scratch::new(), Options::default());
        (options.cell_pixels, options.view) =
            (Some(2), (extension == "png").then_some(undercroft::render::View::TopDown));
        let (path, upper) =
            (scratch.path(&format!("a.{extension}")), format!("a-storey-1.{extension}"));
        (0..2).for_each(|_| _ = written(&inn(), &path, &options));
        assert_eq!(files(&scratch).len(), 3);

        let mine = scratch.file(&upper, "mine");
        assert!(written(&inn(), &path, &options).contains(&format!("left {upper} as it is")));
        assert_eq!(fs::read_to_string(mine).unwrap(), "mine");

        let fresh = Scratch::new();
        options.progress.cancel();
        format::write(&inn(), fresh.path(&upper), &options).unwrap_err();
        assert_eq!(files(&fresh), [""; 0]);
    }
}

#[test]
fn a_tabletop_gets_the_walls_doors_and_lights_of_one_storey() {
    let scratch = Scratch::new();
    assert_eq!(convert(&scratch, "a.dd2vtt", "--cell-pixels 2").code, 0);
    let cellar = json_of(&scratch.path("a-storey-minus-1.dd2vtt"));
    assert_eq!(cellar["resolution"]["map_size"]["x"].as_f64(), Some(12.0));
    assert_eq!(
        [&cellar["portals"], &cellar["lights"]].map(|it| it.as_array().unwrap().len()),
        [0, 1]
    );
    let walls = format::read(scratch.path("a-storey-minus-1.dd2vtt")).unwrap().dungeon;
    assert_eq!(walls.grid().edges().filter(|it| it.2.is_wall()).count(), 16);
    let upper = format::read(scratch.path("a-storey-1.dd2vtt")).unwrap().dungeon;
    let doors = upper.grid().edges().filter(|it| it.2.is_door());
    assert_eq!(Vec::from_iter(doors.map(|it| it.0.y.min(5))), [2, 5]);
}

#[test]
fn roofs_cover_no_plan_and_no_picture_from_above() {
    let (scratch, mut roofed) = (Scratch::new(), field(3, 2));
    let roof = roofed.catalog().kind("gabled-roof");
    for cell in roofed.grid().area().cells() {
        roofed.grid_mut().place(cell, undercroft::grid::Zone::Top, roof.clone());
    }
    assert_eq!(roofed.grid().find(Trait::Roof).count(), 6);
    for name in ["a.svg", "a.dd2vtt", "a.png"] {
        let mut options = Options::default();
        (options.cell_pixels, options.view) =
            (Some(8), (name == "a.png").then_some(undercroft::render::View::TopDown));
        options.light = (name != "a.svg").then_some(false);
        let [with, without] = [&roofed, &field(3, 2)].map(|dungeon| {
            written(dungeon, &scratch.path(name), &options);
            fs::read(scratch.path(name)).unwrap()
        });
        assert!(with == without, "{name}");
    }
}

#[test]
fn each_plan_has_its_own_rooms_and_notes_and_says_where_its_stairs_lead() {
    let scratch = Scratch::new();
    convert(&scratch, "a.svg", "");
    let words = [
        "Taproom",
        "Guest room",
        "Wine cellar",
        "rail is loose",
        "Rats nest",
        "Up to storey 1",
        "Down to storey 0",
        "Down to storey -1",
        "Up to storey 0",
        "Open to below",
        "The last beds",
    ];
    let found = |name: &str| {
        let text = fs::read_to_string(scratch.path(name)).unwrap();
        Vec::from_iter(words.into_iter().filter(|word| text.contains(word)))
    };
    assert_eq!(found("a.svg"), ["Taproom", "Up to storey 1", "Down to storey -1", "The last beds"]);
    assert_eq!(
        found("a-storey-1.svg"),
        ["Guest room", "rail is loose", "Down to storey 0", "Open to below"]
    );
    assert_eq!(found("a-storey-minus-1.svg"), ["Wine cellar", "Rats nest", "Up to storey 0"]);
    for options in ["--labels off", "--player"] {
        convert(&scratch, "a.svg", options);
        assert!(!found("a.svg").contains(&"Taproom"), "{options}");
    }
}

#[test]
fn a_pdf_has_a_page_for_each_storey_and_a_painted_mat_a_picture_on_each_sheet() {
    let scratch = Scratch::new();
    let counts = |options: &str| {
        assert_eq!(convert(&scratch, "a.pdf", options).code, 0);
        let text = String::from_utf8_lossy(&fs::read(scratch.path("a.pdf")).unwrap()).into_owned();
        ["/MediaBox", "/DCTDecode"].map(|word| text.matches(word).count())
    };
    assert_eq!([counts(""), counts("--storey -1")], [[3, 0], [1, 0]]);
    assert_eq!(counts("--mat --region 8,2,1x1"), [6, 0]);
    assert_eq!(counts("--painted --region 8,2,1x1"), [6, 3]);
    assert_eq!(files(&scratch), ["a.pdf"]);
}

#[test]
fn a_room_s_label_is_drawn_on_its_cell_unless_labels_are_off() {
    let (scratch, mut named) = (Scratch::new(), field(8, 5));
    named.name_room(Cell::new(5, 1), "Hall");
    let picture = |dungeon, labels| {
        let mut options = Options::default();
        (options.view, options.cell_pixels, options.labels) =
            (Some(undercroft::render::View::TopDown), Some(32), labels);
        written(dungeon, &scratch.path("a.png"), &options);
        image::open(scratch.path("a.png")).unwrap().into_rgb8()
    };
    let plain = field(8, 5);
    let (with, without) = (picture(&named, None), picture(&plain, None));
    assert!(picture(&named, Some(false)) == without);
    let changed = with.enumerate_pixels().filter(|&(x, y, pixel)| pixel != without.get_pixel(x, y));
    assert!(changed.clone().all(|(x, y, _)| x.abs_diff(176) < 32 && y.abs_diff(48) < 12));
    assert!(changed.filter(|it| it.2[0] > 200).count() > 20, "the letters are light");
}

#[test]
fn grid_json_has_tables_for_every_storey_and_changes_to_them_come_back() {
    let (scratch, inn) = (Scratch::new(), inn());
    assert!(written(&inn, &scratch.path("a.json"), &Options::default()).contains("leaves level 0"));
    assert_eq!(format::read(scratch.path("a.json")).unwrap().dungeon, inn);
    let mut whole = json_of(&scratch.path("a.json"));
    assert_eq!(whole["routes"][0]["waypoints"], json!([[8, 2, -1], [1, 2, 0], [6, 2, 1]]));
    let cellar = &whole["storeys"][0];
    assert_eq!([&cellar["level"], &cellar["mobpath"][2][8], &cellar["walls"][1][7]], [-1, 1, 9]);

    whole["storeys"][1]["data"][8][0] = json!(1);
    let changed = read("a.json", &whole.to_string()).dungeon;
    let differing =
        inn.grid().blocks().filter(|&(cell, block)| changed.grid().block(cell) != block);
    assert_eq!(Vec::from_iter(differing.map(|it| it.0)), [Cell::new(0, 8).on(1)]);
    assert_eq!(changed.routes(), inn.routes());

    for (pointer, value, words) in [
        ("/storeys/0/level", json!(2_000_000_000), "outside the limit of -16 to 15"),
        ("/storeys/0/level", json!(1), "a second \"data\" for level 1"),
        ("/storeys/0/data", json!([[0]]), "on level -1, \"data\" has 1 rows"),
        ("/undercroft/storeys/0/level", json!(i32::MIN), "outside the limit of -16 to 15"),
        ("/undercroft/storeys/0/level", json!(1), "level 1 is in `storeys` twice"),
        ("/storeys", json!(vec![json!({"level": 1, "data": []}); 99]), "limit of 32"),
    ] {
        let mut hostile = whole.clone();
        *hostile.pointer_mut(pointer).unwrap() = value;
        assert_refused("a.json", &hostile.to_string(), words);
    }
}
