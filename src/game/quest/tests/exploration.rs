use super::*;
use crate::game::quest::data::{Find, RoomText};

fn open(who: ActorId) -> Command {
    Command::Open { who, cell: at(1, 0), side: Direction::East }
}

#[test]
fn opening_a_door_reveals_the_whole_room_and_wakes_what_is_in_it() {
    let mut quest = TestMap::new(ROOMS).put("dwarf", 0, 1).put("orc", 2, 1).start();
    assert!(!quest.has_seen(at(2, 0)) && quest.actors().count() == 1 && quest.is_calm());
    assert!(quest.must(open(FIRST)).contains(&Event::Appeared { who: SECOND, cell: at(2, 1) }));
    assert!(quest.has_seen(at(4, 1)) && !quest.is_calm());
    assert_eq!(quest.targets(FIRST), [SECOND], "whoever opens the door strikes first");
}

#[test]
fn the_party_marches_down_an_empty_corridor_and_stops_when_it_sees_a_monster() {
    let map = TestMap::corridor(40).put("barbarian", 2, 0).put("dwarf", 1, 0).put("elf", 0, 0);
    let mut quest = map.put("orc", 24, 0).start();
    assert!(quest.has_seen(at(11, 0)) && !quest.has_seen(at(12, 0)));
    assert_eq!(quest.refusal(quest.click(FIRST, at(12, 0), None)), Refusal::NoWay);
    quest.must(quest.click(FIRST, at(11, 0), None));
    assert!(quest.heroes().map(|it| it.cell.x).eq([11, 10, 9]));
    quest.must(quest.click(FIRST, at(20, 0), None));
    assert!(quest.heroes().map(|it| (it.cell.x, it.is_done)).eq([15, 14, 13].map(|x| (x, false))));
    assert!(!quest.is_calm());
}

#[test]
fn after_a_short_march_nobody_is_ahead_of_the_leader() {
    let map = TestMap::corridor(12).put("barbarian", 3, 0).put("dwarf", 2, 0).put("elf", 1, 0);
    let mut quest = map.put("wizard", 0, 0).goal(Goal::Fetch, "relic", 11, 0).start();
    quest.must(Command::March { who: FIRST, to: at(4, 0) });
    assert!(quest.heroes().map(|it| it.cell.x).eq([4, 3, 2, 1]));
}

#[test]
fn a_march_stops_for_a_text() {
    let mut map = TestMap::corridor(12).put("dwarf", 0, 0).goal(Goal::Fetch, "relic", 11, 0);
    let warning = RoomText { entering: "Beware.".into(), ..RoomText::new(at(6, 0)) };
    map.0.quest_mut().rooms.push(warning);
    let mut quest = map.start();
    for x in [4, 8] {
        quest.must(Command::March { who: FIRST, to: at(8, 0) });
        assert_eq!(quest.at(FIRST).cell, at(x, 0));
    }
}

#[test]
fn a_hidden_trap_wounds_stops_the_walk_and_springs_once() {
    let map = TestMap::corridor(6).put("dwarf", 0, 0).put("pit-trap", 2, 0);
    let mut quest = map.goal(Goal::Fetch, "relic", 5, 0).start();
    for x in [4, 0, 4] {
        quest.must(Command::March { who: FIRST, to: at(x, 0) });
        assert_eq!(quest.at(FIRST).body, 6);
    }
    assert!(quest.traps().map(|it| (it.cell, it.is_armed)).eq([(at(2, 0), false)]));
}

#[test]
fn spikes_are_seen_with_no_search_and_walked_round() {
    let map = TestMap::new(HALL).put("dwarf", 0, 1).put("spikes", 2, 1);
    let quest = map.goal(Goal::Fetch, "relic", 5, 2).start();
    assert!(quest.traps().map(|it| (it.cell, it.is_armed)).eq([(at(2, 1), true)]));
    assert!(quest.dungeon().grid().block(at(2, 1)).holds(Trait::Trap));
    let plan = quest.validate(Command::March { who: FIRST, to: at(4, 1) }).unwrap();
    assert!(!plan.path.contains(&at(2, 1)));
}

#[test]
fn a_found_trap_is_walked_round_and_takes_a_dwarf_or_tools_to_disarm() {
    let map = TestMap::new(HALL).put("dwarf", 0, 0).put("elf", 0, 1).put("spear-trap", 2, 1);
    let mut quest = map.goal(Goal::Fetch, "relic", 5, 2).start();
    assert!(quest.must(Command::SearchTraps(SECOND)).contains(&Event::TrapFound(at(2, 1))));
    let plan = quest.validate(Command::March { who: SECOND, to: at(4, 1) }).unwrap();
    assert!(plan.path.len() == 6 && !plan.path.contains(&at(2, 1)));
    let disarm = |who| Command::Disarm { who, cell: at(2, 1) };
    assert_eq!(quest.refusal(disarm(SECOND)), Refusal::NoTools);
    quest.hand(SECOND, "tool-roll");
    let successes =
        |who| quest.count_seeds(300, disarm(who), Event::TrapDisarmed { who, cell: at(2, 1) });
    assert!((230..270).contains(&successes(FIRST)) && (175..225).contains(&successes(SECOND)));
}

#[test]
fn a_trapped_chest_yields_its_loot_and_wounds_whoever_opens_it() {
    let map = TestMap::new(HALL).put("dwarf", 0, 0).goal(Goal::Fetch, "relic", 5, 2);
    let fill = |all: &mut Properties| (all.gold, all.item) = (Some(40), Some("Helmet".into()));
    let mut quest = map.put_with("trapped-chest", 3, 0, fill).start();
    quest.must(quest.click(FIRST, at(3, 0), None));
    assert!(quest.gold() == 40 && quest.at(FIRST).defend_dice() == 3 && quest.at(FIRST).body < 7);
    assert_eq!(quest.refusal(Command::Use { who: FIRST, cell: at(3, 0) }), Refusal::NothingThere);
}

#[test]
fn each_hero_searches_a_room_once_and_finds_the_designer_s_treasure_or_draws() {
    let map = TestMap::new(ROOMS).put("dwarf", 0, 0).put("elf", 0, 1).put("orc", 4, 1);
    let mut map = map.put_with("hidden-treasure", 1, 1, |all| all.gold = Some(70));
    map.0.quest_mut().finds = vec![Find::Gold(5)];
    let room = RoomText { searching: "Under a flag.".into(), ..RoomText::new(at(1, 0)) };
    map.0.quest_mut().rooms.push(room);
    let mut quest = map.start();
    let told = Event::Told { cell: at(1, 0), text: "Under a flag.".into() };
    assert!(quest.must(Command::SearchTreasure(FIRST)).contains(&told));
    assert_eq!(quest.refusal(Command::SearchTreasure(FIRST)), Refusal::Searched);
    assert!(!quest.must(Command::SearchTreasure(SECOND)).contains(&told));
    assert_eq!(quest.gold(), 75);
    quest.must(open(FIRST));
    quest.must(Command::Move { who: FIRST, to: at(2, 0) });
    assert_eq!(quest.refusal(Command::SearchTraps(FIRST)), Refusal::MonsterInSight);
}

#[test]
fn a_wandering_monster_attacks_the_searcher_at_once() {
    let mut map = TestMap::new(ROOMS).put("dwarf", 0, 0).put("orc", 4, 1);
    (map.0.quest_mut().finds, map.0.quest_mut().wanderer) =
        (vec![Find::Wanderer], Some("Mummy".into()));
    let mut quest = map.start();
    assert_eq!(victims(&quest.must(Command::SearchTreasure(FIRST))), [FIRST]);
    assert_eq!(quest.foes().map(Actor::title).collect::<Vec<_>>(), ["Mummy"]);
}

#[test]
fn a_room_s_text_is_read_on_entering_and_only_once() {
    let mut map = TestMap::new(ROOMS).put("dwarf", 0, 0).goal(Goal::Fetch, "relic", 4, 1);
    let room = RoomText { entering: "Damp.".into(), ..RoomText::new(at(4, 0)) };
    map.0.quest_mut().rooms.push(room);
    let mut quest = map.start();
    let stories = |quest: &Quest| quest.log().iter().filter(|it| it.tone == Tone::Story).count();
    quest.must(open(FIRST));
    assert_eq!(stories(&quest), 0);
    for x in [2, 0, 3] {
        quest.must(Command::March { who: FIRST, to: at(x, 0) });
        assert_eq!(stories(&quest), 1);
    }
}

#[test]
fn a_locked_door_needs_its_key() {
    let map = TestMap::new(ROOMS).lock(2, 0, "iron").put("dwarf", 0, 0).put("orc", 4, 1);
    let mut quest = map.put_with("key", 0, 1, |all| all.key = Some("iron".into())).start();
    assert_eq!(quest.refusal(open(FIRST)), Refusal::Locked("iron".into()));
    quest.must(Command::Move { who: FIRST, to: at(0, 1) });
    assert!(quest.keys().eq(["iron"]));
    quest.must(open(FIRST));
    assert!(quest.has_seen(at(4, 1)));
}
