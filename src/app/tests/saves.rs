//! Saved games outlast test plays, other games, and the end of the program.

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::app::saves::Purpose;
use crate::game::quest::data::Campaign;

fn saves(home: &Path, purpose: Purpose) -> Vec<PathBuf> {
    let files = store_in(home).for_purpose(purpose).files();
    files.into_iter().map(|it| it.path).collect()
}

/// A real game of the winding road, in its first wave, with that dungeon in the editor behind it.
fn in_mid_game(home: &Path) -> Program {
    let road = shipped("winding-road.ron");
    let mut program =
        Program::start(home, Launch::Dungeon(road.clone()), Some(game_of(&road, home)));
    program.press(Key::N);
    program
}

impl Program {
    /// Ends it as SIGKILL would: nothing more is saved, but a write under way is waited for.
    fn kill(mut self) {
        self.app_mut().drop_game();
    }
}

#[test]
fn a_dozen_test_plays_leave_a_real_game_as_it_was_and_under_continue() {
    let home = tempfile::tempdir().unwrap();
    let mut program = in_mid_game(home.path());
    program.press(Key::F5);
    let real = saves(home.path(), Purpose::Real);
    let text = fs::read(&real[0]).unwrap();
    program.press_all(&[[Key::F5, Key::N, Key::F5]; 12].concat());
    assert_eq!(saves(home.path(), Purpose::Real), real);
    assert_eq!(fs::read(&real[0]).unwrap(), text);
    assert_eq!(saves(home.path(), Purpose::Test).len(), 10);

    fs::write(&real[0], "damaged, to show which file is opened").unwrap();
    program.click("File").click("Title screen").click("Continue");
    assert!(program.shows("could not be opened"));
}

#[test]
fn two_campaigns_of_one_name_each_resume_their_own_game() {
    let home = tempfile::tempdir().unwrap();
    let play = |folder: &str| {
        let file = home.path().join(folder).join("my.campaign.ron");
        let game = PlayScreen::open(&file, store_in(home.path()));
        Program::start(home.path(), Launch::New, Some(game.unwrap()))
    };
    for (folder, quest) in [("a", "toll-house.ron"), ("b", "mill-cellars.ron")] {
        let (path, mut campaign) = (home.path().join(folder), Campaign::default());
        fs::create_dir(&path).unwrap();
        shipped(quest).save(path.join("one.ron")).unwrap();
        campaign.add(path.join("one.ron")).unwrap();
        campaign.save(path.join("my.campaign.ron")).unwrap();
        let mut program = play(folder);
        assert!(!program.shows("Go on where"));
        program.press(Key::Enter).press(Key::F5);
    }
    for (folder, quest) in [("a", "toll-house.ron"), ("b", "mill-cellars.ron")] {
        let mut program = play(folder);
        assert!(program.shows("Go on where"));
        program.press(Key::Enter);
        assert_eq!(program.app().game().unwrap().dungeon().name(), shipped(quest).name());
    }
}

#[test]
fn a_game_that_is_killed_has_one_save_from_moments_before() {
    let home = tempfile::tempdir().unwrap();
    let mut program = in_mid_game(home.path());
    program.run_steps(110);
    program.kill();
    let [save] = &saves(home.path(), Purpose::Real)[..] else { panic!("not one save") };
    let game = crate::game::Recording::<crate::game::defense::Defense>::resume(save).unwrap();
    assert!(crate::game::Game::ticks(game.game()) > 8 * 60);
}

#[test]
fn a_game_is_saved_when_its_window_loses_the_keyboard_and_leaving_adds_no_second_file() {
    let home = tempfile::tempdir().unwrap();
    let mut program = in_mid_game(home.path());
    program.app_mut().autosave_game();
    program.kill();
    assert_eq!(saves(home.path(), Purpose::Real).len(), 1);

    let mut program = in_mid_game(home.path());
    program.app_mut().autosave_game();
    program.press(Key::F5);
    assert_eq!(saves(home.path(), Purpose::Real).len(), 2);
}

#[test]
fn a_game_that_cannot_be_saved_is_left_only_when_asked_twice() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("data"), "a file where the folder should be").unwrap();
    let mut program = in_mid_game(home.path());
    program.app_mut().handle(AppCommand::Quit);
    assert!(!program.settle().app().has_quit() && program.app().game().is_some());
    assert!(program.shows("do the same again"));
    assert!(program.press(Key::F5).app().game().is_none());
}

#[test]
fn an_end_with_no_question_keeps_the_work_and_the_game() {
    let home = tempfile::tempdir().unwrap();
    let game = game_of(&shipped("winding-road.ron"), home.path());
    let mut program = Program::start(home.path(), Launch::New, None);
    program.draw_a_room().app_mut().start_game(game);
    program.settle().press(Key::N).app_mut().save_and_quit();
    // On macOS the process then ends, and nothing is dropped.
    assert_eq!(saves(home.path(), Purpose::Real).len(), 1);
    let mut next = Program::start(home.path(), Launch::Title, None);
    assert!(next.click("Recover").app().window_title().contains('*'));
}
