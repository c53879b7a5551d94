//! The folder that a dungeon's relative paths start from, and moving it to another.

use std::path::{Component, Path, PathBuf};

use super::Dungeon;
use crate::catalog::{Catalog, Look};
use crate::grid::{Cell, Destination, GridBlock};

impl Dungeon {
    /// The folder that its packs, pictures and stairs are relative to. It is empty for a
    /// dungeon that came from no file.
    pub fn folder(&self) -> &Path {
        &self.catalog.sources().folder
    }

    /// Makes its paths relative to `folder`, leading to the same files as before. The stairs of
    /// a dungeon that had no folder yet stay as they are.
    pub fn move_to(&mut self, folder: impl AsRef<Path>) {
        let (from, to) = (resolved(self.folder()), resolved(folder.as_ref()));
        if self.folder() == to {
            return;
        }
        let rewrite = |path: &mut String| {
            if from != to && Path::new(path).is_relative() {
                *path = relative(path, &from, &to);
            }
        };
        if !self.folder().as_os_str().is_empty() {
            let with_properties = self.grid.blocks().filter(|(_, block)| block.has_properties());
            let cells: Vec<Cell> = with_properties.map(|(cell, _)| cell).collect();
            self.grid.replace(cells, |block| with_stairs_rewritten(block, rewrite));
        }
        let mut sources = self.catalog.sources().clone();
        sources.packs.iter_mut().for_each(rewrite);
        for kind in &mut sources.kinds {
            if let Look::Sprite(sprite) = &mut kind.look {
                rewrite(&mut sprite.image);
            }
        }
        sources.folder = to;
        self.set_catalog(Catalog::load(sources));
    }
}

fn with_stairs_rewritten(block: &GridBlock, rewrite: impl Fn(&mut String)) -> GridBlock {
    let rewritten = block.elements().map(|(zone, element)| {
        let element = element.clone().with_properties(|all| {
            if let Some(Destination { file: Some(file), .. }) = &mut all.leads_to {
                rewrite(file);
            }
        });
        (zone, element)
    });
    rewritten.collect()
}

/// The folder that the file at `path` is in.
pub(super) fn containing(path: &Path) -> PathBuf {
    resolved(path.parent().unwrap_or(path))
}

/// `folder` from the root and through no link, so that `..` in it means what it seems to.
fn resolved(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    folder.canonicalize().or_else(|_| std::path::absolute(&folder)).unwrap_or(folder)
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
