//! The walking screen, driven through its real widgets.

mod adventure;
mod touch;

use std::path::{Path, PathBuf};

use egui::{Key, Modifiers, MouseWheelUnit, Vec2};
use egui_kittest::kittest::Queryable;

use super::WalkScreen;
use crate::app::play::PlayScreen;
use crate::app::play::session::Autosaving;
use crate::app::saves::Purpose;
use crate::app::test_window::{TestWindow, builder, store_in};
use crate::dungeon::{Dungeon, Mode};
use crate::grid::{Cell, Direction, Zone};
use crate::render::Point;
use crate::sketch::kind;
use crate::world::testing::{at, row, rows, staircase, thing, to, up};

type Game = TestWindow<WalkScreen>;

fn show(screen: PlayScreen) -> Game {
    let PlayScreen::Walk(screen) = screen else { panic!("it is no walk") };
    let show = |ui: &mut egui::Ui, screen: &mut WalkScreen| _ = screen.ui(ui, &mut |_, _| ());
    Game::driving(builder().build_ui_state(show, *screen), |it| it.run_steps(4))
}

/// A test play, which saves nothing unless it is asked to.
fn play(dungeon: &Dungeon, file: Option<PathBuf>, turns: i32) -> Game {
    let store = store_in(Path::new("unused")).for_purpose(Purpose::Test);
    show(PlayScreen::new(dungeon, Mode::Walk, file, turns, store).unwrap())
}

/// Clicks on `point`, and lets three seconds pass.
fn click(game: &mut Game, point: Point) {
    let pos = game.state().viewport.to_screen(point);
    game.drag(&[pos]).run_steps(8);
}

fn hero(game: &Game) -> Cell {
    game.state().session.game().hero().position.cell()
}

fn corridor() -> Dungeon {
    row(" @ . . . ")
}

#[test]
fn a_click_walks_the_hero_there_under_every_rotation() {
    for turns in 0..4 {
        let mut game = play(&corridor(), None, turns);
        click(&mut game, Point::above(Cell::new(3, 0), 0.0));
        assert_eq!(hero(&game), Cell::new(3, 0), "after {turns} turns");
    }
}

#[test]
fn arrow_keys_keep_their_way_on_the_screen_when_the_view_turns() {
    for (turns, key) in [(0, Key::ArrowRight), (1, Key::ArrowDown), (2, Key::ArrowLeft)] {
        let mut game = play(&corridor(), None, turns);
        game.press(key);
        assert_eq!(hero(&game), Cell::new(1, 0), "after {turns} turns");
    }
}

#[test]
fn zooming_out_past_the_limit_leaves_the_view_where_it_is() {
    let wheel = |unit, delta, modifiers| egui::Event::MouseWheel {
        unit,
        delta: Vec2::new(0.0, delta),
        modifiers,
        phase: egui::TouchPhase::Move,
    };
    for zoom_out in [
        wheel(MouseWheelUnit::Line, -1.0, Modifiers::NONE),
        wheel(MouseWheelUnit::Point, -100.0, Modifiers::COMMAND),
        egui::Event::Zoom(0.6),
    ] {
        let mut game = play(&corridor(), None, 0);
        game.hover_at(egui::pos2(800.0, 450.0));
        game.run_steps(2);
        let [at_the_limit, past_it] = [(); 2].map(|()| {
            (0..6).for_each(|_| game.event(zoom_out.clone()));
            game.run_steps(2);
            game.state().viewport.camera
        });
        assert_eq!(at_the_limit.zoom(), 0.5);
        assert_eq!(past_it, at_the_limit, "after {zoom_out:?}");
    }
}

#[test]
fn a_click_on_a_sign_walks_to_it_and_shows_its_text() {
    let mut dungeon = corridor();
    let sign = thing("signpost", |all| all.text = Some("Mind the step".into()));
    dungeon.grid_mut().place(Cell::new(3, 0), Zone::Center, sign.with_facing(Direction::West));
    let mut game = play(&dungeon, None, 0);
    assert!(game.query_by_label("Mind the step").is_none());
    click(&mut game, Point::above(Cell::new(3, 0), 18.0));
    assert_eq!(hero(&game), Cell::new(2, 0));
    assert!(game.query_by_label("Mind the step").is_some());
}

fn with_stairs(name: &str, file: &str) -> Dungeon {
    let mut dungeon = corridor();
    dungeon.set_name(name);
    let stairs = thing("stairs-down", |all| all.leads_to = Some(to(Some(file), None)));
    dungeon.grid_mut().place(Cell::new(2, 0), Zone::Center, stairs);
    dungeon
}

#[test]
fn stairs_lead_to_another_file_and_back_to_the_unsaved_level() {
    let folder = tempfile::tempdir().unwrap();
    let (upper, lower) = (folder.path().join("upper.ron"), folder.path().join("lower.ron"));
    for (file, name, to) in [(&upper, "Saved", "lower.ron"), (&lower, "Cellar", "upper.ron")] {
        let text = with_stairs(name, to).to_text();
        std::fs::write(file, text).unwrap();
    }
    let mut dungeon = Dungeon::load(&upper).unwrap();
    dungeon.set_name("Edited");
    let mut game = play(&dungeon, Some(upper), 0);
    for arrives_in in ["Cellar", "Edited"] {
        click(&mut game, Point::above(Cell::new(2, 0), 0.0));
        assert_eq!(game.state().session.game().dungeon().name(), arrives_in);
    }
}

#[test]
fn stairs_to_a_missing_file_say_so_and_the_walk_goes_on() {
    let mut game = play(&with_stairs("Attic", "no such level.ron"), None, 0);
    click(&mut game, Point::above(Cell::new(2, 0), 0.0));
    assert!(game.shows("no such level.ron: cannot read it"));
    assert_eq!(hero(&game), Cell::new(2, 0));
}

#[test]
fn steps_and_a_door_are_heard_and_standing_still_is_silent() {
    use crate::app::sound::Sound;
    let mut dungeon = corridor();
    dungeon.grid_mut().place(Cell::new(1, 0), Zone::East, kind("door"));
    let mut game = play(&dungeon, None, 0);
    game.run_steps(4);
    assert!(game.state().sounds.is_empty());
    for _ in 0..3 {
        game.press(Key::ArrowRight);
    }
    assert_eq!(game.state().sounds, [Sound::Step, Sound::Door].into());
}

#[test]
fn a_walk_saves_itself_once_it_has_got_somewhere_and_never_in_a_test_play() {
    let mut dungeon = corridor();
    dungeon.grid_mut().place(Cell::new(3, 0), Zone::Center, kind("key"));
    for (purpose, x, is_saved) in
        [(Purpose::Real, 2, false), (Purpose::Real, 3, true), (Purpose::Test, 3, false)]
    {
        let home = tempfile::tempdir().unwrap();
        let store = store_in(home.path()).for_purpose(purpose);
        let mut game = show(PlayScreen::new(&dungeon, Mode::Walk, None, 0, store.clone()).unwrap());
        click(&mut game, Point::above(Cell::new(x, 0), 0.0));
        game.state_mut().session.autosave();
        assert_eq!(game.state_mut().session.save_on_exit().unwrap().is_some(), is_saved);
        assert_eq!(store.files().len(), usize::from(is_saved));
    }
}

#[test]
fn the_menu_saves_a_walk_and_its_replay_which_need_no_level_file() {
    let home = tempfile::tempdir().unwrap();
    let (store, lower) = (store_in(home.path()), home.path().join("lower.ron"));
    std::fs::write(&lower, with_stairs("Cellar", "deeper.tmx").to_text()).unwrap();
    let attic = with_stairs("Attic", lower.to_str().unwrap());
    let mut game = show(PlayScreen::new(&attic, Mode::Walk, None, 0, store.clone()).unwrap());
    click(&mut game, Point::above(Cell::new(2, 0), 0.0));
    game.press(Key::Escape);
    assert!(!game.shows("Attic"));
    game.choose("Save Ctrl+S").choose("Save the replay");
    std::fs::remove_file(lower).unwrap();
    let deeper = home.path().join("deeper.tmx");
    crate::format::write(&with_stairs("Well", "none"), deeper, &Default::default()).unwrap();

    let open = |extension: &str| {
        let file = store.files().into_iter().find(|it| it.path.extension().unwrap() == extension);
        show(PlayScreen::open(&file.unwrap().path, store.clone()).unwrap())
    };
    let name = |game: &Game| game.state().session.game().dungeon().name().to_owned();
    let mut watched = open("replay");
    watched.run_steps(30);
    assert_eq!(name(&watched), "Cellar");
    assert!(!watched.shows("differs") && !watched.shows("Click to walk"));
    let mut resumed = open("save");
    assert_eq!(name(&resumed), "Cellar");
    click(&mut resumed, Point::above(Cell::new(2, 0), 0.0));
    assert_eq!(name(&resumed), "Well");
}

#[test]
fn clicks_lead_up_a_staircase_under_every_rotation() {
    for turns in 0..4 {
        let mut game = play(&staircase(), None, turns);
        for (cell, height, end) in
            [(at(2), 24.0, at(2)), (at(3), 36.0, up(4)), (up(5), 48.0, up(5))]
        {
            click(&mut game, Point::above(cell, height));
            assert_eq!(hero(&game), end, "after {turns} turns");
        }
    }
}

#[test]
fn a_ladder_offers_its_keys_and_they_climb_it() {
    let mut game = play(&rows(" @ H ", " . . "), None, 0);
    assert!(!game.shows("Go up"));
    game.press(Key::ArrowRight).run_steps(4);
    assert!(game.shows("Go up") && !game.shows("Go down"));
    for (key, end) in [(Key::PageUp, up(1)), (Key::PageUp, up(1)), (Key::PageDown, at(1))] {
        game.press(key).run_steps(4);
        assert_eq!(hero(&game), end);
    }
}
