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
mod menu;
mod parent;
mod setups;

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Key, Modifiers, Ui};
use web_time::Instant;

use super::maps::SetupPicker;
use super::{PlayScreen, hud};
use crate::app::animation::clock::Clock;
use crate::app::file_names::file_name;
use crate::app::notice::Notices;
use crate::app::saves::{Label, PendingSave, Purpose, SaveStore};
use crate::app::scores::Scores;
use crate::dungeon::Dungeon;
use crate::file::FileError;
use crate::game::defense::data::Setup;
use crate::game::{Game, Outcome, Playback, RecordKind, Recording, Replay, RestoreError};
use crate::publish::Bundle;
use crate::random::fresh_seed;
use ending::EndScreen;
use menu::MenuPage;

pub use autosave::{AutosaveTimer, Autosaving, GameAutosave};
pub use culprit::Culprit;
pub use ending::Ending;
pub use parent::ParentGame;

/// How long one frame may spend on seeking a replay to another moment.
const SEEK_BUDGET: Duration = Duration::from_millis(40);

/// What a session needs to know of its game.
pub trait SessionGame: Game<Command: Send> + Send + 'static {
    /// The game's own controls, for the sheet of keys: what each does, and how.
    const KEYS: &[(&str, &str)];
    /// The same for a touch screen.
    const GESTURES: &[(&str, &str)];
    /// Whether things happen without the player.
    const IS_REAL_TIME: bool;
    /// Whether it may have no end. Its replay is then saved from the menu, and a test play of it
    /// never saves itself.
    const IS_CASUAL: bool = false;
    /// Whether it has a pause and speeds, and resumes paused.
    const CAN_PAUSE: bool = Self::IS_REAL_TIME && !Self::IS_CASUAL;

    /// Readies a game, new or resumed, to be played in the window.
    fn prepare(&mut self) {}

    /// The level that the menu tells of.
    fn level(&self) -> &Dungeon {
        self.origin().0
    }

    /// Whether enough has happened for it to be saved without being asked.
    fn deserves_autosave(&self) -> bool {
        true
    }

    /// How far it has come, for the name of a save: "wave 3".
    fn progress(&self) -> String;

    /// What the end screen says. It is asked once, when the game has an outcome. A published game
    /// leads on only to what is in its bundle.
    fn ending(&self, _: Option<&Bundle>) -> Ending {
        Ending::default()
    }

    /// Keeps what a real game has earned by its end, and says what is new in that.
    fn keep_score(&self, _: &SaveStore, _: &mut Notices) -> Vec<String> {
        Vec::new()
    }

    /// Its difficulty and its variant, if the player can choose those.
    fn setup(&self) -> Option<Setup> {
        None
    }

    /// What offers the other setups.
    fn setup_picker(&self, _: &Scores) -> Option<SetupPicker> {
        None
    }

    /// [`Game::restart`], in another setup.
    fn restart_in(&self, _: Setup, seed: u64) -> Result<Self, RestoreError> {
        self.restart(seed)
    }
}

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

    fn of(mut run: Run<G>, store: SaveStore) -> Self {
        if let Run::Playing(recording) = &mut run {
            recording.game_mut().prepare();
        }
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

    /// Whether it is a replay or over. A win within a [`ParentGame`] counts until that has been saved,
    /// and a defeat leaves its checkpoint.
    fn has_nothing_to_keep(&self) -> bool {
        let counts = |outcome| outcome == Outcome::Won && self.parent.is_some();
        let is_over = self.game().outcome().is_some_and(|it| !counts(it));
        self.is_watching() || is_over && self.fallback().is_none()
    }

    /// For when a save of the [`ParentGame`] holds all that has happened.
    pub fn mark_saved(&mut self) {
        self.autosave.discard();
    }

    fn pending_autosave(&self) -> Option<PendingSave> {
        let is_trial = G::IS_CASUAL && self.store.purpose == Purpose::Test;
        let is_worth_it = self.game().deserves_autosave() || self.store.bundle.is_some();
        (is_worth_it && !is_trial).then(|| self.unfinished())?
    }

    fn unfinished(&self) -> Option<PendingSave> {
        let recording = self.recording().filter(|_| !self.has_nothing_to_keep())?;
        let recording = self.fallback().unwrap_or(recording).clone();
        let label = self.label(recording.game());
        let save = self.parent.as_ref().map(|parent| parent.save.clone());
        let write = move |path: &Path| match save {
            Some(save_parent) => save_parent(&recording, path),
            None => recording.save(path),
        };
        Some(PendingSave { label, write: Box::new(write) })
    }

    /// Writes a save, or of a game that is over a replay.
    fn save(&mut self) {
        let Some(game) = self.unfinished().filter(|_| self.takes_commands()) else {
            return self.save_replay();
        };
        let written = self.store.add(game, RecordKind::Save).inspect(|_| self.mark_saved());
        self.report(written);
    }

    fn save_replay(&mut self) {
        let (label, replay) = (self.label(self.game()), self.replay());
        let write = Box::new(move |path: &Path| replay.save(path));
        self.report(self.store.add(PendingSave { label, write }, RecordKind::Replay));
    }

    fn report(&mut self, written: Result<PathBuf, FileError>) {
        match written {
            Ok(path) => self.notices.toast(format_args!("Saved as {}", file_name(&path))),
            Err(error) => self.notices.error("It was not saved", error),
        }
    }

    fn label(&self, game: &G) -> Label {
        let progress = match game.outcome() {
            _ if self.is_watching() => String::new(),
            Some(outcome) => outcome.to_string(),
            None => game.progress(),
        };
        match &self.parent {
            Some(ParentGame { name, stage, .. }) => {
                Label { dungeon: name.clone(), progress: format!("{stage} {progress}") }
            }
            None => Label { dungeon: game.origin().0.name().to_owned(), progress },
        }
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

impl<G: SessionGame> Autosaving for Session<G> {
    fn autosave(&mut self) {
        if let Some(game) = self.pending_autosave() {
            self.autosave.update(&self.store, game, &mut self.notices);
        }
    }

    fn save_on_exit(&mut self) -> Result<Option<PathBuf>, FileError> {
        self.pending_autosave().map_or(Ok(None), |game| self.autosave.finish(&self.store, game))
    }

    fn allows_loss(&mut self, error: &FileError) -> bool {
        self.is_paused |= G::CAN_PAUSE;
        self.autosave.allows_loss(error, &mut self.notices)
    }
}
