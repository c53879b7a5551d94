//! Tracing routes.

use super::cells;
use crate::grid::{Cell, Grid, Zone};
use crate::path::{Footing, Leg, Mover, Moves, Route, Trace, Tracer, shortest_path};
use crate::random::Random;
use crate::sketch::{area, at, floor, kind, link, sketch};

fn bend() -> Grid {
    sketch(&["", " = , , = ", "", " = = = = ", "", " O   , , ", ""])
}

fn route(waypoints: &[(i32, i32)]) -> Route {
    Route::new("main", cells(waypoints))
}

fn trace(route: &Route) -> Trace {
    Tracer::new().trace(&bend(), route)
}

#[test]
fn road_route_keeps_to_the_road() {
    let mut route = route(&[(0, 0), (3, 0)]);
    assert_eq!(trace(&route).length(), Some(3));
    route.footing = Footing::Road;
    assert_eq!(trace(&route).length(), Some(5));
}

#[test]
fn only_the_legs_at_a_bad_waypoint_are_broken() {
    for bad in [(0, 2), (1, 2), (9, 9)] {
        let trace = trace(&route(&[(0, 0), (3, 0), bad, (0, 1)]));
        let broken: Vec<_> = trace.legs().iter().map(Leg::is_broken).collect();
        assert_eq!(broken, [false, true, true]);
        assert_eq!(trace.legs()[2].blocked_end(), Some(bad.into()));
        assert_eq!((trace.length(), trace.cells()), (None, None));
    }
}

#[test]
fn flyers_cross_void_and_stop_over_it_but_stay_on_the_map() {
    let flying = |waypoints| trace(&Route { mover: Mover::Flyer, ..route(waypoints) }).length();
    assert_eq!(flying(&[(0, 2), (2, 2)]), Some(2));
    assert_eq!(flying(&[(0, 2), (1, 2)]), Some(1));
    assert_eq!(flying(&[(0, 2), (0, 3)]), None);
}

#[test]
fn short_routes_have_no_length() {
    assert_eq!(trace(&route(&[])).cells(), Some(vec![]));
    assert_eq!(trace(&route(&[(1, 1)])).cells(), Some(cells(&[(1, 1)])));
    assert_eq!(trace(&route(&[(1, 1)])).length(), Some(0));
    assert!(trace(&route(&[(0, 2)])).is_broken());
}

#[test]
fn patrol_comes_back_to_its_start() {
    let trace = trace(&Route { patrol: true, ..route(&[(0, 1), (2, 1)]) });
    assert_eq!(trace.cells(), Some(cells(&[(0, 1), (1, 1), (2, 1), (1, 1), (0, 1)])));
}

#[test]
fn areas_are_entered_and_left_by_their_nearest_free_cells() {
    let (start, end) = (Some(area((0, -5), (0, 50))), Some(area((3, 0), (3, 2))));
    let mut route = Route { start, end, ..route(&[(2, 2)]) };
    assert_eq!(trace(&route).cells(), Some(cells(&[(0, 1), (1, 1), (2, 1), (2, 2), (3, 2)])));
    route.patrol = true;
    let lap = trace(&route).cells().unwrap();
    assert_eq!((lap.len(), lap.first()), (9, lap.last()));
    let direct = Route { start, end, ..self::route(&[]) };
    assert_eq!(trace(&direct).length(), Some(3));
    assert!(trace(&Route { start: Some(area((0, 2), (1, 2))), ..direct }).is_broken());
}

#[test]
fn kept_tracer_follows_edits_and_other_maps_on_another_thread() {
    let (mut tracer, mut grid) = (Tracer::new(), bend());
    let route = route(&[(0, 0), (2, 0)]);
    assert_eq!(tracer.trace(&grid, &route).length(), Some(2));
    grid.place(Cell::new(1, 0), Zone::Center, kind("pillar"));
    let worker = std::thread::spawn(move || {
        [grid, sketch(&["", " . .|. ", ""])].map(|grid| tracer.trace(&grid, &route).length())
    });
    assert_eq!(worker.join().unwrap(), [Some(4), None]);
}

fn any_cell(random: &mut Random) -> Cell {
    at(random.range(0..=8), random.range(0..=6))
}

fn with_obstacles(count: u32, random: &mut Random) -> Grid {
    let mut grid = floor(9, 7, "stone");
    for _ in 0..count {
        let obstacles = [
            (Zone::North, "brick-wall"),
            (Zone::West, "brick-wall"),
            (Zone::Center, "pillar"),
            (Zone::Bottom, "riser"),
        ];
        let &(zone, name) = random.pick(&obstacles).unwrap();
        grid.place(any_cell(random), zone, kind(name));
    }
    grid
}

#[test]
fn a_leg_across_open_ground_is_the_path_of_the_general_search() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let grid = with_obstacles(random.below(8), &mut random);
        let [start, goal] = [(); 2].map(|()| any_cell(&mut random));
        let traced = Tracer::new().trace(&grid, &Route::new("main", vec![start, goal]));
        if traced.legs()[0].blocked_end().is_none() {
            assert_eq!(
                traced.path(),
                shortest_path(&grid, &Mover::Walker, start, goal, Moves::FourWay)
            );
        }
    }
}

#[test]
fn the_broken_legs_that_are_found_with_no_search_are_those_of_a_trace() {
    let (mut random, mut broken) = (Random::new(2), 0);
    for _ in 0..400 {
        let mut grid = with_obstacles(random.below(90), &mut random);
        for _ in 0..random.below(3) {
            link(&mut grid, any_cell(&mut random), any_cell(&mut random));
        }
        let waypoints = (0..random.below(5)).map(|_| any_cell(&mut random)).collect();
        let mut route = Route { patrol: random.chance(30), ..Route::new("main", waypoints) };
        let mut area = || (any_cell(&mut random), any_cell(&mut random)).into();
        let areas = [area(), area()];
        [route.start, route.end] = areas.map(|it| random.chance(25).then_some(it));
        let trace = Tracer::new().trace(&grid, &route);
        let expected = Vec::from_iter(trace.legs().iter().filter(|it| it.is_broken()).cloned());
        assert_eq!(Tracer::new().broken_legs(&grid, &route), expected);
        broken += expected.len();
    }
    assert!(broken > 100, "{broken}");
}
