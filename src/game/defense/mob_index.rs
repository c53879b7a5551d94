//! Which mobs are in which cell, so that a tower or a shot looks only at those near it.

use super::FixedPoint;
use super::state::MobState;
use crate::grid::{Area, Cell};

/// Lists of mobs by cell. A link is a mob's index plus one, and 0 ends a list.
#[derive(Clone, Debug)]
pub(super) struct MobIndex {
    map: Area,
    /// The cells in a row, and in a storey.
    strides: [i32; 2],
    first: Vec<u32>,
    /// For each mob, its cell's place in `first`, and the next mob there.
    links: Vec<(u32, u32)>,
}

impl MobIndex {
    pub fn new(map: Area) -> Self {
        let strides = [map.width(), map.width() * map.height()];
        Self { map, strides, first: vec![0; map.cell_count()], links: Vec::new() }
    }

    /// The place of `cell` in `first`. Towers ask so often that a check that it is on the map would be felt.
    #[inline]
    fn place(&self, cell: Cell) -> usize {
        let storey = cell.level - self.map.min().level;
        (cell.x + cell.y * self.strides[0] + storey * self.strides[1]) as usize
    }

    pub fn rebuild(&mut self, mobs: &[MobState]) {
        self.links.drain(..).for_each(|(place, _)| self.first[place as usize] = 0);
        for (link, mob) in (1..).zip(mobs) {
            let place = self.place(mob.position().cell());
            self.links.push((place as u32, std::mem::replace(&mut self.first[place], link)));
        }
    }

    /// The indices of the mobs in `cell`, which is on the map.
    #[inline]
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let follow = |link: u32| (link as usize).checked_sub(1);
        let first = follow(self.first[self.place(cell)]);
        std::iter::successors(first, move |&index| follow(self.links[index].1))
    }

    /// The indices of the living mobs within `radius` of `point`, nearest first.
    pub fn around(&self, mobs: &[MobState], point: FixedPoint, radius: u32) -> Vec<usize> {
        let FixedPoint { x, y, z } = point;
        let corner = |by: i32| FixedPoint { x: x + by, y: y + by, z: z + by }.cell();
        let cube = Area::spanning(corner(-1 - radius as i32), corner(radius as i32));
        let cells = cube.intersection(self.map).into_iter().flat_map(Area::cells);
        let distance = |index: usize| mobs[index].point().distance_squared(point);
        let mut near: Vec<_> = (cells.flat_map(|cell| self.at(cell)))
            .filter(|&index| mobs[index].health > 0 && distance(index) <= u64::from(radius).pow(2))
            .collect();
        near.sort_unstable_by_key(|&index| (distance(index), index));
        near
    }
}
