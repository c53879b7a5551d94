use super::{ElementId, KeyOrder, Level, Rules, Solver};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Destination, Element, Grid, Place, Properties, Zone};
use crate::sketch::{kind, sketch};

fn at(x: i32) -> Cell {
    Cell::new(x, 0)
}

fn put(grid: &mut Grid, x: i32, zone: Zone, name: &str, set: impl FnOnce(&mut Properties)) {
    assert!(grid.place(at(x), zone, Element::new(kind(name)).with_properties(set)));
}

/// The columns that a hero reaches from `start`, in order.
fn reached(grid: &Grid, rules: Rules, start: i32) -> Vec<i32> {
    let mut solver = Solver::new(grid, rules, [at(start)]);
    solver.run();
    solver.cells().iter().map(|cell| cell.x).collect()
}

#[test]
fn an_id_finds_its_element_however_the_stack_changes() {
    let mut grid = sketch(&["", " . ", ""]);
    let names = ["key", "wizard", "chest"];
    names.into_iter().for_each(|name| put(&mut grid, 0, Zone::Center, name, |_| ()));
    let place = |index| Place { cell: at(0), zone: Zone::Center, index };
    let ids @ [key, _, chest] = [0, 1, 2].map(|index| ElementId::designed_at(place(index)));
    let mut level = Level::new(Dungeon::new(grid));
    let taken = level.take(key).unwrap();
    level.take_figures(|_| true);
    assert_eq!(ids.map(|id| level.place(id)), [None, None, Some(place(0))]);
    assert_eq!(level.take(key), None);
    level.put(key, taken);
    assert_eq!([0, 1, 2].map(|index| level.id(place(index))), [Some(chest), Some(key), None]);
    assert_eq!(level.element(key).unwrap().kind(), &kind("key"));
}

#[test]
fn the_order_of_keys_changes_when_cells_are_reached_and_not_which() {
    let mut grid = sketch(&["", " . . . . . . . ", ""]);
    put(&mut grid, 1, Zone::West, "door", |it| it.lock = Some("key".into()));
    put(&mut grid, 2, Zone::Center, "key", |_| ());
    assert_eq!(reached(&grid, Rules::DEFAULT, 1), [1, 2, 3, 0, 4, 5, 6]);
    let last = Rules { key_order: KeyOrder::Last, ..Rules::DEFAULT };
    assert_eq!(reached(&grid, last, 1), [1, 2, 3, 4, 5, 6, 0]);
}

#[test]
fn stairs_and_figures_count_as_the_rules_say() {
    let mut grid = sketch(&["", " . . .|. ", ""]);
    let leads_to = Some(Destination { file: None, marker: Some("far".into()) });
    put(&mut grid, 0, Zone::Center, "stairs-down", |it| it.leads_to = leads_to);
    put(&mut grid, 1, Zone::Center, "wizard", |_| ());
    put(&mut grid, 3, Zone::Top, "marker", |it| it.id = Some("far".into()));
    assert_eq!(reached(&grid, Rules::DEFAULT, 0), [0, 3, 1, 2]);
    assert_eq!(reached(&grid, Rules { takes_stairs: false, ..Rules::DEFAULT }, 0), [0, 1, 2]);
    assert_eq!(reached(&grid, Rules { figures_block: true, ..Rules::DEFAULT }, 0), [0, 3]);
}

#[test]
fn a_hidden_key_is_had_from_beside_it_once_its_own_lock_opens() {
    let mut grid = sketch(&["", " O . . ", ""]);
    put(&mut grid, 2, Zone::West, "door", |it| it.lock = Some("gold".into()));
    let mut solver = Solver::new(&grid, Rules::DEFAULT, [at(1)]);
    solver.hide_key(at(0), "gold", Some("iron"));
    solver.run();
    assert!(solver.missing_keys().map(|(key, _)| key).eq(["gold", "iron"]));
    assert_eq!([0, 2].map(|x| solver.touches(at(x))), [true, false]);
    solver.give("iron");
    solver.run();
    assert!(solver.reaches(at(2)) && solver.missing_keys().next().is_none());
}
