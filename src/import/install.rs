//! Bringing an import's pictures to the dungeon, and making the command that adds its kinds.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::Import;
use crate::catalog::Definition;
use crate::dungeon::ART_FOLDER;
use crate::edit::{KindEdit, NewKinds};
use crate::file::{self, Batch, Cause, FileError};

/// The folder that pictures are copied into: `art` beside the dungeon's `file`, or if it has none,
/// one among the `drafts`, whose content the first save copies there.
pub fn art_folder(file: Option<&Path>, drafts: &Path) -> PathBuf {
    let mut fresh = file::numbered(ART_FOLDER).map(|name| drafts.join(name));
    let fresh = || fresh.find(|folder| folder.symlink_metadata().is_err()).unwrap_or_default();
    file.map_or_else(fresh, |it| file::containing(it).join(ART_FOLDER))
}

impl Import {
    /// Copies the pictures of the chosen kinds into their set's folder in `art_folder`, and gives the edit
    /// that adds the kinds. A picture that is in the dungeon's folder already stays where it is.
    pub fn install(&self, art_folder: &Path) -> Result<KindEdit, FileError> {
        let mut kinds: Vec<Definition> = self.chosen().cloned().collect();
        let used = BTreeSet::from_iter(kinds.iter().flat_map(|kind| kind.look.images()).cloned());
        let home = file::resolved(self.dungeon.folder());
        let has_home = !self.dungeon.folder().as_os_str().is_empty();
        let is_home =
            |name: &str| has_home && file::resolved(&self.art.folder.join(name)).starts_with(&home);
        let mut places = BTreeMap::from_iter(
            used.iter().map(|name| (name, file::joined(&self.art.folder, name))),
        );
        if !used.iter().all(|name| is_home(name)) {
            let folder = art_folder.join(file::portable_stem(&self.set()));
            fs::create_dir_all(&folder)
                .map_err(|error| FileError::new(&folder, Cause::Write(error)))?;
            let mut batch = Batch::of_copies(&folder);
            for (name, place) in places.iter_mut().filter(|(name, _)| !is_home(name)) {
                let bytes = self.art.pictures.files[*name].bytes.clone();
                let stem =
                    file::portable_stem(&place.file_stem().unwrap_or_default().to_string_lossy());
                let extension =
                    image::guess_format(&bytes).map_or("png", |it| it.extensions_str()[0]);
                *place = batch.copy(&batch.folder().join(format!("{stem}.{extension}")), bytes);
            }
            batch.commit_copies()?;
        }
        let path = |name: &String| file::relative(&places[name], &home);
        kinds
            .iter_mut()
            .flat_map(|kind| kind.look.images_mut())
            .for_each(|image| *image = path(image));
        let pictures =
            used.iter().map(|name| (path(name), self.art.pictures.files[name].bitmap.clone()));
        let cell_size = self.cell_size().filter(|_| self.options.sets_cell_size);
        Ok(KindEdit::Add(NewKinds { kinds, pictures: pictures.collect(), cell_size }))
    }
}
