//! The levels of a project, read so that they can be exported together.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use super::links::is_native;
use super::{Progress, Warning};
use crate::dungeon::{Dungeon, Role};
use crate::edit::project::{MAX_ENTRIES, MAX_LEVELS, Scanner, Scope, Unsaved, is_pack};
use crate::file::{self, Cause, FileError, MAX_FILE_BYTES};
use crate::games::Sections;

/// Levels that [are exported together](super::write_project), with all that their links reach.
#[derive(Clone, Debug)]
pub struct LevelSet {
    /// What the files that they share are named after.
    pub(super) name: String,
    /// From the root, as the paths below are.
    pub(super) folder: PathBuf,
    pub(super) levels: BTreeMap<PathBuf, SourceLevel>,
    /// The files that links name, and that aren't there.
    pub(super) missing: BTreeSet<PathBuf>,
    /// The other files of the project, which an export must not replace.
    pub(super) others: BTreeSet<PathBuf>,
    /// The subfolders with native levels, none of which a link reaches.
    pub(super) unreached: BTreeSet<PathBuf>,
}

#[derive(Clone, Debug)]
pub(super) struct SourceLevel {
    pub dungeon: Dungeon,
    /// Those from reading it.
    pub warnings: Vec<Warning>,
}

impl LevelSet {
    /// The project in `folder`: its `.ron`, `.tmx` and `.tmj` files, and the levels that their
    /// links reach, wherever those are. A level that can't be read is an error.
    pub fn of_folder(folder: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::with_unsaved(folder.as_ref(), Vec::new(), &Progress::default())
    }

    /// The levels in `files`, of any format, and those that their links reach. The files that they
    /// share are named after `name`.
    pub fn of_files(
        name: &str,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, FileError> {
        let roots = Vec::from_iter(files.into_iter().map(|it| file::resolved(it.as_ref())));
        let Some(folder) = roots.first().map(|it| file::containing(it)) else {
            return Err(FileError::content(Path::new(name), "it has no level"));
        };
        Self::scan(name, folder, Scope { roots, ..Scope::default() }, &Progress::default())
    }

    /// [`Self::of_folder`], with the `unsaved` levels in place of their files.
    pub(crate) fn with_unsaved(
        folder: &Path,
        unsaved: Vec<Unsaved>,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        folder.read_dir().map_err(|error| FileError::new(folder, Cause::Read(error)))?;
        let folder = file::resolved(folder);
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let scope = Scope { folder: Some(folder.clone()), unsaved, ..Scope::default() };
        let set = Self::scan(&name, folder, scope, progress)?;
        Ok(Self { unreached: set.unreached_folders(), ..set })
    }

    fn scan(
        name: &str,
        folder: PathBuf,
        scope: Scope,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        let ((sender, results), watcher) = (mpsc::channel(), progress.clone());
        let roots = scope.roots.clone();
        let project = Scanner::new(move |path| {
            let is_other =
                Sections::default().iter().any(|it| it.1.explain_own_file(path).is_some());
            let loaded = (!is_other && watcher.report(0, 1).is_ok()).then(|| super::read(path))?;
            Some(loaded.map(|it| {
                _ = sender.send((path.to_owned(), (it.warnings, it.companions)));
                it.dungeon
            }))
        })
        .scan(scope);
        progress.report(0, 1).map_err(|_| FileError::new(&folder, Cause::Cancelled))?;
        if project.is_cut_short {
            let size = MAX_FILE_BYTES >> 20;
            let limits = format!("{MAX_LEVELS} levels, {size} MiB of them, or {MAX_ENTRIES} files");
            return Err(FileError::content(
                &folder,
                format_args!("it is past the limit of {limits}"),
            ));
        }

        let mut results = BTreeMap::from_iter(results.try_iter());
        let mut others = BTreeSet::from_iter(project.packs.into_iter().chain(project.other_files));
        let art = project.levels.iter().flat_map(|it| &it.dungeon).flat_map(Dungeon::files);
        others.extend(BTreeSet::from_iter(art).iter().map(|path| file::resolved(path)));
        let (mut levels, mut missing) = (BTreeMap::new(), BTreeSet::new());
        for level in project.levels.into_iter().filter_map(std::sync::Arc::into_inner) {
            let (warnings, companions) = results.remove(&level.path).unwrap_or_default();
            others.extend(companions);
            match level.dungeon {
                Ok(dungeon) => _ = levels.insert(level.path, SourceLevel { dungeon, warnings }),
                Err(error) if roots.contains(&level.path) => return Err(error),
                Err(_) if !level.path.exists() => _ = missing.insert(level.path),
                // A pack can have any name.
                Err(_) if others.contains(&level.path) => {}
                Err(error) => return Err(error),
            }
        }
        if levels.is_empty() {
            return Err(FileError::content(&folder, "it has no level: no .ron, .tmx or .tmj file"));
        }
        let (name, unreached) = (file::portable_stem(name), BTreeSet::new());
        Ok(Self { name, folder, levels, missing, others, unreached })
    }

    /// Each level's file, from the root, with its dungeon.
    pub fn levels(&self) -> impl Iterator<Item = (&Path, &Dungeon)> {
        self.levels.iter().map(|(path, level)| (path.as_path(), &level.dungeon))
    }

    /// Gives the layers called `name` a role, in every level that has one.
    pub(crate) fn set_layer_role(&mut self, name: &str, role: Role) -> Result<(), FileError> {
        let results = self.levels.iter_mut().map(|(path, level)| {
            level.dungeon.set_layer_role(name, role).map_err(|it| FileError::content(path, it))
        });
        results.reduce(Result::or).unwrap_or(Ok(()))
    }

    fn unreached_folders(&self) -> BTreeSet<PathBuf> {
        let entries = |folder: &Path| {
            let entries = folder.read_dir().into_iter().flatten().take(MAX_ENTRIES);
            entries.flatten().map(|entry| entry.path())
        };
        let is_reached = |folder: &Path| self.levels.keys().any(|it| it.starts_with(folder));
        let has_level = |folder: &Path| entries(folder).any(|it| is_native(&it) && !is_pack(&it));
        let folders = entries(&self.folder).map(|it| file::resolved(&it));
        folders.filter(|it| !is_reached(it) && has_level(it)).collect()
    }
}
