//! How far a wall is drawn from the edge that it stands on. No rule reads it.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Element, Grid, Side, Trait};
use crate::file::is_default;

/// The steps into which a cell's side is divided.
const STEPS: f64 = 64.0;
/// An end moves by half a cell at most, so a cell's middle stays on its own side of the wall.
const MAX_SHIFT: i8 = 32;
const MAX_ARC: i8 = 90;

/// The slant and the curve of a wall or a door. The default is straight along its edge.
///
/// It is measured from its own side, so it stays true when that is turned.
///
/// ```
/// use undercroft::catalog::Catalog;
/// use undercroft::grid::{Area, Cell, Grid, Region, Size, Zone};
///
/// let (kinds, tower) = (Catalog::built_in(), Area::spanning(Cell::new(1, 1), Cell::new(7, 7)));
/// let mut grid = Grid::new(Size::new(9, 9)?);
/// let cells = Region::ellipse(tower);
/// cells.cells().for_each(|cell| _ = grid.place(cell, Zone::Bottom, kinds.kind("stone")));
/// cells.border().for_each(|at| _ = grid.place(at.cell, at.direction, kinds.kind("stone-wall")));
/// grid.round_walls(tower);
/// assert!(cells.border().all(|side| !grid.bend(side).is_straight()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "StoredBend", into = "StoredBend")]
pub struct Bend {
    /// Each end's shift, clockwise round the cell: along the side, and out of the cell.
    ends: [[i8; 2]; 2],
    /// The degrees through which it turns. More than 0 bulges out of the cell.
    arc: i8,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Bend")]
struct StoredBend {
    #[serde(skip_serializing_if = "is_default")]
    from: [i32; 2],
    #[serde(skip_serializing_if = "is_default")]
    to: [i32; 2],
    #[serde(skip_serializing_if = "is_default")]
    arc: i32,
}

#[derive(Debug, thiserror::Error)]
enum BendError {
    #[error("a bend moves an end by {0}, but the limit is {MAX_SHIFT} either way")]
    Shift(i32),
    #[error("a bend has an arc of {0} degrees, but the limit is {MAX_ARC} either way")]
    Arc(i32),
}

impl TryFrom<StoredBend> for Bend {
    type Error = BendError;

    fn try_from(StoredBend { from, to, arc }: StoredBend) -> Result<Self, BendError> {
        let exceeds = |number: i32, most: i8| number.unsigned_abs() > most as u32;
        match from.into_iter().chain(to).find(|&shift| exceeds(shift, MAX_SHIFT)) {
            Some(shift) => Err(BendError::Shift(shift)),
            None if exceeds(arc, MAX_ARC) => Err(BendError::Arc(arc)),
            None => Ok(Self { ends: [from, to].map(|end| end.map(|it| it as i8)), arc: arc as i8 }),
        }
    }
}

impl From<Bend> for StoredBend {
    fn from(bend: Bend) -> Self {
        let [from, to] = bend.ends.map(|end| end.map(i32::from));
        Self { from, to, arc: bend.arc.into() }
    }
}

impl Bend {
    /// The bend that takes a wall on `side` from the first of `ends` to the second, clockwise round
    /// its cell, with its middle `bulge` further out. All are in cells, and are cut to the limits.
    pub(crate) fn between(side: Side, ends: [DVec2; 2], bulge: f64) -> Self {
        let (corners, limit) = (side.corners(), f64::from(MAX_SHIFT));
        let shift = |end: usize| {
            let by = (ends[end] - corners[end].corner()) * STEPS;
            axes(side.direction).map(|axis| by.dot(axis).round().clamp(-limit, limit) as i8)
        };
        // A ratio stands for the arc tangent, which differs between platforms.
        let depth = 2.0 * bulge / ends[0].distance(ends[1]);
        let quarter = depth * (15.0 + 4.0 * depth * depth) / (15.0 + 9.0 * depth * depth);
        let arc = 4.0 * quarter.to_degrees();
        Self { ends: [shift(0), shift(1)], arc: (arc.round() as i8).clamp(-MAX_ARC, MAX_ARC) }
    }

    /// Whether it leaves a wall on its edge.
    pub fn is_straight(self) -> bool {
        self == Self::default()
    }

    /// The same line, for the neighbour's side of the edge.
    #[must_use]
    pub fn flipped(self) -> Self {
        let [from, to] = self.ends.map(|end| end.map(|it| -it));
        Self { ends: [to, from], arc: -self.arc }
    }

    /// Its mirror image.
    #[must_use]
    pub fn mirrored(self) -> Self {
        let [from, to] = self.ends.map(|[along, out]| [-along, out]);
        Self { ends: [to, from], ..self }
    }

    /// How far it moves each of [`Side::corners`] on the map, in cells, on a side in `direction`.
    pub(crate) fn shifts(self, direction: Direction) -> [DVec2; 2] {
        let [along, out] = axes(direction);
        self.ends.map(|[x, y]| (along * f64::from(x) + out * f64::from(y)) / STEPS)
    }

    /// How steeply it leaves the line between its ends, as a parabola of the arc's depth.
    pub(crate) fn slope(self) -> f64 {
        2.0 * (f64::from(self.arc).to_radians() / 4.0).tan()
    }
}

/// The way that a side runs, clockwise round its cell, and the way out of the cell.
fn axes(direction: Direction) -> [DVec2; 2] {
    [direction.turned(1), direction].map(|way| Cell::default().step(way).corner())
}

impl Side {
    /// Its ends, clockwise round its cell. A corner is named by the cell to its south-east.
    pub(crate) fn corners(self) -> [Cell; 2] {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| self.cell.offset(x, y));
        [self.direction, self.direction.turned(1)].map(|way| corners[way as usize])
    }

    /// The edges that meet at the north-west corner of `cell`, clockwise from the northern one.
    /// Each starts at that corner, and the next lies on the other side of its cell.
    pub(crate) fn leaving(corner: Cell) -> [Self; 4] {
        use Direction::{East, North, South, West};
        [((0, -1), West), ((0, 0), North), ((-1, 0), East), ((-1, -1), South)]
            .map(|((x, y), direction)| Self { cell: corner.offset(x, y), direction })
    }
}

impl Element {
    /// Whether, on a side, it is a wall or a door, which fixtures follow.
    pub(crate) fn takes_bend(&self) -> bool {
        self.kind().height() > 0 || self.has(Trait::BlocksWalking) || self.has(Trait::Door)
    }
}

impl Grid {
    /// The bend of the wall or the door on the edge of `side`, whichever cell owns that.
    pub fn bend(&self, side: Side) -> Bend {
        let own = |side: Side| {
            let block = Some(self.block(side.cell)).filter(|block| block.has_bends())?;
            block.stack(side.zone()).iter().map(Element::bend).find(|bend| !bend.is_straight())
        };
        own(side).or_else(|| own(side.flipped()).map(Bend::flipped)).unwrap_or_default()
    }

    /// Bends the walls and doors on both sides of the edge of `side`.
    pub fn set_bend(&mut self, side: Side, bend: Bend) {
        for (side, bend) in [(side, bend), (side.flipped(), bend.flipped())] {
            let differs = |it: &Element| it.takes_bend() && it.bend() != bend;
            if !self.block(side.cell).stack(side.zone()).iter().any(differs) {
                continue;
            }
            self.update(side.cell, |block| {
                block.edit(side.zone(), |stack| {
                    for element in stack.iter_mut().filter(|it| differs(it)) {
                        *element = element.clone().with_bend(bend);
                    }
                });
            });
        }
    }

    /// Each of `sides` with its bend, to give to what takes the place of the walls there.
    pub(crate) fn bends(&self, sides: impl IntoIterator<Item = Side>) -> Vec<(Side, Bend)> {
        sides.into_iter().map(|side| (side, self.bend(side))).collect()
    }

    pub(crate) fn set_bends(&mut self, bends: Vec<(Side, Bend)>) {
        bends.into_iter().for_each(|(side, bend)| self.set_bend(side, bend));
    }

    /// Whether a wall or a door stands on the edge of `side`.
    pub(crate) fn can_bend(&self, side: Side) -> bool {
        self.edge_elements(side.cell, side.direction).any(Element::takes_bend)
    }
}

/// The edges that stand for the straight line between the north-west corners of two cells, in
/// order, each with the bend that puts a wall on that line. All get an equal share of it.
pub fn slanted_line(from: Cell, to: Cell) -> Vec<(Side, Bend)> {
    let (east, south) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
    let count = east.abs() + south.abs();
    let point = |nth: i64| from.corner().lerp(to.corner(), nth as f64 / count as f64);
    let across = if east > 0 { Direction::East } else { Direction::West };
    let down = if south > 0 { Direction::South } else { Direction::North };
    // A tie goes east, so that a line and its reverse have the same edges.
    let columns = |nth: i64| (2 * east.abs() * nth + count - i64::from(east < 0)) / (2 * count);
    let mut corner = from;
    let edge = |nth: i64| {
        let way = if columns(nth + 1) > columns(nth) { across } else { down };
        let side = Side::leaving(corner)[way as usize];
        corner = corner.step(way);
        (side, Bend::between(side, [point(nth), point(nth + 1)], 0.0))
    };
    (0..count).map(edge).collect()
}
