//! Every write: the files that the user named, and their companions. A named file is replaced if
//! the [`Guard`] allows it, and a companion only if we generated it and nobody has changed it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::new_files::NewFiles;
use super::spool::{Spool, SpooledFile};
use super::staged_file::{self, StagedFile, StagedFiles};
use super::{Cause, Encoding, FileError, Guard, WriteWarning, check_name, containing, numbered};

/// Work that was told to stop. Within a write, `?` makes it a [`Cause::Cancelled`].
#[derive(Debug, thiserror::Error)]
#[error("cancelled")]
pub(crate) struct Cancelled;

impl From<Cancelled> for io::Error {
    fn from(cancelled: Cancelled) -> Self {
        Self::other(cancelled)
    }
}

/// The files of one write. None replaces an earlier file until all are whole on the disk.
#[must_use]
#[derive(Default)]
pub(crate) struct Batch {
    named: Vec<PathBuf>,
    spool: Spool,
    written: Vec<SpooledFile>,
    folder: PathBuf,
    guard: Guard,
    is_dry_run: bool,
    generated: Vec<Generated>,
    copies: Vec<FileCopy>,
    /// Where each copy went, with its content, by the path that was wanted for it.
    copied: FxHashMap<PathBuf, Vec<FileCopy>>,
    /// The paths that no further companion can have, as [`folded`].
    claimed: FxHashSet<String>,
    warnings: Vec<WriteWarning>,
    made: NewFiles,
}

type FileCopy = (PathBuf, Arc<[u8]>);

struct Generated {
    /// It has no checksum yet.
    file: SpooledFile,
    encoding: Encoding,
}

impl Batch {
    /// For the file at `named`, unless `guard` refuses it. A dry run writes nothing, and runs
    /// none of the functions that it is given.
    pub fn new(named: &Path, guard: Guard, is_dry_run: bool) -> Result<Self, FileError> {
        let mut batch = Self::in_real_folder(containing(named), guard, is_dry_run);
        batch.add_name(named).map(|()| batch)
    }

    /// For files that are [named](Self::add_name) later. A missing folder is made, and goes again
    /// unless they are written.
    pub fn in_folder(folder: &Path, guard: Guard, is_dry_run: bool) -> Result<Self, FileError> {
        let mut made = NewFiles::default();
        if folder.exists() && !folder.is_dir() {
            return Err(FileError::content(folder, "it is a file, not a folder"));
        } else if !is_dry_run {
            made.add_folder(&super::resolved(folder)).map_err(|it| unwritten(folder, it))?;
        }
        Ok(Self { made, ..Self::in_real_folder(super::resolved(folder), guard, is_dry_run) })
    }

    fn in_real_folder(folder: PathBuf, guard: Guard, is_dry_run: bool) -> Self {
        // A source that is missing for now must not get a companion in its place.
        let claimed = guard.sources.iter().filter(|it| !it.exists()).map(|it| claim_of(it));
        Self { claimed: claimed.collect(), folder, guard, is_dry_run, ..Self::default() }
    }

    /// Keeps `path` for a file that the user named, unless the guard refuses it.
    pub fn add_name(&mut self, path: &Path) -> Result<(), FileError> {
        self.guard.check(path)?;
        if cfg!(windows) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            check_name(&name).map_err(|cause| FileError::content(path, cause))?;
        }
        self.claimed.insert(claim_of(path));
        self.named.push(path.to_owned());
        Ok(())
    }

    /// For copies alone, into `folder`.
    pub fn of_copies(folder: &Path) -> Self {
        Self { folder: super::resolved(folder), ..Self::default() }
    }

    /// Writes all of the copies, or none.
    pub fn commit_copies(self) -> Result<(), FileError> {
        self.finish().map(drop)
    }

    /// The named files' folder, from the root.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn warn(&mut self, warning: WriteWarning) {
        self.warnings.push(warning);
    }

    pub fn has_copies(&self) -> bool {
        !self.copies.is_empty()
    }

    /// `stem`, numbered if need be, for generated files that belong together and have these
    /// extensions. `is_needed` says whether earlier files of a stem must stay although untouched.
    pub fn claim_stem(
        &mut self,
        stem: &str,
        files: &[(&str, Encoding)],
        is_needed: impl Fn(&str) -> bool,
    ) -> String {
        let path = |stem: &str, extension: &str| self.folder.join(format!("{stem}.{extension}"));
        let mut kept = Vec::new();
        let free = numbered(stem).find(|stem| {
            let obstacle = files.iter().find(|&&(extension, encoding)| {
                let path = path(stem, extension);
                self.claimed.contains(&folded(&path)) || !self.may_generate(&path, encoding)
            });
            let obstacle = obstacle.or_else(|| files.first().filter(|_| is_needed(stem)));
            kept.extend(obstacle.map(|&(extension, _)| (path(stem, extension), extension)));
            obstacle.is_none()
        });
        let free = free.unwrap_or_default();
        for (taken, extension) in kept {
            self.warnings.push(WriteWarning::Renamed { taken, used: path(&free, extension) });
        }
        self.claimed.extend(files.iter().map(|(extension, _)| folded(&path(&free, extension))));
        free
    }

    fn may_generate(&self, path: &Path, encoding: Encoding) -> bool {
        let Ok(found) = path.symlink_metadata() else { return true };
        found.is_file()
            && !found.permissions().readonly()
            && encoding.is_untouched(path)
            && !self.guard.is_source(path)
    }

    /// Adds what `write` writes as the companion called `name`, whose stem was claimed.
    pub fn generate(
        &mut self,
        name: &str,
        encoding: Encoding,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        if !self.is_dry_run {
            let path = self.folder.join(name);
            let file = self.spool.add(&path, write).map_err(|error| unwritten(&path, error))?;
            self.generated.push(Generated { file, encoding });
        }
        Ok(())
    }

    /// Adds a copy of one of the user's files, and gives its path: `wanted`, which is in or below
    /// [`Self::folder`], numbered until it is free or has this very content. A copy is the
    /// user's to change, so none is ever replaced.
    pub fn copy(&mut self, wanted: &Path, content: Arc<[u8]>) -> PathBuf {
        let is_same = |path: &Path| {
            let found = path.symlink_metadata();
            found.is_ok_and(|it| it.is_file() && it.len() == content.len() as u64)
                && super::read_bytes(path).is_ok_and(|bytes| *bytes == *content)
        };
        let mut earlier = self.copied.get(wanted).into_iter().flatten();
        if let Some((path, _)) = earlier.find(|(_, earlier)| *earlier == content) {
            return path.clone();
        }
        let path = self.claim(wanted, is_same);
        self.copied.entry(wanted.to_owned()).or_default().push((path.clone(), content.clone()));
        if path != wanted && wanted.symlink_metadata().is_ok() {
            self.warn(WriteWarning::Renamed { taken: wanted.to_owned(), used: path.clone() });
        }
        if path.symlink_metadata().is_err() {
            self.copies.push((path.clone(), content));
        }
        path
    }

    /// `wanted`, numbered until no file has it, for a companion that has no content.
    pub fn claim_unused(&mut self, wanted: &Path) -> PathBuf {
        self.claim(wanted, |_| false)
    }

    fn claim(&mut self, wanted: &Path, is_reusable: impl Fn(&Path) -> bool) -> PathBuf {
        let name = wanted.file_name().unwrap_or_default().to_string_lossy();
        let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
        let mut paths = numbered(stem).map(|stem| wanted.with_file_name(stem + ending));
        let path = paths.find(|path| {
            (path.symlink_metadata().is_err() || is_reusable(path))
                && self.claimed.insert(folded(path))
        });
        path.unwrap_or_default()
    }

    /// Adds what `write` writes as the named file at `path`.
    pub fn write(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        if !self.is_dry_run {
            self.written.push(self.spool.add(path, write).map_err(|it| unwritten(path, it))?);
        }
        Ok(())
    }

    /// [Writes](Self::write) the only named file, and [finishes](Self::finish).
    pub fn commit(
        mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Vec<WriteWarning>, FileError> {
        let named = self.named.first().unwrap_or(&self.folder).clone();
        self.write(&named, write)?;
        self.finish()
    }

    /// Puts every file in its place: the companions, and then the named files.
    pub fn finish(mut self) -> Result<Vec<WriteWarning>, FileError> {
        if self.is_dry_run {
            return Ok(self.warnings);
        }
        let mut staged = StagedFiles::default();
        for Generated { file: spooled @ SpooledFile { path, .. }, encoding } in &self.generated {
            let content = encoding.checksummed(path, || self.spool.content(spooled));
            let file = content.and_then(|content| StagedFile::new(path.clone(), content));
            staged.push(path, file.map_err(|error| unwritten(path, error))?);
        }
        for file in &self.written {
            staged
                .push(&file.path, self.spool.stage(file).map_err(|it| unwritten(&file.path, it))?);
        }
        for (path, content) in &self.copies {
            self.made.add(path, content).map_err(|error| unwritten(path, error))?;
        }

        // A long export gives other programs time to write.
        self.named.iter().try_for_each(|path| self.guard.check(path))?;
        let mut generated = self.generated.iter();
        if let Some(changed) = generated.find(|it| !self.may_generate(&it.file.path, it.encoding)) {
            return Err(FileError::new(&changed.file.path, Cause::Changed));
        }
        staged.commit().map_err(|(path, error)| unwritten(path, error))?;
        self.made.keep();
        Ok(self.warnings)
    }
}

/// Replaces the file with what `write` writes, or leaves it as it was.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    Batch::new(path, Guard::default(), false)?.commit(write).map(drop)
}

fn claim_of(path: &Path) -> String {
    folded(&containing(path).join(path.file_name().unwrap_or_default()))
}

/// On Windows and macOS, names that differ only in letter case are one file.
fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

fn unwritten(path: &Path, error: io::Error) -> FileError {
    let folder = staged_file::folder_of(path);
    let error = match error.kind() {
        kind @ io::ErrorKind::NotFound if !folder.exists() => {
            io::Error::new(kind, format!("there is no folder {}", folder.display()))
        }
        _ => error,
    };
    FileError::new(path, error.downcast().map_or_else(Cause::Write, |Cancelled| Cause::Cancelled))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::file::Fingerprint;

    const TILESET: &[u8] = b"<?xml?>\n<tileset/>\n";

    fn batch(path: &Path, guard: Guard) -> Batch {
        let mut batch = Batch::new(path, guard, false).unwrap();
        let stem = batch.claim_stem("tiles", &[("tsx", Encoding::Xml)], |_| false);
        batch.generate(&(stem + ".tsx"), Encoding::Xml, |out| out.write_all(TILESET)).unwrap();
        batch.copy(&batch.folder().join("art/moss.png"), b"moss"[..].into());
        batch
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_whole_and_nothing_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("crypt.tmx");
        fs::write(&path, "old").unwrap();
        let failed = batch(&path, Guard::default()).commit(|out| {
            out.write_all(&[b'x'; 100_000])?;
            assert_eq!(folder.path().read_dir().unwrap().count(), 1, "a kill would leave a file");
            Err(io::ErrorKind::StorageFull.into())
        });
        let error = failed.unwrap_err();
        assert!(error.to_string().contains("crypt.tmx: cannot write it"), "{error}");
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_missing_folder_is_named() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("maps");
        let error = write_atomically(&folder.join("a.ron"), |_| Ok(())).unwrap_err().to_string();
        assert!(error.ends_with(&format!("there is no folder {}", folder.display())), "{error}");
    }

    #[test]
    fn a_file_that_changes_during_a_write_is_not_replaced() {
        for changed in ["crypt.tmx", "tiles.tsx"] {
            let folder = tempfile::tempdir().unwrap();
            let [path, changed] = ["crypt.tmx", changed].map(|name| folder.path().join(name));
            let guard = Guard::default().expecting(Fingerprint::of(&path));
            let error = batch(&path, guard).commit(|_| fs::write(&changed, "theirs")).unwrap_err();
            assert!(matches!(error.cause(), Cause::Changed), "{error}");
            assert_eq!(fs::read_to_string(changed).unwrap(), "theirs");
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }

    #[test]
    fn a_generated_file_is_ours_with_any_line_ends_and_not_under_another_name() {
        let folder = tempfile::tempdir().unwrap();
        let [path, tiles, kept] =
            ["crypt.tmx", "tiles.tsx", "kept.tsx"].map(|name| folder.path().join(name));
        batch(&path, Guard::default()).commit(|_| Ok(())).unwrap();
        fs::write(&tiles, fs::read_to_string(&tiles).unwrap().replace('\n', "\r\n")).unwrap();
        fs::copy(&tiles, &kept).unwrap();
        assert_eq!([tiles, kept].map(|it| Encoding::Xml.is_untouched(&it)), [true, false]);
    }

    #[test]
    fn a_long_generated_file_is_ours_until_its_last_byte_changes() {
        let folder = tempfile::tempdir().unwrap();
        let [path, cellar] = ["inn.svg", "cellar.svg"].map(|name| folder.path().join(name));
        let body = "<g/>\n".repeat(50_000);
        let mut batch = Batch::new(&path, Guard::default(), false).unwrap();
        batch.generate("cellar.svg", Encoding::Xml, |out| write!(out, "<?xml?>\n{body}")).unwrap();
        batch.commit(|out| out.write_all(b"inn")).unwrap();
        let text = fs::read_to_string(&cellar).unwrap();
        let checksum = crate::file::crc(["cellar.svg<?xml?>\n", &body].map(str::as_bytes));
        assert!(text == format!("<?xml?>\n<!-- undercroft-checksum {checksum:08x} -->\n{body}"));
        assert!(Encoding::Xml.is_untouched(&cellar));
        fs::write(&cellar, text.trim_end()).unwrap();
        assert!(!Encoding::Xml.is_untouched(&cellar));
    }
}
