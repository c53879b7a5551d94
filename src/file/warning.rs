//! Warnings about the companion files of a write.

use std::path::{Path, PathBuf};

use super::FileError;

/// What the user should know about the companions of a write. It displays as one sentence.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteWarning {
    /// Somebody's file has the name that a companion would have had.
    #[error("left {} as it is, since you may need it, and used {}", name(.taken), name(.used))]
    Renamed { taken: PathBuf, used: PathBuf },
    /// A file that the named one needs stays where it is.
    #[error("did not copy {0}")]
    NotCopied(FileError),
    /// The named file needs this one, which is not the dungeon's own, and `others` like it.
    #[error(
        "did not copy art from outside the dungeon's old folder, and still needs {}{}",
        .first.display(),
        if *.others > 0 { format!(" and {others} more") } else { String::new() }
    )]
    Outside { first: PathBuf, others: usize },
    /// An export has taken along a picture that the map doesn't show.
    #[error("copied the tracing picture {} beside it", .0.display())]
    CopiedTracing(PathBuf),
}

fn name(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}
