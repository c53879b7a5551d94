//! Which of a catalog's kinds and tiles can appear in play.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::games::Game;
use crate::catalog::{Catalog, Entry, Group, TileId};
use crate::dungeon::{Dungeon, Mode, Named, ObjectShape};
use crate::grid::Trait;
use crate::words::mentions;

/// The clearing that a campaign's party rests in, which is drawn with its quests' art.
const CAMP: &str = include_str!("../../assets/camp.ron");

/// What goes from one level of a game to the next, and is drawn there with that level's art.
#[derive(Default)]
pub(super) struct Carried {
    kinds: BTreeSet<String>,
    /// The names of keys and items.
    items: BTreeSet<String>,
}

impl Carried {
    pub fn of(game: &Game) -> Self {
        let (mut kinds, mut items) = (BTreeSet::new(), BTreeSet::new());
        let mut dungeons = game.levels.iter().map(|level| &level.dungeon);
        if game.campaign.is_some() {
            let heroes = dungeons.next().into_iter().flat_map(|first| first.quest_config().heroes);
            kinds.extend(heroes.map(|hero| hero.look));
            kinds.extend(Dungeon::from_text(CAMP, "camp.ron").iter().flat_map(placed_kinds));
        } else if game.mode == Mode::Walk {
            for dungeon in dungeons {
                let keys = dungeon.grid().find(Trait::Key);
                kinds.extend(keys.map(|(_, key)| key.kind().name().to_owned()));
                items.extend(dungeon.carried_names());
                items.extend(dungeon.names_in_rules(|named| named == Named::Item));
            }
        }
        Self { kinds, items }
    }

    pub fn extend(&mut self, other: &Self) {
        self.kinds.extend(other.kinds.iter().cloned());
        self.items.extend(other.items.iter().cloned());
    }

    /// The kinds that it may be drawn as in a level with `catalog`.
    fn looks<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = String> {
        let keys = catalog.entries().iter().map(Entry::kind).filter(|it| it.has(Trait::Key));
        let is_named = |kind: &str| self.items.iter().any(|it| it == kind || mentions(it, &[kind]));
        let usual = keys.clone().take(usize::from(!self.items.is_empty()));
        let keys = keys.filter(move |it| is_named(it.name())).chain(usual);
        keys.map(|it| it.name().to_owned()).chain(self.kinds.iter().cloned())
    }
}

/// The kinds on the map, and those that they can pass for.
fn placed_kinds(dungeon: &Dungeon) -> Vec<String> {
    let (mut kinds, mut last) = (FxHashSet::default(), None);
    for (_, block) in dungeon.grid().blocks().filter(|&(_, it)| last.replace(it) != Some(it)) {
        for (_, element) in block.elements() {
            if kinds.insert(element.kind().clone()) {
                kinds.insert(dungeon.catalog().untrapped(element).kind().clone());
            }
        }
    }
    kinds.iter().map(|kind| kind.name().to_owned()).collect()
}

/// The names of the kinds that can be seen or asked about while `dungeon` is played as its mode.
pub(super) fn named_kinds(dungeon: &Dungeon, carried: &Carried) -> BTreeSet<String> {
    let catalog = dungeon.catalog();
    let mut names = dungeon.names_in_rules(|named| named == Named::Kind);
    names.extend(placed_kinds(dungeon));
    names.extend(dungeon.objects().filter_map(|object| match &object.shape {
        ObjectShape::Picture(kind) => Some(kind.clone()),
        _ => None,
    }));
    names.extend(dungeon.game().looks(dungeon));
    names.extend(carried.looks(catalog));
    // A secret door passes for a plain wall, and is a plain door once it is found.
    if dungeon.grid().find(Trait::Secret).next().is_some() {
        names.extend([Group::Wall, Group::Door].map(|it| catalog.first_of(it).name().to_owned()));
    }
    names
}

/// What some kinds are, or are drawn from.
pub(super) struct UsedArt<'a> {
    /// The kinds that the packs or the dungeon define, in the catalog's order.
    pub kinds: Vec<&'a Entry>,
    pub tiles: Vec<TileId>,
}

pub(super) fn art_of<'a>(catalog: &'a Catalog, names: &BTreeSet<String>) -> UsedArt<'a> {
    let position = |entry: &Entry| catalog.position(entry.kind().name());
    let mut waiting = Vec::from_iter(names.iter().filter_map(|name| catalog.position(name)));
    let stand_ins = Vec::from_iter(catalog.added().iter().filter_map(|entry| {
        let original = catalog.position(entry.definition().stands_in_for.as_ref()?)?;
        Some((original, position(entry)?))
    }));
    let mut used = BTreeSet::new();
    while let Some(index) = waiting.pop() {
        if !used.insert(index) {
            continue;
        }
        let entry = &catalog.entries()[index];
        let sides = entry.definition().look.sprite().and_then(|it| it.sides.as_ref());
        waiting.extend(sides.and_then(|name| position(catalog.named_by(entry, name)?)));
        // Of several that stand in for one kind, the last is drawn.
        waiting.extend(stand_ins.iter().rfind(|it| it.0 == index).map(|it| it.1));
        waiting.push(entry.drawn_as_position());
    }
    let is_used = |entry: &&Entry| position(entry).is_some_and(|it| used.contains(&it));
    // A tile that no tileset has, or that a kind has taken the place of, has no entry of its own.
    let named = names.iter().filter_map(|name| Some(catalog.tile(name)?.id));
    let tiles = used.iter().filter_map(|&index| catalog.entries()[index].tile()).chain(named);
    UsedArt { kinds: catalog.added().iter().filter(is_used).collect(), tiles: tiles.collect() }
}
