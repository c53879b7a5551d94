//! Levers and dialogue on the defense screen.

use super::*;
use crate::game::testing::{add_dialogue, add_rules, place_named};
use crate::grid::Zone;

#[test]
fn click_on_a_lever_begins_a_conversation_that_holds_the_clock() {
    let mut dungeon = small_meadow();
    place_named(&mut dungeon, (Cell::new(3, 0), Zone::Center), ("lever", "lever"), |_| ());
    add_rules(&mut dungeon, r#"(when: Used("lever"), then: [Talk("talk")])"#);
    add_dialogue(&mut dungeon, r#"Hurt(2), Say("It stings.")"#);
    let mut player = Player::on(&dungeon);
    assert!(player.click_cell(3, 0).shows("Shall I?"));
    let ticks = player.game().ticks();
    assert_eq!(player.settle().game().ticks(), ticks);
    assert!(player.press(Key::Num2).shows("It stings."));
    assert!(player.game().lives() == 8 && player.game().ticks() > ticks);
    // The key that answered picked no tower.
    assert_eq!(player.click_cell(1, 0).towers(), []);
}

#[test]
fn the_end_screen_has_the_words_that_came_with_the_end_and_no_older_ones() {
    let mut dungeon = small_meadow();
    let rules = r#"(when: WaveStarted(1), then: [Say("They come."), StartTimer("end", 1000)]),
        (when: Timer("end"), then: [Say("The dam breaks."), Lose])"#;
    add_rules(&mut dungeon, rules);
    let mut player = Player::on(&dungeon);
    player.press(Key::N).wait_for("They come.").wait_for("Defeat");
    assert!(player.shows("The dam breaks.") && !player.shows("They come."));
}

#[test]
fn a_message_does_not_hide_an_entrance_at_the_bottom_of_the_view() {
    let mut dungeon = meadow(40, 40, WaveGroup::new("goblin", 2));
    dungeon.routes_mut()[0].waypoints = vec![Cell::new(39, 39), Cell::new(0, 0)];
    add_rules(&mut dungeon, r#"(when: WaveStarted(1), then: [Say("They come.")])"#);
    let mut player = Player::on(&dungeon);
    player.press(Key::N).wait_for("They come.");
    assert!(player.place_of(39, 39, 0.0).y < player.button_rect("Close").top() - 14.0);
}
