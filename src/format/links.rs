//! Making an exported level's links name the other levels' exports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Format, Level, Options};
use crate::dungeon::{Dungeon, LinkSource, Relocation};
use crate::file;

/// For a level that is exported by itself into `folder`. The others are taken to be exported in the
/// same way, under their own stems.
pub(super) fn name_exports(level: &mut Level, format: &Format, folder: &Path, options: &Options) {
    let Level { dungeon, path, .. } = level;
    if options.keeps_links {
        let relocation = relocation(dungeon, folder);
        let missing = dungeon.links_to_missing_exports();
        let names =
            missing.map(|it| (it.source.clone(), relocation.moved_link(&it.link))).collect();
        return dungeon.rewrite_links(&relocation.renaming(names));
    }
    let extension = match path.extension().filter(|_| format.has_extension_of(path)) {
        Some(own) => own.to_string_lossy(),
        None => format.extensions[0].into(),
    };
    let key = |name: &str| file::joined(folder, name).to_string_lossy().to_lowercase();
    let own_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    // In a dungeon that has no folder, a level is known by its name alone.
    let file_of = |name: &str| dungeon.real_path(name).unwrap_or_else(|| name.into());
    let own_file = dungeon.own_file().map(file_of);
    // The exports, each with the level that has it.
    let mut taken = BTreeMap::from_iter(own_file.clone().map(|file| (key(&own_name), file)));
    let mut links = Vec::from_iter(dungeon.linked_files().into_iter().filter(|it| is_level(it)));
    links.sort_by_key(|name| !is_native(Path::new(name)));
    let names = links.into_iter().map(|name| {
        let file = file_of(&name);
        if own_file.as_ref() == Some(&file) {
            return (name, own_name.clone());
        }
        let earlier = dungeon.details().link_sources.0.iter().find(|it| it.source == name);
        let spelled = earlier.map_or(&name, |it| &it.link).replace('\\', "/");
        let (within, own) = spelled.split_at(spelled.rfind('/').map_or(0, |at| at + 1));
        let within = if file::is_absolute(&spelled) { "" } else { within };
        let stems = file::numbered(own.rsplit_once('.').map_or(own, |(stem, _)| stem));
        let mut exports = stems.map(|stem| format!("{within}{stem}.{extension}"));
        let free = exports.find(|it| *taken.entry(key(it)).or_insert_with(|| file.clone()) == file);
        (name, free.unwrap_or_default())
    });
    let names = names.collect();
    rename(dungeon, names, format, folder);
}

/// For a level of a project that is exported into `folder`. `exports` has the name of each level's
/// export, by the level's real path.
pub(super) fn name_project_exports(
    level: &mut Level,
    exports: &BTreeMap<PathBuf, String>,
    format: &Format,
    folder: &Path,
) {
    let dungeon = &mut level.dungeon;
    let names = dungeon.linked_files().into_iter().chain(dungeon.field_files());
    let export = |name: &str| exports.get(&dungeon.real_path(name)?).cloned();
    let names = names.filter_map(|name| export(&name).map(|export| (name, export))).collect();
    rename(dungeon, names, format, folder);
}

fn relocation(dungeon: &Dungeon, folder: &Path) -> Relocation {
    // No path on the disk leads into memory.
    let is_on_disk = dungeon.catalog().assets().is_disk();
    Relocation::new(if is_on_disk { dungeon.folder() } else { folder }, folder)
}

/// Gives links their new `names`, and notes what they were in a format that can come back.
fn rename(dungeon: &mut Dungeon, names: BTreeMap<String, String>, format: &Format, folder: &Path) {
    let (relocation, sources) = (relocation(dungeon, folder), dungeon.sources_of_links());
    let notes = names.iter().map(|(old, new)| LinkSource {
        link: new.clone(),
        source: relocation.moved_link(sources.get(old).unwrap_or(old)),
    });
    let (mut notes, mut seen) = (Vec::from_iter(notes), BTreeSet::new());
    notes.retain(|it| format.is_readable() && it.link != it.source && seen.insert(it.link.clone()));
    dungeon.rewrite_links(&relocation.renaming(names));
    dungeon.details_mut().link_sources.0 = notes;
}

fn is_level(name: &str) -> bool {
    Format::ALL.iter().any(|it| it.is_readable() && it.has_extension_of(Path::new(name)))
}

pub(super) fn is_native(path: &Path) -> bool {
    super::native::FORMAT.has_extension_of(path)
}
