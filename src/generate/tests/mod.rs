mod names;
mod puzzles;
mod storeys;

use std::collections::BTreeSet;

use super::*;
use crate::check::check;
use crate::grid::{Direction, Element, GridBlock, Zone};
use crate::path::{Mover, Pathfinder, Route, Tracer, Validator};
use crate::sketch::kind;

fn made(style: Style, seed: u64, width: i32, height: i32) -> Dungeon {
    Recipe::new(style, seed).generate(Size::new(width, height).unwrap()).unwrap()
}

/// A label and a dungeon for many seeds and sizes of every style, small ones most of all.
fn samples() -> impl Iterator<Item = (String, Dungeon)> {
    Style::ALL.iter().flat_map(|&style| {
        (0..if style.has_storeys() { 60 } else { 120 }).map(move |seed| {
            let mut random = Random::new(seed);
            let most = [10, 14, 30, 70][seed as usize % 4];
            let [width, height] = [(); 2].map(|()| random.range(10..=most));
            (format!("{style:?} {width}x{height}, seed {seed}"), made(style, seed, width, height))
        })
    })
}

/// The floor that a hero with every key can't walk to from the start.
fn cut_off(grid: &Grid) -> Vec<Cell> {
    let mut unlocked = grid.clone();
    for (place, _) in grid.find(Trait::Door).filter(|(_, door)| door.is_locked()) {
        unlocked.alter(place, |door| door.with_open(true));
    }
    let (start, _) = grid.find(Trait::Start).next().expect("a start");
    let reach = Pathfinder::new(&unlocked, Mover::Walker).reach(start.cell);
    let floor = grid.blocks().filter(|&(cell, block)| Mover::Walker.admits(cell, block));
    floor.map(|(cell, _)| cell).filter(|&cell| !reach.contains(cell)).collect()
}

#[test]
fn every_dungeon_is_sound() {
    samples().for_each(|(label, dungeon)| assert_sound(&dungeon, &label));
}

fn assert_sound(dungeon: &Dungeon, label: &str) {
    let grid = dungeon.grid();
    assert_eq!(check(dungeon), [], "{label}");
    assert_eq!(grid.find(Trait::Start).count(), 1, "{label}");
    assert_eq!(cut_off(grid), [], "{label}");
    let length = dungeon.routes().first().and_then(|it| Tracer::new().trace(grid, it).length());
    assert!(length >= Some(5), "{label} has a route of {length:?}");
    assert!(grid.blocks().any(|(_, block)| block.gives_light()), "{label} is unlit");
    assert!(!dungeon.name().is_empty() && !dungeon.story().is_empty(), "{label}");

    let is_clear = |cell| Mover::Walker.admits(cell, grid.block(cell));
    for (cell, side, _) in grid.edges().filter(|(_, _, edge)| edge.is_door()) {
        assert!(is_clear(cell) && is_clear(cell.step(side)), "{label}: door at {cell}");
    }
    for (place, chest) in grid.find(Trait::Container) {
        assert!(is_clear(place.cell.step(chest.facing())), "{label}: chest at {}", place.cell);
    }
}

#[test]
fn indoor_floor_is_walled_from_the_void() {
    for style in [Style::Rooms, Style::Caves, Style::Maze] {
        let dungeon = made(style, 3, 41, 37);
        let grid = dungeon.grid();
        for (cell, side, edge) in grid.edges() {
            let is_brink =
                grid.block(cell).has_ground() != grid.block(cell.step(side)).has_ground();
            assert!(!is_brink || edge.is_wall(), "{style:?}: {side} of {cell}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_bytes_and_another_seed_does_not() {
    for &style in Style::ALL {
        assert_eq!(made(style, 5, 40, 30).to_text(), made(style, 5, 40, 30).to_text());
        assert_ne!(made(style, 5, 40, 30).grid(), made(style, 6, 40, 30).grid());
    }
}

#[test]
fn the_thinnest_maps_are_sound() {
    for &style in Style::ALL {
        assert_eq!(check(&made(style, 1, 10, 2048)), [], "{style:?}");
        assert_eq!(check(&made(style, 1, 2048, 10)), [], "{style:?}");
    }
}

#[test]
fn a_map_under_ten_cells_either_way_is_refused() {
    let error = Recipe::new(Style::Rooms, 0).generate(Size::new(40, 9).unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a generated map needs at least 10×10 cells, and 40×9 is smaller"
    );
}

#[test]
fn rooms_have_locks_secrets_and_every_grand_theme() {
    let dungeon = made(Style::Rooms, 1, 80, 80);
    let elements: Vec<&Element> =
        dungeon.grid().blocks().flat_map(|(_, block)| block.elements()).map(|(_, it)| it).collect();
    let names: BTreeSet<_> = elements.iter().map(|element| element.kind().name()).collect();
    for name in ["tomb", "throne", "altar", "shelf", "bed", "water", "key", "secret-door"] {
        assert!(names.contains(name), "no {name}");
    }
    assert!(elements.iter().any(|element| element.is_locked()));
}

#[test]
fn a_filled_selection_is_joined_up_and_nothing_else_changes() {
    for seed in (0..160).chain([471, 656]) {
        let mut random = Random::new(seed);
        let (outer, inner) = (Style::ALL[seed as usize % 4], Style::ALL[seed as usize / 4 % 4]);
        let before = made(outer, seed, 40, 40);
        let (middle, radius) = (Cell::new(random.range(5..=35), 20), random.range(1..=14));
        let is_round = random.chance(50);
        let cells: BTreeSet<_> = (Area::from(middle).grown(radius as u16).cells())
            .filter(|it| {
                !is_round || (it.x - middle.x).pow(2) + (it.y - middle.y).pow(2) <= radius.pow(2)
            })
            .collect();
        let mut after = before.clone();
        Recipe::new(inner, seed).fill(&mut after, cells.iter().copied());

        let label = format!("{inner:?} in {outer:?}, seed {seed}");
        let near = |cell: Cell| Area::from(cell).grown(1).cells().any(|it| cells.contains(&it));
        for (cell, block) in before.grid().blocks().filter(|&(cell, _)| !near(cell)) {
            assert_eq!(block, after.grid().block(cell), "{label}: {cell}");
        }
        let touches_floor = before.grid().blocks().any(|(cell, block)| {
            let beside = Direction::ALL.iter().any(|&side| cells.contains(&cell.step(side)));
            beside && !cells.contains(&cell) && Mover::Walker.admits(cell, block)
        });
        if touches_floor {
            assert_eq!(cut_off(after.grid()), [], "{label}");
            // The selection may have held the key of a lock outside it.
            let mut findings = check(&after);
            findings.retain(|finding| finding.lint() != "lock-without-key");
            assert_eq!(findings, [], "{label}");
        }
    }
}

#[test]
fn a_selection_in_a_sealed_room_gets_a_door_and_a_ramp_keeps_a_route_whole() {
    let stone = GridBlock::default().with(Zone::Bottom, kind("stone"));
    let high = (0..4).fold(GridBlock::default(), |it, _| it.with(Zone::Bottom, kind("riser")));
    let site = Area::spanning(Cell::new(1, 0), Cell::new(12, 11));
    for &style in Style::ALL {
        let mut sealed = Dungeon::new(Grid::new(Size::new(14, 12).unwrap()));
        let cell = Cell::new(0, 5);
        sealed.grid_mut().set(cell, stone.clone().with(Zone::Top, kind("start")));
        let mut sloped = sealed.clone();
        sealed.grid_mut().place(cell, Direction::East, kind("brick-wall"));
        Recipe::new(style, 2).fill(&mut sealed, site.cells());
        assert!(sealed.grid().edge(cell, Direction::East).is_door(), "{style:?}");
        assert_eq!(check(&sealed), [], "{style:?}");

        sloped.grid_mut().set(Cell::new(13, 2), high.clone());
        let waypoints = vec![cell, Cell::new(6, 6), Cell::new(13, 2)];
        sloped.routes_mut().push(Route::new("up", waypoints));
        Recipe::new(style, 2).fill(&mut sloped, site.cells());
        assert_eq!(check(&sloped), [], "{style:?}");
        assert_eq!(sloped.routes().len(), 1);
    }
}

#[test]
fn any_scatter_of_cells_can_be_filled() {
    for seed in 0..80 {
        let mut random = Random::new(seed);
        let mut dungeon = Dungeon::new(Grid::new(Size::new(12, 12).unwrap()));
        let area = Area::spanning(
            Cell::new(-2, -2),
            Cell::new(random.range(-1..=13), random.range(-1..=13)),
        );
        let cells: BTreeSet<_> = area.cells().filter(|_| random.chance(85)).collect();
        Recipe::new(Style::ALL[seed as usize % 4], seed).fill(&mut dungeon, cells.iter().copied());
        let built: Vec<_> = dungeon.grid().blocks().filter(|(_, it)| !it.is_empty()).collect();
        assert!(built.iter().all(|(cell, _)| cells.contains(cell)), "seed {seed}");
        assert_eq!(built.is_empty(), !cells.iter().any(|&it| dungeon.grid().contains(it)));
    }
}

#[test]
fn gentler_waves_send_no_flyers_where_a_door_stops_them() {
    let recipe = Recipe::new(Style::Rooms, 1).for_defense();
    assert_eq!(check(&recipe.generate(Size::new(10, 10).unwrap()).unwrap()), []);
}
