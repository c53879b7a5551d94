//! The ways that mobs go: for each route and mover a flow field to each stop, kept current as
//! towers come and go.

use std::sync::Arc;

use super::state::MobState;
use super::{Refusal, Way};
use crate::grid::{Area, Cell, CellMap, Grid};
use crate::path::{Both, FlowField, Footing, Mover, Pathfinder, Route, Tracer, Validator};

type Finder = Pathfinder<Both<Mover, Footing>>;

/// Every course, and the cells that towers take from those who walk.
#[derive(Clone, Debug)]
pub(super) struct Courses {
    pub all: Vec<Course>,
    taken: CellMap<bool>,
}

/// One route, as walkers or as flyers follow it.
#[derive(Clone, Debug)]
pub(super) struct Course {
    pub route: usize,
    pub flies: bool,
    finder: Arc<Finder>,
    pub legs: Vec<CourseLeg>,
}

#[derive(Clone, Debug)]
pub(super) struct CourseLeg {
    /// The spawns, for the first leg; or else the waypoint before.
    pub starts: Vec<Cell>,
    goal: Area,
    /// The line that the editor draws, which mobs keep to for as long as no way is shorter.
    drawn: Vec<Cell>,
    pub field: FlowField,
    /// The steps from its goal to the route's end.
    pub beyond: u32,
}

/// Makes courses, which share the compiled rules of their movers.
pub(super) struct CourseBuilder<'a> {
    /// The map with the designer's towers on it, and without.
    designed: &'a Grid,
    cleared: &'a Grid,
    tracer: Tracer,
    finders: Vec<Arc<Finder>>,
    pub courses: Courses,
}

impl<'a> CourseBuilder<'a> {
    pub fn new(designed: &'a Grid, cleared: &'a Grid, towers: impl Iterator<Item = Cell>) -> Self {
        let mut courses = Courses { all: Vec::new(), taken: CellMap::new(cleared.area(), false) };
        towers.for_each(|cell| courses.taken.set(cell, true));
        Self { designed, cleared, tracer: Tracer::new(), finders: Vec::new(), courses }
    }

    /// The course of the route at `index` for such mobs, or the ends of a leg that they can't go.
    pub fn course(&mut self, index: usize, route: &Route, flies: bool) -> Result<usize, [Cell; 2]> {
        let is_it = |course: &Course| (course.route, course.flies) == (index, flies);
        if let Some(known) = self.courses.all.iter().position(is_it) {
            return Ok(known);
        }
        let route =
            if flies { route.as_flown() } else { Route { mover: Mover::Walker, ..route.clone() } };
        let trace = self.tracer.trace(self.designed, &route);
        if let Some(leg) = trace.legs().iter().find(|leg| leg.is_broken()) {
            return Err([leg.from(), leg.to()]);
        }
        let finder = self.finder(route.mover.and(route.footing));
        let stops: Vec<_> = route.stops().collect();
        let is_taken = |cell| !flies && self.courses.is_taken(cell);
        let mut legs = Vec::new();
        for (pair, leg) in stops.windows(2).zip(trace.legs()) {
            let mut starts: Vec<_> = self.cleared.size().cells_in(pair[0]).collect();
            starts.retain(|&cell| finder.can_stand(cell) && !is_taken(cell));
            let (goal, drawn) = (pair[1], leg.cells().to_vec());
            let mut field = finder.flow_field_from(&starts, goal, is_taken);
            field.favour(&drawn);
            starts.retain(|&cell| field.distance(cell).is_some());
            legs.push(CourseLeg { starts, goal, drawn, field, beyond: 0 });
        }
        let mut course = Course { route: index, flies, finder, legs };
        course.measure();
        self.courses.all.push(course);
        Ok(self.courses.all.len() - 1)
    }

    fn finder(&mut self, rules: Both<Mover, Footing>) -> Arc<Finder> {
        let known = self.finders.iter().find(|finder| *finder.validator() == rules).cloned();
        known.unwrap_or_else(|| {
            let finder = Arc::new(Pathfinder::new(self.cleared, rules));
            self.finders.push(finder.clone());
            finder
        })
    }
}

impl Course {
    /// The steps from the nearest spawn to the end.
    pub fn length(&self) -> u32 {
        let of_first = |leg: &CourseLeg| Some(leg.beyond + leg.steps()?);
        self.legs.first().and_then(of_first).unwrap_or(0)
    }

    fn measure(&mut self) {
        let mut beyond = 0;
        for leg in self.legs.iter_mut().rev() {
            leg.beyond = beyond;
            beyond = beyond.saturating_add(leg.steps().unwrap_or(0));
        }
    }

    /// Its cells from the middle one of its spawns, by a field for each leg.
    fn way<'a>(&self, fields: impl Iterator<Item = &'a FlowField>) -> Way {
        let spawns = &self.legs[0].starts;
        let mut cells = vec![spawns[spawns.len() / 2]];
        for field in fields {
            cells.extend(field.way_from(cells[cells.len() - 1]).skip(1));
        }
        Way { route: self.route, flies: self.flies, cells }
    }

    pub fn present_way(&self) -> Way {
        self.way(self.legs.iter().map(|leg| &leg.field))
    }
}

impl CourseLeg {
    fn steps(&self) -> Option<u32> {
        self.starts.iter().filter_map(|&cell| self.field.distance(cell)).min()
    }

    fn covers(&self, cells: &[Cell]) -> bool {
        cells.iter().any(|&cell| self.field.distance(cell).is_some())
    }
}

impl Courses {
    #[inline]
    pub fn is_taken(&self, cell: Cell) -> bool {
        self.taken[cell]
    }

    /// The ways that would change if towers stood on `sites`, unless that would cut anyone off.
    pub fn detours(&self, sites: &[Cell], mobs: &[MobState]) -> Result<Vec<Way>, Refusal> {
        let (mut detours, mut traps_mob) = (Vec::new(), false);
        for (index, course) in self.all.iter().enumerate().filter(|(_, course)| !course.flies) {
            let mut fields = Vec::new();
            for (number, leg) in course.legs.iter().enumerate() {
                let field = leg.covers(sites).then(|| self.field(index, number, sites, mobs));
                if let Some(field) = &field {
                    let is_cut_off = |cell| field.distance(cell).is_none();
                    if leg.starts.iter().copied().any(is_cut_off) {
                        return Err(Refusal::BlocksRoute);
                    }
                    traps_mob |= heading_for(mobs, index, number).any(is_cut_off);
                }
                fields.push(field);
            }
            if fields.iter().any(Option::is_some) {
                let legs = fields.iter().zip(&course.legs);
                let way = course.way(legs.map(|(new, leg)| new.as_ref().unwrap_or(&leg.field)));
                detours.extend((way != course.present_way()).then_some(way));
            }
        }
        if traps_mob { Err(Refusal::TrapsMob) } else { Ok(detours) }
    }

    /// Takes or frees `cell`, and re-routes those who might walk there.
    pub fn set_taken(&mut self, cell: Cell, taken: bool, mobs: &[MobState]) {
        self.taken.set(cell, taken);
        self.reroute(mobs, |course, leg| match taken {
            _ if course.flies => false,
            true => leg.covers(&[cell]),
            false => course.finder.can_stand(cell),
        });
    }

    /// Starts afresh with towers on `cells` alone, and says whether everyone has a way.
    pub fn reset(&mut self, cells: impl Iterator<Item = Cell>, mobs: &[MobState]) -> bool {
        self.taken = CellMap::new(self.taken.bounds(), false);
        cells.for_each(|cell| self.taken.set(cell, true));
        self.reroute(mobs, |_, _| true);
        let has_way = |leg: &CourseLeg, cell| leg.field.distance(cell).is_some();
        let mut legs = self.all.iter().flat_map(|course| &course.legs);
        legs.all(|leg| leg.starts.iter().all(|&cell| has_way(leg, cell)))
            && mobs.iter().all(|mob| has_way(&self.all[mob.course].legs[mob.leg], mob.to()))
    }

    fn reroute(&mut self, mobs: &[MobState], is_stale: impl Fn(&Course, &CourseLeg) -> bool) {
        for index in 0..self.all.len() {
            for number in 0..self.all[index].legs.len() {
                if is_stale(&self.all[index], &self.all[index].legs[number]) {
                    self.all[index].legs[number].field = self.field(index, number, &[], mobs);
                }
            }
            self.all[index].measure();
        }
    }

    /// The field of one leg with more towers on `sites`, wide enough for all who are on that leg.
    fn field(&self, index: usize, number: usize, sites: &[Cell], mobs: &[MobState]) -> FlowField {
        let (course, leg) = (&self.all[index], &self.all[index].legs[number]);
        let needed: Vec<_> = heading_for(mobs, index, number).chain(leg.starts.clone()).collect();
        let is_taken = |cell| !course.flies && (self.is_taken(cell) || sites.contains(&cell));
        let mut field = course.finder.flow_field_from(&needed, leg.goal, is_taken);
        field.favour(&leg.drawn);
        field
    }
}

/// The cells that the mobs on one leg of one course are stepping into.
fn heading_for(mobs: &[MobState], course: usize, leg: usize) -> impl Iterator<Item = Cell> {
    mobs.iter().filter(move |mob| (mob.course, mob.leg) == (course, leg)).map(MobState::to)
}
