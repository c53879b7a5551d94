//! How clearly each cell is seen. It fades smoothly over open ground, but not across a wall.

use glam::Vec2;

use crate::grid::{Area, Cell, Direction, Grid};
use crate::render::projection::CELL;
use crate::sight::{Discovery, Visibility};

pub(crate) struct Fog {
    pub area: Area,
    /// For each cell of `area`, its north-west, north-east, south-west and south-east corners:
    /// 0 for unseen, half for remembered, and 255 for in view.
    pub corners: Vec<[u8; 4]>,
}

impl Fog {
    pub(in crate::render) fn new(grid: &Grid, discovery: &Discovery, area: Area) -> Self {
        use Direction::{East, North, South, West};
        let level = |cell| match discovery.at(cell) {
            Visibility::Unseen => 0,
            Visibility::Seen => 128,
            Visibility::InView => 255_u32,
        };
        let through = |cell: Cell, side| {
            let next = cell.step(side);
            (grid.block(next).has_ground() && !grid.edge(cell, side).stops_sight()).then_some(next)
        };
        let corner = |cell: Cell, (a, b)| {
            let (by_a, by_b) = (through(cell, a), through(cell, b));
            let across = by_a.and_then(|next| through(next, b)).or_else(|| through(by_b?, a));
            let levels = [Some(cell), by_a, by_b, across].into_iter().flatten().map(level);
            let mean = levels.clone().sum::<u32>() / levels.clone().count() as u32;
            // Unseen cells aren't drawn, so the fade must be nearly done before them.
            (if levels.min() == Some(0) { mean / 4 } else { mean }) as u8
        };
        let corners = area.cells().map(|cell| match level(cell) {
            0 => [0; 4],
            own if Area::from(cell).grown(1).cells().all(|near| level(near) == own) => {
                [own as u8; 4]
            }
            _ => [(North, West), (North, East), (South, West), (South, East)]
                .map(|at| corner(cell, at)),
        });
        Self { area, corners: corners.collect() }
    }

    /// From 0 to 1 at `at`, in units.
    pub(in crate::render) fn sample(&self, at: Vec2) -> f32 {
        let at = at / CELL as f32;
        let (cell, within) = (Cell::new(at.x.floor() as i32, at.y.floor() as i32), at - at.floor());
        let Some(index) = self.area.index(cell) else { return 0.0 };
        let [a, b, c, d] = self.corners[index].map(|level| f32::from(level) / 255.0);
        let (north, south) = (a + (b - a) * within.x, c + (d - c) * within.x);
        north + (south - north) * within.y
    }
}
