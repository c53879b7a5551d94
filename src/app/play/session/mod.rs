//! What the screens of the games that can be won share: the clock, pause and speed, the menu, saves,
//! watching a replay, and the end screen.
//!
//! A screen owns a [`Session`]. In each frame it gives commands with `apply`, calls `tick` as often
//! as `due` says, draws `game`, puts `controls` on a plate, and ends with `overlay`.

mod autosave;
mod controls;
mod ending;
mod menu;
mod save_list;
mod store;
mod whole;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Key, Modifiers, Ui};

use super::clock::Clock;
use super::{PlayScreen, hud};
use crate::app::notice::Notices;
use crate::file::FileError;
use crate::game::{Game, Outcome, Playback, RecordKind, Recording, Replay};
use crate::random::fresh_seed;
use menu::Page;

pub use autosave::GameAutosave;
pub use ending::Ending;
pub use store::{EXTENSIONS, Label, PendingSave, Purpose, SaveStore, is_record};
pub use whole::Whole;

/// How long one frame may spend on winding a replay to another moment.
const WINDING_BUDGET: Duration = Duration::from_millis(40);

/// What a session needs to know of its game.
pub trait Hosted: Game<Command: Send> + Send + 'static {
    /// The game's own controls, for the sheet of keys: what each does, and how.
    const KEYS: &[(&str, &str)];
    /// Whether things happen without the player. Such a game can be paused, and resumes paused.
    const IS_REAL_TIME: bool;

    /// How far it has come, for the name of a save: "wave 3".
    fn progress(&self) -> String;

    /// What the end screen says. It is asked once, when the game has an outcome.
    fn ending(&self) -> Ending;
}

/// What the screen has to follow up.
pub enum Change {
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
    store: SaveStore,
    clock: Clock,
    speed: u32,
    is_paused: bool,
    autosave: GameAutosave,
    page: Option<Page>,
    /// What the end screen says, and when the game ended.
    ending: Option<(Ending, f64)>,
    has_jumped: bool,
    whole: Option<Whole<G>>,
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
    /// The tick that it is being wound to.
    goal: Option<u64>,
}

impl<G: Game> Run<G> {
    fn watching(replay: Replay<G>) -> Self {
        Self::Watching(Box::new(Watching { playback: replay.play(), replay, goal: None }))
    }
}

impl<G: Hosted> Session<G> {
    /// Plays `game`, which must be new.
    pub fn new(game: G, store: SaveStore) -> Self {
        Self::of(Run::Playing(Recording::new(game)), store)
    }

    /// Resumes a save, or watches a replay.
    pub fn open(path: &Path, kind: RecordKind, store: SaveStore) -> Result<Self, FileError> {
        if kind == RecordKind::Replay {
            return Ok(Self::of(Run::watching(Replay::load(path)?), store));
        }
        let session = Self::of(Run::Playing(Recording::resume(path)?), store);
        Ok(Self { is_paused: G::IS_REAL_TIME, ..session })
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
            ending: None,
            has_jumped: false,
            whole: None,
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

    pub fn store(&self) -> &SaveStore {
        &self.store
    }

    /// Whether the player's commands count: it is no replay, and not over.
    pub fn takes_commands(&self) -> bool {
        !self.is_watching() && self.game().outcome().is_none()
    }

    pub fn is_watching(&self) -> bool {
        matches!(self.run, Run::Watching(_))
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// The real seconds between the last two frames.
    pub fn elapsed(&self) -> f32 {
        self.clock.elapsed()
    }

    /// Does `command`. In a replay it does nothing.
    pub fn apply(&mut self, command: G::Command) -> Result<Vec<G::Event>, G::Refusal> {
        let Run::Playing(recording) = &mut self.run else { return Ok(Vec::new()) };
        recording.apply(command).inspect(|_| self.autosave.mark_changed())
    }

    /// How many ticks this frame has. Ask once in every frame.
    pub fn due(&mut self, ui: &Ui) -> u32 {
        let has_menu = self.page.as_ref().is_some_and(|page| !matches!(page, Page::End));
        let is_held = self.wind() || self.is_paused || has_menu;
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

    /// For Escape, when the screen has nothing of its own to put away.
    pub fn open_menu(&mut self) {
        self.page = Some(if self.ending.is_some() { Page::End } else { Page::Menu });
    }

    /// Draws the menu, the end screen, a replay's bar and the notices. Call it last in a frame.
    pub fn overlay(&mut self, ui: &Ui) -> Option<Change> {
        self.notice_the_end(ui.input(|input| input.time));
        if self.has_nothing_to_keep() {
            self.autosave.discard();
        }
        self.banner(ui);
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) {
            self.save();
        }
        let change = self.show_page(ui.ctx());
        if hud::pressed(ui, Key::F1) {
            self.page = Some(Page::Keys);
        }
        self.notices.show(ui.ctx());
        change.or_else(|| std::mem::take(&mut self.has_jumped).then_some(Change::Jumped))
    }

    /// Whether it is a replay or over. A win within a [`Whole`] counts until that has been saved.
    fn has_nothing_to_keep(&self) -> bool {
        let counts = |outcome| outcome == Outcome::Won && self.whole.is_some();
        self.is_watching() || self.game().outcome().is_some_and(|it| !counts(it))
    }

    /// Brings the autosave up to date, in the background.
    pub fn autosave(&mut self) {
        if let Some(game) = self.unfinished() {
            self.autosave.update(&self.store, game);
        }
    }

    /// Saves a game that is being left unfinished, and says where.
    pub fn save_on_exit(&mut self) -> Result<Option<PathBuf>, FileError> {
        self.unfinished().map_or(Ok(None), |game| self.autosave.finish(&self.store, game))
    }

    /// For when a save of the [`Whole`] holds all that has happened.
    pub fn mark_saved(&mut self) {
        self.autosave.discard();
    }

    /// [`GameAutosave::allows_loss`]. The game waits for the player's answer.
    pub fn allows_loss(&mut self, error: &FileError) -> bool {
        self.is_paused |= G::IS_REAL_TIME;
        self.autosave.allows_loss(error, &mut self.notices)
    }

    fn unfinished(&self) -> Option<PendingSave> {
        let recording = self.recording().filter(|_| !self.has_nothing_to_keep())?.clone();
        let save = self.whole.as_ref().map(|whole| whole.save.clone());
        let write = move |path: &Path| match save {
            Some(save_whole) => save_whole(&recording, path),
            None => recording.save(path),
        };
        Some(PendingSave { label: self.label(), write: Box::new(write) })
    }

    /// Writes a save, or of a game that is over a replay.
    fn save(&mut self) {
        let written = match self.unfinished().filter(|_| self.takes_commands()) {
            Some(game) => self.store.add(game, RecordKind::Save).inspect(|_| self.mark_saved()),
            None => {
                let (label, replay) = (self.label(), self.replay());
                let write = Box::new(move |path: &Path| replay.save(path));
                self.store.add(PendingSave { label, write }, RecordKind::Replay)
            }
        };
        match written {
            Ok(path) => {
                let name = path.file_name().unwrap_or_default().display();
                self.notices.toast(format_args!("Saved as {name}"));
            }
            Err(error) => self.notices.error("It was not saved", error),
        }
    }

    fn label(&self) -> Label {
        let game = self.game();
        let progress = match game.outcome() {
            _ if self.is_watching() => String::new(),
            Some(outcome) => outcome.to_string(),
            None => game.progress(),
        };
        match &self.whole {
            Some(Whole { name, stage, .. }) => {
                Label { dungeon: name.clone(), progress: format!("{stage} {progress}") }
            }
            None => Label { dungeon: game.origin().0.name().to_owned(), progress },
        }
    }

    /// Saves the game in hand, and says whether it may be replaced.
    fn make_room(&mut self) -> bool {
        self.save_on_exit().err().is_none_or(|error| self.allows_loss(&error))
    }

    /// The same dungeon from its start, with other luck.
    fn restart(&mut self) {
        let (dungeon, numbers, _) = self.game().origin();
        match G::restore(dungeon, numbers.clone(), fresh_seed(), None) {
            Ok(game) if self.make_room() => self.replace(Run::Playing(Recording::new(game))),
            Ok(_) => {}
            Err(cause) => self.notices.error("It can't be started again", cause),
        }
    }

    /// Watches the game that has ended, or the replay again.
    fn watch(&mut self) {
        if self.make_room() {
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
        *self = Self {
            has_jumped: true,
            whole: self.whole.take(),
            ..Self::of(run, self.store.clone())
        };
    }

    /// Moves a replay towards the moment that was asked for, and says whether it had to.
    fn wind(&mut self) -> bool {
        let Run::Watching(watching) = &mut self.run else { return false };
        let Watching { replay, playback, goal: Some(goal) } = &mut **watching else { return false };
        if *goal < playback.game().ticks() {
            (*playback, self.ending) = (replay.play(), None);
        }
        let began = Instant::now();
        let is_there = |it: &Playback<G>| it.game().ticks() >= *goal || it.is_over();
        while !is_there(playback) && began.elapsed() < WINDING_BUDGET {
            playback.tick();
        }
        if is_there(playback) {
            watching.goal = None;
        }
        self.has_jumped = true;
        true
    }
}
