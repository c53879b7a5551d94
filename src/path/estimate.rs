//! The heuristic of the compiled searches: the better of the straight line and the landmarks.

use super::Moves;
use super::graph::MoveGraph;
use super::landmarks::{Bounds, End, Landmarks};
use super::search::Travel;
use crate::grid::{Area, Cell};

/// Lower bounds on the distance between a cell and one end of a path.
pub(super) struct Estimate<'a> {
    area: Area,
    least_cost: u64,
    /// No way by teleporter is cheaper.
    by_jump: u64,
    landmarks: Option<Bounds<'a>>,
    scale: u64,
}

impl<'a> Estimate<'a> {
    /// The path has that `end` in `area`.
    pub fn new(
        graph: &MoveGraph,
        travel: Travel,
        landmarks: Option<&'a Landmarks>,
        end: End,
        area: Area,
    ) -> Self {
        let costs = [graph.costs.least(), graph.jump_cost].map(u64::from);
        let scale = landmarks.map_or(1, |it| it.scale);
        Self { scale, ..Self::with_costs(graph, travel, landmarks, end, area, costs) }
    }

    /// The same for a [plain](MoveGraph::is_plain) graph, as if every step cost 1.
    #[inline]
    pub fn of_length(
        graph: &MoveGraph,
        travel: Travel,
        landmarks: Option<&'a Landmarks>,
        end: End,
        area: Area,
    ) -> Self {
        Self::with_costs(graph, travel, landmarks, end, area, [1, 1])
    }

    #[inline]
    fn with_costs(
        graph: &MoveGraph,
        travel: Travel,
        landmarks: Option<&'a Landmarks>,
        end: End,
        area: Area,
        [least_cost, jump_cost]: [u64; 2],
    ) -> Self {
        let moves = travel.moves;
        let jumps = graph.links.landings().iter().filter(|_| travel.with_jumps);
        let walks = jumps
            .map(|(&from, &to)| moves.estimate(if end == End::Goal { to } else { from }, area));
        let by_jump = walks.min().map_or(u64::MAX, |walk| {
            jump_cost * u64::from(moves.straight()) + least_cost * u64::from(walk)
        });
        let landmarks = landmarks.filter(|_| area.cell_count() == 1);
        let landmarks = landmarks.map(|it| it.bounds(end, graph.index(area.min())));
        Self { area, least_cost, by_jump, landmarks, scale: 1 }
    }

    /// That of the landmarks alone.
    #[inline(always)]
    pub fn by_landmarks(&self, index: usize) -> u64 {
        match &self.landmarks {
            Some(bounds) => bounds.at(index) * self.scale,
            None => 0,
        }
    }

    /// That of the landmarks before they were rounded, if that is known, and else 0.
    pub fn unrounded(&self, index: usize) -> u64 {
        self.landmarks.as_ref().map_or(0, |it| it.unrounded(index) * self.scale)
    }

    /// The level of `cell` doesn't matter.
    #[inline(always)]
    pub fn at(&self, cell: Cell, index: usize, moves: Moves) -> u64 {
        let on_foot = self.least_cost * u64::from(moves.estimate(cell, self.area));
        on_foot.min(self.by_jump).max(self.by_landmarks(index))
    }
}
