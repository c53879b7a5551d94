//! What a writer is given: one level or all of a project's, and the batch that takes their files.

use std::path::{Path, PathBuf};

use super::art_warnings::KindsInUse;
use super::{Format, Options, Warning, WriteResult, Writer, secrets};
use crate::dungeon::Dungeon;
use crate::file::{Batch, Cause, FileError};

/// A level to write.
pub(super) struct Level {
    /// In a format [with links](Format::with_links), those and the files in its fields start from
    /// the export's folder already. The paths of its art still start from its own.
    pub dungeon: Dungeon,
    /// Its file, which is in the batch's folder, as those of the other levels are.
    pub path: PathBuf,
    warnings: Vec<Warning>,
}

impl Level {
    pub fn new(dungeon: &Dungeon, path: &Path, options: &Options) -> Result<Self, FileError> {
        let (dungeon, warnings) = secrets::visible(dungeon, options)
            .map_err(|refusal| FileError::content(path, refusal))?;
        Ok(Self { dungeon: dungeon.into_owned(), path: path.to_owned(), warnings })
    }
}

/// What the files that levels share are named after, such as `crypt` for `crypt-tiles.png`.
#[derive(Clone, Copy)]
pub(super) enum Shared<'a> {
    Level(&'a str),
    Project(&'a str),
}

/// Levels that are written together. No file is replaced until the writer has returned.
pub(super) struct Export<'a> {
    pub format: &'a Format,
    /// There is at least one.
    pub levels: &'a [Level],
    pub options: &'a Options,
    /// It takes each level with [`Batch::write`], and what they share with [`Batch::generate`]. A
    /// dry run runs nothing that is given to it, so warnings must be found outside, and slow work
    /// is best done inside.
    pub batch: Batch,
    /// What was dropped or approximated.
    pub warnings: ExportWarnings,
    shared: Shared<'a>,
}

pub(super) struct ExportWarnings {
    /// Those of each level.
    pub levels: Vec<Vec<Warning>>,
    pub shared: Vec<Warning>,
}

impl<'a> Export<'a> {
    /// Writes all of `levels`, or nothing. `batch` has their names.
    pub fn run(
        (format, writer): (&'a Format, &Writer),
        levels: &'a [Level],
        shared: Shared<'a>,
        options: &'a Options,
        batch: Batch,
    ) -> Result<ExportWarnings, FileError> {
        let own = levels.iter().map(|level| level.warnings.clone()).collect();
        let warnings = ExportWarnings { levels: own, shared: Vec::new() };
        let mut export = Self { format, levels, options, batch, warnings, shared };
        (writer.write)(&mut export)?;
        let Self { batch, mut warnings, .. } = export;
        warnings.shared.extend(batch.finish()?.into_iter().map(Warning::new));
        let exported = levels.iter().zip(&mut warnings.levels).filter(|_| !format.is_native());
        for (Level { dungeon, .. }, warnings) in exported {
            let kinds = KindsInUse::of(dungeon);
            warnings.extend(kinds.unknown());
            if writer.draws_map {
                warnings.extend(kinds.outside(dungeon.catalog().entries().iter()).warning());
            }
        }
        Ok(warnings)
    }

    /// What the names of shared files start with: the name of the project, or of the only level.
    pub fn stem(&self) -> &'a str {
        let (Shared::Level(stem) | Shared::Project(stem)) = self.shared;
        stem
    }

    pub fn is_project(&self) -> bool {
        matches!(self.shared, Shared::Project(_))
    }

    /// Writes each level by itself, with its share of the progress.
    pub fn each(
        &mut self,
        write: impl Fn(&Dungeon, &Path, &Options, &mut Batch) -> WriteResult,
    ) -> Result<(), FileError> {
        for (nth, Level { dungeon, path, .. }) in self.levels.iter().enumerate() {
            let progress = self.options.progress.part(nth, self.levels.len());
            progress.report(0, 1).map_err(|_| FileError::new(path, Cause::Cancelled))?;
            let options = Options { progress, ..self.options.clone() };
            self.warnings.levels[nth].extend(write(dungeon, path, &options, &mut self.batch)?);
        }
        Ok(())
    }
}
