//! A kind in a catalog, with its definition and its pictures.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::{Bitmap, Definition, Field, FrameTable, Link};
use crate::grid::Kind;

/// A kind in a catalog.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) kind: Kind,
    pub(super) definition: Definition,
    fields: Vec<Field>,
    /// Its sprite's, or none if any could not be read.
    pub(super) pictures: Vec<Arc<Bitmap>>,
    /// Made when it is first drawn.
    frames: Arc<OnceLock<FrameTable>>,
    folder: PathBuf,
    pub(super) link: Link,
}

impl Entry {
    pub(super) fn new(definition: Definition, pictures: Vec<Arc<Bitmap>>, folder: &Path) -> Self {
        let (kind, fields, folder) =
            (definition.kind(), definition.all_fields(), folder.to_owned());
        let (frames, link) = Default::default();
        Self { kind, definition, fields, pictures, frames, folder, link }
    }

    /// The kind, to make elements of.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// All that is said about it.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The fields that it declares, and then those that its traits bring.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The folder that the paths of its pictures start from.
    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The pictures of its own sprite, if it has one and all of them could be read.
    pub(crate) fn pictures(&self) -> &[Arc<Bitmap>] {
        &self.pictures
    }

    /// The frames of its own sprite, on the same terms.
    pub(crate) fn frames(&self) -> Option<&FrameTable> {
        let sprite = self.definition.look.sprite().filter(|_| !self.pictures.is_empty())?;
        Some(self.frames.get_or_init(|| FrameTable::of(sprite, &self.pictures)))
    }
}
