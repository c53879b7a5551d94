//! The ways that mobs go: for each route and mover a flow to each stop, kept current as towers
//! come and go and as rules change the map.

use std::sync::Arc;

use super::flow::{Flow, Gait, Move, Terrain, Terrains};
use super::state::MobState;
use super::{Refusal, Way};
use crate::game::rules::require;
use crate::grid::{Area, Cell, CellMap, Grid};

/// Every course, and the cells that towers take from those who walk.
#[derive(Clone, Debug)]
pub(super) struct Courses {
    pub all: Vec<Course>,
    pub taken: CellMap<bool>,
    /// As in [`DefenseConfig::detour`](super::data::DefenseConfig::detour).
    pub detour: Option<u32>,
}

/// One route, as mobs of one gait follow it.
#[derive(Clone, Debug)]
pub(super) struct Course {
    /// As in [`Way::route`].
    pub route: usize,
    pub gait: Gait,
    /// Whether its mobs go on from the last leg to the second, for ever.
    pub is_patrol: bool,
    pub terrains: Terrains,
    pub legs: Vec<CourseLeg>,
}

#[derive(Clone, Debug)]
pub(super) struct CourseLeg {
    /// The spawns, for the first leg; or else the waypoint before.
    pub starts: Vec<Cell>,
    pub goal: Area,
    /// The steps of the line that the editor draws.
    pub drawn: Vec<[Cell; 2]>,
    pub flow: Flow,
    /// The steps from its goal to the route's end.
    pub beyond: u32,
}

impl Course {
    pub fn flies(&self) -> bool {
        self.gait == Gait::Flies
    }

    /// The steps that `mob` has left after its present one.
    #[inline]
    pub fn steps_left(&self, mob: &MobState) -> u64 {
        let leg = &self.legs[mob.leg];
        u64::from(leg.beyond) + u64::from(leg.flow.distance(mob.to()).unwrap_or(0))
    }

    /// The steps from the nearest spawn to the end.
    pub fn length(&self) -> u32 {
        let of_first = |leg: &CourseLeg| Some(leg.beyond + leg.steps()?);
        self.legs.first().and_then(of_first).unwrap_or(0)
    }

    /// Whether its mobs may ever stand still: to wait, or to take a teleporter.
    pub fn has_pauses(&self) -> bool {
        self.is_patrol || self.terrains.open.is_some() || !self.terrains.present.landings.is_empty()
    }

    pub fn measure(&mut self) {
        let mut beyond = 0;
        for leg in self.legs.iter_mut().rev() {
            leg.beyond = beyond;
            beyond = beyond.saturating_add(leg.steps().unwrap_or(0));
        }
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

    /// Its cells from the middle one of its spawns, by a flow for each leg.
    fn way<'a>(&self, flows: impl Iterator<Item = &'a Flow>) -> Way {
        let spawns = &self.legs[0].starts;
        let (mut cell, mut walked_in) = (spawns[spawns.len() / 2], false);
        let (route, flies, breaks_doors) =
            (self.route, self.flies(), self.gait == Gait::BreaksDoors);
        let mut way = Way { route, flies, breaks_doors, cells: vec![cell], jumps: Vec::new() };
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

    pub fn present_way(&self) -> Way {
        self.way(self.legs.iter().map(|leg| &leg.flow))
    }
}

impl CourseLeg {
    fn steps(&self) -> Option<u32> {
        self.starts.iter().filter_map(|&cell| self.flow.distance(cell)).min()
    }

    fn covers(&self, cells: &[Cell]) -> bool {
        cells.iter().any(|&cell| self.flow.distance(cell).is_some())
    }
}

impl Courses {
    #[inline]
    pub fn is_taken(&self, cell: Cell) -> bool {
        self.taken[cell]
    }

    /// Whether `mob` has been sent so far out of its way that the player may not lengthen it again.
    /// Only the growth of the whole route lets it walk further, so every mob comes to its end.
    pub fn has_strayed(&self, mob: &MobState) -> bool {
        let course = &self.all[mob.course];
        let whole = u64::from(mob.status.walked) + course.steps_left(mob);
        let is_over = |detour| whole > u64::from(course.length()) + u64::from(detour);
        !course.is_patrol && self.detour.is_some_and(is_over)
    }

    /// The ways that would change if towers stood on `sites`, unless that would cut anyone off, or
    /// turn anyone back a second time.
    pub fn detours(&self, sites: &[Cell], mobs: &[MobState]) -> Result<Vec<Way>, Refusal> {
        let (mut detours, mut traps_mob, mut turns_back) = (Vec::new(), false, false);
        for (index, course) in self.all.iter().enumerate().filter(|(_, course)| !course.flies()) {
            let mut flows = Vec::new();
            for (number, leg) in course.legs.iter().enumerate() {
                let flow = leg.covers(sites).then(|| self.flow(index, number, sites, mobs));
                if let Some(flow) = &flow {
                    let is_cut_off = |cell| leg.flow.is_cut_off_in(flow, cell);
                    if leg.starts.iter().copied().any(is_cut_off) {
                        return Err(Refusal::BlocksRoute);
                    }
                    for mob in on_leg(mobs, index, number) {
                        let is_longer = flow.distance(mob.to()) > leg.flow.distance(mob.to());
                        traps_mob |= is_cut_off(mob.to());
                        turns_back |= is_longer && self.has_strayed(mob);
                    }
                }
                flows.push(flow);
            }
            if flows.iter().any(Option::is_some) {
                let legs = flows.iter().zip(&course.legs);
                let way = course.way(legs.map(|(new, leg)| new.as_ref().unwrap_or(&leg.flow)));
                detours.extend((way != course.present_way()).then_some(way));
            }
        }
        require(!traps_mob, Refusal::TrapsMob)?;
        require(!turns_back, Refusal::TurnsMobsBack).map(|()| detours)
    }

    /// Takes or frees `cell`, and re-routes those who might walk there.
    pub fn set_taken(&mut self, cell: Cell, taken: bool, mobs: &[MobState]) {
        self.taken.set(cell, taken);
        self.reroute(mobs, |course, leg| match taken {
            _ if course.flies() => false,
            true => leg.covers(&[cell]),
            false => {
                course.terrains.open.is_some() || course.terrains.present.finder.can_stand(cell)
            }
        });
    }

    /// Starts afresh with towers on `cells` alone, and says whether everyone has a way. Where rules
    /// change the map, no one needs one.
    pub fn reset(&mut self, cells: impl Iterator<Item = Cell>, mobs: &[MobState]) -> bool {
        self.taken = CellMap::new(self.taken.bounds(), false);
        cells.for_each(|cell| self.taken.set(cell, true));
        self.reroute(mobs, |_, _| true);
        let has_way = |leg: &CourseLeg, cell| leg.flow.distance(cell).is_some();
        let mut legs = self.all.iter().flat_map(|course| &course.legs);
        self.can_change()
            || legs.all(|leg| leg.starts.iter().all(|&cell| has_way(leg, cell)))
                && mobs.iter().all(|mob| has_way(&self.all[mob.course].legs[mob.leg], mob.to()))
    }

    /// Whether rules can change the map, or move mobs about on it.
    pub fn can_change(&self) -> bool {
        self.all.iter().any(|course| course.terrains.open.is_some())
    }

    /// Re-routes everyone over `grid`, which is the map as rules have left it.
    pub fn follow(&mut self, grid: &Grid) {
        let mut updated: Vec<Arc<Terrain>> = Vec::new();
        for Course { terrains: Terrains { present, .. }, .. } in &mut self.all {
            let is_alike = |it: &&Arc<Terrain>| it.finder.validator() == present.finder.validator();
            let known = updated.iter().find(is_alike).cloned();
            *present = known.unwrap_or_else(|| Arc::new(present.updated(grid)));
            updated.push(present.clone());
        }
        self.reroute(&[], |_, _| true);
    }

    fn reroute(&mut self, mobs: &[MobState], is_stale: impl Fn(&Course, &CourseLeg) -> bool) {
        for index in 0..self.all.len() {
            for number in 0..self.all[index].legs.len() {
                if is_stale(&self.all[index], &self.all[index].legs[number]) {
                    self.all[index].legs[number].flow = self.flow(index, number, &[], mobs);
                }
            }
            self.all[index].measure();
        }
    }

    /// The flow of one leg with more towers on `sites`, wide enough for all who are on that leg.
    fn flow(&self, index: usize, number: usize, sites: &[Cell], mobs: &[MobState]) -> Flow {
        let (course, leg) = (&self.all[index], &self.all[index].legs[number]);
        let heading_for = on_leg(mobs, index, number).map(MobState::to);
        let needed: Vec<_> = heading_for.chain(leg.starts.clone()).collect();
        let is_taken = |cell| !course.flies() && (self.is_taken(cell) || sites.contains(&cell));
        course.terrains.flow(&needed, leg.goal, &leg.drawn, is_taken)
    }
}

fn on_leg(mobs: &[MobState], course: usize, leg: usize) -> impl Iterator<Item = &MobState> {
    mobs.iter().filter(move |mob| (mob.course, mob.leg) == (course, leg))
}
