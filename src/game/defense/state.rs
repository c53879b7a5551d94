//! All that changes in a game, which is what a save holds and the state hash covers.
//! A release freezes these shapes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::Leaks;
use super::flight::{FixedPoint, Flight};
use super::status::Status;
use crate::file::is_default;
use crate::game::Outcome;
use crate::game::defense::data::Targeting;
use crate::grid::{Cell, Direction, Side};
use crate::random::Random;
use crate::world::{ElementId, Keys, Position, RuleState, TICKS_PER_SECOND};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub(super) seed: u64,
    /// How many random numbers have been drawn.
    pub(super) draws: u64,
    pub(super) ticks: u64,
    pub(super) cash: u32,
    pub(super) lives: u32,
    pub(super) kills: u32,
    pub(super) leaks: u32,
    pub(super) outcome: Option<Outcome>,
    pub(super) waves_started: usize,
    /// The ticks until the next wave, once those before it have spawned.
    pub(super) countdown: Option<u32>,
    pub(super) spawners: Vec<Spawner>,
    pub(super) spawned: u32,
    /// In order of id.
    pub(super) mobs: Vec<MobState>,
    /// In order of cell.
    pub(super) towers: Vec<TowerState>,
    pub(super) shots: Vec<ShotState>,
    pub(super) opened_doors: Vec<Side>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rules: RuleState,
    /// What rules have given the player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) keys: Keys,
    /// The waves whose end the rules have heard of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) waves_ended: BTreeSet<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) broken_doors: Vec<ElementId>,
    /// In order of id, so the hero is the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) fighters: Vec<FighterState>,
    /// How many fighters there have been.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) recruited: u32,
    /// The hero's experience, and what he is on his way to use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) experience: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) errand: Option<ElementId>,
    /// For each spell that has been cast, the tick from which it can be cast again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) ready_at: BTreeMap<usize, u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) casts: Vec<CastState>,
    /// In an endless game, the wave whose mob took the last life.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) lost_to: Option<usize>,
    /// What got through, by mob type. No rule reads this, and the state hash leaves it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) leaked: BTreeMap<usize, Leaks>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spawner {
    pub wave: usize,
    pub group: usize,
    pub sent: u32,
    /// The ticks until the next.
    pub wait: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MobState {
    pub id: u32,
    #[serde(rename = "breed")]
    pub mob_type: usize,
    pub wave: usize,
    pub course: usize,
    /// The leg of its course that its present step belongs to.
    pub leg: usize,
    /// The cell that it is leaving, by its `facing` side.
    pub from: Cell,
    pub facing: Direction,
    /// The storeys that this step takes it up, and whether it goes straight up or down. A vertical
    /// step that doesn't rise is spent standing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rise: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_vertical: bool,
    /// Whether it stands on a teleporter, to take that at the end of this step.
    #[serde(default, skip_serializing_if = "is_default")]
    pub jumps: bool,
    pub progress: u32,
    /// 0 from its death or its leak until the end of that tick.
    pub health: u32,
    pub full_health: u32,
    /// The percentage of its speed that it has lost, and for how many more ticks.
    pub slow: u32,
    pub slow_ticks: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Status,
}

/// Whom a fighter fights for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Owner {
    #[default]
    Hero,
    Tower(Cell),
    /// A place among the config's spells.
    Spell(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FighterState {
    pub id: u32,
    pub owner: Owner,
    /// Which of its owner's it is.
    pub slot: u32,
    /// The cell that it stands in or is leaving, and those that it has yet to enter.
    pub from: Cell,
    pub path: VecDeque<Cell>,
    pub progress: u32,
    pub facing: Direction,
    /// Where it has been sent.
    pub post: Cell,
    /// 0 once it has fallen.
    pub health: u32,
    /// The mobs that it holds up, and the one that it strikes.
    pub holding: Vec<u32>,
    pub foe: Option<u32>,
    pub struck_at: Option<u64>,
    pub returns_at: Option<u64>,
    pub leaves_at: Option<u64>,
}

/// A spell that has yet to land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CastState {
    pub spell: usize,
    pub cell: Cell,
    pub lands_at: u64,
}

/// What a tower and its soldiers have done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    pub kills: u32,
    pub damage: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TowerState {
    pub cell: Cell,
    #[serde(rename = "blueprint")]
    pub tower_type: usize,
    pub level: usize,
    pub targeting: Targeting,
    pub aim: FixedPoint,
    /// The mob that it last shot at, and turns after.
    pub target: Option<u32>,
    pub fired_at: Option<u64>,
    /// The tick from which it may shoot again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub silent_until: u64,
    /// The spot that the player has chosen for its soldiers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rally: Option<Cell>,
    /// No rule reads this, and the state hash leaves it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tally: Tally,
    /// The cells in its range, which follow from the rest.
    #[serde(skip)]
    pub cover: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShotState {
    #[serde(rename = "blueprint")]
    pub tower_type: usize,
    pub level: usize,
    pub critical: bool,
    pub source: Cell,
    pub flight: Flight,
    /// The mob that an arrow follows, while that lives.
    pub target: Option<u32>,
    /// Where it is bound for. A bounce mirrors this.
    pub goal: FixedPoint,
    pub at_flyer: bool,
    pub travelled: u32,
    pub bounces: u32,
    pub hits: u32,
    /// The mobs that it has hurt since it last bounced.
    pub passed: Vec<u32>,
}

impl State {
    /// A number from 0 to `bound - 1`. Each draw has its own stream, so a count is all to save.
    pub(super) fn draw(&mut self, bound: u32) -> u32 {
        self.draws = self.draws.wrapping_add(1);
        Random::with_stream(self.seed, self.draws).below(bound)
    }

    pub(super) fn living(&self, id: u32) -> Option<usize> {
        // Ids rise by at least one, so only the gaps that the dead have left need searching.
        let before = id.checked_sub(self.mobs.first()?.id)? as usize;
        let after = self.mobs.last()?.id.checked_sub(id)? as usize;
        let last = self.mobs.len() - 1;
        let (low, high) = (last.saturating_sub(after), last.min(before));
        let index = low + self.mobs.get(low..=high)?.binary_search_by_key(&id, |it| it.id).ok()?;
        (self.mobs[index].health > 0).then_some(index)
    }
}

/// A tower's cell, tower type and level.
pub(super) type Site = (Cell, usize, usize);

impl TowerState {
    pub fn site(&self) -> Site {
        (self.cell, self.tower_type, self.level)
    }
}

impl MobState {
    pub fn to(&self) -> Cell {
        let to = if self.is_vertical { self.from } else { self.from.step(self.facing) };
        to.on(to.level.saturating_add(self.rise.into()))
    }

    pub fn is_standing(&self) -> bool {
        self.is_vertical && self.rise == 0
    }

    /// Whether `tick` is the one in each second at which it strikes, and feels poison.
    pub fn is_due(&self, tick: u64) -> bool {
        (tick + 7 * u64::from(self.id)).is_multiple_of(TICKS_PER_SECOND.into())
    }

    pub fn position(&self) -> Position {
        Position { from: self.from, to: self.to(), progress: self.progress }
    }

    pub fn point(&self) -> FixedPoint {
        FixedPoint::from(self.position())
    }
}

impl FighterState {
    pub fn next(&self) -> Option<Cell> {
        self.path.front().copied()
    }

    /// The cell that it stands in, or else the one that its present step ends in.
    pub fn end_of_step(&self) -> Cell {
        self.next().filter(|_| self.progress > 0).unwrap_or(self.from)
    }

    /// Has it finish its present step, and then go through `walk` to `post`.
    pub fn set_out(&mut self, post: Cell, walk: Vec<Cell>) {
        self.path.truncate(usize::from(self.progress > 0));
        self.path.extend(walk);
        self.post = post;
    }

    /// Whether it is up, and has nowhere to go. Only then does it fight.
    pub fn is_at_post(&self) -> bool {
        self.health > 0 && self.path.is_empty()
    }

    pub fn position(&self) -> Position {
        Position { from: self.from, to: self.next().unwrap_or(self.from), progress: self.progress }
    }

    pub fn point(&self) -> FixedPoint {
        FixedPoint::from(self.position())
    }
}
