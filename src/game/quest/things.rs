//! What lies about a quest's map to be found: chests, treasure, traps and secret doors. The map in
//! play shows each only as far as the heroes know it, so nothing hidden can leak from there.

use serde::{Deserialize, Serialize};

use super::Quest;
use crate::catalog::{Catalog, Group};
use crate::file::is_default;
use crate::game::quest::data::{QuestConfig, Trap};
use crate::grid::{Area, Cell, Element, Grid, Part, Place, Trait};

#[derive(Clone, Debug)]
pub(super) struct Thing {
    pub kind: Kind,
    /// As the designer placed it.
    pub element: Element,
    /// Each cell that it covers, the anchor first.
    pub places: Vec<Place>,
    /// What the map shows for each [`Knowledge`].
    looks: [Option<Element>; 3],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Chest,
    /// A treasure or a key that lies in the open.
    Prize,
    /// A treasure that only a search finds.
    Cache,
    /// On the floor, or in the chest that shares its place.
    Trap {
        numbers: Trap,
        is_in_chest: bool,
    },
    /// One edge of a secret door.
    Secret,
}

/// How far the heroes have come with a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Knowledge {
    Hidden,
    Known,
    /// Taken, emptied, sprung or disarmed.
    Spent,
}

/// What a chest, a treasure or a monster yields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Loot {
    #[serde(skip_serializing_if = "is_default")]
    pub gold: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub item: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
}

impl Loot {
    pub fn of(element: &Element) -> Self {
        let all = element.properties().clone();
        let (gold, text) = (all.gold.unwrap_or(0), all.text.unwrap_or_default());
        Self { gold, item: all.item, key: element.key_name().map(str::to_owned), text }
    }
}

impl Thing {
    pub fn cell(&self) -> Cell {
        self.places[0].cell
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.places.iter().any(|place| place.cell == cell)
    }

    /// Whether it can be taken or emptied.
    pub fn yields(&self) -> bool {
        matches!(self.kind, Kind::Chest | Kind::Prize | Kind::Cache)
    }

    /// The cells that it lies in or, for a door, between.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let side = self.places[0].zone.side().filter(|_| self.kind == Kind::Secret);
        self.places.iter().map(|place| place.cell).chain(side.map(|side| self.cell().step(side)))
    }
}

/// Finds every thing in `grid`, and hides it there. A trap that has no numbers is `unknown`.
pub(super) fn hide(
    grid: &mut Grid,
    catalog: &Catalog,
    numbers: &QuestConfig,
    mut unknown: impl FnMut(Cell, &Element),
) -> Vec<Thing> {
    let original = grid.clone();
    let wanted = [Trait::Container, Trait::Treasure, Trait::Key, Trait::Trap, Trait::Secret];
    let blocks = original.blocks().filter(|(_, block)| wanted.iter().any(|&one| block.holds(one)));
    let mut things = Vec::new();
    for (place, element) in blocks.flat_map(|(cell, _)| original.elements_at(cell)) {
        let (whole, shown) = (original.whole(place), Element::outwardly(element));
        let mut add = |kind, places, looks| {
            things.push(Thing { kind, element: element.clone(), places, looks });
        };
        if let Some(side) = place.zone.side().filter(|_| element.has(Trait::Secret)) {
            let wall = original.disguise(place.cell, side).unwrap_or(catalog.first_of(Group::Wall));
            let door =
                shown.with_kind(catalog.first_of(Group::Door).clone()).with_part(Part::ANCHOR);
            if element.has(Trait::Door) && !element.is_open() {
                add(Kind::Secret, vec![place], [Some(wall.clone().into()), Some(door), None]);
            }
            continue;
        }
        if element.part() != Part::ANCHOR {
            continue;
        }
        let is_chest = element.has(Trait::Container);
        if is_chest {
            let chest = catalog.untrapped(&shown);
            let emptied = chest.clone().with_open(true);
            add(Kind::Chest, whole.clone(), [Some(chest.clone()), Some(chest), Some(emptied)]);
        } else if element.has(Trait::Treasure) && element.has(Trait::Marker) {
            add(Kind::Cache, whole.clone(), [None, None, None]);
        } else if element.has(Trait::Treasure) || element.has(Trait::Key) {
            add(Kind::Prize, whole.clone(), [None, Some(shown), None]);
        }
        if element.has(Trait::Trap) {
            match numbers.trap_of(element).cloned() {
                Some(numbers) => {
                    add(Kind::Trap { numbers, is_in_chest: is_chest }, whole, [None, None, None])
                }
                None => unknown(place.cell, element),
            }
        }
    }
    // From the top of each stack down, so that the places below stay true.
    for (index, thing) in things.iter().enumerate().rev() {
        if index == 0 || things[index - 1].places != thing.places {
            swap(grid, thing, Some(&thing.element), thing.looks[0].as_ref());
        }
    }
    things
}

/// Shows `new` in place of `old` where `thing` lies.
fn swap(grid: &mut Grid, thing: &Thing, old: Option<&Element>, new: Option<&Element>) {
    let Place { cell, zone, .. } = thing.places[0];
    let index = grid.block(cell).stack(zone).iter().position(|it| Some(it) == old);
    match (index.map(|index| Place { cell, zone, index }), new.cloned()) {
        (Some(place), Some(new)) if thing.kind == Kind::Secret => {
            grid.update(cell, |block| block.edit(zone, |stack| stack[place.index] = new));
        }
        (Some(place), Some(new)) => grid.alter(place, |_| new),
        (Some(place), None) => drop(grid.take(place)),
        (None, Some(new)) => drop(grid.place(cell, zone, new)),
        (None, None) => {}
    }
}

impl Quest {
    pub(super) fn things(&self) -> impl Iterator<Item = (usize, &Thing, Knowledge)> + Clone {
        let both = self.layout.things.iter().zip(&self.state.things).enumerate();
        both.map(|(index, (thing, &knowledge))| (index, thing, knowledge))
    }

    /// The places in the list of the things that are `known` so far and `fit`.
    pub(super) fn things_that(&self, known: Knowledge, fit: impl Fn(&Thing) -> bool) -> Vec<usize> {
        self.things().filter(|it| it.2 == known && fit(it.1)).map(|it| it.0).collect()
    }

    /// Changes what is known of a thing, and so how the map shows it.
    pub(super) fn learn(&mut self, index: usize, knowledge: Knowledge) {
        let thing = &self.layout.things[index];
        let before = std::mem::replace(&mut self.state.things[index], knowledge);
        let [old, new] = [before, knowledge].map(|it| thing.looks[it as usize].as_ref());
        if old != new {
            swap(self.dungeon.grid_mut(), thing, old, new);
            self.map_changed(thing.cell());
        }
    }

    /// Nothing covers more than four cells in a row.
    pub(super) fn map_changed(&mut self, near: Cell) {
        self.board.redo(self.dungeon.grid(), Area::from(near).grown(4));
    }

    /// The trap in `cell` that has been found, and can still spring.
    pub(super) fn armed_trap(&self, cell: Cell) -> Option<usize> {
        let is_trap = |thing: &Thing| matches!(thing.kind, Kind::Trap { .. }) && thing.covers(cell);
        self.things_that(Knowledge::Known, is_trap).first().copied()
    }
}
