//! The dungeons of `dungeons/`, compiled in so that the program runs from any folder.

use std::path::{Path, PathBuf};

use super::Dungeon;
use crate::file::{self, AssetSource, Batch, FileError};

/// A dungeon that comes with the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shipped {
    file_name: &'static str,
    text: &'static str,
    /// The levels that its stairs lead to, directly or not.
    other_levels: &'static [Shipped],
}

macro_rules! shipped {
    ($($name:literal),* $(,)?) => {
        &[$(Shipped {
            file_name: $name,
            text: include_str!(concat!("../../dungeons/", $name)),
            other_levels: &[],
        }),*]
    };
}

/// Every dungeon that comes with the program, but for [the adventure](Shipped::adventure).
pub fn shipped() -> &'static [Shipped] {
    shipped![
        "crypt-in-the-pines.ron",
        "heron-keep.ron",
        "kestrel-castle.ron",
        "long-gallery.ron",
        "winding-road.ron",
        "ossuary.ron",
        "tourney-field.ron",
        "last-bridge.ron",
        "mill-race.ron",
        "gatehouse.ron",
        "sunken-crypt.ron",
        "high-pass.ron",
        "dragons-roost.ron",
        "mill-cellars.ron",
        "toll-house.ron",
        "founders-rest.ron",
        "bell-foundry.ron",
        "drowned-abbey.ron",
    ]
}

impl Shipped {
    /// The first level of Gannet Light, an adventure. Its stairs lead to the others from any folder.
    pub fn adventure() -> Self {
        const LEVELS: &[Shipped] = shipped![
            "gannet-light/gannet-harbour.ron",
            "gannet-light/salt-caves.ron",
            "gannet-light/lighthouse.ron",
        ];
        Self { other_levels: &LEVELS[1..], ..LEVELS[0] }
    }

    /// The adventure, and then [the others](shipped).
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::adventure()].into_iter().chain(shipped().iter().copied())
    }

    /// The one whose file is called `file_name`, such as `heron-keep.ron`.
    pub fn named(file_name: &str) -> Option<Self> {
        Self::all().find(|it| it.file_name == file_name)
    }

    /// The name of its file in the project's `dungeons` folder.
    pub fn file_name(&self) -> &'static str {
        self.file_name
    }

    /// Itself, and then the levels that it leads to.
    pub fn levels(self) -> impl Iterator<Item = Self> {
        [self].into_iter().chain(self.other_levels.iter().copied())
    }

    /// A copy of it.
    pub fn dungeon(&self) -> Dungeon {
        let loaded = if self.other_levels.is_empty() {
            Dungeon::from_text(self.text, self.file_name)
        } else {
            let files = AssetSource::memory(self.levels().map(|it| (it.file_name, it.text)));
            Dungeon::load_from(&files, self.file_name)
        };
        loaded.unwrap_or_else(|error| panic!("a shipped dungeon is broken: {error}"))
    }

    /// Writes all its levels into a folder of their own within `parent`, and returns the first one's
    /// path. A copy that is there already is used if it is untouched, and is never replaced.
    pub fn copy_into(&self, parent: &Path) -> Result<PathBuf, FileError> {
        let place = |level: &Self, folder: &Path| {
            folder.join(Path::new(level.file_name).file_name().unwrap_or_default())
        };
        let is_usable = |folder: &PathBuf| {
            let is_untouched = |level: Self| {
                file::read_bytes(&place(&level, folder)).is_ok_and(|it| it == level.text.as_bytes())
            };
            folder.symlink_metadata().is_err() || self.levels().all(is_untouched)
        };
        let name = self.file_name.split(['/', '.']).next().unwrap_or_default();
        let folder = file::numbered(name).map(|it| parent.join(it)).find(is_usable);
        let mut batch = Batch::of_copies(&folder.unwrap_or_default());
        let folder = batch.folder().to_owned();
        for level in self.levels() {
            batch.copy(&place(&level, &folder), level.text.as_bytes().into());
        }
        batch.commit_copies().map(|()| place(self, &folder))
    }
}
