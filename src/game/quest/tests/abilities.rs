//! What monsters' abilities do, and how the computer and the bot play with them.

use super::*;
use crate::game::quest::data::{Ability, Damage, Effect, QuestConfig};

fn apart(quest: &Quest, a: ActorId, b: ActorId) -> u32 {
    board::distance(quest.at(a).cell, quest.at(b).cell)
}

#[test]
fn an_archer_backs_off_to_shoot() {
    let mut quest = TestMap::corridor(9).put("dwarf", 0, 0).put("goblin-archer", 1, 0).start();
    assert_eq!(victims(&quest.pass_round()), [FIRST]);
    assert_eq!(apart(&quest, FIRST, SECOND), 4);
}

#[test]
fn an_archer_across_water_shoots_and_the_bot_gets_past_it() {
    let pond = [
        "+-+-+-+-+-+-+-+-+",
        "|. . . . . . . .|",
        "+               +",
        "|~ ~ ~ ~ ~ ~ ~ ~|",
        "+               +",
        "|. . . . . . . .|",
        "+-+-+-+-+-+-+-+-+",
    ];
    let mut map = TestMap::new(&pond).put("barbarian", 0, 0).put("goblin-archer", 3, 2);
    map = map.goal(Goal::Fetch, "relic", 7, 0).stairs(0, 0);
    let mut quest = map.start();
    assert!(!quest.is_calm() && victims(&quest.pass_round()) == [FIRST]);
    assert_eq!(play_out(&mut quest, &mut Bot::default()), Outcome::Won);
}

#[test]
fn a_healer_mends_the_wounded_and_then_waits_for_its_cooldown() {
    let map = TestMap::new(HALL).put("dwarf", 0, 0).put("gargoyle", 4, 1).put("shaman", 5, 2);
    let mut quest = map.start();
    let bodies = [(); 3].map(|()| {
        (quest.at_mut(FIRST).body, quest.at_mut(SECOND).body) = (7, 1);
        quest.pass_round();
        quest.at(SECOND).body
    });
    assert_eq!(bodies, [3, 1, 3]);
}

#[test]
fn a_shield_and_a_resistance_spare_wounds_and_the_odds_say_so() {
    let map = TestMap::new(HALL).put("wizard", 0, 0).put("salamander", 5, 0).put("mummy", 5, 2);
    let mut quest = map.start();
    quest.at_mut(THIRD).conditions.shield = 1;
    let odds = quest.validate(quest.spell(FIRST, "thunderclap", SECOND)).unwrap().odds.unwrap();
    // Of 5 dice 4 must show skulls, past 2 defend dice: (5·25 + 35) / (32·36).
    assert!((odds.chance() - 160.0 / 1152.0).abs() < 1e-9, "{}", odds.chance());
    let by = Protection::Resistance(Damage::Spells);
    let events = quest.clone().must(quest.spell(FIRST, "cinder-dart", SECOND));
    assert!(events.contains(&Event::Absorbed { who: SECOND, wounds: 2, by }));
    quest.must(quest.spell(FIRST, "cinder-dart", THIRD));
    assert_eq!((quest.at(THIRD).body, quest.at(THIRD).conditions.shield), (1, 0));
}

#[test]
fn a_slime_is_not_slain_until_what_it_splits_into_is() {
    let mut quest = TestMap::new(HALL).put("wizard", 0, 0).put("slime", 5, 0).start();
    quest.must(quest.spell(FIRST, "cinder-dart", SECOND));
    assert_eq!(Vec::from_iter(quest.foes().map(Actor::title)), ["Slimeling"; 2]);
    assert_eq!(quest.outcome(), None);
    (2..4).for_each(|id| quest.wound(ActorId(id), 1, Some(FIRST)));
    quest.conclude();
    assert!(quest.is_won());
}

#[test]
fn a_summons_fills_the_announced_cells_that_are_free_and_ends_with_its_summoner() {
    let mut quest = TestMap::new(HALL).put("barbarian", 0, 0).put("necromancer", 5, 0).start();
    quest.pass_round();
    let cells = quest.threats().next().unwrap().cells.to_vec();
    quest.at_mut(FIRST).cell = cells[0];
    let events = quest.must(Command::EndRound);
    assert!(events.contains(&Event::Appeared { who: THIRD, cell: cells[1] }));
    assert_eq!((cells.len(), quest.foes().count()), (2, 2));
    quest.wound(SECOND, 9, Some(FIRST));
    assert_eq!(quest.foes().count(), 0);
}

#[test]
fn a_shade_can_be_aimed_at_only_from_close_by_or_with_keen_eyes() {
    let mut quest = TestMap::new(HALL).put("wizard", 0, 0).put("shade", 3, 0).start();
    let dart = quest.spell(FIRST, "cinder-dart", SECOND);
    assert!(quest.is_hiding(SECOND) && quest.refusal(dart) == Refusal::Hiding);
    let mut keen = quest.clone();
    keen.teach(FIRST, "keen-eyes");
    quest.at_mut(FIRST).cell = at(2, 1);
    assert!([quest, keen].iter().all(|it| !it.is_hiding(SECOND) && it.validate(dart).is_ok()));
}

#[test]
fn a_witch_silences_the_wizard_for_two_turns() {
    let map = TestMap::new(HALL).put("barbarian", 0, 0).put("wizard", 0, 2).put("witch", 5, 0);
    let mut quest = map.start();
    let refusals = [(); 3].map(|()| {
        quest.at_mut(SECOND).body = 4;
        quest.pass_round();
        quest.validate(quest.spell(SECOND, "hot-blood", SECOND)).err()
    });
    assert_eq!(refusals, [Some(Refusal::Silenced), Some(Refusal::Silenced), None]);
}

#[test]
fn a_troll_hears_the_party_and_smashes_a_locked_door_which_a_save_remembers() {
    let map = TestMap::new(ROOMS).put("dwarf", 0, 1).put("troll", 4, 1).lock(2, 0, "tin");
    let mut quest = map.put("key", 0, 0).0;
    let key = quest.grid().find(Trait::Key).next().unwrap().0;
    quest.grid_mut().alter(key, |it| it.with_properties(|all| all.key = Some("tin".into())));
    let mut quest = TestMap(quest).start();
    assert!(quest.actor(SECOND).is_some() && !quest.is_calm());
    let smashed = Event::DoorOpened { who: SECOND, cell: at(2, 0), side: Direction::West };
    assert!(quest.pass_round().contains(&smashed));
    let (dungeon, setup, seed) = quest.origin();
    let resumed = Quest::restore(dungeon, setup.clone(), seed, Some(quest.state.clone())).unwrap();
    assert!(!resumed.has_closed_door(at(2, 0), Direction::West));
    assert!(TestMap::new(ROOMS).put("dwarf", 0, 1).put("orc", 4, 1).start().is_calm());
}

#[test]
fn a_push_moves_a_foe_and_a_wall_wounds_it() {
    let mut quest = TestMap::corridor(4).put("dwarf", 0, 0).put("gargoyle", 1, 0).start();
    let pushed = [1, 2].map(|cells| {
        quest.apply_effect(FIRST, Effect::Push(cells), SECOND);
        (quest.at(SECOND).cell, quest.at(SECOND).body)
    });
    assert_eq!(pushed, [(at(2, 0), 3), (at(3, 0), 2)]);
}

#[test]
fn monsters_that_blow_each_other_up_and_split_for_ever_come_to_an_end() {
    let parts = r#"[OnDeath(Summon("goblin", 2)), OnDeath(Cast(Around(9), [Strike(1)]))]"#;
    let mut quest =
        TestMap::new(HALL).put("dwarf", 0, 0).put("goblin", 1, 0).giving("goblin", parts).start();
    quest.at_mut(FIRST).sheet.creature.abilities =
        ron::from_str("[OnKill(Cast(Around(9), [Burn(9)])), Resist(Spells, 9)]").unwrap();
    quest.wound(SECOND, 1, Some(FIRST));
    quest.conclude();
    assert!(quest.reactions.is_empty() && quest.kills() > 2);
}

#[test]
fn bad_abilities_are_refused_with_their_owner_and_the_cause() {
    let cases = [
        ("Every(rounds: 0, effect: Cast(One(1), [Burn(1)]))", "has `rounds: 0`, outside 1 to 40"),
        ("Once(warning: 4, effect: Cast(One(1), [Burn(1)]))", "has `warning: 4`"),
        ("Once(effect: Cast(Cone(13), [Burn(1)]))", "has `range: 13`"),
        ("Once(effect: Cast(One(1), []))", "has `effects: 0`"),
        (
            "Once(effect: Cast(One(1), [Burn(1), Heal(1)]))",
            "has an ability that both harms and helps",
        ),
        ("OnDeath(Summon(\"yeti\", 1))", "summons \"yeti\", and no monster has that name"),
        ("Shoots(dice: 13, range: 4)", "has `dice: 13`"),
    ];
    for (ability, cause) in cases {
        let map = TestMap::new(HALL).put("elf", 0, 0).put("orc", 5, 0);
        let refusal = map.giving("orc", &format!("[{ability}]")).refusal();
        assert!(refusal.contains(&format!("the creature \"orc\" {cause}")), "{refusal}");
    }
    let mut config = QuestConfig::built_in();
    config.skills[0].ability = Ability::BreaksDoors(1);
    assert!(config.validate().unwrap_err().to_string().contains("as only a monster can"));
}

#[test]
fn an_ability_is_described_from_its_numbers() {
    let config = QuestConfig::built_in();
    let of = |name| config.monster(name).unwrap().abilities[0].describe();
    assert_eq!(of("slime"), "Splits into 2 slimelings on falling.");
    assert_eq!(
        of("orc-chief"),
        "Every 2 rounds, announced a round ahead: each neighbouring foe loses 2 body and is pushed back 1 cell."
    );
}

#[test]
fn a_published_quest_has_the_looks_of_what_is_summoned() {
    let map = TestMap::new(HALL).put("orc", 5, 0).giving("orc", r#"[OnDeath(Summon("slime", 1))]"#);
    let looks = looks::of(&map.0);
    assert!(["slime", "slimeling"].iter().all(|it| looks.contains(&it.to_string())), "{looks:?}");
}
