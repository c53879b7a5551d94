//! What the screens of the games share: the clock, pause and speed, the menu, saves,
//! watching a replay, and the end screen.
//!
//! A screen owns a [`Session`]. In each frame it gives commands with `apply`, calls `tick` as often
//! as `due` says, draws `game`, puts `controls` on a panel, and ends with `overlay`.

mod autosave;
mod checkpoint;
mod controls;
mod culprit;
mod ending;
mod game;
mod menu;
mod parent;
mod saving;
mod setups;

use std::path::Path;
use std::time::Duration;

use egui::{Key, Modifiers, Ui};
use web_time::Instant;

use super::maps::SetupPicker;
use super::{PlayScreen, hud};
use crate::app::animation::clock::Clock;
use crate::app::notice::Notices;
use crate::app::saves::SaveStore;
use crate::dungeon::Dungeon;
use crate::file::FileError;
use crate::game::{Game, Playback, RecordKind, Recording, Replay, RestoreError};
use crate::random::fresh_seed;
use ending::EndScreen;
use menu::MenuPage;

pub use autosave::{AutosaveTimer, Autosaving, GameAutosave};
pub use culprit::Culprit;
pub use ending::Ending;
pub use game::SessionGame;
pub use parent::ParentGame;

/// How long one frame may spend on seeking a replay to another moment.
const SEEK_BUDGET: Duration = Duration::from_millis(40);

/// What the screen has to follow up.
pub enum SessionEvent {
    /// The game is another or at another moment, so what was being animated no longer holds.
    Jumped,
    /// The player chose the ending's [`Ending::onward`].
    Onward,
    Exit(Exit),
}

/// How a game's screen ends.
pub enum Exit {
    Leave,
    To(PlayScreen),
}

pub struct Session<G: Game> {
    run: Run<G>,
    pub store: SaveStore,
    clock: Clock,
    speed: u32,
    pub is_paused: bool,
    autosave: GameAutosave,
    page: Option<MenuPage>,
    setup_picker: Option<SetupPicker>,
    ending: Option<EndScreen>,
    /// What was said as the game ended, for the end screen.
    pub last_words: Vec<String>,
    checkpoint: Option<Recording<G>>,
    has_jumped: bool,
    parent: Option<ParentGame<G>>,
    /// Whether the game is ahead of what its screen has shown, so that the end screen must wait.
    pub is_ahead: bool,
    pub notices: Notices,
}

enum Run<G: Game> {
    Playing(Recording<G>),
    Watching(Box<Watching<G>>),
}

struct Watching<G: Game> {
    replay: Replay<G>,
    playback: Playback<G>,
    /// The tick that it is seeking.
    goal: Option<u64>,
}

impl<G: Game> Run<G> {
    fn watching(replay: Replay<G>) -> Self {
        Self::Watching(Box::new(Watching { playback: replay.play(), replay, goal: None }))
    }
}

impl<G: SessionGame> Session<G> {
    /// Plays `game`, which must be new.
    pub fn new(game: G, store: SaveStore) -> Self {
        Self::of(Run::Playing(Recording::new(game)), store)
    }

    pub fn watching(replay: Replay<G>, store: SaveStore) -> Self {
        Self::of(Run::watching(replay), store)
    }

    /// Resumes a save, or watches a replay.
    pub fn open(path: &Path, kind: RecordKind, store: SaveStore) -> Result<Self, FileError> {
        if kind == RecordKind::Replay {
            return Ok(Self::watching(Replay::load(path)?, store));
        }
        let session = Self::of(Run::Playing(Recording::resume(path)?), store);
        Ok(Self { is_paused: G::CAN_PAUSE, ..session })
    }

    fn of(run: Run<G>, store: SaveStore) -> Self {
        Self {
            run,
            store,
            clock: Clock::default(),
            speed: 1,
            is_paused: false,
            autosave: GameAutosave::default(),
            page: None,
            setup_picker: None,
            ending: None,
            last_words: Vec::new(),
            checkpoint: None,
            has_jumped: false,
            parent: None,
            is_ahead: false,
            notices: Notices::default(),
        }
    }

    pub fn game(&self) -> &G {
        match &self.run {
            Run::Playing(recording) => recording.game(),
            Run::Watching(watching) => watching.playback.game(),
        }
    }

    /// The dungeon as it was designed.
    pub fn original(&self) -> &Dungeon {
        self.game().origin().0
    }

    /// Whether the player's commands count: it is no replay, and not over.
    pub fn takes_commands(&self) -> bool {
        !self.is_watching() && self.game().outcome().is_none()
    }

    pub fn is_watching(&self) -> bool {
        matches!(self.run, Run::Watching(_))
    }

    /// In a replay, what the player did next.
    pub fn next_command(&self) -> Option<&G::Command> {
        let Run::Watching(watching) = &self.run else { return None };
        watching.playback.next_command()
    }

    /// The real seconds between the last two frames.
    pub fn elapsed(&self) -> f32 {
        self.clock.elapsed
    }

    /// Does `command`. In a replay it does nothing.
    pub fn apply(&mut self, command: G::Command) -> Result<Vec<G::Event>, G::Refusal> {
        let Run::Playing(recording) = &mut self.run else { return Ok(Vec::new()) };
        recording.apply(command).inspect(|_| self.autosave.mark_changed())
    }

    /// How many ticks this frame has. Ask once in every frame.
    pub fn due(&mut self, ui: &Ui) -> u32 {
        let has_menu = self.page.as_ref().is_some_and(|page| !matches!(page, MenuPage::End));
        let is_held = self.seek() || self.is_paused || has_menu;
        self.clock.advance(ui.input(|input| input.time), if is_held { 0 } else { self.speed })
    }

    pub fn tick(&mut self) -> Vec<G::Event> {
        match &mut self.run {
            Run::Playing(recording) => {
                let events = recording.tick();
                if !events.is_empty() {
                    self.autosave.mark_changed();
                }
                events
            }
            Run::Watching(watching) => watching.playback.tick(),
        }
    }

    fn open_menu(&mut self) {
        self.page = Some(if self.ending.is_some() { MenuPage::End } else { MenuPage::Menu });
    }

    /// For when the screen has nothing of its own to close. It takes the key, or the menu would
    /// close on it again.
    pub fn open_menu_by_escape(&mut self, ui: &Ui) {
        self.open_menu();
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    }

    /// Draws the menu, the end screen, a replay's bar and the notices. Call it last in a frame.
    pub fn overlay(&mut self, ui: &Ui) -> Option<SessionEvent> {
        self.detect_ending(ui.input(|input| input.time));
        if self.has_nothing_to_keep() {
            self.autosave.discard();
        }
        self.banner(ui);
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) {
            self.save();
        }
        let change = self.show_page(ui.ctx());
        if hud::pressed(ui, Key::F1) {
            self.page = Some(MenuPage::Keys);
        }
        self.notices.show(ui.ctx());
        change.or_else(|| std::mem::take(&mut self.has_jumped).then_some(SessionEvent::Jumped))
    }

    /// The same dungeon from its start, with another seed.
    fn restart(&mut self) {
        self.start_again(self.game().restart(fresh_seed()));
    }

    fn start_again(&mut self, game: Result<G, RestoreError>) {
        match game {
            Ok(game) if self.save_before_replacing() => {
                self.replace(Run::Playing(Recording::new(game)))
            }
            Ok(_) => {}
            Err(cause) => self.notices.error("It can't be started again", cause),
        }
    }

    /// Watches the game that has ended, or the replay again.
    fn watch(&mut self) {
        if self.save_before_replacing() {
            self.replace(Run::watching(self.replay()));
        }
    }

    fn replay(&self) -> Replay<G> {
        match &self.run {
            Run::Playing(recording) => recording.replay(),
            Run::Watching(watching) => watching.replay.clone(),
        }
    }

    fn replace(&mut self, run: Run<G>) {
        let fresh = Self::of(run, self.store.clone());
        *self = Self { has_jumped: true, parent: self.parent.take(), ..fresh };
    }

    /// Moves a replay towards the moment that was asked for, and says whether it had to.
    fn seek(&mut self) -> bool {
        let Run::Watching(watching) = &mut self.run else { return false };
        let Watching { replay, playback, goal: Some(goal) } = &mut **watching else { return false };
        if *goal < playback.game().ticks() {
            (*playback, self.ending) = (replay.play(), None);
        }
        let began = Instant::now();
        let is_there = |it: &Playback<G>| it.game().ticks() >= *goal || it.is_over();
        while !is_there(playback) && began.elapsed() < SEEK_BUDGET {
            playback.tick();
        }
        if is_there(playback) {
            watching.goal = None;
        }
        self.has_jumped = true;
        true
    }
}
