//! The folder that a dungeon's relative paths start from, and moving it to another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::art_copy::{ArtCopies, copy_art};
use super::level_links::OBJECT_FILE;
use super::{Details, Dungeon, Named, Tracing};
use crate::catalog::{Catalog, FieldType, FieldValue, Sources};
use crate::file::{self, AssetSource, Batch};
use crate::grid::{Destination, Grid, GridBlock, Properties, Value};

impl Dungeon {
    /// The folder that its packs, pictures and stairs are relative to. It is empty for a
    /// dungeon that came from no file, and for one from memory it is a folder of that source.
    pub fn folder(&self) -> &Path {
        &self.catalog.sources().folder
    }

    /// Whether it came from a file, on the disk or in memory, so that its paths lead somewhere.
    pub(crate) fn has_folder(&self) -> bool {
        !self.catalog.assets().is_disk() || !self.folder().as_os_str().is_empty()
    }

    /// Makes its paths relative to `folder`, leading to the same files as before. The stairs of
    /// a dungeon that had no folder yet stay as they are.
    pub fn move_to(&mut self, folder: impl AsRef<Path>) {
        let relocation = Relocation::within(self.catalog.assets(), self.folder(), folder.as_ref());
        self.rewrite_paths(&relocation);
    }

    /// Rewrites its paths. It reads nothing: its art stays as it was loaded.
    pub(crate) fn rewrite_paths(&mut self, relocation: &Relocation) {
        self.rewrite_links(relocation);
        let catalog = relocation.catalog(&self.catalog);
        if catalog.has_kinds_of(&self.catalog) {
            self.catalog = catalog;
        } else {
            self.set_catalog(catalog);
        }
    }

    /// Rewrites the names of other levels, and of the files in its fields.
    pub(crate) fn rewrite_links(&mut self, relocation: &Relocation) {
        if let Some(change) = relocation.field_files(self) {
            self.change_field_links(change);
        }
        relocation.grid(&mut self.grid);
        relocation.details(&mut self.details);
    }
}

/// Rewrites paths that start from one folder, so that they start from another.
pub(crate) struct Relocation {
    /// Where both folders are.
    assets: AssetSource,
    from: PathBuf,
    to: PathBuf,
    moves_stairs: bool,
    /// The links that are to name other files: the new names, which start from `to`, by the old.
    renamed: BTreeMap<String, String>,
    copies: ArtCopies,
    /// The tracing picture as a save has left it.
    pub(super) tracing: Option<Tracing>,
}

impl Relocation {
    /// Between two folders on the disk.
    pub fn new(from: &Path, to: &Path) -> Self {
        Self::within(&AssetSource::disk(), from, to)
    }

    pub fn within(assets: &AssetSource, from: &Path, to: &Path) -> Self {
        let has_folder = !assets.is_disk() || !from.as_os_str().is_empty();
        let (from, to) = (assets.resolved(from), assets.resolved(to));
        let (moves_stairs, copies) = (has_folder && from != to, ArtCopies::default());
        let (assets, renamed) = (assets.clone(), BTreeMap::new());
        Self { assets, from, to, moves_stairs, renamed, copies, tracing: None }
    }

    pub fn renaming(self, renamed: BTreeMap<String, String>) -> Self {
        Self { renamed, ..self }
    }

    /// For a dungeon whose links [were rewritten](Dungeon::rewrite_links) already.
    pub fn keeping_links(self) -> Self {
        Self { moves_stairs: false, renamed: BTreeMap::new(), ..self }
    }

    fn changes_links(&self) -> bool {
        self.moves_stairs || !self.renamed.is_empty()
    }

    /// What leads from the new folder to the level that `name` did from the old.
    pub fn moved_link(&self, name: &str) -> String {
        let mut name = name.to_owned();
        if self.moves_stairs {
            self.rewrite(&mut name);
        }
        name
    }

    fn link(&self, name: &mut String) {
        *name = self.renamed.get(name).cloned().unwrap_or_else(|| self.moved_link(name));
    }

    /// To the folder of `batch`, which is given copies of the art of `catalog`. No path on the disk
    /// leads into memory, so a path there that isn't copied stays as it is.
    pub(super) fn copying_art(catalog: &Catalog, drafts: Option<&Path>, batch: &mut Batch) -> Self {
        let copies = copy_art(catalog, drafts, batch);
        let to = batch.folder();
        let from = if catalog.assets().is_disk() { &catalog.sources().folder } else { to };
        Self { copies, ..Self::new(from, to) }
    }

    pub fn rewrite(&self, path: &mut String) {
        if self.from != self.to
            && !file::is_absolute(path)
            && let Some(target) = self.assets.joined(&self.from, path)
        {
            *path = file::relative(&target, &self.to);
        }
    }

    pub fn catalog(&self, catalog: &Catalog) -> Catalog {
        catalog.relocated(&self.assets, self.sources(catalog.sources()), &self.copies.pack_pictures)
    }

    pub fn sources(&self, sources: &Sources) -> Sources {
        let mut sources = Sources { folder: self.to.clone(), ..sources.clone() };
        for path in sources.paths_mut() {
            match self.copies.paths.get(path) {
                Some(copy) => path.clone_from(copy),
                None => self.rewrite(path),
            }
        }
        sources
    }

    pub fn details(&self, details: &mut Details) {
        if let Some((tracing, saved)) = details.tracing.as_mut().zip(self.tracing.as_ref()) {
            *tracing = saved.clone().over(tracing.area);
        }
        if !self.changes_links() {
            return;
        }
        details.rule_names_mut(|named, name| {
            if named == Named::File {
                self.link(name);
            }
        });
        let objects = Arc::make_mut(&mut details.objects).iter_mut();
        for object in objects.filter(|it| it.properties.contains_key(OBJECT_FILE)) {
            if let Some(Value::Text(name)) = Arc::make_mut(object).properties.get_mut(OBJECT_FILE) {
                self.link(name);
            }
        }
        for both in &mut details.link_sources.0 {
            (both.link, both.source) = (self.moved_link(&both.link), self.moved_link(&both.source));
        }
    }

    /// The change to the files in the fields of `dungeon`, unless it needs none.
    pub fn field_files<'a>(
        &'a self,
        dungeon: &Dungeon,
    ) -> Option<impl Fn(&FieldValue) -> Option<FieldValue> + use<'a>> {
        (self.changes_links() && dungeon.declares(&FieldType::File)).then_some(
            |link: &FieldValue| {
                let FieldValue::File(mut path) = link.clone() else { return None };
                // Tiled allows a web address for a file.
                if !path.contains("://") {
                    self.link(&mut path);
                }
                Some(FieldValue::File(path))
            },
        )
    }

    pub fn grid(&self, grid: &mut Grid) {
        if self.changes_links() {
            grid.replace(grid.cells_with_properties(), |block| self.block(block));
        }
    }

    pub fn block(&self, block: &GridBlock) -> GridBlock {
        if !self.changes_links() || !block.has_properties() {
            return block.clone();
        }
        let rewrite = |all: &mut Properties| {
            if let Some(Destination { file: Some(file), .. }) = &mut all.leads_to {
                self.link(file);
            }
        };
        block.mapped(|element| element.clone().with_properties(rewrite))
    }

    /// The other dungeons that the stairs and rules of `dungeon` go on leading to in the old folder.
    pub(super) fn levels_left_behind(&self, dungeon: &Dungeon) -> impl Iterator<Item = PathBuf> {
        let names = if self.moves_stairs { dungeon.linked_files() } else { Default::default() };
        let names = names.into_iter().filter(|name| !self.renamed.contains_key(name));
        let paths = names.filter_map(|name| self.assets.joined(&self.from, &name));
        paths.filter(|path| is_left_behind(path, &self.from, &self.to) && path.is_file())
    }
}

/// Whether the file at `path` belongs to the folder `from` more than to the folder `to`.
pub(super) fn is_left_behind(path: &Path, from: &Path, to: &Path) -> bool {
    path.starts_with(from) && !(to.starts_with(from) && path.starts_with(to))
}
