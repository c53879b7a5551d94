//! The walls round a roof's cells, as they are drawn: closed loops of lines.

use glam::{BVec2, Vec2};
use rustc_hash::FxHashSet;

use crate::dungeon::Dungeon;
use crate::grid::{Cell, Side};
use crate::render::projection::{CELL, heading, middle};

/// A corner may be this many units off a line, and still be on it.
const TOLERANCE: f32 = 0.9;

/// A part of a loop, with the roof on its right.
#[derive(Clone, Copy)]
pub struct Line {
    pub from: Vec2,
    pub to: Vec2,
    /// The side that it starts on.
    pub side: Side,
}

impl Line {
    pub fn tangent(&self) -> Vec2 {
        (self.to - self.from).normalize_or(Vec2::X)
    }

    /// The sine of the turn to `next`, which is positive round an outer corner.
    pub fn turn_to(&self, next: &Self) -> f32 {
        self.tangent().perp_dot(next.tangent())
    }

    /// Where this line ends and `next` starts, once each is moved out by its own distance.
    pub fn mitre(&self, own: f32, next: &Self, other: f32) -> [Vec2; 2] {
        let (a, b, turn) = (-self.tangent().perp(), -next.tangent().perp(), self.turn_to(next));
        let shifts = match () {
            () if own == other => [(a + b) * own / (1.0 + a.dot(b)).max(0.5); 2],
            () if turn.abs() > 0.7 => [(a.perp() * other - b.perp() * own) / turn; 2],
            () => [a * own, b * other],
        };
        shifts.map(|shift| self.to + shift)
    }
}

/// The points of the line on `side`, clockwise round its cell, if that is drawn off the grid.
fn bent_points(dungeon: &Dungeon, side: Side) -> Option<Vec<Vec2>> {
    let points = dungeon.contours().curve(side)?.points();
    Some(points.map(|at| at.as_vec2() * CELL as f32).collect())
}

/// The loops round `cells`, with at least one line for each side. Each starts at its sharpest corner.
pub fn trace(dungeon: &Dungeon, cells: &FxHashSet<Cell>) -> Vec<Vec<Line>> {
    let border = cells.iter().flat_map(|&cell| Side::all(cell));
    let mut border = Vec::from_iter(border.filter(|side| !cells.contains(&side.beyond())));
    border.sort();
    let next = |side: Side| {
        let along = side.direction.turned(1);
        let ahead = Side { cell: side.cell.step(along), ..side };
        match (cells.contains(&ahead.cell), cells.contains(&ahead.beyond())) {
            (false, _) => Side { direction: along, ..side },
            (true, false) => ahead,
            (true, true) => Side { cell: ahead.beyond(), direction: along.opposite() },
        }
    };
    let (mut seen, mut loops) = (FxHashSet::default(), Vec::new());
    for first in border {
        let sides = std::iter::successors(Some(first), |&side| Some(next(side)));
        let lines = lines(dungeon, &Vec::from_iter(sides.take_while(|&side| seen.insert(side))));
        loops.extend(Some(lines).filter(|lines| lines.len() > 2));
    }
    loops
}

fn lines(dungeon: &Dungeon, sides: &[Side]) -> Vec<Line> {
    let bent = Vec::from_iter(sides.iter().map(|&side| bent_points(dungeon, side)));
    let mut starts = Vec::new();
    for (index, &side) in sides.iter().enumerate() {
        let corner = heading(side.direction) + heading(side.direction.turned(-1));
        let corner = middle(side.cell) + corner.as_vec2() * (CELL / 2) as f32;
        match (&bent[index], &bent[(index + sides.len() - 1) % sides.len()]) {
            (Some(own), _) => starts.extend(own[..own.len() - 1].iter().map(|&at| (at, side))),
            (None, Some(previous)) => starts.push((previous[previous.len() - 1], side)),
            (None, None) => starts.push((corner, side)),
        }
    }
    let ends = starts.iter().cycle().skip(1);
    let lines = starts.iter().zip(ends).map(|(&(from, side), &(to, _))| Line { from, to, side });
    let mut lines = Vec::from_iter(lines.filter(|line| line.from.distance(line.to) > 0.1));
    let previous = |index: usize| &lines[(index + lines.len() - 1) % lines.len()];
    let starts_side = |&index: &usize| previous(index).side != lines[index].side;
    let bend =
        |&index: &usize| (previous(index).tangent().dot(lines[index].tangent()) * 100.0) as i32;
    let sharpest = (0..lines.len()).filter(starts_side).min_by_key(bend).unwrap_or(0);
    lines.rotate_left(sharpest);
    lines
}

/// `lines`, in groups that each run straight.
pub fn straight_runs(mut lines: &[Line]) -> Vec<&[Line]> {
    let mut runs = Vec::new();
    while let Some(first) = lines.first() {
        let goes_on = |pair: &&[Line]| {
            let chord = (pair[1].to - first.from).normalize_or_zero();
            chord.perp_dot(pair[0].to - first.from).abs() <= TOLERANCE
                && chord.dot(pair[1].tangent()) > 0.98
        };
        let (run, rest) = lines.split_at(1 + lines.windows(2).take_while(goes_on).count());
        runs.push(run);
        lines = rest;
    }
    runs
}

/// One line for all of a straight `run`.
pub fn joined(run: &[Line]) -> Line {
    Line { to: run[run.len() - 1].to, ..run[0] }
}

/// The middle and the radii of `loops`, if they are one that is round.
pub fn ellipse(loops: &[Vec<Line>]) -> Option<(Vec2, Vec2)> {
    let [lines] = loops else { return None };
    let corners = || lines.iter().map(|line| line.from);
    let (min, max) = (corners().reduce(Vec2::min)?, corners().reduce(Vec2::max)?);
    let (centre, radii) = ((min + max) / 2.0, (max - min) / 2.0);
    let radius = |at: Vec2| ((at - centre) / radii).length();
    let most = corners().map(radius).fold(0.0, f32::max);
    let slants = |line: &&Line| (line.to - line.from).abs().cmpgt(Vec2::ONE) == BVec2::TRUE;
    let is_round = lines.iter().all(|line| radius(line.from.midpoint(line.to)) > 0.86 * most)
        && lines.iter().filter(slants).count() >= 4
        && radii.max_element() < 1.45 * radii.min_element();
    is_round.then_some((centre, radii * most))
}
