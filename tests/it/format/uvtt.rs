//! Universal VTT, out and back.

use std::f64::consts::TAU;
use std::fs;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use undercroft::catalog::Catalog;
use undercroft::dungeon::Dungeon;
use undercroft::format::{self, Loaded, Options};
use undercroft::grid::{Area, Cell, Direction, Edge, Grid, Region, Size, Trait, Zone};
use undercroft::sight::Room;

use super::{assert_refused, bordered, read, specimens, written};
use crate::places::{Scratch, corpus, sample};

type Point = [f64; 2];

fn line(points: &[Point]) -> Value {
    points.iter().map(|[x, y]| json!({"x": x, "y": y})).collect()
}

fn point(value: &Value) -> Point {
    ["x", "y"].map(|key| value[key].as_f64().unwrap())
}

/// A map of 12×12 with the keys of `rest`.
fn import(mut rest: Value) -> Loaded {
    rest["resolution"]["map_size"] = json!({"x": 12, "y": 12});
    read("a.uvtt", &rest.to_string())
}

fn edges(grid: &Grid, is_meant: fn(Edge) -> bool) -> Vec<(Cell, Direction)> {
    grid.edges().filter(|it| is_meant(it.2)).map(|(cell, side, _)| (cell, side)).collect()
}

fn export(dungeon: &Dungeon, options: &Options) -> (Value, String) {
    let scratch = Scratch::new();
    let warnings = written(dungeon, &scratch.path("a.dd2vtt"), options);
    (serde_json::from_slice(&fs::read(scratch.path("a.dd2vtt")).unwrap()).unwrap(), warnings)
}

fn said(loaded: &Loaded) -> String {
    loaded.warnings.iter().map(|it| format!("{it}\n")).collect()
}

#[test]
fn out_and_back_keeps_every_wall_and_door_on_its_edge() {
    let mut options = Options::default();
    options.cell_pixels = Some(2);
    let storeys = |dungeon: Dungeon| dungeon.grid().levels().map(move |it| (dungeon.clone(), it));
    for (dungeon, level) in specimens().chain([bordered()]).flat_map(storeys) {
        options.storey = Some(level);
        let back = read("a.df2vtt", &export(&dungeon, &options).0.to_string());
        let (ours, theirs) = (&dungeon.grid().storey(level), back.dungeon.grid());
        assert_eq!(ours.size(), theirs.size());
        let blocks_sight =
            |grid: &Grid, cell| grid.block(cell).traits(Zone::Center).has(Trait::BlocksSight);
        // What blocks sight in a cell comes back as a pillar, or as walls round it.
        let is_walled = |cell| blocks_sight(ours, cell) && !blocks_sight(theirs, cell);
        for ((cell, side, our), (.., their)) in ours.edges().zip(theirs.edges()) {
            let halves = [(cell, side), (cell.step(side), side.opposite())];
            let standing = halves.map(|(cell, side)| ours.block(cell).traits(side.into()));
            let is_barred = our.is_door() && !standing.iter().any(|it| it.has(Trait::BlocksSight));
            let is_door = our.is_door() && !our.is_secret() && !is_barred;
            let is_outline = is_walled(cell) != is_walled(cell.step(side));
            let is_wall = our.is_wall() || our.is_secret() || is_barred || is_outline && !is_door;
            assert_eq!((their.is_wall(), their.is_door()), (is_wall, is_door), "{side} of {cell}");
            let is_seen_past = our.is_wall() && !our.stops_sight();
            assert_eq!(their.is_window(), is_seen_past || is_barred, "{side} of {cell}");
        }
        // Only a straight piece that ends on a curve has anything to be moved.
        let elements = ours.blocks().flat_map(|(_, block)| block.elements());
        let is_shaped = (elements.filter(|(zone, _)| zone.side().is_some()))
            .any(|(_, it)| it.has(Trait::Rough) || !it.bend().is_straight());
        assert!(
            said(&back).lines().all(|it| is_shaped && it.starts_with("moved")),
            "{}",
            said(&back)
        );
    }
}

#[test]
fn a_doused_torch_is_no_light_on_the_tabletop() {
    let mut barrow = format::read(sample("barrow.ron")).unwrap().dungeon;
    let lights =
        |it: &Dungeon| export(it, &Options::default()).0["lights"].as_array().unwrap().len();
    let before = lights(&barrow);
    let (torch, _) =
        barrow.grid().elements_at(Cell::new(1, 0)).find(|it| it.1.light().is_some()).unwrap();
    barrow.grid_mut().alter(torch, |it| it.with_properties(|all| all.doused = true));
    assert_eq!(lights(&barrow), before - 1);
}

#[test]
fn an_export_has_all_that_tabletops_need() {
    let barrow = format::read(sample("barrow.ron")).unwrap().dungeon;
    let (file, warnings) = export(&barrow, &Options::default());
    let resolution = json!({"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 7, "y": 2}, "pixels_per_grid": 100});
    assert_eq!((&file["format"], &file["resolution"]), (&json!(0.3), &resolution));
    let walls =
        [[0, 0, 7, 0], [0, 2, 7, 2], [0, 0, 0, 2], [3, 1, 3, 2], [5, 0, 5, 2], [7, 0, 7, 2]];
    let walls = walls.map(|[a, b, c, d]| json!([{"x": a, "y": b}, {"x": c, "y": d}]));
    assert_eq!(file["line_of_sight"], json!(walls));
    let [door] = &file["portals"].as_array().unwrap()[..] else { panic!("one portal") };
    assert_eq!([&door["bounds"][0], &door["position"]].map(point), [[3.0, 0.0], [3.0, 0.5]]);
    assert_eq!((&door["closed"], &door["freestanding"]), (&json!(true), &json!(false)));
    let torch = json!({"position": {"x": 1.5, "y": 0.2}, "range": 3.75, "intensity": 1.0, "color": "ffff9838", "shadows": true});
    assert_eq!(file["lights"][0], torch);
    let picture = STANDARD.decode(file["image"].as_str().unwrap()).unwrap();
    assert_eq!(image::load_from_memory(&picture).unwrap().into_rgb8().dimensions(), (700, 200));
    for words in ["1 secret door into wall: west of (5, 1)", "2 figures", "3 traps", "2 objectives"]
    {
        assert!(warnings.contains(words), "{warnings}");
    }
}

#[test]
fn a_region_is_counted_from_its_own_corner() {
    let mut options = Options::default();
    (options.region, options.cell_pixels) =
        (Some(Area::spanning((1, 2).into(), (2, 3).into())), Some(4));
    let (file, _) = export(&bordered(), &options);
    let walls = [line(&[[0.0, 2.0], [2.0, 2.0]]), line(&[[2.0, 0.0], [2.0, 2.0]])];
    let points =
        |lines: &[Value]| lines.iter().map(|it| [&it[0], &it[1]].map(point)).collect::<Vec<_>>();
    assert_eq!(points(file["line_of_sight"].as_array().unwrap()), points(&walls));
}

#[test]
fn walls_line_up_with_the_floor_whatever_the_origin_and_the_format() {
    let loaded = import(json!({
        "format": 1.0,
        "resolution": {"map_origin": {"x": 20, "y": -5}},
        "line_of_sight": [line(&[[21.0, -5.0], [21.0, -4.0]]), line(&[[19.8, -5.0], [19.8, 3.0]]), []],
        "objects_line_of_sight": [line(&[[31.0, 7.0], [40.0, 7.0]])],
    }));
    let walls = [(Cell::new(1, 0), Direction::West), (Cell::new(11, 11), Direction::South)];
    assert_eq!(edges(loaded.dungeon.grid(), Edge::is_wall), walls);
    assert_eq!(
        said(&loaded),
        "cut or dropped 2 wall segments outside the map\nits picture is missing\n"
    );
}

#[test]
fn a_portal_replaces_a_wall_and_an_open_one_is_a_window() {
    let loaded = import(json!({
        "line_of_sight": [line(&[[2.0, 0.0], [2.0, 3.0]])],
        "portals": [
            {"bounds": line(&[[2.0, 1.0], [2.0, 0.0]]), "closed": false},
            {"bounds": line(&[[2.0, 2.6], [2.0, 2.9]]), "closed": true},
            {"bounds": line(&[[2.0, 2.1], [2.0, 2.4]]), "closed": false},
        ],
        "image": "AAAA",
    }));
    let [open, wall, narrow] =
        [0, 1, 2].map(|y| loaded.dungeon.grid().edge(Cell::new(2, y), Direction::West));
    assert!(open.is_window() && wall.is_wall() && !wall.is_window() && narrow.is_closed());
    assert!(said(&loaded).contains("its picture was dropped"));
}

#[test]
fn a_window_stops_walkers_and_not_sight_and_goes_out_as_it_came_in() {
    let (scratch, imported) = (Scratch::new(), format::read(sample("window.dd2vtt")).unwrap());
    assert_eq!(
        said(&imported),
        "moved 2 wall segments onto the grid\nmoved 1 window onto the grid\n"
    );
    imported.dungeon.save(scratch.path("a.ron")).unwrap();
    let dungeon = format::read(scratch.path("a.ron")).unwrap().dungeon;
    let window = dungeon.grid().edge(Cell::new(1, 1), Direction::North);
    assert!(window.stops_walker() && window.stops_flyer() && !window.stops_sight());

    let mut options = Options::default();
    options.cell_pixels = Some(2);
    let (file, warnings) = export(&dungeon, &options);
    let corners = |from: i32, to: i32| json!([{"x": from, "y": 1}, {"x": to, "y": 1}]);
    let portal = json!({"position": {"x": 1.5, "y": 1}, "bounds": corners(1, 2), "rotation": 0.0, "closed": false, "freestanding": false});
    assert_eq!(file["portals"], json!([portal]));
    assert_eq!(file["line_of_sight"], json!([corners(0, 1), corners(2, 4)]));
    assert_eq!(
        warnings,
        "drew the map anew, without the imported picture that it was traced from\n"
    );
    assert_eq!(read("a.uvtt", &file.to_string()).dungeon.grid(), dungeon.grid());
}

#[test]
fn a_light_whose_colour_cannot_be_read_is_counted() {
    let light = |colour| json!({"position": {"x": 1.5, "y": 1.5}, "color": colour});
    let warnings = said(&import(json!({"lights": [light("orange"), light("FFFF8000")]})));
    assert!(warnings.starts_with("gave 1 light the usual colour, as \"color\""), "{warnings}");
}

#[test]
fn a_file_that_ends_in_json_is_known_by_its_keys() {
    let loaded = format::read(sample("vtt-named.json")).unwrap();
    assert_eq!((loaded.format.name(), &*said(&loaded)), ("uvtt", ""));
    let walls = [1, 2].map(|x| (Cell::new(x, 1), Direction::North));
    assert_eq!(edges(loaded.dungeon.grid(), Edge::is_wall), walls);
}

#[test]
fn a_value_of_the_wrong_type_is_named_by_its_key() {
    let error = format::read(sample("closed-list.dd2vtt")).unwrap_err().to_string();
    let words = r#""portals[0].closed" is mistaken (it is a list, not true or false)"#;
    assert!(error.contains("line 1, column") && error.ends_with(words), "{error}");
    let size = r#""resolution": {"map_size": {"x": 1, "y": 1}}"#;
    let words = r#""image" is mistaken (it is the integer `7`, not a string)"#;
    assert_refused("a.uvtt", &format!(r#"{{{size}, "image": 7}}"#), words);
}

/// Whether `point` is inside the closed line through `corners`, by its winding.
fn encloses(corners: &[Point], [x, y]: Point) -> bool {
    let angle = |[px, py]: Point| (py - y).atan2(px - x);
    let turn = |&[from, to]: &[Point; 2]| (angle(to) - angle(from) + 1.5 * TAU) % TAU - TAU / 2.0;
    corners.array_windows().map(turn).sum::<f64>().abs() > TAU / 2.0
}

#[test]
fn a_closed_room_of_any_shape_does_not_leak() {
    // Snapped to half cells, its lines go through the very centres and corners of cells.
    let rooms = (prop::collection::vec(2.0..5.5f64, 5..40), any::<bool>());
    let outcome = TestRunner::deterministic().run(&rooms, |(radii, is_snapped)| {
        let corner = |nth: usize| {
            let nth = nth % radii.len();
            let (sine, cosine) = (TAU * nth as f64 / radii.len() as f64).sin_cos();
            let at = [cosine, sine].map(|it| 6.0 + it * radii[nth]);
            if is_snapped { at.map(|it| (it * 2.0).round() / 2.0) } else { at }
        };
        let corners: Vec<Point> = (0..=radii.len()).map(corner).collect();
        let dungeon = import(json!({"line_of_sight": [line(&corners)]})).dungeon;
        let room = Room::at(dungeon.grid(), Cell::new(6, 6)).unwrap();
        let is_inside = |cell: &Cell| {
            let near =
                [[0.49, 0.493], [0.49, 0.507], [0.51, 0.493], [0.51, 0.507], [0.501, 0.5004]];
            near.iter()
                .any(|[x, y]| encloses(&corners, [f64::from(cell.x) + x, f64::from(cell.y) + y]))
        };
        prop_assert!(room.cells().iter().all(is_inside));
        Ok(())
    });
    outcome.unwrap();
}

fn small() -> Options {
    let mut options = Options::default();
    options.cell_pixels = Some(2);
    options
}

/// The segments of all the lines under `key`, or of the portals.
fn segments(file: &Value, key: &str) -> Vec<[Point; 2]> {
    let lines = file[key].as_array().unwrap().iter().map(|it| it.get("bounds").unwrap_or(it));
    let lines = lines.map(|it| Vec::from_iter(it.as_array().unwrap().iter().map(point)));
    lines.flat_map(|it| Vec::from_iter(it.array_windows().copied())).collect()
}

#[test]
fn a_round_tower_goes_out_round_with_no_gap_and_only_its_pillar_and_door_block_sight() {
    let (kinds, area) = (Catalog::built_in(), Area::spanning((1, 1).into(), (7, 7).into()));
    let (mut grid, cells) = (Grid::new(Size::new(9, 9).unwrap()), Region::ellipse(area));
    cells.cells().for_each(|cell| _ = grid.place(cell, Zone::Bottom, kinds.kind("stone")));
    let names = ["door", "portcullis", "window", "secret-door"].into_iter();
    for (side, name) in cells.border().zip(names.chain(std::iter::repeat("stone-wall"))) {
        grid.place(side.cell, side.direction, kinds.kind(name));
    }
    grid.place(Cell::new(4, 4), Zone::Center, kinds.kind("pillar"));
    grid.round_walls(area);
    let (file, warnings) = export(&Dungeon::new(grid), &small());

    let ring = [segments(&file, "line_of_sight"), segments(&file, "portals")].concat();
    let radius = |&[x, y]: &Point| (x - 4.5).hypot(y - 4.5);
    for end in ring.as_flattened() {
        assert!((radius(end) - 3.5).abs() < 0.02, "{end:?}");
        assert_eq!(ring.as_flattened().iter().filter(|&it| it == end).count(), 2, "{end:?}");
    }
    let closed = Vec::from_iter(file["portals"].as_array().unwrap().iter().map(|it| &it["closed"]));
    assert_eq!(closed, [true, false, false]);
    assert!(warnings.contains("1 barred door into window"), "{warnings}");
    let pillar = segments(&file, "objects_line_of_sight");
    assert!(pillar.as_flattened().iter().all(|it| (radius(it) - 0.25).abs() < 0.001));
    assert_eq!((pillar.len(), pillar[0][0]), (8, pillar[7][1]));
    let back = read("a.uvtt", &file.to_string()).dungeon;
    assert_eq!(back.grid().block(Cell::new(4, 4)).stack(Zone::Center)[0].kind().name(), "pillar");
}

#[test]
fn curves_and_slants_come_in_as_they_were_drawn() {
    let through = |corners: &[Point]| {
        let dungeon = import(json!({"line_of_sight": [line(corners)]})).dungeon;
        segments(&export(&dungeon, &small()).0, "line_of_sight").into_flattened()
    };
    let circle = (0..=60).map(|nth| (TAU * f64::from(nth % 60) / 60.0).sin_cos());
    let circle = Vec::from_iter(circle.map(|(y, x)| [5.8 + 3.3 * x, 6.1 + 3.3 * y]));
    let points = through(&circle);
    assert!(points.len() > 20);
    assert!(
        points.iter().all(|[x, y]| ((x - 5.8).hypot(y - 6.1) - 3.3).abs() < 0.03),
        "{points:?}"
    );

    let points = through(&[[1.25, 2.0], [10.25, 5.0]]);
    assert!(points.iter().all(|[x, y]| (2.0 + (x - 1.25) / 3.0 - y).abs() < 0.02), "{points:?}");
    assert!(points.contains(&[1.25, 2.0]) && points.contains(&[10.25, 5.0]), "{points:?}");
}

#[test]
fn the_picture_is_kept_beside_a_saved_import() {
    let (scratch, loaded) = (Scratch::new(), format::read(sample("tower.dd2vtt")).unwrap());
    fs::create_dir(scratch.path("moved")).unwrap();
    loaded.dungeon.save(scratch.path("a.ron")).unwrap();
    format::read(scratch.path("a.ron")).unwrap().dungeon.save(scratch.path("moved/a.ron")).unwrap();
    let files = fs::read_dir(scratch.path("moved")).unwrap().map(|it| it.unwrap().path());
    let pictures: Vec<_> = files.filter_map(|path| image::image_dimensions(path).ok()).collect();
    assert_eq!(pictures, [(5, 5)]);
}

#[test]
fn mistakes_and_limits_are_named() {
    let size = |side| format!(r#""resolution": {{"map_size": {{"x": {side}, "y": {side}}}}}"#);
    let zigzag = line(&[[0.0, 0.0], [2048.0, 2048.0]].repeat(2100));
    for (keys, words) in [
        (size(100_000), "100000×100000 cells is outside the limit"),
        (r#""format": 0.3"#.to_owned(), "missing field `resolution`"),
        (format!(r#"{}, "line_of_sight": [{zigzag}]"#, size(2048)), "longer than the limit"),
        (format!(r#"{}, "a": {}"#, size(1), "[".repeat(100_000)), "nests deeper than the limit"),
    ] {
        assert_refused("a.uvtt", &format!("{{{keys}}}"), words);
    }
}

/// Whether the two lines cross, or come within a hair of it.
fn cross([a, b]: [Point; 2], [c, d]: [Point; 2], hair: f64) -> bool {
    let side = |p: Point, q: Point, r: Point| {
        ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]))
            / (q[0] - p[0]).hypot(q[1] - p[1])
    };
    let straddles = |[one, other]: [f64; 2]| one.min(other) < hair && one.max(other) > -hair;
    straddles([c, d].map(|it| side(a, b, it))) && straddles([a, b].map(|it| side(c, d, it)))
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_of_the_corpus_imports_as_its_facts_say() {
    let parsed = |name: &str| -> Value {
        serde_json::from_slice(&fs::read(corpus(&format!("uvtt/{name}"))).unwrap()).unwrap()
    };
    let all = parsed("facts.json");
    assert_eq!(all.as_object().unwrap().len(), 6);
    for (name, facts) in all.as_object().unwrap() {
        let (file, loaded) = (parsed(name), format::read(corpus(&format!("uvtt/{name}"))).unwrap());
        let (grid, count) =
            (loaded.dungeon.grid(), |key: &str| facts[key].as_u64().unwrap() as usize);
        assert_eq!(json!([grid.size().width(), grid.size().height()]), facts["map_size"], "{name}");
        assert!(grid.blocks().all(|(_, block)| block.has_ground()));
        let elements = grid.blocks().flat_map(|(_, block)| block.elements());
        assert_eq!(
            elements.filter(|(_, it)| it.kind().light().is_some()).count(),
            count("lights"),
            "{name}"
        );

        let is_portal = |edge: Edge| edge.is_door() || edge.is_window();
        // Each edge is held against every line of the file, one by one.
        let origin = point(&file["resolution"]["map_origin"]);
        let list = |key: &str| file[key].as_array().into_iter().flatten();
        let segments = |line: &Value| {
            let points = line.as_array().unwrap().iter().map(point);
            let points: Vec<_> = points.map(|[x, y]| [x - origin[0], y - origin[1]]).collect();
            points.array_windows().copied().filter(|[from, to]| from != to).collect::<Vec<_>>()
        };
        let walls: Vec<_> =
            list("line_of_sight").chain(list("objects_line_of_sight")).flat_map(segments).collect();
        let portals: Vec<_> = list("portals").flat_map(|it| segments(&it["bounds"])).collect();
        for (cell, side, edge) in grid.edges() {
            let centre = |it: Cell| [f64::from(it.x) + 0.5, f64::from(it.y) + 0.5];
            let [near, far] = [cell, cell.step(side)].map(centre);
            let border = [0, 1].map(|axis| near[axis] + 0.505 * (far[axis] - near[axis]));
            let step = [near, if grid.contains(cell.step(side)) { far } else { border }];
            let any =
                |lines: &[[Point; 2]], hair| lines.iter().any(|&line| cross(step, line, hair));
            let place = format!("{name}: {side} of {cell}");
            assert!(!any(&portals, -0.003) || is_portal(edge), "{place}");
            assert!(!any(&walls, -0.003) || edge.is_wall() || edge.is_door(), "{place}");
            assert!(!edge.is_wall() || edge.is_window() || any(&walls, 0.01), "{place}");
        }
        let (doors, inside) = (edges(grid, is_portal), count("portals_inside"));
        assert!(doors.len() >= inside && doors.len() <= 3 * inside, "{name}: {}", doors.len());
        let (windows, open) =
            (edges(grid, Edge::is_window), count("portals") - count("portals_closed"));
        assert!((open..=3 * open).contains(&windows.len()), "{name}: {}", windows.len());
        let mut options = Options::default();
        options.cell_pixels = Some(1);
        let back = read("a.uvtt", &export(&loaded.dungeon, &options).0.to_string()).dungeon;
        assert!(back.grid().edges().eq(grid.edges()), "{name}");

        let (warnings, outside) = (said(&loaded), count("portals") - inside);
        assert_eq!(
            warnings.contains(&format!("dropped {outside} doors outside")),
            outside > 0,
            "{warnings}"
        );
        let mut elements = grid.blocks().flat_map(|(_, block)| block.elements());
        let is_bent = elements.any(|(_, it)| !it.bend().is_straight());
        assert_eq!(
            is_bent,
            !["on-grid.dd2vtt", "building-off-grid.dd2vtt"].contains(&&**name),
            "{name}"
        );
        assert_eq!(
            warnings.contains("segments onto the grid") || is_bent,
            facts["all_wall_points_on_grid"] == false
        );
        assert!(!warnings.contains("picture"), "{warnings}");
    }
}
