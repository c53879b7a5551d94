//! The mobs of routes that nothing can disturb. Where they are follows from the tick alone, so they
//! add nothing to a save. The others are in `roaming`.

use super::Walk;
use super::config::WalkConfig;
use super::roaming::Roaming;
use crate::dungeon::Dungeon;
use crate::grid::{Direction, Grid, Kind, Side};
use crate::path::{Mover, Path, Tracer};
use crate::world::{Figure, Position, Role, facing_between, side_between};

const STEP: u64 = Position::STEP as u64;

/// The mobs of one unbroken route. Doors only ever open, so it is traced once.
#[derive(Clone, Debug)]
pub(super) struct MobRoute {
    path: Path,
    /// The way that a mob faces in each step.
    facings: Vec<Direction>,
    kind: Kind,
    flies: bool,
    patrol: bool,
}

impl MobRoute {
    pub fn all(dungeon: &Dungeon, roaming: &Roaming, config: &WalkConfig) -> Vec<Self> {
        let mut tracer = Tracer::new();
        let routes = dungeon.routes().iter().enumerate().filter(|it| !roaming.has_route(it.0));
        let routes = routes.filter_map(|(_, route)| {
            let path = tracer.trace(dungeon.grid(), route).path()?;
            let flies = route.mover == Mover::Flyer;
            let kind = dungeon.catalog().kind(config.mob_of(route));
            // A patrol of one cell is a guard, but any other mob there would end as it began.
            let patrol = route.patrol;
            let facings = path.cells().windows(2).scan(Direction::default(), |facing, step| {
                *facing = facing_between(dungeon.grid(), step[0], step[1]).unwrap_or(*facing);
                Some(*facing)
            });
            let facings = facings.collect();
            (patrol || path.steps() > 0).then_some(Self { path, facings, kind, flies, patrol })
        });
        routes.collect()
    }

    /// The mobs at `tick`, the first to spawn first.
    pub fn figures(&self, tick: u64, config: &WalkConfig) -> impl Iterator<Item = Figure> {
        let (speed, interval) = (u64::from(config.mob.speed), config.spawn_ticks());
        let lifetime = (self.steps() as u64 * STEP).div_ceil(speed);
        let living = match self.patrol {
            true => 0..=0,
            false => (tick + 1).saturating_sub(lifetime).div_ceil(interval)..=tick / interval,
        };
        living.map(move |nth| {
            let distance = (tick - nth * interval) * speed;
            let step = (distance / STEP % self.steps().max(1) as u64) as usize;
            let position = match self.path.cells()[step..] {
                [from, to, ..] if !self.path.jumps_to(step + 1) => {
                    Position { from, to, progress: (distance % STEP) as u32 }
                }
                _ => Position::at(self.path.cells()[step]),
            };
            let facing = self.facings.get(step).copied().unwrap_or_default();
            Figure { role: Role::Mob, kind: self.kind.clone(), facing, position, flies: self.flies }
        })
    }

    fn steps(&self) -> usize {
        self.path.steps()
    }

    /// The edges that the first mob begins to cross at `tick`. Those that follow find them open.
    fn first_crossings(&self, grid: &Grid, tick: u64, speed: u32) -> impl Iterator<Item = Side> {
        let begun =
            |tick: u64| (tick * u64::from(speed) / STEP + 1).min(self.steps() as u64) as usize;
        let fresh = tick.checked_sub(1).map_or(0, begun)..begun(tick);
        let (cells, walked) =
            (self.path.cells(), fresh.filter(|step| !self.path.jumps_to(step + 1)));
        walked.filter_map(|step| side_between(grid, cells[step], cells[step + 1]))
    }
}

impl Walk {
    pub(super) fn open_doors_for_mobs(&mut self) {
        let (tick, speed) = (self.level_ticks(), self.setup.config.mob.speed);
        let grid = self.loaded.level.grid();
        let crossed = self.loaded.mobs.iter().flat_map(|it| it.first_crossings(grid, tick, speed));
        for edge in crossed.collect::<Vec<_>>() {
            // Routes avoid locked doors, so the hero's keys play no part here.
            self.interact(|it| it.open_doors(edge));
        }
    }
}
