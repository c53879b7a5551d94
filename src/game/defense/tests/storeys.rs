use super::*;
use crate::game::defense::flight::Flight;
use crate::game::testing::{cell_in_building, random_building, watched, with_a_number_changed};
use crate::game::{Recording, play_out};
use crate::path::{Mover, steps_from};
use crate::random::Random;
use crate::sketch::building;
use crate::world::testing::{put, rows, stair_sides, staircase};

fn up(x: i32, y: i32) -> Cell {
    at(x, y).above()
}

fn with_route(mut dungeon: Dungeon, from: Cell, to: Cell) -> Dungeon {
    dungeon.routes_mut().push(Route::new("main", vec![from, to]));
    dungeon
}

/// A yard of 9×4 cells over a cellar, with a wall walk along its north side.
fn yard() -> Grid {
    let mut grid = field(9, 4);
    grid.set_levels(-1..=1).unwrap();
    grid.set_storey(-1, &field(9, 4));
    for x in 0..9 {
        grid.place(up(x, 0), Zone::Bottom, kind("stone"));
        grid.place(up(x, 0), Zone::South, kind("battlement"));
    }
    grid
}

/// How often a tower on the wall walk hits a tough goblin that walks east from `start`.
fn hits_from_the_wall(grid: Grid, tower_type: usize, start: Cell) -> usize {
    let dungeon = with_route(Dungeon::new(grid), start, start.offset(8, 0));
    let mut game = game(&dungeon, &[group("goblin", 1, 100, 100_000)]);
    hits(&game.must(Command::Build { cell: up(4, 0), tower_type }).call().finish()).len()
}

#[test]
fn a_tower_on_a_wall_walk_shoots_into_the_yard_and_not_under_it_a_roof_or_the_ground() {
    let mut roofed = yard();
    field(9, 4).area().cells().for_each(|it| _ = roofed.place(it, Zone::Top, kind("gabled-roof")));
    for tower_type in [ARCHER, CANNON, FROST, BALLISTA, RICOCHET] {
        for row in [1, 2] {
            assert!(
                hits_from_the_wall(yard(), tower_type, at(0, row)) > 0,
                "{tower_type}, row {row}"
            );
        }
        assert_eq!(hits_from_the_wall(yard(), tower_type, at(0, 0)), 0);
        assert_eq!(hits_from_the_wall(yard(), tower_type, at(0, 2).below()), 0);
        assert_eq!(hits_from_the_wall(roofed.clone(), tower_type, at(0, 2)), 0);
    }
}

#[test]
fn no_splash_slowing_or_ricochet_reaches_those_who_walk_a_storey_lower() {
    let dungeon = with_route(Dungeon::new(yard()), at(0, 2), at(8, 2));
    let dungeon = with_route(dungeon, at(0, 2).below(), at(8, 2).below());
    for tower_type in [CANNON, FROST, BALLISTA, RICOCHET] {
        let mut game = game_with(&dungeon, &[group("goblin", 2, 0, 100_000)], |config| {
            config.towers[CANNON].levels[0].splash = 3000;
        });
        for cell in [up(4, 0), at(4, 3)] {
            game.must(Command::Build { cell, tower_type });
        }
        let hits = hits(&game.call().finish());
        assert!(
            !hits.is_empty() && hits.iter().all(|&(mob, _)| mob == 0),
            "{tower_type}: {hits:?}"
        );
    }
}

#[test]
fn a_storey_adds_range_as_four_steps_do_and_a_tower_shoots_up_at_a_wall_walk() {
    let game = game(&with_route(Dungeon::new(yard()), at(0, 3), at(8, 3)), &one_goblin());
    let far =
        |cell| game.range(cell, FROST, 0).iter().filter(|it| it.level == 0).map(|it| it.x).max();
    assert!(far(up(0, 0)) > far(at(0, 0)));
    assert!(game.range(at(4, 2), ARCHER, 0).contains(&up(4, 0)));
    assert!(!game.range(at(4, 0), ARCHER, 0).contains(&up(4, 0)));
}

#[test]
fn mobs_climb_stairs_and_ladders_and_open_the_door_at_the_top() {
    for (cell, zone) in stair_sides() {
        let mut dungeon = with_route(rows(" . 1 2 3 . H ", "         . . "), at(0, 0), at(4, 0));
        put(&mut dungeon, cell, zone, kind("door"));
        let (mut game, mut cells) = (game(&dungeon, &one_goblin()), Vec::new());
        let mut events = game.call().tick();
        while game.mobs().len() > 0 {
            cells.push(game.leader().position.to);
            events.extend(game.tick());
        }
        cells.dedup();
        assert_eq!(cells[2..], [at(3, 0), up(4, 0), up(5, 0), at(5, 0), at(4, 0)]);
        assert!(events.contains(&Event::DoorOpened(at(3, 0))) && game.leaks() == 1);
    }
}

#[test]
fn a_flyer_rises_through_the_opening() {
    let mut dungeon = with_route(rows(" . . H ", " .   . "), at(0, 0), up(0, 0));
    dungeon.routes_mut()[0].mover = Mover::Flyer;
    let way = game(&dungeon, &[WaveGroup::new("bat", 1)]).ways_of(0).remove(0);
    assert_eq!(way.cells, [at(0, 0), at(1, 0), up(1, 0), up(0, 0)]);
}

#[test]
fn no_tower_seals_the_only_stairs_or_ladder_or_stands_without_headroom() {
    let refusal = |dungeon: &Dungeon, cell| {
        game(dungeon, &one_goblin()).validate(Command::Build { cell, tower_type: ARCHER }).err()
    };
    let stairs = with_route(staircase(), at(0, 0), up(5, 0));
    for cell in [at(2, 0), at(3, 0), up(4, 0)] {
        assert_eq!(refusal(&stairs, cell), Some(Refusal::BlocksRoute));
    }
    assert_eq!(refusal(&stairs, at(4, 0)), None, "it is under the way, and not in it");
    assert_eq!(refusal(&stairs, at(4, 0).on(9)), Some(Refusal::NotBuildable));
    let ladder = with_route(rows(" . H 2 ", " . . . "), at(0, 0), up(0, 0));
    assert_eq!(refusal(&ladder, at(1, 0)), Some(Refusal::Occupied));
    assert_eq!(refusal(&ladder, up(1, 0)), Some(Refusal::BlocksRoute));
    assert_eq!(refusal(&ladder, at(2, 0)), Some(Refusal::NoHeadroom));
}

#[test]
fn the_bot_wins_where_it_can_build_only_on_the_wall_walk() {
    let road = ["", "", "", " = = = = = = = = = = = = ", ""];
    let walk = ["", " . . . . . . . . . . . . ", "", "", ""];
    let grid = building(&[(0, &road), (1, &walk)]);
    let dungeon = with_route(Dungeon::new(grid), at(0, 1), at(11, 1));
    let mut report = crate::check::check(&dungeon).into_iter();
    assert!(!report.any(|it| it.to_string().contains("No tower can stand")));
    let start = || game(&dungeon, &[group("goblin", 14, 900, 200)]);
    assert_eq!(play_out(&mut start(), &mut Idle), Outcome::Lost);
    let mut game = start();
    assert_eq!((play_out(&mut game, &mut Bot::new(1)), game.leaks()), (Outcome::Won, 0));
}

#[test]
fn a_line_between_storeys_passes_only_through_an_opening() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut grid = random_building(&mut random);
        for cell in grid.area().on(0).cells() {
            grid.place(cell, Zone::Bottom, kind("stone"));
        }
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| cell_in_building(&mut random));
            let passes = Flight::new(from.into()).reaches(&grid, to.into());
            assert!(!passes || (from.level < 0) == (to.level < 0), "seed {seed}: {from} to {to}");
        }
    }
}

/// A game on a random building, whose route leads from the cellar to the top.
fn random_game(random: &mut Random) -> Defense {
    loop {
        let [from, to] = [-1, 1].map(|level| cell_in_building(random).on(level));
        let mut dungeon = with_route(Dungeon::new(random_building(random)), from, to);
        let groups = ["goblin", "wolf", "bat"].map(|it| group(it, 4, 900, 900));
        let settings = dungeon.defense_mut();
        (settings.waves, settings.lives) = (vec![Wave::new(groups.to_vec())], Some(1000));
        settings.cash = Some(2500);
        if let Ok(game) = Defense::new(&dungeon, 0) {
            return game;
        }
    }
}

#[test]
fn random_play_on_random_buildings_takes_only_real_steps_and_saves_and_replays() {
    let (file, mut wounds) = (tempfile::NamedTempFile::new().unwrap(), 0);
    for seed in 0..16 {
        let mut random = Random::new(seed);
        let mut game = Recording::new(random_game(&mut random));
        game.apply(Command::CallWave).unwrap();
        let mut twin = game.clone();
        while game.game().outcome().is_none() {
            assert!(game.game().ticks() < 20_000, "a mob is stuck with seed {seed}");
            if game.game().ticks() < 1000 && random.chance(10) {
                let (cell, tower_type) = (cell_in_building(&mut random), random.below(5) as usize);
                let builds = random.chance(60);
                let command =
                    if builds { Command::Build { cell, tower_type } } else { Command::Sell(cell) };
                assert_eq!(game.apply(command), twin.apply(command));
            }
            let events = game.tick();
            assert_eq!(twin.tick(), events);
            wounds += hits(&events).len();
            let (now, grid) = (game.game(), game.game().dungeon().grid());
            for Mob { flies, position, .. } in now.mobs() {
                let mover = if flies { Mover::Flyer } else { Mover::Walker };
                assert!(steps_from(grid, &mover, position.from).any(|it| it.0 == position.to));
                assert!(flies || now.tower(position.from).or(now.tower(position.to)).is_none());
                assert_eq!(FixedPoint::from(position).cell().level, position.cell().level);
            }
            if now.ticks() % 200 == 0 {
                game.save(file.path()).unwrap();
                twin = Recording::resume(file.path()).unwrap();
            }
        }
        twin.replay().save(file.path()).unwrap();
        let playback = watched::<Defense>(file.path());
        assert_eq!(
            (playback.game().state_hash(), playback.divergence()),
            (game.game().state_hash(), None)
        );
    }
    assert!(wounds > 300, "only {wounds} shots hit");
}

#[test]
fn a_save_with_a_wrong_level_is_refused_and_no_number_in_one_is_a_panic() {
    let mut game = game(&with_route(Dungeon::new(yard()), at(3, 2), at(8, 2)), &one_goblin());
    game.must(Command::Build { cell: up(4, 0), tower_type: RICOCHET }).call().run(3);
    let spoils: [fn(&mut State); 7] = [
        |it| it.mobs[0].from.level = i32::MAX,
        |it| it.mobs[0].rise = -1,
        |it| it.mobs[0].is_vertical = true,
        |it| it.towers[0].cell.level = 2,
        |it| it.shots[0].flight.at.z = i32::MAX,
        |it| it.shots[0].goal.z = i32::MIN,
        |it| it.opened_doors.push((at(0, 0).on(9), crate::grid::Direction::East).into()),
    ];
    for spoil in spoils {
        let mut state = game.state.clone();
        spoil(&mut state);
        let refusal = game.clone().resume(state).unwrap_err();
        assert!(refusal.to_string().ends_with("don't fit its dungeon"), "{refusal}");
    }
    let numbers = [0, -1, 2, 2999, i32::MIN.into(), i32::MAX.into()];
    let (refused, resumed) = with_a_number_changed(&game, &numbers, Defense::resume);
    assert!(refused > 20 && resumed.len() > 20);
    resumed.into_iter().for_each(|mut twin| drop(twin.run(60)));
}
