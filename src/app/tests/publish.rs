//! File › Publish…, through the real widgets and on real files.

use std::fs;

use super::project::{editing, two_levels};
use super::*;
use crate::app::publish::fake::{STARTED, WEB_PLAYER};
use crate::dungeon::Shipped;
use crate::edit::{Command, DetailEdit};
use crate::publish::{Bundle, WebPlayer};

impl Program {
    pub(super) fn open_publish(&mut self) -> &mut Self {
        self.click("File").choose("Publish…")
    }

    fn publish(&mut self) -> &mut Self {
        self.click("Publish").until(|it| !it.shows("Publishing…"))
    }
}

#[test]
fn it_publishes_the_work_as_it_is_shown_and_starts_the_game() {
    let home = tempfile::tempdir().unwrap();
    let folder = two_levels(home.path());
    let mut program = editing(home.path(), folder.join("inn.ron"));
    program.app_mut().run_in_editor(Command::Details(DetailEdit::Story("Unsaved".into())));
    program.open_publish().click_field("Title").send([Event::Text("A tale".into())]).publish();

    let game = folder.join("published/inn");
    let bundle = Bundle::load(game.join(Bundle::FILE_NAME)).unwrap();
    assert_eq!(bundle.title(), "A tale");
    assert_eq!(Dungeon::load_from(bundle.assets(), "inn.ron").unwrap().story(), "Unsaved");
    assert!(Dungeon::load_from(bundle.assets(), "cellar.ron").is_ok());
    assert!(program.app().document().is_unsaved());

    program.choose("Show folder").press(Key::Enter).click("Close");
    let own = game.join(format!("inn{}", std::env::consts::EXE_SUFFIX));
    assert_eq!(STARTED.take(), [game, own].map(std::ffi::OsString::from));
    assert!(!program.shows("Published"));
}

#[test]
fn for_the_web_it_shows_the_command_until_the_player_is_built_and_then_serves_the_game() {
    let home = tempfile::tempdir().unwrap();
    let folder = two_levels(home.path());
    let mut program = editing(home.path(), folder.join("inn.ron"));
    program.open_publish().choose("The web").press(Key::Enter);
    assert!(program.shows(WebPlayer::BUILD_COMMAND) && !folder.join("published").exists());

    fs::write(home.path().join("player.js"), "").unwrap();
    fs::write(home.path().join("player_bg.wasm"), WebPlayer::STAMP).unwrap();
    WEB_PLAYER.set(home.path().to_owned());
    program.click("Look again").click("What").choose("The whole project").publish();
    assert!(folder.join("published/tale-web/index.html").exists());
    program.click("Try in browser");
    let [address] = &STARTED.take()[..] else { panic!("one page is opened") };
    assert!(address.to_str().unwrap().starts_with("http://127.0.0.1:"));
    assert!(program.shows(address.to_str().unwrap()));
}

#[test]
fn a_failure_is_said_in_the_form() {
    let home = tempfile::tempdir().unwrap();
    let folder = two_levels(home.path());
    fs::remove_file(folder.join("cellar.ron")).unwrap();
    let mut program = editing(home.path(), folder.join("inn.ron"));
    program.open_publish().publish();
    assert!(program.shows("it needs the level") && program.shows("Publish a game"));
}

#[test]
fn an_example_with_no_file_is_published_with_its_other_levels_once_a_folder_is_chosen() {
    let home = tempfile::tempdir().unwrap();
    let game = dunce::canonicalize(home.path()).unwrap().join("game");
    fs::create_dir(&game).unwrap();
    let mut program =
        Program::start(home.path(), Launch::Dungeon(Shipped::adventure().dungeon()), None);
    program.open_publish().press(Key::Enter);
    assert!(program.shows("Publish a game"));
    program.click("Choose…").press(Key::Slash).press_with(Modifiers::COMMAND, Key::A);
    program.send([Event::Text(game.to_str().unwrap().into())]).press(Key::Enter).click("Open");
    program.publish();
    let bundle = Bundle::load(game.join(Bundle::FILE_NAME)).unwrap();
    assert_eq!(bundle.assets().files_in_memory().count(), 3);
}
