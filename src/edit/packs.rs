//! Changing the packs that the document uses.

use std::path::Path;

use super::{Command, Editor, Refusal};
use crate::catalog::{Catalog, Sources};
use crate::dungeon::Relocation;
use crate::file::FileError;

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

    pub(super) fn use_catalog(&mut self, name: &str, catalog: Catalog) -> Result<(), Refusal> {
        self.edit(name, |state| {
            state.dungeon.set_catalog(catalog);
            Ok(())
        })
    }
}
