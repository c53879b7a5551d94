//! Makes courses of routes, which share the compiled rules of their movers.

use std::sync::Arc;

use super::course::{Course, CourseLeg, Courses};
use super::flow::{Gait, Movement, Terrain, Terrains};
use crate::grid::{Cell, CellMap, Grid};
use crate::path::{Mover, Route, Tracer, Validator};

pub(super) struct CourseBuilder {
    /// The map with the designer's towers on it, and without. Both have every way open.
    designed: Grid,
    cleared: Grid,
    /// Whether rules or mobs can change the map, or rules move mobs about on it.
    can_change: bool,
    tracer: Tracer,
    terrains: Vec<Arc<Terrain>>,
    pub courses: Courses,
}

impl CourseBuilder {
    pub fn new(
        designed: Grid,
        cleared: Grid,
        towers: impl Iterator<Item = Cell>,
        can_change: bool,
        detour: Option<u32>,
    ) -> Self {
        let taken = CellMap::new(cleared.area(), false);
        let mut courses = Courses { all: Vec::new(), taken, detour };
        towers.for_each(|cell| courses.taken.set(cell, true));
        Self { designed, cleared, can_change, tracer: Tracer::new(), terrains: Vec::new(), courses }
    }

    /// The course of the route at `index` for such mobs, or the ends of a leg that they can't go.
    pub fn course(&mut self, index: usize, route: &Route, gait: Gait) -> Result<usize, [Cell; 2]> {
        // A map that can't change has no door to break.
        let gait = if gait == Gait::BreaksDoors && !self.can_change { Gait::Walks } else { gait };
        let flies = gait == Gait::Flies;
        let is_it = |course: &Course| (course.route, course.gait) == (index, gait);
        if let Some(known) = self.courses.all.iter().position(is_it) {
            return Ok(known);
        }
        let route =
            if flies { route.as_flown() } else { Route { mover: Mover::Walker, ..route.clone() } };
        let trace = self.tracer.trace(&self.designed, &route);
        if let Some(leg) = trace.legs().iter().find(|leg| leg.is_broken()) {
            return Err([leg.from(), leg.to()]);
        }
        let present = self.terrain(gait.and(route.footing));
        let terrains = Terrains { open: self.can_change.then(|| present.clone()), present };
        let stops: Vec<_> = route.stops().collect();
        let is_taken = |cell| !flies && self.courses.is_taken(cell);
        let mut legs = Vec::new();
        for (pair, leg) in stops.windows(2).zip(trace.legs()) {
            let mut starts: Vec<_> = self.cleared.size().cells_in(pair[0]).collect();
            starts.retain(|&cell| terrains.present.finder.can_stand(cell) && !is_taken(cell));
            let (goal, drawn) = (pair[1], Vec::from_iter(leg.steps_on_foot()));
            let flow = terrains.flow(&starts, goal, &drawn, is_taken);
            starts.retain(|&cell| flow.distance(cell).is_some());
            if starts.is_empty() {
                return Err([leg.from(), leg.to()]);
            }
            legs.push(CourseLeg { starts, goal, drawn, flow, beyond: 0 });
        }
        let mut course = Course { route: index, gait, is_patrol: false, terrains, legs };
        course.measure();
        self.courses.all.push(course);
        Ok(self.courses.all.len() - 1)
    }

    fn terrain(&mut self, movement: Movement) -> Arc<Terrain> {
        let known = self.terrains.iter().find(|it| *it.finder.validator() == movement).cloned();
        known.unwrap_or_else(|| {
            let terrain = Arc::new(Terrain::new(&self.cleared, movement));
            self.terrains.push(terrain.clone());
            terrain
        })
    }
}
