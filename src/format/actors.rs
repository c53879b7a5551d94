//! The elements that act, which an export for a game writes as objects and not as tiles.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::{Barrier, Group};
use crate::dungeon::Dungeon;
use crate::grid::{Element, GridBlock, Part, Place, Trait, Zone};

/// The traits of what a game moves, opens, uses or looks for.
const ACTING: [Trait; 13] = [
    Trait::Door,
    Trait::Figure,
    Trait::Container,
    Trait::Switch,
    Trait::Trap,
    Trait::Stairs,
    Trait::Ladder,
    Trait::Key,
    Trait::Treasure,
    Trait::Sign,
    Trait::Tower,
    Trait::Start,
    Trait::PartyStart,
];

/// An element that acts. Its class is its kind's name, and [`Dungeon::fields_of`] has its fields.
pub(super) struct Actor<'a> {
    /// That of its anchor, if it covers several cells.
    pub place: Place,
    pub element: &'a Element,
    /// See [`Names::of`].
    pub name: String,
}

impl<'a> Actor<'a> {
    /// Those of `dungeon`, storey by storey and row by row.
    pub fn all(dungeon: &'a Dungeon) -> Vec<Self> {
        let is_anchor = |zone, it: &Element| it.part() == Part::ANCHOR && acts(dungeon, zone, it);
        let (grid, mut names) = (dungeon.grid(), Names::new(dungeon));
        let mut known = FxHashMap::<&GridBlock, bool>::default();
        let blocks = grid.blocks().filter(|&(_, block)| {
            *known.entry(block).or_insert_with(|| block.elements().any(|it| is_anchor(it.0, it.1)))
        });
        let elements = blocks.flat_map(|(cell, _)| grid.elements_at(cell));
        let actors = elements.filter(|(place, it)| is_anchor(place.zone, it));
        actors
            .map(|(place, element)| Self { place, element, name: names.of(place, element) })
            .collect()
    }
}

/// Whether `element` is an actor. Ground and roofs are only if they start hidden. Of something that covers several
/// cells, ask about the anchor.
pub(super) fn acts(dungeon: &Dungeon, zone: Zone, element: &Element) -> bool {
    let (catalog, name) = (dungeon.catalog(), element.kind().name());
    if zone == Zone::Bottom && element.has(Trait::Ground) || element.has(Trait::Roof) {
        return element.properties().starts_hidden;
    }
    // These are painted over whole areas, so only one that is set apart is an object.
    let is_painted = element.has(Trait::AllowsTowers)
        || element.has(Trait::ForbidsTowers)
        || catalog.get(name).is_some_and(|it| it.definition().group == Group::Wall);
    let has_fields = || dungeon.fields_of(element).declared().next().is_some();
    !element.properties().is_empty()
        || catalog.godot_scene(name).is_some()
        || ACTING.iter().any(|&one| element.has(one))
        || !is_painted && (element.has(Trait::Marker) || has_fields())
}

/// Whether players see `element` as play begins. A secret door is seen, as the wall that it passes for.
pub(super) fn is_drawn(element: &Element) -> bool {
    !element.has(Trait::Marker)
        && !element.properties().starts_hidden
        && element.kind().name().parse::<Barrier>().is_err()
}

/// Gives out names that no other element or object of a dungeon has.
#[derive(Clone)]
pub(super) struct Names<'a> {
    ids: FxHashMap<&'a str, Place>,
    taken: FxHashSet<String>,
    /// The last number that each repeated name was given.
    numbers: FxHashMap<String, usize>,
}

impl<'a> Names<'a> {
    pub fn new(dungeon: &'a Dungeon) -> Self {
        let ids = dungeon.grid().ids();
        let taken = ids.keys().copied().chain(dungeon.objects().map(|it| &*it.name));
        Self { taken: taken.map(str::to_owned).collect(), ids, numbers: FxHashMap::default() }
    }

    /// Those that are left when `actors` have theirs.
    pub fn after(dungeon: &'a Dungeon, actors: &[Actor]) -> Self {
        let mut names = Self::new(dungeon);
        names.taken.extend(actors.iter().map(|it| it.name.clone()));
        names
    }

    /// Its id or else its kind and its place, as in `goblin_3_4` and `door_3_4_east`, so that it stays
    /// when other things are added or removed.
    pub fn of(&mut self, place: Place, element: &Element) -> String {
        let id = element.properties().id.as_deref().filter(|id| !id.is_empty());
        match id.filter(|id| self.ids.get(id) == Some(&place)) {
            Some(id) => id.to_owned(),
            None => self.at(short_name(element.kind().name()), place),
        }
    }

    /// `stem` and `place`, with a number if that is taken.
    pub fn at(&mut self, stem: &str, Place { cell, zone, .. }: Place) -> String {
        let mut plain = format!("{stem}_{}_{}", cell.x, cell.y);
        plain.extend((cell.level != 0).then(|| format!("_{}", cell.level)));
        plain.extend(zone.side().map(|side| format!("_{side:?}").to_lowercase()));
        let mut name = plain.clone();
        while !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(plain.clone()).or_insert(1);
            *number += 1;
            name = format!("{plain}-{number}");
        }
        name
    }
}

/// A kind's name without its pack's.
fn short_name(kind: &str) -> &str {
    kind.split_once(':').map_or(kind, |(_, name)| name)
}
