//! Taking up a saved state, once it is known to fit the dungeon and its config.

use super::data::Soldiers;
use super::state::{CastState, FighterState, MobState, Owner, ShotState, State};
use super::{Defense, FixedPoint};
use crate::game::rules::require;
use crate::game::{Game, Mismatch, RestoreError};
use crate::grid::{Cell, MAX_SIDE};
use crate::world::{LevelId, Position, is_step};

#[derive(Debug, thiserror::Error)]
#[error("its towers leave mobs no way")]
struct BlockedRoute;

impl Defense {
    pub(super) fn resume(&mut self, state: State) -> Result<(), RestoreError> {
        self.check_state(&state)?;
        state.opened_doors.iter().for_each(|&edge| _ = self.level.open_doors(edge));
        state.broken_doors.iter().for_each(|&door| drop(self.level.take(door)));
        state.rules.apply(&self.book, LevelId::default(), &mut self.level);
        if self.courses.can_change() {
            self.courses.follow(self.level.grid(), &[]);
        }
        require(
            self.courses.reset(state.towers.iter().map(|it| it.cell), &state.mobs),
            BlockedRoute,
        )?;
        self.state = state;
        let walkers = self.state.mobs.iter().filter(|mob| !self.config.mobs[mob.mob_type].flies);
        let trodden = Vec::from_iter(walkers.map(|mob| mob.from));
        self.run_rules(None, |it| trodden.into_iter().for_each(|cell| it.press_plates(cell, true)));
        self.refresh_cover(|_| true);
        Ok(Mismatch::first_of([("fighters", self.fighters_fit())])?)
    }

    /// Their owners are known only once the towers stand.
    fn fighters_fit(&self) -> bool {
        let (grid, fighters) = (self.level.grid(), &self.state.fighters);
        let is_step = |(a, b): (&Cell, &Cell)| {
            grid.contains(*b) && a.x.abs_diff(b.x) + a.y.abs_diff(b.y) <= 1
        };
        let fits = |(nth, it): (usize, &FighterState)| {
            self.definition_of(it.owner).is_some()
                && (nth == 0 || it.owner != Owner::Hero)
                && it.slot < Soldiers::MAX_COUNT
                && [it.from, it.post].into_iter().all(|cell| grid.contains(cell))
                && std::iter::once(&it.from).chain(&it.path).zip(&it.path).all(is_step)
                && it.progress < if it.path.is_empty() { 1 } else { Position::STEP }
        };
        fighters.iter().enumerate().all(fits) && fighters.is_sorted_by(|a, b| a.id < b.id)
    }

    fn check_state(&self, state: &State) -> Result<(), Mismatch> {
        let grid = self.level.grid();
        let on_map = |cell: Cell| grid.contains(cell);
        let near_map = |at: FixedPoint| {
            [at.x, at.y, at.z]
                .iter()
                .all(|it| it.unsigned_abs() <= (4 * MAX_SIDE * FixedPoint::CELL) as u32)
        };
        let has_level = |tower_type, level| self.config.level(tower_type, level).is_some();
        // Rules may have taken the floor from under a step.
        let fits_step = |mob: &MobState| match self.courses.can_change() {
            true => on_map(mob.from) && on_map(mob.to()),
            false => is_step(grid, mob.from, mob.to(), self.courses.all[mob.course].flies()),
        };
        let mob_fits = |mob: &MobState| {
            self.courses.all.get(mob.course).is_some_and(|course| mob.leg < course.legs.len())
                && mob.mob_type < self.config.mobs.len()
                && self.listed(mob.wave).is_some()
                && mob.status.phase <= self.config.mobs[mob.mob_type].phases.len()
                && mob.status.haste.amount <= 1000
                && match mob.is_standing() {
                    true => on_map(mob.from) && self.courses.all[mob.course].has_pauses(),
                    false => !mob.jumps && fits_step(mob),
                }
                && mob.progress < Position::STEP
                && mob.slow < 100
                && mob.health > 0
        };
        let shot_fits = |shot: &ShotState| {
            has_level(shot.tower_type, shot.level)
                && [shot.source, shot.flight.cell].into_iter().all(on_map)
                && shot.flight.at.cell().x.abs_diff(shot.flight.cell.x) <= 1
                && shot.flight.at.cell().y.abs_diff(shot.flight.cell.y) <= 1
                && shot.flight.at.cell().level.abs_diff(shot.flight.cell.level) <= 1
                && near_map(shot.goal)
                && shot.travelled.max(shot.hits) < u32::MAX / 2
        };
        let waves_fit = self.listed(state.waves_started.saturating_sub(1)).is_some()
            && state.ticks <= Self::MOST_TICKS << 20
            && state.spawners.iter().all(|spawner| {
                self.listed(spawner.wave).is_some_and(|it| spawner.group < self.schedule[it].len())
            });
        let mobs_fit =
            state.mobs.iter().all(mob_fits) && state.mobs.is_sorted_by(|a, b| a.id < b.id);
        let towers_fit = state.towers.is_sorted_by(|a, b| a.cell < b.cell)
            && (state.towers.iter()).all(|it| {
                on_map(it.cell)
                    && grid.has_headroom(it.cell)
                    && near_map(it.aim)
                    && it.rally.is_none_or(on_map)
                    && has_level(it.tower_type, it.level)
            });
        let doors = state.opened_doors.iter().map(|it| it.cell);
        let mut doors = doors.chain(state.broken_doors.iter().map(|it| it.cell));
        let cast_fits = |it: &CastState| it.spell < self.config.spells.len() && on_map(it.cell);
        Mismatch::first_of([
            ("waves", waves_fit),
            ("mobs", mobs_fit),
            ("towers", towers_fit),
            ("doors", doors.all(on_map)),
            ("spells", state.casts.iter().all(cast_fits)),
            ("rules", state.rules.fits(&self.book)),
            ("shots", state.shots.iter().all(shot_fits)),
        ])
    }
}
