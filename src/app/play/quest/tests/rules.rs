//! People and dialogue on the quest's screen.

use super::*;
use crate::game::testing::{add_dialogue, add_rules, place_named};

#[test]
fn click_on_a_person_begins_a_conversation_that_the_keys_answer() {
    let mut dungeon = rooms(&[("goblin", 5, 1)]);
    place_named(&mut dungeon, (Cell::new(1, 0), Zone::Center), ("innkeeper", "host"), |_| ());
    add_rules(&mut dungeon, r#"(when: Used("host"), then: [Talk("talk")])"#);
    add_dialogue(&mut dungeon, r#"Give("ring"), Say("Keep it safe.")"#);
    let mut player = Player::on(&dungeon);
    player.tap(Point::above(Cell::new(1, 0), 20.0)).run_steps(30);
    assert!(player.shows("Shall I?"));
    assert!(player.press(Key::Num2).shows("Keep it safe."));
    assert!(player.quest().keys().eq(["ring"]));
}
