//! The walking game's screen.

use egui::{Align2, Key, Ui};

use super::hud;
use super::messages::Messages;
use super::session::{Exit, Session, SessionEvent, SessionGame};
use crate::app::animation::lights::Lights;
use crate::app::animation::{self, actors};
use crate::app::sound::{Sound, Sounds};
use crate::app::theme;
use crate::app::viewport::{Canvas, Viewport};
use crate::dungeon::Dungeon;
use crate::format;
use crate::game::Game;
use crate::game::walk::{Command, Event, MovePreview, Refusal, Walk};
use crate::grid::{Cell, Colour, Direction, Light};
use crate::path::Mover;
use crate::render::{Mark, Stage};
use crate::sight::Visibility;
use crate::world::{Figure, LevelSource, TICKS_PER_SECOND};

const LANTERN: Light = Light::new(Colour::from_hex(0xffc890), 0.9, 110, 30);
const PREVIEW: Colour = Colour::from_hex(0xffffff);
const WAY: Colour = Colour::from_hex(0xffd75a);
const REFUSED: Colour = Colour::from_hex(0xf06a50);
/// How quickly the camera closes on the hero, per second.
const FOLLOW_RATE: f32 = 5.0;
const ZOOM: f32 = 2.0;
const MIN_ZOOM: f32 = 0.5;
/// A shorter walk, with no key and on one level, is only a look round, and leaves no autosave.
const AUTOSAVE_STEPS: u64 = 300;

impl SessionGame for Walk {
    const KEYS: &[(&str, &str)] = &[
        ("Walk, open, take, read", "Click, or the arrow keys"),
        ("Climb a ladder, or fly up and down", "Page Up, Page Down"),
        ("Send the flyer, or call it back", "F"),
        ("Look around", "Middle-drag, or Space-drag"),
    ];
    const IS_REAL_TIME: bool = true;
    const IS_CASUAL: bool = true;

    fn prepare(&mut self) {
        let reader = |path: &_| Ok(format::read(path)?.dungeon);
        self.set_source(LevelSource { reader: Some(reader), ..LevelSource::default() });
    }

    fn level(&self) -> &Dungeon {
        self.dungeon()
    }

    fn deserves_autosave(&self) -> bool {
        self.steps() >= AUTOSAVE_STEPS || self.levels_visited() > 1 || !self.keys().is_empty()
    }

    fn progress(&self) -> String {
        "walk".to_owned()
    }
}

pub struct WalkScreen {
    pub(super) session: Session<Walk>,
    pub(super) viewport: Viewport,
    pub(super) sounds: Sounds,
    messages: Messages,
    follow: Follow,
    hover: Option<WalkHover>,
}

enum Follow {
    /// Jump to whoever is active.
    AtOnce,
    Smoothly,
    /// The player has moved the view, until the next command.
    No,
}

/// What a click would do now. It is planned again only when the hero or the cursor changes cell.
struct WalkHover {
    cell: Cell,
    command: Command,
    from: Cell,
    plan: Result<MovePreview, Refusal>,
}

impl WalkScreen {
    pub fn new(session: Session<Walk>, turns: i32) -> Box<Self> {
        let viewport = Viewport::for_play(session.game().dungeon(), MIN_ZOOM, ZOOM, turns);
        let (sounds, messages) = Default::default();
        let mut screen =
            Self { session, viewport, sounds, messages, follow: Follow::AtOnce, hover: None };
        screen.reset();
        Box::new(screen)
    }

    /// Shows the walk as it is now, with its story if it is new.
    fn reset(&mut self) {
        (self.messages, self.follow, self.hover) = (Messages::default(), Follow::AtOnce, None);
        let walk = self.session.game();
        if walk.ticks() == 0 && !self.session.is_watching() {
            self.messages.card(walk.dungeon().name(), walk.dungeon().story());
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Exit> {
        let focus = self.viewport.camera.focus();
        let response = self.viewport.allocate(ui);
        if self.viewport.camera.focus() != focus {
            self.follow = Follow::No;
        }
        let is_aiming = self.session.takes_commands() && !self.viewport.is_panning();
        self.hover_at(response.hover_pos().filter(|_| is_aiming));
        // On the press, not the release: the world slides under a held button.
        let is_pressed = ui.input(|input| input.pointer.primary_pressed());
        if let Some(hover) = self.hover.as_ref().filter(|_| is_pressed) {
            self.command(hover.command);
        }
        let held = self.step_keys(ui);
        for _ in 0..self.session.due(ui) {
            if let Some(direction) = held.filter(|_| !self.session.game().is_moving()) {
                self.command(Command::Step(direction));
            }
            self.tick();
        }
        self.draw(canvas);
        self.messages.ui(ui, self.session.is_watching());
        if self.hud(ui) {
            return Some(Exit::Leave);
        }
        if hud::pressed(ui, Key::Escape) && !self.messages.dismiss() {
            self.session.open_menu_by_escape(ui);
        }
        match self.session.overlay(ui)? {
            SessionEvent::Exit(exit) => return Some(exit),
            SessionEvent::Jumped | SessionEvent::Onward => self.reset(),
        }
        None
    }

    fn tick(&mut self) {
        let (steps, was_moving) = (self.session.game().steps(), self.session.game().is_moving());
        let events = self.session.tick();
        let walk = self.session.game();
        if walk.is_moving() && !was_moving {
            // A replay has given a command.
            self.messages.dismiss();
        }
        let has_stepped = walk.steps() > steps && walk.mover() == Mover::Walker;
        self.sounds.extend(has_stepped.then_some(Sound::Step));
        let is_in_view = |cell| walk.visibility(cell) == Visibility::InView;
        let has_fired = walk.scripted_actors().fire_at(walk.level_ticks(), is_in_view);
        self.sounds.extend(has_fired.then_some(Sound::Shot));
        self.handle(events);
    }

    fn hover_at(&mut self, pointer: Option<egui::Pos2>) {
        let walk = self.session.game();
        self.hover = pointer.map(|pointer| {
            let pick = self.viewport.pick(&stage_of(walk), pointer);
            let from = walk.active().position.to;
            // A wall or a tree that can't be used is looked through, to the ground behind it.
            let (cell, command) = match walk.click(pick.cell(), pick.place) {
                Command::GoTo(to) if to == pick.cell() => {
                    (pick.ground_cell(), walk.click(pick.ground_cell(), None))
                }
                using => (pick.cell(), using),
            };
            (self.hover.take().filter(|hover| (hover.command, hover.from) == (command, from)))
                .unwrap_or_else(|| WalkHover { cell, command, from, plan: walk.validate(command) })
        });
    }

    /// Steps for a key that has just gone down, and returns the way of one that has been held.
    fn step_keys(&mut self, ui: &Ui) -> Option<Direction> {
        let mut held = None;
        for (key, direction) in hud::ARROWS {
            let direction = direction.turned(-self.viewport.camera.turns());
            if hud::pressed(ui, key) {
                self.command(Command::Step(direction));
            } else if hud::has_keys(ui) && ui.input(|input| input.key_down(key)) {
                held = Some(direction);
            }
        }
        held
    }

    fn command(&mut self, command: Command) {
        self.messages.dismiss();
        self.follow = Follow::Smoothly;
        match self.session.apply(command) {
            Ok(events) => self.handle(events),
            Err(refusal) => self.messages.line(refusal),
        }
    }

    fn handle(&mut self, events: Vec<Event>) {
        for event in events {
            self.hover = None;
            self.sounds.extend(sound_of(&event));
            self.messages.tell(&event);
            if let Event::StairsTaken { .. } = event {
                self.follow = Follow::AtOnce;
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (walk, renderer) = (self.session.game(), &mut self.viewport.renderer);
        let (dungeon, seconds) = (walk.dungeon(), walk.ticks() as f32 / TICKS_PER_SECOND as f32);
        let mut stage = stage_of(walk).styled(animation::style()).at_time(seconds);
        let is_in_view = |cell| walk.visibility(cell) == Visibility::InView;
        let shots = walk.scripted_actors().shots(dungeon.grid(), walk.level_ticks());
        let shots = shots.filter(|shot| is_in_view(shot.position.cell()));
        let (figures, mut lights) = (walk.figures_in_view(), Lights::default());
        actors::add(&mut stage, &mut lights, renderer, dungeon, figures, shots, seconds);
        lights.add_to(&mut stage);
        let active = actors::feet(renderer, dungeon, walk.active().position);
        stage.add_light(active, LANTERN);

        // A path is shown only as far as it is known, so that it gives nothing away.
        let is_known = |cell: &Cell| walk.visibility(*cell) != Visibility::Unseen;
        let mut trail = |cells: &mut dyn Iterator<Item = Cell>, colour| {
            let cells: Vec<Cell> = cells.take_while(is_known).collect();
            cells.windows(2).for_each(|step| stage.add_mark(Mark::Step(step[0], step[1]), colour));
        };
        let hover = self.hover.as_ref().filter(|hover| is_known(&hover.cell));
        if walk.is_moving() {
            trail(&mut walk.way_ahead(), WAY);
        } else if let Some(WalkHover { plan: Ok(plan), .. }) = hover {
            trail(&mut plan.cells().iter().copied(), PREVIEW);
        }
        if let Some(hover) = hover.filter(|hover| dungeon.grid().contains(hover.cell)) {
            let (cell, colour) = match &hover.plan {
                Ok(plan) if plan.uses().is_some() => {
                    (plan.cells().last().copied().filter(is_known).unwrap_or(hover.cell), WAY)
                }
                Ok(_) => (hover.cell, PREVIEW),
                Err(_) => (hover.cell, REFUSED),
            };
            stage.add_mark(Mark::Ring(cell), colour);
        }

        let camera = &mut self.viewport.camera;
        let before = camera.focus();
        let share = match self.follow {
            Follow::AtOnce => 1.0,
            Follow::Smoothly => 1.0 - (-FOLLOW_RATE * self.session.elapsed()).exp(),
            Follow::No => 0.0,
        };
        camera.look_at(active);
        camera.look_at(before.towards(camera.focus(), share));
        if let Follow::AtOnce = self.follow {
            self.follow = Follow::Smoothly;
        }
        self.viewport.draw(&stage, canvas);
    }

    /// Says whether the player asks to leave.
    fn hud(&mut self, ui: &Ui) -> bool {
        let walk = self.session.game();
        hud::panel(ui, Align2::LEFT_TOP, "title", |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let name = Some(walk.dungeon().name()).filter(|name| !name.is_empty());
            ui.label(theme::title(name.unwrap_or("Walking"), 17.0));
            if !self.session.is_watching() {
                ui.weak("Click to walk, open and read. Arrow keys step.");
            }
            if !walk.keys().is_empty() {
                ui.label(format!("Keys: {}", walk.keys().join(", ")));
            }
        });
        let (other, text) = match walk.mover() {
            Mover::Walker => (Mover::Flyer, "Send the flyer"),
            Mover::Flyer => (Mover::Walker, "Back to the hero"),
        };
        let is_at_rest = self.session.takes_commands() && !walk.is_moving();
        if let Some(climb) = hud::climb_buttons(ui, |way| walk.climb(way).filter(|_| is_at_rest)) {
            self.command(climb);
        }
        hud::panel(ui, Align2::RIGHT_TOP, "controls", |ui| {
            let row = ui.horizontal(|ui| {
                ui.set_min_height(28.0);
                if self.session.takes_commands() && hud::keyed_button(ui, text, Key::F) {
                    self.command(Command::Choose(other));
                }
                hud::view_controls(ui, &mut self.viewport);
                self.session.controls(ui);
                hud::keyed_button(ui, "Leave", Key::F5)
            });
            row.inner
        })
    }
}

/// The level under its fog, without what would hide whoever is active.
fn stage_of(walk: &Walk) -> Stage<'_> {
    let Figure { position, facing, .. } = walk.active();
    let ahead = hud::behind_open_door(walk.dungeon().grid(), position.to, facing);
    let revealed = [position.from, position.to].into_iter().chain(ahead);
    let stage = revealed.fold(Stage::new(walk.dungeon()), Stage::revealing);
    walk.fog().into_iter().fold(stage, Stage::discovered)
}

fn sound_of(event: &Event) -> Option<Sound> {
    use Event::*;
    match event {
        DoorOpened { .. } | SecretFound { .. } | ChestOpened { .. } => Some(Sound::Door),
        KeyTaken { .. } => Some(Sound::Coin),
        _ => None,
    }
}
