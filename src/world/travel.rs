//! Travel between levels: which level each flight of stairs has led to. A file is read the first
//! time that stairs lead to it and is then kept, so a save or a replay needs no level's file.

use std::error::Error;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};

use super::embedded;
use crate::dungeon::{Dungeon, LevelReader};
use crate::file::{self, AssetSource, FileError};

/// Where the levels that stairs name come from. Play reads files through nothing else.
#[derive(Clone, Debug)]
pub(crate) struct LevelSource {
    pub assets: AssetSource,
    /// What reads a level on the disk in any format. Without it, levels are native files.
    pub reader: Option<LevelReader>,
}

/// The most levels that are read before stairs lead to them.
const MAX_READ_AHEAD: usize = 100;

/// Levels that have been read for another game, and the one that it begins in.
type KnownLevels<'a> = (&'a LinkedLevels, &'a Dungeon);

impl LevelSource {
    fn of_save() -> Self {
        Self { assets: embedded::assets(), reader: None }
    }

    /// The level that stairs in `folder` call `name`. One level has one path, however it is named.
    fn locate(&self, folder: &Path, name: &str) -> Result<PathBuf, FileError> {
        let named = self.assets.locate(folder, name)?;
        let real = self.assets.is_disk().then(|| dunce::canonicalize(&named).ok()).flatten();
        Ok(real.or_else(|| self.assets.joined(folder, name)).unwrap_or(named))
    }

    fn read(&self, path: &Path) -> Result<Dungeon, FileError> {
        match self.reader.filter(|_| self.assets.is_on_disk(path)) {
            Some(read) => file::require_ordinary(path).and_then(|()| read(path)),
            None => Dungeon::load_from(&self.assets, path).map(|mut level| {
                level.set_file_stem(
                    path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                );
                level
            }),
        }
    }
}

/// Names a level for a whole game. The default is the one that the game began in.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub(crate) struct LevelId(usize);

/// The levels that stairs have led to. A release freezes this shape, and those within it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LinkedLevels {
    /// Where the first level is from. The game itself holds its dungeon.
    first: Location,
    others: Vec<LinkedLevel>,
    links: Vec<Link>,
    failures: Vec<TravelFailure>,
    #[serde(skip, default = "LevelSource::of_save")]
    pub source: LevelSource,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Location {
    /// It is empty for a dungeon that has no file.
    #[serde(serialize_with = "as_unicode")]
    file: PathBuf,
    /// What its stairs are relative to.
    #[serde(serialize_with = "as_unicode")]
    folder: PathBuf,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LinkedLevel {
    location: Location,
    #[serde(with = "embedded")]
    dungeon: Dungeon,
}

/// The level that stairs in another mean by `name`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Link {
    from: LevelId,
    name: String,
    to: LevelId,
}

/// A trip that could not be made. It fails in a replay too, though the file be mended since.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[serde(deny_unknown_fields)]
#[error("{message}")]
pub(crate) struct TravelFailure {
    trip: u64,
    message: String,
}

/// RON holds only Unicode.
fn as_unicode<S: Serializer>(path: &Path, target: S) -> Result<S::Ok, S::Error> {
    target.serialize_str(&path.to_string_lossy())
}

impl LinkedLevels {
    /// Those of a game that begins in `first`. Stairs to its `file` lead back to it, saved or not.
    pub fn new(first: &Dungeon, file: Option<&Path>) -> Self {
        let source =
            LevelSource { assets: first.catalog().assets().clone(), reader: first.level_reader() };
        let own = || source.locate(first.folder(), first.own_file()?).ok();
        let file =
            file.and_then(|file| dunce::canonicalize(file).ok()).or_else(own).unwrap_or_default();
        let first = Location { file, folder: first.folder().to_owned() };
        let (others, links, failures) = Default::default();
        Self { first, others, links, failures, source }
    }

    /// The dungeon of any level but the first, as it was designed.
    pub fn dungeon(&self, level: LevelId) -> Option<&Dungeon> {
        Some(&self.others.get(level.0.checked_sub(1)?)?.dungeon)
    }

    /// Whether every link leads to a level, as it may not in a file that has been tampered with.
    pub fn is_sound(&self) -> bool {
        self.links.iter().all(|link| link.to.0 <= self.others.len())
    }

    /// For a new game, whose trips are others.
    pub fn forget_failures(&mut self) {
        self.failures.clear();
    }

    /// Makes a game's `trip`th trip, by the stairs in `from` that lead to `name`. `arrive` is given
    /// the level there and its [`dungeon`](Self::dungeon), and may refuse.
    pub fn travel<T, E: Error + 'static>(
        &mut self,
        trip: u64,
        from: LevelId,
        name: &str,
        arrive: impl FnOnce(LevelId, Option<&Dungeon>) -> Result<T, E>,
    ) -> Result<T, TravelFailure> {
        if let Some(failure) = self.failures.iter().find(|it| it.trip == trip) {
            return Err(failure.clone());
        }
        let (levels, links) = (self.others.len(), self.links.len());
        let arrival: Result<T, Box<dyn Error>> = match self.follow(from, name, None) {
            Ok(to) => arrive(to, self.dungeon(to)).map_err(Into::into),
            Err(error) => Err(error.into()),
        };
        arrival.map_err(|error| {
            // The file is read again next time, since it may have been mended.
            self.others.truncate(levels);
            self.links.truncate(links);
            let failure = TravelFailure { trip, message: error.to_string() };
            self.failures.push(failure.clone());
            failure
        })
    }

    /// Reads every level that stairs and rules lead to from `first`, but for those that are `known`
    /// already. It returns false if there may be more: some are in a format that its source can't
    /// read, or are past the limit, or there is no folder to look in.
    pub fn read_all(&mut self, first: &Dungeon, known: Option<KnownLevels>) -> bool {
        let (mut is_complete, mut next) = (true, 0);
        while let Some(level) = if next == 0 { Some(first) } else { self.dungeon(LevelId(next)) } {
            let has_folder =
                !self.source.assets.is_disk() || !level.folder().as_os_str().is_empty();
            for name in level.linked_files() {
                let is_readable =
                    self.source.reader.is_some() || name.to_ascii_lowercase().ends_with(".ron");
                is_complete &= has_folder
                    && self.others.len() < MAX_READ_AHEAD
                    && (self.follow(LevelId(next), &name, known).is_ok() || is_readable);
            }
            next += 1;
        }
        is_complete
    }

    /// Every level but the first.
    pub fn others(&self) -> impl Iterator<Item = (LevelId, &Dungeon)> {
        (1..).map(LevelId).zip(self.others.iter().map(|it| &it.dungeon))
    }

    /// The level that stairs in `from` mean by `name`, if it has been read.
    pub fn known_link(&self, from: LevelId, name: &str) -> Option<LevelId> {
        self.links.iter().find(|it| it.from == from && it.name == name).map(|it| it.to)
    }

    pub fn file(&self, level: LevelId) -> Option<&Path> {
        Some(self.locations().nth(level.0)?.file.as_path()).filter(|it| !it.as_os_str().is_empty())
    }

    /// The level that was read from `file`.
    pub fn find(&self, file: &Path) -> Option<LevelId> {
        let has_file = |it: &Location| it.file == file && !file.as_os_str().is_empty();
        self.locations().position(has_file).map(LevelId)
    }

    pub(super) fn follow(
        &mut self,
        from: LevelId,
        name: &str,
        known: Option<KnownLevels>,
    ) -> Result<LevelId, FileError> {
        if let Some(to) = self.known_link(from, name) {
            return Ok(to);
        }
        let folder = &self.locations().nth(from.0).unwrap_or(&self.first).folder;
        let file = self.source.locate(folder, name)?;
        let found = self.find(&file);
        if found.is_none() {
            let copy = known.and_then(|(levels, first)| {
                Some(levels.dungeon(levels.find(&file)?).unwrap_or(first))
            });
            let dungeon = copy.map_or_else(|| self.source.read(&file), |it| Ok(it.clone()))?;
            let location = Location { file, folder: dungeon.folder().to_owned() };
            self.others.push(LinkedLevel { location, dungeon });
        }
        let to = found.unwrap_or(LevelId(self.others.len()));
        self.links.push(Link { from, name: name.to_owned(), to });
        Ok(to)
    }

    fn locations(&self) -> impl Iterator<Item = &Location> {
        std::iter::once(&self.first).chain(self.others.iter().map(|it| &it.location))
    }
}
