//! The folder that a dungeon's relative paths start from, and moving it to another.

use std::path::{Component, Path, PathBuf};

use super::Dungeon;
use crate::catalog::{Catalog, Look, Sources};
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
        let relocation = Relocation::new(self.folder(), folder.as_ref());
        if self.folder() != relocation.to {
            relocation.grid(&mut self.grid);
            self.set_catalog(Catalog::load(relocation.sources(self.catalog.sources())));
        }
    }
}

/// Rewrites paths that start from one folder, so that they start from another.
pub(crate) struct Relocation {
    from: PathBuf,
    to: PathBuf,
    moves_stairs: bool,
}

impl Relocation {
    pub fn new(from: &Path, to: &Path) -> Self {
        let moves_stairs = !from.as_os_str().is_empty();
        Self { from: resolved(from), to: resolved(to), moves_stairs }
    }

    pub fn rewrite(&self, path: &mut String) {
        if self.from != self.to && Path::new(path).is_relative() {
            *path = relative(path, &self.from, &self.to);
        }
    }

    pub fn sources(&self, sources: &Sources) -> Sources {
        let mut sources = Sources { folder: self.to.clone(), ..sources.clone() };
        sources.packs.iter_mut().for_each(|pack| self.rewrite(pack));
        for set in &mut sources.tilesets.sets {
            set.paths_mut().for_each(|path| self.rewrite(path));
        }
        for kind in &mut sources.kinds {
            if let Look::Sprite(sprite) = &mut kind.look {
                self.rewrite(&mut sprite.image);
            }
        }
        sources
    }

    pub fn grid(&self, grid: &mut Grid) {
        let with_properties = grid.blocks().filter(|(_, block)| block.has_properties());
        let cells: Vec<Cell> = with_properties.map(|(cell, _)| cell).collect();
        grid.replace(cells, |block| self.block(block));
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
}

/// The folder that the file at `path` is in.
pub(crate) fn containing(path: &Path) -> PathBuf {
    resolved(path.parent().unwrap_or(path))
}

/// `folder` from the root and through no link, so that `..` in it means what it seems to.
fn resolved(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    dunce::canonicalize(&folder).or_else(|_| std::path::absolute(&folder)).unwrap_or(folder)
}

/// `path`, which starts from `from`, as it is written from `to`.
fn relative(path: &str, from: &Path, to: &Path) -> String {
    let mut target = from.to_owned();
    let mut steps = Path::new(path).components().filter(|&one| one != Component::CurDir).peekable();
    while steps.next_if_eq(&Component::ParentDir).is_some() {
        target.pop();
    }
    target.extend(steps);
    let shared = target.iter().zip(to).take_while(|(ours, theirs)| ours == theirs).count();
    if shared == 0 {
        // It is on another drive.
        return target.to_string_lossy().into_owned();
    }
    let up = to.iter().skip(shared).map(|_| "..".into());
    let down = target.iter().skip(shared).map(|step| step.to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}
