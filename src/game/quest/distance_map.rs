//! Short searches over the cells that have been seen, among figures that move every turn.

use super::board::{Board, CellInfo, bit};
use super::{Actor, Quest};
use crate::grid::{Area, Cell, Direction, Flood, LEVELS};

/// How many steps it is from the nearest source to each cell within a limit.
pub(super) struct DistanceMap {
    /// Barred cells have no arrival.
    flood: Flood<Option<Arrival>>,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Arrival {
    steps: u32,
    /// The columns, rows and storeys to the cell before.
    back: [i8; 3],
}

impl DistanceMap {
    /// Spreads from `sources`, never into `barred`, and through the closed doors that `opens`.
    pub fn new(
        board: &Board,
        sources: &[Cell],
        limit: u32,
        barred: impl IntoIterator<Item = Cell>,
        opens: impl Fn(Cell, Direction) -> bool,
    ) -> Self {
        let near = Area::around(sources.iter().copied());
        let near = near.map(|area| area.grown(limit.min(u16::MAX.into()) as u16).through(LEVELS));
        let window = near.zip(board.known()).and_then(|(near, known)| near.intersection(known));
        let mut flood = Flood::new(window.unwrap_or(Cell::default().into()));
        for cell in barred.into_iter().filter(|cell| !sources.contains(cell)) {
            flood.seed(cell, None);
            flood.pop();
        }
        for &cell in sources {
            flood.seed(cell, Some(Arrival { steps: 0, back: [0; 3] }));
        }
        let mut cells = Vec::new();
        while let Some((cell, Some(Arrival { steps, .. }))) = flood.pop() {
            cells.push(cell);
            if steps == limit {
                continue;
            }
            let shut = |info: CellInfo| match info.closed_doors {
                0 => 0,
                doors => (Direction::ALL.into_iter())
                    .filter(|&side| doors & info.steps & bit(side) != 0 && !opens(cell, side))
                    .map(bit)
                    .sum(),
            };
            for next in board.neighbours(cell, shut) {
                if board.is_seen(next) {
                    let back = [cell.x - next.x, cell.y - next.y, cell.level - next.level];
                    let back = back.map(|it| it as i8);
                    flood.seed(next, Some(Arrival { steps: steps + 1, back }));
                }
            }
        }
        Self { cells, flood }
    }

    /// The cells reached, nearest first.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub fn steps_to(&self, cell: Cell) -> Option<u32> {
        Some(self.flood.get(cell)??.steps)
    }

    /// The cells after the source, up to `goal`. It is empty if that was not reached.
    pub fn path_to(&self, goal: Cell) -> Vec<Cell> {
        let (mut path, mut cell) = (Vec::new(), goal);
        while let Some(Some(Arrival { steps: 1.., back: [east, south, up] })) = self.flood.get(cell)
        {
            path.push(cell);
            cell = cell.offset(east.into(), south.into()).on(cell.level + i32::from(up));
        }
        path.reverse();
        path
    }
}

impl Quest {
    /// Where `actor` can get to in `limit` steps: through friends, and if it `is_wary`, round the
    /// traps that it knows of.
    pub(super) fn distances_for(&self, actor: &Actor, limit: u32, is_wary: bool) -> DistanceMap {
        let is_foe = |other: &&Actor| other.is_monster() != actor.is_monster();
        let foes = self.actors().filter(|it| it.is_on_board() && actor.conditions.veil == 0);
        let mut barred: Vec<_> = foes.filter(is_foe).map(|foe| foe.cell).collect();
        if is_wary && !actor.is_monster() {
            barred.extend(self.traps().filter(|trap| trap.is_armed).map(|trap| trap.cell));
        }
        let breaks_doors = actor.hearing().is_some();
        let opens = |cell, side| match actor.is_monster() {
            true => breaks_doors && self.can_break(cell, side),
            false => self.missing_key(cell, side).is_none(),
        };
        DistanceMap::new(&self.board, &[actor.cell], limit, barred, opens)
    }

    /// The cells of `distances` in which `actor` can stop, nearest first.
    pub(super) fn free_cells(&self, actor: &Actor, distances: &DistanceMap) -> Vec<Cell> {
        let is_free = |cell: &Cell| *cell == actor.cell || self.actor_at(*cell).is_none();
        distances.cells().iter().copied().filter(is_free).collect()
    }

    /// The shortest walk of `actor` to a cell that `fits`. It looks nearby first, so that a short
    /// walk on a large map costs little.
    pub(super) fn way(
        &self,
        actor: &Actor,
        limit: u32,
        is_wary: bool,
        fits: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let (mut reach, mut tried) = (limit.min(12), 0);
        loop {
            let flood = self.distances_for(actor, reach, is_wary);
            if let Some(&goal) = flood.cells()[tried..].iter().find(|&&cell| fits(cell)) {
                return Some(flood.path_to(goal));
            }
            if reach == limit || flood.steps_to(*flood.cells().last()?) < Some(reach) {
                return None;
            }
            (reach, tried) = (limit.min(reach.saturating_mul(4)), flood.cells().len());
        }
    }

    /// How far each cell is from the party for a monster, were no figure in the way.
    pub(super) fn party_distances(&self) -> DistanceMap {
        self.party_distances_for(false)
    }

    pub(super) fn party_distances_for(&self, breaks_doors: bool) -> DistanceMap {
        let opens = |cell, side| breaks_doors && self.can_break(cell, side);
        let party_members: Vec<_> = self.party_members().map(|it| it.cell).collect();
        DistanceMap::new(&self.board, &party_members, self.rules().alarm, [], opens)
    }
}
