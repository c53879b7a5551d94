//! Plans courses for routes, which takes no search, and then builds them. They share the compiled
//! rules of their movers.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::course::Course;
use super::terrain::{Gait, Movement, Terrain, Terrains, TracedMap};
use crate::grid::{Area, Cell, Grid};
use crate::path::{Connectivity, Footing, Mover, Pathfinder, Route, Tracer, Validator};

pub(super) struct CourseBuilder {
    /// The map with the designer's towers on it, and without. Both have every way open.
    designed: Grid,
    cleared: Grid,
    /// Whether rules or mobs can change the map, or rules move mobs about on it.
    can_change: bool,
    tracer: Tracer,
    terrains: Vec<SharedTerrain>,
    /// The cells of the designer's towers.
    pub taken: FxHashSet<Cell>,
    pub plans: Vec<CoursePlan>,
}

/// What all the courses of one movement have in common.
struct SharedTerrain {
    movement: Movement,
    open: Arc<Terrain>,
    /// That of the open terrain, round the designer's towers.
    connectivity: Connectivity,
    /// The terrain as the game begins, once a course has been built on it.
    present: Option<Arc<Terrain>>,
}

/// A course that is known to lead through, before its ways are found.
pub(super) struct CoursePlan {
    /// As in [`Way::route`](super::Way::route).
    pub route: usize,
    pub gait: Gait,
    pub is_patrol: bool,
    pub legs: Vec<LegPlan>,
    /// The route, with the mover that it is traced for.
    traced: Route,
    /// A place among the builder's terrains.
    terrain: usize,
}

pub(super) struct LegPlan {
    /// The cells of the stop before that have a way. There is at least one.
    pub starts: Vec<Cell>,
    pub goal: Area,
}

impl CourseBuilder {
    pub fn new(designed: Grid, cleared: Grid, taken: FxHashSet<Cell>, can_change: bool) -> Self {
        let (tracer, terrains, plans) = Default::default();
        Self { designed, cleared, can_change, tracer, terrains, taken, plans }
    }

    /// The course of the route at `index` for such mobs, or the ends of a leg that they can't go.
    pub fn course(&mut self, index: usize, route: &Route, gait: Gait) -> Result<usize, [Cell; 2]> {
        // A map that can't change has no door to break.
        let gait = if gait == Gait::BreaksDoors && !self.can_change { Gait::Walks } else { gait };
        if let Some(known) = self.plans.iter().position(|it| (it.route, it.gait) == (index, gait)) {
            return Ok(known);
        }
        let traced = match gait {
            Gait::Flies => route.as_flown(),
            _ => Route { mover: Mover::Walker, ..route.clone() },
        };
        if let Some(leg) = self.tracer.broken_legs(&self.designed, &traced).first() {
            return Err([leg.from(), leg.to()]);
        }
        let terrain = self.terrain_for(gait, traced.footing);
        let SharedTerrain { open, connectivity, .. } = &self.terrains[terrain];
        let is_free = |cell: &Cell| {
            open.finder.can_stand(*cell) && (gait == Gait::Flies || !self.taken.contains(cell))
        };
        let cells_of = |stop: Area| {
            stop.intersection(self.cleared.area()).into_iter().flat_map(Area::cells).filter(is_free)
        };
        let mut legs = Vec::new();
        for &[from, goal] in Vec::from_iter(traced.stops()).array_windows() {
            let starts = connectivity.leading_to(cells_of(goal), cells_of(from));
            if starts.is_empty() {
                let trace = self.tracer.trace(&self.designed, &traced);
                let leg = &trace.legs()[legs.len()];
                return Err([leg.from(), leg.to()]);
            }
            legs.push(LegPlan { starts, goal });
        }
        self.plans.push(CoursePlan { route: index, gait, is_patrol: false, legs, traced, terrain });
        Ok(self.plans.len() - 1)
    }

    /// The terrain of a planned course, with every way open.
    pub fn terrain(&self, course: usize) -> &Terrain {
        &self.terrains[self.plans[course].terrain].open
    }

    /// Finds the ways of a planned course over `grid`, which is the map as the game begins.
    pub fn build(&mut self, course: usize, grid: &Grid) -> Course {
        let plan = &self.plans[course];
        let SharedTerrain { open, present, .. } = &mut self.terrains[plan.terrain];
        let present = present.get_or_insert_with(|| match self.can_change {
            true => Arc::new(open.updated(grid)),
            false => open.clone(),
        });
        let terrains =
            Terrains { present: present.clone(), open: self.can_change.then(|| open.clone()) };
        Course::new(plan, &self.tracer.trace(&self.designed, &plan.traced), terrains, &self.taken)
    }

    fn terrain_for(&mut self, gait: Gait, footing: Footing) -> usize {
        let movement = gait.and(footing);
        if let Some(known) = self.terrains.iter().position(|it| it.movement == movement) {
            return known;
        }
        let traced_on = TracedMap {
            grid: self.designed.clone(),
            movement: if gait == Gait::Flies { gait } else { Gait::Walks }.and(footing),
            landings: self.tracer.finder(&self.designed, gait.mover(), footing).landings(),
        };
        let mut open = Terrain::new(&self.cleared, movement, traced_on);
        let connectivity = if gait == Gait::Flies || self.taken.is_empty() {
            open.finder.connectivity(&open.landings)
        } else {
            let round_towers = movement.within(|cell, _| !self.taken.contains(&cell));
            Pathfinder::new(&self.cleared, round_towers).connectivity(&open.landings)
        };
        self.terrains.push(SharedTerrain {
            movement,
            open: open.into(),
            connectivity,
            present: None,
        });
        self.terrains.len() - 1
    }
}

impl CoursePlan {
    /// Whether some mob would be at its end as soon as it set out.
    pub fn ends_where_it_starts(&self) -> bool {
        self.legs.iter().all(|leg| leg.starts.iter().any(|&cell| leg.goal.contains(cell)))
    }

    /// The cell at which its way begins each leg.
    pub fn stops(&self) -> impl Iterator<Item = Cell> {
        self.legs.iter().map(|leg| leg.starts[leg.starts.len() / 2])
    }
}
