//! A picture to trace a map from. It lies beside the dungeon's file, and goes where that goes.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use derive_more::Into;
use serde::{Deserialize, Serialize};

use super::{Dungeon, Relocation};
use crate::catalog::check_picture;
use crate::file::{self, AssetSource, Batch, Cause, FileError, WriteWarning};
use crate::grid::Area;

/// A picture that the editor shows under the view from above.
#[derive(Clone, derive_more::Debug, derive_more::PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tracing {
    pub image: FileName,
    /// The cells that it is stretched over. They need not be on the map.
    pub area: Area,
    #[debug(skip)]
    #[partial_eq(skip)]
    #[serde(skip)]
    source: Storage,
}

/// A name with no folder in it, so that no dungeon can make a save write elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Into, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct FileName(String);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} must be the name of a file beside this one")]
pub(crate) struct FileNameError(String);

impl TryFrom<String> for FileName {
    type Error = FileNameError;

    fn try_from(name: String) -> Result<Self, FileNameError> {
        match name.starts_with('.') || name.is_empty() || name.contains(['/', '\\', ':']) {
            true => Err(FileNameError(name)),
            false => Ok(Self(name)),
        }
    }
}

#[derive(Clone, Default)]
enum Storage {
    #[default]
    Unknown,
    Folder(PathBuf),
    /// It came from memory, or inside another program's file.
    Memory(Arc<[u8]>),
}

impl Tracing {
    /// A picture with no file yet. Its checksum is in its name, so no two take the same name.
    pub fn holding(picture: Vec<u8>, extension: &str, area: Area) -> Self {
        let image = FileName(format!("tracing-{:08x}.{extension}", file::crc([&*picture])));
        Self { image, area, source: Storage::Memory(picture.into()) }
    }

    /// This, as the file at `path` in `assets` names it.
    pub fn found_beside(self, assets: &AssetSource, path: &Path) -> Self {
        let folder = assets.containing(path);
        let read =
            || assets.read(folder.join(&self.image.0)).map_or(Storage::Unknown, Storage::Memory);
        let source = if assets.is_disk() { Storage::Folder(folder) } else { read() };
        Self { source, ..self }
    }

    /// The same picture, stretched over `area`.
    pub fn over(self, area: Area) -> Self {
        Self { area, ..self }
    }

    /// Where the picture lies, if that is on the disk.
    pub fn path(&self) -> Option<PathBuf> {
        let Storage::Folder(folder) = &self.source else { return None };
        Some(folder.join(&self.image.0))
    }

    /// The picture's file.
    pub fn bytes(&self) -> Result<Arc<[u8]>, FileError> {
        match (&self.source, self.path()) {
            (Storage::Memory(bytes), _) => Ok(bytes.clone()),
            (_, Some(path)) => AssetSource::disk().read(path),
            (_, None) => {
                let cause = Cause::Read(io::ErrorKind::NotFound.into());
                Err(FileError::new(Path::new(&self.image.0), cause))
            }
        }
    }

    /// Adds a copy of the picture to `batch`, and gives the tracing that the batch's file is to
    /// name. One that can't be copied is no reason not to save, and takes a name that no other
    /// picture there has.
    pub fn copied_into(&self, batch: &mut Batch) -> Self {
        let wanted = batch.folder().join(&self.image.0);
        if self.path().is_some_and(|path| path == wanted) {
            return self.clone();
        }
        let path = match self.bytes_to_copy() {
            Ok(bytes) => batch.copy(&wanted, bytes),
            Err(error) => {
                batch.warn(WriteWarning::NotCopied(error));
                batch.claim_unused(&wanted)
            }
        };
        let image = FileName(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        Self { image, area: self.area, source: Storage::Folder(batch.folder().to_owned()) }
    }

    fn bytes_to_copy(&self) -> Result<Arc<[u8]>, FileError> {
        let path = self.path().unwrap_or_else(|| self.image.0.clone().into());
        if let Storage::Folder(folder) = &self.source
            && !file::resolved(&path).starts_with(folder)
        {
            let cause = "it is a link to a file outside the dungeon's folder";
            return Err(FileError::content(&path, cause));
        }
        let bytes = self.bytes()?;
        check_picture(&path, &bytes).map(|()| bytes)
    }
}

impl Dungeon {
    /// This dungeon as the file of `batch` is to hold it, with its tracing picture beside that,
    /// and any of its art that is in memory.
    pub(crate) fn with_art_in(&self, batch: &mut Batch) -> Self {
        let mut dungeon = self.clone();
        dungeon.details.tracing = self.details.tracing.as_ref().map(|it| it.copied_into(batch));
        let source = self.details.tracing.as_ref().and_then(Tracing::path);
        if let Some(source) = source.filter(|_| batch.has_copies()) {
            batch.warn(WriteWarning::CopiedTracing(source));
        }
        if !self.catalog.assets().is_disk() {
            dungeon.rewrite_paths(&Relocation::copying_art(&self.catalog, None, batch));
        }
        dungeon
    }
}
