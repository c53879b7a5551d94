//! Reads a path out of the distances that a compiled search has left.

use rustc_hash::FxHashMap;

use super::Path;
use super::distances::{Distance, Distances};
use super::graph::MoveGraph;
use super::links::Link;
use super::moves::{Heading, Way};
use super::search::Query;
use super::turns::{Origins, SearchTree, fewest_turns};
use crate::grid::Cell;

#[derive(Clone, Copy)]
pub(super) struct Explored<'a, D> {
    graph: &'a MoveGraph,
    query: Query<'a>,
    distances: &'a Distances<D>,
    /// The distance of the query's starts.
    at_start: D,
}

impl<'a, D: Distance> Explored<'a, D> {
    pub fn new(graph: &'a MoveGraph, query: Query<'a>, distances: &'a Distances<D>) -> Self {
        Self { graph, query, distances, at_start: D::default() }
    }

    /// The way from `cell` to where the search began, straight on for as long as that is cheapest.
    /// No step may be free. It is against the moves, unless the search itself went backward.
    pub fn retrace<const IS_BACKWARD: bool>(&self, mut cell: Cell) -> Option<Path> {
        let (graph, travel, width) = (self.graph, self.query.travel, self.graph.area.width());
        let (mut path, mut index) = (Path::at(cell), graph.index(cell));
        let step = |index: usize, heading: Heading| {
            let next = index.wrapping_add_signed(heading.stride(width));
            match IS_BACKWARD {
                false => self.tight_cost(next, heading.opposite(), [next, index]),
                true => self.tight_cost(index, heading, [next, index]),
            }
        };
        while self.distances.at(index) != self.at_start {
            let headings = travel.moves.mask_of(|heading| step(index, heading).is_some());
            let Some(heading) = Heading::in_mask(headings).next() else {
                let (link, next) = match IS_BACKWARD {
                    false => self.links_into(cell).next().map(|link| (link, link.from)),
                    true => (graph.links.leaving(cell, travel.with_jumps).into_iter())
                        .find(|&link| self.is_tight(graph.index(link.to), self.weight(link), index))
                        .map(|link| (link, link.to)),
                }?;
                (cell, index) = (next, graph.index(next));
                path.push(link.way, cell, graph.cost_of(link));
                continue;
            };
            while let Some(cost) = step(index, heading) {
                (cell, index) =
                    (heading.after(cell), index.wrapping_add_signed(heading.stride(width)));
                path.push(Way::Along(heading), cell, cost);
            }
        }
        Some(path)
    }

    /// Of the cheapest paths to any of `goals`, one with the fewest jumps, and between those the
    /// fewest turns. The search must have met every tie.
    pub fn straightest_path(&self, goals: Vec<Cell>) -> Option<Path> {
        let (area, moves) = (self.graph.area, self.query.travel.moves);
        let jumps =
            if self.query.travel.with_jumps { self.fewest_jumps(&goals)? } else { Vec::new() };
        let mut ends = jumps.iter().map(|jump| vec![jump.from]).chain([goals]);
        let mut path = fewest_turns(area, moves, ends.next()?, self)?;
        for (jump, ends) in jumps.iter().zip(ends) {
            let query = Query { starts: &[jump.to], ..self.query };
            let at_start = self.distances.at(self.graph.index(jump.to));
            let onward = Explored { query, at_start, ..*self };
            path.push(Way::Jump, jump.to, self.graph.jump_cost);
            path = path.followed_by(&fewest_turns(area, moves, ends, &onward)?);
        }
        Some(path)
    }

    /// The jumps in order. Each round goes back on foot from the jumps that the last round met.
    fn fewest_jumps(&self, goals: &[Cell]) -> Option<Vec<Link>> {
        // For each cell that has been reached, the next jump from there.
        let mut next_jumps = FxHashMap::<Cell, Option<Link>>::default();
        let mut round = Vec::from_iter(goals.iter().map(|&goal| (goal, None)));
        while !round.is_empty() {
            let mut stack = std::mem::take(&mut round);
            while let Some((cell, next_jump)) = stack.pop() {
                if next_jumps.contains_key(&cell) {
                    continue;
                }
                next_jumps.insert(cell, next_jump);
                if self.is_start(cell) {
                    return Some(
                        std::iter::successors(next_jump, |it| next_jumps[&it.to]).collect(),
                    );
                }
                let headings = Heading::in_mask(self.headings_into(self.graph.index(cell)));
                stack.extend(headings.map(|heading| (heading.before(cell), next_jump)));
                for link in self.links_into(cell) {
                    match link.way {
                        Way::Jump => round.push((link.from, Some(link))),
                        _ => stack.push((link.from, next_jump)),
                    }
                }
            }
        }
        None
    }

    /// The cost of the move in `heading` on its storey, if a cheapest way to `index` ends with it.
    #[inline(always)]
    fn arrival(&self, index: usize, heading: Heading) -> Option<u32> {
        let from = index.wrapping_add_signed(-heading.stride(self.graph.area.width()));
        self.tight_cost(from, heading, [from, index])
    }

    /// The cost of the move from `from` in `heading`, if it is allowed and its weight is just the
    /// difference of the distances of its ends.
    #[inline(always)]
    fn tight_cost(&self, from: usize, heading: Heading, [near, far]: [usize; 2]) -> Option<u32> {
        self.graph.masks.get(near)?;
        let cost = self.graph.costs.of(from, heading);
        let weight = u64::from(cost) * u64::from(heading.length(self.query.travel.moves));
        // Both are worked out, as a branch between them could not be predicted.
        ((self.graph.masks[from] & heading.bit() != 0) & self.is_tight(near, weight, far))
            .then_some(cost)
    }

    fn weight(&self, link: Link) -> u64 {
        u64::from(self.graph.cost_of(link)) * u64::from(self.query.travel.moves.straight())
    }

    /// Whether the distances of two cells differ by just `weight`.
    #[inline(always)]
    fn is_tight(&self, from: usize, weight: u64, to: usize) -> bool {
        self.distances.at(from).into().saturating_add(weight) == self.distances.at(to).into()
    }

    #[inline(always)]
    fn headings_into(&self, index: usize) -> u8 {
        self.query.travel.moves.mask_of(|heading| self.arrival(index, heading).is_some())
    }

    /// The links with which a cheapest way to `cell` ends.
    fn links_into(&self, cell: Cell) -> impl Iterator<Item = Link> {
        let (graph, travel) = (self.graph, self.query.travel);
        graph.links.arriving(cell, travel.with_jumps).into_iter().filter(move |&link| {
            self.is_tight(graph.index(link.from), self.weight(link), graph.index(cell))
        })
    }
}

impl<D: Distance> SearchTree for Explored<'_, D> {
    #[inline]
    fn is_start(&self, cell: Cell) -> bool {
        self.distances.at(self.graph.index(cell)) == self.at_start
            && self.query.starts.contains(&cell)
    }

    #[inline(always)]
    fn origins(&self, cell: Cell, way: Way) -> Origins {
        let (index, mut origins) = (self.graph.index(cell), Origins::new());
        if let Way::Along(heading) = way
            && self.arrival(index, heading).is_some()
        {
            origins.push(heading.before(cell));
        }
        if self.graph.links.may_touch(index) {
            origins.extend(self.links_into(cell).filter(|it| it.way == way).map(|it| it.from));
            origins.sort_unstable_by_key(|it| it.level);
        }
        origins
    }

    #[inline(always)]
    fn may_arrive(&self, cell: Cell) -> u16 {
        let index = self.graph.index(cell);
        if self.graph.links.may_touch(index) { u16::MAX } else { self.headings_into(index).into() }
    }

    fn take(&self, cell: Cell, way: Way) -> Option<(Cell, u32)> {
        self.graph.take(cell, way)
    }
}
