//! What the hero does with doors, chests, keys and signs.

use std::collections::BTreeSet;

use super::hero_rules::keys_for;
use super::{Event, Walk};
use crate::grid::{Cell, Direction, Place, Trait};
use crate::path::Step;

impl Walk {
    /// Uses the element at `place`, from `cell` and facing it.
    pub(super) fn use_element(&mut self, place: Place, cell: Cell, facing: Direction) {
        let grid = self.dungeon.grid();
        let Some(&anchor) = grid.whole(place).first() else { return };
        let Some(element) = grid.element(anchor).cloned() else { return };
        if element.has(Trait::Sign) {
            let text = element.properties().text.clone().unwrap_or_default();
            self.events.push(Event::SignRead { place: anchor, text });
        }
        if self.flyer.is_some() {
            return;
        }
        // A door may also stand between the hero and a chest.
        if element.has(Trait::Door) || place.cell != cell && !element.has(Trait::Sign) {
            self.open_doors(cell, facing);
        }
        if element.has(Trait::Container) {
            self.open_chest(anchor);
        } else if element.has(Trait::Key) {
            self.pick_up(anchor);
        }
    }

    /// Opens the closed doors on `side` of `cell`, if the hero holds the keys that they need.
    pub(super) fn open_doors(&mut self, cell: Cell, side: Direction) {
        let step = Step::new(self.dungeon.grid(), cell, side);
        if !step.edge().is_closed() {
            return;
        }
        let keys = keys_for(step).cloned().collect();
        if self.unlock(keys) {
            self.dungeon.grid_mut().set_doors_open(cell, side, true);
            self.events.push(Event::DoorOpened { cell, side });
            self.map_changed();
        }
    }

    pub(super) fn find_secret_doors(&mut self, cell: Cell) {
        for side in Direction::ALL {
            let (edge, walking) = (self.dungeon.grid().edge(cell, side), self.walking.get_mut());
            if edge.is_door()
                && edge.is_secret()
                && !walking.validator().found.contains(&(cell, side))
            {
                let both = [(cell, side), (cell.step(side), side.opposite())];
                walking.revise(&[cell], |rules| rules.found.extend(both));
                self.events.push(Event::SecretFound { cell, side });
                self.open_doors(cell, side);
            }
        }
    }

    pub(super) fn pick_up_keys(&mut self, cell: Cell) {
        loop {
            let key = self.dungeon.grid().elements_at(cell).find(|(_, one)| one.has(Trait::Key));
            let Some((place, _)) = key else { return };
            self.pick_up(place);
        }
    }

    pub(super) fn hold_keys(&mut self, keys: impl IntoIterator<Item = String>) {
        self.walking.get_mut().revise(&self.locks, |rules| rules.keys.extend(keys));
    }

    fn pick_up(&mut self, place: Place) {
        let Some(element) = self.dungeon.grid_mut().take(place) else { return };
        self.map_changed();
        element.key_name().into_iter().for_each(|name| self.take_key(name.to_owned()));
    }

    fn open_chest(&mut self, place: Place) {
        let Some(chest) = self.dungeon.grid().element(place).cloned() else { return };
        if !self.unlock(crate::grid::Element::needed_key(&chest).cloned().into_iter().collect()) {
            return;
        }
        let grid = self.dungeon.grid_mut();
        grid.alter(place, |chest| chest.with_open(true).with_properties(|all| all.key = None));
        self.map_changed();
        self.events.push(Event::ChestOpened { place, text: chest.properties().text.clone() });
        if let Some(key) = &chest.properties().key {
            self.take_key(key.clone());
        }
    }

    fn take_key(&mut self, key: String) {
        self.hold_keys([key.clone()]);
        self.events.push(Event::KeyTaken { key });
    }

    /// Tries the hero's keys in locks that need `keys`, and says whether they all turned.
    fn unlock(&mut self, keys: BTreeSet<String>) -> bool {
        if let Some(missing) = keys.difference(&self.walking.get_mut().validator().keys).next() {
            self.events.push(Event::Locked { key: missing.clone() });
            return false;
        }
        self.events.extend(keys.into_iter().map(|key| Event::Unlocked { key }));
        true
    }
}
