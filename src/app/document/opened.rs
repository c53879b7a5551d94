//! A dungeon that is ready to be a document's. Making one goes over the whole map, so a job does it.

use std::path::Path;

use super::origin::Origin;
use crate::check::LayerAdvice;
use crate::dungeon::Dungeon;
use crate::edit::Editor;
use crate::file::{FileError, Fingerprint};
use crate::format::{self, Loaded};

pub struct Opened {
    pub(super) editor: Editor,
    pub(super) origin: Origin,
    /// What its file gave to warn of, if it was just read from that.
    pub(super) warnings: Option<Vec<String>>,
}

impl Opened {
    pub(super) fn new(dungeon: Dungeon, origin: Origin) -> Self {
        let editor = Editor::new(dungeon);
        editor.prepare_frame();
        Self { editor, origin, warnings: None }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        format::read(path).map(|loaded| Self::of_file(path, loaded))
    }

    /// `loaded` was just read from `path`.
    pub(super) fn of_file(path: &Path, loaded: Loaded) -> Self {
        let Loaded { mut dungeon, format, warnings, is_whole, .. } = loaded;
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let origin = if format.is_native() || is_whole {
            let (fingerprint, format) =
                (Fingerprint::of(&path), is_whole.then(|| format.name().to_owned()));
            Origin { file: Some(path), format, fingerprint, ..Origin::default() }
        } else {
            dungeon.move_to(path.parent().unwrap_or(&path));
            Origin { import: Some(path), ..Origin::default() }
        };
        // Broken art has a notice of its own, which goes when the art is mended.
        let mut broken = Vec::from_iter(dungeon.catalog().problems().map(|it| it.to_string()));
        // So has a layer whose role may be wrong.
        broken.extend(LayerAdvice::of(&dungeon).map(|it| it.to_string()));
        let warnings = warnings.iter().map(|it| it.to_string()).filter(|it| !broken.contains(it));
        Self { warnings: Some(warnings.collect()), ..Self::new(dungeon, origin) }
    }
}
