//! All the numbers of one game of tower defense. Saves and replays carry them, so a field that is
//! left out turns its feature off.

use serde::{Deserialize, Serialize};

use super::{
    Challenge, HeroChoice, HeroDefinition, Level, MapId, MobDefinition, Offer, Setup,
    SpellDefinition, TowerDefinition, Variant, Wave, WaveGroup, percent_of, wave,
};
use crate::dungeon::Difficulty;
use crate::file::is_default;
use crate::game::limits::{ConfigError, MAX_ENTRIES, at_most, position_of, within};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Numbers")]
pub struct DefenseConfig {
    pub cash: u32,
    pub lives: u32,
    /// The percentage of all that a tower has cost that selling it pays back.
    pub refund: u32,
    /// The same before the first wave, if it is more.
    #[serde(default)]
    pub early_refund: u32,
    /// The milliseconds from a wave's last spawn to the next wave.
    pub rest: u32,
    /// The most milliseconds that are left of that once no mob is alive.
    pub rest_when_clear: u32,
    /// The cash for each second of rest that calling a wave early gives up.
    pub early_bonus: u32,
    /// The thousandths of a cell that a tower's range gains for each step that it looks down.
    pub height_range: u32,
    /// Once a mob has been sent this many cells further than its route is long, the player can't
    /// lengthen its way again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detour: Option<u32>,
    /// The milliseconds for which fighters can hold one mob in all, so that no fight lasts for ever.
    #[serde(default)]
    pub longest_hold: u32,
    /// The health of every mob in a wave, as a percentage of what its group says.
    #[serde(default = "whole")]
    pub toughness: u32,
    /// What those difficulties multiply that by, as percentages.
    #[serde(default = "whole")]
    pub easy: u32,
    #[serde(default = "whole")]
    pub hard: u32,
    /// How many of the last waves an endless game repeats, and the percentage by which each wave
    /// makes them tougher.
    #[serde(default)]
    pub endless_waves: u32,
    #[serde(default)]
    pub endless_growth: u32,
    #[serde(default)]
    pub challenge: Challenge,
    /// What [`Self::for_setup`] has made these numbers for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub setup: Setup,
    /// The map whose scores this game counts for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub map: Option<MapId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub offered: Offer,
    pub mobs: Vec<MobDefinition>,
    pub towers: Vec<TowerDefinition>,
    #[serde(default)]
    pub heroes: Vec<HeroDefinition>,
    #[serde(default)]
    pub spells: Vec<SpellDefinition>,
    pub waves: Vec<Wave>,
}

fn whole() -> u32 {
    100
}

impl DefenseConfig {
    /// The most cash, and the most lives, to start with.
    pub const MOST: u32 = 1_000_000_000;
    /// The highest percentage of a difficulty or a challenge.
    pub const MAX_SCALE: u32 = 1000;

    /// A map's numbers, as `setup` changes them.
    #[must_use]
    pub fn for_setup(mut self, setup: Setup) -> Self {
        let scale = match setup.difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Normal => 100,
            Difficulty::Hard => self.hard,
        };
        (self.setup, self.toughness) = (setup, percent_of(self.toughness, scale).max(1));
        for wave in &mut self.waves {
            wave.groups.retain(|group| group.comes_on(setup.difficulty));
        }
        if setup.variant == Variant::Challenge {
            let Challenge { cash, lives, toughness, offered, .. } = self.challenge.clone();
            (self.cash, self.lives) = (cash.unwrap_or(self.cash), lives.unwrap_or(self.lives));
            self.toughness = percent_of(self.toughness, toughness.unwrap_or(100)).max(1);
            self.offered.replace_by(offered);
        }
        self
    }

    /// Where in `mobs` the one called `name` is, in any letter case.
    pub fn mob_named(&self, name: &str) -> Option<usize> {
        position_of(&self.mobs, name, |it| &it.name)
    }

    pub fn tower_named(&self, name: &str) -> Option<usize> {
        position_of(&self.towers, name, |it| &it.name)
    }

    /// The places among `towers` of those that the player may build.
    pub fn offered_towers(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.towers.len()).filter(|&it| is_in(&self.offered.towers, &self.towers[it].name))
    }

    /// The places among `spells` of those that the player may cast.
    pub fn offered_spells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.spells.len()).filter(|&it| is_in(&self.offered.spells, &self.spells[it].name))
    }

    /// The one who plays.
    pub fn hero(&self) -> Option<&HeroDefinition> {
        match &self.offered.hero {
            HeroChoice::Usual => self.heroes.first(),
            HeroChoice::Nobody => None,
            HeroChoice::Named(name) => {
                self.heroes.iter().find(|it| it.name.eq_ignore_ascii_case(name))
            }
        }
    }

    #[inline]
    pub(crate) fn level(&self, tower_type: usize, level: usize) -> Option<&Level> {
        self.towers.get(tower_type)?.level(level)
    }

    /// The tower and the level that an element of the kind called `look` places.
    pub(crate) fn tower_drawn_as(&self, look: &str) -> Option<(usize, usize)> {
        self.towers.iter().enumerate().find_map(|(index, tower)| {
            Some((index, tower.all_levels().position(|it| it.look.eq_ignore_ascii_case(look))?))
        })
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        within(
            "the defense",
            [
                ("cash", self.cash, 0..=Self::MOST),
                ("lives", self.lives, 1..=Self::MOST),
                ("refund", self.refund, 0..=100),
                ("early_refund", self.early_refund, 0..=100),
                ("rest", self.rest, 0..=WaveGroup::MAX_TIME),
                ("rest_when_clear", self.rest_when_clear, 0..=WaveGroup::MAX_TIME),
                ("longest_hold", self.longest_hold, 0..=WaveGroup::MAX_TIME),
                ("early_bonus", self.early_bonus, 0..=1000),
                ("height_range", self.height_range, 0..=2000),
                ("toughness", self.toughness, 1..=WaveGroup::MAX_TOUGHNESS),
                ("easy", self.easy, 1..=100),
                ("hard", self.hard, 100..=Self::MAX_SCALE),
                ("endless_growth", self.endless_growth, 0..=Self::MAX_SCALE),
            ],
        )?;
        let Challenge { cash, lives, toughness, .. } = self.challenge;
        within(
            "the challenge",
            [
                ("cash", cash.unwrap_or(self.cash), 0..=Self::MOST),
                ("lives", lives.unwrap_or(self.lives), 1..=Self::MOST),
                ("toughness", toughness.unwrap_or(100), 1..=Self::MAX_SCALE),
            ],
        )?;
        at_most(self.mobs.len().max(self.towers.len()), MAX_ENTRIES, "mobs or towers")?;
        at_most(self.heroes.len().max(self.spells.len()), MAX_ENTRIES, "heroes or spells")?;
        self.mobs.iter().try_for_each(MobDefinition::validate)?;
        self.towers.iter().try_for_each(TowerDefinition::validate)?;
        self.heroes.iter().try_for_each(HeroDefinition::validate)?;
        self.spells.iter().try_for_each(SpellDefinition::validate)?;
        wave::validate(&self.waves)
    }
}

fn is_in(names: &Option<Vec<String>>, name: &str) -> bool {
    names.as_ref().is_none_or(|all| all.iter().any(|it| it.eq_ignore_ascii_case(name)))
}
