//! Whose ground is drawn where in a cell that a curve runs through.

use glam::{DVec2, Vec2};

use super::Contours;
use crate::grid::{Cell, Curve, Side};

/// A curve that may cross a cell.
#[derive(Clone, Copy)]
pub(crate) struct Border {
    pub side: Side,
    pub curve: Curve,
    /// The cells whose ground lies inside it and outside it, of those nearest to the crossed one.
    pub grounds: [Cell; 2],
}

/// A cell, divided. A point has the ground that is beyond the last border on the way to it from
/// `anchor`, or the cell's own if there is none.
pub(crate) struct Pieces {
    pub anchor: DVec2,
    pub borders: Vec<Border>,
}

impl Contours<'_> {
    /// How `cell` is divided, if any line leaves the grid at it.
    pub fn pieces(self, cell: Cell) -> Option<Pieces> {
        let off_grid = |side: Side| self.curve(side).filter(|curve| curve.leaves(side));
        let own = Side::all(cell).map(|side| (side, off_grid(side)));
        let mut borders = Vec::from_iter(own.iter().filter_map(|&(side, curve)| {
            Some(Border { side, curve: curve?, grounds: [cell, self.ground_beyond(side)] })
        }));
        for (nth, &(first, curve)) in own.iter().enumerate() {
            // Clockwise round the corner where `first` ends: this cell, then the three others.
            let (next, next_curve) = own[(nth + 1) % 4];
            let diagonal = first.beyond().step(next.direction);
            let ring = [cell, first.beyond(), diagonal, next.beyond()];
            let far = [
                Side { cell: ring[1], direction: next.direction },
                Side { cell: diagonal, direction: first.direction.opposite() },
            ];
            let parts = [curve, off_grid(far[0]), off_grid(far[1]), next_curve];
            let ground = |at: usize| {
                let joins = |other: usize| {
                    let (low, high) = (at.min(other), at.max(other));
                    parts[low..high].iter().all(Option::is_none)
                        || parts[high..].iter().chain(&parts[..low]).all(Option::is_none)
                };
                let mut nearest = [0, 1, 3, 2].into_iter().filter(|&other| joins(other));
                ring[nearest.find(|&it| it == 0 || self.grid.contains(ring[it])).unwrap_or(at)]
            };
            for (at, side) in [(1, far[0]), (2, far[1])] {
                let grounds = [ground(at), ground(at + 1)];
                borders.extend(parts[at].map(|curve| Border { side, curve, grounds }));
            }
        }
        let corners = || own.iter().map(|(side, _)| self.corner(side.corners()[0]));
        (!borders.is_empty()).then(|| Pieces { anchor: corners().sum::<DVec2>() / 4.0, borders })
    }

    /// The neighbour across `side`. Off the map, it is the nearest cell that is outside the same wall.
    fn ground_beyond(self, side: Side) -> Cell {
        let ways = [0, 1].into_iter().flat_map(|steps| [-1, 1].map(|turns| (steps, turns)));
        let mut sides = ways.map(|(steps, turns)| {
            let direction = side.direction.turned(turns);
            Side { cell: side.cell.steps(direction, steps), direction }
        });
        let is_off = !self.grid.contains(side.beyond()) && !self.grid.bend(side).is_straight();
        let wall = sides.find(|&it| is_off && !self.grid.bend(it).is_straight());
        wall.unwrap_or(side).beyond()
    }
}

/// If the way from `anchor` to `at` crosses a piece of a border: the share of the way at which it
/// does, and whether it then is outside that.
#[inline]
pub(crate) fn crossing(anchor: Vec2, at: Vec2, [from, to]: [Vec2; 2]) -> Option<(f32, bool)> {
    let is_left = |end: Vec2| (at - anchor).perp_dot(end - anchor) < 0.0;
    let [before, after] = [anchor, at].map(|it| (to - from).perp_dot(it - from));
    (is_left(from) != is_left(to) && (before < 0.0) != (after < 0.0))
        .then(|| (before / (before - after), after < 0.0))
}

impl Pieces {
    /// The cells whose ground may show, each once.
    pub fn grounds(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.borders.iter().flat_map(|border| border.grounds));
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
