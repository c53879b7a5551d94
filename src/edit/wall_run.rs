//! Follows a drag along grid lines, staying on a line until the pointer has clearly left it, and
//! tells when it runs at a slant instead.

use glam::Vec2;

use super::GroundPosition;
use crate::grid::{Bend, Cell, Direction, Side, slanted_line};

/// How far the pointer goes, in cells, before a click becomes a drag.
const SLACK: f32 = 0.6;
/// How far it strays from its line, in cells, before the run turns a corner.
const STRAY: f32 = 0.85;
/// The distance between the points at which a fast drag is looked at.
const SAMPLE: f32 = 0.25;
/// How far the pointer strays from a straight leg, in cells, and as a share of its length.
const WOBBLE: f32 = 0.55;
const WOBBLE_SHARE: f32 = 0.06;
/// A leg that is flatter than this slope is taken for a straight one.
const FLATTEST: f32 = 0.12;
/// A shorter leg than this, in cells, is only the rounding of a corner.
const SHORTEST_SLANT: f32 = 2.0;

/// Arrays are indexed by axis: x, then y.
#[derive(Clone, Debug)]
pub(super) struct WallRun {
    pressed: Side,
    origin: [f32; 2],
    /// Added to each position. On a wall's face, the ground under the cursor is behind the wall.
    offset: [f32; 2],
    last: [f32; 2],
    line: Option<GridLine>,
    /// Where each leg starts that can't change any more.
    settled: Vec<Vec2>,
    /// Where the pointer has been since the end of those, at least [`SAMPLE`] apart.
    trail: Vec<Vec2>,
    /// All that the run along grid lines has passed.
    sides: Vec<Side>,
}

#[derive(Clone, Copy, Debug)]
struct GridLine {
    axis: usize,
    /// The grid corner that the run has reached.
    corner: [i32; 2],
    /// Whether the cells south or east of the line own the walls.
    owned_after: bool,
    level: i32,
}

impl GridLine {
    /// The line of `side`, at its north or west end.
    fn of(side: Side) -> Self {
        let owned_after = matches!(side.direction, Direction::North | Direction::West);
        let cell = if owned_after { side.cell } else { side.beyond() };
        let axis = usize::from(matches!(side.direction, Direction::East | Direction::West));
        Self { axis, corner: [cell.x, cell.y], owned_after, level: cell.level }
    }

    /// Goes to the corner nearest to `at`, and lists the sides on the way.
    fn advance(&mut self, at: [f32; 2], sides: &mut Vec<Side>) {
        let goal = at[self.axis].round() as i32;
        while self.corner[self.axis] != goal {
            let before = self.corner;
            self.corner[self.axis] += (goal - before[self.axis]).signum();
            let [x, y] = before.min(self.corner);
            let direction = [Direction::North, Direction::West][self.axis];
            let side = Side { cell: Cell::new(x, y).on(self.level), direction };
            sides.push(if self.owned_after { side } else { side.flipped() });
        }
    }

    /// The line at right angles to this one, from the corner that it has reached.
    fn turned(self, at: [f32; 2]) -> Self {
        let owned_after = at[self.axis] >= self.corner[self.axis] as f32;
        Self { axis: 1 - self.axis, owned_after, ..self }
    }
}

impl WallRun {
    pub fn new(pressed: Side, position: GroundPosition) -> Self {
        let (line, position) = (GridLine::of(pressed), [position.x, position.y]);
        let mut middle = line.corner.map(|at| at as f32);
        middle[line.axis] += 0.5;
        let beside = (0..2).all(|axis| (position[axis] - middle[axis]).abs() <= 0.5);
        let origin = if beside { position } else { middle };
        let offset = [origin[0] - position[0], origin[1] - position[1]];
        let (settled, trail, sides) = (Vec::new(), vec![origin.into()], Vec::new());
        Self { pressed, origin, offset, last: origin, line: None, settled, trail, sides }
    }

    /// Whether the pointer has gone far enough to show which way the run goes.
    pub fn is_drag(&self) -> bool {
        self.line.is_some()
    }

    /// The sides newly passed on the way to `position`. There are none until it is a drag.
    pub fn extend(&mut self, position: GroundPosition, may_turn: bool) -> Vec<Side> {
        let (from, to) = (self.last, [position.x + self.offset[0], position.y + self.offset[1]]);
        self.last = to;
        if self.trail.last().is_none_or(|last| last.distance(to.into()) >= SAMPLE) {
            self.trail.push(to.into());
            self.settle();
        }
        let mut sides = Vec::new();
        let Some(mut line) = self.line.or_else(|| self.begin(to, &mut sides)) else { return sides };
        let samples = ((to[0] - from[0]).hypot(to[1] - from[1]) / SAMPLE).ceil().max(1.0);
        for sample in 1..=samples as u32 {
            let share = sample as f32 / samples;
            let at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
            let across = 1 - line.axis;
            if may_turn && (at[across] - line.corner[across] as f32).abs() > STRAY {
                line = line.turned(at);
            }
            line.advance(at, &mut sides);
        }
        self.line = Some(line);
        self.sides.extend(&sides);
        sides
    }

    /// Fixes all legs but the last two, so that the walls far behind the pointer keep still.
    fn settle(&mut self) {
        if let [settled @ .., start, _, _] = &turns(&self.trail)[..] {
            self.settled.extend(settled.iter().map(|&at| self.trail[at]));
            self.trail.drain(..*start);
        }
    }

    /// All that [`Self::extend`] has given.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// The drag as straight legs from corner to corner, or nothing if none of them is slanted.
    pub fn slanted(&self) -> Vec<(Side, Bend)> {
        let trail = [&self.trail[..], &[self.last.into()]].concat();
        let open = turns(&trail).into_iter().map(|at| trail[at]);
        let turns = Vec::from_iter(self.settled.iter().copied().chain(open));
        let corner = |at: Vec2| {
            Cell::new(at.x.round() as i32, at.y.round() as i32).on(self.pressed.cell.level)
        };
        let (mut from, mut sides, mut has_slant) = (corner(turns[0]), Vec::new(), false);
        for &[start, end] in turns.array_windows() {
            let (gone, mut to) = ((end - start).abs(), corner(end));
            if gone.min_element() > STRAY.max(FLATTEST * gone.max_element()) {
                has_slant |= gone.length() > SHORTEST_SLANT && to.x != from.x && to.y != from.y;
            } else {
                to = super::shapes::straightened(from, to);
            }
            sides.extend(slanted_line(from, to));
            from = to;
        }
        if has_slant { sides } else { Vec::new() }
    }

    /// The first line. Near a corner, the side pressed may lie across the way the drag goes.
    fn begin(&self, to: [f32; 2], sides: &mut Vec<Side>) -> Option<GridLine> {
        let gone = [0, 1].map(|axis| (to[axis] - self.origin[axis]).abs());
        let axis = usize::from(gone[1] > gone[0]);
        if gone[axis] < SLACK {
            return None;
        }
        let mut line = GridLine::of(self.pressed);
        line.corner[line.axis] = self.origin[line.axis].round() as i32;
        if line.axis != axis {
            return Some(line.turned(self.origin));
        }
        // A press just short of a corner means that corner, and not the edge behind it.
        let ahead = (line.corner[axis] as f32 - self.origin[axis])
            * (to[axis] - self.origin[axis]).signum();
        if !(0.0..=SAMPLE).contains(&ahead) {
            sides.push(self.pressed);
        }
        Some(line)
    }
}

/// The places in `trail` of its ends and of its clear turns, by Douglas and Peucker's method.
fn turns(trail: &[Vec2]) -> Vec<usize> {
    let (mut kept, mut from, mut ends) = (vec![0], 0, vec![trail.len() - 1]);
    while let Some(&to) = ends.last() {
        let leg = trail[to] - trail[from];
        let stray = |at: &usize| {
            let gone = trail[*at] - trail[from];
            gone.distance(leg * (gone.dot(leg) / leg.length_squared().max(1e-6)).clamp(0.0, 1.0))
        };
        // A right angle strays by most of the leg's shorter side, and must never pass for wobble.
        let allowed = (WOBBLE_SHARE * leg.length()).min(leg.abs().min_element() / 3.0).max(WOBBLE);
        let farthest = (from + 1..to).max_by(|a, b| stray(a).total_cmp(&stray(b)));
        match farthest.filter(|at| stray(at) > allowed) {
            Some(turn) => ends.push(turn),
            None => {
                kept.push(to);
                from = to;
                ends.pop();
            }
        }
    }
    kept
}
