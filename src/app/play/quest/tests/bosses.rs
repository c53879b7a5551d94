//! Monsters' tricks, bosses, and what a defeat says.

use super::*;
use crate::app::test_touch::TOUCH_SCREENS;
use crate::game::quest::Turn;

/// [`rooms`] with a boss that stands still, and throws a pot of fire that takes `wounds`.
fn lair(wounds: u32) -> Dungeon {
    let mut dungeon = rooms(&[("orc", 4, 1)]);
    let boss = format!(
        r#"(name: "orc", look: "orc", pace: 1, attack: 0, defend: 0, body: 4, mind: 1,
        abilities: [Every(name: "firepot", rounds: 2, warning: 1, effect: Cast(Burst(range: 6, radius: 1), [Burn({wounds})]))],
        phases: [(name: "Enraged", below: 50, abilities: [Resist(Shots, 1)])])"#
    );
    dungeon.quest_mut().monsters.push(ron::from_str(&boss).unwrap());
    dungeon
}

#[test]
fn pointing_at_a_boss_lists_its_tricks_and_its_bar_follows_its_phases() {
    let mut player = Player::on(&lair(1));
    assert!(!player.shows("Phase 1 of 2") && player.open_the_door().shows("Phase 1 of 2"));
    player.hover(player.chest_of("orc"));
    assert!(player.shows("Every 2 rounds, announced a round ahead") && player.shows("(at 2 body)"));
    player.press(Key::Num4).press(Key::C).choose("Cinder");
    player.tap(player.chest_of("orc")).settle();
    assert!(player.shows("Orc has 2 of 4 body") && player.shows("Can't be hurt this round"));
    assert!(player.press(Key::Enter).shows("Phase 2 of 2: Enraged"));
}

#[test]
fn what_is_announced_is_marked_and_named_until_it_lands_on_those_cells() {
    let mut player = Player::on(&lair(1));
    assert!(!player.open_the_door().shows("Orc: Firepot"));
    assert!(player.press(Key::Enter).shows("Orc: Firepot"));
    assert!(player.shows("When this round ends, anyone on a red cell loses 1 body."));
    let cells = player.screen().animator.threats[0].cells.clone();
    let hit = Vec::from_iter(player.quest().heroes().map(|it| cells.contains(&it.cell)));
    let first = player.quest().heroes().find(|it| cells.contains(&it.cell)).unwrap().title();
    assert!(player.shows(&format!("In the way: {first}")));
    let reachable = &player.screen().selection.options.as_ref().unwrap().reachable;
    let marked = *reachable.iter().rfind(|it| cells.contains(it)).unwrap();
    player.hover(Point::above(marked, 0.0));
    assert!(player.shows("Firepot will land where this ends"));
    assert!(!player.press(Key::Enter).shows("Orc: Firepot"));
    let hurt = player.quest().heroes().map(|it| it.body < it.sheet.creature.body);
    assert_eq!(Vec::from_iter(hurt), hit);
}

#[test]
fn a_boss_s_bar_and_threat_fit_on_every_touch_screen() {
    for size in TOUCH_SCREENS {
        let mut player = Player::on(&lair(1));
        player.on_touch_screen(size).touch_the_door_open().touch("End round").run_steps(3);
        player.assert_fits();
        assert!(player.shows("Orc: Firepot") && player.shows("Phase 1 of 2"));
        let orc = player.chest_of("orc");
        player.touch_point(orc).run_steps(3);
        assert!(player.assert_fits().shows("announced a round ahead"), "on {size}");
    }
}

#[test]
fn a_fifth_player_uses_a_monster_s_ability() {
    let mut player = Player::on(&lair(1));
    player.open_the_door().press(Key::K).press(Key::Enter);
    assert_eq!(player.quest().turn(), Turn::Keeper);
    let barbarian = player.figure("barbarian").cell;
    player.click("Firepot, ready");
    player.tap(player.chest_of("barbarian")).settle();
    assert!(player.quest().is_threatened(barbarian) && player.shows("Orc: Firepot"));
}

#[test]
fn a_defeat_says_what_did_the_harm_and_what_helps() {
    let mut player = Player::before(&lair(9));
    player.click("Dwarf").click("Elf").click("Wizard").choose("Begin").open_the_door();
    player.press(Key::Enter).press(Key::Enter).run_steps(20);
    assert!(player.shows("Defeat") && player.shows("Barbarian fell to Orc's Firepot."));
    assert!(player.shows("8 to Orc's Firepot. That is announced: leave the red cells"));
}
