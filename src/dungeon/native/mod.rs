//! The native file: RON that reads as a map, and changes little when the dungeon does.
//! `docs/native-file.md` describes it.

mod error;
mod legend;
mod location;
mod portable;
mod read;
mod save;
mod schema;
mod symbol;
mod validation;
mod write;

use std::path::Path;

use super::{Details, Dungeon};
use crate::catalog::Catalog;
use crate::file::{self, AssetSource, FileError};
use crate::grid::Grid;

pub(crate) use error::{DungeonError, Extent};
pub(super) use legend::SharedLegend;
pub(crate) use portable::Portable;
pub(crate) use save::Saved;

impl Dungeon {
    /// Reads a native file. A broken pack or picture is no error: it is among the
    /// [`problems`](crate::catalog::Catalog::problems) of the dungeon's catalog.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_text(&file::read_text(path.as_ref())?, path)
    }

    /// [`Self::load`], with the file, its packs and its pictures all read from `assets`. A save or
    /// an export that names art from memory writes copies of it.
    pub fn load_from(assets: &AssetSource, path: impl AsRef<Path>) -> Result<Self, FileError> {
        read::dungeon(&assets.read_text(path.as_ref())?, assets, path.as_ref())
    }

    /// Reads the text of a native file. `path` need not exist: errors name it, and the packs
    /// and stairs in the text are relative to its folder.
    pub fn from_text(text: &str, path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_text_in(&AssetSource::disk(), text, path.as_ref())
    }

    pub(crate) fn from_text_in(
        assets: &AssetSource,
        text: &str,
        path: &Path,
    ) -> Result<Self, FileError> {
        read::dungeon(text, assets, path)
    }

    /// The dungeon of these parts, which came from another format's file at `path`. The elements
    /// of `grid` have their kinds from `catalog`.
    pub(crate) fn assembled(
        grid: Grid,
        catalog: Catalog,
        mut details: Details,
        path: &Path,
    ) -> Result<Self, DungeonError> {
        details.tracing =
            details.tracing.map(|tracing| tracing.found_beside(catalog.assets(), path));
        let dungeon = Self { catalog, details, ..Self::new(grid) };
        dungeon.validate().map(|()| dungeon)
    }

    /// Why its native file would be refused for what it holds beside its grid.
    pub(crate) fn validate(&self) -> Result<(), DungeonError> {
        validation::check(self).map_err(|error| error.cause)
    }

    /// Refuses a zone with more elements than a file may have in one.
    pub(crate) fn check_stacks(&self) -> Result<(), DungeonError> {
        let overfull = self.grid.blocks().find(|(_, block)| block.is_overfull());
        overfull.map_or(Ok(()), |(cell, _)| Err(DungeonError::StackTooHigh(cell)))
    }

    /// The text of its native file, with paths relative to [`folder`](Self::folder).
    pub fn to_text(&self) -> String {
        write::text(self).0
    }
}

#[cfg(test)]
mod storey_tests;
#[cfg(test)]
mod tests;
