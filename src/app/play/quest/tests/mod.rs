//! The quest's and the camp's screens, driven through their real widgets.

mod bosses;
mod campaign;
mod framing;
mod lessons;
mod playing;
mod rules;
mod skills;
mod touch;

use std::path::PathBuf;

use egui::{Key, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::{QuestDialog, QuestScreen};
use crate::app::play::PlayScreen;
use crate::app::play::session::Session;
use crate::app::saves::SaveStore;
use crate::app::test_window::{TestWindow, builder, button, store_in};
use crate::app::theme;
use crate::dungeon::{Dungeon, Mode};
use crate::game::Game;
use crate::game::quest::{Actor, Quest};
use crate::grid::{Cell, Element, Trait, Zone};
use crate::render::Point;
use crate::sketch::{kind, sketch};

type Player = TestWindow<PlayScreen>;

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

/// Lets all that is under way be shown.
fn animate(harness: &mut Harness<PlayScreen>) {
    for _ in 0..600 {
        harness.run_steps(3);
        match harness.state() {
            PlayScreen::Quest(it) if it.session.takes_commands() && !it.is_ready() => {}
            PlayScreen::Quest(it) if !it.animator.is_idle() => {}
            _ => return,
        }
    }
    panic!("the screen never comes to rest");
}

impl Player {
    fn of(home: tempfile::TempDir, open: impl FnOnce(SaveStore) -> PlayScreen) -> Self {
        let screen = open(store_in(home.path()));
        let builder = builder().with_size(vec2(1280.0, 800.0)).with_step_dt(0.1);
        let show = |ui: &mut egui::Ui, screen: &mut PlayScreen| _ = screen.ui(ui, &mut |_, _| ());
        let mut harness = builder.build_ui_state(show, screen);
        theme::install(&harness.ctx);
        harness.run_steps(3);
        Self::driving(harness, animate).with_home(home)
    }

    /// At the briefing of `dungeon`.
    fn before(dungeon: &Dungeon) -> Self {
        Self::of(tempfile::tempdir().unwrap(), |store| {
            let session = Session::new(Quest::new(dungeon, 1).unwrap(), store);
            PlayScreen::Quest(QuestScreen::new(session, 0))
        })
    }

    fn on(dungeon: &Dungeon) -> Self {
        let mut player = Self::before(dungeon);
        player.press(Key::Enter);
        player
    }

    /// Closes the window, and opens in another what `open` makes of the store.
    fn reopen(mut self, open: impl FnOnce(SaveStore) -> PlayScreen) -> Self {
        self.state_mut().saving().save_on_exit().unwrap();
        Self::of(self.home.take().unwrap(), open)
    }

    /// The newest first.
    fn saves(&self) -> Vec<PathBuf> {
        store_in(self.home()).files().into_iter().map(|it| it.path).collect()
    }

    fn screen(&self) -> &QuestScreen {
        let PlayScreen::Quest(screen) = self.state() else { panic!("this is no quest") };
        screen
    }

    fn screen_mut(&mut self) -> &mut QuestScreen {
        let PlayScreen::Quest(screen) = self.state_mut() else { panic!("this is no quest") };
        screen
    }

    fn quest(&self) -> &Quest {
        self.screen().session.game()
    }

    fn figure(&self, name: &str) -> &Actor {
        self.quest().actors().find(|it| it.sheet.creature.name == name).unwrap()
    }

    /// Points at `point`, once the camera is still.
    fn hover(&mut self, point: Point) -> egui::Pos2 {
        self.run_steps(15);
        let pos = self.screen().viewport.to_screen(point);
        self.hover_at(pos);
        self.run_steps(3);
        pos
    }

    /// Clicks, and goes on before anything has been animated.
    fn tap(&mut self, point: Point) -> &mut Self {
        let pos = self.hover(point);
        [true, false].into_iter().for_each(|pressed| self.event(button(pos, pressed)));
        self.step();
        self
    }

    fn click_cell(&mut self, x: i32, y: i32) -> &mut Self {
        self.tap(Point::above(Cell::new(x, y), 0.0)).settle()
    }

    fn chest_of(&self, name: &str) -> Point {
        Point::above(self.figure(name).cell, 14.0)
    }

    fn open_the_door(&mut self) -> &mut Self {
        self.tap(Point { x: 3.0, y: 1.5, z: 30.0 }).settle()
    }

    /// Takes the first skill that is offered to each of four heroes.
    fn grow(&mut self) -> &mut Self {
        self.press_all(&[Key::Num1; 4])
    }

    /// Wins in [`rooms`] with a goblin in them: by a spell that can't miss, and the stairs.
    fn win(&mut self) -> &mut Self {
        self.press(Key::Num4).open_the_door().press(Key::Num4).press(Key::C).choose("Cinder");
        self.tap(self.chest_of("goblin")).settle().click_cell(6, 2).run_steps(20);
        assert!(self.shows("Victory"));
        self
    }
}
