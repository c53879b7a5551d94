use super::*;
use crate::game::quest::data::QuestConfig;

#[test]
fn the_odds_are_those_of_the_dice() {
    let table = [
        (3, Team::Monster, 2, 3.0 / 4.0, 39.0 / 32.0),
        (2, Team::Monster, 1, 2.0 / 3.0, 7.0 / 8.0),
        (3, Team::Hero, 2, 5.0 / 8.0, 23.0 / 24.0),
        (2, Team::Hero, 2, 4.0 / 9.0, 5.0 / 9.0),
    ];
    for (attack, team, defend, chance, mean) in table {
        let odds = Odds::new(attack, defend, team, 8);
        assert_eq!((odds.chance(), odds.mean()), (chance, mean), "{odds:?}");
    }
    assert_eq!(Odds::new(99, 99, Team::Hero, 13).chance_to_fell(), 0.0);
}

#[test]
fn blows_land_as_often_as_the_odds_shown_before_them() {
    let start = TestMap::new(HALL).put("barbarian", 0, 0).put("orc", 1, 0).start();
    let blow = Command::Attack { who: FIRST, target: SECOND };
    assert_eq!(start.validate(blow).unwrap().odds.unwrap().chance_to_fell(), 0.75);
    let fells = start.count_seeds(2000, blow, Event::Fell { who: SECOND, cell: at(1, 0) });
    assert!((1440..1560).contains(&fells));
}

#[test]
fn there_are_four_heroes_twenty_five_monsters_and_twelve_spells() {
    let config = QuestConfig::built_in();
    let heroes = config.heroes.iter().map(|it| (it.attack, it.defend, it.body, it.mind));
    assert!(heroes.eq([(3, 2, 8, 2), (2, 2, 7, 3), (2, 2, 6, 4), (1, 2, 4, 6)]));
    assert_eq!((config.monsters.len(), config.spells.len()), (25, 12));
    let quest = Quest::new(&TestMap::new(HALL).put("orc", 5, 2).0, 0).unwrap();
    assert!(quest.heroes().map(|it| it.spells.len()).eq([0, 0, 3, 9]));
}

#[test]
fn neighbours_with_a_wall_or_a_closed_door_between_cannot_attack() {
    for edge in ['|', ':', 'D', 'P'] {
        // The monster is seen by the way round, which is too long for either.
        let rows = ["+-+-+", &format!("|.{edge}.|"), "+ + +", "|. .|", "+-+-+"];
        let mut quest = TestMap::new(&rows).put("wizard", 0, 0).put("orc", 1, 0).start();
        quest.hand(FIRST, "dagger");
        quest.at_mut(FIRST).steps = 0;
        let blow = Command::Attack { who: FIRST, target: SECOND };
        assert_eq!(quest.refusal(blow), Refusal::OutOfReach, "{edge}");
        assert_eq!(quest.refusal(quest.spell(FIRST, "cinder-dart", SECOND)), Refusal::OutOfSight);
        quest.must(Command::Keeper(true));
        quest.must(Command::EndRound);
        quest.at_mut(SECOND).steps = 0;
        let blow = Command::Attack { who: SECOND, target: FIRST };
        assert_eq!(quest.refusal(blow), Refusal::OutOfReach, "{edge}");
    }
}

#[test]
fn a_turn_is_a_move_and_an_action_in_either_order_and_the_move_is_never_split() {
    let map = TestMap::new(HALL).put("barbarian", 0, 0).put("elf", 0, 2).put("gargoyle", 2, 0);
    let mut quest = map.put("gargoyle", 1, 2).start();
    quest.must(Command::Attack { who: FIRST, target: THIRD });
    assert_eq!(quest.at(FIRST).cell, at(1, 0));
    assert_eq!(quest.refusal(Command::Move { who: FIRST, to: at(0, 0) }), Refusal::TurnIsOver);
    let blow = Command::Attack { who: SECOND, target: ActorId(3) };
    quest.must(blow);
    assert_eq!(quest.refusal(blow), Refusal::HasActed);
    quest.must(Command::Move { who: SECOND, to: at(0, 1) });
    quest.must(Command::EndTurn(SECOND));
    assert_eq!(quest.turn(), Turn::Monsters);
}

#[test]
fn a_move_passes_friends_but_no_foe_and_ends_on_nobody() {
    let mut quest =
        TestMap::corridor(7).put("barbarian", 0, 0).put("elf", 1, 0).put("orc", 4, 0).start();
    quest.at_mut(FIRST).steps = 12;
    assert_eq!(quest.reachable(FIRST), [at(2, 0), at(3, 0)]);
    assert_eq!(quest.refusal(Command::Move { who: FIRST, to: at(1, 0) }), Refusal::Occupied);
    assert_eq!(quest.refusal(Command::Move { who: FIRST, to: at(5, 0) }), Refusal::NoWay);
    assert_eq!(quest.refusal(Command::March { who: FIRST, to: at(3, 0) }), Refusal::NotCalm);
    quest.at_mut(FIRST).steps = 2;
    assert_eq!(quest.refusal(Command::Move { who: FIRST, to: at(3, 0) }), Refusal::TooFar);
}

#[test]
fn weapons_strike_across_corners_or_from_afar_and_armour_adds_dice() {
    let map =
        TestMap::new(HALL).put("elf", 0, 0).put("orc", 1, 1).put("orc", 5, 0).put("orc", 0, 1);
    let dice = |weapon| {
        let mut quest = map.start();
        quest.hand(FIRST, weapon);
        let dice = |cell| quest.dice_from(quest.at(FIRST), at(0, 0), cell);
        [at(0, 1), at(1, 1), at(5, 0)].map(dice)
    };
    assert_eq!(dice("great-axe"), [Some(4), None, None]);
    assert_eq!(dice("halberd"), [Some(3), Some(3), None]);
    assert_eq!(dice("crossbow"), [Some(2), Some(3), Some(3)]);
    let mut quest = map.start();
    ["helmet", "plate-harness", "mail-shirt"].into_iter().for_each(|it| quest.hand(FIRST, it));
    assert_eq!(quest.at(FIRST).defend_dice(), 5);
}

#[test]
fn monsters_gang_up_on_the_weak() {
    let map = TestMap::new(HALL).put("barbarian", 2, 1).put("wizard", 0, 1);
    let mut quest = map.put("goblin", 4, 0).put("goblin", 4, 2).start();
    assert_eq!(victims(&quest.pass_round()), [SECOND, SECOND]);
}

#[test]
fn a_monster_holds_its_doorway_until_its_patience_runs_out() {
    let rows = [
        "+-+-+-+-+-+-+-+-+-+-+-+",
        "|. . . . . . . .P. . .|",
        "+-+-+-+-+-+-+-+-+     +",
        "                |. . .|",
        "                +-+-+-+",
    ];
    let mut map = TestMap::new(&rows).put("barbarian", 0, 0).put("zombie", 10, 1);
    map.0.grid_mut().set_doors_open(at(8, 0), Direction::West, true);
    let mut quest = map.start();
    let cells = [(); 3].map(|()| (quest.pass_round(), quest.at(SECOND).cell).1);
    assert_eq!(cells, [at(8, 0), at(8, 0), at(4, 0)]);
}

#[test]
fn monsters_open_no_door_and_spring_no_trap() {
    let rows = ["+-+-+-+-+", "|. .P. .|", "+-+-+-+-+"];
    let mut quest =
        TestMap::new(&rows).put("dwarf", 0, 0).put("pit-trap", 1, 0).put("orc", 3, 0).start();
    assert!(quest.is_calm() && victims(&quest.pass_round()).is_empty());
    let mut quest =
        TestMap::corridor(4).put("dwarf", 0, 0).put("pit-trap", 2, 0).put("orc", 3, 0).start();
    assert_eq!(victims(&quest.pass_round()), [FIRST]);
    assert_eq!(quest.traps().count(), 0);
}

#[test]
fn a_fifth_player_runs_the_monsters_and_can_hand_them_back() {
    let mut quest =
        TestMap::new(HALL).put("barbarian", 0, 0).put("orc", 4, 0).put("orc", 4, 2).start();
    assert_eq!(quest.refusal(Command::Move { who: SECOND, to: at(3, 0) }), Refusal::OtherSide);
    quest.must(Command::Keeper(true));
    quest.must(Command::EndRound);
    assert!(quest.tick().is_empty() && quest.turn() == Turn::Keeper);
    assert_eq!(quest.refusal(Command::Move { who: FIRST, to: at(1, 0) }), Refusal::OtherSide);
    assert_eq!(quest.refusal(Command::SearchTraps(SECOND)), Refusal::NoHero);
    assert_eq!(victims(&quest.must(quest.click(SECOND, at(0, 0), None))), [FIRST]);
    quest.must(Command::Keeper(false));
    assert_eq!(victims(&quest.tick()), [FIRST]);
    assert_eq!(quest.tick(), [Event::RoundBegan(2)]);
}

#[test]
fn each_spell_works_and_is_cast_once() {
    let map = TestMap::new(HALL).put("wizard", 0, 0).put("dark-knight", 2, 0).put("mummy", 3, 1);
    let after = |name, target| {
        let mut quest = map.start();
        quest.at_mut(FIRST).body = 1;
        let events = quest.must(quest.spell(FIRST, name, target));
        assert!(quest.at(FIRST).spells.iter().all(|it| it.name != name));
        (quest, events)
    };
    assert_eq!(after("cinder-dart", SECOND).0.at(SECOND).body, 1);
    assert_eq!(victims(&after("bursting-coal", SECOND).1), [SECOND, THIRD]);
    assert_eq!(victims(&after("thunderclap", THIRD).1), [THIRD]);
    assert_eq!(after("wellspring", FIRST).0.at(FIRST).body, 4);
    assert_eq!(after("tailwind", FIRST).0.at(FIRST).steps, map.start().at(FIRST).steps + 8);
    let (quest, _) = after("hot-blood", FIRST);
    assert_eq!(quest.dice_from(quest.at(FIRST), at(1, 0), at(2, 0)), Some(3));
    let (mut quest, _) = after("sea-fret", FIRST);
    assert!(victims(&[quest.pass_round(), quest.pass_round()].concat()).is_empty());
    assert!(!victims(&quest.pass_round()).is_empty());
    for (name, defence) in [("slack-water", 0), ("dust-devil", 4)] {
        let (mut quest, _) = after(name, SECOND);
        assert_eq!(quest.at(SECOND).defend_dice(), defence);
        quest.pass_round();
        assert_eq!(quest.at(SECOND).cell, at(2, 0), "{name}");
    }
    let quest = map.start();
    assert_eq!(quest.refusal(quest.spell(FIRST, "slack-water", THIRD)), Refusal::WrongTarget);
    assert_eq!(quest.refusal(quest.spell(FIRST, "wellspring", THIRD)), Refusal::WrongTarget);
}

#[test]
fn the_spells_of_stone_ward_heal_the_party_and_find_traps() {
    let map = TestMap::new(HALL).put("dwarf", 0, 0).put("elf", 0, 1).put("pit-trap", 4, 0);
    let mut quest = map.goal(Goal::Fetch, "relic", 5, 2).start();
    (quest.at_mut(FIRST).body, quest.at_mut(SECOND).body) = (1, 5);
    for name in ["flint-skin", "hearthstone", "deep-listening"] {
        quest.must(quest.spell(SECOND, name, FIRST));
    }
    let dwarf = quest.at(FIRST);
    assert_eq!((dwarf.defend_dice(), dwarf.body, quest.at(SECOND).body), (4, 3, 6));
    assert!(quest.traps().map(|it| it.cell).eq([at(4, 0)]));
}

#[test]
fn a_potion_and_a_door_cost_no_action() {
    let mut quest = TestMap::new(ROOMS).put("dwarf", 1, 0).put("mummy", 2, 0).start();
    quest.hand(FIRST, "healing-potion");
    quest.at_mut(FIRST).body = 1;
    quest.must(Command::Open { who: FIRST, cell: at(2, 0), side: Direction::West });
    quest.must(Command::Drink { who: FIRST, item: 0 });
    assert_eq!((quest.at(FIRST).body, quest.targets(FIRST)), (5, vec![SECOND]));
}
