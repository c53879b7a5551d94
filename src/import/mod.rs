//! Making kinds of the art that artists ship: sheets, folders of pictures, Aseprite's and
//! TexturePacker's JSON, and Tiled's tilesets. Each is read into frames with names, those are grouped
//! into things, and what each thing is starts as a guess. Uses `catalog`, `edit` and `format`.

mod atlas_json;
mod conventions;
mod files;
mod guess;
mod install;
mod measure;
mod names;
mod sheet;
mod subject;
mod tileset;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::catalog::{Catalog, Definition, DefinitionError, Frame, Group, Look, Shape, Sources};
use crate::dungeon::{CellSize, Dungeon};
use crate::edit::with_changes;
use crate::file::{self, FileError};
use conventions::CONVENTIONS;
use files::Found;
use guess::{Decided, FLOOR_TALLNESS, Guesser};
use subject::{NamedFrames, Subject};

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
    decided: Decided,
    /// Each as the kind was before it and after it.
    changes: Vec<[Definition; 2]>,
}

/// Art that is being made into kinds for a dungeon.
pub struct Import {
    dungeon: Dungeon,
    found: Found,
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
        let found = Found::read(paths)?;
        let sheet = found
            .sheet
            .clone()
            .map(|name| Sheet { bitmap: found.pictures.files[&name].bitmap.clone(), name });
        let name_of = |path: &Path| {
            names::words(&path.file_stem().unwrap_or_default().to_string_lossy()).join("-")
        };
        let mut folders = found.folder.ancestors().map(name_of);
        let options = ImportOptions {
            set: folders
                .find(|it| !CONVENTIONS.plain_folders.contains(it))
                .and_then(|it| file::slug(&it))
                .unwrap_or(USUAL_SET.into()),
            name: name_of(sheet.as_ref().map_or(&found.folder, |it| Path::new(&it.name))),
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
            Self { dungeon, found, sheet, cuts, options, corrections, kinds, diamond, clashes };
        import.make_kinds();
        Ok(import)
    }

    /// The picture, if the import is of one alone, and its frames row by row.
    pub fn sheet(&self) -> Option<(&Sheet, &[Vec<Frame>])> {
        Some((self.sheet.as_ref()?, &self.cuts))
    }

    /// About the files that were left out.
    pub fn warnings(&self) -> &[String] {
        &self.found.warnings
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
        self.found.loose.iter().filter(is_numbered).nth(1).is_some()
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
                decided: Decided { group: Some(changed.group), shape: None },
                changes: Vec::new(),
            };
        } else if shape(&changed) != shape(&old) {
            corrections.decided = Decided { group: Some(changed.group), shape: shape(&changed) };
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
        let sources = Sources { folder: self.found.folder.clone(), kinds, ..Sources::default() };
        let pictures = self.found.pictures.files.iter().map(|(name, file)| (&**name, &file.bitmap));
        Catalog::built_in().with_pictures(sources, pictures)
    }

    fn set(&self) -> String {
        file::slug(&self.options.set).unwrap_or(USUAL_SET.into())
    }

    fn subjects(&self) -> Result<Vec<Subject>, ImportError> {
        let name = file::slug(&self.options.name);
        if let Some((sheet, options)) = self.sheet.as_ref().zip(self.options.sheet.as_ref()) {
            let (mut subjects, name) =
                (sheet.subjects(&self.cuts, options)?, name.ok_or(ImportError::NoName)?);
            let is_one = subjects.len() == 1;
            for (subject, number) in subjects.iter_mut().zip(1..) {
                subject.name = if is_one { name.clone() } else { format!("{name}-{number}") };
            }
            return Ok(subjects);
        }
        let are_frames = |all: &[&NamedFrames]| {
            self.options.numbers_are_frames.unwrap_or_else(|| self.look_like_frames(all))
        };
        let mut subjects = self.found.subjects.clone();
        subjects.extend(names::grouped(self.found.loose.clone(), are_frames));
        for subject in &mut subjects {
            // Frames that are only numbered are named by their folder.
            let own = file::slug(&subject.name).filter(|it| !it.starts_with(char::is_numeric));
            let both = || file::slug(&format!("{}-{}", self.options.name, subject.name));
            subject.name = own.or_else(both).unwrap_or(USUAL_SET.into());
        }
        if subjects.len() > MAX_KINDS {
            Err(ImportError::TooManyKinds(subjects.len()))
        } else {
            Ok(subjects)
        }
    }

    fn look_like_frames(&self, all: &[&NamedFrames]) -> bool {
        let frames = Vec::from_iter(
            all.iter().take(4).filter_map(|it| self.found.pictures.frame(it.strips.first()?)),
        );
        let words = names::words(&all[0].name);
        let is_still =
            frames.iter().any(|it| it.is_filled() || it.diamond(FLOOR_TALLNESS).is_some())
                || guess::like(&words).any(|it| matches!(it.group, Group::Wall | Group::Nature));
        CONVENTIONS.moving.iter().any(|word| names::says(&words, word))
            || !is_still && frames.windows(2).all(|pair| pair[0].is_like(&pair[1]))
    }

    fn make_kinds(&mut self) {
        let subjects = match self.subjects() {
            Ok(subjects) => subjects,
            Err(error) => return self.kinds = Err(error),
        };
        let (set, catalog) = (self.set(), self.dungeon.catalog());
        let shared = self.corrections.get("").filter(|_| self.sheet.is_some());
        let are_floors = shared.is_some_and(|it| it.decided.group == Some(Group::Floor));
        let guesser =
            Guesser::new(&self.found.pictures, &subjects, &self.dungeon, &set, are_floors);
        let is_grid = self.options.sheet.as_ref().is_some_and(|it| it.slicing != Slicing::Gaps);
        let alike = guesser.extent(if is_grid { &subjects } else { &[] });
        let (mut kinds, mut taken, mut clashes) = (Vec::new(), FxHashSet::default(), false);
        let mut free_name = |wanted: &str| {
            let exists = |name: &str| catalog.get(&format!("{set}:{name}")).is_some();
            let wanted = file::slug(wanted).unwrap_or("terrain".into());
            clashes |= exists(&wanted);
            let is_free = |name: &String| {
                (self.options.replaces || !exists(name)) && taken.insert(name.clone())
            };
            file::numbered(&wanted).find(is_free).unwrap_or_default()
        };
        for (number, mut subject) in subjects.into_iter().enumerate() {
            let is_terrain = subject.terrain.is_some();
            let names = match &mut subject.terrain {
                Some(set) => {
                    set.terrains.iter_mut().for_each(|name| *name = free_name(name));
                    set.terrains.clone()
                }
                None => vec![free_name(&subject.name)],
            };
            let mut fault = None;
            for (nth, name) in names.iter().enumerate() {
                let key = match self.sheet {
                    Some(_) if nth == 0 && is_grid => String::new(),
                    Some(_) => format!("{number}/{nth}"),
                    None => format!("{}/{nth}", subject.name),
                };
                let corrections = self.corrections.get(&key).cloned().unwrap_or_default();
                // A set's terrains lie in one zone.
                let holder =
                    kinds.last().filter(|_| nth > 0).map(|it: &NewKind| it.definition.group);
                let decided =
                    Decided { group: holder.or(corrections.decided.group), ..corrections.decided };
                let guess = guesser.definition(&subject, name, decided, alike);
                let guess = if is_terrain && nth > 0 {
                    Definition { look: Look::Terrain, ..guess }
                } else {
                    guess
                };
                let changed = corrections
                    .changes
                    .iter()
                    .fold(guess, |kind, [old, new]| with_changes(&kind, old, new));
                fault = fault.or(changed.validate_content().err());
                let definition = Definition { name: format!("{set}:{name}"), ..changed };
                kinds.push(NewKind {
                    definition,
                    source: subject.name.clone(),
                    fault: fault.clone(),
                    key,
                });
            }
        }
        (self.diamond, self.clashes, self.kinds) = (guesser.diamond, clashes, Ok(kinds));
    }
}

#[cfg(test)]
mod tests;
