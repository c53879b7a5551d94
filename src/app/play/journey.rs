//! A walk that goes on by stairs from one dungeon's file to the next. Levels stay as they were left.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Unplayable;
use crate::dungeon::Dungeon;
use crate::format;
use crate::game::walk::{Event, Walk};
use crate::grid::Destination;

pub struct Journey {
    pub walk: Walk,
    /// The file of the level in hand, if it has one.
    file: Option<PathBuf>,
    left: BTreeMap<PathBuf, Walk>,
}

impl Journey {
    /// Starts in `dungeon` as it is now. Stairs back to `file` lead to that, saved or not.
    pub fn new(dungeon: &Dungeon, file: Option<PathBuf>) -> Result<Self, Unplayable> {
        let file = file.and_then(|file| dunce::canonicalize(file).ok());
        Ok(Self { walk: Walk::new(dungeon)?, file, left: BTreeMap::new() })
    }

    /// Follows stairs to another file, and returns what happens there. If that fails, the hero
    /// stays.
    pub fn take_stairs(&mut self, destination: &Destination) -> Result<Vec<Event>, Unplayable> {
        let Some(name) = &destination.file else { return Ok(Vec::new()) };
        let named = crate::file::referenced(self.walk.dungeon().folder(), name);
        crate::file::require_ordinary(&named)?;
        let file = dunce::canonicalize(&named).unwrap_or(named);
        let mut next = match self.left.get(&file) {
            Some(kept) => kept.clone(),
            None if self.file.as_ref() == Some(&file) => self.walk.clone(),
            None => Walk::new(&format::read(&file)?.dungeon)?,
        };
        let events = next.arrive_from(&self.walk, destination.marker.as_deref())?;
        let previous = std::mem::replace(&mut self.walk, next);
        self.left.extend(self.file.replace(file).map(|file| (file, previous)));
        Ok(events)
    }
}
