//! What mobs can do, and what the forks do about it.

use super::*;
use crate::file::ron_options;
use crate::game::defense::data::{MobDefinition, MobEffect};
use crate::game::testing::place_named;

fn road() -> Dungeon {
    routed(field(30, 5), &[(0, 2), (29, 2)])
}

/// A mob of 100 health called "test", with more `fields` as a file has them.
fn test_mob(fields: &str) -> MobDefinition {
    let text =
        format!(r#"(name: "test", look: "orc", health: 100, speed: 1000, reward: 9, {fields})"#);
    ron_options().from_str(&text).unwrap()
}

/// One such mob and then `others` have just set out.
fn called(fields: &str, others: &[WaveGroup]) -> Defense {
    let groups = [&[group("test", 1, 0, 100)], others].concat();
    let mut game = game_with(&road(), &groups, |it| {
        (it.cash, it.lives) = (10_000, 1000);
        it.mobs.push(test_mob(fields))
    });
    game.call().run(1);
    game
}

impl Defense {
    fn fork(&mut self, x: i32, tower_type: usize, fork: usize) -> &mut Self {
        let upgrade = Command::Upgrade(at(x, 1));
        self.must(build(x, 1, tower_type))
            .must(upgrade)
            .must(upgrade)
            .must(Command::Fork(at(x, 1), fork))
    }
}

#[test]
fn a_healer_mends_those_near_it_by_a_share_of_its_own_health() {
    let late = WaveGroup { delay: 4000, ..group("goblin", 1, 0, 1000) };
    let heal = "abilities: [Every(time: 5000, effect: Heal(percent: 20, radius: 2000))]";
    let mut game = called(heal, &[group("goblin", 1, 0, 1000), late]);
    game.run(250);
    [(0, 5), (1, 50), (2, 50)]
        .into_iter()
        .for_each(|(mob, harm)| game.wound(mob, harm, None, false));
    game.run(50);
    assert_eq!(Vec::from_iter(game.mobs().map(|it| it.health)), [100, 70, 50]);
}

#[test]
fn a_shield_takes_damage_first_but_not_poison() {
    let mut game = called("abilities: [Once(effect: Shield(percent: 4, radius: 0))]", &[]);
    assert_eq!(hits(&game.must(build(1, 1, ARCHER)).run(60)), [(0, 2)]);
    let mut game = called("abilities: [Once(effect: Shield(percent: 1000, radius: 0))]", &[]);
    game.fork(3, BALLISTA, 1).run(125);
    let poison = game.config().towers[BALLISTA].forks[1].poison;
    assert_eq!((game.leader().health, game.leader().poisoned), (100 - 2 * poison, true));
}

#[test]
fn a_resistance_spares_one_kind_of_damage_only() {
    let first_hit = |tower_type| {
        let mut game = called("abilities: [Resist(kind: Blast, percent: 80)]", &[]);
        hits(&game.must(build(2, 1, tower_type)).run(100))[0].1
    };
    assert_eq!([CANNON, BALLISTA].map(first_hit), [2, 16]);
}

#[test]
fn a_slime_splits_into_mobs_as_tough_as_itself_which_pay_nothing() {
    let mut game = game(&road(), &[group("slime", 1, 0, 300)]);
    game.call().run(200);
    game.wound(0, 1000, None, false);
    game.run(1);
    assert_eq!(Vec::from_iter(game.mobs().map(|it| (it.health, it.position.from.x))), [(12, 2); 3]);
    let cash = game.must(build(6, 1, BALLISTA)).cash();
    game.finish();
    assert_eq!((game.kills(), game.cash()), (4, cash));
}

#[test]
fn a_mob_that_splits_into_itself_comes_to_an_end() {
    let mut game = called(r#"abilities: [OnDeath(effect: Summon(mob: "test", count: 2))]"#, &[]);
    while game.outcome().is_none() {
        game.wound(0, 100, None, false);
        game.tick();
    }
    assert_eq!(game.kills(), 1 + 2 + 4 + 8);
}

#[test]
fn a_hidden_mob_is_shot_only_by_a_sniper_or_while_it_is_held() {
    let hidden = || called("abilities: [Once(effect: Hide(radius: 0, time: 60000))]", &[]);
    let shots = |game: &mut Defense| {
        game.run(420).iter().filter(|it| **it == Event::Fired(at(4, 1))).count()
    };
    assert_eq!(shots(hidden().fork(4, ARCHER, 1)), 0);
    assert!(shots(hidden().fork(4, ARCHER, 0)) > 0);
    assert!(shots(hidden().fork(4, ARCHER, 1).must(build(4, 3, BARRACKS))) > 0);
}

#[test]
fn a_mob_stands_and_warns_before_it_silences_the_towers_near_it() {
    let silence =
        "abilities: [Every(time: 4000, warning: 1000, effect: Silence(radius: 2000, time: 3000))]";
    let mut game = called(silence, &[]);
    game.must(build(3, 1, ARCHER)).must(build(3, 4, BALLISTA)).run(178);
    assert_eq!(game.warnings().count(), 0);
    game.run(1);
    let stands = game.leader().position;
    assert!(matches!(game.warnings().next().unwrap().effect, MobEffect::Silence { .. }));
    game.run(60);
    assert_eq!((game.leader().position, game.warnings().count()), (stands, 0));
    assert_eq!(Vec::from_iter(game.towers().map(|it| it.silenced)), [180, 0]);
    assert!(!game.run(179).contains(&Event::Fired(at(3, 1))));
}

#[test]
fn a_boss_goes_through_every_phase_in_turn_however_fast_it_is_hurt() {
    let phases = r#"phases: [
        (name: "a", below: 60, abilities: [Once(warning: 500, effect: Summon(mob: "bat", count: 1))]),
        (name: "b", below: 30, abilities: [Speed(percent: 300), Unstoppable]),
    ]"#;
    let mut game = called(phases, &[]);
    game.wound(0, 39, None, false);
    game.run(10);
    assert_eq!(game.leader().phase, 0);
    game.wound(0, 50, None, false);
    game.run(20);
    assert_eq!((game.leader().phase, game.warnings().count()), (1, 1));
    game.must(Command::Cast { spell: 1, cell: at(6, 2) }).run(200);
    assert_eq!((game.leader().phase, game.mobs().len()), (2, 2));
    assert!(game.leader().position.from.x >= 9);
}

#[test]
fn a_troll_breaks_a_locked_door_and_the_rest_follow_it() {
    let grid = sketch(&["", " , , , , ,", "   - - -", " , , , , ,", ""]);
    let mut dungeon = routed(grid, &[(0, 0), (4, 0)]);
    place_named(&mut dungeon, (at(2, 0), Zone::West), ("door", "door"), |it| {
        it.lock = Some("k".into())
    });
    let late = WaveGroup { delay: 20_000, ..group("goblin", 1, 0, 100) };
    let mut game = game(&dungeon, &[group("troll", 1, 0, 100), late]);
    let lengths = |game: &Defense| Vec::from_iter(game.ways().iter().map(|it| it.cells.len()));
    assert_eq!(lengths(&game), [7, 5]);
    game.call().run(400);
    assert!(game.leader().battering && game.leader().position.cell() == at(1, 0));
    assert!(game.run(60).contains(&Event::DoorBroken(at(2, 0))));
    assert_eq!(lengths(&game), [5, 5]);
    let (dungeon, config, seed) = game.origin();
    let resumed =
        Defense::restore(dungeon, config.clone(), seed, Some(game.state.clone())).unwrap();
    assert_eq!(resumed.ways(), game.ways());
}

#[test]
fn no_number_of_towers_keeps_a_mob_stunned() {
    let mut game = game_with(&road(), &[group("goblin", 1, 0, 100_000)], |it| {
        let level = &mut it.towers[ARCHER].levels[0];
        (level.stun, level.stun_time, level.range) = (100, 2000, 16_000);
    });
    (0..8).for_each(|x| _ = game.must(build(x, 0, ARCHER)));
    game.call().run(1200);
    assert!((9..=12).contains(&game.leader().position.from.x), "{:?}", game.leader());
}

#[test]
fn each_fork_does_what_its_sibling_does_not() {
    let struck = |tower_type, fork, kind: &str| {
        let mut game = game_with(&road(), &[group(kind, 3, 1200, 90_000)], |it| it.cash = 1000);
        game.call().run(150);
        let hits = hits(&game.fork(3, tower_type, fork).run(22));
        std::collections::BTreeSet::from_iter(hits.into_iter().map(|it| it.0)).len()
    };
    assert_eq!([0, 1].map(|fork| struck(ARCHER, fork, "goblin")), [1, 3]);
    let kills_bats = |tower_type, fork| {
        let mut game = game(&road(), &[group("bat", 1, 0, 100)]);
        game.fork(9, tower_type, fork).call().finish();
        game.kills() == 1
    };
    assert_eq!([0, 1].map(|fork| kills_bats(CANNON, fork)), [false, true]);
    assert_eq!([0, 1].map(|fork| kills_bats(BALLISTA, fork)), [true, false]);
    let mut game = game(&road(), &[group("goblin", 1, 0, 90_000)]);
    let hits = hits(&game.fork(3, FROST, 1).call().run(200));
    assert!(hits[1].1 > hits[0].1 && game.leader().weakened, "{hits:?}");
}

#[test]
fn a_summons_that_cannot_be_met_is_refused_with_the_names() {
    let fault = |fields| {
        let mut config = road().defense_config();
        config.mobs.push(test_mob(fields));
        config.waves = vec![Wave::new(vec![group("test", 1, 0, 100)])];
        Defense::with_config(&road(), config, 1).unwrap_err().to_string()
    };
    let unknown = r#"abilities: [Once(effect: Summon(mob: "imp", count: 1))]"#;
    assert_eq!(fault(unknown), r#"the mob "test" summons "imp", and no mob has that name"#);
    let walker = r#"flies: true, abilities: [Once(effect: Summon(mob: "rat", count: 1))]"#;
    assert!(fault(walker).contains("which must fly too"));
    let frozen = "abilities: [Every(time: 1000, warning: 1000, effect: Hide(radius: 0, time: 1))]";
    assert!(fault(frozen).contains("`warning: 1000`, outside 0 to 500"));
}
