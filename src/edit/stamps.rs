//! The clips that the user keeps by name, as native files in one folder.

use std::path::PathBuf;
use std::{fs, io};

use crate::dungeon::Clip;
use crate::file::{self, FileError, NameError};

const LONGEST_NAME: usize = 60;

/// A folder of stamps. It is made when the first is saved.
#[derive(Clone, Debug)]
pub struct Stamps {
    folder: PathBuf,
}

/// Why a stamp was not saved, read or deleted.
#[derive(Debug, thiserror::Error)]
pub enum StampError {
    #[error("A stamp's name is 1 to {LONGEST_NAME} letters, digits, spaces, dashes and brackets.")]
    BadName,
    #[error("Choose another name: {0}.")]
    Unportable(#[from] NameError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {}", .0.display(), .1)]
    Folder(PathBuf, io::Error),
}

impl Stamps {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Their names, in the order of the alphabet.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let name = |entry: fs::DirEntry| {
            Some(entry.file_name().to_str()?.strip_suffix(".ron")?.to_owned())
        };
        let mut names: Vec<_> = entries.filter_map(name).collect();
        names.sort_by_cached_key(|name| name.to_lowercase());
        names
    }

    /// The one of `names` that a save as `name` replaces: that very name, or else one that differs
    /// only in letter case.
    pub fn replaced_by<'a>(name: &str, names: &'a [String]) -> Option<&'a str> {
        let (name, lower) = (name.trim(), name.trim().to_lowercase());
        let alike = names.iter().map(String::as_str).filter(|it| it.to_lowercase() == lower);
        alike.min_by_key(|&it| it != name)
    }

    /// Keeps `clip`, in place of any stamp that is [`replaced_by`](Self::replaced_by) its name.
    pub fn save(&self, name: &str, clip: &Clip) -> Result<(), StampError> {
        let name = name.trim();
        // Only letters that every system takes in a file's name, and none of a path.
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_'(),&".contains(letter);
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || !name.chars().all(is_plain) {
            return Err(StampError::BadName);
        }
        file::check_name(name)?;
        fs::create_dir_all(&self.folder)
            .map_err(|cause| StampError::Folder(self.folder.clone(), cause))?;
        let path = self.path(Self::replaced_by(name, &self.names()).unwrap_or(name));
        Ok(clip.save(&path)?)
    }

    /// Reads one of [`names`](Self::names).
    pub fn load(&self, name: &str) -> Result<Clip, StampError> {
        Ok(Clip::load(&self.path(name))?)
    }

    /// Deletes one of [`names`](Self::names).
    pub fn delete(&self, name: &str) -> Result<(), StampError> {
        fs::remove_file(self.path(name)).map_err(|cause| StampError::Folder(self.path(name), cause))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.ron"))
    }
}
