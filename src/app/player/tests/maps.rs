//! A series of tower defense maps: the list, the end screen, and what a game earns.

use super::*;
use crate::app::test_touch::TOUCH_SCREENS;
use crate::app::test_window::short_road;
use crate::dungeon::{Difficulty, Dungeon};
use crate::game::defense::data::{Setup, Variant, WaveGroup};

/// What a published game scales its words by, on each of the touch screens.
const PHONE_SCALE: f32 = 0.85;

fn series(maps: &[Dungeon]) -> Bundle {
    let project = tempfile::tempdir().unwrap();
    for (number, map) in maps.iter().enumerate() {
        map.save(project.path().join(format!("{number}.ron"))).unwrap();
    }
    bundle_of(project.path())
}

fn three_roads() -> Bundle {
    series(&["Ford", "Gate", "Keep"].map(short_road))
}

impl Window {
    fn setup(&self) -> Setup {
        self.game().defense_game().unwrap().config().setup
    }

    /// Calls the first wave, and does nothing until the end screen.
    fn play_out(&mut self) -> &mut Self {
        self.press_all(&[Key::N, Key::S, Key::S]).wait_for_the_end()
    }

    fn wait_for_the_end(&mut self) -> &mut Self {
        self.until(|it| it.shows("Watch the replay"))
    }

    fn back_to_the_list(&mut self) -> &mut Self {
        self.press(Key::F5).click("New game")
    }
}

#[test]
fn a_win_is_kept_opens_the_next_map_and_the_variants_and_leads_on_at_its_difficulty() {
    let (home, bundle) = (tempfile::tempdir().unwrap(), three_roads());
    let mut window = Window::open(home.path(), &bundle);
    window.click("New game").press_all(&[Key::E, Key::C]);
    window.choose("Gate, locked until you win Ford").choose("Gate, locked").press(Key::Enter);
    assert!(window.shows("Win Ford, at any difficulty") && !window.player().is_playing());
    window.press_all(&[Key::ArrowLeft, Key::Num3, Key::Enter]).play_out();
    assert!(window.shows("A new best on hard: 2 stars") && window.shows("Opened: Gate, Endless"));
    assert_eq!(window.choose("On to Gate").game().dungeon().name(), "Gate");
    assert_eq!(window.setup(), Difficulty::Hard.into());
    drop(window);

    let mut window = Window::open(home.path(), &bundle);
    window.click("New game");
    assert!(window.shows("Ford, 2 stars on hard") && window.shows("2 of 27"));
    assert!(window.shows("Keep, locked") && !window.shows("Gate, locked"));
    assert_eq!(window.choose("Play on hard").game().dungeon().name(), "Gate");
}

#[test]
fn an_endless_game_ends_in_a_score_and_a_challenge_is_done_only_by_winning_it() {
    let mut map = short_road("Ford");
    map.defense_mut().challenge = Some(crate::game::defense::data::Challenge {
        name: "Poor".into(),
        about: "No cash at all.".into(),
        cash: Some(0),
        ..Default::default()
    });
    let (home, bundle) = (tempfile::tempdir().unwrap(), series(&[map, short_road("Gate")]));
    let mut window = Window::open(home.path(), &bundle);
    window.click("New game").press(Key::Enter).play_out().press_all(&[Key::M, Key::E]).play_out();
    assert!(window.shows("2 waves held") && window.shows("A new best") && !window.shows("Defeat"));
    assert!(window.press(Key::Enter).play_out().shows("Your best on normal is 2 waves"));
    window.back_to_the_list().choose("Ford, 2 stars on normal, 2 waves held");
    window.choose("Challenge: Poor. No cash at all.");
    assert_eq!(window.setup().variant, Variant::Challenge);
    assert!(!window.back_to_the_list().shows("challenge done"));
    assert!(window.press_all(&[Key::ArrowLeft, Key::C]).play_out().shows("The challenge is done"));
    assert!(
        window.back_to_the_list().shows("Ford, 2 stars on normal, 2 waves held, challenge done")
    );
}

#[test]
fn a_resumed_save_counts_and_a_replay_does_not() {
    let (home, bundle) = (tempfile::tempdir().unwrap(), three_roads());
    Window::open(home.path(), &bundle).click("New game").press_all(&[Key::Enter, Key::N]);
    let mut window = Window::open(home.path(), &bundle);
    window.click("Continue").press(Key::P).wait_for_the_end().choose("Save the replay");
    assert!(window.back_to_the_list().shows("Ford, 2 stars on normal"));
    fs::remove_dir_all(window.player().services.folders.data.join("scores")).unwrap();

    let mut window = Window::open(home.path(), &bundle);
    assert!(
        window.click("Saved games").choose("ford-won.replay").wait_for_the_end().shows("Victory")
    );
    assert!(window.back_to_the_list().shows("Gate, locked") && !window.shows("2 stars"));
}

#[test]
fn a_defeat_says_what_got_through_before_and_after_a_save_and_what_answers_it() {
    let mut map = short_road("Ford");
    let later = crate::game::defense::data::Wave::new(vec![WaveGroup::new("bat", 3)]);
    map.defense_mut().waves.push(later);
    map.defense_mut().offered.towers = Some(vec!["archer".into(), "cannon".into()]);
    let (home, bundle) = (tempfile::tempdir().unwrap(), series(&[map]));
    let mut window = Window::open(home.path(), &bundle);
    window
        .click("New game")
        .press(Key::N)
        .until(|it| it.game().defense_game().unwrap().leaks() == 1);
    window.press(Key::F5).click("Continue").press_all(&[Key::P, Key::S]).wait_for_the_end();
    for words in ["1 × Wolf", "1 life, in wave 1", "2 × Bat", "2 lives, in wave 2", "Flies."] {
        assert!(window.shows(words), "{words}");
    }
    assert!(window.shows("Answer it with Archer or Flak (Cannon). You had no towers."));
    assert_eq!(window.choose("Try it on easy").setup(), Difficulty::Easy.into());
}

#[test]
fn the_list_and_the_end_screen_are_worked_by_touch_on_every_screen() {
    let bundle = three_roads();
    for size in TOUCH_SCREENS {
        let home = tempfile::tempdir().unwrap();
        let mut window = Window::open(home.path(), &bundle);
        window
            .on_touch_screen(size * PHONE_SCALE)
            .touch("New game")
            .assert_fits()
            .touch("Easy")
            .touch("Play on easy");
        window.play_out().assert_fits().touch("Difficulty and mode").assert_fits().touch("Endless");
        let expected = Setup { difficulty: Difficulty::Easy, variant: Variant::Endless };
        assert_eq!(window.setup(), expected, "on {size}");
    }
}

#[test]
fn a_project_offers_its_maps_together_after_its_other_games() {
    let games =
        [short_road("Ford"), crate::app::test_window::small_adventure(), short_road("Gate")];
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path(), &series(&games));
    assert!(window.click("New game").shows("The Inn") && !window.shows("Ford"));
    window.choose("2 maps").press(Key::Enter).play_out().choose("On to Gate").play_out();
    assert!(window.shows("Victory") && !window.shows("On to"));
}

#[test]
fn a_single_map_starts_at_once_at_the_difficulty_that_was_last_chosen() {
    let (home, bundle) = (tempfile::tempdir().unwrap(), series(&[short_road("Ford")]));
    let mut window = Window::open(home.path(), &bundle);
    window.click("Difficulty and mode").click("Hard").choose("Back").click("New game");
    assert_eq!(window.setup(), Difficulty::Hard.into());
}
