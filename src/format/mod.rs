//! Every file that a dungeon can be read from or written to: one module for each format, and a
//! line in [`Format::ALL`]. It may use every module before it, such as `render` for pictures.
//!
//! ```no_run
//! use undercroft::format::{self, Options};
//!
//! let loaded = format::read("underhill_house.json")?;
//! format::write(&loaded.dungeon, "underhill_house.ron", &Options::default())?;
//! # Ok::<(), undercroft::file::FileError>(())
//! ```

mod actors;
mod art_warnings;
mod choice;
mod collision;
mod coverage;
mod edge_runs;
mod export;
mod godot;
mod grid_json;
pub(crate) mod json;
mod level_set;
mod lights;
mod links;
mod moving_ai;
mod native;
mod one_page;
mod options;
mod pdf;
mod picture_labels;
mod plan;
mod png;
#[cfg(feature = "app")]
mod preview;
mod printed_cell;
mod progress;
mod project;
mod scenario;
mod secrets;
mod solid_cells;
mod storey_files;
mod svg;
#[cfg(test)]
pub(crate) mod testing;
mod text_buffer;
pub(crate) mod tiled;
mod uvtt;
mod warning;

use std::path::{Path, PathBuf};

use crate::check::LayerAdvice;
use crate::dungeon::{Dungeon, Role};
use crate::file::{Batch, FileError};
use choice::{choose_reader, choose_writer};
use export::{Export, Level, Shared};

pub use level_set::LevelSet;
pub(crate) use options::{MAX_CELL_PIXELS, OptionNames, Setting};
pub use options::{Options, Paper, Tiles};
pub(crate) use printed_cell::PrintedCell;
pub use progress::Progress;
pub use project::{ExportedLevel, ExportedProject, write_project};
#[doc(hidden)]
pub use scenario::{Query, read_scenario};
#[cfg(feature = "app")]
pub(crate) use storey_files::storey_stem;
pub use warning::Warning;

type Names = &'static [&'static str];

/// A kind of file.
#[derive(Debug)]
pub struct Format {
    name: &'static str,
    title: &'static str,
    extensions: Names,
    reader: Option<Reader>,
    writer: Option<Writer>,
}

#[derive(Debug)]
struct Reader {
    /// The top-level keys that tell a `.json` file of this format from the others.
    json_keys: Names,
    read: ReadFn,
}

/// Takes the file's path and its text.
type ReadFn = fn(&Path, &str) -> Result<Loaded, FileError>;

#[derive(Debug)]
struct Writer {
    /// Whether it draws the map with its kinds' pictures.
    draws_map: bool,
    /// Whether its links name the other exported levels.
    has_links: bool,
    settings: &'static [Setting],
    write: WriteFn,
}

/// Adds every level of the export to its batch, with what they share. A format whose levels share
/// nothing uses [`Export::each`].
type WriteFn = fn(&mut Export) -> Result<(), FileError>;
/// What was dropped or approximated.
type WriteResult = Result<Vec<Warning>, FileError>;

impl Format {
    /// Every format. Where several share an extension, the first that can is the one written.
    pub const ALL: &[&Self] = &[
        &native::FORMAT,
        &grid_json::FORMAT,
        &tiled::TMX,
        &tiled::TMJ,
        &tiled::LUA,
        &godot::FORMAT,
        &one_page::FORMAT,
        &moving_ai::FORMAT,
        &uvtt::FORMAT,
        &png::FORMAT,
        &svg::FORMAT,
        &pdf::FORMAT,
    ];

    /// A format that is neither read nor written yet.
    const fn new(name: &'static str, title: &'static str, extensions: Names) -> Self {
        Self { name, title, extensions, reader: None, writer: None }
    }

    const fn reading(self, json_keys: Names, read: ReadFn) -> Self {
        Self { reader: Some(Reader { json_keys, read }), ..self }
    }

    const fn writing(self, settings: &'static [Setting], write: WriteFn) -> Self {
        Self {
            writer: Some(Writer { draws_map: false, has_links: false, settings, write }),
            ..self
        }
    }

    /// As [`Self::writing`], for a writer that draws the map.
    const fn drawing(self, settings: &'static [Setting], write: WriteFn) -> Self {
        Self { writer: Some(Writer { draws_map: true, has_links: false, settings, write }), ..self }
    }

    /// For a writer whose links are to name the other exported levels. It writes them, and the
    /// files in fields, as its [`Level`]s have them.
    const fn with_links(mut self) -> Self {
        if let Some(writer) = &mut self.writer {
            writer.has_links = true;
        }
        self
    }

    /// The name that [`Options::format`] takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What people call it.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// Its files' extensions, in lower case and with no dot.
    pub fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    /// Whether [`read`] reads it.
    pub fn is_readable(&self) -> bool {
        self.reader.is_some()
    }

    /// Whether [`write()`] writes it.
    pub fn is_writable(&self) -> bool {
        self.writer.is_some()
    }

    /// Whether it is the format that [`Dungeon::save`] writes, which drops nothing.
    pub(crate) fn is_native(&self) -> bool {
        self.name == native::FORMAT.name
    }

    /// The options that it can be written with.
    pub(crate) fn settings(&self) -> &'static [Setting] {
        self.writer.as_ref().map_or(&[], |writer| writer.settings)
    }

    /// The format that [`write()`] would use, or why it would refuse `path` or `options`.
    pub(crate) fn for_writing(
        path: impl AsRef<Path>,
        options: &Options,
    ) -> Result<&'static Self, FileError> {
        choose_writer(path.as_ref(), options).map(|(format, _)| format)
    }

    fn has_extension_of(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
    }
}

/// A dungeon that was read, and what there is to say about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The dungeon.
    pub dungeon: Dungeon,
    /// The format that it was in.
    pub format: &'static Format,
    /// What was dropped or approximated, and the packs and pictures that could not be read.
    pub warnings: Vec<Warning>,
    /// The other files that the one that was read needs, which the dungeon itself may not.
    pub(crate) companions: Vec<PathBuf>,
    /// Whether it is another program's file that can be written again with nothing lost.
    pub(crate) is_whole: bool,
}

impl Loaded {
    fn new(format: &'static Format, dungeon: Dungeon) -> Self {
        Self { dungeon, format, warnings: Vec::new(), companions: Vec::new(), is_whole: false }
    }
}

/// Reads a file of any readable format, going by its extension and, for JSON, by its keys.
/// A dungeon with no name takes its file's.
pub fn read(path: impl AsRef<Path>) -> Result<Loaded, FileError> {
    read_with_roles(path, &[])
}

/// [`read`], where the layers with these names have these roles, whatever would be guessed.
pub fn read_with_roles(
    path: impl AsRef<Path>,
    roles: &[(String, Role)],
) -> Result<Loaded, FileError> {
    let path = path.as_ref();
    let (reader, text) = choose_reader(path)?;
    let mut loaded = (reader.read)(path, &text)?;
    for (name, role) in roles {
        loaded
            .dungeon
            .set_layer_role(name, *role)
            .map_err(|cause| FileError::content(path, cause))?;
    }
    loaded.dungeon.set_own_file(path);
    loaded.dungeon.set_level_reader(read_level);
    loaded.dungeon.lead_to_sources_of_missing_exports();
    if !loaded.format.is_native() {
        loaded.warnings.extend(LayerAdvice::of(&loaded.dungeon).map(Warning::new));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if loaded.format.is_native() {
        loaded.dungeon.set_file_stem(stem);
    } else if loaded.dungeon.name().is_empty() {
        loaded.dungeon.set_name(stem);
    }
    loaded.warnings.extend(loaded.dungeon.catalog().problems().map(Warning::new));
    Ok(loaded)
}

/// Writes `dungeon` in the format that `options` names, or else that of the extension, and says
/// what was dropped or approximated. If it fails, an earlier file is as it was.
///
/// It replaces the file at `path`, unless that is one of the dungeon's own packs or pictures. A
/// file that goes beside it, such as a tileset, replaces only an untouched one of an earlier
/// export, and otherwise takes a numbered name, with a warning.
///
/// Its links to other levels name their exports: `cellar.ron` becomes `cellar.tmj`. For several
/// levels at once, there is [`write_project`].
///
/// A format that holds one storey gets [`Options::storey`]. Without that, each storey has a page of
/// its own, or a file: `inn.svg` has the ground, and `inn-storey-1.svg` goes beside it.
pub fn write(
    dungeon: &Dungeon,
    path: impl AsRef<Path>,
    options: &Options,
) -> Result<Vec<Warning>, FileError> {
    let path = path.as_ref();
    let (format, writer) = choose_writer(path, options)?;
    let guard = options.guard.clone().protecting(dungeon.files());
    let batch = Batch::new(path, guard, options.is_dry_run)?;
    let mut level = Level::new(dungeon, path, options)?;
    if writer.has_links {
        links::name_exports(&mut level, format, batch.folder(), options);
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let warnings = Export::run((format, writer), &[level], Shared::Level(&stem), options, batch)?;
    Ok(warnings.levels.into_iter().flatten().chain(warnings.shared).collect())
}

/// What [`write()`] would warn of or refuse, without touching any file.
#[doc(hidden)]
pub fn dry_run(
    dungeon: &Dungeon,
    path: impl AsRef<Path>,
    options: &Options,
) -> Result<Vec<Warning>, FileError> {
    write(dungeon, path, &Options { is_dry_run: true, ..options.clone() })
}

/// Reads a level that stairs lead to from the disk, in any format.
pub(crate) fn read_level(path: &Path) -> Result<Dungeon, FileError> {
    Ok(read(path)?.dungeon)
}
