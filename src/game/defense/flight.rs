//! Points between the cells, and straight lines that walls, floors and roofs stop or turn back. All of it is exact.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::file::is_default;
use crate::grid::{Cell, Direction, Grid, Trait, Zone};
use crate::world::Position;

/// A place on the map in thousandths of a cell. The middle of cell (0, 0) is (500, 500).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FixedPoint {
    /// To the east.
    pub x: i32,
    /// To the south.
    pub y: i32,
    /// Upwards: [`Self::STOREY`] for each level, however the ground is raised.
    #[serde(default, skip_serializing_if = "is_default")]
    pub z: i32,
}

impl FixedPoint {
    pub const CELL: i32 = 1000;
    pub const STOREY: i32 = 1500;
    /// How far the floor is below the middle of a cell. It is most of a storey, so that a shot from
    /// the rim of a floor clears it on its way to the cell below.
    const FLOOR: i32 = 1000;

    pub fn cell(self) -> Cell {
        let level = self.z.saturating_add(Self::FLOOR).div_euclid(Self::STOREY);
        Cell::new(self.x.div_euclid(Self::CELL), self.y.div_euclid(Self::CELL)).on(level)
    }

    /// Its x and y in cells, for drawing.
    pub fn in_cells(self) -> [f32; 2] {
        [self.x, self.y].map(|value| value as f32 / Self::CELL as f32)
    }

    pub(super) fn distance_squared(self, other: Self) -> u64 {
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        square(self.x, other.x) + square(self.y, other.y) + square(self.z, other.z)
    }

    pub(super) fn distance(self, other: Self) -> u32 {
        self.distance_squared(other).isqrt() as u32
    }

    /// The point `distance` along the line to `other`, which may be beyond it.
    pub(super) fn towards(self, other: Self, distance: u32) -> Self {
        let whole = i64::from(self.distance(other).max(1));
        let part =
            |from: i32, to: i32| from + (i64::from(to - from) * i64::from(distance) / whole) as i32;
        Self { x: part(self.x, other.x), y: part(self.y, other.y), z: part(self.z, other.z) }
    }
}

impl From<Cell> for FixedPoint {
    /// The middle of the cell.
    fn from(cell: Cell) -> Self {
        let middle = |index: i32| index.saturating_mul(Self::CELL).saturating_add(Self::CELL / 2);
        Self { x: middle(cell.x), y: middle(cell.y), z: cell.level.saturating_mul(Self::STOREY) }
    }
}

impl From<Position> for FixedPoint {
    /// Between storeys, it is on that of the nearer cell, and so never inside a floor.
    fn from(Position { from, to, progress }: Position) -> Self {
        let (start, mut gone) = (Self::from(from), (progress / (Position::STEP / 1000)) as i32);
        let mut z = start.z;
        if from.level != to.level && gone >= Self::CELL / 2 {
            (z, gone) = (Self::from(to).z, gone.max(Self::CELL / 2 + 1));
        }
        Self { x: start.x + (to.x - from.x) * gone, y: start.y + (to.y - from.y) * gone, z }
    }
}

/// Where a shot is. It keeps its cell, so that on a wall's very line it knows which side it is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Flight {
    pub at: FixedPoint,
    pub cell: Cell,
}

/// The lines of the walls that were met: one, or in a corner both. Or else that of a floor or a roof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mirror {
    x: Option<i32>,
    y: Option<i32>,
    z: Option<i32>,
}

impl Mirror {
    pub fn reflect(self, point: FixedPoint) -> FixedPoint {
        let across = |line: Option<i32>, value: i32| line.map_or(value, |line| 2 * line - value);
        let FixedPoint { x, y, z } = point;
        FixedPoint { x: across(self.x, x), y: across(self.y, y), z: across(self.z, z) }
    }
}

impl Flight {
    pub fn new(at: FixedPoint) -> Self {
        Self { at, cell: at.cell() }
    }

    pub fn reaches(mut self, grid: &Grid, point: FixedPoint) -> bool {
        self.fly(grid, point).is_ok()
    }

    /// Goes to `end`, edge by edge. At a wall it stops with `cell` before the wall and `at`
    /// unchanged; mirroring both `at` and `end` then continues the line as a bounce.
    pub fn fly(&mut self, grid: &Grid, end: FixedPoint) -> Result<(), Mirror> {
        let start = self.at;
        let (width, height) = (end.x.abs_diff(start.x), end.y.abs_diff(start.y));
        let across = if end.x < start.x { Direction::West } else { Direction::East };
        let along = if end.y < start.y { Direction::North } else { Direction::South };
        let open = |cell: Cell, side: Direction| {
            !grid.edge(cell, side).stops_sight()
                && !grid.block(cell.step(side)).traits(Zone::Center).has(Trait::BlocksSight)
        };
        loop {
            let cell = self.cell;
            let side = FixedPoint::CELL;
            let x = crossed(cell.x * side, side, start.x, end.x);
            let y = crossed(cell.y * side, side, start.y, end.y);
            if start.z != end.z && self.change_storey(grid, end, [x, y])? {
                continue;
            }
            let time = |line: i32, from: i32, other: u32| {
                u64::from(line.abs_diff(from)) * u64::from(other)
            };
            let order = match (x, y) {
                (None, None) => break,
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (Some(x), Some(y)) => time(x, start.x, height).cmp(&time(y, start.y, width)),
            };
            let round = |first, second| open(cell, first) && open(cell.step(first), second);
            self.cell = match order {
                Ordering::Less if open(cell, across) => cell.step(across),
                Ordering::Less => return Err(Mirror { x, y: None, z: None }),
                Ordering::Greater if open(cell, along) => cell.step(along),
                Ordering::Greater => return Err(Mirror { x: None, y, z: None }),
                // Exactly through a corner, a shot passes where sight does.
                Ordering::Equal if round(across, along) || round(along, across) => {
                    cell.step(across).step(along)
                }
                Ordering::Equal => {
                    return Err(match (open(cell, across), open(cell, along)) {
                        (false, true) => Mirror { x, y: None, z: None },
                        (true, false) => Mirror { x: None, y, z: None },
                        _ => Mirror { x, y, z: None },
                    });
                }
            };
        }
        self.at = end;
        Ok(())
    }

    /// Goes on to the next storey if the line to `end` leaves this one before it crosses `x` or `y`,
    /// and says whether it does.
    fn change_storey(
        &mut self,
        grid: &Grid,
        end: FixedPoint,
        [x, y]: [Option<i32>; 2],
    ) -> Result<bool, Mirror> {
        let (start, floor) = (self.at, self.cell.level * FixedPoint::STOREY - FixedPoint::FLOOR);
        let Some(z) = crossed(floor, FixedPoint::STOREY, start.z, end.z) else { return Ok(false) };
        let length = |from: i32, to: i32| u64::from(from.abs_diff(to));
        let order = |line: Option<i32>, from: i32, to: i32| {
            let other = length(from, line?) * length(start.z, end.z);
            Some((length(start.z, z) * length(from, to)).cmp(&other))
        };
        let next = if end.z > start.z { self.cell.above() } else { self.cell.below() };
        let is_open = grid.is_open_above(self.cell.min(next));
        match order(x, start.x, end.x).max(order(y, start.y, end.y)) {
            Some(Ordering::Greater) => Ok(false),
            _ if is_open => {
                self.cell = next;
                Ok(true)
            }
            // Exactly on the rim of a floor, it goes round that.
            Some(Ordering::Equal) => Ok(false),
            _ => Err(Mirror { x: None, y: None, z: Some(z) }),
        }
    }
}

/// The line by which a move from `start` to `end` leaves the row, column or storey that begins
/// at `low`, if it does.
fn crossed(low: i32, extent: i32, start: i32, end: i32) -> Option<i32> {
    let high = low + extent;
    match end.cmp(&start) {
        Ordering::Less => (end < low).then_some(low),
        Ordering::Greater => (end > high).then_some(high),
        Ordering::Equal => None,
    }
}
