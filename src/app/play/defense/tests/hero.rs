//! The hero, the soldiers and the spells.

use super::*;
use crate::app::sound::Sound;
use crate::game::defense::{Owner, Refusal};
use crate::game::testing::{add_rules, place_named};
use crate::grid::Zone;

#[test]
fn the_hero_is_sent_from_his_tile_from_his_figure_by_a_right_click_and_by_keys() {
    let mut player = Player::on(&field("goblin", 2));
    player.choose("Warden").point_at(8, 0);
    let ghost = player.state().selection.ghost.as_ref().unwrap();
    assert_eq!(ghost.plan.as_ref().unwrap().walk.last(), Some(&Cell::new(8, 0)));
    assert!(player.shows("Experience") && player.shows("0 of 60"));
    assert_eq!(player.click_cell(8, 0).hero_post(), (8, 0));
    assert_eq!(player.held(), Held::Nothing);

    player.run_steps(30);
    let body = player.place_of(8, 0, 25.0);
    assert_eq!(player.drag(&[body]).held(), Held::Hero);
    assert_eq!(player.click_cell(6, 4).hero_post(), (6, 4));
    assert_eq!(player.right_click(2, 1).hero_post(), (2, 1));
    assert_eq!(player.press_all(&[Key::H, Key::ArrowRight, Key::Enter]).hero_post(), (3, 1));
    // With something in hand, a right-click only lets go of that.
    assert_eq!(player.press(Key::Num1).right_click(5, 3).hero_post(), (3, 1));
    assert_eq!(player.held(), Held::Nothing);
}

#[test]
fn a_click_on_a_lever_sends_the_hero_and_an_errand_that_fails_is_told() {
    for is_hidden_meanwhile in [false, true] {
        let mut dungeon = field("goblin", 1);
        place_named(&mut dungeon, (Cell::new(0, 0), Zone::Center), ("lever", "lever"), |_| ());
        add_rules(&mut dungeon, r#"(when: Used("lever"), then: [Hurt(2)])"#);
        add_rules(&mut dungeon, r#"(when: WaveStarted(0), then: [Hide("lever")])"#);
        let mut player = Player::on(&dungeon);
        assert!(player.point_at(0, 0).shows("Send the hero to pull it"));
        assert_eq!(player.click_cell(0, 0).game().lives(), 10);
        match is_hidden_meanwhile {
            true => player.press(Key::N).wait_for("The hero gave up: there is nothing to use"),
            false => player.wait_for("Lives: 8"),
        };
    }
}

#[test]
fn the_hero_and_his_foe_trade_blows_and_he_lies_with_a_countdown_when_down() {
    let mut player = Player::on(&field("ogre", 1));
    let hero = Combatant::Fighter(player.game().hero().unwrap().fighter.id);
    player.right_click(2, 2).press(Key::N);
    player.wait_until(|it| it.state().effects.swing_of(hero).is_some());
    let ogre = Combatant::Mob(player.game().mobs().next().unwrap().id);
    player.wait_until(|it| it.state().effects.swing_of(ogre).is_some());
    player.wait_until(|it| it.captions().contains(&"Back in 15"));
    assert!(player.state().sounds.contains(&Sound::Clang));
    assert!(player.press(Key::H).point_at(4, 0).shows("The hero is down."));
}

#[test]
fn a_spell_shows_its_area_marks_its_landing_and_then_rests() {
    let mut player = Player::on(&field("goblin", 9));
    assert!(player.choose("Firefall").point_at(1, 2).shows("Spells wait for the first wave."));
    player.press(Key::N);
    let circle = |it: &Player| it.state().labels.circles.first().map(|it| (it.radius, it.progress));
    assert_eq!(circle(&player), Some((1.5, 0.0)));
    player.click_cell(1, 2);
    assert!(player.held() == Held::Nothing && circle(&player).unwrap().1 > 0.0);
    player.wait_until(|it| it.game().kills() == 1);
    assert!(player.state().sounds.contains(&Sound::Blast));
    assert!(player.press(Key::Q).shows("The spell isn't ready yet."));

    player.press_all(&[Key::W, Key::ArrowRight, Key::Enter]);
    let militia = player.game().fighters().filter(|it| it.owner == Owner::Spell(1));
    assert_eq!(Vec::from_iter(militia.map(|it| it.post)), [Cell::new(2, 2); 2]);
}

#[test]
fn a_flag_is_moved_by_its_button_by_a_click_on_it_and_by_keys() {
    let mut player = Player::on(&field("goblin", 2));
    let post = |it: &Player| it.game().towers().next().unwrap().post.unwrap().into();
    player.pick("Barracks").click_cell(3, 1).click_cell(3, 1);
    assert!(player.shows("Soldiers") && !player.shows("Strongest"));
    assert_eq!(player.state().labels.flags.len(), 1);
    player.choose("Move the flag").click_cell(6, 4);
    let plan = &player.state().selection.ghost.as_ref().unwrap().plan;
    assert!(*plan == Err(Refusal::OutOfRange) && player.shows("It is out of range."));
    assert_eq!((5, 2), post(player.click_cell(5, 2)));
    assert_eq!((4, 3), post(player.click_cell(5, 2).click_cell(4, 3)));
    assert_eq!((3, 3), post(player.press_all(&[Key::R, Key::ArrowLeft, Key::Enter])));
    assert_eq!(player.held(), Held::Tower(Cell::new(3, 1)));
}

#[test]
fn each_lesson_comes_when_it_is_of_use_and_goes_when_followed_or_ignored() {
    let mut dungeon = field("goblin", 9);
    dungeon.defense_mut().waves.push(Wave::new(vec![WaveGroup::new("goblin", 9)]));
    let mut player = Player::on(&dungeon);
    assert!(!player.shows("Your hero") && !player.shows("their flag"));
    assert!(player.press(Key::Num6).click_cell(9, 0).press(Key::Escape).shows("their flag"));
    player.run_steps(100);
    assert!(!player.shows("their flag") && player.press(Key::N).shows("Your hero"));
    assert!(!player.right_click(9, 2).shows("Your hero") && !player.shows("Firefall is ready"));
    player.press(Key::N).wait_for("Firefall is ready");
    assert!(!player.press(Key::W).click_cell(9, 2).shows("is ready"));
    assert!(!player.press_all(&[Key::Tab, Key::U]).shows("is a fork"));
    assert!(player.press(Key::U).shows("is a fork") && !player.press(Key::J).shows("is a fork"));
}

#[test]
fn a_game_resumed_before_its_first_wave_asks_for_no_first_tower() {
    let mut player = Player::on(&field("goblin", 2));
    player.press(Key::Num1).click_cell(2, 0).save().press_all(&[Key::Escape, Key::Escape, Key::L]);
    player.choose("  long-meadow-wave-0.save");
    assert!(player.shows("Build more") && !player.shows("Pick a tower"));
}
