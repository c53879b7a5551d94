//! The defense screen, driven through its real widgets with a made-up mouse and keyboard.

mod building;
mod records;
mod rules;
mod storeys;
mod touch;
mod visuals;

use std::path::PathBuf;

use egui::{Key, Modifiers, Pos2};
use egui_kittest::kittest::Queryable;

use super::DefenseScreen;
use crate::app::file_names::file_name;
use crate::app::play::PlayScreen;
use crate::app::play::session::{Autosaving, Exit, Session};
use crate::app::test_window::{TestWindow, builder, button, store_in};
use crate::app::theme;
use crate::dungeon::{Dungeon, Mode};
use crate::game::Game;
use crate::game::defense::Defense;
use crate::game::defense::data::{Wave, WaveGroup};
use crate::grid::Cell;
use crate::path::Route;
use crate::render::Point;
use crate::sketch::floor;

type Player = TestWindow<Box<DefenseScreen>>;

/// A meadow that mobs cross from west to east along its middle row, in one wave.
fn meadow(width: i32, height: i32, group: WaveGroup) -> Dungeon {
    let mut dungeon = Dungeon::new(floor(width, height, "grass"));
    let ends = [0, width - 1].map(|x| Cell::new(x, height / 2));
    dungeon.routes_mut().push(Route::new("main", ends.into()));
    dungeon.defense_mut().waves = vec![Wave::new(vec![group])];
    dungeon.set_mode(Mode::Defense);
    dungeon.set_name("Long Meadow");
    dungeon
}

fn small_meadow() -> Dungeon {
    meadow(7, 3, WaveGroup::new("goblin", 2))
}

impl Player {
    fn on(dungeon: &Dungeon) -> Self {
        let home = tempfile::tempdir().unwrap();
        let session = Session::new(Defense::new(dungeon, 1).unwrap(), store_in(home.path()));
        let show = |ui: &mut egui::Ui, screen: &mut Box<DefenseScreen>| {
            if let Some(Exit::To(PlayScreen::Defense(next))) = screen.ui(ui, &mut |_, _| ()) {
                *screen = next;
            }
        };
        let harness =
            builder().with_step_dt(0.1).build_ui_state(show, DefenseScreen::new(session, 0));
        theme::install(&harness.ctx);
        let mut player = Self::driving(harness, |it| it.run_steps(3)).with_home(home);
        player.settle();
        player
    }

    fn game(&self) -> &Defense {
        self.state().session.game()
    }

    fn save(&mut self) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::S)
    }

    fn place_of(&self, x: i32, y: i32, z: f32) -> Pos2 {
        self.state().viewport.to_screen(Point::above(Cell::new(x, y), z))
    }

    fn click_cell(&mut self, x: i32, y: i32) -> &mut Self {
        let at = self.place_of(x, y, 0.0);
        self.drag(&[at])
    }

    /// Builds archers beside the way, and calls the wave.
    fn defend(&mut self) -> &mut Self {
        self.press(Key::Num1).click_cell(2, 0).click_cell(4, 2).press_all(&[Key::Escape, Key::N])
    }

    fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..400 {
            if is_so(self) {
                return self;
            }
            self.step();
        }
        panic!("it never happened, by tick {}", self.game().ticks());
    }

    fn wait_for(&mut self, label: &str) -> &mut Self {
        self.wait_until(|player| player.shows(label)).settle()
    }

    fn towers(&self) -> Vec<(i32, i32)> {
        self.game().towers().map(|tower| tower.cell.into()).collect()
    }

    fn folder(&self) -> PathBuf {
        self.home().join("data/saves")
    }

    /// The names of the saved files, in order.
    fn files(&self) -> Vec<String> {
        let files = self.state().session.store.files();
        let mut names = Vec::from_iter(files.iter().map(|it| file_name(&it.path)));
        names.sort();
        names
    }
}
