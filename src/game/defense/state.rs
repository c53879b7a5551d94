//! All that changes in a game, which is what a save holds and the state hash covers.
//! A release freezes these shapes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::flight::{FixedPoint, Flight};
use crate::file::is_default;
use crate::game::Outcome;
use crate::game::defense::data::Targeting;
use crate::grid::{Cell, Direction, Side};
use crate::random::Random;
use crate::world::{Keys, Position, RuleState};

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

    pub fn position(&self) -> Position {
        Position { from: self.from, to: self.to(), progress: self.progress }
    }

    pub fn point(&self) -> FixedPoint {
        FixedPoint::from(self.position())
    }
}
