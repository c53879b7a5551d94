//! Changing the packs that the document uses.

use std::path::Path;

use super::{Command, Editor, Refusal};
use crate::catalog::{Catalog, Pack, Sources};
use crate::dungeon::{ART_FOLDER, Relocation};
use crate::file::{self, Batch, Cause, FileError, Fingerprint, Guard};

impl Editor {
    /// Reads its packs and pictures again. This is no step of history.
    pub(crate) fn reload_packs(&mut self) {
        let fresh = Catalog::load(self.dungeon().catalog().sources().clone());
        // It is never refused.
        _ = self.run(Command::ReloadPacks(fresh));
    }

    pub(super) fn add_pack(&mut self, path: &Path) -> Result<(), Refusal> {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let packs = vec![name.clone()];
        let alone = Catalog::load(Sources { folder: folder.clone(), packs, ..Sources::default() });
        let adds_kinds = alone.entries().len() > Catalog::built_in().entries().len();
        let refusal = |problem: &FileError| Refusal::BadPack(problem.to_string());
        if let Some(problem) = alone.problems().next().filter(|_| !adds_kinds) {
            return Err(refusal(problem));
        }
        let catalog = self.dungeon().catalog();
        let mut sources = catalog.sources().clone();
        Relocation::new(&folder, &sources.folder).rewrite(&mut name);
        catalog.assets().locate(&sources.folder, &name).map_err(|problem| refusal(&problem))?;
        if sources.packs.contains(&name) {
            return self.dispatch(Command::ReloadPacks(Catalog::load(sources))).map(drop);
        }
        sources.packs.push(name);
        self.use_catalog("Add pack", catalog.with_sources(sources))
    }

    /// It gives the pack's path from the dungeon's folder.
    pub(super) fn write_pack(&mut self, set: &str) -> Result<String, Refusal> {
        let catalog = self.dungeon().catalog();
        let mut sources = catalog.sources().clone();
        if sources.folder.as_os_str().is_empty() || !catalog.assets().is_disk() {
            return Err(Refusal::NoFolder);
        }
        let name = move_to_pack(catalog, &mut sources, set)
            .map_err(|error| Refusal::PackNotWritten(error.to_string()))?;
        self.use_catalog("Write pack", Catalog::load(sources)).map(|()| name)
    }

    pub(super) fn use_catalog(&mut self, name: &str, catalog: Catalog) -> Result<(), Refusal> {
        self.edit_freely(name, |state| {
            state.dungeon.set_catalog(catalog);
            Ok(())
        })
    }
}

/// Takes the kinds of `set` out of `sources`, and writes them into the last of its packs that has that
/// name, or else into a new one in `art`. It gives the name under which `sources` then lists that.
fn move_to_pack(catalog: &Catalog, sources: &mut Sources, set: &str) -> Result<String, FileError> {
    let guard_of = |path: &Path| Guard::default().expecting(Fingerprint::of(path));
    let listed = sources.packs.iter().enumerate().rev().find_map(|(place, name)| {
        let path = catalog.assets().joined(&sources.folder, name)?;
        let guard = guard_of(&path);
        let pack = Pack::read(catalog.assets(), &path).ok().filter(|pack| pack.name == set)?;
        Some((place, pack, path, guard))
    });
    let prefix = format!("{set}:");
    // Other dungeons, this one's last save and its history may use a name that has gone.
    let drops_a_name = |pack: &Pack| {
        let removed = sources.kinds.iter().filter(|kind| kind.removed);
        removed
            .filter_map(|kind| kind.name.strip_prefix(&prefix))
            .any(|it| pack.position(it).is_some())
    };
    let fresh = |place, pack, folder: &Path| {
        let path = file::unused_path(folder, set, "pack.ron");
        (place, pack, path.clone(), guard_of(&path))
    };
    let (place, mut pack, path, guard) = match listed {
        Some((place, pack, path, _)) if drops_a_name(&pack) => {
            fresh(place, pack, &file::containing(&path))
        }
        Some(listed) => listed,
        None => {
            fresh(sources.packs.len(), Pack::new(set.to_owned()), &sources.folder.join(ART_FOLDER))
        }
    };
    let folder = path.parent().unwrap_or(&sources.folder);
    std::fs::create_dir_all(folder).map_err(|error| FileError::new(&path, Cause::Write(error)))?;
    let relocation = Relocation::new(&sources.folder, folder);
    for mut kind in sources.kinds.extract_if(.., |kind| kind.name.starts_with(&prefix)) {
        kind.name.drain(..prefix.len());
        kind.look.images_mut().for_each(|image| relocation.rewrite(image));
        match pack.position(&kind.name) {
            Some(at) if kind.removed => _ = pack.kinds.remove(at),
            Some(at) => pack.kinds[at] = kind,
            None => pack.kinds.extend((!kind.removed).then_some(kind)),
        }
    }
    Batch::new(&path, guard, false)?.commit(|out| out.write_all(pack.to_text().as_bytes()))?;
    let name = file::relative(&path, &sources.folder);
    sources.packs.splice(place..sources.packs.len().min(place + 1), [name.clone()]);
    Ok(name)
}
