use super::*;

#[test]
fn cash_that_equals_the_cost_builds_and_one_less_does_not() {
    let dungeon = routed(field(4, 3), &[(0, 0), (3, 0)]);
    let mut game = game_with(&dungeon, &one_goblin(), |it| it.cash = 50);
    assert_eq!(game.must(build(1, 2, ARCHER)).cash(), 0);
    let poor = game_with(&dungeon, &one_goblin(), |it| it.cash = 49);
    assert_eq!(poor.validate(build(1, 2, ARCHER)), Err(Refusal::TooDear(1)));
}

#[test]
fn a_tower_has_three_levels_and_a_fork_and_sells_for_seven_tenths_once_the_waves_have_begun() {
    let mut game = Defense::new(&routed(field(4, 3), &[(0, 0), (3, 0)]), 1).unwrap();
    assert_eq!((game.cash(), game.lives()), (1000, 10));
    let cell = at(1, 2);
    game.must(build(1, 2, ARCHER)).must(Command::Upgrade(cell));
    assert_eq!(game.validate(Command::Fork(cell, 0)), Err(Refusal::NoSuchFork));
    game.must(Command::Upgrade(cell));
    assert_eq!(game.tower(cell).unwrap().kind, &kind("archer-tower-3"));
    assert_eq!(game.validate(Command::Upgrade(cell)), Err(Refusal::MustChoose));
    assert_eq!(game.validate(Command::Fork(cell, 2)), Err(Refusal::NoSuchFork));
    game.must(Command::Fork(cell, 1));
    assert_eq!(game.tower(cell).unwrap().kind.name(), "archer-tower-volley");
    assert_eq!(game.validate(Command::Upgrade(cell)), Err(Refusal::TopLevel));
    assert_eq!(game.validate(Command::Fork(cell, 0)), Err(Refusal::TopLevel));
    let spent = 1000 - game.cash();
    assert_eq!(game.clone().must(Command::Sell(cell)).cash(), 1000);
    game.call();
    assert_eq!(game.must(Command::Sell(cell)).cash(), 1000 - spent + spent * 7 / 10);
    assert_eq!(game.validate(Command::Sell(cell)), Err(Refusal::NoTower));
}

#[test]
fn ground_markers_and_furniture_say_where_towers_stand() {
    let mut grid = sketch(&["", " = = = = = = =", "", " = = , , O ~ ,", ""]);
    for (x, marker) in [(1, "tower-plot"), (2, "no-towers"), (5, "tower-plot")] {
        grid.place(at(x, 1), Zone::Top, kind(marker));
    }
    grid.place(at(6, 1), Zone::Center, kind("frost-tower-2"));
    let game = game(&routed(grid, &[(0, 0), (6, 0)]), &one_goblin());
    let (no, full) = (Some(Refusal::NotBuildable), Some(Refusal::Occupied));
    let answers = [0, 1, 2, 3, 4, 5, 6, -1].map(|x| game.validate(build(x, 1, ARCHER)).err());
    assert_eq!(answers, [no, None, no, None, full, no, full, no]);
    let placed = game.tower(at(6, 1)).unwrap();
    assert_eq!((placed.tower_type, placed.level), (FROST, 1));
    assert!(game.dungeon().grid().block(at(6, 1)).stack(Zone::Center).is_empty());
}

#[test]
fn the_ghost_shows_the_detour_that_the_tower_then_makes() {
    let mut game = game(&routed(field(5, 2), &[(0, 0), (4, 0)]), &one_goblin());
    assert_eq!(game.validate(build(2, 1, ARCHER)).unwrap().detours, []);
    let detours = game.validate(build(2, 0, ARCHER)).unwrap().detours;
    assert_eq!((detours[0].cells.len(), game.must(build(2, 0, ARCHER)).ways()), (7, detours));
    for (x, y) in [(2, 1), (0, 0), (4, 0)] {
        assert_eq!(game.validate(build(x, y, ARCHER)), Err(Refusal::BlocksRoute));
    }
}

#[test]
fn a_tower_that_would_shut_a_mob_in_a_pocket_is_refused() {
    let grid = sketch(&["", " . . . . . .", "   - - - -", " . . . . . .", ""]);
    let mut game = game(&routed(grid, &[(0, 0), (5, 0)]), &[group("goblin", 1, 0, 9000)]);
    game.call().run(130);
    game.must(build(4, 0, ARCHER));
    assert_eq!(game.validate(build(1, 0, ARCHER)), Err(Refusal::TrapsMob));
}

#[test]
fn no_tower_is_built_on_the_cell_that_a_mob_is_stepping_into() {
    let mut game = game(&routed(field(5, 3), &[(0, 1), (4, 1)]), &one_goblin());
    game.call().run(65);
    assert_eq!((game.leader().position.cell(), game.leader().position.to), (at(1, 1), at(2, 1)));
    assert_eq!(game.validate(build(2, 1, ARCHER)), Err(Refusal::MobInTheWay));
    assert!(game.validate(build(3, 1, ARCHER)).is_ok());
}

#[test]
fn mobs_take_the_short_cut_that_a_sale_opens_with_no_jump() {
    let mut game = game(&routed(field(7, 5), &[(0, 0), (6, 0)]), &[group("goblin", 1, 0, 90_000)]);
    (0..4).for_each(|y| _ = game.must(build(3, y, ARCHER)));
    game.call().run(20);
    let mut last = FixedPoint::from(game.leader().position);
    game.must(Command::Sell(at(3, 1)));
    let mut cells = Vec::new();
    while game.outcome().is_none() {
        let mob = game.leader();
        assert!(last.distance(mob.position.into()) <= 17);
        last = mob.position.into();
        cells.push(mob.position.from);
        game.tick();
    }
    assert!(cells.contains(&at(3, 1)));
    assert_eq!(game.ticks(), 1 + 8 * 60);
}

#[test]
fn walls_cut_a_range_and_height_widens_it() {
    let grid = sketch(&["", " . . . . .|. .", "", " . . . . 2 . .", "", " = = = = = = =", ""]);
    let game = game(&routed(grid, &[(0, 2), (6, 2)]), &one_goblin());
    let low = game.range(at(4, 0), ARCHER, 0);
    assert_eq!([1, 2, 5].map(|x| low.contains(&at(x, 0))), [false, true, false]);
    assert_eq!([0, 1].map(|x| game.range(at(4, 1), ARCHER, 0).contains(&at(x, 1))), [false, true]);
}
