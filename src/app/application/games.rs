//! Starting, autosaving and leaving a game.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::documents::UNPLAYABLE;
use super::{App, Screen};
use crate::app::document::{OPEN_FAILED, opening};
use crate::app::editor::EditorScreen;
use crate::app::job::MOST_CELLS_AT_ONCE;
use crate::app::play::PlayScreen;
use crate::app::saves::Purpose;
use crate::check::Finding;
use crate::dungeon::{Dungeon, Mode, Shipped};
use crate::file::FileError;
use crate::format;
use crate::game::defense::data::{MapId, Setup};
use crate::generate::{Recipe, Style};
use crate::grid::{Cell, Size};
use crate::random::fresh_seed;

const RANDOM_STYLES: [Style; 3] = [Style::Rooms, Style::Rooms, Style::Caves];
const STARTING: &str = "Starting the game";
const NOT_STARTED: &str = "It can't be played";

impl App {
    pub fn game(&self) -> Option<&PlayScreen> {
        if let Screen::Play(game, _) = &self.screen { Some(game) } else { None }
    }

    pub fn start_game(&mut self, game: PlayScreen) {
        self.drop_game();
        let previous = std::mem::replace(&mut self.screen, Screen::Editor);
        self.screen = Screen::Play(game, previous.into());
        self.services.egui.request_repaint();
    }

    /// Starts `game`, or shows why there is none in a notice headed `title`.
    fn try_start(&mut self, game: Result<PlayScreen, impl Display>, title: impl Display) {
        match game {
            Ok(game) => self.start_game(game),
            Err(cause) => self.services.notices.error(title, cause),
        }
    }

    /// Plays the active document, turned as its editor shows it, or walks it from the cell `start`.
    /// Its stairs lead to the other levels as they are in their tabs.
    pub(super) fn play_document(&mut self, purpose: Purpose, start: Option<Cell>, setup: Setup) {
        self.finish_following_ids();
        self.update_project();
        let (open, saves) = (self.documents.active(), self.services.saves.for_purpose(purpose));
        let (editor, file) = (&open.document.editor, open.document.path().map(Path::to_owned));
        let turns = open.screen.as_ref().map_or(0, EditorScreen::turns);
        let (dungeon, revision) = (editor.linked_dungeon(), editor.history().revision());
        let (egui, is_large) =
            (&self.services.egui, dungeon.grid().cell_count() > MOST_CELLS_AT_ONCE);
        let pixels = <[f32; 2]>::from(egui.content_rect().size() * egui.pixels_per_point());
        let pixels = pixels.map(|side| side as u32);
        let run = move || {
            let game = match start {
                Some(cell) => PlayScreen::walk_from(cell, &dungeon, file, turns, saves),
                None => PlayScreen::with_setup(&dungeon, dungeon.mode(), setup, file, turns, saves),
            };
            let game = game.map_err(|cause| cause.to_string())?;
            Ok::<_, String>(if is_large { game.warmed_up(pixels) } else { game })
        };
        self.start_job(open.document.work(STARTING), run, move |game, app| {
            app.documents.active_mut().unplayable = game.is_err().then_some(revision);
            app.services.notices.withdraw(UNPLAYABLE);
            app.try_start(game, UNPLAYABLE);
        });
    }

    pub(super) fn play_steps(&mut self, finding: Finding) {
        let (open, saves) =
            (self.documents.active(), self.services.saves.for_purpose(Purpose::Test));
        let turns = open.screen.as_ref().map_or(0, EditorScreen::turns);
        let dungeon = open.document.editor.linked_dungeon();
        let run = move || {
            PlayScreen::steps_to(&finding, &dungeon, turns, saves).map_err(|it| it.to_string())
        };
        self.start_job(open.document.work(STARTING), run, |game, app| {
            app.try_start(game, "The steps can't be played")
        });
    }

    pub(super) fn play_file(&mut self, path: PathBuf, setup: Setup) {
        let (work, saves) = (opening(&path), self.services.saves.clone());
        let run = move || {
            let dungeon = format::read(&path)?.dungeon;
            let game =
                PlayScreen::with_setup(&dungeon, dungeon.mode(), setup, Some(path), 0, saves);
            Ok::<_, FileError>(game.map_err(|cause| cause.to_string()))
        };
        self.start_job(work, run, |read, app| match read {
            Ok(game) => app.try_start(game, NOT_STARTED),
            Err(error) => app.services.notices.error(format_args!("It {OPEN_FAILED}"), error),
        });
    }

    pub(super) fn play_dungeon(&mut self, dungeon: &Dungeon, setup: Setup) {
        let saves = self.services.saves.clone();
        let game = PlayScreen::with_setup(dungeon, dungeon.mode(), setup, None, 0, saves);
        self.try_start(game, NOT_STARTED);
    }

    pub(super) fn play_shipped(&mut self, shipped: Shipped, setup: Setup) {
        let dungeon = shipped.dungeon();
        if dungeon.mode() != Mode::Defense {
            return self.play_dungeon(&dungeon, setup);
        }
        let (id, saves) =
            (MapId::Shipped(shipped.file_name().to_owned()), self.services.saves.clone());
        self.try_start(PlayScreen::defense(&dungeon, Some(id), setup, 0, saves), NOT_STARTED);
    }

    pub(super) fn play_shipped_campaign(&mut self) {
        self.try_start(PlayScreen::shipped_campaign(self.services.saves.clone()), NOT_STARTED);
    }

    /// Starts a campaign, resumes a save or shows a replay. The documents stay as they are.
    pub(super) fn open_record(&mut self, path: &Path, purpose: Purpose) {
        let game = PlayScreen::open(path, self.services.saves.for_purpose(purpose));
        self.try_start(game, format_args!("It {OPEN_FAILED}"));
    }

    /// Saves the running game, in the background.
    pub fn autosave_game(&mut self) {
        if let Screen::Play(game, _) = &mut self.screen {
            game.saving().autosave();
        }
    }

    /// Saves and leaves the running game, if there is one. Returns whether nothing was lost.
    pub(super) fn leave_game(&mut self) -> bool {
        let Screen::Play(game, _) = &mut self.screen else { return true };
        let Some(saved) = game.save_to_leave() else { return false };
        self.drop_game();
        let (saves, notices) = (&self.services.saves, &mut self.services.notices);
        let is_newest = |path: &PathBuf| saves.newest_save().is_some_and(|it| it.path == *path);
        match &saved {
            Ok(None) => {}
            Ok(Some(path)) if self.screen.is_title() && is_newest(path) => {
                notices.toast("The game is kept under Continue")
            }
            Ok(Some(_)) => notices.toast("The game is kept in File › Saved games"),
            Err(error) => notices.error("The unfinished game was not saved", error),
        }
        if let Screen::Title(title) = &mut self.screen {
            title.refresh(&self.services);
        }
        saved.is_ok()
    }

    /// Goes back to the screen that started the game, without saving it.
    pub fn drop_game(&mut self) {
        if let Screen::Play(_, previous) = &mut self.screen {
            self.screen = std::mem::replace(&mut **previous, Screen::Editor);
        }
    }
}

pub(super) fn random_dungeon() -> Dungeon {
    let (seed, size) = (fresh_seed(), Size::new(44, 36).expect("it is small"));
    let style = RANDOM_STYLES[seed as usize % RANDOM_STYLES.len()];
    Recipe::new(style, seed).with_puzzle().generate(size).expect("it is large enough")
}
