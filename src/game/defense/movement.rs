//! Mobs on the move.

use super::course::Course;
use super::data::{Ability, MobDefinition, percent_of};
use super::state::MobState;
use super::terrain::{Gait, Move};
use super::{Defense, Event, FixedPoint, ticks_of};
use crate::grid::{Cell, Grid};
use crate::world::{self, Position, side_between};

/// No tower reaches further than this many cells, however high it stands.
const LONGEST_RANGE: u32 = 24;

impl MobState {
    /// Faces the next step from `from`, past any stops that are there. False at the route's end.
    pub fn turn(&mut self, course: &Course) -> bool {
        let Some((leg, next)) = course.next(self.leg, self.from, !self.is_standing()) else {
            return false;
        };
        let to = if let Move::Step(to) = next { to } else { self.from };
        let side = self.from.direction_to(to);
        (self.leg, self.facing) = (leg, side.unwrap_or(self.facing));
        (self.rise, self.is_vertical) = ((to.level - self.from.level) as i8, side.is_none());
        self.jumps = matches!(next, Move::Jump(_));
        true
    }

    /// Makes it stand in `from`, and choose its way again in the next tick.
    pub fn halt(&mut self) {
        (self.rise, self.is_vertical, self.jumps) = (0, true, false);
        self.progress = Position::STEP - 1;
    }

    /// The map has changed. It stops waiting, and gives up a step that is now barred, unless it
    /// is halfway through.
    pub fn reconsider(&mut self, course: &Course) {
        let is_barred = || !course.terrains.present.allows(self.from, Move::Step(self.to()));
        let must_choose = match self.is_standing() {
            true => !self.jumps,
            false => self.progress < Position::STEP / 2 && is_barred(),
        };
        if must_choose {
            self.halt();
        }
    }

    /// The cell that its present step ends in.
    #[inline]
    fn arrival(&self, course: &Course) -> Cell {
        match self.jumps.then(|| course.jump(&course.legs[self.leg].flow, self.from)) {
            Some(Some(Move::Jump(landing))) => landing,
            _ => self.to(),
        }
    }

    /// Goes on by `progress`, round any corners, and tells of each step that it ends and the one
    /// that it begins, which may stop it there. At the route's end it stops short of it by a hair,
    /// and returns false.
    fn advance(
        &mut self,
        course: &Course,
        progress: u32,
        mut begin: impl FnMut(&Self, &mut Self),
    ) -> bool {
        self.progress = self.progress.saturating_add(progress);
        while self.progress >= Position::STEP {
            let (from, progress) = (self.arrival(course), self.progress - Position::STEP);
            let mut next = Self { from, progress, ..*self };
            if !next.turn(course) {
                self.progress = Position::STEP - 1;
                return false;
            }
            begin(self, &mut next);
            *self = next;
        }
        true
    }

    /// Its progress in one tick.
    #[inline]
    fn pace(&self, definition: &MobDefinition) -> u32 {
        let status = &self.status;
        if status.is_held || status.is_busy() || status.battered > 0 {
            return 0;
        }
        let speed =
            definition.abilities_in(status.phase).fold(definition.speed, |speed, it| match *it {
                Ability::Speed { percent } => percent_of(speed, percent),
                _ => speed,
            });
        percent_of(percent_of(speed, 100 - self.slow), status.haste.amount.saturating_add(100))
    }

    /// Whether a locked door is in the way of its present step.
    fn faces_locked_door(&self, grid: &Grid) -> bool {
        let is_before = !self.is_vertical && self.progress < Position::STEP / 2;
        is_before && grid.crossed_edge(self.from, self.facing).is_locked()
    }
}

impl Defense {
    pub(super) fn move_mobs(&mut self) {
        let (mut doors, mut moves, mut arrived) = (Vec::new(), Vec::new(), Vec::new());
        let (has_rules, grid) = (!self.book.is_empty(), self.level.grid());
        let (counts_steps, mut broken) = (self.courses.detour.is_some(), Vec::new());
        for (index, mob) in self.state.mobs.iter_mut().enumerate() {
            let (definition, course) =
                (&self.config.mobs[mob.mob_type], &self.courses.all[mob.course]);
            let breaks_doors = course.gait == Gait::BreaksDoors;
            if breaks_doors && mob.faces_locked_door(grid) {
                let is_free = !mob.status.is_held && !mob.status.is_busy();
                mob.status.battered = mob.status.battered.saturating_add(is_free.into()).max(1);
                if mob.status.battered > ticks_of(definition.door_time().unwrap_or(0)) {
                    broken.push((mob.from, mob.to()));
                }
            } else {
                mob.status.battered = 0;
            }
            let note_step = |old: &MobState, new: &mut MobState| {
                let has_moved = counts_steps && old.from != new.from;
                new.status.walked = old.status.walked.saturating_add(has_moved.into());
                let edge = grid.crossed_edge(new.from, new.facing);
                if breaks_doors && edge.is_locked() {
                    new.progress = 0;
                } else if edge.is_closed() {
                    doors.push((new.id, new.from, new.to()));
                }
                if has_rules || old.jumps {
                    moves.push((*old, new.from));
                }
            };
            if !mob.advance(course, mob.pace(definition), note_step) {
                arrived.push(index);
            }
            mob.slow_ticks = mob.slow_ticks.saturating_sub(1);
            if mob.slow_ticks == 0 {
                mob.slow = 0;
            }
            mob.status.wear_off();
        }
        let arrived =
            Vec::from_iter(arrived.into_iter().map(|index| (index, self.state.mobs[index])));
        doors.into_iter().for_each(|(mob, from, to)| self.open_door(Some(mob), from, to));
        broken.into_iter().for_each(|(from, to)| self.break_door(from, to));
        for (mob, to) in moves {
            self.end_step(&mob, to);
        }
        self.carry_out_effects();
        for (index, mob) in arrived {
            self.leak(index, mob);
        }
    }

    fn end_step(&mut self, mob: &MobState, to: Cell) {
        if mob.jumps && to != mob.from {
            self.events.push(Event::Rule(world::Event::Teleported { from: mob.from, to }));
        }
        self.mob_moved(mob, Some(mob.from), Some(to));
    }

    /// The mob at `index` has come to its route's end as `mob`. It gets through, unless a rule
    /// stops it there.
    fn leak(&mut self, index: usize, mob: MobState) {
        let is_at = |game: &Self, cell| {
            game.state.mobs[index].health > 0 && game.state.mobs[index].from == cell
        };
        let end = mob.arrival(&self.courses.all[mob.course]);
        if !is_at(self, mob.from) {
            return;
        }
        self.state.mobs[index].from = end;
        self.state.mobs[index].halt();
        self.end_step(&mob, end);
        self.carry_out_effects();
        if is_at(self, end) && self.state.outcome.is_none() {
            self.state.mobs[index].health = 0;
            let lives = self.config.mobs[mob.mob_type].lives.min(self.state.lives);
            self.state.lives -= lives;
            if self.state.lives == 0 && lives > 0 && self.is_endless() {
                self.state.lost_to = Some(mob.wave);
            }
            self.state.leaks = self.state.leaks.saturating_add(1);
            self.state.leaked.entry(mob.mob_type).or_default().add(mob.wave, lives);
            self.events.push(Event::Leaked { mob: self.show_mob(&mob), lives });
        }
    }

    /// Has `mob`, or else a fighter, open any closed door between `cell` and `to`, unless it is
    /// locked, as those are that rules move.
    pub(super) fn open_door(&mut self, mob: Option<u32>, cell: Cell, to: Cell) {
        let Some(edge) = side_between(self.level.grid(), cell, to) else { return };
        let doors = self.level.closed_doors(edge);
        if doors.is_empty() || self.level.grid().crossed_edge(edge.cell, edge.direction).is_locked()
        {
            return;
        }
        let before = self.level.grid().clone();
        self.level.open_doors(edge);
        self.state.opened_doors.push(edge);
        self.refresh_cover_near(&[cell]);
        self.events.push(Event::DoorOpened(cell));
        self.follow_map(&before);
        self.run_rules(mob, |it| doors.into_iter().for_each(|door| it.opened(door)));
    }

    /// Takes the closed doors between `cell` and `to` off the map, for good.
    fn break_door(&mut self, cell: Cell, to: Cell) {
        let Some(edge) = side_between(self.level.grid(), cell, to) else { return };
        let before = self.level.grid().clone();
        for door in self.level.closed_doors(edge) {
            self.level.take(door);
            self.state.broken_doors.push(door);
            self.events.push(Event::DoorBroken(door.cell));
        }
        self.follow_map(&before);
    }

    /// Lets the towers see what has changed in `cells`.
    pub(super) fn refresh_cover_near(&mut self, cells: &[Cell]) {
        // A wide door opens a few cells to the side too.
        let is_near =
            |a: Cell, b: Cell| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= LONGEST_RANGE + 4;
        self.refresh_cover(|tower| cells.iter().any(|&cell| is_near(tower, cell)));
    }

    /// Where `mob` will be in `ticks`, if nothing changes.
    pub(super) fn predict(&self, mut mob: MobState, ticks: u32) -> FixedPoint {
        let progress = mob.pace(&self.config.mobs[mob.mob_type]).saturating_mul(ticks);
        mob.advance(&self.courses.all[mob.course], progress, |_, _| ());
        mob.point()
    }

    /// How far `mob` has yet to go, in units of progress.
    pub(super) fn way_left(&self, mob: &MobState) -> i64 {
        let steps = self.courses.all[mob.course].steps_left(mob) as i64;
        (steps + 1) * i64::from(Position::STEP) - i64::from(mob.progress)
    }
}
