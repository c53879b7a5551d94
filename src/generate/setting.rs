//! The themes, numbers and words that make up one place: `assets/generator/settings.ron` and
//! `lore.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Style;
use super::theme::{KindRef, ThemeRef};
use crate::dungeon::Ambient;
use crate::file;
use crate::random::Random;

/// By the name of their style.
static SETTINGS: LazyLock<BTreeMap<String, Vec<Setting>>> =
    LazyLock::new(|| file::asset!("generator/settings.ron"));

pub(super) static LORE: LazyLock<Lore> = LazyLock::new(|| file::asset!("generator/lore.ron"));

/// One of the looks that a style can have.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Setting {
    pub ambient: Ambient,
    /// The floor outside rooms, and of any passage dug to join two floors.
    pub ground: ThemeRef,
    /// Stretches of other ground. Each covers those before it.
    #[serde(default)]
    pub patches: Vec<Patch>,
    /// What a passage is made of where it crosses water, or leads from a road to a gate.
    pub crossing: Option<ThemeRef>,
    pub road: Option<ThemeRef>,
    /// The themes that rooms get in turn. A room that suits none gets the last.
    pub rooms: Vec<ThemeRef>,
    /// The chance in a hundred that a lot of the map has a room.
    pub room_chance: u32,
    /// The chance in a hundred of a way that only makes a loop.
    #[serde(default)]
    pub loop_chance: u32,
    /// The room that the players start in.
    pub entrance: Option<ThemeRef>,
    /// A dead end behind a locked door.
    pub vault: Option<ThemeRef>,
    /// A dead end behind a secret door, and the chance in a hundred that a dead end is one.
    pub hideout: Option<(ThemeRef, u32)>,
    /// The stairs by the start, and those at the far end.
    pub stairs: Option<(KindRef, KindRef)>,
    /// What such a place is called.
    pub nouns: Vec<String>,
    pub stories: Vec<String>,
}

/// Ground that lies wherever a field of noise is high.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Patch {
    pub theme: ThemeRef,
    /// Patches of one field lie inside one another, as a pond does in its shore.
    pub field: u64,
    /// The least value of the field, which runs from 0 to 100 and is mostly near 50.
    pub above: i32,
    #[serde(default)]
    pub raised: bool,
}

impl Setting {
    pub fn pick(style: Style, random: &mut Random) -> &'static Self {
        random.pick(&SETTINGS[style.name()]).expect("every style has a setting")
    }
}

/// The words and the kinds that all settings share.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lore {
    adjectives: Vec<String>,
    owners: Vec<String>,
    /// The names of keys. A map has at most one vault for each.
    pub keys: Vec<String>,
    pub loot: Vec<String>,
    pub signs: Vec<String>,
    pub route: String,
    /// The fewest rooms from one vault to the next, which is also how far back its key may lie.
    pub rooms_per_vault: usize,
    pub start: KindRef,
    pub key: KindRef,
    pub riser: KindRef,
    /// The light of a room that has no other.
    pub torch: KindRef,
    /// What is hung where a selection can only be entered through a wall.
    pub door: KindRef,
}

impl Lore {
    pub fn name(&self, setting: &Setting, random: &mut Random) -> String {
        let [adjective, noun, owner] = [&self.adjectives, &setting.nouns, &self.owners]
            .map(|words| random.pick(words).map_or("", String::as_str));
        if random.chance(50) {
            format!("The {adjective} {noun}")
        } else {
            format!("The {noun} of {owner}")
        }
    }
}
