//! Copying a dungeon's packs, pictures and tilesets to the folder that it is saved in. Only what
//! lies in its old folder or in memory is copied, and only if it reads as what it is named as.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::folder::is_left_behind;
use crate::catalog::{Catalog, Pack, RenamedPictures, check_picture, is_tiled_file};
use crate::file::{self, AssetSource, Batch, FileError, WriteWarning};

/// The folder beside a dungeon that imported art goes into.
pub(crate) const ART_FOLDER: &str = "art";

/// The paths that change when art is copied.
#[derive(Default)]
pub(super) struct ArtCopies {
    /// Those in the dungeon's file: the new ones by the old.
    pub paths: FxHashMap<String, String>,
    /// Those in each pack, by the pack's old path.
    pub pack_pictures: FxHashMap<String, RenamedPictures>,
}

/// Adds copies of the art of `catalog` to `batch`. Each folder within `drafts` has art that was
/// imported before its dungeon had a file.
pub(super) fn copy_art(catalog: &Catalog, drafts: Option<&Path>, batch: &mut Batch) -> ArtCopies {
    let (assets, sources) = (catalog.assets(), catalog.sources());
    let (from, to) = (assets.resolved(&sources.folder), batch.folder().to_owned());
    let mut copier = Copier {
        assets,
        home: (!sources.folder.as_os_str().is_empty() && from != to).then(|| from.clone()),
        drafts: drafts.map(file::resolved).filter(|drafts| !to.starts_with(drafts)),
        batch,
        pictures: FxHashMap::default(),
        pack_pictures: FxHashMap::default(),
        outside: BTreeSet::new(),
    };
    let mut places = FxHashMap::default();
    for name in &sources.packs {
        places.entry(name).or_insert_with(|| copier.pack(name, &from));
    }
    let tile_images = sources.tilesets.images();
    for name in sources.kinds.iter().flat_map(|kind| kind.look.images()).chain(tile_images) {
        places.entry(name).or_insert_with(|| copier.picture(&assets.joined(&from, name)?));
    }
    for set in &sources.tilesets.sets {
        if let Some(name) = &set.file {
            places.entry(name).or_insert_with(|| {
                copier.tiled_file(name, set.images(), &from, |copier, image| copier.picture(image))
            });
        }
    }
    for template in &sources.tilesets.templates {
        let tileset =
            template.tileset.as_ref().and_then(|name| places.get(name).cloned().flatten());
        places.entry(&template.file).or_insert_with(|| {
            copier
                .tiled_file(&template.file, template.tileset.iter(), &from, |_, _| tileset.clone())
        });
    }
    if let Some(first) = copier.outside.pop_first() {
        copier.batch.warn(WriteWarning::Outside { first, others: copier.outside.len() });
    }
    let renamed = |(name, place): (&String, Option<PathBuf>)| {
        Some((name.clone(), file::relative(&place?, &to)))
    };
    let paths = places.into_iter().filter_map(renamed).collect();
    ArtCopies { paths, pack_pictures: copier.pack_pictures }
}

/// Its methods take a file's path, and give where the file is to be found now if that differs.
struct Copier<'a> {
    assets: &'a AssetSource,
    /// The dungeon's old folder, if it is leaving one.
    home: Option<PathBuf>,
    drafts: Option<PathBuf>,
    batch: &'a mut Batch,
    pictures: FxHashMap<PathBuf, Option<PathBuf>>,
    pack_pictures: FxHashMap<String, RenamedPictures>,
    /// The art that stays where it is, since it lies outside `home`.
    outside: BTreeSet<PathBuf>,
}

impl Copier<'_> {
    /// Where the copy of the file at `path` belongs, if it is to be copied.
    fn destination(&self, path: &Path) -> Option<PathBuf> {
        let to = self.batch.folder();
        // A name in memory can be anything, even one that Windows takes for a drive.
        let portable = |step: &OsStr| file::portable_stem(&step.to_string_lossy());
        let wanted = match self.drafts.as_ref().and_then(|drafts| path.strip_prefix(drafts).ok()) {
            _ if !self.assets.is_disk() => {
                let below = self.home.as_ref().and_then(|home| path.strip_prefix(home).ok());
                to.join(PathBuf::from_iter(below.unwrap_or(path).iter().map(portable)))
            }
            Some(below) => to.join(ART_FOLDER).join(PathBuf::from_iter(below.iter().skip(1))),
            None => {
                let home = self.home.as_ref().filter(|home| is_left_behind(path, home, to))?;
                to.join(path.strip_prefix(home).ok()?)
            }
        };
        // A file may have a folder's name, and a link may lead back to the old folder.
        let mut folders = wanted.ancestors().skip(1).take_while(|folder| *folder != to);
        let is_blocked = folders.any(|it| it.symlink_metadata().is_ok_and(|it| !it.is_dir()));
        Some(if is_blocked { to.join(wanted.file_name()?) } else { wanted })
    }

    /// Copies the file that `path` names and that really is at `real`, with the content that
    /// `read` gives for the folder of the copy.
    fn copy(
        &mut self,
        path: &Path,
        real: PathBuf,
        read: impl FnOnce(&mut Self, &Path) -> Result<Arc<[u8]>, FileError>,
    ) -> Option<PathBuf> {
        if !self.assets.contains(&real) {
            return None;
        }
        let Some(wanted) = self.destination(&real) else {
            if self.home.as_ref().is_some_and(|home| !real.starts_with(home)) {
                self.outside.insert(real.clone());
            }
            // A link in the old folder may be deleted with it.
            return self.destination(path).map(|_| real);
        };
        match read(self, wanted.parent().unwrap_or(path)) {
            Ok(content) => Some(self.batch.copy(&wanted, content)),
            Err(error) => {
                self.batch.warn(WriteWarning::NotCopied(error));
                None
            }
        }
    }

    fn picture(&mut self, path: &Path) -> Option<PathBuf> {
        let real = self.assets.resolved(path);
        if let Some(known) = self.pictures.get(&real) {
            return known.clone();
        }
        let place = self.copy(path, real.clone(), |copier, _| {
            let bytes = copier.assets.read(&real)?;
            check_picture(&real, &bytes).map(|()| bytes)
        });
        if self.destination(&real).is_some() {
            self.pictures.insert(real, place.clone());
        }
        place
    }

    fn pack(&mut self, name: &str, from: &Path) -> Option<PathBuf> {
        let (assets, path) = (self.assets, self.assets.joined(from, name)?);
        let real = in_real_folder(assets, &path);
        self.copy(&path, real.clone(), |copier, new_folder| {
            let (mut pack, folder) = (Pack::read(assets, &real)?, assets.containing(&real));
            let images = pack.kinds.iter().flat_map(|kind| kind.look.images());
            let renamed = RenamedPictures::from_iter(images.filter_map(|old| {
                let path = assets.joined(&folder, old)?;
                let can_follow = assets.is_disk() && !file::is_absolute(old);
                let place = copier.picture(&path).or(can_follow.then_some(path))?;
                Some((old.clone(), file::relative(&place, new_folder)))
                    .filter(|(old, new)| old != new)
            }));
            if renamed.is_empty() {
                return assets.read(&real);
            }
            pack.rename_pictures(&renamed);
            copier.pack_pictures.insert(name.to_owned(), renamed);
            Ok(pack.to_text().into_bytes().into())
        })
    }

    /// A tileset or a template holds more than we know of, so only the paths of the files that it
    /// `needs` are rewritten, to where `place` says that those are now.
    fn tiled_file<'n>(
        &mut self,
        name: &str,
        needs: impl Iterator<Item = &'n String>,
        from: &Path,
        place: impl Fn(&mut Self, &Path) -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        let (assets, path) = (self.assets, self.assets.joined(from, name)?);
        let real = in_real_folder(assets, &path);
        self.copy(&path, real.clone(), |copier, new_folder| {
            let text = assets.read_text(&real)?;
            if !is_tiled_file(&real, &text) {
                return Err(FileError::content(&real, "it is not a Tiled tileset or template"));
            }
            let mut names = FxHashMap::default();
            for image in needs.filter_map(|name| assets.joined(from, name)) {
                let old = file::relative(&image, path.parent().unwrap_or(from));
                let new = file::relative(&place(copier, &image).unwrap_or(image), new_folder);
                names.extend((old != new).then_some((old, new)));
            }
            let text = with_strings_replaced(&text, &names).ok_or_else(|| {
                FileError::content(&real, "the paths in it could not be rewritten")
            })?;
            Ok(text.into_bytes().into())
        })
    }
}

/// The paths in a file start from where it is named, even if it is a link.
fn in_real_folder(assets: &AssetSource, path: &Path) -> PathBuf {
    assets.containing(path).join(path.file_name().unwrap_or_default())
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
