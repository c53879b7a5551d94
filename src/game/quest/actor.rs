//! The figures of a quest: heroes, captives and monsters.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::board::is_within;
use super::features::Loot;
use super::intents::Intent;
use super::{CharacterSheet, RangedAttack, Readiness};
use crate::file::is_default;
use crate::game::quest::data::{Ability, MAX_DICE, Spell, Stat};
use crate::grid::{Cell, Direction};
use crate::world::ElementId;

/// Names one figure for the length of a quest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ActorId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Team {
    Hero,
    /// Once freed it moves with the heroes, and does nothing else.
    Captive,
    Monster,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    /// The heroes have not come across it. A quest never shows such a figure.
    Hidden,
    /// A captive who waits to be freed.
    Bound,
    /// It takes turns.
    Standing,
    Fallen,
    /// It has taken the way out.
    Left,
}

/// What spells, potions and abilities have done to a figure. Each is 0 when it doesn't hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    /// More dice on its next attack.
    pub might: u32,
    /// More defend dice, until it is wounded.
    pub ward: u32,
    /// Rounds in which it can't be attacked, and passes through foes.
    pub veil: u32,
    /// Turns that it sleeps through, with no defence.
    pub sleep: u32,
    /// Turns that it misses.
    pub daze: u32,
    /// Wounds that it will be spared.
    #[serde(skip_serializing_if = "is_default")]
    pub shield: u32,
    /// Fewer dice on its next attack.
    #[serde(skip_serializing_if = "is_default")]
    pub curse: u32,
    /// Turns in which it can't use spells, skills or active abilities.
    #[serde(skip_serializing_if = "is_default")]
    pub silence: u32,
    /// Turns in which it can't move.
    #[serde(skip_serializing_if = "is_default")]
    pub snare: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    pub id: ActorId,
    #[serde(rename = "side")]
    pub team: Team,
    pub status: Status,
    /// Its stats and items. `sheet.creature.look` names the kind that it is drawn as.
    pub sheet: CharacterSheet,
    /// Where it is, or was last.
    pub cell: Cell,
    pub facing: Direction,
    /// The body that it has left.
    pub body: u32,
    /// The spells that it has not cast yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<Spell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Conditions,
    /// What its movement dice showed in this round, unless it has a fixed pace.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_moved: bool,
    /// Whether this turn's action is spent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_acted: bool,
    /// Whether it has had its turn, or it is the other side's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_done: bool,
    /// How many of its creature's phases have begun.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: usize,
    /// Whether a phase has begun in this round, so that nothing wounds it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_braced: bool,
    /// The monster that it was summoned by or split from, or that one's own summoner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summoner: Option<ActorId>,
    /// The abilities that are not ready, by their places.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) cooldowns: BTreeMap<usize, Readiness>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) intent: Option<Intent>,
    /// The rounds for which a monster has held a doorway.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) waited: u32,
    /// The first cell of each room that a hero has searched for treasure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) searched: Vec<Cell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) loot: Loot,
    /// The figure that placed it, if rules know of that, or the spawner that sent it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) origin: Option<ElementId>,
}

impl Actor {
    pub(super) fn new(
        id: usize,
        team: Team,
        sheet: CharacterSheet,
        cell: Cell,
        facing: Direction,
    ) -> Self {
        Self {
            id: ActorId(id),
            team,
            status: if team == Team::Hero { Status::Standing } else { Status::Hidden },
            body: sheet.creature.body,
            sheet,
            cell,
            facing,
            spells: Vec::new(),
            conditions: Conditions::default(),
            roll: Vec::new(),
            steps: 0,
            has_moved: false,
            has_acted: false,
            is_done: true,
            phase: 0,
            is_braced: false,
            summoner: None,
            cooldowns: BTreeMap::new(),
            intent: None,
            waited: 0,
            searched: Vec::new(),
            loot: Loot::default(),
            origin: None,
        }
    }

    pub fn title(&self) -> String {
        self.sheet.creature.title()
    }

    /// Whether it takes up a cell.
    pub fn is_on_board(&self) -> bool {
        matches!(self.status, Status::Standing | Status::Bound)
    }

    pub fn defend_dice(&self) -> u32 {
        match self.conditions.sleep {
            0 => {
                let of_phases = self.bonus(Stat::Defend) - self.sheet.bonus(Stat::Defend);
                (self.sheet.defend_dice() + of_phases + self.conditions.ward).min(MAX_DICE)
            }
            _ => 0,
        }
    }

    pub(super) fn is_monster(&self) -> bool {
        self.team == Team::Monster
    }

    pub(super) fn is_standing(&self) -> bool {
        self.status == Status::Standing
    }

    pub(super) fn wounds(&self) -> u32 {
        self.sheet.creature.body - self.body
    }

    pub(super) fn may_attack(&self, other: &Self) -> bool {
        self.is_monster() != other.is_monster() && other.is_standing() && other.conditions.veil == 0
    }

    /// Whether `other` stands on its side, as it does itself.
    pub(super) fn is_friend_of(&self, other: &Self) -> bool {
        self.is_monster() == other.is_monster() && other.is_standing()
    }

    /// The sum of a `number` of each of its abilities.
    pub(super) fn total(&self, number: impl Fn(&Ability) -> u32) -> u32 {
        self.abilities().map(number).sum()
    }

    pub(super) fn bonus(&self, stat: Stat) -> u32 {
        self.total(|it| it.bonus(stat))
    }

    /// The ways in which it shoots.
    pub(super) fn shots(&self) -> impl Iterator<Item = RangedAttack> {
        self.abilities().filter_map(RangedAttack::of).chain(self.sheet.weapon_shot())
    }

    /// Whether it hides too well for `foe` to aim at it from `from`.
    pub(super) fn hides_from(&self, foe: &Self, from: Cell) -> bool {
        let hides = |it: &Ability| matches!(*it, Ability::Hides(range) if !is_within(from, self.cell, range));
        self.abilities().any(hides)
            && self.is_monster() != foe.is_monster()
            && !foe.abilities().any(|it| *it == Ability::SeesHidden)
    }

    /// Uses up what the conditions that it `had` before an attack did for that attack.
    pub(super) fn spend_conditions(&mut self, had: Conditions) {
        self.conditions.might = self.conditions.might.saturating_sub(had.might);
        self.conditions.curse = self.conditions.curse.saturating_sub(had.curse);
    }

    pub(super) fn face(&mut self, target: Cell) {
        self.facing = self.cell.facing(target).unwrap_or(self.facing);
    }
}
