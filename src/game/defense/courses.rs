//! Keeps every course current as towers come and go and as rules change the map. Only the legs
//! that a change can matter to are found again.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::course::{Course, CourseLeg};
use super::state::MobState;
use super::terrain::Terrain;
use super::{Refusal, Way};
use crate::game::rules::require;
use crate::grid::{Cell, Grid};

/// Every course, and the cells that towers take from those who walk.
#[derive(Clone, Debug)]
pub(super) struct Courses {
    pub all: Vec<Course>,
    pub taken: FxHashSet<Cell>,
    /// As in [`DefenseConfig::detour`](super::data::DefenseConfig::detour).
    pub detour: Option<u32>,
}

/// A terrain that has followed a change of the map, and the steps that this gave it and took.
struct TerrainChange {
    new: Arc<Terrain>,
    gained: Vec<[Cell; 2]>,
    lost: Vec<[Cell; 2]>,
    has_other_landings: bool,
}

impl Courses {
    #[inline]
    pub fn is_taken(&self, cell: Cell) -> bool {
        self.taken.contains(&cell)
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
        let taken = FxHashSet::from_iter(self.taken.iter().chain(sites).copied());
        for (index, course) in self.all.iter().enumerate().filter(|(_, course)| !course.flies()) {
            let mut flows = Vec::new();
            for (number, leg) in course.legs.iter().enumerate() {
                let flow = (sites.iter().any(|&cell| leg.flow.depends_on(cell)))
                    .then(|| course.flow(leg, on_leg(mobs, index, number), &taken, true));
                if let Some(flow) = &flow {
                    let is_cut_off = |cell| leg.flow.is_cut_off_in(flow, cell);
                    require(!leg.starts.iter().copied().any(is_cut_off), Refusal::BlocksRoute)?;
                    for mob in on_leg(mobs, index, number) {
                        let [new, old] =
                            [flow, &leg.flow].map(|it| Some(it.distance(mob.to())?.cost));
                        traps_mob |= is_cut_off(mob.to());
                        turns_back |= new > old && self.has_strayed(mob);
                    }
                }
                flows.push(flow);
            }
            if flows.iter().any(Option::is_some) {
                let legs = flows.iter().zip(&course.legs);
                let way = course.way_by(legs.map(|(new, leg)| new.as_ref().unwrap_or(&leg.flow)));
                detours.extend((way != course.way).then_some(way));
            }
        }
        require(!traps_mob, Refusal::TrapsMob)?;
        require(!turns_back, Refusal::TurnsMobsBack).map(|()| detours)
    }

    /// Whether a tower on `site` would leave some spawn or waypoint no way.
    pub fn is_blocked_by(&self, site: Cell) -> bool {
        let mut legs = self.all.iter().filter(|it| !it.flies()).flat_map(|it| &it.legs);
        legs.any(|leg| leg.flow.distance(site).is_some()) && self.detours(&[site], &[]).is_err()
    }

    /// Gives `cell` to a tower, and re-routes those who might walk there.
    pub fn take(&mut self, cell: Cell, mobs: &[MobState]) {
        self.taken.insert(cell);
        self.reroute(mobs, |course, leg| !course.flies() && leg.flow.depends_on(cell));
    }

    /// Undoes [`Self::take`].
    pub fn free(&mut self, cell: Cell, mobs: &[MobState]) {
        self.taken.remove(&cell);
        self.reroute(mobs, |course, leg| !course.flies() && leg.flow.bounds().contains(cell));
    }

    /// Finds the way for `mob`, one of `mobs`, which has come where it is other than by its course.
    pub fn admit(&mut self, mob: &MobState, mobs: &[MobState]) {
        let course = &mut self.all[mob.course];
        let cells = course.terrains.with_landings(course.cells_of([mob].into_iter()));
        let leg = &course.legs[mob.leg];
        if !cells.into_iter().all(|cell| leg.flow.knows(cell)) {
            let flow = course.flow(leg, on_leg(mobs, mob.course, mob.leg), &self.taken, false);
            course.legs[mob.leg].flow = flow.into();
        }
    }

    /// Starts afresh with towers on `cells` alone, and says whether everyone has a way. Where rules
    /// change the map, no one needs one.
    pub fn reset(&mut self, cells: impl Iterator<Item = Cell>, mobs: &[MobState]) -> bool {
        self.taken = cells.collect();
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
    pub fn follow(&mut self, grid: &Grid, mobs: &[MobState]) {
        let mut changes: Vec<TerrainChange> = Vec::new();
        for present in self.all.iter_mut().map(|course| &mut course.terrains.present) {
            if !changes.iter().any(|it| it.is_of(present)) {
                changes.push(TerrainChange::new(present, grid));
            }
            *present =
                changes.iter().find(|it| it.is_of(present)).map_or(&*present, |it| &it.new).clone();
        }
        self.reroute(mobs, |course, leg| {
            changes.iter().any(|it| it.is_of(&course.terrains.present) && it.matters_to(leg))
        });
    }

    fn reroute(&mut self, mobs: &[MobState], is_stale: impl Fn(&Course, &CourseLeg) -> bool) {
        for (index, course) in self.all.iter_mut().enumerate() {
            let numbers = 0..course.legs.len();
            let stale = Vec::from_iter(numbers.filter(|&it| is_stale(course, &course.legs[it])));
            for &number in &stale {
                let mobs = on_leg(mobs, index, number);
                let flow = course.flow(&course.legs[number], mobs, &self.taken, false);
                course.legs[number].flow = flow.into();
            }
            if !stale.is_empty() {
                course.measure();
            }
        }
    }
}

impl TerrainChange {
    fn new(old: &Terrain, grid: &Grid) -> Self {
        let new = Arc::new(old.updated(grid));
        let (gained, lost) = (new.steps_beyond(old), old.steps_beyond(&new));
        Self { gained, lost, has_other_landings: new.landings != old.landings, new }
    }

    fn is_of(&self, terrain: &Terrain) -> bool {
        self.new.finder.validator() == terrain.finder.validator()
    }

    fn matters_to(&self, CourseLeg { flow, .. }: &CourseLeg) -> bool {
        self.has_other_landings
            || self.gained.iter().any(|&[from, _]| flow.bounds().contains(from))
            || self.lost.iter().any(|&[from, _]| flow.depends_on(from))
    }
}

fn on_leg(mobs: &[MobState], course: usize, leg: usize) -> impl Iterator<Item = &MobState> {
    mobs.iter().filter(move |mob| (mob.course, mob.leg) == (course, leg))
}
