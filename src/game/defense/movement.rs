//! Mobs on the move.

use super::course::Course;
use super::state::MobState;
use super::{Defense, Event, FixedPoint};
use crate::grid::Cell;
use crate::world::{Position, side_between};

/// No tower reaches further than this many cells, however high it stands.
const LONGEST_RANGE: u32 = 24;

impl MobState {
    /// Faces the next step from `from`, past any stops that are there. False at the route's end.
    pub fn turn(&mut self, course: &Course) -> bool {
        let ways = course.legs.iter().enumerate().skip(self.leg);
        let mut ways = ways.filter_map(|(leg, it)| Some((leg, it.field.next(self.from)?)));
        let Some((leg, to)) = ways.next() else { return false };
        let side = self.from.direction_to(to);
        (self.leg, self.facing) = (leg, side.unwrap_or(self.facing));
        (self.rise, self.is_vertical) = ((to.level - self.from.level) as i8, side.is_none());
        true
    }

    /// Goes on by `progress`, round any corners, and tells of each step that it begins. At the
    /// route's end it stops short of it by a hair, and returns false.
    fn advance(&mut self, course: &Course, progress: u32, mut begin: impl FnMut(&Self)) -> bool {
        self.progress = self.progress.saturating_add(progress);
        while self.progress >= Position::STEP {
            let mut next =
                Self { from: self.to(), progress: self.progress - Position::STEP, ..*self };
            if !next.turn(course) {
                self.progress = Position::STEP - 1;
                return false;
            }
            *self = next;
            begin(self);
        }
        true
    }

    /// Its progress in one tick, if its kind has `speed`.
    fn pace(&self, speed: u32) -> u32 {
        speed * (100 - self.slow) / 100
    }
}

impl Defense {
    pub(super) fn move_mobs(&mut self) {
        let (mut doors, mut leaked) = (Vec::new(), Vec::new());
        for mob in &mut self.state.mobs {
            let pace = mob.pace(self.config.mobs[mob.mob_type].speed);
            let course = &self.courses.all[mob.course];
            let note_door = |mob: &MobState| {
                if self.level.grid().crossed_edge(mob.from, mob.facing).is_closed() {
                    doors.push((mob.from, mob.to()));
                }
            };
            if !mob.advance(course, pace, note_door) {
                leaked.push(*mob);
                mob.health = 0;
            }
            mob.slow_ticks = mob.slow_ticks.saturating_sub(1);
            if mob.slow_ticks == 0 {
                mob.slow = 0;
            }
        }
        doors.into_iter().for_each(|(from, to)| self.open_door(from, to));
        for mob in leaked {
            let lives = self.config.mobs[mob.mob_type].lives.min(self.state.lives);
            self.state.lives -= lives;
            self.state.leaks = self.state.leaks.saturating_add(1);
            self.events.push(Event::Leaked { mob: self.show_mob(&mob), lives });
        }
    }

    /// Opens any closed door between `cell` and `to`, and lets the towers near it see through.
    pub(super) fn open_door(&mut self, cell: Cell, to: Cell) {
        let Some(edge) = side_between(self.level.grid(), cell, to) else { return };
        if self.level.open_doors(edge) {
            self.state.opened_doors.push(edge);
            // A wide door opens a few cells to the side too.
            self.refresh_cover(|it| {
                it.x.abs_diff(cell.x).max(it.y.abs_diff(cell.y)) <= LONGEST_RANGE + 4
            });
            self.events.push(Event::DoorOpened(cell));
        }
    }

    /// Where `mob` will be in `ticks`, if nothing changes.
    pub(super) fn predict(&self, mut mob: MobState, ticks: u32) -> FixedPoint {
        let progress = mob.pace(self.config.mobs[mob.mob_type].speed).saturating_mul(ticks);
        mob.advance(&self.courses.all[mob.course], progress, |_| ());
        mob.point()
    }

    /// How far `mob` has yet to go, in units of progress.
    pub(super) fn way_left(&self, mob: &MobState) -> i64 {
        let leg = &self.courses.all[mob.course].legs[mob.leg];
        let steps = i64::from(leg.beyond) + i64::from(leg.field.distance(mob.to()).unwrap_or(0));
        (steps + 1) * i64::from(Position::STEP) - i64::from(mob.progress)
    }
}
