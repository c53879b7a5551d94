//! Replacing a file by renaming a whole new one over it.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

/// What the name of a staged file starts with. Random letters follow.
const PREFIX: &str = ".undercroft-partial-";
const RANDOM_LETTERS: usize = 8;
/// Linux follows no more.
const MAX_LINKS: usize = 40;
/// A lock takes an open file, of which macOS allows a program 256.
const MAX_LOCKS: usize = 64;

/// A file's new content, whole on the disk beside it. Dropped, it is deleted. It is locked, and
/// the system lets go of a lock however a process ends, so [`remove_abandoned`] can tell.
pub(super) struct StagedFile {
    lock: Option<File>,
    file: TempPath,
    target: PathBuf,
}

impl StagedFile {
    /// `target` is no link: see [`target_of`].
    pub fn new(target: PathBuf, mut content: impl Read) -> io::Result<Self> {
        let mut file = hidden_name().make_in(folder_of(&target), |path| File::create_new(path))?;
        // Some drives have no locks. Nothing is removed from those.
        file.as_file().try_lock().ok();
        if let Ok(old) = target.metadata() {
            copy_access_rights(&old, file.as_file());
        }
        io::copy(&mut content, file.as_file_mut())?;
        // A full disk may show only now, and must show before any file is replaced.
        file.as_file().sync_all()?;
        let (lock, file) = file.into_parts();
        Ok(Self { lock: Some(lock), file, target })
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.persist(&self.target)?;
        // So that the new name outlasts a power cut, where a folder can be opened.
        File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

fn hidden_name() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS);
    builder
}

/// Files that replace others together, each with the path that an error names.
#[derive(Default)]
pub(super) struct StagedFiles<'a>(Vec<(&'a Path, StagedFile)>);

impl<'a> StagedFiles<'a> {
    pub fn push(&mut self, path: &'a Path, mut file: StagedFile) {
        file.lock.take_if(|_| self.0.len() >= MAX_LOCKS);
        self.0.push((path, file));
    }

    /// If one can't take its place, those before it are taken back, on a drive that has hard links.
    pub fn commit(self) -> Result<(), (&'a Path, io::Error)> {
        let (count, mut added, mut replaced) = (self.0.len(), Vec::new(), Vec::new());
        for (nth, (path, file)) in (1..).zip(self.0) {
            let (target, was_there) = (file.target.clone(), file.target.exists());
            let link = |backup: &Path| fs::hard_link(&target, backup);
            let backup = (was_there && nth < count)
                .then(|| hidden_name().make_in(folder_of(&target), link).ok());
            if let Err(error) = file.commit() {
                added.into_iter().for_each(|path| _ = fs::remove_file(path));
                for (backup, target) in replaced {
                    tempfile::NamedTempFile::<()>::persist(backup, target).ok();
                }
                return Err((path, error));
            }
            match backup.flatten() {
                Some(backup) => replaced.push((backup, target)),
                None => added.extend((!was_there).then_some(target)),
            }
        }
        Ok(())
    }
}

/// The file that writing to `path` replaces or makes, or why it can't be written. Renaming would
/// cut a link, replace a device, and ignore a read-only file's mode.
pub(super) fn target_of(path: &Path) -> io::Result<PathBuf> {
    let links = std::iter::successors(Some(path.to_owned()), |link| {
        Some(folder_of(link).join(link.read_link().ok()?))
    });
    let target = links.take(MAX_LINKS).last().unwrap_or_default();
    match target.symlink_metadata() {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        _ => Ok(target),
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A drive that has no owners or modes refuses these, and loses nothing by that.
fn copy_access_rights(old: &Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(new, None, Some(old.gid())).and_then(|()| fchown(new, Some(old.uid()), None)).ok();
    }
    new.set_permissions(old.permissions()).ok();
}

/// Deletes the staged files that killed processes left in `folder`.
pub(super) fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.to_str().and_then(|name| name.strip_prefix(PREFIX));
        if letters.is_some_and(|it| it.len() == RANDOM_LETTERS) && is_abandoned(&entry.path()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn is_abandoned(path: &Path) -> bool {
    let Ok(found) = path.symlink_metadata() else { return false };
    // An empty one may be just about to be locked.
    let age = found.modified().ok().and_then(|time| time.elapsed().ok());
    let was_locked = found.len() > 0 || age.is_some_and(|age| age > Duration::from_secs(60));
    found.is_file() && was_locked && File::open(path).is_ok_and(|file| file.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_took_their_places_are_taken_back_if_a_later_one_cannot() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "old").unwrap();
        let mut all = StagedFiles::default();
        paths.iter().for_each(|it| all.push(it, StagedFile::new(it.clone(), &b"new"[..]).unwrap()));
        fs::create_dir(&paths[2]).unwrap();
        assert_eq!(all.commit().unwrap_err().0, paths[2]);
        assert_eq!(fs::read_to_string(&paths[0]).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_write_removes_what_a_killed_one_left_and_not_what_a_running_one_has() {
        let folder = tempfile::tempdir().unwrap();
        let [killed, own, map, other] = [&*format!("{PREFIX}a1B2c3D4"), ".a.ron.backup", "a", "b"]
            .map(|name| folder.path().join(name));
        [&killed, &own].into_iter().for_each(|path| fs::write(path, "half").unwrap());
        let running = StagedFile::new(other.clone(), &b"whole"[..]).unwrap();
        crate::file::write_atomically(&map, |out| out.write_all(b"new")).unwrap();
        assert!(!killed.exists() && own.exists());
        running.commit().unwrap();
        assert_eq!(fs::read_to_string(other).unwrap(), "whole");
    }
}
