//! The games in a published bundle: what they are called, and starting one.

use std::path::{Path, PathBuf};

use super::maps::bundled_id;
use super::quest::CampScreen;
use super::{PlayScreen, Unplayable};
use crate::app::saves::SaveStore;
use crate::catalog;
use crate::dungeon::Mode;
use crate::game::defense::data::Setup;
use crate::game::quest::CampaignSource;
use crate::game::quest::data::Campaign;
use crate::publish::Bundle;

/// A game that a bundle offers.
pub struct GameEntry {
    pub path: PathBuf,
    pub name: String,
    /// "Tower defense".
    pub genre: &'static str,
}

impl GameEntry {
    /// One that can't be read is listed too, and says why when it is started.
    pub fn of(bundle: &Bundle, path: &Path) -> Self {
        let described = match Campaign::is_named_by(path) {
            true => Campaign::load_from(bundle.assets(), path).map(|it| (it.name, "Campaign")),
            false => bundle.level(path).map(|it| (it.name().to_owned(), genre(it.mode()))),
        };
        let (name, genre) = described.unwrap_or_else(|_| (title_of(path), "Unreadable"));
        Self { path: path.to_owned(), name, genre }
    }
}

fn genre(mode: Mode) -> &'static str {
    match mode {
        Mode::Defense => "Tower defense",
        Mode::Quest => "Quest",
        _ => "Adventure",
    }
}

fn title_of(path: &Path) -> String {
    catalog::title(&path.file_prefix().unwrap_or_default().to_string_lossy())
}

impl PlayScreen {
    /// Starts the dungeon or the campaign at `path` in `bundle`. Only tower defense has a `setup`.
    pub fn published(
        bundle: &Bundle,
        path: &Path,
        setup: Setup,
        store: SaveStore,
    ) -> Result<Self, Unplayable> {
        if Campaign::is_named_by(path) {
            let campaign = Campaign::load_from(bundle.assets(), path)?;
            let camp = CampScreen::new(&campaign, CampaignSource::File(path.to_owned()), store)?;
            return Ok(Self::Camp(Box::new(camp)));
        }
        let dungeon = bundle.level(path)?;
        match dungeon.mode() {
            Mode::Defense => Self::defense(&dungeon, Some(bundled_id(path)), setup, 0, store),
            mode => Self::new(&dungeon, mode, None, 0, store),
        }
    }
}
