//! Warnings about the companion files of a write.

use std::fmt;
use std::path::PathBuf;

use super::FileError;

/// What the user should know about the companions of a write. It displays as one sentence.
#[derive(Debug)]
pub(crate) enum WriteWarning {
    /// Somebody's file has the name that a companion would have had.
    Renamed { taken: PathBuf, used: PathBuf },
    /// A file that the named one needs stays where it is.
    NotCopied(FileError),
    /// The named file needs this one, which is not the dungeon's own, and `others` like it.
    Outside { first: PathBuf, others: usize },
    /// An export has taken along a picture that the map doesn't show.
    CopiedTracing(PathBuf),
}

impl fmt::Display for WriteWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Renamed { taken, used } => {
                let [taken, used] = [taken, used].map(|it| it.file_name().unwrap_or_default());
                let (taken, used) = (taken.display(), used.display());
                write!(f, "left {taken} as it is, since you may need it, and used {used}")
            }
            Self::NotCopied(error) => write!(f, "did not copy {error}"),
            Self::Outside { first, others } => {
                let others =
                    if *others > 0 { format!(" and {others} more") } else { String::new() };
                let rest = "from outside the dungeon's old folder, and still needs";
                write!(f, "did not copy art {rest} {}{others}", first.display())
            }
            Self::CopiedTracing(path) => {
                write!(f, "copied the tracing picture {} beside it", path.display())
            }
        }
    }
}
