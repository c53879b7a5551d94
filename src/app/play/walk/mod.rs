//! The walking game's screen.

mod effects;
mod events;
mod input;
mod items;
mod scene;
mod session_game;
mod status;

use egui::{Key, Ui};

use super::dialogue::{DialogueBox, DialogueView, Reply};
use super::messages::Messages;
use super::session::{Exit, Session, SessionEvent};
use super::{hud, layout, touch};
use crate::app::sound::{Sound, Sounds};
use crate::app::thumbnails::Thumbnails;
use crate::app::viewport::{Canvas, Viewport};
use crate::game::Game;
use crate::game::walk::{Command, Walk};
use crate::path::Mover;
use crate::world::{ElementId, Role};
use effects::Effects;
use input::WalkHover;
use items::Items;
pub(super) use scene::{LANTERN, stage_of};

const ZOOM: f32 = 2.0;
const MIN_ZOOM: f32 = 0.5;
/// What a replay's bar takes of the bottom of the screen.
const REPLAY_BAR: f32 = 52.0;

pub struct WalkScreen {
    pub(super) session: Session<Walk>,
    pub(super) viewport: Viewport,
    pub(super) sounds: Sounds,
    /// What a replay is being shown for.
    pub(super) caption: Option<String>,
    messages: Messages,
    dialogue: DialogueBox,
    effects: Effects,
    items: Items,
    thumbnails: Thumbnails,
    follow: Follow,
    hover: Option<WalkHover>,
    /// What the last arrow key used. Holding the key doesn't use it again.
    stepped_against: Option<ElementId>,
    /// Whether to set a checkpoint as soon as the hero is safe.
    wants_checkpoint: bool,
}

enum Follow {
    /// Jump to whoever is active.
    AtOnce,
    Smoothly,
    /// The player has moved the view, until the next command.
    No,
}

impl WalkScreen {
    pub fn new(session: Session<Walk>, turns: i32) -> Box<Self> {
        let mut screen = Box::new(Self {
            viewport: Viewport::for_play(session.game().dungeon(), MIN_ZOOM, ZOOM, turns),
            wants_checkpoint: session.game().ticks() > 0,
            session,
            sounds: Sounds::new(),
            caption: None,
            messages: Messages::default(),
            dialogue: DialogueBox::default(),
            effects: Effects::default(),
            items: Items::default(),
            thumbnails: Thumbnails::default(),
            follow: Follow::AtOnce,
            hover: None,
            stepped_against: None,
        });
        screen.reset();
        screen
    }

    /// Shows the walk as it is now, with its story if it is new.
    fn reset(&mut self) {
        (self.messages, self.effects, self.items, self.hover) = Default::default();
        self.follow = Follow::AtOnce;
        self.dialogue.dismiss();
        let walk = self.session.game();
        if walk.ticks() == 0 && !self.session.is_watching() {
            self.wants_checkpoint = false;
            self.dialogue.say(walk.dungeon().name(), None, walk.dungeon().story());
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Exit> {
        let focus = self.viewport.camera.focus();
        let response = self.viewport.allocate(ui);
        let finger = touch::steer(ui, &mut self.viewport);
        if self.viewport.camera.focus() != focus {
            self.follow = Follow::No;
        }
        self.effects.advance(self.session.elapsed());
        self.point(ui, response.hover_pos(), finger);
        let held = self.step_keys(ui);
        for _ in 0..self.session.due(ui) {
            held.into_iter().for_each(|direction| self.keep_stepping(direction));
            self.tick();
        }
        self.set_checkpoint();
        self.draw(ui, canvas);
        self.show_words(ui);
        if self.hud(ui) {
            return Some(Exit::Leave);
        }
        if hud::pressed(ui, Key::Escape) && !self.dialogue.dismiss() {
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
            self.dialogue.move_on();
        }
        let has_stepped = walk.steps() > steps && walk.mover() == Mover::Walker;
        self.sounds.extend(has_stepped.then_some(Sound::Step));
        // The level's clock stands still in a conversation.
        let is_running = walk.outcome().is_none() && walk.speech().is_none();
        let has_fired = is_running
            && walk.scripted_actors().fire_at(walk.level_ticks(), |cell| walk.is_in_view(cell));
        self.sounds.extend(has_fired.then_some(Sound::Shot));
        self.handle(events);
    }

    fn command(&mut self, command: Command) {
        self.dialogue.move_on();
        self.follow = Follow::Smoothly;
        match self.session.apply(command) {
            Ok(events) => self.handle(events),
            Err(refusal) => self.messages.line(refusal),
        }
    }

    /// Whether the hero can be sent somewhere now.
    fn takes_orders(&self) -> bool {
        self.session.takes_commands() && self.session.game().speech().is_none()
    }

    fn set_checkpoint(&mut self) {
        let is_chased = || self.session.game().figures().any(|it| it.role == Role::Chaser);
        if self.wants_checkpoint && self.session.takes_commands() && !is_chased() {
            self.wants_checkpoint = false;
            self.session.set_checkpoint();
        }
    }

    /// Draws the dialogue box and the lines above it. The last words are the end screen's.
    fn show_words(&mut self, ui: &Ui) {
        let walk = self.session.game();
        let (catalog, speech) = (walk.dungeon().catalog(), walk.speech());
        let clearance = match self.session.is_watching() {
            true if layout::is_compact(ui) => hud::floor(ui, &["replay"]),
            true => REPLAY_BAR,
            false => 0.0,
        };
        if walk.outcome().is_some() {
            let texts = self.dialogue.texts().map(str::to_owned);
            self.session.last_words = texts.chain(speech.map(|it| it.text)).collect();
            return self.messages.ui(ui, clearance);
        }
        self.dialogue.highlight = match self.session.next_command() {
            Some(&Command::Answer(choice)) => choice,
            _ => None,
        };
        let takes_replies = self.session.takes_commands();
        let view = DialogueView { catalog, speech, takes_replies, clearance };
        if let Some(Reply(choice)) = self.dialogue.ui(ui, view) {
            self.command(Command::Answer(choice));
        }
        self.messages.ui(ui, clearance + self.dialogue.height());
    }
}

#[cfg(test)]
mod tests;
