//! Taking a move back, and heroes' skills.

use egui::Modifiers;

use super::*;
use crate::app::test_touch::TOUCH_SCREENS;

/// [`rooms`] with two monsters that outlast a skill. The barbarian hits his neighbours with one,
/// and the wizard burns a foe with another.
fn arena() -> Dungeon {
    let mut dungeon = rooms(&[("orc", 3, 1), ("orc", 4, 1)]);
    let orc = r#"(name: "orc", look: "orc", pace: 1, attack: 1, defend: 0, body: 9)"#;
    let skills = r#"[
        (name: "cleave", hero: "barbarian", level: 1, ability: Every(rounds: 2, effect: Cast(Around(1), [Burn(1)]))),
        (name: "spark", hero: "wizard", level: 1, ability: Every(rounds: 2, effect: Cast(One(6), [Burn(2)]))),
    ]"#;
    let settings = dungeon.quest_mut();
    settings.monsters.push(ron::from_str(orc).unwrap());
    (settings.skills, settings.level) = (ron::from_str(skills).unwrap(), Some(1));
    dungeon
}

impl Player {
    fn orc_bodies(&self) -> Vec<u32> {
        [3, 4].map(|x| self.quest().actor_at(Cell::new(x, 1)).unwrap().body).into()
    }
}

#[test]
fn a_move_is_taken_back_by_the_button_or_either_key_and_only_while_nothing_came_of_it() {
    let mut player = Player::on(&arena());
    assert!(!player.shows("Take back"));
    assert!(!player.open_the_door().press(Key::Num2).shows("Take back"));
    let actors = Vec::from_iter(player.quest().actors().cloned());
    let ways: [fn(&mut Player) -> &mut Player; 3] = [
        |it| it.click("Take back"),
        |it| it.press(Key::Z),
        |it| it.press_with(Modifiers::COMMAND, Key::Z),
    ];
    for take_back in ways {
        let (id, cell) = (player.figure("dwarf").id, player.figure("dwarf").cell);
        assert_eq!(player.click_cell(2, 2).figure("dwarf").cell, Cell::new(2, 2));
        assert!(take_back(&mut player).quest().actors().eq(&actors));
        assert_eq!(player.screen().animator.actor_view(id).unwrap().cell, cell);
        assert!(!player.shows("Take back") && player.screen().acting().unwrap().id == id);
    }
}

#[test]
fn a_skill_shows_its_cells_is_used_by_its_key_and_comes_back() {
    let mut player = Player::on(&arena());
    assert!(player.open_the_door().press(Key::Q).shows("Use Cleave, on 1 foe"));
    assert_eq!(player.orc_bodies(), [9, 9]);
    assert_eq!(player.press(Key::Q).orc_bodies(), [8, 9]);
    assert!(player.press(Key::Enter).shows("Cleave, in 1 round"));
    assert!(player.press(Key::Q).shows("ready again in 1 round"));
    assert!(player.press(Key::I).shows("Every 2 rounds: each neighbouring foe loses 1 body"));
    assert!(player.press(Key::I).press(Key::Enter).shows("Cleave, ready"));
}

#[test]
fn a_skill_or_a_spell_is_aimed_by_the_mouse_or_by_keys_alone() {
    let mut player = Player::on(&arena());
    player.open_the_door().press(Key::Num4).click("Spark, ready");
    assert_eq!(player.tap(Point::above(Cell::new(3, 1), 14.0)).settle().orc_bodies(), [7, 9]);

    let mut player = Player::on(&arena());
    let round = player.open_the_door().quest().round();
    player.press_all(&[Key::Num4, Key::C, Key::Num1, Key::ArrowRight, Key::Enter]);
    assert_eq!((player.orc_bodies(), player.quest().round()), (vec![9, 7], round));
}

#[test]
fn skills_are_used_and_moves_taken_back_by_taps_on_every_screen() {
    for size in TOUCH_SCREENS {
        let mut player = Player::on(&arena());
        player
            .on_touch_screen(size)
            .touch_the_door_open()
            .touch("Skills")
            .assert_fits()
            .touch("Cleave");
        assert!(player.assert_fits().shows("Use Cleave, on 1 foe"));
        assert_eq!(player.touch("Confirm").orc_bodies(), [8, 9]);
        let cell = player.figure("dwarf").cell;
        player.touch("2. Dwarf").touch_point(Point::above(Cell::new(2, 2), 0.0)).touch("Confirm");
        assert_ne!(player.figure("dwarf").cell, cell);
        assert_eq!(player.assert_fits().touch("Take back").figure("dwarf").cell, cell);
    }
}

#[test]
fn each_hero_chooses_a_skill_at_camp_and_may_choose_again() {
    let (mut player, _) = campaign::begin();
    player
        .choose("Begin with these")
        .choose("Set out")
        .choose("Begin")
        .win()
        .choose("Back to camp");
    assert!(player.press(Key::Enter).shows("Barbarian reaches level 2"));
    let second = |player: &Player| {
        let PlayScreen::Camp(camp) = player.state() else { panic!("this is no camp") };
        let hero = &camp.progress.party().heroes[0];
        let offers = hero
            .skills_at(&camp.progress.shop(), 2)
            .into_iter()
            .map(|it| it.1.title())
            .collect::<Vec<_>>();
        (offers, hero.skills.get(1).map(|it| it.title()))
    };
    let (offers, _) = second(&player);
    assert!(player.choose(&format!("Learn {}", offers[1])).shows("Dwarf reaches level 2"));
    assert_eq!(second(player.press_all(&[Key::Num1; 3])).1.as_ref(), Some(&offers[1]));
    player.choose("Skills").choose(&format!("Learn {}", offers[0])).press(Key::Escape);
    player.choose("Set out").choose("Begin");
    assert_eq!(player.figure("barbarian").sheet.skills[1].title(), offers[0]);
    assert!(player.quest().heroes().all(|it| it.sheet.skills.len() == 2));
}
