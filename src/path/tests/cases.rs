//! Maps on which pathfinders tend to go wrong. Each is put to both searches.

use std::cell::Cell as Counter;

use super::cells;
use crate::grid::{Cell, Direction, Grid, Trait, Zone};
use crate::path::Mover::{Flyer, Walker};
use crate::path::Moves::{EightWay, FourWay};
use crate::path::{Moves, Path, Pathfinder, Step, Validator, shortest_path};
use crate::sketch::{floor, kind, sketch};
use crate::world::testing::locked;

type Pair = (i32, i32);

fn path(grid: &Grid, rules: impl Validator, from: Pair, to: Pair, moves: Moves) -> Option<Path> {
    let general = shortest_path(grid, &rules, from.into(), to.into(), moves);
    assert_eq!(Pathfinder::new(grid, rules).path(from.into(), to.into(), moves), general);
    general
}

fn steps(grid: &Grid, rules: impl Validator, from: Pair, to: Pair) -> Option<usize> {
    path(grid, rules, from, to, FourWay).map(|path| path.steps())
}

fn row(picture: &str) -> Grid {
    sketch(&["", picture, ""])
}

fn assert_parted(grid: &Grid) {
    assert_eq!(steps(grid, Walker, (0, 0), (1, 0)), None);
    assert_eq!(steps(grid, Walker, (1, 0), (0, 0)), None);
}

#[test]
fn wall_on_one_side_blocks_both_ways() {
    assert_parted(&row(" .|. "));
}

#[test]
fn erasing_one_of_two_walls_back_to_back_leaves_one_wall_edge() {
    let wall_edges = |grid: &Grid| grid.edges().filter(|(.., edge)| edge.is_wall()).count();
    let mut grid = row(" .|. ");
    grid.place(Cell::new(0, 0), Zone::East, kind("brick-wall"));
    assert_parted(&grid);
    assert_eq!(wall_edges(&grid), 1);
    grid.update(Cell::new(1, 0), |block| block.remove(Zone::West, 0)).unwrap();
    assert_parted(&grid);
    assert_eq!(wall_edges(&grid), 1);
}

#[test]
fn wall_behind_a_door_blocks_it() {
    let mut grid = row(" .D. ");
    assert_eq!(steps(&grid, Walker, (0, 0), (1, 0)), Some(1));
    grid.place(Cell::new(0, 0), Zone::East, kind("brick-wall"));
    assert_parted(&grid);
}

#[test]
fn walker_passes_every_door_but_a_locked_one() {
    let mut grid = row(" .D.P.S. . ");
    grid.place(Cell::new(4, 0), Zone::West, locked("door", "iron"));
    assert_eq!(steps(&grid, Walker, (0, 0), (3, 0)), Some(3));
    assert_eq!(steps(&grid, Walker, (0, 0), (4, 0)), None);
}

#[test]
fn diagonal_does_not_squeeze_between_pillars() {
    let grid = sketch(&["", " . O ", "", " O . ", ""]);
    assert_eq!(path(&grid, Walker, (0, 0), (1, 1), EightWay), None);
}

#[test]
fn diagonal_does_not_slip_past_the_end_of_a_wall() {
    let length = |grid| path(&grid, Walker, (0, 0), (1, 1), EightWay).unwrap().length();
    assert_eq!(length(sketch(&["", " .|. ", "", " . . ", ""])), 2.0);
    assert_eq!(length(floor(2, 2, "stone")), std::f64::consts::SQRT_2);
}

#[test]
fn start_equal_to_goal_is_one_cell() {
    let path = path(&row(" . . "), Walker, (1, 0), (1, 0), FourWay).unwrap();
    assert_eq!((path.length(), path.cells()), (0.0, &[Cell::new(1, 0)][..]));
}

#[test]
fn own_cell_never_blocks_the_mover() {
    let mut grid = row(" . O . ");
    grid.place(Cell::new(0, 0), Zone::Center, kind("knight"));
    grid.place(Cell::new(2, 0), Zone::Center, kind("knight"));
    assert_eq!(steps(&grid, Walker, (1, 0), (2, 0)), Some(1));
    assert_eq!(steps(&grid, Walker, (0, 0), (2, 0)), None);
    let finder = Pathfinder::new(&grid, Walker);
    assert_eq!([0, 1, 3].map(|x| finder.can_stand(Cell::new(x, 0))), [true, false, false]);

    let mut grid = row(" . . ");
    grid.place(Cell::new(0, 0), Zone::Center, kind("knight"));
    let empty = Walker.within(|_, block| block.stack(Zone::Center).is_empty());
    assert_eq!(steps(&grid, empty, (0, 0), (1, 0)), Some(1));
    assert_eq!(steps(&grid, empty, (1, 0), (0, 0)), None);
}

#[test]
fn walker_climbs_one_step_and_flyer_any() {
    let grid = row(" 0 1 2 4 ");
    assert_eq!(steps(&grid, Walker, (0, 0), (2, 0)), Some(2));
    assert_eq!(steps(&grid, Walker, (0, 0), (3, 0)), None);
    assert_eq!(steps(&grid, Walker, (3, 0), (0, 0)), None);
    assert_eq!(steps(&grid, Flyer, (0, 0), (2, 0)), Some(2));
    assert_eq!(steps(&grid, Flyer, (0, 0), (3, 0)), Some(3));
}

#[test]
fn flyer_crosses_what_is_low_and_stops_at_what_is_high() {
    assert_eq!(steps(&row(" . ~   O:. "), Flyer, (0, 0), (4, 0)), Some(4));
    for picture in [" .|. ", " .D. ", " .P. "] {
        assert_eq!(steps(&row(picture), Flyer, (0, 0), (1, 0)), None, "{picture}");
    }
    for zone in [Zone::Top, Zone::Center] {
        let mut grid = row(" . . . ");
        grid.place(Cell::new(1, 0), zone, kind("cage"));
        assert_eq!(steps(&grid, Flyer, (0, 0), (2, 0)), None);
        assert_eq!(steps(&grid, Walker, (0, 0), (2, 0)), Some(2));
    }
}

#[test]
fn cheap_road_beats_short_grass() {
    let grid = sketch(&["", " = , , = ", "", " = = = = ", ""]);
    let toll = |step: Step| Some(if step.enters.ground_traits().has(Trait::Road) { 1 } else { 5 });
    let path = path(&grid, Walker.and(toll), (0, 0), (3, 0), FourWay).unwrap();
    assert_eq!(path.cells(), cells(&[(0, 0), (0, 1), (1, 1), (2, 1), (3, 1), (3, 0)]));
}

#[test]
fn free_steps_are_worth_any_detour() {
    let free_below = |step: Step| Some(u32::from(step.from.y == 0 && step.to.y == 0));
    assert_eq!(steps(&floor(3, 2, "stone"), free_below, (0, 0), (2, 0)), Some(4));
}

#[test]
fn open_room_is_crossed_in_an_l() {
    let path = path(&floor(4, 3, "stone"), Walker, (0, 0), (3, 2), FourWay).unwrap();
    assert_eq!(path.cells(), cells(&[(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2)]));
}

#[test]
fn ends_beyond_the_map_have_no_path() {
    for beyond in [(-1, 0), (2, 0), (i32::MAX, i32::MIN)] {
        assert_eq!(steps(&floor(2, 1, "stone"), Flyer, (0, 0), beyond), None);
        assert_eq!(steps(&floor(2, 1, "stone"), Flyer, beyond, beyond), None);
        assert_eq!(Pathfinder::new(&floor(2, 1, "stone"), Flyer).reach(beyond.into()).count(), 0);
    }
}

#[test]
fn walled_in_goal_is_refused_without_a_search() {
    let (mut grid, goal) = (floor(1024, 1024, "stone"), Cell::new(900, 900));
    for side in Direction::ALL {
        grid.place(goal, side, kind("brick-wall"));
    }
    let asked = Counter::new(0);
    let counting = |_: Step| {
        asked.set(asked.get() + 1);
        Some(2)
    };
    let mut finder = Pathfinder::new(&grid, Walker.and(counting));
    asked.set(0);
    assert_eq!(finder.path(Cell::new(5, 5), goal, EightWay), None);
    assert_eq!((asked.get(), finder.tables(EightWay).work()), (0, 0));

    grid.update(goal, |block| block.remove(Zone::West, 0));
    finder.update(&grid);
    assert!(asked.get() < 50, "one edit asked about {} steps", asked.get());
    assert_eq!(finder.path(goal.offset(-1, 0), goal, FourWay).unwrap().steps(), 1);
}

#[test]
fn erased_wall_opens_a_short_cut() {
    let mut grid = sketch(&["", " .|. ", "", " .|. ", "", " . . ", ""]);
    let mut finder = Pathfinder::new(&grid, Walker);
    let (start, goal) = (Cell::new(0, 0), Cell::new(1, 0));
    assert_eq!(finder.path(start, goal, FourWay).unwrap().steps(), 5);
    grid.update(goal, |block| block.remove(Zone::West, 0));
    finder.update(&grid);
    assert_eq!(finder.path(start, goal, FourWay).unwrap().steps(), 1);
}

#[test]
fn largest_region_is_found_among_void_and_closets() {
    let center = |picture| Pathfinder::new(&row(picture), Walker).center_of_largest_region();
    assert_eq!(center("         . .|. . . "), Some(Cell::new(7, 0)));
    assert_eq!(center("   ~ . "), Some(Cell::new(2, 0)));
    assert_eq!(center("   ~ O "), None);
}
