//! The defense screen, driven through its real widgets with a made-up mouse and keyboard.

mod abilities;
mod building;
mod cards;
mod hero;
mod records;
mod rules;
mod storeys;
mod touch;
mod visuals;

use std::path::PathBuf;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;

use super::DefenseScreen;
use super::effects::Combatant;
use super::selection::Held;
use crate::app::file_names::file_name;
use crate::app::play::PlayScreen;
use crate::app::play::session::{Autosaving, Exit, Session};
use crate::app::test_window::{TestWindow, builder, button, store_in};
use crate::app::theme;
use crate::dungeon::{Dungeon, Mode};
use crate::game::Game;
use crate::game::defense::Defense;
use crate::game::defense::data::{HeroChoice, Setup, Wave, WaveGroup};
use crate::grid::Cell;
use crate::path::Route;
use crate::render::Point;
use crate::sketch::floor;

type Player = TestWindow<Box<DefenseScreen>>;

/// A meadow that mobs cross from west to east along its middle row, in one wave. It has no hero.
fn meadow(width: i32, height: i32, group: WaveGroup) -> Dungeon {
    let mut dungeon = Dungeon::new(floor(width, height, "grass"));
    let ends = [0, width - 1].map(|x| Cell::new(x, height / 2));
    dungeon.routes_mut().push(Route::new("main", ends.into()));
    dungeon.defense_mut().waves = vec![Wave::new(vec![group])];
    dungeon.defense_mut().offered.hero = HeroChoice::Nobody;
    dungeon.set_mode(Mode::Defense);
    dungeon.set_name("Long Meadow");
    dungeon
}

fn small_meadow() -> Dungeon {
    meadow(7, 3, WaveGroup::new("goblin", 2))
}

/// A larger meadow, with the hero at (7, 2).
fn field(mob: &str, count: u32) -> Dungeon {
    let mut dungeon = meadow(11, 5, WaveGroup::new(mob, count));
    dungeon.defense_mut().offered.hero = HeroChoice::Usual;
    dungeon
}

impl Player {
    fn on(dungeon: &Dungeon) -> Self {
        Self::with_setup(dungeon, Setup::default())
    }

    fn with_setup(dungeon: &Dungeon, setup: Setup) -> Self {
        let home = tempfile::tempdir().unwrap();
        let session =
            Session::new(Defense::with_setup(dungeon, setup, 1).unwrap(), store_in(home.path()));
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

    fn point_at(&mut self, x: i32, y: i32) -> &mut Self {
        self.send([Event::PointerMoved(self.place_of(x, y, 0.0))])
    }

    /// Rests the pointer on a tile of the shop, so that its card has opened, and clicks it.
    fn pick(&mut self, name: &str) -> &mut Self {
        let tile = self.button_rect(name).center();
        self.send([Event::PointerMoved(tile)]).choose(name)
    }

    fn right_click(&mut self, x: i32, y: i32) -> &mut Self {
        let (pos, button) = (self.place_of(x, y, 0.0), PointerButton::Secondary);
        let event =
            |pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.point_at(x, y).send([true, false].map(event))
    }

    fn held(&self) -> Held {
        self.state().selection.held
    }

    fn hero_post(&self) -> (i32, i32) {
        self.game().hero().unwrap().fighter.post.into()
    }

    /// The words that are painted over figures.
    fn captions(&self) -> Vec<&str> {
        self.state().labels.captions.iter().map(|it| it.text.as_str()).collect()
    }

    /// Builds archers beside the way, and calls the wave.
    fn defend(&mut self) -> &mut Self {
        self.press(Key::Num1).click_cell(2, 0).click_cell(4, 2).press_all(&[Key::Escape, Key::N])
    }

    #[track_caller]
    fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..400 {
            if is_so(self) {
                return self;
            }
            self.step();
        }
        panic!("it never happened, by tick {}", self.game().ticks());
    }

    #[track_caller]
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
