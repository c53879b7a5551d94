//! From the editor or a file into a game.

use super::*;
use crate::app::command::Source;
use crate::dungeon::Mode;
use crate::game::Recording;
use crate::game::defense::Defense;
use crate::grid::Cell;

#[test]
fn play_starts_the_game_that_the_dungeon_was_made_for_or_says_why_not() {
    let (home, mut road) = (tempfile::tempdir().unwrap(), shipped("winding-road.ron"));
    for mode in [Mode::Walk, Mode::Defense] {
        road.set_mode(mode);
        let mut program = Program::start(home.path(), Launch::Dungeon(road.clone()), None);
        let game = program.press(Key::F5).app().game().unwrap();
        assert_eq!(matches!(game, PlayScreen::Defense(_)), mode == Mode::Defense);
    }
    road.routes_mut().clear();
    let mut program = Program::start(home.path(), Launch::Dungeon(road), None);
    program.press(Key::F5).get_by_label_contains("needs a route");
}

#[test]
fn opening_a_save_plays_it_and_a_damaged_one_is_explained_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("Road.SAVE");
    Recording::new(Defense::new(&shipped("winding-road.ron"), 1).unwrap()).save(&path).unwrap();
    let open = || {
        let mut program = Program::start(home.path(), Launch::New, None);
        program.app_mut().handle(AppCommand::Open(Source::File(path.clone())));
        program.settle();
        program
    };
    assert!(matches!(open().app().game(), Some(PlayScreen::Defense(_))));

    let text = std::fs::read_to_string(&path).unwrap();
    let cut_short = &text[..text.len() / 2];
    std::fs::write(&path, cut_short).unwrap();
    let program = open();
    program.get_by_label_contains("cannot be read as a saved game");
    let document = program.app().document();
    assert!(document.path().is_none() && document.editor.began_blank());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), cut_short);
}

#[test]
fn no_editor_exists_until_a_game_is_left_for_it() {
    let (home, road) = (tempfile::tempdir().unwrap(), shipped("winding-road.ron"));
    let mut program = Program::start(home.path(), Launch::New, Some(game_of(&road, home.path())));
    assert!(!program.press(Key::N).app().has_editor());
    assert!(program.press(Key::F5).app().has_editor());

    let mut program = Program::start(home.path(), Launch::Title, None);
    let app = program.click("Continue").app();
    assert!(app.game().is_some() && !app.has_editor());
}

#[test]
fn the_steps_to_a_dead_end_are_played_from_problems_with_the_answer_that_leads_there() {
    use crate::dungeon::{Action, Next};
    let (home, mut inn) =
        (tempfile::tempdir().unwrap(), crate::app::test_window::small_adventure());
    inn.rules_mut().truncate(1);
    // Being stranded beyond the spikes would be another dead end.
    let floor = inn.grid().block(Cell::new(4, 0)).clone();
    inn.grid_mut().set(Cell::new(3, 0), floor);
    let mut slip = inn.dialogues()[0].lines[1].choices[0].clone();
    (slip.text, slip.then, slip.next) =
        ("I sold it.".into(), vec![Action::Take("ring".into())], Next::End);
    inn.dialogues_mut()[0].lines[1].choices.push(slip);
    let mut program = Program::start(home.path(), Launch::Dungeon(inn.clone()), None);
    program.until(|it| it.shows("Problems (")).choose("Problems (").choose("Play the steps");
    assert!(program.shows("Replay"));
    program.until(|it| it.shows("I sold it."));
    let is_marked = |words| {
        use egui_kittest::kittest::NodeT;
        program.get_by_label_contains(words).accesskit_node().toggled() == Some(true.into())
    };
    assert!(is_marked("I sold it.") && !is_marked("Here it is."));
    program.until(|it| it.shows("You part with the ring."));
    assert!(!program.shows("differs") && program.press(Key::F5).shows("Play the steps"));
    assert_eq!(program.app().document().editor.dungeon(), &inn);
}

#[test]
fn an_adventure_that_is_left_in_a_conversation_is_kept_under_continue() {
    let (home, inn) = (tempfile::tempdir().unwrap(), crate::app::test_window::small_adventure());
    let mut program = Program::start(home.path(), Launch::Title, Some(game_of(&inn, home.path())));
    program.press_all(&[Key::ArrowLeft, Key::Enter, Key::F5]);
    assert!(program.click("Continue").shows("Have you seen my ring?"));
}
