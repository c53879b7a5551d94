//! The names of files, as the user sees them.

use std::path::Path;

/// The last part of `path`, for showing.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether the name of `path` ends in a dot and one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let name = file_name(path).to_lowercase();
    extensions.iter().any(|one| name.strip_suffix(one).is_some_and(|stem| stem.ends_with('.')))
}
