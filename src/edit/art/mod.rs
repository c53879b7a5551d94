//! Making kinds of the user's own picture: a [`SpriteSheet`] is sliced into frames, [`ImportSettings`] say
//! what they are, and the kinds go into a pack. Uses `file`, `grid`, `catalog` and `dungeon`.

mod install;
mod settings;
mod sheet;
mod slicing;

use std::collections::BTreeSet;
use std::path::Path;

use crate::catalog::{Catalog, Definition, FieldError, Frame};
use crate::file::{self, FileError};

pub use install::{Clash, usual_pack};
pub use settings::ImportSettings;
pub use sheet::SpriteSheet;
pub use slicing::Slicing;

/// The most frames that one import takes.
const MAX_FRAMES: usize = 1024;

/// Why an import has no kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("Give it a name.")]
    NoName,
    #[error("No frame with anything in it is chosen.")]
    NoFrames,
    #[error("That is {0} frames, past the limit of {MAX_FRAMES}.")]
    TooManyFrames(usize),
    #[error("Each kind takes {facings} frames, and there are {count}.")]
    UnevenFrames { facings: usize, count: usize },
    #[error("A kind {0}.")]
    Kind(FieldError),
}

/// A picture that is being made into kinds. Every setting starts as a guess.
pub struct Import {
    sheet: SpriteSheet,
    slicing: Slicing,
    /// Those that aren't empty, row by row.
    frames: Vec<Frame>,
    /// Places in `frames`.
    left_out: BTreeSet<usize>,
    /// What the kinds are called. Several are numbered.
    pub name: String,
    settings: ImportSettings,
    /// Whether the user has said what the frames are, so that this is guessed no more.
    is_decided: bool,
}

impl Import {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let sheet = SpriteSheet::read(path)?;
        let slicing = Slicing::guess(&sheet);
        let frames = slicing.frames(&sheet);
        let (name, settings) = (sheet.stem(), ImportSettings::guess(&sheet, &frames));
        let left_out = BTreeSet::new();
        Ok(Self { sheet, slicing, frames, left_out, name, settings, is_decided: false })
    }

    pub fn sheet(&self) -> &SpriteSheet {
        &self.sheet
    }

    pub fn slicing(&self) -> Slicing {
        self.slicing
    }

    pub fn slice(&mut self, slicing: Slicing) {
        if slicing != self.slicing {
            (self.slicing, self.frames) = (slicing, slicing.frames(&self.sheet));
            self.choose_frames(|_, _| true);
        }
    }

    /// Every frame that isn't empty, and whether it is used.
    pub fn frames(&self) -> impl Iterator<Item = (Frame, bool)> {
        self.frames.iter().enumerate().map(|(at, &frame)| (frame, !self.left_out.contains(&at)))
    }

    /// Asks `is_used` about each of [`frames`](Self::frames).
    pub fn choose_frames(&mut self, is_used: impl Fn(Frame, bool) -> bool) {
        let unused = self.frames().enumerate().filter(|(_, (frame, was))| !is_used(*frame, *was));
        self.left_out = unused.map(|(at, _)| at).collect();
        if self.is_decided {
            self.settings.fit(&self.sheet, &self.used());
        } else {
            self.settings = ImportSettings::guess(&self.sheet, &self.used());
        }
    }

    fn used(&self) -> Vec<Frame> {
        self.frames().filter_map(|(frame, is_used)| is_used.then_some(frame)).collect()
    }

    pub fn settings(&self) -> &ImportSettings {
        &self.settings
    }

    /// Takes the user's changes. What follows from a new group or shape is guessed afresh.
    pub fn set_settings(&mut self, settings: ImportSettings) {
        if settings == self.settings {
            return;
        }
        let (old, frames) = (std::mem::replace(&mut self.settings, settings), self.used());
        if self.settings.group != old.group {
            self.settings = ImportSettings::usual(self.settings.group, &self.sheet, &frames);
        } else if self.settings.shape != old.shape {
            self.settings.fit(&self.sheet, &frames);
        }
        self.is_decided = true;
    }

    /// The kinds under their bare names, with their picture called `image`, or why there are none.
    pub fn kinds(&self, image: &str) -> Result<Vec<Definition>, ImportError> {
        let (frames, facings) = (self.used(), self.settings.facings.max(1));
        let name = file::slug(&self.name).ok_or(ImportError::NoName)?;
        let count = frames.len();
        if count == 0 {
            return Err(ImportError::NoFrames);
        } else if count > MAX_FRAMES {
            return Err(ImportError::TooManyFrames(count));
        } else if count % facings != 0 {
            return Err(ImportError::UnevenFrames { facings, count });
        }
        let kind = |(frames, number): (&[Frame], u32)| {
            let name = if count == facings { name.clone() } else { format!("{name}-{number}") };
            let kind = self.settings.definition(name, image, frames);
            kind.validate_fields().map(|()| kind).map_err(ImportError::Kind)
        };
        frames.chunks(facings).zip(1..).map(kind).collect()
    }

    /// The built-in kinds and then these, for a preview. Nothing is written.
    pub fn preview_catalog(&self) -> Result<Catalog, ImportError> {
        let prefixed = |kind: Definition| Definition { name: format!("new:{}", kind.name), ..kind };
        Ok(Catalog::of_picture(self.kinds("")?.into_iter().map(prefixed), &self.sheet.picture))
    }
}

#[cfg(test)]
mod tests;
