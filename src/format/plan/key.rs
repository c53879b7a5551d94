//! A plan's key: the story, the rooms, a numbered entry for each note and notable element, and the stats.

use rustc_hash::FxHashMap;

use super::handouts::Handouts;
use super::rule_texts::{self, Effects};
use crate::dungeon::plugin::KeyReference;
use crate::dungeon::{Dungeon, RoomLabel};
use crate::grid::{Area, Cell, Element, GridBlock, Part, Trait};
use crate::words::readable;

pub struct Key {
    pub story: String,
    pub summaries: Vec<Summary>,
    pub rooms: Vec<RoomLabel>,
    pub entries: Vec<KeyEntry>,
    /// A paragraph for each creature and trap.
    pub stats: Vec<String>,
}

/// What one game says before the entries.
pub struct Summary {
    pub heading: &'static str,
    pub paragraphs: Vec<String>,
}

pub struct KeyEntry {
    /// It is the same in a plan of any part of the map.
    pub number: usize,
    pub cell: Cell,
    pub text: String,
}

impl Key {
    /// Numbers go on from those of the rooms, and notes come first, in their order.
    pub fn of(dungeon: &Dungeon, handouts: &Handouts, area: Area, rooms: Vec<RoomLabel>) -> Self {
        let grid = dungeon.grid();
        let last_room = dungeon.room_labels().last().map_or(0, |room| room.number as usize);
        let notes = dungeon.notes().iter().map(|note| (note.cell, note.text.clone()));
        let pins = dungeon.details().games.pins();
        let texts = pins.filter_map(|pin| Some((pin.cell, pin.text.filter(|it| !it.is_empty())?)));
        let (mut places, mut by_id) = (Vec::from_iter(notes.chain(texts)), FxHashMap::default());
        let effects = rule_texts::of(dungeon);
        let mut linked = Vec::new();
        for (place, element) in grid.elements_in(GridBlock::has_properties) {
            let Some(text) = describe(element, handouts, &effects, None) else { continue };
            let leads_to = element.properties().leads_to.as_ref().filter(|it| it.file.is_none());
            linked.extend(
                leads_to.and_then(|it| Some((places.len(), element, it.marker.as_deref()?))),
            );
            places.push((place.cell, text));
            if let Some(id) = element.properties().id.as_deref() {
                let (title, number) =
                    (handouts.mention(element), last_room.saturating_add(places.len()));
                by_id.entry(id).or_insert(KeyReference { title, number });
            }
        }
        // An entry may lead to a later one, whose number is known only now.
        for (index, element, marker) in linked {
            let end = by_id.get(marker).map(|it| it.number);
            places[index].1 = describe(element, handouts, &effects, end).unwrap_or_default();
        }
        let entries = (1..).zip(places).map(|(nth, (cell, text))| KeyEntry {
            number: last_room.saturating_add(nth),
            cell,
            text,
        });
        let summaries = handouts.all.iter().map(|it| Summary {
            heading: it.heading(),
            paragraphs: it.summary(&|id| by_id.get(id).cloned()),
        });
        Self {
            story: dungeon.story().to_owned(),
            summaries: summaries.collect(),
            rooms,
            entries: entries.filter(|entry| area.contains(entry.cell)).collect(),
            stats: handouts.all.iter().flat_map(|it| it.stats(area)).collect(),
        }
    }

    pub fn named_rooms(&self) -> impl Iterator<Item = &RoomLabel> {
        self.rooms.iter().filter(|room| !room.name.is_empty())
    }
}

/// What whoever runs the game has to know of `element`, if anything. It may lead to the entry with
/// the number `end`.
fn describe(
    element: &Element,
    handouts: &Handouts,
    effects: &Effects,
    end: Option<usize>,
) -> Option<String> {
    let own = element.properties();
    let is_item = element.has(Trait::Key) && element.kind().name() != "key";
    let held = |key: &String| if is_item { key.clone() } else { key_name(key) };
    let holding = if element.has(Trait::Key) { "It is" } else { "It holds" };
    let valuables =
        [own.gold.map(|gold| format!("{gold} gold")), own.item.as_deref().map(readable)];
    let valuables: Vec<_> = valuables.into_iter().flatten().collect();
    let facts = [
        own.text.as_ref().map(|text| format!("“{}”", text.trim())),
        own.lock.as_ref().map(|key| format!("It needs the {}.", key_name(key))),
        own.key.as_ref().map(|key| format!("{holding} the {}.", held(key))),
        (!valuables.is_empty()).then(|| format!("It yields {}.", valuables.join(" and "))),
        own.leads_to
            .as_ref()
            .and_then(|to| end.map(|it| it.to_string()).or(to.file.clone()).or(to.marker.clone()))
            .map(|to| format!("To {to}.")),
        own.starts_hidden.then(|| "It starts hidden.".to_owned()),
        own.id.as_deref().and_then(|id| effects.get(id)).cloned(),
    ];
    let remarks = own.id.iter().flat_map(|id| handouts.all.iter().flat_map(|it| it.remarks(id)));
    let facts: Vec<_> = facts.into_iter().flatten().chain(remarks.map(String::from)).collect();
    let title = handouts.title(element);
    (element.part() == Part::ANCHOR && !facts.is_empty())
        .then(|| format!("{title}. {}", facts.join(" ")))
}

/// "Iron key", whether it is called `iron` or `iron key`.
fn key_name(name: &str) -> String {
    let has_word = name.to_lowercase().split([' ', '-', '_']).any(|word| word == "key");
    if has_word { name.to_owned() } else { format!("{name} key") }
}
