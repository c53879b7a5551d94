//! A published game, from its title screen through its saves.

mod maps;

use std::fs;
use std::path::Path;

use egui_phosphor::regular as icon;

use super::*;
use crate::app::test_window::{TestWindow, builder, store_in};
use crate::publish::Options;

type Window = TestWindow<Option<Player>>;

fn bundle_of(source: &Path) -> Bundle {
    let bundle = Bundle::of(source, &Options::default()).unwrap().0;
    Bundle::from_bytes(source, &bundle.to_bytes(source).unwrap()).unwrap()
}

fn shipped_bundle(name: &str) -> Bundle {
    bundle_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("dungeons").join(name))
}

impl Window {
    fn open(home: &Path, bundle: &Bundle) -> Self {
        let (folders, bundle) = (Folders::under(home), bundle.clone());
        let show = move |ui: &mut Ui, player: &mut Option<Player>| match player {
            Some(player) => player.ui(ui, &mut |_, _| {}),
            None => *player = Some(Player::new(ui.ctx(), bundle.clone(), &folders)),
        };
        let harness = builder().with_step_dt(0.1).build_ui_state(show, None);
        let mut window = Self::driving(harness, |it| it.run_steps(3));
        window.settle();
        window
    }

    fn player(&self) -> &Player {
        self.state().as_ref().unwrap()
    }

    fn game(&self) -> &PlayScreen {
        self.player().game.as_ref().expect("a game")
    }
}

#[test]
fn a_short_walk_is_continued_with_its_own_art_though_the_source_is_gone() {
    let (home, source) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/dungeons/pond")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), source.path().join(file.file_name())).unwrap();
    }
    let bundle = bundle_of(&source.path().join("pond.ron"));
    drop(source);
    let mut window = Window::open(home.path(), &bundle);
    assert!(!window.shows("Continue") && !window.shows("Design"));
    window.click("New game").press(Key::ArrowDown);
    drop(window);

    let mut window = Window::open(home.path(), &bundle);
    let catalog = window.click("Continue").game().dungeon().catalog();
    assert!(catalog.get("pond:tree").is_some());
    assert_eq!(Vec::from_iter(catalog.problems().map(|it| it.to_string())), [""; 0]);
}

#[test]
fn games_share_no_saves_with_each_other_or_the_editor() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path(), &shipped_bundle("winding-road.ron"));
    window.click("New game").press_all(&[Key::N, Key::F5]);
    assert!(!window.player().is_playing() && window.shows("Continue"));
    assert!(!Window::open(home.path(), &shipped_bundle("last-bridge.ron")).shows("Continue"));
    assert!(store_in(home.path()).files().is_empty());
}

#[test]
fn quitting_in_mid_game_saves_it() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path(), &shipped_bundle("winding-road.ron"));
    window.click("New game").press(Key::N).press_with(Modifiers::COMMAND, Key::Q);
    assert!(window.player().has_quit() && window.player().services.saves.newest_save().is_some());
}

#[test]
fn a_save_is_deleted_only_by_a_second_click() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path(), &shipped_bundle("winding-road.ron"));
    window.click("New game").press_all(&[Key::N, Key::F5]).click("Saved games").click(icon::TRASH);
    assert_eq!(window.player().services.saves.files().len(), 1);
    window.click("Delete for good").click("Back");
    assert!(window.player().services.saves.files().is_empty() && !window.shows("Continue"));
}

#[test]
fn a_campaign_is_continued_from_its_camp() {
    let (home, bundle) =
        (tempfile::tempdir().unwrap(), shipped_bundle("the-drowned-bell.campaign.ron"));
    Window::open(home.path(), &bundle).click("New game").choose("Begin with these heroes");
    let mut window = Window::open(home.path(), &bundle);
    assert!(window.click("Continue").shows("Set out"));
}

#[test]
fn a_game_that_cannot_be_saved_says_so_and_does_not_quit_at_once() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("data"), "a file where the folder should be").unwrap();
    let mut window = Window::open(home.path(), &shipped_bundle("winding-road.ron"));
    window.click("New game").press(Key::N);
    let player = window.state_mut().as_mut().unwrap();
    (0..2).for_each(|_| player.autosave_game());
    player.quit();
    assert!(!player.has_quit() && window.settle().shows("The game is not being saved"));
}
