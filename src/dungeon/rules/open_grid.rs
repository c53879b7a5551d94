//! The map with every way open that rules can open, on which routes are judged.

use rustc_hash::FxHashSet;

use super::Action;
use crate::dungeon::Dungeon;
use crate::grid::{Grid, Trait};

impl Dungeon {
    /// Its grid, with the doors open that rules open, and without the obstacles that start hidden or
    /// that rules hide. A door that rules only ever close stays as it starts, and is locked.
    pub(crate) fn open_grid(&self) -> Grid {
        let mut grid = self.grid().clone();
        if self.actions().next().is_none() {
            return grid;
        }
        let [mut opened, mut closed, mut hidden] = [(); 3].map(|()| FxHashSet::default());
        for action in self.actions() {
            match action {
                Action::Open(id) | Action::Toggle(id) => _ = opened.insert(id),
                Action::Close(id) => _ = closed.insert(id),
                Action::Hide(id) => _ = hidden.insert(id),
                _ => {}
            }
        }
        let elements = Vec::from_iter(self.grid().elements_with_properties());
        // From the top of each stack down, so that taking one moves none of the rest.
        for (place, element) in elements.into_iter().rev() {
            let properties = element.properties();
            let is_in = |ids: &FxHashSet<&String>| {
                properties.id.as_ref().is_some_and(|it| ids.contains(it))
            };
            let obstacles = [Trait::BlocksWalking, Trait::BlocksFlying, Trait::Door];
            let is_obstacle = obstacles.into_iter().any(|one| element.has(one));
            if is_obstacle && (properties.starts_hidden || is_in(&hidden)) {
                grid.take(place);
            } else if element.has(Trait::Door) && is_in(&opened) {
                grid.alter(place, |door| door.with_open(true));
            } else if element.has(Trait::Door) && is_in(&closed) {
                grid.alter(place, |door| {
                    door.with_properties(|all| all.lock = Some(String::new()))
                });
            }
        }
        grid
    }
}
