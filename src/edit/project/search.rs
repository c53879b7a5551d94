//! Finding anything that is placed or written in a level, by any of its words.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::dungeon::{Dungeon, ObjectShape, Owner};
use crate::grid::{Cell, Part, Place, Properties, Value};

/// Of one kind in one level, only this many elements that have no properties are listed.
const MOST_PLAIN: usize = 12;

/// Somewhere in a level to go to. A number is a position in the dungeon's list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    /// Where stairs arrive: the element with this id, or else the start.
    Marker(Option<String>),
    Element(Place),
    Note(Cell),
    /// The level's own fields.
    Details,
    Object(usize),
    Route(usize),
    /// A rule, a dialogue or a goal.
    Owner(Owner),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hit {
    pub target: Target,
    pub title: String,
    /// The one of its texts that best shows why it was found.
    pub detail: String,
    pub cell: Option<Cell>,
}

/// What one level has.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Found {
    /// What has a name or a text comes before plain floors and walls.
    pub hits: Vec<Hit>,
    /// With those that aren't listed.
    pub count: usize,
}

struct Search {
    words: Vec<String>,
    limit: usize,
    found: Found,
}

/// Up to `limit` things in `dungeon` that have every word of `query`, in any letter case.
pub(crate) fn search(dungeon: &Dungeon, query: &str, limit: usize) -> Found {
    let words = Vec::from_iter(query.split_whitespace().map(str::to_lowercase));
    let mut search = Search { words, limit, found: Found::default() };
    if !search.words.is_empty() {
        search.named_elements(dungeon);
        search.objects_notes_and_routes(dungeon);
        search.rules_dialogues_and_goals(dungeon);
        search.plain_elements(dungeon);
    }
    search.found
}

impl Search {
    fn matches<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> bool {
        let all = Vec::from_iter(texts).join("\n").to_lowercase();
        self.words.iter().all(|word| all.contains(word))
    }

    /// `sort` is searched but not shown, such as the name of a kind whose title is another.
    fn offer(&mut self, mut hit: Hit, sort: &str, texts: Vec<String>) {
        if !self.matches(texts.iter().map(String::as_str).chain([&*hit.title, sort])) {
            return;
        }
        self.found.count += 1;
        if self.found.hits.len() < self.limit {
            let score = |text: &&String| {
                let text = text.to_lowercase();
                self.words.iter().filter(|word| text.contains(*word)).count()
            };
            let best = texts.iter().filter(|it| !it.is_empty()).rev().max_by_key(score);
            hit.detail = best.map(|it| it.replace(char::is_control, " ")).unwrap_or_default();
            self.found.hits.push(hit);
        }
    }

    fn named_elements(&mut self, dungeon: &Dungeon) {
        for (place, element) in dungeon.grid().elements_with_properties() {
            let all = element.properties();
            if !all.is_empty() && element.part() == Part::ANCHOR {
                let title = dungeon.catalog().title_of(element.kind());
                let title = with_name(&title, all.id.as_deref().unwrap_or_default());
                let hit = Hit::new(Target::Element(place), title, Some(place.cell));
                self.offer(hit, element.kind().name(), texts_of(all));
            }
        }
    }

    fn plain_elements(&mut self, dungeon: &Dungeon) {
        // For each kind that matches, how many have been seen.
        let mut seen: FxHashMap<&str, Option<usize>> = FxHashMap::default();
        let (grid, catalog) = (dungeon.grid(), dungeon.catalog());
        let cells = grid.blocks().filter(|(_, block)| !block.is_empty());
        for (place, element) in cells.flat_map(|(cell, _)| grid.elements_at(cell)) {
            let (kind, name) = (element.kind(), element.kind().name());
            let first = || self.matches([name, &catalog.title_of(kind)]).then_some(0);
            if let Some(count) = seen.entry(name).or_insert_with(first)
                && element.properties().is_empty()
                && element.part() == Part::ANCHOR
            {
                (*count, self.found.count) = (*count + 1, self.found.count + 1);
                if *count <= MOST_PLAIN && self.found.hits.len() < self.limit {
                    let title = catalog.title_of(kind);
                    self.found.hits.push(Hit::new(Target::Element(place), title, Some(place.cell)));
                }
            }
        }
    }

    fn objects_notes_and_routes(&mut self, dungeon: &Dungeon) {
        for (index, object) in dungeon.objects().enumerate() {
            let mut texts = vec![object.class.clone()];
            if let ObjectShape::Text(text) | ObjectShape::Picture(text) = &object.shape {
                texts.push(text.clone());
            }
            texts.extend(own_values(&object.properties));
            let sort = if object.room_number().is_some() { "Room" } else { "Object" };
            let cell = Some(dungeon.placed(object).nearest_cell());
            let hit = Hit::new(Target::Object(index), with_name(sort, object.title()), cell);
            self.offer(hit, "", texts);
        }
        let texts = Vec::from_iter(own_values(dungeon.fields().stored()));
        if !texts.is_empty() {
            self.offer(Hit::new(Target::Details, "Dungeon".into(), None), "", texts);
        }
        for note in dungeon.notes() {
            let hit = Hit::new(Target::Note(note.cell), "Note".into(), Some(note.cell));
            self.offer(hit, "", vec![note.text.clone()]);
        }
        for (index, route) in dungeon.routes().iter().enumerate() {
            let cell = route.waypoints.first().copied();
            let hit = Hit::new(Target::Route(index), with_name("Route", &route.name), cell);
            self.offer(hit, "", Vec::from_iter(route.mob.clone()));
        }
    }

    fn rules_dialogues_and_goals(&mut self, dungeon: &Dungeon) {
        for (index, rule) in dungeon.rules().iter().enumerate() {
            let text = format!(
                "{:?}{} → {}",
                rule.when,
                list(" if ", &rule.only_if),
                list("", &rule.then)
            );
            let hit =
                Hit::new(Target::Owner(Owner::Rule(index)), format!("Rule {}", index + 1), None);
            self.offer(hit, "", vec![text]);
        }
        for (index, dialogue) in dungeon.dialogues().iter().enumerate() {
            let mut texts = Vec::new();
            for line in &dialogue.lines {
                texts.extend([&line.text, &line.speaker, &line.label].map(String::clone));
                texts.extend([list("", &line.only_if), list("", &line.then)]);
                for it in &line.choices {
                    texts.extend([it.text.clone(), list("", &it.only_if), list("", &it.then)]);
                }
            }
            texts.push(dialogue.speaker.clone());
            let title = with_name("Dialogue", &dialogue.name);
            self.offer(Hit::new(Target::Owner(Owner::Dialogue(index)), title, None), "", texts);
        }
        for (index, goal) in dungeon.goals().iter().enumerate() {
            let texts = vec![goal.text.clone(), list("", &goal.shown_if), list("", &goal.done_if)];
            self.offer(Hit::new(Target::Owner(Owner::Goal(index)), "Goal".into(), None), "", texts);
        }
    }
}

impl Hit {
    fn new(target: Target, title: String, cell: Option<Cell>) -> Self {
        Self { target, title, detail: String::new(), cell }
    }
}

fn with_name(sort: &str, name: &str) -> String {
    if name.is_empty() { sort.to_owned() } else { format!("{sort} “{name}”") }
}

fn list(start: &str, items: &[impl std::fmt::Debug]) -> String {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        _ = write!(text, "{}{item:?}", if index == 0 { start } else { ", " });
    }
    text
}

fn texts_of(all: &Properties) -> Vec<String> {
    let mut texts = Vec::from_iter(all.text.clone());
    let destination = all
        .leads_to
        .as_ref()
        .map(|to| Vec::from_iter(to.file.iter().chain(&to.marker).map(String::as_str)).join(", "));
    let named =
        [("lock", &all.lock), ("key", &all.key), ("item", &all.item), ("leads to", &destination)];
    texts.extend(named.iter().filter_map(|(name, it)| Some(format!("{name}: {}", it.as_ref()?))));
    texts.extend(all.gold.map(|gold| format!("gold: {gold}")));
    texts.extend(own_values(&all.custom));
    texts
}

fn own_values(all: &BTreeMap<String, Value>) -> impl Iterator<Item = String> {
    all.iter().map(|(name, value)| format!("{name}: {value}"))
}
