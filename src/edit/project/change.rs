//! Changes that rewrite a project's files at once, all or none, and that undo takes back.

use std::path::{Path, PathBuf};

use super::kind_rename::KindRename;
use super::{Level, MAX_LEVELS, Project, is_pack};
use crate::dungeon::Dungeon;
use crate::edit::{Editor, Label};
use crate::file::{self, FileError, Transaction};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ProjectChange {
    /// A level or a pack gets another name in its folder.
    RenameFile {
        old: PathBuf,
        new: PathBuf,
    },
    RenameKind(KindRename),
    /// Levels are told where their adventure begins.
    FirstLevel(Vec<Beginning>),
}

/// A level's first level, before and after.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Beginning {
    level: PathBuf,
    old: Option<PathBuf>,
    new: Option<PathBuf>,
}

/// A change that undo or redo has made in the document, and that the rest of the project lacks.
#[derive(Clone, Debug)]
pub(crate) struct PendingChange {
    pub change: ProjectChange,
    /// The position in history to go back to, if it can't be made.
    pub retreat: usize,
}

/// Why a project was left as it was.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ProjectError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("A file that may refer to it cannot be read. {0}")]
    Unreadable(String),
    #[error(
        "The folder is too large to search: a project has at most {MAX_LEVELS} levels. Move this \
         one's levels to a folder of their own."
    )]
    TooLarge,
    #[error("Another kind is already called {0:?}.")]
    KindTaken(String),
    #[error("The pack no longer has the kind {0:?}.")]
    KindGone(String),
}

impl ProjectChange {
    /// Gives the file at `path` the name `stem`, before the ending that it has.
    pub fn renaming(path: &Path, stem: &str) -> Result<Self, file::NameError> {
        let name = format!("{stem}{}", Self::split_name(path).1);
        file::check_name(&name)?;
        Ok(Self::RenameFile { old: path.to_owned(), new: path.with_file_name(name) })
    }

    /// The part of a file's name that can be changed, and its ending.
    pub fn split_name(path: &Path) -> (String, String) {
        let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let dots = name.rmatch_indices('.').take(if is_pack(path) { 2 } else { 1 });
        let ending = name.split_off(dots.last().map_or(name.len(), |(at, _)| at));
        (name, ending)
    }

    /// Makes the level at `path` the first of all that are joined to it, unless it is so already.
    pub fn beginning_in(path: &Path, project: &Project) -> Option<Self> {
        let joined = project.joined_to(project.position(path)?).into_iter();
        let levels = joined.map(|(index, _)| &project.levels[index]);
        let changes = levels.filter(|it| it.dungeon.is_ok()).map(|level| Beginning {
            level: level.path.clone(),
            old: level.first.clone(),
            new: (level.path != path).then(|| path.to_owned()),
        });
        let changes = Vec::from_iter(changes.filter(|it| it.old != it.new));
        (!changes.is_empty()).then_some(Self::FirstLevel(changes))
    }

    /// What its step of history is called.
    pub fn name(&self) -> &'static str {
        match self {
            Self::RenameFile { .. } => "Rename file",
            Self::RenameKind(_) => "Rename kind",
            Self::FirstLevel(_) => "Change first level",
        }
    }

    pub fn inverse(&self) -> Self {
        let back = |it: &Beginning| Beginning {
            level: it.level.clone(),
            old: it.new.clone(),
            new: it.old.clone(),
        };
        match self.clone() {
            Self::RenameFile { old, new } => Self::RenameFile { old: new, new: old },
            Self::RenameKind(rename) => Self::RenameKind(rename.inverse()),
            Self::FirstLevel(all) => Self::FirstLevel(all.iter().map(back).collect()),
        }
    }

    /// Where the file at `path` is afterwards.
    pub fn moved<'a>(&'a self, path: &'a Path) -> &'a Path {
        match self {
            Self::RenameFile { old, new } if old == path => new,
            _ => path,
        }
    }

    /// What it makes of `dungeon`, which is the level at `path`, unless that is no change. Ask
    /// before the files are changed.
    pub fn applied_to(
        &self,
        dungeon: &Dungeon,
        path: Option<&Path>,
    ) -> Result<Option<Dungeon>, ProjectError> {
        let mut after = dungeon.clone();
        match self {
            Self::RenameFile { old, new } => after.follow_renamed_file(old, new),
            Self::RenameKind(rename) => rename.apply(&mut after)?,
            Self::FirstLevel(all) => {
                for change in all.iter().filter(|it| Some(&*it.level) == path) {
                    after.set_first_level(change.new.as_deref().map(|it| dungeon.name_for(it)));
                }
            }
        }
        Ok((after != *dungeon).then_some(after))
    }

    /// What it does to the files of `project`, which was scanned with no unsaved work. The levels
    /// that it changes but that aren't native files come second, for the editor to open.
    pub fn plan(
        &self,
        project: &Project,
    ) -> Result<(Transaction, Vec<(PathBuf, Dungeon)>), ProjectError> {
        if project.is_cut_short {
            return Err(ProjectError::TooLarge);
        }
        let (mut files, mut foreign) = (Transaction::default(), Vec::new());
        match self {
            Self::RenameFile { old, new } => files.rename(old, new),
            Self::RenameKind(rename) => rename.rewrite_packs(&project.packs, &mut files)?,
            Self::FirstLevel(_) => {}
        }
        for Level { path, dungeon, fingerprint, .. } in project.levels.iter().map(|it| &**it) {
            let is_native = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
            match dungeon {
                Ok(dungeon) => match self.applied_to(dungeon, Some(path))? {
                    Some(after) if is_native => files.rewrite(path, *fingerprint, after.to_text()),
                    Some(after) => foreign.push((path.clone(), after)),
                    None => {}
                },
                Err(error) => self.pass_over(path, error)?,
            }
        }
        Ok((files, foreign))
    }

    /// Lets the file at `path`, which gave `error`, be left alone unless its text has the old name.
    pub fn pass_over(&self, path: &Path, error: &FileError) -> Result<(), ProjectError> {
        let name = match self {
            Self::RenameFile { old, .. } => old.file_name().unwrap_or_default().to_string_lossy(),
            Self::RenameKind(rename) => rename.old.as_str().into(),
            Self::FirstLevel(_) => return Ok(()),
        };
        match file::require_ordinary(path).and_then(|()| file::read_text(path)) {
            Ok(text) if text.contains(&*name) => Err(ProjectError::Unreadable(error.to_string())),
            _ => Ok(()),
        }
    }
}

impl Editor {
    /// Makes the document `dungeon`, as one step.
    pub(crate) fn replace(&mut self, label: impl Into<Label>, dungeon: Dungeon) {
        (self.stroke, self.hover) = (None, None);
        // It is never refused.
        _ = self.edit_freely(label, |state| {
            state.dungeon = dungeon;
            Ok(())
        });
    }

    /// Adds `change`, which the project has had, to history. It makes the document `after`.
    pub(crate) fn record_change(&mut self, change: &ProjectChange, after: Option<Dungeon>) {
        let position = self.history.position();
        after.into_iter().for_each(|after| self.replace(change.name(), after));
        self.history.attach(position, change, &self.state.dungeon, self.state.level);
    }

    /// The changes that undo and redo have passed since this was last asked, in order.
    pub(crate) fn take_pending_changes(&mut self) -> Vec<PendingChange> {
        std::mem::take(&mut self.history.pending)
    }
}
