use std::fs;

use super::*;

#[test]
fn a_game_saved_in_mid_wave_resumes_paused_in_the_same_state() {
    let mut player = Player::on(&small_meadow());
    player.defend();
    player.wait_until(|player| player.game().mobs().any(|mob| mob.health < mob.full_health));
    player.press(Key::P);
    let saved = player.game().state_hash();
    player.save().press_all(&[Key::P, Key::Escape, Key::L]);
    assert_ne!(player.game().state_hash(), saved);
    player.choose("  long-meadow-wave-1.save");
    assert_eq!(player.game().state_hash(), saved);
    player.choose("Paused").wait_for("Victory");
}

#[test]
fn a_damaged_save_is_explained_and_is_never_written_over_or_dropped() {
    let mut player = Player::on(&small_meadow());
    player.defend().save();
    let text = fs::read_to_string(player.folder().join("long-meadow-wave-1.save")).unwrap();
    let damaged = text.replace("Long Meadow", "Long Meadoz");
    let names = ["long-meadow-wave-1.auto.save", "long-meadow-wave-1.save"];
    names.iter().for_each(|name| fs::write(player.folder().join(name), &damaged).unwrap());
    player.press_all(&[Key::Escape, Key::L]).choose("  long-meadow-wave-1.save");
    assert!(player.shows("is damaged"));
    assert_eq!(player.towers().len(), 2);

    player.save();
    for _ in 0..12 {
        let screen = player.state_mut();
        let rule = crate::game::defense::data::Targeting::Last;
        screen.command(crate::game::defense::Command::Target(Cell::new(2, 0), rule));
        assert!(screen.session.save_on_exit().unwrap().is_some());
    }
    for name in names {
        assert_eq!(fs::read_to_string(player.folder().join(name)).unwrap(), damaged);
    }
    assert_eq!(player.files().len(), 2 + 1 + 10, "{:?}", player.files());
}

#[test]
fn a_game_that_is_left_is_kept_unless_nothing_has_happened_in_it() {
    let mut player = Player::on(&small_meadow());
    player.press_all(&[Key::Escape, Key::R]);
    assert!(player.files().is_empty());
    player.defend().press_all(&[Key::Escape, Key::R]);
    assert!(player.towers().is_empty());
    assert_eq!(player.files(), ["long-meadow-wave-1.auto.save"]);
}

#[test]
fn the_autosave_goes_when_the_game_is_saved_or_over() {
    let mut player = Player::on(&small_meadow());
    player.defend();
    player.state_mut().session.autosave();
    player.save();
    assert_eq!(player.files(), ["long-meadow-wave-1.save"]);
    player.wait_until(|player| player.game().kills() > 0);
    player.state_mut().session.autosave();
    player.wait_for("Victory");
    assert_eq!(player.files(), ["long-meadow-wave-1.save"]);
}

#[test]
fn a_save_that_cannot_be_written_says_so_and_the_game_stays() {
    let mut player = Player::on(&small_meadow());
    fs::write(player.home().join("data"), "a file where the folder should be").unwrap();
    player.defend().save();
    assert!(player.shows("It was not saved"));
    player.press_all(&[Key::Escape, Key::R]);
    assert!(player.shows("The game in hand was not saved") && player.towers().len() == 2);
}

#[test]
fn a_replay_takes_no_commands_winds_both_ways_and_ends_as_the_game_did() {
    let mut player = Player::on(&small_meadow());
    player.defend().wait_for("Victory");
    let (end, length) = (player.game().state_hash(), player.game().ticks());
    player.choose("Save the replay").press(Key::L).choose("  long-meadow-won.replay");
    player.press_all(&[Key::P, Key::Num1]).click_cell(5, 0);
    assert!(player.shows("Replay") && player.towers().is_empty());

    player.press(Key::PageDown).wait_until(|player| player.game().state_hash() == end);
    player.wait_for("Victory").press_all(&[Key::Escape, Key::PageUp]);
    assert_eq!(player.game().ticks(), 0);
    let pos = player.get_by_role(egui::accesskit::Role::Slider).rect().center();
    player.hover_at(pos);
    player.step();
    player.input_mut().events.extend([button(pos, true), button(pos, false)]);
    player.wait_until(|player| player.game().ticks().abs_diff(length / 2) <= 2).press(Key::P);
    player.wait_for("Victory");
    assert!(player.game().state_hash() == end && !player.shows("differs"));
}
