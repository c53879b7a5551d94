use super::*;
use crate::dungeon::Dungeon;
use crate::grid::Direction::{self, East, South};
use crate::grid::{Area, Grid, Trait, Zone};
use crate::path::{Mover, steps_from};
use crate::sketch::{area, at, building, floor, kind, sketch};

/// The fewest steps on foot.
fn distance(dungeon: &Dungeon, from: Cell, to: Cell) -> Option<usize> {
    let mut flood = crate::grid::Flood::new(dungeon.grid().area());
    flood.seed(from, 0);
    while let Some((cell, steps)) = flood.pop() {
        for (next, _) in steps_from(dungeon.grid(), &Mover::Walker, cell) {
            flood.seed(next, steps + 1);
        }
    }
    flood.get(to)
}

fn stairs(dungeon: &mut Dungeon, foot: Cell, way: Direction) -> Result<(), BuildError> {
    dungeon.build_staircase(Staircase { foot, way, width: 1 }, &Materials::default()).map(drop)
}

fn bridged(grid: Grid, deck: Area) -> Dungeon {
    let mut dungeon = Dungeon::new(grid);
    dungeon.build_bridge(Bridge { deck: deck.on(1), way: East }, &Materials::default()).unwrap();
    dungeon
}

fn piers(dungeon: &Dungeon) -> Vec<i32> {
    let has_pier =
        |it: &crate::grid::GridBlock| it.elements().any(|it| *it.1.kind() == kind("pier"));
    dungeon.grid().blocks().filter(|it| has_pier(it.1)).map(|it| it.0.x).collect()
}

#[rustfmt::skip]
const HALL: &[&str] = &[
    " - - - - - -",
    "|. . . . . .|",
    "",
    "|. . . . . .|",
    " - - - - - -  ",
];

#[test]
fn a_staircase_of_any_way_and_width_is_walked_up_and_down() {
    for way in Direction::ALL {
        let (mut dungeon, foot) = (Dungeon::new(floor(11, 11, "grass")), at(5, 5));
        dungeon.build_staircase(Staircase { foot, way, width: 2 }, &Materials::default()).unwrap();
        for foot in [foot, foot.step(way.turned(1))] {
            let landing = foot.steps(way, 4).above();
            assert_eq!(distance(&dungeon, foot, landing), Some(4));
            assert_eq!(distance(&dungeon, landing, foot), Some(4));
        }
    }
}

#[test]
fn a_staircase_cuts_and_rails_its_opening_and_comes_out_again() {
    let mut dungeon = Dungeon::new(building(&[(0, HALL), (1, HALL)]));
    stairs(&mut dungeon, at(0, 1), East).unwrap();
    let grid = dungeon.grid();
    let floors = Vec::from_iter((0..6).map(|x| grid.block(at(x, 1).on(1)).has_ground()));
    assert_eq!(floors, [true, false, false, false, true, true]);
    assert!((1..4).all(|x| grid.edge(at(x, 0).on(1), South).is_wall()));
    assert!(grid.edge(at(0, 1).on(1), East).is_wall());
    assert_eq!(distance(&dungeon, at(0, 1), at(0, 1).on(1)), Some(10));

    assert_eq!(dungeon.remove_staircase(at(2, 1).on(1)).cells().count(), 4);
    assert!(*dungeon.grid() == building(&[(0, HALL), (1, HALL)]));
}

#[test]
fn the_walls_beside_a_staircase_keep_their_height() {
    let mut grid = floor(6, 2, "stone");
    (0..6).for_each(|x| _ = grid.place(at(x, 0), South, kind("brick-wall")));
    grid.place(at(3, 0), East, kind("brick-wall"));
    let mut dungeon = Dungeon::new(grid);
    stairs(&mut dungeon, at(0, 0), East).unwrap();
    for x in 1..4 {
        assert!(dungeon.grid().edge(at(x, 0), South).stops_sight());
        assert_eq!(dungeon.grid().block(at(x, 0)).stack(Zone::South), []);
    }
    assert_eq!(distance(&dungeon, at(0, 0), at(4, 0).on(1)), Some(4));
}

#[test]
fn a_staircase_that_cannot_be_changes_nothing_and_says_why() {
    let mut dungeon = Dungeon::new(building(&[(0, HALL), (1, HALL)]));
    dungeon.grid_mut().place(at(2, 0).on(1), Zone::Center, kind("chest"));
    let before = dungeon.clone();
    for (foot, why) in [
        (at(0, 0), "the chest at (2, 0, 1) is in the way"),
        (at(2, 1), "the landing at (6, 1, 1) would be outside the walls, so start further back"),
        (at(4, 1), "it would reach off the map"),
        (at(0, 1).on(15), "the level 16 is outside the limit of -16 to 15"),
    ] {
        assert_eq!(stairs(&mut dungeon, foot, East).unwrap_err().to_string(), why);
        assert!(dungeon == before);
    }
}

#[test]
fn outside_stairs_enter_an_upper_room_by_a_door() {
    let upper = ["", "        |. .", ""];
    let mut dungeon = Dungeon::new(building(&[(0, &["", " , , , ,|. .", ""]), (1, &upper)]));
    stairs(&mut dungeon, at(0, 0), East).unwrap();
    assert!(dungeon.grid().edge(at(3, 0).on(1), East).is_door());
    assert_eq!(distance(&dungeon, at(0, 0), at(5, 0).on(1)), Some(5));
}

#[test]
fn flights_stack_but_none_buries_another() {
    let mut dungeon = Dungeon::new(floor(7, 1, "stone"));
    stairs(&mut dungeon, at(1, 0), East).unwrap();
    let buried = stairs(&mut dungeon, at(4, 0).on(1), Direction::West);
    assert_eq!(buried, Err(BuildError::NoHeadroom(at(4, 0))));
    stairs(&mut dungeon, at(1, 0).on(1), East).unwrap();
    assert_eq!(distance(&dungeon, at(1, 0), at(5, 0).on(1)), Some(4));
    assert_eq!(distance(&dungeon, at(1, 0).on(1), at(5, 0).on(2)), Some(4));
}

#[test]
fn a_bridge_is_walked_over_and_its_road_under_it() {
    let row = " , , , , , , = = , , , , , ,";
    for (from, to, expected) in [(5, 8, vec![5, 8]), (6, 6, vec![])] {
        let dungeon = bridged(sketch(&["", row, "", row, "", row, ""]), area((from, 1), (to, 1)));
        assert_eq!(piers(&dungeon), expected);
        for x in [6, 7] {
            assert_eq!(distance(&dungeon, at(x, 0), at(x, 2)), Some(2));
            assert_eq!(distance(&dungeon, at(0, 1), at(x, 1).on(1)), Some(x as usize));
            assert_eq!(distance(&dungeon, at(x, 1).on(1), at(13, 1)), Some(13 - x as usize));
            assert!(dungeon.grid().edge(at(x, 1).on(1), South).is_wall());
        }
    }
}

#[test]
fn a_bridge_reaches_the_far_shore_and_needs_no_ramp_onto_a_bank() {
    let dungeon = bridged(sketch(&["", " 4 4 ~ ~ ~ ~ ~ ~ ~ = = = = =", ""]), area((1, 0), (4, 0)));
    assert_eq!(distance(&dungeon, at(0, 0), at(13, 0)), Some(13));
    assert_eq!(piers(&dungeon), [2, 5, 8]);
    assert!(!dungeon.grid().block(at(1, 0).on(1)).has_ground());
}

#[test]
fn a_ladder_gets_a_floor_and_a_trapdoor() {
    let mut dungeon = Dungeon::new(floor(2, 1, "stone"));
    dungeon.build_ladder(at(1, 0), South, &Materials::default()).unwrap();
    assert_eq!(distance(&dungeon, at(0, 0), at(1, 0).on(1)), Some(2));
    assert_eq!(dungeon.grid().block(at(1, 0).on(1)).stack(Zone::Center), [kind("trapdoor").into()]);
    assert!(dungeon.grid().block(at(1, 0)).holds(Trait::Ladder));
}
