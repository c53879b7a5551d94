//! Writes names, signs and stories from the phrases in `assets/generator/words.ron`, and never the
//! same one twice.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dungeon::Dungeon;
use crate::file;
use crate::grid::Trait;
use crate::random::Random;
use crate::words::capitalised;

/// Lists of phrases, by name. In a phrase, `{name}` stands for one from that list.
pub(super) static WORDS: LazyLock<BTreeMap<String, Vec<String>>> =
    LazyLock::new(|| file::asset!("generator/words.ron"));

/// After this many variants of a text that are all taken, the last is varied in its turn.
const TRIES: usize = 12;

pub(super) struct Texts {
    /// For each list, by its address, the phrases that are left until all have been used.
    decks: FxHashMap<*const String, Vec<&'static str>>,
    used: FxHashSet<String>,
    random: Random,
}

impl Texts {
    pub fn new() -> Self {
        let (decks, used) = Default::default();
        Self { decks, used, random: Random::with_stream(0, 0) }
    }

    /// A writer that repeats nothing in `dungeon` either.
    pub fn beside(dungeon: &Dungeon) -> Self {
        let grid = dungeon.grid();
        let things = grid.find(Trait::Sign).chain(grid.find(Trait::Container));
        let texts = things.filter_map(|(_, it)| it.properties().text.clone());
        let used = texts.chain(dungeon.room_labels().into_iter().map(|it| it.name)).collect();
        Self { used, ..Self::new() }
    }

    pub fn sign(&mut self, random: &mut Random) -> String {
        self.write(&WORDS["sign"], "another sign", random)
    }

    pub fn loot(&mut self, random: &mut Random) -> String {
        self.write(&WORDS["loot"], "more loot", random)
    }

    pub fn story(&mut self, stories: &'static [String], random: &mut Random) -> String {
        let story = self.write(stories, "story", random);
        self.vary(&story, "story")
    }

    /// A name for a room that is one of `nouns`.
    pub fn room_name(&mut self, nouns: &'static [String], random: &mut Random) -> String {
        let noun = self.draw(nouns, random);
        let name = self.vary(&noun, "room");
        self.claim(name, noun, "another room")
    }

    fn write(&mut self, phrases: &'static [String], variants: &str, random: &mut Random) -> String {
        let text = self.draw(phrases, random);
        self.claim(text.clone(), text, variants)
    }

    pub fn person(&mut self, random: &mut Random) -> String {
        self.draw(&WORDS["person"], random)
    }

    /// Whether a room's `owner` is one by office, as "Abbot" is, and not by name.
    pub fn is_office(owner: &str) -> bool {
        WORDS["owner"].iter().chain(&WORDS["title"]).any(|it| it == owner)
    }

    /// [`Self::phrase`], as sentences.
    pub fn draw(&mut self, phrases: &'static [String], random: &mut Random) -> String {
        sentences(&self.phrase(phrases, random))
    }

    /// Takes one number from `random` whatever the phrase, so that new words move no furniture.
    pub fn phrase(&mut self, phrases: &'static [String], random: &mut Random) -> String {
        self.random = Random::with_stream(random.below(u32::MAX).into(), 0);
        let mut text = String::new();
        self.expand(phrases, "", &mut text);
        text
    }

    /// `text` if it is new, or else one of the `variants` of `stem` that is.
    fn claim(&mut self, mut text: String, mut stem: String, variants: &str) -> String {
        let mut tries = 0;
        while !self.used.insert(text.clone()) {
            tries += 1;
            if tries % TRIES == 0 {
                stem = text;
            }
            text = self.vary(&stem, variants);
        }
        text
    }

    fn vary(&mut self, stem: &str, variants: &str) -> String {
        let mut text = String::new();
        self.expand(&WORDS[variants], stem, &mut text);
        sentences(&text)
    }

    /// Adds one of `phrases` to `text`, with `stem` in place of `{}`.
    fn expand(&mut self, phrases: &'static [String], stem: &str, text: &mut String) {
        let deck = self.decks.entry(phrases.as_ptr()).or_default();
        if deck.is_empty() {
            deck.extend(phrases.iter().map(String::as_str));
        }
        let index = self.random.below(deck.len() as u32) as usize;
        let mut rest = if deck.is_empty() { "" } else { deck.swap_remove(index) };
        while let Some((before, after)) = rest.split_once('{')
            && let Some((name, after)) = after.split_once('}')
        {
            text.push_str(before);
            match name {
                "" => text.push_str(stem),
                name => self.expand(&WORDS[name], stem, text),
            }
            rest = after;
        }
        text.push_str(rest);
    }
}

/// `text` with a capital at the start of each sentence.
fn sentences(text: &str) -> String {
    text.split_inclusive(". ").map(capitalised).collect()
}
