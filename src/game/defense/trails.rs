//! The part of a flow field that mobs use: the trail from each of a few cells to the goal.
//!
//! A whole field for each leg of a long route would fill the memory, and each tower would change
//! them all. Trails hold what the whole field would, and know which cells they depend on.

use rustc_hash::{FxHashMap, FxHashSet};

use super::drawn_line::DrawnLine;
use super::terrain::{Move, Terrain};
use crate::grid::{Area, Cell, CellMap};
use crate::path::FlowField;

/// How far beyond the last trails' bounds a search looks at first.
const MARGIN: u32 = 4;
/// With more tied cells than this for each cell of the trails, only their bounds are kept.
const MOST_TIES_PER_CELL: usize = 12;

/// How far a cell is from a goal. On even ground the two are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    pub cost: u32,
    pub steps: u32,
}

impl Distance {
    pub fn plus(self, other: Self) -> Self {
        let cost = self.cost.saturating_add(other.cost);
        Self { cost, steps: self.steps.saturating_add(other.steps) }
    }
}

/// What to find trails for, on any terrain.
#[derive(Clone, Copy)]
pub(super) struct TrailQuery<'a> {
    pub goal: Area,
    /// The steps of the line that the editor draws. Trails keep to it while no way is cheaper.
    pub drawn: &'a [[Cell; 2]],
    pub taken: &'a FxHashSet<Cell>,
    /// Where the trails were until now, and so where to look first.
    pub last_bounds: Option<Area>,
    /// Whether they are only looked at once, and so needn't know what they depend on.
    pub is_trial: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Trails {
    entries: FxHashMap<Cell, Entry>,
    /// The cells that were asked for, and have no way.
    cut_off: FxHashSet<Cell>,
    /// No way that leaves these is as cheap as a trail.
    bounds: Area,
    ties: Ties,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub distance: Distance,
    /// There is none at the goal.
    pub next: Option<Move>,
}

/// The cells of other ways that are as cheap as a trail that has left the drawn line. A field
/// chooses among them by their shape, so a tower on any of them may move the trail.
#[derive(Clone, Debug)]
enum Ties {
    Cells(FxHashSet<Cell>),
    Within(Area),
}

impl Trails {
    /// Those from each of `needed` that has a way.
    pub fn find(terrain: &Terrain, query: TrailQuery, needed: &[Cell]) -> Self {
        Self::along_line(terrain, query, needed).unwrap_or_else(|| {
            let (field, bounds) = search(terrain, query, needed);
            Self::of_field(terrain, query, field, needed, bounds)
        })
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Entry> {
        self.entries.get(&cell).copied()
    }

    /// Whether `cell` is on a trail, or is known to have none.
    pub fn knows(&self, cell: Cell) -> bool {
        self.entries.contains_key(&cell) || self.cut_off.contains(&cell)
    }

    /// Each cell of the trails and its move, in any order.
    pub fn moves(&self) -> impl Iterator<Item = (Cell, Option<Move>)> {
        self.entries.iter().map(|(&cell, entry)| (cell, entry.next))
    }

    pub fn cut_off(&self) -> &FxHashSet<Cell> {
        &self.cut_off
    }

    /// The area in which a new or cheaper step could change them.
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// Whether they could change if `cell` were taken, or lost a step.
    pub fn depend_on(&self, cell: Cell) -> bool {
        self.entries.contains_key(&cell)
            || match &self.ties {
                Ties::Cells(cells) => cells.contains(&cell),
                Ties::Within(area) => area.contains(cell),
            }
    }

    /// The drawn line, or its first part and a way on that is as cheap, if that serves all `needed`.
    fn along_line(terrain: &Terrain, query: TrailQuery, needed: &[Cell]) -> Option<Self> {
        let line = DrawnLine::of(terrain, query)?;
        let (kept, goal) = (&line.0[..=line.fork(terrain, query)?], query.goal);
        let mut entries = FxHashMap::with_capacity_and_hasher(line.0.len(), Default::default());
        entries.extend(kept.array_windows().map(|&[(cell, distance), (to, _)]| {
            (cell, Entry { distance, next: Some(Move::Step(to)) })
        }));
        let [(start, whole), (fork, rest)] = [kept[0], kept[kept.len() - 1]];
        let bounds = terrain.bounds_of_ways(start, goal, whole.cost);
        if rest.steps == 0 {
            entries.insert(fork, Entry { distance: rest, next: None });
            let (cut_off, ties) = (FxHashSet::default(), Ties::Cells(FxHashSet::default()));
            let trails = Self { entries, cut_off, bounds, ties };
            return needed.iter().all(|&cell| trails.knows(cell)).then_some(trails);
        }
        needed.iter().all(|cell| entries.contains_key(cell)).then_some(())?;
        let field =
            field_within(terrain, query, &[fork], terrain.bounds_of_ways(fork, goal, rest.cost));
        field.distance(fork).filter(|&cost| cost == rest.cost)?;
        let trails = Self::of_field(terrain, query, field, &[fork], bounds);
        // On uneven ground, a way of the same cost may have more steps or fewer.
        let steps = trails.get(fork)?.distance.steps;
        entries
            .values_mut()
            .for_each(|it| it.distance.steps = it.distance.steps - rest.steps + steps);
        entries.extend(trails.entries);
        Some(Self { entries, ..trails })
    }

    fn of_field(
        terrain: &Terrain,
        query: TrailQuery,
        mut field: FlowField,
        needed: &[Cell],
        bounds: Area,
    ) -> Self {
        field.favour(&terrain.finder, query.drawn.iter().copied());
        let (entries, cut_off) = Default::default();
        let mut trails = Self { entries, cut_off, bounds, ties: Ties::Within(bounds) };
        needed.iter().for_each(|&cell| trails.add(&field, cell));
        if !query.is_trial {
            trails.ties = trails.find_ties(terrain, query, &field);
        }
        trails
    }

    /// Copies the trail from `start`, as far as one that it has already.
    fn add(&mut self, field: &FlowField, start: Cell) {
        let new =
            Vec::from_iter(field.way_from(start).take_while(|&cell| self.get(cell).is_none()));
        for &cell in new.iter().rev() {
            let to = field.next(cell);
            let steps = to.and_then(|to| self.get(to)).map_or(0, |it| it.distance.steps + 1);
            let distance = Distance { cost: field.distance(cell).unwrap_or(0), steps };
            let next = to.map(if field.jumps_from(cell) { Move::Jump } else { Move::Step });
            self.entries.insert(cell, Entry { distance, next });
        }
        if self.get(start).is_none() {
            self.cut_off.insert(start);
        }
    }

    fn find_ties(&self, terrain: &Terrain, query: TrailQuery, field: &FlowField) -> Ties {
        let mut off_line = self.entries.clone();
        off_line.retain(|_, entry| entry.next.is_some());
        for [from, to] in query.drawn {
            if off_line.get(from).is_some_and(|it| it.next == Some(Move::Step(*to))) {
                off_line.remove(from);
            }
        }
        let mut cells = FxHashSet::from_iter(off_line.keys().copied());
        let mut open = Vec::from_iter(cells.iter().copied());
        while let Some(cell) = open.pop() {
            if cells.len() > MOST_TIES_PER_CELL * self.entries.len() {
                let bounds = off_line.iter().map(|(&cell, entry)| {
                    terrain.bounds_of_ways(cell, query.goal, entry.distance.cost)
                });
                return Ties::Within(bounds.fold(query.goal, Area::union));
            }
            let is_tied = |&(to, cost): &(Cell, u32)| {
                field
                    .distance(to)
                    .is_some_and(|it| Some(it.saturating_add(cost)) <= field.distance(cell))
            };
            let jump = terrain.landings.get(&cell).map(|&to| (to, 0));
            let onward = terrain.steps_from(cell).chain(jump).filter(is_tied).map(|it| it.0);
            open.extend(onward.filter(|&to| cells.insert(to)));
        }
        Ties::Cells(cells)
    }
}

/// A field that is right along every cheapest way from `needed`, and the bounds of those ways.
/// It searches a window of the map, and a wider one if a way outside that could be as cheap.
fn search(terrain: &Terrain, query: TrailQuery, needed: &[Cell]) -> (FlowField, Area) {
    let TrailQuery { goal, taken, last_bounds, .. } = query;
    let whole = terrain.grid.area();
    let is_free = |cell: &&Cell| !taken.contains(cell) && terrain.finder.can_stand(**cell);
    let starts = Vec::from_iter(needed.iter().filter(is_free).copied());
    let least = needed.iter().map(|&cell| terrain.bounds_of_ways(cell, goal, 0));
    let mut window = terrain.around(least.chain(last_bounds).fold(goal, Area::union), MARGIN);
    loop {
        let field = field_within(terrain, query, &starts, window);
        let of_ways = |&cell: &Cell| {
            field.distance(cell).map_or(whole, |cost| terrain.bounds_of_ways(cell, goal, cost))
        };
        let bounds_from = |cells: &[Cell]| cells.iter().map(of_ways).reduce(Area::union);
        match bounds_from(&starts).filter(|&it| window.union(it) != window) {
            Some(wider) => window = wider,
            None => {
                let bounds = bounds_from(needed).unwrap_or(window);
                return (field, bounds);
            }
        }
    }
}

/// The field of the ways that keep to `window`, as far as `starts`.
fn field_within(terrain: &Terrain, query: TrailQuery, starts: &[Cell], window: Area) -> FlowField {
    let mut is_closed = CellMap::new(window, false).with_blank(true);
    query.taken.iter().for_each(|&cell| is_closed.set(cell, true));
    terrain.finder.flow_field_by(&terrain.landings, Some(starts), query.goal, |it| is_closed[it])
}
