//! Rays, paths and a walking character in real Godot, against our own paths.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use undercroft::dungeon::{Dungeon, shipped};
use undercroft::format::{self, LevelSet, Options};
use undercroft::generate::{Recipe, Style};
use undercroft::grid::{Cell, Direction, Grid, Size, Trait};
use undercroft::path::{Mover, Moves, Pathfinder, Step, Tracer, Validator};
use undercroft::render::View;
use undercroft::world::starting_grid;

use super::project::Project;
use crate::places::{Scratch, corpus, repository, sample};

type Numbers = [i32; 3];

fn numbers(Cell { x, y, level }: Cell) -> Numbers {
    [x, y, level]
}

fn set<T: Ord + serde::de::DeserializeOwned>(list: &Value) -> BTreeSet<T> {
    serde_json::from_value(list.clone()).unwrap()
}

#[track_caller]
fn assert_same<T: Ord + std::fmt::Debug>(found: BTreeSet<T>, wanted: BTreeSet<T>, what: String) {
    let [extra, missing] =
        [found.difference(&wanted), wanted.difference(&found)].map(Vec::from_iter);
    assert!(found == wanted, "{what}: Godot adds {extra:?}, and lacks {missing:?}");
}

fn start_of(grid: &Grid) -> Cell {
    let finder = Pathfinder::new(grid, Mover::Walker);
    let marked = grid.find(Trait::Start).map(|(place, _)| place.cell);
    let others = Vec::from_iter(grid.area().on(0).cells().filter(|&it| finder.can_stand(it)));
    marked.chain(others.get(others.len() / 2).copied()).next().unwrap()
}

/// The edges at which a ray must stop: walls, and wherever a walker can't go straight on.
fn barriers(grid: &Grid) -> BTreeSet<[Numbers; 2]> {
    let finder = Pathfinder::new(grid, Mover::Walker);
    let sides =
        grid.area().grown(1).cells().flat_map(|it| [(it, Direction::East), (it, Direction::South)]);
    let barred = sides.filter(|&(cell, side)| {
        match [cell, cell.step(side)].map(|it| finder.can_stand(it)) {
            [true, true] => Step::between(grid, cell, cell.step(side))
                .and_then(|it| Mover::Walker.cost(it))
                .is_none(),
            [false, false] => grid.edge(cell, side).is_wall(),
            _ => true,
        }
    });
    barred.map(|(cell, side)| [cell, cell.step(side)].map(numbers)).collect()
}

fn assert_godot_agrees(dungeons: Vec<(Dungeon, Options)>) {
    let project = Project::new();
    let grids = Vec::from_iter(dungeons.iter().map(|it| starting_grid(&it.0)));
    let jobs = dungeons.iter().zip(&grids).enumerate().map(|(nth, ((dungeon, options), grid))| {
        json!({
            "scene": project.export(dungeon, &format!("some folder/é/{nth}.tscn"), options),
            "width": grid.size().width(),
            "height": grid.size().height(),
            "levels": Vec::from_iter(grid.levels()),
            "start": numbers(start_of(grid)),
            "teleporters": Vec::from_iter(grid.find(Trait::Teleporter).map(|it| numbers(it.0.cell))),
        })
    });
    let jobs = jobs.collect();
    project.import();
    let reports = project.run("probe.gd", jobs);
    for (nth, ((dungeon, _), grid)) in dungeons.iter().zip(&grids).enumerate() {
        let (report, name) = (&reports[nth], format!("{nth}, {}", dungeon.name()));
        let ground = grid.blocks_on(0).filter(|it| it.1.has_ground()).map(|it| numbers(it.0));
        assert_same(set(&report["ground"]), ground.collect(), format!("the ground of {name}"));
        assert_same(set(&report["hits"]), barriers(grid), format!("the rays of {name}"));
        let reach = Pathfinder::new(grid, Mover::Walker).reach_with_teleporters(start_of(grid));
        assert_same(
            set(&report["reached"]),
            reach.cells().map(numbers).collect(),
            format!("the paths of {name}"),
        );
        assert_eq!(report["crossings"], 0, "paths go through the walls of {name}");
        for route in dungeon.routes() {
            let turns: Vec<Numbers> =
                serde_json::from_value(report["routes"][&route.name].clone()).unwrap();
            let trace = Tracer::new().trace(grid, route);
            let Some(cells) = trace.cells().filter(|_| dungeon.rules().is_empty()) else {
                continue;
            };
            let length = |cells: &[Numbers]| -> u32 {
                cells.array_windows().map(|[a, b]| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])).sum()
            };
            let cells = Vec::from_iter(cells.into_iter().map(|it| numbers(it.flat())));
            let is_on_way = turns.iter().all(|it| cells.contains(it));
            assert!(is_on_way && length(&turns) == length(&cells), "{} of {name}", route.name);
        }
    }
}

fn plain(dungeon: Dungeon) -> (Dungeon, Options) {
    (dungeon, Options::default())
}

#[test]
#[ignore = "needs Godot"]
fn rays_and_paths_agree_with_ours_in_the_shipped_dungeons() {
    let mut all = Vec::from_iter(shipped().iter().map(|it| it.dungeon()));
    for folder in ["dungeons/gannet-light", "dungeons/pond"] {
        for (_, level) in LevelSet::of_folder(repository(folder)).unwrap().levels() {
            if all.iter().all(|it| it.name() != level.name()) {
                all.push(level.clone());
            }
        }
    }
    assert_godot_agrees(all.into_iter().map(plain).collect());
}

#[test]
#[ignore = "needs Godot"]
fn rays_and_paths_agree_with_ours_in_generated_dungeons_and_from_above() {
    let recipes = Style::ALL.iter().zip(1..).map(|(&style, seed)| match style.has_storeys() {
        true => Recipe::new(style, seed).with_storeys(3),
        false => Recipe::new(style, seed).with_puzzle(),
    });
    let mut all =
        Vec::from_iter(recipes.map(|it| plain(it.generate(Size::new(26, 22).unwrap()).unwrap())));
    assert!(all.iter().any(|it| it.0.grid().has_storeys()));
    // It is wider than one region of navigation.
    all.push(plain(Recipe::new(Style::ALL[0], 9).generate(Size::new(70, 14).unwrap()).unwrap()));
    let mut from_above = Options::default();
    from_above.view = Some(View::TopDown);
    all.push((format::read(sample("inn.ron")).unwrap().dungeon, from_above));
    assert_godot_agrees(all);
}

#[test]
#[ignore = "needs Godot and the corpus"]
fn rays_and_paths_agree_with_ours_in_maps_from_tiled() {
    let files = ["kenney/dungeon.tmx", "melon/map/isometric.tmx", "bridge-defense/map.tmx"];
    let read = |name| format::read(corpus("isometric").join(name)).unwrap().dungeon;
    assert_godot_agrees(files.map(read).map(plain).into());
}

/// Two levels. The first has a door, stairs to an upper floor, a ladder, a teleporter and a way on.
const YARD: &str = r#"(version: 2, name: "Yard",
    legend: {
        " ": (), ".": (bottom: ["stone"]), "@": (bottom: ["stone"], top: ["start"]),
        "1": (bottom: ["riser", "stone"]), "2": (bottom: ["riser", "riser", "stone"]),
        "3": (bottom: ["riser", "riser", "riser", "stone"]), "H": (bottom: ["stone"], center: ["ladder"]),
        "|": (bottom: ["stone"], east: ["brick-wall"]), "D": (bottom: ["stone"], east: ["door"]),
    },
    rows: ["@|.123...",
           ".D......H",
           "*        ",
           "  *.*    "],
    blocks: {
        (0, 2): (bottom: ["stone"], center: [(kind: "teleporter", properties: (leads_to: (marker: "isle")))]),
        (2, 3): (bottom: ["stone"], top: [(kind: "marker", properties: (id: "isle"))]),
        (4, 3): (bottom: ["stone"], center: [(kind: "stairs-down", properties: (leads_to: (file: "vault.ron", marker: "foot")))]),
    },
    storeys: [(level: 1, rows: ["      .. ", "        .", "         ", "         "])])"#;
const VAULT: &str = r#"(version: 2, name: "Vault", legend: {".": (bottom: ["stone"])}, rows: ["..*"],
    blocks: {(2, 0): (bottom: ["stone"], top: [(kind: "marker", properties: (id: "foot"))])})"#;

#[test]
#[ignore = "needs Godot"]
fn the_hero_of_the_example_goes_through_doors_and_up_stairs_and_on_to_the_next_level() {
    let (project, source) = (Project::new(), Scratch::new());
    project.copy_files(&repository("examples/godot"));
    source.file("levels/map.ron", YARD);
    source.file("levels/vault.ron", VAULT);
    let run = crate::program::run(
        "convert",
        &[&source.path("levels"), &project.0.path("maps")],
        "--format tscn",
    );
    assert_eq!(run.code, 0, "{run:?}");
    project.import();
    let orders = [
        // The wall stops it.
        (json!({"keys": ["ui_right", 90]}), [1, 0, 0], 0),
        (json!({"click": [4, 0, 0]}), [4, 0, 0], 24),
        (json!({"click": [7, 0, 1]}), [7, 0, 1], 48),
        (json!({"go": [7, 0, 0]}), [7, 0, 0], 0),
        (json!({"go": [8, 1, 1]}), [8, 1, 1], 48),
        (json!({"click": [3, 3, 0]}), [3, 3, 0], 0),
        (json!({"click": [4, 3, 0]}), [2, 0, 0], 0),
    ];
    let report = project.run("example.gd", orders.iter().map(|it| it.0.clone()).collect());
    for (nth, (order, cell, height)) in orders.into_iter().enumerate() {
        let found = (&report[nth]["cell"], report[nth]["height"].as_f64());
        assert_eq!(found, (&json!(cell), Some(height.into())), "{order}: {report}");
    }
    assert_eq!([&report[0]["open_doors"], &report[1]["open_doors"]], [0, 1]);
    assert_eq!([&report[5]["level"], &report[6]["level"]], ["Yard", "Vault"]);
}

#[test]
#[ignore = "needs Godot"]
fn the_hero_of_the_example_gets_to_every_storey_of_the_castle() {
    let (project, castle) =
        (Project::new(), Dungeon::load(repository("dungeons/kestrel-castle.ron")).unwrap());
    project.copy_files(&repository("examples/godot"));
    project.export(&castle, "maps/map.tscn", &Options::default());
    project.import();
    let grid = starting_grid(&castle);
    let (start, mut finder) = (start_of(&grid), Pathfinder::new(&grid, Mover::Walker));
    let goals = Vec::from_iter(finder.reach(start).cells().step_by(97));
    assert!(BTreeSet::from_iter(goals.iter().map(|it| it.level)).len() > 3, "{goals:?}");
    assert!(goals.iter().all(|&it| finder.path(it, start, Moves::FourWay).is_some()));
    let report =
        project.run("example.gd", goals.iter().map(|&it| json!({"go": numbers(it)})).collect());
    for (nth, goal) in goals.into_iter().enumerate() {
        assert_eq!(report[nth]["cell"], json!(numbers(goal)));
    }
}
