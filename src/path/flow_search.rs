//! Fills a flow field: Dijkstra's search back from the goal, a whole ring of equal cost at a time,
//! so that no direction depends on where the search stopped.

use std::hint::select_unpredictable;

use super::bucket_queue::BucketQueue;
use super::costs::{Sideways, SidewaysCosts};
use super::flow::{CHUNK_SIDE, FAR, IS_CROSSING, entry};
use super::graph::MoveGraph;
use super::moves::{Heading, Way};
use super::{FlowField, Landings, Moves, Pathfinder, Validator};
use crate::grid::{Area, Cell, Direction};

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
            (self.graph(), |&cell: &Cell| self.can_stand(cell) && !is_taken(cell));
        let goals = goal.intersection(graph.area).into_iter().flat_map(Area::cells).filter(is_free);
        let jumps =
            landings.iter().filter(|(from, _)| is_free(from)).map(|(&from, &to)| [from, to]);
        let (field, jumps) = (FlowField::new(graph.area), jumps.collect());
        let search =
            FlowSearch { graph, field, jumps, is_taken: &is_taken, found: Vec::new(), kept: 0 };
        search.run(goals.collect(), starts)
    }
}

/// Within a chunk, how far back the cell is from which a step in each direction comes.
const INNER_STRIDES: [isize; 4] = [CHUNK_SIDE as isize, -1, -(CHUNK_SIDE as isize), 1];

struct FlowSearch<'a, F> {
    graph: &'a MoveGraph,
    field: FlowField,
    /// The two ends of each jump that has not been followed back yet.
    jumps: Vec<[Cell; 2]>,
    is_taken: F,
    /// The first `kept` are the cells to which the present ring has found a cheaper way.
    found: Vec<Cell>,
    kept: usize,
}

impl<F: Fn(Cell) -> bool> FlowSearch<'_, F> {
    fn run(mut self, mut ring: Vec<Cell>, mut starts: Option<&[Cell]>) -> FlowField {
        let costs = &self.graph.costs;
        let is_even =
            costs.are_even() && (self.jumps.is_empty() || self.graph.jump_cost == costs.most());
        let mut later = BucketQueue::default();
        ring.iter().for_each(|&cell| *self.field.entry_mut(cell) = entry(0, Direction::North));
        let mut distance = 0;
        loop {
            if let Some(starts) = &mut starts {
                let is_covered =
                    |&&it: &&Cell| self.field.cost(it).is_some_and(|it| it <= distance);
                *starts = &starts[starts.iter().take_while(is_covered).count()..];
                if starts.is_empty() {
                    break;
                }
            }
            self.spread(&ring, distance);
            ring.clear();
            let found = &self.found[..self.kept];
            if is_even && !found.is_empty() {
                ring.extend_from_slice(found);
                distance += u64::from(costs.most());
                continue;
            }
            found.iter().for_each(|&cell| later.push(self.field.cost(cell).unwrap_or(0), cell));
            let Some(next) = later.advance() else { break };
            distance = next;
            let due = std::iter::from_fn(|| later.pop());
            ring.extend(due.filter(|&cell| self.field.cost(cell) == Some(distance)));
        }
        // The cells that are still queued might have had a cheaper way.
        while later.advance().is_some() {
            while let Some(cell) = later.pop() {
                if self.field.cost(cell) > Some(distance) {
                    *self.field.entry_mut(cell) = 0;
                }
            }
        }
        self.field
    }

    /// Follows back every move into the cells of `ring`, which are at `distance`.
    fn spread(&mut self, ring: &[Cell], distance: u64) {
        let (graph, costs) = (self.graph, &self.graph.costs);
        self.kept = 0;
        self.found.resize(self.found.len().max(4 * ring.len()), Cell::default());
        let fits_entries = distance + u64::from(costs.most()) < FAR.into() && costs.least() > 0;
        match (fits_entries, costs.sideways()) {
            (true, Sideways::Even(cost)) => self.spread_sideways(ring, distance as u32, *cost),
            (true, Sideways::Small(all)) => self.spread_sideways(ring, distance as u32, &all[..]),
            (true, Sideways::Large(all)) => self.spread_sideways(ring, distance as u32, &all[..]),
            (false, _) => {
                for &to in ring {
                    for heading in
                        Heading::in_mask(graph.mask_into(graph.index(to), Moves::FourWay))
                    {
                        let from = heading.before(to);
                        let cost = costs.of(graph.index(from), Way::Along(heading));
                        self.offer(from, to, false, distance + u64::from(cost));
                    }
                }
            }
        }
        if !graph.links.are_absent() {
            let linked = ring.iter().filter(|&&it| graph.links.may_touch(graph.index(it)));
            for link in linked.flat_map(|&it| graph.links.arriving(it, false)) {
                self.offer(link.from, link.to, false, distance + u64::from(graph.cost_of(link)));
            }
        }
        let is_due = |&mut [_, to]: &mut [Cell; 2]| self.field.cost(to) == Some(distance);
        for [from, to] in Vec::from_iter(self.jumps.extract_if(.., is_due)) {
            self.offer(from, to, true, distance + u64::from(graph.jump_cost));
        }
    }

    /// Leads from `from` to `to`, if no way as cheap as `cost` is known.
    fn offer(&mut self, from: Cell, to: Cell, is_jump: bool, cost: u64) {
        if self.field.cost(from).is_none_or(|known| cost < known) && !(self.is_taken)(from) {
            self.field.lead(from, to, is_jump, cost);
            self.found.truncate(self.kept);
            self.found.push(from);
            self.kept += 1;
        }
    }

    /// It is branchless, as walls are unpredictable: a cell is always written, and maybe counted.
    fn spread_sideways(&mut self, ring: &[Cell], distance: u32, costs: impl SidewaysCosts) {
        let Self { graph, field, is_taken, found, .. } = self;
        let (found, mut kept, width) = (&mut found[..], 0, graph.area.width());
        for &cell in ring {
            let at = graph.index(cell);
            let ways_in = graph.mask_into(at, Moves::FourWay);
            let mut relax = |heading: Heading, known: &mut u32, onward: u32, is_open: bool| {
                let cost = costs.straight(at.wrapping_add_signed(-heading.stride(width)), heading);
                let new = entry(distance + cost, heading.direction());
                // An unreached cell's 0 wraps round to the dearest of all.
                let is_cheaper = (*known & !IS_CROSSING).wrapping_sub(4) >= new & !3;
                let goes_straight = (distance > 0) & (onward & 3 == new & 3);
                let is_better = is_cheaper | (goes_straight & (*known >> 2 == new >> 2));
                found[kept] = heading.before(cell);
                kept += usize::from(is_open & is_cheaper);
                *known = select_unpredictable(is_open & is_better, new, *known);
            };
            let is_open =
                |heading: Heading| ways_in & heading.bit() != 0 && !is_taken(heading.before(cell));
            let (chunk, index) = field.chunk_mut(cell);
            let own = chunk[index];
            if [cell.x, cell.y].iter().all(|&it| (it + 1) as usize % CHUNK_SIDE > 1) {
                for heading in Direction::ALL.map(Heading::straight) {
                    let from =
                        index.wrapping_add_signed(INNER_STRIDES[heading.direction() as usize]);
                    relax(
                        heading,
                        &mut chunk[from % (CHUNK_SIDE * CHUNK_SIDE)],
                        own,
                        is_open(heading),
                    );
                }
            } else {
                for heading in Direction::ALL.map(Heading::straight) {
                    if is_open(heading) {
                        relax(heading, field.entry_mut(heading.before(cell)), own, true);
                    }
                }
            }
        }
        self.kept = kept;
    }
}
