//! The parts that monsters' abilities and heroes' skills are made of.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{Effect, MAX_DICE, MAX_POINTS};
use crate::file::is_default;
use crate::game::limits::{ConfigError, within};

/// The most abilities of a creature, and of each of its phases.
pub const MAX_ABILITIES: u32 = 8;
/// The most phases of a boss, after the one that it begins in.
pub const MAX_PHASES: u32 = 4;
/// The most effects of one [`AbilityEffect::Cast`].
pub const MAX_EFFECTS: u32 = 4;
/// The most rounds by which an ability is announced.
pub const MAX_WARNING: u32 = 3;
/// The most cells of an ability's range, length or radius.
pub const MAX_REACH: u32 = 12;
/// The most monsters that are summoned at once.
pub const MAX_SUMMONED: u32 = 6;

/// Something that a creature can do, or that always holds for it. `Every` and `Once` are active:
/// they take the turn's action, unless they are a boss's or are cast on [`Shape::Own`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Ability {
    /// It can be used at once, and then again after a cooldown.
    Every {
        /// What the screen and the log call it. Without it, its effect names it.
        #[serde(default, skip_serializing_if = "is_default")]
        name: String,
        /// The rounds from one use to the next, 1 to [`MAX_POINTS`].
        rounds: u32,
        /// How many rounds ahead a monster announces it, up to [`MAX_WARNING`]. At 0 it is instant.
        #[serde(default, skip_serializing_if = "is_default")]
        warning: u32,
        effect: AbilityEffect,
    },
    /// It can be used once in a quest. The fields are those of `Every`.
    Once {
        #[serde(default, skip_serializing_if = "is_default")]
        name: String,
        #[serde(default, skip_serializing_if = "is_default")]
        warning: u32,
        effect: AbilityEffect,
    },
    /// It happens where the creature falls. With `Summon`, the creature splits.
    OnDeath(AbilityEffect),
    /// It happens whenever the creature fells a foe.
    OnKill(AbilityEffect),
    /// A foe whom its plain attack wounds also suffers this, which must be hostile.
    OnHit(Effect),
    /// It attacks with `dice` from up to `range` cells away. Such a monster keeps its distance.
    Shoots { dice: u32, range: u32 },
    /// It takes this many wounds fewer from each hit of one kind.
    Resist(Damage, u32),
    /// Nobody can aim at it from more than this many cells away. Areas still hit it.
    Hides(u32),
    /// It can aim at those who hide.
    SeesHidden,
    /// A monster hears the party within this many steps, and smashes every door on its way.
    BreaksDoors(u32),
    /// One of its numbers is higher by this much.
    Bonus(Stat, u32),
    /// It has this many more attack dice while it has half of its body or less.
    Rage(u32),
    /// It has this many more attack dice against a foe who is next to one of its friends.
    Flanks(u32),
    /// The friends who touch it have this many more defend dice.
    Guards(u32),
    /// It strikes back with this many dice at a neighbour who has attacked it.
    Retaliates(u32),
}

/// What an ability does when it is used or set off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AbilityEffect {
    /// Each of 1 to [`MAX_EFFECTS`] effects in turn, on the foes in the shape if they are hostile,
    /// and else on the friends. An announced attack hits other monsters too.
    Cast(Shape, Vec<Effect>),
    /// This many monsters of this name appear beside a monster. They fall when it falls, and it
    /// calls no more while twice as many stand.
    Summon(String, u32),
}

/// Whom an ability reaches. Each number is in cells, 1 to [`MAX_REACH`]. Walls and doors stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// The user alone.
    Own,
    /// One figure within this range.
    One(u32),
    /// All within this radius of the user.
    Around(u32),
    /// A line of this length, towards a figure.
    Line(u32),
    /// A quarter circle of this radius, towards a figure.
    Cone(u32),
    /// All within `radius` of a figure that is within `range`.
    Burst { range: u32, radius: u32 },
}

/// A kind of damage. [`Effect::Blow`] is a blade or a shot, and every other effect is a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[display(rename_all = "lowercase")]
pub enum Damage {
    Blades,
    Shots,
    Spells,
}

/// A number that [`Ability::Bonus`] raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stat {
    /// The dice of its blows at a neighbour.
    Attack,
    /// The dice of its shots.
    Shots,
    /// The dice of its `Strike` and `Blast` effects.
    Spells,
    Defend,
    /// The steps of each move.
    Steps,
}

/// A stage of a boss's fight. No hit takes a boss past the start of its next phase, and from then
/// until the round ends nothing wounds it, so it always gets a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// What the screen and the log call it.
    pub name: String,
    /// The percentage of its body at which it begins: 1 to 99, and less than the phase before.
    pub below: u32,
    /// What it gains, beside all that it had.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
}

impl Phase {
    /// The body at which it begins, for a boss who has `body` when whole.
    pub fn body(&self, body: u32) -> u32 {
        (body * self.below / 100).max(1)
    }
}

impl Damage {
    pub const ALL: [Self; 3] = [Self::Blades, Self::Shots, Self::Spells];
}

impl Stat {
    pub const ALL: [Self; 5] = [Self::Attack, Self::Shots, Self::Spells, Self::Defend, Self::Steps];
}

impl Shape {
    /// How far away the figure that it is aimed at may be, unless it needs no aim.
    pub fn range(self) -> Option<u32> {
        match self {
            Self::Own | Self::Around(_) => None,
            Self::One(range) | Self::Line(range) | Self::Cone(range) => Some(range),
            Self::Burst { range, .. } => Some(range),
        }
    }
}

impl AbilityEffect {
    /// Whether it is cast on foes.
    pub fn is_hostile(&self) -> bool {
        matches!(self, Self::Cast(_, effects) if effects.iter().any(|it| it.is_hostile()))
    }

    /// [`Shape::range`]. With none, a command's target is the user.
    pub fn range(&self) -> Option<u32> {
        match self {
            Self::Cast(shape, _) => shape.range(),
            Self::Summon(..) => None,
        }
    }

    fn validate(&self, owner: &str) -> Result<(), ConfigError> {
        let (shape, effects) = match self {
            Self::Cast(shape, effects) => (*shape, effects),
            Self::Summon(_, count) => return within(owner, [("count", *count, 1..=MAX_SUMMONED)]),
        };
        let radius = match shape {
            Shape::Around(radius) | Shape::Burst { radius, .. } => radius,
            _ => 1,
        };
        within(
            owner,
            [
                ("range", shape.range().unwrap_or(1), 1..=MAX_REACH),
                ("radius", radius, 1..=MAX_REACH),
                ("effects", effects.len() as u32, 1..=MAX_EFFECTS),
            ],
        )?;
        effects.iter().try_for_each(|it| it.validate(owner))?;
        if effects.iter().any(|it| it.is_hostile() != self.is_hostile()) {
            return Err(unfit(owner, "both harms and helps"));
        }
        match shape {
            Shape::Own if self.is_hostile() => Err(unfit(owner, "would harm its user")),
            _ => Ok(()),
        }
    }
}

impl Ability {
    /// What it does when it is used, if it is active.
    pub fn active(&self) -> Option<&AbilityEffect> {
        match self {
            Self::Every { effect, .. } | Self::Once { effect, .. } => Some(effect),
            _ => None,
        }
    }

    /// How many rounds ahead it is announced.
    pub fn warning(&self) -> u32 {
        match *self {
            Self::Every { warning, .. } | Self::Once { warning, .. } => warning,
            _ => 0,
        }
    }

    /// How much it adds to `stat`.
    pub fn bonus(&self, stat: Stat) -> u32 {
        match *self {
            Self::Bonus(own, more) if own == stat => more,
            _ => 0,
        }
    }

    /// The name of the monster that it brings in.
    pub fn summoned(&self) -> Option<&str> {
        match self.effect()? {
            AbilityEffect::Summon(name, _) => Some(name),
            AbilityEffect::Cast(..) => None,
        }
    }

    pub(crate) fn summoned_mut(&mut self) -> Option<&mut String> {
        use AbilityEffect::Summon;
        match self {
            Self::Every { effect: Summon(name, _), .. }
            | Self::Once { effect: Summon(name, _), .. } => Some(name),
            Self::OnDeath(Summon(name, _)) | Self::OnKill(Summon(name, _)) => Some(name),
            _ => None,
        }
    }

    fn effect(&self) -> Option<&AbilityEffect> {
        match self {
            Self::OnDeath(effect) | Self::OnKill(effect) => Some(effect),
            _ => self.active(),
        }
    }

    pub(super) fn validate(&self, owner: &str) -> Result<(), ConfigError> {
        self.effect().map_or(Ok(()), |effect| effect.validate(owner))?;
        within(owner, [("warning", self.warning(), 0..=MAX_WARNING)])?;
        match *self {
            Self::Every { rounds, .. } => within(owner, [("rounds", rounds, 1..=MAX_POINTS)]),
            Self::OnHit(effect) if !effect.is_hostile() => Err(unfit(owner, "helps whom it hits")),
            Self::OnHit(effect) => effect.validate(owner),
            Self::Shoots { dice, range } => {
                within(owner, [("dice", dice, 1..=MAX_DICE), ("range", range, 2..=MAX_REACH)])
            }
            Self::Resist(_, wounds) => within(owner, [("wounds", wounds, 1..=MAX_DICE)]),
            Self::Hides(it) | Self::BreaksDoors(it) => {
                within(owner, [("range", it, 1..=MAX_REACH)])
            }
            Self::Bonus(_, it) => within(owner, [("bonus", it, 1..=MAX_DICE)]),
            Self::Rage(it) | Self::Flanks(it) | Self::Guards(it) | Self::Retaliates(it) => {
                within(owner, [("dice", it, 1..=MAX_DICE)])
            }
            Self::Once { .. } | Self::OnDeath(_) | Self::OnKill(_) | Self::SeesHidden => Ok(()),
        }
    }

    /// Whether it summons, is announced or breaks doors, which no hero does.
    pub fn is_for_monsters(&self) -> bool {
        self.summoned().is_some() || self.warning() > 0 || matches!(self, Self::BreaksDoors(_))
    }
}

pub(super) fn unfit(owner: &str, fault: &'static str) -> ConfigError {
    ConfigError::UnfitAbility { owner: owner.to_owned(), fault }
}
