//! Writing an import into a pack, with a copy of its picture beside it.

use std::fs;
use std::path::{Path, PathBuf};

use super::Import;
use crate::catalog::{Catalog, Pack};
use crate::dungeon::{ART_FOLDER, Dungeon};
use crate::file::{self, AssetSource, Batch, Cause, FileError, Fingerprint, Guard};

const USUAL_NAME: &str = "my-art";
const EXTENSION: &str = "pack.ron";

/// What happens when the pack has a kind of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// The new kind is numbered.
    KeepBoth,
    Replace,
}

/// The pack that art goes into unless the user names another: the dungeon's last, or else one in
/// `art` beside its `file`, or if it has none, among the `drafts`.
pub fn usual_pack(dungeon: &Dungeon, file: Option<&Path>, drafts: &Path) -> PathBuf {
    let own = dungeon.catalog().sources().packs.iter().rev();
    let own = own.filter_map(|name| dungeon.catalog().assets().locate(dungeon.folder(), name).ok());
    let own = own.filter_map(|path| dunce::canonicalize(path).ok());
    let folder =
        file.map_or_else(|| fresh_folder(drafts), |it| file::containing(it).join(ART_FOLDER));
    let fresh = file::numbered(USUAL_NAME).map(|name| folder.join(format!("{name}.{EXTENSION}")));
    own.chain(fresh).find(|path| to_extend(path, dungeon.catalog()).is_ok()).unwrap_or_default()
}

/// A folder within `drafts` that isn't there yet. The first save copies its art beside the dungeon.
fn fresh_folder(drafts: &Path) -> PathBuf {
    let mut folders = file::numbered(ART_FOLDER).map(|name| drafts.join(name));
    folders.find(|folder| folder.symlink_metadata().is_err()).unwrap_or_default()
}

/// The pack at `path`, or if there is none, an empty one with a name that `catalog` doesn't use.
fn to_extend(path: &Path, catalog: &Catalog) -> Result<Pack, FileError> {
    if path.symlink_metadata().is_err() {
        let stem = path.file_prefix().and_then(|stem| file::slug(&stem.to_string_lossy()));
        let kinds = || catalog.entries().iter().map(|entry| entry.kind().name());
        let is_free = |name: &String| !kinds().any(|kind| kind.starts_with(&format!("{name}:")));
        let name = file::numbered(stem.as_deref().unwrap_or(USUAL_NAME)).find(is_free);
        return Ok(Pack::new(name.unwrap_or_default()));
    }
    Pack::read(&AssetSource::disk(), path)
}

impl Import {
    /// Whether `pack` has a kind with the name of one of these.
    pub fn clashes_with(&self, pack: &Path) -> bool {
        let (Ok(pack), Ok(kinds)) = (Pack::read(&AssetSource::disk(), pack), self.kinds("")) else {
            return false;
        };
        kinds.iter().any(|kind| pack.position(&kind.name).is_some())
    }

    /// Adds the kinds to the pack at `path`, which is made if need be, and gives their full
    /// names. `catalog` is that of the dungeon that will use them.
    pub fn install(
        &self,
        path: &Path,
        clash: Clash,
        catalog: &Catalog,
    ) -> Result<Vec<String>, FileError> {
        let guard = Guard::default().expecting(Fingerprint::of(path));
        let mut pack = to_extend(path, catalog)?;
        let folder = file::containing(path);
        fs::create_dir_all(&folder).map_err(|error| FileError::new(path, Cause::Write(error)))?;
        let mut batch = Batch::new(path, guard, false)?;
        let wanted = batch.folder().join(file::portable_stem(&self.sheet.stem()) + ".png");
        let copy = batch.copy(&wanted, self.sheet.bytes.clone());
        let image = copy.file_name().unwrap_or_default().to_string_lossy();
        let kinds =
            self.kinds(&image).map_err(|cause| FileError::content(&self.sheet.path, cause))?;
        let mut names = Vec::new();
        for mut kind in kinds {
            if clash == Clash::KeepBoth {
                let free = file::numbered(&kind.name).find(|name| pack.position(name).is_none());
                kind.name = free.unwrap_or_default();
            }
            names.push(format!("{}:{}", pack.name, kind.name));
            match pack.position(&kind.name) {
                Some(earlier) => pack.kinds[earlier] = kind,
                None => pack.kinds.push(kind),
            }
        }
        batch.commit(|out| out.write_all(pack.to_text().as_bytes()))?;
        Ok(names)
    }
}
