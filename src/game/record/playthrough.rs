//! Which game a save is a moment of.

use std::path::Path;

use serde::Deserialize;

use super::{RecordKind, identify, read_record};
use crate::dungeon::Mode;
use crate::file::FileError;

/// What all the saves of one game share, from its start to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playthrough {
    kind: RecordKind,
    mode: Mode,
    seed: u64,
}

#[derive(Deserialize)]
struct Seeded {
    seed: u64,
}

#[derive(Deserialize)]
struct SavedCampaign {
    standing: Seeded,
}

impl Playthrough {
    pub fn of(path: &Path) -> Result<Self, FileError> {
        let (kind, mode) = identify(path)?;
        let Seeded { seed } = match kind {
            RecordKind::Campaign => {
                read_record(path, kind, mode, |it: SavedCampaign| Ok(it.standing))?
            }
            RecordKind::Save | RecordKind::Replay => read_record(path, kind, mode, Ok)?,
        };
        Ok(Self { kind, mode, seed })
    }
}
