//! The numbers of a hero, a monster or a captive.

use serde::{Deserialize, Serialize};

use super::ability::unfit;
use super::skill::FOR_MONSTERS;
use super::{Ability, MAX_ABILITIES, MAX_DICE, MAX_PHASES, MAX_POINTS, Phase};
use crate::catalog::title;
use crate::file::is_default;
use crate::game::limits::{ConfigError, within};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    /// What it is called. A figure that has this as its id is this creature, whatever its kind.
    pub name: String,
    /// The kind of element that it is drawn as, and that places it in the editor.
    pub look: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// How far it moves in a turn. At 0, it rolls for that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: u32,
    /// Its attack dice, with no weapon bought.
    pub attack: u32,
    /// Its defend dice, with no armour.
    pub defend: u32,
    /// The wounds that fell it.
    pub body: u32,
    /// Its dice for noticing a hazard. With none, it never sleeps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mind: u32,
    /// The schools whose spells it knows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub schools: Vec<String>,
    /// Whether it disarms traps without tools, and more surely.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disarms: bool,
    /// Whether it wears no armour, and no weapon of more than two dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frail: bool,
    /// Up to [`MAX_ABILITIES`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// Up to [`MAX_PHASES`], in order. A monster that has any is a boss.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phases: Vec<Phase>,
}

impl Creature {
    pub fn title(&self) -> String {
        title(&self.name)
    }

    pub fn is_boss(&self) -> bool {
        !self.phases.is_empty()
    }

    /// Its abilities, with those of every phase.
    pub fn all_abilities(&self) -> impl Iterator<Item = &Ability> {
        self.abilities.iter().chain(self.phases.iter().flat_map(|it| &it.abilities))
    }

    /// The names of the monsters that it summons.
    pub(crate) fn summoned_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_phases = self.phases.iter_mut().flat_map(|it| &mut it.abilities);
        self.abilities.iter_mut().chain(of_phases).filter_map(Ability::summoned_mut)
    }

    /// How much of a fight it is. A goblin is 2.
    pub fn danger(&self) -> u32 {
        let plain =
            self.attack.saturating_mul(self.body).saturating_mul(self.defend.saturating_add(3));
        let tricks = self.all_abilities().map(|it| if it.summoned().is_some() { 5 } else { 2 });
        plain / 4 + tricks.sum::<u32>()
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        let owner = &format!("the creature {:?}", self.name);
        within(
            owner,
            [
                ("pace", self.pace, 0..=MAX_POINTS),
                ("attack", self.attack, 0..=MAX_DICE),
                ("defend", self.defend, 0..=MAX_DICE),
                ("body", self.body, 1..=MAX_POINTS),
                ("mind", self.mind, 0..=MAX_DICE),
                ("abilities", self.abilities.len() as u32, 0..=MAX_ABILITIES),
                ("phases", self.phases.len() as u32, 0..=MAX_PHASES),
            ],
        )?;
        let mut before = 100;
        for Phase { name, below, abilities } in &self.phases {
            let count = ("abilities", abilities.len() as u32, 0..=MAX_ABILITIES);
            let owner = format_args!("the phase {name:?} of {owner}");
            within(owner, [("below", *below, 1..=before - 1), count])?;
            before = *below;
        }
        self.all_abilities().try_for_each(|it| it.validate(owner))
    }

    /// Checks that a hero or a captive has nothing that is for monsters alone.
    pub(crate) fn validate_as_friend(&self) -> Result<(), ConfigError> {
        let owner = &format!("the creature {:?}", self.name);
        within(owner, [("phases", self.phases.len() as u32, 0..=0)])?;
        let is_unfit = self.abilities.iter().any(Ability::is_for_monsters);
        if is_unfit { Err(unfit(owner, FOR_MONSTERS)) } else { Ok(()) }
    }
}
