//! Rules, levers, spawners and teleporters in quests.

use super::*;
use crate::game::testing::{add_dialogue, add_rules, place_named};
use crate::grid::Value;
use crate::sketch::link;
use crate::world;

/// Two rooms with a wall between columns 2 and 3, but for row 0.
const GAP: &[&str] =
    &["+-+-+-+-+-+-+", "|. . . . . .|", "+     +     +", "|. . .|. . .|", "+-+-+-+-+-+-+"];

impl TestMap {
    /// [`GAP`], closed by a "gate" of some kind, with two heroes before it and a relic behind.
    fn gated(gate: &str) -> Self {
        let mut map = Self::new(GAP).put("barbarian", 1, 0).put("elf", 0, 0);
        place_named(&mut map.0, (at(3, 0), Zone::West), (gate, "gate"), |_| ());
        map.goal(Goal::Fetch, "relic", 5, 1)
    }

    /// Places an element whose id is its kind's name.
    pub(super) fn named(self, name: &str, x: i32, y: i32) -> Self {
        self.put_with(name, x, y, |all| all.id = Some(name.to_owned()))
    }

    pub(super) fn hidden(self, name: &str, x: i32, y: i32) -> Self {
        self.put_with(name, x, y, |all| (all.id, all.starts_hidden) = (Some(name.to_owned()), true))
    }

    fn rules(mut self, rules: &str) -> Self {
        add_rules(&mut self.0, rules);
        self
    }

    fn is_won_by_the_bot(&self) -> bool {
        play_out(&mut self.start(), &mut Bot::default()) == Outcome::Won
    }
}

const LEVER: &str = r#"(when: Used("lever"), then: [Toggle("gate")])"#;
const OPEN: Command = Command::Open { who: FIRST, cell: at(2, 0), side: Direction::East };
const USE: Command = Command::Use { who: FIRST, cell: at(0, 1) };

fn march(x: i32, y: i32) -> Command {
    Command::March { who: FIRST, to: at(x, y) }
}

#[test]
fn ruled_gate_opens_by_its_lever_and_never_by_hand() {
    let map = TestMap::gated("door").named("lever", 0, 1).rules(LEVER);
    let mut quest = map.start();
    assert_eq!(quest.refusal(OPEN), Refusal::Barred);
    assert_eq!(quest.click(FIRST, at(0, 1), None), USE);
    quest.must(USE);
    assert!(quest.has_seen(at(5, 1)));
    quest.must(march(4, 0));
    assert!(map.is_won_by_the_bot());
}

#[test]
fn proof_takes_what_rules_open_and_no_lever_behind_its_own_gate() {
    assert!(
        TestMap::gated("door").named("lever", 4, 1).rules(LEVER).refusal().contains("can't get to")
    );
    for (gate, action) in [("secret-door", "Open"), ("brick-wall", "Hide")] {
        let rule = format!(r#"(when: Entered("pressure-plate"), then: [{action}("gate")])"#);
        assert!(
            TestMap::gated(gate).named("pressure-plate", 0, 1).rules(&rule).is_won_by_the_bot(),
            "{gate}"
        );
    }
}

#[test]
fn timers_count_a_round_as_a_second_and_the_bot_waits_for_them() {
    let map = TestMap::gated("door")
        .rules(r#"(when: Started, then: [StartTimer("t", 60000)]), (when: Timer("t"), then: [Open("gate")])"#);
    let mut quest = map.start();
    while !quest.has_seen(at(5, 1)) {
        quest.must(Command::EndRound);
    }
    assert_eq!(quest.round(), 61);
    assert!(map.is_won_by_the_bot());
}

#[test]
fn teleporter_takes_the_party_and_is_no_way_out() {
    let mut map = TestMap::gated("brick-wall");
    link(map.0.grid_mut(), at(0, 1), at(3, 1));
    let mut quest = map.start();
    quest.must(USE);
    assert_eq!(quest.at(FIRST).cell, at(3, 1));
    assert!(quest.at(SECOND).cell.x >= 3);
    assert!(map.is_won_by_the_bot());
    map.0.quest_mut().exit = Exit::AnyStairs;
    assert!(map.refusal().contains("has none"));
}

#[test]
fn gate_that_shuts_behind_the_leader_does_not_split_a_march() {
    let map = TestMap::gated("door").named("pressure-plate", 4, 0).rules(
        r#"(when: Started, then: [Open("gate")]), (when: Entered("pressure-plate"), then: [Close("gate"), Hurt(1)])"#,
    );
    let mut quest = map.start();
    quest.must(march(5, 0));
    assert!(quest.heroes().all(|it| it.cell.x >= 3));
    assert_eq!([FIRST, SECOND].map(|id| quest.at(id).wounds()), [1, 0]);
}

#[test]
fn conversation_holds_the_quest_until_it_is_answered() {
    let mut map = TestMap::gated("door")
        .named("innkeeper", 0, 1)
        .rules(r#"(when: Used("innkeeper"), then: [Talk("talk")])"#);
    add_dialogue(&mut map.0, r#"Open("gate"), Give("ring")"#);
    let mut quest = map.start();
    quest.must(USE);
    assert_eq!(quest.speech().unwrap().text, "Shall I?");
    assert_eq!(quest.refusal(Command::EndRound), Refusal::Talking);
    assert_eq!(quest.refusal(Command::Answer(Some(2))), Refusal::NoSuchAnswer);
    quest.must(Command::Answer(Some(1)));
    assert!(quest.speech().is_none() && quest.keys().eq(["ring"]) && quest.has_seen(at(5, 1)));
    assert!(map.is_won_by_the_bot());
}

#[test]
fn taking_a_treasure_shows_a_monster_whose_death_wins() {
    let map = TestMap::new(HALL).put("barbarian", 0, 0).named("treasure", 0, 1).hidden("goblin", 0, 0).rules(
        r#"(when: Taken("treasure"), then: [Show("goblin")]), (when: Died("goblin"), then: [Win])"#,
    );
    let mut quest = map.start();
    assert_eq!(quest.foes().count(), 0);
    quest.must(USE);
    assert_eq!(quest.foes().count(), 1);
    assert!(map.is_won_by_the_bot());
}

#[test]
fn opening_a_chest_makes_a_spawner_send_its_monster() {
    let spawner = |all: &mut Properties| {
        all.id = Some("spawner".into());
        all.custom.insert("mob".into(), Value::Text("orc".into()));
    };
    let map = TestMap::gated("door").named("chest", 0, 1).put_with("spawner", 2, 1, spawner);
    let mut quest =
        map.rules(r#"(when: Opened("chest"), then: [Spawn("spawner"), Spawn("spawner")])"#).start();
    quest.must(USE);
    let cells =
        Vec::from_iter(quest.foes().filter(|it| it.sheet.creature.name == "orc").map(|it| it.cell));
    assert!(cells.len() == 2 && cells[0] == at(2, 1) && cells[1] != cells[0]);
}

#[test]
fn rule_raises_a_fallen_hero_and_a_loop_of_that_is_stopped() {
    let map = TestMap::gated("door")
        .named("lever", 0, 1)
        .rules(r#"(when: Used("lever"), then: [Hurt(99)])"#);
    let mut quest = map.clone().rules(r#"(when: HeroDied, then: [Heal(2)])"#).start();
    quest.must(USE);
    assert_eq!((quest.at(FIRST).status, quest.at(FIRST).body), (Status::Standing, 2));
    let mut quest = map.rules(r#"(when: HeroDied, then: [Heal(2), Hurt(2)])"#).start();
    assert!(quest.must(USE).contains(&Event::Rule(world::Event::RulesStopped)));
}

#[test]
fn going_to_another_level_leaves_once_the_work_is_done() {
    let map =
        TestMap::new(HALL).put("barbarian", 0, 0).goal(Goal::Fetch, "relic", 3, 0).stairs(5, 2);
    let rule = r#"(when: Used("lever"), then: [GoToLevel((file: Some("next.ron")))])"#;
    let mut quest = map.named("lever", 0, 1).rules(rule).start();
    quest.must(USE);
    assert_eq!(quest.outcome(), None);
    quest.must(march(3, 0));
    quest.must(USE);
    assert!(quest.is_won());
}

#[test]
fn trap_with_a_damage_of_its_own_does_just_that() {
    let damage = |all: &mut Properties| _ = all.custom.insert("damage".into(), Value::Int(3));
    let map = TestMap::corridor(4).put("barbarian", 0, 0).put_with("spear-trap", 1, 0, damage);
    let mut quest = map.goal(Goal::Fetch, "relic", 3, 0).start();
    quest.must(march(2, 0));
    assert_eq!(quest.at(FIRST).wounds(), 3);
}
