//! The whole program in its window, from one screen to the next.

mod monkey;
mod play;
mod saves;
mod title;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::rc::Rc;

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::application::{App, Launch};
use super::command::AppCommand;
use super::play::PlayScreen;
use super::settings::Folders;
use crate::app::saves::SaveStore;
use crate::dungeon::{Dungeon, Shipped};

struct Program {
    harness: Harness<'static, Option<App>>,
    /// Has the next frame panic as it draws.
    must_panic: Rc<Cell<bool>>,
}

fn shipped(file_name: &str) -> Dungeon {
    Shipped::named(file_name).unwrap().dungeon()
}

fn game_of(dungeon: &Dungeon, home: &Path) -> PlayScreen {
    PlayScreen::new(dungeon, dungeon.mode(), None, 0, SaveStore::new(&Folders::under(home)))
        .unwrap()
}

pub(super) fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

impl Program {
    fn start(home: &Path, launch: Launch, game: Option<PlayScreen>) -> Self {
        let (folders, mut pending) = (Folders::under(home), Some((launch, game)));
        let must_panic = Rc::new(Cell::new(false));
        let panics = must_panic.clone();
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            Some(app) => app.ui(ui, &mut |_, _| assert!(!panics.get(), "a made-up fault")),
            None => {
                let (launch, game) = pending.take().unwrap();
                let app = app.insert(App::new(ui.ctx(), launch, &folders));
                game.into_iter().for_each(|game| app.start_game(game));
            }
        };
        let builder = Harness::builder().with_size(Vec2::new(1024.0, 640.0)).with_step_dt(0.1);
        let mut program = Self { harness: builder.build_ui_state(show, None), must_panic };
        program.settle();
        program
    }

    fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(3);
        self
    }

    /// Waits for the button, which another thread may be about to name.
    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        for _ in 0..2000 {
            if self.harness.query_by_role_and_label(Role::Button, label).is_some() {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.harness.step();
        }
        self.harness.get_by_role_and_label(Role::Button, label).click();
        self.settle()
    }

    fn press(&mut self, held: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(held, key);
        self.settle()
    }

    fn draw_a_room(&mut self) -> &mut Self {
        let (from, to) = (pos2(500.0, 280.0), pos2(500.0, 400.0));
        for (at, pressed) in [(from, true), (to, false)] {
            self.harness.event(Event::PointerMoved(at));
            self.harness.event(button(at, PointerButton::Primary, pressed));
        }
        self.settle()
    }

    fn crash(mut self) {
        self.must_panic.set(true);
        assert!(catch_unwind(AssertUnwindSafe(move || _ = self.settle())).is_err());
    }
}

#[test]
fn a_panic_leaves_the_open_work_to_be_recovered() {
    let home = tempfile::tempdir().unwrap();
    let mut program = Program::start(home.path(), Launch::New, None);
    program.draw_a_room().press(Modifiers::NONE, Key::F5);
    let drawn = program.app().game().unwrap().dungeon().clone();
    program.crash();

    let mut program = Program::start(home.path(), Launch::Title, None);
    program.click("Recover").press(Modifiers::NONE, Key::F5);
    assert!(program.app().window_title().contains('*'));
    assert_eq!(program.app().game().unwrap().dungeon().grid(), drawn.grid());
}

#[test]
fn a_panic_leaves_a_running_game_to_be_continued() {
    let (home, road) = (tempfile::tempdir().unwrap(), shipped("winding-road.ron"));
    let mut program = Program::start(home.path(), Launch::New, Some(game_of(&road, home.path())));
    program.press(Modifiers::NONE, Key::N);
    program.crash();

    let mut program = Program::start(home.path(), Launch::Title, None);
    assert_eq!(program.click("Continue").app().game().unwrap().dungeon().name(), road.name());
}
