//! The folder that a dungeon's relative paths start from, and moving it to another.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{Details, Dungeon, Tracing};
use crate::catalog::{Catalog, Sources};
use crate::file;
use crate::grid::{Cell, Destination, Grid, GridBlock};

impl Dungeon {
    /// The folder that its packs, pictures and stairs are relative to. It is empty for a
    /// dungeon that came from no file.
    pub fn folder(&self) -> &Path {
        &self.catalog.sources().folder
    }

    /// Makes its paths relative to `folder`, leading to the same files as before. The stairs of
    /// a dungeon that had no folder yet stay as they are.
    pub fn move_to(&mut self, folder: impl AsRef<Path>) {
        self.relocate(&Relocation::new(self.folder(), folder.as_ref()));
    }

    /// Rewrites its paths, and reads its art again if any of those has changed.
    pub(crate) fn relocate(&mut self, relocation: &Relocation) {
        let old = self.catalog.clone();
        self.rewrite_paths(relocation);
        if self.catalog.sources() != old.sources() {
            self.set_catalog(Catalog::load(self.catalog.sources().clone()));
        }
    }

    /// Rewrites its paths, and reads nothing.
    pub(crate) fn rewrite_paths(&mut self, relocation: &Relocation) {
        relocation.grid(&mut self.grid);
        relocation.details(&mut self.details);
        self.catalog = self.catalog.with_sources(relocation.sources(self.catalog.sources()));
    }
}

/// Rewrites paths that start from one folder, so that they start from another.
pub(crate) struct Relocation {
    from: PathBuf,
    to: PathBuf,
    moves_stairs: bool,
    /// The new paths of art that a save has copied, by their old ones.
    pub(super) copied_art: FxHashMap<String, String>,
    /// The tracing picture as a save has left it.
    pub(super) tracing: Option<Tracing>,
}

impl Relocation {
    pub fn new(from: &Path, to: &Path) -> Self {
        let has_folder = !from.as_os_str().is_empty();
        let (from, to) = (file::resolved(from), file::resolved(to));
        let moves_stairs = has_folder && from != to;
        Self { from, to, moves_stairs, copied_art: FxHashMap::default(), tracing: None }
    }

    pub fn rewrite(&self, path: &mut String) {
        if self.from != self.to && Path::new(path).is_relative() {
            *path = file::relative(&file::joined(&self.from, path), &self.to);
        }
    }

    pub fn sources(&self, sources: &Sources) -> Sources {
        let mut sources = Sources { folder: self.to.clone(), ..sources.clone() };
        for path in sources.paths_mut() {
            match self.copied_art.get(path) {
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
    }

    pub fn grid(&self, grid: &mut Grid) {
        if self.moves_stairs {
            let with_properties = grid.blocks().filter(|(_, block)| block.has_properties());
            let cells: Vec<Cell> = with_properties.map(|(cell, _)| cell).collect();
            grid.replace(cells, |block| self.block(block));
        }
    }

    pub fn block(&self, block: &GridBlock) -> GridBlock {
        if !self.moves_stairs || !block.has_properties() {
            return block.clone();
        }
        let rewritten = block.elements().map(|(zone, element)| {
            let element = element.clone().with_properties(|all| {
                if let Some(Destination { file: Some(file), .. }) = &mut all.leads_to {
                    self.rewrite(file);
                }
            });
            (zone, element)
        });
        rewritten.collect()
    }

    /// The other dungeons that the stairs of `grid` go on leading to in the old folder.
    pub(super) fn levels_left_behind(&self, grid: &Grid) -> impl Iterator<Item = PathBuf> {
        let elements = self.moves_stairs.then(|| grid.particulars()).into_iter().flatten();
        let names = elements.filter_map(|(_, it)| it.properties().leads_to.as_ref()?.file.as_ref());
        let paths = names.map(|name| file::joined(&self.from, name));
        paths.filter(|path| is_left_behind(path, &self.from, &self.to) && path.is_file())
    }
}

/// Whether the file at `path` belongs to the folder `from` more than to the folder `to`.
pub(super) fn is_left_behind(path: &Path, from: &Path, to: &Path) -> bool {
    path.starts_with(from) && !(to.starts_with(from) && path.starts_with(to))
}
