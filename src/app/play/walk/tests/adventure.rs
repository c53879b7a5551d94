//! Talking, carrying, being hurt, and the end.

use egui::Key::{ArrowLeft, ArrowRight, Enter, Escape, Num1, Num2, Space};

use super::*;
use crate::app::sound::Sound;
use crate::app::test_window::{key_event, small_adventure};
use crate::dungeon::{Action, Rule, Trigger};
use crate::game::Game as _;
use crate::world::testing::{holding, locked, put};

fn inn() -> Game {
    play(&small_adventure(), None, 0)
}

fn walk_to_the_lever(game: &mut Game) -> &mut Game {
    game.press_all(&[ArrowRight; 3])
}

#[test]
fn a_conversation_goes_on_by_key_or_click_and_only_a_choice_answers_a_question() {
    let go_on: [fn(&mut Game); 4] = [
        |game| _ = game.press(Enter),
        |game| _ = game.press(Space),
        |game| _ = game.click("Go on"),
        |game| click(game, Point::above(at(4), 0.0)),
    ];
    for go_on in go_on {
        let mut game = inn();
        game.press(ArrowLeft);
        assert!(
            ["Marta", "Good evening.", "Portrait of the innkeeper"].iter().all(|it| game.shows(it))
        );
        go_on(&mut game);
        game.press_all(&[Enter, Space, Num2, ArrowRight]);
        assert!(game.shows("Have you seen my ring?") && !game.shows("Here it is."));
        assert_eq!(hero(&game), at(1));
        assert!(!game.press(Num1).shows("Marta"));
    }
}

#[test]
fn the_ring_is_listed_and_handed_over_and_the_end_screen_has_the_last_words() {
    let mut game = inn();
    assert!(game.shows("Find the ring") && !game.shows("CARRIED"));
    game.press(ArrowRight);
    assert!(game.query_by_label("Ring").is_some() && game.shows("Done: Find the ring"));
    assert!(game.state().sounds.contains(&Sound::Chime));
    game.press_all(&[ArrowLeft, ArrowLeft, Enter]).choose("Here it is.").run_steps(8);
    assert!(["Victory", "Bless you!", "2 of 2"].iter().all(|it| game.shows(it)));
    assert!(!game.shows("CARRIED") && !game.shows("checkpoint"));
    game.choose("Watch the replay").run_steps(60);
    assert!(game.shows("Victory") && !game.shows("differs"));
}

#[test]
fn a_long_choice_wraps_within_the_box() {
    let width_with = |text: String| {
        let mut dungeon = small_adventure();
        dungeon.dialogues_mut()[0].lines[1].choices[1].text = text;
        play(&dungeon, None, 0)
            .press_all(&[ArrowLeft, Enter])
            .get_by_label_contains("Never")
            .rect()
            .width()
    };
    assert!(width_with("Never. ".repeat(60)) < width_with("Never.".into()) + 12.0);
}

#[test]
fn hearts_show_only_where_something_can_hurt() {
    assert!(!play(&corridor(), None, 0).shows("hearts"));
    let mut game = inn();
    assert!(game.shows("5 of 5 hearts"));
    game.press_all(&[ArrowRight; 2]);
    assert!(game.shows("4 of 5 hearts") && game.shows("Spikes!"));
    assert!(game.state().sounds.contains(&Sound::Blow));
}

#[test]
fn texts_that_come_together_stay_until_there_has_been_time_to_read_them() {
    let mut game = inn();
    walk_to_the_lever(&mut game).press(ArrowRight).run_steps(60);
    let shown = |game: &Game| ["Chains rattle.", "Water runs."].map(|it| game.shows(it));
    assert_eq!(shown(&game), [true; 2]);
    assert_eq!(shown(game.press(Escape)), [false; 2]);

    let mut game = inn();
    walk_to_the_lever(&mut game).press(ArrowRight).key_press(ArrowLeft);
    game.step();
    assert_eq!(shown(&game), [true; 2]);
    game.run_steps(30);
    assert_eq!(shown(&game), [false; 2]);
}

#[test]
fn a_held_key_pulls_a_lever_once() {
    let mut game = inn();
    game.send([key_event(ArrowRight, true)]).run_steps(20);
    assert!(game.shows("Chains rattle.") && game.state().session.game().outcome().is_none());
    assert!(game.state().sounds.contains(&Sound::Lever));
}

#[test]
fn the_pointer_says_what_a_click_would_use() {
    let mut game = inn();
    for (x, hint) in [(0, "Talk to the innkeeper"), (5, "Pull the lever")] {
        let pos = game.state().viewport.to_screen(Point::above(at(x), 6.0));
        game.hover_at(pos);
        assert!(game.settle().shows(hint), "{hint}");
    }
}

#[test]
fn a_defeat_goes_back_to_the_last_goal_and_is_saved_as_that() {
    let home = tempfile::tempdir().unwrap();
    let store = store_in(home.path());
    let mut game =
        show(PlayScreen::new(&small_adventure(), Mode::Walk, None, 0, store.clone()).unwrap());
    walk_to_the_lever(&mut game).press_all(&[ArrowRight; 2]).run_steps(8);
    assert!(game.shows("Defeat") && game.shows("The roof falls in."));
    let save = game.state_mut().session.save_on_exit().unwrap().unwrap();
    game.choose("Back to the last checkpoint");
    for game in [game, show(PlayScreen::open(&save, store).unwrap())] {
        assert_eq!((hero(&game), game.state().session.game().keys()), (at(2), vec!["ring"]));
        assert!(game.shows("5 of 5 hearts") && !game.shows("Defeat"));
    }
}

#[test]
fn a_game_that_is_left_in_a_conversation_goes_on_there() {
    let home = tempfile::tempdir().unwrap();
    let store = store_in(home.path());
    let mut game =
        show(PlayScreen::new(&small_adventure(), Mode::Walk, None, 0, store.clone()).unwrap());
    game.press_all(&[ArrowLeft, Enter, Escape]);
    assert!(game.shows("Resume"));
    let save = game.state_mut().session.save_on_exit().unwrap().unwrap();
    let mut game = show(PlayScreen::open(&save, store).unwrap());
    assert!(game.shows("Have you seen my ring?"));
    assert!(!game.choose("Not yet.").shows("Marta"));
}

#[test]
fn only_a_key_is_called_a_key() {
    let mut dungeon = corridor();
    put(&mut dungeon, at(0), Zone::Center, holding("gem", "moonstone"));
    put(&mut dungeon, at(2), Zone::East, locked("door", "iron"));
    let gifts = ["iron", "old-book", "letter"].map(|it| Action::Give(it.into()));
    dungeon.rules_mut().push(Rule::new(Trigger::Started, gifts.into()));
    let game = play(&dungeon, None, 0);
    let walk = game.state().session.game();
    for (name, label, look) in [
        ("moonstone", "Moonstone", Some("gem")),
        ("iron", "“iron” key", Some("key")),
        ("old-book", "Old book", Some("book")),
        ("letter", "Letter", None),
    ] {
        assert!(game.query_by_label(label).is_some(), "{label}");
        assert_eq!(walk.kind_of_item(name), look.map(kind));
    }
}
