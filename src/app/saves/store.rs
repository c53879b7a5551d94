//! The user's folder of saves and replays. Each is a new file, and the only ones removed unasked are
//! old autosaves of the same playthrough. Test plays have a folder for each dungeon, apart.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::file_names::{file_name, has_extension};
use crate::app::scores::ScoreStore;
use crate::app::settings::Folders;
use crate::file::user_data::{self, StoredFile};
use crate::file::{self, FileError};
use crate::game::quest::data::Campaign;
use crate::game::quest::{CampaignMatch, CampaignProgress};
use crate::game::{Playthrough, RecordKind, identify};
use crate::publish::Bundle;
use crate::world::embedded;

const SAVE: &str = "save";
pub(super) const REPLAY: &str = "replay";
/// Of a game that was left unfinished, and that nobody asked to save.
const AUTOSAVE: &str = "auto.save";
pub const EXTENSIONS: [&str; 2] = [SAVE, REPLAY];

const TEST_PLAYS: &str = "test-plays";
const UNTITLED: &str = "untitled";
/// Of one playthrough, or of the test plays of one dungeon.
const MOST_AUTOSAVES: usize = 10;
/// In letters. File systems limit the length of a name.
const LONGEST_NAME: usize = 40;

#[derive(Clone)]
pub struct SaveStore {
    root: PathBuf,
    pub purpose: Purpose,
    /// The published game that these are the saves of.
    bundle: Option<Arc<Bundle>>,
    pub scores: ScoreStore,
}

/// Why a game is being played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Real,
    /// A designer is trying out their work, from the editor.
    Test,
}

/// What a file is named after.
pub struct SaveLabel {
    pub dungeon: String,
    pub progress: String,
}

type Write = dyn FnOnce(&Path) -> Result<(), FileError> + Send;

/// A copy of a game, which any thread can write.
pub struct PendingSave {
    pub label: SaveLabel,
    pub write: Box<Write>,
}

/// Whether `path` is meant as a campaign, a save or a replay: it is named like one, or holds one.
pub fn is_record(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS) || Campaign::is_named_by(path) || identify(path).is_ok()
}

impl SaveStore {
    /// That of real games.
    pub fn new(folders: &Folders) -> Self {
        let (root, scores) = (folders.data.join("saves"), ScoreStore::new(folders));
        Self { root, purpose: Purpose::Real, bundle: None, scores }
    }

    /// That of the published game in `bundle`.
    pub fn of_published(folders: &Folders, bundle: Arc<Bundle>) -> Self {
        Self { bundle: Some(bundle), ..Self::new(folders) }
    }

    /// Whether its players have no editor, and no way to its folder.
    pub fn is_published(&self) -> bool {
        self.bundle.is_some()
    }

    /// Where a published game's other maps are.
    pub fn bundle(&self) -> Option<&Bundle> {
        self.bundle.as_deref()
    }

    /// Runs `read`, in which saves find their pictures and levels where their game has them.
    pub fn reading<T>(&self, read: impl FnOnce() -> T) -> T {
        match &self.bundle {
            Some(bundle) => embedded::with_assets(bundle.assets(), read),
            None => read(),
        }
    }

    pub fn for_purpose(&self, purpose: Purpose) -> Self {
        Self { purpose, ..self.clone() }
    }

    /// The store for a game that goes on from the save at `path`. A test play stays one.
    pub fn for_save(&self, path: &Path) -> Self {
        let is_test = match [path, &self.root.join(TEST_PLAYS)].map(dunce::canonicalize) {
            [Ok(path), Ok(tests)] => path.starts_with(tests),
            _ => false,
        };
        self.for_purpose(if is_test { Purpose::Test } else { Purpose::Real })
    }

    /// Adds a file that stays until the user removes it.
    pub fn add(&self, game: PendingSave, kind: RecordKind) -> Result<PathBuf, FileError> {
        self.write(game, if kind == RecordKind::Replay { REPLAY } else { SAVE }, None)
    }

    /// Adds a save that nobody asked for, in place of an `earlier` one of the same sitting.
    pub fn autosave(
        &self,
        game: PendingSave,
        earlier: Option<PathBuf>,
    ) -> Result<PathBuf, FileError> {
        let name = game.label.dungeon.clone();
        let path = self.write(game, AUTOSAVE, earlier.as_deref())?;
        let obsolete = match earlier {
            Some(earlier) => Vec::from_iter((earlier != path).then_some(earlier)),
            None => self.oldest_autosaves(&name, &path),
        };
        // One that stays only takes up room.
        obsolete.iter().for_each(|it| _ = user_data::remove(it));
        Ok(path)
    }

    /// Those that `newest` makes too many. A damaged one is never among them.
    fn oldest_autosaves(&self, name: &str, newest: &Path) -> Vec<PathBuf> {
        let mut others = self.saves_of(name);
        others.retain(|it| it != newest && has_extension(it, &[AUTOSAVE]));
        if others.len() < MOST_AUTOSAVES {
            return Vec::new();
        }
        let Ok(own) = Playthrough::of(newest) else { return Vec::new() };
        let is_test = self.purpose == Purpose::Test;
        others.retain(|it| Playthrough::of(it).is_ok_and(|other| is_test || other == own));
        others.into_iter().skip(MOST_AUTOSAVES - 1).collect()
    }

    /// Writes under the first name that is free, or that is `own`.
    fn write(
        &self,
        PendingSave { label, write }: PendingSave,
        extension: &str,
        own: Option<&Path>,
    ) -> Result<PathBuf, FileError> {
        let folder = self.folder_of(&label.dungeon);
        user_data::create_folder(&folder)?;
        // Two windows that end together must not take the same name.
        let _lock = user_data::lock(&self.root);
        let words = [Some(stem_of(&label.dungeon)), file::slug(&label.progress)];
        let stem = Vec::from_iter(words.into_iter().flatten()).join("-");
        let path = file::numbered(&stem)
            .map(|name| folder.join(format!("{name}.{extension}")))
            .find(|path| Some(&**path) == own || !user_data::exists(path))
            .unwrap_or_default();
        write(&path).map(|()| path)
    }

    fn folder_of(&self, name: &str) -> PathBuf {
        match self.purpose {
            Purpose::Real => self.root.clone(),
            Purpose::Test => self.root.join(TEST_PLAYS).join(file::portable_stem(&stem_of(name))),
        }
    }

    /// The newest first.
    pub fn files(&self) -> Vec<StoredFile> {
        match self.purpose {
            Purpose::Real => files_in([self.root.clone()]),
            Purpose::Test => {
                files_in(user_data::list(&self.root.join(TEST_PLAYS)).into_iter().map(|it| it.path))
            }
        }
    }

    /// The saves that are named after the dungeon or the campaign `name`, the newest first.
    fn saves_of(&self, name: &str) -> Vec<PathBuf> {
        let start = stem_of(name) + "-";
        let paths = files_in([self.folder_of(name)]).into_iter().map(|it| it.path);
        paths.filter(|it| has_extension(it, &[SAVE]) && file_name(it).starts_with(&start)).collect()
    }

    /// It may be damaged.
    pub fn newest_save(&self) -> Option<StoredFile> {
        self.files().into_iter().find(|it| has_extension(&it.path, &[SAVE]))
    }

    /// The newest save of the campaign that `start` is the start of. It may be damaged: the player
    /// should hear of that, and not go on from an older one unawares.
    pub fn newest_campaign(&self, start: &CampaignProgress) -> Option<PathBuf> {
        let name = &start.campaign().name;
        let stages =
            ["before-quest", "quest", "finished"].map(|it| format!("{}-{it}", stem_of(name)));
        let mut likely = None;
        for path in self.saves_of(name) {
            if !stages.iter().any(|stage| file_name(&path).starts_with(stage)) {
                continue;
            }
            match self.reading(|| start.compare_with_save(&path)) {
                Ok(CampaignMatch::Same) => return Some(path),
                Ok(CampaignMatch::Likely) => likely = likely.or(Some(path)),
                Ok(CampaignMatch::Other) => {}
                Err(_) if matches!(identify(&path), Ok((RecordKind::Save, _))) => {}
                Err(_) => return likely.or(Some(path)),
            }
        }
        likely
    }
}

fn files_in(folders: impl IntoIterator<Item = PathBuf>) -> Vec<StoredFile> {
    let mut files = Vec::from_iter(folders.into_iter().flat_map(|it| user_data::list(&it)));
    files.retain(|it| has_extension(&it.path, &EXTENSIONS));
    files.sort_by_key(|it| Reverse((it.written, it.path.clone())));
    files
}

/// What the names of the files of the dungeon or the campaign called `name` begin with.
fn stem_of(name: &str) -> String {
    let short = String::from_iter(name.chars().take(LONGEST_NAME));
    file::slug(&short).unwrap_or_else(|| UNTITLED.to_owned())
}

#[cfg(test)]
mod tests;
