//! The quest's and the camp's screens, driven through their real widgets.

mod campaign;
mod playing;

use std::path::PathBuf;

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::{QuestDialog, QuestScreen};
use crate::app::play::PlayScreen;
use crate::app::play::session::Session;
use crate::app::saves::SaveStore;
use crate::app::settings::Folders;
use crate::app::theme;
use crate::dungeon::{Dungeon, Mode};
use crate::game::Game;
use crate::game::quest::{Actor, Quest};
use crate::grid::{Cell, Element, Trait, Zone};
use crate::render::Point;
use crate::sketch::{kind, sketch};

struct Player {
    harness: Harness<'static, PlayScreen>,
    home: tempfile::TempDir,
}

/// Two rooms with a door between (2, 1) and (3, 1). The heroes start at the west end.
fn rooms(things: &[(&str, i32, i32)]) -> Dungeon {
    let mut dungeon = Dungeon::new(sketch(&[
        "+-+-+-+-+-+-+-+",
        "|. . .|. . . .|",
        "+     +       +",
        "|. . .D. . . .|",
        "+     +       +",
        "|. . .|. . . .|",
        "+-+-+-+-+-+-+-+",
    ]));
    let party = [("barbarian", 1, 1), ("dwarf", 0, 2), ("elf", 0, 0), ("wizard", 0, 1)];
    for &(name, x, y) in party.iter().chain(things).chain(&[("stairs-down", 6, 2)]) {
        let element = Element::new(kind(name));
        let zone = if element.has(Trait::Marker) { Zone::Top } else { Zone::Center };
        assert!(dungeon.grid_mut().place(Cell::new(x, y), zone, element));
    }
    dungeon.set_mode(Mode::Quest);
    dungeon.set_name("Two Rooms");
    dungeon
}

impl Player {
    fn of(home: tempfile::TempDir, open: impl FnOnce(SaveStore) -> PlayScreen) -> Self {
        let screen = open(SaveStore::new(&Folders::under(home.path())));
        let builder = Harness::builder().with_size(vec2(1280.0, 800.0)).with_step_dt(0.1);
        let show = |ui: &mut egui::Ui, screen: &mut PlayScreen| _ = screen.ui(ui, &mut |_, _| ());
        let mut harness = builder.with_max_steps(4).build_ui_state(show, screen);
        theme::install(&harness.ctx);
        harness.run_steps(3);
        Self { harness, home }
    }

    /// At the briefing of `dungeon`.
    fn before(dungeon: &Dungeon) -> Self {
        Self::of(tempfile::tempdir().unwrap(), |store| {
            let session = Session::new(Quest::new(dungeon, 1).unwrap(), store);
            PlayScreen::Quest(Box::new(QuestScreen::new(session, 0)))
        })
    }

    fn on(dungeon: &Dungeon) -> Self {
        let mut player = Self::before(dungeon);
        player.press(Key::Enter);
        player
    }

    /// Closes the window, and opens in another what `open` makes of the store.
    fn reopen(mut self, open: impl FnOnce(SaveStore) -> PlayScreen) -> Self {
        self.harness.state_mut().save_on_exit().unwrap();
        Self::of(self.home, open)
    }

    /// The newest first.
    fn saves(&self) -> Vec<PathBuf> {
        let files = SaveStore::new(&Folders::under(self.home.path())).files();
        files.into_iter().map(|it| it.path).collect()
    }

    fn screen(&self) -> &QuestScreen {
        let PlayScreen::Quest(screen) = self.harness.state() else { panic!("this is no quest") };
        screen
    }

    fn quest(&self) -> &Quest {
        self.screen().session.game()
    }

    fn figure(&self, name: &str) -> &Actor {
        self.quest().actors().find(|it| it.sheet.creature.name == name).unwrap()
    }

    /// Lets all that is under way be shown.
    fn wait(&mut self) -> &mut Self {
        for _ in 0..600 {
            self.harness.run_steps(3);
            match self.harness.state() {
                PlayScreen::Quest(it) if it.session.takes_commands() && !it.is_ready() => {}
                PlayScreen::Quest(it) if !it.animator.is_idle() => {}
                _ => return self,
            }
        }
        panic!("the screen never comes to rest");
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.harness.key_press(key);
        self.wait()
    }

    #[track_caller]
    fn choose(&mut self, label: &str) -> &mut Self {
        self.harness.get_all_by_label_contains(label).next_back().unwrap().click();
        self.wait()
    }

    fn sees(&self, label: &str) -> bool {
        self.harness.query_all_by_label_contains(label).next().is_some()
    }

    /// Points at `point`, once the camera is still.
    fn hover(&mut self, point: Point) -> egui::Pos2 {
        self.harness.run_steps(15);
        let pos = self.screen().viewport.to_screen(point);
        self.harness.hover_at(pos);
        self.harness.run_steps(3);
        pos
    }

    /// Clicks, and goes on before anything has been acted out.
    fn tap(&mut self, point: Point) -> &mut Self {
        let (pos, button) = (self.hover(point), PointerButton::Primary);
        for pressed in [true, false] {
            self.harness.event(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.harness.step();
        self
    }

    fn click(&mut self, x: i32, y: i32) -> &mut Self {
        self.tap(Point::above(Cell::new(x, y), 0.0)).wait()
    }

    fn chest_of(&self, name: &str) -> Point {
        Point::above(self.figure(name).cell, 14.0)
    }

    fn open_the_door(&mut self) -> &mut Self {
        self.tap(Point { x: 3.0, y: 1.5, z: 30.0 }).wait()
    }

    /// Wins in [`rooms`] with a goblin in them: by a spell that can't miss, and the stairs.
    fn win(&mut self) -> &mut Self {
        self.press(Key::Num4).open_the_door().press(Key::Num4).press(Key::C).choose("Cinder");
        self.tap(self.chest_of("goblin")).wait().click(6, 2).harness.run_steps(20);
        assert!(self.sees("Victory"));
        self
    }
}
