//! Follows a drag along grid lines, staying on a line until the pointer has clearly left it.

use super::GroundPosition;
use crate::grid::{Cell, Direction, Side};

/// How far the pointer goes, in cells, before a click becomes a drag.
const SLACK: f32 = 0.6;
/// How far it strays from its line, in cells, before the run turns a corner.
const STRAY: f32 = 0.85;
/// The distance between the points at which a fast drag is looked at.
const SAMPLE: f32 = 0.25;

/// Arrays are indexed by axis: x, then y.
#[derive(Clone, Debug)]
pub(super) struct WallRun {
    pressed: Side,
    origin: [f32; 2],
    /// Added to each position. On a wall's face, the ground under the cursor is behind the wall.
    offset: [f32; 2],
    last: [f32; 2],
    line: Option<GridLine>,
}

#[derive(Clone, Copy, Debug)]
struct GridLine {
    axis: usize,
    /// The grid corner that the run has reached.
    corner: [i32; 2],
    /// Whether the cells south or east of the line own the walls.
    owned_after: bool,
}

impl GridLine {
    /// The line of `side`, at its north or west end.
    fn of(side: Side) -> Self {
        let owned_after = matches!(side.direction, Direction::North | Direction::West);
        let cell = if owned_after { side.cell } else { side.beyond() };
        let axis = usize::from(matches!(side.direction, Direction::East | Direction::West));
        Self { axis, corner: [cell.x, cell.y], owned_after }
    }

    /// Goes to the corner nearest to `at`, and lists the sides on the way.
    fn advance(&mut self, at: [f32; 2], sides: &mut Vec<Side>) {
        let goal = at[self.axis].round() as i32;
        while self.corner[self.axis] != goal {
            let before = self.corner;
            self.corner[self.axis] += (goal - before[self.axis]).signum();
            let [x, y] = before.min(self.corner);
            let direction = [Direction::North, Direction::West][self.axis];
            let side = Side { cell: Cell::new(x, y), direction };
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
        Self { pressed, origin, offset, last: origin, line: None }
    }

    /// Whether the pointer has gone far enough to show which way the run goes.
    pub fn is_drag(&self) -> bool {
        self.line.is_some()
    }

    /// The sides newly passed on the way to `position`. There are none until it is a drag.
    pub fn extend(&mut self, position: GroundPosition, may_turn: bool) -> Vec<Side> {
        let (from, to) = (self.last, [position.x + self.offset[0], position.y + self.offset[1]]);
        self.last = to;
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
        sides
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
