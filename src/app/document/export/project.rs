//! An export of all the levels of a project, with the unsaved ones as their tabs show them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::app::file_names::file_name;
use crate::edit::project::Unsaved;
use crate::file::{self, FileError, Fingerprint};
use crate::format::{self, ExportedProject, LevelSet, Options, Warning};

/// The folder within a project that it is exported into, where its own is chosen.
const USUAL_FOLDER: &str = "export";

#[derive(Clone)]
pub(in crate::app::document) struct ProjectExport {
    pub folder: PathBuf,
    /// What the levels' exports held when they were last written. Other files of their names stay,
    /// unless this is `None`.
    pub seen: Option<BTreeMap<PathBuf, Fingerprint>>,
}

impl ProjectExport {
    pub fn of(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), seen: Some(BTreeMap::new()) }
    }

    pub fn usual_destination(&self) -> PathBuf {
        self.folder.join(USUAL_FOLDER)
    }

    /// `folder` as it is typed: from the project's, if it lies in that.
    pub fn name_of(&self, folder: &Path) -> String {
        folder.strip_prefix(&self.folder).unwrap_or(folder).display().to_string()
    }

    /// Where it goes if the user chooses `folder`.
    pub fn destination(&self, folder: PathBuf) -> PathBuf {
        if file::resolved(&folder) == self.folder { self.usual_destination() } else { folder }
    }

    /// Writes it into `destination`, and notes what it wrote.
    pub fn write(
        &mut self,
        unsaved: Vec<Unsaved>,
        destination: &Path,
        mut options: Options,
    ) -> Result<Vec<Warning>, FileError> {
        let levels = LevelSet::with_unsaved(&self.folder, unsaved, &options.progress)?;
        if let Some(seen) = self.seen.clone() {
            options.guard = options.guard.expecting_each(seen);
        }
        let exported = format::write_project(&levels, destination, &options)?;
        let seen = exported.levels.iter();
        let seen = seen.filter_map(|it| Some((it.path.clone(), Fingerprint::of(&it.path)?)));
        self.seen = Some(seen.collect());
        Ok(warnings(exported))
    }
}

/// Those of a level start with the name of its export.
pub(super) fn warnings(exported: ExportedProject) -> Vec<Warning> {
    let own = exported.levels.iter().flat_map(|level| {
        level.warnings.iter().map(|warning| warning.clone().about(&file_name(&level.path)))
    });
    exported.warnings.iter().cloned().chain(own).collect()
}
