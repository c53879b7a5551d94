//! The mobs that follow a dungeon's routes while the hero explores.

use std::collections::VecDeque;

use super::Walk;
use super::tuning::Tuning;
use crate::dungeon::Dungeon;
use crate::game::{Figure, Position, Role};
use crate::grid::{Cell, Direction, Kind};
use crate::path::{Mover, Tracer};

const STEP: u64 = Position::STEP as u64;

/// The mobs of one unbroken route. Doors only ever open, so it is traced once.
#[derive(Clone, Debug)]
pub(super) struct March {
    cells: Vec<Cell>,
    kind: Kind,
    flies: bool,
    patrol: bool,
    /// How far each mob has come along the cells, the first to spawn first.
    distances: VecDeque<u64>,
    /// How many steps some mob has begun. The doors on those are open for all that follow.
    steps_opened: usize,
}

impl March {
    pub fn all(dungeon: &Dungeon, tuning: &Tuning) -> Vec<Self> {
        let mut tracer = Tracer::new();
        let marches = dungeon.routes().iter().filter_map(|route| {
            let cells = tracer.trace(dungeon.grid(), route).cells()?;
            let flies = route.mover == Mover::Flyer;
            let creature = if flies { &tuning.flyer } else { &tuning.mob };
            // A patrol of one cell is a guard, but any other mob there would end as it began.
            (cells.len() > usize::from(!route.patrol)).then(|| Self {
                cells,
                kind: dungeon.catalog().kind(&creature.kind),
                flies,
                patrol: route.patrol,
                distances: VecDeque::new(),
                steps_opened: 0,
            })
        });
        marches.collect()
    }

    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        self.distances.iter().map(|distance| {
            let step = (distance / STEP) as usize % self.steps().max(1);
            let position = match self.cells[step..] {
                [from, to, ..] => Position { from, to, progress: (distance % STEP) as u32 },
                _ => Position::at(self.cells[step]),
            };
            let facing = position.from.direction_to(position.to).unwrap_or_default();
            Figure { role: Role::Mob, kind: self.kind.clone(), facing, position, flies: self.flies }
        })
    }

    fn steps(&self) -> usize {
        self.cells.len() - 1
    }

    /// Moves the mobs to where they are at `tick`, and returns the edges that are first crossed.
    fn advance(&mut self, tick: u64, tuning: &Tuning) -> Vec<(Cell, Direction)> {
        self.distances.iter_mut().for_each(|distance| *distance += u64::from(tuning.mob.speed));
        if tick == 0 || !self.patrol && tick.is_multiple_of(tuning.spawn_ticks()) {
            self.distances.push_back(0);
        }
        let leader = self.distances.front().map_or(0, |distance| (distance / STEP) as usize + 1);
        let begun = leader.clamp(self.steps_opened, self.steps());
        let fresh = &self.cells[std::mem::replace(&mut self.steps_opened, begun)..=begun];
        let end = if self.patrol { u64::MAX } else { self.steps() as u64 * STEP };
        while self.distances.pop_front_if(|distance| *distance >= end).is_some() {}
        fresh
            .windows(2)
            .filter_map(|pair| Some((pair[0], pair[0].direction_to(pair[1])?)))
            .collect()
    }
}

impl Walk {
    pub(super) fn march_mobs(&mut self) {
        let marches = self.marches.iter_mut();
        let crossed: Vec<_> = marches.flat_map(|it| it.advance(self.ticks, &self.tuning)).collect();
        for (cell, side) in crossed {
            // Routes avoid locked doors, so the hero's keys play no part here.
            self.open_doors(cell, side);
        }
    }
}
