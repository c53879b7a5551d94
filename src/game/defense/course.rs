//! One route as mobs of one gait follow it: a flow to each of its stops.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Way;
use super::course_builder::CoursePlan;
use super::flow::Flow;
use super::state::MobState;
use super::terrain::{Gait, Move, Terrains};
use super::trails::{Distance, TrailQuery};
use crate::grid::{Area, Cell};
use crate::path::Trace;

#[derive(Clone, Debug)]
pub(super) struct Course {
    pub gait: Gait,
    /// Whether its mobs go on from the last leg to the second, for ever.
    pub is_patrol: bool,
    pub terrains: Terrains,
    pub legs: Vec<CourseLeg>,
    /// Its cells now, from the middle one of its spawns.
    pub way: Way,
}

#[derive(Clone, Debug)]
pub(super) struct CourseLeg {
    /// The spawns, for the first leg; or else the waypoint before.
    pub starts: Vec<Cell>,
    pub goal: Area,
    /// The steps of the line that the editor draws.
    pub drawn: Arc<[[Cell; 2]]>,
    pub flow: Arc<Flow>,
    /// From its goal to the route's end.
    beyond: Distance,
}

impl Course {
    /// The course of `plan`, whose route the editor draws as `trace`, round the `taken` cells.
    pub fn new(
        plan: &CoursePlan,
        trace: &Trace,
        terrains: Terrains,
        taken: &FxHashSet<Cell>,
    ) -> Self {
        let CoursePlan { route, gait, is_patrol, .. } = *plan;
        let (flies, breaks_doors) = (gait == Gait::Flies, gait == Gait::BreaksDoors);
        let taken = if flies { &FxHashSet::default() } else { taken };
        let legs = plan.legs.iter().zip(trace.legs()).map(|(leg, traced)| {
            let (goal, drawn) = (leg.goal, Arc::from_iter(traced.steps_on_foot()));
            let query =
                TrailQuery { goal, drawn: &drawn, taken, last_bounds: None, is_trial: false };
            let flow =
                Flow::new(&terrains, query, &terrains.with_landings(leg.starts.clone())).into();
            CourseLeg { starts: leg.starts.clone(), goal, drawn, flow, beyond: Distance::default() }
        });
        let way = Way { route, flies, breaks_doors, cells: Vec::new(), jumps: Vec::new() };
        let mut course = Self { gait, is_patrol, legs: legs.collect(), terrains, way };
        course.measure();
        course
    }

    pub fn flies(&self) -> bool {
        self.gait == Gait::Flies
    }

    /// How far `mob` has to go after its present step.
    #[inline]
    pub fn distance_left(&self, mob: &MobState) -> Distance {
        let leg = &self.legs[mob.leg];
        leg.beyond.plus(leg.flow.distance(mob.to()).unwrap_or_default())
    }

    #[inline]
    pub fn steps_left(&self, mob: &MobState) -> u64 {
        self.distance_left(mob).steps.into()
    }

    /// The steps from the nearest spawn to the end.
    pub fn length(&self) -> u32 {
        let of_first = |leg: &CourseLeg| Some(leg.beyond.plus(leg.length()?).steps);
        self.legs.first().and_then(of_first).unwrap_or(0)
    }

    /// Whether its mobs may ever stand still: to wait, or to take a teleporter.
    pub fn has_pauses(&self) -> bool {
        self.is_patrol || self.terrains.open.is_some() || !self.terrains.present.landings.is_empty()
    }

    /// What a mob on `leg` does next in `cell`, past any stops that are there, and on which leg.
    /// It is `None` at the route's end.
    #[inline]
    pub fn next(&self, leg: usize, cell: Cell, walked_in: bool) -> Option<(usize, Move)> {
        let again = 1..if self.is_patrol { leg + 1 } else { 0 };
        let mut moves = (leg..self.legs.len()).chain(again).filter_map(|number| {
            let flow = &self.legs[number].flow;
            let jump = (walked_in && number != leg).then(|| self.jump(flow, cell)).flatten();
            let next = jump.or_else(|| flow.next(cell))?;
            // On a way that is shut, it goes as far as it can.
            let can_go = flow.is_open_from(cell) || self.terrains.present.allows(cell, next);
            Some((number, if can_go { next } else { Move::Wait }))
        });
        moves.next().or(self.is_patrol.then_some((leg, Move::Wait)))
    }

    /// The jump by a teleporter in `cell`, if there is one and `flow` leads on from its other end.
    pub fn jump(&self, flow: &Flow, cell: Cell) -> Option<Move> {
        let landing = *self.terrains.present.landings.get(&cell)?;
        flow.distance(landing).map(|_| Move::Jump(landing))
    }

    /// What its way would be with a flow for each leg.
    pub fn way_by<'a>(&self, flows: impl Iterator<Item = &'a Flow>) -> Way {
        let spawns = &self.legs[0].starts;
        let (mut cell, mut walked_in) = (spawns[spawns.len() / 2], false);
        let mut way = Way { cells: vec![cell], jumps: Vec::new(), ..self.way };
        for flow in flows {
            let mut next = self.jump(flow, cell).filter(|_| walked_in).or_else(|| flow.next(cell));
            while let Some(Move::Step(to) | Move::Jump(to)) = next {
                walked_in = next == Some(Move::Step(to));
                way.jumps.extend((!walked_in).then_some(way.cells.len() - 1));
                way.cells.push(to);
                (cell, next) = (to, flow.next(to));
            }
        }
        way
    }

    /// The cells from which `mobs` may go on. Where the map can change, they may give up a step.
    pub fn cells_of<'a>(&self, mobs: impl Iterator<Item = &'a MobState>) -> Vec<Cell> {
        let may_halt = self.terrains.open.is_some();
        mobs.flat_map(|mob| may_halt.then_some(mob.from).into_iter().chain([mob.to()])).collect()
    }

    /// A new flow for `leg` round the `taken` cells, from its starts and for the `mobs` on it.
    pub fn flow<'a>(
        &self,
        leg: &CourseLeg,
        mobs: impl Iterator<Item = &'a MobState>,
        taken: &FxHashSet<Cell>,
        is_trial: bool,
    ) -> Flow {
        let needed = self.terrains.with_landings([&leg.starts[..], &self.cells_of(mobs)].concat());
        let taken = if self.flies() { &FxHashSet::default() } else { taken };
        let (goal, last_bounds) = (leg.goal, Some(leg.flow.bounds()));
        let query = TrailQuery { goal, drawn: &leg.drawn, taken, last_bounds, is_trial };
        Flow::new(&self.terrains, query, &needed)
    }

    /// Works out what follows from the flows.
    pub fn measure(&mut self) {
        let mut beyond = Distance::default();
        for leg in self.legs.iter_mut().rev() {
            leg.beyond = beyond;
            beyond = beyond.plus(leg.length().unwrap_or_default());
        }
        self.way = self.way_by(self.legs.iter().map(|leg| &*leg.flow));
    }
}

impl CourseLeg {
    fn length(&self) -> Option<Distance> {
        self.starts.iter().filter_map(|&cell| self.flow.distance(cell)).min()
    }
}
