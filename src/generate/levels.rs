//! An adventure of several levels, whose stairs lead from each file to the next.

use std::path::{Path, PathBuf};

use super::puzzle::Links;
use super::{Recipe, TooSmall};
use crate::dungeon::Dungeon;
use crate::file::{self, FileError};
use crate::grid::{Size, final_checkpoint};
use crate::random::Random;

/// The most levels in a generated adventure.
pub const MAX_LEVELS: u8 = 9;

/// That of the seeds of the levels after the first.
const STREAM: u64 = 0x6c6576;

/// Why the levels of an adventure were not written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LevelsError {
    #[error(transparent)]
    TooSmall(#[from] TooSmall),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Recipe {
    /// A level with a puzzle for each of `files`, which are the names that they will have in one
    /// folder. The first has the map of this seed, and the last has the prize.
    pub fn generate_levels(&self, size: Size, files: &[String]) -> Result<Vec<Dungeon>, TooSmall> {
        let mut seeds = Random::with_stream(self.seed, STREAM);
        let level = |depth: usize| {
            let seed = if depth == 0 { self.seed } else { seeds.below(u32::MAX).into() };
            let mut dungeon =
                Self::new(self.style, seed).with_storeys(self.storeys).generate(size)?;
            let file = |depth: Option<usize>| files.get(depth?).map(String::as_str);
            let links =
                Links { depth, above: file(depth.checked_sub(1)), below: file(Some(depth + 1)) };
            self.add_puzzle(&mut dungeon, links)?;
            dungeon.set_first_level(links.above.and(files.first().cloned()));
            Ok(dungeon)
        };
        (0..files.len()).map(level).collect()
    }

    /// Saves `count` levels: `lair.ron` at `path`, and `lair-2.ron` and so on beside it. Only the
    /// first may replace a file that holds something else.
    pub(crate) fn save_levels(
        &self,
        size: Size,
        count: u8,
        path: &Path,
    ) -> Result<Vec<(PathBuf, Dungeon)>, LevelsError> {
        let [name, stem] = [path.file_name(), path.file_stem()]
            .map(|it| it.unwrap_or_default().to_string_lossy().into_owned());
        let later = (2..=count).map(|number| format!("{stem}-{number}.ron"));
        let files = Vec::from_iter([name].into_iter().chain(later));
        let paths = files.iter().map(|name| path.with_file_name(name));
        let levels = Vec::from_iter(paths.zip(self.generate_levels(size, &files)?));
        for (path, level) in levels.iter().skip(1).filter(|it| it.0.symlink_metadata().is_ok()) {
            file::require_ordinary(path)?;
            if file::read_text(path)? != level.to_text() {
                let cause =
                    "it would be replaced by a new level; delete it, or choose another name";
                return Err(FileError::content(path, cause).into());
            }
        }
        final_checkpoint();
        levels.iter().try_for_each(|(path, level)| level.save(path))?;
        Ok(levels)
    }
}
