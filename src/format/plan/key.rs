//! A plan's key: the story, a numbered entry for each note and notable element, and the stats.

use super::icon;
use super::stats::Stats;
use crate::dungeon::Dungeon;
use crate::game::quest::data::{Exit, QuestSettings};
use crate::grid::{Area, Cell, Element, Part, Trait};

pub struct Key {
    pub story: String,
    /// The paragraphs on its quest.
    pub quest: Vec<String>,
    pub entries: Vec<KeyEntry>,
    /// A paragraph for each creature and trap.
    pub stats: Vec<String>,
}

pub struct KeyEntry {
    /// It is the same in a plan of any part of the map.
    pub number: usize,
    pub cell: Cell,
    pub text: String,
}

impl Key {
    /// Notes come first, so that the nth note is number n.
    pub fn of(dungeon: &Dungeon, stats: &Stats, area: Area) -> Self {
        let (grid, quest) = (dungeon.grid(), dungeon.quest());
        let notes = dungeon.notes().iter().map(|note| (note.cell, note.text.clone()));
        let rooms = quest.rooms.iter().map(|room| {
            let parts = [("On entering", &room.entering), ("On searching", &room.searching)];
            let said = parts.into_iter().filter_map(|(when, text)| titled(when, text));
            (room.cell, said.collect::<Vec<_>>().join("\n"))
        });
        let mut places: Vec<_> = notes.chain(rooms.filter(|(_, text)| !text.is_empty())).collect();
        let mut targets = Vec::new();
        let cells = grid.blocks().filter(|(_, block)| block.has_properties());
        for (place, element) in cells.flat_map(|(cell, _)| grid.elements_at(cell)) {
            let Some(text) = describe(element, dungeon, stats) else { continue };
            places.push((place.cell, text));
            targets.extend(element.properties().id.as_deref().map(|id| Target {
                id,
                title: mention(element, dungeon, stats),
                number: places.len(),
            }));
        }
        let entries =
            (1..).zip(places).map(|(number, (cell, text))| KeyEntry { number, cell, text });
        Self {
            story: dungeon.story().to_owned(),
            quest: summary(dungeon, &targets),
            entries: entries.filter(|entry| area.contains(entry.cell)).collect(),
            stats: stats.paragraphs(area),
        }
    }
}

/// An element that the quest may name, and its entry.
struct Target<'a> {
    id: &'a str,
    /// What a sentence calls it.
    title: String,
    number: usize,
}

/// "the mummy", or "Snig", whose name is written with a capital.
fn mention(element: &Element, dungeon: &Dungeon, stats: &Stats) -> String {
    let title = match stats.named(element).map(|role| role.creature) {
        Some(creature) if creature.name.starts_with(char::is_uppercase) => return creature.title(),
        Some(creature) => creature.title(),
        None => icon::title(element.kind(), dungeon.catalog()),
    };
    format!("the {}", title.to_lowercase())
}

fn titled(title: &str, text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| format!("{title}: {}", text.trim()))
}

/// What whoever runs the game has to know of `element`, if anything.
fn describe(element: &Element, dungeon: &Dungeon, stats: &Stats) -> Option<String> {
    let (own, quest) = (element.properties(), dungeon.quest());
    let is = |id: &String| own.id.as_ref() == Some(id);
    let holding = if element.has(Trait::Key) { "It is" } else { "It holds" };
    let valuables =
        [own.gold.map(|gold| format!("{gold} gold")), own.item.as_deref().map(readable)];
    let valuables: Vec<_> = valuables.into_iter().flatten().collect();
    let facts = [
        own.text.as_ref().map(|text| format!("“{}”", text.trim())),
        own.lock.as_ref().map(|key| format!("It needs the {}.", key_name(key))),
        own.key.as_ref().map(|key| format!("{holding} the {}.", key_name(key))),
        (!valuables.is_empty()).then(|| format!("It yields {}.", valuables.join(" and "))),
        own.leads_to
            .as_ref()
            .and_then(|to| to.file.as_ref().or(to.marker.as_ref()))
            .map(|to| format!("To {to}.")),
        quest.objectives.iter().any(|it| is(&it.target)).then(|| "An objective.".to_owned()),
        matches!(&quest.exit, Exit::At(id) if is(id)).then(|| "The way out.".to_owned()),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    let title = stats.title(element);
    (element.part() == Part::ANCHOR && !facts.is_empty())
        .then(|| format!("{title}. {}", facts.join(" ")))
}

/// "Iron key", whether it is called `iron` or `iron key`.
fn key_name(name: &str) -> String {
    let has_word = name.to_lowercase().split([' ', '-', '_']).any(|word| word == "key");
    if has_word { name.to_owned() } else { format!("{name} key") }
}

/// An item's name without its pack and its hyphens.
fn readable(name: &str) -> String {
    name.rsplit(':').next().unwrap_or(name).replace('-', " ")
}

fn summary(dungeon: &Dungeon, targets: &[Target]) -> Vec<String> {
    let QuestSettings { opening, closing, objectives, reward, wanderer, .. } = dungeon.quest();
    let mut paragraphs = Vec::from_iter(titled("Read first", opening));
    paragraphs.extend(objectives.iter().map(|objective| {
        let target = targets.iter().find(|target| target.id == objective.target);
        let order = match (objective.text.trim(), objective.goal.verb()) {
            ("", verb) => match target {
                Some(target) => format!("{verb} {}", target.title),
                None => format!("{verb} the {}", objective.target),
            },
            (text, _) => text.to_owned(),
        };
        let place = target.map(|it| format!(" (see {})", it.number)).unwrap_or_default();
        format!("Objective: {order}{place}")
    }));
    let wanderer = wanderer.as_deref().map(readable).unwrap_or_default();
    paragraphs.extend(titled("Wandering monster", &wanderer));
    let gold = (reward.gold > 0).then(|| format!("{} gold", reward.gold));
    let prizes: Vec<_> =
        gold.into_iter().chain(reward.items.iter().map(|it| readable(it))).collect();
    paragraphs.extend(titled("Reward", &prizes.join(", ")));
    paragraphs.extend(titled("Read on winning", closing));
    paragraphs
}
