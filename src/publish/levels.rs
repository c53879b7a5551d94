//! The levels that a game is made of, each read once, and where their stairs lead.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Options, Warning};
use crate::dungeon::{Dungeon, Mode, PropertyIndex};
use crate::edit::project::MAX_LEVELS;
use crate::file::{self, AssetSource, FileError};
use crate::format;
use crate::grid::Trait;

/// A level as its designer has it.
pub(super) struct Level {
    /// From the root, and through no link.
    pub path: PathBuf,
    pub dungeon: Dungeon,
    /// What it calls the files that its stairs and rules lead to.
    pub exits: BTreeSet<String>,
    /// What reading another program's file dropped.
    pub warnings: Vec<Warning>,
}

impl Level {
    /// The real path of the file that it calls `name`.
    pub fn path_of(&self, name: &str) -> Result<PathBuf, FileError> {
        self.dungeon.locate(name).map(|path| file::resolved(&path))
    }

    pub fn has_start(&self) -> bool {
        self.dungeon.grid().find(Trait::Start).next().is_some()
    }

    /// Only a walk goes from one file to another. A game with no screen of its own is walked.
    pub fn is_walked(&self) -> bool {
        !matches!(self.dungeon.mode(), Mode::Defense | Mode::Quest)
    }
}

/// Reads each level when it is first asked for.
pub(super) struct LevelCache<'a> {
    /// The real path of what is published, whose layers the options give roles to.
    source: &'a Path,
    options: &'a Options,
    known: BTreeMap<PathBuf, Rc<Level>>,
}

impl<'a> LevelCache<'a> {
    pub fn new(source: &'a Path, options: &'a Options) -> Self {
        Self { source, options, known: BTreeMap::new() }
    }

    /// The level at `path`: as it is in the editor, or else on the disk, in any format.
    pub fn read(&mut self, path: &Path) -> Result<Rc<Level>, FileError> {
        self.read_from(&AssetSource::disk(), path)
    }

    /// The levels of an example that comes with the program are in memory.
    fn read_from(&mut self, assets: &AssetSource, path: &Path) -> Result<Rc<Level>, FileError> {
        let real = file::resolved(path);
        if let Some(known) = self.known.get(&real) {
            return Ok(known.clone());
        } else if self.known.len() == MAX_LEVELS {
            let cause = format_args!("a game may have no more than {MAX_LEVELS} levels");
            return Err(FileError::content(path, cause));
        }
        let (mut dungeon, mut warnings) =
            match self.options.unsaved.iter().find(|it| file::resolved(&it.path) == real) {
                Some(unsaved) => (unsaved.dungeon.clone(), Vec::new()),
                None if !assets.is_disk() => (Dungeon::load_from(assets, path)?, Vec::new()),
                None => {
                    file::require_ordinary(path)?;
                    let roles = if real == self.source { &self.options.roles[..] } else { &[] };
                    let loaded = format::read_with_roles(path, roles)?;
                    (loaded.dungeon, loaded.warnings)
                }
            };
        // Art that is broken is an error if the game uses it, and else of no matter.
        let problems = BTreeSet::from_iter(dungeon.catalog().problems().map(ToString::to_string));
        warnings.retain(|warning| !problems.contains(&warning.to_string()));
        if let Some(mode) = self.options.mode.filter(|_| real == self.source) {
            dungeon.set_mode(mode);
        }
        if dungeon.name().is_empty() {
            dungeon.set_name(path.file_stem().unwrap_or_default().to_string_lossy());
        }
        let index = PropertyIndex::of(dungeon.grid());
        let exits = dungeon.exits(&index).into_iter().map(str::to_owned).collect();
        let warnings = warnings.iter().map(|warning| Warning::new(path, warning)).collect();
        let level = Rc::new(Level { path: real.clone(), dungeon, exits, warnings });
        Ok(self.known.entry(real).or_insert(level).clone())
    }

    /// The level that `from` calls `name`.
    fn linked(&mut self, from: &Level, name: &str) -> Result<Rc<Level>, FileError> {
        let assets = from.dungeon.catalog().assets();
        from.dungeon.locate(name).and_then(|path| self.read_from(assets, &path)).map_err(|error| {
            FileError::content(&from.path, format_args!("it needs the level {error}"))
        })
    }

    /// `first`, and every level that a walk can come to from there.
    pub fn reached_from(&mut self, first: &Rc<Level>) -> Result<Vec<Rc<Level>>, FileError> {
        let (mut reached, mut next) = (vec![first.clone()], 0);
        while let Some(level) = reached.get(next).cloned() {
            for name in &level.exits {
                let other = self.linked(&level, name)?;
                if reached.iter().all(|known| known.path != other.path) {
                    reached.push(other);
                }
            }
            next += 1;
        }
        Ok(reached)
    }

    /// The level that a walked `level` says that its adventure begins in, if it does.
    pub fn named_first(&mut self, level: &Level) -> Result<Option<Rc<Level>>, FileError> {
        level.dungeon.first_level().map(|name| self.linked(level, name)).transpose()
    }

    /// Where the adventure that a walked `level` is part of begins, as the checks have it.
    pub fn first_of(&mut self, level: &Rc<Level>) -> Result<Rc<Level>, FileError> {
        let first = match self.named_first(level)? {
            None => self.reached_from(level)?.into_iter().find(|it| it.has_start()),
            named => named,
        };
        Ok(first.unwrap_or_else(|| level.clone()))
    }
}
