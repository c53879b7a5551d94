//! The themes, numbers and words that make up one place: `assets/generator/settings.ron`,
//! `lore.ron` and `buildings.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Style;
use super::room::Purpose;
use super::theme::{KindRef, ThemeRef};
use crate::dungeon::Ambient;
use crate::file;
use crate::random::Random;

/// By the name of their style.
static SETTINGS: LazyLock<BTreeMap<String, Vec<Setting>>> =
    LazyLock::new(|| file::asset!("generator/settings.ron"));

pub(super) static LORE: LazyLock<Lore> = LazyLock::new(|| file::asset!("generator/lore.ron"));

pub(super) static BUILDINGS: LazyLock<Buildings> =
    LazyLock::new(|| file::asset!("generator/buildings.ron"));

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
    /// Themes for rooms with a purpose, in place of those in `buildings.ron`.
    #[serde(default)]
    purposes: BTreeMap<Purpose, Vec<ThemeRef>>,
    /// Floors and walls that themes name, each with the kind that is built instead.
    #[serde(default)]
    swaps: Vec<(KindRef, KindRef)>,
    #[serde(default)]
    pub mix: RoomMix,
    /// The ground beside a building, which has nothing tall on it.
    pub verge: Option<ThemeRef>,
    /// What fills a keep's moat, and the chance in a hundred that it has one.
    pub moat: Option<(ThemeRef, u32)>,
    /// What a keep, or a crypt's chapel, may be built of.
    #[serde(default)]
    pub masonry: Vec<KindRef>,
    /// The ground above a crypt.
    pub surface: Option<Terrain>,
    /// The cave that a crypt's lowest storey may be, and the chance in a hundred of that.
    pub cavern: Option<(Terrain, u32)>,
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

/// The sizes of rooms, and the chances in a hundred of their shapes.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RoomMix {
    /// The least and the most that a lot's side is. The most is at least twice the least, less one.
    pub lots: (i32, i32),
    pub widest: i32,
    pub round: u32,
    pub bent: u32,
    pub crossed: u32,
    pub pillared: u32,
    /// The chance that a storey's east half mirrors its west half.
    pub mirrored: u32,
}

impl Default for RoomMix {
    fn default() -> Self {
        Self { lots: (6, 12), widest: 9, round: 0, bent: 0, crossed: 0, pillared: 0, mirrored: 0 }
    }
}

/// Ground with patches on it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Terrain {
    pub ground: ThemeRef,
    #[serde(default)]
    pub patches: Vec<Patch>,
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

    /// The themes that rooms with `purpose` get in turn.
    pub fn themes(&self, purpose: Purpose) -> &[ThemeRef] {
        self.purposes.get(&purpose).or(BUILDINGS.purposes.get(&purpose)).unwrap_or(&self.rooms)
    }

    /// What is built here where a theme has `kind`.
    #[inline]
    pub fn material<'a>(&'a self, kind: &'a KindRef) -> &'a KindRef {
        self.swaps.iter().find(|(from, _)| from.kind == kind.kind).map_or(kind, |(_, to)| to)
    }
}

/// The kinds, themes and chances in a hundred that all keeps and crypts share.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Buildings {
    purposes: BTreeMap<Purpose, Vec<ThemeRef>>,
    pub steps: KindRef,
    pub ladder: KindRef,
    pub trapdoor: KindRef,
    pub railing: KindRef,
    window: KindRef,
    /// Walls that have a window of their own.
    windows: Vec<(KindRef, KindRef)>,
    /// Those that have another in a tower.
    slits: Vec<(KindRef, KindRef)>,
    /// The wall of a house that isn't of its keep's masonry.
    pub timber: KindRef,
    pub timber_chance: u32,
    /// The roofs that go together. A keep has one set.
    pub roofs: Vec<Roofs>,
    pub chapel_roofs: Vec<KindRef>,
    pub flat_roof: KindRef,
    /// That a keep's towers have pitched roofs, and likewise its donjon.
    pub spire_chance: u32,
    pub terrace: ThemeRef,
    /// A balcony, or a bridge between two buildings.
    pub balcony: ThemeRef,
    pub balcony_chance: u32,
    /// That a hall has a gallery.
    pub gallery_chance: u32,
    /// A gallery is two cells wide if that leaves an opening of this many cells.
    pub smallest_well: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Roofs {
    pub houses: Vec<KindRef>,
    pub turrets: KindRef,
}

impl Buildings {
    pub fn window_in(&self, wall: &KindRef, is_turret: bool) -> &KindRef {
        let slits = self.slits.iter().filter(|_| is_turret);
        let own = slits.chain(&self.windows).find(|(it, _)| it.kind == wall.kind);
        own.map_or(&self.window, |(_, window)| window)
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
    pub route: String,
    /// The fewest rooms from one vault to the next, which is also how far back its key may lie.
    pub rooms_per_vault: usize,
    pub start: KindRef,
    pub key: KindRef,
    pub riser: KindRef,
    pub pillar: KindRef,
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
