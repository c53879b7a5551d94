//! With random rules, random commands play the same from a save or a replay.

use super::random_play::any_command;
use super::*;
use crate::game::testing::{add_random_rules, place_named, watched};
use crate::game::{Player, Recording};
use crate::random::Random;
use crate::sketch::link;

const YARD: &[&str] = &[
    "+-+-+-+-+-+-+-+-+",
    "|. . . . . . . .|",
    "+       +       +",
    "|. . . .|. . . .|",
    "+       +       +",
    "|. . . . . . . .|",
    "+-+-+-+-+-+-+-+-+",
];

fn yard(random: &mut Random) -> TestMap {
    let mut map = TestMap::new(YARD).put("barbarian", 0, 0).put("elf", 0, 1).stairs(7, 2);
    let things = [("lever", 1, 0), ("chest", 2, 0), ("treasure", 1, 2), ("pressure-plate", 2, 1)];
    let more = [("spawner", 6, 1), ("goblin", 5, 0), ("pit-trap", 3, 1), ("innkeeper", 7, 0)];
    let mut ids = vec!["door", "secret", "orc", "pillar"];
    for (name, x, y) in things.into_iter().chain(more) {
        map = map.named(name, x, y);
        ids.push(name);
    }
    map = map.hidden("orc", 2, 2).hidden("pillar", 1, 1).goal(Goal::Fetch, "relic", 7, 1);
    place_named(&mut map.0, (at(4, 0), Zone::West), ("door", "door"), |_| ());
    place_named(&mut map.0, (at(4, 2), Zone::West), ("secret-door", "secret"), |_| ());
    link(map.0.grid_mut(), at(0, 2), at(5, 2));
    add_random_rules(&mut map.0, &ids, random);
    map
}

#[test]
fn with_random_rules_a_resumed_save_and_a_replay_agree() {
    let folder = tempfile::tempdir().unwrap();
    let (save, replay) = (folder.path().join("a.save.ron"), folder.path().join("a.replay.ron"));
    let mut changes = 0;
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let map = yard(&mut random);
        let mut game = Recording::new(Quest::with_party(&map.0, map.party(), seed).unwrap());
        let (mut twin, mut bot) = (game.clone(), Bot::default());
        for turn in 0..200 {
            if turn % 50 == 20 {
                twin.save(&save).unwrap();
                twin =
                    Recording::resume(&save).unwrap_or_else(|cause| panic!("seed {seed}: {cause}"));
            }
            let quest = game.game();
            let bot_s = random.chance(50).then(|| bot.command(quest)).flatten();
            let command = bot_s.unwrap_or_else(|| any_command(quest, &mut random));
            let events = game.apply(command).unwrap_or_default();
            changes += events.iter().filter(|it| **it == Event::MapChanged).count();
            twin.apply(command).ok();
            game.tick();
            twin.tick();
            assert_eq!(game.game().snapshot(), twin.game().snapshot(), "seed {seed}");
            let [ours, theirs] = [&game, &twin].map(|it| it.game().dungeon().grid());
            ours.blocks().for_each(|(cell, it)| assert_eq!(it, theirs.block(cell), "seed {seed}"));
        }
        twin.replay().save(&replay).unwrap();
        assert_eq!(watched::<Quest>(&replay).game().state_hash(), game.game().state_hash());
    }
    assert!(changes > 100, "{changes}");
}
