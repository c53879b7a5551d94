//! A room of a layout: its shape, its purpose, and which of its cells are doorways and open floor.

use serde::Deserialize;

use super::layout::{Claim, Layout, SpaceId};
use super::theme::KindRef;
use crate::grid::{Area, Cell, Direction};

#[derive(Clone, Copy)]
pub(super) struct Room {
    /// The rectangle round its cells.
    pub area: Area,
    pub space: SpaceId,
    pub shape: Shape,
    pub purpose: Purpose,
    pub is_pillared: bool,
    /// What its building is made of, in place of its theme's wall.
    pub wall: Option<&'static KindRef>,
    pub roof: Option<&'static KindRef>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Rectangle,
    Round,
    /// Without the corner that is clockwise from this side.
    L(Direction),
    /// Without any of its corners.
    Cross,
}

/// What a room is for, which decides the themes that it can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) enum Purpose {
    Ordinary,
    /// Above a keep's ground floor.
    Upstairs,
    Tower,
    /// A keep's chief room.
    Hall,
    /// Round an opening in the floor.
    Gallery,
    /// Under a crypt's gallery or bridge.
    Pit,
    /// Across an opening in the floor.
    Bridge,
    /// Inside a curtain wall.
    Passage,
    Gateway,
    Yard,
    /// Over the way down into a crypt.
    Chapel,
    Mausoleum,
    /// In the cave under a crypt.
    Hollow,
}

impl Purpose {
    /// Whether such a room may be a vault or a hideout instead.
    pub fn may_be_shut(self) -> bool {
        matches!(self, Self::Ordinary | Self::Upstairs | Self::Tower)
    }
}

impl Shape {
    /// The cells of a room of this shape that fills `area`.
    pub fn cells(self, area: Area) -> impl Iterator<Item = Cell> {
        let (width, height) = (area.width(), area.height());
        let depth = move |cell: Cell, side| match side {
            Direction::North => cell.y - area.min().y,
            Direction::East => area.max().x - cell.x,
            Direction::South => area.max().y - cell.y,
            Direction::West => cell.x - area.min().x,
        };
        let is_in_notch = move |cell, side: Direction, [across, down]: [i32; 2]| {
            [side, side.turned(1)].into_iter().all(|side| match side {
                Direction::North | Direction::South => depth(cell, side) < down,
                _ => depth(cell, side) < across,
            })
        };
        area.cells().filter(move |&cell| match self {
            Self::Rectangle => true,
            Self::Round => area.ellipse_contains(cell),
            // One arm stays wide enough for a set piece.
            Self::L(side) if width <= height => {
                !is_in_notch(cell, side, [(width - 5).max(2), height / 2])
            }
            Self::L(side) => !is_in_notch(cell, side, [width / 2, (height - 5).max(2)]),
            Self::Cross => !Direction::ALL.iter().any(|&side| is_in_notch(cell, side, [2, 2])),
        })
    }
}

impl Room {
    pub fn new(area: Area, space: SpaceId) -> Self {
        let (shape, purpose) = (Shape::Rectangle, Purpose::Ordinary);
        Self { area, space, shape, purpose, is_pillared: false, wall: None, roof: None }
    }

    pub fn narrowest(&self) -> i32 {
        self.area.width().min(self.area.height())
    }

    pub fn contains(&self, cell: Cell, layout: &Layout) -> bool {
        layout.space_id(cell) == Some(self.space)
    }

    /// Its cells, with or without floor, row by row.
    pub fn cells(self, layout: &Layout) -> impl Iterator<Item = Cell> {
        self.area.cells().filter(move |&cell| self.contains(cell, layout))
    }

    /// Its cells that have floor, and no staircase.
    pub fn floor(self, layout: &Layout) -> impl Iterator<Item = Cell> {
        self.cells(layout).filter(|&cell| !layout.is_stairs_or_well(cell))
    }

    /// The floor that is nearest to its middle.
    pub fn middle(self, layout: &Layout) -> Cell {
        let center = self.area.center();
        if self.contains(center, layout) && !layout.is_stairs_or_well(center) {
            return center;
        }
        let distance = |cell: &Cell| (cell.x - center.x).pow(2) + (cell.y - center.y).pow(2);
        self.floor(layout).min_by_key(distance).unwrap_or(center)
    }

    /// The openings in its walls, each as the cell inside and its side.
    pub fn doorways(self, layout: &Layout) -> Vec<(Cell, Direction)> {
        // Both cells of an opening are claimed.
        let cells = self.cells(layout).filter(|&cell| layout.claim(cell) > Claim::Free);
        let mut doorways: Vec<_> = (cells.flat_map(|cell| Direction::ALL.map(|side| (cell, side))))
            .filter(|&(cell, side)| layout.is_opening(cell, side))
            .filter(|&(cell, side)| !self.contains(cell.step(side), layout))
            .collect();
        doorways.sort_by_key(|&(_, side)| side);
        doorways
    }

    /// For each of its columns or rows, the cell that is nearest to `side`.
    pub fn outermost(self, side: Direction, layout: &Layout) -> impl Iterator<Item = Cell> {
        super::layout::along(self.area, side).filter_map(move |first| {
            let inwards = (0..).map(|steps| first.steps(side.opposite(), steps));
            inwards.take_while(|&it| self.area.contains(it)).find(|&it| self.contains(it, layout))
        })
    }

    /// The largest rectangle of its floor; of equals, the squarest.
    pub fn core(self, layout: &Layout) -> Area {
        let is_open = |cell| self.contains(cell, layout) && !layout.is_stairs_or_well(cell);
        if self.area.cells().all(is_open) {
            return self.area;
        }
        // How many open cells each column has, from the row in hand northwards.
        let mut heights = vec![0; self.area.width() as usize];
        let mut best = ((0, 0), Area::from(self.area.center()));
        for cell in self.area.cells() {
            let column = (cell.x - self.area.min().x) as usize;
            heights[column] = if is_open(cell) { heights[column] + 1 } else { 0 };
            let mut height = i32::MAX;
            for (width, &own) in (1..).zip(heights[..=column].iter().rev()) {
                height = height.min(own);
                let score = (width * height, height.min(width));
                if score > best.0 {
                    best = (score, Area::spanning(cell.offset(1 - width, 1 - height), cell));
                }
            }
        }
        best.1
    }

    /// Where its pillars would stand: in a ring if it is round, or else in two rows.
    pub fn pillars(self, layout: &Layout) -> impl Iterator<Item = Cell> {
        let area = if self.shape == Shape::Round { self.area } else { self.core(layout) };
        let is_roomy = self.is_pillared && area.width().min(area.height()) >= 5;
        area.cells().filter(move |cell| {
            // In half cells from the middle.
            let x = (2 * cell.x - area.min().x - area.max().x).abs();
            let y = (2 * cell.y - area.min().y - area.max().y).abs();
            let ((across, breadth), (along, length)) = match area.width() <= area.height() {
                true => ((x, area.width()), (y, area.height())),
                false => ((y, area.height()), (x, area.width())),
            };
            is_roomy
                && match self.shape {
                    Shape::Round if breadth < 9 => [x, y] == [breadth - 3; 2],
                    Shape::Round => [x.max(y), x.min(y)] == [breadth - 3, breadth - 7],
                    _ => {
                        across == breadth - 3 && along < length - 1 && (length - 3 - along) % 4 == 0
                    }
                }
        })
    }
}

impl Layout {
    pub fn room_at(&self, cell: Cell) -> Option<&Room> {
        self.rooms.get(self.space(cell)?.room? as usize)
    }

    /// Whether `cell` has no floor, or one of the raised treads of a staircase.
    pub fn is_stairs_or_well(&self, cell: Cell) -> bool {
        match self.claim(cell) {
            Claim::Well => true,
            // A selection's ramps are raised too, but have no storey above.
            Claim::Anchor => self.elevation(cell) > 0 && self.in_site(cell.above()),
            _ => false,
        }
    }

    /// Whether the border of the space at `cell` runs straight on to both sides of this edge.
    pub fn is_straight(&self, cell: Cell, side: Direction) -> bool {
        let own = self.space_id(cell);
        [1, -1]
            .map(|turn| cell.step(side.turned(turn)))
            .into_iter()
            .all(|flank| self.space_id(flank) == own && self.space_id(flank.step(side)) != own)
    }
}
