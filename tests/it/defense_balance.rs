//! The balance of the shipped maps for tower defense, as the bots find it.

use std::collections::BTreeSet;

use undercroft::check::check;
use undercroft::dungeon::{Dungeon, Mode, shipped};
use undercroft::game::defense::data::{Setup, Variant};
use undercroft::game::defense::{Bot, Defense, Idle, Skill};
use undercroft::game::{Game, Outcome, Player, play_out};
use undercroft::generate::Difficulty::{self, Easy, Hard, Normal};

/// The maps were tuned on seeds below 1,000.
const FRESH_SEEDS: u64 = 7000;

fn maps() -> Vec<Dungeon> {
    shipped().iter().map(|it| it.dungeon()).filter(|it| it.mode() == Mode::Defense).collect()
}

/// The games that are won, of those with the first `count` fresh seeds. They are played as they are asked for.
fn wins<P: Player<Defense>>(
    map: &Dungeon,
    setup: impl Into<Setup>,
    count: u64,
    player: impl Fn(u64) -> P,
) -> impl Iterator<Item = Defense> {
    let setup = setup.into();
    (FRESH_SEEDS..FRESH_SEEDS + count).filter_map(move |seed| {
        let mut game = Defense::with_setup(map, setup, seed).unwrap();
        play_out(&mut game, &mut player(seed));
        (game.outcome() == Some(Outcome::Won)).then_some(game)
    })
}

#[test]
fn the_good_bot_wins_each_map_on_normal_and_an_idle_player_loses_on_easy() {
    assert_eq!(maps().len(), 9);
    for map in maps() {
        assert!(map.defense().waves.len() >= 10 && !map.story().is_empty());
        assert_eq!(check(&map), []);
        let won = wins(&map, Normal, 40, Bot::new).count();
        assert!(won >= 38, "{}: {won} of 40", map.name());
        assert_eq!(wins(&map, Easy, 3, |_| Idle).count(), 0, "{}", map.name());
    }
}

#[test]
fn the_good_bot_can_win_each_map_on_hard_and_each_challenge() {
    let challenge = Setup { difficulty: Normal, variant: Variant::Challenge };
    for map in maps() {
        assert!(map.defense().challenge.is_some(), "{}", map.name());
        for setup in [Hard.into(), challenge] {
            assert!(wins(&map, setup, 10, Bot::new).next().is_some(), "{} {setup:?}", map.name());
        }
    }
}

#[test]
fn the_casual_bot_wins_the_first_map_on_normal_and_loses_the_last() {
    let won = |map: &Dungeon, difficulty: Difficulty| {
        wins(map, difficulty, 20, |seed| Bot::with_skill(Skill::Casual, seed)).count()
    };
    let maps = maps();
    let (first, last) = (won(&maps[0], Normal), won(&maps[8], Normal));
    assert!(first >= 18 && last <= 1, "{first} and {last} of 20");
    assert!(won(&maps[0], Hard) <= 1);
}

/// A map counts as won if any of three games is.
#[test]
fn on_hard_no_two_kinds_of_tower_alone_win_more_than_half_the_maps() {
    let (maps, towers) = (maps(), maps()[0].defense_config().towers);
    for pair in (0..towers.len()).flat_map(|second| (0..second).map(move |first| [first, second])) {
        let is_won =
            |map: &&Dungeon| wins(map, Hard, 3, |seed| Bot::new(seed).only(pair)).next().is_some();
        let won = Vec::from_iter(maps.iter().filter(is_won).map(Dungeon::name));
        assert!(2 * won.len() <= maps.len(), "{:?} win {won:?}", pair.map(|it| &towers[it].name));
    }
}

#[test]
fn no_single_kind_of_tower_wins_the_last_map() {
    let last = maps().pop().unwrap();
    for tower_type in last.defense_config().offered_towers() {
        let won = wins(&last, Normal, 10, |seed| Bot::new(seed).only([tower_type])).count();
        assert_eq!(won, 0, "tower {tower_type}");
    }
}

#[test]
fn every_tower_and_fork_does_damage_in_some_game_that_is_won_on_hard() {
    let maps = maps();
    let towers = maps[0].defense_config().towers;
    let forks = towers.iter().flat_map(|tower| &tower.forks);
    let mut unseen = BTreeSet::from_iter(forks.map(|fork| fork.look.as_str()));
    assert_eq!(unseen.len(), 2 * towers.len());
    for game in maps.iter().flat_map(|map| wins(map, Hard, 20, Bot::new)) {
        for tower in game.towers().filter(|it| it.tally.damage > 0) {
            unseen.remove(tower.kind.name());
        }
    }
    assert_eq!(unseen, BTreeSet::new());
}
