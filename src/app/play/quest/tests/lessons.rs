//! The order in which the first quest teaches.

use super::*;
use crate::app::play::quest::hints::Hint;
use crate::app::test_window::shipped;
use crate::game::quest::{Bot, Command, Event};

/// The lesson that `command`, which leads to `events`, needs the player to have seen.
fn needs(command: Command, events: &[Event]) -> Vec<&'static str> {
    let of_events = events.iter().filter_map(|event| match event {
        Event::MarchBegan => Some("Click the floor"),
        Event::Struck { .. } => Some("Each skull wounds"),
        Event::TurnPassed(_) => Some("the monsters go for"),
        Event::TrapSprung { .. } | Event::TrapFound(_) => Some("Search for traps"),
        _ => None,
    });
    let of_command = match command {
        Command::Attack { .. } => Some("to see the odds"),
        Command::Disarm { .. } => Some("to disarm it"),
        _ => None,
    };
    of_events.chain(of_command).collect()
}

#[test]
fn the_first_quest_shows_each_lesson_before_it_is_needed() {
    let mut player = Player::on(&shipped("mill-cellars.ron"));
    let (mut bot, mut read, mut needed) = (Bot::default(), String::new(), Vec::new());
    while !["Each skull wounds", "Search for traps"].iter().all(|it| needed.contains(it)) {
        let labels = player.query_all_by_role(egui::accesskit::Role::Label);
        read.extend(labels.filter_map(|it| it.value()));
        let command = crate::game::Player::command(&mut bot, player.quest()).unwrap();
        for lesson in needs(command, &player.quest().clone().apply(command).unwrap()) {
            assert!(read.contains(lesson), "{command:?} comes before \"{lesson}\"");
            needed.push(lesson);
        }
        player.screen_mut().command(command);
        player.screen_mut().is_hurried = true;
        player.settle().step();
    }
}

#[test]
fn the_rules_of_combat_show_from_the_opening_of_the_door_to_the_first_blow() {
    let mut player = Player::on(&rooms(&[("gargoyle", 4, 1)]));
    assert!(!player.press(Key::H).shows("Each skull wounds"));
    assert!(player.open_the_door().shows("Each skull wounds"));
    assert!(player.click_cell(3, 1).shows("Each skull wounds"));
    player.tap(player.chest_of("gargoyle")).settle();
    assert!(!player.shows("Each skull wounds") && player.shows("choose who acts next"));
}

#[test]
fn a_hint_that_is_passed_over_gives_way_to_the_next() {
    let mut player = Player::on(&rooms(&[("goblin", 4, 1)]));
    player.press(Key::H).click_cell(2, 2).open_the_door().press(Key::Num4).press(Key::C);
    let goblin = player.chest_of("goblin");
    player.choose("Cinder").tap(goblin).settle();
    let mut shown = Vec::new();
    for _ in 0..8 {
        shown.extend(player.screen().due_hint());
        player.press(Key::Enter);
    }
    assert!(
        [Hint::Traps, Hint::Treasure, Hint::CharacterSheet].iter().all(|it| shown.contains(it))
    );
}
