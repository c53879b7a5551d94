use super::super::flight::Flight;
use super::*;
use crate::game::defense::data::Targeting;
use crate::grid::Direction;
use crate::random::Random;

fn lane() -> Dungeon {
    routed(field(12, 3), &[(0, 1), (11, 1)])
}

#[test]
fn two_shots_that_kill_one_mob_in_one_tick_pay_once_and_neither_hangs() {
    let mut game = game(
        &lane(),
        &[group("goblin", 1, 0, 10), WaveGroup { delay: 9000, ..group("rat", 1, 0, 100) }],
    );
    let cash = game.must(build(4, 0, ARCHER)).must(build(4, 2, ARCHER)).cash();
    let events = game.call().run(300);
    assert_eq!(events.iter().filter(|it| matches!(it, Event::Fired(_))).count(), 2);
    assert_eq!((hits(&events), game.cash() - cash), (vec![(0, 1)], game.config().mobs[0].reward));
    assert_eq!(game.shots().len(), 0);
}

#[test]
fn each_target_rule_picks_its_own_mob() {
    let delayed = |delay, toughness| WaveGroup { delay, ..group("goblin", 1, 0, toughness) };
    let groups = [delayed(0, 500), delayed(1000, 900), delayed(2000, 500), delayed(3000, 500)];
    let first_hit = |&rule: &Targeting| {
        let mut game = game(&lane(), &groups);
        game.call().run(300);
        game.must(build(3, 0, ARCHER)).must(Command::Target(at(3, 0), rule));
        hits(&game.run(30))[0].0
    };
    assert_eq!(Targeting::ALL.iter().map(first_hit).collect::<Vec<_>>(), [0, 3, 1, 2]);
}

#[test]
fn armour_blunts_arrows_and_bolts_pierce_it_and_a_line_of_mobs() {
    let mut game = game(&lane(), &[group("orc", 1, 0, 100)]);
    assert_eq!(hits(&game.must(build(1, 0, ARCHER)).call().run(20)), [(0, 1)]);

    let mut game =
        self::game(&routed(field(6, 1), &[(0, 0), (4, 0)]), &[group("orc", 5, 700, 900)]);
    game.call().run(200);
    let damage = game.config().towers[BALLISTA].levels[0].damage;
    let events = game.must(build(5, 0, BALLISTA)).run(40);
    assert_eq!(hits(&events), [(0, damage), (1, damage), (2, damage)]);
}

#[test]
fn only_some_towers_hurt_flyers() {
    let hurts = [ARCHER, CANNON, FROST, BALLISTA, RICOCHET].map(|tower_type| {
        let mut game = game(&lane(), &[group("bat", 1, 0, 900), group("wolf", 1, 0, 900)]);
        let hits = hits(&game.must(build(3, 0, tower_type)).call().finish());
        assert!(hits.iter().any(|hit| hit.0 == 1), "tower {tower_type} missed the wolf");
        hits.iter().any(|hit| hit.0 == 0)
    });
    assert_eq!(hurts, [true, false, true, false, false]);
}

#[test]
fn a_wall_stops_shots_and_splash() {
    let hurt = |wall: &str| {
        let mut dungeon = routed(
            sketch(&["", " . . . . .", "", " = = = = =", wall, " = = = = =", ""]),
            &[(0, 1), (4, 1)],
        );
        dungeon.routes_mut().push(Route::new("behind", vec![at(0, 2), at(4, 2)]));
        let mut game = game(&dungeon, &[group("goblin", 2, 0, 9000)]);
        let hits = hits(&game.must(build(2, 0, CANNON)).call().finish());
        [0, 1].map(|id| hits.iter().any(|hit| hit.0 == id))
    };
    assert_eq!((hurt(" : : : : :"), hurt(" - - - - -")), ([true, true], [true, false]));
}

#[test]
fn slows_do_not_stack_and_the_strongest_holds() {
    let mut game = game(&lane(), &[group("goblin", 1, 0, 9000)]);
    game.must(build(1, 0, FROST)).must(build(1, 2, FROST)).must(build(2, 2, FROST));
    game.must(Command::Upgrade(at(1, 0))).call().run(30);
    let slow = game.config().towers[FROST].levels[1].slow;
    for _ in 0..120 {
        let before = game.leader().position.progress;
        game.tick();
        assert_eq!((game.leader().position.progress + 60_000 - before) % 60_000, 10 * (100 - slow));
    }
    assert!(game.leader().slowed);
}

#[test]
fn a_tower_that_neither_hurts_nor_slows_has_no_range_and_never_shoots() {
    let mut game = game_with(&lane(), &one_goblin(), |it| it.towers[ARCHER].levels[0].damage = 0);
    assert_eq!(game.must(build(3, 0, ARCHER)).tower(at(3, 0)).unwrap().range, []);
    assert!(!game.call().finish().contains(&Event::Fired(at(3, 0))));
}

fn room(side: i32) -> Grid {
    let mut grid = field(side + 2, side + 2);
    for along in 1..=side {
        grid.place(at(along, 1), Direction::North, kind("brick-wall"));
        grid.place(at(along, side + 1), Direction::North, kind("brick-wall"));
        grid.place(at(1, along), Direction::West, kind("brick-wall"));
        grid.place(at(side, along), Direction::East, kind("brick-wall"));
    }
    grid
}

#[test]
fn a_ball_that_hits_a_corner_exactly_comes_back_and_bounces_a_set_number_of_times() {
    for (x, y) in [(1, 1), (1, 3), (3, 1), (3, 3)] {
        let dungeon = routed(room(3), &[(x, y), (2, y)]);
        let mut game = game_with(&dungeon, &[group("goblin", 1, 0, 9000)], |it| {
            it.mobs[0].speed = 10;
            it.towers[RICOCHET].speed = 30_000;
            it.towers[RICOCHET].levels[0].reload = 60_000;
            it.towers[RICOCHET].levels[0].range = 16_000;
        });
        game.must(build(2, 2, RICOCHET)).call();
        let mut events = game.tick();
        while let Some(ball) = game.shots().collect::<Vec<_>>().pop() {
            assert_eq!(ball.at.x.abs_diff(2500), ball.at.y.abs_diff(2500));
            assert!(ball.at.x.abs_diff(2500) <= 1500);
            events.extend(game.tick());
        }
        assert_eq!(events.iter().filter(|it| matches!(it, Event::Bounced(_))).count(), 3);
        assert!(hits(&events).len() >= 3);
    }
}

#[test]
fn a_ball_follows_the_trajectory_that_was_foreseen() {
    let dungeon = routed(room(3), &[(1, 1), (3, 1)]);
    let mut game = game_with(&dungeon, &[group("goblin", 1, 0, 9000)], |it| {
        it.towers[RICOCHET].levels[0].reload = 60_000;
    });
    game.must(build(2, 3, RICOCHET)).call().tick();
    let foreseen = game.trajectory(at(2, 3), RICOCHET, 0, game.tower(at(2, 3)).unwrap().aim);
    let (mut flown, mut events) = (Vec::new(), Vec::new());
    while game.shots().len() > 0 {
        events.extend(game.tick());
        flown.extend(game.shots().map(|ball| ball.at));
    }
    assert!(events.iter().any(|it| matches!(it, Event::Bounced(_))));
    assert_eq!(foreseen, flown);
    assert_eq!(game.trajectory(at(2, 3), RICOCHET, 5, at(1, 1).into()), []);
}

#[test]
fn no_line_leaves_a_room_and_each_bounce_mirrors_it() {
    let (grid, mut random) = (room(2), Random::new(9));
    // Unfolded, a bounce is a straight line through mirrored copies of the room.
    let folded = |value: i32| 3000 - ((value - 1000).rem_euclid(4000) - 2000).abs();
    for _ in 0..2000 {
        let mut flight = Flight::new(at(1, 2).into());
        let unfolded =
            FixedPoint { x: random.range(-40..=40) * 250, y: random.range(-40..=40) * 250, z: 0 };
        let mut end = unfolded;
        while let Err(wall) = flight.fly(&grid, end) {
            (flight.at, end) = (wall.reflect(flight.at), wall.reflect(end));
        }
        assert_eq!(flight.at, FixedPoint { x: folded(unfolded.x), y: folded(unfolded.y), z: 0 });
        assert!((1..=2).contains(&flight.cell.x) && (1..=2).contains(&flight.cell.y));
    }
}
