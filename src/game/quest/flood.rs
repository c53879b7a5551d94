//! Short searches over the cells that have been seen, among figures that move every turn.

use super::board::{Board, bit};
use super::{Actor, Quest};
use crate::grid::{Area, Cell, Direction};

/// How many steps it is from the nearest source to each cell within a limit.
pub(super) struct Flood {
    window: Area,
    marks: Vec<Mark>,
    /// Nearest first.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unreached,
    Barred,
    /// In this many steps, the last of them in this direction.
    Reached(u32, Direction),
}

impl Flood {
    /// Spreads from `sources`, never into `barred`, and through the closed doors that `opens`.
    pub fn new(
        board: &Board,
        sources: &[Cell],
        limit: u32,
        barred: impl IntoIterator<Item = Cell>,
        opens: impl Fn(Cell, Direction) -> bool,
    ) -> Self {
        let near = Area::around(sources.iter().copied());
        let near = near.map(|area| area.grown(limit.min(u16::MAX.into()) as u16));
        let window = near.zip(board.known()).and_then(|(near, known)| near.intersection(known));
        let window = window.unwrap_or(Cell::default().into());
        let marks = vec![Mark::Unreached; (window.width() * window.height()) as usize];
        let mut flood = Self { window, marks, cells: Vec::new() };
        for cell in barred {
            flood.index(cell).into_iter().for_each(|index| flood.marks[index] = Mark::Barred);
        }
        for &cell in sources {
            if let Some(index) = flood.index(cell) {
                flood.marks[index] = Mark::Reached(0, Direction::South);
                flood.cells.push(cell);
            }
        }
        let mut done = 0;
        while let Some(&cell) = flood.cells.get(done) {
            done += 1;
            let (steps, square) = (flood.steps_to(cell).unwrap_or(limit), board.square(cell));
            if steps >= limit {
                break;
            }
            for side in Direction::ALL {
                let to = cell.step(side);
                if square.steps & bit(side) != 0
                    && let Some(index) = flood.index(to)
                    && matches!(flood.marks[index], Mark::Unreached)
                    && board.is_seen(to)
                    && (square.closed_doors & bit(side) == 0 || opens(cell, side))
                {
                    flood.marks[index] = Mark::Reached(steps + 1, side);
                    flood.cells.push(to);
                }
            }
        }
        flood
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let (min, width) = (self.window.min(), self.window.width());
        match self.window.contains(cell) {
            true => Some(((cell.y - min.y) * width + cell.x - min.x) as usize),
            false => None,
        }
    }

    /// The cells reached, nearest first.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub fn steps_to(&self, cell: Cell) -> Option<u32> {
        match self.marks[self.index(cell)?] {
            Mark::Reached(steps, _) => Some(steps),
            _ => None,
        }
    }

    /// The cells after the source, up to `goal`. It is empty if that was not reached.
    pub fn path_to(&self, goal: Cell) -> Vec<Cell> {
        let (mut path, mut cell) = (Vec::new(), goal);
        while let Some(Mark::Reached(1.., side)) = self.index(cell).map(|index| self.marks[index]) {
            path.push(cell);
            cell = cell.step(side.opposite());
        }
        path.reverse();
        path
    }
}

impl Quest {
    /// Where `actor` can get to in `limit` steps: through friends, and if it `is_wary`, round the
    /// traps that it knows of.
    pub(super) fn flood_for(&self, actor: &Actor, limit: u32, is_wary: bool) -> Flood {
        let is_foe = |other: &&Actor| other.is_monster() != actor.is_monster();
        let foes = self.actors().filter(|it| it.is_on_board() && actor.conditions.veil == 0);
        let mut barred: Vec<_> = foes.filter(is_foe).map(|foe| foe.cell).collect();
        if is_wary && !actor.is_monster() {
            barred.extend(self.traps().filter(|trap| trap.is_armed).map(|trap| trap.cell));
        }
        let opens = |cell, side| !actor.is_monster() && self.missing_key(cell, side).is_none();
        Flood::new(&self.board, &[actor.cell], limit, barred, opens)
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
            let flood = self.flood_for(actor, reach, is_wary);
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
    pub(super) fn scent(&self) -> Flood {
        let company: Vec<_> = self.company().map(|it| it.cell).collect();
        Flood::new(&self.board, &company, self.rules().alarm, [], |_, _| false)
    }
}
