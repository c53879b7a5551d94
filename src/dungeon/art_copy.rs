//! Copying a dungeon's packs, pictures and tilesets to the folder that it is saved in. Only what
//! lies in its old folder is copied, and only if it reads as what the dungeon says that it is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::folder::is_left_behind;
use crate::catalog::{Pack, Sources, Tileset, check_picture, is_tileset_file};
use crate::file::{self, Batch, FileError, Remark};

/// The folder beside a dungeon that imported art goes into.
pub(crate) const ART_FOLDER: &str = "art";

/// Adds the copies to `batch`, and gives the new paths of the art of `sources` by their old ones.
/// Each folder within `drafts` has art that was imported before its dungeon had a file.
pub(super) fn copy_art(
    sources: &Sources,
    drafts: Option<&Path>,
    batch: &mut Batch,
) -> FxHashMap<String, String> {
    let (from, to) = (file::resolved(&sources.folder), batch.folder().to_owned());
    let mut copier = Copier {
        home: (!sources.folder.as_os_str().is_empty() && from != to).then(|| from.clone()),
        drafts: drafts.map(file::resolved).filter(|drafts| !to.starts_with(drafts)),
        batch,
        pictures: FxHashMap::default(),
        outside: BTreeSet::new(),
    };
    let mut places = FxHashMap::default();
    for name in &sources.packs {
        places.entry(name).or_insert_with(|| copier.pack(&file::joined(&from, name)));
    }
    let tile_images = sources.tilesets.sets.iter().flat_map(Tileset::images);
    for name in sources.kinds.iter().filter_map(|kind| kind.look.image()).chain(tile_images) {
        places.entry(name).or_insert_with(|| copier.picture(&file::joined(&from, name)));
    }
    for set in &sources.tilesets.sets {
        if let Some(name) = &set.file {
            places.entry(name).or_insert_with(|| copier.tileset(set, name, &from));
        }
    }
    if let Some(first) = copier.outside.pop_first() {
        copier.batch.remark(Remark::Outside { first, others: copier.outside.len() });
    }
    let renamed = |(name, place): (&String, Option<PathBuf>)| {
        Some((name.clone(), file::relative(&place?, &to)))
    };
    places.into_iter().filter_map(renamed).collect()
}

/// Its methods take a file's path, and give where the file is to be found now if that differs.
struct Copier<'a> {
    /// The dungeon's old folder, if it is leaving one.
    home: Option<PathBuf>,
    drafts: Option<PathBuf>,
    batch: &'a mut Batch,
    pictures: FxHashMap<PathBuf, Option<PathBuf>>,
    /// The art that stays where it is, since it lies outside `home`.
    outside: BTreeSet<PathBuf>,
}

impl Copier<'_> {
    /// Where the copy of the file at `path` belongs, if it is to be copied.
    fn destination(&self, path: &Path) -> Option<PathBuf> {
        let to = self.batch.folder();
        let wanted = match self.drafts.as_ref().and_then(|drafts| path.strip_prefix(drafts).ok()) {
            Some(_) => to.join(ART_FOLDER).join(path.file_name()?),
            None => {
                let home = self.home.as_ref().filter(|home| is_left_behind(path, home, to))?;
                to.join(path.strip_prefix(home).ok()?)
            }
        };
        // A file may have a folder's name, and a link may lead back to the old folder.
        let mut folders = wanted.ancestors().skip(1).take_while(|folder| *folder != to);
        let is_blocked = folders.any(|it| it.symlink_metadata().is_ok_and(|it| !it.is_dir()));
        Some(if is_blocked { to.join(path.file_name()?) } else { wanted })
    }

    /// Copies the file that `path` names and that really is at `real`, with the content that
    /// `read` gives for the folder of the copy.
    fn copy(
        &mut self,
        path: &Path,
        real: PathBuf,
        read: impl FnOnce(&mut Self, &Path) -> Result<Arc<[u8]>, FileError>,
    ) -> Option<PathBuf> {
        if !real.exists() {
            return None;
        }
        let Some(wanted) = self.destination(&real) else {
            if self.home.as_ref().is_some_and(|home| !real.starts_with(home)) {
                self.outside.insert(real.clone());
            }
            // A link in the old folder may be deleted with it.
            return self.destination(path).map(|_| real);
        };
        match file::require_ordinary(&real)
            .and_then(|()| read(self, wanted.parent().unwrap_or(path)))
        {
            Ok(content) => Some(self.batch.copy(&wanted, content)),
            Err(error) => {
                self.batch.remark(Remark::NotCopied(error));
                None
            }
        }
    }

    fn picture(&mut self, path: &Path) -> Option<PathBuf> {
        let real = file::resolved(path);
        if let Some(known) = self.pictures.get(&real) {
            return known.clone();
        }
        let place = self.copy(path, real.clone(), |_, _| {
            let bytes = file::read_bytes(&real)?;
            check_picture(&real, &bytes).map(|()| bytes.into())
        });
        if self.destination(&real).is_some() {
            self.pictures.insert(real, place.clone());
        }
        place
    }

    fn pack(&mut self, path: &Path) -> Option<PathBuf> {
        let real = in_real_folder(path);
        self.copy(path, real.clone(), |copier, new_folder| {
            let (old, folder) = (Pack::read(&real)?, file::containing(&real));
            let mut pack = old.clone();
            for name in pack.kinds.iter_mut().filter_map(|kind| kind.look.image_mut()) {
                let path = file::joined(&folder, name);
                match copier.picture(&path) {
                    None if Path::new(name).is_absolute() => {}
                    place => *name = file::relative(&place.unwrap_or(path), new_folder),
                }
            }
            Ok(if pack == old { file::read_bytes(&real)? } else { pack.to_text().into() }.into())
        })
    }

    /// Tiled's file holds more than we know of, so only its pictures' paths are rewritten.
    fn tileset(&mut self, set: &Tileset, name: &str, from: &Path) -> Option<PathBuf> {
        let path = file::joined(from, name);
        let real = in_real_folder(&path);
        self.copy(&path, real.clone(), |copier, new_folder| {
            let text = file::read_text(&real)?;
            if !is_tileset_file(&real, &text) {
                return Err(FileError::content(&real, "it is not a Tiled tileset"));
            }
            let mut names = FxHashMap::default();
            for image in set.images().map(|name| file::joined(from, name)) {
                let old = file::relative(&image, path.parent().unwrap_or(from));
                let new = file::relative(&copier.picture(&image).unwrap_or(image), new_folder);
                names.extend((old != new).then_some((old, new)));
            }
            let text = with_strings_replaced(&text, &names).ok_or_else(|| {
                FileError::content(&real, "the paths of its pictures could not be rewritten")
            })?;
            Ok(text.into_bytes().into())
        })
    }
}

/// The paths in a file start from where it is named, even if it is a link.
fn in_real_folder(path: &Path) -> PathBuf {
    file::containing(path).join(path.file_name().unwrap_or_default())
}

/// `text`, which is XML or JSON, with each quoted string replaced, if all are there and none
/// needs an escape.
fn with_strings_replaced(text: &str, strings: &FxHashMap<String, String>) -> Option<String> {
    let mut found = FxHashSet::default();
    let pieces = text.split('"').map(|piece| {
        let Some((old, new)) = strings.get_key_value(&piece.replace("\\/", "/")) else {
            return Some(piece);
        };
        found.insert(old);
        (!new.contains(['"', '&', '<', '\\'])).then_some(new.as_str())
    });
    let text = pieces.collect::<Option<Vec<_>>>()?.join("\"");
    (found.len() == strings.len()).then_some(text)
}
