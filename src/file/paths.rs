//! The paths by which one file names another.

use std::path::{Component, Path, PathBuf};

use super::FileError;
use super::network::is_on_other_share;

/// The file that `name` means in a file in `folder`. A backslash parts folders on every system,
/// unless a file really has one in its name.
pub(crate) fn referenced(folder: &Path, name: &str) -> PathBuf {
    match folder.join(name) {
        literal if !name.contains('\\') => literal,
        literal if !is_on_other_share(folder, name) && literal.exists() => literal,
        _ => folder.join(name.replace('\\', "/")),
    }
}

/// Refuses a pipe or a device, which another file may name and which could be read for ever.
pub(crate) fn require_ordinary(path: &Path) -> Result<(), FileError> {
    match path.metadata() {
        Ok(found) if !found.is_file() => {
            Err(FileError::content(path, "it is not an ordinary file"))
        }
        _ => Ok(()),
    }
}

/// The folder that the file at `path` is in.
pub(crate) fn containing(path: &Path) -> PathBuf {
    resolved(path.parent().unwrap_or(path))
}

/// `path` from the root and through no link, so that `..` after it means what it seems to.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    dunce::canonicalize(&path).or_else(|_| std::path::absolute(&path)).unwrap_or(path)
}

/// [`referenced`], with any `..` at the start of `name` taken off `folder`, which is [`resolved`].
pub(crate) fn joined(folder: &Path, name: &str) -> PathBuf {
    let path = referenced(folder, name);
    let Ok(rest) = path.strip_prefix(folder) else { return path };
    let mut steps = rest.components().filter(|&one| one != Component::CurDir).peekable();
    let mut target = folder.to_owned();
    while steps.next_if_eq(&Component::ParentDir).is_some() {
        target.pop();
    }
    target.extend(steps);
    target
}

/// `target` as a file in `folder` names it. On another drive, that is its whole path.
pub(crate) fn relative(target: &Path, folder: &Path) -> String {
    match pathdiff::diff_paths(target, folder).filter(|path| path.is_relative()) {
        Some(path) => Vec::from_iter(path.iter().map(|step| step.to_string_lossy())).join("/"),
        None => target.to_string_lossy().into_owned(),
    }
}
