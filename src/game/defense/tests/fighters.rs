//! The hero, soldiers and spells.

use super::*;
use crate::game::testing::{add_rules, place_named};

const FIREFALL: usize = 0;
const MILITIA: usize = 1;

fn road() -> Dungeon {
    routed(field(12, 5), &[(0, 2), (11, 2)])
}

fn with_hero(dungeon: &Dungeon, groups: &[WaveGroup]) -> Defense {
    game_with(dungeon, groups, |it| it.offered.hero = HeroChoice::Usual)
}

fn hero_cell(game: &Defense) -> Cell {
    game.hero().unwrap().fighter.position.cell()
}

#[test]
fn the_hero_begins_at_the_start_marker_or_near_the_end_and_walks_round_towers() {
    let mut dungeon = road();
    assert_eq!(hero_cell(&with_hero(&dungeon, &one_goblin())), at(8, 2));
    dungeon.grid_mut().place(at(0, 0), Zone::Top, kind("start"));
    let mut game = with_hero(&dungeon, &one_goblin());
    game.must(build(1, 0, ARCHER));
    assert_eq!(game.validate(Command::MoveHero(at(1, 0))), Err(Refusal::NoFooting));
    let walk = game.validate(Command::MoveHero(at(2, 0))).unwrap().walk;
    assert_eq!(walk, [at(0, 1), at(1, 1), at(2, 1), at(2, 0)]);
    game.must(Command::MoveHero(at(2, 0))).run(90);
    assert_eq!(hero_cell(&game), at(2, 0));
    game.must(build(2, 0, ARCHER)).run(30);
    assert_eq!(hero_cell(&game), at(2, 1));
}

#[test]
fn the_hero_holds_two_mobs_lets_the_third_by_and_frees_them_when_he_leaves() {
    let mut game = with_hero(&road(), &[group("rat", 3, 300, 1600)]);
    game.call().run(510);
    assert_eq!((game.leaks(), game.mobs().filter(|mob| mob.held).count()), (1, 2));
    assert!(game.hero().is_some_and(|it| it.fighter.health < it.fighter.full_health));
    game.must(Command::MoveHero(at(0, 0))).run(240);
    assert_eq!(game.leaks(), 3);
}

#[test]
fn a_mob_that_cannot_hurt_its_holder_breaks_free_after_half_a_minute() {
    let mut game = game_with(&road(), &[group("rat", 1, 0, 100_000)], |it| {
        it.offered.hero = HeroChoice::Usual;
        it.heroes[0].fighter.armour = 1000;
    });
    game.call().run(34 * 60);
    assert!(game.leader().held);
    game.run(5 * 60);
    assert_eq!(game.leaks(), 1);
}

#[test]
fn no_mob_is_held_in_flight_or_through_a_wall() {
    let mut game = with_hero(&road(), &[group("bat", 1, 0, 100)]);
    assert_eq!(hits(&game.call().finish()), []);
    let mut grid = sketch(&["", " , , , , ,", " - - - - -", " , , @ , ,", ""]);
    grid.place(at(2, 1), Zone::Bottom, kind("grass"));
    let mut game = with_hero(&routed(grid, &[(0, 0), (4, 0)]), &one_goblin());
    assert_eq!(game.validate(Command::MoveHero(at(2, 0))), Err(Refusal::NoWay));
    assert_eq!((hits(&game.call().finish()), game.leaks()), (vec![], 1));
}

#[test]
fn the_ranger_shoots_flyers_from_afar() {
    let mut game = game_with(&road(), &[group("bat", 1, 0, 100)], |it| {
        it.offered.hero = HeroChoice::Named("Ranger".into())
    });
    game.must(Command::MoveHero(at(8, 0))).call().finish();
    assert_eq!(game.kills(), 1);
}

#[test]
fn a_fallen_hero_takes_no_orders_and_comes_back_whole() {
    let groups = [group("ogre", 1, 0, 2500), WaveGroup { delay: 60_000, ..group("rat", 1, 0, 1) }];
    let mut game = with_hero(&road(), &groups);
    game.call();
    while !game.tick().iter().any(|it| matches!(it, Event::FighterFell(_))) {}
    assert_eq!(game.validate(Command::MoveHero(at(0, 0))), Err(Refusal::HeroIsDown));
    assert_eq!(game.hero().unwrap().fighter.returns_in, Some(15 * 60));
    game.run(15 * 60);
    assert!(game.hero().is_some_and(|it| it.fighter.health == it.fighter.full_health));
}

#[test]
fn the_hero_grows_by_the_mobs_that_die_near_him_and_by_no_others() {
    let mut game = with_hero(&road(), &[group("goblin", 10, 3000, 30)]);
    let before = game.hero().unwrap().fighter.full_health;
    let mut far = game.clone();
    assert!(game.call().finish().contains(&Event::HeroLevelled(1)));
    let hero = game.hero().unwrap();
    assert_eq!(
        (hero.experience, hero.fighter.full_health),
        (60, before * hero.fighter.power / 100)
    );
    assert!(hero.fighter.power > 100);
    far.must(build(1, 1, ARCHER)).call().finish();
    assert_eq!((far.kills(), far.hero().unwrap().experience), (10, 0));
}

#[test]
fn a_lever_is_pulled_when_the_hero_gets_there_and_at_once_where_he_cannot() {
    let mut dungeon = road();
    let lever = place_named(&mut dungeon, (at(0, 0), Zone::Center), ("lever", "lever"), |_| ());
    add_rules(&mut dungeon, r#"(when: Used("lever"), then: [Hurt(1)])"#);
    let mut game = with_hero(&dungeon, &one_goblin());
    let mut recalled = game.clone();
    assert_eq!(game.must(Command::Use(lever)).lives(), 10);
    game.run(240);
    assert!(game.lives() == 9 && hero_cell(&game).x <= 1);
    recalled.must(Command::Use(lever)).must(Command::MoveHero(at(1, 0))).run(400);
    assert_eq!(recalled.lives(), 10);
    for (cell, side) in [(at(1, 0), Zone::West), (at(0, 1), Zone::North)] {
        dungeon.grid_mut().place(cell, side, kind("brick-wall"));
    }
    assert_eq!(with_hero(&dungeon, &one_goblin()).must(Command::Use(lever)).lives(), 9);
}

#[test]
fn soldiers_hold_the_nearest_road_earn_their_tower_kills_and_go_with_it() {
    let mut game = game(&road(), &[group("goblin", 3, 500, 100)]);
    game.must(build(5, 0, BARRACKS)).call().finish();
    let tower = game.tower(at(5, 0)).unwrap();
    assert_eq!((tower.post, tower.targeting), (Some(at(5, 2)), None));
    assert_eq!((tower.tally, game.fighters().count()), (Tally { kills: 3, damage: 30 }, 3));
    let mut game = super::game(&road(), &one_goblin());
    assert_eq!(
        game.must(build(5, 0, BARRACKS)).must(Command::Sell(at(5, 0))).fighters().count(),
        0
    );
}

#[test]
fn soldiers_rally_only_within_range_and_come_back_from_their_barracks() {
    let groups = [group("ogre", 1, 0, 2500), WaveGroup { delay: 90_000, ..group("rat", 1, 0, 1) }];
    let mut game = game(&road(), &groups);
    game.must(build(5, 0, BARRACKS)).must(build(0, 0, ARCHER));
    let rally = |tower, to| Command::Rally { tower, to };
    assert_eq!(game.validate(rally(at(5, 0), at(9, 2))), Err(Refusal::OutOfRange));
    assert_eq!(game.validate(rally(at(5, 0), at(5, 0))), Err(Refusal::NoFooting));
    assert_eq!(game.validate(rally(at(0, 0), at(1, 1))), Err(Refusal::NoSoldiers));
    let events = game.must(rally(at(5, 0), at(6, 2))).call().run(3600);
    let count = |is_it: fn(&Event) -> bool| events.iter().filter(|it| is_it(it)).count();
    assert_eq!(count(|it| matches!(it, Event::FighterFell(_))), 3);
    assert_eq!(count(|it| matches!(it, Event::FighterReturned(_))), 3);
    assert!(game.fighters().all(|it| it.position.cell() == at(6, 2) && it.health > 0));
}

#[test]
fn firefall_lands_late_on_all_near_it_and_then_cools_down() {
    let mut game = game(&road(), &[group("orc", 2, 500, 1000), group("bat", 1, 0, 1000)]);
    let cast = Command::Cast { spell: FIREFALL, cell: at(1, 2) };
    assert_eq!(game.validate(cast), Err(Refusal::TooEarly));
    let spell = game.config().spells[FIREFALL].clone();
    assert_eq!(hits(&game.call().must(cast).run(ticks_of(spell.delay) - 1)), []);
    let damage = Vec::from_iter(hits(&game.run(1)).into_iter().map(|it| it.1));
    assert_eq!(damage, [spell.attack.unwrap().damage; 3]);
    assert_eq!(game.validate(cast), Err(Refusal::NotReady));
    assert_eq!(game.cooldown(FIREFALL), u64::from(ticks_of(spell.cooldown - spell.delay)));
}

#[test]
fn militia_hold_a_spot_and_leave_in_time() {
    let groups = [group("goblin", 1, 0, 100), WaveGroup { delay: 60_000, ..group("rat", 1, 0, 1) }];
    let mut game = game(&road(), &groups);
    game.call().must(Command::Cast { spell: MILITIA, cell: at(3, 2) }).run(600);
    assert_eq!((game.kills(), game.fighters().count()), (1, 2));
    game.run(600);
    assert_eq!(game.fighters().count(), 0);
}
