//! Writing an import into a pack, with a copy of its picture beside it.

use std::fs;
use std::path::{Path, PathBuf};

use super::Import;
use super::drafts::fresh_folder;
use crate::catalog::{Catalog, Pack};
use crate::dungeon::{self, Dungeon};
use crate::file::{self, Cause, FileError};

/// The folder beside a dungeon that its art goes into.
pub(super) const FOLDER: &str = "art";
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
    let own = own.filter_map(|name| dunce::canonicalize(dungeon.folder().join(name)).ok());
    let folder =
        file.map_or_else(|| fresh_folder(drafts), |it| dungeon::containing(it).join(FOLDER));
    let fresh = file::numbered(USUAL_NAME).map(|name| folder.join(format!("{name}.{EXTENSION}")));
    own.chain(fresh).find(|path| to_extend(path, dungeon.catalog()).is_ok()).unwrap_or_default()
}

/// The pack at `path`, unless writing it again would lose something; or if there is none, an
/// empty one with a name that `catalog` doesn't use.
fn to_extend(path: &Path, catalog: &Catalog) -> Result<Pack, FileError> {
    if path.symlink_metadata().is_err() {
        let stem = path.file_prefix().and_then(|stem| file::slug(&stem.to_string_lossy()));
        let kinds = || catalog.entries().iter().map(|entry| entry.kind().name());
        let is_free = |name: &String| !kinds().any(|kind| kind.starts_with(&format!("{name}:")));
        let name = file::numbered(stem.as_deref().unwrap_or(USUAL_NAME)).find(is_free);
        return Ok(Pack::new(name.unwrap_or_default()));
    }
    if dungeon::has_comments(&file::read_text(path)?) {
        let cause = "it has comments, which adding to it would drop; choose another pack";
        return Err(FileError::content(path, cause));
    }
    Pack::read(path)
}

impl Import {
    /// Whether `pack` has a kind with the name of one of these.
    pub fn clashes_with(&self, pack: &Path) -> bool {
        let (Ok(pack), Ok(kinds)) = (Pack::read(pack), self.kinds("")) else { return false };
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
        let mut pack = to_extend(path, catalog)?;
        let folder = dungeon::containing(path);
        let image = self.picture_name(&folder);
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
        fs::create_dir_all(&folder).map_err(|error| FileError::new(path, Cause::Write(error)))?;
        let copy = folder.join(image);
        if !copy.exists() {
            file::write_atomically(&copy, |out| out.write_all(&self.sheet.bytes))?;
        }
        pack.write(path)?;
        Ok(names)
    }

    /// A name in `folder` that is free, or that this very picture has already.
    fn picture_name(&self, folder: &Path) -> String {
        let is_usable = |name: &String| {
            let path = folder.join(name);
            path.symlink_metadata().is_err()
                || path.is_file() && file::read_bytes(&path).is_ok_and(|it| it == self.sheet.bytes)
        };
        let stem = self.sheet.stem();
        file::numbered(&stem).map(|name| name + ".png").find(is_usable).unwrap_or_default()
    }
}
