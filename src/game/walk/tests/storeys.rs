use super::*;
use crate::game::Recording;
use crate::game::testing::{cell_in_building, random_building, watched};
use crate::grid::Place;
use crate::path::steps_from;
use crate::random::Random;
use crate::sketch::building;
use crate::world::testing::{rows, stair_sides, staircase, up};
use crate::world::{Climb, Position, Role, is_step};

fn on_top_step(dungeon: &Dungeon) -> Walk {
    let mut walk = Walk::new(dungeon).unwrap();
    run(&mut walk, GoTo(at(3)));
    walk
}

#[test]
fn keys_and_a_click_on_the_top_step_lead_upstairs_and_down_again() {
    let mut walk = on_top_step(&staircase());
    assert_eq!((walk.click(at(3), None), walk.climb(Climb::Up)), (GoTo(up(4)), Some(GoTo(up(4)))));
    run(&mut walk, Step(East));
    assert_eq!((place_of(&walk), walk.click(at(3), None)), (up(4), GoTo(at(3))));
    assert_eq!([up(5), at(5)].map(|it| walk.visibility(it) == Visibility::InView), [true, false]);
    run(&mut walk, Step(West));
    assert_eq!(place_of(&walk), at(3));
}

#[test]
fn a_staircase_is_seen_to_its_top_step_from_under_the_ceiling() {
    let walk = Walk::new(&rows(" @ . . 1 2 3 . ", " . . .       . ")).unwrap();
    assert_eq!([at(5), up(1)].map(|it| walk.visibility(it) == Visibility::InView), [true, false]);
}

#[test]
fn stairs_with_a_missing_or_blocked_landing_teleport_nobody() {
    for upper in ["           . ", "         O . "] {
        let mut walk = on_top_step(&rows(" @ 1 2 3 . . ", upper));
        run(&mut walk, Step(East));
        assert_eq!((place_of(&walk), walk.climb(Climb::Up)), (at(3), None));
        assert_eq!(walk.validate(GoTo(up(5))), Err(Refusal::NoPath));
    }
}

#[test]
fn the_hero_walks_under_a_bridge_and_over_it() {
    let road = "         =         ";
    let ground = ["", road, "", " . 1 2 3 = 3 2 1 . ", "", " @ . . . =         ", ""];
    let deck = ["", "", "", "         .         ", "", "", ""];
    let mut walk = Walk::new(&Dungeon::new(building(&[(0, &ground), (1, &deck)]))).unwrap();
    let middle = Cell::new(4, 1);
    for (goal, passes) in [(Cell::new(4, 0), middle), (Cell::new(8, 1), middle.above())] {
        assert!(walk.validate(GoTo(goal)).unwrap().cells().contains(&passes));
        run(&mut walk, GoTo(goal));
        assert_eq!(place_of(&walk), goal);
    }
}

#[test]
fn a_ladder_is_climbed_by_a_click_by_its_key_and_by_walking_against_it() {
    let mut dungeon = rows(" @ H ", " . . ");
    put(&mut dungeon, at(1), Zone::South, kind("door"));
    put(&mut dungeon, up(1), Zone::North, kind("door"));
    let mut walk = Walk::new(&dungeon).unwrap();
    let ladder = Place { cell: at(1), zone: Zone::Center, index: 0 };
    assert_eq!(
        (walk.click(at(1), None), walk.click(at(1), Some(ladder))),
        (GoTo(at(1)), GoTo(up(1)))
    );
    assert_eq!(run(&mut walk, GoTo(up(1))), [], "a door beside the ladder stays shut");
    assert_eq!((walk.climb(Climb::Up), walk.climb(Climb::Down)), (None, Some(GoTo(at(1)))));
    let down = walk.click(up(1), None);
    assert_eq!((run(&mut walk, down), place_of(&walk)), (vec![], at(1)));
    run(&mut walk, Step(North));
    assert_eq!(place_of(&walk), up(1));
}

#[test]
fn a_door_on_any_side_of_the_last_step_opens_and_its_lock_holds() {
    for (cell, zone) in stair_sides() {
        let mut dungeon = staircase();
        let door = put(&mut dungeon, cell, zone, locked("door", "key"));
        let beneath = put(&mut dungeon, at(4), Zone::West, kind("door"));
        let mut walk = on_top_step(&dungeon);
        assert_eq!(walk.validate(GoTo(up(4))), Err(Refusal::NoPath), "{cell}");
        assert_eq!(run(&mut walk, Step(East)), [Event::Locked { key: "key".into() }]);

        put(&mut dungeon, at(1), Zone::Center, kind("key"));
        for command in [Use(door), GoTo(up(5))] {
            let mut walk = on_top_step(&dungeon);
            run(&mut walk, command);
            let is_open = |id| walk.loaded.level.element(id).unwrap().is_open();
            assert_eq!([door, beneath].map(is_open), [true, false], "{cell}");
        }
    }
}

#[test]
fn a_secret_door_on_the_last_step_is_found_from_the_stairs() {
    for (cell, zone) in stair_sides() {
        let mut dungeon = staircase();
        put(&mut dungeon, cell, zone, kind("secret-door"));
        assert_eq!(Walk::new(&dungeon).unwrap().validate(GoTo(up(5))), Err(Refusal::NoPath));
        assert!(on_top_step(&dungeon).validate(GoTo(up(5))).is_ok(), "{cell}");
    }
}

#[test]
fn a_chest_or_a_sign_on_the_landing_is_used_from_the_stairs_and_none_under_it() {
    for name in ["chest", "signpost"] {
        let mut dungeon = staircase();
        let thing = Element::new(kind(name)).with_facing(West);
        let [above, below] =
            [up(4), at(4)].map(|it| put(&mut dungeon, it, Zone::Center, thing.clone()));
        let walk = Walk::new(&dungeon).unwrap();
        assert_eq!(walk.validate(Use(above)).unwrap().cells().last(), Some(&at(3)));
        assert!(walk.validate(Use(below)).is_err(), "{name}");
    }
}

#[test]
fn the_flyer_rises_through_an_opening_and_not_through_a_floor() {
    let mut walk = Walk::new(&rows(" @ . ", " .   ")).unwrap();
    run(&mut walk, Choose(Mover::Flyer));
    assert_eq!(walk.climb(Climb::Up), None);
    assert_eq!(walk.validate(GoTo(up(0))).unwrap().cells(), [at(0), at(1), up(1), up(0)]);
    run(&mut walk, Step(East));
    assert_eq!(walk.climb(Climb::Up), Some(GoTo(up(1))));
}

#[test]
fn a_patrol_climbs_the_stairs_opens_their_door_and_comes_down_the_ladder() {
    let mut dungeon = rows(" @ 1 2 3 . H ", "         . . ");
    put(&mut dungeon, up(4), Zone::West, kind("door"));
    let mut route = Route::new("watch", vec![at(0), at(4)]);
    route.patrol = true;
    dungeon.routes_mut().push(route);
    let (mut walk, mut cells) = (Walk::new(&dungeon).unwrap(), Vec::new());
    while cells.last() != Some(&at(4)) && walk.ticks() < 2000 {
        cells.extend(walk.figures().filter(|it| it.role == Role::Mob).map(|it| it.position.from));
        walk.tick();
    }
    cells.dedup();
    assert_eq!(cells, [at(0), at(1), at(2), at(3), up(4), up(5), at(5), at(4)]);
    assert!(!walk.dungeon().grid().edge(up(4), West).is_closed());
}

#[test]
fn stairs_from_another_file_or_storey_lead_to_their_marker_s_storey() {
    let mut dungeon = rows(" @ . ", " . . ");
    put(&mut dungeon, at(1), Zone::Center, stairs("a", to(None, Some("loft"))));
    put(&mut dungeon, up(0), Zone::Top, marker("loft"));
    let mut outside = row(" @ . ");
    put(&mut outside, at(1), Zone::Center, stairs("a", to(Some("inn.ron"), Some("loft"))));
    let assets = crate::file::AssetSource::memory([("inn.ron", dungeon.to_text())]);
    for first in [&dungeon, &outside] {
        let mut walk = Walk::new(first).unwrap();
        walk.setup.levels.source.assets = assets.clone();
        run(&mut walk, GoTo(at(1)));
        assert_eq!((place_of(&walk), walk.visibility(up(1))), (up(0), Visibility::InView));
    }
}

#[test]
fn a_save_with_a_wrong_level_is_refused() {
    let walk = on_top_step(&staircase());
    let spoils: [fn(&mut State); 5] = [
        |it| it.hero.position = Position::at(at(3).on(i32::MAX)),
        |it| it.hero.position.to = at(3).on(i32::MIN),
        |it| it.hero.ahead.push_back(at(4)),
        |it| it.hero.ahead.push_back(up(3)),
        |it| it.seen.values_mut().for_each(|cells| cells.push(at(0).on(7))),
    ];
    for spoil in spoils {
        let mut state = walk.state.clone();
        spoil(&mut state);
        let refusal = walk.clone().resume(state).unwrap_err();
        assert!(refusal.to_string().ends_with("don't fit its dungeon"), "{refusal}");
    }
}

#[test]
fn random_play_on_random_buildings_takes_only_real_steps_and_saves_and_replays() {
    let (file, mut climbs) = (tempfile::NamedTempFile::new().unwrap(), 0);
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mut game =
            Recording::new(Walk::new(&Dungeon::new(random_building(&mut random))).unwrap());
        let mut twin = game.clone();
        for tick in 0..1500 {
            let command = match random.below(150) {
                0..4 => Some(game.game().click(cell_in_building(&mut random), None)),
                4 => Some(Step(*random.pick(&Direction::ALL).unwrap())),
                5 => game.game().climb(*random.pick(&[Climb::Up, Climb::Down]).unwrap()),
                6 => Some(Choose(if random.chance(30) { Mover::Flyer } else { Mover::Walker })),
                _ => None,
            };
            command.into_iter().for_each(|it| assert_eq!(game.apply(it), twin.apply(it)));
            assert_eq!(game.tick(), twin.tick());
            let (walk, Position { from, to, .. }) = (game.game(), game.game().hero().position);
            let grid = walk.dungeon().grid();
            if from != to {
                assert!(steps_from(grid, &Mover::Walker, from).any(|it| it.0 == to), "seed {seed}");
                assert!(is_step(grid, from, to, false));
                assert!(!crate::path::Step::between(grid, from, to).unwrap().edge().is_closed());
                climbs += usize::from(from.level != to.level);
            }
            if tick % 300 == 299 {
                game.save(file.path()).unwrap();
                twin = Recording::resume(file.path()).unwrap();
                let is_known = |walk: &Walk, cell| walk.visibility(cell) != Visibility::Unseen;
                let mut known = grid.area().cells().filter(|&it| is_known(walk, it));
                assert!(known.all(|it| is_known(twin.game(), it)), "seed {seed}");
            }
        }
        twin.replay().save(file.path()).unwrap();
        let playback = watched::<Walk>(file.path());
        assert_eq!(
            (playback.game().state_hash(), playback.divergence()),
            (game.game().state_hash(), None)
        );
    }
    assert!(climbs > 200, "only {climbs} ticks were spent between storeys");
}
