//! The game as plain data, for drawing and for bots. A `mob_type` or a `tower_type` is a place in
//! the lists of [`Defense::config`].

use super::state::{MobState, TowerState};
use super::{Defense, FixedPoint};
use crate::dungeon::Dungeon;
use crate::game::defense::data::{DefenseConfig, Missile, Targeting, WaveGroup};
use crate::grid::{Cell, Direction, Kind};
use crate::world::{Position, TICKS_PER_SECOND, facing_between};

/// Names one mob for a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MobId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mob {
    pub id: MobId,
    pub mob_type: usize,
    /// The wave that it came with, from 0.
    pub wave: usize,
    pub kind: Kind,
    pub position: Position,
    pub facing: Direction,
    pub flies: bool,
    pub health: u32,
    pub full_health: u32,
    /// Whether frost has slowed it.
    pub slowed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tower<'a> {
    pub cell: Cell,
    pub tower_type: usize,
    /// Its level, from 0.
    pub level: usize,
    pub kind: &'a Kind,
    pub targeting: Targeting,
    pub aim: FixedPoint,
    /// The ticks since it last shot, if it ever has.
    pub since_firing: Option<u64>,
    pub refund: u32,
    /// The cells that it shoots into, row by row.
    pub range: &'a [Cell],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub tower_type: usize,
    pub level: usize,
    pub missile: Missile,
    pub source: Cell,
    pub at: FixedPoint,
    pub goal: FixedPoint,
    /// How much of its way it has come, from 0 to 1.
    pub progress: f32,
    /// Whether it was aimed at a flyer, and so climbs.
    pub at_flyer: bool,
}

/// The cells that mobs would take along a route, from its start to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    /// Its place among the dungeon's routes. Each spawner's way has a number after those.
    pub route: usize,
    /// Whether it is the flyers' way along that route.
    pub flies: bool,
    pub cells: Vec<Cell>,
    /// The places among the cells of those from which mobs go on by teleporter.
    pub jumps: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextWave<'a> {
    /// Which it is, from 0.
    pub wave: usize,
    pub groups: &'a [WaveGroup],
    /// The ticks until it starts by itself. There are none for the first wave, which waits for the
    /// player, or while the one before is still spawning.
    pub countdown: Option<u32>,
    /// The cash for calling it now.
    pub bonus: u32,
}

impl Defense {
    /// The map to draw: without its towers, and with its doors as mobs and rules have left them.
    pub fn dungeon(&self) -> &Dungeon {
        self.level.dungeon()
    }

    pub fn config(&self) -> &DefenseConfig {
        &self.config
    }

    pub fn cash(&self) -> u32 {
        self.state.cash
    }

    pub fn lives(&self) -> u32 {
        self.state.lives
    }

    pub fn kills(&self) -> u32 {
        self.state.kills
    }

    pub fn leaks(&self) -> u32 {
        self.state.leaks
    }

    pub fn waves_started(&self) -> usize {
        self.state.waves_started
    }

    /// Whether any mob is waiting for its way to open.
    pub fn has_waiting_mobs(&self) -> bool {
        let has_way =
            |mob: &MobState| self.courses.all[mob.course].legs[mob.leg].flow.is_open_from(mob.from);
        self.state.mobs.iter().any(|mob| mob.is_standing() && !has_way(mob))
    }

    pub fn next_wave(&self) -> Option<NextWave<'_>> {
        let (wave, countdown) = (self.state.waves_started, self.state.countdown);
        let groups = &self.config.waves.get(wave)?.groups;
        let rest = if wave == 0 { 0 } else { self.config.rest / 1000 };
        let seconds = countdown.map_or(rest, |ticks| ticks / TICKS_PER_SECOND);
        let bonus = seconds.saturating_mul(self.config.early_bonus);
        Some(NextWave { wave, groups, countdown, bonus })
    }

    /// The living mobs, oldest first.
    pub fn mobs(&self) -> impl ExactSizeIterator<Item = Mob> {
        self.state.mobs.iter().map(|mob| self.show_mob(mob))
    }

    /// The towers, storey by storey and row by row.
    pub fn towers(&self) -> impl ExactSizeIterator<Item = Tower<'_>> {
        self.state.towers.iter().map(|tower| self.show_tower(tower))
    }

    pub fn tower(&self, cell: Cell) -> Option<Tower<'_>> {
        Some(self.show_tower(&self.state.towers[self.tower_index(cell).ok()?]))
    }

    pub fn shots(&self) -> impl ExactSizeIterator<Item = Shot> {
        self.state.shots.iter().map(|shot| {
            let whole = shot.travelled + shot.flight.at.distance(shot.goal);
            Shot {
                tower_type: shot.tower_type,
                level: shot.level,
                missile: self.config.towers[shot.tower_type].missile,
                source: shot.source,
                at: shot.flight.at,
                goal: shot.goal,
                progress: shot.travelled as f32 / whole.max(1) as f32,
                at_flyer: shot.at_flyer,
            }
        })
    }

    /// The ways that mobs take now. They change only with the towers, and with [`Event::Rerouted`](super::Event::Rerouted).
    pub fn ways(&self) -> Vec<Way> {
        self.courses.all.iter().map(|course| course.present_way()).collect()
    }

    /// Those of one wave, and of the spawners.
    pub fn ways_of(&self, wave: usize) -> Vec<Way> {
        let squads = self.schedule.get(wave).map_or(&[][..], Vec::as_slice);
        let is_used = |index: &usize| {
            squads.iter().any(|squad| squad.courses.contains(index))
                || self.spawner_of(*index).is_some()
        };
        let used = (0..self.courses.all.len()).filter(is_used);
        used.map(|index| self.courses.all[index].present_way()).collect()
    }

    pub(super) fn show_mob(&self, mob: &MobState) -> Mob {
        Mob {
            id: MobId(mob.id),
            mob_type: mob.mob_type,
            wave: mob.wave,
            kind: self.mob_looks[mob.mob_type].clone(),
            position: if mob.is_standing() { Position::at(mob.from) } else { mob.position() },
            facing: facing_between(self.level.grid(), mob.from, mob.to()).unwrap_or(mob.facing),
            flies: self.config.mobs[mob.mob_type].flies,
            health: mob.health,
            full_health: mob.full_health,
            slowed: mob.slow > 0,
        }
    }

    fn show_tower<'a>(&'a self, tower: &'a TowerState) -> Tower<'a> {
        Tower {
            cell: tower.cell,
            tower_type: tower.tower_type,
            level: tower.level,
            kind: &self.tower_looks[tower.tower_type][tower.level],
            targeting: tower.targeting,
            aim: tower.aim,
            since_firing: tower.fired_at.map(|at| self.state.ticks.saturating_sub(at)),
            refund: self.refund(tower),
            range: &tower.cover,
        }
    }
}
