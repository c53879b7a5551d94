//! Whether a write may replace the file that the user named.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Cause, FileError, Fingerprint};

/// What a write must not destroy. The default lets it replace the named file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Guard {
    pub(super) sources: Vec<PathBuf>,
    expected: Expected,
}

/// What the named file may hold, if it exists.
#[derive(Clone, Debug, Default, PartialEq)]
enum Expected {
    #[default]
    Anything,
    /// What it held when it was last seen, or `None` if it wasn't there.
    AsSeen(Option<Fingerprint>),
    /// The same for each of several files. One that isn't listed wasn't there.
    EachAsSeen(BTreeMap<PathBuf, Fingerprint>),
}

impl Guard {
    /// For a file that may be replaced only while it holds what was `seen` in it.
    pub fn expecting(self, seen: Option<Fingerprint>) -> Self {
        Self { expected: Expected::AsSeen(seen), ..self }
    }

    /// [`Self::expecting`] for a write of several named files.
    pub fn expecting_each(self, seen: BTreeMap<PathBuf, Fingerprint>) -> Self {
        Self { expected: Expected::EachAsSeen(seen), ..self }
    }

    /// Adds files that the output is made from, and that hold more than it does.
    pub fn protecting(mut self, sources: impl IntoIterator<Item = PathBuf>) -> Self {
        self.sources.extend(sources);
        self
    }

    /// Why the named file at `path` must stay as it is.
    pub fn check(&self, path: &Path) -> Result<(), FileError> {
        if self.is_source(path) {
            let cause = "it is one of the files that this is made from, and writing over it \
                         would lose what it holds; choose another name";
            return Err(FileError::content(path, cause));
        }
        let seen = match &self.expected {
            Expected::Anything => return Ok(()),
            Expected::AsSeen(seen) => *seen,
            Expected::EachAsSeen(seen) => seen.get(path).copied(),
        };
        match path.is_file() && Fingerprint::of(path) != seen {
            true => Err(FileError::new(path, Cause::Changed)),
            false => Ok(()),
        }
    }

    /// Whether `path` is a source under any spelling: through links, or in another letter case.
    pub(super) fn is_source(&self, path: &Path) -> bool {
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let Some(target) = open(path) else { return false };
        self.sources.iter().any(|source| open(source).is_some_and(|source| source == target))
    }
}
