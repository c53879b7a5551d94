//! What all games together add to a plan.

use crate::dungeon::Dungeon;
use crate::dungeon::plugin::{Character, Handout};
use crate::grid::Element;

pub struct Handouts<'a> {
    dungeon: &'a Dungeon,
    pub all: Vec<Box<dyn Handout + 'a>>,
}

impl<'a> Handouts<'a> {
    pub fn of(dungeon: &'a Dungeon) -> Self {
        let sections = dungeon.details().games.iter();
        Self { dungeon, all: sections.filter_map(|(_, it)| it.handout(dungeon)).collect() }
    }

    pub fn character(&self, element: &Element) -> Option<Character> {
        self.all.iter().find_map(|it| it.character(element))
    }

    /// "Orc", or "Snig (orc)".
    pub fn title(&self, element: &Element) -> String {
        let kind = self.dungeon.catalog().title_of(element.kind());
        match self.character(element) {
            Some(character) => format!("{} ({})", character.title, kind.to_lowercase()),
            None => kind,
        }
    }

    /// "the mummy", or "Snig".
    pub fn mention(&self, element: &Element) -> String {
        let title = match self.character(element) {
            Some(character) if character.is_proper_name => return character.title,
            Some(character) => character.title,
            None => self.dungeon.catalog().title_of(element.kind()),
        };
        format!("the {}", title.to_lowercase())
    }
}
