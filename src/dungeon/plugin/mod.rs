//! The one trait through which a game reaches the document, the lints, the generator, the editor
//! and the formats. `docs/developing.md` says how to add a game.

mod difficulty;
mod finding;
mod handout;
mod play;

use std::path::Path;

use serde::Serialize;

use super::{Dungeon, Mode};
use crate::catalog::{Catalog, GameError, PackData};
use crate::games::Sections;
use crate::grid::{Cell, GridBlock};
use crate::path::Route;

pub use difficulty::Difficulty;
#[cfg(test)]
pub(crate) use finding::MAX_FINDINGS_PER_LINT;
pub use finding::{Finding, Severity};
pub(crate) use finding::{Findings, LintReport};
pub(crate) use handout::{Character, Handout, KeyReference};
pub use play::{Play, PlayStep};

/// A game, implemented by the type of its section in a dungeon. Every dungeon has every game's
/// section, whichever it is for. The defaults suit a game that needs nothing special.
pub(crate) trait GamePlugin {
    /// What it keeps in a pack.
    type Pack: PackData
    where
        Self: Sized;

    /// Checks its limits. A dungeon that fails is neither opened nor saved.
    fn validate(&self, _dungeon: &Dungeon) -> Result<(), GameError> {
        Ok(())
    }

    /// Its entries that belong to a cell. Those move, turn, copy and are deleted with the cell.
    fn pins(&self) -> Vec<Pin> {
        Vec::new()
    }

    /// Moves each of its [`pins`](Self::pins) to where `to` says, or removes it for `None`.
    fn move_pins(&mut self, _to: &dyn Fn(Cell) -> Option<Cell>) {}

    /// Adds those of the [`pins`](Self::pins) of `clip` that it lacks.
    fn paste(&mut self, _clip: &Self)
    where
        Self: Sized,
    {
    }

    /// Shows `keep` each name of an element, a route or a kind that it holds. `keep` may change the name,
    /// or return false if what it named is gone.
    fn retain_references(&mut self, _keep: &mut dyn FnMut(Reference<'_>) -> bool) {}

    /// Takes over from the packs of `catalog` whatever looks like the kind called `name`, which is
    /// about to be renamed or deleted.
    fn adopt_uses(&mut self, _catalog: &Catalog, _name: &str) {}

    /// How many it has of each thing that the user should be told of losing, its pins aside.
    fn counts(&self) -> Vec<Count> {
        Vec::new()
    }

    /// Adds what is wrong with a dungeon that is for this game.
    fn lint(&self, _dungeon: &Dungeon, _report: &mut LintReport)
    where
        Self: Sized,
    {
    }

    /// Whether its [`lint`](Self::lint) searches the plays of the dungeon's rules itself.
    fn proves_rules(&self) -> bool {
        false
    }

    /// Makes a newly generated place into a level of this game.
    fn stock(&self, _dungeon: &mut Dungeon, _: Difficulty, _seed: u64) -> Result<(), GameError>
    where
        Self: Sized,
    {
        Ok(())
    }

    /// Takes what [`stock`](Self::stock) made for a map that replaces the dungeon's own.
    fn take_generated(&mut self, generated: Self)
    where
        Self: Sized,
    {
        *self = generated;
    }

    /// Whether a hero walks the map, who must then be able to reach its rooms and signs.
    fn has_hero(&self) -> bool {
        true
    }

    /// Whether a route that is drawn along a road is meant to keep to it.
    fn routes_keep_to_roads(&self) -> bool {
        false
    }

    /// The ways that it sends mobs along beside the routes as drawn, for the editor to show.
    fn derived_routes(&self, _dungeon: &Dungeon) -> Vec<Route> {
        Vec::new()
    }

    /// Whether its players can build on `block`, which exports mark.
    fn is_buildable(&self, _block: &GridBlock) -> bool {
        false
    }

    /// The values that it plays by where its section is silent, for exports to other engines.
    fn exported_defaults(&self, _dungeon: &Dungeon) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }

    /// The names of the kinds that it can draw beside those on the map, whose art is published.
    fn looks(&self, _dungeon: &Dungeon) -> Vec<String> {
        Vec::new()
    }

    /// What it adds to a printed plan.
    fn handout<'a>(&self, _dungeon: &'a Dungeon) -> Option<Box<dyn Handout + 'a>> {
        None
    }

    /// Why the file at `path` is no dungeon, if it is named as one of the game's own files is.
    fn explain_own_file(&self, _path: &Path) -> Option<&'static str> {
        None
    }
}

/// An entry of a game's section that belongs to a cell.
pub(crate) struct Pin {
    pub cell: Cell,
    /// What a message calls it.
    pub noun: &'static str,
    /// What it says, if it is a kind of note.
    pub text: Option<String>,
}

/// A name by which a game's section refers to something else in the dungeon.
pub(crate) struct Reference<'a> {
    pub target: Target,
    pub name: &'a mut String,
    /// What a message calls the entry that holds it.
    pub owner: &'static str,
}

/// What a [`Reference`] names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    /// An element, by its id.
    Element,
    Route,
    /// A kind, by its full name.
    Kind,
}

/// A number of things of one sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// What a message calls one.
    pub noun: &'static str,
    /// How many there are.
    pub count: usize,
}

/// What [`Sections::write_changed`] writes to.
pub(crate) trait SectionSink {
    /// Writes the field called `name`, unless nothing in `value` is set.
    fn section<T: Serialize + Default + PartialEq>(&mut self, name: &str, value: &T);
}

impl Sections {
    pub fn pins(&self) -> impl Iterator<Item = Pin> {
        self.iter().flat_map(|(_, section)| section.pins())
    }

    pub fn move_pins(&mut self, to: impl Fn(Cell) -> Option<Cell>) {
        self.iter_mut().for_each(|section| section.move_pins(&to));
    }

    pub fn is_buildable(&self, block: &GridBlock) -> bool {
        self.iter().any(|(_, section)| section.is_buildable(block))
    }

    pub fn counts(&self) -> impl Iterator<Item = Count> {
        self.iter().flat_map(|(_, section)| section.counts())
    }

    /// [`GamePlugin::retain_references`], for those of every game that name a `target`.
    pub fn retain_references(&mut self, target: Target, mut keep: impl FnMut(Reference) -> bool) {
        for section in self.iter_mut() {
            section.retain_references(&mut |it| it.target != target || keep(it));
        }
    }
}

impl Dungeon {
    /// The game that it is for.
    pub(crate) fn game(&self) -> &dyn GamePlugin {
        self.details.games.of(self.mode())
    }

    /// [`GamePlugin::stock`], for the game that it is to be for.
    pub(crate) fn stock(
        &mut self,
        mode: Mode,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<(), GameError> {
        self.set_mode(mode);
        Sections::default().stock(mode, self, difficulty, seed)
    }
}
