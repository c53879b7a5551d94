//! The editor's screen, driven through its real widgets with a made-up mouse and keyboard.

mod navigation;
mod picking;
mod selection;
mod strokes;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::EditorContext;
use crate::app::application::{App, Launch};
use crate::app::settings::Folders;
use crate::app::viewport::Viewport;
use crate::dungeon::Dungeon;
use crate::edit::Editor;
use crate::grid::{Cell, Grid, GridBlock, Size, Zone};
use crate::render::Point;
use crate::sketch::kind;

/// The screen in the smallest window that it is made for.
pub(super) struct User {
    pub harness: Harness<'static, Option<App>>,
    _home: tempfile::TempDir,
}

pub(super) fn meadow(width: i32, height: i32) -> Grid {
    let grass = GridBlock::default().with(Zone::Bottom, kind("grass"));
    Grid::filled(Size::new(width, height).unwrap(), grass)
}

/// A press at the first of `path`, a move to each of the rest, and a release.
fn stroke(path: &[Pos2]) -> Vec<Event> {
    let mut events = vec![Event::PointerMoved(path[0]), button(path[0], true)];
    events.extend(path[1..].iter().copied().map(Event::PointerMoved));
    events.push(button(path[path.len() - 1], false));
    events
}

impl User {
    pub fn editing(grid: Grid) -> Self {
        Self::opening(Dungeon::new(grid))
    }

    pub fn opening(dungeon: Dungeon) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path());
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            Some(app) => app.ui(ui, &mut |_, _| ()),
            None => {
                let app =
                    app.insert(App::new(ui.ctx(), Launch::Dungeon(dungeon.clone()), &folders));
                let mut cx = app.editor();
                // It would open at 1:1, which leaves some cells out of reach.
                cx.document.take_initial_zoom();
                cx.reset_view(super::InitialZoom::Fit);
            }
        };
        let builder = Harness::builder().with_size(vec2(1024.0, 640.0)).with_max_steps(200);
        let mut harness = builder.with_step_dt(0.05).build_ui_state(show, None);
        harness.run();
        Self { harness, _home: home }
    }

    pub fn context(&mut self) -> EditorContext<'_> {
        self.harness.state_mut().as_mut().unwrap().editor()
    }

    pub fn viewport(&mut self) -> &mut Viewport {
        &mut self.context().screen.viewport
    }

    pub fn editor(&self) -> &Editor {
        &self.harness.state().as_ref().unwrap().document().editor
    }

    pub fn grid(&self) -> &Grid {
        self.editor().dungeon().grid()
    }

    pub fn steps(&self) -> usize {
        self.editor().history().position()
    }

    /// The cells that have something called `name` in them, and its zone.
    pub fn places_of(&self, name: &str) -> Vec<(Cell, Zone)> {
        let places = self.grid().blocks().flat_map(|(cell, block)| {
            let named = block.elements().filter(|(_, element)| element.kind().name() == name);
            named.map(move |(zone, _)| (cell, zone))
        });
        places.collect()
    }

    /// Where a point of the world is on the screen.
    pub fn at(&mut self, x: f32, y: f32, z: f32) -> Pos2 {
        let viewport = self.viewport();
        let at = viewport.to_screen(Point { x, y, z });
        assert!(viewport.rect().contains(at), "({x}, {y}) is out of view");
        at
    }

    pub fn on(&mut self, x: i32, y: i32) -> Pos2 {
        let floor = self.grid().block(Cell::new(x, y)).floor_height();
        self.at(x as f32 + 0.5, y as f32 + 0.5, floor as f32)
    }

    /// Sends each event in a frame of its own. It panics if the screen then never rests.
    pub fn slowly(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.harness.event(event));
        self.harness.run();
    }

    pub fn in_one_frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.run();
    }

    pub fn drag(&mut self, path: &[Pos2]) {
        self.slowly(stroke(path));
    }

    pub fn click_cell(&mut self, x: i32, y: i32) {
        let at = self.on(x, y);
        self.drag(&[at]);
    }

    pub fn drag_cells(&mut self, from: (i32, i32), to: (i32, i32)) {
        let path = [self.on(from.0, from.1), self.on(to.0, to.1)];
        self.drag(&path);
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_by_role_and_label(egui::accesskit::Role::Button, label).click();
        self.harness.run();
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, held: Modifiers, key: Key) {
        self.harness.key_press_modifiers(held, key);
        self.harness.run();
    }

    /// Types as a keyboard does: each letter is a key, and text too.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            let key = Key::from_name(&letter).unwrap();
            self.in_one_frame([key_event(key, true), Event::Text(letter), key_event(key, false)]);
        }
    }

    /// Takes the kind or does the action called `name`, through the command finder.
    pub fn find(&mut self, name: &str) {
        self.press_with(Modifiers::COMMAND, Key::K);
        self.slowly([Event::Text(name.to_owned())]);
        self.press(Key::Enter);
    }

    /// Runs `check` on `grid` in both views, at each of the four turns.
    pub fn in_every_view(grid: &Grid, check: impl Fn(&mut Self)) {
        let mut user = Self::editing(grid.clone());
        for _ in 0..2 {
            for _ in 0..4 {
                check(&mut user);
                while user.steps() > 0 {
                    user.press_with(Modifiers::COMMAND, Key::Z);
                }
                user.click("Turn the view right");
                user.click("Zoom to fit");
            }
            user.click("Top-down view");
        }
    }
}

fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    crate::app::tests::button(pos, PointerButton::Primary, pressed)
}
