//! Phases, and attacks that are announced.

use super::*;
use crate::game::Player;
use crate::game::quest::data::{Campaign, Creature, Effect, QuestConfig};

/// A dwarf beside an orc chief, who has announced his swing at every neighbour.
fn under_a_swing() -> Quest {
    let mut quest = TestMap::new(HALL).put("dwarf", 1, 1).put("orc-chief", 2, 1).start();
    quest.pass_round();
    quest.at_mut(FIRST).body = 7;
    assert!(quest.is_threatened(quest.at(FIRST).cell));
    quest
}

#[test]
fn every_shipped_boss_gets_a_turn_whatever_is_done_to_it() {
    let mut bosses = QuestConfig::built_in().monsters;
    bosses.retain(Creature::is_boss);
    for dungeon in Campaign::shipped().dungeons().unwrap() {
        let kill = dungeon.quest().objectives.iter().find(|it| it.goal == Goal::Kill).unwrap();
        bosses.push(dungeon.quest_config().monster(&kill.target).unwrap().clone());
    }
    assert_eq!(bosses.len(), 9);
    for boss in bosses {
        let mut map = TestMap::new(HALL).put("barbarian", 0, 0).put("orc", 1, 0);
        let (name, look) = ("orc".to_owned(), "orc".to_owned());
        map.0.quest_mut().monsters.push(Creature { name, look, ..boss.clone() });
        let mut quest = map.start();
        for phase in 1..=boss.phases.len().max(1) {
            use data::Effect::*;
            for effect in [Burn(40), Sleep(9), Daze(9), Silence(9), Strike(12), Burn(40)].repeat(4)
            {
                quest.apply_effect(FIRST, effect, SECOND);
            }
            assert!(
                quest.at(SECOND).is_standing() && quest.at(SECOND).phase == phase,
                "{}",
                boss.name
            );
            quest.at_mut(FIRST).conditions.shield = 99;
            let acts = |it: &Event| matches!(it, Event::Struck { who: SECOND, .. });
            assert!(quest.pass_round().iter().any(acts), "{}", boss.name);
        }
        quest.apply_effect(FIRST, Effect::Burn(40), SECOND);
        assert_eq!(quest.at(SECOND).status, Status::Fallen, "{}", boss.name);
    }
}

#[test]
fn a_phase_brings_its_abilities() {
    let mut quest = TestMap::new(HALL).put("dwarf", 0, 0).put("goblin-king", 5, 2).start();
    quest.pass_round();
    assert_eq!(quest.foes().count(), 1);
    quest.wound(SECOND, 5, Some(FIRST));
    assert!(quest.events.contains(&Event::PhaseBegan { who: SECOND, name: "Guards!".into() }));
    quest.pass_round();
    assert_eq!((quest.at(SECOND).body, quest.foes().count()), (3, 3));
}

#[test]
fn an_announced_attack_hits_whoever_stays_and_spares_whoever_steps_out() {
    let mut quest = under_a_swing();
    let mut stays = quest.clone();
    stays.must(Command::EndRound);
    let to = quest.reachable(FIRST).into_iter().find(|&it| !quest.is_threatened(it)).unwrap();
    quest.must(Command::Move { who: FIRST, to });
    quest.must(Command::EndRound);
    assert!(stays.at(FIRST).body <= 5 && quest.at(FIRST).body == 7);
    assert_eq!(quest.threats().count() + stays.threats().count(), 0);
}

#[test]
fn three_wounds_a_push_a_daze_or_silence_break_what_is_announced() {
    use data::Effect::*;
    let is_broken_by = |effects: &[Effect]| {
        let mut quest = under_a_swing();
        effects.iter().for_each(|&it| quest.apply_effect(FIRST, it, SECOND));
        quest.threats().count() == 0
    };
    assert!(!is_broken_by(&[Burn(2)]) && is_broken_by(&[Burn(2), Burn(1)]));
    assert!([Push(1), Daze(1), Sleep(1), Silence(1)].iter().all(|&it| is_broken_by(&[it])));
}

#[test]
fn a_monster_that_its_own_boss_kills_still_yields_its_key_to_the_party() {
    let map = TestMap::new(HALL).put("dwarf", 1, 1).put("orc-chief", 2, 1);
    let mut quest = map.put_with("goblin", 5, 2, |all| all.item = Some("helmet".into())).start();
    quest.at_mut(THIRD).conditions.daze = 9;
    quest.pass_round();
    let cells = quest.threats().next().unwrap().cells.to_vec();
    quest.at_mut(THIRD).cell = cells.into_iter().find(|&it| quest.is_vacant(it)).unwrap();
    quest.must(Command::EndRound);
    assert_eq!((quest.at(THIRD).status, quest.at(FIRST).sheet.items.len()), (Status::Fallen, 1));
}

#[test]
fn lines_and_cones_point_at_their_target_and_stop_at_walls() {
    let quest = TestMap::new(HALL).put("dwarf", 0, 1).put("orc", 5, 2).start();
    let cells = |quest: &Quest, shape: &str, at| {
        let aim = shapes::AimedShape {
            shape: ron::from_str(shape).unwrap(),
            from: quest.at(FIRST).cell,
            at,
        };
        Vec::from_iter(quest.covered(aim).into_iter().map(|it| (it.x, it.y)))
    };
    assert_eq!(cells(&quest, "Line(3)", at(2, 1)), [(1, 1), (2, 1), (3, 1)]);
    assert_eq!(cells(&quest, "Cone(1)", at(1, 1)), [(1, 0), (1, 1), (1, 2)]);
    let quest = TestMap::new(ROOMS).put("dwarf", 1, 1).put("troll", 4, 1).start();
    assert!(quest.has_seen(at(2, 1)) && cells(&quest, "Around(3)", at(1, 1)).len() == 4);
}

#[test]
fn the_bot_strikes_and_then_steps_out() {
    let (mut quest, mut bot) = (under_a_swing(), Bot::default());
    quest.at_mut(SECOND).conditions.shield = 1;
    let mut events = Vec::new();
    while quest.turn() == Turn::Heroes {
        quest.tick();
        let command = bot.command(&quest).unwrap();
        events.extend(quest.must(command));
    }
    assert!(victims(&events) == [SECOND] && quest.at(FIRST).body == 7);
    assert!(events.iter().any(|it| matches!(it, Event::AbilityUsed { who: SECOND, .. })));
}

#[test]
fn a_fifth_player_announces_by_command() {
    let mut quest = TestMap::new(HALL).put("dwarf", 1, 1).put("orc-chief", 2, 1).start();
    quest.must(Command::Keeper(true));
    quest.must(Command::EndRound);
    let swing = Command::UseAbility { who: SECOND, ability: 0, target: SECOND };
    quest.must(swing);
    assert!(quest.is_threatened(at(1, 1)) && quest.refusal(swing) == Refusal::Cooldown(2));
    assert_eq!(victims(&quest.must(Command::Attack { who: SECOND, target: FIRST })), [FIRST]);
}
