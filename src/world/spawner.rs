//! Spawners, and what their fields say.

use super::{ElementId, Rulebook};
use crate::dungeon::Dungeon;
use crate::grid::{Element, Value};

#[derive(Clone, Debug)]
pub(crate) struct Spawner {
    pub id: ElementId,
    /// The kind that it sends, unless that is left to the game.
    pub mob: Option<String>,
    /// The place among the dungeon's routes of the one that its mobs follow.
    pub route: Option<usize>,
    /// Whether it sends one as play begins.
    pub at_start: bool,
}

impl Spawner {
    /// Those of `dungeon`, as it was designed, that ever send a mob.
    pub fn all(dungeon: &Dungeon, book: &Rulebook) -> Vec<Self> {
        let all = dungeon.elements_stating(&["at_start"]);
        let all = all.map(|(place, it)| Self::of(dungeon, ElementId::designed_at(place), it));
        all.filter(|it| it.at_start || book.spawns_from(it.id)).collect()
    }

    /// What the fields of `element` say, whatever it is.
    pub fn of(dungeon: &Dungeon, id: ElementId, element: &Element) -> Self {
        let fields = dungeon.fields_of(element);
        let text = |name| match fields.stated(name) {
            Some(Value::Text(text)) if !text.is_empty() => Some(text),
            _ => None,
        };
        let route = dungeon.routes().iter().position(|it| Some(&it.name) == text("patrol"));
        let at_start = fields.stated("at_start") == Some(&Value::Bool(true));
        Self { id, mob: text("mob").cloned(), route, at_start }
    }
}
