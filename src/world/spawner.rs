//! Spawners, and what their fields say.

use super::{ElementId, Rulebook};
use crate::dungeon::Dungeon;
use crate::grid::Value;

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
        let spawners = dungeon.grid().elements_with_properties().filter_map(|(place, element)| {
            let (id, custom) = (ElementId::designed_at(place), &element.properties().custom);
            let text = |name| match custom.get(name) {
                Some(Value::Text(text)) if !text.is_empty() => Some(text),
                _ => None,
            };
            let at_start = custom.get("at_start") == Some(&Value::Bool(true));
            (at_start || book.spawns_from(id)).then(|| {
                let route = dungeon.routes().iter().position(|it| Some(&it.name) == text("patrol"));
                Self { id, mob: text("mob").cloned(), route, at_start }
            })
        });
        spawners.collect()
    }
}
