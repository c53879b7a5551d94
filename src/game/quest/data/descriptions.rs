//! Abilities in words, made from their numbers.

use super::{Ability, AbilityEffect, Effect, Shape, Stat};
use crate::catalog::title;
use crate::words::{capitalised, counted, listed, readable};

/// "1 die", or with a `sort` of "more ", "2 more dice".
pub(crate) fn counted_dice(count: u32, sort: &str) -> String {
    format!("{count} {sort}{}", if count == 1 { "die" } else { "dice" })
}

fn several(count: u32, noun: &str) -> String {
    counted(count as usize, noun)
}

impl Effect {
    /// What it does to a figure, to follow that figure's name: "loses 2 body".
    pub fn describe(self) -> String {
        use Effect::*;
        match self {
            Burn(body) => format!("loses {body} body"),
            Strike(it) => format!("is attacked with {}", counted_dice(it, "")),
            Blast(it) => {
                format!("is attacked with {}, as is each that touches it", counted_dice(it, ""))
            }
            Blow(0) => "is attacked".to_owned(),
            Blow(it) => format!("is attacked with {}", counted_dice(it, "more ")),
            Sleep(it) => format!("sleeps for {}", several(it, "turn")),
            Daze(it) => format!("misses {}", several(it, "turn")),
            Curse(it) => format!("has {} on the next attack", counted_dice(it, "fewer ")),
            Silence(it) => format!("can't use spells or skills for {}", several(it, "turn")),
            Snare(it) => format!("can't move for {}", several(it, "turn")),
            Push(it) => format!("is pushed back {}", several(it, "cell")),
            Heal(body) => format!("gets back {body} body"),
            HealAll(body) => format!("gets back {body} body, as does each friend in sight"),
            Might(it) => format!("has {} on the next attack", counted_dice(it, "more ")),
            Ward(it) => format!("has {} until wounded", counted_dice(it, "more defend ")),
            Shield(it) => format!("is shielded from {}", several(it, "wound")),
            Haste(it) => format!("has {}", several(it, "more step")),
            Veil(it) => format!("can't be attacked for {}", several(it, "round")),
            Sense(it) => format!("finds the traps and secret doors within {}", several(it, "cell")),
        }
    }
}

impl AbilityEffect {
    /// What it does, as a clause: "each foe within 2 cells loses 1 body".
    pub fn describe(&self) -> String {
        let (shape, effects) = match self {
            Self::Cast(shape, effects) => (*shape, effects),
            Self::Summon(name, count) => return format!("summons {}", monsters(name, *count)),
        };
        let (side, cells) =
            (if self.is_hostile() { "foe" } else { "friend" }, |it| several(it, "cell"));
        let deeds = listed(effects.iter().map(|it| it.describe()), "and");
        let whom = match shape {
            Shape::Own => return deeds,
            Shape::One(1) => format!("a neighbouring {side}"),
            Shape::One(range) => format!("a {side} within {}", cells(range)),
            Shape::Around(1) => format!("each neighbouring {side}"),
            Shape::Around(radius) => format!("each {side} within {}", cells(radius)),
            Shape::Line(length) => format!("each {side} in a line of {}", cells(length)),
            Shape::Cone(length) => format!("each {side} in a cone of {}", cells(length)),
            Shape::Burst { range, radius } => {
                format!(
                    "each {side} within {} of a target up to {} away",
                    cells(radius),
                    cells(range)
                )
            }
        };
        format!("{whom} {deeds}")
    }

    fn title(&self) -> &'static str {
        let Self::Cast(shape, effects) = self else { return "Summon" };
        match (effects.first(), shape) {
            (Some(Effect::Heal(_) | Effect::HealAll(_)), _) => "Heal",
            (Some(Effect::Shield(_) | Effect::Ward(_)), _) => "Shield",
            (Some(Effect::Curse(_)), _) => "Curse",
            (Some(Effect::Silence(_)), _) => "Silence",
            (Some(Effect::Snare(_)), _) => "Snare",
            (Some(Effect::Sleep(_) | Effect::Daze(_)), _) => "Stun",
            (Some(Effect::Push(_)), _) => "Shove",
            _ if !self.is_hostile() => "Blessing",
            (_, Shape::Around(_)) => "Sweep",
            (_, Shape::Cone(_) | Shape::Burst { .. }) => "Blast",
            _ => "Bolt",
        }
    }
}

fn monsters(name: &str, count: u32) -> String {
    several(count, &readable(name))
}

impl Ability {
    /// Its name, or else a word or two for its sort.
    pub fn title(&self) -> String {
        let word = match self {
            Self::Every { name, .. } | Self::Once { name, .. } if !name.is_empty() => {
                return title(name);
            }
            Self::Every { effect, .. } | Self::Once { effect, .. } => effect.title(),
            Self::Resist(damage, _) => return format!("Resists {damage}"),
            Self::OnDeath(AbilityEffect::Summon(..)) => "Splits",
            Self::OnDeath(_) => "On falling",
            Self::OnKill(_) => "On a kill",
            Self::OnHit(_) => "On a hit",
            Self::Shoots { .. } => "Shoots",
            Self::Hides(_) => "Hides",
            Self::SeesHidden => "Sees the hidden",
            Self::BreaksDoors(_) => "Breaks doors",
            Self::Bonus(..) => "Bonus",
            Self::Rage(_) => "Rage",
            Self::Flanks(_) => "Flanks",
            Self::Guards(_) => "Guards",
            Self::Retaliates(_) => "Strikes back",
        };
        word.to_owned()
    }

    /// What it does, in one sentence.
    pub fn describe(&self) -> String {
        let manner = match (self.warning(), self.active()) {
            (1, _) => ", announced a round ahead".to_owned(),
            (rounds @ 2.., _) => format!(", announced {rounds} rounds ahead"),
            (_, Some(AbilityEffect::Cast(Shape::Own, _))) => ", for no action".to_owned(),
            _ => String::new(),
        };
        let sentence = match self {
            Self::Every { rounds: 1, effect, .. } => {
                format!("every round{manner}: {}", effect.describe())
            }
            Self::Every { rounds, effect, .. } => {
                format!("every {rounds} rounds{manner}: {}", effect.describe())
            }
            Self::Once { effect, .. } => format!("once in a quest{manner}: {}", effect.describe()),
            Self::OnDeath(AbilityEffect::Summon(name, count)) => {
                format!("splits into {} on falling", monsters(name, *count))
            }
            Self::OnDeath(effect) => format!("on falling: {}", effect.describe()),
            Self::OnKill(effect) => format!("on felling a foe: {}", effect.describe()),
            Self::OnHit(effect) => format!("a foe whom an attack wounds {}", effect.describe()),
            Self::Shoots { dice: count, range } => {
                format!("shoots with {}, up to {range} cells away", counted_dice(*count, ""))
            }
            Self::Resist(damage, wounds) => {
                format!("takes {} from {damage}", several(*wounds, "fewer wound"))
            }
            Self::Hides(1) => "can be aimed at only by a neighbour".to_owned(),
            Self::Hides(range) => format!("can be aimed at only from within {range} cells"),
            Self::SeesHidden => "can aim at foes who hide".to_owned(),
            Self::BreaksDoors(steps) => {
                format!("hears the party within {}, and smashes doors", several(*steps, "step"))
            }
            &Self::Bonus(stat, more) => match stat {
                Stat::Attack => format!("has {} against a neighbour", counted_dice(more, "more ")),
                Stat::Shots => format!("shoots with {}", counted_dice(more, "more ")),
                Stat::Spells => {
                    format!("has {} in each spell that rolls", counted_dice(more, "more "))
                }
                Stat::Defend => format!("has {}", counted_dice(more, "more defend ")),
                Stat::Steps => format!("has {} in each move", several(more, "more step")),
            },
            Self::Rage(more) => {
                format!("has {} at half body or less", counted_dice(*more, "more attack "))
            }
            Self::Flanks(more) => {
                format!(
                    "has {} against a foe who is next to a friend",
                    counted_dice(*more, "more ")
                )
            }
            Self::Guards(more) => {
                format!("neighbouring friends have {}", counted_dice(*more, "more defend "))
            }
            Self::Retaliates(count) => {
                format!("strikes back at a neighbour's attack with {}", counted_dice(*count, ""))
            }
        };
        capitalised(&sentence) + "."
    }
}
