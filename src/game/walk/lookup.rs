//! What a screen asks about the elements and the carried things that events name.

use super::Walk;
use crate::grid::{Element, Kind, Trait};
use crate::words::mentions;
use crate::world::ElementId;

impl Walk {
    /// An element of the hero's level, as it is now.
    pub fn element(&self, id: ElementId) -> Option<&Element> {
        self.loaded.level.element(id)
    }

    /// What the thing that is carried as `name` looks like: as it lies on a level that the hero has
    /// been to, or else as its name says, or else as a key if a lock or a chest names it.
    pub fn kind_of_item(&self, name: &str) -> Option<Kind> {
        let grids = || self.state.levels.keys().filter_map(|&id| Some(self.designed(id)?.grid()));
        let mut lying = grids().flat_map(|grid| grid.find(Trait::Key)).map(|it| it.1);
        let kinds = self.dungeon().catalog().entries().iter().map(|entry| entry.kind());
        let mut kinds = kinds.filter(|kind| kind.has(Trait::Key));
        let key = kinds.clone().next();
        let is_key = || {
            let mut all =
                grids().flat_map(|it| it.elements_with_properties()).map(|it| it.1.properties());
            all.any(|it| [&it.lock, &it.key].iter().any(|own| own.as_deref() == Some(name)))
        };
        (lying.find(|it| it.key_name() == Some(name)).map(Element::kind))
            .or_else(|| kinds.find(|it| it.name() == name || mentions(name, &[it.name()])))
            .or_else(|| key.filter(|_| is_key()))
            .cloned()
    }
}
