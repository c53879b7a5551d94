//! Going by the walking costs of kinds.

use proptest::prelude::*;

use super::cells;
use crate::grid::{Grid, GridBlock, Zone};
use crate::path::{Footing, Mover, Moves, Pathfinder, Route, Tracer, Validator, shortest_path};
use crate::random::seeded_cases;
use crate::sketch::{at, floor, kind, link, sketch};

fn marsh() -> Grid {
    sketch(&["", " , w w , ", "", " , , , , ", ""])
}

#[test]
fn a_block_costs_the_most_of_what_is_walked_on_or_through() {
    let cost = |bottom: &[&str], zone, name| {
        let ground =
            bottom.iter().fold(GridBlock::default(), |it, name| it.with(Zone::Bottom, kind(name)));
        ground.with(zone, kind(name)).walking_cost()
    };
    assert_eq!(GridBlock::default().walking_cost(), 1);
    assert_eq!(cost(&["sand"], Zone::Center, "reeds"), 3);
    assert_eq!(cost(&["shallows"], Zone::Center, "reeds"), 4);
    assert_eq!(cost(&["snow"], Zone::Bottom, "rug"), 3);
    assert_eq!(cost(&["shallows"], Zone::Bottom, "boardwalk"), 1);
    assert_eq!(cost(&["grass"], Zone::Top, "reeds"), 1);
}

#[test]
fn only_a_walker_s_route_by_cost_goes_round_the_shallows() {
    let way = |mover, footing| {
        let route = Route { mover, footing, ..Route::new("main", cells(&[(0, 0), (3, 0)])) };
        Tracer::new().trace(&marsh(), &route).cells().unwrap()
    };
    let straight = cells(&[(0, 0), (1, 0), (2, 0), (3, 0)]);
    let round = cells(&[(0, 0), (0, 1), (1, 1), (2, 1), (3, 1), (3, 0)]);
    assert_eq!(way(Mover::Walker, Footing::ByCost), round);
    assert_eq!(way(Mover::Walker, Footing::AnyGround), straight);
    assert_eq!(way(Mover::Flyer, Footing::ByCost), straight);
}

#[test]
fn a_kept_tracer_sees_that_the_ground_has_changed() {
    let route = Route { footing: Footing::ByCost, ..Route::new("main", cells(&[(0, 0), (3, 0)])) };
    let (mut tracer, mut grid) = (Tracer::new(), marsh());
    assert_eq!(tracer.trace(&grid, &route).length(), Some(5));
    (1..=2).for_each(|x| _ = grid.place(at(x, 0), Zone::Bottom, kind("boardwalk")));
    assert_eq!(tracer.trace(&grid, &route).length(), Some(3));
}

#[test]
fn any_path_has_a_cost_and_a_jump_costs_one() {
    let mut grid = marsh();
    let cost = |grid: &Grid, mover: Mover| {
        let path =
            Pathfinder::new(grid, mover).path_with_teleporters(at(0, 0), at(3, 0), Moves::FourWay);
        mover.cost_of(&path.unwrap(), grid)
    };
    assert_eq!((cost(&grid, Mover::Walker), cost(&grid, Mover::Flyer)), (9.0, 3.0));
    link(&mut grid, at(0, 0), at(2, 0));
    assert_eq!(cost(&grid, Mover::Walker), 2.0);
}

proptest! {
    #![proptest_config(seeded_cases(32))]

    #[test]
    fn no_path_is_cheaper_than_the_one_by_cost(
        ground in prop::collection::vec(prop::sample::select(&["grass", "sand", "snow", "shallows"][..]), 36),
    ) {
        let (mut grid, start, goal) = (floor(6, 6, "stone"), at(0, 1), at(5, 4));
        grid.area().cells().zip(ground).for_each(|(cell, name)| _ = grid.place(cell, Zone::Bottom, kind(name)));
        let mut finder = Pathfinder::new(&grid, Mover::Walker.and(Footing::ByCost));
        for moves in [Moves::FourWay, Moves::EightWay] {
            let cheapest = finder.path(start, goal, moves).unwrap();
            let shortest = shortest_path(&grid, &Mover::Walker, start, goal, moves).unwrap();
            let [least, other] = [&cheapest, &shortest].map(|it| Mover::Walker.cost_of(it, &grid));
            prop_assert!(least <= other + 1e-3 && shortest.length() <= cheapest.length() + 1e-3);
            prop_assert!((least - cheapest.cost()).abs() < 1e-3);
        }
    }
}
