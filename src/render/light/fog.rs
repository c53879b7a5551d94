//! How clearly each cell is seen. It fades smoothly over open ground, but not across a wall.

use glam::{U8Vec4, Vec2};

use crate::grid::{Area, Cell, Direction, Grid, Side, Trait};
use crate::render::projection::CELL;
use crate::render::storeys::SeenRoofs;
use crate::sight::{Discovery, Visibility};

#[derive(Clone, PartialEq)]
pub(crate) struct Fog {
    pub area: Area,
    /// For each cell of `area`, its north-west, north-east, south-west and south-east corners:
    /// 0 for unseen, half for remembered, and 255 for in view.
    pub corners: Vec<[u8; 4]>,
}

fn clarity(visibility: Visibility) -> u8 {
    match visibility {
        Visibility::Unseen => 0,
        Visibility::Seen => 128,
        Visibility::InView => 255,
    }
}

impl Fog {
    pub(in crate::render) fn new(
        grid: &Grid,
        discovery: &Discovery,
        roofs: &SeenRoofs,
        area: Area,
    ) -> Self {
        // The air takes its fog from the floor under it, which may be out of the picture.
        let lowest = area.min().level.min(*grid.levels().start());
        let mut fog = Self::of_floors(grid, discovery, area.through(lowest..=area.max().level));
        fog.widen(grid);
        if grid.has_storeys() {
            fog.fill_air(grid, discovery);
        }
        let facades = roofs.beside_facades().filter(|&it| discovery.at(it) == Visibility::Unseen);
        let tops = roofs.tops().filter(|(cell, _)| !grid.block(*cell).has_ground());
        for (cell, visibility) in tops.chain(facades.map(|cell| (cell, Visibility::Seen))) {
            fog.area.index(cell).into_iter().for_each(|at| fog.raise(at, [clarity(visibility); 4]));
        }
        fog.corners.drain(..fog.corners.len() - area.cell_count());
        Self { area, ..fog }
    }

    fn raise(&mut self, index: usize, least: [u8; 4]) {
        self.corners[index] = U8Vec4::from(self.corners[index]).max(least.into()).into();
    }

    /// Clears the unseen cells into which a seen one's bent or rough walls, and its floor, may reach.
    /// Nothing of their own is drawn.
    fn widen(&mut self, grid: &Grid) {
        let is_unseen = |cell| self.area.index(cell).filter(|&at| self.corners[at] == [0; 4]);
        let mut reached = Vec::new();
        let (width, height) = (self.area.width() as usize, self.area.height() as usize);
        let is_dark = |index: usize| self.corners.get(index) == Some(&[0; 4]);
        for (index, corners) in self.corners.iter().enumerate().filter(|it| *it.1 != [0; 4]) {
            let round =
                [index.wrapping_sub(width), index.wrapping_sub(1), index + 1, index + width];
            if !round.into_iter().any(is_dark) {
                continue;
            }
            let (first, row) = (self.area.min(), index / width);
            let cell = first.offset((index % width) as i32, (row % height) as i32);
            let cell = cell.on(first.level + (row / height) as i32);
            for side in Side::all(cell).into_iter().filter(|it| is_unseen(it.beyond()).is_some()) {
                let mut walls = grid.edge_elements(cell, side.direction);
                if walls.any(|it| it.has(Trait::Rough) || !it.bend().is_straight()) {
                    let along = side.direction.turned(1);
                    let cells = [-1, 0, 1].map(|steps| side.beyond().steps(along, steps));
                    let clearest = corners.iter().copied().max().unwrap_or(0);
                    reached
                        .extend(cells.into_iter().filter_map(is_unseen).map(|at| (at, clearest)));
                }
            }
        }
        reached.into_iter().for_each(|(at, clarity)| self.raise(at, [clarity; 4]));
    }

    /// Adds what is drawn for having been seen from below.
    fn fill_air(&mut self, grid: &Grid, discovery: &Discovery) {
        let storey = self.area.on(0).cell_count();
        for (index, cell) in self.area.cells().enumerate().skip(storey) {
            let below = self.corners[index - storey];
            if !grid.block(cell).has_ground() {
                if below != [0; 4] && grid.is_open_above(cell.below()) {
                    self.raise(index, below);
                }
            // Such a floor is drawn only if it is a deck.
            } else if cell.level > 0 && discovery.at(cell) == Visibility::Unseen {
                self.raise(index, [clarity(Visibility::Seen); 4]);
            }
        }
    }

    fn of_floors(grid: &Grid, discovery: &Discovery, area: Area) -> Self {
        use Direction::{East, North, South, West};
        let level = |cell| u32::from(clarity(discovery.at(cell)));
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
        let (wider, width) = (area.grown(1), area.width() as usize);
        let mut known = Vec::with_capacity(wider.cell_count());
        wider.cells().for_each(|cell| known.push(clarity(discovery.at(cell))));
        let mut corners = Vec::with_capacity(area.cell_count());
        for first in area.rows() {
            let start = wider.index(first.offset(-1, -1)).unwrap_or_default();
            let rows = [0, 1, 2].map(|row| &known[start + row * (width + 2)..][..width + 2]);
            corners.extend((0..width).map(|x| {
                match rows[1][x + 1] {
                    0 => [0; 4],
                    own if rows.iter().all(|row| row[x..x + 3] == [own; 3]) => [own; 4],
                    _ => [(North, West), (North, East), (South, West), (South, East)]
                        .map(|at| corner(first.offset(x as i32, 0), at)),
                }
            }));
        }
        Self { area, corners }
    }

    /// From 0 to 1 at `at`, in units, on the storey on `level`.
    pub(in crate::render) fn sample(&self, at: Vec2, level: i32) -> f32 {
        let at = at / CELL as f32;
        let (cell, within) = (Cell::new(at.x.floor() as i32, at.y.floor() as i32), at - at.floor());
        let Some(index) = self.area.index(cell.on(level)) else { return 0.0 };
        let [a, b, c, d] = self.corners[index].map(|level| f32::from(level) / 255.0);
        let (north, south) = (a + (b - a) * within.x, c + (d - c) * within.x);
        north + (south - north) * within.y
    }
}
