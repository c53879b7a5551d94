//! Changing several files that refer to each other: all of them, or none.

use std::fs;
use std::path::{Path, PathBuf};

use super::staged_file::{self, StagedFile};
use super::{Cause, FileError, Fingerprint, Guard, check_name};

/// New contents for files that exist, and perhaps a new name for one file.
#[derive(Debug, Default)]
#[must_use]
pub(crate) struct Transaction {
    rewrites: Vec<Rewrite>,
    /// The old path and the new, which applies after the rewrites.
    renaming: Option<[PathBuf; 2]>,
}

#[derive(Debug)]
struct Rewrite {
    path: PathBuf,
    /// What the file held when the new text was made from it.
    seen: Option<Fingerprint>,
    text: String,
}

impl Transaction {
    /// Gives the file at `path` this `text`, provided that it still holds what was `seen` in it.
    pub fn rewrite(&mut self, path: &Path, seen: Option<Fingerprint>, text: String) {
        self.rewrites.push(Rewrite { path: path.to_owned(), seen, text });
    }

    /// Renames a file. It never replaces another.
    pub fn rename(&mut self, old: &Path, new: &Path) {
        self.renaming = Some([old, new].map(Path::to_owned));
    }

    /// The files that it rewrites, each with what was seen in it.
    pub fn rewritten(&self) -> impl Iterator<Item = (&Path, Option<Fingerprint>)> {
        self.rewrites.iter().map(|it| (it.path.as_path(), it.seen))
    }

    /// No file is replaced until all are whole on the disk. After a later failure, those that were
    /// replaced get their old content back.
    pub fn commit(&self) -> Result<(), FileError> {
        let mut staged = Vec::new();
        for Rewrite { path, seen, text } in &self.rewrites {
            Guard::default().expecting(*seen).check(path)?;
            let stage = |content: &[u8]| {
                let file = staged_file::target_of(path).and_then(|it| StagedFile::new(it, content));
                file.map_err(|error| FileError::new(path, Cause::Write(error)))
            };
            // The way back is staged too, so that it needs no room on the disk.
            staged.push((path, stage(text.as_bytes())?, stage(&super::read_bytes(path)?)?));
        }
        if let Some([old, new]) = &self.renaming {
            check_renaming(old, new)?;
        }
        let mut backups = Vec::new();
        let outcome = staged.into_iter().try_for_each(|(path, new, old)| {
            new.commit().map_err(|error| FileError::new(path, Cause::Write(error)))?;
            backups.push(old);
            Ok(())
        });
        let outcome = outcome.and_then(|()| {
            let Some([old, new]) = &self.renaming else { return Ok(()) };
            fs::rename(old, new).map_err(|error| FileError::new(old, Cause::Write(error)))
        });
        outcome.inspect_err(|_| backups.into_iter().for_each(|old| _ = old.commit()))
    }
}

fn check_renaming(old: &Path, new: &Path) -> Result<(), FileError> {
    let [before, after] = [old, new].map(|it| it.file_name().unwrap_or_default().to_string_lossy());
    check_name(&after).map_err(|cause| FileError::content(new, cause))?;
    // Where letter case doesn't count, the new name is the old file's already.
    let is_respelling = before.to_lowercase() == after.to_lowercase()
        && same_file::is_same_file(old, new).unwrap_or(false);
    match new.symlink_metadata() {
        Ok(_) if !is_respelling => Err(FileError::content(new, "there is such a file already")),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_at_any_stage_leaves_every_file_as_it_was() {
        for fault in ["changed", "taken", "device", "gone", "none"] {
            let folder = tempfile::tempdir().unwrap();
            let path = |name| folder.path().join(name);
            let mut all = Transaction::default();
            for name in ["a", "b"] {
                fs::write(path(name), "old").unwrap();
                all.rewrite(&path(name), Fingerprint::of(&path(name)), "new".into());
            }
            match fault {
                "changed" => fs::write(path("b"), "theirs").unwrap(),
                "taken" => all.rename(&path("b"), &path("a")),
                "device" => all.rename(&path("b"), &path("nul")),
                "gone" => all.rename(&path("missing"), &path("c")),
                _ => all.rename(&path("b"), &path("c")),
            }
            assert_eq!(all.commit().is_ok(), fault == "none", "{fault}");
            let texts = ["a", "b", "c"].map(|it| fs::read_to_string(path(it)).unwrap_or_default());
            let meant = match fault {
                "changed" => ["old", "theirs", ""],
                "none" => ["new", "", "new"],
                _ => ["old", "old", ""],
            };
            assert_eq!(texts, meant, "{fault}");
            assert_eq!(folder.path().read_dir().unwrap().count(), 2, "{fault}");
        }
    }
}
