//! The game as plain data, for drawing and for bots. A `mob_type` or a `tower_type` is a place in
//! the lists of [`Defense::config`].

use super::abilities::timers;
use super::schedule::courses_of;
use super::state::{MobState, Owner, Tally, TowerState};
use super::{Defense, FixedPoint};
use crate::dungeon::Dungeon;
use crate::game::Outcome;
use crate::game::defense::data::{DefenseConfig, Missile, MobEffect, Targeting, WaveGroup};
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
    /// The damage that it takes before it loses health.
    pub shield: u32,
    /// How many of its phases have begun.
    pub phase: usize,
    /// Whether a fighter holds it up.
    pub held: bool,
    /// Whether it is breaking the door before it.
    pub battering: bool,
    pub hidden: bool,
    pub stunned: bool,
    pub poisoned: bool,
    pub weakened: bool,
    pub hasted: bool,
}

/// What a mob is about to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warning<'a> {
    pub mob: MobId,
    pub mob_type: usize,
    pub at: FixedPoint,
    pub effect: &'a MobEffect,
    /// How much of the warning has passed, from 0 to 1.
    pub progress: f32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tower<'a> {
    pub cell: Cell,
    pub tower_type: usize,
    /// Its level, from 0. Its forks count on from its levels.
    pub level: usize,
    pub kind: &'a Kind,
    /// One that doesn't shoot has none.
    pub targeting: Option<Targeting>,
    pub aim: FixedPoint,
    /// The ticks since it last shot, if it ever has.
    pub since_firing: Option<u64>,
    pub refund: u32,
    pub tally: Tally,
    /// The ticks for which a mob has silenced it.
    pub silenced: u64,
    /// The spot that its soldiers hold, if it has any.
    pub post: Option<Cell>,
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
    /// Whether it is the way of those who break doors.
    pub breaks_doors: bool,
    pub cells: Vec<Cell>,
    /// The places among the cells of those from which mobs go on by teleporter.
    pub jumps: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextWave<'a> {
    /// Which it is, from 0.
    pub wave: usize,
    /// [`Defense::health_in`] says how tough they are.
    pub groups: &'a [WaveGroup],
    /// The ticks until it starts by itself. There are none for the first wave, which waits for the
    /// player, or while the one before is still spawning.
    pub countdown: Option<u32>,
    /// The cash for calling it now.
    pub bonus: u32,
}

impl Way {
    /// Whether the two are of one route and one sort of mob, whatever their cells.
    pub fn is_same_course(&self, other: &Self) -> bool {
        (self.route, self.flies, self.breaks_doors)
            == (other.route, other.flies, other.breaks_doors)
    }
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

    /// What a win has earned: three with no life lost, two with half of them left, or else one.
    pub fn stars(&self) -> Option<u8> {
        let (left, all) = (self.state.lives, self.config.lives);
        let stars = 1 + u8::from(left >= all.div_ceil(2)) + u8::from(left >= all);
        (self.state.outcome == Some(Outcome::Won)).then_some(stars)
    }

    /// Whether any mob is waiting for its way to open.
    pub fn has_waiting_mobs(&self) -> bool {
        let has_way =
            |mob: &MobState| self.courses.all[mob.course].legs[mob.leg].flow.is_open_from(mob.from);
        self.state.mobs.iter().any(|mob| mob.is_standing() && !has_way(mob))
    }

    pub fn next_wave(&self) -> Option<NextWave<'_>> {
        let (wave, countdown) = (self.state.waves_started, self.state.countdown);
        let groups = &self.config.waves[self.listed(wave)?].groups;
        let rest = if wave == 0 { 0 } else { self.config.rest / 1000 };
        let seconds = countdown.map_or(rest, |ticks| ticks / TICKS_PER_SECOND);
        let bonus = seconds.saturating_mul(self.config.early_bonus);
        Some(NextWave { wave, groups, countdown, bonus })
    }

    /// The living mobs, oldest first.
    pub fn mobs(&self) -> impl ExactSizeIterator<Item = Mob> {
        self.state.mobs.iter().map(|mob| self.show_mob(mob))
    }

    pub fn mob(&self, id: MobId) -> Option<Mob> {
        Some(self.show_mob(&self.state.mobs[self.state.living(id.0)?]))
    }

    pub fn warnings(&self) -> impl Iterator<Item = Warning<'_>> {
        self.state.mobs.iter().flat_map(|mob| {
            let timers = timers(&self.config.mobs[mob.mob_type], &mob.status);
            timers.filter(|it| it.is_warning()).map(|timer| Warning {
                mob: MobId(mob.id),
                mob_type: mob.mob_type,
                at: mob.point(),
                effect: timer.effect,
                progress: 1.0 - timer.ticks_left as f32 / timer.warning as f32,
            })
        })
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
        self.courses.all.iter().map(|course| course.way.clone()).collect()
    }

    /// Those of one wave, and of the spawners.
    pub fn ways_of(&self, wave: usize) -> Vec<Way> {
        let squads = self.listed(wave).map_or(&[][..], |it| &self.schedule[it]);
        let courses = courses_of(squads, &self.spawn_points).into_iter();
        courses.map(|index| self.courses.all[index].way.clone()).collect()
    }

    /// Those that one group of a wave takes.
    pub fn ways_of_group(&self, wave: usize, group: usize) -> Vec<Way> {
        let squad = self.listed(wave).and_then(|it| self.schedule[it].get(group));
        let courses = squad.iter().flat_map(|it| &it.courses);
        courses.map(|&index| self.courses.all[index].way.clone()).collect()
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
            shield: mob.status.shield,
            phase: mob.status.phase,
            held: mob.status.is_held,
            battering: mob.status.battered > 0,
            hidden: mob.status.is_hidden(),
            stunned: mob.status.stun_ticks > 0,
            poisoned: mob.status.poison.amount > 0,
            weakened: mob.status.weakness.amount > 0,
            hasted: mob.status.haste.amount > 0,
        }
    }

    fn show_tower<'a>(&'a self, tower: &'a TowerState) -> Tower<'a> {
        let level = self.config.level(tower.tower_type, tower.level);
        let soldier = level.and_then(|it| it.soldiers.as_ref()).and_then(|_| {
            self.state.fighters.iter().find(|it| it.owner == Owner::Tower(tower.cell))
        });
        Tower {
            cell: tower.cell,
            tower_type: tower.tower_type,
            level: tower.level,
            kind: &self.tower_looks[tower.tower_type][tower.level],
            targeting: level.filter(|it| it.shoots()).map(|_| tower.targeting),
            aim: tower.aim,
            since_firing: tower.fired_at.map(|at| self.state.ticks.saturating_sub(at)),
            refund: self.refund(tower),
            tally: tower.tally,
            silenced: tower.silent_until.saturating_sub(self.state.ticks),
            post: soldier.map(|it| it.post),
            range: &tower.cover,
        }
    }
}
