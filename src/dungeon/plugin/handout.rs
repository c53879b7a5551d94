//! What a game adds to the key of a printed plan, for playing at a table.

use crate::grid::{Area, Element};

/// A game's texts for one dungeon.
pub(crate) trait Handout: Sync {
    /// The title of its [`summary`](Self::summary).
    fn heading(&self) -> &'static str;

    /// What is read before the numbered entries. `entry_of` finds the entry of an element by its id.
    fn summary(&self, entry_of: &dyn Fn(&str) -> Option<KeyReference>) -> Vec<String>;

    /// Who `element` is, if that is not just one of its kind.
    fn character(&self, element: &Element) -> Option<Character>;

    /// Sentences for the entry of the element with this id.
    fn remarks(&self, id: &str) -> Vec<&'static str>;

    /// A paragraph of stats for each sort of thing that is met in `area`.
    fn stats(&self, area: Area) -> Vec<String>;
}

/// An element's entry in the key.
#[derive(Clone)]
pub(crate) struct KeyReference {
    /// What a sentence calls the element.
    pub title: String,
    pub number: usize,
}

/// A figure with a name of its own.
pub(crate) struct Character {
    pub title: String,
    /// Whether it is a proper name, which takes no "the".
    pub is_proper_name: bool,
    pub is_ally: bool,
}
