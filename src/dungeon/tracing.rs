//! A picture to trace a map from. It lies beside the dungeon's file, and goes where that goes.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Dungeon;
use crate::file::{self, Batch, Cause, FileError};
use crate::grid::Area;

/// A picture that the editor shows under the view from above.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tracing {
    pub image: FileName,
    /// The cells that it is stretched over. They need not be on the map.
    pub area: Area,
    #[serde(skip)]
    source: Source,
}

/// A name with no folder in it, so that no dungeon can make a save write elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct FileName(String);

impl TryFrom<String> for FileName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.starts_with('.') || name.is_empty() || name.contains(['/', '\\', ':']) {
            true => Err(format!("{name:?} must be the name of a file beside this one")),
            false => Ok(Self(name)),
        }
    }
}

impl From<FileName> for String {
    fn from(name: FileName) -> Self {
        name.0
    }
}

#[derive(Clone, Default)]
enum Source {
    #[default]
    Unknown,
    Folder(PathBuf),
    /// It came inside another program's file.
    Held(Arc<[u8]>),
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Source")
    }
}

impl PartialEq for Tracing {
    fn eq(&self, other: &Self) -> bool {
        (&self.image, self.area) == (&other.image, other.area)
    }
}

impl Tracing {
    /// A picture with no file yet. Its checksum is in its name, so no two take the same name.
    pub fn holding(picture: Vec<u8>, extension: &str, area: Area) -> Self {
        let mut checksum = flate2::Crc::new();
        checksum.update(&picture);
        let image = FileName(format!("tracing-{:08x}.{extension}", checksum.sum()));
        Self { image, area, source: Source::Held(picture.into()) }
    }

    /// This, as the file at `path` names it.
    pub fn found_beside(self, path: &Path) -> Self {
        Self { source: Source::Folder(super::containing(path)), ..self }
    }

    /// The picture's file.
    pub fn bytes(&self) -> Result<Arc<[u8]>, FileError> {
        match &self.source {
            Source::Held(bytes) => Ok(bytes.clone()),
            Source::Folder(folder) => file::read_bytes(&folder.join(&self.image.0)).map(Arc::from),
            Source::Unknown => {
                let cause = Cause::Read(io::ErrorKind::NotFound.into());
                Err(FileError::new(Path::new(&self.image.0), cause))
            }
        }
    }
}

impl Dungeon {
    /// `batch`, and the tracing picture beside `path` unless it is there already. A picture that
    /// has gone missing is no reason not to save.
    pub(crate) fn with_tracing_beside(
        &self,
        path: &Path,
        batch: Batch,
    ) -> Result<Batch, FileError> {
        let Some(tracing) = &self.details.tracing else { return Ok(batch) };
        let target = path.with_file_name(&tracing.image.0);
        match target.symlink_metadata().is_err().then(|| tracing.bytes()) {
            Some(Ok(bytes)) => batch.with(&target, |out| out.write_all(&bytes)),
            _ => Ok(batch),
        }
    }
}
