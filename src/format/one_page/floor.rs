//! From the file's rects to a floor that starts at (0, 0).

use super::element;
use super::schema::Rect;
use crate::format::json::JsonPoint;
use crate::grid::{Area, Cell, Direction, Grid, GridBlock, MAX_SIDE, Size, SizeError, Zone};

/// The most cells that the rects may cover, counting overlaps: twice the largest map.
const MAX_COVERED: i64 = 2 * (MAX_SIDE as i64).pow(2);

#[derive(Debug, thiserror::Error)]
pub(super) enum RectError {
    #[error("\"rects\" is empty, so there is no floor")]
    NoRects,
    #[error("the rect at {0} is {1}×{2}, so has no cells")]
    Empty(Cell, i32, i32),
    #[error("its rects add up to more than the limit of {MAX_COVERED} cells")]
    TooManyCells,
    #[error(transparent)]
    Size(#[from] SizeError),
}

pub(super) struct RoomLayout {
    /// Where the map's first cell is in the file.
    corner: Cell,
    size: Size,
    pub rooms: Vec<Room>,
}

/// A rect on the map: a room, a corridor or a doorway.
pub(super) struct Room {
    pub area: Area,
    pub is_round: bool,
}

impl RoomLayout {
    pub fn new(rects: &[Rect]) -> Result<Self, RectError> {
        if let Some(Rect { x, y, w, h, .. }) = rects.iter().find(|one| one.w.0 < 1 || one.h.0 < 1) {
            return Err(RectError::Empty(Cell::new(x.0, y.0), w.0, h.0));
        }
        let corner = Area::around(rects.iter().map(|rect| Cell::new(rect.x.0, rect.y.0)))
            .ok_or(RectError::NoRects)?
            .min();
        let reach = |start: i32, length: i32, first: i32| {
            i64::from(start) + i64::from(length) - i64::from(first)
        };
        let width = rects.iter().map(|rect| reach(rect.x.0, rect.w.0, corner.x)).fold(0, i64::max);
        let height = rects.iter().map(|rect| reach(rect.y.0, rect.h.0, corner.y)).fold(0, i64::max);
        let size = Size::new(width, height)?;
        if rects.iter().map(|rect| i64::from(rect.w.0 * rect.h.0)).sum::<i64>() > MAX_COVERED {
            return Err(RectError::TooManyCells);
        }
        let rooms = rects.iter().map(|rect| {
            let first = Cell::new(rect.x.0 - corner.x, rect.y.0 - corner.y);
            let area = Area::sized(first, rect.w.0, rect.h.0);
            Room { area, is_round: rect.rotunda }
        });
        Ok(Self { corner, size, rooms: rooms.collect() })
    }

    /// The cell that a point of the file is in. It may be off the map.
    pub fn cell(&self, point: JsonPoint) -> Cell {
        let along = |position: f64, first: i32| (position - f64::from(first)).floor() as i32;
        Cell::new(along(point.x, self.corner.x), along(point.y, self.corner.y))
    }

    pub fn floor(&self) -> Grid {
        let stone = GridBlock::default().with(Zone::Bottom, element("stone"));
        let mut grid = Grid::new(self.size);
        for room in &self.rooms {
            grid.replace(room.area.cells().filter(|&cell| room.covers(cell)), |_| stone.clone());
        }
        let round = self.rooms.iter().filter(|room| room.is_round);
        let passages: Vec<Cell> = round.flat_map(|room| room.passages(&grid)).collect();
        grid.replace(passages, |_| stone.clone());
        grid
    }
}

impl Room {
    /// Whether `cell`, which is in the room's area, is floor.
    fn covers(&self, cell: Cell) -> bool {
        !self.is_round || self.area.ellipse_contains(cell)
    }

    /// The cells that join the circle to floor that touches its square off the middle of a side.
    fn passages(&self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let is_cut = |cell: &Cell| self.area.contains(*cell) && !self.covers(*cell);
        (self.area.cells().filter(is_cut))
            .flat_map(|cell| Direction::ALL.map(|side| (cell, side)))
            .filter(|&(cell, side)| {
                let outside = cell.step(side);
                !self.area.contains(outside) && grid.block(outside).has_ground()
            })
            .flat_map(move |(cell, side)| {
                (0..).map(move |depth| cell.steps(side.opposite(), depth)).take_while(is_cut)
            })
    }
}
