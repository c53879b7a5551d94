//! Nothing hidden leaks: a quest with secrets answers as one without them does.

use super::*;
use crate::game::Player;
use crate::sight::Discovery;

const PLAIN: &[&str] = &[
    "+-+-+-+-+-+-+",
    "|. . . .|. .|",
    "+       +   +",
    "|. . . .|. .|",
    "+ +-+-+-+-+D+",
    "|.D. . . . .|",
    "+-+-+-+-+-+-+",
];

/// The same dungeon, without and with all that can be hidden.
fn twins() -> [Quest; 2] {
    let mut rows = PLAIN.to_vec();
    rows[1] = "|. . . .S. .|";
    let [plain, secret] = [PLAIN, &rows]
        .map(|rows| TestMap::new(rows).put("dwarf", 0, 0).goal(Goal::Reach, "marker", 5, 0));
    let secret = secret.put("pit-trap", 1, 0).put("hidden-treasure", 2, 1).put("orc", 4, 1);
    let secret =
        secret.put("relic", 4, 0).put_with("trapped-chest", 3, 1, |all| all.gold = Some(9));
    [plain.put("chest", 3, 1).start(), secret.start()]
}

#[test]
fn a_path_preview_over_an_unfound_secret_door_or_trap_looks_as_it_would_without_them() {
    let [plain, secret] = twins();
    for cell in plain.dungeon().grid().area().cells() {
        let (who, to) = (FIRST, cell);
        let doors = Direction::ALL.map(|side| Command::Open { who, cell, side });
        let others =
            [Command::Move { who, to }, Command::March { who, to }, Command::Use { who, cell }];
        for command in doors.into_iter().chain(others).chain([Command::Disarm { who, cell }]) {
            assert_eq!(plain.validate(command), secret.validate(command), "{command:?}");
        }
        assert_eq!(plain.click(who, cell, None), secret.click(who, cell, None));
    }
    let over_the_trap = secret.validate(Command::March { who: FIRST, to: at(2, 0) });
    assert_eq!(over_the_trap.unwrap().path, [at(1, 0), at(2, 0)]);
}

#[test]
fn the_map_the_fog_and_the_lists_in_play_give_no_secret_away() {
    let [plain, secret] = twins();
    assert_eq!(plain.dungeon(), secret.dungeon());
    assert!(plain.actors().eq(secret.actors()) && secret.actor(SECOND).is_none());
    assert!(secret.traps().next().is_none() && plain.tasks() == secret.tasks());
    let fogs = [plain, secret].map(|quest| {
        let mut fog = Discovery::new(quest.dungeon().grid().size());
        quest.discover(&mut fog);
        fog
    });
    assert!(fogs[0] == fogs[1] && fogs[0].view().contains(&at(3, 1)));
}

#[test]
fn a_search_turns_a_secret_door_into_a_door() {
    let [_, mut quest] = twins();
    let found = Event::SecretFound { cell: at(4, 0), side: Direction::West };
    assert!(quest.must(Command::SearchTraps(FIRST)).contains(&found));
    assert!(!quest.has_seen(at(4, 0)));
    quest.must(Command::Open { who: FIRST, cell: at(3, 0), side: Direction::East });
    assert!(quest.dungeon().grid().block(at(4, 0)).holds(Trait::Treasure));
}

#[test]
fn the_bot_plays_the_same_until_the_heroes_see_a_difference() {
    let bare =
        TestMap::new(PLAIN).put("dwarf", 0, 0).put("elf", 1, 0).goal(Goal::Reach, "marker", 4, 0);
    let stocked =
        bare.clone().put("gargoyle", 4, 1).put("treasure", 5, 0).put("hidden-treasure", 5, 1);
    let [bare, stocked] = [bare, stocked].map(|mut map| {
        // A wanderer would be the same monster in both, under another id.
        map.0.quest_mut().finds = vec![crate::game::quest::data::Find::Nothing];
        let (mut quest, mut bot, mut commands) = (map.start(), Bot::default(), Vec::new());
        while !quest.has_seen(at(4, 1)) {
            commands.extend(bot.command(&quest).inspect(|&command| drop(quest.must(command))));
            quest.tick();
        }
        commands
    });
    assert_eq!(bare, stocked);
    assert!(bare.len() > 3, "{bare:?}");
}
