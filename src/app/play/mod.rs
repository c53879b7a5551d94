//! The games' screens. Each plays on a copy of the dungeon, turns input into the game's
//! commands, and shows its events.

mod defense;
mod dialogue;
mod hud;
mod layout;
mod maps;
mod messages;
mod published;
mod quest;
mod session;
mod start_view;
mod touch;
mod walk;
#[cfg(feature = "app")]
mod warm_up;

use std::io::Write;
use std::path::{Path, PathBuf};

use egui::{Key, Ui};

use super::saves::{Purpose, SaveStore};
use super::sound::Sounds;
use super::viewport::Canvas;
use crate::check::Finding;
use crate::dungeon::{Dungeon, Mode};
use crate::file::FileError;
use crate::game::defense::Defense;
use crate::game::defense::data::{DefenseConfig, MapId, Setup};
use crate::game::quest::data::Campaign;
use crate::game::quest::{CampaignProgress, CampaignSource, Quest};
use crate::game::walk::{Walk, replay_of};
use crate::game::{RecordKind, identify};
use crate::grid::Cell;
use crate::random::fresh_seed;
use defense::DefenseScreen;
use quest::{CampScreen, QuestScreen};
use session::{Autosaving, Exit, Session};
use walk::WalkScreen;

pub use maps::{DefenseMap, MapChoice, MapList, MapSeries, file_id};
pub use published::GameEntry;
pub use session::AutosaveTimer;
pub use start_view::StartView;

pub enum PlayScreen {
    Walk(Box<WalkScreen>),
    Defense(Box<DefenseScreen>),
    Quest(Box<QuestScreen>),
    Camp(Box<CampScreen>),
}

/// Why a dungeon can't be played. It displays as one sentence.
pub type Unplayable = Box<dyn std::error::Error>;

impl PlayScreen {
    /// A game of `dungeon`, which is from `file`, seen after `turns` of the camera.
    pub fn new(
        dungeon: &Dungeon,
        mode: Mode,
        file: Option<PathBuf>,
        turns: i32,
        store: SaveStore,
    ) -> Result<Self, Unplayable> {
        Self::with_setup(dungeon, mode, Setup::default(), file, turns, store)
    }

    /// The same with a `setup`, which only tower defense has a use for.
    pub fn with_setup(
        dungeon: &Dungeon,
        mode: Mode,
        setup: Setup,
        file: Option<PathBuf>,
        turns: i32,
        store: SaveStore,
    ) -> Result<Self, Unplayable> {
        let seed = fresh_seed();
        Ok(match mode {
            Mode::Defense => {
                let file = file.filter(|_| store.purpose == Purpose::Real);
                Self::defense(dungeon, file.map(|it| file_id(dungeon, &it)), setup, turns, store)?
            }
            Mode::Quest => {
                let session = Session::new(Quest::new(dungeon, seed)?, store);
                Self::Quest(QuestScreen::new(session, turns))
            }
            // A game with no screen of its own is walked.
            _ => {
                let session = Session::new(Walk::from_file(dungeon, file.as_deref(), seed)?, store);
                Self::Walk(WalkScreen::new(session, turns))
            }
        })
    }

    /// Tower defense, which counts for the scores of `map`.
    pub fn defense(
        dungeon: &Dungeon,
        map: Option<MapId>,
        setup: Setup,
        turns: i32,
        store: SaveStore,
    ) -> Result<Self, Unplayable> {
        let config = DefenseConfig { map, ..dungeon.defense_config().for_setup(setup) };
        let session = Session::new(Defense::with_config(dungeon, config, fresh_seed())?, store);
        Ok(Self::Defense(DefenseScreen::new(session, turns)))
    }

    /// A walk in `dungeon`, whichever game it was made for, that begins in `cell`.
    pub fn walk_from(
        cell: Cell,
        dungeon: &Dungeon,
        file: Option<PathBuf>,
        turns: i32,
        store: SaveStore,
    ) -> Result<Self, Unplayable> {
        let walk = Walk::from_file(dungeon, file.as_deref(), fresh_seed())?.start_at(cell)?;
        Ok(Self::Walk(WalkScreen::new(Session::new(walk, store), turns)))
    }

    /// A replay of the steps that lead to `finding`, which is about `dungeon`.
    pub fn steps_to(
        finding: &Finding,
        dungeon: &Dungeon,
        turns: i32,
        store: SaveStore,
    ) -> Result<Self, Unplayable> {
        let replay = finding.play().and_then(|play| replay_of(dungeon, play));
        let replay = replay.ok_or("The first level has no floor to begin on.")?;
        let mut screen = WalkScreen::new(Session::watching(replay, store), turns);
        screen.caption = Some(finding.message().to_owned());
        Ok(Self::Walk(screen))
    }

    /// The start of the campaign that comes with the program.
    pub fn shipped_campaign(store: SaveStore) -> Result<Self, Unplayable> {
        let camp = CampScreen::new(&Campaign::shipped(), CampaignSource::Shipped, store)?;
        Ok(Self::Camp(Box::new(camp)))
    }

    /// Starts the campaign, resumes the save, or shows the replay, that is at `path`.
    pub fn open(path: &Path, store: SaveStore) -> Result<Self, FileError> {
        if Campaign::is_named_by(path) {
            let camp = CampScreen::new(&Campaign::load(path)?, CampaignSource::file(path), store);
            return Ok(Self::Camp(Box::new(camp.map_err(|it| FileError::content(path, it))?)));
        }
        store.reading(|| Self::resume(path, store.for_save(path)))
    }

    fn resume(path: &Path, store: SaveStore) -> Result<Self, FileError> {
        Ok(match identify(path)? {
            (RecordKind::Campaign, _) => quest::screen_of(CampaignProgress::resume(path)?, store),
            (kind, Mode::Quest) => {
                Self::Quest(QuestScreen::new(Session::open(path, kind, store)?, 0))
            }
            (kind, Mode::Defense) => {
                Self::Defense(DefenseScreen::new(Session::open(path, kind, store)?, 0))
            }
            (kind, _) => Self::Walk(WalkScreen::new(Session::open(path, kind, store)?, 0)),
        })
    }

    /// The dungeon that is being played.
    pub fn dungeon(&self) -> &Dungeon {
        match self {
            Self::Walk(screen) => screen.session.game().dungeon(),
            Self::Defense(screen) => screen.session.original(),
            Self::Quest(screen) => screen.session.original(),
            Self::Camp(screen) => screen.progress.next_quest(),
        }
    }

    #[cfg(test)]
    pub fn defense_game(&self) -> Option<&Defense> {
        if let Self::Defense(screen) = self { Some(screen.session.game()) } else { None }
    }

    /// Returns whether the player asks to leave the game.
    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> bool {
        let exit = match self {
            Self::Walk(screen) => screen.ui(ui, canvas),
            Self::Defense(screen) => screen.ui(ui, canvas),
            Self::Quest(screen) => screen.ui(ui, canvas),
            Self::Camp(screen) => screen.ui(ui, canvas),
        };
        // Flames, water and mobs never rest.
        ui.ctx().request_repaint();
        match exit {
            Some(Exit::Leave) => return true,
            Some(Exit::To(next)) => *self = next,
            None => {}
        }
        hud::pressed(ui, Key::F5)
    }

    /// What is to be heard since this was last asked.
    pub fn take_sounds(&mut self) -> Sounds {
        match self {
            Self::Walk(screen) => std::mem::take(&mut screen.sounds),
            Self::Defense(screen) => std::mem::take(&mut screen.sounds),
            Self::Quest(screen) => std::mem::take(&mut screen.animator.sounds),
            Self::Camp(_) => Sounds::new(),
        }
    }

    /// Saves a game that the player asks to leave, and says where. It returns `None` if that fails
    /// and the player has yet to be told.
    pub fn save_to_leave(&mut self) -> Option<Result<Option<PathBuf>, FileError>> {
        let saved = self.saving().save_on_exit();
        saved.as_ref().err().is_none_or(|error| self.saving().allows_loss(error)).then_some(saved)
    }

    /// For when the program must end, and only a terminal can be told of a failure.
    pub fn save_without_prompt(&mut self) {
        if let Err(error) = self.saving().save_on_exit() {
            // The terminal may be gone, and `eprintln!` would then panic.
            _ = writeln!(std::io::stderr(), "error: {error}");
        }
    }

    pub fn saving(&mut self) -> &mut dyn Autosaving {
        match self {
            Self::Walk(screen) => &mut screen.session,
            Self::Defense(screen) => &mut screen.session,
            Self::Quest(screen) => &mut screen.session,
            Self::Camp(screen) => &mut **screen,
        }
    }
}
