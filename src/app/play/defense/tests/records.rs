use std::fs;

use super::*;

#[test]
fn a_game_saved_in_mid_wave_resumes_paused_in_the_same_state() {
    let mut player = Player::on(&small_meadow());
    player.defend();
    player.wait_until(|player| player.game().mobs().any(|mob| mob.health < mob.full_health));
    player.press(&[Key::P]);
    let saved = player.game().state_hash();
    player.save();
    player.press(&[Key::P, Key::Escape, Key::L]);
    assert_ne!(player.game().state_hash(), saved);
    player.choose("  long-meadow-wave-1.save");
    assert_eq!(player.game().state_hash(), saved);
    player.choose("Paused");
    player.wait_for("Victory");
}

#[test]
fn a_damaged_save_is_explained_and_is_never_written_over_or_dropped() {
    let mut player = Player::on(&small_meadow());
    player.defend();
    player.save();
    let text = fs::read_to_string(player.folder().join("long-meadow-wave-1.save")).unwrap();
    let damaged = text.replace("Long Meadow", "Long Meadoz");
    let names = ["long-meadow-wave-1.auto.save", "long-meadow-wave-1.save"];
    names.iter().for_each(|name| fs::write(player.folder().join(name), &damaged).unwrap());
    player.press(&[Key::Escape, Key::L]);
    player.choose("  long-meadow-wave-1.save");
    assert!(player.sees("is damaged"));
    assert_eq!(player.towers().len(), 2);

    player.save();
    for _ in 0..12 {
        let PlayScreen::Defense(screen) = player.harness.state_mut() else { unreachable!() };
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
    player.press(&[Key::Escape, Key::R]);
    assert!(player.files().is_empty());
    player.defend();
    player.press(&[Key::Escape, Key::R]);
    assert!(player.towers().is_empty());
    assert_eq!(player.files(), ["long-meadow-wave-1.auto.save"]);
}

#[test]
fn the_autosave_goes_when_the_game_is_saved_or_over() {
    let mut player = Player::on(&small_meadow());
    player.defend();
    player.harness.state_mut().autosave();
    player.save();
    assert_eq!(player.files(), ["long-meadow-wave-1.save"]);
    player.wait_until(|player| player.game().kills() > 0);
    player.harness.state_mut().autosave();
    player.wait_for("Victory");
    assert_eq!(player.files(), ["long-meadow-wave-1.save"]);
}

#[test]
fn a_save_that_cannot_be_written_says_so_and_the_game_stays() {
    let mut player = Player::on(&small_meadow());
    fs::write(player.home.path().join("data"), "a file where the folder should be").unwrap();
    player.defend();
    player.save();
    assert!(player.sees("It was not saved"));
    player.press(&[Key::Escape, Key::R]);
    assert!(player.sees("The game in hand was not saved") && player.towers().len() == 2);
}

#[test]
fn a_replay_takes_no_commands_winds_both_ways_and_ends_as_the_game_did() {
    let mut player = Player::on(&small_meadow());
    player.defend();
    player.wait_for("Victory");
    let (end, length) = (player.game().state_hash(), player.game().ticks());
    player.choose("Save the replay");
    player.press(&[Key::L]);
    player.choose("  long-meadow-won.replay");
    player.press(&[Key::P, Key::Num1]);
    player.click(5, 0);
    assert!(player.sees("Replay") && player.towers().is_empty());

    player.press(&[Key::PageDown]);
    player.wait_until(|player| player.game().state_hash() == end);
    player.wait_for("Victory");
    player.press(&[Key::Escape, Key::PageUp]);
    assert_eq!(player.game().ticks(), 0);
    let pos = player.harness.get_by_role(egui::accesskit::Role::Slider).rect().center();
    player.harness.hover_at(pos);
    player.harness.step();
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let tap = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    player.harness.input_mut().events.extend(tap);
    player.wait_until(|player| player.game().ticks().abs_diff(length / 2) <= 2);
    player.press(&[Key::P]);
    player.wait_for("Victory");
    assert!(player.game().state_hash() == end && !player.sees("differs"));
}
