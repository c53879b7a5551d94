use super::*;
use crate::grid::Area;
use crate::path::{Footing, Mover, Tracer};

#[test]
fn the_first_wave_waits_and_its_mobs_walk_a_cell_a_second_three_seconds_apart() {
    let mut game = without_hero(&routed(field(9, 1), &[(0, 0), (8, 0)]), 1).unwrap();
    assert_eq!(game.run(5000), []);
    game.call().run(1 + 4 * 60);
    let seen: Vec<_> =
        game.mobs().map(|it| (it.position.from.x, it.position.progress, it.health)).collect();
    assert_eq!(seen, [(4, 0, 10), (1, 0, 10)]);
}

#[test]
fn a_mob_that_passes_two_waypoints_in_a_tick_keeps_to_the_route_and_arrives_on_time() {
    let corners = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (6, 4)];
    let mut game = game_with(&routed(field(7, 5), &corners), &one_goblin(), |it| {
        it.mobs[0].speed = 150_000;
    });
    game.call().tick();
    let mut points = Vec::new();
    for _ in 0..3 {
        game.tick();
        points.push(FixedPoint::from(game.leader().position).in_cells());
    }
    assert_eq!(points, [[2.0, 1.5], [3.5, 2.5], [4.5, 4.0]]);
    assert!(matches!(
        game.tick()[..],
        [Event::Leaked { lives: 1, .. }, Event::Ended(Outcome::Won)]
    ));
}

#[test]
fn the_last_mob_that_takes_the_last_life_loses_the_game() {
    let dungeon = routed(field(3, 1), &[(0, 0), (2, 0)]);
    let mut game = game_with(&dungeon, &one_goblin(), |it| it.lives = 1);
    assert_eq!(game.call().finish().last(), Some(&Event::Ended(Outcome::Lost)));
    assert_eq!(game.validate(build(1, 0, ARCHER)), Err(Refusal::GameOver));
}

#[test]
fn mobs_walk_the_very_line_that_the_editor_draws() {
    let dungeon = routed(field(9, 9), &[(0, 0), (5, 7), (8, 1), (2, 3), (0, 8)]);
    let drawn = Tracer::new().trace(dungeon.grid(), &dungeon.routes()[0]).cells().unwrap();
    assert_eq!(game(&dungeon, &one_goblin()).ways()[0].cells, drawn);
}

#[test]
fn flyers_cross_towers_and_water_and_walkers_open_doors() {
    let grid = sketch(&["", " . ~ . .", "", " . .D. .", ""]);
    let mut game = game(
        &routed(grid, &[(0, 0), (3, 0)]),
        &[group("bat", 1, 0, 9000), group("orc", 1, 0, 9000)],
    );
    game.must(build(2, 0, CANNON));
    let lengths: Vec<_> = game.ways().iter().map(|way| (way.flies, way.cells.len())).collect();
    assert_eq!(lengths, [(false, 6), (true, 4)]);
    assert!(game.call().finish().contains(&Event::DoorOpened(at(1, 1))));
    assert_eq!(game.leaks(), 2);
}

#[test]
fn a_group_with_no_route_takes_each_in_turn_and_enters_all_over_a_start_area() {
    let mut dungeon = routed(field(6, 6), &[(0, 5), (5, 5)]);
    let mut wide = Route::new("wide", vec![at(5, 0)]);
    wide.start = Some(Area::spanning(at(0, 0), at(0, 2)));
    dungeon.routes_mut().push(wide);
    let mut game = game(&dungeon, &[group("rat", 60, 0, 100)]);
    game.call().tick();
    let count = |y| game.mobs().filter(|mob| mob.position.from == at(0, y)).count();
    assert!(count(5) == 30 && (0..3).all(|y| count(y) > 3));
}

#[test]
fn later_waves_come_by_themselves_or_early_for_a_bonus() {
    let mut game = game_with(&routed(field(60, 1), &[(0, 0), (59, 0)]), &one_goblin(), |it| {
        it.waves = vec![it.waves[0].clone(); 3];
    });
    assert!(game.call().run(20 * 60 + 1).contains(&Event::WaveStarted { wave: 1, bonus: 0 }));
    game.run(5 * 60);
    assert_eq!(game.apply(Command::CallWave), Ok(vec![Event::WaveStarted { wave: 2, bonus: 15 }]));
    assert_eq!((game.cash(), game.validate(Command::CallWave)), (1015, Err(Refusal::NoMoreWaves)));
}

#[test]
fn default_waves_fit_a_map_that_only_flyers_can_cross() {
    let mut dungeon = routed(sketch(&["", " . ~ .", ""]), &[(0, 0), (2, 0)]);
    dungeon.routes_mut()[0].mover = Mover::Flyer;
    let mut game = Defense::new(&dungeon, 1).unwrap();
    game.call().tick();
    assert!(game.leader().flies);
}

#[test]
fn a_map_that_cannot_be_played_is_refused_with_the_reason() {
    let reason = |dungeon: &Dungeon| Defense::new(dungeon, 1).unwrap_err().to_string();
    assert!(reason(&Dungeon::new(field(3, 1))).contains("needs a route"));
    assert!(reason(&routed(field(3, 1), &[(1, 0)])).contains("ends where it starts"));
    assert!(reason(&routed(field(3, 1), &[])).contains("ends where it starts"));
    let mut dungeon = routed(field(3, 1), &[(0, 0), (2, 0)]);
    dungeon.defense_mut().waves = vec![Wave::new(vec![WaveGroup::new("kraken", 1)])];
    assert_eq!(reason(&dungeon), "wave 1 sends \"kraken\", and no mob has that name");
    dungeon.routes_mut()[0].footing = Footing::Road;
    assert_eq!(
        reason(&dungeon),
        "the route \"main\" is broken: there is no way from (0, 0) to (2, 0)"
    );
}
