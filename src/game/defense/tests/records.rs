use std::ops::ControlFlow;
use std::path::Path;

use super::*;
use crate::game::defense::data::Targeting;
use crate::game::testing::{watched, with_a_number_changed};
use crate::game::{RecordKind, Recording, identify};
use crate::grid::Direction;
use crate::path::{Mover, step_cost};
use crate::random::Random;

pub fn any_cell(random: &mut Random) -> Cell {
    at(random.range(0..=9), random.range(0..=7))
}

/// A map with thin walls, doors and heights, that every kind of mob can cross.
pub fn random_map(random: &mut Random) -> Dungeon {
    loop {
        let mut grid = field(10, 8);
        for name in ["brick-wall", "brick-wall", "low-wall", "door"].repeat(5) {
            grid.place(any_cell(random), Direction::ALL[random.below(4) as usize], kind(name));
        }
        for (zone, name) in
            [(Zone::Bottom, "riser"), (Zone::Bottom, "water"), (Zone::Center, "pillar")].repeat(2)
        {
            grid.place(any_cell(random), zone, kind(name));
        }
        let mut dungeon = routed(grid, &[(0, 0), any_cell(random).into(), (9, 7)]);
        let mut second = Route::new("second", vec![at(0, 7)]);
        second.end = Some((at(9, 0), at(9, 2)).into());
        dungeon.routes_mut().push(second);
        let groups = ["goblin", "wolf", "orc", "rat", "bat"].map(|it| group(it, 4, 900, 900));
        let settings = dungeon.defense_mut();
        (settings.waves, settings.lives) = (vec![Wave::new(groups.to_vec()); 2], Some(1000));
        settings.cash = Some(2500);
        if Defense::new(&dungeon, 0).is_ok() {
            return dungeon;
        }
    }
}

fn any_command(game: &Defense, random: &mut Random) -> Command {
    let towers: Vec<_> = game.towers().map(|tower| tower.cell).collect();
    let tower = random.pick(&towers).copied().unwrap_or_default();
    match random.below(20) {
        0 => Command::CallWave,
        1..=4 => Command::Sell(tower),
        5 => Command::Upgrade(tower),
        6 => Command::Target(tower, *random.pick(Targeting::ALL).unwrap()),
        _ => Command::Build { cell: any_cell(random), tower_type: random.below(5) as usize },
    }
}

fn assert_lawful(game: &Defense, before: &[Mob]) {
    for mob in game.mobs() {
        let (mover, position) =
            (if mob.flies { Mover::Flyer } else { Mover::Walker }, mob.position);
        assert!(step_cost(game.dungeon().grid(), &mover, position.from, mob.facing).is_some());
        assert!(mob.flies || game.tower(position.from).or(game.tower(position.to)).is_none());
        if let Some(earlier) = before.iter().find(|it| it.id == mob.id) {
            // One that turns back at a waypoint can be on the same point, by another step.
            assert_ne!(earlier.position, position, "a mob stands still");
            let distance = FixedPoint::from(earlier.position).distance(position.into());
            assert!(distance <= 40, "a mob jumps");
        }
    }
}

#[test]
fn random_commands_break_no_rule_and_a_replay_and_a_resumed_save_agree() {
    let folder = tempfile::tempdir().unwrap();
    let (save, replay) = (folder.path().join("a.save"), folder.path().join("a.replay"));
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let mut game = Recording::new(without_hero(&random_map(&mut random), seed).unwrap());
        let (mut resumed, mut cash) = (None, 2500i64);
        game.apply(Command::CallWave).unwrap();
        while game.game().outcome().is_none() {
            let ticks = game.game().ticks();
            assert!(ticks < 30_000, "a mob is stuck with seed {seed}");
            if ticks == 500 {
                game.save(&save).unwrap();
                resumed = Some(Recording::<Defense>::resume(&save).unwrap());
            }
            if ticks < 1500 && random.chance(10) {
                let command = any_command(game.game(), &mut random);
                let plan = game.game().validate(command).unwrap_or_default();
                cash += i64::from(plan.gain) - i64::from(plan.cost);
                let outcome = game.apply(command);
                resumed.iter_mut().for_each(|twin| assert_eq!(twin.apply(command), outcome));
            }
            let (before, events): (Vec<_>, _) = (game.game().mobs().collect(), game.tick());
            resumed.iter_mut().for_each(|twin| assert_eq!(twin.tick(), events));
            for event in events {
                match event {
                    Event::Killed { reward, .. } => cash += i64::from(reward),
                    Event::Leaked { mob, .. } => assert_eq!(mob.position.to.x, 9),
                    _ => {}
                }
            }
            assert_eq!(i64::from(game.game().cash()), cash);
            assert_lawful(game.game(), &before);
        }
        let (resumed, hash) = (resumed.unwrap(), game.game().state_hash());
        assert_eq!(resumed.game().state_hash(), hash);
        assert_eq!(game.game().kills() + game.game().leaks(), 40);
        resumed.replay().save(&replay).unwrap();
        let playback = watched::<Defense>(&replay);
        assert_eq!((playback.game().state_hash(), playback.divergence()), (hash, None));
    }
}

fn short_game(ticks_per_frame: u32) -> Recording<Defense> {
    let mut game =
        Recording::new(Defense::new(&routed(field(9, 3), &[(0, 1), (8, 1)]), 5).unwrap());
    for frame in 0..600 / ticks_per_frame {
        match frame * ticks_per_frame {
            0 => drop(game.apply(Command::CallWave)),
            100 => drop(game.apply(build(4, 1, ARCHER))),
            _ => {}
        }
        (0..ticks_per_frame).for_each(|_| drop(game.tick()));
    }
    game
}

#[test]
fn the_same_commands_at_four_times_the_speed_give_the_same_hash() {
    let mut slow = short_game(1);
    assert_eq!(slow.game().state_hash(), short_game(4).game().state_hash());
    slow.apply(Command::Target(at(4, 1), Targeting::Last)).unwrap();
    assert_ne!(slow.game().state_hash(), short_game(4).game().state_hash());
}

/// Changes a file's contents, and makes its checksum fit again.
fn rewrite(path: &Path, old: &str, new: &str) {
    let text = std::fs::read_to_string(path).unwrap();
    let (head, rest) = text.split_once("checksum: ").unwrap();
    let contents = rest.split_once("contents: ").unwrap().1.strip_suffix(")\n").unwrap();
    assert!(contents.contains(old));
    let contents = contents.replace(old, new);
    let checksum = crate::game::rules::fingerprint(contents.bytes());
    std::fs::write(path, format!("{head}checksum: {checksum}, contents: {contents})\n")).unwrap();
}

#[test]
fn a_replay_that_goes_otherwise_says_at_which_tick() {
    let file = tempfile::NamedTempFile::new().unwrap();
    short_game(1).replay().save(file.path()).unwrap();
    rewrite(file.path(), "cost: 50,", "cost: 51,");
    assert_eq!(watched::<Defense>(file.path()).divergence(), Some(120));
    rewrite(file.path(), "cost: 51,", "cost: 5000,");
    assert_eq!(watched::<Defense>(file.path()).divergence(), Some(100));
}

#[test]
fn a_damaged_save_gets_a_clear_message() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (path, game) = (file.path(), short_game(1));
    let message = || Recording::<Defense>::resume(path).unwrap_err().to_string();
    game.save(path).unwrap();
    assert_eq!(identify(path).unwrap(), (RecordKind::Save, Mode::Defense));
    let text = std::fs::read_to_string(path).unwrap();
    std::fs::write(path, format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"))).unwrap();
    let resumed = Recording::<Defense>::resume(path).unwrap();
    assert_eq!(resumed.game().snapshot(), game.game().snapshot());
    for (damaged, words) in [
        (text[..text.len() / 2].to_owned(), "cannot be read as a saved game"),
        (text.replacen("holds:", "holds", 1), "line 1, column"),
        (text.replace("lives: 10", "lives: 99"), "is damaged"),
        (text.replacen("version: 2", "version: 3", 1), "needs a newer undercroft"),
        (text.replacen("game: Defense", "game: Quest", 1), "of another game"),
    ] {
        std::fs::write(path, damaged).unwrap();
        assert!(message().contains(words), "{}", message());
    }
    game.save(path).unwrap();
    rewrite(path, "course: 0", "course: 7");
    assert!(message().contains("its mobs don't fit"));
    game.replay().save(path).unwrap();
    assert!(message().contains("it is a replay, not a saved game"));
}

#[test]
fn no_number_in_a_saved_state_can_make_the_game_panic() {
    let dungeon = random_map(&mut Random::new(3));
    let mut game = Defense::new(&dungeon, 3).unwrap();
    let cells = dungeon.grid().area().cells().step_by(11);
    for (cell, tower_type) in cells.zip((0..5).cycle()) {
        let _ = game.apply(Command::Build { cell, tower_type });
    }
    game.call();
    while game.shots().len() < 3 {
        assert!(game.outcome().is_none());
        game.tick();
    }
    let numbers = [0, 7, -1, i32::MAX.into(), u32::MAX.into(), u64::MAX.into()];
    let (refused, resumed) = with_a_number_changed(&game, &numbers, Defense::resume);
    let played = resumed.len();
    for mut twin in resumed {
        let _ = (twin.next_wave(), twin.shots().last(), twin.towers().last());
        twin.run(30);
    }
    assert!(refused > 100 && played > 100, "{refused} refused, {played} played");
}

#[test]
fn a_playtest_adds_up_its_games_and_can_be_cancelled() {
    let mut dungeon = routed(field(9, 3), &[(0, 1), (8, 1)]);
    let waves = [group("goblin", 3, 500, 100), group("wolf", 10, 100, 100_000)];
    dungeon.defense_mut().waves = waves.map(|it| Wave::new(vec![it])).to_vec();
    let test =
        playtest(&dungeon, Setup::default(), Skill::Good, 0..3, |_| ControlFlow::Continue(()))
            .unwrap();
    assert_eq!((test.lost, test.win_rate()), (3, Some(0.0)));
    assert_eq!(test.findings.leaks, [0, 30]);
    assert_eq!(test.findings.deaths.values().sum::<u64>(), 9);
    assert!(test.findings.damage.values().sum::<u64>() > 90);
    let stop = |test: &crate::game::Playtest<Findings>| match test.played() {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    assert_eq!(
        playtest(&dungeon, Setup::default(), Skill::Good, 0..3, stop).unwrap().findings.reached,
        [1, 1]
    );
}
