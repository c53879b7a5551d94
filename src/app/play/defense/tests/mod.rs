//! The defense screen, driven through its real widgets with a made-up mouse and keyboard.

mod building;
mod records;
mod visuals;

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::DefenseScreen;
use crate::app::play::PlayScreen;
use crate::app::play::session::Session;
use crate::app::saves::SaveStore;
use crate::app::settings::Folders;
use crate::app::theme;
use crate::dungeon::{Dungeon, Mode};
use crate::game::Game;
use crate::game::defense::Defense;
use crate::game::defense::data::{Wave, WaveGroup};
use crate::grid::{Cell, Grid, GridBlock, Size, Zone};
use crate::path::Route;
use crate::render::Point;
use crate::sketch::kind;

struct Player {
    harness: Harness<'static, PlayScreen>,
    home: tempfile::TempDir,
}

/// A meadow that mobs cross from west to east along its middle row, in one wave.
fn meadow(width: i32, height: i32, group: WaveGroup) -> Dungeon {
    let grass = GridBlock::default().with(Zone::Bottom, kind("grass"));
    let mut dungeon = Dungeon::new(Grid::filled(Size::new(width, height).unwrap(), grass));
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
        let store = SaveStore::new(&Folders::under(home.path()));
        let session = Session::new(Defense::new(dungeon, 1).unwrap(), store);
        let screen = PlayScreen::Defense(Box::new(DefenseScreen::new(session, 0)));
        let builder = Harness::builder().with_size(vec2(1024.0, 640.0)).with_step_dt(0.1);
        let show = |ui: &mut egui::Ui, screen: &mut PlayScreen| _ = screen.ui(ui, &mut |_, _| ());
        let mut harness = builder.with_max_steps(4).build_ui_state(show, screen);
        theme::install(&harness.ctx);
        harness.run_steps(3);
        Self { harness, home }
    }

    fn screen(&self) -> &DefenseScreen {
        let PlayScreen::Defense(screen) = self.harness.state() else { panic!("another game") };
        screen
    }

    fn game(&self) -> &Defense {
        self.screen().session.game()
    }

    fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.harness.key_press(key);
            self.harness.run_steps(2);
        }
    }

    fn save(&mut self) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::S);
        self.harness.run_steps(2);
    }

    fn choose(&mut self, label: &str) {
        self.harness.get_by_label_contains(label).click();
        self.harness.run_steps(3);
    }

    fn sees(&self, label: &str) -> bool {
        self.harness.query_all_by_label_contains(label).next().is_some()
    }

    fn place_of(&self, x: i32, y: i32, z: f32) -> Pos2 {
        self.screen().viewport.to_screen(Point::above(Cell::new(x, y), z))
    }

    fn hover(&mut self, x: i32, y: i32) {
        self.harness.hover_at(self.place_of(x, y, 0.0));
        self.harness.run_steps(2);
    }

    /// Presses at the first of `path`, and lets go at the last.
    fn stroke(&mut self, path: &[Pos2]) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let change = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.harness.hover_at(path[0]);
        self.harness.event(change(path[0], true));
        path[1..].iter().for_each(|&pos| self.harness.hover_at(pos));
        self.harness.event(change(path[path.len() - 1], false));
        self.harness.run_steps(2);
    }

    fn click(&mut self, x: i32, y: i32) {
        self.stroke(&[self.place_of(x, y, 0.0)]);
    }

    /// Builds archers beside the way, and calls the wave.
    fn defend(&mut self) {
        self.press(&[Key::Num1]);
        self.click(2, 0);
        self.click(4, 2);
        self.press(&[Key::Escape, Key::N]);
    }

    fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..400 {
            if is_so(self) {
                return;
            }
            self.harness.step();
        }
        panic!("it never happened, by tick {}", self.game().ticks());
    }

    fn wait_for(&mut self, label: &str) {
        self.wait_until(|player| player.sees(label));
        self.harness.run_steps(2);
    }

    fn towers(&self) -> Vec<(i32, i32)> {
        self.game().towers().map(|tower| tower.cell.into()).collect()
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join("data/saves")
    }

    /// The names of the saved files, in order.
    fn files(&self) -> Vec<String> {
        let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
        let files = self.screen().session.store().files();
        let mut names = Vec::from_iter(files.iter().map(|it| name(&it.path)));
        names.sort();
        names
    }
}
