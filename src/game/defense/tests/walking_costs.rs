//! Routes that go by the ground's walking costs.

use super::*;
use crate::path::{Footing, Tracer};

/// The way round the shallows is 5 steps long. Through them it is 3, and costs 9.
fn marsh(footing: Footing) -> Dungeon {
    let mut dungeon = routed(sketch(&["", " , w w , ", "", " , , , , ", ""]), &[(0, 0), (3, 0)]);
    dungeon.routes_mut()[0].footing = footing;
    dungeon
}

fn steps(game: &Defense) -> usize {
    game.ways()[0].cells.len() - 1
}

#[test]
fn walkers_go_round_the_shallows_until_a_tower_is_in_the_way_and_flyers_never_do() {
    assert_eq!(steps(&game(&marsh(Footing::AnyGround), &one_goblin())), 3);
    let mut walked = game(&marsh(Footing::ByCost), &one_goblin());
    assert_eq!(steps(&walked), 5);
    assert_eq!(steps(walked.must(build(1, 1, ARCHER))), 3);
    assert_eq!(steps(walked.must(Command::Sell(at(1, 1)))), 5);
    let flown = game(&marsh(Footing::ByCost), &[WaveGroup::new("bat", 1)]);
    let flights = flown.ways().into_iter().filter(|way| way.flies).map(|way| way.cells.len());
    assert_eq!(Vec::from_iter(flights), [4]);
}

#[test]
fn mobs_walk_the_drawn_line_over_uneven_ground_and_count_what_is_left_in_steps() {
    let mut grid = field(9, 9);
    for cell in grid.area().cells().filter(|it| (it.x * 7 + it.y * 3) % 5 < 3) {
        grid.place(cell, Zone::Bottom, kind(if cell.x % 2 == 0 { "sand" } else { "snow" }));
    }
    let mut dungeon = routed(grid, &[(0, 0), (5, 7), (8, 1), (0, 8)]);
    dungeon.routes_mut()[0].footing = Footing::ByCost;
    let drawn = Tracer::new().trace(dungeon.grid(), &dungeon.routes()[0]).cells().unwrap();
    let mut game = game(&dungeon, &one_goblin());
    assert_eq!(game.ways()[0].cells, drawn);
    game.call().run(1);
    let mob = &game.state.mobs[0];
    assert_eq!(game.courses.all[mob.course].steps_left(mob), drawn.len() as u64 - 2);
}
