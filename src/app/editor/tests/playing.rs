use super::*;
use crate::app::Request;
use crate::app::document::FileAction;
use crate::app::play::PlayScreen;
use crate::dungeon::Mode;
use crate::game::Recording;
use crate::game::defense::Defense;
use crate::path::Route;

fn road() -> Dungeon {
    let mut dungeon = Dungeon::new(meadow(6, 3));
    dungeon.routes_mut().push(Route::new("main", vec![Cell::new(0, 1), Cell::new(5, 1)]));
    dungeon
}

#[test]
fn play_starts_the_game_that_the_dungeon_was_made_for_or_says_why_not() {
    for mode in [Mode::Walk, Mode::Defense] {
        let mut dungeon = road();
        dungeon.set_mode(mode);
        let mut user = User::opening(dungeon);
        user.screen().play();
        let Some(Request::Play(game)) = &user.screen().request else { panic!("no game") };
        assert_eq!(matches!(game, PlayScreen::Defense(_)), mode == Mode::Defense);
    }
    let mut routeless = Dungeon::new(meadow(6, 3));
    routeless.set_mode(Mode::Defense);
    let mut user = User::opening(routeless);
    user.press(Key::F5);
    user.harness.get_by_label_contains("needs a route");
}

#[test]
fn opening_a_save_plays_it_and_a_damaged_one_is_explained_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Road.SAVE");
    Recording::new(Defense::new(&road(), 1).unwrap()).save(&path).unwrap();
    let mut user = User::editing(meadow(9, 9));
    user.screen().open_record(&path);
    assert!(matches!(user.screen().request.take(), Some(Request::Play(PlayScreen::Defense(_)))));

    let text = std::fs::read_to_string(&path).unwrap();
    let cut_short = &text[..text.len() / 2];
    std::fs::write(&path, cut_short).unwrap();
    user.screen().file_action(FileAction::OpenPath(path.clone()));
    user.harness.run();
    user.harness.get_by_label_contains("cannot be read as a saved game");
    assert_eq!(user.grid().size().width(), 9);
    assert!(user.screen().files.path().is_none());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), cut_short);
}
