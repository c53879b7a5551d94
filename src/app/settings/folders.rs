//! Where the program keeps its own files.

use std::path::{Path, PathBuf};

/// The user's folders for this program. Each is made when something is first written to it.
#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// The platform's own, or for a user with no home, ones in the working folder.
    #[cfg(feature = "app")]
    pub fn of_user() -> Self {
        match directories::ProjectDirs::from("", "", "undercroft") {
            Some(own) => Self { config: own.config_dir().into(), data: own.data_dir().into() },
            None => Self::under(Path::new(".undercroft")),
        }
    }

    /// Those of the published game with this id, which shares nothing with the editor.
    pub fn of_game(&self, id: &str) -> Self {
        let folder = self.data.join("games").join(id);
        Self { config: folder.clone(), data: folder }
    }

    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), data: root.join("data") }
    }

    /// Where imported art waits until its dungeon is first saved.
    pub fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }
}
