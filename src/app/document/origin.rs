//! Where the open document came from, and what its file held when it was last read or written.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::app::file_names::file_name;
use crate::dungeon::Dungeon;
use crate::file::{self, Fingerprint};

/// The default is a document that came from no file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Origin {
    /// The file that a save goes to: a native one, or the Tiled map that was opened.
    pub file: Option<PathBuf>,
    /// The name of the format of `file`, unless that is native.
    pub format: Option<String>,
    /// The file of another format that it was read from, which is never saved over.
    pub import: Option<PathBuf>,
    /// What `file` held when it was last read or written.
    pub fingerprint: Option<Fingerprint>,
    /// A later content of `file`, which the user chose not to reload.
    #[serde(skip)]
    pub declined: Option<Fingerprint>,
    /// The folder of the project that it was opened in.
    #[serde(skip)]
    pub project: Option<PathBuf>,
}

impl Origin {
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().or(self.import.as_deref())
    }

    /// What prompts and the window's title call `dungeon`.
    pub fn name(&self, dungeon: &Dungeon) -> String {
        match (self.path(), dungeon.name()) {
            (Some(path), _) => file_name(path),
            (None, "") => "Untitled".to_owned(),
            (None, name) => name.replace(char::is_control, " "),
        }
    }

    /// The name, less its extension, that is offered for a file written from `dungeon`.
    pub fn stem(&self, dungeon: &Dungeon) -> String {
        match self.path().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => file::slug(dungeon.name()).unwrap_or_else(|| "untitled".to_owned()),
        }
    }
}
