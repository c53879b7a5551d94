//! Random commands on a small keep keep the rules, and play the same from a save or a replay.

use std::collections::BTreeSet;

use super::*;
use crate::game::testing::watched;
use crate::game::{Player, Recording};
use crate::grid::Grid;
use crate::random::Random;
use crate::sight::is_clear;

const KEEP: &[&str] = &[
    "+-+-+-+-+-+-+-+-+-+-+",
    "|. . .D. . . .|. . .|",
    "+     +-+-+-+ +     +",
    "|. O .|. . .|.P. 1 .|",
    "+     +     + +  -  +",
    "|. . .S. .:.|.|. ~ .|",
    "+-+D+-+     + +-+D+-+",
    "|. . .|. . .D. . . .|",
    "+-+-+-+-+-+-+-+-+-+-+",
];

fn keep(random: &mut Random) -> TestMap {
    let heroes = TestMap::new(KEEP).put("barbarian", 0, 0).put("elf", 1, 0).put("wizard", 0, 1);
    let mut map =
        heroes.stairs(0, 2).goal(Goal::Kill, "mummy", 9, 0).goal(Goal::Escort, "captive", 0, 3);
    let mut cells: Vec<_> = (3..10).flat_map(|x| (0..4).map(move |y| (x, y))).collect();
    cells.retain(|cell| ![(9, 0), (8, 2)].contains(cell));
    random.shuffle(&mut cells);
    let mut monsters = map.0.quest_config().monsters;
    random.shuffle(&mut monsters);
    let monsters = ["goblin", "zombie"].into_iter().chain(monsters[..3].iter().map(|it| &*it.look));
    let features = ["pit-trap", "spear-trap", "falling-block", "treasure"];
    for (name, (x, y)) in monsters.chain(features).zip(cells) {
        map = map.put(name, x, y);
    }
    map.put("trapped-chest", 2, 3)
}

pub(super) fn any_command(quest: &Quest, random: &mut Random) -> Command {
    let ids = quest.state.actors.len() as u32 + 1;
    let [mut who, target] = [(); 2].map(|()| ActorId(random.below(ids) as usize));
    who = quest.active().filter(|_| random.chance(70)).map_or(who, |it| it.id);
    let mut cell = at(random.range(-1..=10), random.range(-1..=4));
    if quest.dungeon().grid().has_storeys() {
        cell = cell.on(random.range(-2..=1));
    }
    let (side, item) = (Direction::ALL[random.below(4) as usize], random.below(4) as usize);
    match random.below(50) {
        0..8 => Command::Move { who, to: cell },
        8..11 => Command::March { who, to: cell },
        11..17 => Command::Open { who, cell, side },
        17..20 => Command::Use { who, cell },
        20..26 => Command::Attack { who, target },
        26..29 => Command::Cast { who, spell: random.below(9) as usize, target },
        29 => Command::SearchTreasure(who),
        30 => Command::SearchTraps(who),
        31..33 => Command::Disarm { who, cell },
        33 => Command::Drink { who, item },
        34 => Command::Equip { who, item },
        35 => Command::Give { who, item, to: target },
        36 => Command::EndTurn(who),
        37 => Command::EndRound,
        38..42 => Command::UseAbility { who, ability: item, target },
        42..44 => Command::UseAbility { who, ability: item, target: who },
        44..48 => Command::TakeBack,
        _ => Command::Keeper(random.chance(30)),
    }
}

/// Follows `events` on the designer's own map, where secret doors are doors.
fn audit(grid: &mut Grid, before: &Quest, events: &[Event]) {
    let mut cells: Vec<_> = before.state.actors.iter().map(|it| it.cell).collect();
    let is_shut = |edge: crate::grid::Edge| edge.is_wall() || edge.is_closed();
    let mut user = None;
    for event in events {
        match *event {
            Event::DoorOpened { cell, side, .. } => grid.set_doors_open(cell, side, true),
            Event::Appeared { who, cell } if who.0 == cells.len() => cells.push(cell),
            Event::TakenBack { who, from, to } => {
                assert_eq!(std::mem::replace(&mut cells[who.0], to), from);
            }
            Event::Stepped { who, from, to } | Event::Pushed { who, from, to } => {
                assert_eq!(std::mem::replace(&mut cells[who.0], to), from);
                assert!(!is_shut(grid.edge(from, from.direction_to(to).unwrap())), "{event:?}");
                assert!(board::is_floor(before.dungeon().grid(), to), "{event:?}");
            }
            // A blast goes on from its first target, so only that is checked.
            Event::Cast { who, target, .. } => {
                return assert!(is_clear(grid, cells[who.0], cells[target.0], is_shut));
            }
            Event::AbilityUsed { who, .. } => user = Some(who),
            // So does an ability's area, from its middle.
            Event::Struck { who, target, .. } if user != Some(who) => {
                assert!(is_clear(grid, cells[who.0], cells[target.0], is_shut), "{event:?}");
            }
            _ => {}
        }
    }
}

#[test]
fn random_commands_keep_the_rules_and_a_save_and_a_replay_reach_the_same_hash() {
    let folder = tempfile::tempdir().unwrap();
    let (save, replay) = (folder.path().join("a.save.ron"), folder.path().join("a.replay.ron"));
    let (mut blows, mut abilities, mut taken_back) = (0, 0, 0);
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let map = keep(&mut random);
        let mut party = Party { gold: 1200, ..map.party() };
        party
            .heroes
            .iter_mut()
            .for_each(|it| it.rise_to(1 + seed as u32 % 5, &map.0.quest_config()));
        party.choose_skills(&map.0.quest_config(), seed);
        party.outfit(&map.0.quest_config());
        party.heroes[1].receive(map.0.quest_config().item("crossbow").unwrap().clone());
        party.heroes[1].items.iter_mut().for_each(|it| it.is_worn = it.item.name == "crossbow");
        let mut game = Recording::new(Quest::with_party(&map.0, party, seed).unwrap());
        let (mut grid, mut resumed) = (map.0.grid().clone(), game.clone());
        let mut bot = Bot::default();
        for turn in 0..700 {
            let before = game.game().clone();
            let bot_s = random.chance(15).then(|| bot.command(&before)).flatten();
            let command = bot_s.unwrap_or_else(|| any_command(&before, &mut random));
            assert_eq!(game.game().validate(command).is_ok(), resumed.apply(command).is_ok());
            let mut events = game.apply(command).unwrap_or_default();
            let now = game.game();
            if !now.state.past_moves.is_empty() {
                assert_eq!(
                    (&now.state.seen, &now.state.features),
                    (&before.state.seen, &before.state.features)
                );
                assert_eq!(now.log(), before.log(), "seed {seed}: {command:?}");
            }
            if command == Command::TakeBack {
                assert_eq!(now.state.rolls, before.state.rolls, "seed {seed}");
                taken_back += usize::from(!events.is_empty());
            }
            events.extend(game.tick());
            abilities += events.iter().filter(|it| matches!(it, Event::AbilityUsed { .. })).count();
            resumed.tick();
            audit(&mut grid, &before, &events);
            blows += victims(&events).len();
            let mut cells = BTreeSet::new();
            let actors = game.game().state.actors.iter();
            let mut figures = actors.filter(|it| it.is_on_board() || it.status == Status::Hidden);
            assert!(figures.all(|it| cells.insert(it.cell)), "seed {seed}: {command:?}");
            if turn == 100 + 20 * seed {
                game.save(&save).unwrap();
                resumed = Recording::resume(&save).unwrap();
                assert_eq!(resumed.game().dungeon().grid(), game.game().dungeon().grid());
                assert_eq!(resumed.game().log(), game.game().log());
            }
        }
        assert_eq!(resumed.game().state_hash(), game.game().state_hash(), "seed {seed}");
        resumed.replay().save(&replay).unwrap();
        let playback = watched::<Quest>(&replay);
        assert_eq!(playback.divergence(), None, "seed {seed}");
        assert_eq!(playback.game().state_hash(), game.game().state_hash(), "seed {seed}");
    }
    assert!(blows > 200, "only {blows} blows were struck");
    assert!(abilities > 50 && taken_back > 20, "{abilities} abilities, {taken_back} taken back");
}

#[test]
fn a_state_that_does_not_fit_its_dungeon_is_refused() {
    let quest = keep(&mut Random::new(0)).start();
    let spoils: [fn(&mut State); 11] = [
        |it| it.actors.truncate(2),
        |it| it.actors[0].cell = it.actors[1].cell,
        |it| it.actors[0].body = 99,
        |it| it.actors[0].conditions.sleep = u32::MAX,
        |it| it.actors[0].phase = 1,
        |it| it.actors[0].summoner = Some(ActorId(99)),
        |it| it.past_moves = ron::from_str("[(active: Some(99), stances: [])]").unwrap(),
        |it| it.features.clear(),
        |it| it.tasks.push(true),
        |it| it.seen.push(at(-1, 0)),
        |it| it.active = Some(ActorId(99)),
    ];
    for spoil in spoils {
        let (mut state, (dungeon, setup, seed)) = (quest.state.clone(), quest.origin());
        spoil(&mut state);
        let refusal = Quest::restore(dungeon, setup.clone(), seed, Some(state)).unwrap_err();
        assert!(refusal.to_string().ends_with("don't fit its dungeon"), "{refusal}");
    }
}
