//! The editor's screen, driven through its real widgets with a made-up mouse and keyboard.

mod fields;
mod kinds;
mod layers;
mod navigation;
mod picking;
mod selection;
mod storeys;
mod strokes;

use egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::EditorContext;
use crate::app::application::{App, Launch};
use crate::app::document::InitialZoom;
use crate::app::settings::Folders;
use crate::app::test_window::{TestWindow, builder, button, key_event, stroke};
use crate::app::viewport::Viewport;
use crate::dungeon::Dungeon;
use crate::edit::Editor;
use crate::grid::{Cell, Grid, Size, Zone};
use crate::render::Point;
use crate::sketch::{floor, kind};

/// It panics if the screen never rests after an input.
type User = TestWindow<Option<App>>;

fn meadow(width: i32, height: i32) -> Grid {
    floor(width, height, "grass")
}

impl User {
    fn editing(grid: Grid) -> Self {
        Self::opening(Dungeon::new(grid))
    }

    fn opening(dungeon: Dungeon) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path());
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            Some(app) => app.ui(ui, &mut |_, _| ()),
            None => {
                let app =
                    app.insert(App::new(ui.ctx(), Launch::Dungeon(dungeon.clone()), &folders));
                // It would open at 1:1, which leaves some cells out of reach.
                app.editor().document.initial_zoom = Some(InitialZoom::Fit);
            }
        };
        let harness = builder().with_max_steps(200).with_step_dt(0.05).build_ui_state(show, None);
        Self::driving(harness, |it| _ = it.run()).with_home(home)
    }

    fn context(&mut self) -> EditorContext<'_> {
        self.state_mut().as_mut().unwrap().editor()
    }

    fn viewport(&mut self) -> &mut Viewport {
        &mut self.context().screen.viewport
    }

    fn editor(&self) -> &Editor {
        &self.state().as_ref().unwrap().document().editor
    }

    fn grid(&self) -> &Grid {
        self.editor().dungeon().grid()
    }

    fn steps(&self) -> usize {
        self.editor().history().position()
    }

    /// The cells that have something called `name` in them, and its zone.
    fn places_of(&self, name: &str) -> Vec<(Cell, Zone)> {
        let places = self.grid().blocks().flat_map(|(cell, block)| {
            let named = block.elements().filter(|(_, element)| element.kind().name() == name);
            named.map(move |(zone, _)| (cell, zone))
        });
        places.collect()
    }

    /// Where a point of the world is on the screen.
    fn at(&mut self, x: f32, y: f32, z: f32) -> Pos2 {
        let viewport = self.viewport();
        let at = viewport.to_screen(Point { x, y, z });
        assert!(viewport.rect().contains(at), "({x}, {y}) is out of view");
        at
    }

    fn on(&mut self, x: i32, y: i32) -> Pos2 {
        let height = self.grid().floor_height(Cell::new(x, y).on(self.editor().level()));
        self.at(x as f32 + 0.5, y as f32 + 0.5, height as f32)
    }

    fn click_cell(&mut self, x: i32, y: i32) -> &mut Self {
        let at = self.on(x, y);
        self.drag(&[at])
    }

    fn drag_cells(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        let path = [self.on(from.0, from.1), self.on(to.0, to.1)];
        self.drag(&path)
    }

    /// Types as a keyboard does: each letter is a key, and text too.
    fn type_text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars().map(String::from) {
            let key = Key::from_name(&letter).unwrap();
            self.in_one_frame([key_event(key, true), Event::Text(letter), key_event(key, false)]);
        }
        self
    }

    /// Takes the kind or does the action called `name`, through the command finder.
    fn find(&mut self, name: &str) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::K)
            .send([Event::Text(name.into())])
            .press(Key::Enter)
    }

    /// Runs `check` on `grid` in both views, at each of the four turns.
    fn in_every_view(grid: &Grid, check: impl Fn(&mut Self)) {
        let mut user = Self::editing(grid.clone());
        for _ in 0..2 {
            for _ in 0..4 {
                check(&mut user);
                while user.steps() > 0 {
                    user.press_with(Modifiers::COMMAND, Key::Z);
                }
                user.click("Turn the view right").click("Zoom to fit");
            }
            user.click("Top-down view");
        }
    }
}
