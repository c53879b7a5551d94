//! Fills a flow field: Dijkstra's search back from the goal, a whole ring of equal cost at a time,
//! so that no direction depends on where the search stopped.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use super::costs::{Sideways, SidewaysCosts};
use super::flow::{CHUNK_SIDE, FAR, UNIT, entry};
use super::graph::MoveGraph;
use super::moves::Heading;
use super::{FlowField, Landings, Moves, Pathfinder, Validator};
use crate::grid::{Area, Cell, Direction, MAX_SIDE};

impl<V: Validator> Pathfinder<V> {
    /// The field that leads to the nearest free cell of `goal`, round the cells that are taken.
    /// It covers every cell that has a way there.
    pub fn flow_field(&self, goal: Area, is_taken: impl Fn(Cell) -> bool) -> FlowField {
        self.flow_field_by(&Landings::new(), None, goal, is_taken)
    }

    /// The same field, spread no further than it takes to cover `starts`.
    pub fn flow_field_from(
        &self,
        starts: &[Cell],
        goal: Area,
        is_taken: impl Fn(Cell) -> bool,
    ) -> FlowField {
        self.flow_field_by(&Landings::new(), Some(starts), goal, is_taken)
    }

    /// One of those two, by way of `landings` where that is cheaper.
    pub(crate) fn flow_field_by(
        &self,
        landings: &Landings,
        starts: Option<&[Cell]>,
        goal: Area,
        is_taken: impl Fn(Cell) -> bool,
    ) -> FlowField {
        let (graph, is_free) =
            (&self.graph, |&cell: &Cell| self.can_stand(cell) && !is_taken(cell));
        let goals = goal.intersection(graph.area).into_iter().flat_map(Area::cells).filter(is_free);
        let jumps =
            landings.iter().filter(|(from, _)| is_free(from)).map(|(&from, &to)| [from, to]);
        let (field, jumps) = (FlowField::new(graph.area), jumps.collect());
        let search =
            FlowSearch { graph, field, jumps, is_taken: &is_taken, found: Vec::new(), kept: 0 };
        search.run(goals.collect(), starts)
    }
}

struct FlowSearch<'a, F> {
    graph: &'a MoveGraph,
    field: FlowField,
    /// The two ends of each jump that has not been followed back yet.
    jumps: Vec<[Cell; 2]>,
    is_taken: F,
    /// The first `kept` are the cells to which the present ring has found a cheaper way.
    found: Vec<RingCell>,
    kept: usize,
}

/// A cell in few bytes, and the cost of the step by which it was reached.
#[derive(Clone, Copy, Default)]
struct RingCell {
    /// Its level, row and column, from the high bits down, so that one addition moves it.
    position: i32,
    cost: u32,
}

const SIDE_BITS: u32 = MAX_SIDE.ilog2() + 1;

impl RingCell {
    fn new(cell: Cell, cost: u32) -> Self {
        Self { position: (((cell.level << SIDE_BITS) + cell.y) << SIDE_BITS) + cell.x, cost }
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        let low = |bits: i32| bits & ((1 << SIDE_BITS) - 1);
        Cell::new(low(self.position), low(self.position >> SIDE_BITS))
            .on(self.position >> (2 * SIDE_BITS))
    }
}

impl<F: Fn(Cell) -> bool> FlowSearch<'_, F> {
    fn run(mut self, goals: Vec<Cell>, mut starts: Option<&[Cell]>) -> FlowField {
        goals.iter().for_each(|&cell| *self.field.entry_mut(cell) = entry(0, Direction::North));
        let mut rings =
            BTreeMap::from([(0, Vec::from_iter(goals.iter().map(|&it| RingCell::new(it, 0))))]);
        let mut spare = Vec::new();
        while let Some((distance, mut ring)) = rings.pop_first() {
            if let Some(starts) = &mut starts {
                let is_covered =
                    |&&it: &&Cell| self.field.cost(it).is_some_and(|it| it <= distance);
                *starts = &starts[starts.iter().take_while(is_covered).count()..];
                if starts.is_empty() {
                    // The cells of later rings might have had a cheaper way.
                    for cell in rings.into_values().flatten().map(RingCell::cell) {
                        if self.field.cost(cell) > Some(distance) {
                            *self.field.entry_mut(cell) = 0;
                        }
                    }
                    break;
                }
            }
            self.spread(&ring, distance);
            ring.clear();
            spare.push(ring);
            for alike in self.found[..self.kept].chunk_by(|one, other| one.cost == other.cost) {
                let ring = rings.entry(distance + u64::from(alike[0].cost));
                ring.or_insert_with(|| spare.pop().unwrap_or_default()).extend_from_slice(alike);
            }
        }
        self.field
    }

    /// Follows back every move into the cells of `ring`, which are at `distance`. One that has since
    /// been found nearer has been followed before, and changes nothing.
    fn spread(&mut self, ring: &[RingCell], distance: u64) {
        let (graph, costs) = (self.graph, &self.graph.costs);
        self.kept = 0;
        self.found.resize(self.found.len().max(4 * ring.len()), RingCell::default());
        let fits_entries = distance + u64::from(costs.most()) < FAR.into() && costs.least() > 0;
        match (fits_entries, costs.sideways()) {
            (true, Sideways::Even(cost)) => self.spread_sideways(ring, distance as u32, *cost),
            (true, Sideways::Small(all)) => self.spread_sideways(ring, distance as u32, &all[..]),
            (true, Sideways::Large(all)) => self.spread_sideways(ring, distance as u32, &all[..]),
            (false, _) => {
                for to in ring.iter().map(|it| it.cell()) {
                    for heading in
                        Heading::in_mask(graph.mask_into(graph.index(to), Moves::FourWay))
                    {
                        let from = heading.before(to);
                        let cost = costs.of(graph.index(from), heading);
                        self.offer(from, to, false, distance, cost);
                    }
                }
            }
        }
        if !graph.links.are_absent() {
            let linked = ring
                .iter()
                .map(|it| it.cell())
                .filter(|&it| graph.links.may_touch(graph.index(it)));
            for link in linked.flat_map(|it| graph.links.arriving(it, false)) {
                self.offer(link.from, link.to, false, distance, graph.cost_of(link));
            }
        }
        let is_due = |&mut [_, to]: &mut [Cell; 2]| self.field.cost(to) == Some(distance);
        for [from, to] in Vec::from_iter(self.jumps.extract_if(.., is_due)) {
            self.offer(from, to, true, distance, graph.jump_cost);
        }
    }

    /// Leads from `from` to `to`, which is at `distance`, if no way as cheap is known.
    fn offer(&mut self, from: Cell, to: Cell, is_jump: bool, distance: u64, cost: u32) {
        let total = distance + u64::from(cost);
        if self.field.cost(from).is_none_or(|known| total < known) && !(self.is_taken)(from) {
            self.field.lead(from, to, is_jump, total);
            self.found.truncate(self.kept);
            self.found.push(RingCell::new(from, cost));
            self.kept += 1;
        }
    }

    /// It is branchless, as walls are unpredictable: a cell is always written, and maybe counted.
    #[inline(never)]
    fn spread_sideways(&mut self, ring: &[RingCell], distance: u32, costs: impl SidewaysCosts) {
        let Self { graph, field, is_taken, found, .. } = self;
        let (found, mut kept, width) = (&mut found[..], 0, graph.area.width());
        let masks = &graph.masks[..];
        for &own in ring {
            let (cell, slots, mut count) = (own.cell(), &mut found[kept..kept + 4], 0);
            let at = graph.index(cell);
            // What the step into the cell in a heading costs, and whether it is allowed.
            let step = |heading: Heading| {
                let from = at.wrapping_add_signed(-heading.stride(width));
                let is_open = masks.get(from).is_some_and(|mask| mask & heading.bit() != 0);
                (costs.straight_into(at, heading), is_open && !is_taken(heading.before(cell)))
            };
            let mut relax = |heading: Heading,
                             known: &mut u32,
                             (cost, is_open): (u32, bool),
                             is_straight: bool| {
                let new = entry(distance + cost, heading.direction());
                // An unreached cell's 0 wraps round to the dearest of all.
                let (before, after) = (known.wrapping_sub(UNIT), new - heading.direction() as u32);
                let position = own.position - heading.stride(1 << SIDE_BITS) as i32;
                slots[count % 4] = RingCell { position, cost };
                count += usize::from(is_open & (before >= after));
                let is_better = before >= after - UNIT * u32::from(is_straight);
                *known = select_unpredictable(is_open & is_better, new, *known);
            };
            let (chunk, index) = field.chunk_mut(cell);
            let straight = if distance > 0 { chunk[index] as u8 & 3 } else { u8::MAX };
            if [cell.x, cell.y].iter().all(|&it| (it + 1) as usize % CHUNK_SIDE > 1) {
                Moves::FourWay.each(
                    #[inline(always)]
                    |heading| {
                        let from = index.wrapping_add_signed(-heading.stride(CHUNK_SIDE as i32));
                        let known = &mut chunk[from % (CHUNK_SIDE * CHUNK_SIDE)];
                        relax(heading, known, step(heading), straight == heading.number());
                    },
                );
            } else {
                Moves::FourWay.each(
                    #[inline(always)]
                    |heading| {
                        if let step @ (_, true) = step(heading) {
                            relax(
                                heading,
                                field.entry_mut(heading.before(cell)),
                                step,
                                straight == heading.number(),
                            );
                        }
                    },
                );
            }
            kept += count;
        }
        self.kept = kept;
    }
}
