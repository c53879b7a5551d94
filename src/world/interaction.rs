//! What a hero does with doors, chests, keys and signs, and what that changes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::keys::door_locks;
use super::{BARRED, ElementId, Event, Keys, Level, side_across};
use crate::grid::{Cell, Direction, Element, Grid, Side, Trait};
use crate::path::Step;

/// One thing that play has done to a level. A list of them is all that a save needs of it, and a
/// release freezes this shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LevelChange {
    DoorOpened(Side),
    SecretFound(Side),
    ChestOpened(ElementId),
    Taken(ElementId),
    TrapSprung(ElementId),
}

/// Something that a hero has done to an element, which rules may wait for. Each id is an anchor's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    Opened(ElementId),
    Taken(ElementId),
    /// A door counts as used whenever the hero tries it.
    Used(ElementId),
    Sprang(ElementId),
}

impl LevelChange {
    pub fn cell(self) -> Cell {
        match self {
            Self::DoorOpened(edge) | Self::SecretFound(edge) => edge.cell,
            Self::ChestOpened(id) | Self::Taken(id) | Self::TrapSprung(id) => id.cell,
        }
    }

    pub fn apply_to(self, level: &mut Level) {
        match self {
            Self::DoorOpened(edge) => _ = level.open_doors(edge),
            // These change only where a `Walker` may go, and what hurts it.
            Self::SecretFound(_) | Self::TrapSprung(_) => {}
            Self::ChestOpened(id) => {
                level
                    .alter(id, |chest| chest.with_open(true).with_properties(|all| all.key = None));
            }
            Self::Taken(id) => _ = level.set_shown(id, false),
        }
    }
}

/// A hero with `keys` at work on a level. What it does is added to the three lists.
pub(crate) struct Interaction<'a> {
    pub level: &'a mut Level,
    pub keys: &'a mut Keys,
    pub changes: &'a mut Vec<LevelChange>,
    pub events: &'a mut Vec<Event>,
    pub touches: &'a mut Vec<Touch>,
}

impl Interaction<'_> {
    /// Reads an element, if it is a sign.
    pub fn read(&mut self, id: ElementId) {
        if let Some((id, sign)) = self.anchor(id).filter(|(_, it)| it.has(Trait::Sign)) {
            let text = sign.properties().text.clone().unwrap_or_default();
            self.events.push(Event::SignRead { id, text });
        }
    }

    /// Opens, takes or uses an element, from `stance`.
    pub fn handle(&mut self, part: ElementId, stance: Side) {
        let Some((id, element)) = self.anchor(part) else { return };
        // A door may also stand between the hero and a chest.
        if element.has(Trait::Door) || part.cell != stance.cell && !element.has(Trait::Sign) {
            self.try_doors(stance);
        }
        if element.has(Trait::Container) {
            self.open_chest(id, &element);
        } else if element.has(Trait::Key) {
            self.pick_up(id, &element);
        }
        self.touches.extend((!element.has(Trait::Door)).then_some(Touch::Used(id)));
    }

    /// [`open_doors`](Self::open_doors), where the hero means to.
    pub fn try_doors(&mut self, edge: Side) {
        let closed = self.level.closed_doors(edge);
        self.open_doors(edge);
        self.touches.extend(closed.into_iter().map(Touch::Used));
    }

    /// Springs the traps on the floor of `cell`. Only an exposed one springs again.
    pub fn spring_traps(&mut self, cell: Cell) {
        let traps = self.level.grid().elements_at(cell);
        let traps = traps.filter(|(_, it)| it.has(Trait::Trap) && !it.has(Trait::Container));
        for part in Vec::from_iter(traps.filter_map(|(place, _)| self.level.id(place))) {
            let Some((id, trap)) = self.anchor(part) else { continue };
            if !self.changes.contains(&LevelChange::TrapSprung(id)) {
                self.changes
                    .extend((!trap.is_exposed_trap()).then_some(LevelChange::TrapSprung(id)));
                self.touches.push(Touch::Sprang(id));
            }
        }
    }

    /// Opens the closed doors on `edge`, if the hero holds the keys that they need.
    pub fn open_doors(&mut self, edge: Side) {
        let Side { cell, direction: side } = edge;
        let step = Step::new(self.level.grid(), cell, side);
        let needed = door_locks(step).map(|lock| lock.key.to_owned());
        if step.edge().is_closed() && self.unlock(needed.collect()) {
            self.touches.extend(self.level.closed_doors(edge).into_iter().map(Touch::Opened));
            self.change(LevelChange::DoorOpened(edge));
            self.events.push(Event::DoorOpened { cell, side });
        }
    }

    /// Picks up the keys in `cell`, and finds the secret doors round it.
    pub fn enter(&mut self, cell: Cell) {
        let keys = self.level.grid().elements_at(cell).filter(|(_, it)| it.has(Trait::Key));
        for part in Vec::from_iter(keys.filter_map(|(place, _)| self.level.id(place))) {
            self.anchor(part).into_iter().for_each(|(id, key)| self.pick_up(id, &key));
        }
        for side in Direction::ALL {
            let (grid, edge) = (self.level.grid(), Side { cell, direction: side });
            let door = grid.crossed_edge(cell, side);
            let is_known = |edge| self.changes.contains(&LevelChange::SecretFound(edge));
            let is_new = || !is_known(edge) && !side_across(grid, edge).is_some_and(is_known);
            let is_barred = || door_locks(Step::new(grid, cell, side)).any(|it| it.key == BARRED);
            if door.is_door() && door.is_secret() && is_new() && !is_barred() {
                self.change(LevelChange::SecretFound(edge));
                self.events.push(Event::SecretFound { cell, side });
                self.open_doors(edge);
            }
        }
    }

    fn anchor(&self, part: ElementId) -> Option<(ElementId, Element)> {
        let id = self.level.anchor(part)?;
        Some((id, self.level.element(id)?.clone()))
    }

    fn pick_up(&mut self, id: ElementId, key: &Element) {
        self.change(LevelChange::Taken(id));
        self.touches.push(Touch::Taken(id));
        key.key_name().into_iter().for_each(|name| self.gain(name));
    }

    fn open_chest(&mut self, id: ElementId, chest: &Element) {
        if !self.unlock(chest.needed_key().cloned().into_iter().collect()) {
            return;
        }
        let (text, key) = (chest.properties().text.clone(), chest.properties().key.as_deref());
        if !chest.is_open() || key.is_some() {
            self.change(LevelChange::ChestOpened(id));
            self.touches.push(Touch::Opened(id));
            let springs = chest.has(Trait::Trap) && !chest.is_open();
            self.touches.extend(springs.then_some(Touch::Sprang(id)));
        }
        self.events.push(Event::ChestOpened { id, text });
        key.into_iter().for_each(|name| self.gain(name));
    }

    fn gain(&mut self, key: &str) {
        self.keys.add(key);
        self.events.push(Event::KeyTaken { key: key.to_owned() });
    }

    /// Tries the hero's keys in locks that need `keys`, and says whether they all turned.
    fn unlock(&mut self, keys: BTreeSet<String>) -> bool {
        if let Some(missing) = keys.iter().find(|key| !self.keys.holds(key)) {
            let locked = Event::Locked { key: missing.clone() };
            self.events.push(if keys.contains(BARRED) { Event::Barred } else { locked });
            return false;
        }
        self.events.extend(keys.into_iter().map(|key| Event::Unlocked { key }));
        true
    }

    fn change(&mut self, change: LevelChange) {
        change.apply_to(self.level);
        self.changes.push(change);
    }
}

/// The anchor of the stairs that cover `cell`, which says where they lead.
pub(crate) fn stairs_at(grid: &Grid, cell: Cell) -> Option<&Element> {
    let (place, _) = grid.elements_at(cell).find(|(_, it)| it.has(Trait::Stairs))?;
    grid.element(*grid.whole(place).first()?)
}
