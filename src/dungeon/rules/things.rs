//! The elements and areas that rules name, and where they are.

use rustc_hash::FxHashMap;

use super::{Action, Clause, Owner};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Element, Place};

/// Something on the map that a rule can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    /// The element whose anchor is here.
    Element(Place),
    /// The object with this place among [`Dungeon::objects`].
    Area(usize),
}

impl Thing {
    pub(crate) fn element(self, dungeon: &Dungeon) -> Option<&Element> {
        match self {
            Self::Element(place) => dungeon.grid().element(place),
            Self::Area(_) => None,
        }
    }

    /// Its id or its name, if it has one.
    pub(crate) fn name(self, dungeon: &Dungeon) -> Option<&str> {
        match self {
            Self::Element(_) => self.element(dungeon)?.properties().id.as_deref(),
            Self::Area(index) => Some(&*dungeon.object(index)?.name).filter(|it| !it.is_empty()),
        }
    }

    /// Its cell, or the one in its middle.
    pub(crate) fn cell(self, dungeon: &Dungeon) -> Option<Cell> {
        match self {
            Self::Element(place) => Some(place.cell),
            Self::Area(index) => Some(dungeon.placed(dungeon.object(index)?).nearest_cell()),
        }
    }
}

/// A dungeon's things, by name.
pub(crate) struct ThingIndex<'a> {
    dungeon: &'a Dungeon,
    by_name: FxHashMap<&'a str, Thing>,
}

impl<'a> ThingIndex<'a> {
    /// `elements` are at least those that have an id. An element comes before an area of its name.
    pub fn new(dungeon: &'a Dungeon, elements: impl Iterator<Item = (Place, &'a Element)>) -> Self {
        let ids = elements
            .filter_map(|(at, it)| Some((it.properties().id.as_ref()?, Thing::Element(at))));
        let areas = dungeon.objects().enumerate().map(|(at, it)| (&it.name, Thing::Area(at)));
        let mut by_name = FxHashMap::default();
        for (name, thing) in ids.chain(areas).filter(|(name, _)| !name.is_empty()) {
            by_name.entry(name.as_str()).or_insert(thing);
        }
        Self { dungeon, by_name }
    }

    /// The index of `things` alone, no two of which have one name.
    pub fn of_things(dungeon: &'a Dungeon, things: &[Thing]) -> Self {
        let named = things.iter().filter_map(|&thing| Some((thing.name(dungeon)?, thing)));
        Self { dungeon, by_name: named.collect() }
    }

    pub fn get(&self, name: &str) -> Option<Thing> {
        self.by_name.get(name).copied()
    }

    /// All of them, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, Thing)> {
        self.by_name.iter().map(|(&name, &thing)| (name, thing))
    }

    /// Where to look for `owner`: at the first thing that it names, or for a dialogue, at what
    /// begins it.
    pub fn cell_of(&self, owner: Owner) -> Option<Cell> {
        let first_thing = |owner| {
            let names = self.dungeon.clauses_of(owner).into_iter().filter_map(Clause::name);
            let mut things = names.filter(|it| it.0.is_on_map()).filter_map(|it| self.get(it.1));
            things.next()?.cell(self.dungeon)
        };
        let Owner::Dialogue(index) = owner else { return first_thing(owner) };
        let talk = Action::Talk(self.dungeon.dialogues()[index].name.clone());
        let begun = self.dungeon.rules().iter().position(|rule| rule.then.contains(&talk));
        begun.and_then(|rule| first_thing(Owner::Rule(rule))).or_else(|| first_thing(owner))
    }
}
