//! The whole program in its window, from one screen to the next.

mod jobs;
mod long_lists;
mod maps;
mod monkey;
mod play;
mod project;
mod publish;
mod saves;
mod title;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, pos2};
use egui_kittest::kittest::Queryable;

use super::application::{App, Launch};
use super::command::AppCommand;
use super::play::PlayScreen;
use super::settings::Folders;
use crate::app::test_window::{TestWindow, builder, shipped, store_in, stroke};
use crate::dungeon::Dungeon;

type Program = TestWindow<Running>;

#[derive(Default)]
struct Running {
    app: Option<App>,
    /// Has the next frame panic as it draws.
    must_panic: bool,
}

fn game_of(dungeon: &Dungeon, home: &Path) -> PlayScreen {
    PlayScreen::new(dungeon, dungeon.mode(), None, 0, store_in(home)).unwrap()
}

impl Program {
    fn start(home: &Path, launch: Launch, game: Option<PlayScreen>) -> Self {
        let (folders, mut pending) = (Folders::under(home), Some((launch, game)));
        let show = move |ui: &mut egui::Ui, Running { app, must_panic }: &mut Running| match app {
            Some(app) => app.ui(ui, &mut |_, _| assert!(!*must_panic, "a made-up fault")),
            None => {
                let (launch, game) = pending.take().unwrap();
                let app = app.insert(App::new(ui.ctx(), launch, &folders));
                game.into_iter().for_each(|game| app.start_game(game));
            }
        };
        let harness = builder().with_step_dt(0.1).build_ui_state(show, Running::default());
        let mut program = Self::driving(harness, |it| it.run_steps(3));
        program.settle();
        program
    }

    fn app(&self) -> &App {
        self.state().app.as_ref().unwrap()
    }

    fn app_mut(&mut self) -> &mut App {
        self.state_mut().app.as_mut().unwrap()
    }

    fn draw_a_room(&mut self) -> &mut Self {
        self.drag(&[pos2(500.0, 280.0), pos2(500.0, 400.0)])
    }

    fn crash(mut self) {
        self.state_mut().must_panic = true;
        assert!(catch_unwind(AssertUnwindSafe(move || _ = self.settle())).is_err());
    }
}

#[test]
fn a_panic_leaves_the_open_work_to_be_recovered() {
    let home = tempfile::tempdir().unwrap();
    let mut program = Program::start(home.path(), Launch::New, None);
    program.draw_a_room().press(Key::F5);
    let drawn = program.app().game().unwrap().dungeon().clone();
    program.crash();

    let mut program = Program::start(home.path(), Launch::Title, None);
    program.click("Recover").press(Key::F5);
    assert!(program.app().window_title().contains('*'));
    assert_eq!(program.app().game().unwrap().dungeon().grid(), drawn.grid());
}

#[test]
fn a_panic_leaves_a_running_game_to_be_continued() {
    let (home, road) = (tempfile::tempdir().unwrap(), shipped("winding-road.ron"));
    let mut program = Program::start(home.path(), Launch::New, Some(game_of(&road, home.path())));
    program.press(Key::N);
    program.crash();

    let mut program = Program::start(home.path(), Launch::Title, None);
    assert_eq!(program.click("Continue").app().game().unwrap().dungeon().name(), road.name());
}

#[test]
fn a_list_opens_above_its_dialog_each_time_that_it_is_tapped() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("moss.png");
    image::RgbaImage::from_pixel(32, 32, [0, 90, 0, 255].into()).save(&path).unwrap();
    let mut program = Program::start(home.path(), Launch::New, None);
    let dropped = egui::DroppedFile { path: Some(path), ..Default::default() };
    program.input_mut().dropped_files.push(dropped);
    program.settle().settle();
    // The tap on "Sight" raises the dialog above where the list was.
    for label in ["Group", "Wall (side)", "Sight", "Group", "Door (side)"] {
        let at = program.get_all_by_label(label).last().unwrap().rect().center();
        program.in_one_frame(stroke(&[at]));
    }
    assert_eq!(program.get_by_label("Group").value().as_deref(), Some("Door (side)"));
}
