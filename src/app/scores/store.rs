//! The folder that scores are kept in. Every file in it counts. One that can't be read is left as
//! it is, for a newer program or its owner, and the scores go on in another.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Score, Scores};
use crate::app::file_names::{file_name, has_extension};
use crate::app::notice::Notices;
use crate::app::settings::Folders;
use crate::dungeon::Difficulty;
use crate::file::{self, FileError, user_data};
use crate::game::defense::data::MapId;

const STEM: &str = "scores";
const NOT_SAVED: &str = "Your stars and scores were not saved";

/// Its clones share what they know.
#[derive(Clone)]
pub struct ScoreStore {
    folder: PathBuf,
    known: Arc<Mutex<Known>>,
}

#[derive(Default)]
struct Known {
    /// All that was read or earned in this window, whether or not it could be written.
    scores: Scores,
    /// The unreadable files that the player has been told of.
    reported: BTreeSet<PathBuf>,
}

impl ScoreStore {
    pub fn new(folders: &Folders) -> Self {
        Self { folder: folders.data.join("scores"), known: Arc::default() }
    }

    /// The scores of every window. What could not be written before is tried again.
    pub fn read(&self, notices: &mut Notices) -> Scores {
        self.update(notices, |_| {})
    }

    /// Keeps whatever in `score` is better, and returns the scores from before.
    pub fn raise(
        &self,
        map: &MapId,
        difficulty: Difficulty,
        score: Score,
        notices: &mut Notices,
    ) -> Scores {
        self.update(notices, |scores| scores.raise(map, difficulty, score))
    }

    /// Returns the scores as they were before `change`.
    fn update(&self, notices: &mut Notices, change: impl FnOnce(&mut Scores)) -> Scores {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let made = user_data::create_folder(&self.folder);
        let _lock = user_data::lock(&self.folder);
        let (mut stored, mut readable) = (Scores::default(), Vec::new());
        for path in user_data::list(&self.folder).into_iter().map(|it| it.path) {
            if !file_name(&path).starts_with(STEM) || !has_extension(&path, &["ron"]) {
                continue;
            }
            match user_data::read_text(&path).and_then(|text| file::parse_ron(&path, &text)) {
                Ok(scores) => {
                    stored.merge(&scores);
                    readable.push(path);
                }
                Err(error) if known.reported.insert(path.clone()) => {
                    let outcome = "The file is left as it is, and new scores are kept beside it.";
                    let lines = [error.to_string(), outcome.to_owned()];
                    notices.warn("Some stars and scores could not be read", lines);
                }
                Err(_) => {}
            }
        }
        known.scores.merge(&stored);
        let before = known.scores.clone();
        change(&mut known.scores);
        if known.scores != stored {
            let mut paths = file::numbered(STEM).map(|it| self.folder.join(it + ".ron"));
            let path = paths.find(|it| readable.contains(it) || !user_data::exists(it));
            match made.and_then(|()| write(&path.unwrap_or_default(), &known.scores)) {
                Ok(()) => notices.withdraw(NOT_SAVED),
                Err(error) => {
                    let outcome =
                        "They count until this window is closed, and saving is tried again.";
                    notices.error(NOT_SAVED, format_args!("{error}\n{outcome}"));
                }
            }
        }
        before
    }
}

fn write(path: &Path, scores: &Scores) -> Result<(), FileError> {
    let layout = ron::ser::PrettyConfig::new().depth_limit(2);
    let text = file::ron_options().to_string_pretty(scores, layout).expect("it is plain data");
    user_data::write(path, &(text + "\n"))
}
