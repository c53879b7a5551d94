use super::*;

fn bot_s_outcome(map: &TestMap) -> Outcome {
    play_out(&mut map.start(), &mut Bot::default())
}

#[test]
fn the_way_out_opens_once_the_objectives_are_met_and_winning_pays() {
    let map = TestMap::new(HALL).put("dwarf", 1, 0).put("elf", 1, 1).stairs(0, 0);
    let mut map = map.goal(Goal::Fetch, "relic", 5, 2).goal(Goal::Reach, "altar", 3, 0);
    map.0.quest_mut().reward.gold = 100;
    map.0.quest_mut().reward.items.push("shield".into());
    let mut quest = map.start();
    let log = |quest: &Quest| {
        quest.tasks().into_iter().map(|it| (it.text, it.is_done)).collect::<Vec<_>>()
    };
    assert_eq!(
        log(&quest)[..2],
        [("Fetch the relic".into(), false), ("Reach the altar".into(), false)]
    );
    assert_eq!(quest.refusal(Command::Use { who: FIRST, cell: at(0, 0) }), Refusal::Unfinished);
    assert!(quest.must(Command::March { who: FIRST, to: at(2, 0) }).contains(&Event::TaskDone(1)));
    quest.must(quest.click(FIRST, at(5, 2), None));
    assert!(quest.may_leave() && quest.outcome().is_none());
    assert_eq!(
        quest.must(quest.click(FIRST, at(0, 0), None)).last(),
        Some(&Event::Ended(Outcome::Won))
    );
    assert!(log(&quest).iter().all(|it| it.1));
    assert_eq!((quest.party().gold, quest.party().heroes[0].defend_dice()), (100, 3));
    assert_eq!(quest.refusal(Command::EndRound), Refusal::Over);
}

#[test]
fn with_monsters_about_each_hero_has_to_get_out_alone() {
    let map = TestMap::new(HALL).put("dwarf", 1, 0).put("elf", 0, 1).put("gargoyle", 5, 2);
    let mut quest = map.stairs(0, 0).goal(Goal::Reach, "marker", 1, 0).start();
    quest.must(Command::Move { who: FIRST, to: at(0, 0) });
    assert_eq!((quest.at(FIRST).status, quest.outcome()), (Status::Left, None));
    quest.must(Command::Move { who: SECOND, to: at(0, 0) });
    assert!(quest.is_won());
}

#[test]
fn the_quest_is_lost_with_the_last_hero_or_with_whoever_was_to_be_escorted() {
    let map = TestMap::new(HALL).put("barbarian", 0, 0).put("gargoyle", 5, 2).stairs(5, 0);
    assert_eq!(play_out(&mut map.start(), &mut Idle), Outcome::Lost);
    let mut quest = map.clone().put("captive", 1, 0).start();
    quest.at_mut(SECOND).status = Status::Fallen;
    assert!(quest.fallen_escort().is_none());
    let mut quest = map.goal(Goal::Escort, "captive", 1, 0).start();
    assert_eq!(quest.at(SECOND).status, Status::Standing);
    assert_eq!(play_out(&mut quest, &mut Idle), Outcome::Lost);
    assert!(quest.at(FIRST).is_standing());
    assert_eq!(quest.fallen_escort().unwrap().id, SECOND);
}

#[test]
fn a_quest_that_cannot_be_played_is_refused_with_the_reason() {
    let hall = || TestMap::new(HALL).put("dwarf", 0, 0);
    let orc = || hall().put("orc", 3, 0);
    let change = |change: fn(&mut crate::game::quest::data::QuestSettings)| {
        let mut map = orc();
        change(map.0.quest_mut());
        map
    };
    let cases = [
        (hall(), "a quest needs an objective or a monster"),
        (orc().put("goblin", 3, 0), "two figures stand at (3, 0)"),
        (hall().goal(Goal::Kill, "chest", 2, 2), "objective 1 asks to kill the chest at (2, 2)"),
        (
            orc().put_with("chest", 1, 1, |all| all.item = Some("lute".into())),
            "\"lute\" is to be found",
        ),
        (change(|it| it.exit = Exit::AnyStairs), "leave by stairs, and the dungeon has none"),
        (change(|it| it.exit = Exit::At("gate".into())), "the way out is \"gate\""),
        (change(|it| it.wanderer = Some("imp".into())), "the wandering monster is \"imp\""),
        (change(|it| it.objectives.push(Objective::new(Goal::Kill, "Ulf"))), "is about \"Ulf\""),
        (TestMap::corridor(2).put("dwarf", 0, 0).put("elf", 0, 0).put("orc", 1, 0), "no room"),
        (TestMap::new(HALL).put("orc", 3, 0), "a party has 1 to 4 heroes"),
    ];
    for (map, reason) in cases {
        assert!(map.refusal().contains(reason), "{}", map.refusal());
    }
    let void = Dungeon::new(sketch(&["   ", "   ", "   "]));
    assert_eq!(Quest::new(&void, 0).unwrap_err(), StartError::NoFloor);
}

#[test]
fn keys_must_be_found_before_their_locks() {
    let key = |all: &mut Properties| all.key = Some("iron".into());
    let locked = || TestMap::new(ROOMS).lock(2, 0, "iron").put("barbarian", 0, 0);
    let behind = locked().goal(Goal::Fetch, "relic", 4, 1).put_with("key", 3, 0, key);
    let reason = "\"Fetch the relic\" can't be done: the heroes can't get to (4, 1), since they \
                  never find the key \"iron\"";
    assert_eq!(behind.refusal(), reason);
    let exit = locked().goal(Goal::Fetch, "relic", 0, 1).stairs(4, 1);
    assert!(exit.refusal().starts_with("the heroes can't get to the way out at (4, 1)"));
    let in_itself = exit.clone().put_with("chest", 1, 1, |all| {
        (all.key, all.lock) = (Some("iron".into()), Some("iron".into()))
    });
    assert!(in_itself.refusal().contains("\"iron\""));
    for holder in ["key", "chest", "hidden-treasure", "goblin", "captive"] {
        let map = exit.clone().put_with(holder, 1, 1, key);
        assert_eq!(bot_s_outcome(&map), Outcome::Won, "{holder}");
    }
}

#[test]
fn a_target_behind_a_wall_water_or_a_cliff_is_out_of_reach() {
    for row in ["|. . .|. .|", "|. . ~ . .|", "|. . 2 2 2|"] {
        let map = TestMap::new(&["+-+-+-+-+-+", row, "+-+-+-+-+-+"]).put("dwarf", 0, 0);
        assert!(map.put("orc", 4, 0).refusal().contains("can't get to (4, 0)"), "{row}");
    }
}

#[test]
fn the_bot_finishes_whatever_can_be_finished() {
    let party = |map: TestMap| map.put("barbarian", 1, 0).put("dwarf", 0, 0);
    let long = || party(TestMap::corridor(30)).stairs(0, 0);
    let mut walled = long().goal(Goal::Kill, "goblin", 29, 0);
    walled.0.grid_mut().place(at(25, 0), Direction::West, kind("secret-door"));
    let moat = [
        "+-+-+-+-+-+-+",
        "|. . . .S. .|",
        "+-+-+ +-+-+-+",
        "    |~|",
        "    + +",
        "    |.|",
        "    +-+",
    ];
    let maps = [
        walled,
        long().goal(Goal::Fetch, "hidden-treasure", 17, 0),
        long().goal(Goal::Escort, "captive", 27, 0).goal(Goal::Fetch, "chest", 29, 0),
        long().goal(Goal::Reach, "altar", 29, 0).put("pit-trap", 9, 0).put("spear-trap", 10, 0),
        party(TestMap::new(&moat)).put("orc", 2, 2).goal(Goal::Reach, "marker", 5, 0),
        party(TestMap::new(ROOMS)).goal(Goal::Fetch, "chest", 2, 0),
    ];
    for (index, map) in maps.iter().enumerate() {
        assert_eq!(bot_s_outcome(map), Outcome::Won, "map {index}");
    }
}

#[test]
fn a_playtest_tells_where_heroes_fall() {
    let map = (1..6).fold(TestMap::new(HALL).put("start", 0, 0), |it, x| it.put("gargoyle", x, 2));
    let mut dungeon = (3..6).fold(map, |it, x| it.put("gargoyle", x, 0).put("gargoyle", x, 1)).0;
    dungeon.quest_mut().kit = Some(0);
    let test = playtest(&dungeon, 0..6, |_| std::ops::ControlFlow::Continue(())).unwrap();
    let falls: u64 = test.findings.falls.values().sum();
    assert!(test.played() == 6 && test.lost > 0 && falls >= 4 * test.lost);
    assert_eq!(falls, test.findings.heroes.iter().map(|it| it.1).sum::<u64>());
}
