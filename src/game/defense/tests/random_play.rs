//! Random commands of every sort against every kind of mob.

use super::records::{any_cell, random_map};
use super::*;
use crate::dungeon::Difficulty;
use crate::game::Recording;
use crate::game::defense::data::{Targeting, Variant};
use crate::game::testing::{add_rules, place_named, watched, with_a_number_changed};
use crate::path::{Mover, Step};
use crate::random::Random;
use crate::world::ElementId;

/// The gate is open for good once the commands have stopped.
const RULES: &str = r#"(when: Used("lever"), then: [Toggle("gate")]),
    (when: WaveStarted(1), then: [StartTimer("end", 45000)]), (when: Timer("end"), then: [Open("gate")])"#;

/// A game on a map with a lever and its gate, against two of every built-in mob.
fn random_game(random: &mut Random, seed: u64) -> (Defense, ElementId) {
    loop {
        let mut dungeon = random_map(random);
        place_named(&mut dungeon, (any_cell(random), Zone::West), ("door", "gate"), |_| ());
        let lever =
            place_named(&mut dungeon, (any_cell(random), Zone::Center), ("lever", "lever"), |_| ());
        add_rules(&mut dungeon, RULES);
        let mobs = dungeon.defense_config().mobs;
        let wave = |mobs: &[_]| {
            Wave::new(
                mobs.iter().map(|it: &data::MobDefinition| group(&it.name, 2, 1500, 150)).collect(),
            )
        };
        let settings = dungeon.defense_mut();
        (settings.waves, settings.cash) = (mobs.chunks(8).map(wave).collect(), Some(4000));
        settings.offered.hero = HeroChoice::Named(["warden", "ranger"][seed as usize % 2].into());
        let setup = Setup {
            difficulty: *random.pick(Difficulty::ALL).unwrap(),
            variant: Variant::Standard,
        };
        if let Ok(game) = Defense::with_setup(&dungeon, setup, seed) {
            return (game, lever);
        }
    }
}

fn any_command(game: &Defense, lever: ElementId, random: &mut Random) -> Command {
    let towers = Vec::from_iter(game.towers().map(|tower| tower.cell));
    let (tower, cell) = (random.pick(&towers).copied().unwrap_or_default(), any_cell(random));
    let cell = if random.chance(3) { at(-1, i32::MAX) } else { cell };
    match random.below(24) {
        0 => Command::CallWave,
        1 | 2 => Command::Sell(tower),
        3..=7 => Command::Upgrade(tower),
        8..=11 => Command::Fork(tower, random.below(3) as usize),
        12 => Command::Target(tower, *random.pick(Targeting::ALL).unwrap()),
        13..=15 => Command::Rally { tower, to: cell },
        16 | 17 => Command::MoveHero(cell),
        18 => Command::Cast { spell: random.below(3) as usize, cell },
        19 => Command::Use(lever),
        _ => Command::Build { cell, tower_type: random.below(7) as usize },
    }
}

fn assert_lawful(game: &Defense) {
    let grid = game.dungeon().grid();
    for mob in game.mobs() {
        assert!((1..=mob.full_health).contains(&mob.health));
        assert!(
            mob.flies || game.tower(mob.position.from).or(game.tower(mob.position.to)).is_none()
        );
        assert!(!(mob.flies && mob.held));
    }
    for fighter in game.fighters() {
        let (from, to) = (fighter.position.from, fighter.position.to);
        assert!(fighter.health <= fighter.full_health);
        assert!(fighter.holding.len() <= fighter.definition.holds as usize);
        assert!(crate::path::can_stand(grid, &Mover::Walker, to) || game.tower(to).is_some());
        assert!(from == to || Step::between(grid, from, to).is_some_and(|it| !it.edge().is_wall()));
    }
    for tower in game.towers() {
        let level = game.config().level(tower.tower_type, tower.level).unwrap();
        let own = game.fighters().filter(|it| it.owner == Owner::Tower(tower.cell)).count();
        assert_eq!(own as u32, level.soldiers.as_ref().map_or(0, |it| it.count));
    }
}

#[test]
fn every_command_does_what_it_was_said_to_and_a_replay_and_a_resumed_save_agree() {
    let folder = tempfile::tempdir().unwrap();
    let (save, replay) = (folder.path().join("a.save"), folder.path().join("a.replay"));
    let mut done = std::collections::HashSet::new();
    for seed in 0..16 {
        let mut random = Random::new(seed);
        let (game, lever) = random_game(&mut random, seed);
        let (mut game, mut resumed, mut cash) = (Recording::new(game), None, 4000i64);
        let saved_at = 300 + u64::from(random.below(600));
        game.apply(Command::CallWave).unwrap();
        while game.game().outcome().is_none() {
            let ticks = game.game().ticks();
            assert!(ticks < 60_000, "a mob is stuck with seed {seed}");
            if ticks == saved_at {
                game.save(&save).unwrap();
                resumed = Some(Recording::<Defense>::resume(&save).unwrap());
            }
            if ticks < 2000 && random.chance(12) {
                let (command, before) =
                    (any_command(game.game(), lever, &mut random), game.game().state.clone());
                let (plan, outcome) = (game.game().validate(command), game.apply(command));
                assert_eq!(plan.as_ref().err(), outcome.as_ref().err());
                assert!(outcome.is_ok() || before == game.game().state);
                done.extend(outcome.is_ok().then(|| std::mem::discriminant(&command)));
                cash += plan.map_or(0, |it| i64::from(it.gain) - i64::from(it.cost));
                resumed.iter_mut().for_each(|twin| assert_eq!(twin.apply(command), outcome));
            }
            let events = game.tick();
            resumed.iter_mut().for_each(|twin| assert_eq!(twin.tick(), events, "seed {seed}"));
            let reward =
                |it: &Event| if let Event::Killed { reward, .. } = *it { reward } else { 0 };
            cash += i64::from(events.iter().map(reward).sum::<u32>());
            assert_eq!(i64::from(game.game().cash()), cash);
            if ticks.is_multiple_of(5) {
                assert_lawful(game.game());
            }
        }
        let (resumed, state) = (resumed.unwrap(), &game.game().state);
        assert_eq!((&resumed.game().state, state.kills + state.leaks), (state, state.spawned));
        resumed.replay().save(&replay).unwrap();
        let playback = watched::<Defense>(&replay);
        assert_eq!((&playback.game().state, playback.divergence()), (state, None));
    }
    assert_eq!(done.len(), 10);
}

#[test]
fn no_number_in_the_saved_state_of_a_fight_can_make_the_game_panic() {
    let groups = ["lich", "troll", "shaman"].map(|it| group(it, 1, 0, 300));
    let mut game = game_with(&routed(field(8, 3), &[(0, 1), (7, 1)]), &groups, |it| {
        (it.offered.hero, it.setup.variant, it.cash) = (HeroChoice::Usual, Variant::Endless, 2000);
        it.towers[FROST].levels[0].poison = 1;
        it.towers[FROST].levels[0].poison_time = 9000;
        it.towers[FROST].levels[0].weaken = 9;
        it.towers[FROST].levels[0].weaken_time = 9000;
    });
    game.must(build(2, 0, BARRACKS)).must(build(3, 0, FROST));
    game.must(Command::Rally { tower: at(2, 0), to: at(2, 1) }).call().run(200);
    (0..2).for_each(|spell| _ = game.must(Command::Cast { spell, cell: at(1, 1) }));
    game.must(Command::MoveHero(at(0, 0))).run(30);
    let numbers = [0, 7, -1, i32::MAX.into(), u32::MAX.into(), u64::MAX.into()];
    let (refused, resumed) = with_a_number_changed(&game, &numbers, Defense::resume);
    let played = resumed.len();
    for mut twin in resumed {
        let _ = (
            twin.fighters().last(),
            twin.warnings().last(),
            twin.casts().last(),
            twin.waves_cleared(),
        );
        twin.run(70);
    }
    assert!(refused > 100 && played > 100, "{refused} refused, {played} played");
}
