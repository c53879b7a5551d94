//! Changing the packs that the document uses.

use std::path::{Path, PathBuf};

use super::{Command, Editor, Refusal};
use crate::catalog::{Catalog, Pack, Sources};
use crate::dungeon::{ART_FOLDER, Relocation};
use crate::file::{self, Batch, Cause, FileError, Fingerprint, Guard};

impl Editor {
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

    pub(super) fn write_pack(&mut self, set: &str) -> Result<(), Refusal> {
        let catalog = self.dungeon().catalog();
        let mut sources = catalog.sources().clone();
        if sources.folder.as_os_str().is_empty() || !catalog.assets().is_disk() {
            return Err(Refusal::NoFolder);
        }
        let path = move_to_pack(catalog, &mut sources, set)
            .map_err(|error| Refusal::PackNotWritten(error.to_string()))?;
        let name = file::relative(&path, &sources.folder);
        let is_listed =
            |pack: &String| catalog.assets().joined(&sources.folder, pack).as_ref() == Some(&path);
        if !sources.packs.iter().any(is_listed) {
            sources.packs.push(name);
        }
        self.use_catalog("Write pack", Catalog::load(sources))
    }

    pub(super) fn use_catalog(&mut self, name: &str, catalog: Catalog) -> Result<(), Refusal> {
        self.edit(name, |state| {
            state.dungeon.set_catalog(catalog);
            Ok(())
        })
    }
}

/// Takes the kinds of `set` out of `sources`, and writes them into the last of its packs that has that
/// name, or else into a new one in `art`. It gives the pack's path.
fn move_to_pack(catalog: &Catalog, sources: &mut Sources, set: &str) -> Result<PathBuf, FileError> {
    let paths = sources
        .packs
        .iter()
        .rev()
        .filter_map(|name| catalog.assets().joined(&sources.folder, name));
    let mut packs = paths.filter_map(|path| {
        let guard = Guard::default().expecting(Fingerprint::of(&path));
        Some((
            Pack::read(catalog.assets(), &path).ok().filter(|pack| pack.name == set)?,
            path,
            guard,
        ))
    });
    let (mut pack, path, guard) = packs.next().unwrap_or_else(|| {
        let path = file::unused_path(&sources.folder.join(ART_FOLDER), set, "pack.ron");
        (
            Pack::new(set.to_owned()),
            path.clone(),
            Guard::default().expecting(Fingerprint::of(&path)),
        )
    });
    let folder = path.parent().unwrap_or(&sources.folder);
    std::fs::create_dir_all(folder).map_err(|error| FileError::new(&path, Cause::Write(error)))?;
    let (relocation, prefix) = (Relocation::new(&sources.folder, folder), format!("{set}:"));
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
    Ok(path)
}
