//! Stairs that name a file or a marker that isn't there. Stairs that name neither are the way out.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::{Findings, Subject};
use crate::dungeon::Dungeon;
use crate::file::FileError;
use crate::grid::{Destination, Trait};

/// The ids in a dungeon, where they can be known; or why it can't be opened.
pub(super) type Ids = Result<Option<BTreeSet<String>>, OpenError>;

#[derive(Debug, thiserror::Error)]
pub(super) enum OpenError {
    #[error("there is no file {}", .0.display())]
    Missing(PathBuf),
    #[error(transparent)]
    Damaged(#[from] FileError),
}

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let mut ids_by_file = FxHashMap::default();
    for &(place, element) in subject.with_properties.iter().filter(|(_, it)| it.has(Trait::Stairs))
    {
        let Some(Destination { file, marker }) = &element.properties().leads_to else { continue };
        if file.is_none() && element.has(Trait::Teleporter) {
            continue;
        }
        let ids = ids_by_file.entry(file).or_insert_with(|| match file {
            Some(file) => ids_in_file(subject.dungeon, file),
            None => Ok(Some(subject.grid.id_names())),
        });
        match (ids, marker) {
            (Err(cause), _) => findings.error(
                place.cell,
                format_args!(
                    "These stairs lead to a dungeon that can't be opened: {cause}. Choose another, \
                     or clear their destination."
                ),
            ),
            (Ok(Some(ids)), Some(marker)) if !ids.contains(marker) => findings.error(
                place.cell,
                format_args!(
                    "These stairs lead to {marker:?}, but nothing in {} has that id. Give it to a \
                     marker there, or change their destination.",
                    file.as_deref().unwrap_or("this dungeon")
                ),
            ),
            _ => {}
        }
    }
}

pub(super) fn ids_in_file(dungeon: &Dungeon, file: &str) -> Ids {
    let (assets, path) = (dungeon.catalog().assets(), dungeon.locate(file)?);
    if !dungeon.has_folder() {
        Ok(None)
    } else if !assets.contains(&path) || assets.is_disk() && !path.is_file() {
        Err(OpenError::Missing(path))
    } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
        Ok(Some(Dungeon::load_from(assets, &path)?.grid().id_names()))
    } else if let Some(read) = dungeon.level_reader() {
        let is_on_disk = assets.is_on_disk(&path);
        let level = if is_on_disk { read(&path) } else { Dungeon::load_from(assets, &path) };
        Ok(Some(level?.grid().id_names()))
    } else {
        Ok(None)
    }
}
