//! The document: a grid, its catalog, layers, objects, routes, texts and a section for each game, the operations on
//! all of those at once, and the native file that holds them.
//! Uses `file`, `grid`, `catalog` and `path`.
//!
//! ```
//! use undercroft::dungeon::{Dungeon, Note, Shipped};
//! use undercroft::grid::Cell;
//!
//! // `Dungeon::load` and `Dungeon::save` do the same with a file.
//! let mut keep = Shipped::named("heron-keep.ron").ok_or("no such dungeon")?.dungeon();
//! keep.notes_mut().push(Note::new(Cell::new(3, 4), "The ambush is here."));
//! let again = Dungeon::from_text(&keep.to_text(), "keep.ron")?;
//! assert_eq!(again.notes().len(), keep.notes().len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art_copy;
mod building;
mod cell_size;
mod clip;
mod contours;
mod details;
mod enclosures;
mod fields;
mod folder;
mod layers;
mod level_links;
mod link_sources;
mod native;
mod objects;
pub(crate) mod plugin;
mod property_index;
mod references;
mod renaming;
mod resize;
mod roofs;
mod room_labels;
mod rules;
mod shipped;
mod storeys;
mod tiled_map;
mod tracing;
pub(crate) mod walls;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::catalog::Catalog;
use crate::file::{Comments, FileError};
use crate::grid::{Cell, Grid};
use crate::path::Route;

pub(crate) use art_copy::ART_FOLDER;
pub(crate) use contours::{Border, Contours, Memo, Pieces, crossing};
pub(crate) use details::Details;
pub(crate) use enclosures::Enclosures;
pub(crate) use fields::{NewLink, migrated, renamed_kind};
pub(crate) use folder::Relocation;
pub(crate) use layers::{Arranger, LayerState, Layers};
pub(crate) use level_links::LevelReader;
pub(crate) use link_sources::{LinkSource, LinkSources};
pub(crate) use objects::{
    Objects, PlacedObject, bounds, clipped, containing_cell, nearest_cell, rounded,
};
pub(crate) use plugin::{
    Difficulty, Findings, GamePlugin, LintReport, Pin, Reference, SectionSink, Target,
};
pub(crate) use property_index::{PropertyIndex, free_name};
pub(crate) use renaming::Renamings;
pub(crate) use tiled_map::{Markup, NamedType, TiledGrid, TiledMap, TiledOrientation};
// What the editor and the games work with, which is no part of the API.
pub(crate) use native::{DungeonError, Extent, Portable, Saved};
pub(crate) use roofs::RoofExtent;
pub(crate) use rules::{Clause, Named, ThingIndex};
pub(crate) use tracing::Tracing;
#[doc(hidden)]
pub use {
    clip::{Clip, Orientation},
    fields::{FieldNameTaken, Holder},
    plugin::Count,
    references::RouteNameTaken,
    resize::{Losses, Margins},
    rules::{Owner, Requirement, Thing},
};

pub use crate::games::Mode;
pub use building::{Bridge, BuildError, Materials, Staircase};
pub use cell_size::{CellSize, CellSizeError};
pub use fields::Class;
pub use layers::{Layer, LayerContent, LayerError, Role};
pub use objects::{Object, ObjectShape};
pub use plugin::{Play, PlayStep};
pub use room_labels::RoomLabel;
pub use rules::{Action, Choice, Condition, Dialogue, Goal, Line, Next, Rule, Trigger};
pub use shipped::{Shipped, shipped};

/// One level, with all that its designer made. A clone is a cheap snapshot.
#[derive(Clone, Debug)]
pub struct Dungeon {
    grid: Grid,
    catalog: Catalog,
    details: Details,
    legend: native::SharedLegend,
    comments: Comments,
    /// What it is called while it has no name of its own. It is never saved.
    file_stem: String,
    /// The name of the file in its folder that it was read from or saved as.
    own_file: Option<String>,
    /// What reads the levels that it names, in any format. Without it, only native ones are read.
    level_reader: Option<LevelReader>,
}

/// The light where no torch reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ambient {
    /// Full daylight.
    Day,
    /// Blue shadow.
    #[default]
    Dusk,
    /// Nearly none.
    Dark,
}

/// The designer's text, pinned to a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Note {
    /// Where it is pinned.
    pub cell: Cell,
    /// What it says.
    pub text: String,
}

impl Note {
    /// A note saying `text` at `cell`.
    pub fn new(cell: Cell, text: impl Into<String>) -> Self {
        Self { cell, text: text.into() }
    }
}

impl Dungeon {
    /// A nameless dungeon of `grid`, for walking, with the built-in catalog.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            catalog: Catalog::built_in(),
            details: Details::default(),
            legend: native::SharedLegend::default(),
            comments: Comments::default(),
            file_stem: String::new(),
            own_file: None,
            level_reader: None,
        }
    }

    /// The map.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The map, to change.
    pub fn grid_mut(&mut self) -> &mut Grid {
        &mut self.grid
    }

    /// The kinds that it can use.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Takes another catalog, and gives every element its kind from there.
    pub fn set_catalog(&mut self, catalog: Catalog) {
        self.grid.replace(self.grid.area().cells(), |block| catalog.bind(block));
        self.catalog = catalog;
    }

    /// This dungeon with `catalog`, and its elements' kinds as they are.
    pub(crate) fn with_bound_catalog(self, catalog: Catalog) -> Self {
        Self { catalog, ..self }
    }

    /// This dungeon less the comments of its file, which are for its designer alone.
    pub(crate) fn without_comments(self) -> Self {
        Self { comments: Comments::default(), ..self }
    }

    /// The path that it means by `name`, unless that must not be touched.
    pub(crate) fn locate(&self, name: &str) -> Result<PathBuf, FileError> {
        self.catalog.assets().locate(self.folder(), name)
    }

    /// The packs, pictures and tilesets that it names, whether or not they are there.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let names = self.catalog.tilesets().files();
        let tracing = self.details.tracing.as_ref().and_then(Tracing::path);
        let others = names.filter_map(|name| self.locate(name).ok()).chain(tracing);
        self.catalog.files().iter().cloned().chain(others).collect()
    }

    /// Its name. Without one, it has that of the file that it was opened from, or none.
    pub fn name(&self) -> &str {
        if self.details.name.is_empty() { &self.file_stem } else { &self.details.name }
    }

    pub(crate) fn set_file_stem(&mut self, stem: String) {
        self.file_stem = stem;
    }

    /// The name of its file, by which other levels lead back to it.
    pub(crate) fn own_file(&self) -> Option<&str> {
        self.own_file.as_deref()
    }

    pub(crate) fn set_own_file(&mut self, path: &Path) {
        self.own_file = path.file_name().map(|name| name.to_string_lossy().into_owned());
    }

    /// Renames it.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.details.name = name.into();
    }

    /// The text that introduces it.
    pub fn story(&self) -> &str {
        &self.details.story
    }

    /// Changes the text that introduces it.
    pub fn set_story(&mut self, story: impl Into<String>) {
        self.details.story = story.into();
    }

    /// The game that it was made for.
    pub fn mode(&self) -> Mode {
        self.details.mode
    }

    /// Changes the game that it is for.
    pub fn set_mode(&mut self, mode: Mode) {
        self.details.mode = mode;
    }

    /// Its ambient light.
    pub fn ambient(&self) -> Ambient {
        self.details.ambient
    }

    /// Changes its ambient light.
    pub fn set_ambient(&mut self, ambient: Ambient) {
        self.details.ambient = ambient;
    }

    /// The size that its cells are drawn at. A [`Camera`](crate::render::Camera) has one of its own,
    /// to be set from this.
    pub fn cell_size(&self) -> CellSize {
        self.details.cell_size
    }

    /// Changes the size that its cells are drawn at.
    pub fn set_cell_size(&mut self, size: CellSize) {
        self.details.cell_size = size;
    }

    /// The routes of its mobs.
    pub fn routes(&self) -> &[Route] {
        &self.details.routes
    }

    /// The routes of its mobs, to change.
    pub fn routes_mut(&mut self) -> &mut Vec<Route> {
        &mut self.details.routes
    }

    /// The notes pinned to its cells.
    pub fn notes(&self) -> &[Note] {
        &self.details.notes
    }

    /// The notes pinned to its cells, to change.
    pub fn notes_mut(&mut self) -> &mut Vec<Note> {
        Arc::make_mut(&mut self.details.notes)
    }

    pub(crate) fn details(&self) -> &Details {
        &self.details
    }

    pub(crate) fn details_mut(&mut self) -> &mut Details {
        &mut self.details
    }
}

/// Dungeons are equal when they hold the same things, wherever their files are.
impl PartialEq for Dungeon {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.catalog.sources(), other.catalog.sources());
        self.details == other.details
            && (&ours.packs, &ours.kinds) == (&theirs.packs, &theirs.kinds)
            && ours.tilesets == theirs.tilesets
            && self.grid == other.grid
    }
}
