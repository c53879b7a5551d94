//! Towers pick their targets, and shoot.

use super::flight::Flight;
use super::state::{MobState, ShotState, Site, TowerState};
use super::{Defense, Event, FixedPoint, ticks_of};
use crate::game::defense::data::{Level, Missile, Targeting};
use crate::world::TICKS_PER_SECOND;

impl Defense {
    pub(super) fn update_towers(&mut self) {
        if self.state.mobs.is_empty() {
            return;
        }
        for index in 0..self.state.towers.len() {
            let tower = &self.state.towers[index];
            let level = self.config.level(tower.tower_type, tower.level);
            let is_silent = tower.silent_until > self.state.ticks;
            let Some(level) = level.filter(|it| it.shoots() && !is_silent) else { continue };
            let waited = |at: u64| self.state.ticks.saturating_sub(at);
            if tower.fired_at.is_some_and(|at| waited(at) < ticks_of(level.reload).into()) {
                if let Some(mob) = tower.target.and_then(|id| self.state.living(id)) {
                    self.state.towers[index].aim = self.state.mobs[mob].point();
                }
            } else if let Some(first) = self.choose_target(tower, level, &[]) {
                let mut others = Vec::new();
                for _ in 0..level.extra_targets {
                    let chosen = Vec::from_iter(others.iter().chain([&first]).map(|it| it.id));
                    others.extend(self.choose_target(tower, level, &chosen));
                }
                // The last shot sets its aim.
                let cell = tower.cell;
                others.into_iter().chain([first]).for_each(|mob| self.fire(index, mob));
                self.events.push(Event::Fired(cell));
            }
        }
    }

    /// The best by the tower's rule of the mobs whose ids are not `chosen`.
    fn choose_target(&self, tower: &TowerState, level: &Level, chosen: &[u32]) -> Option<MobState> {
        let hits_flyers = self.config.towers[tower.tower_type].attack(level).hits_flyers;
        let muzzle = Flight::new(tower.cell.into());
        let mut best: Option<((i64, u32), &MobState)> = None;
        for &cell in &tower.cover {
            for mob in self.mob_index.at(cell).map(|index| &self.state.mobs[index]) {
                if mob.health == 0
                    || !hits_flyers && self.config.mobs[mob.mob_type].flies
                    || mob.status.is_hidden() && !level.sees_hidden
                    || chosen.contains(&mob.id)
                {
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
        let critical = definition.level(level).map_or(0, |it| it.critical);
        let aim = match definition.missile {
            Missile::Arrow => mob.point(),
            _ => self.lead(flight, mob, definition.speed),
        };
        let shot = ShotState {
            critical: critical > 0 && self.state.draw(100) < critical,
            target: (definition.missile == Missile::Arrow).then_some(mob.id),
            at_flyer: self.config.mobs[mob.mob_type].flies,
            ..self.launch((cell, tower_type, level), aim)
        };
        self.state.shots.push(shot);
        let tower = &mut self.state.towers[index];
        (tower.aim, tower.target, tower.fired_at) = (aim, Some(mob.id), Some(self.state.ticks));
    }

    /// A plain shot as it leaves `cell` for `aim`.
    pub(super) fn launch(&self, (cell, tower_type, level): Site, aim: FixedPoint) -> ShotState {
        let (definition, flight) = (&self.config.towers[tower_type], Flight::new(cell.into()));
        let (range, bounces) = definition.level(level).map_or((0, 0), |it| (it.range, it.bounces));
        let goal = match definition.missile {
            Missile::Arrow | Missile::Shell => aim,
            Missile::Bolt | Missile::Ball => {
                let reach = range.max(flight.at.distance(aim)) + FixedPoint::CELL as u32;
                flight.at.towards(aim, reach + range * bounces / 2)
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
