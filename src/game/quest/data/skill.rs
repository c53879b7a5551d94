//! The skills that heroes learn as they gain levels.

use serde::{Deserialize, Serialize};

use super::ability::unfit;
use super::{Ability, Creature};
use crate::catalog::title;
use crate::game::limits::{ConfigError, within};

/// The highest level that a skill can be for.
pub const MAX_LEVEL: u32 = 20;
/// Why a hero can't have an ability for which [`Ability::is_for_monsters`] holds.
pub(super) const FOR_MONSTERS: &str = "summons, warns or breaks doors, as only a monster can";

/// An ability that a hero can learn. A hero has one skill of each level: the only one, or a choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub name: String,
    /// The name or the look of the hero who can learn it.
    pub hero: String,
    /// The level at which it is offered, 1 to [`MAX_LEVEL`]. Heroes begin at 1.
    pub level: u32,
    pub ability: Ability,
}

impl Skill {
    pub fn title(&self) -> String {
        title(&self.name)
    }

    /// What it does, in one sentence.
    pub fn describe(&self) -> String {
        self.ability.describe()
    }

    pub fn is_for(&self, hero: &Creature) -> bool {
        [&hero.name, &hero.look].iter().any(|it| it.eq_ignore_ascii_case(&self.hero))
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        let owner = &format!("the skill {:?}", self.name);
        within(owner, [("level", self.level, 1..=MAX_LEVEL)])?;
        self.ability.validate(owner)?;
        if self.ability.is_for_monsters() { Err(unfit(owner, FOR_MONSTERS)) } else { Ok(()) }
    }
}
