//! Changing the packs that the document uses.

use std::path::Path;

use super::{Command, Editor, Refusal};
use crate::catalog::{Catalog, Sources};
use crate::dungeon::Dungeon;
use crate::grid::{Grid, Size};

impl Editor {
    pub(super) fn add_pack(&mut self, path: &Path) -> Result<(), Refusal> {
        // A dungeon beside the pack, once moved to our folder, says what the pack is called from here.
        let mut beside = Dungeon::new(Grid::new(Size::new(1, 1)?));
        beside.set_catalog(Catalog::load(Sources {
            folder: Path::new(".").join(path.parent().unwrap_or(path)),
            packs: vec![path.file_name().unwrap_or_default().to_string_lossy().into_owned()],
            ..Sources::default()
        }));
        let adds_kinds = beside.catalog().entries().len() > Catalog::built_in().entries().len();
        if let Some(problem) = beside.catalog().problems().next().filter(|_| !adds_kinds) {
            return Err(Refusal::BadPack(problem.to_string()));
        }
        beside.move_to(self.dungeon().folder());
        let mut sources = self.dungeon().catalog().sources().clone();
        let new =
            beside.catalog().sources().packs.iter().find(|name| !sources.packs.contains(name));
        let Some(name) = new else {
            return self.dispatch(Command::ReloadPacks(Catalog::load(sources))).map(drop);
        };
        sources.packs.push(name.clone());
        self.use_catalog("Add pack", Catalog::load(sources))
    }

    pub(super) fn use_catalog(&mut self, name: &str, catalog: Catalog) -> Result<(), Refusal> {
        self.edit(name, |state| {
            state.dungeon.set_catalog(catalog);
            Ok(())
        })
    }
}
