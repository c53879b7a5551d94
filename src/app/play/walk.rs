//! The walking game's screen.

use std::path::PathBuf;

use egui::{Align2, Key, RichText, Ui};

use super::clock::Clock;
use super::journey::Journey;
use super::lamps::Lamps;
use super::tidings::Tidings;
use super::{Leave, Unplayable, actors, extras, hud};
use crate::app::sound::{Sound, Sounds};
use crate::app::theme;
use crate::app::viewport::{Canvas, Viewport};
use crate::dungeon::Dungeon;
use crate::game::TICKS_PER_SECOND;
use crate::game::walk::{Command, Event, Plan, Refusal};
use crate::grid::{Cell, Colour, Direction, Light};
use crate::path::Mover;
use crate::render::{Mark, Stage};
use crate::sight::Visibility;

const LANTERN: Light = Light::new(Colour::from_hex(0xffc890), 0.9, 110, 30);
const PREVIEW: Colour = Colour::from_hex(0xffffff);
const WAY: Colour = Colour::from_hex(0xffd75a);
const REFUSED: Colour = Colour::from_hex(0xf06a50);
/// How quickly the camera closes on the hero, per second.
const FOLLOW_RATE: f32 = 5.0;
const ZOOM: f32 = 2.0;
const MIN_ZOOM: f32 = 0.5;

pub struct WalkScreen {
    pub(super) journey: Journey,
    pub(super) viewport: Viewport,
    pub(super) sounds: Sounds,
    clock: Clock,
    tidings: Tidings,
    follow: Follow,
    aim: Option<Aim>,
}

enum Follow {
    /// Jump to whoever is active.
    AtOnce,
    Smoothly,
    /// The player has moved the view, until the next command.
    No,
}

/// What a click would do now. It is planned again only when the hero or the cursor changes cell.
struct Aim {
    cell: Cell,
    command: Command,
    from: Cell,
    plan: Result<Plan, Refusal>,
}

impl WalkScreen {
    pub fn new(dungeon: &Dungeon, file: Option<PathBuf>, turns: i32) -> Result<Self, Unplayable> {
        let mut viewport = Viewport::with_least_zoom(MIN_ZOOM);
        viewport.camera.set_zoom(ZOOM);
        viewport.camera.turn(turns);
        let mut tidings = Tidings::default();
        tidings.card(dungeon.name(), dungeon.story());
        let journey = Journey::new(dungeon, file)?;
        Ok(Self {
            journey,
            viewport,
            sounds: Sounds::new(),
            clock: Clock::default(),
            tidings,
            follow: Follow::AtOnce,
            aim: None,
        })
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Leave> {
        let focus = self.viewport.camera.focus();
        let response = self.viewport.allocate(ui);
        if self.viewport.camera.focus() != focus {
            self.follow = Follow::No;
        }
        self.aim_at(response.hover_pos().filter(|_| !self.viewport.is_panning()));
        // On the press, not the release: the world slides under a held button.
        if let Some(aim) =
            self.aim.as_ref().filter(|_| ui.input(|input| input.pointer.primary_pressed()))
        {
            self.command(aim.command);
        }
        let held = self.step_keys(ui);
        for _ in 0..self.clock.advance(ui.input(|input| input.time), 1) {
            if let Some(direction) = held.filter(|_| !self.journey.walk.is_moving()) {
                self.command(Command::Step(direction));
            }
            self.tick();
        }
        self.draw(canvas);
        self.tidings.ui(ui);
        self.hud(ui)
    }

    fn tick(&mut self) {
        let walk = &mut self.journey.walk;
        let left = walk.active().position.from;
        let events = walk.tick();
        let has_stepped = walk.active().position.from != left && walk.mover() == Mover::Walker;
        self.sounds.extend(has_stepped.then_some(Sound::Step));
        let is_in_view = |cell| walk.discovery().at(cell) == Visibility::InView;
        self.sounds.extend(walk.extras.fire_at(walk.ticks(), is_in_view).then_some(Sound::Shot));
        self.hear(events);
    }

    fn aim_at(&mut self, pointer: Option<egui::Pos2>) {
        let walk = &self.journey.walk;
        self.aim = pointer.map(|pointer| {
            let pick = self
                .viewport
                .pick(&Stage::new(walk.dungeon()).discovered(walk.discovery()), pointer);
            let from = walk.active().position.to;
            // A wall or a tree that can't be used is looked through, to the ground behind it.
            let (cell, command) = match walk.click(pick.cell(), pick.place) {
                Command::GoTo(_) => (pick.ground.cell(), walk.click(pick.ground.cell(), None)),
                using => (pick.cell(), using),
            };
            (self.aim.take().filter(|aim| (aim.command, aim.from) == (command, from)))
                .unwrap_or_else(|| Aim { cell, command, from, plan: walk.validate(command) })
        });
    }

    /// Steps for a key that has just gone down, and returns the way of one that has been held.
    fn step_keys(&mut self, ui: &Ui) -> Option<Direction> {
        let mut held = None;
        for (key, direction) in hud::ARROWS {
            let direction = direction.turned(-self.viewport.camera.turns());
            if hud::pressed(ui, key) {
                self.command(Command::Step(direction));
            } else if ui.input(|input| input.key_down(key)) {
                held = Some(direction);
            }
        }
        held
    }

    fn command(&mut self, command: Command) {
        self.tidings.dismiss();
        self.follow = Follow::Smoothly;
        match self.journey.walk.apply(command) {
            Ok(events) => self.hear(events),
            Err(refusal) => self.tidings.line(refusal),
        }
    }

    fn hear(&mut self, events: Vec<Event>) {
        for event in events {
            self.aim = None;
            self.sounds.extend(Sound::of_walk(&event));
            let Event::StairsTaken { destination } = &event else {
                self.tidings.tell(&event);
                continue;
            };
            match self.journey.take_stairs(destination) {
                Ok(arrival) => {
                    self.follow = Follow::AtOnce;
                    self.tidings.tell(&event);
                    self.hear(arrival);
                }
                Err(error) => self.tidings.card("The stairs lead nowhere", &error.to_string()),
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (walk, renderer) = (&self.journey.walk, &mut self.viewport.renderer);
        let (dungeon, seconds) = (walk.dungeon(), walk.ticks() as f32 / TICKS_PER_SECOND as f32);
        let mut stage =
            Stage::new(dungeon).styled(hud::style()).discovered(walk.discovery()).at_time(seconds);
        for figure in walk.figures_in_view() {
            stage.add_figure(actors::actor(renderer, dungeon, &figure, seconds));
        }
        let mut lamps = Lamps::default();
        for shot in walk.extras.shots(dungeon.grid(), walk.ticks()) {
            if walk.discovery().at(shot.position.cell()) == Visibility::InView {
                extras::add_shot(&mut stage, &mut lamps, renderer, dungeon, shot);
            }
        }
        lamps.add_to(&mut stage);
        let active = actors::feet(renderer, dungeon, walk.active().position);
        stage.add_light(active, LANTERN);

        // A path is shown only as far as it is known, so that it gives nothing away.
        let is_known = |cell: &Cell| walk.discovery().at(*cell) != Visibility::Unseen;
        let mut trail = |cells: &mut dyn Iterator<Item = Cell>, colour| {
            let cells: Vec<Cell> = cells.take_while(is_known).collect();
            cells.windows(2).for_each(|step| stage.add_mark(Mark::Step(step[0], step[1]), colour));
        };
        if walk.is_moving() {
            trail(&mut walk.way_ahead(), WAY);
        } else if let Some(Aim { plan: Ok(plan), .. }) =
            self.aim.as_ref().filter(|aim| is_known(&aim.cell))
        {
            trail(&mut plan.cells().iter().copied(), PREVIEW);
        }
        if let Some(aim) =
            self.aim.as_ref().filter(|aim| is_known(&aim.cell) && dungeon.grid().contains(aim.cell))
        {
            let (cell, colour) = match &aim.plan {
                Ok(plan) if plan.uses().is_some() => {
                    (plan.cells().last().copied().filter(is_known).unwrap_or(aim.cell), WAY)
                }
                Ok(_) => (aim.cell, PREVIEW),
                Err(_) => (aim.cell, REFUSED),
            };
            stage.add_mark(Mark::Ring(cell), colour);
        }

        let camera = &mut self.viewport.camera;
        let before = camera.focus();
        let share = match self.follow {
            Follow::AtOnce => 1.0,
            Follow::Smoothly => 1.0 - (-FOLLOW_RATE * self.clock.elapsed()).exp(),
            Follow::No => 0.0,
        };
        camera.look_at(active);
        camera.look_at(before.towards(camera.focus(), share));
        if let Follow::AtOnce = self.follow {
            self.follow = Follow::Smoothly;
        }
        self.viewport.draw(&stage, canvas);
    }

    fn hud(&mut self, ui: &Ui) -> Option<Leave> {
        let walk = &self.journey.walk;
        hud::plate(ui, Align2::LEFT_TOP, "title", |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let name = Some(walk.dungeon().name()).filter(|name| !name.is_empty());
            ui.label(RichText::new(name.unwrap_or("Walking")).size(17.0).color(theme::GOLD));
            ui.weak("Click to walk, open and read. Arrow keys step.");
            if !walk.keys().is_empty() {
                ui.label(format!("Keys: {}", walk.keys().join(", ")));
            }
        });
        let (other, text) = match walk.mover() {
            Mover::Walker => (Mover::Flyer, "Send the flyer"),
            Mover::Flyer => (Mover::Walker, "Back to the hero"),
        };
        let leaves = hud::plate(ui, Align2::RIGHT_TOP, "controls", |ui| {
            let row = ui.horizontal(|ui| {
                ui.set_min_height(28.0);
                if hud::keyed_button(ui, text, Key::F) {
                    self.command(Command::Choose(other));
                }
                hud::view_controls(ui, &mut self.viewport);
                hud::keyed_button(ui, "Leave", Key::F5)
            });
            row.inner
        });
        (leaves || (hud::pressed(ui, Key::Escape) && !self.tidings.dismiss())).then_some(Leave)
    }
}
