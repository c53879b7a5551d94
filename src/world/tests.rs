use super::testing::{at, locked, marker, put, row, rows, stair_sides, staircase, stairs, to, up};
use super::{Conventions, KeyOrder, Level, Solver};
use crate::dungeon::Dungeon;
use crate::grid::{Place, Zone};
use crate::sketch::kind;

/// The columns that a hero reaches from `start`, in order.
fn reached(dungeon: &Dungeon, rules: Conventions, start: i32) -> Vec<i32> {
    Solver::new(dungeon.grid(), rules, [at(start)]).map(|cell| cell.x).collect()
}

#[test]
fn an_id_finds_its_element_however_the_stack_changes() {
    let mut dungeon = row(" . ");
    let ids @ [key, _, chest] =
        ["key", "wizard", "chest"].map(|name| put(&mut dungeon, at(0), Zone::Center, kind(name)));
    let place = |index| Place { cell: at(0), zone: Zone::Center, index };
    let mut level = Level::new(dungeon);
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
    let mut dungeon = row(" . . . . . . . ");
    put(&mut dungeon, at(1), Zone::West, locked("door", "key"));
    put(&mut dungeon, at(2), Zone::Center, kind("key"));
    assert_eq!(reached(&dungeon, Conventions::DEFAULT, 1), [1, 2, 3, 0, 4, 5, 6]);
    let last = Conventions { key_order: KeyOrder::Last, ..Conventions::DEFAULT };
    assert_eq!(reached(&dungeon, last, 1), [1, 2, 3, 4, 5, 6, 0]);
}

#[test]
fn stairs_and_figures_count_as_the_rules_say() {
    let mut dungeon = row(" . . .|. ");
    put(&mut dungeon, at(0), Zone::Center, stairs("near", to(None, Some("far"))));
    put(&mut dungeon, at(1), Zone::Center, kind("wizard"));
    put(&mut dungeon, at(3), Zone::Top, marker("far"));
    assert_eq!(reached(&dungeon, Conventions::DEFAULT, 0), [0, 3, 1, 2]);
    assert_eq!(
        reached(&dungeon, Conventions { takes_stairs: false, ..Conventions::DEFAULT }, 0),
        [0, 1, 2]
    );
    assert_eq!(
        reached(&dungeon, Conventions { figures_block: true, ..Conventions::DEFAULT }, 0),
        [0, 3]
    );
}

#[test]
fn a_hidden_key_is_had_from_beside_it_once_its_own_lock_opens() {
    let mut dungeon = row(" O . . ");
    put(&mut dungeon, at(2), Zone::West, locked("door", "gold"));
    let mut solver = Solver::new(dungeon.grid(), Conventions::DEFAULT, [at(1)]);
    solver.hide_key(at(0), "gold", Some("iron"));
    solver.run();
    assert!(solver.missing_keys().map(|(key, _)| key).eq(["gold", "iron"]));
    assert_eq!([0, 2].map(|x| solver.touches(at(x))), [true, false]);
    solver.give("iron");
    solver.run();
    assert!(solver.reaches(at(2)) && solver.missing_keys().next().is_none());
}

fn solved(dungeon: &Dungeon) -> Solver<'_> {
    let mut solver = Solver::new(dungeon.grid(), Conventions::DEFAULT, [at(0)]);
    solver.run();
    solver
}

#[test]
fn the_solver_climbs_stairs_and_ladders_to_free_floor() {
    assert_eq!([up(5), at(4)].map(|it| solved(&staircase()).reaches(it)), [true, false]);
    assert!(solved(&rows(" . H ", " . . ")).reaches(up(0)));
    for upper in [" . O ", " .   "] {
        assert!(!solved(&rows(" . H ", upper)).reaches(up(0)), "{upper}");
    }
}

#[test]
fn the_solver_passes_no_floor_without_headroom() {
    assert!(solved(&rows(" . 1 1 1 ", "     .   ")).reaches(at(3)));
    assert!(!solved(&rows(" . 1 2 1 ", "     .   ")).reaches(at(3)));
}

#[test]
fn a_lock_on_any_side_of_the_last_step_holds_and_no_key_is_had_through_the_landing() {
    for (cell, zone) in stair_sides() {
        let mut dungeon = staircase();
        put(&mut dungeon, cell, zone, locked("door", "key"));
        put(&mut dungeon, at(4), Zone::Center, kind("key"));
        let solver = solved(&dungeon);
        assert!(!solver.reaches(up(4)) && !solver.touches(up(4)) && !solver.touches(at(4)));
        put(&mut dungeon, at(0), Zone::Center, kind("key"));
        assert!(solved(&dungeon).reaches(up(4)), "{cell}");
    }
}
