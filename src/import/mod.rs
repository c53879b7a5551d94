//! Making kinds of the art that artists ship: sheets, folders of pictures, Aseprite's and
//! TexturePacker's JSON, and Tiled's tilesets. Each is read into frames with names, those are grouped
//! into things, and what each thing is starts as a guess. Uses `catalog`, `edit` and `format`.

mod atlas_json;
mod bounds;
mod conventions;
mod files;
mod guess;
mod install;
mod kinds;
mod measure;
mod names;
mod sheet;
mod subject;
mod tileset;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::catalog::{Catalog, Definition, DefinitionError, Frame, Shape, Sources};
use crate::dungeon::{CellSize, Dungeon};
use crate::edit::with_changes;
use crate::file::{self, FileError};
use conventions::CONVENTIONS;
use files::ArtFiles;
use guess::Overrides;
use subject::NamedFrames;

pub use conventions::{KnownLayout, TerrainTemplate};
pub use files::{ART_EXTENSIONS, is_art};
pub use guess::{plainest, shapes};
pub use install::art_folder;
pub use names::usual_playback;
pub use sheet::{ClipRow, ClipSpan, Layout, Sheet, SheetGrid, SheetOptions, Slicing};

/// The most kinds that one import makes.
const MAX_KINDS: usize = 4096;
const USUAL_SET: &str = "my-art";

/// Why an import has no kinds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("Give it a name.")]
    NoName,
    #[error("No frame with anything in it is chosen.")]
    NoFrames,
    #[error("That is {0} kinds, past the limit of {MAX_KINDS}.")]
    TooManyKinds(usize),
    #[error("Each kind takes {facings} frames, and there are {count}.")]
    UnevenFrames { facings: usize, count: usize },
    #[error("A kind {0}.")]
    Kind(DefinitionError),
}

/// The user's choices, each of which starts as a guess.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportOptions {
    /// What the kinds' names are prefixed with.
    pub set: String,
    /// What a sheet's kinds are called. Several are numbered.
    pub name: String,
    /// Whether a kind replaces one of its name. Otherwise it is numbered.
    pub replaces: bool,
    /// Whether the dungeon takes [the cell size that the art has](Import::cell_size).
    pub sets_cell_size: bool,
    /// Whether pictures whose names differ only in a number are one animation, if the user has said.
    pub numbers_are_frames: Option<bool>,
    /// The [`NewKind::source`]s that aren't imported.
    pub left_out: BTreeSet<String>,
    pub sheet: Option<SheetOptions>,
}

/// A kind that an import would add.
pub struct NewKind {
    /// The paths of its pictures start from the import's folder.
    pub definition: Definition,
    /// The name of the thing or the terrain set that it is made of.
    pub source: String,
    /// Why it can't be added.
    pub fault: Option<DefinitionError>,
    /// What the user's changes to it are kept under.
    key: String,
}

/// What the user has changed in a guess.
#[derive(Clone, Default)]
struct Corrections {
    overrides: Overrides,
    /// Each as the kind was before it and after it.
    changes: Vec<[Definition; 2]>,
}

/// Art that is being made into kinds for a dungeon.
pub struct Import {
    dungeon: Dungeon,
    art: ArtFiles,
    sheet: Option<Sheet>,
    cuts: Vec<Vec<Frame>>,
    options: ImportOptions,
    corrections: BTreeMap<String, Corrections>,
    kinds: Result<Vec<NewKind>, ImportError>,
    diamond: Option<[u32; 2]>,
    /// Whether the dungeon has a kind of the name that one of these would have.
    clashes: bool,
}

impl Import {
    /// Reads the files and folders at `paths`.
    pub fn read(paths: &[PathBuf], dungeon: &Dungeon) -> Result<Self, FileError> {
        let art = ArtFiles::read(paths)?;
        let sheet = art
            .sheet
            .clone()
            .map(|name| Sheet { bitmap: art.pictures.files[&name].bitmap.clone(), name });
        let name_of = |path: &Path| {
            names::words(&path.file_stem().unwrap_or_default().to_string_lossy()).join("-")
        };
        let mut folders = art.folder.ancestors().map(name_of);
        let options = ImportOptions {
            set: folders
                .find(|it| !CONVENTIONS.plain_folders.contains(it))
                .and_then(|it| file::slug(&it))
                .unwrap_or(USUAL_SET.into()),
            name: name_of(sheet.as_ref().map_or(&art.folder, |it| Path::new(&it.name))),
            replaces: false,
            sets_cell_size: dungeon.cell_size() == CellSize::default()
                && dungeon.catalog().detail().widths.is_empty(),
            numbers_are_frames: None,
            left_out: BTreeSet::new(),
            sheet: sheet.as_ref().map(Sheet::guess),
        };
        let cuts =
            sheet.as_ref().zip(options.sheet.as_ref()).map(|(sheet, it)| sheet.cuts(it.slicing));
        let (dungeon, cuts, kinds) = (dungeon.clone(), cuts.unwrap_or_default(), Ok(Vec::new()));
        let (corrections, diamond, clashes) = Default::default();
        let mut import =
            Self { dungeon, art, sheet, cuts, options, corrections, kinds, diamond, clashes };
        import.make_kinds();
        Ok(import)
    }

    /// The picture, if the import is of one alone, and its frames row by row.
    pub fn sheet(&self) -> Option<(&Sheet, &[Vec<Frame>])> {
        Some((self.sheet.as_ref()?, &self.cuts))
    }

    /// About the files that were left out.
    pub fn warnings(&self) -> &[String] {
        &self.art.warnings
    }

    pub fn options(&self) -> &ImportOptions {
        &self.options
    }

    /// Takes the user's choices, and says whether any is new. A sheet that is cut anew has its
    /// layout guessed anew.
    pub fn set_options(&mut self, mut options: ImportOptions) -> bool {
        if options == self.options {
            return false;
        }
        if let (Some(sheet), Some(new), Some(old)) =
            (&self.sheet, &mut options.sheet, &self.options.sheet)
            && new.slicing != old.slicing
        {
            self.cuts = sheet.cuts(new.slicing);
            new.skipped.clear();
            new.layout = if new.layout == old.layout {
                new.layout.recut(sheet, &self.cuts)
            } else {
                new.layout.clone()
            };
        }
        self.options = options;
        self.make_kinds();
        true
    }

    pub fn kinds(&self) -> Result<&[NewKind], ImportError> {
        let kinds = self.kinds.as_deref().map_err(|error| error.clone())?;
        match kinds.iter().map(|kind| kind.fault.clone()).reduce(Option::and) {
            None => Err(ImportError::NoFrames),
            Some(Some(fault)) if self.sheet.is_some() => Err(ImportError::Kind(fault)),
            Some(_) => Ok(kinds),
        }
    }

    /// Every kind, even while none can be added.
    pub fn all_kinds(&self) -> &[NewKind] {
        self.kinds.as_deref().unwrap_or_default()
    }

    /// The kinds that would be added.
    pub fn chosen(&self) -> impl Iterator<Item = &Definition> {
        let is_chosen =
            |kind: &&NewKind| kind.fault.is_none() && !self.options.left_out.contains(&kind.source);
        self.all_kinds().iter().filter(is_chosen).map(|kind| &kind.definition)
    }

    /// Whether the dungeon has a kind of the name that one of these would have.
    pub fn clashes(&self) -> bool {
        self.clashes
    }

    /// Whether some pictures' names differ only in a number.
    pub fn has_numbered_pictures(&self) -> bool {
        let is_numbered =
            |it: &&NamedFrames| names::ParsedName::of(&it.name, false).number.is_some();
        self.art.loose.iter().filter(is_numbered).nth(1).is_some()
    }

    /// Changes the kind at `index` to `changed`, and any others that are cut from its grid likewise.
    /// What follows from a new group or shape is guessed afresh.
    pub fn correct(&mut self, index: usize, changed: Definition) {
        let Some(NewKind { definition: old, key, .. }) = self.all_kinds().get(index) else {
            return;
        };
        let (old, key) = (old.clone(), key.clone());
        let shape = |kind: &Definition| kind.look.sprite().map(|sprite| sprite.shape);
        let corrections = self.corrections.entry(key).or_default();
        if changed.group != old.group {
            *corrections = Corrections {
                overrides: Overrides { group: Some(changed.group), shape: None },
                changes: Vec::new(),
            };
        } else if shape(&changed) != shape(&old) {
            corrections.overrides =
                Overrides { group: Some(changed.group), shape: shape(&changed) };
        } else {
            // A drag is many changes to one field, of which only the last counts.
            let is_undone = |[before, after]: &mut [Definition; 2]| {
                with_changes(&with_changes(before, before, after), &old, &changed)
                    == with_changes(before, &old, &changed)
            };
            corrections.changes.pop_if(is_undone);
            corrections.changes.push([old, changed]);
        }
        self.make_kinds();
    }

    /// The size of cell that the floors among these kinds were drawn for, if the dungeon has another.
    pub fn cell_size(&self) -> Option<CellSize> {
        let [width, height] = self.diamond?;
        let mut sprites = self.chosen().filter_map(|kind| kind.look.sprite());
        let is_used =
            sprites.any(|it| it.shape != Shape::Texture && u32::from(it.cell_pixels) == width);
        CellSize::new(width, height)
            .ok()
            .filter(|&size| is_used && size != self.dungeon.cell_size())
    }

    /// The built-in kinds and then all of these, for a preview. Nothing is read or written.
    pub fn preview_catalog(&self) -> Catalog {
        let kinds = self.all_kinds().iter().filter(|kind| kind.fault.is_none());
        let kinds = kinds
            .map(|kind| Definition { stands_in_for: None, ..kind.definition.clone() })
            .collect();
        let sources = Sources { folder: self.art.folder.clone(), kinds, ..Sources::default() };
        let pictures = self.art.pictures.files.iter().map(|(name, file)| (&**name, &file.bitmap));
        Catalog::built_in().with_pictures(sources, pictures)
    }

    fn set(&self) -> String {
        file::slug(&self.options.set).unwrap_or(USUAL_SET.into())
    }
}

#[cfg(test)]
mod tests;
