//! Paths, routes and flow fields that take teleporters.

use pathfinding::directed::bfs::bfs;

use super::cells;
use super::random::Dice;
use crate::grid::{Cell, Grid, Size, Zone};
use crate::path::Moves::{EightWay, FourWay};
use crate::path::{Mover, Pathfinder, Route, Step, Tracer, Validator, steps_from};
use crate::random::Random;
use crate::sketch::{at, floor, kind, link, sketch};

/// Two rooms, with teleporters at (1, 0) and (3, 0) that lead to each other.
fn rooms() -> Grid {
    let mut grid = sketch(&["", " . . .|. . . ", ""]);
    link(&mut grid, at(1, 0), at(3, 0));
    link(&mut grid, at(3, 0), at(1, 0));
    grid
}

#[test]
fn path_jumps_where_there_is_no_way_on_foot() {
    let mut finder = Pathfinder::new(&rooms(), Mover::Walker);
    assert_eq!(finder.path(at(0, 0), at(5, 0), FourWay), None);
    let path = finder.path_with_teleporters(at(0, 0), at(5, 0), EightWay).unwrap();
    let walks = [cells(&[(0, 0), (1, 0)]), cells(&[(3, 0), (4, 0), (5, 0)])];
    assert_eq!(Vec::from_iter(path.walks()), walks);
    assert_eq!(Vec::from_iter(path.jumps()), [[at(1, 0), at(3, 0)]]);
    assert_eq!((path.steps(), path.length()), (4, 4.0));
    assert_eq!(finder.reach_with_teleporters(at(0, 0)).count(), 6);
    assert_eq!(finder.reach(at(0, 0)).count(), 3);
}

#[test]
fn teleporter_is_walked_over_when_it_is_no_help_and_flyers_take_none() {
    let path =
        Pathfinder::new(&rooms(), Mover::Walker).path_with_teleporters(at(0, 0), at(2, 0), FourWay);
    assert_eq!(path.map(|it| (it.steps(), it.jumps().count())), Some((2, 0)));
    let mut flyer = Pathfinder::new(&rooms(), Mover::Flyer);
    assert_eq!(flyer.path_with_teleporters(at(0, 0), at(5, 0), FourWay), None);
}

#[test]
fn dear_ground_makes_a_detour_to_a_teleporter_worth_while() {
    let mut grid = floor(6, 1, "stone");
    link(&mut grid, at(0, 0), at(5, 0));
    let jumps = |toll| {
        let rules =
            Mover::Walker.and(move |step: Step| Some(if step.to.x == 3 { toll } else { 1 }));
        let path = Pathfinder::new(&grid, rules).path_with_teleporters(at(2, 0), at(4, 0), FourWay);
        path.unwrap().jumps().count()
    };
    assert_eq!([jumps(3), jumps(4)], [0, 1]);
}

#[test]
fn kept_pathfinder_follows_teleporters_as_they_change() {
    let mut grid = sketch(&["", " . . .|. . . ", ""]);
    let mut finder = Pathfinder::new(&grid, Mover::Walker);
    let mut jumps = |grid: &Grid| {
        finder.update(grid);
        finder.path_with_teleporters(at(0, 0), at(5, 0), FourWay).and_then(|it| it.jumps().next())
    };
    assert_eq!(jumps(&grid), None);
    link(&mut grid, at(1, 0), at(3, 0));
    assert_eq!(jumps(&grid), Some([at(1, 0), at(3, 0)]));
    grid.place(at(3, 0), Zone::Center, kind("pillar"));
    assert_eq!(jumps(&grid), Some([at(1, 0), at(4, 0)]));
    grid.take_all(at(1, 0), Zone::Center, |_| true);
    assert_eq!(jumps(&grid), None);
}

#[test]
fn waypoint_on_a_teleporter_takes_it_but_arriving_on_one_does_not() {
    let trace = |waypoints, patrol| {
        let route = Route { patrol, ..Route::new("main", cells(waypoints)) };
        let cells = Tracer::new().trace(&rooms(), &route).cells().unwrap();
        Vec::from_iter(cells.iter().map(|cell| cell.x))
    };
    assert_eq!(trace(&[(0, 0), (4, 0)], false), [0, 1, 3, 4]);
    assert_eq!(trace(&[(0, 0), (1, 0), (3, 0), (4, 0)], false), [0, 1, 3, 4]);
    assert_eq!(trace(&[(0, 0), (1, 0), (2, 0)], false), [0, 1, 3, 1, 2]);
    assert_eq!(trace(&[(1, 0), (2, 0)], false), [1, 2]);
    assert_eq!(trace(&[(1, 0), (2, 0)], true), [1, 3, 1, 2, 1]);
}

#[test]
fn paths_routes_and_fields_are_as_short_as_a_plain_search_finds() {
    let mut jumped = 0;
    for seed in 0..400 {
        let (mut dice, size) = (Dice(Random::new(seed)), Size::new(8, 7).unwrap());
        let mut grid = Grid::new(size);
        size.area().cells().for_each(|cell| grid.set(cell, dice.block(8)));
        (0..4).for_each(|_| link(&mut grid, dice.cell(size), dice.cell(size)));
        let mut finder = Pathfinder::new(&grid, Mover::Walker);
        let (start, goal, landings) = (dice.cell(size), dice.cell(size), finder.landings());
        let next = |&cell: &Cell| {
            let steps = steps_from(&grid, &Mover::Walker, cell).map(|it| it.0);
            Vec::from_iter(steps.chain(landings.get(&cell).copied()))
        };
        let shortest = bfs(&start, next, |&cell| cell == goal).map(|it| it.len() - 1);
        let path = finder.path_with_teleporters(start, goal, FourWay);
        assert_eq!(path.as_ref().map(|it| it.steps()), shortest, "seed {seed}");
        assert_eq!(finder.reach_with_teleporters(start).contains(goal), shortest.is_some());
        if let Some(path) = path {
            assert!(path.cells().array_windows().all(|[from, to]| next(from).contains(to)));
            jumped += path.jumps().count();
        }
        if finder.can_stand(start) && finder.can_stand(goal) {
            let route = Route::new("main", vec![start, goal]);
            assert_eq!(Tracer::new().trace(&grid, &route).length(), shortest, "seed {seed}");
            let field = finder.flow_field_by(&landings, None, goal.into(), |_| false);
            assert_eq!(field.way_from(start).count().checked_sub(1), shortest, "seed {seed}");
        }
    }
    assert!(jumped > 20, "{jumped}");
}
