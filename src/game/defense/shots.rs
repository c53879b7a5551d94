//! Shots in the air, and the harm that they do.

use super::state::ShotState;
use super::{Defense, Event, FixedPoint};
use crate::game::defense::data::{Attack, Level, Missile, TowerDefinition};
use crate::grid::{Cell, Grid};
use crate::world::TICKS_PER_SECOND;

/// How close a shot must come to a mob. Mobs keep half a cell from walls, so at less than that
/// nothing is hurt through one.
const TOUCH: u32 = 400;

impl Defense {
    pub(super) fn move_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.state.shots);
        shots.retain_mut(|shot| self.move_shot(shot));
        self.state.shots = shots;
    }

    /// Moves one shot by a tick, and says whether it flies on.
    fn move_shot(&mut self, shot: &mut ShotState) -> bool {
        let target = shot.target.and_then(|id| self.state.living(id));
        if let Some(index) = target {
            shot.goal = self.state.mobs[index].point();
        }
        let definition = &self.config.towers[shot.tower_type];
        let Some(has_arrived) = travel(shot, definition, self.level.grid(), &mut self.events)
        else {
            return false;
        };
        match definition.missile {
            Missile::Bolt | Missile::Ball => self.graze(shot) && !has_arrived,
            Missile::Arrow | Missile::Shell if has_arrived => {
                self.land(shot, target);
                false
            }
            Missile::Arrow | Missile::Shell => true,
        }
    }

    /// Where a shot from `cell` at `aim` would be after each tick, if it met no mob. This is the
    /// line of a ball's bounces. It is empty for a tower or a place that doesn't exist.
    pub fn trajectory(
        &self,
        cell: Cell,
        tower_type: usize,
        level: usize,
        aim: FixedPoint,
    ) -> Vec<FixedPoint> {
        let (grid, mut line) = (self.level.grid(), Vec::new());
        let is_on_map = grid.contains(cell) && grid.contains(aim.cell());
        if !is_on_map || self.config.level(tower_type, level).is_none() {
            return line;
        }
        let definition = &self.config.towers[tower_type];
        let mut shot = self.launch((cell, tower_type, level), aim);
        while travel(&mut shot, definition, grid, &mut Vec::new()) == Some(false) {
            line.push(shot.flight.at);
        }
        line
    }

    /// Hurts the mobs that a bolt or a ball is passing, and says whether it has any force left.
    fn graze(&mut self, shot: &mut ShotState) -> bool {
        for index in self.mob_index.around(&self.state.mobs, shot.flight.at, TOUCH) {
            let id = self.state.mobs[index].id;
            if !shot.passed.contains(&id) && self.hurt(index, shot) {
                shot.passed.push(id);
                shot.hits += 1;
                if shot.hits > self.level_of(shot).pierce {
                    return false;
                }
            }
        }
        true
    }

    fn land(&mut self, shot: &ShotState, target: Option<usize>) {
        let (at, radius) = (shot.flight.at, self.level_of(shot).splash);
        if radius > 0 {
            self.events.push(Event::Splash { at, radius, tower_type: shot.tower_type });
        } else if self.config.towers[shot.tower_type].missile == Missile::Arrow {
            if let Some(index) = target {
                self.hurt(index, shot);
            }
            return;
        }
        let attack = self.attack_of(shot);
        self.burst(shot.flight, radius.max(TOUCH), &attack, Some(shot.source), shot.critical);
    }

    /// Hits the living mob at `index`, unless it flies above such shots.
    fn hurt(&mut self, index: usize, shot: &ShotState) -> bool {
        self.hit(index, &self.attack_of(shot), Some(shot.source), shot.critical)
    }

    fn attack_of(&self, shot: &ShotState) -> Attack {
        self.config.towers[shot.tower_type].attack(self.level_of(shot))
    }

    fn level_of(&self, shot: &ShotState) -> &Level {
        self.config.level(shot.tower_type, shot.level).expect("a shot is of a level that exists")
    }
}

/// Whether the shot has reached its goal, or `None` if a wall or the map's border ended it.
fn travel(
    shot: &mut ShotState,
    definition: &TowerDefinition,
    grid: &Grid,
    events: &mut Vec<Event>,
) -> Option<bool> {
    let stride = definition.speed / TICKS_PER_SECOND;
    let has_arrived = shot.flight.at.distance(shot.goal) <= stride;
    let mut end = if has_arrived { shot.goal } else { shot.flight.at.towards(shot.goal, stride) };
    shot.travelled += stride;
    if definition.missile == Missile::Shell {
        // Its line was clear when it was fired, and rounding must not graze it on a corner.
        shot.flight.at = end;
        shot.flight.cell = end.cell();
        return Some(has_arrived);
    }
    while let Err(wall) = shot.flight.fly(grid, end) {
        if definition.level(shot.level).is_none_or(|level| shot.bounces >= level.bounces)
            || definition.missile == Missile::Arrow
        {
            events.push(Event::Blocked(end));
            return None;
        }
        [shot.flight.at, end, shot.goal] =
            [shot.flight.at, end, shot.goal].map(|it| wall.reflect(it));
        shot.bounces += 1;
        shot.passed.clear();
        events.push(Event::Bounced(end));
    }
    grid.contains(shot.flight.cell).then_some(has_arrived)
}
