//! Towers pick their targets, and shoot.

use super::flight::Flight;
use super::state::{MobState, ShotState, Site, TowerState};
use super::{Defense, Event, FixedPoint, ticks_of};
use crate::game::defense::data::{Missile, Targeting};
use crate::world::TICKS_PER_SECOND;

impl Defense {
    pub(super) fn update_towers(&mut self) {
        if self.state.mobs.is_empty() {
            return;
        }
        for index in 0..self.state.towers.len() {
            let tower = &self.state.towers[index];
            let level = &self.config.towers[tower.tower_type].levels[tower.level];
            let waited = |at: u64| self.state.ticks.saturating_sub(at);
            if tower.fired_at.is_some_and(|at| waited(at) < ticks_of(level.reload).into()) {
                if let Some(mob) = tower.target.and_then(|id| self.state.living(id)) {
                    self.state.towers[index].aim = self.state.mobs[mob].point();
                }
            } else if let Some(mob) = self.choose_target(tower) {
                self.fire(index, mob);
            }
        }
    }

    fn choose_target(&self, tower: &TowerState) -> Option<MobState> {
        let hits_flyers = self.config.towers[tower.tower_type].hits_flyers;
        let muzzle = Flight::new(tower.cell.into());
        let mut best: Option<((i64, u32), &MobState)> = None;
        for &cell in &tower.cover {
            for mob in self.mob_index.at(cell).map(|index| &self.state.mobs[index]) {
                if mob.health == 0 || !hits_flyers && self.config.mobs[mob.mob_type].flies {
                    continue;
                }
                let measure = match tower.targeting {
                    Targeting::First => self.way_left(mob),
                    Targeting::Last => -self.way_left(mob),
                    Targeting::Strongest => -i64::from(mob.health),
                    Targeting::Nearest => muzzle.at.distance_squared(mob.point()) as i64,
                };
                let rank = (measure, mob.id);
                // A mob at the rim of a cell that is in range can still be behind a wall's end.
                if best.is_none_or(|(least, _)| rank < least)
                    && muzzle.reaches(self.level.grid(), mob.point())
                {
                    best = Some((rank, mob));
                }
            }
        }
        best.map(|(_, mob)| *mob)
    }

    fn fire(&mut self, index: usize, mob: MobState) {
        let TowerState { cell, tower_type, level, .. } = self.state.towers[index];
        let (definition, flight) = (&self.config.towers[tower_type], Flight::new(cell.into()));
        let config = &definition.levels[level];
        let aim = match definition.missile {
            Missile::Arrow => mob.point(),
            _ => self.lead(flight, mob, definition.speed),
        };
        let shot = ShotState {
            critical: config.critical > 0 && self.state.draw(100) < config.critical,
            target: (definition.missile == Missile::Arrow).then_some(mob.id),
            at_flyer: self.config.mobs[mob.mob_type].flies,
            ..self.launch((cell, tower_type, level), aim)
        };
        self.state.shots.push(shot);
        let tower = &mut self.state.towers[index];
        (tower.aim, tower.target, tower.fired_at) = (aim, Some(mob.id), Some(self.state.ticks));
        self.events.push(Event::Fired(cell));
    }

    /// A plain shot as it leaves `cell` for `aim`.
    pub(super) fn launch(&self, (cell, tower_type, level): Site, aim: FixedPoint) -> ShotState {
        let (definition, flight) = (&self.config.towers[tower_type], Flight::new(cell.into()));
        let config = &definition.levels[level];
        let goal = match definition.missile {
            Missile::Arrow | Missile::Shell => aim,
            Missile::Bolt | Missile::Ball => {
                let reach = config.range.max(flight.at.distance(aim)) + FixedPoint::CELL as u32;
                flight.at.towards(aim, reach + config.range * config.bounces / 2)
            }
        };
        ShotState { tower_type, level, source: cell, flight, goal, ..ShotState::default() }
    }

    /// Where a shot of `speed` would meet `mob`; or, if a wall hides that, where the mob is now.
    fn lead(&self, muzzle: Flight, mob: MobState, speed: u32) -> FixedPoint {
        let meeting = |guess: FixedPoint| {
            self.predict(mob, muzzle.at.distance(guess).saturating_mul(TICKS_PER_SECOND) / speed)
        };
        let point = meeting(meeting(mob.point()));
        if muzzle.reaches(self.level.grid(), point) { point } else { mob.point() }
    }
}
